"""Asking the ruleset what is owed, writing it down, and ending the hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mjfast._util.frozen import FrozenMap
from mjfast.analysis.admission import physical_counts
from mjfast.games import prices_of
from mjfast.payments import sides
from mjfast.payments.wins import settle_scored
from mjfast.table.events import Event
from mjfast.table.results import LedgerEntry, Result, Win
from mjfast.tiles import FLY
from tests.table.slow_referee.circumstances import winds

if TYPE_CHECKING:
    from mjfast.scoring.result import Score
    from mjfast.tiles import Tile
    from tests.table.slow_referee.position import Position, Seat

_KONGS = {"kong": "exposed", "added_kong": "added", "concealed_kong": "concealed"}


def pay_kong(position: Position, seat: Seat, kind: str, discarder: str | None = None) -> None:
    """Pay for a kong that was not robbed."""
    payments = sides.pay_kong(position.rules, _KONGS[kind], seat.name, discarder)
    _enter(position, kind, seat.name, payments)


def pay_bonus(position: Position, seat: Seat, paid: tuple[Tile, ...], *, dealt: bool) -> None:
    """Pay for what the seat's bonus tiles earn beyond those in ``paid``."""
    held = set(seat.bonus)
    for payout in sides.pay_bonus(
        position.rules, seat.name, position.start.door, held, held if dealt else set(), set(paid)
    ):
        _enter(position, payout.key, seat.name, payout.payments, payout.tiles)


def end_won(position: Position, scores: Sequence[Score], shooter: str | None = None) -> None:
    """End the hand with these wins, each settled as if it were the only one."""
    wins = tuple(_settle_win(position, score, shooter) for score in scores)
    if len(wins) == 1 and prices_of(position.rules).losers:
        score = wins[0].score
        losers = {
            seat.name: position.rules.standing_fan(
                seat.hand(), laid_flies=seat.laid_flies, **winds(position, seat)
            )
            for seat in position.seats
            if seat.name != score.seat
        }
        _enter(position, "losers", None, sides.compare_losers(position.rules, score, losers))
    _end(position, wins)


def end_drawn(position: Position) -> None:
    """End the hand with no winner."""
    position.events.append(Event("drawn_hand"))
    _end(position, ())


def _settle_win(position: Position, score: Score, shooter: str | None) -> Win:
    on_discard = score.win is not None and not (score.self_draw or score.robbed_kong)
    payments, liability = settle_scored(
        position.rules,
        score,
        shooter=shooter,
        fed_by=position.named(score.seat).fed_by,
        fresh_tile=on_discard and score.win not in position.discarded,
        draws_left=position.tiles_left,
    )
    win = Win(score.seat, score, shooter, liability)
    tiles = () if score.win is None else (score.win,)
    position.events.append(Event("win", score.seat, tiles, source=shooter, win=win))
    _enter(position, "win", score.seat, payments)
    return win


def _end(position: Position, wins: tuple[Win, ...]) -> None:
    flies = {
        seat.name: physical_counts(seat.hand())[FLY] + seat.laid_flies for seat in position.seats
    }
    _enter(position, "flies", None, position.rules.settle_flies(flies))
    position.options = {}
    position.drawn = position.offered = None
    position.result = Result(position.rules.seats, wins, position.ledger)


def _enter(
    position: Position,
    key: str,
    seat: str | None,
    payments: Mapping[str, int],
    tiles: tuple[Tile, ...] = (),
) -> None:
    if key == "win" or any(payments.values()):
        entry = LedgerEntry(key, seat, FrozenMap(payments), tiles)
        position.ledger += (entry,)
        position.events.append(Event("payment", entry=entry))
