"""The ledger and the result of a hand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from mjfast._util.plain import Plain
from mjfast.payments.results import Liability
from mjfast.scoring.result import Score
from mjfast.tiles import Tile


@dataclass(frozen=True, slots=True)
class LedgerEntry(Plain):
    """One payment: what each seat gained or lost by it.

    ``key`` is ``"kong"``, ``"added_kong"``, ``"concealed_kong"``, ``"bite"``, ``"flower_bite"``,
    ``"all_animals"``, ``"bonus_set"``, ``"win"``, ``"losers"`` or ``"flies"``. ``seat`` earned it
    (``None`` for the last two), and ``tiles`` are the bonus tiles that it was paid for.
    """

    key: str
    seat: str | None
    payments: Mapping[str, int]
    tiles: tuple[Tile, ...] = ()


@dataclass(frozen=True, slots=True)
class Win(Plain):
    """One seat's win. A self-draw has no ``shooter``; ``liability`` says who paid for all."""

    seat: str
    score: Score
    shooter: str | None
    liability: Liability | None


@dataclass(frozen=True, slots=True)
class Result:
    """How a hand ended. ``wins`` is empty for a drawn hand, and otherwise in order of priority."""

    seats: tuple[str, ...]
    wins: tuple[Win, ...]
    ledger: tuple[LedgerEntry, ...]

    @property
    def payments(self) -> dict[str, int]:
        """What each seat gained or lost in the whole hand; it sums to zero."""
        return totals(self.seats, self.ledger)

    @property
    def drawn(self) -> bool:
        """Whether nobody won."""
        return not self.wins

    @property
    def winner(self) -> str | None:
        """The seat of the first winner."""
        return self.wins[0].seat if self.wins else None

    @property
    def score(self) -> Score | None:
        """The score of the first winner."""
        return self.wins[0].score if self.wins else None

    @property
    def shooter(self) -> str | None:
        """The seat that gave the winning tile."""
        return self.wins[0].shooter if self.wins else None

    def to_dict(self) -> dict[str, Any]:
        """Return the result as JSON-ready values."""
        return {
            "drawn": self.drawn,
            "wins": [win.to_dict() for win in self.wins],
            "ledger": [entry.to_dict() for entry in self.ledger],
            "payments": self.payments,
        }


def totals(seats: Iterable[str], ledger: tuple[LedgerEntry, ...]) -> dict[str, int]:
    """Each seat's sum over the entries."""
    return {seat: sum(entry.payments[seat] for entry in ledger) for seat in seats}
