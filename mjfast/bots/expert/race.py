"""A quick estimate of the chance to win first, with the claims that ``win_chances`` leaves out."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import compress
from operator import mul
from statistics import fmean
from typing import TYPE_CHECKING

from mjfast.hand import Hand
from mjfast.melds import runs_through
from mjfast.table.seeds import shuffled
from mjfast.tiles import FLY, KINDS, TILES

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from mjfast.rules import Ruleset
    from mjfast.table.views import View
    from mjfast.tiles import Tile

_SAMPLED_DEALS = 64
_FITTED_PACE, _UNHURRIED_PACE = 4.5, 3.8
_TURNS_A_STEP = 1.3
_LAST_AGE = 2.1
_LOOSE_TILE = 0.1  # of an out

# How readily other seats give each kind: they keep the middle tiles.
_THROWN = (1.5, 1.1, 0.85, 0.75, 0.75, 0.75, 0.85, 1.1, 1.5) * 3 + (1.5,) * 7 + (0.0,)
_CHOW_PARTNERS = [
    [tuple(other for other in run if other != tile) for run in runs_through(tile)]
    for tile in TILES[: FLY + 1]
]


@lru_cache(maxsize=64)
def pace_of(rules: Ruleset) -> float:
    """Half the go-arounds that a hand tends to last. It follows from the shanten of a deal."""
    wall = [tile for tile, copies in enumerate(rules.supply) for _ in range(copies)]
    deals = (shuffled(wall, seed)[: rules.hand_size - 1] for seed in range(_SAMPLED_DEALS))
    shanten = fmean(max(1, rules.shanten(Hand.from_tiles(deal))) for deal in deals)
    return math.pow(shanten, 1.5) / 1.8


def age_of(view: View) -> float:
    """How far play has gone, on a scale on which a hand of any game tends to end at 2."""
    return len(view.discarded) / len(view.seats) / pace_of(view.rules)


class Race:
    """One seat's race against the others, of whom ``ready`` are expected to be ready.

    ``turns`` is how many more it can expect to play.
    """

    def __init__(self, view: View, ready: float) -> None:
        self.unseen = view.unseen
        self.pool = max(1, sum(self.unseen))
        self._others, self._ready = len(view.seats) - 1, ready
        self._pace, self._age = pace_of(view.rules), age_of(view)
        self._weights: dict[tuple[int, ...] | None, list[float]] = {}
        self._loose: dict[tuple[tuple[int, ...], Tile | None], float] = {}
        self.turns = min(
            max(1.5, (_LAST_AGE - self._age) * self._pace), view.tiles_left / len(view.seats)
        )

    def chance(
        self, hand: Hand, discard: Tile | None, distance: int, useful: Iterable[Tile], lead: float
    ) -> float:
        """The chance of a hand that draws ``lead`` of a turn sooner than after its own discard."""
        loose = _LOOSE_TILE * (1 if distance else 0.3) * self._loose_tiles(hand.counts, discard)
        outs = self.outs(hand, distance, useful)
        rate = (outs + loose) / self.pool * self._pace / _FITTED_PACE
        # However many its outs, each step takes a turn, which tells in a short game.
        delay = _TURNS_A_STEP * distance * max(0.0, 1 / self._pace - 1 / _UNHURRIED_PACE)
        age = self._age + delay - lead / self._pace
        # Rounded from a logistic regression on who won, over Taiwanese hands of simple play.
        odds = math.pow(rate, 1 / (1 + distance / 4)) * math.exp(
            2.9 - 1.45 * distance**0.8 - (0.7 + 0.15 * distance) * age - 0.5 * self._ready
        )
        # No later step is wider than the first, which bounds a hand that needs a few rare tiles.
        return min(odds / (1 + odds), self.chance_to_collect(distance + 1, outs + loose / 4))

    def outs(self, hand: Hand, distance: int, useful: Iterable[Tile]) -> float:
        """The useful copies, counted for a draw and again for each seat that may give them."""
        key = hand.counts if distance else None
        if key not in self._weights:
            self._weights[key] = [
                copies and copies * (1 + _THROWN[tile] * self._sources(key, tile))
                for tile, copies in enumerate(self.unseen)
            ]
        return sum(map(self._weights[key].__getitem__, useful))

    def chance_to_collect(self, tiles: int, outs: float) -> float:
        """The chance that so many of the outs come in time, by Poisson's law."""
        expected = outs / self.pool * (self.turns + 1.5)
        fewer = sum(expected**count / math.factorial(count) for count in range(tiles))
        return max(0.0, 1 - fewer * math.exp(-expected))

    def _sources(self, counts: Sequence[int] | None, tile: int) -> int:
        """How many other seats the tile could be taken from; with no ``counts``, to win on."""
        if counts is None or counts[tile] + min(counts[tile], counts[FLY]) >= 2:
            return self._others
        for one, other in _CHOW_PARTNERS[tile]:
            if counts[one] and counts[other]:
                return 1
        return 0

    def _loose_tiles(self, counts: tuple[int, ...], discard: Tile | None) -> float:
        """The unseen tiles that would join a kept one, and so may improve the hand later."""
        if (counts, discard) not in self._loose:
            fits = [0.0] * KINDS
            for tile in compress(range(KINDS), counts):
                if tile != discard or counts[tile] > 1:
                    for other, fit in _NEIGHBOURS[tile]:
                        if fit > fits[other]:
                            fits[other] = fit
            self._loose[counts, discard] = sum(map(mul, fits, self.unseen))
        return self._loose[counts, discard]


def _neighbours(tile: Tile) -> list[tuple[int, float]]:
    """Each tile that makes two of a set with this one: best are those that wait on two sides."""
    others = [other for partners in _CHOW_PARTNERS[tile] for other in partners]
    return [(tile, 0.8), *((o, 1.0 if others.count(o) == 2 else 0.55) for o in sorted(set(others)))]


_NEIGHBOURS = [_neighbours(tile) for tile in TILES[:KINDS]]
