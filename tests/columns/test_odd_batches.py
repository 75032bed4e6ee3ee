"""Batches and their arguments in unusual containers, and of unusual sizes."""

from collections import UserList

import numpy as np
import pytest

from mjfast import TAIWAN, Hand, HandError, Hands, Meld, format_batch, parse_batch
from mjfast.columns.sources import as_source
from mjfast.columns.text import winning_tiles

WIN = "123456789m123456p11z"
COUNTS = list(Hand(WIN).counts)


class ArrayLike:
    def __array__(self, dtype=None, copy=None):
        return np.array(COUNTS)


@pytest.mark.parametrize("row", [UserList(COUNTS), ArrayLike()])
def test_a_row_is_whatever_numpy_takes_for_one(row):
    assert TAIWAN.shanten_batch([COUNTS, row]).tolist() == [-1, -1]
    assert format_batch([COUNTS, row]) == [WIN, WIN]


def test_an_array_with_no_hands():
    assert TAIWAN.waits_batch(np.array([])).shape == (0, 34)
    assert TAIWAN.score_batch(np.array([]), win="1m").fan.shape == (0,)
    assert TAIWAN.shanten_batch(np.full(2, np.nan), errors="mask").tolist() == [None, None]


def test_a_stray_number_among_seen_text_is_one_bad_row():
    for seen, outs in [([5, "1z"], [None, 2]), (["1z", 5], [2, None])]:
        assert TAIWAN.outs_batch(["1z", "1z"], seen=seen, errors="mask").tolist() == outs


def test_a_hand_is_found_past_a_bad_row():
    hands = Hands([None, "1m"], errors="mask")
    assert Hand("1m") in hands
    assert Hand("") not in hands


def test_an_unsigned_index_does_not_wrap_around():
    with pytest.raises(IndexError):
        Hands(["1m"])[np.array([2**64 - 1], np.uint64)]


@pytest.mark.parametrize("read", [Hand, Hand.from_tiles, Hand.from_ids, Meld, TAIWAN.shanten])
def test_a_vast_array_is_refused_before_it_is_listed(read):
    with pytest.raises(HandError):
        read(np.broadcast_to(0, 10**15))


def test_vast_numbers_and_ranges():
    with pytest.raises(HandError, match="more values"):
        TAIWAN.score_batch([WIN], win=range(10**30))
    with pytest.raises(TypeError, match="range"):
        TAIWAN.outs_batch(["1z"], seen=range(10**30))
    with pytest.raises(HandError, match="bits"):
        TAIWAN.deal_batch(1, size=10**5000)


@pytest.mark.parametrize(
    "call",
    [
        Hand,
        Hands.from_arrays,
        TAIWAN.shanten_batch,
        lambda records: TAIWAN.shanten_batch([WIN], out=records),
    ],
)
def test_a_dtype_is_quoted_in_a_line(call):
    with pytest.raises(TypeError) as caught:
        call(np.zeros(2, [("x" * 5000, "i1")]))
    assert len(str(caught.value)) < 200


def test_an_array_as_an_option():
    with pytest.raises(TypeError, match="concealed"):
        Meld("1111z", concealed=np.arange(3))
    with pytest.raises(ValueError, match="width"):
        parse_batch([WIN], width=np.arange(3))


def test_the_tiles_after_a_plus():
    cells = ["1m+1m", "1m", None, "m1＋m2", "1m+3m[111z] 1f", "1m+", Hand("1m+4m")]
    assert winning_tiles(as_source(cells)) == {0: 0, 3: 1, 4: 2}
