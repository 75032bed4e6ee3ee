"""The fan that a hand has before it wins."""

from __future__ import annotations

from itertools import combinations
from typing import TYPE_CHECKING, Any

from mjfast.scoring.circumstances import situation_of
from mjfast.scoring.features import HONOURS, Features
from mjfast.scoring.scorer import earned, scorer_for
from mjfast.tiles import COPIES, FLY

if TYPE_CHECKING:
    from collections.abc import Iterator

    from mjfast.games.rules import Rules
    from mjfast.hand import Hand


def standing_fan(rules: Rules, hand: Hand, stated: dict[str, Any]) -> int:
    """The fan of the bonus tiles and honour pungs, with the concealed Fly where they earn most."""
    scorer, win = scorer_for(rules), situation_of(rules, hand, **stated)
    return max(
        scorer.add_up(
            earned(scorer.pung_tests, Features(honour_pungs=pungs), win), win
        ).uncapped_fan
        for pungs in _honour_pungs(hand, rules.options["fifth_copy"])
    )


def _honour_pungs(hand: Hand, fifth_copy: bool) -> Iterator[tuple[int, ...]]:
    """Each way to spend the Fly, as the number of pungs of each honour."""
    pungs = [sum(meld.faces[0] == tile for meld in hand.melds) for tile in HONOURS]
    offers = []  # An honour, how many more pungs of it, and their cost in Fly.
    for honour, tile in enumerate(HONOURS):
        real = hand.counts[tile]
        for more in range(1, real + 1):
            cost = max(3 * more - real, 0)
            if cost <= hand.counts[FLY] and (fifth_copy or 3 * (pungs[honour] + more) <= COPIES):
                offers.append((honour, more, cost))
    free = [offer for offer in offers if not offer[2]]
    paid = [offer for offer in offers if offer[2]]
    for number in range(hand.counts[FLY] + 1):
        for taken in combinations(paid, number):
            if sum(cost for _, _, cost in taken) <= hand.counts[FLY]:
                added = {honour: more for honour, more, _ in (*free, *taken)}
                yield tuple(had + added.get(honour, 0) for honour, had in enumerate(pungs))
