import json
import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice, pairwise
from random import Random

import pytest

import mjfast
from mjfast import MALAYSIA_3P, MALAYSIA_4P, RIICHI, TAIWAN, Hand, HandError, RulesError, ScoreError
from mjfast.solver import chances, depth
from mjfast.solver.goals import Goal
from mjfast.tiles import FLY
from tests.solver.slow_goals import SlowChances, SlowGoal, exposed_hand
from tests.solver.test_goals import check_against_scoring

every_ruleset = pytest.mark.parametrize("rules", mjfast.RULESETS, ids=lambda rules: rules.name)
FAR = "1m344479p158s2235z"
win_chances = Goal.win_chances


def new_search(goal, hand, *arguments):
    return chances.new_search(goal._wins, goal._wins.admit(hand), *arguments)


def by_tile(found, name="win"):
    return {str(chance.tile): getattr(chance, name) for chance in found}


def small_wall(goal, hand, random, size, bonus=0):
    """A wall rich in useful tiles, its bonus tiles, and all the rest as seen."""
    rules = goal.rules
    held = Counter([*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles)])
    unseen = [tile for tile, copies in enumerate(rules.supply) for _ in range(copies - held[tile])]
    useful = {tile for option in goal.discard_options(hand)[:3] for tile in option.useful}
    unseen.sort(key=lambda tile: random.random() - 0.4 * (tile in useful))
    unseen_bonus = [tile for tile in rules.bonus_tiles if tile not in hand.bonus]
    random.shuffle(unseen_bonus)
    wall = [unseen[:size].count(tile) for tile in range(FLY + 1)]
    return wall, unseen_bonus[:bonus], Hand.from_tiles(unseen[size:] + unseen_bonus[bonus:])


def slow_chances(goal, hand, **options):
    """Its distances are the goal's, which have their own tests."""
    rules, slow = goal.rules, SlowGoal(goal, hand)

    @cache
    def reach(counts, bonus):
        waiting = Hand(counts, melds=hand.melds, bonus=bonus)
        return goal.shanten(waiting), set(goal.useful_tiles(waiting))

    def gain(counts, tile, bonus):
        if not rules.items:
            return 0
        score = slow.score(counts, tile, bonus)
        return rules.settle(score)[goal.seat] if score.meets_minimum else 0

    return SlowChances(reach, gain, **options)


