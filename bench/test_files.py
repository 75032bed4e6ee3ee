"""The commands on a CSV of wins, beside merely reading it with the `csv` module."""

import contextlib
import csv
import io

import pytest

from mjfast import TAIWAN, Hand, format_batch
from mjfast.cli.main import main

ROWS = 50_000


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    path = tmp_path_factory.mktemp("sheets") / "wins.csv"
    hands = format_batch(TAIWAN.sample_wins(ROWS, seed=1))
    rows = (f"{n},{hand},{Hand(hand).tiles[3]},{'ESWN'[n % 4]}\n" for n, hand in enumerate(hands))
    path.write_text("id,hand,win,seat\n" + "".join(rows))
    return path


@pytest.mark.parametrize("command", ["check", "score"])
def test_a_row_of_csv(ratio, sheet, command):
    def answer():
        with contextlib.redirect_stdout(io.StringIO()):
            assert main([command, "--file", str(sheet), "--csv"]) == 0

    def read():
        with sheet.open(newline="") as file:
            list(csv.reader(file))

    ratio(f"{command} --csv / csv.reader", answer, read, per=ROWS, rounds=3)
