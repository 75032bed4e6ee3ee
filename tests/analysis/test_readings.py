import json
import pickle
import random
from collections import Counter

import pytest

import mjfast
from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, Hand, HandError, Tile, _readings
from mjfast.analysis.readings import (
    GREEN_TILES,
    NINE_GATES,
    build_reading,
    reader_for,
)
from mjfast.scoring.features import Features
from mjfast.tiles import DRAGONS, WINDS
from tests.reference.games import FLY, Held, game_named
from tests.scoring import reference

VARIANTS = [
    ("taiwan", {}),
    ("taiwan", {"eight_pairs": "quads", "sixteen_unrelated": True}),
    ("taiwan", {"eight_pairs": "distinct", "sixteen_unrelated": True, "flies": 3}),
    ("taiwan", {"eight_pairs": "quads", "flies": 3, "fifth_copy": False}),
    ("malaysia4", {}),
    ("malaysia4", {"flies": 2, "seven_pairs": "distinct"}),
    ("malaysia3", {}),
    ("malaysia3", {"fifth_copy": False}),
    ("malaysia3", {"north": False, "seven_pairs": "distinct"}),
    ("riichi", {}),
    ("riichi", {"flies": 4}),
    pytest.param("malaysia3", {"flies": 6, "north": False}, marks=pytest.mark.slow),
]
every_variant = pytest.mark.parametrize(("name", "house_rules"), VARIANTS, ids=str)
quick_and_slow = pytest.mark.parametrize("hands", [15, pytest.param(400, marks=pytest.mark.slow)])


def plain(reading):
    groups = [
        (group.faces, tuple(tile for tile in group.tiles if tile != FLY))
        for group in reading.groups
        if not group.declared
    ]
    return reading.shape, tuple(sorted(groups))


def texts(rules, hand):
    return sorted(map(str, rules.decompose(hand)))


def near(game, hand, rng):
    """The hand with one tile changed, where the wall allows that."""
    other = hand.plus(rng.choice(hand.tiles), -1).plus(kind := rng.choice(game.kinds))
    return other if other.physical[kind] <= 4 else hand


@every_variant
@quick_and_slow
def test_decompose_lists_each_reading_of_the_reference_once(name, house_rules, hands):
    rules, game = mjfast.ruleset(name, **house_rules), game_named(name, **house_rules)
    rng = random.Random(3)
    for _ in range(hands):
        win = reference.random_win(game, rng)
        for hand in (win, near(game, win, rng), Held(win.counts)):
            found = [plain(reading) for reading in rules.decompose(str(hand))]
            assert sorted(found) == sorted(reference.readings(game, hand)), hand
            assert bool(found) == rules.is_win(str(hand)), hand


def words(reader, hand, win):
    return {word for word, *_ in reader.placings(hand.counts, hand._meld_bytes, win)}


def described(word):
    found = Features(word, 0, {})
    spelt_otherwise = {
        "all_green": not found.not_green,
        "honour_pungs": tuple(map(found.pungs_of, WINDS + DRAGONS)),
        "honour_pair": found.honour_pair and found.honour_pair - WINDS[0],
    }
    alike = {name: getattr(found, name) for name in {*reference.FEATURES} - {*spelt_otherwise}}
    return frozenset((alike | spelt_otherwise).items())


@every_variant
@quick_and_slow
@pytest.mark.parametrize("dead_waits", [False, True])
def test_features_are_those_of_the_reference(name, house_rules, hands, dead_waits):
    reader = reader_for(mjfast.ruleset(name, **house_rules), dead_waits=dead_waits)
    game, rng = game_named(name, **house_rules), random.Random(4)
    for _ in range(hands):
        held = reference.random_win(game, rng)
        hand, win = Hand(str(held)), rng.choice(held.tiles)
        waits = reference.count_waits(game, held.plus(win, -1), dead_waits)
        expected = {
            frozenset(features.items())
            for reading in reference.readings(game, held)
            for features in reference.features(held, reading, win, waits, game.kinds)
        }
        records = words(reader, hand, win)
        assert set(map(described, records)) == expected, (held, win)
        assert len(records) == len(expected)


