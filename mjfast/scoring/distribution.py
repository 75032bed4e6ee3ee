"""The exact spread of fan, and of items, over every concealed win."""

from __future__ import annotations

import threading
from collections import Counter, defaultdict
from functools import partial
from math import comb
from typing import TYPE_CHECKING, Any, TypeVar

from mjfast._distribution import SuitHoldings, Summaries
from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast._util.threads import run_tasks
from mjfast.analysis import admission
from mjfast.hand import WIDTH, Hand
from mjfast.scoring.circumstances import pack, situation_of
from mjfast.scoring.scorer import scorer_for

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

    from mjfast.games.rules import Rules
    from mjfast.scoring.circumstances import Situation
    from mjfast.scoring.scorer import Scorer
    from mjfast.tiles import TileLike

    Progress = Callable[[int, int], object]
    Summarise = Callable[[Summaries, int, int], None]

Part = TypeVar("Part")

_SUITS = range(4)  # The honours are the last.
_STEPS = 1000
# A part takes a few hundredths of a second at most, which is how long Ctrl-C waits.
_HOLDINGS_A_PART = 1 << 14
_PAIRS_A_PART = 1 << 22
# Roughly how much longer a case takes for each Fly in it.
_COST_OF_A_FLY = 3


def fan_distribution(rules: Rules, **arguments: Any) -> dict[int, int]:
    return _count_for(rules, "fan_distribution", **arguments)[0]


def item_distribution(rules: Rules, **arguments: Any) -> dict[str, int]:
    return _count_for(rules, "item_distribution", **arguments)[1]


def _count_for(
    rules: Rules,
    call: str,
    *,
    bonus: Hand | Iterable[TileLike] | None,
    threads: int,
    progress: Progress | None,
    **circumstances: Any,
) -> tuple[dict[int, int], dict[str, int]]:
    scorer = scorer_for(rules)
    scorer.refuse_own_items(call)
    threads = whole_number("threads", threads, 1)
    if progress is not None and not callable(progress):
        raise TypeError(f"progress is a function of (done, total), not {quoted(progress)}")
    every_item = dict.fromkeys(scorer.keys, 0)
    if bonus is None:
        bonus = ""
        if rules.options.get("no_bonus") and rules.bonus_tiles:  # It would hide every other item.
            scorer = scorer_for(rules._resolve(rules._game, {"no_bonus": False}, rules._options))
    elif isinstance(bonus, Hand):
        bonus = str(bonus)  # So that a playing tile in it is refused, as in text.
    shown = admission.admit_tiles(rules, Hand((0,) * WIDTH, bonus=bonus))
    situation = situation_of(rules, shown, **circumstances)
    scorer.check_not_won_already(situation)
    by_fan, by_item = count_ways(scorer, situation, rules.options["flies"], threads, progress)
    return by_fan, every_item | by_item


def count_ways(
    scorer: Scorer, win: Situation, wall_flies: int, threads: int, progress: Progress | None
) -> tuple[dict[int, int], dict[str, int]]:
    """The ways by capped fan, and by item. Each number of Fly is a case, and two if one may win."""
    cases = [(flies, False) for flies in range(wall_flies + 1)]
    cases += [(flies, True) for flies in range(1, wall_flies + 1)]
    costs = [_COST_OF_A_FLY**flies for flies, _ in cases]
    count = _Count(scorer, threads, progress)
    suits = count.summarise_suits(1 / 2)
    for (flies, fly_wins), cost in zip(cases, costs, strict=True):
        count.add_case(
            [found.narrow(suit, flies, fly_wins) for suit, found in enumerate(suits)],
            win._replace(flies=flies, self_draw=win.self_draw or fly_wins),
            comb(wall_flies, flies) * (flies if fly_wins else 1),
            cost / sum(costs) / 2,
        )
    if progress:
        progress(_STEPS, _STEPS)
    return dict(sorted(count.by_fan.items())), count.by_item


