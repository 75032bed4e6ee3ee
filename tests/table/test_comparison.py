import json
import math
import random
import statistics
import sys

import pytest

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, RulesError
from mjfast.table import (
    RandomPlayer,
    Table,
    compare,
    expert_player,
    play_hand,
    simple_player,
    simulate,
)
from mjfast.table.seeds import derive
from tests.table.test_commands import run


def never_claims(view, actions):
    if view.offer is not None:
        return actions[0] if actions[0].kind == "win" else "pass"
    return simple_player(view, actions)


def test_the_estimates_are_over_walls_played_from_every_seat():
    walls = {"gain": [], "wins": [], "shots": []}
    for number in range(1, 13):
        results = {
            seat: play_hand(
                Table(MALAYSIA_3P, seed=derive(3, f"hand {number}")),
                {**dict.fromkeys("ESW", simple_player), seat: never_claims},
            )
            for seat in "ESW"
        }.items()
        walls["gain"].append(sum(result.payments[seat] for seat, result in results))
        walls["wins"].append(sum(result.winner == seat for seat, result in results))
        walls["shots"].append(sum(result.shooter == seat for seat, result in results))
    steps = []
    found = compare(MALAYSIA_3P, never_claims, walls=12, seed=3, progress=steps.append)
    assert (found.walls, found.hands, found.seed, sum(steps)) == (12, 36, 3, 12)
    for name, sums in walls.items():
        estimate = getattr(found, name)
        margin = 1.959964 * statistics.stdev(sums) / math.sqrt(12) / 3
        assert (estimate.total, estimate.mean) == (sum(sums), sum(sums) / 36)
        assert estimate.high == pytest.approx(estimate.mean + margin)
    assert json.loads(json.dumps(found.to_dict()))["gain"] == found.gain.to_dict()


def unseeded(view, actions):
    return random.choice(actions)


@pytest.mark.parametrize(
    ("player", "against"),
    [
        ("simple", simple_player),
        (lambda *position: simple_player(*position), "simple"),
        ("random", "random"),
        (RandomPlayer(1), RandomPlayer(1)),
        (unseeded, unseeded),
    ],
)
def test_a_player_gains_nothing_against_itself(player, against):
    gain = compare(MALAYSIA_3P, player, against, walls=5, seed=1).gain
    assert (gain.total, gain.mean, gain.low, gain.high) == (0, 0, 0, 0)


def test_a_seed_gives_the_same_comparison_in_any_number_of_processes():
    alone = compare(MALAYSIA_3P, simple_player, RandomPlayer(), walls=17, seed=2)
    assert compare(MALAYSIA_3P, simple_player, "random", walls=17, seed=2, processes=2) == alone
    assert alone.gain.low > 0
    assert alone.shots.low >= 0


def test_intervals_claim_no_more_than_was_seen():
    found = compare(TAIWAN, "random", walls=1, seed=1)
    assert (found.gain.low, found.gain.high) == (None, None)
    assert found.wins.low == found.wins.total == 0
    assert found.wins.high > 0.5


def test_an_exception_names_the_seat_too():
    def fails_in_the_west(view, actions):
        return next(simple_player(view, actions) for _ in "1" if view.seat != "W")

    with pytest.raises(StopIteration) as caught:
        compare(MALAYSIA_3P, fails_in_the_west, seed=1)
    assert "seat W, in hand 1 " in caught.value.__notes__[0]


def test_bad_arguments():
    with pytest.raises(RulesError, match="no rules of play"):
        compare(RIICHI, "simple")
    with pytest.raises(ValueError, match="walls must be at least 1"):
        compare(TAIWAN, "simple", walls=0)
    with pytest.raises(ValueError, match="or a function, not 'clever'"):
        compare(TAIWAN, "simple", "clever")
    with pytest.raises(TypeError, match="cannot be sent to another process"):
        compare(TAIWAN, "simple", lambda _, moves: moves[0], processes=2)