def near_hand(goal, random):
    rules = goal.rules
    while True:
        if random.random() < 0.5:
            hand = exposed_hand(rules, random, random.choice([5, 8]))
        else:
            tiles = list(Hand(rules.sample_wins(1, seed=random.getrandbits(30))[0]).tiles)
            random.shuffle(tiles)
            tiles[:3] = random.choices([t for t, n in enumerate(rules.supply) if n], k=3)
            if max(Counter(tiles).values()) > 4:
                continue
            hand = Hand.from_tiles(
                tiles + random.sample(rules.bonus_tiles, len(rules.bonus_tiles) // 4)
            )
        if goal.shanten(hand) in (0, 1, 2):
            return hand


GOALS = {
    "riichi": Goal(RIICHI),
    "taiwan": Goal(TAIWAN, seat="S"),
    "taiwan, 5 tai": Goal(TAIWAN, fan=5),
    "taiwan, half flush": Goal(TAIWAN, item="half_flush"),
    "malaysia4": Goal(MALAYSIA_4P, seat="W", round="S"),
    "malaysia3": Goal(MALAYSIA_3P, seat="S"),
    "malaysia3, no minimum": Goal(MALAYSIA_3P.replace(minimum=0)),
    "malaysia3, eight Fly": Goal(MALAYSIA_3P.replace(flies=8, minimum=0)),
    "malaysia4, gaps in the wall": Goal(MALAYSIA_4P.replace(tiles="19m234578p123456789s1567z")),
}


def check_against_a_real_wall(goal, seed, hands):
    random = Random(seed)
    for _ in range(hands):
        hand, draws = near_hand(goal, random), random.randrange(1, 5)
        aim = random.choice(["win", "points"]) if goal.rules.items else "win"
        # A bonus tile may change which wins count, and so which tiles were useless.
        fixed = goal.fan == 0 and goal.item is None
        wall, bonus, seen = small_wall(goal, hand, random, random.choice([4, 9]), 2 * fixed)
        slow = slow_chances(goal, hand, aim=2 * (aim == "points")).outcomes(
            hand, wall, draws, bonus
        )
        found = win_chances(goal, hand, draws, seen=seen, detours=0, aim=aim)
        assert {chance.tile for chance in found} == set(slow)
        for chance in found:
            win, _, points = slow[chance.tile]
            expected = points if aim == "points" else win
            assert getattr(chance, aim) == pytest.approx(expected, abs=1e-9), (hand, seen, draws)


@pytest.mark.parametrize("goal", [g for name, g in GOALS.items() if "5 tai" not in name], ids=repr)
def test_no_detours_is_exact_for_a_real_wall(goal):
    check_against_a_real_wall(goal, seed=1, hands=8)


@pytest.mark.slow
@pytest.mark.parametrize("goal", [g for name, g in GOALS.items() if "5 tai" not in name], ids=repr)
def test_the_same_on_more_walls(goal):
    check_against_a_real_wall(goal, seed=2, hands=100)


def test_every_field_describes_the_one_play():
    goal, hand = Goal(TAIWAN, seat="S"), Hand.parse("123456789m45p28s5557z 2f")
    wall, bonus, seen = small_wall(goal, hand, Random(3), 10, bonus=3)
    slow = slow_chances(goal, hand, aim=2).outcomes(hand, wall, 4, bonus)
    for chance in win_chances(goal, hand, 4, seen=seen, detours=0, aim="points"):
        assert (chance.win, chance.ready, chance.points) == pytest.approx(
            slow[chance.tile], abs=1e-9
        )
        assert len(chance.by_draw) == 4
        assert chance.by_draw[-1] == chance.win
        assert sorted(chance.by_draw) == list(chance.by_draw)


@pytest.mark.parametrize(
    ("rules", "hand", "draws", "seen", "expected"),
    [
        (RIICHI, "234578m1689p357s1z", 17, None, {"1p 1z": 0.1510627652, "2m": 0.1387284353}),
        (TAIWAN, "123456m2345p1268s117z", 10, None, {"2p 5p 7z": 0.0832364287}),
        (TAIWAN, "123456m2345p1268s117z", 10, "3337s11z", {"2p 5p 7z": 0.0198288019}),
        (
            TAIWAN, "13468m2257p34679s155z", 14, None,
            {"9s 1z": 0.0470811521, "1m": 0.0434477889, "4s": 0.0217214055},
        ),
        (MALAYSIA_3P.replace(minimum=0), "1235689p112557z1j", 5, None, {"2z 7z": 0.3912442965}),
    ],
)  # fmt: skip
def test_known_chances_without_detours(rules, hand, draws, seen, expected):
    found = win_chances(Goal(rules), hand, draws, seen=seen, detours=0)
    best = next(iter(expected)).split()
    assert [str(chance.tile) for chance in found[: len(best)]] == best
    for tiles, win in expected.items():
        for tile in tiles.split():
            assert by_tile(found)[tile] == pytest.approx(win, abs=1e-9)


# From tomohxx/mahjong-win-prob at 36ac07d, whose model reads up to 0.006 high.
@pytest.mark.parametrize(
    ("hand", "wins"),
    [
        ("1366m123345678p1z", [0.4558, 0.5243, 0.5684]),
        ("1m1167p12356788s5z", [0.3166, 0.4468, 0.4629]),
        ("24m47p33445789s37z", [0.1592, 0.2879, 0.3401]),
        ("1666m2788p25899s2z", [0.0411, 0.1912]),
        pytest.param("1666m2788p25899s2z", [0.0411, 0.1912, 0.2251], marks=pytest.mark.slow),
        pytest.param(FAR, [0.0848, 0.1407], marks=pytest.mark.slow),
    ],
)
def test_known_chances_with_detours(hand, wins):
    for detours, win in enumerate(wins):
        best = win_chances(Goal(RIICHI), hand, 17, detours=detours)[0]
        assert best.win == pytest.approx(win, abs=0.01 if detours else 0.0001)
        assert (best.detours, best.pruned) == (detours, False)


@pytest.mark.parametrize(
    ("hand", "draws", "optimum"),
    [
        ("1366m123345678p1z", 4, 0.132976),
        ("1m1167p12356788s5z", 4, 0.028293),
        ("24m47p33445789s37z", 5, 0.008695),
    ],
)
def test_two_detours_come_near_the_true_optimum(hand, draws, optimum):
    best = win_chances(Goal(RIICHI), hand, draws, detours=2)[0]
    assert best.win == pytest.approx(optimum, rel=0.01)


@pytest.mark.parametrize(
    ("rules", "hand"), [(RIICHI, "1666m2788p25899s2z"), (TAIWAN, "134669m23445p2255s16z")]
)
def test_hands_of_one_outline_have_nearly_one_value(rules, hand):
    found = []
    for exact in (True, False):
        search = new_search(Goal(rules), hand, 12)
        search.grow(1, 1 << 60, exact)
        found.append(
            [value for _, wins, _, points in search.play() for value in (sum(wins), points)]
        )
    assert found[1] != found[0]
    assert found[1] == pytest.approx(found[0], rel=0.015)


@pytest.mark.parametrize("goal", GOALS.values(), ids=GOALS)
def test_more_detours_are_never_worse(goal):
    random = Random(4)
    for aim in ("win", "points" if goal.rules.items else "win"):
        hand = near_hand(goal, random)
        found = [by_tile(win_chances(goal, hand, 5, detours=d, aim=aim), aim) for d in range(2)]
        for fewer, more in pairwise(found):
            assert all(more[tile] >= value * (1 - 1e-9) for tile, value in fewer.items()), hand


@pytest.mark.parametrize("goal", GOALS.values(), ids=GOALS)
def test_chances_stay_chances_on_a_nearly_empty_wall(goal):
    random = Random(5)
    for size in (0, 1, 2, 3, 5, 8):
        hand = near_hand(goal, random)
        _, _, seen = small_wall(goal, hand, random, size, bonus=2)
        search = new_search(goal, hand, size, seen)
        search.grow(1, 1 << 60)
        covered = search.play()
        search.grow_guided(1_000_000)
        for _, wins, ready, _ in covered + search.play():  # Before any rounding into range.
            assert min(wins, default=0) >= 0
            assert sum(wins) <= ready + 1e-12 <= 1 + 2e-12


@pytest.mark.parametrize("goal", [*GOALS.values()][1:], ids=[*GOALS][1:])
def test_detours_come_near_a_search_of_every_move(goal):
    random = Random(9)
    for aim in ("win", "points"):
        hand = exposed_hand(goal.rules, random, 5)
        wall, _, seen = small_wall(goal, hand, random, 136)
        slow = slow_chances(goal, hand, detours=True, aim=2 * (aim == "points"))
        optimum = max(outcome[slow.aim] for outcome in slow.outcomes(hand, wall, 2).values())
        best = win_chances(goal, hand, 2, seen=seen, detours=2, aim=aim)[0]
        assert getattr(best, aim) == pytest.approx(optimum, rel=0.01), hand


@pytest.mark.parametrize("goal", [*GOALS.values()][1:], ids=[*GOALS][1:])
def test_the_last_draw_is_exact_whatever_bonus_tiles_come(goal):
    random = Random(10)
    for _ in range(5):
        hand = exposed_hand(goal.rules, random, 2)
        wall, bonus, seen = small_wall(goal, hand, random, 3, bonus=5)
        slow = slow_chances(goal, hand).outcomes(hand, wall, 1, bonus)
        for chance in win_chances(goal, hand, 1, seen=seen, detours=0):
            win, _, points = slow[chance.tile]
            assert (chance.win, chance.points) == pytest.approx((win, points), abs=1e-9), hand


def test_a_bonus_tile_can_reach_the_minimum_or_spoil_it():
    goal = Goal(MALAYSIA_3P.replace(flies=0), seat="S")
    short, bare = "[123p][456p][789p]23p33z 123a", "[123p][456p][789p]23p33z"
    (without,) = win_chances(goal, short, 1, detours=0, future_bonus=False)
    (with_bonus,) = win_chances(goal, short, 1, detours=0)
    assert without.win == 0
    # Nine of the unseen bonus tiles earn a fan, and one must come before the 51 playing tiles.
    assert with_bonus.win == pytest.approx(9 / 60 * 6 / 51)
    assert win_chances(goal, bare, 1, future_bonus=False)[0].win == pytest.approx(6 / 51)
    assert win_chances(goal, bare, 1)[0].win == pytest.approx(51 / 67 * 6 / 51, rel=0.01)


def test_a_detour_may_prepare_for_a_bonus_tile():
    goal = Goal(TAIWAN.replace(minimum=4, fan={"no_flower": 1}), seat="S")
    hand, seen = "234678m999p588s1z[567s]568f", "1111259m2222999s222z444z347f"
    for detours in (1, 9):
        (best,) = win_chances(goal, hand, 2, seen=seen, detours=detours)
        assert best.win == pytest.approx(74 / 999900)  # By a search of every move.


def test_a_won_hand_gets_its_discards_and_a_hopeless_one_zeros():
    assert len(win_chances(Goal(RIICHI), "123456789m123p11z", 3, detours=0)) == 13
    hopeless = win_chances(Goal(TAIWAN, item="half_flush"), "123456789m11z[123p][123s]", 9)
    assert len(hopeless) == 10
    assert {(c.win, c.ready, c.points) for c in hopeless} == {(0, 0, 0)}


@pytest.mark.parametrize("detours", [0, 1, None])
def test_a_drawn_fly_is_never_let_go(detours):
    seen = "11112333344456677778889999p1222233334555566667777z"
    (chance,) = MALAYSIA_3P.win_chances(
        "56p11j[456p][111z][444z] 4a", 4, seen=seen, seat="S", round="S", detours=detours,
        future_bonus=False,
    )  # fmt: skip
    assert chance.win == pytest.approx(2 / 7)  # Both of the Fly among four of seven tiles.


@pytest.mark.parametrize("aim", ["win", "points"])
@pytest.mark.parametrize("detours", [0, 1, None])
def test_a_fly_that_spoils_the_wait_is_kept_too(aim, detours):
    goal = Goal(TAIWAN.replace(flies=1), item="single_wait")
    hand = Hand.parse("13m55z[123p][456p][789p][123s]")
    left = Counter([*hand.tiles, *(tile for meld in hand.melds for tile in meld.tiles), 1, 26])
    seen = Hand.from_tiles([tile for tile in range(FLY) for _ in range(4 - left[tile])])
    wall = [int(tile in (1, 26, FLY)) for tile in range(FLY + 1)]
    slow = slow_chances(goal, hand, detours=detours != 0).outcomes(hand, wall, 3)
    (chance,) = goal.win_chances(hand, 3, seen=seen, detours=detours, aim=aim, future_bonus=False)
    assert chance.win == pytest.approx(slow[None][0])


def guided(goal, hand, draws, seen=None):
    search = new_search(goal, hand, draws, seen)
    search.grow_guided(depth.WORK_FOR_GUIDED_SEARCH)
    return {tile: sum(wins) for tile, wins, _, _ in search.play()}


@pytest.mark.parametrize(
    ("hand", "two_detours"), [("24m47p33445789s37z", 0.339), ("1666m2788p25899s2z", 0.224)]
)
def test_a_guided_search_comes_near_two_detours(hand, two_detours):
    assert max(guided(Goal(RIICHI), hand, 17).values()) == pytest.approx(two_detours, rel=0.12)


def test_a_guided_search_steps_back_from_a_dead_wait():
    hand, seen = "123456789m12p11z", "3333p"
    covered = win_chances(Goal(RIICHI), hand, 8, seen=seen, detours=2)[0].win
    assert guided(Goal(RIICHI), hand, 8, seen)[None] == pytest.approx(covered, rel=0.3)


def test_the_three_player_default_prepares_for_bonus_tiles():
    found = MALAYSIA_3P.win_chances("223467789p13577z 2f", 12)
    assert found[0].pruned
    assert len(found) == 11
    assert 0.57 < found[0].win < 0.65  # No detours find 0.37, and one 0.60.


@pytest.mark.parametrize(("draws", "two_detours"), [(6, 0.128), (7, 0.206), (8, 0.291)])
def test_a_near_win_that_needs_every_fly_does_not_hide_the_likely_ones(draws, two_detours):
    hand, seen = "13455679p3356z11j 5f", "22244z 1367f1234a1234g"
    best = MALAYSIA_3P.win_chances(hand, draws, seen=seen, seat="W")[0]
    assert best.pruned
    assert 0.95 < best.win / two_detours < 1.25  # More detours would find more.


def test_nor_does_it_when_no_bonus_tile_can_come():
    hand, question = "13455679p3356z11j 15f1a", {"seat": "W", "future_bonus": False}
    covered = MALAYSIA_3P.win_chances(hand, 5, detours=2, **question)[0].win
    assert MALAYSIA_3P.win_chances(hand, 5, **question)[0].win > 0.9 * covered > 0


@pytest.mark.parametrize("rules", [MALAYSIA_3P, MALAYSIA_4P.replace(flies=8)], ids=repr)
def test_many_fly_on_a_wall_without_chows(rules):
    """There three Fly alone may be a pung."""
    rules, random = rules.replace(tiles="19p1234567z"), Random(11)
    hands = (exposed_hand(rules, random, 5) for _ in range(1000))
    for hand in islice((hand for hand in hands if hand.counts[FLY] >= 3), 6):
        goal = Goal(rules, fan=random.choice([0, 3, 6]), item=random.choice([None, "half_flush"]))
        check_against_scoring(goal, hand, SlowGoal(goal, hand))
        wall, _, seen = small_wall(goal, hand, random, 7)
        slow = slow_chances(goal, hand, aim=2).outcomes(hand, wall, 3)
        for chance in win_chances(goal, hand, 3, seen=seen, detours=0, aim="points"):
            assert chance.points == pytest.approx(slow[chance.tile][2], abs=1e-9), (goal, hand)


def test_a_waiting_hand_has_one_chance():
    (chance,) = win_chances(Goal(RIICHI), "123456789m23p11z", 1)
    assert (chance.tile, chance.points, chance.ready) == (None, None, 1)
    assert chance.win == pytest.approx(8 / 123)
    assert json.loads(json.dumps(chance.to_dict()))["by_draw"] == [chance.win]


def test_points_follow_the_streak():
    hand = "123456789m23456p11z"
    scores = TAIWAN.score_waits(hand, self_draw=True, streak=2)
    outs = TAIWAN.useful_tiles(hand)
    expected = sum(outs[tile] * TAIWAN.settle(score)["E"] for tile, score in scores.items()) / 120
    (chance,) = win_chances(Goal(TAIWAN), hand, 1, streak=2, future_bonus=False)
    assert chance.points == pytest.approx(expected)


@every_ruleset
def test_the_budget_gives_the_answer_of_the_depth_that_it_reached(rules):
    hand = near_hand(Goal(rules), Random(6))
    found = win_chances(Goal(rules), hand, 6, future_bonus=False)
    assert not found[0].pruned
    assert found == win_chances(Goal(rules), hand, 6, future_bonus=False, detours=found[0].detours)


def test_a_search_past_the_limit_on_memory_is_refused(monkeypatch):
    monkeypatch.setattr(chances, "MOST_SEARCH_BYTES", 1 << 18)
    with pytest.raises(RulesError, match="fewer detours"):
        win_chances(Goal(RIICHI), FAR, 17, detours=1)
    assert win_chances(Goal(RIICHI), FAR, 17)[0].pruned


@pytest.mark.skipif(not hasattr(signal, "pthread_kill"), reason="needs POSIX signals")
def test_a_search_lets_threads_run_and_answers_ctrl_c():
    search = new_search(Goal(RIICHI), FAR, 17)
    timer = threading.Timer(0.05, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        search.grow(2, 1 << 60)
    assert search.memory < 1 << 27  # It would have gone on to the limit.


def test_threads_change_no_answer():
    hand = "24m47p33445789s37z"  # Its graph is large enough to be shared.
    found = [RIICHI.win_chances(hand, 8, detours=2, threads=threads) for threads in (1, 2, 3)]
    assert found[0] == found[1] == found[2]


def test_threads_share_a_goal():
    goal = Goal(MALAYSIA_3P.replace(limit=9), seat="W")
    hands = [Hand(row, bonus="1a1g") for row in goal.rules.deal_batch(8, seed=8).tolist()]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda hand: win_chances(goal, hand, 4), hands))
    assert found == [win_chances(goal, hand, 4) for hand in hands]


