"""Each measure against every draw from small walls, taken through the single calls."""

from collections import Counter
from itertools import combinations
from math import comb

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, RIICHI, TAIWAN, Hand, HandError, copies, kinds, ruleset
from tests.counting.walls import RULESETS, small_wall, small_walls
from tests.fit import assert_drawn_from
from tests.hands import EVERY_GAME, label, seeded
from tests.reference import visiting
from tests.reference.games import FLY, KINDS, Held
from tests.routes import rules_of

each_ruleset = pytest.mark.parametrize("rules", RULESETS, ids=repr)
each_depth = pytest.mark.parametrize("repeats", [1, pytest.param(12, marks=pytest.mark.slow)])

ENDS = (0, 8, 9, 17, 18, 26, 27, 28, FLY)
OF_TILES = {
    copies("19m19p19s12z1j"): lambda hand: sum(hand.counts[tile] for tile in ENDS),
    kinds(): lambda hand: sum(count > 0 for count in hand.counts[:KINDS]),
    kinds("19m19p19s12z1j", at_least=2): lambda hand: sum(hand.counts[tile] > 1 for tile in ENDS),
    "suits": lambda hand: len({tile // 9 for tile in tiles_in(hand) if tile < 27}),
}


def tiles_in(hand):
    return [*Held(hand.counts).tiles, *(face for meld in hand.melds for face in meld.faces)]


def best_shanten(rules, hand):
    tiles, kept = Held(hand.counts).tiles, rules.hand_size - 3 * len(hand.melds)
    if len(tiles) <= kept:
        return rules.shanten(hand)
    choices = set(combinations(tiles, kept))
    return min(rules.shanten(Hand(Held.of(choice).counts, melds=hand.melds)) for choice in choices)


def listed(wall, measures):
    rules, seen, found = wall.rules, wall.seen, Counter()
    by_hand = OF_TILES | {
        "shanten": lambda hand: best_shanten(rules, hand),
        "outs": lambda hand: sum(rules.useful_tiles(hand, seen=seen).values()),
        "useful": lambda hand: len(rules.useful_tiles(hand, seen=seen)),
    }
    for hand, ways in wall.hands():
        values = tuple(by_hand[measure](hand) for measure in measures)
        found[values if len(values) > 1 else values[0]] += ways
    return dict(found)


def check(wall, *measures):
    assert wall.rules.distribution(*measures, **wall.arguments) == listed(wall, measures), wall


def check_waits(wall):
    expected = Counter()
    for hand, ways in wall.hands():
        expected.update(dict.fromkeys(wall.rules.waits(hand), ways))
    assert wall.rules.wait_distribution(**wall.arguments) == dict(expected), wall


@each_ruleset
@each_depth
def test_hands_that_must_draw(rules, repeats):
    for wall in small_walls(rules, 1, repeats):
        check(wall, "shanten", "outs", "useful", *OF_TILES)
        check(wall, "outs")
        check(wall, "useful", "shanten")
        check_waits(wall)


@each_ruleset
@each_depth
def test_hands_that_must_discard(rules, repeats):
    for wall in small_walls(rules, 2, repeats):
        check(wall, "shanten")
        check(wall, *OF_TILES, "shanten")
        check(wall, *OF_TILES)
        if wall.size == rules.hand_size:
            wins = [ways for hand, ways in wall.hands() if rules.is_win(hand)]
            count = rules.count_wins(holding=wall.holding, seen=wall.seen)
            assert (count.hands, count.patterns) == (sum(wins), len(wins)), wall


@each_ruleset
@pytest.mark.parametrize("repeats", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_past_a_full_hand_shanten_is_that_of_the_best_hand_among_the_tiles(rules, repeats):
    rng = seeded(repr(rules), repeats)
    for extra, sets in [(2, 0), (2, 0), (1, 1)] * repeats:
        check(small_wall(rng, rules, rules.hand_size + extra, sets, drawn=2, spare=3), "shanten")


@pytest.mark.slow
@pytest.mark.parametrize("game", EVERY_GAME, ids=label)
def test_every_combination_of_house_rules(game):
    for wall in small_walls(rules_of(game), 1, 1):
        check(wall, "shanten", "outs", "useful")
        check_waits(wall)


@each_ruleset
def test_deals_with_a_shanten_are_uniform_over_the_hands_that_have_it(rules):
    rng = seeded(repr(rules))
    for size, sets in [(rules.hand_size - 1, 0), (rules.hand_size, 0), (rules.hand_size - 1, 1)]:
        wall = small_wall(rng, rules, size, sets)
        hands = [(bytes(hand.counts), rules.shanten(hand), ways) for hand, ways in wall.hands()]
        numbers = {counts[: rules.width]: number for number, (counts, _, _) in enumerate(hands)}
        least = min(shanten for _, shanten, _ in hands)
        for wanted in (least, range(least, least + 2), None):
            allowed = range(-1, 99) if wanted is None else np.atleast_1d(wanted)
            rows = rules.deal_batch(4000, shanten=wanted, seed=1, **wall.arguments)
            weights = {n: ways for n, (_, shanten, ways) in enumerate(hands) if shanten in allowed}
            assert_drawn_from([numbers[bytes(row)] for row in rows], weights)
        with pytest.raises(HandError, match="no hand of"):
            rules.deal_batch(1, shanten=least - 1, **wall.arguments)


@pytest.mark.parametrize(
    ("rules", "shanten"), [(TAIWAN, 0), (TAIWAN, range(2, 9)), (RIICHI, 1), (MALAYSIA_3P, 0)]
)
def test_deals_from_a_whole_wall_have_the_exact_odds(rules, shanten):
    size, seen = rules.hand_size - 1, "1125p77z"
    rows = rules.deal_batch(100_000, size=size, seen=seen, shanten=shanten, seed=2)
    law = rules.distribution("shanten", "outs", seen=seen)
    law = law.where(lambda value, _: value in np.atleast_1d(shanten))
    drawn = 1000 * rules.shanten_batch(rows).astype(int) + rules.outs_batch(rows, seen=seen)
    assert_drawn_from(drawn, {1000 * value + outs: hands for (value, outs), hands in law.items()})


@pytest.mark.parametrize("rules", [RIICHI, ruleset("malaysia3", flies=8)], ids=repr)
def test_every_hand_of_four_tiles_from_a_whole_wall(rules):
    draws = list(visiting.draws(rules.supply, 4))
    rows = np.array([Held.of(tiles).counts for tiles, _ in draws])
    expected = Counter()
    values = zip(rules.shanten_batch(rows).tolist(), rules.outs_batch(rows).tolist(), strict=True)
    for value, (_, ways) in zip(values, draws, strict=True):
        expected[value] += ways
    assert rules.distribution("shanten", "outs", size=4) == dict(expected)


@pytest.mark.parametrize("rules", [RULESETS[n] for n in (0, 1, 2, 3, -8, -7, -5, -3)], ids=repr)
def test_the_outs_of_all_ready_hands_are_the_tiles_of_all_wins(rules):
    ready = rules.distribution("shanten", "outs").where(lambda shanten, _: shanten == 0).of("outs")
    assert ready.mean * ready.total == rules.count_wins().hands * rules.hand_size


def test_the_waits_of_all_ready_hands_are_their_useful_tiles():
    ready = TAIWAN.distribution("shanten", "useful", seen="1155m7z").where(lambda n, _: n == 0)
    waits = TAIWAN.wait_distribution(seen="1155m7z")
    assert sum(waits.values()) == ready.of("useful").mean * ready.total


def test_the_largest_counts_are_exact():
    rules = ruleset("taiwan", flies=8)
    law = rules.distribution(copies("123456789m123456789p"), size=40)
    assert law == {n: comb(72, n) * comb(72, 40 - n) for n in range(41)}
    assert law.total.bit_length() == 119
    assert rules.distribution("shanten", size=40).total == comb(144, 40)


def test_the_wins_of_the_largest_wall_are_sampled():
    rules = ruleset("taiwan", flies=8)
    rows = rules.sample_wins(20_000, seed=3)
    wins = rules.distribution("shanten", copies("1j")).where(lambda shanten, _: shanten < 0)
    assert wins.total == rules.count_wins().hands
    assert rules.is_win_batch(rows).all()
    assert_drawn_from(rows[:, FLY], wins.of(copies("1j")))


@pytest.mark.parametrize(
    "rules",
    [
        ruleset("riichi", tiles="1235689m2468p17z"),
        ruleset("riichi", tiles="1234m19p1234z", seven_pairs="quads", flies=8),
        ruleset("taiwan", tiles="12345m346p1z", eight_pairs="quads", flies=6, fifth_copy=False),
    ],
    ids=repr,
)
def test_the_wins_of_other_walls_are_listed_and_sampled(rules):
    assert rules.verify_count(threads=1).ok
    assert rules.count_wins().hands == rules.shanten_distribution()[-1]
    assert rules.is_win_batch(rules.sample_wins(1000, seed=1)).all()


def test_four_fly_or_more_win_at_once():
    deals = sum(comb(8, flies) * comb(64, 14 - flies) for flies in range(4, 9))
    assert ruleset("malaysia3", flies=8).opening_odds()["four_flies"] * comb(72, 14) == deals
