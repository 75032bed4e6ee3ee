"""Two simple players, and the loop that seats them."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeAlias

from mjfast._util.quoting import quoted
from mjfast.table.actions import DISCARDS, PASS, WIN, Action
from mjfast.table.seeds import Seed, read_seed
from mjfast.table.views import View
from mjfast.tiles import COPIES

if TYPE_CHECKING:
    from mjfast.table.referee import Table
    from mjfast.table.results import Result

Player: TypeAlias = Callable[[View, Sequence[Action]], Action | str]

_NO_SET = ("discard", "pass", "lay_fly", "ready")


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
        # Python promises the same numbers in every release only of random() itself.
        self._chance = random.Random(read_seed(seed)).random

    def __call__(self, view: View, actions: Sequence[Action]) -> Action:
        """Return its choice of ``actions``."""
        check_has_a_move(actions)
        return WIN if WIN in actions else actions[int(self._chance() * len(actions))]


def simple_player(view: View, actions: Sequence[Action]) -> Action:
    """Race to a complete shape, with no thought for fan or defence.

    It wins and swaps when it can, claims a chow or pung that lowers its shanten, makes a kong that
    does not raise it, and discards for the lowest shanten, then the most outs. It never declares
    ready.
    """
    check_has_a_move(actions)
    if actions[0] is WIN or len(actions) == 1:
        return actions[0]
    for action in actions:
        if action.kind == "swap" or (action.kind not in _NO_SET and _is_worth_it(view, action)):
            return action
    if PASS in actions:
        return PASS
    options = view.rules.discard_options(view.hand, seen=view.seen)
    legal = (option for option in options if DISCARDS[option.tile] in actions)
    return DISCARDS[min(legal, key=lambda one: (one.shanten, -one.outs, one.tile)).tile]


def _is_worth_it(view: View, action: Action) -> bool:
    counts = list(view.hand.counts)
    before = view.rules.shanten(counts)
    if view.offer is not None and view.offer.tile is not None:
        counts[view.offer.tile] += 1
    if action.meld is not None:
        for tile in action.meld.tiles:
            counts[tile] -= 1
        return view.rules.shanten(counts) < before
    assert action.tile is not None
    counts[action.tile] -= 1 if action.kind == "added_kong" else COPIES
    return view.rules.shanten(counts) <= before
