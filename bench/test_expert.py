"""How long the expert and its advice take. bench/strength.py measures how good they are."""

import itertools

from bench.strength import decisions
from bench.test_table import every_game
from mjfast.table import advise, danger, expert_player, simple_player, simulate

HANDS = 100


def choices(rules, count):
    """Views and their legal moves, from the expert's own play."""
    played = decisions(rules, expert_player, itertools.count())
    moments = ((table.view(seat), table.legal_actions(seat)) for table, seat in played)
    return list(itertools.islice(moments, count))


@every_game
def test_a_decision_beside_a_simple_one(ratio, rules):
    positions = choices(rules, 1000)
    ratio(
        f"expert, {rules.name}: a decision / a simple one",
        lambda: [expert_player(*position) for position in positions],
        lambda: [simple_player(*position) for position in positions],
        per=len(positions),
    )


@every_game
def test_a_hand_beside_one_of_simple_players(ratio, rules):
    ratio(
        f"expert, {rules.name}: a hand in simulate / one of simple players",
        lambda: simulate(rules, HANDS, player="expert", seed=1),
        lambda: simulate(rules, HANDS, player="simple", seed=1),
        per=HANDS,
        rounds=3,
    )


@every_game
def test_advice_beside_danger(ratio, rules):
    views = [view for view, _ in choices(rules, 60)[::20]]
    ratio(
        f"expert, {rules.name}: advise / danger",
        lambda: [advise(view, seed=1) for view in views],
        lambda: [danger(view) for view in views],
        per=len(views),
        rounds=1,
    )
