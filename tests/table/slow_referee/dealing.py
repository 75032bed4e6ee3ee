"""Tiles leaving the wall: the deal, draws, bonus tiles, and the wins that these bring at once."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from mjfast.hand import WIDTH
from mjfast.table.events import Event
from mjfast.table.wall import deal_order
from mjfast.tiles import FLOWERS, FLY, SEASONS, Tile
from tests.table.slow_referee import ledger
from tests.table.slow_referee.circumstances import score_self_draw, winds
from tests.table.slow_referee.legality import ask_seat_in_turn
from tests.table.slow_referee.position import Position, Seat

if TYPE_CHECKING:
    from mjfast.scoring.result import Score
    from mjfast.table.start import Start

_EIGHT_FLOWERS = frozenset(FLOWERS + SEASONS)


def deal(start: Start) -> Position:
    """Deal, replace the bonus tiles seat by seat, and leave East to move."""
    seats = [Seat(index, name, [0] * WIDTH) for index, name in enumerate(start.rules.seats)]
    position = Position.before_play(start, seats)
    order = deal_order(len(position.seats), position.rules.hand_size)
    taken = list(zip(order, start.wall, strict=False))
    position.head = len(order)
    hands = [tuple(tile for index, tile in taken if index == seat.index) for seat in position.seats]
    for seat, tiles in zip(position.seats, hands, strict=True):
        position.events.append(Event("deal", seat.name, tiles))
    for seat, tiles in zip(position.seats, hands, strict=True):
        for tile in tiles:
            _receive(position, seat, tile)
        ledger.pay_bonus(position, seat, (), dealt=True)
    for seat in position.seats:
        while sum(seat.counts) < order.count(seat.index):
            taken.append((seat.index, _take(position, seat, "bonus")))
    dealer = position.seats[0]
    position.drawn = next(tile for index, tile in reversed(taken) if index == dealer.index)
    position.replacement = "bonus" if dealer.bonus else None
    flower_takers = [position.seats[index] for index, tile in taken if tile in _EIGHT_FLOWERS]
    if any(_wins_at_once(position, seat) for seat in position.seats):
        return position
    if not (flower_takers and _flower_is_robbed(position, flower_takers[-1])):
        ask_seat_in_turn(position)
    return position


def draw(position: Position, replacement: str | None) -> None:
    """Give the seat in turn a playing tile and leave it to move, unless the hand ends first."""
    seat = position.seats[position.turn]
    while position.tiles_left:
        tile = _take(position, seat, replacement)
        position.drawn, position.replacement = tile if tile <= FLY else None, replacement
        if (tile > FLY or not seat.has_played) and _wins_at_once(position, seat):
            return
        if tile <= FLY:
            ask_seat_in_turn(position)
            return
        if tile in _EIGHT_FLOWERS and _flower_is_robbed(position, seat):
            return
        replacement = "bonus"
    ledger.end_drawn(position)


def _take(position: Position, seat: Seat, replacement: str | None) -> Tile:
    if replacement is None:
        tile = position.start.wall[position.head]
        position.head += 1
    else:
        position.tail -= 1
        tile = position.start.wall[position.tail]
    position.events.append(Event("replacement" if replacement else "draw", seat.name, (tile,)))
    paid = seat.bonus
    _receive(position, seat, tile)
    if tile > FLY:
        ledger.pay_bonus(position, seat, paid, dealt=False)
    return tile


def _receive(position: Position, seat: Seat, tile: Tile) -> None:
    if tile > FLY:
        seat.bonus = tuple(sorted((*seat.bonus, tile)))
        position.events.append(Event("bonus", seat.name, (tile,)))
    else:
        seat.counts[tile] += 1


def _wins_at_once(position: Position, seat: Seat) -> bool:
    first_turn = not seat.has_played
    if position.rules.instant_win(seat.hand(), first_turn=first_turn) is None:
        return False
    score = _score_instant(position, seat, first_turn=first_turn)
    # The seat has no say in this win, so it must not lose what a complete hand would have earned.
    if seat.index == position.turn and position.drawn is not None:
        whole = score_self_draw(position, seat, position.drawn)
        if whole is not None and whole.meets_minimum:
            score = max(score, whole, key=attrgetter("fan", "limit_hands"))
    ledger.end_won(position, [score])
    return True


def _flower_is_robbed(position: Position, last_taker: Seat) -> bool:
    held = [len(_EIGHT_FLOWERS.intersection(seat.bonus)) for seat in position.seats]
    if position.play.robbed_flower == "never" or 7 not in held or 1 not in held:
        return False
    robber, robbed = position.seats[held.index(7)], position.seats[held.index(1)]
    if position.play.robbed_flower == "when_drawn" and last_taker is not robbed:
        return False
    score = _score_instant(position, robber, robbed_flower=True)
    ledger.end_won(position, [score], robbed.name)
    return True


def _score_instant(position: Position, seat: Seat, **flags: Any) -> Score:
    streak = position.start.rotation.streak
    return position.rules.score_instant(
        seat.hand(), streak=streak, **winds(position, seat), **flags
    )
