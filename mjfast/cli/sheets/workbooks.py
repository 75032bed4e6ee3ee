"""The rows of an ``.xlsx``, ``.xls`` or ``.ods`` workbook, which calamine reads."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from mjfast._util.limits import MOST_ROW_LINES, MOST_WORKBOOK
from mjfast._util.quoting import one_line, quoted
from mjfast.cli.sheets.rows import (
    FEW_TILES,
    HAND_NAMES,
    PADDING,
    FileError,
    Row,
    Rows,
    header_position,
    tile_count,
)
from mjfast.cli.sheets.source import Source
from mjfast.cli.sheets.survey import Survey, check_area, survey_ods, survey_xlsx

Grid = list[list[object]]


def read_workbook(source: Source, wanted: Sequence[str], sheet: str | None) -> Iterator[Rows]:
    """The rows of that sheet, or else of the first on show that has a column of hands."""
    data = source.read(MOST_WORKBOOK + 1)
    _check_size(len(data))
    with _refusing_damage():
        book = _Workbook(data)
    names = book.shown
    if sheet is not None:
        names = [name for name in book.sheets if name == sheet]
        names = names or [name for name in book.sheets if name.strip().lower() == sheet.lower()]
        if not names:
            raise FileError(f"no sheet is named {quoted(sheet)}; it has {quoted(book.sheets)}")
    unnamed = None
    for name in names:
        with _refusing_damage():
            grid, loses = book.cells(name)
        source.sheet, source.titles = name, [name]
        rows = _rows(source, grid, wanted)
        source.loses = "its other sheets" if len(book.sheets) > 1 else loses or source.loses
        if rows is not None:
            return Rows.of(rows)
        source.loses = "its other sheets" if len(book.sheets) > 1 else loses
        if unnamed is None and wanted == HAND_NAMES and (rows := _lone_column(grid)):
            unnamed = name, rows
    if unnamed is None:
        source.sheet = None
        raise FileError(
            f"no column is named {quoted(wanted[0])} in {quoted(names)}; give --column NAME"
        )
    source.sheet, rows = unnamed
    return Rows.of(rows)


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._parts: dict[str, bytes] = {}
        self._surveys: dict[str, Survey] = {}
        if data.startswith(b"PK"):
            self._parts = _unpacked(data)
            data = _packed(self._parts)
            if "content.xml" in self._parts:  # calamine loads every sheet of these as it opens
                self._surveys = survey_ods(self._parts["content.xml"])
            elif "xl/workbook.xml" not in self._parts:
                raise FileError("this is a zip file, but no .xlsx or .ods workbook")
        self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = self._book.sheet_names
        self.shown = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        ]

    def cells(self, name: str) -> tuple[Grid, str]:
        """A sheet from A1 on, and anything in it beside its values."""
        is_xlsx = self._parts and not self._surveys
        found = survey_xlsx(self._parts, name) if is_xlsx else self._surveys.get(name, Survey())
        sheet = self._book.get_sheet_by_name(name)
        rows, columns = sheet.end or (0, 0)
        check_area(rows + 1, columns + 1)
        grid: Grid = [
            [int(cell) if type(cell) is float and cell.is_integer() else cell for cell in row]
            for row in sheet.to_python(skip_empty_area=False)
        ]
        for (row, column), text in found.unread.items():
            grid += [[] for _ in range(row + 1 - len(grid))]
            grid[row] += [""] * (column + 1 - len(grid[row]))
            grid[row][column] = text
        width = max(map(len, grid), default=0)
        grid = [row + [""] * (width - len(row)) for row in grid]
        merged = [*found.merged, *(sheet.merged_cell_ranges or ())]
        check_area(sum(min(end[0], len(grid)) - start[0] for start, end in merged), 1)
        for (top, column), (bottom, _) in merged:
            for cells in grid[top + 1 : bottom + 1] if column < width else ():
                cells[column] = grid[top][column]
        return grid, found.loses if is_xlsx else "its format"


def _rows(source: Source, grid: Grid, wanted: Sequence[str]) -> list[Row] | None:
    """The rows under each header, or None if there is no header."""
    rows: list[Row] = []
    names: list[str] = []
    position, started = 0, False
    for number, cells in enumerate(grid, 1):
        hand = str(cells[position]).strip(PADDING).strip() if names else ""
        if tile_count(hand) > FEW_TILES:
            started = True
        elif not "".join(texts := list(map(str, cells))).strip(PADDING):
            continue
        elif (found := header_position(texts, wanted)) is not None:
            if not started and (rows or names):
                source.titles += [" ".join(map(str, row.cells)) for row in rows]
                rows, source.loses = [], "the title above its header"
            names, position = texts, found
            continue
        if not names and len(rows) >= MOST_ROW_LINES:
            return None
        rows.append(Row(number, hand, names, position, cells))
    return rows if names else None


def _lone_column(grid: Grid) -> list[Row]:
    """The rows of a sheet that has hands, one to a row, and nothing else."""
    filled = [(n, [cell for cell in row if cell != ""]) for n, row in enumerate(grid, 1)]
    if any(len(cells) > 1 for _, cells in filled):
        return []
    rows = [Row(n, str(cells[0]).strip(), HAND_NAMES[:1], 0, cells) for n, cells in filled if cells]
    return rows if any(tile_count(row.hand) > FEW_TILES for row in rows) else []


def _check_size(size: int) -> None:
    if size > MOST_WORKBOOK:
        raise FileError(f"the workbook has over {MOST_WORKBOOK >> 20} MiB unpacked; save it as CSV")


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        _check_size(sum(member.file_size for member in members))
        if {member.compress_type for member in members} - {
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        }:
            raise FileError("this is a zip file, but no .xlsx or .ods workbook")
        return {member.filename: archive.open(member).read(member.file_size) for member in members}


def _packed(parts: dict[str, bytes]) -> bytes:
    """Without compression, so that calamine gets no more than the sizes that were checked."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (FileError, KeyboardInterrupt, MemoryError):
        raise
    except PasswordError:
        raise FileError("the workbook has a password; save it without one") from None
    except BaseException as error:  # zipfile and expat raise many kinds, and Rust may panic
        raise FileError(f"this is a damaged workbook, or none: {one_line(str(error))}") from None
