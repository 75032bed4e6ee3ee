"""Writing rows as CSV, a workbook or JSON Lines, so that every text stays a text."""

import csv
import datetime
import io
import json
import re
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, BinaryIO, Protocol, TextIO

from mjfast._util.quoting import escaped
from mjfast.cli.common import UsageError

Columns = Sequence[Sequence[object]]

_SIGNS = "-+=@－＋＝＠"
_CONTROLS = "\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_OBEYED = re.compile(f"[{_CONTROLS}]")
# For the cells of a column, each after a line end.
_NEEDS_CARE = re.compile(rf'[;\t{_CONTROLS}]|\n(?:[^\S\n]|")*[{_SIGNS}]')
# A spreadsheet runs a cell that starts with a sign, unless it is a plain number or a lone dash.
# One that splits rows at semicolons or tabs heeds no quotes, so a cell may start after those too.
_FORMULA = re.compile(
    r"^(?=[\t\r])|(?:^|(?<=[;\t\n]))"  # where a cell may start
    rf'(?=(?:[^\S\t\n]|")*[{_SIGNS}])'
    r"(?! *[-+]?(?:[\d.,]+(?:[eE][-+]?\d+)?%?)? *\Z)"
)
_MOST_ROWS, _MOST_COLUMNS, _MOST_CHARACTERS = 1 << 20, 1 << 14, (1 << 15) - 1  # in Excel


class Writer(Protocol):
    def write(self, columns: Columns) -> None:
        """More rows, given by column. The first row of all is the header."""


class CsvWriter:
    def __init__(self, file: TextIO) -> None:
        self._file = file

    def write(self, columns: Columns) -> None:
        safe: list[Sequence[object]] = []
        splittable: set[int] = set()  # the rows with a cell that only quotes would hold together
        for column in columns:
            kinds = set(map(type, column)) - {type(None)}
            if not kinds <= {int, float, bool}:
                texts: Any = column if kinds == {str} else list(map(_as_text, column))
                column = texts
                if _NEEDS_CARE.search("\n" + "\n".join(filter(None, texts))):
                    column = texts = [_visible(_FORMULA.sub("'", text or "")) for text in texts]
                    splittable.update(i for i, text in enumerate(texts) if _is_splittable(text))
            safe.append(column)
        text = io.StringIO()
        plain = csv.writer(text, lineterminator="\n")
        in_quotes = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL)
        for index, row in enumerate(zip(*safe, strict=True)):
            (in_quotes if index in splittable else plain).writerow(row)
        self._file.write(text.getvalue())


class JsonWriter:
    """An object for each row, with the names of the header."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._names: Sequence[object] = ()

    def write(self, columns: Columns) -> None:
        for row in zip(*columns, strict=True):
            if self._names:
                record = dict(zip(self._names, row, strict=True))
                print(json.dumps(record, default=str), file=self._file)
            self._names = self._names or row


class WorkbookWriter:
    """One sheet, in flat memory. It reaches the file when ``stack`` closes without an error."""

    def __init__(self, file: BinaryIO, name: str | None, stack: ExitStack) -> None:
        from tempfile import TemporaryDirectory

        import xlsxwriter

        folder = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        self._book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": folder})
        usable = name and re.fullmatch(r"(?!')[^][:*?/\\\0-\x1f]{1,31}(?<!')", name)
        self._sheet = self._book.add_worksheet(name if usable else None)
        self._count = 0
        patterns = {
            datetime.date: "yyyy-mm-dd",
            datetime.datetime: "yyyy-mm-dd hh:mm:ss",
            datetime.time: "hh:mm:ss",
            datetime.timedelta: "[h]:mm:ss",
        }
        self._formats = {k: self._book.add_format({"num_format": v}) for k, v in patterns.items()}
        stack.push(self._finish)

    def write(self, columns: Columns) -> None:
        if self._count + len(columns[0]) > _MOST_ROWS or len(columns) > _MOST_COLUMNS:
            raise UsageError("the answers are more than a workbook holds; write .csv")
        for row in zip(*columns, strict=True):
            for column, cell in enumerate(row):
                if cell is not None and cell != "":
                    self._write_cell(self._count, column, cell)
            self._count += 1

    def _write_cell(self, row: int, column: int, cell: object) -> None:
        if isinstance(cell, bool):
            self._sheet.write_boolean(row, column, cell)
        elif isinstance(cell, int | float) and abs(cell) < 10**15:  # Excel keeps 15 digits
            self._sheet.write_number(row, column, cell)
        elif type(cell) in self._formats:
            self._sheet.write_datetime(row, column, cell, self._formats[type(cell)])
        elif len(text := _visible(_as_text(cell))) > _MOST_CHARACTERS:
            raise UsageError(f"a cell of row {row + 1} is more than a workbook holds; write .csv")
        elif text.startswith("<r>"):  # XlsxWriter would take it for markup of its own
            self._sheet.write_rich_string(row, column, text[0], text[1], text[2:])
        else:
            self._sheet.write_string(row, column, text)

    def _finish(self, kind: type[BaseException] | None, *_: object) -> None:
        from xlsxwriter.exceptions import FileCreateError

        if kind is not None:
            self._sheet.row_data_fh.close()
            return
        try:
            self._book.close()
        except FileCreateError as error:
            raise error.args[0] from None


def _as_text(cell: object) -> str:
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    return "" if cell is None else str(cell)


def _visible(text: str) -> str:
    return _OBEYED.sub(lambda match: escaped(match[0]), text)


def _is_splittable(text: str) -> bool:
    return (";" in text or "\t" in text) and "," not in text
