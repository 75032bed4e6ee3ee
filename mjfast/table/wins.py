"""The ``Score`` of a win that the kernel has found."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from mjfast.hand import WIDTH, Hand
from mjfast.scoring import calls
from mjfast.scoring.circumstances import READY, situation_of
from mjfast.scoring.scorer import scorer_for
from mjfast.table.actions import set_named
from mjfast.tiles import TILES, Tile

if TYPE_CHECKING:
    from mjfast.games.rules import Rules
    from mjfast.scoring.result import Score

HandParts = tuple[bytes, list[tuple[int, bool]], int]  # as `Referee.hand` gives them
# By their bits in src/table/state.pxd.
_CIRCUMSTANCES = (
    *("self_draw", "kong_replacement", "double_kong", "bonus_replacement", "robbed_kong"),
    *("last_tile", "first_turn", "robbed_flower"),
)


class Facts(NamedTuple):
    """What the kernel says of a win. Seats are numbers."""

    hand: HandParts
    tile: int | None  # None for a win without a shape
    circumstances: int
    seat: int
    round: int
    door: int
    streak: int
    laid_flies: int
    ready: int


def bonus_in(bits: int) -> list[Tile]:
    return [tile for place, tile in enumerate(TILES[WIDTH:]) if bits >> place & 1]


def hand_of(parts: HandParts) -> Hand:
    counts, sets, bonus = parts
    return Hand(counts, [set_named(*named) for named in sets], bonus_in(bonus))


def score_of(rules: Rules, rulings: int, facts: Facts) -> Score | None:
    """``None`` if the hand is not complete after all, which only its sets can show."""
    hand, seats = hand_of(facts.hand), rules.seats
    winds = {"seat": seats[facts.seat], "round": seats[facts.round], "door": seats[facts.door]}
    flags = {name: bool(facts.circumstances >> bit & 1) for bit, name in enumerate(_CIRCUMSTANCES)}
    robbed_flower = flags.pop("robbed_flower")
    if facts.tile is None:
        return calls.score_instant(
            rules,
            hand,
            streak=facts.streak,
            extra=None,
            robbed_flower=robbed_flower,
            first_turn=flags["first_turn"],
            **winds,
        )
    ready = (None, *READY)[facts.ready]
    situation = situation_of(
        rules, hand, laid_flies=facts.laid_flies, ready=ready, **winds, **flags
    )
    scorer = scorer_for(rules, uncorrected=rulings == 1)
    return calls.best_score(scorer, hand, TILES[facts.tile], situation, facts.streak)
