"""``mjfast play``, and ``replay`` on what it saves."""

import ast
import io
import json
import os
import signal
import string
import subprocess
import sys
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, TAIWAN
from mjfast.cli import phrases, refusals
from mjfast.table import Match, Table, View, advise, play_hand, simple_player
from mjfast.table.refusals import RULES
from tests.table.script import READY_TAIWAN, play, position
from tests.table.test_commands import run

PLAY = ["play", "--rules", "malaysia3", "--against", "simple", "--seed", 23]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mjfast.bots.advice._DECISIONS", 500)


@pytest.fixture
def typing(capsys, monkeypatch):
    def run_with(lines, *words):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        return run(capsys, *words)

    return run_with


def simple_moves(game, player):
    """Plays the game out, and returns what that player would have typed."""
    typed, table = [], game.table if isinstance(game, Match) else game
    while table:
        play_hand(table, simple_player)
        typed += [str(move) for seat, move in table.moves if table.players[seat] == player]
        table = isinstance(game, Match) and game.next_hand()
    return typed


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
def test_a_match_is_played_stopped_resumed_and_replayed(typing, language):
    match = Match(MALAYSIA_3P, seed=23, ask_everyone=False)
    moves, lang = simple_moves(match, 1), ["--lang", language]
    status, out, _ = typing(moves[:9], *PLAY, "--seat", "S", "--rounds", 1, "--save", "g", *lang)
    assert (status, "mjfast play g" in out) == (0, True)
    out = typing(moves[9:], "play", "g", "--against", "simple", *lang)[1]
    assert "mjfast replay g --review S" in out
    assert Match.load("g").to_json() == match.to_json()
    out = typing([], "replay", "g", *lang)[1]
    assert out.split()[-3:] == [f"{total:+,}" for total in match.totals.values()]
    shown = typing([], "replay", "g", "--seat", "S", "--json")[1].splitlines()
    assert [hand["players"][hand["seat"]] for hand in map(json.loads, shown)] == [1, 1, 1]


@pytest.mark.parametrize("pung", ["1", "１", "pung", "PUNG 77z1j", "碰"])
@pytest.mark.parametrize("discard", ["3z", "discard 3z", "打西", "西"])
def test_moves_as_people_type_them_and_a_typo_asks_again(typing, pung, discard):
    typos = ["", "foo", "7", "9p", "\x1b[2J", "x" * 900]
    out = typing([*typos, pung, discard, "q"], *PLAY, "--seat", "S")[1]
    assert (out.count("Not played"), "\x1b" in out) == (len(typos), False)
    (file,) = Path().iterdir()
    own = [str(move) for seat, move in Table.load(file).moves if seat == "S"]
    assert own == ["pung [77z1j]", "discard 3z"]


def test_the_other_hands_stay_secret_and_hints_are_the_advice(typing):
    out = typing(["?"], *PLAY, "--json", "--save", "g")[1]
    asked, hint = map(json.loads, out.splitlines())
    table = Table.load("g")
    assert View.from_dict(asked["view"]) == table.view("E")
    assert asked["events"] == [event.to_dict() for event in table.events("E")]
    assert hint["advice"] == [one.to_dict() for one in advise(table.view("E"), seed=0)]
    out = typing([], "play", "g", "--hints")[1]
    assert "danger" in out
    assert "S is dealt" not in out


def test_no_file_is_overwritten(typing):
    Path("g").write_text("precious")
    status, _, err = typing([], *PLAY, "--save", "g")
    assert (status, Path("g").read_text()) == (2, "precious")
    assert "there already" in err
    for _ in range(2):
        typing([], *PLAY)
    assert len(list(Path().iterdir())) == 3


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_keeps_the_game():
    words = [sys.executable, "-m", "mjfast", *map(str, PLAY), "--seat", "S", "--save", "g"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(words, text=True, **pipes) as process:
        print("pung", file=process.stdin, flush=True)
        while "S pungs" not in (line := process.stdout.readline()):
            assert line
            assert "Not played" not in line
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, "")
    assert "mjfast play g" in out
    assert str(Table.load("g").moves[-1][1]) == "pung [77z1j]"


def reviewed(typing, discard, *options):
    table = position(TAIWAN, E=READY_TAIWAN, draws="7z")
    play(table, f"E discard {discard}").save("hand.json")
    return table, typing([], "replay", "hand.json", "--review", "e", *options)


def test_a_review_marks_a_broken_ready_hand_and_names_the_better_discard(typing):
    table, (status, out, _) = reviewed(typing, "5m", "--json")
    (mark,) = json.loads(out)["review"]["marks"]
    assert (status, mark["tile"], mark["better"]) == (0, "5m", "7z")
    assert str(table.history[mark["event"]]) == "E discard 5m"
    assert mark["chance"] < mark["best_chance"]
    out = reviewed(typing, "5m")[1][1]
    assert f"discard 7z was better than discard 5m, by {mark['loss']:,.2f} points" in out
    assert "Review of E: 1 marked" in out
    assert "Review of E: 0 marked" in reviewed(typing, "7z")[1][1]


def test_a_review_keeps_the_secrets_of_another_seat(typing):
    status, out, err = reviewed(typing, "5m", "--seat", "S")[1]
    assert (status, out) == (2, "")
    assert "could not see" in err


def test_every_phrase_has_chinese_that_can_be_filled_in():
    def fields(text):
        return {name for _, name, _, _ in string.Formatter().parse(text) if name}

    said = {
        call.args[1].value
        for path in Path(phrases.__file__).parent.glob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", None) == "say"
        and isinstance(call.args[1], ast.Constant)
    }
    assert len(said) > 15
    assert said <= phrases._CHINESE.keys()
    for english, translations in phrases._CHINESE.items():
        assert all(fields(text) <= fields(english) for text in translations)


def test_a_refusal_is_in_the_players_language(typing):
    out = typing(["胡"], *PLAY, "--lang", "zh-Hant")[1]
    assert "不能這樣打：還沒有成胡" in out
    assert refusals._BY_RULE.keys() == RULES.keys()
