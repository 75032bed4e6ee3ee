"""The version of the pickles of tables and matches, and reading a table from before it.

That was stored as its private parts. Its pickle names ``Table`` first, which loads this module, and
the hand is played again from the wall and the moves among the parts.
"""

from __future__ import annotations

import sys
from types import ModuleType
from typing import Any

from mjfast.table.errors import SavedHandError
from mjfast.table.positions import Position, deal
from mjfast.table.start import Rotation, Start

VERSION = 1


def check_version(version: int) -> None:
    if version > VERSION:
        message = "this was pickled by a newer mjfast; upgrade to read it"
        raise SavedHandError(message, reason="newer_version", where="version")


class _Part:
    """Takes any attributes, and the items of a named tuple."""

    items: tuple[Any, ...]

    def __new__(cls, *items: Any) -> _Part:
        part = super().__new__(cls)
        part.items = items
        return part

    def __setstate__(self, state: Any) -> None:
        if isinstance(state, tuple):  # of a class with slots
            state = state[1]
        if isinstance(state, dict):
            vars(self).update(state)


for _name, _classes in {
    "mjfast.options": ["FrozenMap"],
    "mjfast.readings": ["Group", "Reading"],
    "mjfast.table.games": ["Play"],
    "mjfast.table.opening": ["Opening", "Standing"],
    "mjfast.table.state": ["Offered", "Seat", "State"],
}.items():
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update(dict.fromkeys(_classes, _Part))


def from_parts(state: Any) -> Position:
    """The position that the old ``State`` describes."""
    old = state.opening
    rotation = Rotation(*old.standing.items)
    start = Start(
        old.rules, old.wall, old.dice, rotation, old.ask_everyone, old.next_seed, rulings=1
    )
    moves = [*state.moves, *state.answers.items()]
    return deal(start).replay((seat, action._code) for seat, action in moves)
