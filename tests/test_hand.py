import array
import copy
import json
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mjfast import MALAYSIA_3P, Hands, format_batch
from mjfast.errors import HandError
from mjfast.hand import Hand, as_hand
from mjfast.melds import Meld
from mjfast.tiles import TILES, Tile
from tests.hand_strategies import hands

COUNTS = [1, 1, 1] + [0] * 30 + [2]
HAND = Hand("123m77z")


def test_parts():
    hand = Hand("2a 1f [777z] 9p1j1m (2222s)")
    assert hand.counts == tuple(int(kind in (0, 17, 34)) for kind in range(35))
    assert hand.tiles == (Tile("1m"), Tile("9p"), Tile("1j"))
    assert hand.melds == (Meld("2222s", concealed=True), Meld("777z"))
    assert hand.bonus == (Tile("1f"), Tile("2a"))
    assert hand.size == 9
    assert f"{hand:>26}" == "  1m9p1j(2222s)[777z] 1f2a"
    assert hand.unicode() == "🀇🀡🀪(🀑🀑🀑🀑)[🀄🀄🀄] 🀢2a"


@settings(derandomize=True, deadline=None)
@given(hands())
def test_round_trips(hand):
    rebuilt = [
        Hand.parse(str(hand)),
        Hand.parse(hand.unicode()),
        eval(repr(hand)),
        pickle.loads(pickle.dumps(hand)),
        copy.deepcopy(hand),
        Hand(hand.counts, reversed(hand.melds), reversed(hand.bonus)),
        Hand.from_counts(hand.counts, melds=map(str, hand.melds), bonus=map(str, hand.bonus)),
    ]
    saved = json.loads(json.dumps(hand.to_dict()))
    melds = [meld["meld"] for meld in saved["melds"]]
    rebuilt += [Hand(saved["hand"]), Hand.from_tiles(saved["tiles"] + saved["bonus"], melds=melds)]
    assert {hand, *rebuilt} == {hand}


def test_hands_that_differ_in_any_part_are_unequal():
    texts = ["1111m", "[1111m]", "(1111m)", "(1111m) 1f", "[23p1j=1p]", "[23p1j=4p]", ""]
    for text in texts:
        assert [other for other in texts if Hand(other) == Hand(text)] == [text]
    assert HAND != "123m77z"


@pytest.mark.parametrize(
    "form",
    [
        HAND,
        "123m77z",
        np.str_("123m77z"),
        ["1m", "2m", "3m", "C", "中"],
        np.array(["1m", "2m", "3m", "7z", "7z"]),
        COUNTS,
        [*COUNTS, 0],
        tuple(COUNTS),
        bytes(COUNTS),
        bytearray(COUNTS),
        memoryview(bytes(COUNTS)),
        array.array("i", COUNTS),
        list(np.array(COUNTS)),
        np.array(COUNTS, dtype=np.uint8),
        np.array(COUNTS, dtype=">i8"),
        np.repeat(COUNTS, 2)[::2],
    ],
)
def test_every_form_of_a_hand(form):
    assert as_hand(form) == Hand(form) == HAND
    assert {type(count) for count in as_hand(form).counts} == {int}


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([], "34 numbers"),
        ([0] * 33, "not 33"),
        ([0] * 36, "not 36"),
        (list(HAND.tiles), "from_tiles"),
        ([0, 5] + [0] * 32, "5 copies of 2m"),
        ([0] * 34 + [9], "9 copies of 1j"),
        ([-1] + [0] * 33, "1m is negative"),
        (np.array([257] + [0] * 33), "257 copies"),
        ([2**64] + [0] * 33, "copies of 1m"),
        (b"123m77z", "decode"),
        (b"123m456p789s11z".ljust(34), "decode"),
    ],
)
def test_bad_counts(counts, message):
    with pytest.raises(HandError, match=message):
        as_hand(counts)


@pytest.mark.parametrize(
    "value",
    [
        None,
        34,
        Tile("1j"),
        np.int64(34),
        [1.0] + [0] * 33,
        [False] * 34,
        ["1m", 2],
        [COUNTS],
        dict(enumerate(COUNTS)),
        iter(COUNTS),
        np.zeros(34),
        np.zeros(34, dtype=bool),
        np.zeros((1, 34), dtype=int),
        np.ma.masked_equal(COUNTS, 2),
        array.array("d", COUNTS),
    ],
)
def test_wrong_types(value):
    with pytest.raises(TypeError):
        as_hand(value)


def test_each_constructor_refuses_the_input_of_another():
    for build, value in [
        (Hand.parse, b"123m"),
        (Hand.parse, COUNTS),
        (Hand.from_counts, "123m"),
        (Hand.from_tiles, Counter({0: 2})),
        (Hand.from_tiles, 5),
        (Hand.from_tiles, np.array([1.0])),
        (Hand.from_ids, b"123m"),
        (Hand.from_ids, [Tile("5p")]),
        (Hand.from_ids, [1.0]),
    ]:
        with pytest.raises(TypeError):
            build(value)
    with pytest.raises(HandError, match="decode"):
        Hand.from_tiles(b"123m")


