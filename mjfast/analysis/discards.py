"""What one hand needs: its waits, its useful tiles and its best discards."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mjfast import _core, _single
from mjfast._util.frozen import FrozenMap
from mjfast.analysis import admission
from mjfast.hand import Hand, HandLike, as_tiles
from mjfast.tiles import Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mjfast.games.rules import Rules


@dataclass(frozen=True, slots=True)
class DiscardOption:
    """What discarding ``tile`` leaves. ``outs`` is the sum of the copies in ``useful``."""

    tile: Tile
    shanten: int
    useful: Mapping[Tile, int]
    outs: int

    def to_dict(self) -> dict[str, Any]:
        """The option as JSON-ready values."""
        return {
            "tile": str(self.tile),
            "shanten": self.shanten,
            "useful": {str(tile): copies for tile, copies in self.useful.items()},
            "outs": self.outs,
        }


class _UsefulTiles(FrozenMap[Tile, int]):
    """Built when it is first read, since most callers look at few of a hand's options."""

    __slots__ = ("_left", "_tiles")

    _tiles: int  # a bit for each
    _left: bytes  # the copies of every tile

    def __getattr__(self, name: str) -> Any:
        if name != "_items":
            raise AttributeError(name)
        self._items = _single.useful_items(self._tiles, self._left)
        return self._items


def waits(rules: Rules, hand: HandLike) -> tuple[Tile, ...]:
    return _single.waits(rules, hand)


def useful_tiles(rules: Rules, hand: HandLike, *, seen: HandLike | None = None) -> dict[Tile, int]:
    useful = _single.useful_copies(rules, hand, seen)
    if useful is None:
        return useful_tiles(rules, hand, seen=_checked_seen(rules, hand, seen))
    return useful


def discard_options(
    rules: Rules, hand: HandLike, *, seen: HandLike | None = None
) -> tuple[DiscardOption, ...]:
    options = _single.discard_options(rules, hand, seen, DiscardOption, _UsefulTiles)
    if options is None:
        return discard_options(rules, hand, seen=_checked_seen(rules, hand, seen))
    return options


def best_discards(shanten: NDArray[Any], outs: NDArray[Any]) -> NDArray[np.int8]:
    """For each hand of a ``DiscardBatch``, the tile that ``discard_options`` puts first."""
    import numpy as np

    best = np.empty(shanten.shape[:-1], np.int8)
    rows = np.require(shanten, np.int8, ("C", "A")), np.require(outs, np.int16, ("C", "A"))
    _core.best_discards(*rows, best.size, shanten.shape[-1], best)
    if isinstance(shanten, np.ma.MaskedArray):
        return np.ma.MaskedArray(best, np.ma.getmaskarray(shanten)[..., 0].copy())
    return best


def _checked_seen(rules: Rules, hand: HandLike, seen: Any) -> Hand:
    """What compiled code declined, as a Hand that it takes, or else the reason."""
    shown = as_tiles(seen)
    admission.tiles_left(rules, admission.admit(rules, hand), shown)
    return shown
