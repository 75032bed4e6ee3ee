"""Declared sets: chows, pungs and kongs."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple, NoReturn, SupportsIndex, final

from mjfast._util.arguments import read_flag
from mjfast.errors import HandError
from mjfast.notation import WrittenSet, fault_at, format_tiles, parse, unicode_tiles
from mjfast.notation.spellings import NAMES
from mjfast.tiles import FLY, TILES, Tile, TileLike, read_ids, read_tiles

MeldKind = Literal["chow", "pung", "kong"]
Tiles = tuple[Tile, ...]

# The kinds of set in `Hands.melds`.
_CHOW, _PUNG, _KONG, _CONCEALED_KONG = 1, 2, 3, 4
_NUMBERS = {"chow": _CHOW, "pung": _PUNG, "kong": _KONG}


@final
class Meld:
    """A declared chow, pung or kong.

    `tiles` are the physical tiles, sorted, Fly last. `stands_for` holds a tile for each Fly, and
    need be given only where there are several readings. `faces` are the sorted tiles with each Fly
    replaced by what it stands for. Only a kong can be `concealed`.
    """

    __slots__ = ("_numbers", "concealed", "faces", "kind", "stands_for", "tiles")
    __match_args__ = ("tiles", "stands_for", "concealed")

    tiles: Tiles
    stands_for: Tiles
    concealed: bool
    kind: MeldKind
    faces: Tiles
    _numbers: tuple[int, int, int]  # as in `Hands.melds`, and as every kernel takes a set

    def __new__(
        cls,
        tiles: Iterable[TileLike],
        stands_for: Iterable[TileLike] = (),
        concealed: bool = False,
    ) -> Meld:
        """Check that the tiles make a set."""
        concealed = read_flag(concealed, "concealed")
        physical = tuple(sorted(read_tiles(tiles)))
        reading = _choose_reading(physical, tuple(sorted(read_tiles(stands_for))))
        if concealed and reading.kind != "kong":
            written = format_tiles(physical)
            raise HandError(
                f"only a kong is declared concealed; write [{written}] for a claimed "
                f"{reading.kind}, or {written} for concealed tiles"
            )
        return _assemble(physical, reading, concealed)

    @staticmethod
    def parse(text: str) -> Meld:
        """Read one set in its brackets, such as `[123p]`, `(1111z)` or `[23p1j=4p]`."""
        if not isinstance(text, str):
            raise TypeError(f"Meld.parse takes text, not {type(text).__name__}")
        return _parse_meld(text)

    @staticmethod
    def from_ids(ids: Iterable[SupportsIndex], *, concealed: bool = False) -> Meld:
        """Build a set from 136-tile ids, as Tenhou logs them: `n` is a copy of tile `n // 4`."""
        return Meld(read_ids(ids), concealed=concealed)

    def unicode(self) -> str:
        """Return the set in Unicode tiles, between its brackets."""
        return self._written(unicode_tiles)

    def to_dict(self) -> dict[str, Any]:
        """Return the set as JSON-ready values."""
        return {
            "meld": str(self),
            "kind": self.kind,
            "tiles": [NAMES[tile] for tile in self.tiles],
            "stands_for": [NAMES[tile] for tile in self.stands_for],
            "concealed": self.concealed,
        }

    def _repr_svg_(self) -> str:
        from mjfast.notation.pictures import Group, draw

        group = Group(self.tiles, self.stands_for, self.concealed)
        return draw([group], title=str(self))

    def _written(self, write: Callable[[Tiles], str]) -> str:
        text = write(self.tiles)
        if len(_readings(self.tiles)) > 1:
            text += "=" + write(self.stands_for)
        return f"({text})" if self.concealed else f"[{text}]"

    def __str__(self) -> str:
        return _text_of(self._numbers)

    def __repr__(self) -> str:
        return f"Meld.parse({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return self._numbers == other._numbers if isinstance(other, Meld) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Meld is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Meld is immutable")

    def __reduce__(self) -> tuple[type[Meld], tuple[Tiles, Tiles, bool]]:
        return Meld, (self.tiles, self.stands_for, self.concealed)


class _Reading(NamedTuple):
    kind: MeldKind
    faces: Tiles
    stands_for: Tiles
    flies: int  # a bit for each face that is a Fly


@cache
def _assemble(tiles: Tiles, reading: _Reading, concealed: bool) -> Meld:
    meld = object.__new__(Meld)
    state = {
        "tiles": tiles,
        "stands_for": reading.stands_for,
        "concealed": concealed,
        "kind": reading.kind,
        "faces": reading.faces,
        "_numbers": (_NUMBERS[reading.kind] + concealed, reading.faces[0], reading.flies),
    }
    for name, value in state.items():
        object.__setattr__(meld, name, value)
    return meld


@lru_cache(maxsize=512)
def _readings(tiles: Tiles) -> tuple[_Reading, ...]:
    """Every declared set that these sorted tiles can be; `HandError` says why there is none."""
    if len(tiles) not in (3, 4):
        raise HandError(f"a set has three or four tiles, not {len(tiles)}")
    if tiles[-1].is_bonus:
        raise HandError(f"the bonus tile {tiles[-1]} cannot be in a set", tile=tiles[-1])
    real = tuple(tile for tile in tiles if tile != FLY)
    flies = len(tiles) - len(real)
    if flies and len(tiles) == 4:
        raise HandError("a Fly is never part of a kong", tile=FLY)
    if not real:
        raise HandError("three Fly alone cannot be a declared set", tile=FLY)
    # A claimed chow holds at most one Fly, so a tile with two is always a pung.
    if real[0] == real[-1]:
        kind: MeldKind = "kong" if len(tiles) == 4 else "pung"
        return (_Reading(kind, real[:1] * len(tiles), real[:1] * flies, (0, 0b100, 0b110)[flies]),)
    chows = tuple(
        _Reading(
            "chow",
            run,
            tuple(tile for tile in run if tile not in real),
            sum(1 << place for place, tile in enumerate(run) if tile not in real),
        )
        for run in runs_through(real[0])
        if len(tiles) == 3 and len(set(real) & set(run)) == len(real)
    )
    if not chows:
        why = "; honours make no chows" if real[0].is_honour else ""
        raise HandError(f"{format_tiles(tiles)} is not a chow, a pung or a kong{why}")
    return chows


def runs_through(tile: Tile) -> list[Tiles]:
    """Return the runs of three that hold this tile, lowest first."""
    if not tile.is_suited:
        return []
    return [
        TILES[tile - below : tile - below + 3] for below in (2, 1, 0) if 1 <= tile.rank - below <= 7
    ]


def _choose_reading(tiles: Tiles, stands_for: Tiles) -> _Reading:
    readings = _readings(tiles)
    if not stands_for and len(readings) == 1:
        return readings[0]
    for reading in readings:
        # Both Fly of a pung stand for one tile, so naming it once is enough.
        if stands_for in (reading.stands_for, reading.stands_for[:1]):
            return reading
    written = format_tiles(tiles)
    if FLY not in tiles:
        raise HandError(f"{written} has no Fly to stand for {format_tiles(stands_for)}")
    choices = " or ".join(f"[{written}={format_tiles(reading.stands_for)}]" for reading in readings)
    if not stands_for:
        raise HandError(f"the Fly in {written} has several readings; write {choices}")
    raise HandError(
        f"Fly cannot stand for {format_tiles(stands_for)} in a declared {written}; write {choices}"
    )


@cache
def meld_of(kind: int, tile: int, flies: int) -> Meld:
    """Return the set that three numbers of `Hands.melds` stand for."""
    if not _CHOW <= kind <= _CONCEALED_KONG:
        raise HandError(
            f"there is no kind of set {kind}; they run from 1 to 4, and none is 0, 0, 0"
        )
    if not 0 <= tile < FLY or not 0 <= flies < 8:
        raise HandError(f"a set has a tile from 0 to 33 and three bits of Fly, not {tile}, {flies}")
    faces = TILES[tile : tile + 3] if kind == _CHOW else (TILES[tile],) * (3 + (kind >= _KONG))
    if kind == _CHOW and (faces not in runs_through(faces[0]) or flies.bit_count() > 1):
        raise HandError(f"no chow starts at {faces[0]} with {flies.bit_count()} Fly", tile=faces[0])
    tiles = [FLY if flies >> place & 1 else face for place, face in enumerate(faces)]
    stands_for = [face for place, face in enumerate(faces) if flies >> place & 1]
    return Meld(tiles, stands_for, kind == _CONCEALED_KONG)


@cache
def _text_of(numbers: tuple[int, int, int]) -> str:
    return meld_of(*numbers)._written(format_tiles)


def meld_from_written(written: WrittenSet) -> Meld:
    """Check what was written as a set; an error points at its bracket or label."""
    try:
        meld = Meld(
            [placed.tile for placed in written.tiles],
            [placed.tile for placed in written.stands_for],
            written.concealed,
        )
    except HandError as error:
        raise fault_at(written.position, str(error), tile=error.tile) from None
    if written.kind not in (None, meld.kind):
        raise fault_at(written.position, f"{meld} is a {meld.kind}, not a {written.kind}")
    return meld


@lru_cache(maxsize=512)
def _parse_meld(text: str) -> Meld:
    loose, sets, _ = parse(text)
    if loose or len(sets) != 1:
        strays = [placed.position for placed in loose] + [extra.position for extra in sets[1:]]
        raise fault_at(
            min(strays, default=0), "expected one set in brackets, such as [123p] or (1111z)"
        )
    return meld_from_written(sets[0])
