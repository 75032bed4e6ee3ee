"""Checks that need a process of their own: they could crash, hang, or must come first in one."""

import contextlib
import ctypes
import mmap
import os
import re
import signal
import sys
import threading
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import mjfast
from mjfast import MALAYSIA_3P, RIICHI, TAIWAN

CALLS = {"is_win": 0, "shanten": 0, "waits": 1, "useful_tiles": 1, "discard_options": 0}
MB = 2**20


def _arrays(result):
    return (result,) if isinstance(result, np.ndarray) else (result.shanten, result.outs)


def bytes_of(result):
    return b"".join(array.tobytes() for array in _arrays(result))


def cases(n):
    """(ruleset, name of a call, n rows for it)."""
    for rules in mjfast.RULESETS:
        for call, short_by in CALLS.items():
            yield rules, call, rules.deal_batch(n, size=rules.hand_size - short_by, seed=1)


def path_and_checksum():
    answers = b"".join(bytes_of(getattr(r, f"{call}_batch")(rows)) for r, call, rows in cases(500))
    return f"{mjfast.simd()} {zlib.crc32(answers)}"


def between_guard_pages(pages):
    """Bytes that have an unreadable page on either side."""
    memory = np.frombuffer(mmap.mmap(-1, (pages + 2) * mmap.PAGESIZE), np.uint8)
    mprotect = ctypes.CDLL(None).mprotect
    mprotect.argtypes = [ctypes.c_void_p, ctypes.c_size_t, ctypes.c_int]
    for page in (0, pages + 1):
        assert mprotect(memory.ctypes.data + page * mmap.PAGESIZE, mmap.PAGESIZE, 0) == 0
    return memory[mmap.PAGESIZE : -mmap.PAGESIZE]


def at_each_edge(memory, rows):
    for start in (0, len(memory) - rows.nbytes):
        placed = np.ndarray(rows.shape, rows.dtype, memory, start)
        placed[:] = rows
        yield placed


def guard_pages():
    memory = between_guard_pages(32)
    for rules, call, rows in cases(256):
        runs = [getattr(rules, f"{call}_batch"), rules.ways_batch]
        without_fly = rows[~rows[:, 34:].any(1), :34]
        for good in (rows, without_fly, np.pad(without_fly, [(0, 0), (0, 1)])):
            for dtype, n in (
                (t, n) for t in ("u1", "i2", ">i4", "i8") for n in (1, 8, 31, 32, 64, 129, 256)
            ):
                for placed in at_each_edge(memory, good[:n].astype(dtype)):
                    for run in runs:
                        assert bytes_of(run(placed)) == bytes_of(run(good[:n]))
                        assert bytes_of(run(placed[::-1])) == bytes_of(run(good[:n][::-1]))
                    assert getattr(rules, call)(placed[-1]) == getattr(rules, call)(good[:n][-1])
                    assert mjfast.format_batch(placed[-2:]) == mjfast.format_batch(good[:n][-2:])


def read_past_a_guard_page():
    memory = between_guard_pages(1)
    return ctypes.string_at(memory.ctypes.data, len(memory) + 1)


def after_fork():
    rows = TAIWAN.deal_batch(300_000, seed=1)
    expected = TAIWAN.shanten_batch(rows, threads=3)
    if child := os.fork():
        assert os.waitpid(child, 0)[1] == 0
        return
    signal.alarm(60)
    same = np.array_equal(TAIWAN.shanten_batch(rows, threads=3), expected)
    os._exit(0 if same and MALAYSIA_3P.is_win("1111z1j") else 1)


def ctrl_c(threads):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    rows = np.broadcast_to(RIICHI.parse_batch(["11m"]), (400_000_000, 34))
    out = np.zeros(len(rows), bool)  # the system backs only the pages that get written

    def press_once_it_has_begun():
        while not out[0]:
            time.sleep(0.001)
        signal.raise_signal(signal.SIGINT)

    presser = threading.Thread(target=press_once_it_has_begun, daemon=True)
    presser.start()
    with contextlib.suppress(KeyboardInterrupt):
        RIICHI.is_win_batch(rows, out=out, threads=threads)
        raise AssertionError("the call ran to its end")
    presser.join()
    assert threading.active_count() == 1, "workers outlived the call"
    assert out[::10_000].mean() < 0.5, "the call was interrupted only once it was done"
    assert RIICHI.is_win_batch(rows[:999]).all()


