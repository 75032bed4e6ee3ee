"""Read and check the parts of a hand: its counts, its declared sets and its bonus tiles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Sized
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeAlias

from mjfast import notation
from mjfast._hands import plain_counts
from mjfast._util.arguments import read_integer
from mjfast._util.limits import MOST_TILES_GIVEN
from mjfast._util.quoting import one_line, quoted
from mjfast.errors import HandError
from mjfast.melds import Meld, meld_from_written
from mjfast.notation.frames import computed, is_column, is_frame, listed_counts
from mjfast.tiles import FLY, KINDS, MOST_COPIES, TILES, Tile, TileLike, items_of, read_tiles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Counts: TypeAlias = "Sequence[int] | NDArray[np.integer[Any]]"
Parts: TypeAlias = tuple[tuple[int, ...], tuple[Meld, ...], tuple[Tile, ...]]

WIDTH = KINDS + 1

_MELD_ORDER = attrgetter("faces", "tiles", "concealed")


def read_counts(counts: Counts) -> tuple[int, ...]:
    """Return 34 or 35 counts, in a list, tuple, bytes or column of integers, as 35 checked ones."""
    return plain_counts(counts) or _checked_counts(values_of(counts))


def values_of(hand: Any) -> Sequence[Any]:
    """Return the items of a hand that is given as a sequence: counts, or names of tiles."""
    if isinstance(hand, (tuple, list, bytes, bytearray)):
        return hand
    hand = computed(hand)
    if isinstance(hand, str):
        raise TypeError("counts are integers, not text; Hand.parse reads text")
    if getattr(hand, "ndim", 1) != 1 or is_frame(hand):
        raise TypeError(
            f"the counts of one hand have one dimension, not {getattr(hand, 'ndim', 2)}"
        )
    if isinstance(hand, range) or not (is_column(hand) or hasattr(hand, "tolist")):
        raise TypeError(
            "a hand is text, a Hand, or counts in a list, tuple, bytes or integer array, "
            f"not {type(hand).__name__}"
        )
    if getattr(getattr(hand, "dtype", None), "kind", "i") not in "iuOUT" and len(hand):
        raise TypeError(f"counts are integers, not {one_line(str(hand.dtype))}")
    if isinstance(hand, Sized) and len(hand) > MOST_TILES_GIVEN:
        raise HandError(f"counts are 34 numbers, or 35 with Fly, not {len(hand)}")
    return listed_counts(hand)


def _checked_counts(values: Sequence[Any]) -> tuple[int, ...]:
    """Read what is not plain, and work out what is wrong."""
    if plain := plain_counts(values):
        return plain
    if isinstance(values, (bytes, bytearray)) and max(values, default=0) >= ord("A"):
        raise HandError("bytes are read as counts; if these are text, decode them first")
    types = set(map(type, values))
    if any(issubclass(kind, str) for kind in types):
        raise TypeError("counts are integers, not str; for a list of tiles, use Hand.from_tiles")
    if types == {bool}:
        raise TypeError("counts are integers, not bool")
    counts = [
        int(value) if type(value) is bool else read_integer(value, "counts are integers")
        for value in values[: WIDTH + 1]
    ]
    if len(counts) not in (KINDS, WIDTH):
        raise HandError(
            f"counts are 34 numbers, or 35 with Fly, not {len(values)}; "
            "for a list of tiles, use Hand.from_tiles or Hand.from_ids"
        )
    for tile, count in zip(TILES, counts, strict=False):
        if count < 0:
            raise HandError(f"the count of {tile} is negative: {quoted(count)}", tile=tile)
        if count > MOST_COPIES[tile]:
            raise too_many(tile, count)
    return (*counts, 0)[:WIDTH]


def too_many(tile: Tile, copies: int) -> HandError:
    """Return the error for more copies of a tile than a set of tiles has."""
    limit = "is only one" if tile > FLY else "are at most eight" if tile == FLY else "are only four"
    return HandError(f"{quoted(copies)} copies of {tile}, but there {limit}", tile=tile)


def read_melds(melds: Iterable[Meld | str]) -> tuple[Meld, ...]:
    """Return sets, or their text, in canonical order."""
    if type(melds) is tuple and not melds:
        return ()
    if isinstance(melds, (str, Meld)):
        raise TypeError("melds is a list of sets, such as ['[123p]', '[555z]']")
    given = items_of(melds.keys() if isinstance(melds, Mapping) else melds, "sets")
    declared = [meld if isinstance(meld, Meld) else Meld.parse(meld) for meld in given]
    declared.sort(key=_MELD_ORDER)
    return tuple(declared)


def read_bonus(bonus: Iterable[TileLike]) -> tuple[Tile, ...]:
    """Return bonus tiles sorted, refusing any other tile and any repeat."""
    if type(bonus) is tuple and not bonus:
        return ()
    tiles = sorted(read_tiles(bonus))
    if tiles and tiles[0] <= FLY:
        raise HandError(f"{tiles[0]} is not a bonus tile", tile=tiles[0])
    if len(set(tiles)) < len(tiles):
        repeated = max(tiles, key=tiles.count)
        raise too_many(repeated, tiles.count(repeated))
    return tuple(tiles)


def copies_among(counts: Sequence[int], melds: Sequence[Meld], tile: Tile) -> int:
    """Return the physical copies of a playing tile in the concealed tiles and the sets."""
    copies = counts[tile]
    for meld in melds:
        copies += meld.tiles.count(tile)
    return copies


def check_copies(counts: tuple[int, ...], melds: tuple[Meld, ...]) -> None:
    """Refuse too many copies of a tile among the concealed tiles and the sets together."""
    held = list(counts)
    for meld in melds:
        for tile in meld.tiles:
            held[tile] += 1
            if held[tile] > MOST_COPIES[tile]:
                raise too_many(tile, copies_among(counts, melds, tile))


def parse_parts(text: str) -> Parts:
    """Return the parts of a hand written in any spelling, slowly, or say why it is none."""
    loose, sets, _ = notation.parse(text)
    melds = [meld_from_written(written) for written in sets]
    placed = loose + [tile for written in sets for tile in written.tiles]
    held = [0] * len(TILES)
    for tile, position in sorted(placed, key=attrgetter("position")):
        held[tile] += 1
        if held[tile] > MOST_COPIES[tile]:
            reason = str(too_many(TILES[tile], sum(other.tile == tile for other in placed)))
            raise notation.fault_at(position, reason, tile=TILES[tile])
    for meld in melds:
        for tile in meld.tiles:
            held[tile] -= 1
    bonus = tuple(tile for tile in TILES[WIDTH:] if held[tile])
    return tuple(held[:WIDTH]), read_melds(melds), bonus
