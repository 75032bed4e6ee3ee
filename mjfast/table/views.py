"""The position as one seat, or a spectator, may know it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from mjfast import _table_views
from mjfast.table import dicts
from mjfast.table.actions import BY_CODE
from mjfast.table.compiled import compile_rules
from mjfast.table.consistency import check_view
from mjfast.table.view_fields import Offer, Shown, ViewFields, names_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from mjfast.rules import Ruleset


# Stored pickles look for Offer and Shown here.
__all__ = ["MAKER", "Offer", "Shown", "View"]


@lru_cache(maxsize=64)
def _house_rules_json(rules: Ruleset) -> str:
    """Kept as text, so that no two dicts share a part."""
    return json.dumps(rules._house_rules)


@dataclass(frozen=True)
class View(ViewFields):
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

    def to_dict(self) -> dict[str, Any]:
        """Return the view as JSON-ready values.

        ``rules`` is the game's name, and ``options`` the house rules that differ from its defaults.
        """
        options = _house_rules_json(self.rules)
        return vars(self) | {
            "rules": self.rules.name,
            "options": {} if options == "{}" else json.loads(options),
            "hand": self.hand.to_dict(),
            "drawn": self.drawn and str(self.drawn),
            "offer": self.offer and self.offer.to_dict(),
            "seats": {seat: shown.to_dict() for seat, shown in self.seats.items()},
            "barred_wins": names_of(self.barred_wins),
            "barred_pungs": names_of(self.barred_pungs),
            "ledger": [entry.to_dict() for entry in self.ledger],
            "result": self.result and self.result.to_dict(),
            "discarded": names_of(self.discarded),
            "passed_waits": names_of(self.passed_waits),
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


MAKER = _table_views.ViewMaker(View, Shown, Offer, BY_CODE)
