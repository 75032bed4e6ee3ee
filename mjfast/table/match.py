"""Hands in a row, with their totals."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, final

from mjfast._util import files
from mjfast._util.arguments import whole_number
from mjfast._util.limits import MOST_ROUNDS, MOST_SAVED_MATCH
from mjfast._util.quoting import quoted
from mjfast.games import play_of
from mjfast.table import pickles, saving
from mjfast.table.documents import (
    BadField,
    check_size,
    inside,
    parse,
    read_fields,
    reading,
    refusing,
)
from mjfast.table.errors import SavedHandWarning
from mjfast.table.referee import Table, dealt
from mjfast.table.start import Rotation, next_rotation

if TYPE_CHECKING:
    from os import PathLike

    from mjfast.rules import Ruleset
    from mjfast.table.results import Result
    from mjfast.table.seeds import Seed

FORMAT = "mjfast-match"
VERSION = 1


@dataclass
class _SavedMatch:
    rounds: int
    totals: list[int]
    hands: list[dict[str, Any]]


@final
class Match:
    """Hands in a row at one table, until the rounds are over.

    A round ends when the deal has gone all the way round. Where the winner deals next, as with
    three players, it may never do so; there a round is one hand for each player.

    Args:
        rules: Any ruleset but riichi.
        rounds: How many rounds to play.
        seed: Fixes every wall. Without one, the system's entropy shuffles each.
        ask_everyone: As for a ``Table``.
    """

    __slots__ = ("_earlier", "_rounds", "_rounds_played", "_table", "_totals")

    def __init__(
        self,
        rules: Ruleset,
        rounds: int = 1,
        seed: Seed | None = None,
        *,
        ask_everyone: bool = True,
    ) -> None:
        self._begin(_read_rounds(rounds), Table(rules, seed=seed, ask_everyone=ask_everyone))

    @property
    def rules(self) -> Ruleset:
        """The ruleset in play."""
        return self._table.rules

    @property
    def rounds(self) -> int:
        """How many rounds the match has."""
        return self._rounds

    @property
    def table(self) -> Table:
        """The hand in play; when the match is over, its last."""
        return self._table

    @property
    def tables(self) -> tuple[Table, ...]:
        """Every hand so far, the one in play last. Secret."""
        earlier = [Table.from_json(saved, rules=self.rules) for _, saved in self._earlier]
        return (*earlier, self._table)

    @property
    def results(self) -> tuple[Result, ...]:
        """The result of each finished hand."""
        last = self._table.result
        return (*(result for result, _ in self._earlier), *([last] if last else []))

    @property
    def totals(self) -> dict[int, int]:
        """What each player, numbered from 0, has gained or lost in the finished hands."""
        totals, table = self._totals.copy(), self._table
        for seat, gain in table.result.payments.items() if table.result else ():
            totals[table.players[seat]] += gain
        return totals

    @property
    def finished(self) -> bool:
        """Whether the last hand of the last round is over."""
        return self._rounds_played + self._ends_round() == self._rounds

    def next_hand(self) -> Table | None:
        """Deal the next hand and return its table, or ``None`` if the match is over.

        Raises ``ValueError`` while the hand is still in play.
        """
        if self.finished:
            return None
        self._move_to(self._table.next_hand())
        return self._table

    def to_json(self) -> str:
        """Return every hand so far in the saved format. Secret: it holds the wall."""
        text = self._dump()
        with refusing("match"):  # Never write what cannot be opened.
            check_size(text, MOST_SAVED_MATCH)
        return text

    @staticmethod
    def from_json(text: str | bytes, *, rules: Ruleset | None = None) -> Match:
        """Replay a saved match, checking every move. Raises ``SavedHandError``.

        Only a match with own items needs its ``rules``.
        """
        return _load(text, rules)

    def save(self, path: str | PathLike[str]) -> None:
        """Write ``to_json()`` to a file, whole or not at all."""
        files.write_whole(path, self.to_json())

    @staticmethod
    def load(path: str | PathLike[str], *, rules: Ruleset | None = None) -> Match:
        """Replay the match saved in a file. Raises ``SavedHandError`` or ``OSError``."""
        return _load(files.read_at_most(path, MOST_SAVED_MATCH + 1), rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (pickles.VERSION, self.rules, self._dump())

    def __repr__(self) -> str:
        stage = (
            "finished" if self.finished else f"round {self._rounds_played + 1} of {self._rounds}"
        )
        return f"<Match of {self.rules.name}, {stage}>"

    def _begin(self, rounds: int, table: Table) -> None:
        self._rounds = rounds
        self._rounds_played = 0
        self._table = table
        self._earlier: list[tuple[Result, str]] = []  # with the saved form of each
        self._totals = dict.fromkeys(range(len(table.rules.seats)), 0)

    def _dump(self) -> str:
        hands = [*(saved for _, saved in self._earlier), self._table.to_json()]
        return (
            f'{{\n"format": "{FORMAT}",\n"version": {VERSION},\n"rounds": {self._rounds},\n'
            f'"totals": {list(self.totals.values())},\n"hands": [\n'
            + ",\n".join(hand.rstrip() for hand in hands)
            + "\n]\n}\n"
        )

    def _move_to(self, table: Table) -> None:
        assert self._table.result is not None
        self._rounds_played += self._ends_round()
        self._totals = self.totals
        self._earlier.append((self._table.result, self._table.to_json()))
        self._table = table

    def _next_rotation(self) -> Rotation | None:
        result = self._table.result
        return None if result is None else next_rotation(self._table._start, result)

    def _ends_round(self) -> bool:
        following = self._next_rotation()
        if following is None:
            return False
        if play_of(self.rules).next_dealer == "winner":
            return (len(self._earlier) + 1) % len(self.rules.seats) == 0
        return following.dealer == following.first_dealer != self._table.dealer


def _unpickle(version: int, rules: Ruleset, saved: str) -> Match:
    """Stored pickles name this function, so it must stay here."""
    pickles.check_version(version)
    return _load(saved, rules, most_bytes=len(saved))


def _load(text: str | bytes, rules: Ruleset | None, most_bytes: int = MOST_SAVED_MATCH) -> Match:
    with refusing("match"):
        saved = read_fields(parse(text, most_bytes), FORMAT, VERSION, _SavedMatch)
        hands = _read_hands(saved)
        with reading("rounds"):
            rounds = _read_rounds(saved.rounds)
        match = object.__new__(Match)
        for number, hand in enumerate(hands):
            with inside(f"hands[{number}]"):
                table = saving.replay(hand, rules, dealt)
            if number:
                _check_follows(match, table, number)
                match._move_to(table)
            elif (table.round, table.streak, table.dealer) != ("E", 0, table.first_dealer):
                raise BadField("hands[0]", "it is not the first hand of a match")
            elif len(saved.totals) != len(table.players):
                raise BadField("totals", "expected a whole number for each player")
            else:
                match._begin(rounds, table)
    recorded, totals = saved.totals, list(match.totals.values())
    if recorded != totals:
        message = f"the saved match records the totals {quoted(recorded)}, but its hands pay "
        warnings.warn(SavedHandWarning(f"{message}{totals}"), stacklevel=3)
    return match


def _read_hands(saved: _SavedMatch) -> list[saving.SavedHand]:
    if not saved.hands:
        raise BadField("hands", "a match has at least one hand", "cut_short")
    hands = []
    for number, hand in enumerate(saved.hands):
        with inside(f"hands[{number}]"):
            hands.append(saving.read_hand(hand))
    return hands


def _read_rounds(rounds: int) -> int:
    return whole_number("rounds", rounds, 1, MOST_ROUNDS)


def _check_follows(match: Match, table: Table, number: int) -> None:
    where, before = f"hands[{number}]", match.table
    if not before.finished:
        raise BadField(f"hands[{number - 1}]", "it is not over, but another follows", "cut_short")
    if match.finished:
        raise BadField(where, "the match was over before it")
    if (table.rules, table.ask_everyone) != (before.rules, before.ask_everyone):
        raise BadField(where, "it has other rules than the hand before")
    if table._start.rotation != match._next_rotation():
        raise BadField(where, "its dealer, streak or round does not follow from the hand before")
