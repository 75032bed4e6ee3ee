"""Exact counts of wins, and of the ready hands that wait on each tile."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from mjfast._counting import Counted, Shapes
from mjfast._util.frozen import FrozenMap
from mjfast._util.plain import Plain
from mjfast._util.quoting import quoted
from mjfast.counting.pool import read_pool, waiting_size
from mjfast.games.rules import Rules
from mjfast.games.walls import SHAPE_BITS
from mjfast.hand import HandLike
from mjfast.tiles import TILES, Tile

_SUITS = ("m", "p", "s", "z")


@dataclass(frozen=True)
class WinCount:
    """Of ``total`` ways to draw, ``hands`` are complete shapes, in ``patterns`` rows of counts.

    ``by_shape`` counts a hand under each shape that it completes.
    """

    rules: str
    hands: int
    total: int
    patterns: int
    probability: Fraction
    by_shape: Mapping[str, int]

    def to_dict(self) -> dict[str, Any]:
        """The count as JSON-ready values; ``fraction`` is for readers that round big integers."""
        return {
            "rules": self.rules,
            "hands": self.hands,
            "total": self.total,
            "patterns": self.patterns,
            "probability": float(self.probability),
            "fraction": f"{self.hands}/{self.total}",
            "by_shape": dict(self.by_shape),
        }


@dataclass(frozen=True)
class SuitCount(Plain):
    """One suit's complete ``patterns`` of some size, and the physical ``hands`` behind them."""

    patterns: int
    hands: int


def count_wins(
    rules: Rules, *, holding: HandLike | None = None, seen: HandLike | None = None
) -> WinCount:
    pool = read_pool(rules, rules.hand_size, holding, seen)
    # Only a Fly can stand for a copy that the hand cannot get.
    capped = rules._flies > 0
    hands, patterns = (
        {
            shapes: ways
            for shapes, ways in Counted(pool.draws(Shapes.FITS, capped=capped, patterns=alike))
            if shapes
        }
        for alike in (False, True)
    )
    by_shape = {
        shape: sum(ways for shapes, ways in hands.items() if shapes & SHAPE_BITS[shape])
        for shape in rules.shapes
    }
    wins = sum(hands.values())
    chance = Fraction(wins, pool.total)
    return WinCount(
        rules.name, wins, pool.total, sum(patterns.values()), chance, FrozenMap(by_shape)
    )


@lru_cache(maxsize=64)
def count_all_wins(rules: Rules) -> WinCount:
    """Kept, because listing and sampling ask for it on every call."""
    return count_wins(rules)


def count_suit(rules: Rules, suit: str) -> dict[tuple[int, int], SuitCount]:
    if not isinstance(suit, str) or suit not in _SUITS:
        raise ValueError(f"suit is one of {', '.join(map(repr, _SUITS))}, not {quoted(suit)}")
    pool = read_pool(rules, rules.hand_size)
    hands, patterns = (
        pool.draws(Shapes.FITS, capped=False, patterns=alike).complete_states(_SUITS.index(suit))
        for alike in (False, True)
    )
    return {target: SuitCount(patterns[target], hands[target]) for target in sorted(hands)}


def wait_distribution(
    rules: Rules,
    *,
    size: int | None = None,
    holding: HandLike | None = None,
    seen: HandLike | None = None,
) -> dict[Tile, int]:
    pool = read_pool(rules, waiting_size(rules, size), holding, seen)
    # Without Fly, a ready hand lacks only its wait, and one that it cannot get is left out.
    waits = pool.draws(Shapes.FITS, useful=True, capped=rules._flies > 0).waits()
    return {tile: hands for tile, hands in zip(TILES, waits, strict=False) if hands}
