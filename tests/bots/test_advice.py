import _thread
import dataclasses
import json
import threading

import numpy as np
import pytest

import mjfast
from bench.strength import decisions
from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN
from mjfast.table import Action, Table, advise, danger, expert_player, play_hand, position, review
from tests.table import script
from tests.table.script import READY_TAIWAN, every_game, play

READY = position(TAIWAN, READY_TAIWAN + "+7z", seat="S")


@every_game
def test_every_legal_move_gets_advice_best_first(rules):
    for table, seat in decisions(rules, expert_player, [5]):
        advice = advise(table.view(seat), playouts=2, seed=1)
        assert sorted(map(str, table.legal_actions(seat))) == sorted(str(a.action) for a in advice)
        assert [a.points for a in advice] == sorted((a.points for a in advice), reverse=True)
        assert all(0 <= a.win <= 1 and 0 <= a.shot <= 1 and a.error >= 0 for a in advice)


def test_a_broken_ready_hand_lags_and_is_dropped_early():
    best, *others = advise(READY, playouts=100, seed=1)
    broken = next(one for one in others if str(one.action) == "discard 5m")
    assert str(best.action) == "discard 7z"
    assert best.win > broken.win + 0.05
    assert best.points - broken.points > 2 * broken.error > 0
    assert best.playouts == 100 > broken.playouts
    assert best.error == others[0].error


def test_a_seed_gives_the_same_advice_on_any_number_of_threads():
    view = position(MALAYSIA_3P, "1345679p115567z1j", seat="S", bonus={"S": "12a"})
    one, three = (advise(view, playouts=40, seed=7, threads=threads) for threads in (1, 3))
    assert one == three != advise(view, playouts=40, seed=8)


def test_the_default_work_is_fixed_too():
    assert advise(READY, seed=1, threads=2) == advise(READY, seed=1)


def test_a_win_is_worth_what_it_pays():
    table = script.position(TAIWAN, E=READY_TAIWAN, draws="3s")
    best = advise(table.view("E"), playouts=5, seed=1)[0]
    table.apply("win")
    assert (str(best.action), best.win, best.shot) == ("win", 1, 0)
    assert best.points == table.result.payments["E"]


def test_the_points_include_what_has_been_paid():
    table = script.position(MALAYSIA_4P, E="777z123m46p258s19m", draws="7z", replacements="9p")
    view = play(table, "E concealed_kong 7z", "...").view("E")
    unpaid = dataclasses.replace(view, ledger=())
    with_kong, without = (advise(one, playouts=5, seed=1)[0].points for one in (view, unpaid))
    assert with_kong - without == pytest.approx(view.payments["E"]) != 0


def test_the_chances_are_those_of_experts_at_guessed_tables():
    best = advise(READY, playouts=300, seed=1)[0]
    found = []
    for seed in range(300):
        table = Table.from_view(READY, seed=seed)
        table.apply(best.action)
        result = play_hand(table, expert_player)
        found.append((result.winner == "S", result.shooter == "S", result.payments["S"]))
    win, shot, points = np.mean(found, axis=0)
    assert (best.win, best.shot) == pytest.approx((win, shot), abs=0.1)
    assert best.points == pytest.approx(points, abs=20)


def test_it_counts_a_tables_own_items():
    @mjfast.item("any_win", fan=100)
    def any_win(win):
        return True

    view = position(TAIWAN.replace(own_items=[any_win]), READY_TAIWAN + "+7z", seat="S")
    assert advise(view, playouts=20, seed=1, threads=2)[0].points > 300


def test_a_discard_shoots_at_least_as_often_as_its_danger_says():
    view = position(TAIWAN, READY_TAIWAN + "+7z", seat="S", tiles_left=0)
    risk = danger(view)
    assert all(one.shot >= risk.of(one.action) > 0 for one in advise(view, playouts=2, seed=1))
    assert risk.of(Action("pass")) is None


def test_advice_is_frozen_and_plain():
    best = advise(READY, playouts=1, seed=1)[0]
    assert json.loads(json.dumps(best.to_dict()))["action"]["action"] == str(best.action)
    with pytest.raises(dataclasses.FrozenInstanceError):
        best.win = 1


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_it(threads):
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        advise(READY, playouts=10**6, threads=threads)
    timer.join()


@pytest.mark.parametrize(
    ("view", "options", "error", "words"),
    [
        (Table(TAIWAN, seed=1).view("S"), {}, ValueError, "not pending"),
        (Table(TAIWAN, seed=1).view(None), {}, ValueError, "not pending"),
        (
            Table(MALAYSIA_4P.replace(unit=10**18), seed=1).view("E"),
            {},
            mjfast.RulesError,
            "too large",
        ),
        (READY.to_dict(), {}, TypeError, "View"),
        (READY, {"playouts": 0}, ValueError, "playouts"),
        (READY, {"playouts": 10**9}, ValueError, "playouts"),
        (READY, {"playouts": 1.5}, TypeError, "playouts"),
        (READY, {"threads": 0}, ValueError, "threads"),
        (READY, {"seed": -1}, ValueError, "seed"),
    ],
)
def test_bad_arguments_are_refused(view, options, error, words):
    with pytest.raises(error, match=words):
        advise(view, **options)


def test_a_review_finds_a_broken_ready_hand_and_leaves_the_table_alone():
    table = play(script.position(TAIWAN, E=READY_TAIWAN, draws="7z"), "E discard 5m")
    moves, calls = table.moves, []
    (mistake,) = review(table, "e", playouts=30, seed=1, progress=lambda: calls.append(1))[-1:]
    assert (str(mistake.action), str(mistake.better)) == ("discard 5m", "discard 7z")
    assert str(table.history[mistake.event]) == "E discard 5m"
    assert mistake.loss == mistake.best.points - mistake.made.points > mistake.made.error
    assert json.loads(json.dumps(mistake.to_dict()))["loss"] == mistake.loss
    assert (table.moves, len(calls)) == (moves, len(moves))


def test_a_review_has_nothing_to_say_to_one_who_followed_the_advice():
    def follower(view, actions):
        return advise(view, playouts=4, seed=1)[0].action

    table = Table(MALAYSIA_3P, seed=3)
    play_hand(table, {"E": expert_player, "S": follower, "W": expert_player})
    assert review(table, "S", playouts=4, seed=1) == ()
    with pytest.raises(ValueError, match="spectator"):
        review(table, None)


def test_without_stakes_it_plays_to_win_and_promises_no_points():
    view = position(TAIWAN.replace(base=0, per_tai=0), READY_TAIWAN + "+7z", seat="S")
    best = advise(view, playouts=5, seed=1)[0]
    assert (str(best.action), best.points) == ("discard 7z", pytest.approx(0, abs=1e-6))
