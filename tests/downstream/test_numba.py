import os
import pickle
import shutil
import subprocess
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import mjfast
from mjfast import RIICHI, TAIWAN, HandError, _capi
from tests.downstream.cases import (
    BAD_HANDS,
    BAD_POSITIONS,
    VARIANTS,
    counts,
    good_hands,
    played_positions,
)

numba = pytest.importorskip("numba")
bind = pytest.importorskip("mjfast.numba").bind

PACKAGE = Path(mjfast.__file__).parent
TAIWAN_CALLS = bind(TAIWAN)
riichi_is_win, riichi_shanten = bind(RIICHI)


@numba.njit(nogil=True)
def answer_each(calls, hands):
    wins, shanten = np.empty(len(hands), np.bool_), np.empty(len(hands), np.int8)
    for row in range(len(hands)):
        wins[row], shanten[row] = calls.is_win(hands[row]), calls.shanten(hands[row])
    return wins, shanten


@numba.njit
def ask(call, hand):
    return call(hand)


@numba.njit
def ask_with(call, hand, melds, seen):
    return call(hand, melds, seen)


def assert_agrees(rules, hands):
    wins, shanten = answer_each(bind(rules), hands)
    np.testing.assert_array_equal(wins, rules.is_win_batch(hands))
    np.testing.assert_array_equal(shanten, rules.shanten_batch(hands))


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_answers_are_those_of_python(code_path, rules):
    assert_agrees(rules, good_hands(rules))


@pytest.mark.parametrize(
    "recast",
    [
        pytest.param(lambda hands: hands.astype(np.int64), id="int64"),
        pytest.param(np.asfortranarray, id="strided"),
        pytest.param(lambda hands: hands[:, ::-1].astype(np.uint16)[:, ::-1], id="backwards"),
        pytest.param(
            lambda hands: np.frombuffer(hands.tobytes(), np.int8).reshape(hands.shape),
            id="read-only int8",
        ),
    ],
)
def test_any_integer_array_will_do(recast):
    assert_agrees(mjfast.MALAYSIA_3P, recast(good_hands(mjfast.MALAYSIA_3P)))


def test_calls_work_as_globals_and_outside_compiled_code():
    def four_answers(hand):
        taiwan = TAIWAN_CALLS.is_win(hand), TAIWAN_CALLS.shanten(hand)
        return taiwan, (riichi_is_win(hand), riichi_shanten(hand))

    hand = mjfast.parse_batch(["1199m1199p1199s11z"])[0]
    assert numba.njit(four_answers)(hand) == four_answers(hand) == ((False, 3), (True, -1))
    assert ask(riichi_is_win, hand) is True
    assert ask(pickle.loads(pickle.dumps(riichi_shanten)), hand) == -1


def test_compiled_code_can_hand_a_call_back():
    hand = mjfast.parse_batch(["1199m1199p1199s11z"])[0]
    same = numba.njit(lambda calls: calls)
    assert same(bind(RIICHI)).shanten(hand) == same(riichi_shanten)(hand) == -1
    assert numba.njit(lambda: TAIWAN_CALLS)().shanten(hand) == 3
    assert numba.njit(lambda calls: calls.discard_options)(bind(RIICHI))(hand)[0, 1] == 0


@numba.njit(nogil=True)
def ask_of_position(calls, counts, melds, seen):
    plain = calls.is_win(counts, melds), calls.shanten(counts, melds=melds)
    if counts.sum() % 3 == 2:
        return plain, calls.discard_options(counts, melds, seen=seen)
    shanten, outs, tiles = calls.useful_tiles(counts, seen=seen, melds=melds)
    return plain, np.array([[-1, shanten, outs, tiles]])


@pytest.mark.parametrize("rules", VARIANTS, ids=repr)
def test_played_hands_get_the_answers_of_python(code_path, rules):
    for *position, shanten, expected in played_positions(rules):
        for ask_in_some_way in (ask_of_position, ask_of_position.py_func):
            plain, options = ask_in_some_way(bind(rules), *position)
            assert (plain, options.tolist()) == ((shanten < 0, shanten), expected)


def test_the_calls_on_played_hands_work_as_globals_and_outside_compiled_code():
    hands = mjfast.Hands(["123456789m45p117z[333p]"])
    useful_tiles = TAIWAN_CALLS.useful_tiles
    best = numba.njit(lambda counts, melds: TAIWAN_CALLS.discard_options(counts, melds)[0])
    assert best(hands.counts[0], hands.melds[0]).tolist() == [33, 0, 5, 1 << 11 | 1 << 14]
    hand = mjfast.parse_batch(["45p11z"])[0].astype(int)
    assert ask(useful_tiles, hand) == useful_tiles(hand) == (0, 8, 1 << 11 | 1 << 14)
    assert useful_tiles(hand, hands.melds[0], seen=np.array(counts(p6=1)))[1] == 4


def test_a_bad_position_raises():
    words = {"width": "34 numbers", "size": "no more than", "meld": "lowest face"}
    words |= {"must_draw": "must draw", "must_discard": "must discard"}
    for rules, call, row, melds, seen, fault in BAD_POSITIONS:
        arrays = np.array(row), np.array(melds, np.uint8).reshape(-1, 3), np.array(seen)
        with pytest.raises(HandError, match=words.get(fault, f"count of {fault}")):
            getattr(bind(rules), call)(*arrays)
        with pytest.raises(HandError, match=words.get(fault, f"count of {fault}")):
            ask_with(getattr(bind(rules), call), *arrays)
    with pytest.raises(HandError, match="lowest face"):
        riichi_shanten(np.array(counts(m1=1)), np.zeros((3, 2), np.uint8))
    with pytest.raises(TypeError, match="melds is"):
        riichi_shanten(np.array(counts(m1=1)), np.zeros((1, 3)))
    with pytest.raises(numba.TypingError, match="melds is"):
        ask_of_position(bind(RIICHI), np.array(counts(m1=1)), np.zeros((1, 3)), None)