@every_variant
def test_placings_are_each_reading_with_each_place_of_the_winning_tile(name, house_rules):
    rules, game = mjfast.ruleset(name, **house_rules), game_named(name, **house_rules)
    reader, rng = reader_for(rules), random.Random(5)
    for _ in range(15):
        held = reference.random_win(game, rng)
        hand, win = Hand(str(held)), rng.choice(held.tiles)
        question = (hand.counts, hand._meld_bytes, win)
        found = reader.placings(*question)
        assert Counter((build_reading(*placing[1:3], hand), placing[3]) for placing in found) == {
            (reading, index): 1
            for reading in rules.decompose(hand)
            for index, group in enumerate(reading.groups)
            if win in group.tiles and not group.declared
        }


def features(rules, text, win, *, dead_waits=False):
    reader = reader_for(rules, dead_waits=dead_waits)
    return [Features(word, 0, {}) for word in sorted(words(reader, Hand(text), Tile(win)))]


@pytest.mark.parametrize(
    ("hand", "win"),
    [("22m666s[123m][234m][456p][789p]", "6s"), ("456m123p11999s[3333m][789p]", "6m")],
)
def test_a_kind_of_which_the_hand_has_all_four_is_a_wait_only_on_request(hand, win):
    assert {found.waits for found in features(TAIWAN, hand, win)} == {1}
    assert {found.waits for found in features(TAIWAN, hand, win, dead_waits=True)} == {2}


@pytest.mark.parametrize("name", ["waits", "two_sided"])
def test_a_wait_that_was_not_worked_out_cannot_be_read(name):
    with pytest.raises(RuntimeError, match="reads_wait"):
        getattr(Features(0, 0, {}), name)


@pytest.mark.parametrize(
    ("rules", "hand", "name", "expected"),
    [
        (RIICHI, "222333444s88s[666z]", "not_green", False),
        (RIICHI, "222333444s88s[555z]", "not_green", True),
        (RIICHI, "222333444m88s[666z]", "not_green", True),
        (RIICHI, "234456s66688s[666z]", "not_green", True),
        (TAIWAN, "11122345678888999s", "nine_gates", True),
        (TAIWAN, "11123456788999s111z", "nine_gates", False),
        (TAIWAN, "11123456788999s[234s]", "nine_gates", False),
    ],
)
def test_features_that_scoring_defines(rules, hand, name, expected):
    assert {getattr(found, name) for found in features(rules, hand, "8s")} == {expected}


def test_three_pungs_in_a_row_are_also_three_chows():
    assert texts(RIICHI, "111222333m55p[789s]") == [
        "111m 222m 333m 55p [789s]",
        "123m 123m 123m 55p [789s]",
    ]


def test_a_hand_can_have_two_shapes():
    shapes = [reading.shape for reading in RIICHI.decompose("112233m445566p77z")]
    assert shapes == ["standard", "seven_pairs"]


def test_each_fly_says_what_it_stands_for():
    readings = MALAYSIA_3P.decompose("23p11z1j[555z][66z1j][789p]")
    assert {reading.stands_for for reading in readings} == {
        (Tile("1p"), Tile("6z")),
        (Tile("4p"), Tile("6z")),
    }


def test_a_fly_that_fits_either_of_two_groups_gives_two_readings():
    found = texts(MALAYSIA_3P, "12345p11z1j")
    assert {"123p 45p1j=3p 11z", "12p1j=3p 345p 11z"} <= set(found)


def test_three_fly_alone_are_a_chow_and_never_a_pung():
    sets = [g for r in MALAYSIA_3P.decompose("55z111j") for g in r.groups if g.tiles == (FLY,) * 3]
    assert [group.kind for group in sets] == ["chow"] * 7


