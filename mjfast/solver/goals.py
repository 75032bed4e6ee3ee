"""The wins that count, and how far a hand is from one."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import Any, Literal

from mjfast import _core, _single, _solver
from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_GOAL_WORK
from mjfast.analysis import admission
from mjfast.analysis.discards import DiscardOption
from mjfast.errors import RulesError
from mjfast.games import item_key
from mjfast.games.lookup import scoring_of
from mjfast.games.rules import Rules
from mjfast.hand import WIDTH, Hand, HandLike
from mjfast.scoring.circumstances import read_count, situation_of
from mjfast.scoring.scorer import scorer_for
from mjfast.solver.bonus import bits_of
from mjfast.solver.chances import Chance, win_chances
from mjfast.solver.wins import GoalWins
from mjfast.tiles import FLY, TILES, Tile

_NO_TILES = Hand((0,) * WIDTH)


@dataclass(frozen=True, slots=True)
class Goal:
    """The wins that ``score`` values at ``fan`` or more, and whose breakdown has ``item``.

    ``Ruleset.goal`` makes one. A hand keeps its declared sets and bonus tiles, and claims nothing
    more. Outside riichi it must be a whole hand, before or after its draw. A win on a Fly counts
    as self-drawn. A call that would take more than some seconds, as odd goals can with Fly, raises
    ``RulesError``.
    """

    rules: Rules
    _: KW_ONLY
    fan: int | None = None
    item: str | None = None
    seat: str = "E"
    round: str = "E"
    self_draw: bool = True
    door: str = "E"
    _wins: GoalWins = field(init=False, repr=False, compare=False)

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
        settled |= {"fan": fan, "item": item}
        settled["_wins"] = GoalWins(rules, scorer, situation, fan, item)
        for name, value in settled.items():
            object.__setattr__(self, name, value)

    def shanten(self, hand: HandLike) -> int | None:
        """The fewest tiles to draw to such a win, minus one; one of them is the winning tile.

        It is -1 for a hand that is one with some tile as the winning tile, and ``None`` if the
        declared sets, the bonus tiles or the Fly, which the hand keeps, rule every such win out.
        """
        admitted = self._wins.admit(hand)
        return self._distances(admitted).shanten(self._situation_of(admitted))

    def useful_tiles(self, hand: HandLike, *, seen: HandLike | None = None) -> dict[Tile, int]:
        """For 3k+1 tiles, those that bring the goal nearer, and the copies not held or ``seen``."""
        admitted = admission.admit_for(
            self.rules, self._wins.admit(hand), _core.Question.USEFUL_TILES, None
        )
        left = admission.tiles_left(self.rules, admitted, seen)
        useful = self._distances(admitted).useful(self._situation_of(admitted))
        return _copies(useful & ~self._used_up(admitted), left)

    def discard_options(
        self, hand: HandLike, *, seen: HandLike | None = None
    ) -> tuple[DiscardOption, ...]:
        """For 3k+2 tiles, each discard that leaves any hope, in the order of the ruleset's.

        Those with outs come first, by distance, most outs, then tile. The discard counts as seen.
        """
        admitted = admission.admit_for(
            self.rules, self._wins.admit(hand), _core.Question.DISCARDS, None
        )
        left = admission.tiles_left(self.rules, admitted, seen)
        used_up, options = self._used_up(admitted), []
        situation = self._situation_of(admitted)
        for tile, shanten, tiles in self._distances(admitted).discards(situation):
            useful = _copies(tiles & (~used_up | 1 << tile), left)
            options.append(
                DiscardOption(TILES[tile], shanten, FrozenMap(useful), sum(useful.values()))
            )
        options.sort(key=lambda each: (_single.rank_of_discard(each.shanten, each.outs), each.tile))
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
        threads: int = 1,
    ) -> tuple[Chance, ...]:
        """As ``Ruleset.win_chances``, for these wins. A goal on a discard is refused.

        A win that is under the minimum gains no points.
        """
        return win_chances(
            self._wins, hand, draws, seen=seen, streak=streak, detours=detours, aim=aim,
            future_bonus=future_bonus, threads=threads,
        )  # fmt: skip

    def to_dict(self) -> dict[str, Any]:
        """The goal as JSON-ready values."""
        return {"rules": self.rules.to_dict(), **self._arguments()}

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Goal, **self._arguments()), (self.rules,)

    def _arguments(self) -> dict[str, Any]:
        names = ("fan", "item", "seat", "round", "self_draw", "door")
        return {name: getattr(self, name) for name in names}

    def _distances(self, hand: Hand) -> _solver.Distances:
        return self._wins.distances(hand, MOST_GOAL_WORK)

    def _situation_of(self, hand: Hand) -> int:
        return self._wins.packed_situation | bits_of(hand.bonus)

    def _used_up(self, hand: Hand) -> int:
        """A bit for each tile of which the hand has every copy."""
        held = admission.physical_counts(hand)
        return sum(
            1 << tile for tile, copies in enumerate(self.rules.supply) if held[tile] == copies
        )


def _copies(tiles: int, left: list[int]) -> dict[Tile, int]:
    return {tile: left[tile] for tile in TILES[: FLY + 1] if tiles >> tile & 1}
