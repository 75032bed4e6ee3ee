"""The decisions of a hand that ``advise`` would change."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from mjfast._util.plain import Plain
from mjfast.bots.advice import Advice, advise
from mjfast.table.actions import Action
from mjfast.table.referee import Table
from mjfast.table.seeds import Seed, read_seed

if TYPE_CHECKING:
    from collections.abc import Callable


@dataclass(frozen=True)
class Mistake(Plain):
    """A decision for which ``advise`` has a better move.

    Attributes:
        event: It was made just before ``table.history[event]``.
        action: The move that was made.
        better: The best move.
        loss: The points by which the best move leads; ``made.error`` is its standard error.
        made: The advice on ``action``.
        best: The advice on ``better``.
    """

    event: int
    action: Action
    better: Action
    loss: float
    made: Advice
    best: Advice


def review(
    table: Table,
    seat: str,
    *,
    playouts: int | None = None,
    seed: Seed | None = None,
    threads: int = 1,
    progress: Callable[[], object] | None = None,
) -> tuple[Mistake, ...]:
    """Return the seat's decisions that ``advise`` would change, from what it could see at the time.

    The options are those of ``advise``, for each decision. ``progress`` is called once for each of
    ``table.moves``.
    """
    if not isinstance(table, Table):
        raise TypeError(f"review takes a Table, not {type(table).__name__}")
    name, seed = table.view(seat).seat, read_seed(seed)
    if name is None:
        raise ValueError("a spectator makes no decisions to review")
    mistakes = []
    earlier = table.copy()
    while earlier.moves:
        mover, action = earlier.undo()
        if mover == name and len(earlier.legal_actions(name)) > 1:
            advice = advise(earlier.view(name), playouts=playouts, seed=seed, threads=threads)
            best, made = advice[0], next(one for one in advice if one.action is action)
            if loss := best.points - made.points:
                mistakes.append(
                    Mistake(len(earlier.history), action, best.action, loss, made, best)
                )
        if progress:
            progress()
    return tuple(reversed(mistakes))
