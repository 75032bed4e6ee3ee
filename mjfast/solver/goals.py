"""The wins that count, and how far a hand is from one."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from mjfast import _core, _solver
from mjfast._util.frozen import FrozenMap
from mjfast.analysis import admission
from mjfast.analysis.discards import DiscardOption
from mjfast.errors import RulesError
from mjfast.games import item_key
from mjfast.games.lookup import scoring_of
from mjfast.hand import WIDTH, Hand, HandLike
from mjfast.scoring.circumstances import Situation, pack, read_count, situation_of
from mjfast.scoring.items.definition import Scope
from mjfast.scoring.scorer import Scorer, scorer_for
from mjfast.solver import chances
from mjfast.solver.bonus import packed_with
from mjfast.tiles import FLY, TILES, Tile

if TYPE_CHECKING:
    from mjfast.games.rules import Rules
    from mjfast.solver.chances import Chance

_NO_TILES = Hand((0,) * WIDTH)


@dataclass(frozen=True, slots=True)
class Goal:
    """The wins that ``score`` values at ``fan`` or more, and whose breakdown has ``item``.

    ``Ruleset.goal`` makes one. A hand keeps its declared sets and bonus tiles, and claims nothing
    more. Outside riichi it must be a whole hand, before or after its draw. A win on a Fly counts
    as self-drawn.
    """

    rules: Rules
    _: KW_ONLY
    fan: int | None = None
    item: str | None = None
    seat: str = "E"
    round: str = "E"
    self_draw: bool = True
    door: str = "E"
    _scorer: Scorer | None = field(init=False, repr=False, compare=False)
    _situation: Situation = field(init=False, repr=False, compare=False)
    _wins: _solver.Wins = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        rules, scorer = self.rules, None
        stated = {name: getattr(self, name) for name in ("seat", "round", "self_draw", "door")}
        situation = situation_of(rules, _NO_TILES, **stated)
        fan = None if self.fan is None else read_count(self.fan, "fan")
        if rules._game.scoring is not None:
            scorer = scorer_for(rules)
            scorer.refuse_own_items("a goal")
        elif fan or self.item is not None:
            scoring_of(rules._game)  # Says that the game is not scored.
        if fan is None:
            fan = scorer.minimum if scorer else 0
        item = None if self.item is None else item_key(rules, self.item)
        if scorer and item is not None and item not in scorer.keys:
            raise RulesError(
                f"{item} is not in force under these rules; give it a value in fan, "
                "and switch on any house rule that it needs"
            )
        settled = {name: getattr(situation, name) for name in stated}
        settled |= {"fan": fan, "item": item, "_scorer": scorer, "_situation": situation}
        settled["_wins"] = _compile(rules, scorer, fan, item)
        for name, value in settled.items():
            object.__setattr__(self, name, value)

    def shanten(self, hand: HandLike) -> int | None:
        """The fewest tiles to draw to such a win, minus one; one of them is the winning tile.

        It is -1 for a hand that is one with some tile as the winning tile, and ``None`` if the
        declared sets, the bonus tiles or the Fly, which the hand keeps, rule every such win out.
        """
        admitted = self._admit(hand)
        return self._player(admitted).shanten(packed_with(self._situation, admitted.bonus))

    def useful_tiles(self, hand: HandLike, *, seen: HandLike | None = None) -> dict[Tile, int]:
        """For 3k+1 tiles, those that bring the goal nearer, and the copies not held or ``seen``."""
        admitted = admission.admit_for(
            self.rules, self._admit(hand), _core.Question.USEFUL_TILES, None
        )
        left = admission.tiles_left(self.rules, admitted, seen)
        useful = self._player(admitted).useful(packed_with(self._situation, admitted.bonus))
        return _copies(useful & ~self._used_up(admitted), left)

    def discard_options(
        self, hand: HandLike, *, seen: HandLike | None = None
    ) -> tuple[DiscardOption, ...]:
        """For 3k+2 tiles, each discard that leaves any hope: by distance, most outs, then tile.

        The discard itself counts as seen.
        """
        admitted = admission.admit_for(self.rules, self._admit(hand), _core.Question.DISCARDS, None)
        left = admission.tiles_left(self.rules, admitted, seen)
        used_up, options = self._used_up(admitted), []
        situation = packed_with(self._situation, admitted.bonus)
        for tile, shanten, tiles in self._player(admitted).discards(situation):
            useful = _copies(tiles & (~used_up | 1 << tile), left)
            options.append(
                DiscardOption(TILES[tile], shanten, FrozenMap(useful), sum(useful.values()))
            )
        options.sort(key=lambda option: (option.shanten, -option.outs, option.tile))
        return tuple(options)

    def win_chances(
        self,
        hand: HandLike,
        draws: int,
        *,
        seen: HandLike | None = None,
        streak: int = 0,
        detours: int | None = None,
        aim: Literal["win", "points"] = "win",
        future_bonus: bool = True,
    ) -> tuple[Chance, ...]:
        """As ``Ruleset.win_chances``, for these wins. A goal on a discard is refused.

        A win that is under the minimum gains no points.
        """
        return chances.win_chances(
            self, hand, draws, seen=seen, streak=streak, detours=detours, aim=aim,
            future_bonus=future_bonus,
        )  # fmt: skip

    def to_dict(self) -> dict[str, Any]:
        """The goal as JSON-ready values."""
        return {"rules": self.rules.to_dict(), **self._arguments()}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Goal, **self._arguments()), (self.rules,)

    def _arguments(self) -> dict[str, Any]:
        names = ("fan", "item", "seat", "round", "self_draw", "door")
        return {name: getattr(self, name) for name in names}

    def _admit(self, hand: HandLike) -> Hand:
        return (admission.validate if self._scorer else admission.admit)(self.rules, hand)

    def _player(self, hand: Hand) -> _solver.Player:
        return _solver.Player(self._wins, hand.counts, hand._meld_bytes)

    def _used_up(self, hand: Hand) -> int:
        """A bit for each tile of which the hand has every copy."""
        held = admission.physical_counts(hand)
        return sum(
            1 << tile for tile, copies in enumerate(self.rules.supply) if held[tile] == copies
        )


def _copies(tiles: int, left: list[int]) -> dict[Tile, int]:
    return {tile: left[tile] for tile in TILES[: FLY + 1] if tiles >> tile & 1}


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
