"""The house rules `tiles`, and `flies` above four."""

from collections import Counter
from itertools import combinations
from math import comb, prod

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, HandError, RulesError, Tile
from mjfast.tiles import FLY


def earned(score):
    return {item.key: item.count for item in score.breakdown}


def test_tiles_has_one_spelling():
    rules = RIICHI.replace(tiles="1234z 91m")
    assert rules == RIICHI.replace(tiles=["1m", "9m", *map(Tile, range(27, 31))])
    assert (rules.options["tiles"], sum(rules.supply)) == ("19m1234z", 24)


@pytest.mark.parametrize("tiles", ["", "112345m", "12345m1j", "12345m1f", "12345", 5, None])
def test_tiles_are_playing_kinds_each_once(tiles):
    with pytest.raises(RulesError, match="tiles must be kinds"):
        RIICHI.replace(tiles=tiles)


def test_a_wall_has_a_kind_for_each_group():
    assert TAIWAN.replace(tiles="123456z").is_win("11122233344455566z")
    with pytest.raises(RulesError, match="leaves 5 kinds in play, but taiwan needs 6"):
        TAIWAN.replace(tiles="12345z")
    with pytest.raises(RulesError, match="leaves 4 kinds"):
        MALAYSIA_3P.replace(tiles="12345z", north=False)


@pytest.mark.parametrize(
    ("rules", "shape", "enough", "too_few"),
    [
        (RIICHI, "seven_pairs", "1234567z", "123456z"),
        (RIICHI, "thirteen_wonders", "19m19p19s1234567z", "19m19p1s1234567z"),
        (RIICHI.replace(flies=1), "thirteen_wonders", "19m19p1s1234567z", "19m19p1234567z"),
        (TAIWAN.replace(eight_pairs="distinct"), "eight_pairs", "1m1234567z", "1234567z"),
        (
            TAIWAN.replace(sixteen_unrelated=True),
            "sixteen_unrelated",
            "147m159p369s1234567z",
            "147m159p3579s1234567z",
        ),
    ],
)
def test_a_shape_needs_its_kinds(rules, shape, enough, too_few):
    assert shape in rules.replace(tiles=enough).shapes
    assert shape not in rules.replace(tiles=too_few).shapes


def test_a_fly_stands_only_for_a_kind_in_play():
    rules = MALAYSIA_3P.replace(tiles="23456789p1234567z")
    (reading,) = rules.decompose("23p11z1j")
    assert reading.stands_for == (Tile("4p"),)
    with pytest.raises(HandError, match="no 1p"):
        rules.score("123456789p11122z", win="1p")


def test_a_chow_is_two_sided_only_if_the_wall_has_both_ends():
    hand = "23444m234p123456789s"  # 2344m waits on 1m and 4m.
    without_1m = TAIWAN.replace(tiles="23456789m123456789p123456789s")
    assert earned(TAIWAN.score(hand, win="4m")) == {"concealed": 1, "ping_hu": 1}
    assert earned(without_1m.score(hand, win="4m")) == {"concealed": 1, "single_wait": 1}
    hand = "22234m234p123456789s"  # 2223m waits on 1m, 3m and 4m.
    assert earned(TAIWAN.score(hand, win="4m")) == {"concealed": 1, "ping_hu": 1}
    assert earned(without_1m.score(hand, win="4m")) == {"concealed": 1}


def test_eight_fly_make_four_pungs_of_one_honour():
    rules = MALAYSIA_4P.replace(flies=8, limit=99, fan={"dragon_pung": 20})
    assert earned(rules.score("55557z11111111j7z", win="7z"))["dragon_pung"] == 4
    assert rules.standing_fan("5555z11111111j") == 80
    assert rules.replace(fifth_copy=False).standing_fan("5555z11111111j") == 20


@pytest.mark.parametrize("flies", [4, 5, 8])
def test_four_fly_or_more_are_a_limit_hand(flies):
    rules = MALAYSIA_3P.replace(flies=8)
    assert rules.instant_win("1" * flies + "j", first_turn=True) == "four_flies"
    assert rules.settle_flies({"E": flies})["E"] == 100 * flies


@pytest.mark.parametrize(
    "rules",
    [
        MALAYSIA_4P.replace(tiles="1235m15z", flies=6, limit=30, seven_pairs="quads"),
        TAIWAN.replace(tiles="23456s6z", flies=2, fan={"all_green": 8}),
    ],
    ids=lambda rules: rules.name,
)
def test_the_distribution_is_that_of_every_win(rules):
    counts = np.concatenate(list(rules.winning_hands()))
    rows, wins = counts.nonzero()
    scores = rules.score_batch(counts[rows], win=wins, self_draw=wins == FLY)
    deals = np.array([prod(map(comb, rules.supply, row)) for row in counts.tolist()])
    ways = deals[rows] * counts[rows, wins]
    assert rules.fan_distribution() == {
        fan: ways[scores.fan == fan].sum() for fan in np.unique(scores.fan).tolist()
    }
    assert rules.item_distribution() == {
        key: ways[fan > 0].sum() for key, fan in scores.items.items()
    }


def test_readings_with_many_fly_are_those_of_every_way_to_name_them():
    rules = MALAYSIA_4P.replace(tiles="12345m1z", flies=6)
    found = {reading.stands_for for reading in rules.decompose("1345m11z11111j")}
    plain = rules.replace(flies=0)
    kinds = [Tile(name) for name in ("1m", "2m", "3m", "4m", "5m", "1z")]
    named = {tuple(sorted(tiles)) for tiles in combinations(kinds * 5, 5)}
    real = Counter(Hand("1345m11z").tiles)
    within_four = {tiles for tiles in named if max((real + Counter(tiles)).values()) <= 4}
    wins = {t for t in within_four if plain.is_win(Hand.from_tiles([*real.elements(), *t]))}
    # Three Fly alone are no pung, and 2m is the one kind with no real tile.
    assert found & within_four <= wins
    assert {tiles for tiles in wins if tiles.count(Tile("2m")) < 3} <= found


@pytest.mark.parametrize(
    ("house_rules", "hand"),
    [
        ({"tiles": "19p1234567z"}, "11111j[111z][222z][333z]"),
        ({"fifth_copy": False}, "11111j(3333p)(6666p)(9999p)"),
    ],
)
def test_three_fly_are_a_pung_when_no_chow_is_left(house_rules, hand):
    rules = MALAYSIA_3P.replace(flies=8, **house_rules)
    assert rules.is_win(hand)
    kinds = {group.kind for reading in rules.decompose(hand) for group in reading.groups}
    assert "chow" not in kinds
    assert rules.score(hand, win="1j", self_draw=True).reading in rules.decompose(hand)


@pytest.mark.parametrize("fifth_copy", [True, False])
@pytest.mark.parametrize("tiles", ["19p123z", "123p12z", "12345p1z"])
def test_every_win_of_a_wall_with_few_chows_has_a_reading(tiles, fifth_copy):
    rules = MALAYSIA_4P.replace(tiles=tiles, flies=8, fifth_copy=fifth_copy, limit=30)
    test_the_distribution_is_that_of_every_win(rules)
