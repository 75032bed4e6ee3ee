"""Carrying out a legal move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.melds import Meld
from mjfast.table.actions import PASS, WIN, Action
from mjfast.table.events import Event
from mjfast.tiles import COPIES, FLY
from tests.table.slow_referee import ledger
from tests.table.slow_referee.circumstances import has_shape, kind_of_ready, winds
from tests.table.slow_referee.dealing import draw
from tests.table.slow_referee.legality import ask_opponents, ask_seat_in_turn
from tests.table.slow_referee.position import Offered, Position, Seat

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from mjfast.scoring.result import Score
    from mjfast.tiles import Tile


def carry_out(position: Position, seat: Seat, action: Action) -> None:
    """Make the move, and play on until some seat has to decide or the hand is over."""
    distance = (seat.index - position.turn) % len(position.seats)
    position.moves.append((len(position.events), distance, seat.index, action))
    if position.offered is not None:
        position.answers = {**position.answers, seat.index: action}
        if len(position.answers) == len(position.options):
            _resolve(position, position.offered)
        return
    position.lapsed = None
    if action.tile is not None:
        _offer(position, seat, action.kind, action.tile)
    elif action.meld is not None:
        _swap(position, seat, action.meld)
    elif action is WIN:
        ledger.end_won(position, [position.scores[seat.index]])
    else:
        _lay_fly(position, seat)


def replay(position: Position, moves: Iterable[tuple[int, Action]]) -> Position:
    """Make moves that were legal when they were first made."""
    for index, action in moves:
        carry_out(position, position.seats[index], action)
    return position


def _offer(position: Position, seat: Seat, kind: str, tile: Tile) -> None:
    position.events.append(Event(kind, seat.name, (tile,)))
    if kind == "ready":
        kind, seat.ready = "discard", kind_of_ready(position)
    if kind == "discard":
        _note_discard(position, seat, tile)
    seat.counts[tile] -= 1
    position.drawn = None
    position.offered = offered = Offered(kind, seat.index, tile)
    ask_opponents(position, offered)
    if not position.options:
        _lapse(position, offered)


def _note_discard(position: Position, seat: Seat, tile: Tile) -> None:
    if position.play.passed_win_bars_every_win:
        if position.drawn is not None and WIN in position.options[seat.index]:
            seat.passed_waits = position.rules.waits(seat.hand().remove(position.drawn))
        if tile not in seat.passed_waits:
            seat.passed_waits = ()
    seat.last_discard = tile
    seat.has_played = True


def _swap(position: Position, seat: Seat, meld: Meld) -> None:
    tile = meld.stands_for[0]
    mended = Meld((*meld.tiles[:-1], tile), meld.stands_for[1:])
    _replace_meld(seat, meld, mended)
    seat.counts[tile] -= 1
    seat.counts[FLY] += 1
    if position.drawn == tile and not seat.counts[tile]:
        position.drawn = FLY
    position.events.append(Event("swap", seat.name, (tile,), mended))
    ask_seat_in_turn(position)


def _lay_fly(position: Position, seat: Seat) -> None:
    seat.counts[FLY] -= 1
    seat.laid_flies += 1
    position.events.append(Event("lay_fly", seat.name, (FLY,)))
    draw(position, "bonus")


def _resolve(position: Position, offered: Offered) -> None:
    """Act on the answers. They are taken in order of play, whatever order they came in."""
    answers = {index: position.answers[index] for index in position.options}
    position.answers = {}
    if WIN in answers.values():
        scores = [position.scores[index] for index, answer in answers.items() if answer is WIN]
        _win_offered(position, scores, offered)
        return
    _note_passes(position, answers, offered.tile)
    claimants = [index for index, answer in answers.items() if answer is not PASS]
    if claimants:
        first = min(claimants, key=lambda index: _rank(answers[index]))
        _claim(position, position.seats[first], answers[first], offered)
    else:
        _lapse(position, offered)


def _rank(claim: Action) -> tuple[bool, int]:
    """Lowest first: a pung or kong before a chow, then the fewest Fly."""
    return claim.kind == "chow", 0 if claim.meld is None else len(claim.meld.stands_for)


def _note_passes(position: Position, answers: Mapping[int, Action], tile: Tile) -> None:
    for index, answer in answers.items():
        seat = position.seats[index]
        open_to_seat = {action.kind for action in position.options[index]}
        if "win" in open_to_seat and position.play.passed_win_bars_every_win:
            seat.passed_waits = position.rules.waits(seat.hand())
        passed_pung = "pung" in open_to_seat and answer.kind not in ("pung", "kong")
        if passed_pung or ("win" in open_to_seat and position.play.passed_tile_bars_win):
            seat.passed_tiles += (tile,)


def _win_offered(position: Position, scores: list[Score], offered: Offered) -> None:
    scores.sort(key=lambda score: not has_shape(score, position.play.shapes_that_win_first))
    several = position.play.several_winners
    if several == "nearest" or (several == "three" and len(scores) < 3):
        del scores[1:]
    position.named(scores[0].seat).counts[offered.tile] += 1
    ledger.end_won(position, scores, position.seats[offered.seat].name)


def _claim(position: Position, seat: Seat, action: Action, offered: Offered) -> None:
    tile, discarder = offered.tile, position.seats[offered.seat].name
    meld = action.meld or Meld((tile,) * COPIES)
    seat.counts[tile] += 1
    _declare(seat, meld)
    seat.has_played = True
    position.offered = None
    position.discarded += (tile,)
    position.events.append(Event(action.kind, seat.name, (tile,), meld, discarder))
    if meld.kind != "chow" and position.rules.feeding_liability(
        seat.hand(), tile, **winds(position, seat)
    ):
        seat.fed_by += (discarder,)
    _begin_turn(position, seat)
    if meld.kind == "kong":
        _finish_kong(position, seat, action.kind, discarder)
    else:
        ask_seat_in_turn(position)


def _lapse(position: Position, offered: Offered) -> None:
    """Nobody took the tile: a discard stays on the table, and a kong stands."""
    seat, tile = position.seats[offered.seat], offered.tile
    position.offered, position.lapsed = None, offered
    if offered.kind == "discard":
        seat.discards += (tile,)
        position.discarded += (tile,)
        _begin_turn(position, position.seats[(seat.index + 1) % len(position.seats)])
        draw(position, None)
        return
    if offered.kind == "added_kong":
        _replace_meld(seat, Meld((tile,) * 3), Meld((tile,) * COPIES))
        if position.play.added_kong_lifts_pass:
            seat.passed_waits = ()
    else:
        seat.counts[tile] += 1
        _declare(seat, Meld((tile,) * COPIES, concealed=True))
    _finish_kong(position, seat, offered.kind)


def _begin_turn(position: Position, seat: Seat) -> None:
    position.turn = seat.index
    position.kongs_this_turn = 0
    seat.passed_tiles, seat.last_discard = (), None


def _finish_kong(position: Position, seat: Seat, kind: str, discarder: str | None = None) -> None:
    ledger.pay_kong(position, seat, kind, discarder)
    position.kongs_this_turn += 1
    draw(position, kind)


def _declare(seat: Seat, meld: Meld) -> None:
    for tile in meld.tiles:
        seat.counts[tile] -= 1
    seat.melds += (meld,)


def _replace_meld(seat: Seat, old: Meld, new: Meld) -> None:
    place = seat.melds.index(old)
    seat.melds = (*seat.melds[:place], new, *seat.melds[place + 1 :])
