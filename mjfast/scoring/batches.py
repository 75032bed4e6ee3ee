"""Scoring many wins at once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from mjfast._fan import FIELDS
from mjfast._util.arguments import read_flag, whole_number
from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_OWN_ITEMS
from mjfast._util.plain import Plain
from mjfast._util.threads import run_tasks
from mjfast.analysis import admission
from mjfast.analysis.batches import admit_batch
from mjfast.columns.rows import at_row, masks_errors, per_row, with_mask
from mjfast.columns.sources import as_source
from mjfast.columns.text import winning_tiles
from mjfast.errors import ScoreError
from mjfast.hand import WIDTH, Hand
from mjfast.scoring import calls
from mjfast.scoring.circumstances import (
    FLAGS,
    STATED,
    VALUES,
    check_winning_tile,
    not_the_marked_tile,
    read_count,
    read_extra,
    situation_of,
    unpack,
)
from mjfast.scoring.scorer import scorer_for
from mjfast.tiles import Tile

if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from numpy.typing import DTypeLike, NDArray

    from mjfast.columns.hands import Hands
    from mjfast.columns.rows import Errors, Fault
    from mjfast.columns.sources import HandsLike
    from mjfast.games.rules import Rules
    from mjfast.scoring.scorer import Scorer

# A slice takes a few hundredths of a second at most, which is how long Ctrl-C waits.
_SLICE_ROWS = 1 << 13
_NO_TILES = Hand((0,) * WIDTH)


@dataclass(frozen=True, eq=False)
class ScoreBatch(Plain):
    """What `Score` says of each row, as arrays. In `to_dict()`, a masked row is None.

    Attributes:
        fan: The value, capped at the limit.
        uncapped_fan: The value before the cap.
        meets_minimum: Whether the hand may be declared.
        items: For each item in force, and each name in `extra`, the fan that it has in each row's
            breakdown: 0 where it was not earned, or was replaced.
    """

    fan: NDArray[np.int32]
    uncapped_fan: NDArray[np.int32]
    meets_minimum: NDArray[np.bool_]
    items: Mapping[str, NDArray[np.int32]]


def score_batch(
    rules: Rules, hands: HandsLike, *, threads: int, errors: Errors, **arguments: Any
) -> ScoreBatch:
    scorer = scorer_for(rules)
    scorer.refuse_own_items("score_batch")
    threads, masked = whole_number("threads", threads, 1), masks_errors(errors)
    source = as_source(hands)
    parsed, bad = admit_batch(rules, source)
    rows = _Rows(rules, scorer, parsed, arguments)
    for row, tile in winning_tiles(source).items():
        if tile != (win := rows.wins.item(row)):
            rows.faults.setdefault(row, at_row(not_the_marked_tile(Tile(win), tile), row))
    bad[list(rows.faults)] = True
    uncapped_fan, limit_hands = np.zeros(len(bad), np.int32), np.zeros(len(bad), np.uint8)
    item_fan = np.zeros((len(scorer.keys), len(bad)), np.int32)
    score_rows = partial(
        scorer.score_rows,
        counts=parsed._counts,
        melds=parsed._melds,
        bonus=parsed._bonus,
        wins=rows.wins,
        stated=rows.stated,
        players=len(rules.seats),
        check=rows.check,
        bad=bad,
        uncapped_fan=uncapped_fan,
        limit_hands=limit_hands,
        item_fan=item_fan,
    )

    items, extras = dict(zip(scorer.keys, item_fan, strict=True)), rows.extra_fan()

    def score_slice(number: int) -> None:
        span = slice(number * _SLICE_ROWS, min((number + 1) * _SLICE_ROWS, len(bad)))
        score_rows(span.start, span.stop)
        for name in extras.keys() & items:  # An item cannot be both earned and extra.
            bad[span] |= np.logical_and(items[name][span], extras[name][span])
        if not masked and bad[span].any():
            raise rows.fault_in(span.start + int(bad[span].argmax()))

    run_tasks(score_slice, -(-len(bad) // _SLICE_ROWS), threads)
    for name, extra_fan in extras.items():
        extra_fan[limit_hands > 0] = 0  # They replace all other fan.
        items[name] = items.get(name, 0) + extra_fan
        uncapped_fan += extra_fan
    fan = np.minimum(uncapped_fan, scorer.limit) if scorer.limit else uncapped_fan.copy()
    shown: Callable[[Any], Any] = partial(with_mask, bad=bad) if masked else np.asarray
    return ScoreBatch(
        shown(fan),
        shown(uncapped_fan),
        shown(fan >= scorer.minimum),
        FrozenMap({key: shown(array) for key, array in items.items()}),
    )


class _Rows:
    """The arguments of `score` for each row, read into arrays."""

    def __init__(
        self, rules: Rules, scorer: Scorer, hands: Hands, arguments: dict[str, Any]
    ) -> None:
        self._rules, self._scorer, self._hands = rules, scorer, hands
        self._checked = _checked_for(rules)
        self.faults: dict[int, Fault] = {}
        self.stated = np.zeros(len(hands), np.uint64)
        for name in STATED:
            self.stated |= self._column(name, arguments[name], partial(self._bits, name), np.uint64)
        self.wins = self._column("win", arguments["win"], Tile, np.uint8)
        self._column("streak", arguments["streak"], partial(read_count, role="streak"), np.int64)
        self._extras: list[Mapping[str, int]] = [{}]
        self._which_extra = self._column("extra", arguments["extra"], self._note_extra, np.intp)

    def _column(
        self, name: str, value: Any, read: Callable[[Any], int], dtype: DTypeLike
    ) -> NDArray[Any]:
        column, faults = per_row(name, value, len(self._hands), read, dtype)
        self.faults = faults | self.faults
        return column

    def _bits(self, name: str, cell: Any) -> int:
        """A circumstance in its place in a packed situation."""
        at = FIELDS[name][0]
        if name in FLAGS:
            return read_flag(cell, name) << at
        alone = situation_of(self._rules, _NO_TILES, **{name: cell})
        return VALUES[name].index(getattr(alone, name)) << at

    def _note_extra(self, cell: Any) -> int:
        self._extras.append(read_extra(cell))
        return len(self._extras) - 1

    def extra_fan(self) -> dict[str, NDArray[np.int32]]:
        names = dict.fromkeys(name for extra in self._extras for name in extra)
        if len(names) > MOST_OWN_ITEMS:
            raise ScoreError(f"extra has at most {MOST_OWN_ITEMS} names in all, not {len(names):,}")
        by_cell = {name: [extra.get(name, 0) for extra in self._extras] for name in names}
        return {name: np.array(fan, np.int32)[self._which_extra] for name, fan in by_cell.items()}

    def _circumstances(self, row: int) -> dict[str, Any]:
        stated = int(self.stated[row])
        return {name: unpack(stated, name) for name in STATED}

    def check(self, row: int, question: tuple[int, int]) -> bool:
        """Whether the circumstances of a row suit its hand."""
        if question not in self._checked:
            hand = self._hands[row]
            try:
                situation = situation_of(self._rules, hand, **self._circumstances(row))
                check_winning_tile(hand, Tile(int(self.wins[row])), situation)
                self._scorer.check_not_won_already(situation)
            except ValueError:
                self._checked[question] = False
            else:
                self._checked[question] = True
        return self._checked[question]

    def fault_in(self, row: int) -> Fault:
        """The error that `score` gives for a bad row."""
        try:
            hand = admission.validate(self._rules, self._hands._hand(row))
            if row in self.faults:
                return self.faults[row]
            win, extra = int(self.wins[row]), self._extras[self._which_extra[row]]
            calls.score(self._rules, hand, win, self._circumstances(row), extra=extra)
        except (ValueError, TypeError) as error:
            return at_row(error, row)
        raise AssertionError(f"row {row} was refused, but score accepts it")


@lru_cache(maxsize=64)
def _checked_for(rules: Rules) -> dict[tuple[int, int], bool]:
    """The answers of `_Rows.check`. Threads that race store equal ones."""
    return {}
