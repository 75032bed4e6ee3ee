"""Reading a view back from its ``to_dict()``. The annotations say how to read each field."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_TILES_GIVEN
from mjfast._util.quoting import one_line, quoted
from mjfast.analysis.readings import Reading
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.payments.results import Liability
from mjfast.rules import Ruleset
from mjfast.scoring.result import Score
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
# What the modules of the results import only for type checkers.
_NAMES = {
    kind.__name__: kind for kind in (*_FROM_TEXT, Liability, Mapping, Reading, Ruleset, Score)
}


def read_view(kind: type[_T], data: Mapping[str, Any], given: Ruleset | None) -> _T:
    """The view in a dict."""
    _expect(data, Mapping, "view")
    name = _read(str, data.get("rules"), "view.rules")
    _expect(options := data.get("options"), Mapping, "view.options")
    rules, result = read_rules(name, options, given), data.get("result")
    if isinstance(result, Mapping):
        data = {**data, "result": {**result, "seats": list(rules.seats)}}
    view: _T = _read(kind, {**data, "rules": rules}, "view")
    return view


def _read(kind: Any, value: Any, where: str) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if type(None) in parts:
        return None if value is None else _read(parts[0], value, where)
    if isinstance(value, (list, tuple, Mapping)) and len(value) > MOST_TILES_GIVEN:
        raise HandError(f"{where} has {len(value):,} items; the limit is {MOST_TILES_GIVEN:,}")
    if origin is Literal:
        if value not in parts:
            raise HandError(f"{where} is one of {', '.join(parts)}, not {quoted(value)}")
        return value
    if origin is tuple:
        _expect(value, tuple if isinstance(value, tuple) else list, where)
        return tuple(_read(parts[0], item, f"{where}[{n}]") for n, item in enumerate(value))
    if origin is Mapping:
        _expect(value, Mapping, where)
        places = {key: f"{where}.{one_line(_read(str, key, where))}" for key in value}
        return FrozenMap({key: _read(parts[1], value[key], places[key]) for key in value})
    if kind in _FROM_TEXT:
        key, parse = _FROM_TEXT[kind]
        text = _read(str, value.get(key) if isinstance(value, Mapping) else value, where)
        try:
            return parse(text)
        except HandError as error:
            raise HandError(f"{where}: {error}", tile=error.tile) from None
    if isinstance(kind, type) and is_dataclass(kind):
        return _read_fields(kind, value, where)
    _expect(value, kind, where)
    return value


def _read_fields(kind: Any, data: Any, where: str) -> Any:
    _expect(data, Mapping, where)
    found = {}
    for field in fields(kind):
        name = field.name
        if name in data:
            found[name] = _read(_hints(kind)[name], data[name], f"{where}.{name}")
        elif field.default is field.default_factory is MISSING:
            raise HandError(f"{where} lacks {name!r}")
    return kind(**found)


def _expect(value: object, kind: Any, where: str) -> None:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise TypeError(f"{where} must be of type {kind.__name__}, not {type(value).__name__}")


@cache
def _hints(kind: type) -> dict[str, Any]:
    return get_type_hints(kind, localns=_NAMES)
