import math
import os
import runpy
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.bots.summary import mean, share
from mjfast.table import RandomPlayer, Table, play_hand, simple_player, simulate
from mjfast.tiles import ANIMALS, FACES, FLOWERS, FLY, SEASONS
from tests.table.script import every_game

SOAK_HANDS = int(os.environ.get("MJFAST_SOAK_HANDS", "100000"))


def test_the_summary_is_that_of_the_saved_hands(tmp_path):
    steps = []
    summary = simulate(MALAYSIA_3P, 60, seed=2, save=tmp_path / "new", progress=steps.append)
    results = [Table.load(path).result for path in (tmp_path / "new").iterdir()]
    assert sum(steps) == summary.hands == len(results) == 60
    won = [result for result in results if not result.drawn]
    assert (summary.wins.total, summary.draws.total) == (len(won), 60 - len(won))
    assert summary.self_draws.total == sum(result.shooter is None for result in won)
    assert summary.seat_wins["W"].total == sum(result.winner == "W" for result in won)
    assert {fan: e.total for fan, e in summary.fan.items()} == Counter(r.score.fan for r in won)
    gains = [result.payments["S"] for result in results]
    margin = 1.959964 * statistics.stdev(gains) / math.sqrt(60)
    assert summary.payments["S"].mean == pytest.approx(statistics.mean(gains))
    assert summary.payments["S"].high == pytest.approx(statistics.mean(gains) + margin)
    with pytest.raises(FileExistsError, match="already holds"):
        simulate(MALAYSIA_3P, 1, save=tmp_path / "new")


def test_a_seed_gives_the_same_results_in_any_number_of_processes():
    players = {"E": simple_player, "S": "random", "W": "random"}
    alone = simulate(MALAYSIA_3P, 50, player=players, seed=5)
    assert simulate(MALAYSIA_3P, 50, player=players, seed=5, processes=3) == alone
    assert alone.seat_wins["E"].low > alone.seat_wins["S"].high


def test_a_run_without_a_seed_reports_the_one_it_took():
    summary = simulate(MALAYSIA_3P, 5)
    assert simulate(MALAYSIA_3P, 5, seed=summary.seed) == summary
    assert float(summary.seed) == summary.seed


def test_intervals():
    wilson = share(81, 263)  # Newcombe's (1998) first example
    assert (round(wilson.low, 4), round(wilson.high, 4)) == (0.2553, 0.3662)
    assert (share(0, 20).low, share(20, 20).high) == (0, 1)
    assert mean(5, 25, 1).low is None
    assert mean(0, 2 * 4**900, 2).high == pytest.approx(1.959964 * 2.0**900)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hands": 0}, "hands"),
        ({"hands": 1, "processes": 0}, "processes"),
        ({"hands": 1, "player": "clever"}, "'simple', 'random' or a function"),
        ({"hands": 1, "player": {"E": "simple"}}, "exactly the seats"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        simulate(TAIWAN, **arguments)


def test_every_seat_needs_a_player():
    with pytest.raises(ValueError, match="exactly the seats"):
        play_hand(Table(TAIWAN), {"E": RandomPlayer()})


def opening_events(table):
    hand = table.hand("E")
    complete, four_flies = table.rules.is_win(hand), hand.counts[FLY] == 4
    held = set(hand.bonus)
    return {
        "heavenly_hand": complete,
        "four_flies": four_flies,
        "instant_win": table.result.winner == "E" if table.finished else complete,
        "no_bonus": not held,
        "bite": any(e.key == "bite" and e.seat == "E" for e in table.view("E").ledger),
        "bonus_set": any(held >= set(four) for four in (FLOWERS, SEASONS, ANIMALS, FACES)),
    }


def check_opening_odds(rules, deals):
    met = Counter()
    for seed in range(deals):
        met.update(opening_events(Table(rules, seed=seed)))
    for event, chance in rules.opening_odds().items():
        expected = deals * chance
        assert abs(met[event] - expected) <= 1 + 4 * math.sqrt(expected * (1 - chance)), event
    return met


@pytest.mark.parametrize(
    ("rules", "deals"), [(TAIWAN, 800), (MALAYSIA_4P, 1200), (MALAYSIA_3P, 2000)]
)
def test_opening_events_come_at_their_exact_odds(rules, deals):
    check_opening_odds(rules, deals)


@pytest.mark.slow
@every_game
def test_opening_events_over_many_deals(rules, capsys):
    met = check_opening_odds(rules, SOAK_HANDS)
    with capsys.disabled():
        odds = rules.opening_odds()
        print({event: (met[event], round(float(odds[event] * SOAK_HANDS), 1)) for event in odds})


def test_the_example_bot_plays_its_hands(capsys):
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "own_bot.py"))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 9
    assert any("player 0 wins" in line for line in lines)
    assert sum(example["points"]) == 0


def test_the_table_is_loaded_only_when_imported_and_needs_no_numpy():
    code = (
        "import sys, mjfast; assert 'mjfast.table' not in sys.modules;"
        "import mjfast.table as t; t.simulate(mjfast.TAIWAN, 1, player='random');"
        "assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_player_that_cannot_be_seated_is_refused_before_play(tmp_path):
    with pytest.raises(TypeError, match="such as simple_player, not 'simple'"):
        play_hand(Table(TAIWAN), "simple")
    with pytest.raises(TypeError, match="cannot be sent to another process"):
        simulate(TAIWAN, 99, player=lambda _, moves: moves[0], processes=2, save=tmp_path / "new")
    assert not (tmp_path / "new").exists()
