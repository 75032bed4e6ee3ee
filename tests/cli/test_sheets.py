"""``analyze --file`` and ``score --file`` give each row the answer that it would get alone."""

import contextlib
import csv
import io
import json
import os
import random
import subprocess
import sys
import tracemalloc

import pytest

import mjfast
from mjfast.cli.main import main
from tests.cli.samples import COMMAND, MISS, WIN, table

READY = "123456789m123456p1z"


def test_analyze_reads_seen_and_seat(cli, sheet):
    run = sheet("analyze", f"Hand,Seen,Seat wind\n{READY},1z,南\n\n{MISS},,\n", "--seen", "2z")
    alone = [
        cli("analyze", READY, "--seen", "1z", "--seat", "S", "--json").records[0],
        cli("analyze", MISS, "--seen", "2z", "--json").records[0],
    ]
    assert run.records == [{"row": 0, "line": 2, **alone[0]}, {"row": 1, "line": 4, **alone[1]}]


def test_analyze_as_csv_keeps_every_row_and_column(sheet):
    content = f'id;hand;seen;outs\n1;{READY};1z;"a,\nb"\n2;{MISS};;\n'
    content += f"3;12x;;c\n4;{READY};1111z;\n5;{WIN};;"
    run = sheet("analyze", content, "--csv")
    assert (run.status, run.err.count("\n")) == (2, 2)
    rows = table(run)
    assert [row["id"] for row in rows] == list("12345")
    assert [row["outs"] for row in rows] == ["a,\nb", "", "c", "", ""]
    assert [[row[name] for name in ("shanten", "discard", "outs_", "useful")] for row in rows] == [
        ["0", "", "2", "1z"],
        ["0", "1z", "3", "2z"],
        ["", "", "", ""],
        ["", "", "", ""],
        ["-1", "", "0", ""],
    ]
    assert [bool(row["error"]) for row in rows] == [False, False, True, True, False]


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t1", "＝1", "-1+1"])
def test_a_formula_stays_text(sheet, cell):
    run = sheet("analyze", f'hand,"{cell} ",n\n{WIN},"{cell}",-1.5\n"{cell}",,\n', "--csv")
    header, good, bad = csv.reader(io.StringIO(run.out))
    assert [header[1][:-1], good[1], bad[0], good[2]] == ["'" + cell] * 3 + ["-1.5"]


def test_control_characters_in_cells_are_written_out(sheet):
    (row,) = table(sheet("analyze", f"hand,note\n{WIN},a\x1b[2J\u202e\n", "--csv"))
    assert row["note"] == "a\\x1b[2J\\u202e"


def test_joined_files_and_json_keep_the_first_columns(sheet):
    run = sheet("analyze", f"id,hand\n1,{WIN}\nhand,x,id\n{MISS},y,2\n", "--csv")
    assert [(row["id"], row["hand"]) for row in table(run)] == [("1", WIN), ("2", MISS)]
    assert "'x' is not copied" in run.err
    records = [{"hand": READY, "seen": ["1z"], "n": None}, {"seen": None, "hand": READY}]
    rows = table(sheet("analyze", json.dumps(records), "--csv"))
    assert [(row["seen"], row["outs"]) for row in rows] == [('["1z"]', "2"), ("", "3")]


def test_an_item_of_a_one_line_array_is_named_by_its_row(sheet):
    assert "line 1, row 1: " in sheet("analyze", json.dumps([WIN, "12x", MISS])).err


