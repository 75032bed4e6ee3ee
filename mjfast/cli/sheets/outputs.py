"""Where the answers go, and how they stand beside the columns of the input."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from mjfast._util.quoting import quoted
from mjfast.cli.common import STDIN, UsageError, print_note
from mjfast.cli.language import Names
from mjfast.cli.sheets.cells import is_empty
from mjfast.cli.sheets.columns import Sheet
from mjfast.cli.sheets.rows import Layout
from mjfast.cli.sheets.source import Source
from mjfast.cli.sheets.writers import CsvWriter, JsonWriter, WorkbookWriter, Writer

Record = Mapping[str, Any]


class Output:
    """Standard output, or a file that is replaced when ``stack`` closes without an error."""

    def __init__(self, file: str | None, args: argparse.Namespace, stack: ExitStack) -> None:
        path = args.output
        self.kind = "." + path.rpartition(".")[2].lower() if path else ".csv" if args.csv else ""
        if (args.csv and args.json) or (path and args.json and self.kind != ".jsonl"):
            raise UsageError("give --json or a table, not both")
        if args.csv and self.kind != ".csv":
            raise UsageError(f"give --csv or --output {self.kind}, not both")
        self.in_place = bool(path and file and _is_the_input(path, file))
        # JSON Lines leave out the input's own columns, which must not be lost.
        self.is_table = self.kind in (".csv", ".xlsx") or self.in_place
        self.text: TextIO = sys.stdout
        self._stack = stack
        self._draft = None
        if path:
            from mjfast._util.files import writing_whole

            self._draft = stack.enter_context(writing_whole(path, secret=False))
        if self._draft and self.kind != ".xlsx":
            encoding = "utf-8-sig" if self.kind == ".csv" else "utf-8"
            self.text = io.TextIOWrapper(self._draft, encoding, newline="")
            stack.callback(self.text.detach)

    def writer(self, source: Source) -> Writer:
        if self._draft is not None and self.kind == ".xlsx":
            return WorkbookWriter(self._draft, source.sheet, self._stack)
        if (
            self._draft is None
            and isinstance(self.text, io.TextIOWrapper)
            and not self.text.isatty()
        ):
            self.text.reconfigure(encoding="utf-8")
            # Excel takes UTF-8 for its local code page unless it is marked.
            plain = source.sheet is None and source.encoding in ("ascii", "utf-8")
            self.text.write("" if plain else "\ufeff")
        return CsvWriter(self.text) if self.kind == ".csv" else JsonWriter(self.text)


class AnswerTable:
    """Every row's own cells, under the first header, and then its answers."""

    def __init__(
        self, open_writer: Callable[[], Writer], answers: Sequence[str], winds: Sequence[str]
    ) -> None:
        """``winds`` are the options whose values are written where the input left them out."""
        self._open_writer, self._answers, self._winds = open_writer, answers, winds
        self._writer: Writer | None = None
        self._layout: Layout = {}
        self._positions: dict[str, int] = {}
        self._left_out: set[object] = set()

    def write(self, sheet: Sheet, records: Sequence[Record | None]) -> None:
        if self._writer is None:
            self._writer = self._open_writer()
            self._writer.write([[name] for name in self._start(sheet)])
        for column, name in sheet.rows.layout.items():
            if column not in self._layout and column not in self._left_out:
                self._left_out.add(column)
                print_note(f"the new column {quoted(name)} is not copied; --output would keep it")
        columns: list[Sequence[object]] = [*zip(*sheet.rows.under(self._layout).table, strict=True)]
        columns += [[record and record.get(name) for record in records] for name in self._answers]
        for wind in self._winds:
            used = self._used(sheet, wind, records)
            if (position := self._positions.get(wind)) is None:
                columns.append(used)
            elif None in sheet.stated.get(wind, [None]):
                own = zip(columns[position], used, strict=True)
                columns[position] = [new if new and is_empty(old) else old for old, new in own]
        columns.append(list(map(sheet.faults.get, range(len(records)))))
        self._writer.write(columns)

    def _start(self, sheet: Sheet) -> list[str]:
        self._layout, self._positions = sheet.rows.layout, sheet.positions
        header = list(sheet.rows.names)
        taken = {name.strip().lower() for name in header}
        for name in (
            *self._answers,
            *(w for w in self._winds if w not in self._positions),
            "error",
        ):
            while name.lower() in taken:
                name += "_"
            header.append(name)
        return header

    def _used(self, sheet: Sheet, wind: str, records: Sequence[Record | None]) -> list[object]:
        values = sheet.option(wind)
        values = values if isinstance(values, list) else [values] * len(records)
        shown = {value: Names(sheet.args.lang).seat(value) for value in set(values)}
        return [record and shown[value] for record, value in zip(records, values, strict=True)]


def _is_the_input(path: str, file: str) -> bool:
    try:
        status = os.fstat(sys.stdin.fileno()) if file == STDIN else Path(file).stat()
        return os.path.samestat(status, Path(path).stat())
    except (AttributeError, OSError, ValueError):
        return False
