"""Many hands, read once, with their declared sets and bonus tiles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import compress
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, final, overload

import numpy as np

from mjfast import _hands
from mjfast._util.arguments import read_integer
from mjfast._util.frozen import FrozenMap
from mjfast._util.quoting import quoted
from mjfast.columns import packing
from mjfast.columns.packing import MOST_SETS, Bytes, CountedSets
from mjfast.columns.rows import (
    Errors,
    Fault,
    at_row,
    cells_of,
    masks_errors,
    raw_cells,
    with_mask,
)
from mjfast.errors import HandError
from mjfast.hand import WIDTH, Hand
from mjfast.notation.frames import as_array, computed, is_column, is_frame
from mjfast.tiles import TILES, Tile

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_PICKLE_VERSION = 1


@final
class Hands:
    """A column of hands, parsed once. It is immutable, and knows no ruleset.

    The column is a list, tuple, NumPy array, pandas or polars Series, or Arrow array, of text or
    `Hand`s. A bad or null row raises its error; with ``errors="mask"`` it is kept in `errors`, and
    the three arrays are masked there.

    An integer index gives a `Hand`, or raises that row's error. A slice, a mask or an array of
    indices gives `Hands`.
    """

    __slots__ = ("_bonus", "_counts", "_derived", "_faults", "_masked", "_melds")

    _counts: Bytes
    _melds: Bytes
    _bonus: Bytes
    _faults: dict[int, Fault]  # as the single call raises them, with no row
    _masked: bool
    _derived: dict[str, Any]  # worked out on first use; threads that race store equal values

    def __new__(cls, column: Iterable[Any], *, errors: Errors = "raise") -> Hands:
        """Read every hand of the column."""
        masked = masks_errors(errors)
        if isinstance(column, Hands):
            return _assemble(*column._arrays, column._faults, masked)
        column = computed(column)
        if is_frame(column) or getattr(column, "ndim", 1) == 2:
            return Hands.from_arrays(column, errors=errors)
        return read_cells(raw_cells(column), masked)

    @staticmethod
    def from_arrays(
        counts: ArrayLike,
        melds: ArrayLike | None = None,
        bonus: ArrayLike | None = None,
        *,
        errors: Errors = "raise",
    ) -> Hands:
        """Check and copy arrays in the layout of `counts`, `melds` and `bonus`.

        They may be of any integer type. ``counts`` may have 34 columns, and ``melds`` any number of
        sets to a row, in any order.
        """
        masked = masks_errors(errors)
        arrays, faults = packing.checked_arrays(counts, melds, bonus, masked)
        return _assemble(*arrays, faults, masked)

    @property
    def counts(self) -> Bytes:
        """(n, 35): the concealed tiles, Fly last."""
        return self._shown(self._counts)

    @property
    def melds(self) -> Bytes:
        """(n, 5, 3): a ``(kind, tile, flies)`` for each declared set, and then zeros.

        ``kind`` is 1 for a chow, 2 a pung, 3 a kong and 4 a concealed kong. ``tile`` is the lowest
        face, and ``flies`` has bit i set where face i is a Fly. The second axis is longer than 5
        only if some hand has more sets than any game allows.
        """
        return self._shown(self._melds)

    @property
    def bonus(self) -> Bytes:
        """(n, 16): 1 for each of the tiles 35 to 50 that the hand has."""
        return self._shown(self._bonus)

    @property
    def errors(self) -> Mapping[int, Fault]:
        """The error of each bad or null row, by row."""
        if "errors" not in self._derived:
            by_row = {row: at_row(fault, row) for row, fault in self._faults.items()}
            self._derived["errors"] = FrozenMap(by_row)
        errors: Mapping[int, Fault] = self._derived["errors"]
        return errors

    @property
    def _arrays(self) -> tuple[Bytes, Bytes, Bytes]:
        return self._counts, self._melds, self._bonus

    def _bad_rows(self) -> NDArray[np.bool_]:
        bad = np.zeros(len(self), bool)
        bad[list(self._faults)] = True
        return bad

    def _shown(self, array: Bytes) -> Bytes:
        # A view of a read-only array cannot be made writable.
        return with_mask(array.view(), self._bad_rows()) if self._masked else array.view()

    def _sets(self) -> CountedSets | None:
        """The declared sets as the batch kernels take them, if there are any."""
        if "sets" not in self._derived:
            self._derived["sets"] = packing.count_sets(*self._arrays)
        sets: CountedSets | None = self._derived["sets"]
        return sets

    def _bonus_tiles(self) -> list[Tile]:
        """Those that any row has."""
        if "bonus" not in self._derived:
            halves = self._bonus.view(np.uint64).T if np.count_nonzero(self._bonus) else ()
            flags = b"".join([np.bitwise_or.reduce(half).tobytes() for half in halves])
            self._derived["bonus"] = list(compress(TILES[WIDTH:], flags))
        tiles: list[Tile] = self._derived["bonus"]
        return tiles

    def _hand(self, row: int) -> Hand:
        if row in self._faults:
            raise at_row(self._faults[row], None)
        return _hands.hand_in_row(Hand, *self._arrays, row)

    def __len__(self) -> int:
        return len(self._counts)

    def __iter__(self) -> Iterator[Hand]:
        return (self[row] for row in range(len(self)))

    def __contains__(self, hand: object) -> bool:
        return any(self._hand(row) == hand for row in range(len(self)) if row not in self._faults)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Hand: ...

    @overload
    def __getitem__(self, index: slice | ArrayLike) -> Hands: ...

    def __getitem__(self, index: Any) -> Hand | Hands:
        if not isinstance(index, slice) and not _is_array(index):
            row = read_integer(index, "an index is an integer, a slice, a mask or an array")
            if not -len(self) <= row < len(self):
                raise IndexError(f"there is no row {quoted(row)} among {len(self)} hands")
            row %= len(self)
            if row in self._faults:
                raise at_row(self._faults[row], row)
            return self._hand(row)
        rows = index if isinstance(index, slice) else _index_array(index, len(self))
        faults = {}
        if self._faults:
            old_rows = np.arange(len(self))[rows]
            for row in self._bad_rows()[rows].nonzero()[0].tolist():
                faults[row] = self._faults[old_rows[row]]
        counts, melds, bonus = (array[rows] for array in self._arrays)
        return _assemble(counts, melds, bonus, faults, self._masked)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hands):
            return NotImplemented
        same_arrays = all(map(np.array_equal, self._arrays, other._arrays))
        return same_arrays and self._faults.keys() == other._faults.keys()

    def __hash__(self) -> int:
        return hash(tuple(array.tobytes() for array in self._arrays))

    def __repr__(self) -> str:
        shown = [
            "None" if row in self._faults else repr(str(self[row]))
            for row in range(min(len(self), 6))
        ]
        more = f", ... {len(self) - len(shown):,} more" if len(self) > len(shown) else ""
        errors = ", errors='mask'" if self._masked else ""
        return f"Hands([{', '.join(shown)}{more}]{errors})"

    def __reduce__(self) -> tuple[Callable[..., Hands], tuple[Any, ...]]:
        # As bytes, which every version of NumPy reads.
        stored = [(array.shape, array.tobytes()) for array in self._arrays]
        return _unpickle, (_PICKLE_VERSION, stored, self._faults, self._masked)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Hands is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Hands is immutable")


def read_cells(cells: list[Any], masked: bool) -> Hands:
    """The hands of a list that nobody else holds."""
    arrays, faults = packing.arrays_of_cells(cells, masked)
    return _assemble(*arrays, faults, masked)


def _assemble(
    counts: Bytes, melds: Bytes, bonus: Bytes, faults: dict[int, Fault], masked: bool
) -> Hands:
    """Hands of arrays that are checked, with zeros in the rows of ``faults``."""
    if faults and not masked:
        raise at_row(faults[min(faults)], min(faults))
    if melds.shape[1] > MOST_SETS:
        melds = melds[:, : max(MOST_SETS, np.count_nonzero(melds[:, :, 0].any(axis=0)))]
    hands = object.__new__(Hands)
    for name, given in {"_counts": counts, "_melds": melds, "_bonus": bonus}.items():
        array = np.ascontiguousarray(given)
        array.setflags(write=False)
        object.__setattr__(hands, name, array)
    for name, value in {"_faults": faults, "_masked": masked, "_derived": {}}.items():
        object.__setattr__(hands, name, value)
    return hands


def _unpickle(version: int, stored: list[Any], faults: dict[int, Fault], masked: bool) -> Hands:
    """Stored pickles name this function: here, or in mjfast.notation.hands."""
    if version > _PICKLE_VERSION:
        raise HandError("these hands were pickled by a newer mjfast; upgrade to read them")
    counts, melds, bonus = (np.frombuffer(data, np.uint8).reshape(shape) for shape, data in stored)
    return _assemble(counts, melds, bonus, faults, masked)


def _is_array(index: Any) -> bool:
    return not isinstance(index, tuple) and (is_column(index) or getattr(index, "ndim", 0) > 0)


def _index_array(index: Any, length: int) -> NDArray[Any]:
    rows = as_array(index)
    # A comparison of masked or nullable answers selects none of the bad rows.
    if rows.dtype == bool:
        rows = np.ma.filled(rows, False)
    elif rows.dtype == object and rows.ndim == 1:
        cells = cells_of(rows)
        is_mask = set(map(type, cells)) <= {bool, np.bool_, type(None)}
        rows = as_array(list(map(bool, cells)) if is_mask else cells)
    if rows.ndim != 1 or np.ma.is_masked(rows) or (rows.size and rows.dtype.kind not in "iub"):
        raise TypeError("Hands take an integer, a slice, or one axis of truth values or integers")
    if rows.dtype == np.uint64 and rows.size and rows.max() >= length:  # NumPy would wrap it around
        raise IndexError(f"there is no row {rows.max()} among {length} hands")
    return np.asarray(rows, None if rows.size else np.intp)
