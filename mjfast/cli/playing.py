"""What ``simulate`` and ``compare`` share: their players, their options and their intervals."""

from __future__ import annotations

import argparse
import functools
import sys
import traceback
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mjfast._util.quoting import one_line, quoted
from mjfast._util.threads import usable_cores
from mjfast.cli.bot_modules import load
from mjfast.cli.common import UsageError
from mjfast.cli.options import positive_int, whole_int

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from mjfast.bots.deals import Seated
    from mjfast.table import Action, Estimate, View

PLAYER_HELP = "expert, simple, random, or MODULE:FUNCTION for your own"
# Starting a process costs about as much as playing this many hands.
_HANDS_A_PROCESS = 200


def add_run_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=whole_int, help="gives the same results again (default: a new one, printed)"
    )
    parser.add_argument(
        "--processes",
        type=positive_int,
        metavar="N",
        help="changes no result, unless a player keeps state (default: one for each core)",
    )


def run_options(args: argparse.Namespace, hands: int) -> dict[str, Any]:
    """The ``seed`` and ``processes`` of a run of so many hands."""
    processes = args.processes or min(usable_cores(), 1 + hands // _HANDS_A_PROCESS)
    return {"seed": args.seed, "processes": processes}


def read_player(name: str) -> Seated:
    """A built-in player's name as it is, or the function that ``module:function`` names."""
    from mjfast.bots.deals import PLAYERS

    return name if name in PLAYERS else _OwnPlayer(name)


class _OwnPlayer:
    """A user's function. It pickles as its name, so a lambda or a closure reaches workers too."""

    def __init__(self, name: str) -> None:
        module, _, function = name.rpartition(":")
        if not (module and function):
            raise UsageError(f"a player is {PLAYER_HELP}, not {quoted(name)}")
        self.name = name
        try:
            with redirect_stdout(sys.stderr):
                self.function: Any = functools.reduce(getattr, function.split("."), load(module))
        except (Exception, SystemExit) as error:
            raise UsageError(f"cannot load the player {quoted(name)}: {_told(error)}") from None
        if isinstance(self.function, type) or not callable(self.function):
            raise UsageError(f"{quoted(name)} is not a function of a view and the legal actions")

    def __call__(self, view: View, actions: Sequence[Action]) -> Any:
        try:
            with redirect_stdout(sys.stderr):  # What it prints is no part of the answer.
                return self.function(view, actions)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            # Left as it is, a SystemExit or a BrokenPipeError would pass for success.
            raise UsageError(f"{one_line(self.name)} raised {_told(error)}") from error

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _OwnPlayer) and self.function is other.function

    def __reduce__(self) -> tuple[Any, ...]:
        return _OwnPlayer, (self.name,)


def _told(error: BaseException) -> str:
    """An exception's kind and message, and the last line of the user's code that it passed."""
    told = type(error).__name__ + (f": {one_line(str(error))}" if str(error) else "")
    libraries = (Path(__file__).parents[1], Path(traceback.__file__).parent)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        if file.is_file() and not any(map(file.is_relative_to, libraries)):
            return f"{told} ({file.name}, line {frame.lineno})"
    return told


@contextmanager
def failures_in_one_line() -> Iterator[None]:
    """Turn a player's failure or a worker's death into one line that keeps the hand and seed."""
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except Exception as error:
        notes = getattr(error, "__notes__", ())
        if not notes and not isinstance(error, BrokenExecutor):
            raise
        raise UsageError(", ".join([str(error), *notes])) from None


def cells(estimate: Estimate, spec: str) -> tuple[str, str]:
    """The mean and its interval, each formatted by ``spec``."""
    interval = "-" if estimate.low is None else f"{estimate.low:{spec}} to {estimate.high:{spec}}"
    return format(estimate.mean, spec), interval


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
