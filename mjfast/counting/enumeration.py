"""Every winning pattern, one by one."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjfast import _counting
from mjfast._util.arguments import whole_number
from mjfast._util.plain import Plain
from mjfast._util.quoting import quoted
from mjfast._util.threads import run_tasks, usable_cores
from mjfast.analysis import batches
from mjfast.counting.counts import WinCount, count_all_wins, count_wins
from mjfast.counting.pool import read_pool
from mjfast.games.rules import Rules

# Rows between two looks at Ctrl-C. The hands do not depend on it.
SLICE_ROWS = 1 << 18
# Small enough that the rows are still in cache when they are checked and weighed.
_VERIFY_CHUNK = 1 << 15
_CHUNKS_A_TASK = 32


@dataclass(frozen=True)
class Verification(Plain):
    """The ``patterns`` listed, the ``hands`` behind them, and those the win check ``rejected``."""

    rules: str
    patterns: int
    hands: int
    rejected: int
    expected: WinCount

    @property
    def ok(self) -> bool:
        """Whether the list, the win check and the convolution all agree."""
        found = (self.patterns, self.hands, self.rejected)
        return found == (self.expected.patterns, self.expected.hands, 0)

    def to_dict(self) -> dict[str, Any]:
        """The outcome as JSON-ready values."""
        return super().to_dict() | {"ok": self.ok}


@lru_cache(maxsize=2)
def win_space(rules: Rules) -> _counting.WinSpace:
    pool = read_pool(rules, rules.hand_size)
    return _counting.WinSpace(pool.suits(_counting.Shapes.FITS, capped=rules._flies > 0))


def winning_hands(
    rules: Rules, *, chunk: int = 65536, part: tuple[int, int] = (0, 1)
) -> Iterator[NDArray[np.uint8]]:
    chunk = whole_number("chunk", chunk, 1)
    if not isinstance(part, (tuple, list)) or len(part) != 2:
        raise TypeError(f"part is a pair (i, n), not {quoted(part)}")
    share, shares = whole_number("part's i", part[0], 0), whole_number("part's n", part[1], 1)
    if share >= shares:
        raise ValueError(f"part's i runs from 0 to {quoted(shares - 1)}, not {quoted(share)}")
    patterns = count_all_wins(rules).patterns
    start, stop = (patterns * edge // shares for edge in (share, share + 1))
    return _patterns(rules, _counting.Walk(win_space(rules)), start, stop, chunk)


def _patterns(
    rules: Rules, walk: _counting.Walk, start: int, stop: int, chunk: int
) -> Iterator[NDArray[np.uint8]]:
    for first in range(start, stop, chunk):
        rows = np.empty((min(chunk, stop - first), rules.width), np.uint8)
        for offset in range(0, len(rows), SLICE_ROWS):
            piece = rows[offset : offset + SLICE_ROWS]
            walk.write_patterns(first + offset, len(piece), piece)
        yield rows


def verify_count(
    rules: Rules, *, threads: int | None = None, progress: Callable[[int], object] | None = None
) -> Verification:
    threads = usable_cores() if threads is None else whole_number("threads", threads, 1)
    expected = count_wins(rules)
    listed = count_all_wins(rules).patterns
    space = win_space(rules)
    span = _VERIFY_CHUNK * _CHUNKS_A_TASK
    totals = {"patterns": 0, "hands": 0, "rejected": 0}
    adding = threading.RLock()
    # A thread takes its tasks in rising order, so one walk serves them all.
    own = threading.local()

    def verify_span(number: int) -> None:
        if not hasattr(own, "walk"):
            own.walk = _counting.Walk(space)
        start = number * span
        for rows in _patterns(rules, own.walk, start, min(start + span, listed), _VERIFY_CHUNK):
            rejected = len(rows) - int(np.count_nonzero(batches.is_win_batch(rules, rows)))
            hands = int(batches.ways_batch(rules, rows).sum())
            with adding:
                totals["patterns"] += len(rows)
                totals["hands"] += hands
                totals["rejected"] += rejected
                if progress:
                    progress(len(rows))

    run_tasks(verify_span, -(-listed // span), threads, adding)
    return Verification(rules.name, expected=expected, **totals)
