import io
import json
import sys

import pytest

from mjfast import MALAYSIA_3P, TAIWAN
from mjfast.cli.main import main
from mjfast.table import Table, simulate
from tests.table.test_saving import SAVED, TEXT, edited

THREE = str(SAVED / "v1-malaysia3.json")


def run(capsys, *words):
    status = main(list(map(str, words)))
    return status, *capsys.readouterr()


def test_simulate_reports_what_the_library_finds(capsys):
    words = ["simulate", "--rules", "malaysia3", "--set", "north=off", "-n", 20, "--seed", 4]
    summary = simulate(MALAYSIA_3P.replace(north=False), 20, seed=4)
    status, out, _ = run(capsys, *words, "--json")
    assert (status, json.loads(out)) == (0, summary.to_dict() | {"player": "simple"})
    _, out, _ = run(capsys, *words)
    assert out.startswith("malaysia3 (north=False): 20 hands, simple players, seed 4\n")
    assert f"{summary.payments['W'].low:+,.2f} to {summary.payments['W'].high:+,.2f}" in out


def test_a_saved_simulation_replays(capsys, tmp_path):
    assert run(capsys, "simulate", "-n", 1, "--player", "random", "--save", tmp_path)[0] == 0
    status, out, _ = run(capsys, "replay", tmp_path / "hand-1.json")
    assert status == 0
    assert out.splitlines()[-1].startswith("total")


@pytest.mark.parametrize("path", sorted(SAVED.iterdir()), ids=lambda path: path.stem)
def test_replay_shows_every_event(capsys, path):
    table = Table.load(path)
    status, out, err = run(capsys, "replay", path)
    assert (status, err) == (0, "")
    assert len(out.split("\n\n")[1].splitlines()) == len(table.history)
    shown = json.loads(run(capsys, "replay", path, "--json")[1])
    assert shown["events"] == [event.to_dict() for event in table.history]
    assert shown["result"] == (table.result and table.result.to_dict())


def test_replay_from_one_seat_hides_the_others(capsys, tmp_path):
    table = Table(TAIWAN, seed=1)
    table.save(tmp_path / "hand.json")
    out = run(capsys, "replay", tmp_path / "hand.json", "--seat", "s")[1]
    assert "E is dealt\n" in out
    assert f"S holds {table.hand('S')}" in out
    assert "E holds" not in out
    assert out.endswith("The hand is not over.\n")


def test_replay_reads_standard_input_and_notes_changed_payments(capsys, monkeypatch):
    text = edited(payments={"E": 1, "S": -1, "W": 0})
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    status, _, err = run(capsys, "replay", "-")
    assert status == 0
    assert "note: the saved hand records the payments" in err


def test_replay_takes_the_rules_that_the_hand_was_played_under(capsys, tmp_path):
    rules, hand = TAIWAN.replace(base=100), tmp_path / "hand.json"
    rules.save(tmp_path / "ours.toml")
    Table(rules, seed=1).save(hand)
    assert run(capsys, "replay", hand, "--rules", tmp_path / "ours.toml")[0] == 0
    assert run(capsys, "replay", hand, "--set", "base=100")[0] == 0
    assert "cannot change" in run(capsys, "replay", hand, "--set", "base=50")[2]


def test_replay_refuses_a_closed_standard_input(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    status, out, err = run(capsys, "replay", "-")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "standard input" in err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["simulate", "--rules", "riichi"], "no rules of play"),
        (["simulate", "-n", "0"], "at least 1"),
        (["simulate", "--seed", "-1"], "at least 0"),
        (["simulate", "--save", THREE], "saved in a folder"),
        (["simulate", "--save", ""], "folder to save in is empty"),
        (["replay", "absent.json"], "absent.json"),
        (["replay", "cut.json"], "cut.json: the saved hand is cut short at line"),
        (["replay", THREE, "--rules", "taiwan"], "played under malaysia3"),
        (["replay", THREE, "--seat", "N"], "one of E, S, W"),
    ],
)
def test_bad_input_is_one_line(capsys, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cut.json").write_text(TEXT[:900])
    status, out, err = run(capsys, *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
