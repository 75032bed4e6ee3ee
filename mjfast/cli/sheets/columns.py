"""From a block of rows to hands and their options. No column that could matter is passed over."""

import argparse
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any, TypeVar

from mjfast._util.quoting import quoted
from mjfast.cli.common import UsageError
from mjfast.cli.sheets import cells
from mjfast.cli.sheets.fields import (
    ADDED_UP,
    COUNTERS,
    FIELDS,
    LIKE_A_FIELD,
    LIKE_A_SEAT,
    PARTS_OF_A_HAND,
    REMARKS,
    WINNERS,
    field_named,
)
from mjfast.cli.sheets.parts import join_parts
from mjfast.cli.sheets.rows import (
    HAND_NAMES,
    WHOLE_HAND,
    FileError,
    Rows,
    key_of,
    tile_count,
    tile_counts,
)
from mjfast.errors import HandError, ScoreError
from mjfast.games import GAMES
from mjfast.rules import Ruleset

_Answer = TypeVar("_Answer")
_CELLS_JUDGED = 200
_MOST = 0.8  # of a column's cells, so that a slip or two does not hide what it holds


@dataclass
class Sheet:
    """A block of hands, and what its columns state row by row: None where a cell is empty."""

    rows: Rows
    hands: Sequence[str]  # with their parts from other columns
    fewest_tiles: int  # in any of them before that
    stated: dict[str, list[Any]]
    positions: dict[str, int]  # of the first column of each field
    unread: list[int]  # the positions of those that are no field, and were not set aside
    args: argparse.Namespace
    faults: dict[int, str]

    def option(self, name: str) -> Any:
        """The command line's value, or a list with each row's if there is a column."""
        default = getattr(self.args, name)
        if name not in self.stated:
            return default
        return [default if value is None else value for value in self.stated[name]]

    def answer_each(
        self,
        answer: Callable[[str, argparse.Namespace], _Answer],
        known: Sequence[_Answer | None] = (),
    ) -> list[_Answer | None]:
        """An answer for each row but those that are ``known``; a refusal becomes a fault."""
        options = argparse.Namespace(**vars(self.args))
        columns = {name: self.option(name) for name in self.stated if name in self.args}

        def answer_row(index: int) -> _Answer | None:
            if index in self.faults:
                return None
            if known and known[index] is not None:
                return known[index]
            for name, values in columns.items():
                setattr(options, name, values[index])
            return answer(self.hands[index], options)

        return each(answer_row, range(len(self.hands)), self.faults)


def each(
    call: Callable[[Any], _Answer], values: Iterable[Any], faults: dict[int, str]
) -> list[_Answer | None]:
    """``map``, but a value that is refused gives None and an entry in ``faults``."""
    answers: list[_Answer | None] = []
    remaining = iter(values)
    while True:
        try:
            answers += map(call, remaining)
        except (HandError, ScoreError, UsageError) as error:
            faults.setdefault(len(answers), str(error))
            answers.append(None)
        else:
            return answers


