"""What a view holds. Its checks rest on this, and `View` on both."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from operator import sub
from typing import Any, Literal

from mjfast._util.plain import Plain
from mjfast.analysis.admission import physical_counts
from mjfast.hand import WIDTH, Hand
from mjfast.melds import Meld
from mjfast.notation.spellings import NAMES
from mjfast.rules import Ruleset
from mjfast.table.actions import Action
from mjfast.table.results import LedgerEntry, Result, totals
from mjfast.tiles import FLY, Tile

Replacement = Literal["bonus", "kong", "added_kong", "concealed_kong"]  # what a draw replaced


def names_of(tiles: tuple[Tile, ...]) -> list[str]:
    return [NAMES[tile] for tile in tiles] if tiles else []


@dataclass(frozen=True)
class Shown:
    """What everyone can see of one seat.

    Attributes:
        concealed: How many concealed tiles it has.
        concealed_kongs: How many concealed kongs.
        melds: Its exposed sets, oldest first.
        discards: Its discards that nobody took, oldest first.
        has_played: Whether it has discarded or claimed.
        last_discard: The discard of its latest turn, taken or not.
        fed_by: The seats that fed it a set for which they may have to pay for all.
        ready: ``"declared"``, ``"earthly"`` or ``"heavenly"`` once it has declared a ready hand.
    """

    concealed: int
    concealed_kongs: int
    melds: tuple[Meld, ...]
    bonus: tuple[Tile, ...]
    laid_flies: int
    discards: tuple[Tile, ...]
    has_played: bool
    last_discard: Tile | None
    fed_by: tuple[str, ...]
    ready: Literal["declared", "earthly", "heavenly"] | None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        # Not by `Plain`, which takes twice as long: a server sends views at every move.
        return vars(self) | {
            "melds": [meld.to_dict() for meld in self.melds],
            "bonus": names_of(self.bonus),
            "discards": names_of(self.discards),
            "last_discard": self.last_discard and NAMES[self.last_discard],
            "fed_by": list(self.fed_by),
        }


@dataclass(frozen=True, slots=True)
class Offer(Plain):
    """The tile that ``seat`` has played as a ``"discard"``, ``"added_kong"`` or
    ``"concealed_kong"``. The last shows its ``tile`` only to its owner and to one who may rob it.
    """

    kind: str
    seat: str
    tile: Tile | None


@dataclass(frozen=True)
class ViewFields:
    rules: Ruleset
    seat: str | None
    round: str
    streak: int
    turn: str
    tiles_left: int
    hand: Hand
    drawn: Tile | None
    offer: Offer | None
    seats: Mapping[str, Shown]
    passed_win: bool
    barred_wins: tuple[Tile, ...]
    barred_pungs: tuple[Tile, ...]
    ledger: tuple[LedgerEntry, ...]
    result: Result | None
    discarded: tuple[Tile, ...]
    after_claim: bool
    replacement: Replacement | None
    kongs_this_turn: int
    passed_waits: tuple[Tile, ...]
    answer: Action | None
    ask_everyone: bool
    door: str
    rulings: int

    @property
    def seen(self) -> Hand:
        """A ``Hand`` of all the tiles in sight outside the seat's own, for any ``seen=``."""
        others = [shown.bonus for seat, shown in self.seats.items() if seat != self.seat]
        return Hand(self._add_seen([0] * WIDTH), bonus=sum(others, ()))

    @property
    def unseen(self) -> tuple[int, ...]:
        """The copies of each kind that are neither in ``hand`` nor ``seen``.

        It has ``rules.width`` entries, like ``rules.supply`` and ``hand.counts[: rules.width]``.
        """
        return tuple(map(sub, self.rules.supply, self._add_seen(list(physical_counts(self.hand)))))

    @property
    def payments(self) -> dict[str, int]:
        """What each seat has gained or lost so far."""
        return totals(self.seats, self.ledger)

    def _add_seen(self, counts: list[int]) -> list[int]:
        if self.offer and self.offer.tile:
            counts[self.offer.tile] += 1
        for seat, shown in self.seats.items():
            counts[FLY] += shown.laid_flies
            for tile in shown.discards:
                counts[tile] += 1
            for meld in shown.melds if seat != self.seat else ():
                for tile in meld.tiles:
                    counts[tile] += 1
        return counts
