"""A file as Excel or Notepad saves it gives the answers of a clean one, or a message."""

import csv
import io
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mjfast import Hand
from mjfast._util.limits import MOST_LINE
from mjfast.cli.sheets.formats import read_rows
from mjfast.cli.sheets.source import Source
from tests.cli.samples import MISS, WIN, answers

TRADITIONAL = "一二三四五六七八九萬123456筒東東"
SIMPLIFIED = "一二三四五六七八九万123456饼东东"

LAYOUTS = {
    "a hand a line": "W\nM\n",
    "no last newline": "W\nM",
    "blank and padded lines": "\n  W \n\t\n\u3000\nM\t\n\n",
    "one column": "hand\nW\nM\n",
    "one quoted column": '"Hand"\n"W"\n"M"\n',
    "one column with empty cells": "W;;\n;;\nM;;\n",
    "commas": "id,hand,note\n1,W,a\n2,M,b\n",
    "semicolons": "id;hand;share\n1;W;0,5\n2;M;1,5\n",
    "tabs": "id\thand\n1\tW\n2\tM\n",
    "bars": "id|hand\n1|W\n2|M\n",
    "first column": "hand,id\nW,1\nM,2\n",
    "index with no name, as pandas writes": ",hand\n0,W\n1,M\n",
    "index with no name, and tabs": "\thand\n0\tW\n1\tM\n",
    "last column with no name": "Club night;\nHand;\nW;E\nM;\n",
    "capitals and spaces": "ID , Hand \n1 , W \n2 , M \n",
    "full-width header": "id,ＨＡＮＤ\n1,W\n2,M\n",
    "all quoted": '"id","hand"\n"1","W"\n"2","M"\n',
    "spaces around quotes": '"id" , "hand" \n"1" , "W" \n"2" , "M" \n',
    "title": "Club night, each hand played\n\nid,hand\n1,W\n2,M\n",
    "title padded by Excel": "Club night;\n;\nid;hand\n1;W\n;\n2;M\n;\n",
    "title over one column": "Club night\nhand\nW\nM\n",
    "title that says hand": "Hand\nid,hand\n1,W\n2,M\n",
    "separator hint": "sep=;\nid;hand\n1;W\n2;M\n",
    "lines within a cell": 'note,hand\n"one\n\n""two"", three",W\n,M\n',
    "lines within a name": 'id,"table\nnumber",hand\n1,1,W\n2,2,M\n',
    "inches": 'note,hand\n5" tiles,W\n,M\n',
    "trailing separators": "hand,id\nW,1,\nM,2,,\n",
    "short rows": "hand,note\nW\nM,b\n",
    "joined files": "hand,id\nW,1\n\ufeffhand,id\nM,1\n",
    "DOS end of file": "W\nM\n\x1a",
}


def fill(layout):
    return layout.replace("W", WIN).replace("M", MISS)


class Trickle(io.BytesIO):
    """A pipe that gives a few bytes at a time."""

    def __init__(self, data, step):
        super().__init__(data)
        self.step = step

    def read1(self, size=-1):
        return super().read1(min(size, self.step))


def numbered_hands(stream):
    blocks = list(read_rows(Source(stream)))
    assert not any(block.faults for block in blocks)
    return [pair for block in blocks for pair in zip(block.numbers, block.hands, strict=True)]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_in_every_encoding_and_line_end(check_file, layout):
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
    for encoding, end in itertools.product(encodings, ["\n", "\r\n", "\r"]):
        run = check_file(fill(layout).replace("\n", end).encode(encoding))
        assert (run.status, run.err, run.records) == (0, "", answers(WIN, MISS)), (encoding, end)


@pytest.mark.parametrize(
    ("hand", "encoding"),
    [
        (TRADITIONAL, "utf-8"),
        (TRADITIONAL, "utf-16-le"),
        (TRADITIONAL, "utf-16-be"),
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        ("123456789m123456p中中", "big5"),
        (SIMPLIFIED, "gbk"),
        ("１２３４５６７８９ｍ123456p11z", "big5"),
        ("１２３４５６７８９ｍ123456p11z", "gbk"),
        ("123456789m123456筒11z", "gbk"),  # these bytes are valid UTF-8 too
        (Hand(WIN).unicode(), "gb18030"),
    ],
)
@pytest.mark.parametrize("layout", ["hand,自摸\n{},是\n", "牌局\n姓名,hand\n小明,{}\n"])
def test_chinese_hands_in_any_encoding(check_file, hand, encoding, layout):
    run = check_file(layout.format(hand).encode(encoding))
    assert (run.status, run.err, run.records) == (0, "", answers(hand))


def test_a_stated_encoding(check_file):
    run = check_file(TRADITIONAL.encode("shift_jis"), "--encoding", "shift-jis")
    assert run.records == answers(TRADITIONAL)


def test_western_code_page(check_file):
    run = check_file("name;hand\nZoë;123456789m\xa0123456p11z\n".encode("cp1252"))
    assert run.records == answers("123456789m 123456p11z")


def test_big5_may_first_show_far_down_the_file(check_file):
    run = check_file((f"{WIN}\n" * 5000 + TRADITIONAL).encode("big5"))
    assert (run.status, run.records[-1:]) == (0, answers(TRADITIONAL))


def test_a_bad_big5_hand_is_quoted_in_big5(check_file):
    assert "'好'" in check_file("一二三萬好\n".encode("big5")).refusal


