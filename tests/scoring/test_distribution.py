import _thread
import threading
from collections import Counter
from itertools import product
from math import comb, prod

import numpy as np
import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, TAIWAN, Hand, Tile
from mjfast._readings import Reader
from mjfast.analysis.readings import GREEN_TILES, NINE_GATES
from mjfast.scoring.circumstances import Situation, pack
from mjfast.scoring.distribution import count_ways
from mjfast.scoring.scorer import Scorer, scorer_for
from mjfast.tiles import FLY

EVERY_SHAPE = TAIWAN.replace(eight_pairs="quads", sixteen_unrelated=True)
HIGH_LIMIT = MALAYSIA_4P.replace(limit=40, seven_pairs="distinct")
OPEN_ENDED = MALAYSIA_3P.replace(limit=40, fan={"no_bonus": 0, "four_flies": 20})
HOUSE_RULES = TAIWAN.replace(
    any_wind=True,
    ping_hu_honours=True,
    fan={"all_green": 8, "nine_gates": 9, "no_flower": 1, "no_flower_no_honour": 2},
    replaces={"all_pungs": ["single_wait"]},
)


def ways_to_deal(counts, supply):
    return prod(map(comb, supply, counts))


def every_hand(supply, size):
    """Each row of counts of that size, joined from two halves of the wall."""
    halves = [{}, {}]
    for half, copies in zip(halves, (supply[:14], supply[14:]), strict=True):
        for counts in product(*(range(most + 1) for most in copies)):
            half.setdefault(sum(counts), []).append(counts)
    for held, lefts in halves[0].items():
        for left, right in product(lefts, halves[1].get(size - held, ())):
            yield left + right


def one_by_one(scorer, supply, size, situation):
    ways, items = Counter(), dict.fromkeys(scorer.keys, 0)
    for counts in every_hand(supply, size):
        for win in (tile for tile, copies in enumerate(counts) if copies):
            if not (found := scorer.best_worth(counts, b"", win, pack(situation))):
                break
            fan, _, _, lines = found[1]
            deals = counts[win] * ways_to_deal(counts, supply)
            ways[fan] += deals
            for place, _ in lines:
                items[scorer.keys[place]] += deals
    return ways, items


@pytest.mark.parametrize(
    ("rules", "wall", "fifth_copy"),
    [
        (EVERY_SHAPE, "1111222233334444555m 777p 555z", True),
        (EVERY_SHAPE, "122334456m 789p 123s 11z 555z 11j", True),
        (EVERY_SHAPE, "1111222333m 99p 1111z 555z 1111j", True),
        (EVERY_SHAPE, "1111222333m 99p 1111z 555z 111j", False),
        (EVERY_SHAPE, "1478m 2258p 369s 123456777z 11j", True),
        (TAIWAN, "1223345m 1223345p 1223345s 1j", True),
        (HOUSE_RULES, "2223334444566688s 11z 666z 1j", True),
        (HOUSE_RULES, "22233446m 22233446p 22233446s", True),
        (HOUSE_RULES, "1111223455567889999p 11z 1j", True),
        (HIGH_LIMIT, "11112345678999m 55z 111j", True),
        (HIGH_LIMIT, "11199m 19p 19s 1123456777z 11j", True),
        (HIGH_LIMIT, "1223345m 677889p 2233z 11j", False),
        (OPEN_ENDED, "11123p 1112223334455z 1111j", True),
        (OPEN_ENDED, "123344p 5555666777z 1111j", True),
        (OPEN_ENDED, "11p 334444555566667777z", True),
        (OPEN_ENDED, "1234p 1111z 55z 11111111j", True),
        (EVERY_SHAPE, "1123345m 23p 66s 555z 111111j", True),
        (TAIWAN, "111122233456m 7789p 11z 111j", True),
        (HOUSE_RULES, "1134678999s 66z 11111111j", True),
        (OPEN_ENDED, "11239p 112345677z 1111j", False),
    ],
)
@pytest.mark.parametrize(
    "situation",
    [Situation(seat="S"), Situation(round="W", self_draw=True, bonus=(Tile("1f"),))],
    ids=["discard", "self-draw"],
)
def test_it_equals_scoring_each_hand_of_a_small_wall(rules, wall, fifth_copy, situation):
    supply = Hand(wall).counts
    reader = Reader(
        hand_size=rules.hand_size,
        supply=supply,
        shapes=rules.shapes,
        quads=rules is not HIGH_LIMIT,
        dead_waits=rules in (EVERY_SHAPE, HOUSE_RULES),
        green=GREEN_TILES,
        gates=NINE_GATES,
        fifth_copy=fifth_copy,
    )
    scorer = Scorer(rules, reader)
    expected = one_by_one(scorer, supply, rules.hand_size, situation)
    assert expected[0]
    assert count_ways(scorer, situation, supply[FLY], 1, None) == expected


