"""Fuzz the readers of files of hands: ``python tests/fuzz/fuzz_files.py SECONDS``.

Any bytes must give rows, faults or a ``FileError``. A pipe that cuts them up must not put another
hand on a line, and JSON and arrays must be read as their own libraries read them. Whatever
``score --csv`` writes must be a table with no formula in it.
"""

import contextlib
import csv
import io
import json
import re
import sys
import warnings
import zipfile
from pathlib import Path

import atheris
import numpy as np
import xlsxwriter

with atheris.instrument_imports(include=["mjfast.cli"]):
    import mjfast
    from mjfast.cli.main import main as run_command
    from mjfast.cli.sheets import answering, arrays, records, workbooks  # noqa: F401
    from mjfast.cli.sheets.formats import NPY_START, read_rows
    from mjfast.cli.sheets.rows import FileError, tile_count
    from mjfast.cli.sheets.source import Source

RULES = mjfast.ruleset("taiwan", flies=4)


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, step):
        super().__init__(data)
        self.step = step

    def read1(self, size=-1):
        return super().read1(min(size, self.step))


def numbered_hands(stream):
    """Every row's number and hand, or None if the file is refused."""
    found = []
    try:
        for rows in read_rows(Source(stream)):
            assert len(rows.numbers) == len(rows.hands) == len(rows.table)
            assert all(len(cells) == len(rows.names) for cells in rows.cells)
            assert all(not rows.hands[index] and why for index, why in rows.faults.items())
            found += zip(rows.numbers, rows.hands, strict=True)
    except FileError:
        return None
    assert sorted(found, key=lambda pair: pair[0]) == found
    return found


def compare_with_json(data, found):
    try:
        texts = json.loads(data)
    except (ValueError, RecursionError):
        return
    if isinstance(texts, list) and all(isinstance(text, str) and len(text) > 3 for text in texts):
        assert [hand for _, hand in found] == [text.strip() for text in texts]


def compare_with_numpy(data, found):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        array = np.load(io.BytesIO(data))
    for counts, (_, hand) in zip(array.reshape(len(found), -1), found, strict=True):
        assert not hand or mjfast.Hand(hand) == mjfast.Hand(counts)


def as_workbook(cells):
    """A workbook around the XML of a sheet's cells, which mutations of a zip would never reach."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in EMPTY_WORKBOOK.items():
            archive.writestr(name, content.replace(b"<sheetData/>", cells))
    return file.getvalue()


def empty_workbook():
    file = io.BytesIO()
    xlsxwriter.Workbook(file, {"in_memory": True}).close()
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


EMPTY_WORKBOOK = empty_workbook()


def check_the_table(data):
    sys.stdin, output = io.TextIOWrapper(io.BytesIO(data)), io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        assert run_command(["score", "-", "--csv"]) in (0, 2)
    rows = list(csv.reader(io.StringIO(output.getvalue())))
    assert len(set(map(len, rows))) <= 1
    assert not any(re.search(r"(^|[;\t\n])[=@]", cell) for row in rows for cell in row)


def test_one_input(data):
    if data.startswith(b"<sheetData>"):
        data = as_workbook(data)
    check_the_table(data)
    whole = numbered_hands(io.BytesIO(data))
    cut_up = numbered_hands(Trickle(data, 1 + len(data) % 7))
    if whole and data.startswith(NPY_START) and data[6:8] in (b"\1\0", b"\2\0"):
        compare_with_numpy(data, whole)
    if whole and cut_up and data.isascii() and 0 not in data:
        compare_with_json(data, whole)
        if not data.lstrip().startswith((b"{", b"[")):  # there the first records choose the field
            assert long_hands(whole) == long_hands(cut_up)


def long_hands(found):
    """Shorter ones may be a title, if a header has arrived with them."""
    return [(number, hand) for number, hand in found if tile_count(hand) > 4]


def seeds():
    hands = ["123456789m123456p11z", "一二三萬[456筒]東東", "123m1j1z", "1m, 1m"]
    plain = "\n".join(hands)
    table = "Title;\r\n;\r\nnote;Hand\r\n" + "".join(f'"a\n""b";{hand}\r\n' for hand in hands)
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "big5", "gbk"):
        yield plain.encode(encoding)
        yield table.encode(encoding)
    yield b"id,hand\n" + b"1,123456789m123456p11z\n" * 3
    yield b"hand,seen\n123m11z,2s\nseen,hand\n2s,123m11z\n123m11z\n"
    yield b"1 23m456p11z\n123m456p1z,E\n1 2 3m 11z\n"
    header = "winner,hand,花牌,melds,win,自摸,放槍,x"
    yield f"{header}\n南,123456789m23p44z,2f,678s,4p,✓,-,=1\n流局".encode()
    cell = '<c r="{}" t="inlineStr"><is><t>{}</t></is></c>'.format
    yield (
        f"<sheetData><row>{cell('A1', 'hand')}{cell('B1', 'win')}</row>"
        f'<row>{cell("A2", hands[0])}<c r="B2"><f>A1</f><v>1</v></c></row></sheetData>'
        '<mergeCells><mergeCell ref="B2:B3"/></mergeCells>'
    ).encode()
    objects = [{"id": number, "hand": hand} for number, hand in enumerate(hands)]
    for value in (
        hands,
        objects,
        {"hand": dict(enumerate(hands))},
        {"columns": ["hand"], "data": [hands[:1]]},
        ["1m", "E"],
    ):
        yield json.dumps(value).encode()
        yield json.dumps(value, indent=1).encode()
    yield "\n".join(map(json.dumps, objects)).encode()
    counts = RULES.deal_batch(2, seed=1)
    for array in (counts, counts[0], counts.astype(">i2"), np.asfortranarray(counts)):
        for version in ((1, 0), (2, 0)):
            file = io.BytesIO()
            np.lib.format.write_array(file, array, version)
            yield file.getvalue()


def main():
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 60
    # The corpus is kept, so that each run starts where the last one got to.
    corpus = Path(__file__).parents[2] / "build" / "fuzz" / "files"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    options = [
        f"-max_total_time={seconds}",
        "-max_len=400",
        "-timeout=10",
        f"-artifact_prefix={corpus}-",
    ]
    atheris.Setup([sys.argv[0], *options, *sys.argv[2:], str(corpus)], test_one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