def test_threads_may_share_the_calls():
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(assert_agrees, VARIANTS, map(good_hands, VARIANTS)))


@pytest.mark.parametrize("dtype", [np.uint8, np.int64])
@pytest.mark.parametrize("call", ["is_win", "shanten"])
def test_a_bad_hand_raises(code_path, call, dtype):
    for rules, row, fault in BAD_HANDS:
        words = {"width": "34 numbers", "size": r"3k\+1"}.get(fault, f"count of {fault}")
        with pytest.raises(HandError, match=words):
            ask(getattr(bind(rules), call), np.array(row, dtype))


@pytest.mark.parametrize("count", [257, 2**32 + 1, -255, -1, 1 - 2**63])
def test_a_count_never_wraps_around(count):
    with pytest.raises(HandError, match="count of 9s"):
        ask(riichi_shanten, np.array(counts(m1=1, s9=count), np.int64))


@pytest.mark.parametrize("hand", [np.zeros(34), np.zeros(34, bool), np.zeros((1, 34), int), 5])
def test_other_types_do_not_compile(hand):
    with pytest.raises(numba.TypingError, match="1-D integer array"):
        ask(riichi_shanten, hand)


def test_only_a_ruleset_can_be_bound():
    with pytest.raises(TypeError, match="Ruleset, not str"):
        bind("riichi")


def test_a_loop_counts_no_references():
    assert_agrees(TAIWAN, good_hands(TAIWAN))
    blocks = answer_each.inspect_llvm(answer_each.signatures[0]).split("\n\n")
    hot = [block for block in blocks if "call i32 @mjfast_numba_" in block]
    assert hot
    assert not any("NRT_incref" in block or "atomicrmw" in block for block in hot)


def test_a_bad_hand_in_a_parallel_loop_is_never_silent(capsys):
    @numba.njit(parallel=True)
    def total_shanten(hands):
        total = 0
        for row in numba.prange(len(hands)):
            total += riichi_shanten(hands[row])
        return total

    hands = good_hands(RIICHI)
    assert total_shanten(hands) == RIICHI.shanten_batch(hands).sum()
    for row in (0, -1):
        spoilt = hands.copy()
        spoilt[row, 0] = 5
        # Numba turns an exception on the calling thread into a SystemError, or drops it too.
        with warnings.catch_warnings(record=True) as caught, suppress(SystemError):
            warnings.simplefilter("always")
            total_shanten(spoilt)
        # Free-threaded Python catches only this thread's warnings, and prints the others.
        shown = [f"{one.category.__name__}: {one.message}" for one in caught]
        assert "RuntimeWarning: the count of 1m" in "".join(shown) + capsys.readouterr().err


def test_the_numbers_in_numbas_caches_never_change():
    numbers = [_capi.prepare_rules(rules) for rules in VARIANTS[:7]]
    assert numbers == [1089, 69, 2599, 71, 1145, 1345, 6691]
    faults = 0, 34, "size", "width", "unprepared", "meld", "must_draw", "must_discard"
    assert [-2 - _capi.outcomes_for_numba()[fault] for fault in faults] == [0, *range(34, 41)]


def run_user(folder, *lines, **variables):
    """What a new process prints, with `user` imported."""
    if not (folder / "numba_user.py").exists():
        shutil.copy(Path(__file__).parent / "users" / "numba_user.py", folder)
    start = "import numpy, mjfast, numba_user as user"
    variables |= {"NUMBA_CACHE_DIR": str(folder), "PYTHONPATH": str(PACKAGE.parent)}
    return subprocess.check_output(
        [sys.executable, "-c", "\n".join([start, *lines])],
        cwd=folder,
        env=os.environ | variables,
        text=True,
    ).split()


def test_cached_code_is_used_only_for_the_rules_that_it_was_compiled_with(tmp_path):
    def run(tiles):
        return run_user(
            tmp_path,
            "user.bind(mjfast.RIICHI.replace(tiles='9m1p1234z'))",
            f"user.bind(mjfast.RIICHI.replace(tiles={tiles!r}))",
            "hands = mjfast.parse_batch(['9999m11p22223333z'])",
            "print(user.shanten_of(hands[0]), user.shanten_of_each(hands)[0])",
            "print(*(len(f.stats.cache_hits) for f in (user.shanten_of, user.shanten_of_each)))",
        )

    assert run("9m1p1234z") == ["2", "2", "0", "0"]
    assert run("9m1p1234z") == ["2", "2", "1", "1"]
    assert run("789m1p234z9s") == ["1", "1", "0", "0"]


def test_the_calls_work_with_compiling_switched_off(tmp_path):
    printed = run_user(
        tmp_path,
        "import mjfast.numba; calls = mjfast.numba.bind(mjfast.RIICHI)",
        "ready, full = mjfast.parse_batch(['45p11z', '45p117z'])",
        "print(*calls.useful_tiles(ready), *calls.discard_options(full)[0, :3])",
        NUMBA_DISABLE_JIT="1",
    )
    assert printed == ["0", "8", str(1 << 11 | 1 << 14), "33", "0", "8"]
