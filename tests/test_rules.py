"""Rulesets as values, and the house rules that make them."""

import copy
import json
import pickle

import numpy as np
import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, RulesError, Ruleset, ruleset
from tests.hands import EVERY_GAME, label
from tests.reference.bonus import FOURS
from tests.routes import rules_of

WALL = {"tiles": "123456789m123456789p123456789s1234567z", "flies": 0, "fifth_copy": True}
SCORING = {
    **{rule: {} for rule in ("fan", "replaces", "payouts", "prices")},
    **{"own_items": (), "several_winners": "nearest", "flower_order": "bamboo_fourth"},
    **dict.fromkeys(["any_flower", "any_wind", "winds_follow_dice", "declare_ready"], False),
    **dict.fromkeys(["kong_from_left", "win_after_exposed_kong"], True),
    **dict.fromkeys(["swap_calling", "last_discard_claims"], True),
}
DEFAULTS = {
    "taiwan": {
        **WALL,
        **SCORING,
        **{"eight_pairs": "off", "sixteen_unrelated": False},
        **{"minimum": 0, "limit": None, "base": 30, "per_tai": 10},
        **{"bonus_tiles": "12345678f", "passed_win": "all"},
        **dict.fromkeys(["ping_hu_honours", "ping_hu_any_wait", "added_kong_lifts_pass"], False),
    },
    "malaysia4": {
        **WALL,
        **SCORING,
        **{"seven_pairs": "off", "thirteen_wonders": True},
        **{"minimum": 1, "limit": 5, "unit": 1, "payment": "all", "false_win": "limit"},
        **dict.fromkeys(["bao", "wonders_paid_by_all", "flower_bite", "concealed_self_draw"], True),
        **dict.fromkeys(["dealer_double", "flat_kongs"], False),
        **dict.fromkeys(["lesser_ping_wu_any_wait", "ping_wu_all_claimed"], False),
        "bonus_tiles": "12345678f1234a",
    },
    "malaysia3": {
        **SCORING,
        **{"seven_pairs": "quads", "thirteen_wonders": True, "north": True},
        **{"flies": 4, "fifth_copy": True, "two_fly_pung": "always", "fly_as_bonus": False},
        **{"tiles": "123456789p1234567z", "minimum": 5, "limit": 10, "no_bonus": True},
        **{"chow_from": "right", "next_dealer": "winner"},
        **{"unit": 1, "bonus_tiles": "12345678f1234a1234g"},
    },
    "riichi": {**WALL, "seven_pairs": "distinct", "thirteen_wonders": True},
}
VARIANTS = [
    *mjfast.RULESETS,
    MALAYSIA_3P.replace(north=False, fifth_copy=False),
    MALAYSIA_4P.replace(fan={"ping_wu": 2}, limit=8),
    TAIWAN.replace(eight_pairs="quads", flies=2),
]
each_variant = pytest.mark.parametrize("rules", VARIANTS, ids=repr)


def test_the_four_rulesets_and_their_defaults():
    assert list(mjfast.RULESETS) == [TAIWAN, MALAYSIA_4P, MALAYSIA_3P, RIICHI]
    assert {rules.name: dict(rules.options) for rules in mjfast.RULESETS} == DEFAULTS
    assert all(type(rules) is Ruleset and ruleset(rules.name) == rules for rules in mjfast.RULESETS)


def test_what_each_combination_of_house_rules_shows():
    for game in EVERY_GAME:
        rules = rules_of(game)
        shown = (rules.name, rules.hand_size, rules.width, rules.supply, rules.shapes)
        expected = (game.name, game.hand_size, game.width, game.supply[: game.width], game.shapes)
        assert shown == expected, label(game)
        assert "".join(rules.seats) == ("ESW" if game.name == "malaysia3" else "ESWN")
        assert rules.bonus_tiles == tuple(range(35, 35 + 4 * FOURS[game.name]))


def test_rulesets_are_equal_by_name_and_options():
    assert len({rules_of(game) for game in EVERY_GAME}) == len(EVERY_GAME)
    assert MALAYSIA_4P.replace(seven_pairs="distinct") != RIICHI
    assert MALAYSIA_4P.replace(unit=2) != MALAYSIA_4P
    assert TAIWAN != "taiwan"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"seven_pairs": False}, {"seven_pairs": "off"}),
        ({"seven_pairs": "off", "flies": 0}, {}),
        ({"flies": np.int8(2), "bao": np.False_}, {"bao": False, "flies": 2}),
        ({"fan": {"ping_wu": 2, "animal": 0}}, {"fan": {"animal": 0, "ping_wu": 2}}),
    ],
)
def test_spellings_of_the_same_rules(one, other):
    one, other = ruleset("malaysia4", **one), ruleset("malaysia4", **other)
    assert (one, hash(one), repr(one)) == (other, hash(other), repr(other))


