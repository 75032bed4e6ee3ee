"""The things that ``distribution`` can measure of a hand."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.tiles import FLY, KINDS, TILES, Tile, TileLike, read_tiles

_NAMED = ("shanten", "outs", "useful", "suits")
_EVERY_KIND = TILES[:KINDS]


@dataclass(frozen=True, repr=False)
class TileMeasure:
    """What ``copies`` and ``kinds`` return. Its ``str`` names a column, and measures the same."""

    tiles: tuple[Tile, ...]
    at_least: int | None  # None counts copies

    def worth(self, copies: int) -> int:
        """What so many copies of one of its tiles add to the measure."""
        return copies if self.at_least is None else int(copies >= self.at_least)

    def __str__(self) -> str:
        tiles = str(Hand.from_tiles(self.tiles))
        if self.at_least is None:
            return f"copies:{tiles}"
        tiles = "" if self.tiles == _EVERY_KIND else tiles
        return f"kinds:{tiles}:{self.at_least}".removesuffix(":1").removesuffix(":")

    def __repr__(self) -> str:
        tiles = repr(str(Hand.from_tiles(self.tiles)))
        if self.at_least is None:
            return f"copies({tiles})"
        arguments = [tiles] * (self.tiles != _EVERY_KIND)
        arguments += [f"at_least={self.at_least}"] * (self.at_least != 1)
        return f"kinds({', '.join(arguments)})"


Measure = str | TileMeasure


def copies(tiles: Iterable[TileLike]) -> TileMeasure:
    """A measure for ``distribution``: how many of a hand's concealed tiles are of these kinds."""
    return TileMeasure(_read_kinds(tiles), None)


def kinds(tiles: Iterable[TileLike] | None = None, at_least: int = 1) -> TileMeasure:
    """A measure for ``distribution``: how many of these kinds a hand conceals at least so often.

    By default they are all 34 kinds, which leaves out Fly.
    """
    counted = _EVERY_KIND if tiles is None else _read_kinds(tiles)
    return TileMeasure(counted, whole_number("at_least", at_least, 1))


def _read_kinds(tiles: Iterable[TileLike]) -> tuple[Tile, ...]:
    found = tuple(sorted(set(read_tiles([tiles] if isinstance(tiles, Tile) else tiles))))
    if not found:
        raise HandError("a measure needs at least one tile to count")
    if found[-1] > FLY:
        raise HandError(
            f"{found[-1]} is a bonus tile, which a deal replaces; see bonus_distribution",
            tile=found[-1],
        )
    return found


def read_measure(measure: object) -> Measure:
    """A measure, or the one that a name such as ``kinds:1234567z:2`` stands for."""
    if isinstance(measure, TileMeasure):
        return measure
    if not isinstance(measure, str):
        raise TypeError(
            f"a measure is a name, copies(...) or kinds(...), not {type(measure).__name__}"
        )
    match measure.split(":"):
        case [name] if name in _NAMED:
            return name
        case ["copies", tiles]:
            return copies(tiles)
        case ["kinds"]:
            return kinds()
        case ["kinds", tiles]:
            return kinds(tiles or None)
        case ["kinds", tiles, at_least] if at_least.isdecimal():
            return kinds(tiles or None, int(at_least))
    raise ValueError(
        f"there is no measure {quoted(measure)}; there are {', '.join(_NAMED)}, "
        "copies:TILES, kinds, kinds:TILES and kinds:TILES:AT_LEAST"
    )
