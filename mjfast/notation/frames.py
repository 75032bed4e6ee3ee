"""Columns and frames as lists and arrays. narwhals reads those of pandas, polars and Arrow.

Single calls come through here too, so NumPy and narwhals are imported only where one is met.
"""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING, Any

from mjfast._util.arguments import is_masked
from mjfast._util.limits import MOST_ROWS_GIVEN
from mjfast._util.quoting import one_line
from mjfast.errors import HandError
from mjfast.notation.labels import tile_order

if TYPE_CHECKING:
    import narwhals.stable.v2 as nw
    import numpy as np
    from numpy.typing import NDArray

_MOST_AXES = 3


def is_frame(value: object) -> bool:
    """Whether this is a table with named columns. Iterating over one gives no rows."""
    return hasattr(type(value), "columns")


def is_column(value: object) -> bool:
    """Whether this is a list, a tuple, a Series or an array of one dimension."""
    if isinstance(value, (list, tuple, range, deque)):
        return True
    if isinstance(value, (str, int)) or is_frame(value):
        return False
    if hasattr(value, "ndim"):
        return bool(value.ndim == 1)
    return hasattr(value, "to_list") or hasattr(value, "to_pylist")


def is_null(cell: object) -> bool:
    """Whether a cell is None, NaN, or the missing value of pandas or of a masked array."""
    if isinstance(cell, float):
        return cell != cell
    return cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant")


def first_present(cells: Any) -> Any:
    """The first cell that is not null, or None."""
    return next((cell for cell in cells if not is_null(cell)), None)


def computed(value: Any) -> Any:
    """An Arrow scalar or a Dask collection as what it holds. ``asarray`` would drop a mask."""
    if hasattr(type(value), "as_py"):
        return value.as_py()
    return value.compute() if hasattr(type(value), "__dask_graph__") else value


def listed(column: Any) -> list[Any]:
    """The cells of a column in a new list, each missing value as its library gives it."""
    column = computed(column)
    cells: list[Any]
    if _holds_objects(column):  # NumPy lists text several times quicker than pandas or Arrow.
        import numpy as np

        cells = np.asarray(column, object).tolist()
    elif (series := _in_narwhals(column)) is None:
        cells = column.tolist() if hasattr(column, "tolist") else list(column)
    else:
        cells = series.to_list()
    return _with_integer_rows(cells) if _is_floats(first_present(cells)) else cells


def listed_counts(column: Any) -> list[Any]:
    """As ``listed``, for one hand. A row taken out of a frame is read by name, as the frame is."""
    column = computed(column)
    cells = listed(column)
    labels = list(column.index) if hasattr(type(column), "iloc") else []
    # Plain numbers are the index that any Series has, and say nothing of tiles.
    if all(type(label) is int for label in labels) and set(labels) != set(range(len(cells))):
        return cells
    return [cells[place] for place in tile_order(labels)]


def whole_numbers(cells: list[Any]) -> list[Any]:
    """The cells with whole floats as integers. One null makes floats of a column in pandas."""
    return [int(n) if isinstance(n, float) and n.is_integer() else n for n in cells]


def rows_in_place(column: Any) -> NDArray[Any] | None:
    """A column of fixed-size integer arrays with no null, if it lies in memory as one array."""
    series = _in_narwhals(column) if hasattr(getattr(column, "dtype", None), "inner") else None
    if series is None or series.null_count():
        return None
    rows: NDArray[Any] = series.to_numpy()
    return rows if rows.dtype.kind in "iu" else None


def as_array(value: Any) -> NDArray[Any]:
    """An array or a frame of counts as a NumPy array, masked where values are missing."""
    import numpy as np

    value = computed(value)
    if isinstance(value, np.ma.MaskedArray):
        return np.ma.masked_array(np.asarray(value.data), value.mask)
    if isinstance(value, (list, tuple)):
        return np.asarray(_plain_lists(value, _MOST_AXES))
    if isinstance(value, range) and value[MOST_ROWS_GIVEN:]:
        raise HandError(f"a range may have at most {MOST_ROWS_GIVEN:,} items")
    if is_frame(value):
        return _frame_as_array(value)
    if (rows := rows_in_place(value)) is not None:
        return rows
    if (series := _in_narwhals(value)) is not None and series.dtype.is_nested():
        return _with_null_rows(series.to_list())
    return np.asarray(memoryview(value) if isinstance(value, bytes) else value)


