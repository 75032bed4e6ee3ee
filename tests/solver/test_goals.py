import pickle
from random import Random

import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, HandError, RulesError, ScoreError
from mjfast.scoring.circumstances import Situation, pack
from mjfast.scoring.features import Circumstances, Features
from mjfast.scoring.items import CATALOGUE
from mjfast.scoring.items.definition import Scope
from mjfast.scoring.scorer import scorer_for
from mjfast.solver.goals import Goal
from mjfast.tiles import FLY, TILES
from tests.solver.slow_goals import SlowGoal, changed, discards, exposed_hand

SCORED = {
    "taiwan": TAIWAN,
    "taiwan, house rules": TAIWAN.replace(
        any_wind=True,
        fan={"no_flower": 1, "all_green": 8},
        replaces={"half_flush": ["seat_flower"]},
    ),
    "taiwan, two Fly": TAIWAN.replace(flies=2),
    "malaysia4": MALAYSIA_4P,
    "malaysia4, one Fly": MALAYSIA_4P.replace(flies=1),
    "malaysia3": MALAYSIA_3P,
    "malaysia3, no fifth copy": MALAYSIA_3P.replace(fifth_copy=False, north=False),
    "malaysia3, cheap Fly": MALAYSIA_3P.replace(no_bonus=False, fan={"four_flies": 2}),
    "malaysia3, eight Fly": MALAYSIA_3P.replace(flies=8),
    "malaysia4, gaps in the wall": MALAYSIA_4P.replace(tiles="19m234578p1567z", flies=2),
    "malaysia4, no chows": MALAYSIA_4P.replace(tiles="19p1234567z", flies=4),
}
every_scored_game = pytest.mark.parametrize("rules", SCORED.values(), ids=SCORED)


def random_goal(rules, random):
    circumstances = {
        "seat": random.choice(rules.seats),
        "round": random.choice(rules.seats),
        "self_draw": random.random() < 0.6,
    }
    if random.random() < 0.5:
        return Goal(rules, fan=random.choice([None, 1, 2, 3, 4, 5, 6]), **circumstances)
    likely = "single_wait ping_hu ping_wu half_flush all_pungs dragon_pung seat_flower all_chows"
    keys = [item.key for item in rules.items]
    keys += [key for key in likely.split() if key in keys] * 8
    return Goal(rules, fan=random.choice([0, 0, 3]), item=random.choice(keys), **circumstances)


def check_against_scoring(goal, hand, slow):
    assert goal.shanten(hand) == slow.shanten(hand), (goal, hand)
    expected = {}
    for tile in discards(hand.counts):
        after = hand.remove(TILES[tile])
        shanten, useful = slow.reach(changed(hand.counts, tile, -1), hand.bonus)
        assert (goal.shanten(after), set(goal.useful_tiles(after))) == (shanten, useful), (
            goal,
            after,
        )
        if shanten is not None:
            expected[tile] = shanten, useful
    found = {
        option.tile: (option.shanten, set(option.useful)) for option in goal.discard_options(hand)
    }
    assert found == expected, (goal, hand)


def check_random_hands(rules, seed, concealed, goals):
    random = Random(seed)
    for _ in range(goals):
        hand = exposed_hand(rules, random, concealed)
        goal = random_goal(rules, random)
        slow = SlowGoal(goal, hand)
        check_against_scoring(goal, hand, slow)
        wall = [tile for tile, copies in enumerate(slow.supply) for _ in range(copies)]
        for _ in range(4):
            kept = random.sample(hand.tiles, random.randrange(concealed))
            rest = list(wall)
            for tile in kept:
                rest.remove(tile)
            tiles = [*kept, *random.sample(rest, concealed - len(kept)), *hand.bonus]
            check_against_scoring(goal, Hand.from_tiles(tiles, melds=hand.melds), slow)


@every_scored_game
def test_a_goal_agrees_with_scoring_every_reachable_hand(rules):
    check_random_hands(rules, seed=1, concealed=2, goals=10)
    check_random_hands(rules, seed=2, concealed=5, goals=2)


@pytest.mark.slow
@every_scored_game
def test_the_same_with_more_hands(rules):
    check_random_hands(rules, seed=3, concealed=5, goals=6)


@pytest.mark.parametrize(
    "rules",
    [
        TAIWAN.replace(eight_pairs="quads", sixteen_unrelated=True),
        MALAYSIA_4P.replace(seven_pairs="quads"),
        MALAYSIA_3P,
    ],
    ids=lambda rules: rules.name,
)
def test_an_item_that_every_hand_of_a_shape_has_is_as_far_as_the_shape(rules):
    for shape in rules.shapes[1:]:
        if rules is MALAYSIA_3P and shape != "thirteen_wonders":
            continue  # A limit hand would replace it.
        goal = Goal(rules, fan=0, item=shape)
        for row in rules.deal_batch(30, size=rules.hand_size - 1, seed=4).tolist():
            assert goal.shanten(row) == rules.shanten(row, shape=shape), (shape, Hand(row))


@pytest.mark.parametrize("rules", mjfast.RULESETS, ids=lambda rules: rules.name)
def test_a_goal_of_no_fan_is_the_shape(rules):
    goal = Goal(rules, fan=0)
    for row in rules.deal_batch(50, seed=5).tolist():
        assert goal.shanten(row) == rules.shanten(row)
        assert goal.discard_options(row) == rules.discard_options(row)


