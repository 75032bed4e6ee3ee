"""Workbooks as their writers save them, and ``--output``."""

import csv
import datetime
import io
import json
import os
import zipfile
from pathlib import Path

import pytest

from tests.cli.samples import table

openpyxl = pytest.importorskip("openpyxl")

H = "123456789m234p678s44z"
CLUB = [
    ["Club night", None, None, None, None],
    [],
    ["日期", "門風", "手牌", "胡牌", "自摸"],
    [datetime.date(2026, 1, 2), "南", H, "6s", True],
    [None, None, H, "6s", False],
    ["合計", None, None, None, None],
]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(rows, name="in.xlsx", *, merge=(), change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merge:
        book.active.merge_cells(cells)
    change(book)
    book.save(name)
    return name


def values(name):
    return [list(row) for row in openpyxl.load_workbook(name).active.values]


def rezipped(name, part, change):
    file = io.BytesIO()
    with zipfile.ZipFile(name) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for member in old.namelist():
            new.writestr(member, change(old.read(member)) if member == part else old.read(member))
    return file.getvalue()


def test_a_title_merged_cells_and_a_sum(cli):
    run = cli("score", "--file", save(CLUB, merge=["A1:E1", "A4:A5", "B4:B5"]))
    assert (run.status, run.err) == (0, "")
    assert [(r["line"], r["seat"], r["fan"]) for r in run.records] == [(4, "S", 3), (5, "S", 1)]


def ods(rows):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import CoveredTableCell, Table, TableCell, TableRow
    from odf.text import P

    book, sheet = OpenDocumentSpreadsheet(), Table(name="Wins")
    for cells in rows:
        sheet.addElement(row := TableRow())
        for cell in cells:
            text, options = cell if isinstance(cell, tuple) else (cell, {})
            made = TableCell(valuetype="string", **options) if text else CoveredTableCell()
            if text:
                made.addElement(P(text=text))
            row.addElement(made)
    book.spreadsheet.addElement(sheet)
    book.save("in.ods")
    return "in.ods"


def test_merged_cells_in_ods(cli):
    pytest.importorskip("odf")
    rows = [["seat", "hand", "win"], [("S", {"numberrowsspanned": 2}), H, "6s"], ["", H, "6s"]]
    assert [record["seat"] for record in cli("score", "--file", ods(rows)).records] == ["S", "S"]
    bomb = rezipped(
        "in.ods",
        "content.xml",
        lambda xml: xml.replace(b"-row>", b'-row table:number-rows-repeated="9999999">', 1),
    )
    assert "spans over" in cli("check", "--file", "-", stdin=bomb).refusal


@pytest.mark.parametrize("name", ["in.xlsx", "in.ods"])
def test_what_pandas_saves(cli, name):
    pandas, _ = pytest.importorskip("pandas"), pytest.importorskip("odf")
    columns = {"hand": [H, H], "win": "6s", "self_draw": [True, False], "streak": [2, None]}
    pandas.DataFrame(columns).to_excel(name)
    run = cli("score", "--file", name)
    assert [(record["fan"], record["streak"]) for record in run.records] == [(3, 2), (1, 0)]


def test_the_first_sheet_with_hands_or_the_named_one(cli):
    def add(book):
        for name, hand in [("old", "11m"), ("May", H), ("June", H[:-1] + "5z")]:
            for row in (["hand"], [hand]):
                (book[name] if name in book else book.create_sheet(name)).append(row)
        book["old"].sheet_state = "hidden"

    name = save([["players"], ["Mei"]], change=add)
    assert cli("check", "--file", name) == (0, f"win     {H}\n", "")
    assert "sheet 'June', row 2" in cli("check", "--file", name, "--sheet", "june").refusal
    assert "'May', 'June'" in cli("check", "--file", name, "--sheet", "July").refusal
    assert "--column" in cli("check", "--file", name, "--sheet", "Sheet").refusal
    assert "workbook" in cli("check", "--sheet", "May", stdin=H.encode()).refusal


def test_a_column_of_hands_with_no_header(cli):
    assert cli("check", "--file", save([[H], [H]])).out == f"win     {H}\n" * 2


@pytest.mark.parametrize(("cell", "cause"), [("=1=1", "formula"), ("#REF!", "#REF!")])
def test_a_cell_without_a_value_is_not_taken_for_empty(cli, cell, cause):
    message = cli("score", "--file", save([["hand", "win", "tsumo"], [H, "6s", cell]])).refusal
    assert "column 'tsumo'" in message
    assert cause in message


def test_a_workbook_past_a_limit(cli):
    def far(book):
        book.active["XFD1048576"] = "x"

    assert "spans over" in cli("check", "--file", save([["hand"], [H]], change=far)).refusal
    bomb = rezipped(save([["hand"], [H]]), "xl/styles.xml", lambda xml: xml + b" " * 2**27)
    assert "128 MiB" in cli("check", stdin=bomb).refusal
    assert "128 MiB" in cli("check", "--file", repeating("x" * 30_000, 5000)).refusal


def repeating(text, times):
    import xlsxwriter

    with xlsxwriter.Workbook("in.xlsx") as book:
        book.add_worksheet().write_column(0, 0, [text] * times)
    return "in.xlsx"


def test_a_damaged_workbook_and_another_zip(cli):
    whole = Path(save(CLUB)).read_bytes()
    cut = rezipped("in.xlsx", "xl/worksheets/sheet1.xml", lambda xml: xml[:-200])
    for content in (whole[:-50], cut):
        assert "damaged" in cli("check", stdin=content).refusal
    with zipfile.ZipFile("hands.zip", "w") as archive:
        archive.writestr("hands.csv", H)
    assert "zip file" in cli("check", "--file", "hands.zip").refusal


TEXTS = ["=1+1", "{=A1}", "http://a.b", "007", "<r>x</r>", "-", "ok;=1+1;x", "a\n@b", "陳"]


def notes():
    with Path("in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["hand", "win", "note"], *([H, "6s", text] for text in TEXTS)])
    return "in.csv"


def test_text_stays_text_in_a_workbook(cli):
    assert cli("score", "--file", notes(), "--output", "out.xlsx") == (0, "", "")
    header, *rows = openpyxl.load_workbook("out.xlsx").active.rows
    assert [(row[2].value, row[2].data_type) for row in rows] == [(text, "s") for text in TEXTS]
    assert [(header[i].value, rows[0][i].value) for i in (3, 5)] == [
        ("fan", 1),
        ("meets_minimum", True),
    ]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_text_stays_text_in_csv_wherever_it_is_split(cli, delimiter):
    cli("score", "--file", notes(), "--output", "out.csv")
    text = Path("out.csv").read_text(encoding="utf-8")
    assert text[0] == "\ufeff"
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.startswith(("=", "@"))]


def test_each_output_has_the_answers_of_standard_output(cli):
    name = save(CLUB)
    for command in ("check", "analyze", "score"):
        for suffix in ("csv", "xlsx", "jsonl"):
            assert cli(command, "--file", name, "--output", f"out.{suffix}") == (0, "", "")
        printed = cli(command, "--file", name, "--csv")
        assert Path("out.csv").read_text(encoding="utf-8") == printed.out
        assert Path("out.jsonl").read_text() == cli(command, "--file", name, "--json").out
        header, first, *_ = values("out.xlsx")
        assert (header, first[0]) == (list(table(printed)[0]), datetime.datetime(2026, 1, 2))


def test_output_keeps_the_columns_of_every_joined_file(cli):
    content = f"id,hand\n1,{H}\nhand,note\n{H},b\n".encode()
    assert cli("check", "--output", "out.xlsx", stdin=content) == (0, "", "")
    assert [row[:3] for row in values("out.xlsx")] == [
        ["id", "hand", "note"],
        ["1", H, None],
        [None, H, "b"],
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl"])
@pytest.mark.parametrize("failure", ["column", "disk", "Ctrl-C"])
def test_output_is_whole_or_not_at_all(cli, monkeypatch, name, failure):
    def fail(handle):
        raise OSError(28, "No space left on device") if failure == "disk" else KeyboardInterrupt

    Path(name).write_text("earlier")
    content = "hand,drwa\n" + f"{H},\n" * 4000 + f"{H},6s\n" * (failure == "column")
    monkeypatch.setattr(os, "fsync", fail)
    assert cli("check", "--output", name, stdin=content.encode()).status in (2, 130)
    assert [file.read_text() for file in Path().iterdir()] == ["earlier"]


def test_output_may_name_a_plain_input(cli):
    rows = [["id", "hand", "win"], [1, H, "6s"], [2, "oops", None]]
    Path("in.csv").write_text(f"id,hand,win\n1,{H},6s\n2,oops,\n")
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, records)))
    for name in (save(rows), "in.csv", "in.jsonl"):
        for _ in range(2):
            assert cli("score", "--file", name, "--output", name).err.count("\n") == 1
        kept = table(cli("check", "--file", name, "--csv"))
        assert [(r["id"], r["hand"], r["fan"]) for r in kept] == [("1", H, "1"), ("2", "oops", "")]


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        (lambda book: book.create_sheet("more"), "other sheets"),
        (lambda book: book.active.cell(2, 3, "=1+1"), "formulas"),
        (lambda book: setattr(book.active["A1"], "font", openpyxl.styles.Font(b=True)), "formats"),
        (lambda book: setattr(book.active.column_dimensions["A"], "width", 40), "formats"),
        (lambda book: book.active.merge_cells("C1:C2"), "formats"),
        (lambda book: (book.active.insert_rows(1), book.active.cell(1, 1, "May")), "title"),
    ],
)
def test_output_refuses_to_lose_anything_of_its_input(cli, change, lost):
    name = save([["hand", "win", "note"], [H, "6s"]], change=change)
    before = Path(name).read_bytes()
    assert lost in cli("score", "--file", name, "--output", f"./{name}").refusal
    assert [file.read_bytes() for file in Path().iterdir()] == [before]


@pytest.mark.parametrize(
    ("content", "lost"),
    [(f"Club night\nid,hand\n1,{H}\n", "title"), (f"id,hand\n1,{H}\n2,{H},x\n", "line 3")],
)
def test_output_refuses_to_lose_lines_of_text(cli, content, lost):
    Path("in.csv").write_text(content)
    assert lost in cli("check", "--file", "in.csv", "--output", "in.csv").refusal
    assert Path("in.csv").read_text() == content


@pytest.mark.parametrize(
    "words", [["out.txt"], ["no/out.csv"], ["out.csv", "--json"], ["out.xlsx", "--csv"]]
)
def test_a_bad_output(cli, words):
    assert cli("check", "--output", *words, stdin=H.encode()).refusal
    assert not list(Path().iterdir())


def test_a_title_or_the_name_of_a_sheet_that_names_the_round(cli):
    rows = [["手牌", "胡牌"], [H, "6s"]]
    assert "--round S" in cli("score", "--file", save([["圈風", "南"], *rows])).refusal
    named = save(rows, change=lambda book: setattr(book.active, "title", "西風圈"))
    assert "--round W" in cli("score", "--file", named).refusal
    assert cli("score", "--file", named, "--round", "W").status == 0
