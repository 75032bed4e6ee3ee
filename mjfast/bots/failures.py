"""Saying in which hand a player failed, and carrying its exception out of a worker."""

from __future__ import annotations

import pickle
import sys
import traceback
from typing import Any


class _Origin(Exception):
    """Where an exception came from. As its cause, this is printed with it."""


def add_note(error: BaseException, note: str) -> None:
    """As ``error.add_note``, also for a frozen exception and on Python 3.10."""
    vars(error)["__notes__"] = [*getattr(error, "__notes__", ()), note]
    if sys.version_info < (3, 11):  # which prints no notes
        _set_cause(error, _Origin(note))


def _set_cause(error: BaseException, origin: _Origin) -> None:
    origin.__cause__ = error.__cause__
    object.__setattr__(error, "__cause__", origin)


class Failure:
    """An exception that any process can unpickle.

    Many cannot be pickled, or come back changed, such as those whose ``__init__`` takes other
    arguments than it passes on. So it travels in parts, and its ``__init__`` is not called again.
    """

    def __init__(self, error: BaseException) -> None:
        self._error = error

    def exception(self) -> BaseException:
        return self._error

    def __reduce__(self) -> tuple[Any, ...]:
        error = self._error
        kinds = [kind for kind in type(error).__mro__ if _pickles(kind)]
        built_in: Any = next(kind for kind in kinds if kind.__module__ == "builtins")
        args = [arg if _pickles(arg) else str(arg) for arg in built_in.__reduce__(error)[1]]
        attributes = {name: value for name, value in vars(error).items() if _pickles(value)}
        trace = "".join(traceback.format_exception(error))
        return _rebuilt, (type(error).__name__, kinds[0], built_in, args, attributes, trace)


def _rebuilt(
    name: str, kind: Any, built_in: Any, args: list[Any], attributes: dict[str, Any], trace: str
) -> Failure:
    error = built_in.__new__(kind if kind.__name__ == name else type(name, (kind,), {}), *args)
    built_in.__init__(error, *args)
    vars(error).update(attributes)
    _set_cause(error, _Origin(f"in a worker process:\n{trace}"))
    return Failure(error)


def _pickles(value: object) -> bool:
    try:
        pickle.loads(pickle.dumps(value))
    except Exception:
        return False
    return True