@every_scored_game
def test_useful_tiles_lead_whole_hands_to_a_win_that_counts(rules):
    random = Random(6)
    for row in rules.deal_batch(12, size=rules.hand_size - 1, seed=6).tolist():
        hand = Hand(row, bonus=random.sample(rules.bonus_tiles, 2))
        goal = random_goal(rules, random)
        shanten = goal.shanten(hand)
        if shanten is None:
            assert goal.useful_tiles(hand) == {}
            continue
        for left in range(shanten - 1, -1, -1):
            hand = hand.add(random.choice(list(goal.useful_tiles(hand))))
            best = goal.discard_options(hand)[0]
            assert best.shanten == left, (goal, hand)
            hand = hand.remove(best.tile)
        slow = SlowGoal(goal, hand)
        waits = {t for t in rules.waits(hand) if slow.score(hand.add(t).counts, t, hand.bonus)}
        assert waits, (goal, hand)
        assert set(goal.useful_tiles(hand)) == waits, (goal, hand)


def test_a_ready_shape_under_the_minimum_is_not_ready():
    hand = "123456789p23p33z 1a"
    assert MALAYSIA_3P.shanten(hand) == 0
    assert Goal(MALAYSIA_3P, seat="S").shanten(hand) > 0
    assert Goal(MALAYSIA_3P, seat="S").shanten(hand + "234a") == 0


def test_the_winning_tile_must_be_drawn_last():
    goal = Goal(TAIWAN, item="single_wait")
    assert goal.shanten("123456789m123p56s11z") == 1
    assert goal.shanten("123456789m123p456s11z") == -1
    assert set(map(str, goal.useful_tiles("123456789m123p46s11z"))) == {"5s"}


def test_declared_sets_can_end_all_hope():
    goal = Goal(TAIWAN, item="half_flush")
    hand = "123456789m11z[123p][123s]"
    assert goal.shanten(hand) is None
    assert goal.discard_options(hand) == ()
    assert goal.useful_tiles(Hand.parse(hand).remove("1z")) == {}


def test_seen_changes_the_outs_and_not_the_distance():
    goal = Goal(TAIWAN, item="half_flush")
    hand = "123456789m23m11555z"
    assert {str(tile): n for tile, n in goal.useful_tiles(hand, seen="111m").items()} == {
        "1m": 0, "4m": 3, "7m": 3,
    }  # fmt: skip


def test_a_discard_with_no_outs_ranks_last():
    hand, seen = "123456789m123p12s447z", "3333s"
    options = Goal(TAIWAN, fan=1).discard_options(hand, seen=seen)
    assert options == TAIWAN.discard_options(hand, seen=seen)
    assert (str(options[-1].tile), options[-1].shanten, options[-1].outs) == ("7z", 0, 0)


def test_riichi_takes_short_hands_and_no_fan():
    assert Goal(RIICHI).shanten("1123m") == 0
    for arguments in ({"fan": 1}, {"item": "half_flush"}):
        with pytest.raises(RulesError, match="riichi"):
            Goal(RIICHI, **arguments)


def test_a_goal_is_a_value():
    goal = Goal(TAIWAN, item="混一色", seat="south")
    assert (goal.fan, goal.item, goal.seat) == (0, "half_flush", "S")
    assert pickle.loads(pickle.dumps(goal)) == goal
    assert len({goal, Goal(TAIWAN, fan=0, item="half_flush", seat="S")}) == 1
    assert goal.to_dict()["item"] == "half_flush"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Goal(TAIWAN, item="half_flash"), RulesError, "half_flush"),
        (lambda: Goal(TAIWAN, item="all_green"), RulesError, "not in force"),
        (lambda: Goal(TAIWAN, fan=-1), ScoreError, "fan"),
        (lambda: Goal(TAIWAN, fan=1.5), TypeError, "fan"),
        (lambda: Goal(MALAYSIA_3P, seat="N"), ScoreError, "seat"),
        (lambda: Goal(TAIWAN).shanten("1123m"), HandError, "whole"),
        (lambda: Goal(TAIWAN).useful_tiles("123456789m123456p11z"), HandError, "must discard"),
        (lambda: Goal(TAIWAN).discard_options("123456789m123456p1z"), HandError, "must draw"),
    ],
)
def test_bad_questions_are_refused(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_own_items_are_refused_by_name():
    rules = TAIWAN.replace(own_items=[mjfast.item("lucky", fan=1)(lambda win: True)])
    with pytest.raises(RulesError, match="lucky"):
        Goal(rules)


def test_items_for_the_hand_read_no_more_than_goals_assume():
    """They ask only if there is a bonus tile, never count Fly, and mind a pung on a discard."""
    items = [item for item in CATALOGUE.values() if item.scope in (Scope.WIN, Scope.PUNG)]
    win = Situation(self_draw=True, bonus=(TILES[FLY + 1],))
    others = [win._replace(flies=4), win._replace(bonus=TILES[FLY + 2 :])]
    win, *others = (Circumstances(0, pack(each), {}) for each in (win, *others))
    for rules in (TAIWAN, MALAYSIA_3P):
        for hand in map(Hand, rules.sample_wins(100, seed=7).tolist()):
            for word, *_ in scorer_for(rules).reader.placings(hand.counts, b"", hand.tiles[0]):
                features, plainly = Features(word, 0, {}), Features(word & ~1, 0, {})
                for item in items:
                    times = item.times(features, win)
                    assert all(item.times(features, other) == times for other in others), item.key
                    assert item.times(plainly, win) == times, item.key
