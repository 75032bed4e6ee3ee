"""The discards with which a seat gave up a good part of its chance to win."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mjfast.bots.expert.outlook import goal_of

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from mjfast.table.actions import Action
    from mjfast.table.referee import Table
    from mjfast.table.views import View
    from mjfast.tiles import Tile

# A discard is marked if it gives up this share of the best chance, and this much chance in all.
GOOD_PART, WORTH_A_MARK = 0.2, 0.01


@dataclass(frozen=True)
class Mark:
    """At ``table.history[event]``, ``tile`` left less chance in ``draws`` draws than ``better``."""

    event: int
    draws: int
    tile: Tile
    chance: float
    better: Tile
    best_chance: float

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"tile": str(self.tile), "better": str(self.better)}


def review(table: Table, seat: str, progress: Callable[[], object] = lambda: None) -> list[Mark]:
    """Judge each of the seat's discards by ``win_chances``, from what it could see at the time.

    ``progress`` is called for each move of the hand.
    """
    marks = []
    earlier = table.copy()
    while earlier.moves:
        mover, action = earlier.undo()
        if mover == seat and action.kind in ("discard", "ready"):
            assert action.tile is not None
            actions = earlier.legal_actions(seat)
            if mark := _judge(len(earlier.history), earlier.view(seat), actions, action.tile):
                marks.append(mark)
        progress()
    return marks[::-1]


def _judge(event: int, view: View, actions: Sequence[Action], tile: Tile) -> Mark | None:
    allowed = {action.tile for action in actions if action.kind == "discard"}
    if len(allowed) < 2:
        return None
    goal, seen = goal_of(view, long_shots=True), view.seen
    draws = view.tiles_left // len(view.seats)
    chances = {
        c.tile: c for c in goal.win_chances(view.hand, draws, seen=seen) if c.tile in allowed
    }
    best = next(iter(chances.values()), None)
    if best is None or best.tile is None or best.win < WORTH_A_MARK:
        return None
    made = chances.get(tile)
    if made is None or (made.pruned and made is not best):
        # The search left this discard out or cut it short, so it gets a search of its own.
        (made,) = goal.win_chances(view.hand.remove(tile), draws, seen=seen.add(tile))
    if best.win - made.win < max(GOOD_PART * best.win, WORTH_A_MARK):
        return None
    return Mark(event, draws, tile, made.win, best.tile, best.win)
