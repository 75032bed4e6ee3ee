"""The wins of a goal, as the kernels take them."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from mjfast import _solver
from mjfast.analysis import admission
from mjfast.games.rules import Rules
from mjfast.hand import Hand, HandLike
from mjfast.scoring.circumstances import Situation, pack
from mjfast.scoring.items.definition import Scope
from mjfast.scoring.scorer import Scorer


class GoalWins:
    """Those of `fan` or more with `item`. In a game that is not scored, `scorer` is `None`."""

    def __init__(
        self, rules: Rules, scorer: Scorer | None, situation: Situation, fan: int, item: str | None
    ) -> None:
        self.rules = rules
        self.scorer = scorer
        self.situation = situation
        self.packed_situation = pack(situation)
        self.fan = fan
        self.item = item
        self._compiled = _compile(rules, scorer, fan, item)

    def admit(self, hand: HandLike) -> Hand:
        """Only a whole hand can be scored."""
        return (admission.validate if self.scorer else admission.admit)(self.rules, hand)

    def distances(self, hand: Hand, most_work: int) -> _solver.Distances:
        return _solver.Distances(self._compiled, hand.counts, hand._meld_bytes, most_work)


@lru_cache(maxsize=64)
def _compile(rules: Rules, scorer: Scorer | None, fan: int, item: str | None) -> _solver.Wins:
    if scorer is None:
        return _solver.Wins(rules, None, 0, None, 0)
    # Only the items that win at once count Fly.
    by_flies = [
        scorer.earned(pack(Situation(flies=flies, first_turn=True)), Scope.AT_ONCE)
        for flies in range(rules.options["flies"] + 1)
    ]
    fly_steps = sum((a != b) << flies for flies, (a, b) in enumerate(pairwise(by_flies), 1))
    place = None if item is None else scorer.keys.index(item)
    return _solver.Wins(rules, _patterns(scorer), fan, place, fly_steps)


@lru_cache(maxsize=16)
def _patterns(scorer: Scorer) -> _solver.SuitPatterns:
    return _solver.SuitPatterns(scorer)
