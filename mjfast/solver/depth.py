"""How far a search goes. Work is counted, not timed; a unit is a nanosecond or two."""

from __future__ import annotations

from typing import NamedTuple

from mjfast._solver import Search
from mjfast._util.limits import MOST_SEARCH_WORK
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError

# With `detours=None`. The first detour adds far more than any other, so it may take longer.
WORK_WITHOUT_DETOURS = 400_000_000
WORK_FOR_ONE_DETOUR = 300_000_000
WORK_FOR_MORE_DETOURS = 150_000_000
WORK_FOR_GUIDED_SEARCH = 150_000_000

_GROWTH = 30  # What the first detour multiplies memory by, or the next two together.
_MOST_DETOURS = 34  # With so many, a search covers every hand.


class Found(NamedTuple):
    outcomes: list[tuple[int | None, list[float], float, float]]
    detours: int
    pruned: bool


def to_depth(search: Search, detours: int, useful: int) -> Found:
    """Only so many `useful` detours leave time to win, and one more to be ready."""
    depth, most_bytes = min(detours, useful + 1), search.most_bytes
    sizes, stage = [0, 0], 0
    # The shallower searches cost little, and show early if this one cannot fit.
    while True:
        is_early = 2 * stage < depth and stage < 2
        search.most_bytes = most_bytes // _GROWTH if is_early else most_bytes
        if _least_next(*sizes[-2:]) > most_bytes or not search.grow(stage, MOST_SEARCH_WORK):
            less = "fewer detours or draws" if detours else "fewer draws"
            raise RulesError(
                f"a search with detours={quoted(detours)} would need over {most_bytes >> 20} MiB, "
                f"or more work than one call may take; ask for {less}, or leave "
                "detours=None to go as deep as is quick"
            )
        if stage == depth:
            return Found(search.play(), min(detours, _MOST_DETOURS), pruned=False)
        sizes.append(search.memory)
        # A graph that has all but stopped growing needs no more trials.
        stage = depth if stage and sizes[-1] < 1.2 * sizes[-2] else stage + 1


def _least_next(before: int, last: int) -> float:
    """A low guess at the memory for one more detour."""
    return last * min(last / before / 3, 40) if before else 0


def within_budget(search: Search, useful: int, kinds: int) -> Found:
    """Every move, to as many detours as are likely to fit; too few make way for a guided search."""
    # A detour may be a draw of any kind in the wall, so it multiplies the work by about that.
    growth = kinds * 3 // 2
    # Where bonus tiles move the goal, the first detour goes on preparing for them.
    # More go on reaching the likely wins, where the nearest need Fly that are not in hand.
    needed = min(useful, (1 if search.levels == 1 else 2) + search.fly_lead)
    most = WORK_FOR_ONE_DETOUR if needed < 2 else WORK_FOR_GUIDED_SEARCH // 4
    found, detours, before = None, 0, search.work
    fits = search.grow(0, before + (most // growth if useful else WORK_WITHOUT_DETOURS))
    while fits:
        found = Found(search.play(), detours, pruned=False)
        last, before = search.work - before, search.work
        detours += 1
        fits = detours <= useful and before + growth * last <= most and search.grow(detours, most)
        most, growth = WORK_FOR_MORE_DETOURS, kinds * 2 // 3
    if found and found.detours >= needed:
        return found
    search.grow_guided(WORK_FOR_GUIDED_SEARCH)
    guided = Found(search.play(), 0, pruned=True)
    return found if found and _best(found, search) >= _best(guided, search) else guided


def _best(found: Found, search: Search) -> float:
    return max(points if search.for_points else sum(wins) for _, wins, _, points in found.outcomes)
