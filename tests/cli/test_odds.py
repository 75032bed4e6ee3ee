import sys
from fractions import Fraction
from math import comb

import pytest

import mjfast

# Few enough patterns for the fan of all of them to be quick.
SMALL = ["--rules", "malaysia3", "--set", "flies=0", "--set", "north=off"]


@pytest.fixture
def small():
    return mjfast.ruleset("malaysia3", flies=0, north=False)


def ways(record):
    return {row["fan"]: row["ways"] for row in record["fan"]}


def test_tables_with_bars(cli):
    run = cli("odds", "--rules", "riichi")
    assert (run.status, run.err) == (0, "")
    assert ["-1", "12,859,078,207,674", "0.00030%"] in run.rows
    assert ["3", "1,867,404,976,243,926,528", "43.94%", "█" * 24] in run.rows
    assert ["heavenly_hand", "0.00030%", "1", "in", "330,530"] in run.rows
    assert "Bonus" not in run.out


def test_json(cli):
    (record,) = cli("odds", "--json", "--size", "16").records
    hands = {row["shanten"]: row["hands"] for row in record["shanten"]}
    assert (hands[0], record["total"]) == (5285086214114424, comb(136, 16))
    assert sum(Fraction(row["fraction"]) for row in record["bonus"]) == 1
    opening = {event: Fraction(row["fraction"]) for event, row in record["opening"].items()}
    assert opening == mjfast.TAIWAN.opening_odds()


def test_a_joint_table(cli):
    words = ["odds", "--by", "shanten", "--by", "copies:1234567z", "--size", "16"]
    words += ["--holding", "11z[123m]", "--seen", "55p"]
    honours = mjfast.copies("1234567z")
    law = mjfast.TAIWAN.distribution("shanten", honours, size=16, holding="11z[123m]", seen="55p")
    (record,) = cli(*words, "--json").records
    rows = record["distribution"]
    assert {(row["shanten"], row["copies:1234567z"]): row["hands"] for row in rows} == law
    assert (record["total"], record["size"], record["seen"]) == (comb(129, 11), 16, "55p")
    assert record["mean"]["shanten"] == float(law.of("shanten").mean)
    assert ["0", "2", f"{law[0, 2]:,}"] in [row[:3] for row in cli(*words).rows]
    (as_text,) = cli(*words, "--counts-as-text").records
    assert as_text["distribution"][0]["hands"] == str(rows[0]["hands"])


def test_seen_tiles_alone_ask_for_shanten(cli):
    assert cli("odds", "--seen", "1m").out == cli("odds", "--seen", "1m", "--by", "shanten").out


def test_waits_are_shares_of_the_ready_hands(cli):
    (record,) = cli("odds", "--by", "waits", "--json").records
    waits = {row["wait"]: row for row in record["distribution"]}
    hands = mjfast.TAIWAN.wait_distribution()[mjfast.Tile("3p")]
    assert (record["total"], waits["3p"]["hands"]) == (5285086214114424, hands)
    assert Fraction(waits["3p"]["fraction"]) == Fraction(hands, record["total"])


def test_three_player_fan_leaves_the_bonus_tiles_open(cli, small):
    expected = small.replace(no_bonus=False).fan_distribution()
    (record,) = cli("odds", "--fan", "--json", *SMALL).records
    assert (ways(record), record["no_bonus"]) == (expected, False)
    assert {row["fan"]: Fraction(row["fraction"]) for row in record["with_bonus_fan"]} == {
        bonus: Fraction(sum(n for fan, n in expected.items() if fan + bonus >= 5), record["total"])
        for bonus in range(6)
    }
    run = cli("odds", "--fan", *SMALL)
    assert "no_bonus=False" in run.out
    assert run.rows[-1][:2] == ["5", "100%"]


