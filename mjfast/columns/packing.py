"""Filling and checking the three arrays of ``Hands``: counts, melds and bonus."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

from mjfast import _hands
from mjfast._util.quoting import one_line
from mjfast.columns.rows import Fault
from mjfast.errors import HandError
from mjfast.hand import WIDTH, Hand, as_tiles, too_many
from mjfast.melds import meld_of
from mjfast.notation.frames import as_array, computed, is_null
from mjfast.tiles import FLY, KINDS, TILES

if TYPE_CHECKING:
    from numpy.typing import NDArray

Bytes: TypeAlias = "NDArray[np.uint8]"
Arrays: TypeAlias = "tuple[Bytes, Bytes, Bytes]"

MOST_SETS = 5
_BONUS_TILES = len(TILES) - WIDTH
_NOT_A_COUNT = 255


def arrays_of_cells(
    cells: list[Any], masked: bool, slots: int = MOST_SETS
) -> tuple[Arrays, dict[int, Fault]]:
    """The three arrays, and the error of each bad row; without a mask, as far as the first."""
    arrays = _zeros(len(cells), slots)
    faults: dict[int, Fault] = {}
    for row in _hands.read_cells(cells, *arrays):
        try:
            if is_null(computed(cells[row])):
                raise TypeError("the hand is missing")
            hand = as_tiles(cells[row])
        except (HandError, TypeError) as error:
            faults[row] = error.with_traceback(None)
            if not masked:
                break
            continue
        if len(hand.melds) > slots:
            return arrays_of_cells(cells, masked, len(hand.melds))
        _hands.read_cells([hand], *(array[row : row + 1] for array in arrays))
    return arrays, faults


def checked_arrays(
    counts: Any, melds: Any, bonus: Any, masked: bool
) -> tuple[Arrays, dict[int, Fault]]:
    """As ``arrays_of_cells``, from a caller's arrays, of which the last two may be None."""
    concealed = _integers("counts", counts, "(n, 34 or 35)", None, (KINDS, WIDTH))
    length = len(concealed)
    melds = np.zeros((length, 0, 3), np.uint8) if melds is None else melds
    bonus = np.zeros((length, _BONUS_TILES), np.uint8) if bonus is None else bonus
    given = (
        concealed,
        _integers("melds", melds, f"({length}, m, 3)", (length,), None, (3,)),
        _integers("bonus", bonus, f"({length}, 16)", (length,), (_BONUS_TILES,)),
    )
    arrays = _zeros(length, max(MOST_SETS, given[1].shape[1]))
    for array, values in zip(arrays, given, strict=True):
        array[:, : values.shape[1]] = _narrowed(values)
    faults = {}
    for row in _hands.check_rows(*arrays):
        faults[row] = _fault_in(*(values[row] for values in given))
        if not masked:
            break
    for array in arrays:
        array[list(faults)] = 0
    return arrays, faults


class CountedSets(NamedTuple):
    """Each row's sets as 35 counts. The last of ``faces`` is the number of sets."""

    faces: Bytes
    tiles: Bytes
    with_fly: bool
    # The most that any row has: of each tile, of each kind's faces in sets, and in all.
    most_copies: tuple[int, ...]
    most_faces: tuple[int, ...]
    most_tiles: int


def count_sets(counts: Bytes, melds: Bytes, bonus: Bytes) -> CountedSets | None:
    """The declared sets as the batch kernels take them, if there are any."""
    if not np.count_nonzero(melds):
        return None
    faces, tiles = np.empty((2, len(melds), WIDTH), np.uint8)
    most = _hands.count_sets(counts, melds, bonus, faces, tiles)
    return CountedSets(faces, tiles, bool(tiles[:, FLY].any()), *most)


def _zeros(length: int, slots: int) -> Arrays:
    return (
        np.zeros((length, WIDTH), np.uint8),
        np.zeros((length, slots, 3), np.uint8),
        np.zeros((length, _BONUS_TILES), np.uint8),
    )


def _integers(name: str, given: Any, wanted: str, *sizes: tuple[int, ...] | None) -> NDArray[Any]:
    """An array of integers whose every axis has one of these sizes; None allows any."""
    try:
        array = as_array(given)
    except HandError:
        raise
    except ValueError:
        raise HandError(f"{name} must have the shape {wanted}, but its rows differ") from None
    if array.dtype == object:
        array = _from_objects(array)
    if array.size and array.dtype.kind not in ("iub" if name == "bonus" else "iu"):
        raise TypeError(f"{name} must be integers, not {one_line(str(array.dtype))}")
    fits = (
        not allowed or size in allowed for size, allowed in zip(array.shape, sizes, strict=False)
    )
    if array.ndim != len(sizes) or not all(fits):
        raise HandError(f"{name} must have the shape {wanted}, not {array.shape}")
    return array


def _from_objects(array: NDArray[Any]) -> NDArray[Any]:
    """Integers and nulls, as ``to_numpy`` gives a nullable frame, as a masked array."""
    cells = array.ravel().tolist()
    nulls = list(map(is_null, cells))
    numbers = [0 if null else cell for cell, null in zip(cells, nulls, strict=True)]
    if all(nulls) or not all(type(n) is int or isinstance(n, np.integer) for n in numbers):
        return array
    return np.ma.masked_array(numbers, nulls).reshape(array.shape)


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """As bytes, in which whatever is missing or out of range is still wrong."""
    values = np.asarray(array)
    narrow = values.astype(np.uint8, copy=False)
    if narrow is values and not np.ma.is_masked(array):
        return values
    return np.where((narrow != values) | np.ma.getmask(array), np.uint8(_NOT_A_COUNT), narrow)


def _fault_in(counts: NDArray[Any], melds: NDArray[Any], bonus: NDArray[Any]) -> Fault:
    """Why these rows of the three arrays are no hand."""
    if any(map(np.ma.is_masked, (counts, melds, bonus))):
        return TypeError("the hand has masked or missing values")
    for tile, copies in zip(TILES[WIDTH:], bonus.tolist(), strict=True):
        if copies not in (0, 1):
            return too_many(tile, copies)
    try:
        Hand(counts, [meld_of(*numbers) for numbers in melds.tolist() if any(numbers)])
    except HandError as error:
        return error.with_traceback(None)
    return HandError("the hand changed while it was being read")
