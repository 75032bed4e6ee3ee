"""The position as one seat, or a spectator, may know it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from operator import sub
from typing import TYPE_CHECKING, Any, Literal

from mjfast import _table_views
from mjfast.analysis.admission import physical_counts
from mjfast.hand import WIDTH, Hand
from mjfast.notation.spellings import NAMES
from mjfast.table import dicts
from mjfast.table.actions import BY_CODE, Action
from mjfast.table.compiled import compile_rules
from mjfast.table.consistency import check_view
from mjfast.table.results import LedgerEntry, Result, totals
from mjfast.tiles import FLY, Tile

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mjfast.melds import Meld
    from mjfast.rules import Ruleset

Replacement = Literal["bonus", "kong", "added_kong", "concealed_kong"]  # what a draw replaced


def _names(tiles: tuple[Tile, ...]) -> list[str]:
    return [NAMES[tile] for tile in tiles] if tiles else []


@lru_cache(maxsize=64)
def _house_rules_json(rules: Ruleset) -> str:
    """Kept as text, so that no two dicts share a part."""
    return json.dumps(rules._house_rules)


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
        return vars(self) | {
            "melds": [meld.to_dict() for meld in self.melds],
            "bonus": _names(self.bonus),
            "discards": _names(self.discards),
            "last_discard": self.last_discard and NAMES[self.last_discard],
            "fed_by": list(self.fed_by),
        }


@dataclass(frozen=True, slots=True)
class Offer:
    """The tile that ``seat`` has played as a ``"discard"``, ``"added_kong"`` or
    ``"concealed_kong"``. The last shows its ``tile`` only to its owner and to one who may rob it.
    """

    kind: str
    seat: str
    tile: Tile | None

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return {"kind": self.kind, "seat": self.seat, "tile": self.tile and NAMES[self.tile]}


@dataclass(frozen=True)
class View:
    """All that one seat may know of the position.

    Attributes:
        seat: Whose view it is; ``None`` for a spectator, whose ``hand`` is empty.
        turn: The seat in turn; while a tile is on offer, the one that played it.
        tiles_left: How many tiles can still be drawn.
        hand: The seat's own tiles, sets and bonus tiles.
        drawn: The tile that it has just drawn, if it is to move.
        offer: The tile on offer, if one is.
        seats: What each seat shows, its own too.
        passed_win: Whether it is barred from winning, because it passed a win.
        barred_wins: The kinds on which it may not win from another seat until its next turn.
        barred_pungs: The kinds that it may not pung until then.
        ledger: What has been paid so far.
        result: How the hand ended, once it has.
        discarded: Every discard before the one on offer, in order, claimed or not.
        after_claim: Whether the seat in turn has just chowed or punged, and so has not drawn.
        replacement: What that seat's draw replaced, if anything: ``"bonus"``, ``"kong"`` (of a
            discard), ``"added_kong"`` or ``"concealed_kong"``.
        kongs_this_turn: How many kongs that seat has made in this turn.
        passed_waits: The waits of the win that it passed.
        answer: Its own answer to the tile on offer, once it has given one.
        ask_everyone: Whether every opponent answers each tile on offer.
        door: The seat that counts as East for seat winds and flowers.
        rulings: The saved format by whose rulings the hand is played; 1 only for an old one.
    """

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

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON-ready values.

        ``rules`` is the game's name, and ``options`` the house rules that differ from its defaults.
        """
        options = _house_rules_json(self.rules)
        return vars(self) | {
            "rules": self.rules.name,
            "options": {} if options == "{}" else json.loads(options),
            "hand": self.hand.to_dict(),
            "drawn": self.drawn and NAMES[self.drawn],
            "offer": self.offer and self.offer.to_dict(),
            "seats": {seat: shown.to_dict() for seat, shown in self.seats.items()},
            "barred_wins": _names(self.barred_wins),
            "barred_pungs": _names(self.barred_pungs),
            "ledger": [entry.to_dict() for entry in self.ledger],
            "result": self.result and self.result.to_dict(),
            "discarded": _names(self.discarded),
            "passed_waits": _names(self.passed_waits),
            "answer": self.answer and self.answer.to_dict(),
        }

    def to_array(self) -> NDArray[np.int8]:
        """Return the view as rows of 35 small numbers, as ``TableBatch.observation`` has it.

        The manual's page on the observation says what each one is.
        """
        import numpy as np

        compiled = compile_rules(self.rules, self.rulings)
        array = np.empty(_table_views.observation_shape(compiled), np.int8)
        _table_views.write_observation(compiled, self, array)
        return array

    @staticmethod
    def from_dict(data: Mapping[str, Any], *, rules: Ruleset | None = None) -> View:
        """Rebuild a view from its ``to_dict()``. Only one with own items needs its ``rules``.

        Raises ``HandError``, ``RulesError`` or ``TypeError`` for a bad value, with its place, and
        ``HandError`` for values that contradict each other.
        """
        view = dicts.read_view(View, data, rules)
        check_view(view)
        return view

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


MAKER = _table_views.ViewMaker(View, Shown, Offer, BY_CODE)
