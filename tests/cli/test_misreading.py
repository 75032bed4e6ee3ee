"""Files that could pass for other hands, other formats, and every route by which they come."""

import bz2
import gzip
import io
import json
import lzma
import pickle
import random
import tarfile

import pytest

from mjfast import Hand
from mjfast.cli.sheets.formats import read_rows
from mjfast.cli.sheets.rows import FileError
from mjfast.cli.sheets.source import Source
from tests.cli.samples import MISS, WIN, answers

READY = "123456789m123456p1z"


class LineByLine(io.BytesIO):
    """A pipe or terminal that gives one line at a time."""

    def __init__(self, data, *, typed):
        super().__init__(data)
        self.isatty = lambda: typed

    def read1(self, size=-1):
        return self.readline(size)


ROUTES = {
    "file": io.BytesIO,
    "pipe": lambda data: LineByLine(data, typed=False),
    "terminal": lambda data: LineByLine(data, typed=True),
}


@pytest.fixture(params=ROUTES)
def hands_in(request):
    """The texts that the reader gives as hands, and that the notation reads."""

    def read(content):
        found = []
        try:
            for rows in read_rows(Source(ROUTES[request.param](fill(content).encode()))):
                found += rows.hands
        except FileError:
            pass
        return [text for text in found if text and parses(text)]

    return read


def parses(text):
    try:
        Hand(text)
    except ValueError:
        return False
    return True


def fill(content):
    return content.replace("@W", WIN).replace("@M", MISS).replace("@R", READY)


TABLE_ROWS = [
    *(f"1{gap}{WIN[1:]}" for gap in [" ", "   ", ",", ", ", "\t", "，", "、", "\u3000", "\xa0"]),
    *(
        f"{READY}{gap}{seat}"
        for gap in [",", ", ", "\t", " ", "、"]
        for seat in ["E", "東", "北風"]
    ),
    *(f"{seat}{gap}{READY}" for gap in [",", "\t", " ", "，"] for seat in "ESWN南"),
    f"E,{READY},S",
    f"E,1,{WIN[1:]}",
    f'"1,{WIN[1:]}"',
    f"E1 {WIN[1:]}",
    f"東1,{WIN[1:]}",
    f"  1  {WIN[1:]}",
    f"\u200b1 {WIN[1:]}",
    f"１ {WIN[1:]}",
    f"1 2 {WIN[2:]}",
    f"{READY}\t1z",
    "123m 456m 789m 123p 456p 1z,E",
    "1 1m234p567p789s111z222z",
    "1 1m 234p 567p 789s 111z 222z",
    "12 34m567p789s111z222z3z",
    "一、二三四五六七八九萬123456筒東東",
    "m123456789p123456z1 1",
    "m123456789z11p12345,6",
]


@pytest.mark.parametrize("line", TABLE_ROWS)
@pytest.mark.parametrize(
    "layout", ["{}\n@M\n", "@M\n{}\n", "hand\n{}\n@M\n", "@M\n@M\n@M\n{}"], ids=len
)
def test_a_line_that_looks_like_a_table_row_is_refused(hands_in, line, layout):
    assert set(hands_in(layout.format(line))) == {MISS}


@pytest.mark.parametrize(
    "line",
    [
        "123m,456m,789m,123p,456p,E,E",
        "123m 456m 789m 123p 456p 1z E",
        "E E 123456789m123456p",
        "123456789m123456p,E,E",
        "1 2 3m",
        "1, 2, 3 m 4 5 6 p E",
        "1 2 3 4 5 6 7 8 9m123456p11z",
        "123 456 789m 123 456p 11z",
        "123 456m 789p 11z",
        "123m S",
        "E,E",
        "m123 p456 z11",
        "m 1 2 3 z 1 1",
    ],
)
def test_a_hand_typed_with_spaces_or_commas_reads(hands_in, line):
    assert hands_in(f"{line}\n@M\n{line}\n") == [line, MISS, line]


@pytest.mark.parametrize("above", ["E,E", "hello, world", "一二三萬，好"])
def test_words_are_a_header_only_over_rows_of_their_width(hands_in, above):
    assert hands_in(f"{above}\n123m,456p，789s,11z\n")[-1] == "123m,456p，789s,11z"


def test_a_quoted_line_is_one_cell(hands_in):
    assert hands_in('hand\n"@R,E"\n') == [f"{READY},E"]
    assert hands_in('hand\n"[""1m"", ""E""]"\n') == ['["1m", "E"]']


def test_a_row_number_is_known_by_the_one_before(hands_in):
    assert hands_in("99 123m 456p 11z\n100 123m 456p 11z\n101 23m 456p 11z\n") == []


