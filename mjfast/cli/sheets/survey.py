"""What calamine does not tell of a sheet, from a look through its XML beforehand.

Calamine sets aside memory for every cell up to the last, reads an error or a formula that was never
calculated as an empty cell, and knows no merged cells in ``.ods``.
"""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree.ElementTree import Element, iterparse

from mjfast._util.limits import MOST_WORKBOOK, MOST_WORKBOOK_CELLS
from mjfast.cli.sheets.rows import FileError

CellIndex = tuple[int, int]  # a row and a column, from 0

_FORMATS = {
    *("autoFilter", "conditionalFormatting", "dataValidation", "drawing", "hyperlink"),
    *("legacyDrawing", "mergeCell", "pane", "rPr", "sheetProtection", "tablePart"),
}


@dataclass
class Survey:
    unread: dict[CellIndex, str] = field(default_factory=dict)  # as the sheet shows them
    merged: list[tuple[CellIndex, CellIndex]] = field(
        default_factory=list
    )  # the first and last cell
    loses: str = ""  # what a copy of the values alone would leave out


def check_area(rows: int, columns: int) -> None:
    if rows * columns > MOST_WORKBOOK_CELLS:
        raise FileError(
            f"a sheet spans over {MOST_WORKBOOK_CELLS:,} cells; delete stray ones, or save as CSV"
        )


def survey_xlsx(parts: Mapping[str, bytes], name: str) -> Survey:
    found = Survey()
    strings = []
    for tag, element in _elements(parts.get("xl/sharedStrings.xml", b"<none/>")):
        if tag == "rPr":
            found.loses = "its formats"
        elif tag == "si":
            strings.append(sum(map(len, element.itertext())))
            element.clear()
    row = column = rows = columns = characters = 0
    for tag, element in _elements(parts[_part_of_sheet(parts, name)]):
        if tag == "c":
            if place := element.get("r"):
                letters = place.rstrip("0123456789")
                row, column = int(place[len(letters) :]) - 1, _column_number(letters)
            inside = {_local(child.tag): child.text or "" for child in element}
            kind, value = element.get("t"), inside.get("v")
            if kind == "s" and value:
                characters += strings[int(value)]
            elif kind == "e":
                found.unread[row, column] = value or "#ERROR"
            elif "f" in inside and not value and (kind != "str" or value is None):
                found.unread[row, column] = f"={inside['f']}"
            if inside:
                rows, columns = max(rows, row + 1), max(columns, column + 1)
            if "f" in inside:
                found.loses = "its formulas"
            column += 1
            formatted = element.get("s", "0") != "0"
        elif tag in ("row", "col"):
            formatted = _has_format(element)
            row, column = int(element.get("r", row + (tag == "row"))), 0
            element.clear()
        else:
            formatted = tag in _FORMATS
        if formatted and not found.loses:
            found.loses = "its formats"
    _check(rows * columns, characters)
    return found


def survey_ods(content: bytes) -> dict[str, Survey]:
    """Every sheet, by its name."""
    surveys, found = {}, Survey()
    row = column = rows = width = columns = area = characters = in_row = 0
    for tag, element in _elements(content):
        given = {_local(key): value for key, value in element.items()}
        if tag == "s":  # a run of spaces
            in_row += abs(int(given.get("c", 1)))
        elif tag in ("table-cell", "covered-table-cell"):
            repeats, text = abs(int(given.get("number-columns-repeated", 1))), element.itertext()
            shown = "".join(text)
            if (height := int(given.get("number-rows-spanned", 1))) > 1:
                found.merged.append(((row, column), (row + height - 1, column)))
            if given.get("value-type") == "error":
                found.unread[row, column] = shown
            elif "formula" in given and "value-type" not in given and not len(element):
                found.unread[row, column] = given["formula"].removeprefix("of:")
            if shown or given.keys() & {"value-type", "value", "string-value", "formula"}:
                width = column + repeats
                in_row = (in_row if repeats == 1 else in_row * repeats) + repeats * (
                    len(shown) + len(given.get("string-value", ""))
                )
            column += repeats
        elif tag == "table-row":
            repeats = abs(int(given.get("number-rows-repeated", 1)))
            row, characters = row + repeats, characters + repeats * in_row
            rows, columns = row if width else rows, max(columns, width)
            column = width = in_row = 0
            element.clear()
        elif tag == "table":
            surveys[given.get("name", "")], found = found, Survey()
            area += rows * columns
            row = rows = columns = 0
    _check(area, characters)
    return surveys


def _check(cells: int, characters: int) -> None:
    check_area(cells, 1)
    if characters > MOST_WORKBOOK:
        raise FileError(f"the cells repeat over {MOST_WORKBOOK >> 20} MiB of text; save it as CSV")


def _has_format(element: Element) -> bool:
    names = ("s", "style", "customWidth", "customHeight", "hidden")
    return any(element.get(name, "0") not in ("0", "false") for name in names)


def _part_of_sheet(parts: Mapping[str, bytes], name: str) -> str:
    sheets = (e for tag, e in _elements(parts["xl/workbook.xml"]) if tag == "sheet")
    sheet = next(e for e in sheets if e.get("name") == name)
    link = next(value for key, value in sheet.items() if _local(key) == "id")
    links = _elements(parts["xl/_rels/workbook.xml.rels"])
    target = next(e.attrib["Target"] for _, e in links if e.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _elements(xml: bytes) -> Iterator[tuple[str, Element]]:
    """Each element as it ends, with its name."""
    if re.search(rb"<\0*!\0*E\0*N\0*T\0*I\0*T\0*Y", xml):
        raise FileError("the workbook defines XML entities, which no spreadsheet writes")
    return ((_local(element.tag), element) for _, element in iterparse(io.BytesIO(xml)))


@lru_cache
def _local(name: str) -> str:
    return name.rpartition("}")[2]


@lru_cache
def _column_number(letters: str) -> int:
    """0 for A, and 26 for AA."""
    if len(letters) > 3:
        raise ValueError("a cell is past the last column")
    return sum(26**i * (ord(c) - 64) for i, c in enumerate(reversed(letters.upper()))) - 1