def test_a_fly_is_a_fifth_copy_only_where_the_rules_allow():
    assert texts(MALAYSIA_3P, "5555z1j") == ["55z 55z1j=5z", "5z1j=5z 555z"]
    assert texts(MALAYSIA_3P.replace(fifth_copy=False), "5555z1j") == []
    assert texts(MALAYSIA_3P.replace(fifth_copy=False), "[55z1j]55z") == []


@pytest.mark.parametrize("hand", ["123456789m123456p12z", "123456789m123456p1z", "1122m3z"])
def test_a_hand_that_is_no_win_has_no_readings(hand):
    assert TAIWAN.decompose(hand) == ()


@pytest.mark.parametrize("hand", ["123m", "11m1j", "11111m", "123456789m123456789p11z"])
def test_a_bad_hand_is_refused(hand):
    with pytest.raises(HandError):
        TAIWAN.decompose(hand)


def test_a_reading_is_a_plain_value():
    (reading,) = MALAYSIA_3P.decompose("11z(2222z)[13p1j] 1f")
    assert str(reading) == "11z [13p1j=2p] (2222z)"
    assert pickle.loads(pickle.dumps(reading)) == reading
    assert json.loads(json.dumps(reading.to_dict()))["groups"][1] == {
        "kind": "chow",
        "tiles": ["1p", "3p", "1j"],
        "stands_for": ["2p"],
        "declared": True,
        "claimed": True,
    }


PAIR = Hand("11z").counts
WALL = {
    "hand_size": 14,
    "supply": MALAYSIA_3P.supply,
    "shapes": ["standard"],
    "quads": False,
    "fifth_copy": True,
    "dead_waits": False,
    "green": GREEN_TILES,
    "gates": NINE_GATES,
}


@pytest.mark.parametrize(
    "fault",
    [
        {"hand_size": 20},
        {"hand_size": 13},
        {"supply": [4] * 33},
        {"supply": [5] * 34},
        {"supply": [4] * 34 + [9]},
        {"shapes": ["knitted"]},
        {"green": [34]},
        {"gates": [5] * 9},
    ],
)
def test_the_kernel_refuses_a_bad_wall(fault):
    with pytest.raises(ValueError, match=r"must be|unknown shape"):
        _readings.Reader(**WALL | fault)


@pytest.mark.parametrize(
    ("counts", "declared", "win", "message"),
    [
        (PAIR[:34], (), 27, "length of counts"),
        ((257, *PAIR[1:]), (), 27, "a count"),
        ((-1, *PAIR[1:]), (), 27, "a count"),
        ((2**70, *PAIR[1:]), (), 27, "a count"),
        (MALAYSIA_3P.supply, (), 27, "at most 14 tiles"),
        ((3, *PAIR[1:]), (), 27, "a count"),
        (PAIR, (2, 27, 0), 27, "the wall has fewer"),
        (PAIR, (2, 28, 0) * 6, 27, "number of declared sets"),
        (PAIR, (2, 28), 27, "number of declared sets"),
        (PAIR, (5, 28, 0), 27, "no declared set"),
        (PAIR, (2, 34, 0), 27, "no declared set"),
        (PAIR, (1, 33, 0), 27, "no declared set"),
        (PAIR, (3, 28, 1), 27, "no declared set"),
        (PAIR, (), 35, "winning tile"),
        (PAIR, (), 28, "not in the hand"),
    ],
)
def test_the_kernel_refuses_a_bad_hand(counts, declared, win, message):
    with pytest.raises(ValueError, match=message):
        _readings.Reader(**WALL).placings(counts, bytes(declared), win)


def test_the_kernel_refuses_features_that_are_not_the_hands():
    with pytest.raises(ValueError, match="no reading"):
        _readings.Reader(**WALL).reading(PAIR, b"", 27, True, 1)
