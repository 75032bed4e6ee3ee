"""A hand of tiles, and the forms in which callers may give one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import compress
from typing import Any, NoReturn, SupportsIndex, TypeAlias, final

from mjfast import notation
from mjfast._hands import HandBase, assemble_hand, read_hand
from mjfast._util.lazy import importing
from mjfast.errors import HandError
from mjfast.melds import Meld
from mjfast.notation.frames import computed
from mjfast.notation.parts import (
    WIDTH,
    Counts,
    check_copies,
    copies_among,
    parse_parts,
    read_bonus,
    read_counts,
    read_melds,
    too_many,
    values_of,
)
from mjfast.notation.spellings import NAMES
from mjfast.tiles import FLY, MOST_COPIES, TILES, Tile, TileLike, read_ids, read_tiles

__all__ = ["WIDTH", "Counts", "Hand", "HandLike", "as_hand", "as_tiles", "read_counts"]

HandLike: TypeAlias = "Hand | str | Counts | Sequence[str | Tile]"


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
        shown = read_bonus(bonus)
        hand = as_hand(counts)
        if not declared and not shown:
            return hand
        if hand.melds or hand.bonus:
            declared, shown = read_melds(hand.melds + declared), read_bonus(hand.bonus + shown)
        if declared:
            check_copies(hand.counts, declared)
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
            return _assemble(self.counts, self.melds, read_bonus((*self.bonus, tile)))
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
        return self._written(notation.unicode_tiles, Meld.unicode)

    def to_dict(self) -> dict[str, Any]:
        """Return the hand as JSON-ready values; `Hand(d["hand"])` rebuilds it."""
        return {
            "hand": str(self),
            "tiles": [NAMES[tile] for tile in self.tiles],
            "melds": [meld.to_dict() for meld in self.melds],
            "bonus": [NAMES[tile] for tile in self.bonus],
        }

    def _repr_svg_(self) -> str:
        with importing:
            from mjfast.notation import pictures

        groups = [pictures.Group(self.tiles)]
        groups += [
            pictures.Group(meld.tiles, meld.stands_for, meld.concealed) for meld in self.melds
        ]
        return pictures.draw([*groups, pictures.Group(self.bonus)], title=str(self))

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
        return self._written(notation.format_tiles, str)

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
        return _assemble(*parse_parts(hand))
    if (held := computed(hand)) is not hand:
        return as_hand(held)
    values = values_of(hand)
    if values and all(isinstance(value, str) and not value.isdigit() for value in values):
        return Hand.from_tiles(values)
    return _assemble(read_counts(values), (), ())


def as_tiles(tiles: HandLike) -> Hand:
    """As `as_hand`, for any number of tiles: a sequence may also be of `Tile`s, or empty."""
    if isinstance(tiles, (Hand, str, bytes, bytearray)):
        return as_hand(tiles)
    if (held := computed(tiles)) is not tiles:
        return as_tiles(held)
    values = values_of(tiles)
    if not values or isinstance(values[0], (Tile, str)):
        if not all(isinstance(value, (Tile, str)) for value in values):
            raise TypeError("give Tiles and names, or else counts; plain numbers are never tiles")
        return Hand.from_tiles(values)
    return as_hand(values)
