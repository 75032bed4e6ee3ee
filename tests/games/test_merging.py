"""A mapping adds to the one before it, and None restores a default."""

import pickle

import pytest

import mjfast
from mjfast import MALAYSIA_4P, TAIWAN, RulesError, ruleset
from mjfast.games.settings import read_settings

FIRST = {
    "fan": {"ping_wu": 2},
    "replaces": {"big_dragons": ("dragon_pung",)},
    "payouts": {3: (5, 3, 5)},
    "prices": {"kong": 7},
}
SECOND = {
    "fan": {"no_flower": 1},
    "replaces": {"all_pungs": ()},
    "payouts": {4: (9, 5, 9)},
    "prices": {"false_win": 192},
}
each_mapping = pytest.mark.parametrize("option", FIRST)


@each_mapping
def test_mappings_merge(option):
    first, second = ({option: given[option]} for given in (FIRST, SECOND))
    rules = MALAYSIA_4P.replace(**first).replace(**second)
    assert rules.options[option] == FIRST[option] | SECOND[option]
    twins = [
        MALAYSIA_4P.replace(**second).replace(**first),
        ruleset("malaysia4", options=first, **second),
        ruleset(**rules.to_dict()),
        rules.replace(**{option: {}}),
        pickle.loads(pickle.dumps(rules)),
    ]
    assert {(twin, repr(twin)) for twin in twins} == {(rules, repr(rules))}


@each_mapping
def test_none_restores_an_entry_or_all_of_them(option):
    rules = MALAYSIA_4P.replace(**{option: FIRST[option] | SECOND[option]})
    fewer = rules.replace(**{option: dict.fromkeys(FIRST[option])})
    assert fewer.options[option] == SECOND[option]
    restored = rules.replace(**{option: None})
    assert (restored, hash(restored)) == (MALAYSIA_4P, hash(MALAYSIA_4P))
    assert repr(restored) == "ruleset('malaysia4')"


def test_an_item_is_one_entry_by_any_of_its_names():
    rules = TAIWAN.replace(fan={"heavenly": 16})
    assert rules.replace(fan={"天胡": 8}).options["fan"] == {"heavenly": 8}
    assert rules.replace(fan={"天胡": None}) == TAIWAN == TAIWAN.replace(fan={"天胡": None})
    with pytest.raises(RulesError, match="did you mean 'heavenly'"):
        rules.replace(fan={"heavnly": None})


def test_none_is_no_value_for_a_limit_that_the_game_needs():
    with pytest.raises(RulesError, match="limit must be"):
        MALAYSIA_4P.replace(limit=None)


def test_an_own_item_takes_its_entries_with_it():
    lucky = mjfast.item("lucky", fan=1)(lambda win: True)
    replaces = {"lucky": ["concealed"], "ping_hu": ["lucky", "concealed"]}
    rules = TAIWAN.replace(own_items=[lucky], fan={"lucky": 3, "heavenly": 9}, replaces=replaces)
    expected = TAIWAN.replace(fan={"heavenly": 9}, replaces={"ping_hu": ["concealed"]})
    assert rules.replace(own_items=()) == expected
    assert rules.replace(own_items=(), fan={"lucky": None}) == expected


def test_settings_merge_and_restore_alike():
    rules = MALAYSIA_4P.replace(**FIRST)
    settings = [("fan.無花", "2"), ("fan.no_flower", "1"), ("payouts.3", "none")]
    changed = rules.replace(**read_settings("malaysia4", settings))
    assert changed == rules.replace(fan={"no_flower": 1}, payouts=None)
