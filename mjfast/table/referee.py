"""The table itself."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, Any, final

from mjfast._util import files
from mjfast._util.arguments import whole_number
from mjfast._util.limits import MOST_SAVED_HAND
from mjfast.scoring.seats import read_seat
from mjfast.table import pickles, saving
from mjfast.table.actions import BY_CODE, Action
from mjfast.table.errors import SavedHandError
from mjfast.table.events import Event, as_seen_by
from mjfast.table.guessing import guess_position
from mjfast.table.positions import Guess, Position, deal, laid_out
from mjfast.table.refusals import refusal, refuse
from mjfast.table.seeds import Seed, read_seed
from mjfast.table.start import Start, next_rotation, prepare
from mjfast.table.views import View
from mjfast.table.wins import hand_of
from mjfast.tiles import TILES, Tile, TileLike

if TYPE_CHECKING:
    from os import PathLike

    from mjfast.hand import Hand
    from mjfast.rules import Ruleset
    from mjfast.table.results import Result


@final
class Table:
    """A referee for one hand. It deals, draws, replaces and pays; the players only decide.

    The table knows everything. Give a player only its own ``view``, ``legal_actions`` and
    ``events``.

    Args:
        rules: Any ruleset but riichi.
        seed: An int or a NumPy ``Generator``. An int gives the same wall in every release. With
            neither ``seed`` nor ``wall``, the system's entropy shuffles.
        wall: Every tile of the game from the break: the first is dealt first, and the last is the
            first replacement.
        dice: The throw that broke a given wall, which matters with ``winds_follow_dice``.
        round: The round wind.
        streak: How many hands in a row the dealer has kept the deal.
        dealer: The player who sits East. By default 0, or the dice choose where the game says so.
        first_dealer: The player who dealt first in this round; by default the dealer.
        ask_everyone: Make every opponent answer each tile on offer, if only to pass, so that not
            even a pause shows that somebody could take it. Without it, only those who could are
            asked.
    """

    __slots__ = ("_position",)

    def __init__(
        self,
        rules: Ruleset,
        *,
        seed: Seed | None = None,
        wall: Iterable[TileLike] | None = None,
        dice: Sequence[int] | None = None,
        round: str = "E",
        streak: int = 0,
        dealer: int | None = None,
        first_dealer: int | None = None,
        ask_everyone: bool = True,
    ) -> None:
        self._position = deal(
            prepare(rules, seed, wall, dice, round, streak, dealer, first_dealer, ask_everyone)
        )

    @property
    def rules(self) -> Ruleset:
        """The ruleset in play."""
        return self._position.start.rules

    @property
    def round(self) -> str:
        """The round wind."""
        return self._position.start.rotation.round

    @property
    def streak(self) -> int:
        """How many hands in a row the dealer has kept the deal."""
        return self._position.start.rotation.streak

    @property
    def dealer(self) -> int:
        """The player who sits East."""
        return self._position.start.rotation.dealer

    @property
    def first_dealer(self) -> int:
        """The player who dealt first in this round."""
        return self._position.start.rotation.first_dealer

    @property
    def ask_everyone(self) -> bool:
        """Whether every opponent answers each tile on offer."""
        return self._position.start.ask_everyone

    @property
    def players(self) -> dict[str, int]:
        """The player in each seat."""
        seats = self.rules.seats
        return {seat: (self.dealer + index) % len(seats) for index, seat in enumerate(seats)}

    @property
    def dice(self) -> tuple[int, ...]:
        """The throw that broke the wall; empty if the wall was given without one."""
        return self._position.start.dice

    @property
    def door(self) -> str:
        """The seat that counts as East for seat winds and flowers; see ``winds_follow_dice``."""
        return self._position.start.door

    @property
    def finished(self) -> bool:
        """Whether the hand is over."""
        return self._position.result is not None

    @property
    def result(self) -> Result | None:
        """The wins, ledger and payments; ``None`` until the hand is over."""
        return self._position.result

    @property
    def pending(self) -> tuple[str, ...]:
        """The seats that must move, in order of play. Secret: it shows who can claim a tile."""
        position = self._position
        return position.referee.pending(position.start.rules.seats)

    @property
    def wall(self) -> tuple[Tile, ...]:
        """The tiles still in the wall, the undrawn ones too. Secret."""
        return tuple([TILES[tile] for tile in self._position.referee.wall])

    @property
    def moves(self) -> tuple[tuple[str, Action], ...]:
        """Each seat and move so far, answers to one tile in order of play. Secret."""
        return tuple(self._position.moves_in_order())

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event, with nothing hidden. Secret."""
        return self._position.events()

    def hand(self, seat: str) -> Hand:
        """Return a seat's tiles, sets and bonus tiles. Secret."""
        return hand_of(self._position.referee.hand(self._seat(seat)))

    def view(self, seat: str | None) -> View:
        """Return all that a seat may know of the position, or with ``None`` a spectator."""
        return self._position.view(None if seat is None else self._seat(seat))

    def events(self, seat: str, since: int = 0) -> tuple[Event, ...]:
        """Return what has happened, as a seat may know it, leaving out the first ``since``."""
        return self._events(self.rules.seats[self._seat(seat)], since)

    def public_events(self, since: int = 0) -> tuple[Event, ...]:
        """Return the same events as a spectator may know them."""
        return self._events(None, since)

    def legal_actions(self, seat: str | EllipsisType | None = ...) -> tuple[Action, ...]:
        """Return a seat's moves, a win first and a pass last; none if it is not pending.

        ``seat`` may be left out when only one is pending. ``None`` is a spectator, who has none.
        """
        position = self._position
        if seat is None or (position.result is not None and seat is ...):
            return ()
        return position.referee.options(self._mover(seat), BY_CODE)

    def apply(self, action: Action | str, *, seat: str | EllipsisType | None = ...) -> None:
        """Make a move, given as an ``Action`` or its text.

        ``seat`` may be left out when only one is pending. Raises ``IllegalActionError``, and
        changes nothing, if the move is not legal or ``seat`` is ``None``, a spectator.
        """
        if not isinstance(action, Action):
            if not isinstance(action, str):
                raise TypeError(f"a move is an Action or its text, not {type(action).__name__}")
            action = Action.parse(action)
        position = self._position
        if seat is None:
            raise refusal("not_your_turn")
        if position.result is not None and seat is ...:
            raise refusal("hand_over")
        mover = self._mover(seat)
        moved = position.after(mover, action._code)
        if moved is None:
            raise refuse(position.referee, mover, action)
        self._position = moved

    def undo(self) -> tuple[str, Action]:
        """Take back the last move, with all that followed from it, and return its seat and action.

        Raises ``IllegalActionError`` if no move has been made.
        """
        moves = self._position.referee.moves()
        if not moves:
            raise refusal("no_move")
        seat, move = moves.pop()
        self._position = self._position.first().replay(moves)
        return self.rules.seats[seat], BY_CODE[move]

    @staticmethod
    def from_view(view: View, seed: Seed | None = None) -> Table:
        """Return a table with this view and the same legal moves for its seat, for search.

        All that the view hides is dealt at random. The table has no history, so it cannot be
        saved. A view that no position could give raises ``HandError``.
        """
        if not isinstance(view, View):
            raise TypeError(f"expected a View, as table.view() returns, not {type(view).__name__}")
        return table_at(guess_position(view, read_seed(seed)))

    def copy(self) -> Table:
        """Return an independent table in the same position, with the same wall."""
        return table_at(self._position)

    def next_hand(
        self,
        *,
        seed: Seed | None = None,
        wall: Iterable[TileLike] | None = None,
        dice: Sequence[int] | None = None,
    ) -> Table:
        """Return a new table, with the dealer, streak and round wind moved on.

        Unless ``seed`` or ``wall`` is given, its wall follows from this table's seed, or from the
        system's entropy if this table had none.
        """
        start, result = self._position.start, self._position.result
        if result is None:
            raise ValueError("the hand is not over, so the next dealer is not known")
        return Table(
            start.rules,
            seed=start.next_seed if seed is None and wall is None else seed,
            wall=wall,
            dice=dice,
            ask_everyone=start.ask_everyone,
            **next_rotation(start, result)._asdict(),
        )

    def to_json(self) -> str:
        """Return the hand so far in the saved format. Secret: it holds the wall."""
        if self._position.guess is not None:
            message = "a table made from a view has no deal to save; it can be copied or pickled"
            raise SavedHandError(message, reason="no_history")
        return saving.dump(self._start, self.moves, self.result)

    @staticmethod
    def from_json(text: str | bytes, *, rules: Ruleset | None = None) -> Table:
        """Replay a saved hand, checking every move. Raises ``SavedHandError``.

        Only a hand with own items needs its ``rules``.
        """
        return saving.load(text, rules, dealt)

    def save(self, path: str | PathLike[str]) -> None:
        """Write ``to_json()`` to a file, whole or not at all."""
        files.write_whole(path, self.to_json())

    @staticmethod
    def load(path: str | PathLike[str], *, rules: Ruleset | None = None) -> Table:
        """Replay the hand saved in a file. Raises ``SavedHandError`` or ``OSError``."""
        return saving.load(files.read_at_most(path, MOST_SAVED_HAND + 1), rules, dealt)

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Table:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        position = self._position
        if position.guess is None:
            return _unpickle, (pickles.VERSION, self.rules, self.to_json())
        return _unpickle_guess, (pickles.VERSION, tuple(position.guess), position.moves_as_made())

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        self._position = pickles.from_parts(state[1]["_state"])

    def __repr__(self) -> str:
        stage = "finished" if self.finished else f"{self._position.referee.tiles_left} tiles left"
        return f"<Table of {self.rules.name}, {stage}>"

    @property
    def _start(self) -> Start:
        return self._position.start

    def _events(self, seat: str | None, since: int) -> tuple[Event, ...]:
        since = whole_number("since", since, 0)
        return tuple([as_seen_by(seat, event) for event in self._position.events()[since:]])

    def _seat(self, name: str) -> int:
        rules = self._position.start.rules
        if type(name) is not str or name not in rules.seats:
            name = read_seat(rules, name, "seat")
        return rules.seats.index(name)

    def _mover(self, name: str | EllipsisType) -> int:
        if isinstance(name, EllipsisType):
            name, *others = self.pending
            if others:
                raise ValueError("several seats are pending, so give seat=")
        return self._seat(name)


# Stored pickles name these two functions, so they must stay here.
def _unpickle(version: int, rules: Ruleset, saved: str) -> Table:
    pickles.check_version(version)
    return Table.from_json(saved, rules=rules)


def _unpickle_guess(version: int, guess: tuple[Any, ...], moves: list[tuple[int, Action]]) -> Table:
    pickles.check_version(version)
    codes = [(seat, action._code) for seat, action in moves]
    return table_at(laid_out(Guess(*guess)).replay(codes))


def dealt(start: Start) -> Table:
    return table_at(deal(start))


def replayed(rules: Ruleset, seed: int, moves: Iterable[tuple[int, int]]) -> Table:
    """The table of a hand that a kernel dealt from this seed, after its seats and moves."""
    return table_at(Table(rules, seed=seed, ask_everyone=False)._position.replay(moves))


def table_at(position: Position) -> Table:
    table = object.__new__(Table)
    table._position = position
    return table
