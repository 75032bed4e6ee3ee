"""Reading the plain arguments of public calls."""

from __future__ import annotations

import operator
from typing import SupportsIndex

from mjfast._util.quoting import quoted


def is_masked(value: object) -> bool:
    """Whether a NumPy mask hides any of the value. Conversions read straight through one."""
    if not hasattr(type(value), "recordmask"):
        return False
    import numpy as np

    return bool(np.ma.is_masked(value))


def is_bool(value: object) -> bool:
    """Whether this is a truth value of Python or NumPy."""
    return type(value).__name__ in ("bool", "bool_")


def read_integer(value: SupportsIndex, expected: str) -> int:
    """Return a Python or NumPy integer as an `int`; a float or a truth value is a `TypeError`."""
    if type(value) is int:
        return value
    if is_masked(value):
        raise TypeError(f"{expected}, not a masked value")
    if not is_bool(value):
        try:
            return int(operator.index(value))
        except TypeError:
            pass
    raise TypeError(f"{expected}, not {type(value).__name__}")


def whole_number(
    name: str,
    value: SupportsIndex,
    least: int,
    most: int | None = None,
    error: type[ValueError] = ValueError,
) -> int:
    """An integer argument in its range. One outside it raises ``error``."""
    number = value if type(value) is int else read_integer(value, f"{name} is a whole number")
    if number < least or (most is not None and number > most):
        allowed = f"at least {least}" if most is None else f"from {least} to {most}"
        raise error(f"{name} must be {allowed}, not {quoted(number)}")
    return number


def read_flag(value: object, name: str) -> bool:
    """An argument that is true or false."""
    if value is True or value is False:
        return value
    if getattr(value, "ndim", 0) or is_masked(value) or value not in (False, True):
        raise TypeError(f"{name} is True or False, not {quoted(value)}")
    return bool(value)