@pytest.mark.parametrize(
    "content",
    [
        "id,hand,win_tile\n@R,1z\n1,@W,1z\n",
        "id,hand,win_tile\n1,1z\n1,@W,1z\n",
        "hand,win_tile\n1z\n@W,1z\n",
        "id,hand,seen\n@R,123m11z\n1,@W,\n",
        ",hand\nhand,@W\n",
        "東風,,\nhand,seat,x\n@W,E,\n",
        "Hands,,\nClub night,,\nid,hand,x\n1,@W,\n",
        "hand,seen\n@W,22s\nseen,cards\n22s,@M\n",
        "tiles,hand\n22s,@W\n",
        "a,b,hand\ntiles,tiles,@W\n",
        "id,hand,note\n1,@W,nice;hand\n",
        "cards,win\n@R,1z\noops\n@R,1z\nhand\n@W\n",
        "cards,win\n@R,1z\n@R,1z\n\nhand\n@W\n",
        "hand win\n@R 1z\n@R 1z\nhand\n@W\n",
        "id,hands\n1,@W\n",
        "座位，手牌\n東，@W\n",
        "id\tTiles\n1\t@W\n",
    ],
)
def test_only_the_hand_is_read(hands_in, content):
    # A typed line is answered before the next one shows that it was a title.
    assert [hand for hand in hands_in(content) if hand != "東風"] == [WIN]


@pytest.mark.parametrize("title", ["東風,,", "東南西北", "發財,", "E", "春", "2024", "Hand"])
def test_a_title_that_spells_tiles_is_skipped(check_file, title):
    assert check_file(f"{title}\nhand,seat\n{WIN},E\n")[::2] == (0, "")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("hand,seen\n@W,22s\n", "seen,hand\n22s,@M\n"),
        ("hand,seen\n" + "@W,22s\n" * 5000, "\ufeffseen,hand\n" + "22s,@M\n" * 5000),
        ("hand,seen\n@W,22s\n@W,22s\n", "0,hand\n22s,@M\n"),
        ("id,hand\n1,@W\n", "hand,E,S\n@M,1,2\n"),
        ("id,hand\n1,@W\n", "hand,seat\n@M,E\n"),
        ("id,hand\n1,@W\n", "tiles;id\n@M;1\n"),
        ("id,hand\n1,@W\n", "hand\n@M\n"),
        ("@W\n", "id,hand\n1,@M\n"),
    ],
    ids=lambda content: content[:20],
)
def test_joined_files_follow_each_header(hands_in, first, second):
    assert hands_in(first + second) == [WIN] * first.count("@W") + [MISS] * second.count("@M")


@pytest.mark.parametrize(
    "content",
    ["a,b\n@M,@W\n", "b\n@W\n", '{"a": "@M", "b": "@W"}\n', "Title\nhand, B \n@M,@W\n"],
)
def test_column_names_any_other(check_file, content):
    assert check_file(fill(content), "--column", "b") == (0, json.dumps(answers(WIN)[0]) + "\n", "")
    assert "named 'c'" in check_file(fill(content), "--column", "c").refusal


@pytest.mark.parametrize(
    "content",
    [
        '{"hand": "@W", "win": true}\n\n{"id": 2, "Hand": " @M"}',
        '["@W", "@M"]',
        '\n[\n  "@W",\n  "@M",\n]\n',
        '[{"手牌": "@W"}, {"手牌": "@M"}]',
        '[\n {\n  "hand": "@W",\n  "x": {"hand": 1}\n },\n {\n  "hand": "@M"\n }\n]',
        '{\n  "hand": "@W"\n}\n{\n  "hand": "@M"\n}\n',
        '["@W"]\n["@M"]\n',
        '[["@W"], ["@M"]]',
        '{"hands": ["@W", "@M"]}',
        "".join(json.dumps(Hand(hand).to_dict()) + "\n" for hand in (WIN, MISS)),
        "".join(json.dumps({"tiles": Hand(h).to_dict()["tiles"]}) + "\n" for h in (WIN, MISS)),
        "".join(json.dumps(Hand(hand).to_dict()["tiles"]) + "\n" for hand in (WIN, MISS)),
        "".join(json.dumps(Hand(hand).counts) + "\n" for hand in (WIN, MISS)),
        json.dumps([Hand(WIN).counts, Hand(MISS).counts], indent=1),
    ],
    ids=lambda content: content[:30],
)
def test_json(check_file, hands_in, content):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32-le", "big5"):
        run = check_file(fill(content).replace("\n", "\r\n").encode(encoding))
        assert (run.status, run.err, run.records) == (0, "", answers(WIN, MISS)), encoding
    assert hands_in(content) == [WIN, MISS]


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ('{"hand": "@W"', "not valid JSON"),
        ('{"hand": "@W', "not valid JSON"),
        ("@W", "starts with"),
        ('{"hand": null}', "null"),
        ('{"hand": 12}', "12"),
        ('{"hand": ["@R", "E"]}', "tile"),
        ('{"id": 1}', "no 'hand' field"),
        ('{"hand": "@W", "hand": "@M"}', "repeated"),
        ('{"hand": "@W", "HAND": "@M"}', "2 'hand' columns"),
        ('{"hand": ' + "[" * 5000 + "]" * 5000 + "}", ""),
        ('{"hand": ' + "1" * 5000 + "}", ""),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_record_is_reported_and_the_rest_are_read(check_file, record, cause):
    run = check_file(fill(f'{{"hand": "@W"}}\n{record}\n{{"hand": "@M"}}\n'))
    assert (run.status, run.records, run.err.count("\n")) == (2, answers(WIN, MISS), 1)
    assert run.err.startswith("mjfast: hands, line 2: ")
    assert cause in run.err


