"""Hands: a column parsed once."""

import copy
import itertools
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mjfast import RIICHI, Hand, HandError, Hands, Tile, format_batch, parse_batch
from mjfast.columns import rows as columns
from mjfast.columns.rows import per_row
from tests.hand_strategies import hands as any_hands

TEXTS = ["123m11z[23p1j=4p](5555s) 1f4g", "11m", "", "5z[77z1j][789s]"]
HANDS = Hands(TEXTS)
MIXED = ["11m", "11x", None, "22m[123p]", float("nan"), 7]


def test_the_layout_of_the_arrays():
    assert HANDS.counts.tolist() == [list(Hand(text).counts) for text in TEXTS]
    none = [0, 0, 0]
    assert HANDS.melds.tolist() == [
        [[1, 10, 4], [4, 22, 0], none, none, none],
        [none] * 5,
        [none] * 5,
        [[1, 24, 0], [2, 33, 4], none, none, none],
    ]
    assert np.argwhere(HANDS.bonus).tolist() == [[0, 0], [0, 15]]
    assert {array.dtype for array in (HANDS.counts, HANDS.melds, HANDS.bonus)} == {np.dtype("u1")}
    assert HANDS.errors == {}


@given(st.lists(any_hands(), max_size=4))
def test_round_trips(hands):
    parsed = Hands(hands)
    assert list(parsed) == hands
    assert format_batch(parsed) == [str(hand) for hand in hands]
    rebuilt = [
        Hands(map(str, hands)),
        Hands([hand.unicode() for hand in hands]),
        Hands(parsed),
        Hands.from_arrays(parsed.counts, parsed.melds, parsed.bonus),
        Hands.from_arrays(parsed.counts.astype(">i8"), parsed.melds[:, ::-1], parsed.bonus > 0),
        eval(repr(parsed)),
        pickle.loads(pickle.dumps(parsed)),
        copy.deepcopy(parsed),
    ]
    assert {parsed, *rebuilt} == {parsed}


def test_cells_may_be_counts_or_lists_of_tiles():
    counts = Hand("11m").counts
    cells = [counts, np.array(counts), ["1m", "一萬"], [Tile(0)] * 2, np.array(["1m", "1m"]), []]
    assert format_batch(Hands(cells)) == ["11m"] * 5 + [""]


def test_more_sets_than_a_game_allows_widen_the_array():
    text = "".join(f"[{rank}{rank}{rank}m]" for rank in range(1, 8))
    hands = Hands(["11m", text])
    assert (hands.melds.shape, hands[1]) == ((2, 7, 3), Hand(text))
    assert hands[:1] == Hands(["11m"])
    assert RIICHI.is_win_batch(hands, errors="mask").tolist() == [True, None]


def test_nothing_can_be_changed():
    counts = np.array([Hand("11m").counts], np.uint8)
    hands = Hands.from_arrays(counts)
    counts[0, 0] = 9
    assert hands[0] == Hand("11m")
    for array in (hands.counts, hands.melds, hands.bonus, HANDS[1:].counts, HANDS[[1]].counts):
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True
    with pytest.raises(AttributeError):
        hands.counts = counts


@pytest.mark.parametrize(
    ("index", "rows"),
    [
        (slice(1, 3), [1, 2]),
        (slice(None, None, -2), [3, 1]),
        ([True, False, False, True], [0, 3]),
        (np.array([3, 3, -4]), [3, 3, 0]),
        (np.ma.masked_array([True, True, False, True], [0, 1, 0, 0]), [0, 3]),
        ([], []),
    ],
)
def test_a_selection_is_hands(index, rows):
    assert HANDS[index] == Hands([TEXTS[row] for row in rows])


def test_an_integer_gives_a_hand():
    assert HANDS[np.int8(-1)] == HANDS[3] == Hand(TEXTS[3])
    for index in (4, -5, 10**5000, [4], [True]):
        with pytest.raises(IndexError):
            HANDS[index]
    for index in (1.0, True, "1", None, [[0]], [0.5], (0, 1), np.ma.masked_array([0, 1], [0, 1])):
        with pytest.raises(TypeError):
            HANDS[index]


def test_the_first_bad_row_is_raised():
    with pytest.raises(HandError, match=r"row 1: 'x'") as caught:
        Hands(MIXED)
    assert (caught.value.row, caught.value.position) == (1, 2)
    with pytest.raises(TypeError, match="row 1: the hand is missing"):
        Hands(["11m", None, "x"])
    with pytest.raises(ValueError, match="'raise' or 'mask'"):
        Hands(TEXTS, errors="ignore")