def test_replace_keeps_the_other_options_and_the_original():
    changed = MALAYSIA_3P.replace(north=False).replace(flies=2)
    assert changed == ruleset("malaysia3", flies=2, north=False)
    assert changed.replace(north=True, flies=4) == MALAYSIA_3P
    assert MALAYSIA_3P.options == DEFAULTS["malaysia3"]


@each_variant
def test_a_ruleset_survives_pickling_copying_and_its_repr(rules):
    pickles = [pickle.dumps(rules, protocol) for protocol in range(pickle.HIGHEST_PROTOCOL + 1)]
    rebuilt = [
        eval(repr(rules), {"mjfast": mjfast, **vars(mjfast)}),
        ruleset(rules.name, **rules.options),
        ruleset(rules.name, **json.loads(json.dumps(rules.to_dict()))["options"]),
    ]
    for twin in [*map(pickle.loads, pickles), copy.copy(rules), copy.deepcopy(rules), *rebuilt]:
        assert (twin, hash(twin)) == (rules, hash(rules))
        assert twin.shanten("1111z") == rules.shanten("1111z")
    assert len(pickles[-1]) < 600


@each_variant
def test_nothing_of_a_ruleset_can_be_changed(rules):
    for name in ("name", "options", "hand_size", "width", "supply", "is_win", "shanten", "new"):
        with pytest.raises(AttributeError):
            setattr(rules, name, None)
        with pytest.raises(AttributeError):
            delattr(rules, name)
    for mapping in (rules.options, rules.options.get("fan", rules.options)):
        with pytest.raises(TypeError):
            mapping["flies"] = 1
    assert {type(value) for value in (rules.supply, rules.seats, rules.shapes)} == {tuple}


def test_a_fan_mapping_is_copied():
    fan = {"ping_wu": 2}
    rules = MALAYSIA_4P.replace(fan=fan)
    fan["ping_wu"] = 3
    assert rules.options["fan"] == {"ping_wu": 2}


def test_a_bound_call_outlives_its_ruleset():
    is_win = ruleset("riichi", flies=3).is_win
    assert [ruleset("riichi", flies=n).width for n in range(2)] == [34, 35]
    assert is_win("1m1j")


@pytest.mark.parametrize("name", ["hong kong", "", None, 3, ["taiwan"]])
def test_an_unknown_name_lists_the_names(name):
    with pytest.raises(RulesError, match="taiwan, malaysia4, malaysia3, riichi"):
        ruleset(name)


@pytest.mark.parametrize("name", DEFAULTS)
def test_an_option_of_another_game_lists_this_games_own(name):
    foreign = {k: v for options in DEFAULTS.values() for k, v in options.items()}
    for option in {*foreign, "jokers"} - DEFAULTS[name].keys():
        with pytest.raises(RulesError, match=option) as caught:
            ruleset(name).replace(**{option: foreign.get(option)})
        assert all(valid in str(caught.value) for valid in DEFAULTS[name])


@pytest.mark.parametrize(
    ("option", "values", "valid"),
    [
        ("seven_pairs", [True, "on", 0, None, ["off"]], "quads"),
        (
            "thirteen_wonders",
            ["off", "False", 0, 1, None, np.array([True, False])],
            "true or false",
        ),
        ("flies", [-1, 9, 260, 1.0, "1", True, None], "0 to 8"),
        ("payment", ["everyone", False], "shooter"),
        ("limit", [0, None, 2.5, 10**9], "whole number"),
        ("fan", [[("ping_wu", 2)], {"ping_wu": -1}, {"ping_wu": 1.5}, {1: 1}], "mapping"),
        ("fan", [{"ping_woo": 2}], "ping_wu"),
        ("minimum", [6], "limit"),
    ],
)
def test_a_bad_value_lists_the_good_ones(option, values, valid):
    for value in values:
        with pytest.raises(RulesError, match=valid):
            ruleset("malaysia4", **{option: value})


def test_replace_does_not_change_the_game():
    with pytest.raises(RulesError, match="another game"):
        TAIWAN.replace(name="riichi")