def test_an_array_that_is_cut_short_gives_its_whole_items(check_file):
    for end in ("", ', "123'):
        run = check_file(f'["{WIN}"{end}')
        assert (run.status, run.records, run.err.count("\n")) == (2, answers(WIN), 1)


def test_a_long_array_on_one_line(check_file):
    hands = [WIN, MISS, "一二三四五六七八九萬123456筒東東"] * 4000
    content = json.dumps([{"hand": hand, "n": 1.5e10} for hand in hands], ensure_ascii=False)
    assert check_file(content).records == answers(*hands)


def test_what_pandas_saves(check_file):
    frame = pytest.importorskip("pandas").DataFrame({"seat": ["E", None], "hand": [WIN, MISS]})
    saved = [frame.to_json(orient=o) for o in ("columns", "index", "records", "split", "table")]
    saved += [frame.to_json(indent=2), frame.to_json(orient="records", lines=True)]
    saved += [frame.to_csv(sep=sep, index=index) for sep in ",;\t|" for index in (True, False)]
    saved += [frame.hand.to_csv(), frame.hand.to_string(index=False)]
    for content in saved:
        assert check_file(content)[::2] == (0, ""), content
        assert check_file(content).records == answers(WIN, MISS)
    for content in (frame.to_string(), frame.hand.to_string(), frame.to_string(index=False)):
        assert check_file(content).refusal
    assert "HTML" in check_file(frame.to_html()).refusal


def tarred(data):
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w") as archive:
        member = tarfile.TarInfo("hands.txt")
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return file.getvalue()


HANDS = f"{WIN}\n".encode() * 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"{\\rtf1\\ansi\n" + HANDS + b"}", "RTF"),
        (bz2.compress(HANDS), "bzip2"),
        (gzip.compress(HANDS), "gzip"),
        (lzma.compress(HANDS), "xz"),
        (tarred(HANDS), "tar"),
        (pickle.dumps([WIN]), "pickle"),
        (pickle.dumps([WIN], 0), "pickle"),
        (f"- {WIN}\n- {WIN}\n".encode(), "YAML"),
        (f"---\nhands:\n  - '{WIN}'\n".encode(), "YAML"),
        (b"%PDF-1.7\n" + HANDS, "PDF"),
        ('<?xml version="1.0"?>\n<hands/>'.encode("utf-16"), "XML"),
        (random.Random(1).randbytes(5000), "not text"),
        (b"Once upon a time\n" * 5000, "no hand"),
        (b'{"id": 1}\n' * 5000, "no column is named 'hand'"),
        (b"id,cards\n" + f"1,{WIN}\n".encode() * 5000, "no column is named 'hand'"),
        (f"1 {WIN}\n".encode() * 5000, "row number"),
        (b'"a",' * 20_000 + b"\n", ""),
        ((b'"a",' * 20_000 + b"\n") * 20, "no hand"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_of_the_whole_file_is_reported_once(check_file, content, cause):
    assert cause in check_file(content).refusal


def test_hands_after_any_amount_of_prose_are_answered(check_file):
    run = check_file("Once upon a time\n" * 5000 + WIN)
    assert (run.status, run.records, run.err.count("\n")) == (2, answers(WIN), 1)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("hand", [WIN, "123456789m123456p中中"])
@pytest.mark.parametrize("layout", ["{}\n", "\n{}\r\n", "手牌\n{}\n"])
def test_wide_encodings_without_a_mark(check_file, encoding, hand, layout):
    for words in ([], ["--encoding", encoding]):
        assert check_file(layout.format(hand).encode(encoding), *words).records == answers(hand)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("陳大文", "big5"),
        ("张伟", "gbk"),
        ("Hélène", "utf-8"),
        ("Müller", "cp1252"),
        ("小明", "utf-8"),
    ],
)
def test_other_columns_are_decoded_too(name, encoding):
    (rows,) = read_rows(Source(io.BytesIO(f"name,hand\n{name},{WIN}\n".encode(encoding))))
    assert rows.cells[0][0] == name