@pytest.mark.parametrize(("encoding", "marked"), [("utf-8", 0), ("utf-8-sig", 1), ("big5", 1)])
def test_csv_is_utf8_whatever_the_console(encoding, marked):
    run = subprocess.run(
        [*COMMAND, "analyze", "-", "--csv", "--lang", "zh-Hant"],
        input=f"姓名,手牌\n陳大文,{READY}\n".encode(encoding),
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert run.stdout.decode().startswith("\ufeff" * marked + "姓名,手牌,")
    assert f"陳大文,{READY},0,,3,東," in run.stdout.decode()


SCORES = f"""hand,win_tile,seat,Self-draw,streak,last tile
{WIN},1z,E,TRUE,1.0,
123456m55789p234678s,6s,South,no,,1
{READY}+1z,,w,,,
12345678f,,N,,,
{WIN},1z,E,maybe,,
{WIN},,E,,,
{MISS},1z,E,,,
{WIN},1z,X,,,
{READY}+1z,1m,,,,
"""


def test_score_reads_the_circumstances(cli, sheet):
    run = sheet("score", SCORES)
    alone = [
        [WIN, "--win", "1z", "--self-draw", "--streak", "1"],
        ["123456m55789p234678s", "--win", "6s", "--seat", "S", "--last-tile"],
        [WIN, "--win", "1z", "--seat", "W"],
        ["12345678f", "--seat", "N"],
    ]
    assert run.records == [
        {"row": row, "line": row + 2, **cli("score", "--json", *words).records[0]}
        for row, words in enumerate(alone)
    ]
    assert [line.split(": ")[1] for line in run.err.splitlines()] == [
        f"stdin, line {line}" for line in range(6, 11)
    ]
    rows = table(sheet("score", SCORES, "--csv"))
    assert [row["fan"] for row in rows] == [str(r["fan"]) for r in run.records] + [""] * 5
    assert rows[1]["items"] == "concealed 1, last_tile 1, ping_hu 2"


@pytest.mark.parametrize("game", ["taiwan", "malaysia4", "malaysia3"])
@pytest.mark.parametrize("words", [[], ["--lang", "zh-Hans", "--extra", "luck=1"]])
@pytest.mark.parametrize("last", ["note", "shooter"])
def test_the_batch_and_the_single_scores_fill_the_same_cells(sheet, monkeypatch, game, words, last):
    rules, choose = mjfast.ruleset(game), random.Random(1).choice
    lines = [f"hand,win,seat,self_draw,streak,first_turn,{last}"]
    for counts in rules.sample_wins(200, seed=1):
        hand = mjfast.Hand(counts, bonus=choose([[], ["1f"], ["1f", "2f", "3f", "5f", "6f"]]))
        options = map(choose, ["ESW", "001", "0012", "0000001", ["", "E", "S", "W"]])
        lines.append(",".join([str(hand), str(choose(hand.tiles)), *options]))
    words = ["\n".join(lines), "--csv", "--rules", game, *words]
    batch = sheet("score", *words)
    assert sum(not row["error"] for row in table(batch)) > 50
    monkeypatch.setattr("mjfast.cli.batches.score_cells", lambda rules, sheet: [])
    assert batch == sheet("score", *words)


def test_a_shooter_column_brings_the_payments(sheet):
    content = "hand,win,seat,shooter\n123456m55789p234678s,6s,S,W\n"
    (row,) = table(sheet("score", content, "--csv"))
    assert [row[f"gain_{seat}"] for seat in "ESWN"] == ["0", "60", "-60", "0"]


@pytest.mark.parametrize(
    ("command", "words", "cause"),
    [
        ("score", ["--rules", "riichi"], "riichi"),
        ("score", ["--csv", "--json"], "not both"),
        ("score", [WIN], "not both"),
        ("score", ["--seat", "X"], "seat"),
        ("analyze", ["--round", "X"], "round"),
        ("analyze", ["--column", "cards"], "cards"),
    ],
)
def test_a_mistake_in_the_command_is_reported_once(sheet, command, words, cause):
    assert cause in sheet(command, "hand,win\n" + f"{WIN},1z\n" * 3, *words).refusal


@pytest.mark.parametrize("command", ["analyze", "score"])
def test_csv_needs_a_file(cli, command):
    assert "needs --file" in cli(command, WIN, "--csv").refusal


@pytest.mark.parametrize("command", ["analyze", "score"])
def test_memory_stays_flat(tmp_path, command):
    def peak(rows):
        hand = WIN if command == "score" else "13579m1357p1357s123z"
        (tmp_path / "hands").write_text("hand,win,note\n" + f"{hand},1z,{'x' * 200}\n" * rows)
        with (tmp_path / "out").open("w") as out, contextlib.redirect_stdout(out):
            tracemalloc.start()
            try:
                assert main([command, "--file", str(tmp_path / "hands"), "--csv"]) == 0
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    peak(1)
    assert peak(4000) < 1.3 * peak(1000)


@pytest.mark.parametrize("game", [rules.name for rules in mjfast.RULESETS])
def test_the_batch_and_the_single_analyses_fill_the_same_cells(sheet, monkeypatch, game):
    rules, chance = mjfast.ruleset(game), random.Random(1)
    lines = ["11m,,", "1p,,", "123p[555z][666z][777z]9p 1f,9p,S", "[1111p]23p11z,,", "oops,,"]
    for counts in rules.sample_wins(200, seed=1):
        tiles = list(mjfast.Hand(counts).tiles)
        for _ in range(chance.randrange(3)):
            tiles[chance.randrange(len(tiles))] = chance.choice(tiles)
        tiles = chance.sample(tiles, len(tiles) - chance.randrange(2))
        bonus = chance.choice(["", "2f", "12345678f"]) if rules.bonus_tiles else ""
        seen, seat = chance.choice(["", "5p", "19p1z"]), chance.choice("EESWX")
        lines.append(f"{''.join(map(str, tiles))} {bonus},{seen},{seat}")
    words = ["hand,seen,seat\n" + "\n".join(lines), "--csv", "--rules", game, "--round", "S"]
    batch = sheet("analyze", *words)
    assert sum(not row["error"] for row in table(batch)) > 80
    monkeypatch.setattr("mjfast.cli.batches.analysis_cells", lambda rules, sheet: [])
    assert batch == sheet("analyze", *words)


@pytest.mark.parametrize("first", ["", "id,hand\n"])
@pytest.mark.parametrize("command", ["check", "analyze", "score"])
def test_each_row_of_a_pipe_is_answered_before_the_next_is_sent(command, first):
    row = f"1,{READY}+1z" if first else json.dumps({"hand": f"{READY}+1z"})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, command, "-", "--json"], **pipes) as process:
        process.stdin.write(first)
        for _ in range(2):
            print(row, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["win"]


def test_a_terminal_gets_progress(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("mjfast.cli.progress.PROGRESS_DELAY", 0)
    (tmp_path / "hands").write_text(f"{READY}\n")
    run = cli("analyze", "--file", tmp_path / "hands")
    assert ("0%|" in run.err, run.records[0]["outs"]) == (True, 3)


@pytest.mark.parametrize("words", [[], ["--csv"]])
def test_the_first_short_hand_gets_a_note(sheet, words):
    run = sheet("analyze", f"{WIN}\n123m11z\n123m11z\n", *words)
    assert (run.status, run.err.count("\n"), "line 2: 5 tiles" in run.err) == (0, 1, True)


def test_the_column_of_hands_sets_no_option(sheet):
    assert sheet("analyze", f"id,seen\n1,{READY}\n", "--column", "seen").records[0]["outs"] == 3
    run = sheet("score", f"id,win\n1,{READY}+1z\n", "--column", "win")
    assert (run.status, run.records[0]["win"]) == (0, "1z")
    assert "empty" in sheet("analyze", WIN, "--column", "").refusal


@pytest.mark.parametrize("gap", ["", "[]", "NA", "nan", "None", "<NA>", "#N/A", "NULL"])
def test_a_gap_as_programs_write_it(sheet, gap):
    run = sheet("analyze", f"hand,seen,seat\n{READY},{gap},{gap}\n", "--seen", "1z")
    assert (run.status, run.records[0]["outs"]) == (0, 2)


@pytest.mark.parametrize("name", ["selfDraw", "Self Draw", "self-drawn", "tsumo"])
def test_a_name_in_any_style(sheet, name):
    assert sheet("score", f"hand,WinTile,{name}\n{WIN},1z,1\n").records[0]["self_draw"] is True


def test_joined_files_keep_each_cell_under_its_name(sheet):
    run = sheet("analyze", f"a,a,hand\n1,2,{WIN}\ntiles,a,a\n{MISS},3,4\n", "--csv")
    assert run.err == ""
    assert [line.split(",")[:3] for line in run.out.splitlines()[1:]] == [
        ["1", "2", WIN],
        ["3", "4", MISS],
    ]


@pytest.mark.parametrize("option", ["--shooter", "--fed-by", "--win"])
@pytest.mark.parametrize("output", ["--csv", "--json"])
def test_a_bad_option_is_refused_once(sheet, option, output):
    assert sheet("score", f"{READY}+1z\n" * 3, option, "X", output).refusal


def test_answers_are_not_added_to_their_own_input(cli, tmp_path):
    file = tmp_path / "hands.csv"
    file.write_text(f"hand\n{WIN}\n")
    with file.open("a") as output, contextlib.redirect_stdout(output):
        assert "also the output" in cli("analyze", "--file", file).refusal
    assert file.read_text() == f"hand\n{WIN}\n"
