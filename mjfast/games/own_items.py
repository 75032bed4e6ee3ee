"""Scoring items that a user writes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any

from mjfast._util.limits import MOST_OWN_ITEMS, MOST_QUOTED
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError
from mjfast.games.house_rules import FAN, HouseRule, ItemNames


@dataclass(frozen=True, repr=False)
class OwnItem:
    """A scoring item of one's own, as `mjfast.item` makes it. Calling it calls its function."""

    key: str
    fan: int
    name: str
    chinese: str
    condition: str
    replaces: tuple[str, ...]
    function: Callable[[Any], object]

    def __call__(self, win: Any) -> Any:
        """Return how often the `WinningHand` earns the item."""
        return self.function(win)

    def __repr__(self) -> str:
        return f"<item {self.key!r}, {self.fan} fan>"

    def __reduce__(self) -> tuple[Any, ...]:
        # As a decorator, the item has taken the name by which pickle would look for the function.
        module = getattr(self.function, "__module__", "")
        name = getattr(self.function, "__qualname__", "")
        if getattr(sys.modules.get(module), name, None) is self:
            return _defined_in, (module, name)
        return OwnItem, tuple(getattr(self, field.name) for field in fields(self))


def _defined_in(module: str, name: str) -> Any:
    """Stored pickles name this function, so it must stay here."""
    return getattr(import_module(module), name)


def item(
    key: str,
    *,
    fan: int,
    name: str | None = None,
    chinese: str | None = None,
    replaces: Sequence[str] = (),
) -> Callable[[Callable[[Any], object]], OwnItem]:
    """Make a scoring item of a function, for the house rule ``own_items``.

    The function is given a `WinningHand` for every reading of a win, and returns how often the
    item is earned: a count, or true or false. Its docstring is the item's condition.

    Args:
        key: The item's key in a breakdown, and in the house rules ``fan`` and ``replaces``.
        fan: What it is worth each time.
        name: What to call it; by default the key.
        chinese: Its Chinese name; by default ``name``.
        replaces: The items that do not count beside it.
    """
    if callable(key):
        raise TypeError('item needs a key and a value, as in @mjfast.item("my_key", fan=2)')
    key = _label(key, "key")
    title = key if name is None else _label(name, "name")
    in_chinese = title if chinese is None else _label(chinese, "Chinese name")
    value = FAN.checked(f"the fan of {key}", fan)
    replaced = ItemNames().checked(f"what {key} replaces", replaces)

    def define(function: Callable[[Any], object]) -> OwnItem:
        if not callable(function):
            raise TypeError(f"the item {key} needs a function, not {type(function).__name__}")
        condition = " ".join((function.__doc__ or "").strip().partition("\n\n")[0].split())
        return OwnItem(key, value, title, in_chinese, condition, replaced, function)

    return define


def is_label(text: str) -> bool:
    """Whether the text can name a line of a breakdown."""
    return bool(text.strip()) and len(text) <= MOST_QUOTED and text.isprintable()


def _label(text: object, role: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"an item's {role} is text, not {type(text).__name__}")
    if not is_label(text):
        raise RulesError(f"an item's {role} must be a short line of text, not {quoted(text)}")
    return text


class OwnItems(HouseRule):
    default = ()
    meaning = "scoring items of one's own, written in Python"
    valid = f"a list of at most {MOST_OWN_ITEMS} items made with mjfast.item"

    def checked(self, name: str, value: object) -> Any:
        if isinstance(value, (list, tuple)) and value and isinstance(value[0], str):
            raise RulesError(
                f"{name} names the item {quoted(value[0])}, but only its function can score it; "
                "give the item that mjfast.item made"
            )
        return super().checked(name, value)

    def plain(self, value: Any) -> Any:
        return [own.key for own in value] if value else []

    def _stored(self, value: Any) -> tuple[OwnItem, ...]:
        items = [value] if isinstance(value, OwnItem) else value
        if len(items) > MOST_OWN_ITEMS or not isinstance(items, (list, tuple)):
            raise TypeError
        if not all(isinstance(own, OwnItem) for own in items):
            raise TypeError
        return tuple(items)
