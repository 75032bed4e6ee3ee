"""What a scoring item is."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import IntFlag, auto
from functools import partial
from typing import NamedTuple

from mjfast.games.definition import Options

Test = Callable[..., int]  # Of the Features and the Circumstances.


class Scope(IntFlag):
    """What a player must have for an item to count. The bits are as in `fan.pxd`."""

    BONUS = auto()  # The bonus tiles alone, so it counts in any hand.
    PUNG = auto()  # An honour pung, so it counts in a hand that has not won.
    AT_ONCE = auto()  # No shape: it is a win by itself.
    WIN = auto()  # A complete hand.
    READING = auto()  # The same, but the test is a user's, and takes a WinningHand.


class Item(NamedTuple):
    """A condition that earns fan. `times` says how often a win meets it."""

    name: str
    condition: str
    times: Test
    scope: Scope
    reads_wait: bool
    # By house rule: what it changes in the condition, in words.
    otherwise: Mapping[str, str]

    def under(self, options: Options) -> Item:
        """At one table. The keywords of a test are house rules, and get that table's values."""
        asked = getattr(self.times, "__kwdefaults__", None) or {}
        chosen = {
            rule: options[rule] for rule in asked if options.get(rule, asked[rule]) != asked[rule]
        }
        if not chosen:
            return self
        notes = [note for rule, note in self.otherwise.items() if rule in chosen]
        return self._replace(
            condition="; ".join([self.condition, *notes]),
            times=partial(self.times, **chosen),
        )


def item(
    name: str,
    condition: str,
    scope: Scope = Scope.WIN,
    *,
    reads_wait: bool = False,
    **otherwise: str,
) -> Callable[[Test], Item]:
    """Make an item of a test, which must be a pure function. `otherwise` is as in `Item`."""
    return lambda test: Item(name, condition, test, scope, reads_wait, otherwise)
