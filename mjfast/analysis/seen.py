"""The ``seen`` argument of batch calls: one for all rows, or one for each."""

from __future__ import annotations

from collections.abc import Callable, Collection
from numbers import Number
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from mjfast.analysis import admission
from mjfast.columns.hands import Hands, read_cells
from mjfast.columns.rows import cells_of
from mjfast.errors import HandError
from mjfast.hand import WIDTH, Hand
from mjfast.notation.frames import as_array, computed, is_column, is_frame
from mjfast.tiles import TILES, Tile

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mjfast.games.rules import Rules


class Seen(NamedTuple):
    """The physical copies and the bonus tiles: with an axis of rows, or without one for all."""

    counts: NDArray[np.uint8]
    bonus: NDArray[np.uint8]
    refused: NDArray[np.bool_] | None
    hand: Callable[[int], Hand]  # of a row, or that row's error


def read_seen(rules: Rules, seen: Any, shape: tuple[int, ...]) -> Seen:
    """A bad value for all rows is raised here, and a bad one for one row goes into ``refused``."""
    rows = _one_for_each(computed(seen), shape)
    if rows is None:
        hand = admission.admit_tiles(rules, seen)
        counts = np.array(admission.physical_counts(hand), np.uint8)
        bonus = np.array([tile in hand.bonus for tile in TILES[WIDTH:]], np.uint8)
        return Seen(counts, bonus, None, lambda row: hand)
    sets = rows._sets()
    counts = rows._counts + sets.tiles if sets else rows._counts
    refused = rows._bad_rows()
    foreign = holding_others(rows, rules.bonus_tiles)
    return Seen(counts, rows._bonus, refused if foreign is None else refused | foreign, rows._hand)


def holding_others(hands: Hands, allowed: Collection[Tile]) -> NDArray[np.bool_] | None:
    """The rows, if any, that hold a bonus tile other than these."""
    foreign = [tile - WIDTH for tile in hands._bonus_tiles() if tile not in allowed]
    return np.asarray(hands._bonus[:, foreign].any(axis=1)) if foreign else None


def _one_for_each(seen: Any, shape: tuple[int, ...]) -> Hands | None:
    given = None
    if isinstance(seen, Hands):
        rows = seen
    elif is_frame(seen) or getattr(seen, "ndim", 0) > 1:
        array = as_array(seen)
        given = array.shape[:-1]
        rows = Hands.from_arrays(array.reshape(np.prod(given), array.shape[-1]), errors="mask")
    elif is_column(seen) and not isinstance(seen, range):
        cells = cells_of(seen)
        kinds = set(map(type, cells)) - {type(None)}
        if not cells or (kinds and all(issubclass(kind, (Number, np.bool_)) for kind in kinds)):
            return None
        # As in the single calls, None is nothing seen; so is the empty cell of a CSV file.
        rows = read_cells(["" if cell is None else cell for cell in cells], masked=True)
    else:
        return None
    given = (len(rows),) if given is None else given
    if given != shape:
        raise HandError(
            f"seen has {' by '.join(map(str, given))} rows, "
            f"but there are {' by '.join(map(str, shape)) or 'no rows of'} hands; "
            "one seen for all of them is a string, a Hand or counts"
        )
    return rows
