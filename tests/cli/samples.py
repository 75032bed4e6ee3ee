"""Taiwanese hands, and the command, that the command-line tests share."""

import csv
import io
import sys

WIN = "123456789m123456p11z"
MISS = "123456789m123456p12z"
COMMAND = [sys.executable, "-m", "mjfast"]


def answers(*hands):
    return [{"hand": hand, "win": hand != MISS} for hand in hands]


def table(run):
    return list(csv.DictReader(io.StringIO(run.out.removeprefix("\ufeff"))))
