"""Reading a view back from its ``to_dict()``. The annotations say how to read each field."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from mjfast._util.frozen import FrozenMap
from mjfast._util.quoting import escaped
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.rules import Ruleset
from mjfast.table.actions import Action
from mjfast.table.arguments import read_rules
from mjfast.tiles import Tile

_T = TypeVar("_T")

# Each of these is read from its text, which its `to_dict()` holds under this key.
_FROM_TEXT: dict[type, tuple[str, Callable[[str], object]]] = {
    Tile: ("tile", Tile),
    Meld: ("meld", Meld.parse),
    Hand: ("hand", Hand.parse),
    Action: ("action", Action.parse),
}


def read_view(kind: type[_T], data: Mapping[str, Any], given: Ruleset | None) -> _T:
    """The view in a dict."""
    import msgspec

    if not isinstance(data, Mapping):
        raise TypeError(f"expected what View.to_dict() returns, not {type(data).__name__}")
    name, options, result = data.get("rules"), data.get("options"), data.get("result")
    if not isinstance(name, str) or not isinstance(options, Mapping):
        raise TypeError("a view has the name of a game as rules, and a mapping as options")
    rules = read_rules(name, options, given)
    if isinstance(result, Mapping):
        data = {**data, "result": {**result, "seats": rules.seats}}
    try:
        view: _T = _frozen(msgspec.convert({**data, "rules": rules}, kind, dec_hook=_from_text))
    except msgspec.ValidationError as error:
        raise HandError(escaped(str(error).replace("`$", "`view"))) from None
    return view


def _from_text(kind: type, value: Any) -> object:
    if kind is Ruleset:
        return value
    key, parse = _FROM_TEXT[kind]
    text = value.get(key) if isinstance(value, Mapping) else value
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a {key}, not {type(text).__name__}")
    return parse(text)


def _frozen(value: Any) -> Any:
    """The same, with every dict inside made read-only, so that it hashes."""
    if isinstance(value, dict):
        return FrozenMap({key: _frozen(item) for key, item in value.items()})
    if isinstance(value, tuple):
        return tuple(map(_frozen, value))
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{f.name: _frozen(getattr(value, f.name)) for f in fields(value)})
    return value
