"""What happens at the table, and how much of it each seat may know.

Every seat gets every event, with the secret tiles left out, so that numbering gives nothing away.
Passes and outranked claims are no events at all.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from mjfast.notation import format_tiles
from mjfast.table.actions import VERBS, set_named
from mjfast.table.wall import deal_order
from mjfast.tiles import TILES

if TYPE_CHECKING:
    from mjfast.melds import Meld
    from mjfast.table.results import LedgerEntry, Win
    from mjfast.table.start import Start
    from mjfast.tiles import Tile

Noted = tuple[int, int, int, int, int, int]  # the fields of an Event of src/table/log.pxd
_KINDS = (*VERBS, "deal", "draw", "replacement", "bonus")  # as in src/table/log.pxd
# Whatever is not named here is secret.
_PUBLIC = frozenset(
    "bonus discard ready chow pung kong added_kong swap lay_fly payment win".split()  # noqa: SIM905
)


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened.

    Attributes:
        kind: ``"deal"``, ``"draw"``, ``"replacement"``, ``"bonus"``, the kind of an `Action` other
            than a pass, ``"payment"`` or ``"drawn_hand"``.
        seat: Who did it; ``None`` for a payment or a drawn hand.
        tiles: The tiles dealt, or the one drawn, shown, played or taken. Empty for another seat's
            deal, draw, replacement or concealed kong.
        meld: The set that a claim or a swap leaves on the table.
        source: The seat whose tile was claimed or won on.
        entry: The ledger entry of a payment.
        win: The score of a win, with the winner's hand.
    """

    kind: str
    seat: str | None = None
    tiles: tuple[Tile, ...] = ()
    meld: Meld | None = None
    source: str | None = None
    entry: LedgerEntry | None = None
    win: Win | None = None

    @property
    def tile(self) -> Tile | None:
        """The event's tile, if it shows exactly one."""
        return self.tiles[0] if len(self.tiles) == 1 else None

    def to_dict(self) -> dict[str, Any]:
        """Return the event as JSON-ready values."""
        parts = {"meld": self.meld, "entry": self.entry, "win": self.win}
        return {
            "kind": self.kind,
            "seat": self.seat,
            "tiles": [str(tile) for tile in self.tiles],
            "source": self.source,
            **{name: None if part is None else part.to_dict() for name, part in parts.items()},
        }

    def __str__(self) -> str:
        if self.entry is not None:
            gains = ", ".join(f"{seat} {gain:+}" for seat, gain in self.entry.payments.items())
            return f"payment {self.entry.key}: {gains}"
        what = str(self.meld or format_tiles(sorted(self.tiles)))
        words = (self.seat, self.kind, what, self.source and f"from {self.source}")
        return " ".join(filter(None, words))


def told(start: Start, noted: Noted) -> Event:
    """The event that the kernel noted, which is no payment."""
    seats = start.rules.seats
    if _KINDS[noted[0]] != "deal":
        return _event(seats, noted)
    dealt = zip(deal_order(len(seats), start.rules.hand_size), start.wall, strict=False)
    return Event("deal", seats[noted[1]], tuple([tile for seat, tile in dealt if seat == noted[1]]))


@cache
def _event(seats: tuple[str, ...], noted: Noted) -> Event:
    number, seat, tile, source, claim, _ = noted
    kind = _KINDS[number]
    meld = set_named(claim) if kind in ("chow", "pung", "kong", "swap") else None
    discarder = seats[source] if source < len(seats) else None
    return Event(kind, seats[seat], (TILES[tile],), meld, discarder)


def as_seen_by(seat: str | None, event: Event) -> Event:
    """The event without what ``seat``, or a spectator, may not know."""
    if event.kind in _PUBLIC or event.seat == seat:
        return event
    return Event(event.kind, event.seat)
