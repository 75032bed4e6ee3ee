"""Results as JSON-ready values."""

from __future__ import annotations

from typing import Any, ClassVar

_AS_THEY_ARE = frozenset({str, int, float, bool, type(None)})


def plain(value: Any) -> Any:
    """The value in lists, dicts, text and numbers. A tile becomes its name."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if isinstance(value, int):
        return str(value)
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if hasattr(value, "tolist"):
        return value.tolist()
    return {str(key): plain(item) for key, item in value.items()}


class Plain:
    """Gives a dataclass its ``to_dict()``."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]
    _as_text: ClassVar[tuple[str, ...]] = ()  # the fields to write with ``str``

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return {
            # Most fields need no call, and a server converts a view at every move.
            name: value
            if type(value := getattr(self, name)) in _AS_THEY_ARE
            else (str if name in self._as_text else plain)(value)
            for name in self.__dataclass_fields__
        }
