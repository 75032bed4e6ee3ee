"""From a view to the questions of the library: the seat's goals, and all that it has seen."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mjfast.analysis.admission import physical_counts
from mjfast.hand import Hand
from mjfast.tiles import COPIES, FLY, WINDS

if TYPE_CHECKING:
    from mjfast.rules import Ruleset
    from mjfast.solver.goals import Goal
    from mjfast.table.views import View
    from mjfast.tiles import Tile


def seat_of(view: View) -> str:
    if view.seat is None:
        raise ValueError("a spectator's view has no hand to play")
    return view.seat


def standing_fan(view: View, seat: str, hand: Hand, laid_flies: int = 0) -> int:
    """The fan that a seat has before it wins."""
    # Concealed suit tiles earn none, and without them most turns ask the same question.
    honours = Hand((0,) * WINDS[0] + hand.counts[WINDS[0] :], hand.melds, hand.bonus)
    return _standing_fan(view.rules, honours, seat, view.round, view.door, laid_flies)


def bonus_left(view: View) -> dict[Tile, int]:
    """The bonus tiles still in the wall, each with the fan that it alone would earn the seat."""
    gone = {tile for shown in view.seats.values() for tile in shown.bonus}
    fan = _bonus_fan(view.rules, seat_of(view), view.round, view.door)
    return {tile: fan[tile] for tile in fan if tile not in gone}


def goal_of(
    view: View,
    fan: int | None = None,
    *,
    self_draw: bool = True,
    laid_flies: int | None = None,
    long_shots: bool = False,
) -> Goal:
    """The seat's wins of ``fan`` or more, by default the minimum, with its laid Fly counted.

    Collecting all four Fly is a long shot. As Fly also fill any shape, it would pass for the
    nearest win of most hands, and hide the likely ones.
    """
    seat = seat_of(view)
    fan = view.rules.options["minimum"] if fan is None else fan
    if laid := view.seats[seat].laid_flies if laid_flies is None else laid_flies:
        fan = max(0, fan - standing_fan(view, seat, Hand(), laid))
    long_shots = long_shots or physical_counts(view.hand)[FLY] == COPIES
    return _goal(_for_planning(view.rules, long_shots), fan, seat, view.round, view.door, self_draw)


@lru_cache(maxsize=256)
def _standing_fan(rules: Ruleset, hand: Hand, seat: str, round: str, door: str, laid: int) -> int:
    return rules.standing_fan(hand, seat=seat, round=round, door=door, laid_flies=laid)


@lru_cache(maxsize=256)
def _bonus_fan(rules: Ruleset, seat: str, round: str, door: str) -> dict[Tile, int]:
    return {
        tile: rules.standing_fan(Hand(bonus=[tile]), seat=seat, round=round, door=door)
        for tile in rules.bonus_tiles
    }


@lru_cache(maxsize=1024)
def _goal(rules: Ruleset, fan: int, seat: str, round: str, door: str, self_draw: bool) -> Goal:
    return rules.goal(fan=fan, seat=seat, round=round, door=door, self_draw=self_draw)


@lru_cache(maxsize=64)
def _for_planning(rules: Ruleset, long_shots: bool) -> Ruleset:
    """A goal cannot look ahead through a table's own items, so they are left to luck."""
    own = {item.key for item in rules.options["own_items"]}
    fan = {key: value for key, value in rules.options["fan"].items() if key not in own}
    if not long_shots:
        fan |= {item.key: 0 for item in rules.items if item.key == "four_flies"}
    replaces = {
        key: [other for other in replaced if other not in own]
        for key, replaced in rules.options["replaces"].items()
        if key not in own
    }
    return rules.replace(own_items=(), fan=fan, replaces=replaces)
