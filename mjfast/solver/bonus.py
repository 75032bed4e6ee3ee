"""Sorts the bonus tiles that may yet come by what they would do for a hand.

Tiles that play the same part form a type, and a holding is how many of each type have come.
Holdings that score alike have one grade, and grades with the same wins have one level.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from mjfast import _fan, _solver
from mjfast.errors import RulesError
from mjfast.scoring.circumstances import Situation, pack
from mjfast.scoring.items.definition import Scope
from mjfast.scoring.scorer import Scorer
from mjfast.solver.wins import GoalWins
from mjfast.tiles import ANIMALS, FACES, FLOWERS, FLY, SEASONS, Tile

_FOURS = (FLOWERS, SEASONS, ANIMALS, FACES)
_BITS = {tile: 1 << _fan.FIELDS["bonus"][0] + tile - FLY - 1 for four in _FOURS for tile in four}
# Up to this many holdings, a search for points can afford to tell them all apart.
_FEW_HOLDINGS = 16


class Grade(NamedTuple):
    """Holdings with one context differ only in the fan that they add to any win."""

    context: Hashable
    fan: int


class Future(NamedTuple):
    """As the kernel's `Search` takes them."""

    grades: list[tuple[int, int, int, int]]
    types: list[int]
    holdings: bytes


def bits_of(tiles: Iterable[Tile]) -> int:
    return sum(map(_BITS.__getitem__, tiles))


class Grades(dict[int, Grade]):
    """By the bits of the tiles held, worked out as they are asked for."""

    def __init__(self, scorer: Scorer, situation: Situation, item: str | None) -> None:
        self._scorer, self._situation = scorer, situation
        self._scopes = Scope.BONUS | Scope.AT_ONCE
        own = scorer.places(self._scopes)
        self._item = None if item is None else scorer.keys.index(item)
        self._replacing = _replacing(scorer, set(own), self._item)
        self._types = [self._types_in(four) for four in _FOURS]

    def __missing__(self, bits: int) -> Grade:
        win = self._situation._replace(bonus=tuple(t for t, bit in _BITS.items() if bits & bit))
        items = self._scorer.earned(pack(win), self._scopes)
        verdict = self._scorer.add_up(items)
        replacing = tuple(items.get(place, 0) for place in self._replacing)
        context = (bool(bits), verdict.limit_hands, self._item in items, replacing)
        return self.setdefault(bits, Grade(context, verdict.uncapped_fan))

    def _types_in(self, four: Iterable[Tile]) -> list[list[Tile]]:
        types = defaultdict(list)
        for tile in four:
            win = self._situation._replace(bonus=(tile,))
            types[tuple(self._scorer.earned(pack(win), self._scopes).items())].append(tile)
        return list(types.values())

    def holdings(self, held: Iterable[Tile], unseen: set[Tile]) -> tuple[list[int], list[int]]:
        """The unseen tiles of each type, and the bits of one example of each holding."""
        sizes, holdings = [], [bits_of(held)]
        for tiles in (tiles for types in self._types for tiles in types):
            if coming := [tile for tile in tiles if tile in unseen]:
                sizes.append(len(coming))
                added = [bits_of(coming[:count]) for count in range(len(coming) + 1)]
                holdings = [holding | bits for bits in added for holding in holdings]
        return sizes, holdings


def _replacing(scorer: Scorer, bonus_items: set[int], item: int | None) -> list[int]:
    """The bonus items that replacements tie, however remotely, to the hand or the goal's item."""
    pairs = [{place, other} for place, other, _ in scorer.replacements]
    tied: set[int] = set()
    for _ in bonus_items:
        for pair in pairs:
            if item in pair or pair & tied or pair - bonus_items:
                tied |= pair & bonus_items
    return sorted(tied)


_grades = lru_cache(maxsize=32)(Grades)


def future_of(
    goal: GoalWins,
    distances: _solver.Distances,
    held: Iterable[Tile],
    unseen: set[Tile],
    exact: bool,
) -> Future:
    """With `exact`, every holding has its own level if there are few of them."""
    situation = goal.packed_situation
    if goal.scorer is None:
        return Future([(situation, 0, 0, 0)], [], b"\0")
    grades = _grades(goal.scorer, goal.situation, goal.item)
    types, holdings = grades.holdings(held, unseen)
    apart = exact and len(holdings) <= _FEW_HOLDINGS
    keys: list[Hashable] = [*holdings] if apart else [grades[bits] for bits in holdings]
    examples: dict[Hashable, int] = {}
    for key, bits in zip(keys, holdings, strict=True):
        examples.setdefault(key, bits)
    if len(examples) > _solver.GRADES_AT_MOST:
        raise RulesError(
            f"the unseen bonus tiles can score in over {_solver.GRADES_AT_MOST} ways; "
            "give future_bonus=False"
        )
    found = [(situation | bits, grades[bits]) for bits in examples.values()]
    levels = range(len(found)) if apart else _numbered(_levels(goal, distances, found))
    contexts = _numbered(grade.context for _, grade in found)
    rows = [
        (packed, level, context, grade.fan)
        for (packed, grade), level, context in zip(found, levels, contexts, strict=True)
    ]
    return Future(rows, types, bytes(_numbered(keys)))


def _levels(
    goal: GoalWins, distances: _solver.Distances, found: list[tuple[int, Grade]]
) -> list[Hashable]:
    """Something equal for the grades with which the same wins count."""
    levels: list[Hashable] = [
        None if distances.needs_only_shape(packed) else (context, min(fan, goal.fan))
        for packed, (context, fan) in found
    ]
    if levels[0] is None and any(levels):
        levels[0] = "until a bonus tile spoils it"
    return levels


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
