"""Exact chances of what happens in the deal."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from math import comb

from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast.counting.counts import count_all_wins
from mjfast.counting.joint import distribution
from mjfast.counting.measures import copies
from mjfast.games.rules import Rules
from mjfast.hand import Hand
from mjfast.payments.sides import bonus_prices
from mjfast.scoring.calls import instant_win
from mjfast.scoring.seats import DEALER
from mjfast.tiles import ANIMALS, FACES, FLOWERS, FLY, SEASONS, Tile

_INSTANT_FLIES = 4


def bonus_distribution(rules: Rules, size: int | None = None) -> dict[int, Fraction]:
    playing, bonus = sum(rules.supply), len(rules.bonus_tiles)
    size = rules.hand_size if size is None else whole_number("size", size, 1)
    if size > playing:
        raise ValueError(f"size is {quoted(size)}, but {rules.name} has {playing} playing tiles")
    places = comb(playing + bonus, bonus)
    # Place n bonus tiles before the last playing tile drawn, and the others after it.
    return {
        met: Fraction(
            comb(size - 1 + met, met) * comb(playing - size + bonus - met, bonus - met),
            places,
        )
        for met in range(bonus + 1)
    }


def opening_odds(rules: Rules) -> dict[str, Fraction]:
    odds = {"heavenly_hand": count_all_wins(rules).probability}
    if rules.bonus_tiles:
        odds["no_bonus"] = bonus_distribution(rules)[0]
    four_flies = Hand.from_tiles([FLY] * _INSTANT_FLIES)
    may_score_four = rules._flies >= _INSTANT_FLIES and rules._game.scoring
    if may_score_four and instant_win(rules, four_flies, first_turn=True):
        deals = distribution(rules, "shanten", copies([FLY]))
        odds["four_flies"] = deals.probability(lambda _, flies: flies >= _INSTANT_FLIES)
        odds["instant_win"] = deals.probability(
            lambda shanten, flies: shanten < 0 or flies >= _INSTANT_FLIES
        )
    paid = bonus_prices(rules, DEALER) if rules._game.prices else ()
    if pairs := [price.tiles for price in paid if price.key == "bite"]:
        odds["bite"] = _chance_of_any(rules, pairs)
    in_wall = set(rules.bonus_tiles)
    if fours := [four for four in (FLOWERS, SEASONS, ANIMALS, FACES) if in_wall.issuperset(four)]:
        odds["bonus_set"] = _chance_of_any(rules, fours)
    return odds


def _chance_of_any(rules: Rules, groups: Sequence[Sequence[Tile]]) -> Fraction:
    """Of meeting all of at least one of these disjoint groups, by inclusion and exclusion."""
    playing = sum(rules.supply)
    chance = Fraction(0)
    for count in range(1, len(groups) + 1):
        for chosen in combinations(groups, count):
            tiles = sum(map(len, chosen))
            all_met = Fraction(
                comb(rules.hand_size - 1 + tiles, tiles), comb(playing + tiles, tiles)
            )
            chance += all_met if count % 2 else -all_met
    return chance
