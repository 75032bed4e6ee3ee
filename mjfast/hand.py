"""A hand of tiles, and the forms in which callers may give one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from functools import partial
from itertools import compress
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeAlias, final

from mjfast._hands import HandBase, assemble_hand, plain_counts, read_hand
from mjfast._util.arguments import read_integer
from mjfast._util.limits import MOST_TILES_GIVEN
from mjfast._util.quoting import one_line, quoted
from mjfast.errors import HandError
from mjfast.melds import Meld, meld_from_written
from mjfast.notation import fault_at, format_tiles, parse, unicode_tiles
from mjfast.notation.frames import computed, is_column, is_frame, listed_counts
from mjfast.notation.names import tiles_text
from mjfast.notation.spellings import NAMES
from mjfast.tiles import (
    FLY,
    KINDS,
    MOST_COPIES,
    TILES,
    Tile,
    TileLike,
    items_of,
    read_ids,
    read_tiles,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Counts: TypeAlias = "Sequence[int] | NDArray[np.integer[Any]]"
HandLike: TypeAlias = "Hand | str | Counts | Sequence[str | Tile]"

WIDTH = KINDS + 1

_MELD_ORDER = attrgetter("faces", "tiles", "concealed")


@final
class Hand(HandBase):
    """Concealed tiles, declared sets and bonus tiles; immutable and hashable.

    `Hand("123m[555z] 1f")` reads text, and `Hand(counts, melds, bonus)` builds one from its parts.
    A hand knows no ruleset and may have any size, but never more than four of a kind or eight Fly
    (its sets included), or a bonus tile twice.

    `counts` is 35 numbers in tile order, Fly last, of the concealed tiles only. `melds` and `bonus`
    are sorted. `len` and `in` are over the concealed tiles, but a hand is always true, and is not
    iterable: that keeps it in one cell of a data frame.
    """

    __slots__ = ()

    def __new__(
        cls,
        counts: HandLike = "",
        melds: Iterable[Meld | str] = (),
        bonus: Iterable[TileLike] = (),
    ) -> Hand:
        """Read text, or check the parts of a hand and put them in order."""
        declared = read_melds(melds)
        shown = _read_bonus(bonus)
        hand = as_hand(counts)
        if not declared and not shown:
            return hand
        if hand.melds or hand.bonus:
            declared, shown = read_melds(hand.melds + declared), _read_bonus(hand.bonus + shown)
        if declared:
            _check_copies(hand.counts, declared)
        return _assemble(hand.counts, declared, shown)

    @staticmethod
    def parse(text: str) -> Hand:
        """Read a hand in any spelling. A `HandError` has the `position` of the fault in `text`."""
        if not isinstance(text, str):
            hint = "; decode it first" if isinstance(text, (bytes, bytearray)) else ""
            raise TypeError(f"Hand.parse takes text, not {type(text).__name__}{hint}")
        return as_hand(text)

    @staticmethod
    def from_counts(
        counts: Counts, *, melds: Iterable[Meld | str] = (), bonus: Iterable[TileLike] = ()
    ) -> Hand:
        """Build a hand from 34 counts of concealed tiles, or 35 with Fly."""
        return Hand(read_counts(counts), melds, bonus)

    @staticmethod
    def from_tiles(tiles: Iterable[TileLike], *, melds: Iterable[Meld | str] = ()) -> Hand:
        """Build a hand from tiles, tile numbers or names in any order, bonus tiles included."""
        counts = [0] * WIDTH
        bonus = []
        for tile in read_tiles(tiles):
            if tile > FLY:
                bonus.append(tile)
            else:
                counts[tile] += 1
        return Hand(counts, melds, bonus)

    @staticmethod
    def from_ids(ids: Iterable[SupportsIndex], *, melds: Iterable[Meld | str] = ()) -> Hand:
        """Build a hand from 136-tile ids, as Tenhou logs them: `n` is a copy of tile `n // 4`."""
        return Hand.from_tiles(read_ids(ids), melds=melds)

    @property
    def size(self) -> int:
        """The concealed tiles and three for each set; bonus tiles never count."""
        return sum(self.counts) + 3 * len(self.melds)

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The concealed tiles, sorted."""
        tiles: list[Tile] = []
        for tile in compress(TILES, self.counts):
            tiles += (tile,) * self.counts[tile]
        return tuple(tiles)

    def add(self, tile: TileLike) -> Hand:
        """Return the hand with one more concealed tile, or one more bonus tile."""
        tile = Tile(tile)
        if tile > FLY:
            return _assemble(self.counts, self.melds, _read_bonus((*self.bonus, tile)))
        counts = list(self.counts)
        counts[tile] += 1
        copies = copies_among(counts, self.melds, tile)
        if copies > MOST_COPIES[tile]:
            raise too_many(tile, copies)
        return _assemble(tuple(counts), self.melds, self.bonus)

    def remove(self, tile: TileLike) -> Hand:
        """Return the hand without one concealed tile, or without a bonus tile."""
        tile = Tile(tile)
        if tile > FLY:
            if tile not in self.bonus:
                raise HandError(f"the hand has no {tile} to remove", tile=tile)
            return _assemble(self.counts, self.melds, tuple(t for t in self.bonus if t != tile))
        if not self.counts[tile]:
            raise HandError(f"the hand has no concealed {tile} to remove", tile=tile)
        counts = list(self.counts)
        counts[tile] -= 1
        return _assemble(tuple(counts), self.melds, self.bonus)

    def unicode(self) -> str:
        """Return the hand in Unicode tiles; it parses back."""
        return self._written(unicode_tiles, Meld.unicode)

    def to_dict(self) -> dict[str, Any]:
        """Return the hand as JSON-ready values; `Hand(d["hand"])` rebuilds it."""
        return {
            "hand": str(self),
            "tiles": [NAMES[tile] for tile in self.tiles],
            "melds": [meld.to_dict() for meld in self.melds],
            "bonus": [NAMES[tile] for tile in self.bonus],
        }

    def _repr_svg_(self) -> str:
        from mjfast.notation.pictures import Group, draw

        groups = [Group(self.tiles)]
        groups += [Group(meld.tiles, meld.stands_for, meld.concealed) for meld in self.melds]
        return draw([*groups, Group(self.bonus)], title=str(self))

    def _written(self, tiles: Callable[[Iterable[int]], str], meld: Callable[[Meld], str]) -> str:
        playing = tiles(self.tiles) + "".join(map(meld, self.melds))
        return f"{playing} {tiles(self.bonus)}".strip()

    def __len__(self) -> int:
        return sum(self.counts)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, tile: TileLike) -> bool:
        tile = Tile(tile)
        return tile <= FLY and self.counts[tile] > 0

    def __str__(self) -> str:
        return self._written(format_tiles, str)

    def __repr__(self) -> str:
        return f"Hand({str(self)!r})"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (
            self.counts == other.counts and self.melds == other.melds and self.bonus == other.bonus
        )

    def __hash__(self) -> int:
        return hash((self.counts, self.melds, self.bonus))

    def __reduce__(self) -> tuple[type[Hand], tuple[str]]:
        return Hand, (str(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Hand is immutable; add() and remove() return a new one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Hand is immutable; add() and remove() return a new one")


# Makes a hand of counts, sets and bonus tiles that are already checked and in order.
_assemble = partial(assemble_hand, Hand)


def as_hand(hand: HandLike) -> Hand:
    """Return text, counts, a list of names or a `Hand` as a `Hand`."""
    if isinstance(hand, Hand):
        return hand
    plain = read_hand(Hand, hand)
    if plain is not None:
        return plain
    if isinstance(hand, str):
        return parse_slowly(hand)
    if (held := computed(hand)) is not hand:
        return as_hand(held)
    values = _values_of(hand)
    if values and all(isinstance(value, str) and not value.isdigit() for value in values):
        return Hand.from_tiles(values)
    return _assemble(read_counts(values), (), ())


def as_tiles(tiles: HandLike) -> Hand:
    """As `as_hand`, for any number of tiles: a sequence may also be of `Tile`s, or empty."""
    if isinstance(tiles, (Hand, str, bytes, bytearray)):
        return as_hand(tiles)
    if (held := computed(tiles)) is not tiles:
        return as_tiles(held)
    values = _values_of(tiles)
    if not values or isinstance(values[0], (Tile, str)):
        if not all(isinstance(value, (Tile, str)) for value in values):
            raise TypeError("give Tiles and names, or else counts; plain numbers are never tiles")
        return Hand.from_tiles(values)
    return as_hand(values)


def hand_text(hand: Hand, language: str) -> str:
    """Return the concealed tiles, the sets and the bonus tiles in a reader's own language."""
    write = partial(tiles_text, language=language)
    return hand._written(write, lambda meld: meld._written(write))


def read_counts(counts: Counts) -> tuple[int, ...]:
    """Return 34 or 35 counts, in a list, tuple, bytes or column of integers, as 35 checked ones."""
    return plain_counts(counts) or _checked_counts(_values_of(counts))


def _values_of(hand: Any) -> Sequence[Any]:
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


def _read_bonus(bonus: Iterable[TileLike]) -> tuple[Tile, ...]:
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


def _check_copies(counts: tuple[int, ...], melds: tuple[Meld, ...]) -> None:
    """Refuse too many copies of a tile among the concealed tiles and the sets together."""
    held = list(counts)
    for meld in melds:
        for tile in meld.tiles:
            held[tile] += 1
            if held[tile] > MOST_COPIES[tile]:
                raise too_many(tile, copies_among(counts, melds, tile))


def parse_slowly(text: str) -> Hand:
    """Read text without the compiled parser, so as to say why it is no hand."""
    loose, sets, _ = parse(text)
    melds = [meld_from_written(written) for written in sets]
    placed = loose + [tile for written in sets for tile in written.tiles]
    held = [0] * len(TILES)
    for tile, position in sorted(placed, key=attrgetter("position")):
        held[tile] += 1
        if held[tile] > MOST_COPIES[tile]:
            reason = str(too_many(TILES[tile], sum(other.tile == tile for other in placed)))
            raise fault_at(position, reason, tile=TILES[tile])
    for meld in melds:
        for tile in meld.tiles:
            held[tile] -= 1
    bonus = tuple(tile for tile in TILES[WIDTH:] if held[tile])
    return _assemble(tuple(held[:WIDTH]), read_melds(melds), bonus)
