"""What must hold in any hand, under any house rules, however it is played."""

import itertools
import os
import random
from collections import Counter

import pytest

from mjfast.table import IllegalActionError, Table
from mjfast.table.refusals import RULES
from mjfast.table.wall import all_tiles
from tests.table.house_rules import choose, variants
from tests.table.reference import Passes, every_action, legal_moves
from tests.table.script import every_game, tiles_in_play

SOAK_HANDS = int(os.environ.get("MJFAST_SOAK_HANDS", "100000"))
MOST_MOVES = 1000


def snapshot(table):
    seats = table.rules.seats
    return (
        table.history,
        table.moves,
        table.wall,
        table.pending,
        [(table.view(seat), table.legal_actions(seat)) for seat in seats],
    )


def check_tiles_and_payments(table):
    assert tiles_in_play(table) == Counter(all_tiles(table.rules))
    for entry in table.view("E").ledger:
        assert sum(entry.payments.values()) == 0


def check_listed_actions_and_no_others(table, passes, chance):
    before = snapshot(table)
    for seat in table.rules.seats:
        legal = table.legal_actions(seat)
        assert set(legal) == legal_moves(table, seat, passes)
        assert bool(legal) == (seat in table.pending)
        assert len(set(legal)) == len(legal)
        for action in legal:
            table.copy().apply(action, seat=seat)
        for action in [*every_action()[:3], *chance.sample(every_action(), 12)]:
            if action not in legal:
                with pytest.raises(IllegalActionError) as caught:
                    table.apply(action, seat=seat)
                assert caught.value.rule in RULES
    assert snapshot(table) == before


def check_order_of_answers(table, chance):
    answers = [(seat, chance.choice(table.legal_actions(seat))) for seat in table.pending]
    outcomes = []
    for order in itertools.permutations(answers):
        twin = table.copy()
        for seat, action in order:
            twin.apply(action, seat=seat)
        outcomes.append(snapshot(twin))
    assert outcomes.count(outcomes[0]) == len(outcomes)


def reloaded(table):
    twin = Table.from_json(table.to_json(), rules=table.rules)
    assert snapshot(twin) == snapshot(table)
    assert twin.to_json() == table.to_json()
    return twin


def check_result(table):
    result, rules = table.result, table.rules
    assert sum(result.payments.values()) == 0
    assert len(result.wins) <= 1 or rules.options["several_winners"] != "nearest"
    assert result.wins or table.view("E").tiles_left == 0
    for win in result.wins:
        assert win.score.meets_minimum
        assert win.score.win is None or rules.is_win(win.score.hand)
    if result.wins:
        assert result.score.hand == table.hand(result.winner)


def soak(name, hands, moves_between_checks):
    """Play hands, looking closely at some moves, and count what came up."""
    met = Counter()
    for seed in range(hands):
        chance = random.Random(seed)
        rules = chance.choice(variants(name))
        care = chance.choice([0, 0, 0.8, 0.97])
        table = Table(rules, seed=seed, streak=seed % 3, ask_everyone=seed % 16 == 0)
        passes = Passes()
        try:
            for _ in range(MOST_MOVES):
                if table.finished:
                    break
                if chance.random() * moves_between_checks < 1:
                    check_tiles_and_payments(table)
                    check_listed_actions_and_no_others(table, passes, chance)
                    table = reloaded(table)
                if len(table.pending) > 1 and chance.random() * moves_between_checks < 5:
                    check_order_of_answers(table, chance)
                seat = chance.choice(table.pending)
                action = choose(table, seat, chance, care)
                passes.note(table, seat, action)
                table.apply(action, seat=seat)
            assert table.finished
            check_tiles_and_payments(table)
            check_result(table)
        except Exception:
            print(f"hand {seed}:", table.to_json())
            raise
        met.update({event.kind for event in table.history})
        met.update({f"paid {entry.key}" for entry in table.result.ledger})
        for win in table.result.wins:
            met.update(f"fan {item.key}" for item in win.score.breakdown)
            met.update([f"liable {win.liability.reason}"] if win.liability else [])
    return met


@every_game
def test_random_play(rules):
    met = soak(rules.name, 60, moves_between_checks=40)
    assert met["win"] >= 10
    assert all(met[kind] for kind in ("chow", "pung", "swap", "ready", "drawn_hand"))


@every_game
def test_the_listed_moves_are_the_legal_ones_at_every_move(rules):
    for seed, variant in enumerate(variants(rules.name)[11:17]):
        table, passes, chance = Table(variant, seed=seed), Passes(), random.Random(seed)
        while not table.finished:
            for seat in rules.seats:
                assert set(table.legal_actions(seat)) == legal_moves(table, seat, passes)
            seat = chance.choice(table.pending)
            action = choose(table, seat, chance, care=0.8)
            passes.note(table, seat, action)
            table.apply(action, seat=seat)


@every_game
def test_saving_and_loading_at_every_move_changes_nothing(rules):
    table, twin, chance = Table(rules, seed=1), Table(rules, seed=1), random.Random(1)
    while not table.finished:
        seat = table.pending[-1]
        action = choose(table, seat, chance, care=0.97)
        table.apply(action, seat=seat)
        twin.apply(action, seat=seat)
        twin = reloaded(twin)
        assert snapshot(twin) == snapshot(table)
        check_tiles_and_payments(twin)


@pytest.mark.slow
@every_game
def test_soak(rules, capsys):
    met = soak(rules.name, SOAK_HANDS, moves_between_checks=150)
    with capsys.disabled():
        print(f"\n{rules.name}, {SOAK_HANDS:,} hands:", dict(sorted(met.items())))
    assert met["win"] > SOAK_HANDS / 4
