"""Everything that changes during a hand. Seats are numbers here, from East as 0.

Only the counts and two logs change in place; all else is replaced whole, so a copy is shallow.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple

from mjfast._hands import assemble_hand
from mjfast.games import Play, play_of
from mjfast.hand import Hand, read_melds

if TYPE_CHECKING:
    from mjfast.melds import Meld
    from mjfast.rules import Ruleset
    from mjfast.scoring.result import Score
    from mjfast.table.actions import Action
    from mjfast.table.events import Event
    from mjfast.table.positions import Guess
    from mjfast.table.results import LedgerEntry, Result
    from mjfast.table.start import Start
    from mjfast.tiles import Tile

Replacement = Literal["bonus", "kong", "added_kong", "concealed_kong"]  # what a draw replaced


@dataclass(slots=True, repr=False)
class Seat:
    """One player's tiles, and what their earlier moves bind them to."""

    index: int
    name: str
    counts: list[int]
    melds: tuple[Meld, ...] = ()
    bonus: tuple[Tile, ...] = ()
    laid_flies: int = 0
    discards: tuple[Tile, ...] = ()
    has_played: bool = False  # has discarded or claimed
    passed_waits: tuple[Tile, ...] = ()  # while there are any, it is barred from winning
    passed_tiles: tuple[Tile, ...] = ()  # since this seat's last turn
    last_discard: Tile | None = None
    fed_by: tuple[str, ...] = ()
    ready: str | None = None  # as `score` takes it

    def hand(self) -> Hand:
        hand: Hand = assemble_hand(Hand, tuple(self.counts), read_melds(self.melds), self.bonus)
        return hand

    def copy(self) -> Seat:
        twin = Seat(*_SEAT_FIELDS(self))
        twin.counts = self.counts.copy()
        return twin


class Offered(NamedTuple):
    """A tile that has left a hand and that others may take: a discard, or the fourth of a kong."""

    kind: str
    seat: int
    tile: Tile


@dataclass(slots=True, repr=False)
class Position:
    """The whole position. The wall still to be drawn is ``start.wall[head:tail]``."""

    start: Start
    rules: Ruleset
    play: Play
    seats: list[Seat]
    events: list[Event]
    # In the order that they came: the events so far, the seat's distance from the one in turn, the
    # seat and its move. The first two sort the answers to one tile into the order of play.
    moves: list[tuple[int, int, int, Action]]
    head: int
    tail: int
    options: Mapping[int, tuple[Action, ...]]  # of each seat asked, whether or not it has answered
    answers: Mapping[int, Action]
    scores: Mapping[int, Score]  # of each seat that may win now
    # The rule against each move that a seat has the tiles for, but may not make.
    denied_in_turn: Mapping[Action, str | None]
    denied_claims: Mapping[tuple[int, Action], str]
    turn: int = 0
    drawn: Tile | None = None  # None in a turn that began with a chow or pung
    replacement: str | None = None  # a `Replacement`
    kongs_this_turn: int = 0
    offered: Offered | None = None
    lapsed: Offered | None = None  # nobody took it, and nobody has moved since
    discarded: tuple[Tile, ...] = ()  # every discard before the one on offer, claimed or not
    ledger: tuple[LedgerEntry, ...] = ()
    result: Result | None = None
    guess: Guess | None = None  # where it began, if from a view and not from a deal

    @staticmethod
    def before_play(start: Start, seats: list[Seat]) -> Position:
        """A position with the whole wall still to come, and nobody asked to move."""
        rules, size = start.rules, len(start.wall)
        return Position(start, rules, play_of(rules), seats, [], [], 0, size, {}, {}, {}, {}, {})

    @property
    def tiles_left(self) -> int:
        return self.tail - self.head - self.play.undrawn

    def open_to(self, seat: Seat) -> tuple[Action, ...]:
        """The seat's legal moves."""
        return () if seat.index in self.answers else self.options.get(seat.index, ())

    def named(self, name: str) -> Seat:
        return self.seats[self.rules.seats.index(name)]

    def after(self, index: int) -> list[Seat]:
        """The other seats, in order of play."""
        return self.seats[index + 1 :] + self.seats[:index]

    def moves_as_made(self) -> list[tuple[int, Action]]:
        return [(index, move) for _, _, index, move in self.moves]

    def moves_in_order(self) -> list[tuple[str, Action]]:
        """Each seat and move, with the answers to one tile in order of play."""
        return [(self.seats[index].name, move) for _, _, index, move in sorted(self.moves)]

    def copy(self) -> Position:
        twin = Position(*_POSITION_FIELDS(self))
        twin.seats = [seat.copy() for seat in self.seats]
        twin.events = self.events.copy()
        twin.moves = self.moves.copy()
        return twin


_SEAT_FIELDS = attrgetter(*(field.name for field in fields(Seat)))
_POSITION_FIELDS = attrgetter(*(field.name for field in fields(Position)))
