"""Every question about a legal hand is answered or refused, and its work is bounded."""

from random import Random

import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, RulesError
from mjfast.solver import chances, depth, goals
from mjfast.solver.goals import Goal
from tests.played import played_positions

DEFAULTS = [TAIWAN, MALAYSIA_4P, MALAYSIA_3P]
OTHER_FLY = [TAIWAN.replace(flies=4), MALAYSIA_4P.replace(flies=4), MALAYSIA_3P.replace(flies=0)]
OTHER_FLY += [MALAYSIA_3P.replace(flies=8)]


def every_goal(rules):
    yield from (Goal(rules, item=item.key, seat="S") for item in rules.items)
    yield from (Goal(rules, fan=fan, seat="S") for fan in (3, 8, 24, 100))


def refusals(rules, hands, draws):
    """Asks of each goal on hands from play, and checks that the answers hang together."""
    random, refused = Random(1), []
    for goal in every_goal(rules):
        for hand, seen, _ in random.sample(played_positions(rules, 200), hands):
            try:
                shanten = goal.shanten(hand)
                options = goal.discard_options(hand, seen=seen)
                found = goal.win_chances(hand, draws, seen=seen)
            except RulesError as error:
                refused.append((goal, hand, str(error)))
                continue
            assert shanten in (-1, min((each.shanten for each in options), default=None))
            assert all(0 <= each.win <= each.ready <= 1 for each in found), (goal, hand)
    return refused


@pytest.fixture
def little_work(monkeypatch):
    for name in ("WITHOUT_DETOURS", "FOR_ONE_DETOUR", "FOR_MORE_DETOURS", "FOR_GUIDED_SEARCH"):
        monkeypatch.setattr(depth, f"WORK_{name}", 1_000_000)


@pytest.mark.usefixtures("little_work")
@pytest.mark.parametrize("rules", DEFAULTS, ids=repr)
def test_default_rules_answer_for_every_item(rules):
    assert refusals(rules, hands=1, draws=3) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", DEFAULTS, ids=repr)
def test_the_same_with_more_hands_and_draws(rules):
    assert refusals(rules, hands=4, draws=8) == []


@pytest.mark.slow
@pytest.mark.parametrize("rules", OTHER_FLY, ids=repr)
def test_other_rules_answer_or_refuse(rules):
    assert all("more work" in reason for *_, reason in refusals(rules, hands=2, draws=6))


@pytest.mark.parametrize(
    ("hand", "wanted"),
    [("234567m789p3378s111j", {"item": "single_wait"}), ("111556667778888s11j", {"fan": 24})],
)
def test_a_goal_past_the_limit_on_work_is_refused(monkeypatch, hand, wanted):
    monkeypatch.setattr(goals, "MOST_GOAL_WORK", 10**7)
    monkeypatch.setattr(chances, "MOST_GOAL_WORK", 10**7)
    goal = Goal(TAIWAN.replace(flies=4), **wanted)
    for ask in (goal.shanten, lambda hand: goal.win_chances(hand, 5)):
        with pytest.raises(RulesError, match="more work"):
            ask(hand)


def test_a_depth_past_the_limit_on_work_is_refused(monkeypatch):
    monkeypatch.setattr(depth, "MOST_SEARCH_WORK", 10**7)
    with pytest.raises(RulesError, match="fewer detours"):
        TAIWAN.win_chances("123456m2345p1268s117z", 10, detours=10**12)


def test_any_depth_is_answered_where_the_draws_allow_few_detours():
    found = [RIICHI.win_chances("1366m123345678p1z", 2, detours=d)[0].win for d in (2, 10**12)]
    assert found[0] == found[1] > 0


def test_a_bonus_item_may_be_the_goal_with_every_bonus_tile_to_come():
    goal = Goal(MALAYSIA_3P.replace(minimum=0), item="seat_flower")
    (chance,) = goal.win_chances("123456789p23p33z 1a", 1, detours=0)
    # One of East's two flowers must come before the 55 playing tiles, of which 13 win.
    assert chance.win == pytest.approx(2 / 57 * 13 / 55)
