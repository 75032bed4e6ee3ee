"""The circumstances of a win, worked out from the position and handed to the scorer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mjfast.scoring.calls import best_score
from mjfast.scoring.circumstances import situation_of
from mjfast.scoring.scorer import scorer_for
from mjfast.tiles import FLY

if TYPE_CHECKING:
    from mjfast.hand import Hand
    from mjfast.scoring.result import Score
    from mjfast.tiles import Tile
    from tests.table.slow_referee.position import Offered, Position, Seat


def winds(position: Position, seat: Seat) -> dict[str, Any]:
    """What every call that counts a seat's fan takes."""
    start = position.start
    return {"seat": seat.name, "round": start.rotation.round, "door": start.door}


def score_self_draw(position: Position, seat: Seat, drawn: Tile) -> Score | None:
    """The score of the seat in turn, or ``None`` if its hand is not complete."""
    # The counts alone refuse nearly every hand; the sets matter only where Fly are capped.
    if not position.rules.is_win(seat.counts):
        return None
    after_kong = position.replacement not in (None, "bonus")
    return _score(
        position,
        seat,
        seat.hand(),
        drawn,
        self_draw=True,
        kong_replacement=after_kong,
        double_kong=after_kong and position.kongs_this_turn >= 2,
        bonus_replacement=position.replacement == "bonus",
        last_tile=not position.tiles_left,
        first_turn=_in_first_turn(position, seat),
    )


def score_offered(position: Position, seat: Seat, offered: Offered) -> Score | None:
    """The seat's score on another's tile, or ``None`` if that does not complete its hand."""
    counts = seat.counts.copy()
    counts[offered.tile] += 1
    if not position.rules.is_win(counts) or offered.tile == FLY:
        return None
    discard = offered.kind == "discard"
    early = not position.discarded or not position.play.first_turn_from_dealer
    return _score(
        position,
        seat,
        seat.hand().add(offered.tile),
        offered.tile,
        robbed_kong=not discard,
        last_tile=discard and not position.tiles_left,
        first_turn=discard and early and _in_first_turn(position, seat),
    )


def kind_of_ready(position: Position) -> str:
    """What a declaration with the next discard earns."""
    discards = len(position.discarded)
    if discards >= position.play.early_ready_discards or any(s.melds for s in position.seats):
        return "declared"
    return "earthly" if discards else "heavenly"


def has_shape(score: Score, shapes: tuple[str, ...]) -> bool:
    """Whether the win was read as one of these shapes."""
    return score.reading is not None and score.reading.shape in shapes


def _score(position: Position, seat: Seat, hand: Hand, tile: Tile, **flags: bool) -> Score | None:
    rules, start = position.rules, position.start
    stated = {"laid_flies": seat.laid_flies, "ready": seat.ready, **winds(position, seat), **flags}
    scorer = scorer_for(rules, uncorrected=start.rulings == 1)
    return best_score(
        scorer, hand, tile, situation_of(rules, hand, **stated), start.rotation.streak
    )


def _in_first_turn(position: Position, seat: Seat) -> bool:
    if seat.has_played or seat.melds:
        return False
    by_claim = position.play.claim_ends_first_turn
    by_kong = position.play.kong_ends_first_turn and position.start.rulings > 1
    return not any(
        (by_claim and not meld.concealed) or (by_kong and meld.kind == "kong")
        for other in position.seats
        for meld in other.melds
    )
