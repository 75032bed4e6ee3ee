"""``mjfast check``: win or not, for hands on the command line or in a file."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from json.encoder import encode_basestring_ascii
from typing import Any

from mjfast.cli.common import STDIN, UsageError, print_to_stderr
from mjfast.cli.options import ruleset_from
from mjfast.cli.sheets.answering import Answering, Job
from mjfast.cli.sheets.columns import Sheet, each
from mjfast.cli.sheets.options import add_file_options, file_from
from mjfast.errors import HandError
from mjfast.rules import Ruleset

HELP = "say whether each hand is a complete shape"

_FIELDS = ("melds", "concealed_kongs", "draw", "win", "rules")
_CELLS = {None: None, False: {"win": False}, True: {"win": True}}
_TEXT_STARTS = {False: "no win  ", True: "win     "}
_JSON_ENDS = {False: ', "win": false}\n', True: ', "win": true}\n'}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands", nargs="*", metavar="HAND", help="such as 123456789m123456p11z; quote any spaces"
    )
    add_file_options(parser)


def run(args: argparse.Namespace) -> int:
    if not (args.hands or args.file):
        if sys.stdin is None or sys.stdin.isatty():
            raise UsageError("give a hand, such as 123456789m123456p11z, or --file FILE")
        args.hands = [STDIN]
    file, rules, wins = file_from(args, args.hands), ruleset_from(args), 0

    def answer(sheet: Sheet, as_cells: bool) -> Sequence[Any]:
        nonlocal wins
        answers = _wins(rules, sheet)
        wins += answers.count(True)
        return list(map(_CELLS.get, answers)) if as_cells else answers

    as_lines = _as_json if args.json or args.output else _as_text
    tally = Answering(rules, Job(_FIELDS, answer, lambda sheet: ["win"], as_lines=as_lines), args)
    if file is None:
        tally.answer_hands(args.hands)
        return tally.status
    tally.answer_file(file)
    if tally.rows and sys.stderr.isatty():
        misses = tally.rows - tally.passed - tally.bad - wins
        print_to_stderr(f"{wins:,} win, {misses:,} no win, {tally.bad:,} bad")
    return tally.status


def _wins(rules: Ruleset, sheet: Sheet) -> list[bool | None]:
    if sheet.rows.counts is not None and not sheet.faults:
        with suppress(HandError):  # then the single calls say which row
            answers: list[bool | None] = rules.is_win_batch(sheet.rows.counts).tolist()
            return answers
    answers = each(rules.is_win, sheet.hands, sheet.faults)
    for index in sheet.faults:
        answers[index] = None
    return answers


def _tidied(hands: Sequence[str]) -> Sequence[str]:
    """The hands as written, less the line ends and direction marks that the notation ignores."""
    odd = "".join(hands).encode(errors="surrogatepass").translate(None, b"0123456789mpsz")
    if odd.decode(errors="surrogatepass").isprintable():  # a slow test, so of the rest alone
        return hands
    return ["".join(filter(str.isprintable, " ".join(hand.split()))) for hand in hands]


def _as_text(hands: Sequence[str], wins: Sequence[bool]) -> str:
    parts = ["", "", "\n"] * len(hands)
    parts[::3], parts[1::3] = map(_TEXT_STARTS.__getitem__, wins), _tidied(hands)
    return "".join(parts)


def _as_json(hands: Sequence[str], wins: Sequence[bool]) -> str:
    """What ``json.dumps`` would give for each hand, at a tenth of its cost."""
    parts = ['{"hand": ', "", ""] * len(hands)
    parts[1::3] = map(encode_basestring_ascii, _tidied(hands))
    parts[2::3] = map(_JSON_ENDS.__getitem__, wins)
    return "".join(parts)
