"""Exact counts of hands."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import TYPE_CHECKING, Any

from mjfast import _counting
from mjfast._util.frozen import FrozenMap
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.analysis.admission import declared_faces
from mjfast.errors import HandError
from mjfast.games.walls import SHAPE_BITS
from mjfast.hand import Hand, HandLike

if TYPE_CHECKING:
    from mjfast.games.rules import Rules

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
class SuitCount:
    """One suit's complete ``patterns`` of some size, and the physical ``hands`` behind them."""

    patterns: int
    hands: int

    def to_dict(self) -> dict[str, Any]:
        """The count as JSON-ready values."""
        return {"patterns": self.patterns, "hands": self.hands}


def _count_wins(rules: Rules, holding: Hand, seen: HandLike | None) -> WinCount:
    admission.check_declared_copies(rules, holding)
    left = admission.tiles_left(rules, holding, seen)
    size = rules.hand_size - 3 * len(holding.melds)
    draws = rules.hand_size - holding.size
    if draws < 0:
        raise HandError(
            f"holding has {holding.size} tiles, but a {rules.name} hand has {rules.hand_size}"
        )
    total = comb(sum(left), draws)
    if not total:
        raise HandError(f"{draws} tiles must be drawn, but only {sum(left)} are left")
    outcomes = _counting.count_hands(
        rules, size, True, bytes(holding.counts), bytes(left), declared_faces(holding)
    )
    hands = sum(hands for hands, _ in outcomes.values())
    by_shape = {
        shape: sum(hands for shapes, (hands, _) in outcomes.items() if shapes & SHAPE_BITS[shape])
        for shape in rules.shapes
    }
    patterns = sum(patterns for _, patterns in outcomes.values())
    return WinCount(rules.name, hands, total, patterns, Fraction(hands, total), FrozenMap(by_shape))


@lru_cache(maxsize=64)
def count_all_wins(rules: Rules) -> WinCount:
    """Kept, because listing and sampling ask for it on every call."""
    return _count_wins(rules, Hand(), None)


def count_wins(
    rules: Rules, *, holding: HandLike | None = None, seen: HandLike | None = None
) -> WinCount:
    return _count_wins(
        rules, Hand() if holding is None else admission.admit_tiles(rules, holding), seen
    )


def count_suit(rules: Rules, suit: str) -> dict[tuple[int, int], SuitCount]:
    if not isinstance(suit, str) or suit not in _SUITS:
        raise ValueError(f"suit is one of {', '.join(map(repr, _SUITS))}, not {quoted(suit)}")
    terms = _counting.count_complete_states(rules, _SUITS.index(suit))
    return {key: SuitCount(patterns, hands) for key, (hands, patterns) in sorted(terms.items())}


def shanten_distribution(rules: Rules, size: int | None = None) -> dict[int, int]:
    nothing = Hand()
    outcomes = _counting.count_hands(
        rules,
        admission.deal_size(rules, size),
        False,
        bytes(nothing.counts),
        bytes(admission.tiles_left(rules, nothing, None)),
        declared_faces(nothing),
    )
    return {shanten: hands for shanten, (hands, _) in sorted(outcomes.items())}
