"""The readings of a winning hand: its shape, its groups, and what each Fly stands for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal

from mjfast import _readings
from mjfast._util.plain import Plain
from mjfast.analysis import admission
from mjfast.notation.writing import format_tiles
from mjfast.tiles import FLY, TILES, Tile

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from mjfast.games.rules import Rules
    from mjfast.hand import Hand, HandLike
    from mjfast.melds import Meld

_GROUP_SIZES = {"single": 1, "pair": 2, "triplet": 3, "pung": 3, "kong": 4}
# What the features `all_green` and `nine_gates` look for: kinds, and copies of each rank.
GREEN_TILES = tuple(map(Tile, ["2s", "3s", "4s", "6s", "8s", "6z"]))
NINE_GATES = (3, 1, 1, 1, 1, 1, 1, 1, 3)


@dataclass(frozen=True, slots=True)
class Group:
    """Tiles that belong together in a reading.

    Attributes:
        kind: A "triplet" is the three alike of eight pairs, and a "single" one tile of thirteen
            wonders or sixteen unrelated.
        tiles: The physical tiles, sorted, Fly last.
        stands_for: A tile for each Fly.
        declared: Whether the set lies on the table, as a concealed kong does too.
        claimed: Whether it was made with another player's tile before the win.
    """

    kind: Literal["chow", "pung", "kong", "pair", "triplet", "single"]
    tiles: tuple[Tile, ...]
    stands_for: tuple[Tile, ...] = ()
    declared: bool = False
    claimed: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        # Not by `Plain`, which is three times as slow: groups are most of a score's JSON.
        return {
            "kind": self.kind,
            "tiles": [str(tile) for tile in self.tiles],
            "stands_for": [str(tile) for tile in self.stands_for],
            "declared": self.declared,
            "claimed": self.claimed,
        }

    @property
    def faces(self) -> tuple[Tile, ...]:
        """The sorted tiles, with each Fly replaced by what it stands for."""
        return tuple(sorted([tile for tile in self.tiles if tile != FLY] + [*self.stands_for]))

    def __str__(self) -> str:
        return self._written(format_tiles)

    def _written(self, tiles: Callable[[Iterable[int]], str]) -> str:
        text = tiles(self.tiles)
        if self.stands_for:
            text += "=" + tiles(self.stands_for)
        if self.declared:
            return f"[{text}]" if self.claimed else f"({text})"
        return text


@dataclass(frozen=True, slots=True)
class Reading(Plain):
    """One way to see a hand as a win: concealed groups in tile order, then declared ones."""

    shape: str
    groups: tuple[Group, ...]

    @property
    def stands_for(self) -> tuple[Tile, ...]:
        """What each Fly of the hand stands for, sorted."""
        return tuple(sorted(tile for group in self.groups for tile in group.stands_for))

    def __str__(self) -> str:
        return " ".join(map(str, self.groups))


def decompose(rules: Rules, hand: HandLike) -> tuple[Reading, ...]:
    hand = admission.admit(rules, hand)
    found = reader_for(rules).readings(hand.counts, hand._meld_bytes)
    found.sort(key=_by_shape_then_tiles)
    return tuple([build_reading(shape, groups, hand) for shape, groups in found])


def _by_shape_then_tiles(
    reading: tuple[str, Iterable[tuple[int, int, int]]],
) -> tuple[int, list[tuple[int, int, int]]]:
    shape, groups = reading
    return _readings.SHAPES.index(shape), [(lowest, form, flies) for form, lowest, flies in groups]


@lru_cache(maxsize=256)
def reader_for(rules: Rules, *, dead_waits: bool = False) -> _readings.Reader:
    """With `dead_waits`, a kind counts as a wait even when the hand holds all four."""
    options = rules.options
    return _readings.Reader(
        hand_size=rules.hand_size,
        supply=rules.supply,
        shapes=rules.shapes,
        quads="quads" in (options.get("seven_pairs"), options.get("eight_pairs")),
        fifth_copy=options["fifth_copy"],
        dead_waits=dead_waits,
        green=GREEN_TILES,
        gates=NINE_GATES,
    )


def build_reading(shape: str, groups: Iterable[tuple[int, int, int]], hand: Hand) -> Reading:
    """The reading with the kernel's concealed groups and the hand's declared sets."""
    return Reading(shape, (*map(_decode_group, groups), *map(_declared_group, hand.melds)))


@cache
def _declared_group(meld: Meld) -> Group:
    return Group(meld.kind, meld.tiles, meld.stands_for, declared=True, claimed=not meld.concealed)


@cache
def _decode_group(group: tuple[int, int, int]) -> Group:
    form, lowest, flies = group
    kind = _readings.FORMS[form]
    faces = TILES[lowest : lowest + 3] if kind == "chow" else (TILES[lowest],) * _GROUP_SIZES[kind]
    real = tuple(tile for place, tile in enumerate(faces) if not flies >> place & 1)
    stands_for = tuple(tile for place, tile in enumerate(faces) if flies >> place & 1)
    return Group(kind, real + (FLY,) * len(stands_for), stands_for)