@pytest.mark.parametrize("name", ["klingon", "hex", "rot13"])
def test_unknown_encoding(check_file, name):
    assert "no text encoding" in check_file(WIN, "--encoding", name).refusal


def test_wrong_encoding(check_file):
    assert "utf-16" in check_file(WIN, "--encoding", "utf-16").refusal


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("W\n\n123x\nM\n", 3, "'x'"),
        ("123x\nW\nM\n", 1, "'x'"),
        ("hello, world\nW\nM\n", 1, "'h'"),
        ("W\n11111m\nM\n", 2, "1m"),
        ("W\n123m\nM\n", 2, "3"),
        ("W\n1\0m\nM\n", 2, r"\x00"),
        ("W\n" + "1" * 1001 + "\nM\n", 2, "1000"),
        ("W\n" + " " * 3 * MOST_LINE + "W\nM\n", 2, "longer than"),
        ("hand,id\nW,1\nW," + "1" * 3 * MOST_LINE + "\nM,2\n", 3, "longer than"),
        ("id,hand\n1,W\n2,\n3,M\n", 3, "empty"),
        ("id,hand\n1,W\n2\n3,M\n", 3, "empty"),
        ('note,hand\n"a\nb",W\n,#N/A\n,M\n', 4, "'#'"),
        ('note,hand\n"open,W\nb,W\n"c",M\n', 2, "quote"),
        ('note,hand\na,W\n"open,W\nc,M\n', 3, "quote"),
        # Each of these could pass for another, valid hand.
        ("id,hand\n1,W\n2,123m11z,456p\n3,M\n", 3, "quotes"),
        ("hand,note\nW,a\n123m11z,456p,\nM,b\n", 3, "quotes"),
        ("W\n1,23456789m123456p11z\nM\n", 2, "row number"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_line_is_reported_and_the_rest_are_checked(check_file, content, line, cause):
    run = check_file(fill(content))
    assert (run.status, run.records) == (2, answers(WIN, MISS))
    assert run.err.startswith(f"mjfast: hands, line {line}: ")
    assert cause in run.err
    assert run.err.count("\n") == 1


@pytest.mark.parametrize("hand", ["123456789m,123456p,11z", "1,2,3,4,5,6,7,8,9m123456p11z"])
@pytest.mark.parametrize("layout", ["{}\n", 'id,hand\n1,"{}"\n', "id;hand\n1;{}\n", "hand\n{}\n"])
def test_commas_within_a_hand(check_file, hand, layout):
    assert check_file(layout.format(hand)).records == answers(hand)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"id,cards\n1,{WIN}\n", "no column is named 'hand'; the first row has 'id', 'cards'"),
        (f"hand,Hand\n{WIN},{MISS}\n", "2 'hand' columns"),
        (b"PK\x03\x04\x14\x00", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged workbook"),
        (b"\x1f\x8b\x08\x00", "gzip"),
        (bytes(100), "not text"),
    ],
)
def test_a_file_that_cannot_be_read(check_file, content, cause):
    assert cause in check_file(content).refusal


@pytest.mark.parametrize("content", ["", "\n\n", "\ufeff", "id,hand\n"])
def test_a_file_without_hands(check_file, content):
    assert check_file(content) == (0, "", "mjfast: note: hands holds no hands\n")


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    rows=st.lists(
        st.tuples(
            st.text('ab ,;"\t\n中', max_size=6), st.sampled_from([WIN, TRADITIONAL, "1m, 1m"])
        )
    ),
    delimiter=st.sampled_from(",;\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "big5", "gbk"]),
    step=st.integers(1, 80),
)
def test_what_a_csv_writer_wrote_is_read_however_it_arrives(rows, delimiter, encoding, step):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(["note", "hand"])
    expected = []
    for row in rows:
        expected.append((text.getvalue().count("\n") + 1, row[1]))
        writer.writerow(row)
    assert numbered_hands(Trickle(text.getvalue().encode(encoding), step)) == expected


def test_a_file_too_short_to_tell_its_encoding_asks_for_it(check_file):
    hand = "１２３４５６７８９ｍ123456p11z"
    assert "give --encoding" in check_file(hand.encode("big5")).refusal
    assert check_file(hand.encode("big5"), "--encoding", "big5").records == answers(hand)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "big5", "gbk"])
@pytest.mark.parametrize("line", [f"1\uff0c{WIN[1:]}", f"1、{WIN[1:]}", "12,11m", "1\t1m"])
def test_a_row_number_never_becomes_a_tile(check_file, line, encoding):
    assert "row number" in check_file(line.encode(encoding), "--encoding", encoding).refusal


@pytest.mark.parametrize(
    "layout", ["hand|n\n{}|1\n", "n|hand|seat\n1|{}\n", "會員|hand|n\n1|{}|2\n"]
)
def test_a_bar_inside_a_big5_character_is_no_separator(check_file, layout):
    content = layout.format(TRADITIONAL).encode("big5")
    assert check_file(content).records == answers(TRADITIONAL)
    assert check_file(content, "--encoding", "big5").records == answers(TRADITIONAL)


@pytest.mark.parametrize("encoding", ["utf-8", "big5", "gbk"])
def test_a_bar_after_a_chinese_character_is_a_separator(check_file, encoding):
    hand = "123456789m123456p中中"
    assert check_file(f"姓名|hand|n\n小明|{hand}|1\n".encode(encoding)).records == answers(hand)
