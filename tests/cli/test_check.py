import io
import sys
import tracemalloc

import numpy as np
import pytest

from mjfast import TAIWAN
from mjfast.cli.sheets.formats import read_rows
from mjfast.cli.sheets.source import Source
from tests.cli.samples import MISS, WIN, answers


def test_hands_as_arguments(cli):
    assert cli("check", WIN, MISS) == (0, f"win     {WIN}\nno win  {MISS}\n", "")


def test_json_gives_each_hand_as_it_was_written(cli):
    spelled = "一二三萬 456789m [123p] 456p 東東"
    assert cli("check", spelled, "--json", MISS).records == answers(spelled, MISS)


def test_house_rules_apply(cli):
    pairs = "1133m5577p1199s22z"
    assert cli("check", pairs, "--rules", "malaysia4").out.startswith("no win")
    run = cli("check", pairs, "--rules", "malaysia4", "--set", "seven_pairs=distinct")
    assert run.out.startswith("win")


@pytest.mark.parametrize("words", [[], ["-"], ["--file", "-"]])
def test_standard_input(cli, words):
    run = cli("check", "--json", *words, stdin=f"{WIN}\n{MISS}\n".encode())
    assert (run.status, run.records) == (0, answers(WIN, MISS))


def test_a_bad_argument_is_named_and_the_rest_are_checked(cli):
    run = cli("check", "--json", WIN, "11111m", MISS)
    assert (run.status, run.records) == (2, answers(WIN, MISS))
    assert run.err.startswith("mjfast: '11111m': 5 copies of 1m")


@pytest.mark.parametrize("hand", ["", "1" * 5000, "1m\n2x", "1m\x1b[2J", "1j1m", "\udcff", "1m\0"])
def test_a_bad_hand_gets_one_short_printable_line(cli, hand):
    message = cli("check", hand).refusal
    assert message[:-1].isprintable()
    assert len(message) < 300


def test_a_file_given_as_a_hand(cli):
    assert "--file" in cli("check", __file__).refusal


def test_a_missing_file_and_a_folder(cli, tmp_path):
    assert "nowhere.csv" in cli("check", "--file", tmp_path / "nowhere.csv").refusal
    assert str(tmp_path) in cli("check", "--file", tmp_path).refusal


def test_hands_and_a_file(cli):
    assert "not both" in cli("check", WIN, "--file", "-").refusal


@pytest.mark.parametrize(
    ("hand", "note"),
    [
        ("123456789m123p11z", "14 tiles are short of the 17 of taiwan, so the missing set is"),
        ("123m1z", "the 4 missing sets are taken as declared"),
        ("[1111m][2222m][3333m][4444m]11z", "14 tiles"),
        ("123456789m123p11z 1234f", "14 tiles"),
    ],
)
def test_a_short_hand_gets_one_note(check_file, hand, note):
    run = check_file(f"{WIN}\n{hand}\n{hand}\n")
    assert (run.status, len(run.records), run.err.count("\n")) == (0, 3, 1)
    assert run.err.startswith("mjfast: note: hands, line 2: ")
    assert note in run.err


@pytest.mark.parametrize("hand", [WIN, "123456789m123456p1z", "123456789m[123p][456p]EE"])
def test_a_whole_hand_gets_no_note(cli, hand):
    assert cli("check", hand).err == ""


def test_odd_lines_among_many_keep_their_numbers_and_order(check_file):
    lines = [WIN, MISS, ""] * 3000
    lines[4000], lines[4002], lines[8000] = "11111m", WIN.upper(), "123m"
    run = check_file("\n".join(lines))
    assert [line.split(": ")[1] for line in run.err.splitlines()] == [
        "hands, line 4001",
        "hands, line 8001",
    ]
    assert run.records == answers(*(line for line in lines if len(line) == len(WIN)))


def test_a_terminal_gets_progress_and_a_tally(check_file, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("mjfast.cli.progress.PROGRESS_DELAY", 0)
    run = check_file(f"{WIN}\n{MISS}\n{MISS}\nx\n")
    assert "0%|" in run.err
    assert run.err.endswith("1 win, 2 no win, 1 bad\n")
    assert run.records == answers(WIN, MISS, MISS)


def npy_bytes(rows):
    file = io.BytesIO()
    np.save(file, TAIWAN.deal_batch(rows, seed=1))
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        lambda n: f"{WIN}\n".encode() * n,
        lambda n: b"id,hand\n" + f"1,{WIN}\n".encode() * n,
        lambda n: b"1" * 500 * n,
        lambda n: b'id,hand\n"' + (b"a" * 999 + b"\n") * (n // 100),
        npy_bytes,
        lambda n: f'{{"hand": "{WIN}"}}\n'.encode() * (n // 5),
        lambda n: b"[" + f'"{WIN}",'.encode() * (n // 3) + b"]",
    ],
    ids=["lines", "csv", "one huge line", "open quote", "npy", "JSON Lines", "JSON array"],
)
def test_memory_stays_flat(content):
    def peak(data):
        tracemalloc.start()
        try:
            for rows in read_rows(Source(io.BytesIO(data))):
                assert rows.hands
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(content(100_000)) < 1.2 * peak(content(33_000))


def test_a_second_file_is_not_passed_over(check_file):
    assert "once" in check_file(WIN, "--file", "hands").refusal
