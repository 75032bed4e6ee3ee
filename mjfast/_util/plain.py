"""Results as JSON-ready values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar

_AS_THEY_ARE = frozenset({str, int, float, bool, type(None)})


def plain(value: Any) -> Any:
    """The value in lists, dicts, text and numbers. A tile becomes its name."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, int):
        return str(value)
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return value.to_dict()


class Plain:
    """Gives a dataclass its ``to_dict()``."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as JSON-ready values."""
        return {name: plain(getattr(self, name)) for name in self.__dataclass_fields__}
