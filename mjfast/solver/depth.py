"""How far a search goes. Work is counted, not timed; a unit is a nanosecond or two."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from mjfast._util.quoting import quoted
from mjfast.errors import RulesError

if TYPE_CHECKING:
    from mjfast._solver import Search

# With `detours=None`. The first detour adds far more than any other, so it may take longer.
WORK_WITHOUT_DETOURS = 800_000_000
WORK_FOR_ONE_DETOUR = 300_000_000
WORK_FOR_MORE_DETOURS = 150_000_000
_ENDLESS = 1 << 62

_GROWTH = 30  # What the first detour multiplies memory by, or the next two together.
_MOST_DETOURS = 34  # With so many, a search covers every hand.
_KINDS_KEPT = (2, 4, 6, 9, 13, 34)  # Of each hand's useful draws, in ever lighter pruning.


class Found(NamedTuple):
    outcomes: list[tuple[int | None, list[float], float, float]]
    detours: int
    pruned: bool


def to_depth(search: Search, detours: int, useful: int) -> Found:
    """The draws leave time for only so many `useful` detours."""
    depth, limit, sizes = min(detours, useful), search.most_bytes, [0, 0]
    # The shallower searches cost little, and show early if this one cannot fit.
    for stage in range(depth + 1):
        search.most_bytes = limit // _GROWTH if 2 * stage < depth and stage < 2 else limit
        if _least_next(*sizes[-2:]) > limit or not search.grow(stage, None, _ENDLESS):
            raise RulesError(
                f"a search with detours={quoted(detours)} would need over {limit >> 20} MiB; "
                "ask for fewer detours or draws, or leave detours=None to go as deep as is quick"
            )
        sizes.append(search.memory)
    return Found(search.play(), min(detours, _MOST_DETOURS), pruned=False)


def _least_next(before: int, size: int) -> float:
    """A low guess at the memory for one more detour."""
    return size * min(size / before / 3, 40) if before else 0


def within_budget(search: Search, useful: int, kinds: int, work: int | None) -> Found:
    """One detour after another, for as long as the next is likely to fit."""
    most = work or WORK_WITHOUT_DETOURS
    if not search.grow(0, None, most // 2):
        return _pruned(search, most)
    found, before = Found(search.play(), 0, pruned=False), 0
    for detours in range(1, useful + 1):
        most = work or (WORK_FOR_ONE_DETOUR if detours == 1 else WORK_FOR_MORE_DETOURS)
        last, before = search.work - before, search.work
        # A detour may be a draw of any kind in the wall, so it multiplies the work by about that.
        growth = kinds * 3 // 2 if detours == 1 else kinds * 2 // 3
        if before + growth * last > most or not search.grow(detours, None, most):
            break
        found = Found(search.play(), detours, pruned=False)
    return found


def _pruned(search: Search, most_work: int) -> Found:
    """Follows one discard of each hand, and as many kinds of draw as fit."""
    search.grow(0, 1, _ENDLESS)
    outcomes = search.play()
    for kinds in _KINDS_KEPT:
        if not search.grow(0, kinds, most_work):
            break
        outcomes = search.play()
    return Found(outcomes, 0, pruned=True)
