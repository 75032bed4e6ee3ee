"""Scoring one hand, beside the `mahjong` package, many played wins, and every hand."""

import timeit
from functools import cache
from itertools import count

import numpy as np
import pytest

from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Hand, Hands
from mjfast.scoring.circumstances import FLAGS
from mjfast.table import Table, play_hand, simple_player
from mjfast.tiles import FLY

HANDS = 2000
TAIWAN_PATTERNS = 118_856_487
CHUNK = 65536
PLAYED = 3000
KONG_PRICES = count(1)

every_game = pytest.mark.parametrize(
    "rules", [TAIWAN, MALAYSIA_4P, MALAYSIA_3P], ids=lambda rules: rules.name
)


def wins(rules, *, flies=0):
    """Hands with that many Fly, each with one of its real tiles to win on."""
    rng = np.random.default_rng(5)
    rows = rules.sample_wins(HANDS * (100 if rules.options["flies"] else 1), seed=5).tolist()
    hands = [hand for hand in map(Hand, rows) if hand.counts[FLY] == flies][:HANDS]
    assert len(hands) == HANDS
    return [(hand, hand.tiles[rng.integers(rules.hand_size - flies)]) for hand in hands]


def tile_ids(hand):
    return [4 * kind + 3 - copy for kind, held in enumerate(hand.counts) for copy in range(held)]


def scoring(rules, cases):
    def run():
        for hand, win in cases:
            rules.score(hand, win=win, seat="S")

    return run


@pytest.mark.parametrize("form", [Hand, str])
def test_score_beside_mahjong(ratio, form):
    calculator = pytest.importorskip("mahjong.hand_calculating.hand").HandCalculator()
    config = pytest.importorskip("mahjong.hand_calculating.hand_config").HandConfig(is_riichi=True)
    cases = wins(MALAYSIA_4P)
    with_ids = [(tile_ids(hand), 4 * win + 3) for hand, win in cases]

    def peer():
        for ids, win in with_ids:
            assert calculator.estimate_hand_value(ids, win, config=config).error is None

    ratio(
        f"score({form.__name__}) / mahjong estimate_hand_value",
        scoring(MALAYSIA_4P, [(form(hand), win) for hand, win in cases]),
        peer,
        at_most=0.333 if form is Hand else None,
        per=HANDS,
    )


def test_score_with_four_fly(ratio):
    four, none = (scoring(MALAYSIA_3P, wins(MALAYSIA_3P, flies=flies)) for flies in (4, 0))
    ratio("score, four Fly / no Fly", four, none, at_most=20, per=HANDS)


@cache
def played_wins(rules):
    """The columns of `score_batch` for the wins of `simple_player`, in every round."""
    tables = (Table(rules, seed=seed, round=rules.seats[seed % 3]) for seed in range(PLAYED))
    scores = [play_hand(table, simple_player).score for table in tables]
    scores = [score for score in scores if score and score.reading]
    columns = {flag: np.array([getattr(score, flag) for score in scores]) for flag in FLAGS}
    for name in ("win", "seat", "round"):
        columns[name] = [str(getattr(score, name)) for score in scores]
    return Hands([score.hand for score in scores]), columns


@every_game
def test_score_batch(ratio, rules):
    hands, columns = played_wins(rules)
    yardstick = timeit.Timer("sum(counts)", globals={"counts": [1] * 34})
    ratio(
        f"score_batch, {rules.name} / sum(a_list)",
        lambda: rules.score_batch(hands, **columns),
        lambda: yardstick.timeit(len(hands)),
        at_most=15 if rules.options["flies"] else 5,
        per=len(hands),
        rounds=30,
    )


@every_game
def test_first_score_batch(ratio, rules):
    hands, columns = played_wins(rules)

    def under_new_rules():
        rules.replace(prices={"kong": next(KONG_PRICES)}).score_batch(hands, **columns)

    ratio(
        f"score_batch, {rules.name}, first call / second",
        under_new_rules,
        lambda: rules.score_batch(hands, **columns),
        at_most=2,
        per=len(hands),
        rounds=30,
    )


@every_game
def test_fan_distribution(ratio, rules):
    rows = np.ones((CHUNK, 34), np.uint8)

    def copy_patterns():
        for start in range(0, TAIWAN_PATTERNS, CHUNK):
            rows[: TAIWAN_PATTERNS - start].copy()

    name = f"fan_distribution, {rules.name} / copying patterns"
    ratio(name, rules.fan_distribution, copy_patterns, at_most=300, rounds=2)


def test_fan_distribution_with_four_fly(ratio):
    four, none = TAIWAN.replace(flies=4).fan_distribution, TAIWAN.fan_distribution
    ratio("fan_distribution, taiwan, four Fly / no Fly", four, none, at_most=20, rounds=2)