@pytest.mark.slow
@pytest.mark.parametrize("self_draw", [False, True])
def test_it_equals_scoring_every_win_of_a_real_ruleset(self_draw):
    rules = MALAYSIA_3P.replace(flies=0, north=False)
    given = {"seat": "S", "self_draw": self_draw}
    ways = Counter()
    for rows in rules.winning_hands():
        for counts in rows.tolist():
            hand, deals = Hand(counts, bonus="2f"), ways_to_deal(counts, rules.supply)
            for win in set(hand.tiles):
                ways[rules.score(hand, win=win, **given).fan] += counts[win] * deals
    assert rules.fan_distribution(bonus="2f", **given) == ways


def slow(name, **house_rules):
    return pytest.param(name, house_rules, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("name", "house_rules"),
    [
        ("taiwan", {}),
        ("taiwan", {"eight_pairs": "quads", "sixteen_unrelated": True}),
        ("malaysia4", {}),
        ("malaysia4", {"flies": 1, "seven_pairs": "distinct", "fifth_copy": False}),
        ("malaysia3", {"flies": 1, "north": False}),
        ("malaysia3", {}),
        ("malaysia3", {"flies": 8, "tiles": "1235679p1567z"}),
        ("taiwan", {"flies": 2, "tiles": "19m1234567p2345s567z", "eight_pairs": "quads"}),
        slow("taiwan", flies=8),
        slow("malaysia3", fifth_copy=False, seven_pairs="distinct"),
        slow("malaysia4", flies=4, seven_pairs="quads"),
        slow("taiwan", flies=4, eight_pairs="quads", sixteen_unrelated=True),
    ],
    ids=str,
)
def test_it_sums_to_every_tile_of_every_win(name, house_rules):
    rules = mjfast.ruleset(name, **house_rules)
    ways = rules.fan_distribution()
    assert sum(ways.values()) == rules.count_wins().hands * rules.hand_size
    assert list(ways) == sorted(ways)


def test_one_item_alone_counts_its_hands():
    others = dict.fromkeys(scorer_for(MALAYSIA_4P).keys, 0)
    rules = MALAYSIA_4P.replace(fan=others | {"thirteen_wonders": 1, "big_winds": 2})
    ways = rules.fan_distribution()
    assert ways[1] == 13 * comb(4, 2) * 4**12 * 14
    assert ways[2] == comb(4, 3) ** 4 * 30 * comb(4, 2) * 14


def test_items_match_closed_forms():
    ways = MALAYSIA_4P.item_distribution(self_draw=True)
    pung, pair = comb(4, 3), comb(4, 2)
    assert list(ways) == [item.key for item in MALAYSIA_4P.items]
    assert ways["concealed_self_draw"] == MALAYSIA_4P.count_wins().hands * 14
    assert ways["thirteen_wonders"] == 13 * pair * 4**12 * 14
    assert ways["hidden_treasure"] == comb(34, 4) * pung**4 * 30 * pair * 14
    assert ways["all_honours"] == comb(7, 4) * pung**4 * 3 * pair * 14
    assert ways["big_winds"] == pung**4 * 30 * pair * 14
    gates = [3, 1, 1, 1, 1, 1, 1, 1, 3]
    hands = [[copies + (rank == extra) for rank, copies in enumerate(gates)] for extra in range(9)]
    assert ways["nine_gates"] == 3 * sum(ways_to_deal(hand, [4] * 9) for hand in hands) * 14
    assert ways["four_kongs"] == ways["animal"] == 0