@pytest.mark.parametrize(
    "tiles",
    [
        [33, 0, 1, 2, 33],
        ["中", "1m", Tile("2m"), np.int8(2), "C"],
        np.array([0, 1, 2, 33, 33]),
        np.array(["1m", "2m", "3m", "7z", "7z"]),
        "123m77z",
    ],
)
def test_from_tiles(tiles):
    assert Hand.from_tiles(tiles) == HAND


def test_from_ids():
    assert (
        Hand.from_ids([135, 0, 7, 9, 132]) == Hand.from_ids(np.array([3, 4, 8, 133, 134])) == HAND
    )
    assert Hand.from_ids([16, 52, 88, 124]) == Hand("0m0p0s白")
    assert Hand.from_ids(range(136)).counts == (4,) * 34 + (0,)
    for ids, message in [([136], "0 to 135"), ([-1], "0 to 135"), ([5, 5], "twice")]:
        with pytest.raises(HandError, match=message):
            Hand.from_ids(ids)


def test_parts_are_checked_together():
    assert Hand("1m 1f", ["[123p]"], "2f") == Hand("1m[123p] 12f")
    with pytest.raises(HandError, match="5 copies of 7z") as caught:
        Hand(COUNTS, ["[777z]"])
    assert caught.value.tile is Tile("7z")
    with pytest.raises(HandError, match="2 copies of 1f"):
        Hand("1f", bonus="1f")
    with pytest.raises(HandError, match="not a bonus tile"):
        Hand(COUNTS, bonus="1j")
    with pytest.raises(TypeError, match="list of sets"):
        Hand(COUNTS, "[123p]")


def test_a_declared_fly_is_not_a_physical_copy():
    assert Hand("55p[55p1j]").size == 5


@settings(derandomize=True, deadline=None)
@given(hands(), st.sampled_from(TILES))
def test_remove_undoes_add(hand, tile):
    held = hand.tiles + hand.bonus + tuple(t for meld in hand.melds for t in meld.tiles)
    if held.count(tile) < (1 if tile.is_bonus else 4):
        assert hand.add(tile) == Hand(f"{hand} {tile}")
        assert hand.add(tile).remove(str(tile)) == hand
    else:
        with pytest.raises(HandError, match="copies"):
            hand.add(tile)


def test_add_and_remove_refuse_the_impossible():
    hand = Hand("1111m5p[555p][123s] 1f")
    for tile in ["1m", "5p", "1f"]:
        with pytest.raises(HandError, match=f"copies of {tile}"):
            hand.add(tile)
    for tile in ["2m", "1s", "2f"]:
        with pytest.raises(HandError, match=f"{tile} to remove"):
            hand.remove(tile)


def test_a_hand_cannot_be_changed():
    counts = list(COUNTS)
    hand = Hand(counts)
    counts[0] = 4
    hand.__init__("9s")
    with pytest.raises(AttributeError):
        hand.counts = ()
    with pytest.raises(AttributeError):
        del hand.melds
    assert hand == HAND


def test_len_and_in_are_over_the_concealed_tiles():
    hand = Hand("11m1j[555z] 1f")
    assert (len(hand), len(Hand()), bool(Hand())) == (3, 0, True)
    assert [tile for tile in TILES if tile in hand] == [Tile("1m"), Tile("1j")]
    assert "一萬" in hand
    with pytest.raises(TypeError, match="not iterable"):
        iter(hand)


def test_a_set_from_ids():
    assert Meld.from_ids([16, 12, 8]) == Meld("345m")
    assert Meld.from_ids(range(108, 112), concealed=True) == Meld.parse("(1111z)")
    for ids, message in [([0, 0, 1], "twice"), ([0, 1, 4], "not a chow"), ([136] * 3, "0 to 135")]:
        with pytest.raises(HandError, match=message):
            Meld.from_ids(ids)


def test_sets_may_be_the_keys_of_a_mapping():
    assert Hand("11z", {"[123p]": "from West"}) == Hand("11z[123p]")


@pytest.mark.parametrize("text", ["11111111j", "111111j[5p11j]", "11111j[13m1j][5p11j] 1f"])
def test_a_hand_holds_eight_fly_and_no_more(text):
    hand = Hand(text)
    hands = Hands([text, hand])
    assert str(hand) == text
    assert Hand(list(hand.counts), hand.melds, hand.bonus) == hand.remove("1j").add("1j") == hand
    assert Hands.from_arrays(hands.counts, hands.melds, hands.bonus) == hands
    assert format_batch(hands) == [text, text]
    nine = [*hand.counts[:34], hand.counts[34] + 1]
    for read in (
        lambda: Hand("1j" + text),
        lambda: hand.add("1j"),
        lambda: Hand(nine, hand.melds),
        lambda: Hands.from_arrays([nine, nine], hands.melds),
    ):
        with pytest.raises(HandError, match="9 copies of 1j, but there are at most eight"):
            read()


def test_a_ruleset_checks_its_own_supply_of_fly():
    for call in (MALAYSIA_3P.shanten, lambda hand: MALAYSIA_3P.shanten_batch([hand])):
        with pytest.raises(HandError, match="5 copies of 1j, but malaysia3 has 4; the house rule"):
            call("11111j")
    with pytest.raises(HandError, match="has no 1m; the house rule tiles"):
        MALAYSIA_3P.shanten("1m")
