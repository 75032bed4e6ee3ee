"""Keeping Ctrl-C and SIGTERM out of steps that must not be cut in half."""

from __future__ import annotations

import signal
import threading
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType


class HeldSignal:
    """A ``with`` block after which the signal is delivered, if it came meanwhile.

    Outside the main thread it does nothing, since Python runs no handler there.
    """

    def __init__(self, number: signal.Signals) -> None:
        self._number = number
        self._handler: Any = None
        self._holding = True
        self._came = False

    def __enter__(self) -> HeldSignal:
        if threading.current_thread() is threading.main_thread():
            self._handler = signal.getsignal(self._number)
            if self._handler not in (None, signal.SIG_IGN):
                signal.signal(self._number, self._arrive)
        return self

    def __exit__(self, *exception: object) -> None:
        # The handler that was let through may have put another in its place.
        if signal.getsignal(self._number) == self._arrive:
            signal.signal(self._number, self._handler)
        if self._came:
            signal.raise_signal(self._number)

    def let_through(self, call: Callable[[], object]) -> None:
        """Make a call that the signal may interrupt, but only once, so that cleaning up is safe."""
        self._holding = False
        try:
            if self._came:
                self._came = False
                signal.raise_signal(self._number)
            call()
        finally:
            self._holding = True

    def _arrive(self, number: int, frame: FrameType | None) -> None:
        if self._holding:
            self._came = True
        elif callable(self._handler):
            self._holding = True
            self._handler(number, frame)
            self._holding = False
        else:
            signal.signal(number, self._handler)
            signal.raise_signal(number)