def _in_narwhals(value: Any) -> Any:
    """A Series or a frame that is in memory, as narwhals wraps it; None for anything else."""
    if type(value).__module__.startswith(("builtins", "collections", "numpy")):
        return None
    import narwhals.stable.v2 as nw
    from narwhals.exceptions import DuplicateError

    # Of Arrow's types, narwhals takes only those that come in chunks.
    if arrow := nw.dependencies.get_pyarrow():
        if isinstance(value, arrow.Array):
            value = arrow.chunked_array([value])
        elif isinstance(value, arrow.RecordBatch):
            value = arrow.Table.from_batches([value])
    try:
        wrapped = nw.from_native(value, allow_series=True, pass_through=True)
    except DuplicateError:
        raise HandError("two columns of the frame have the same label") from None
    return wrapped if isinstance(wrapped, (nw.Series, nw.DataFrame)) else None


def _holds_objects(column: object) -> bool:
    """Whether NumPy would make an object of each cell, and so lose no null."""
    if hasattr(column, "dtype"):
        return getattr(column.dtype, "kind", "") in ("O", "U") and not is_masked(column)
    return str(getattr(column, "type", "")) in ("string", "large_string")


def _is_floats(cell: object) -> bool:
    kind = getattr(getattr(cell, "dtype", None), "kind", None)
    return kind == "f" and getattr(cell, "ndim", 0) == 1


def _with_integer_rows(cells: list[Any]) -> list[Any]:
    """Rows of floats as integers, if a null in one of them may be why they are floats."""
    if not any(is_null(cell) or (_is_floats(cell) and (cell != cell).any()) for cell in cells):
        return cells
    return [whole_numbers(cell.tolist()) if _is_floats(cell) else cell for cell in cells]


def _with_null_rows(rows: list[Any]) -> NDArray[Any]:
    """Lists as one array, in which a null list is a row of nulls."""
    import numpy as np

    blank = np.full(np.shape(first_present(rows)), None)
    return np.array([blank if is_null(row) else row for row in rows])


def _plain_lists(value: Any, axes: int) -> Any:
    """NumPy reads through the masks inside a list, and never ends one that holds itself."""
    if not isinstance(value, (list, tuple)):
        value = computed(value)
        if is_masked(value):
            raise TypeError("the list has masked values; give one masked array instead")
        return listed_counts(value) if is_column(value) and hasattr(value, "iloc") else value
    if not axes:
        raise HandError(f"the lists are nested more than {_MOST_AXES} deep")
    if set(map(type, value)) <= {int, bool}:
        return value
    return [_plain_lists(item, axes - 1) for item in value]


def _frame_as_array(native: Any) -> NDArray[Any]:
    import numpy as np

    frame = _in_narwhals(native)
    if frame is None:
        raise TypeError(f"a {type(native).__name__} has no rows yet; collect it first")
    order = tile_order(frame.columns)
    if not len(frame) or not order:  # Whatever types the library gave its empty columns.
        return np.zeros((len(frame), len(order)), np.uint8)
    if order != list(range(frame.shape[1])):
        frame = frame[:, order]
    # Categories would come out as integers, with a null as some number.
    if all(dtype.is_integer() for dtype in frame.schema.dtypes()):
        array: NDArray[Any] = frame.to_numpy()
        if array.dtype.kind in "iu":  # so nothing is missing
            return array
    columns, nulls = zip(*map(_without_nulls, frame.iter_columns()), strict=True)
    dtypes = {column.dtype for column in columns}
    for dtype in dtypes:
        if len(dtypes) > 1 and dtype.kind not in "iu":
            raise TypeError(
                f"counts are integers, but a column of the frame is {one_line(str(dtype))}; "
                "for hands as text, pass that column alone"
            )
    array = np.array(columns, np.int64 if len(dtypes) > 1 else None).T
    return np.ma.masked_array(array, np.transpose(nulls)) if np.any(nulls) else array


def _without_nulls(column: nw.Series[Any]) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The values of a column, and where they are missing."""
    import numpy as np

    nulls = column.is_null().to_numpy()
    if not nulls.any():
        return column.to_numpy(), nulls
    present = column.drop_nulls().to_numpy()
    # One null turns a pandas column of integers into floats.
    if present.dtype.kind == "f" and np.array_equal(present, present.clip(-128, 127).round()):
        present = present.astype(np.int8)
    values = np.zeros(len(nulls), present.dtype if len(present) else np.uint8)
    values[~nulls] = present
    return values, nulls
