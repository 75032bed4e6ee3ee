"""Text files: CSV or Markdown under a header, and a hand a line where there is none."""

import csv
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, compress, count
from operator import itemgetter
from typing import NamedTuple

from mjfast._util.limits import MOST_LINE, MOST_ROW_LINES
from mjfast._util.quoting import quoted
from mjfast.cli.sheets.lines import DELIMITERS, WholeLines
from mjfast.cli.sheets.rows import (
    FEW_TILES,
    PADDING,
    WHOLE_HAND,
    FileError,
    Row,
    Rows,
    header_position,
    key_of,
    tile_count,
)
from mjfast.cli.sheets.source import Source

_FEW_LINES = 10  # so many that are no hands are each reported
_TIDY = b"0123456789mpszjfag[]()+"
_RUN = re.compile(r"\d+[mpsz]\d|\d{3}[mpsz]")  # as in a hand, even a mistyped one
_read_csv = partial(csv.reader, strict=True, skipinitialspace=True)


class _Lines:
    """The lines that have arrived. Looking past them waits for more."""

    def __init__(self, pieces: Iterator[str]) -> None:
        self.number = 1  # of the next
        self._pieces = pieces
        self._lines: list[str] = []
        self._at, self._unfinished = 0, ""

    @property
    def arrived(self) -> list[str]:
        return self._lines[self._at :]

    def peek(self, ahead: int = 0) -> str | None:
        """A line still to be taken. One that is too long is cut, though not to within the limit."""
        while self._at + ahead >= len(self._lines):
            if (piece := next(self._pieces, "\n" if self._unfinished else None)) is None:
                return None
            more = piece.split("\n")
            more[0] = (self._unfinished + more[0])[: MOST_LINE + 1]
            self._unfinished = more.pop()
            self._lines, self._at = self.arrived + more, 0
        return self._lines[self._at + ahead]

    def skip(self, lines: int) -> None:
        self._at += lines
        self.number += lines

    def cells(self, delimiter: str) -> tuple[list[str], int]:
        """The next row and how many lines it covers. An open quote spoils one line: no cells."""

        def lines() -> Iterator[str]:
            room = MOST_LINE
            for ahead in range(MOST_ROW_LINES):
                if room < 0 or (line := self.peek(ahead)) is None:
                    return
                room -= len(line)
                yield re.sub(f'" +(?=[{delimiter}]|$)', '"', line.lstrip("\ufeff")) + "\n"

        reader = _read_csv(lines(), delimiter=delimiter)
        try:
            return next(reader) or [""], reader.line_num
        except csv.Error:
            return [], 1


class _Header(NamedTuple):
    delimiter: str
    names: list[str]
    position: int  # of the hands

    def hand(self, cells: list[str]) -> str:
        return cells[self.position].strip(PADDING).strip() if self.position < len(cells) else ""

    def row(self, number: int, cells: list[str], fault: str = "") -> Row | None:
        """The row of these cells, padded or joined to the header's width. None if it is blank."""
        hand, width = self.hand(cells), len(self.names)
        if hand and hand in self.names and not tile_count(hand):
            raise FileError(f"line {number} is another header, with no column of hands")
        ruling = "-+:=" if self.delimiter == "|" else ""  # Markdown has these, and fences
        if not "".join(cells).strip(PADDING + ruling + "`"):
            return None
        fault = fault or self._misfit(cells, hand)
        cells = cells + [""] * (width - len(cells))
        cells[width - 1 :] = [self.delimiter.join(filter(None, cells[width - 1 :]))]
        return Row(number, "" if fault else hand, self.names, self.position, cells, fault)

    def _misfit(self, cells: list[str], hand: str) -> str:
        """Why a row is refused. It may lack or add empty cells only if the hand has not moved."""
        width, position, fix = len(self.names), self.position, ""
        if cells[width:] and ("".join(cells[width:]).strip() or tile_count(cells[position + 1])):
            fix = f"put quotes around a cell that holds {self.delimiter!r}"
        elif len(cells) < width:
            moved = max(map(tile_count, cells[:position]), default=0) > 1
            missing = hand and tile_count(hand) < (WHOLE_HAND if position else 2)
            if moved or missing or (not hand.isalnum() and WholeLines().fault(hand)):
                fix = "leave a missing cell empty"
        return fix and f"the header has {width} cells and this row {len(cells)}; {fix}"


