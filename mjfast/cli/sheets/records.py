"""JSON Lines, JSON arrays and the objects of pandas' ``to_json``, a value at a time."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, repeat
from operator import itemgetter
from typing import Any

from mjfast._util.limits import MOST_JSON_VALUE, MOST_NESTING
from mjfast._util.quoting import quoted
from mjfast.cli.sheets.cells import read_text
from mjfast.cli.sheets.rows import (
    WHOLE_HAND,
    FileError,
    Row,
    Rows,
    find_hands,
    key_of,
    no_column,
    tile_count,
)
from mjfast.cli.sheets.source import BLOCK_BYTES
from mjfast.errors import HandError

_VALUE_START = re.compile(r"[^\s,\ufeff\x1a]")
_NEXT_RECORD = re.compile(r"(?<=\n)[^\s}\]]|(?<=\n) *\{.*\} *\n")
_ONE_HAND = re.compile(r'\[(\s*("\d?[^"\d]{1,2}"|\d)\s*(,|(?=\])))+\]')  # of names or of counts
_TOO_DEEP = f"it is nested over {MOST_NESTING} deep"
_find_hands, _key_of = lru_cache(find_hands), lru_cache(key_of)


def read_json(pieces: Iterator[str], wanted: Sequence[str]) -> Iterator[Rows]:
    """A row for each record. The first ones that arrive decide which field is the hand."""
    field, keys = None, list(map(key_of, wanted))
    for values in _values(pieces):
        records = [(line, record) for line, value in values for record in _records(value, keys)]
        if field is None and (names := {k: 0 for _, r in records if type(r) is dict for k in r}):
            field = next((name for name in wanted if key_of(name) in map(key_of, names)), None)
            if field is None:
                raise FileError(no_column(wanted, list(names)))
        if records:
            lines, found = zip(*records, strict=True)
            yield _as_rows(lines, found, field or wanted[0])


def _as_rows(lines: Sequence[int], records: Sequence[Any], field: str) -> Rows:
    if set(map(type, records)) == {dict} and len(headers := set(map(tuple, records))) == 1:
        with suppress(KeyError, TypeError, FileError):  # then a hand is missing, or is no text
            hands = list(map(str.strip, map(itemgetter(field), records)))
            names = headers.pop()
            cells = list(map(list, map(dict.values, records)))
            return Rows(lines, hands, names, _find_hands(names, (field,)) or 0, cells)
    return Rows.joined(list(Rows.of(map(_row, lines, records, repeat(field)))))


def _row(line: int, record: Any, field: str) -> Row:
    if isinstance(record, ValueError):
        return Row(line, "", (field,), 0, [""], f"this is not valid JSON: {record}")
    record = record if isinstance(record, dict) else {field: record}
    names, cells = tuple(record), list(record.values())
    try:
        position = _find_hands(names, (field,))
    except FileError as error:
        return Row(line, "", (field,), 0, [""], str(error))
    if position is None:
        fault = f"this record has no {quoted(field)} field"
        return Row(line, "", (field, *names), 0, [None, *cells], fault)
    try:
        return Row(line, read_text(cells[position]), names, position, cells)
    except HandError as error:
        return Row(line, "", names, position, cells, str(error))


def _records(value: Any, wanted: Sequence[str]) -> list[Any]:
    """The records in a value: itself, unless it is a whole table."""
    if not isinstance(value, dict) or isinstance(value.get(wanted[0]), str):
        return [value]
    hands = next((cell for key, cell in value.items() if _key_of(key) in wanted), None)
    if value and all(isinstance(part, dict) for part in value.values()):
        by_column = [{name: part.get(row) for name, part in value.items()} for row in hands or ()]
        return list(value.values()) if hands is None else by_column
    if isinstance(data := value.get("data"), list) and hands is None:
        if isinstance(names := value.get("columns"), list):
            whole = [row if type(row) is list and len(row) == len(names) else () for row in data]
            return [dict(zip(map(str, names), row, strict=False)) for row in whole]
        return data
    if isinstance(hands, list) and all(type(c) is list for c in value.values()):  # columns?
        sizes = [size for hand in hands if (size := tile_count(str(hand)))]
        table = min(sizes, default=0) >= WHOLE_HAND and len(set(map(len, value.values()))) == 1
        if table or list(value) == ["hands"]:
            return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return [value]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any] | ValueError:
    return record if len(record := dict(pairs)) == len(pairs) else ValueError("a key is repeated")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MOST_NESTING + 1):
        level = [part for part in level if type(part) in (list, dict)]
        if not level:
            return False
        level = [item for part in level for item in (part.values() if type(part) is dict else part)]
    return True


def _values(pieces: Iterator[str]) -> Iterator[list[tuple[int, Any]]]:
    """The values that have arrived, or their errors, by line. An outer array gives its items."""
    decode = json.JSONDecoder(object_pairs_hook=_without_repeats).raw_decode
    text, line, start, in_array, wait_for = "", 1, _VALUE_START, False, 0
    for piece in chain(pieces, [None]):
        text += "\n" if piece is None else piece
        if piece is not None and len(text) < wait_for:
            continue
        values: list[tuple[int, Any]] = []
        at = counted = 0
        while found := start.search(text, at):
            at, start = found.start(), _VALUE_START
            line, counted = line + text.count("\n", counted, at), at
            if text[at] == "[]"[in_array] and not _ONE_HAND.match(text, at, at + 1000):
                at, in_array = at + 1, not in_array
                continue
            try:
                if not in_array and text[at] not in "{[ ":
                    raise ValueError("a record starts with '{'")
                value, at = decode(text, at + len(found[0]) - len(found[0].lstrip()))
                brackets = text.count("[", counted, at) + text.count("{", counted, at)
                if brackets > MOST_NESTING and _is_too_deep(value):
                    value = ValueError(_TOO_DEEP)
            except (ValueError, RecursionError) as error:
                reason = getattr(error, "msg", str(error)[:40])
                reason = _TOO_DEEP if isinstance(error, RecursionError) else reason
                if piece is not None and text.find("\n", getattr(error, "pos", at)) < 0:
                    if len(text) - at <= MOST_JSON_VALUE:
                        break  # the rest is still to come
                    reason = f"a value has over {MOST_JSON_VALUE:,} characters; save JSON Lines"
                if in_array or len(text) - at > MOST_JSON_VALUE:
                    yield values
                    raise FileError(f"line {line}: this is not valid JSON: {reason}") from None
                value, at, start = ValueError(reason), at + 1, _NEXT_RECORD
            values.append((line, value))
        else:
            at = max(at, len(text) - 1)  # the last character may be the line end before a record
        line, text = line + text.count("\n", counted, at), text[at:]
        wait_for = 2 * len(text) if len(text) > BLOCK_BYTES else 0  # or a long value is quadratic
        yield values
    if in_array:
        raise FileError("the JSON array is cut short")