def test_two_fan_of_real_bonus_tiles_give_the_share_that_was_promised(cli):
    (promised,) = cli("odds", "--fan", "--json", *SMALL).records
    (real,) = cli("odds", "--fan", "--json", "--bonus", "1a1g", *SMALL).records
    assert real["reaches_minimum"]["fraction"] == promised["with_bonus_fan"][2]["fraction"]
    assert "with_bonus_fan" not in real


def test_stating_no_bonus_tiles_gives_the_limit(cli):
    (record,) = cli("odds", "--fan", "--json", "--bonus", "", *SMALL).records
    assert ways(record) == {10: record["total"]}


def test_circumstances_reach_the_scorer(cli, small):
    words = ["--bonus", "2f", "--seat", "S", "--round", "W", "--self-draw"]
    (record,) = cli("odds", "--fan", "--json", *words, *SMALL).records
    assert ways(record) == small.fan_distribution(seat="S", round="W", self_draw=True, bonus="2f")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--bonus", "1f"], "needs --fan"),
        (["--self-draw"], "needs --fan"),
        (["--fan", "--size", "16"], "--size"),
        (["--fan", "--rules", "riichi"], "riichi"),
        (["--fan", "--bonus", "1a"], "1a"),
        (["--fan", "--bonus", "1m"], "1m"),
        (["--fan", "--seat", "X"], "X"),
        (["--size", "15"], "15"),
        (["--fan", "--seen", "1m"], "--seen"),
        (["--by", "tai"], "--by: there is no measure 'tai'"),
        (["--by", "copies:1x"], "--by: 'x'"),
        (["--by", "outs", "--size", "17"], "3k+1"),
        (["--by", "waits", "--by", "suits"], "goes alone"),
        (["--by", "suits", "--by", "suits"], "twice"),
        (["--holding", "111m", "--seen", "11m"], "5 copies of 1m"),
        ([f"--by=copies:{rank}{suit}" for rank in range(1, 8) for suit in "mz"], "1 GiB"),
        (["--size", "0"], "at least 1"),
        (["--plot", "odds.txt"], ".png"),
        (["--plot", "nowhere/odds.png"], "no folder"),
    ],
)
def test_bad_input(cli, words, cause):
    assert cause in cli("odds", *words).refusal


@pytest.mark.parametrize(
    ("name", "words", "mark"),
    [
        ("odds.png", [], b"PNG"),
        ("fan.SVG", ["--fan", *SMALL], b"Fan of a concealed win"),
        ("joint.svg", ["--by", "shanten", "--by", "outs", *SMALL], b"outs"),
        ("margins.svg", ["--by", "suits", "--by", "kinds", "--by", "copies:1z"], b"copies:1z"),
        ("no-waits.svg", ["--by", "waits", "--size", "4", "--holding", "159m1z"], b"0 ready"),
    ],
)
def test_plot(cli, tmp_path, name, words, mark):
    pytest.importorskip("matplotlib")
    run = cli("odds", "--plot", tmp_path / name, *words)
    assert (run.status, run.out) == (0, cli("odds", *words).out)
    assert mark in (tmp_path / name).read_bytes()


def test_plot_without_matplotlib_gets_a_hint(cli, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "pip install" in cli("odds", "--plot", tmp_path / "odds.png").refusal


def test_no_bonus_is_honoured_where_it_is_asked_for(cli):
    (record,) = cli("odds", "--fan", "--json", "--set", "no_bonus=on", *SMALL).records
    assert (ways(record), "no_bonus" in record) == ({10: record["total"]}, False)


def test_items(cli, small):
    words = ["odds", "--items", "--bonus", "1a", "--seat", "S", *SMALL]
    expected = small.item_distribution(bonus="1a", seat="S")
    (record,) = cli(*words, "--json").records
    assert {row["item"]: row["ways"] for row in record["items"]} == expected
    assert "fan" not in record
    assert ["animal", f"{expected['animal']:,}", "99.90%", "█" * 24] in cli(*words).rows
    assert {"fan", "items"} <= set(cli(*words, "--fan", "--json").records[0])
