"""Which reader a file needs. Its content tells, not its name."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from mjfast.cli.sheets.rows import HAND_NAMES, FileError, Rows
from mjfast.cli.sheets.source import BLOCK_BYTES, Source
from mjfast.cli.sheets.tables import TextTable

NPY_START = b"\x93NUMPY"
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_START = r'\s*(\{\s*("|\}|$)|\[\s*(["{[\]]|null|$|(\d,\s*){33}))'  # but [123m] is a set
# These could pass for text, and some of their lines for hands.
_OTHER_FORMATS = {
    r"\{\\rtf": "RTF",
    r"\s*<([?!]|\w+( .{0,200})?>\s*<)|MIME-Version:": "HTML or XML",
    r"%YAML|(---\s+)?(- \w+: |(\w+:\s+)?- ['\"]?\d+[mpsz])": "YAML",
    r"%PDF-": "PDF",
    r"\x1f\x8b": "compressed with gzip",
    r"\x80[\x02-\x05][\x95c\](}]|\([dl]p0\n": "a Python pickle",
}


def read_rows(
    source: Source,
    wanted: Sequence[str] = HAND_NAMES,
    *,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Iterator[Rows]:
    """The rows, with the hands from the first of the ``wanted`` columns that the file has.

    A bad row has a fault, and a bad file raises ``FileError``.
    """
    if source.sample.startswith(WORKBOOK_STARTS):
        from mjfast.cli.sheets.workbooks import read_workbook

        return read_workbook(source, wanted, sheet)
    if sheet is not None:
        raise FileError("--sheet needs a workbook, and this is none")
    if source.sample.startswith(NPY_START):
        from mjfast.cli.sheets.arrays import read_npy

        source.unit = "row"
        return read_npy(source)
    _refuse_other_formats(source.sample.decode("latin-1"))
    pieces, start = source.text(encoding), ""
    for piece in pieces:
        start = (start + piece).removeprefix("\ufeff")
        if "\n" in start.lstrip() or len(start) >= BLOCK_BYTES:
            break
    _refuse_other_formats(start)
    if re.match(_JSON_START, start):
        from mjfast.cli.sheets.records import read_json

        source.columns_vary = True
        return read_json(chain([start], pieces), wanted)
    return iter(TextTable(source, chain([start], pieces), wanted))


def _refuse_other_formats(start: str) -> None:
    for sign, name in _OTHER_FORMATS.items():
        if re.match(sign, start):
            raise FileError(f"this is {name}; give plain text, CSV, JSON, .npy or a workbook")
