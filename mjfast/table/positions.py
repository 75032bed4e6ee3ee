"""A position of the compiled referee, with what only Python holds: the ledger and the events."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from mjfast._table import Referee
from mjfast._table_views import pack_view
from mjfast.table import ledger
from mjfast.table.actions import BY_CODE, Action
from mjfast.table.compiled import compile_rules
from mjfast.table.events import Event, told
from mjfast.table.start import Rotation, Start
from mjfast.table.views import MAKER, View
from mjfast.tiles import Tile

if TYPE_CHECKING:
    from collections.abc import Iterable

    from mjfast.table.results import LedgerEntry, Result

_ANSWERS = frozenset({"chow", "pung", "kong", "pass", "win"})


class Guess(NamedTuple):
    """A view, and what it hides. Stored pickles hold these values."""

    view: View
    kongs: dict[str, list[Tile]]  # of each other seat: the kinds of its concealed kongs
    hands: dict[str, list[Tile]]  # and its concealed tiles, the one just drawn last
    offered: Tile | None
    wall: tuple[Tile, ...]


class Position:
    """It never changes: a move makes another. So none is ever left half made, or needs copying.

    Seats are numbers here, from East as 0.
    """

    __slots__ = ("_ending", "_told", "guess", "ledger", "referee", "result", "start")

    def __init__(
        self,
        start: Start,
        guess: Guess | None,
        referee: Referee,
        paid: tuple[LedgerEntry, ...] = (),
        first_unpaid: int = 0,
    ) -> None:
        self.start, self.referee = start, referee
        self.guess = guess  # where it began, if from a view and not from a deal
        for noted in referee.events_from(first_unpaid, True):
            paid += ledger.earnings(start, noted)
        self.result: Result | None = guess.view.result if guess else None
        self._ending: tuple[Event, ...] = ()
        if referee.finished and self.result is None:
            self.result, self._ending = ledger.settle(start, referee, paid)
            paid = self.result.ledger
        self.ledger = paid
        # So many of the kernel's events, as Events. Most callers never ask for them.
        self._told: tuple[int, tuple[Event, ...]] = (0, ())

    def after(self, seat: int, move: int) -> Position | None:
        """The position after the move with this code; ``None`` if it is not legal."""
        referee = self.referee.after(seat, move)
        if referee is None:
            return None
        moved = Position(self.start, self.guess, referee, self.ledger, self.referee.event_count)
        moved._told = self._told
        return moved

    def replay(self, moves: Iterable[tuple[int, int]]) -> Position:
        """The position after moves that were legal when they were first made."""
        position = self
        for seat, move in moves:
            moved = position.after(seat, move)
            if moved is None:
                name = self.start.rules.seats[seat]
                raise RuntimeError(f"{name} {BY_CODE[move]} is not legal when it is played again")
            position = moved
        return position

    def first(self) -> Position:
        """The position before any move."""
        return deal(self.start) if self.guess is None else laid_out(self.guess)

    def view(self, seat: int | None) -> View:
        referee, rules = self.referee, self.start.rules
        return MAKER.unpack(referee.compiled, referee.view(seat), rules, self.ledger, self.result)

    def events(self) -> tuple[Event, ...]:
        count, events = self._told
        fresh: list[Event] = []
        for noted in self.referee.events_from(count):
            if noted[0] in ledger.EARNINGS:
                fresh += map(ledger.payment_event, ledger.earnings(self.start, noted))
            else:
                fresh.append(told(self.start, noted))
        events += tuple(fresh)
        self._told = self.referee.event_count, events
        return events + self._ending

    def moves_as_made(self) -> list[tuple[int, Action]]:
        return [(seat, BY_CODE[move]) for seat, move in self.referee.moves()]

    def moves_in_order(self) -> list[tuple[str, Action]]:
        """Each seat and move, with the answers to one tile in order of play."""
        seats = self.start.rules.seats
        turn = seats.index(self.guess.view.turn) if self.guess else 0
        ranked, turns = [], 0
        for seat, action in self.moves_as_made():
            if action.kind not in _ANSWERS:
                turn, turns = seat, turns + 1
            # A self-draw comes last, so it must not be sorted among the answers before it.
            is_self_draw = action.kind == "win" and self.result and self.result.shooter is None
            ranked.append((turns + bool(is_self_draw), (seat - turn) % len(seats), seat, action))
        return [(seats[seat], action) for _, _, seat, action in sorted(ranked)]


def deal(start: Start) -> Position:
    """Deal, replace the bonus tiles seat by seat, and leave East to move."""
    rules, rotation = start.rules, start.rotation
    round, door = map(rules.seats.index, (rotation.round, start.door))
    compiled = compile_rules(rules, start.rulings)
    dealt = Referee.deal(
        compiled, bytes(start.wall), round, door, rotation.streak, start.ask_everyone
    )
    return Position(start, None, dealt)


def lay_out(guess: Guess) -> Position | None:
    """The position that was guessed; ``None`` if play could not have come there with that view."""
    view, rules = guess.view, guess.view.rules
    compiled = compile_rules(rules, view.rulings)
    hands, kongs = (
        [part.get(seat, []) for seat in rules.seats] for part in (guess.hands, guess.kongs)
    )
    in_turn = guess.hands.get(view.turn)
    drawn = in_turn[-1] if in_turn else None
    packed = pack_view(compiled, view)
    referee = Referee.lay_out(
        compiled, packed, hands, kongs, drawn, guess.offered, bytes(guess.wall)
    )
    if referee is None:
        return None
    rotation = Rotation(view.round, view.streak, dealer=0, first_dealer=0)
    start = Start(rules, guess.wall, (), rotation, view.ask_everyone, None, view.rulings, view.door)
    return Position(start, guess, referee, view.ledger)


def laid_out(guess: Guess) -> Position:
    """As `lay_out`, of a guess that is known to fit."""
    position = lay_out(guess)
    if position is None:
        raise RuntimeError("the guessed tiles no longer fit their view")
    return position
