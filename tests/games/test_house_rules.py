"""House rules as a command line spells them."""

import pytest

from mjfast import RULESETS, RulesError
from mjfast.games.settings import read_option


@pytest.mark.parametrize(
    ("option", "texts", "value"),
    [
        ("bao", ["true", "True", "on", "yes", "1"], True),
        ("bao", ["false", "OFF", " no ", "0"], False),
        ("seven_pairs", ["off", "False"], "off"),
        ("seven_pairs", ["Quads"], "quads"),
        ("flies", ["1", " 1"], 1),
        ("fan.ping_wu", ["2"], 2),
    ],
)
def test_spellings(option, texts, value):
    for text in texts:
        found = read_option("malaysia4", option, text)
        assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("rules", RULESETS, ids=repr)
def test_every_default_reads_back_from_its_text(rules):
    for option in rules.options.keys() - {"fan", "replaces", "payouts", "prices", "own_items"}:
        assert read_option(rules.name, option, str(rules.options[option])) == rules.options[option]


@pytest.mark.parametrize(
    ("game", "option", "text"),
    [
        ("malaysia4", "bao", "maybe"),
        ("malaysia4", "seven_pairs", "on"),
        ("malaysia4", "flies", "9"),
        ("malaysia4", "flies", "1.0"),
        ("malaysia4", "flies", ""),
        ("malaysia4", "limit", "none"),
        ("malaysia4", "fan", "2"),
        ("malaysia4", "fan.ping_wu", "-1"),
        ("malaysia4", "north", "off"),
        ("riichi", "fan.ping_wu", "2"),
    ],
)
def test_bad_text_names_the_option(game, option, text):
    with pytest.raises(RulesError, match=option):
        read_option(game, option, text)
