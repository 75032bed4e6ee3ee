"""The 51 tiles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, SupportsIndex, final

from mjfast._util.arguments import read_integer
from mjfast._util.limits import MOST_TILES_GIVEN
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.notation import Placed, fault_at, parse, unicode_tiles
from mjfast.notation.frames import computed, is_column, is_frame, listed
from mjfast.notation.spellings import NAMES

KINDS = 34
COPIES = 4
MOST_FLIES = 8
SEATS = ("E", "S", "W", "N")

_SUITS = tuple(name[1] for name in NAMES)
_RANKS = tuple(int(name[0]) for name in NAMES)
_INTEGER_FORMATS = tuple("bdoxXn")


@final
class Tile(int):
    """A kind of tile: an always-truthy `int`, made from its number or its name in any spelling.

    0-26 are 1-9m, 1-9p and 1-9s; 27-33 East, South, West, North, White, Green and Red; 34 Fly;
    35-42 flowers and seasons; 43-46 animals; 47-50 faces.
    """

    __slots__ = ()

    def __new__(cls, tile: TileLike, /) -> Tile:
        """Return the one instance of that tile."""
        if type(tile) is Tile:
            return tile
        if isinstance(tile, str):
            known = _BY_NAME.get(tile)
            return _parse_tile(tile) if known is None else known
        number = read_integer(tile, "a tile is a Tile, its number or text such as '5p'")
        if not 0 <= number < len(TILES):
            raise HandError(
                f"there is no tile number {quoted(number)}; they run from 0 to {len(TILES) - 1}"
            )
        return TILES[number]

    @property
    def suit(self) -> str:
        """The suit's letter: m, p, s, z (honours), j (Fly), f (flowers), a (animals), g (faces)."""
        return _SUITS[self]

    @property
    def rank(self) -> int:
        """The digit of the tile's name, from 1."""
        return _RANKS[self]

    @property
    def is_suited(self) -> bool:
        """Whether this is a character, a dot or a bamboo, and so can be in a chow."""
        return self < WINDS[0]

    @property
    def is_honour(self) -> bool:
        """Whether this is a wind or a dragon."""
        return WINDS[0] <= self < FLY

    @property
    def is_bonus(self) -> bool:
        """Whether this is a flower, a season, an animal or a face."""
        return self > FLY

    def unicode(self) -> str:
        """Return the Unicode tile; an animal or a face has none, and gives its name."""
        return unicode_tiles((self,))

    def _repr_svg_(self) -> str:
        from mjfast.notation.pictures import Group, draw

        return draw([Group((self,))], title=str(self))

    def __bool__(self) -> bool:
        return True

    def __str__(self) -> str:
        return NAMES[self]

    def __repr__(self) -> str:
        return f"Tile({NAMES[self]!r})"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith(_INTEGER_FORMATS) else NAMES[self], spec)

    def __reduce__(self) -> tuple[type[Tile], tuple[int]]:
        return Tile, (int(self),)


TileLike = SupportsIndex | str

TILES: tuple[Tile, ...] = tuple(int.__new__(Tile, number) for number in range(len(NAMES)))
WINDS = TILES[27:31]
DRAGONS = TILES[31:34]
FLY = TILES[34]
FLOWERS = TILES[35:39]
SEASONS = TILES[39:43]
ANIMALS = TILES[43:47]
FACES = TILES[47:51]

# The most that any wall has of each tile.
MOST_COPIES = (COPIES,) * KINDS + (MOST_FLIES,) + (1,) * len(TILES[FLY + 1 :])

_BY_NAME = dict(zip(NAMES, TILES, strict=True))


def read_tiles(tiles: Iterable[TileLike]) -> list[Tile]:
    """Return the tiles of a collection, or of text with no declared set, in the order given."""
    if isinstance(tiles, str):
        return [TILES[placed.tile] for placed in _parse_loose_tiles(tiles)]
    if not isinstance(tiles, (tuple, list)) or len(tiles) > MOST_TILES_GIVEN:
        if isinstance(tiles, (bytes, bytearray)) and max(tiles, default=0) >= len(TILES):
            raise HandError("bytes are read as tile numbers; if these are text, decode them first")
        tiles = items_of(tiles, "tiles or text")
    return [tile if type(tile) is Tile else Tile(tile) for tile in tiles]


def read_ids(ids: Iterable[SupportsIndex]) -> list[Tile]:
    """Return the tiles of 136-tile ids, each given at most once."""
    if isinstance(ids, (str, bytes, bytearray)):
        raise TypeError("ids are a list of integers; Hand.parse and Meld.parse read text")
    numbers: set[int] = set()
    for item in items_of(ids, "ids"):
        number = read_integer(item, "a tile id is an integer from 0 to 135")
        if type(item) is Tile:
            raise TypeError("a Tile is not a 136-tile id; use Hand.from_tiles or Meld")
        if not 0 <= number < KINDS * COPIES:
            raise HandError(f"there is no tile id {quoted(number)}; they run from 0 to 135")
        if number in numbers:
            raise HandError(f"the tile id {number} is given twice", tile=TILES[number // COPIES])
        numbers.add(number)
    return [TILES[number // COPIES] for number in numbers]


def items_of(given: Any, what: str) -> Sequence[Any]:
    """Return the items of a list, a column or any other iterable, if there are not too many."""
    if isinstance(given, (tuple, list)):
        items = given
    # A mapping or a frame would give each of its labels once, whatever its count.
    elif isinstance(given, Mapping) or is_frame(given) or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of {what}, not {type(given).__name__}")
    elif is_column(given) and not isinstance(given, range):
        items = computed(given)
        if len(items) <= MOST_TILES_GIVEN:
            items = listed(items)
    else:
        items = list(islice(given, MOST_TILES_GIVEN + 1))
    if len(items) > MOST_TILES_GIVEN:
        raise HandError(f"a list of {what} may have at most {MOST_TILES_GIVEN} items")
    return items


@lru_cache(maxsize=512)
def _parse_loose_tiles(text: str) -> tuple[Placed, ...]:
    loose, sets, _ = parse(text)
    if sets:
        raise fault_at(sets[0].position, "expected tiles, not a declared set")
    return tuple(loose)


@lru_cache(maxsize=512)
def _parse_tile(text: str) -> Tile:
    loose = _parse_loose_tiles(text)
    if len(loose) != 1:
        position = loose[1].position if loose else 0
        raise fault_at(position, f"expected one tile, not {len(loose)}")
    return TILES[loose[0].tile]