def test_all_honours_counts_every_sort_of_seven_pairs():
    pungs = comb(7, 4) * 4**4 * 3 * 6
    pairs = sum(comb(7, n) * comb(7 - n, 7 - 2 * n) * 6 ** (7 - 2 * n) for n in range(4))
    assert MALAYSIA_3P.replace(flies=0).item_distribution()["all_honours"] == 14 * (pungs + pairs)


def test_an_item_that_is_replaced_is_not_counted():
    ways = TAIWAN.item_distribution(self_draw=True)
    assert ways["concealed_self_draw"] == TAIWAN.count_wins().hands * 17
    assert ways["self_draw"] == ways["concealed"] == 0


@pytest.mark.parametrize(
    ("rules", "given"),
    [
        (TAIWAN, {}),
        (HOUSE_RULES.replace(winds_follow_dice=True), {"door": "W"}),
        (MALAYSIA_4P, {"round": "W"}),
        (MALAYSIA_3P, {}),
    ],
)
def test_items_match_sampled_wins(rules, given):
    samples, rng = 100_000, np.random.default_rng(8)
    counts = rules.sample_wins(samples, seed=rng)
    wins = (counts.cumsum(1) > rng.integers(rules.hand_size, size=(samples, 1))).argmax(1)
    hands = mjfast.Hands.from_arrays(counts, bonus=np.tile(np.eye(16, dtype=int)[0], (samples, 1)))
    batch = rules.score_batch(hands, win=wins, seat="S", self_draw=wins == FLY, **given)
    total = rules.count_wins().hands * rules.hand_size
    for key, ways in rules.item_distribution(seat="S", bonus="1f", **given).items():
        expected = samples * ways / total
        assert abs(np.count_nonzero(batch.items[key]) - expected) <= 5 * expected**0.5 + 2, key


def test_threads_change_nothing():
    rules = MALAYSIA_4P.replace(flies=1)
    assert rules.fan_distribution(threads=3) == rules.fan_distribution()
    assert rules.item_distribution(threads=3) == rules.item_distribution()


@pytest.mark.parametrize("call", ["fan_distribution", "item_distribution"])
def test_it_refuses_what_it_cannot_count(call):
    lucky = mjfast.item("lucky", fan=1)(lambda win: True)
    with pytest.raises(mjfast.RulesError, match=f"{call} cannot count the own item lucky"):
        getattr(TAIWAN.replace(own_items=[lucky]), call)()
    with pytest.raises(ValueError, match="threads"):
        getattr(TAIWAN, call)(threads=0)
    with pytest.raises(TypeError, match="progress"):
        getattr(TAIWAN, call)(progress=1)


def test_bonus_tiles_move_the_whole_distribution():
    rules = MALAYSIA_3P.replace(flies=0, no_bonus=False)
    moved = Counter()
    for fan, ways in rules.fan_distribution().items():
        moved[min(fan + 3, 10)] += ways
    assert rules.fan_distribution(bonus="12a 1g") == moved


def test_by_default_the_lack_of_bonus_tiles_is_no_limit_hand():
    rules = MALAYSIA_3P.replace(flies=0)
    without = rules.replace(no_bonus=False)
    assert rules.fan_distribution() == without.fan_distribution()
    assert rules.item_distribution() == without.item_distribution() | {"no_bonus": 0}
    assert list(rules.fan_distribution(bonus="")) == [10]
    assert list(rules.replace(bonus_tiles="").fan_distribution()) == [10]


def test_progress_rises_to_its_total():
    reports = []
    MALAYSIA_4P.fan_distribution(progress=lambda *report: reports.append(report))
    assert len(set(reports)) > 2
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


def test_an_error_in_progress_stops_it():
    with pytest.raises(ZeroDivisionError):
        MALAYSIA_3P.fan_distribution(progress=lambda done, total: 1 / 0)


def test_it_answers_ctrl_c():
    timer = threading.Timer(0.1, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            TAIWAN.replace(flies=4).fan_distribution()
    finally:
        timer.cancel()