@pytest.mark.parametrize(
    ("goal", "arguments", "error", "words"),
    [
        (Goal(RIICHI), {"draws": 123}, HandError, "from 0 to 122"),
        (Goal(RIICHI), {"draws": -1}, HandError, "from 0 to 122"),
        (Goal(RIICHI), {"draws": 2.0}, TypeError, "draws"),
        (Goal(RIICHI), {"draws": 1, "aim": "points"}, RulesError, "no points"),
        (Goal(RIICHI), {"draws": 1, "aim": "fan"}, RulesError, "'win' or 'points'"),
        (Goal(RIICHI), {"draws": 1, "detours": -1}, RulesError, "negative"),
        (Goal(RIICHI), {"draws": 1, "detours": True}, TypeError, "detours"),
        (Goal(RIICHI), {"draws": 1, "threads": 0}, ValueError, "threads"),
        (Goal(RIICHI), {"draws": 1, "seen": "44p"}, HandError, "held and seen"),
        (Goal(MALAYSIA_4P), {"draws": 1, "future_bonus": "no"}, TypeError, "future_bonus"),
        (Goal(MALAYSIA_4P, self_draw=False), {"draws": 1}, ScoreError, "self-drawn"),
    ],
)
def test_bad_questions_are_refused(goal, arguments, error, words):
    with pytest.raises(error, match=words):
        goal.win_chances(FAR, **arguments)
