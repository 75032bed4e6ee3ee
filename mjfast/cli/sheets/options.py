"""``--file`` and its options. The readers are loaded only when there is a file."""

import argparse

from mjfast._util.quoting import quoted
from mjfast.cli.common import STDIN, UsageError


def add_file_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--file``, and the options that say how to read it and what to write."""
    group = parser.add_argument_group("a file of hands")
    group.add_argument(
        "--file",
        action="append",
        metavar="FILE",
        help="a workbook, CSV, JSON, .npy counts or a hand a line; - is standard input",
    )
    group.add_argument("--sheet", metavar="NAME", help="default: the first with a column of hands")
    group.add_argument(
        "--column",
        type=_column,
        action="append",
        default=[],
        metavar="[FIELD=]NAME",
        help="the column of hands, or of a field such as seat; may be repeated",
    )
    group.add_argument(
        "--ignore",
        action="append",
        default=[],
        metavar="NAME",
        help="copy this column, and read nothing from it; may be repeated",
    )
    group.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="such as big5 (default: worked out)"
    )
    group.add_argument("--csv", action="store_true", help="print its columns and the answers")
    group.add_argument(
        "--output", type=_output, metavar="FILE", help="write a .xlsx, .csv or .jsonl file instead"
    )


def file_from(args: argparse.Namespace, hands: list[str]) -> str | None:
    """The file to read, or None if the ``hands`` on the command line are the input."""
    file, *more = args.file or [None]
    if more:
        raise UsageError("give --file once; a run reads one file")
    if hands and file is not None:
        raise UsageError("give hands or --file, not both")
    if hands in ([], [STDIN]):
        return STDIN if hands else file
    for option in ("sheet", "column", "ignore", "csv", "output"):
        if getattr(args, option):
            raise UsageError(f"--{option} needs --file")
    return None


def _column(name: str) -> str:
    if not name.strip():
        raise argparse.ArgumentTypeError("the name is empty")
    return name


def _output(name: str) -> str:
    if not name.lower().endswith((".xlsx", ".csv", ".jsonl")):
        raise argparse.ArgumentTypeError(f"{quoted(name)} must end in .xlsx, .csv or .jsonl")
    return name


def _encoding(name: str) -> str:
    try:
        b"1".decode(name, "replace")
    except (LookupError, ValueError):
        raise argparse.ArgumentTypeError(f"{quoted(name)} is no text encoding") from None
    return name
