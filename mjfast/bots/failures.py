"""Saying in which hand a player failed, and carrying its exception out of a worker process."""

from __future__ import annotations

import pickle
import sys
import traceback
from contextlib import suppress
from typing import Any


class _Origin(Exception):
    """Where an exception came from. As its cause, this is printed with it."""


def add_note(error: BaseException, note: str) -> None:
    """As ``error.add_note``, also for a frozen exception and on Python 3.10."""
    vars(error)["__notes__"] = [*getattr(error, "__notes__", ()), note]
    if sys.version_info < (3, 11):  # which prints no notes
        _set_cause(error, _Origin(note))


def _set_cause(error: BaseException, origin: _Origin) -> None:
    origin.__cause__, origin.__context__ = error.__cause__, error.__context__
    origin.__suppress_context__ = error.__suppress_context__
    object.__setattr__(error, "__cause__", origin)


class Failure:
    """An exception in a form that any process can unpickle.

    Many exceptions cannot be pickled, or come back changed: those whose ``__init__`` takes other
    arguments than it passes on, for one. These are put together again from their parts.
    """

    def __init__(self, error: BaseException) -> None:
        self.traceback = "".join(traceback.format_exception(error))
        self.name, self.message = type(error).__name__, _text(error)
        self.whole = _pickled(error)
        self.kinds = [_pickled(k) for k in type(error).__mro__ if issubclass(k, BaseException)]
        self.args = [(_pickled(value), _text(value)) for value in error.args]
        self.attributes = {name: _pickled(value) for name, value in vars(error).items()}
        self.exit_code = _pickled(error.code) if isinstance(error, SystemExit) else b""

    def exception(self) -> BaseException:
        """The exception again, with the worker's traceback as its cause."""
        error: BaseException | None = _unpickled(self.whole)
        if error is None or (type(error).__name__, _text(error)) != (self.name, self.message):
            error = self._from_parts()
        for name, value in self.attributes.items():
            vars(error).setdefault(name, _unpickled(value))
        if isinstance(error, SystemExit):  # Dask changes how exceptions pickle, and loses this.
            object.__setattr__(error, "code", _unpickled(self.exit_code, error.code))
        _set_cause(error, _Origin(f"in a worker process:\n{self.traceback}"))
        return error

    def _from_parts(self) -> BaseException:
        args = tuple(_unpickled(value, text) for value, text in self.args)
        for pickled in self.kinds:
            with suppress(Exception):
                kind = pickle.loads(pickled)
                if kind.__name__ != self.name:  # a class that cannot be imported
                    kind = type(self.name, (kind,), {})
                built_in = next(base for base in kind.__mro__ if base.__module__ == "builtins")
                error: BaseException = built_in.__new__(kind, *args)
                built_in.__init__(error, *args)
                return error
        raise AssertionError("BaseException takes any arguments")


def _text(value: object) -> str:
    with suppress(Exception):
        return str(value)
    return object.__repr__(value)


def _pickled(value: object) -> bytes:
    with suppress(Exception):
        return pickle.dumps(value)
    return b""


def _unpickled(data: bytes, default: object = None) -> Any:
    with suppress(Exception):
        return pickle.loads(data)
    return default
