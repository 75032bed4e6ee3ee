"""What scoring returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mjfast._util.plain import Plain
from mjfast.analysis.readings import Reading
from mjfast.hand import Hand
from mjfast.scoring.circumstances import NO_EXTRA
from mjfast.tiles import Tile


@dataclass(frozen=True, slots=True)
class ScoreItem(Plain):
    """One line of a score. `fan` is the total for the `count` times that it was earned."""

    key: str
    name: str
    chinese: str
    fan: int
    count: int = 1


@dataclass(frozen=True)
class Score(Plain):
    """The value of a win, and the circumstances it was scored in.

    Attributes:
        rules: The name of the ruleset.
        hand: The whole hand, with the winning tile.
        win: The winning tile; `None` for a win that needs no shape.
        fan: The value, capped at the limit.
        uncapped_fan: The value before the cap.
        meets_minimum: Whether the hand may be declared.
        breakdown: The items earned, in the order of the game's table.
        limit_hands: How many limit hands count toward doubling the payment.
        reading: The reading that scored highest; `None` for a win that needs no shape.

    The other fields are the circumstances, as `Ruleset.score` takes them.
    """

    # `_scorer` made it, and spares `settle` scoring it again. No copy or pickle has one.
    __slots__ = ("__dict__", "__weakref__", "_scorer")

    rules: str
    hand: Hand
    win: Tile | None
    fan: int
    uncapped_fan: int
    meets_minimum: bool
    breakdown: tuple[ScoreItem, ...]
    limit_hands: int
    reading: Reading | None
    seat: str = "E"
    round: str = "E"
    self_draw: bool = False
    streak: int = 0
    kong_replacement: bool = False
    bonus_replacement: bool = False
    robbed_kong: bool = False
    last_tile: bool = False
    first_turn: bool = False
    double_kong: bool = False
    laid_flies: int = 0
    robbed_flower: bool = False
    door: str = "E"
    ready: str | None = None
    extra: Mapping[str, int] = NO_EXTRA

    _as_text = ("hand",)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)


@dataclass(frozen=True, slots=True)
class GameItem(Plain):
    """A scoring item that is in force, as `Ruleset.items` lists it.

    Attributes:
        key: Its key in a breakdown.
        name: Its English name.
        chinese: Its Chinese name; two, with a slash between, where it has two.
        fan: What it is worth each time that it is earned.
        condition: What earns it, in words.
        replaces: The items that do not count beside it.
        limit_hand: Whether it replaces all other fan, and counts toward doubling the payment.
    """

    key: str
    name: str
    chinese: str
    fan: int
    condition: str
    replaces: tuple[str, ...] = ()
    limit_hand: bool = False