class Columns:
    """Reads the ``fields`` that a command takes, from the columns that ``args`` may name."""

    def __init__(self, rules: Ruleset, fields: Collection[str], args: argparse.Namespace) -> None:
        self._rules, self._fields, self._args = rules, fields, args
        given = [_field_and_name(option) for option in args.column]
        self._given = {key_of(name): field for field, name in given}
        self._missing = {key_of(name): name for field, name in given if field != "hand"}
        self._ignored = set(map(key_of, args.ignore))
        if both := self._ignored & self._given.keys():
            raise UsageError(f"--column and --ignore both name {quoted(min(both))}")
        self._judged: set[tuple[str, int]] = set()  # the columns found to change no answer
        self._winners: set[str] = set()  # and those that were found to hold the seat
        hands = [name for field, name in given if field == "hand"][-1:]
        self.wanted = tuple(hands or [n for n in HAND_NAMES if self._field_of(n) == "hand"])
        if not self.wanted:
            raise UsageError("no name is left for the hands; give --column NAME")

    def check_none_is_missing(self) -> None:
        for name in self._missing.values():
            raise FileError(f"no column is named {quoted(name)}, as --column says")

    def read(self, rows: Rows) -> Sheet:
        faults = dict(rows.faults)
        stated: dict[str, list[Any]] = {}
        positions: dict[str, int] = {}
        sizes = set(tile_counts(rows.hands))
        any_is_one_short = any(size % 3 == 1 for size in sizes)
        for position, name in enumerate(rows.names):
            self._missing.pop(key_of(name), None)
            if position == rows.position or (field := self._use_of(rows, position)) is None:
                continue
            if field == "win" and not (any_is_one_short or "self_draw" in self._fields):
                continue  # only a score depends on which tile came last
            values = self._read_cells(rows, position, field, faults)
            if positions.setdefault(field, position) != position:
                other = rows.names[positions[field]]
                values = _combined(stated[field], values, (other, name), faults)
            stated[field] = values
        hands, parts = rows.hands, stated.keys() & PARTS_OF_A_HAND
        if parts - {"win"} or (parts and any_is_one_short):
            hands = join_parts(self._rules, hands, stated, faults)
        if not all(hands):
            for index in (index for index, hand in enumerate(hands) if not hand):
                faults.setdefault(index, "the hand is empty in a row that is not blank")
        unread = [at for at, name in enumerate(rows.names) if self._field_of(name) is None]
        return Sheet(rows, hands, min(sizes), stated, positions, unread, self._args, faults)

    def _field_of(self, name: str) -> str | None:
        """By its name alone. A column that is to be left alone has the field ''."""
        key = key_of(name)
        if key in self._given or key in self._ignored:
            return self._given.get(key, "")
        field = "seat" if key in self._winners else field_named(name)
        return "" if field in self._given.values() and field not in ADDED_UP else field

    def _use_of(self, rows: Rows, position: int) -> str | None:
        """The field that a column is read as. One that might be a field stops the run."""
        name = rows.names[position]
        key, field = key_of(name), self._field_of(name)
        if field in self._fields:
            return field
        # To some, a column such as 'tsumo' is no switch but the drawn tile.
        known = field is not None and (field != "self_draw" or key in self._given)
        if known or key in REMARKS or (key, position) in self._judged:
            return None
        column = (
            row[position]
            for row, hand in zip(rows.cells, rows.hands, strict=True)
            if not cells.is_empty(row[position]) and _is_a_hand(hand)
        )
        sample = list(islice(column, _CELLS_JUDGED))
        has_seats = "seat" in map(self._field_of, rows.names)
        if key in WINNERS and not has_seats and any(map(cells.wind_of, sample)):
            self._winners.add(key)
            return "seat" if "seat" in self._fields else None
        texts = {str(cell).strip() for cell in sample}
        if texts <= {"0", "0.0"}:
            return None  # nothing to judge it by so far
        numbers = all(text[:1].isdecimal() for text in texts)
        is_counter = key in COUNTERS or not (key or position)  # pandas gives its index no name
        if kind := self._kind_held(key, sample, numbers=numbers, is_counter=is_counter):
            label = quoted(name) if key else f"number {position + 1}"
            raise FileError(
                f"the column {label} holds {kind}, but is not known; "
                f"give --column FIELD={quoted(name)} to read it, or --ignore {quoted(name)}"
            )
        self._judged.add((key, position))
        return None

    def _kind_held(self, key: str, sample: list[Any], *, numbers: bool, is_counter: bool) -> str:
        """What these cells hold that could change an answer of this command, if anything."""

        def most(test: Callable[[Any], object]) -> bool:
            return sum(map(bool, map(test, sample))) >= _MOST * len(sample)

        def is_tiles(cell: object) -> bool:
            with suppress(HandError):  # a whole other hand is no part of this one
                return cells.read_tiles(cell).size < WHOLE_HAND or "seen" in self._fields
            return False

        def has_fields(cell: object) -> bool:
            return isinstance(cell, dict) and any(field_named(n) in self._fields for n in cell)

        switches, seats = most(cells.is_switch), most(cells.wind_of)
        counts = numbers and (is_counter or not all(map(cells.is_switch, sample)))
        if seats and "seat" in self._fields:
            return "seats"
        if switches and not counts and "self_draw" in self._fields:
            return "switches"
        if not (seats or switches) and most(is_tiles):
            return "tiles"
        if "self_draw" in self._fields and (
            LIKE_A_FIELD.search(key) or (numbers and LIKE_A_SEAT.search(key))
        ):
            return "cells that may count"
        return "fields of its own" if any(map(has_fields, sample)) else ""

    def _read_cells(
        self, rows: Rows, position: int, field: str, faults: dict[int, str]
    ) -> list[Any]:
        def read(cell: object) -> Any:
            try:
                value = None if cells.is_empty(cell) else FIELDS[field].read(cell)
            except (HandError, UsageError) as error:
                problem = str(error)
                if str(cell).startswith("="):
                    problem = "the formula has no value; save the sheet from a spreadsheet"
                raise UsageError(f"column {quoted(rows.names[position])}: {problem}") from None
            if field == "rules" and value in GAMES and value != self._rules.name:
                raise UsageError(f"the row is for {value}, so it needs --rules {value}")
            return value

        column = list(map(itemgetter(position), rows.cells))
        if set(map(type, column)) <= {str, type(None)}:  # a column repeats a few texts
            return each(lru_cache(None)(read), column, faults)
        return each(read, column, faults)


def _is_a_hand(text: str) -> bool:
    """Bonus tiles alone may be one, but a sum or a remark is none."""
    return bool(tile_count(text) or re.match(r"\d+[fag]", text))


def _field_and_name(option: str) -> tuple[str, str]:
    """What one ``--column`` says."""
    label, equals, name = option.partition("=")
    if not equals:
        return "hand", option
    if (field := field_named(label)) is None:
        raise UsageError(f"--column: no field is {quoted(label)}; choose hand, {', '.join(FIELDS)}")
    return field, name


def _combined(
    first: list[Any], second: list[Any], names: tuple[str, str], faults: dict[int, str]
) -> list[Any]:
    """Two columns of one field. Sets and bonus tiles add up, and anything else must agree."""

    def combine(pair: tuple[Any, Any]) -> Any:
        one, other = pair
        if one is None or other is None:
            return other if one is None else one
        if isinstance(one, tuple):
            return one + other
        if one != other:
            raise UsageError(f"the columns {' and '.join(map(quoted, names))} differ; keep one")
        return one

    return each(combine, zip(first, second, strict=True), faults)
