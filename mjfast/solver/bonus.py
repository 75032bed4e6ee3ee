"""Sorts the bonus tiles that may yet come by what they would do for a hand.

Tiles that play the same part form a type, and a holding is how many of each type have come.
Holdings that score alike have one grade, and grades with the same wins have one level.
"""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from mjfast import _fan, _solver
from mjfast.errors import RulesError
from mjfast.scoring.circumstances import pack
from mjfast.scoring.items.definition import Scope
from mjfast.tiles import ANIMALS, FACES, FLOWERS, FLY, SEASONS, Tile

if TYPE_CHECKING:
    from collections.abc import Hashable, Iterable

    from mjfast.scoring.circumstances import Situation
    from mjfast.scoring.scorer import Scorer
    from mjfast.solver.goals import Goal

_FOURS = (FLOWERS, SEASONS, ANIMALS, FACES)
_BITS = {tile: 1 << _fan.FIELDS["bonus"][0] + tile - FLY - 1 for four in _FOURS for tile in four}
# Up to this many holdings, a search for points can afford to tell them all apart.
_FEW_HOLDINGS = 16

_pack = lru_cache(maxsize=256)(pack)


class Grade(NamedTuple):
    """Holdings with one context differ only in the fan that they add to any win."""

    context: Hashable
    fan: int


class Future(NamedTuple):
    """As the kernel's `Search` takes them."""

    grades: list[tuple[int, int, int, int]]
    types: list[int]
    holdings: bytes


def packed_with(situation: Situation, bonus: Iterable[Tile]) -> int:
    return _pack(situation) | _bits(bonus)


def _bits(tiles: Iterable[Tile]) -> int:
    return sum(map(_BITS.__getitem__, tiles))


class Grades(dict[int, Grade]):
    """By the bits of the tiles held, worked out as they are asked for."""

    def __init__(self, scorer: Scorer, situation: Situation, item: str | None) -> None:
        self._scorer, self._situation = scorer, situation
        self._scopes = Scope.BONUS | Scope.AT_ONCE
        own = scorer.places(self._scopes)
        # Items that do more than add their fan.
        self._tangled = {place for place in own if scorer.keys[place] == item}
        for place, other, _ in scorer.replacements:
            if (place in own) != (other in own) or other in self._tangled:
                self._tangled |= {place, other}
        self._types = [self._types_in(four) for four in _FOURS]

    def __missing__(self, bits: int) -> Grade:
        win = self._situation._replace(bonus=tuple(t for t, bit in _BITS.items() if bits & bit))
        items = self._scorer.earned(pack(win), self._scopes)
        tangled = not self._tangled.isdisjoint(items) and tuple(items.items())
        verdict = self._scorer.add_up(items)
        context = (bool(bits), verdict.limit_hands, tangled)
        return self.setdefault(bits, Grade(context, verdict.uncapped_fan))

    def _types_in(self, four: Iterable[Tile]) -> list[list[Tile]]:
        types = defaultdict(list)
        for tile in four:
            win = self._situation._replace(bonus=(tile,))
            types[tuple(self._scorer.earned(pack(win), self._scopes).items())].append(tile)
        return list(types.values())

    def holdings(self, held: Iterable[Tile], unseen: set[Tile]) -> tuple[list[int], list[int]]:
        """The unseen tiles of each type, and the bits of one example of each holding."""
        sizes, holdings = [], [_bits(held)]
        for tiles in (tiles for types in self._types for tiles in types):
            if coming := [tile for tile in tiles if tile in unseen]:
                sizes.append(len(coming))
                added = [_bits(coming[:count]) for count in range(len(coming) + 1)]
                holdings = [holding | bits for bits in added for holding in holdings]
        return sizes, holdings


_grades = lru_cache(maxsize=32)(Grades)


def future_of(
    goal: Goal, player: _solver.Player, held: Iterable[Tile], unseen: set[Tile], exact: bool
) -> Future:
    """With `exact`, every holding has its own level if there are few of them."""
    situation = _pack(goal._situation)
    if goal._scorer is None:
        return Future([(situation, 0, 0, 0)], [], b"\0")
    grades = _grades(goal._scorer, goal._situation, goal.item)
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
    levels = range(len(found)) if apart else _numbered(_levels(goal, player, found))
    contexts = _numbered(grade.context for _, grade in found)
    rows = [
        (packed, level, context, grade.fan)
        for (packed, grade), level, context in zip(found, levels, contexts, strict=True)
    ]
    return Future(rows, types, bytes(_numbered(keys)))


def _levels(goal: Goal, player: _solver.Player, found: list[tuple[int, Grade]]) -> list[Hashable]:
    """Something equal for the grades with which the same wins count."""
    levels: list[Hashable] = [
        None if player.needs_only_shape(packed) else (context, min(fan, goal.fan or 0))
        for packed, (context, fan) in found
    ]
    if levels[0] is None and any(levels):
        levels[0] = "until a bonus tile spoils it"
    return levels


def _numbered(keys: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
