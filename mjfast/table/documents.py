"""Reading the JSON of a saved hand or match, and saying where it is at fault."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from typing import Any, TypeVar

from mjfast._util.quoting import escaped, one_line, quoted
from mjfast.table.errors import SavedHandError

_T = TypeVar("_T")

_REASONS = {
    "cut_short": "is cut short",
    "oversized": "is oversized",
    "newer_version": "is from a newer version of mjfast",
    "illegal_move": "has an illegal move",
    "other_rules": "was played under other rules",
    "malformed": "is malformed",
}


class BadField(Exception):
    """What is wrong, and where. `refusing` turns it into the public error."""

    def __init__(self, where: str, problem: object, reason: str = "malformed") -> None:
        self.where, self.problem, self.reason = where, problem, reason


@contextmanager
def refusing(noun: str) -> Iterator[None]:
    """Raise ``SavedHandError`` for a bad field of the saved ``"hand"`` or ``"match"``."""
    try:
        yield
    except BadField as bad:
        message = escaped(f"the saved {noun} {_REASONS[bad.reason]} at {bad.where}: {bad.problem}")
        if len(message) > 400:
            message = f"{message[:200]} ... {message[-195:]}"
        raise SavedHandError(message, reason=bad.reason, where=bad.where) from bad.__cause__


@contextmanager
def reading(where: str, reason: str = "malformed") -> Iterator[None]:
    """Blame this field for a bad value."""
    try:
        yield
    except (TypeError, ValueError) as error:
        raise BadField(where, error, reason) from None


@contextmanager
def inside(where: str) -> Iterator[None]:
    """Take any bad field to be within this part."""
    try:
        yield
    except BadField as bad:
        bad.where = f"{where}.{bad.where}"
        raise


def parse(text: str | bytes, most_bytes: int) -> Any:
    """The JSON in any encoding that an editor saves."""
    if not isinstance(text, (str, bytes, bytearray)):
        raise TypeError(f"the saved form is text or bytes, not {type(text).__name__}")
    check_size(text, most_bytes)
    try:
        bare = text.removeprefix("\ufeff") if isinstance(text, str) else text
        return json.loads(bare, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        reason = "cut_short" if error.end == len(error.object) else "malformed"
        raise BadField(f"byte {error.start}", "it is not UTF-8 text", reason) from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        if _ends_early(error):
            raise BadField(where, "the JSON stops before its end", "cut_short") from None
        raise BadField(where, f"it is not JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise BadField("the top", "it nests too deep, or has too long a number") from None


def check_size(text: Sized, most_bytes: int) -> None:
    if len(text) > most_bytes:
        raise BadField(f"byte {most_bytes}", f"the limit is {most_bytes >> 20} MiB", "oversized")


def read_fields(saved: Any, format: str, newest: int, fields: type[_T]) -> _T:
    """Parsed JSON as that dataclass, unless it is of another format or a newer version."""
    import msgspec

    found = saved.get("format") if isinstance(saved, dict) else None
    if found != format:
        instead = f", not {quoted(found)}" if isinstance(found, str) else ""
        raise BadField("format", f'expected an object with "format": "{format}"{instead}')
    version = saved.get("version")
    if type(version) is not int or version < 1:
        raise BadField("version", "expected a whole number from 1")
    if version > newest:
        problem = f"its format is {quoted(version)}, and this release reads up to {newest}"
        raise BadField("version", problem, "newer_version")
    try:
        return msgspec.convert(saved, fields)
    except msgspec.ValidationError as error:
        # The message ends with the field, whether that is missing or of the wrong type.
        where = re.findall("`([^`]*)`", str(error))[-1].removeprefix("$.").removesuffix("[...]")
        raise BadField(where, str(error).partition(" - at ")[0]) from None


def _ends_early(error: json.JSONDecodeError) -> bool:
    if error.msg.startswith("Extra data"):
        return False
    rest = error.doc[error.pos :].strip()
    half_a_word = any(word.startswith(rest) for word in ("true", "false", "null", "-"))
    return half_a_word or error.msg.startswith("Unterminated string")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = {}
    for name, value in pairs:
        if name in fields:
            raise BadField(one_line(name), "the field is given twice")
        fields[name] = value
    return fields
