"""Two simple players, and the loop that seats them."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from mjfast._table_views import simple_choice
from mjfast._util.quoting import quoted
from mjfast.table.actions import WIN, Action
from mjfast.table.compiled import compile_rules
from mjfast.table.seeds import Seed, read_seed
from mjfast.table.views import View

if TYPE_CHECKING:
    from mjfast.table.referee import Table
    from mjfast.table.results import Result

Player: TypeAlias = Callable[[View, Sequence[Action]], Action | str]


def play_hand(table: Table, players: Player | Mapping[str, Player]) -> Result:
    """Play to the end of the hand, with one player for all seats or one for each.

    A player is called with a seat's view and its legal actions, and returns one of them.
    """
    seats = table.rules.seats
    seated = players if isinstance(players, Mapping) else dict.fromkeys(seats, players)
    if set(seated) != set(seats):
        raise ValueError(f"players must have exactly the seats {', '.join(seats)}")
    for player in seated.values():
        if not callable(player):
            raise TypeError(f"a player is a function such as simple_player, not {quoted(player)}")
    while table.result is None:
        seat = table.pending[0]
        table.apply(seated[seat](table.view(seat), table.legal_actions(seat)), seat=seat)
    return table.result


def check_has_a_move(actions: Sequence[Action]) -> None:
    """Refuse to choose for a seat that the table is not waiting for."""
    if not actions:
        raise ValueError("there is no move to choose from: this seat is not pending")


class RandomPlayer:
    """Wins when it can, and otherwise makes any legal move with equal chance."""

    def __init__(self, seed: Seed | None = None) -> None:
        self._source = random.Random(read_seed(seed))

    def __call__(self, view: View, actions: Sequence[Action]) -> Action:
        """Return its choice of ``actions``."""
        check_has_a_move(actions)
        # Python promises the same numbers in every release only of random() itself.
        return WIN if WIN in actions else actions[int(self._source.random() * len(actions))]


def simple_player(view: View, actions: Sequence[Action]) -> Action:
    """Race to a complete shape, with no thought for fan or defence.

    It wins and swaps when it can, claims a chow or pung that lowers its shanten, makes a kong that
    does not raise it, and discards for the lowest shanten, then the most outs. It never declares
    ready.
    """
    return actions[simple_choice(compile_rules(view.rules, view.rulings), view, actions)]
