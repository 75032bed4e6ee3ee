"""Goals on hands from real play, and chances at each depth."""

import pytest

from bench.hands import every_ruleset
from bench.test_played import each, yardstick
from mjfast import MALAYSIA_3P, RIICHI, Hand
from tests.played import played_positions

POSITIONS = 5000


@pytest.mark.parametrize(("call", "target"), [("shanten", 300), ("discard_options", None)])
def test_goal(ratio, call, target):
    positions = played_positions(MALAYSIA_3P, POSITIONS)
    hands = [position.hand for position in positions]
    subject = each(f"goal.{call}(hand)", hands, goal=MALAYSIA_3P.goal(seat="S"))
    name = f"Goal.{call}(Hand), played malaysia3 / sum"
    ratio(name, subject, yardstick(positions), at_most=target, per=POSITIONS, rounds=3)


@pytest.mark.parametrize(
    ("hand", "detours"),
    [("1m344479p158s2235z", 0), ("1666m2788p25899s2z", 1), ("1666m2788p25899s2z", 2)],
)
def test_depth(benchmark, hand, detours):
    benchmark.pedantic(lambda: RIICHI.win_chances(hand, 17, detours=detours), rounds=3)


def test_threads(ratio):
    def search(threads):
        return lambda: RIICHI.win_chances("1666m2788p25899s2z", 17, detours=2, threads=threads)

    ratio("win_chances, two threads / one", search(2), search(1), at_most=0.65, rounds=3)


def test_three_players_beside_riichi(ratio):
    def deals(rules):
        hands = [Hand(row) for row in rules.deal_batch(10, seed=1).tolist()]
        return lambda: [rules.win_chances(hand, 12) for hand in hands]

    name = "win_chances on deals, malaysia3 / riichi"
    ratio(name, deals(MALAYSIA_3P), deals(RIICHI), at_most=3, rounds=1)


@every_ruleset
def test_deals_within_the_budget(benchmark, rules):
    """One round for each deal, so the table's median and maximum are over deals."""
    deals = map(Hand, rules.deal_batch(20, seed=1).tolist())
    benchmark.pedantic(lambda: rules.win_chances(next(deals), 12), rounds=20)
