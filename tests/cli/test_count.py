import dataclasses
import re
from fractions import Fraction
from math import comb

import pytest

from mjfast.cli import verify
from mjfast.counting import enumeration

# The smallest list of patterns, which keeps --verify quick.
SMALL = ["--rules", "malaysia3", "--set", "flies=0", "--set", "north=off"]


def test_every_ruleset_by_default(cli):
    run = cli("count")
    assert (run.status, run.err) == (0, "")
    assert "complete shapes, whatever their fan" in run.out
    lines = [" ".join(row) for row in run.rows]
    assert lines[2:] == [
        "taiwan 1,554,490,175,889,888 of C(136, 17), about 1 in 1,187,130",
        "malaysia4 11,354,436,764,346 of C(136, 14), about 1 in 374,330",
        "malaysia3 877,401,697,616 of C(68, 14), about 1 in 140",
        "riichi 12,859,078,207,674 of C(136, 14), about 1 in 330,530",
    ]


def test_json_is_a_line_a_ruleset(cli):
    records = cli("count", "--json").records
    assert [record["rules"] for record in records] == ["taiwan", "malaysia4", "malaysia3", "riichi"]
    taiwan, chance = records[0], Fraction(1554490175889888, comb(136, 17))
    assert (taiwan["hands"], taiwan["total"]) == (1554490175889888, comb(136, 17))
    assert (taiwan["patterns"], taiwan["probability"]) == (118856487, float(chance))
    assert Fraction(taiwan["fraction"]) == chance


def test_one_ruleset_shows_its_shapes(cli):
    run = cli("count", "--rules", "riichi")
    assert ["seven_pairs", "1,505,948,184,576"] in run.rows
    assert "counts under both" in run.out


def test_rulesets_without_the_house_rule_are_left_out_with_a_note(cli):
    run = cli("count", "--set", "north=false")
    assert run.status == 0
    assert "malaysia3 (north=False)  570,880,936,320 of C(64, 14)" in run.out
    assert run.err.count("is left out") == 3


def test_holding_and_seen(cli):
    run = cli("count", "--rules", "taiwan", "--holding", "123456789m123456p1z", "--seen", "1z")
    assert "taiwan  2 of C(119, 1), about 1 in 59.5" in run.out


@pytest.mark.parametrize("holding", ["", "11z 1f", "[123p]55z", "(1111z)[555p]"])
@pytest.mark.parametrize("seen", ["", "99p2f", "[7777z]"])
def test_the_binomial_shown_is_the_total(cli, holding, seen):
    words = ["count", "--rules", "malaysia3", "--holding", holding, "--seen", seen]
    wall, drawn = re.search(r"C\((\d+), (\d+)\)", cli(*words).out).groups()
    assert comb(int(wall), int(drawn)) == cli(*words, "--json").records[0]["total"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--holding", "12x"], "--holding: 'x'"),
        (["--seen", "11111m"], "--seen: 5 copies"),
        (["--holding", "111m", "--seen", "11m"], "1m"),
        (["--set", "flies=9"], "flies"),
        (["--verify", "--holding", "1m"], "--verify"),
    ],
)
def test_bad_input(cli, words, cause):
    assert cause in cli("count", *words).refusal


def test_verify(cli):
    (record,) = cli("count", "--verify", "--json", *SMALL).records
    assert record["verified"] is True
    assert record["listed"] == {
        "patterns": record["patterns"],
        "hands": record["hands"],
        "rejected": 0,
    }
    run = cli("count", "--verify", *SMALL)
    assert (run.status, run.err) == (0, "")
    assert f"verified: all {record['patterns']:,} patterns" in run.out


@pytest.mark.parametrize("field", ["hands", "patterns"])
def test_verify_fails_when_the_count_is_one_off(cli, monkeypatch, field):
    count_wins = enumeration.count_wins

    def one_off(self, **tiles):
        right = count_wins(self, **tiles)
        return dataclasses.replace(right, **{field: getattr(right, field) + 1})

    monkeypatch.setattr(enumeration, "count_wins", one_off)
    run = cli("count", "--verify", *SMALL)
    assert (run.status, "MISMATCH" in run.out) == (1, True)
    run = cli("count", "--verify", "--json", *SMALL)
    assert (run.status, run.records[0]["verified"]) == (1, False)


@pytest.mark.parametrize("trial", [0, 60], ids=["trial cut off", "trial finished"])
def test_a_long_list_gets_an_estimate_first(cli, monkeypatch, trial):
    monkeypatch.setattr(verify, "LONG_LIST", 1000)
    monkeypatch.setattr(verify, "TRIAL_SECONDS", trial)
    run = cli("count", "--verify", *SMALL)
    assert run.status == 0
    assert re.search(r"patterns to list: about \d+ seconds", run.err)


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(45, "45 seconds"), (200, "3 minutes"), (9_000.1, "3 hours"), (1e8, "1,157 days")],
)
def test_duration(seconds, text):
    assert verify.duration(seconds) == text


@pytest.mark.slow
def test_verify_taiwan(cli):
    run = cli("count", "--verify", "--rules", "taiwan")
    assert (run.status, "all 118,856,487 patterns" in run.out) == (0, True)


@pytest.mark.parametrize("option", ["--holding", "--seen"])
def test_repeated_tiles_add_up(cli, option):
    apart = cli("count", *SMALL, option, "1p", option, "2p")
    assert (apart.status, apart) == (0, cli("count", *SMALL, option, "12p"))


def test_a_bad_value_is_explained_by_a_game_that_has_the_option(cli):
    assert "'distinct', 'quads'" in cli("count", "--set", "seven_pairs=on").refusal
    assert "true or false" in cli("count", "--set", "north=maybe").refusal