class _Count:
    """One run. A `share` is how much of the whole a step is, as far as progress goes."""

    def __init__(self, scorer: Scorer, threads: int, progress: Progress | None) -> None:
        self.by_fan = Counter[int]()
        self.by_item = dict.fromkeys(scorer.keys, 0)
        self._scorer, self._threads, self._progress = scorer, threads, progress
        self._done = 0.0

    def summarise_suits(self, share: float) -> list[Summaries]:
        # Backwards, since bamboo, which has the green tiles, can stand for the other suits.
        listed: list[SuitHoldings] = []
        source = {}
        for suit in reversed(_SUITS):
            if not any(holdings.stands_for(suit) for holdings in listed):
                listed.append(SuitHoldings(self._scorer, suit, "nine_gates" in self._scorer.keys))
            source[suit] = next(holdings for holdings in listed if holdings.stands_for(suit))
        found = {}
        for holdings in listed:
            parts = len(holdings) // _HOLDINGS_A_PART + 1
            half = share * len(holdings) / sum(map(len, listed)) / 2
            self._run(holdings.prepare, parts, half)
            found[holdings] = self._gather([(holdings.summarise, parts)], half)
        return [found[source[suit]] for suit in _SUITS]

    def add_case(self, suits: list[Summaries], win: Situation, times: int, share: float) -> None:
        """Count the wins of one case, whose Fly can be chosen in `times` ways."""

        def add(found: tuple[dict[int, int], list[int]]) -> None:
            self.by_fan.update({fan: ways * times for fan, ways in found[0].items()})
            for key, ways in zip(self.by_item, found[1], strict=True):
                self.by_item[key] += ways * times

        share /= 3 * comb(win.flies + 2, 2)  # Three joins, of so many steps each.
        # Suits that the wall lacks go first, and the honours, which merge least, last.
        left, *others = sorted(suits[:-1], key=len)
        for right in others:
            sides = _sharing_flies(left, right, win.flies)
            left = self._gather(((partial(a.join, b), _parts(a, b)) for a, b in sides), share)
        for a, b in _sharing_flies(suits[-1], left, win.flies):
            self._run(partial(a.count_wins, b, pack(win)), _parts(a, b), share, add)

    def _gather(self, steps: Iterable[tuple[Summarise, int]], share: float) -> Summaries:
        """Run steps, each of so many parts, that add summaries. Each thread has its own."""
        by_thread = defaultdict[int, Summaries](partial(Summaries, self._scorer))

        def add_to_own(step: Summarise, part: int, parts: int) -> None:
            step(by_thread[threading.get_ident()], part, parts)

        for step, parts in steps:
            self._run(partial(add_to_own, step), parts, share)
        found, *others = by_thread.values()
        for other in others:
            found.absorb(other)
        return found

    def _run(
        self,
        step: Callable[[int, int], Part],
        parts: int,
        share: float,
        add: Callable[[Part], None] = lambda _: None,
    ) -> None:
        """Do each part of a step, and add its result. Only the caller's thread reports."""
        adding, caller = threading.RLock(), threading.get_ident()

        def task(part: int) -> None:
            found = step(part, parts)
            with adding:
                add(found)
                self._done += share / parts
            if self._progress and threading.get_ident() == caller:
                self._progress(int(_STEPS * self._done), _STEPS)

        run_tasks(task, parts, self._threads, adding)


def _sharing_flies(
    left: Summaries, right: Summaries, flies: int
) -> Iterator[tuple[Summaries, Summaries]]:
    """The two sides, by the Fly that each needs. With fewer left for it, more of a side merges."""
    for on_left in range(flies + 1):
        for on_right in range(flies - on_left + 1):
            yield left.needing(on_left, flies - on_right), right.needing(on_right, flies - on_left)


def _parts(left: Summaries, right: Summaries) -> int:
    return len(left) * len(right) // _PAIRS_A_PART + 1