def test_bad_rows_are_kept_with_a_mask():
    hands = pickle.loads(pickle.dumps(Hands(MIXED, errors="mask")))
    kinds = {row: (type(error), error.row) for row, error in hands.errors.items()}
    assert kinds == {1: (HandError, 1), 2: (TypeError, 2), 4: (TypeError, 4), 5: (TypeError, 5)}
    assert hands.errors == hands.errors
    for array in (hands.counts, hands.melds, hands.bonus):
        assert np.ma.getmaskarray(array).reshape(6, -1).all(axis=1).tolist() == [0, 1, 1, 0, 1, 1]
    assert format_batch(hands, errors="mask") == ["11m", None, None, "22m[123p]", None, None]
    assert parse_batch(MIXED, errors="mask")[:, 0].tolist() == [2, None, None, None, None, None]
    assert RIICHI.parse_batch(["1m", "123m"], errors="mask")[:, 0].tolist() == [1, None]
    assert Hands.from_arrays(hands.counts, hands.melds, hands.bonus, errors="mask") == hands
    assert str(hands[[3, 2]].errors[1]) == "row 1: the hand is missing"
    for use in (lambda: hands[1], lambda: Hands(hands), lambda: format_batch(hands)):
        with pytest.raises(HandError, match="row 1: 'x'"):
            use()


@pytest.mark.parametrize(
    "column", ["11m", Hand("11m"), b"11m", None, 5, {"11m": 1}, np.array("1m")]
)
def test_what_is_no_column(column):
    with pytest.raises(TypeError):
        Hands(column)


def test_an_endless_column_is_refused(monkeypatch):
    monkeypatch.setattr(columns, "MOST_ROWS_GIVEN", 1000)
    for read in (Hands, parse_batch, RIICHI.parse_batch):
        with pytest.raises(HandError, match="at most 1,000"):
            read(itertools.repeat("11m"))


@pytest.mark.parametrize(
    ("meld", "message"),
    [
        ([5, 0, 0], "no kind of set 5"),
        ([0, 3, 0], "no kind of set 0"),
        ([258, 3, 0], "no kind of set 258"),
        ([2, 34, 0], "from 0 to 33"),
        ([2, -256, 0], "from 0 to 33"),
        ([2, 3, 8], "three bits"),
        ([1, 7, 0], "no chow starts at 8m"),
        ([1, 27, 0], "no chow starts at 1z"),
        ([1, 3, 3], "with 2 Fly"),
        ([2, 3, 7], "three Fly"),
        ([3, 3, 1], "never part of a kong"),
        ([2, 0, 0], "5 copies of 1m"),
    ],
)
def test_bad_sets_in_arrays(meld, message):
    counts, melds = [Hand("11m").counts] * 2, [[[0, 0, 0]], [meld]]
    with pytest.raises(HandError, match=f"row 1: .*{message}"):
        Hands.from_arrays(counts, melds)
    assert list(Hands.from_arrays(counts, melds, errors="mask").errors) == [1]


def test_any_bits_may_mark_the_fly_of_a_pung():
    hands = Hands.from_arrays(np.zeros((6, 34), int), [[[2, 9, bits]] for bits in range(1, 7)])
    assert hands.melds[:, 0, 2].tolist() == [4, 4, 6, 4, 6, 6]


def test_other_bad_arrays():
    counts = np.zeros((2, 34), int)
    for error, arrays in [
        (HandError, (counts + 256,)),
        (HandError, (counts[0],)),
        (HandError, (counts[:, 1:],)),
        (HandError, ([[0] * 34, [0]],)),
        (TypeError, (counts + 0.0,)),
        (TypeError, (counts > 0,)),
        (HandError, (counts, np.zeros((3, 5, 3), int))),
        (HandError, (counts, np.zeros((2, 5, 4), int))),
        (HandError, (counts, None, np.zeros((2, 8), int))),
        (HandError, (counts, None, np.full((2, 16), 2))),
        (HandError, (counts, None, np.full((2, 16), -1))),
    ]:
        with pytest.raises(error):
            Hands.from_arrays(*arrays)


def test_formatting_the_flags_of_waits():
    waits = RIICHI.waits_batch(["23m11z", "1z", "x"], errors="mask")
    assert format_batch(waits[:2].data) == format_batch(waits[:2].tolist()) == ["14m", "1z"]
    assert format_batch(waits, errors="mask") == ["14m", "1z", None]
    with pytest.raises(TypeError, match="row 2"):
        format_batch(waits)


def test_one_value_or_one_for_each_row():
    def read(column):
        numbers, faults = per_row("win", column, 3, Tile, np.uint8)
        return numbers.tolist(), sorted(faults)

    assert read("5p") == read(np.array([13] * 3)) == read(("5p", 13, "五筒")) == ([13] * 3, [])
    assert read([1, True, 1.0]) == ([1, 0, 0], [1, 2])
    assert read(["2m", None, ["2m"]]) == read(np.ma.masked_equal([1, 2, 2], 2)) == read([1, 99, -1])
    with pytest.raises(HandError, match="win has 2 values, but there are 3 hands"):
        read(["1m", "2m"])
    with pytest.raises(TypeError, match="one for each"):
        read(np.zeros((3, 1), int))
