"""The entry point: pick a command, load only that one, and turn errors into one line.

A command is a module with ``HELP``, ``add_arguments(parser)`` and ``run(args) -> int``.
"""

from __future__ import annotations

import argparse
import errno
import gc
import importlib
import io
import os
import sys
from typing import TYPE_CHECKING, NoReturn

import mjfast
from mjfast._util.limits import MOST_QUOTED
from mjfast._util.quoting import quoted
from mjfast.cli.common import (
    BAD_INPUT,
    UsageError,
    abridged,
    flush_or_drop,
    path_label,
    print_error,
)
from mjfast.cli.interrupts import INTERRUPTED, run_interruptibly
from mjfast.cli.options import DEFAULT_RULES
from mjfast.errors import HandError, RulesError, ScoreError
from mjfast.games import GAMES

if TYPE_CHECKING:
    from collections.abc import Sequence
    from types import ModuleType

COMMANDS = (
    "count",
    "check",
    "analyze",
    "odds",
    "score",
    "rules",
    "simulate",
    "compare",
    "advise",
    "play",
    "replay",
    "bench",
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{abridged(message, 2 * MOST_QUOTED)} (see '{self.prog} --help')")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    if argv is None:
        gc.set_threshold(50_000)  # more than a block of rows, which goes without a collector's help
        return run_interruptibly(lambda: main(sys.argv[1:]))
    _tolerate_any_console()
    try:
        try:
            status = _dispatch(list(argv))
        except (Exception, SystemExit):
            sys.stdout.flush()
            raise
        sys.stdout.flush()  # a closed pipe or a full disk must show here, not at exit
        return status
    except (UsageError, HandError, RulesError, ScoreError) as error:
        print_error(str(error))
        return BAD_INPUT
    except OSError as error:
        return _report_os_error(error)
    except MemoryError:
        print_error("out of memory")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        flush_or_drop(sys.stderr)


def _dispatch(words: list[str]) -> int:
    if "--version" in words:
        print(f"mjfast {mjfast.__version__}")
        return 0
    name = _take_command(words)
    if name is None:
        overview = _overview_parser()
        overview.parse_args(words)  # handles --help and refuses anything else
        overview.print_help()
        return 0
    command = _load(name)
    parser = _Parser(prog=f"mjfast {name}", description=command.HELP, allow_abbrev=False)
    command.add_arguments(parser)
    _add_shared_options(parser)
    status: int = command.run(parser.parse_intermixed_args(words))
    return status


def _take_command(words: list[str]) -> str | None:
    """Remove and return the command's name, which shared options may precede."""
    for index, word in enumerate(words):
        if word.startswith("-") or (index and words[index - 1] in ("--rules", "--set")):
            continue
        if word not in COMMANDS:
            raise UsageError(
                f"unknown command {quoted(word)}; the commands are {', '.join(COMMANDS)}"
            )
        return words.pop(index)
    return None


def _load(name: str) -> ModuleType:
    return importlib.import_module(f"mjfast.cli.{name}")


def _overview_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="mjfast",
        description="Exact mahjong answers: wins, shanten, odds and scores.",
        epilog="'mjfast COMMAND --help' lists the options of a command.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        commands.add_parser(name, help=_load(name).HELP)
    return parser


def _add_shared_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("options of every command")
    names = ", ".join(GAMES)
    group.add_argument(
        "--rules", metavar="NAME", help=f"{names}, or a .toml file (default: {DEFAULT_RULES})"
    )
    group.add_argument(
        "--set",
        dest="house_rules",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="a house rule, such as flies=4 or fan.ping_wu=2; may be repeated",
    )
    group.add_argument("--json", action="store_true", help="print JSON, one object a line")


def _tolerate_any_console() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed before the start
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="ignore"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _report_os_error(error: OSError) -> int:
    # Windows reports a write to a closed pipe as EINVAL.
    windows_pipe = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    flush_or_drop(sys.stdout)
    if isinstance(error, BrokenPipeError) or windows_pipe:
        return 0
    cause = error.strerror or str(error)
    print_error(cause if error.filename is None else f"{path_label(error.filename)}: {cause}")
    return BAD_INPUT
