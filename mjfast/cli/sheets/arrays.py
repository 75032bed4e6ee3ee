"""Rows of counts from a ``.npy`` file, which is never loaded whole and never unpickled."""

import io
import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from mjfast._util.quoting import quoted
from mjfast.cli.sheets.rows import FileError, Rows
from mjfast.cli.sheets.source import Source
from mjfast.columns.text import format_batch
from mjfast.tiles import COPIES, KINDS, Tile

_BLOCK_ROWS = 1 << 14
_HEADER_READERS = {1: npy.read_array_header_1_0} | dict.fromkeys((2, 3), npy.read_array_header_2_0)


def read_npy(source: Source) -> Iterator[Rows]:
    """The rows of an integer array of shape ``(..., 34 or 35)``, numbered from 0."""
    shape, by_columns, dtype = _read_header(source)
    if dtype.kind not in "iu":
        raise FileError(f"the array holds {dtype.name}, but counts must be integers")
    if not shape or shape[-1] not in (KINDS, KINDS + 1) or min(shape) < 0:
        raise FileError(f"the array has shape {quoted(shape)}, but a hand is 34 or 35 counts")
    rows, width = math.prod(shape[:-1]), shape[-1]
    by_columns &= rows > 1  # Fortran order, as pandas gives: each row is spread over the file
    if by_columns and (len(shape) > 2 or not source.stream.seekable()):
        raise FileError("Fortran order needs a file and two dimensions; use np.ascontiguousarray")
    start = -len(source.read()) + source.stream.tell() if by_columns else 0  # before the sample
    if by_columns and source.stream.seek(0, io.SEEK_END) < start + rows * width * dtype.itemsize:
        raise FileError("the file is cut short, and in Fortran order that leaves no row whole")
    for first in range(0, rows, _BLOCK_ROWS):
        wanted, data = min(_BLOCK_ROWS, rows - first), bytearray()
        for column in range(width):
            if by_columns:
                source.stream.seek(start + (column * rows + first) * dtype.itemsize)
            data += source.read(wanted * dtype.itemsize)
        whole = len(data) // (width * dtype.itemsize)
        if whole == wanted or (whole and not by_columns):
            counts = np.ndarray((whole, width), dtype, data, order="F" if by_columns else "C")
            yield _as_rows(range(first, first + whole), counts)
        if whole < wanted:
            raise FileError(f"the file is cut short after {first + whole:,} of its rows")
    if source.read(1):
        raise FileError("more data follows the array; only the first array was read")


def _as_rows(numbers: range, counts: NDArray[Any]) -> Rows:
    faults = {}
    if (bad := (counts < 0) | (counts > COPIES)).any():
        for row, tile in np.argwhere(bad).tolist():
            faults[row] = f"{counts[row, tile]} copies of {Tile(tile)}, but a count is from 0 to 4"
        counts = np.where(bad.any(axis=1, keepdims=True), 0, counts)
    return Rows(numbers, format_batch(counts), faults=faults, counts=counts)


def _read_header(source: Source) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    header = io.BytesIO(source.sample)  # which reaches the header's line end, and bounds its size
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            shape, by_columns, dtype = _HEADER_READERS[npy.read_magic(header)[0]](header)
    except KeyError as error:
        raise FileError(f"version {error} of the .npy format is unknown") from None
    except Exception as error:  # NumPy lets through whatever parsing a Python literal raises
        raise FileError("the .npy header is damaged or cut short") from error
    source.read(header.tell())
    return tuple(map(int, shape)), by_columns, dtype
