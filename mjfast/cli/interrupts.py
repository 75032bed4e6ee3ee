"""Ctrl-C ends the command quietly, however often and whenever it comes."""

from __future__ import annotations

import io
import os
import signal
import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

INTERRUPTED = 130  # what a shell reports for Ctrl-C
_CLEAN_UP_SECONDS = 2.0  # for workers and unfinished files; a later Ctrl-C does not wait


def run_interruptibly(command: Callable[[], int]) -> int:
    """Run the whole work of this process, which afterwards ignores Ctrl-C."""
    if signal.getsignal(signal.SIGINT) in (signal.SIG_IGN, None):
        return command()
    first: float | None = None
    working = True

    def interrupt(number: int, frame: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            # An import that is cut short may print a traceback, or raise something else.
            sys.stderr = io.StringIO()
            # Python drops an exception that a finalizer raises, and would carry on.
            sys.unraisablehook = lambda unraisable: os._exit(INTERRUPTED)
            if working:
                raise KeyboardInterrupt
        elif time.monotonic() - first > _CLEAN_UP_SECONDS:
            os._exit(INTERRUPTED)

    try:
        try:
            signal.signal(signal.SIGINT, interrupt)
            status = command()
        finally:
            working = False
    except BaseException:
        if first is None:
            raise
    finally:
        sys.unraisablehook = lambda unraisable: None  # of a Ctrl-C that meets the next line
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if first is None:
        return status
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or a full pipe would hold up the exit
    return INTERRUPTED