@pytest.mark.parametrize("row", ["@R\tE", "@R E", "@R，E", "E @R", f"1 {WIN[1:]}"])
@pytest.mark.parametrize("above", ["", "@M,\n" * 3])
def test_a_short_row_is_not_answered_from_other_cells(hands_in, row, above):
    assert set(hands_in(f"hand,seen\n{above}{row}\n@M\n")) == {MISS}


@pytest.mark.parametrize("header", ["cards,id", "hand,hand"])
def test_the_rows_above_a_bad_header_are_answered(check_file, header):
    run = check_file(fill(f"id,hand\n1,@W\n2,@M\n3,@W\n{header}\n@W,4\n"))
    assert (run.status, run.records, run.err.count("\n")) == (2, answers(WIN, MISS, WIN), 1)


@pytest.mark.parametrize(
    "content",
    [
        "|    | hand |\n|---:|:-----|\n|  0 | @W |\n|  1 | @M |\n",
        "hand | seat\n:--- | ---\n@W | E\n@M | S\n",
        "+--+--+\n| id | hand |\n+==+==+\n| 1 | @W |\n+--+--+\n| 2 | @M |\n+--+--+\n",
        '{"hand": ["@W", "@M"], "seat": ["E", null]}',
        '{"hand": ["@W", "@M"]}',
    ],
)
def test_ruled_tables_and_lists_of_columns(check_file, content):
    run = check_file(fill(content))
    assert (run.status, run.err, run.records) == (0, "", answers(WIN, MISS))


@pytest.mark.parametrize("hand", ["[]", '""', '["123456789m", "123456p", "11z"]'])
def test_the_parts_of_one_hand_are_no_column(check_file, hand):
    assert check_file(f'{{"hand": {hand}}}').refusal


def test_an_open_quote_before_a_hand_does_not_wait_for_more_lines():
    pipe = LineByLine(fill('@W\n"@M\n@W\n').encode(), typed=False)
    blocks = read_rows(Source(pipe))
    next(blocks), next(blocks)
    assert pipe.read() == fill("@W\n").encode()


@pytest.mark.parametrize("header", ["", "hand,note\n", "id|hand|note\n"])
def test_a_block_of_lines_reads_as_the_lines_do_one_by_one(monkeypatch, header):
    def read(data):
        return [
            (number, hand, rows.faults.get(i))
            for rows in read_rows(Source(io.BytesIO(data)))
            for i, (number, hand) in enumerate(zip(rows.numbers, rows.hands, strict=True))
        ]

    parts = ["@W", "@M", '"@W"', '" @M"', "", "", ",", ",,", "|", "1|", ";", "\t", "E", "22s", "--"]
    choose = random.Random(1).choices
    first = header + ("1|@W|\n" if "|" in header else "@W,\n")
    files = [
        fill(first + "".join("".join(choose(parts, k=2)) + "\n" for _ in range(2))).encode()
        for _ in range(500)
    ]
    at_once = list(map(read, files))
    monkeypatch.setattr("mjfast.cli.sheets.tables.TextTable._all_at_once", lambda self: [])
    for data, rows in zip(files, at_once, strict=True):
        assert rows == read(data), data


@pytest.mark.parametrize("row", ["1,123456789x123m", "1,@W,E", "@W"])
def test_a_bad_row_between_two_headers_is_no_title(check_file, row):
    run = check_file(fill(f"id,hand\n{row}\nhand,id\n@M,2\n"))
    assert (run.status, run.records) == (2, answers(MISS))
    assert "line 2" in run.err


def test_a_few_tiles_in_a_short_row_are_a_hand_only_in_the_first_column(hands_in):
    assert hands_in("id,hand,seen\n1,22s\n2,123m11z\n3,@W\n4,11z,\n") == [WIN, "11z"]
    assert hands_in("hand,note\n123m11z\n") == ["123m11z"]