def other_threads_run_meanwhile():
    rows = np.tile(RIICHI.parse_batch(["11m"]), (2_000_000, 1))
    out = np.zeros(len(rows), np.int8)
    seen_under_way = threading.Event()

    def watch():
        while out[0] == out[-1]:
            time.sleep(0.0002)
        seen_under_way.set()

    sys.setswitchinterval(1000)  # so the watcher runs only if the call lets go of the GIL
    threading.Thread(target=watch, daemon=True).start()
    for _ in range(100):
        out[0] = out[-1] = 0
        RIICHI.shanten_batch(rows, out=out)
        if seen_under_way.is_set():
            return
    raise AssertionError("no other thread ran during a batch")


def race_to_first_use():
    full = np.zeros((200, 34), np.uint8)
    full[:, [9, 10, 11, 12, 13, 27, 33]] = [4, 1, 1, 2, 1, 3, 2]
    jobs = [
        job
        for rules in mjfast.RULESETS
        for job in (
            lambda r=rules: (r.is_win("123p11z"), r.shanten("1111z")),
            lambda r=rules: bytes_of(r.discard_options_batch(full)),
            lambda r=rules: bytes_of(r.shanten_batch(full)) + bytes_of(r.is_win_batch(full)),
            lambda r=rules: (r.count_wins(), bytes_of(r.sample_wins(9, seed=1))),
        )
    ]
    start = threading.Barrier(len(jobs))

    def race(job):
        start.wait()
        return job()

    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(len(jobs)) as pool:
        assert list(pool.map(race, jobs)) == [job() for job in jobs]


def _memory(field):
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", status)[1])


@contextlib.contextmanager
def _growing_at_most(limit, field="VmHWM"):
    before = _memory(field)
    yield
    assert _memory(field) - before <= limit, f"grew by {(_memory(field) - before) / MB:.1f} MB"


def memory_of_tables():
    with _growing_at_most(24 * MB, "RssAnon"):
        for rules, call, rows in cases(100):
            getattr(rules, f"{call}_batch")(rows)
            getattr(rules, call)(rows[0])


def memory_of_batches():
    row = TAIWAN.deal_batch(1, seed=1)[0]
    n = 2_000_000
    out = np.ones(n, np.int8)
    forms = [
        np.tile(row, (n, 1)),
        np.broadcast_to(row.astype(">i8"), (n, 34)),
        np.broadcast_to(np.tile(row, (1000, 1)), (n // 1000, 1000, 34)).swapaxes(0, 1),
        [row.tolist()] * (n // 4),
    ]
    TAIWAN.shanten_batch([row])
    with _growing_at_most(12 * MB):
        for rows in forms:
            shape = rows.shape[:-1] if isinstance(rows, np.ndarray) else (len(rows),)
            for threads in (1, 2):
                TAIWAN.shanten_batch(
                    rows, out=out[: np.prod(shape)].reshape(shape), threads=threads
                )


def memory_of_listing():
    next(TAIWAN.winning_hands())
    with _growing_at_most(32 * MB):
        assert sum(map(len, TAIWAN.winning_hands())) == TAIWAN.count_wins().patterns


def memory_of_single_calls(n):
    ready, full = "123456p11z555z66z", "123456p11z555z66z1j"
    row = MALAYSIA_3P.parse_batch([full])[0]
    counts = row.tolist()

    def calls(n):
        for _ in range(n // 4):
            MALAYSIA_3P.is_win(counts), MALAYSIA_3P.shanten(counts)
            MALAYSIA_3P.is_win(full), MALAYSIA_3P.shanten(row)
        for _ in range(n // 100):
            MALAYSIA_3P.waits(ready), MALAYSIA_3P.useful_tiles(ready, seen="1p")
            MALAYSIA_3P.discard_options(full), MALAYSIA_3P.shanten_batch(row[None])
            with contextlib.suppress(mjfast.HandError):
                TAIWAN.is_win(list(counts))

    calls(10_000)
    with _growing_at_most(MB):
        calls(n)
