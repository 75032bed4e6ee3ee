"""The tiles and shapes that a game has under its house rules."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from mjfast.errors import RulesError
from mjfast.games.definition import Game, Options
from mjfast.tiles import COPIES, FLY, KINDS, WINDS, Tile, read_tiles

# As in src/common/rules.h.
SHAPE_BITS = {
    "standard": 1,
    "seven_pairs": 2,
    "thirteen_wonders": 4,
    "eight_pairs": 8,
    "sixteen_unrelated": 16,
}
_HONOURS = range(WINDS[0], KINDS)
_WONDERS = (0, 8, 9, 17, 18, 26, *_HONOURS)


def supply_of(game: Game, options: Options) -> list[int]:
    """The copies of each kind, and then of Fly."""
    supply = [0] * KINDS + [options["flies"]]
    for kind in _tiles_in(options["tiles"]):
        supply[kind] = COPIES
    for house_rule, kind in game.optional_kinds.items():
        supply[kind] *= options[house_rule]
    kinds, groups = KINDS - supply[:KINDS].count(0), game.hand_size // 3 + 1
    if kinds < groups:
        raise RulesError(
            f"tiles leaves {kinds} kinds in play, but {game.name} needs {groups}: "
            "one for each set and the pair"
        )
    return supply


def shapes_of(game: Game, options: Options, supply: Sequence[int]) -> tuple[str, ...]:
    """The shapes that are switched on, and that the wall can make."""
    return tuple(
        shape
        for shape in game.shapes
        if options.get(shape, True) not in (False, "off") and _can_make(shape, options, supply)
    )


def _can_make(shape: str, options: Options, supply: Sequence[int]) -> bool:
    if shape == "thirteen_wonders":  # The one shape in which a Fly may be a kind that is absent.
        return sum(not supply[kind] for kind in _WONDERS) <= supply[FLY]
    if shape == "sixteen_unrelated":
        return all(supply[kind] for kind in _HONOURS) and all(
            _has_three_apart(supply[first : first + 9]) for first in (0, 9, 18)
        )
    if shape in ("seven_pairs", "eight_pairs"):
        kinds = KINDS - supply[:KINDS].count(0) - (shape == "eight_pairs")  # One is the triplet.
        return kinds * (2 if options[shape] == "quads" else 1) >= 7
    return True


def _has_three_apart(suit: Sequence[int]) -> bool:
    ranks = [rank for rank, copies in enumerate(suit) if copies]
    return any(ranks[0] + 3 <= middle <= ranks[-1] - 3 for middle in ranks)


def bonus_tiles_of(options: Options) -> tuple[Tile, ...]:
    return _tiles_in(options.get("bonus_tiles", ""))


@lru_cache(maxsize=64)
def _tiles_in(text: str) -> tuple[Tile, ...]:
    return tuple(sorted(read_tiles(text)))
