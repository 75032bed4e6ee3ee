"""How near the other seats are to a win, and on which tiles."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from mjfast._util.frozen import FrozenMap
from mjfast._util.plain import Plain
from mjfast.table.guessing import infer
from mjfast.tiles import TILES, Tile

if TYPE_CHECKING:
    from mjfast.table.actions import Action
    from mjfast.table.views import View


@dataclass(frozen=True)
class Danger(Plain):
    """What the other seats' sets and discards suggest.

    Attributes:
        ready: Each other seat's chance to be one tile from a complete shape.
        tiles: For each kind in play, the chance that somebody can win on it, with enough fan, if it
            is discarded now.
    """

    ready: Mapping[str, float]
    tiles: Mapping[Tile, float]

    def of(self, action: Action) -> float | None:
        """Return the danger of a move's discard, or ``None`` if it makes none."""
        if action.tile is None or action.kind not in ("discard", "ready"):
            return None
        return self.tiles[action.tile]


def danger(view: View) -> Danger:
    """Return who may be ready, and how safe each discard is. The chances fit simulated play."""
    inference, rules = infer(view), view.rules
    threats = {
        seat: inference.threat(index) for index, seat in enumerate(rules.seats) if seat != view.seat
    }

    def chance(tile: Tile) -> float:
        return 1 - math.prod(1 - can_win * waits[tile] for _, can_win, waits in threats.values())

    return Danger(
        ready=FrozenMap({seat: min(ready, 1.0) for seat, (ready, _, _) in threats.items()}),
        tiles=FrozenMap(
            {tile: chance(tile) for tile in TILES[: rules.width] if rules.supply[tile]}
        ),
    )
