"""Seats and winds. Each is a letter: E, S, W or N."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast._util.quoting import quoted
from mjfast.errors import ScoreError
from mjfast.tiles import FLOWERS, SEASONS, WINDS, Tile

if TYPE_CHECKING:
    from mjfast.games.rules import Rules

DEALER = "E"

_LETTERS = {
    spelling: spellings[0]
    for spellings in [
        ("E", "EAST", "東", "东"),
        ("S", "SOUTH", "南"),
        ("W", "WEST", "西"),
        ("N", "NORTH", "北"),
    ]
    for spelling in spellings
}


def read_seat(rules: Rules, seat: str, role: str) -> str:
    """The letter of one of the game's seats, from any spelling. `role` names it in the error."""
    if not isinstance(seat, str):
        raise TypeError(f"{role} is a letter such as 'E', not {type(seat).__name__}")
    letter = _LETTERS.get(seat) or _LETTERS.get(seat.strip().upper())
    if letter is None or letter not in rules.seats:
        raise ScoreError(f"{role} must be one of {', '.join(rules.seats)}, not {quoted(seat)}")
    return letter


def read_opponent(rules: Rules, seat: str, role: str, *, of: str) -> str:
    """As `read_seat`, for a seat that must not be `of`."""
    seat = read_seat(rules, seat, role)
    if seat == of:
        raise ScoreError(f"{role} must be another player, not {of}, who is being paid")
    return seat


def opponents(rules: Rules, seat: str) -> list[str]:
    return [other for other in rules.seats if other != seat]


def read_door(rules: Rules, door: str | None) -> str:
    """The seat whose wall the dice opened, which counts as East."""
    letter = DEALER if door is None else read_seat(rules, door, "door")
    if letter != DEALER and not rules.options.get("winds_follow_dice"):
        raise ScoreError("door needs the house rule winds_follow_dice")
    return letter


def seat_wind(rules: Rules, seat: str, door: str) -> str:
    """The wind that a seat scores as its own."""
    return rules.seats[rules.seats.index(seat) - rules.seats.index(door)]


def own_flowers(wind: Tile, flower_order: str) -> tuple[Tile, Tile]:
    """The flower and the season of a wind."""
    plum, orchid, chrysanthemum, bamboo = flowers = FLOWERS
    if flower_order == "bamboo_third":
        flowers = (plum, orchid, bamboo, chrysanthemum)
    return flowers[wind - WINDS[0]], SEASONS[wind - WINDS[0]]
