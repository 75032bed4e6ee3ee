"""Answers on stdout: JSON, aligned tables, and the name of the rules."""

from __future__ import annotations

import sys
import unicodedata
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from mjfast.games.rules import Rules


def rules_label(rules: Rules) -> str:
    """The ruleset's name, with the house rules that differ from its defaults."""
    changed = []
    for option, value in rules._house_rules.items():
        entries = value if isinstance(value, dict) else {None: value}
        changed += [f"{option}{'' if k is None else f'.{k}'}={v}" for k, v in entries.items()]
    return f"{rules.name} ({', '.join(changed)})" if changed else rules.name


def counts_as_text(record: Any, keys: Sequence[str]) -> Any:
    """A record for JSON, with every whole number under one of these keys written as text."""
    if isinstance(record, list):
        return [counts_as_text(item, keys) for item in record]
    if not isinstance(record, dict):
        return record
    return {
        key: str(value) if key in keys and type(value) is int else counts_as_text(value, keys)
        for key, value in record.items()
    }


def print_json(obj: object) -> None:
    """Print one line of JSON, in ASCII so that it is valid in any console encoding."""
    import json

    print(json.dumps(obj))


def printable(text: str) -> str:
    """``text`` with ``?`` for each character that stdout cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def print_table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], *, align: str | None = None
) -> None:
    """Print aligned columns. ``align`` has ``<`` or ``>`` for each; by default numbers go right."""
    body = [[printable(_cell(value)) for value in row] for row in rows]
    lines = [[printable(header) for header in headers], *body]
    columns = list(zip(*lines, strict=True))
    widths = [max(map(_display_width, column)) for column in columns]
    if align is None:
        align = "".join(">" if all(map(_is_number, column[1:])) else "<" for column in columns)
    for line in lines:
        print("  ".join(map(_pad, line, widths, align)).rstrip())


def _cell(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)


def _is_number(cell: str) -> bool:
    return not cell.strip("0123456789+-.,% ")


def _display_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


def _pad(cell: str, width: int, side: str) -> str:
    padding = " " * (width - _display_width(cell))
    return padding + cell if side == ">" else cell + padding
