"""The position with a view and a guess at what it hides."""

from __future__ import annotations

from mjfast.games import play_of
from mjfast.hand import WIDTH
from mjfast.melds import Meld
from mjfast.table import View
from mjfast.table.actions import PASS
from mjfast.table.positions import Guess
from mjfast.table.start import Rotation, Start
from mjfast.tiles import COPIES
from tests.table.slow_referee.legality import ask_opponents, ask_seat_in_turn
from tests.table.slow_referee.position import Offered, Position, Seat


def lay_out(guess: Guess) -> Position:
    """The position that was guessed, before any move."""
    view, rules = guess.view, guess.view.rules
    rotation = Rotation(view.round, view.streak, dealer=0, first_dealer=0)
    start = Start(rules, guess.wall, (), rotation, view.ask_everyone, None, view.rulings, view.door)
    seats = [_seat(guess, index, name) for index, name in enumerate(rules.seats)]
    position = Position.before_play(start, seats)
    position.guess = guess
    position.turn = rules.seats.index(view.turn)
    position.replacement, position.kongs_this_turn = view.replacement, view.kongs_this_turn
    position.ledger, position.result = view.ledger, view.result
    position.discarded = view.discarded
    if view.result is not None:
        return position
    if view.offer is not None and guess.offered is not None:
        _offer(position, view, Offered(view.offer.kind, position.turn, guess.offered))
        return position
    if view.turn == view.seat:
        position.drawn = view.drawn
    elif not view.after_claim:
        position.drawn = guess.hands[view.turn][-1]
    ask_seat_in_turn(position)
    return position


def _seat(guess: Guess, index: int, name: str) -> Seat:
    view, shown = guess.view, guess.view.seats[name]
    seat = Seat(
        index, name, [0] * WIDTH, shown.melds, shown.bonus, shown.laid_flies, shown.discards
    )
    seat.has_played = shown.has_played
    seat.last_discard, seat.fed_by, seat.ready = shown.last_discard, shown.fed_by, shown.ready
    if name != view.seat:
        for tile in guess.hands[name]:
            seat.counts[tile] += 1
        for tile in guess.kongs[name]:
            seat.melds = (Meld((tile,) * COPIES, concealed=True), *seat.melds)
        return seat
    seat.counts[:] = view.hand.counts
    seat.melds = (*[meld for meld in view.hand.melds if meld.concealed], *seat.melds)
    own_discard = play_of(view.rules).own_discard_is_barred and shown.last_discard
    seat.passed_tiles = tuple([tile for tile in view.barred_pungs if tile is not own_discard])
    seat.passed_waits = view.passed_waits
    return seat


def _offer(position: Position, view: View, offered: Offered) -> None:
    position.offered = offered
    ask_opponents(position, offered)
    if view.seat is not None and view.answer is not None:
        position.answers = {position.named(view.seat).index: view.answer}
    # The table is waiting for somebody. If no other guessed hand can claim, they have only to pass.
    if position.options.keys() <= position.answers.keys():
        position.options = {
            seat.index: position.options.get(seat.index, (PASS,))
            for seat in position.after(offered.seat)
            if seat.name != view.seat or seat.index in position.options
        }
