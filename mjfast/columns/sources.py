"""Batches of hands, as callers give them, read a slice at a time.

A row that cannot be read comes out as one that the kernels refuse, and ``hand`` then says why.
"""

from __future__ import annotations

from collections.abc import Sequence, Sized
from math import prod
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from mjfast import _hands
from mjfast._util.limits import MOST_NESTING
from mjfast._util.quoting import one_line
from mjfast.columns.hands import Hands, read_cells
from mjfast.errors import HandError
from mjfast.hand import WIDTH, Hand, read_counts
from mjfast.notation.frames import (
    as_array,
    computed,
    first_present,
    is_column,
    is_null,
    listed,
    listed_counts,
    rows_in_place,
)
from mjfast.tiles import KINDS, Tile

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

Rows: TypeAlias = "NDArray[np.integer[Any]]"
HandsLike: TypeAlias = "Hands | ArrayLike | Sequence[Any]"

_NOT_A_COUNT = 127


class ArrayOfCounts:
    """An integer array of ``(..., 34 or 35)``, which the kernels read where it lies."""

    # Rows between two looks at Ctrl-C: a few milliseconds of work.
    slice_rows = 1 << 18

    def __init__(self, array: NDArray[Any]) -> None:
        if array.dtype.kind not in "iu":
            hint = "; for hands as text, pass one column" if array.dtype.kind in "OSUT" else ""
            raise TypeError(f"counts are integers, not {one_line(str(array.dtype))}{hint}")
        if array.shape[-1] not in (KINDS, WIDTH):
            raise HandError(f"rows have 34 counts, or 35 with Fly, but the shape is {array.shape}")
        self.given = array
        self.arrays = [array if type(array) is np.ndarray else np.ma.filled(array, _NOT_A_COUNT)]
        self.shape: tuple[int, ...] = array.shape[:-1]

    def read(self, start: int, stop: int) -> tuple[Rows, int]:
        """An array with these rows, and the flat index in it of the first."""
        return self.arrays[0], start

    def hand(self, index: int) -> Hand:
        """The hand with this flat index, or the error that it would get alone."""
        row = self.given[np.unravel_index(index, self.shape)] if self.shape else self.given
        if np.ma.is_masked(row):
            raise TypeError("the hand has masked or missing counts")
        return Hand(read_counts(row))


class ListsOfCounts:
    """Nested lists of counts. Only the slice being answered is made into an array.

    With ``flags``, a row may be of truth values.
    """

    slice_rows = 1 << 12

    def __init__(self, hands: Any, flags: bool) -> None:
        self.given, self._flags = hands, flags
        self.arrays: list[Rows] = []
        self.shape: tuple[int, ...] = () if hands else (0,)
        while not _is_row(hands):
            if len(self.shape) == MOST_NESTING:
                raise HandError(f"the lists of hands are nested more than {MOST_NESTING} deep")
            self.shape += (len(hands),)
            hands = _plain(first_present(hands))

    def read(self, start: int, stop: int) -> tuple[Rows, int]:
        """As for an array."""
        rows = _rows_between(self.given, self.shape, start, stop)
        array = np.zeros((len(rows), WIDTH), np.uint8)
        for index in _hands.read_count_rows(rows, array):
            try:
                array[index] = np.frombuffer(bytes(self._counts_in(rows[index])), np.uint8)
            except (HandError, TypeError):
                array[index] = _NOT_A_COUNT
        return array, 0

    def hand(self, index: int) -> Hand:
        """As for an array."""
        [row] = _rows_between(self.given, self.shape, index, index + 1)
        if is_null(row):
            raise TypeError("the hand is missing")
        return Hand(self._counts_in(row))

    def _counts_in(self, row: Any) -> tuple[int, ...]:
        # Whatever NumPy takes for a row is one, though the single calls may not know its type.
        if hasattr(row, "__array__") and not (is_column(row) or hasattr(row, "ndim")):
            row = as_array(row)
        elif isinstance(row, Sequence) and not isinstance(row, range) and len(row) <= WIDTH:
            row = row if isinstance(row, (bytes, bytearray)) else list(row)
        if self._flags and is_column(row) and not isinstance(row, range) and len(row) <= WIDTH:
            row = [int(n) if isinstance(n, (bool, np.bool_)) else n for n in listed_counts(row)]
        return read_counts(row)


