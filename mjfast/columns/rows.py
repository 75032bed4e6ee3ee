"""The arguments of calls on many hands: columns, one value or one for each row, and bad rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

import numpy as np

from mjfast import _hands
from mjfast._util.limits import MOST_ROWS_GIVEN
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.notation.frames import computed, is_column, is_frame, is_null, listed, whole_numbers

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

Errors: TypeAlias = Literal["raise", "mask"]
Fault: TypeAlias = ValueError | TypeError

_Fault = TypeVar("_Fault", bound=Exception)


def masks_errors(errors: Errors) -> bool:
    """Read the ``errors`` argument."""
    if not isinstance(errors, str) or errors not in ("raise", "mask"):
        raise ValueError(f"errors is 'raise' or 'mask', not {quoted(errors)}")
    return errors == "mask"


def at_row(error: _Fault, row: int | None) -> _Fault:
    """A copy of the error that names its row, in its message and as ``row``."""
    copy = type(error)(str(error) if row is None else f"row {row}: {error}")
    vars(copy).update(vars(error), row=row)
    return copy


def fault_in_row(row: int, read: Callable[[int], object]) -> Fault:
    """Why compiled code declined a row: the error that ``read(row)`` raises, with its row."""
    try:
        read(row)
    except (HandError, TypeError) as error:
        return at_row(error, row)
    return at_row(HandError("the hand changed while it was being read"), row)


def with_mask(array: NDArray[Any], bad: NDArray[np.bool_] | list[int]) -> NDArray[Any]:
    """The array, not copied, with the whole of each bad row masked."""
    mask = np.zeros(array.shape, bool)
    mask[bad] = True
    # NumPy's own fill values would make a bad row a win, or wrap around.
    fill = 127 if array.dtype == np.int8 else 0
    return np.ma.masked_array(np.asarray(array), mask, fill_value=fill)


def raw_cells(column: Any) -> list[Any]:
    """The cells of a column, or of any other iterable of rows, in a new list."""
    column = computed(column)
    if is_column(column) and not isinstance(column, range):
        return listed(column)
    if (
        isinstance(column, (str, bytes, bytearray, Mapping))
        or not isinstance(column, Iterable)
        or is_frame(column)
        or hasattr(column, "ndim")
    ):
        raise TypeError(f"expected a column of hands, not one {type(column).__name__}")
    if isinstance(column, Sized) and not isinstance(column, range):
        return list(column)
    cells = list(islice(column, MOST_ROWS_GIVEN + 1))
    if len(cells) > MOST_ROWS_GIVEN:
        raise HandError(f"an iterator may give at most {MOST_ROWS_GIVEN:,} hands; pass a list")
    return cells


def cells_of(column: Any) -> list[Any]:
    """As ``raw_cells``, with None for every missing value."""
    cells = raw_cells(column)
    if set(map(type, cells)) <= {str, int, bool, type(None)}:
        return cells
    return [None if is_null(cell) else computed(cell) for cell in cells]


def per_row(
    name: str, value: Any, rows: int, read: Callable[[Any], int], dtype: DTypeLike
) -> tuple[NDArray[Any], dict[int, Fault]]:
    """An argument that is one value or one for each row, as an array, and the bad rows' errors.

    ``read`` is called once for each distinct cell, with None for a missing one. A bad cell is 0.
    """
    value = computed(value)
    if not is_column(value):
        if is_frame(value) or getattr(value, "ndim", 0) > 1:
            raise TypeError(f"{name} is one value, or a column of one for each hand")
        return np.full(rows, read(value), dtype), {}
    if isinstance(value, range) and value[rows:]:
        raise HandError(f"{name} has more values than the {rows} hands")
    if len(value) != rows:
        raise HandError(f"{name} has {len(value)} values, but there are {rows} hands")
    distinct, which = _distinct(value)
    numbers = np.zeros(len(distinct), dtype)
    refused: dict[int, Fault] = {}
    for place, cell in enumerate(distinct):
        try:
            numbers[place] = read(cell)
        except (ValueError, TypeError) as error:
            refused[place] = error
    bad_rows = np.isin(which, list(refused)).nonzero()[0].tolist() if refused else []
    return numbers[which], {row: at_row(refused[which[row]], row) for row in bad_rows}


def _distinct(column: Any) -> tuple[list[Any], NDArray[Any]]:
    """The distinct cells of a column, and which of them each row has."""
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) and dtype.kind in "iub" and not np.ma.is_masked(column):
        values = np.asarray(column)
        if dtype.kind == "b":
            return [False, True], values.astype(np.intp)
        numbers, which = np.unique(values, return_inverse=True)
        return numbers.tolist(), which
    cells = raw_cells(column)
    which = np.empty(len(cells), np.intp)
    distinct = cells_of(_hands.distinct_cells(cells, which))
    if dtype is not None and any(cell is None for cell in distinct):
        distinct = whole_numbers(distinct)
    return distinct, which