BOTS = """\
import sys
from mjfast.table import simple_player
same = lambda view, actions: simple_player(view, actions)
def quits(view, actions):
    sys.exit(0)
def cheats(view, actions):
    return "win"
def talks(view, actions):
    print("thinking")
    return actions[-1]
def is_silent(view, actions):
    pass
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(BOTS)
    (tmp_path / "broken_bots.py").write_text("1 / 0")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_bots", None)


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize(("name", "processes"), [("my_bots:same", 2), ("./my_bots.py:same", 1)])
def test_the_command_compares_a_function_of_ones_own(capsys, name, processes):
    words = ["compare", "--rules", "malaysia3", "--against", "random", "--seed", 2, "-n", 17]
    status, out, _ = run(capsys, *words, "--player", name, "--processes", processes, "--json")
    expected = compare(MALAYSIA_3P, "simple", "random", walls=17, seed=2).to_dict()
    assert (status, json.loads(out)) == (0, expected | {"player": name, "against": "random"})


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize(
    ("file", "processes"), [("bot.py", 1), ("bot.py", 2), ("random.py", 1), ("bot.v2.py", 1)]
)
def test_two_versions_of_a_bot_are_kept_apart(capsys, tmp_path, file, processes):
    versions = {
        "new": "from mjfast.table import simple_player as play",
        "old": "from tests.table.test_comparison import never_claims as play",
    }
    for folder, code in versions.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "tactics.py").write_text(code)
        (tmp_path / folder / file).write_text("from tactics import play")
    words = ["compare", "--player", f"new/{file}:play", "--against", f"old/{file}:play", "-n", 17]
    shown = json.loads(run(capsys, *words, "--seed", 1, "--processes", processes, "--json")[1])
    expected = compare(TAIWAN, "simple", never_claims, walls=17, seed=1)
    assert shown["gain"] == expected.to_dict()["gain"]
    assert expected.gain.total != 0


@pytest.mark.usefixtures("own_bots")
def test_what_a_bot_prints_stays_out_of_the_answer(capsys):
    _, out, err = run(capsys, "simulate", "--player", "my_bots:talks", "-n", 1, "--json")
    assert json.loads(out)["hands"] == 1
    assert err.startswith("thinking\n")


@pytest.mark.parametrize("player", [simple_player, expert_player, RandomPlayer(1)])
def test_a_seat_that_is_not_pending_has_no_move(player):
    table = Table(TAIWAN, seed=1)
    with pytest.raises(ValueError, match="not pending"):
        player(table.view("W"), table.legal_actions("W"))


def test_the_command_prints_the_gain(capsys):
    out = run(capsys, "compare", "--player", "random", "-n", 2, "--seed", 1)[1]
    gain = compare(TAIWAN, "random", walls=2, seed=1).gain
    assert out.startswith("taiwan: random against simple, 2 walls, 8 hands, seed 1\n")
    assert f"{gain.mean:+,.2f}  {gain.low:+,.2f} to {gain.high:+,.2f}" in out


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize(
    "options", [["simple,random,simple"], ["s=random"], ["S=random", "my_bots:same"]]
)
def test_simulate_seats_a_player_each(capsys, options):
    words = [f"--player={option}" for option in options]
    out = run(capsys, "simulate", "--rules", "malaysia3", "-n", 3, "--seed", 1, "--json", *words)[1]
    shown = json.loads(out)
    assert shown.pop("player")["S"] == "random"
    players = {"E": "simple", "S": "random", "W": "simple"}
    assert shown == simulate(MALAYSIA_3P, 3, player=players, seed=1).to_dict()


@pytest.mark.usefixtures("own_bots")
@pytest.mark.parametrize("command", ["simulate", "compare"])
@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("clever", "MODULE:FUNCTION for your own, not 'clever'"),
        ("absent:bot", "No module named 'absent'"),
        ("absent.py:bot", "FileNotFoundError"),
        ("my_bots:absent", "has no attribute 'absent'"),
        ("my_bots:sys", "is not a function"),
        ("broken_bots:bot", "ZeroDivisionError: division by zero (broken_bots.py, line 1)"),
        ("my_bots:quits", "raised SystemExit: 0 (my_bots.py, line 5), "),
        ("my_bots:cheats", f"Table(rules, seed={derive(1, 'hand 1')}, ask_everyone=False)"),
        ("my_bots:is_silent", "not NoneType, "),
    ],
)
def test_a_bad_player_is_one_line(capsys, command, player, message):
    status, out, err = run(capsys, command, "--player", player, "-n", 2, "--seed", 1)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize(
    ("player", "message"), [("simple,random", "2 players for 4 seats"), ("X=simple", "not 'X'")]
)
def test_players_must_fit_the_seats(capsys, player, message):
    status, _, err = run(capsys, "simulate", "--player", player)
    assert status == 2
    assert message in err