class ParsedHands:
    """``Hands``, whose sets and bonus tiles lie beside their counts, and the cells read for it."""

    slice_rows = ArrayOfCounts.slice_rows

    def __init__(self, hands: Hands, cells: Sequence[Any] = ()) -> None:
        self.given, self.cells = hands, cells
        self.hand = hands._hand
        self.arrays: list[Rows] = []  # they are read-only, so no result can share their memory
        self.shape: tuple[int, ...] = (len(hands),)

    def read(self, start: int, stop: int) -> tuple[Rows, int]:
        """As for an array."""
        return self.given._counts, start


Source: TypeAlias = ArrayOfCounts | ListsOfCounts | ParsedHands


def as_source(hands: Any, *, flags: bool = False) -> Source:
    """Any batch. Only a fault of the whole is raised here."""
    if type(hands) is np.ndarray and hands.ndim and hands.dtype.kind in "iu":
        return ArrayOfCounts(hands)
    if not isinstance(hands, (list, tuple)):
        if isinstance(hands, Hands):
            return ParsedHands(hands)
        if isinstance(hands, Source):
            return hands
        hands = computed(hands)
        if isinstance(hands, (str, Hand)):
            raise TypeError("a batch is a column of hands or an array of counts, not one hand")
        if (packed := rows_in_place(hands)) is not None:
            return ArrayOfCounts(packed)
        if not _has_cells(hands):
            array = as_array(hands)
            if not array.ndim:
                raise TypeError(f"a batch is a column or an array, not a {type(hands).__name__}")
            # As ``to_numpy`` gives a frame of nullable integers.
            of_numbers = array.dtype == object and isinstance(first_present(array.flat), int)
            return ListsOfCounts(array.tolist(), flags) if of_numbers else ArrayOfCounts(array)
        cells = listed(hands)
        hands = listed_counts(hands) if isinstance(first_present(cells), int) else cells
    if _names_tiles(hands):
        cells = list(hands)
        return ParsedHands(read_cells(cells, masked=True), cells)
    return ListsOfCounts(hands, flags)


def _has_cells(hands: Any) -> bool:
    """Whether this is a column of objects, as against numbers that NumPy can take at once."""
    if not is_column(hands) or isinstance(hands, (memoryview, range)):
        return False
    if isinstance(hands, np.ndarray):
        # An empty column, and one of nulls alone, is of floats unless someone says otherwise.
        return hands.dtype.kind in "OUT" or (hands.dtype.kind == "f" and all(map(is_null, hands)))
    return True


def _names_tiles(cells: Sequence[Any]) -> bool:
    """Whether these are text, hands or lists of tiles, and not counts."""
    kinds = set(map(type, cells))
    if kinds <= {int} or (kinds == {list} and cells[0] and type(cells[0][0]) is int):
        return False
    if any(issubclass(kind, (str, Hand)) or hasattr(kind, "as_py") for kind in kinds):
        return True
    first = first_present(cell for cell in cells if not _is_empty(cell))
    if first is None:
        return any(map(is_null, cells))
    is_list = is_column(first) and not isinstance(first, range)
    return is_list and isinstance(first_present(listed(first)), (str, Tile))


def _is_empty(cell: Any) -> bool:
    return isinstance(cell, (list, tuple, np.ndarray)) and is_column(cell) and not len(cell)


def _plain(item: Any) -> Any:
    """A matrix as an array. Indexing one never leads to a row."""
    return as_array(item) if getattr(item, "ndim", 0) > 1 else item


def _is_row(item: Any) -> bool:
    if type(item) is list and item and type(item[0]) in (int, list):
        return type(item[0]) is int
    if hasattr(item, "ndim"):
        return bool(item.ndim <= 1 or not len(item))
    if not isinstance(item, (list, tuple)):
        return True
    first = first_present(item)
    return not getattr(first, "ndim", isinstance(first, Sized))


def _rows_between(nested: Any, shape: tuple[int, ...], start: int, stop: int) -> list[Any]:
    if not shape:
        return [nested]
    nested = _plain(nested)
    if not isinstance(nested, (list, tuple, np.ndarray)) or len(nested) != shape[0]:
        raise HandError(f"the nested lists of hands differ in length: expected {shape[0]} in each")
    if len(shape) == 1:
        return list(nested[start:stop])
    each = prod(shape[1:])
    rows = []
    for first in range(start - start % each, stop, each):
        inner = nested[first // each]
        rows += _rows_between(inner, shape[1:], max(start - first, 0), min(stop - first, each))
    return rows