class TextTable:
    """The rows of a text file. Any line may be a new header, since files are joined end to end."""

    def __init__(self, source: Source, pieces: Iterator[str], wanted: Sequence[str]) -> None:
        self._source, self._lines, self._wanted = source, _Lines(pieces), wanted
        self._keys = list(map(key_of, wanted))
        self._header: _Header | None = None
        self._whole_lines = WholeLines(wanted)

    def __iter__(self) -> Iterator[Rows]:
        # With all that has arrived, since a column is judged by the cells of its first block.
        first = list(self._first_rows())
        rest = self._all_at_once()
        if first and rest and first[0].names == rest[0].names:
            yield Rows.joined([*Rows.of(first), *rest])
        else:
            yield from chain(self._one_by_one(first), rest)
        while self._lines.peek() is not None:
            yield from self._all_at_once() or self._one_by_one([])

    def _first_rows(self) -> Iterator[Row]:
        """The rows as far as the first hand. They are held back, since they may be a title."""
        held: list[Row] = []
        typed, skipping = self._source.stream.isatty(), False
        while (line := self._lines.peek()) is not None:
            above = self._header or held or skipping
            if self._take_header():
                self._source.loses = "the title above its header" if above else self._source.loses
                self._source.titles += [" ".join(map(str, row.cells)) for row in held]
                held, skipping = [], False
            elif row := self._take_row():
                size = tile_count(row.hand)
                spelled = re.search(r"\d", line) if size else self._header and _RUN.search(line)
                if typed or size > FEW_TILES or spelled:
                    yield from [*held, row]
                    return
                held += [row] * (not skipping or size > 0)
            if len(held) >= MOST_ROW_LINES or self._lines.peek() is None:
                if self._header or any(tile_count(row.hand) for row in held):
                    break
                faults = [row for row in held if row.fault]
                if len(held) >= (2 if faults else _FEW_LINES):
                    first, held, skipping = (faults or held)[0], [], True
                    cause = first.fault or f"{quoted(first.hand)} is no hand or header"
                    yield first._replace(hand="", fault=f"{cause}; skipping to the next hand")
        yield from held

    def _one_by_one(self, rows: list[Row]) -> Iterator[Rows]:
        """These rows, and those of the lines that have arrived."""
        end = self._lines.number + len(self._lines.arrived)
        try:
            while self._lines.number < end:
                if not self._take_header() and (row := self._take_row()):
                    rows.append(row)
        except FileError:
            yield from Rows.of(rows)
            raise
        yield from Rows.of(rows)

    def _all_at_once(self) -> list[Rows]:
        """The same with little Python for each line, or nothing if one of them needs judging."""
        lines, header, top = self._lines.arrived, self._header, self._lines.number
        numbers = range(top, top + len(lines)) if all(lines) else [*compress(count(top), lines)]
        if not (filled := list(filter(None, lines))) or max(map(len, filled)) > MOST_LINE:
            return []
        if header is None:
            rows = Rows(numbers, self._whole_lines.plain(filled), self._whole_lines.header)
        else:
            try:
                cells = list(_read_csv(filled, delimiter=header.delimiter))
            except csv.Error:
                return []
            if set(map(len, cells)) != {len(header.names)}:
                return []
            hands = list(map(str.strip, map(itemgetter(header.position), cells)))
            rows = Rows(numbers, hands, header.names, header.position, cells)
        if len(rows.hands) != len(filled) or self._need_judging(filled, rows.hands):
            return []
        self._lines.skip(len(lines))
        if header and not all(rows.hands):
            kept = [
                bool(hand or "".join(row).strip(PADDING))
                for hand, row in zip(hands, cells, strict=True)
            ]
            rows = rows._replace(
                numbers=[*compress(numbers, kept)],
                hands=[*compress(hands, kept)],
                cells=[*compress(cells, kept)],
            )
        return [rows]

    def _need_judging(self, lines: list[str], hands: Sequence[str]) -> bool:
        text, header = "".join(hands), self._header
        if min(map(len, hands)) >= 8 and not text.encode("ascii", "replace").translate(None, _TIDY):
            return False  # long runs of digits and suits can be no header, and hide no gap
        if header is None:
            return not text.isprintable() or self._names_hands("".join(lines))
        odd = [line for line, hand in zip(lines, hands, strict=True) if not _RUN.match(hand)]
        ruled = header.delimiter == "|" and bool(odd)
        named = set(filter(None, header.names)) & set(hands)
        return ruled or bool(named) or not text.isprintable() or self._names_hands("".join(odd))

    def _names_hands(self, text: str) -> bool:
        return any(map(key_of(text).__contains__, self._keys))

    def _take_header(self) -> bool:
        line = self._lines.peek() or ""
        unclosed = line.count('"') % 2 and not tile_count(line.strip('"'))  # a name of two lines?
        if not (unclosed or self._names_hands(line)):
            return False
        if (old := self._header) and tile_count(old.hand(self._lines.cells(old.delimiter)[0])) > 1:
            return False
        for delimiter in [mark for mark in DELIMITERS if mark in line] or ",":
            names, length = self._lines.cells(delimiter)
            if (position := header_position(names, self._wanted)) is not None:
                self._header = _Header(delimiter, names, position) if len(names) > 1 else None
                self._whole_lines = WholeLines(name=names[position].strip(PADDING))
                self._lines.skip(length)
                return True
        return False

    def _take_row(self) -> Row | None:
        """The next row, or None if it is blank."""
        line, number, length = self._lines.peek() or "", self._lines.number, 1
        too_long = f"it is longer than {MOST_LINE:,} characters" * (len(line) > MOST_LINE)
        if header := self._header:
            cells, length = self._lines.cells(header.delimiter)
            fault = "" if cells else "a quoted cell is not closed where it ends"
            row = header.row(number, cells or [line], fault)
        else:
            row = self._whole_lines.read(number, line)
        self._lines.skip(length)
        if too_long:
            row = (row or Row(number, "", ["hand"], 0, [""]))._replace(hand="", fault=too_long)
        return row
