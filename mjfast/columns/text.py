"""Between a column of text and an array of counts."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np

from mjfast import _hands
from mjfast._util.quoting import quoted
from mjfast.columns.hands import Hands
from mjfast.columns.packing import Bytes, arrays_of_cells
from mjfast.columns.rows import Errors, at_row, fault_in_row, masks_errors, raw_cells, with_mask
from mjfast.columns.sources import HandsLike, ParsedHands, Source, as_source
from mjfast.errors import HandError
from mjfast.hand import WIDTH, Hand
from mjfast.melds import meld_of
from mjfast.notation.frames import as_array, is_frame
from mjfast.notation.parser import winning_tile
from mjfast.notation.writing import format_tiles
from mjfast.tiles import FLY, KINDS, Tile

if TYPE_CHECKING:
    from numpy.typing import NDArray

BEYOND_COUNTS = (
    "counts cannot hold declared sets or bonus tiles; "
    "use Hands(texts), which keeps them and which every batch call takes"
)


def parse_batch(
    strings: Iterable[str | Hand], *, width: int | None = None, errors: Errors = "raise"
) -> NDArray[np.uint8]:
    """The counts of each hand: 34 columns, or 35 if any has a Fly.

    ``width`` fixes the number of columns. A hand with declared sets or bonus tiles is refused, as
    counts cannot hold them; `Hands` can. With ``errors="mask"``, bad and null rows are masked.
    """
    masked = masks_errors(errors)
    if getattr(width, "ndim", 0) or width not in (None, KINDS, WIDTH):
        raise ValueError(f"width is 34 or 35, not {quoted(width)}")
    if isinstance(strings, Hands):
        counts, melds, bonus = strings._counts.copy(), strings._melds, strings._bonus
        faults = dict(strings._faults)
    else:
        (counts, melds, bonus), faults = arrays_of_cells(raw_cells(strings), masked)
    faults |= dict.fromkeys(beyond_counts(melds, bonus), HandError(BEYOND_COUNTS))
    with_fly = counts[:, FLY].nonzero()[0]
    if width == KINDS:
        faults |= dict.fromkeys(with_fly.tolist(), HandError("a Fly needs width=35", tile=FLY))
    if faults and not masked:
        raise at_row(faults[min(faults)], min(faults))
    if width == KINDS or not (width or len(with_fly)):
        counts = counts[:, :KINDS].copy()
    if not masked:
        return counts
    counts[list(faults)] = 0
    return with_mask(counts, list(faults))


def beyond_counts(melds: Bytes, bonus: Bytes) -> list[int]:
    """The rows that have declared sets or bonus tiles."""
    if not np.count_nonzero(melds) and not np.count_nonzero(bonus):
        return []
    rows: list[int] = np.flatnonzero(melds[:, 0, 0] | bonus.any(axis=1)).tolist()
    return rows


@overload
def format_batch(counts: HandsLike, *, errors: Literal["raise"] = "raise") -> list[str]: ...


@overload
def format_batch(counts: HandsLike, *, errors: Errors) -> list[str | None]: ...


def format_batch(counts: HandsLike, *, errors: Errors = "raise") -> list[Any]:
    """The canonical text of each row, in flat order.

    The rows are counts, `Hands` with their sets and bonus tiles, or truth values such as those of
    ``waits_batch``. With ``errors="mask"``, a bad or masked row gives None.
    """
    masked = masks_errors(errors)
    source = as_source(_flags_as_counts(counts), flags=True)
    count = prod(source.shape)
    texts: list[Any] = _hands.format_rows(source.read(0, count)[0]) if count else []
    if isinstance(source, ParsedHands):
        _add_sets_and_bonus(texts, source.given)
        for row in source.given._faults:
            texts[row] = None
    if not masked and not all(texts) and None in texts:
        row = texts.index(None)
        raise fault_in_row(row, source.hand)
    return texts


def winning_tiles(source: Source) -> dict[int, int]:
    """By row, the tile after the ``+`` in each hand that was given as text and has one."""
    if not isinstance(source, ParsedHands):
        return {}
    faults = source.given._faults
    marked = (
        (row, _tile_after_plus(cell))
        for row, cell in enumerate(source.cells)
        if isinstance(cell, str) and ("+" in cell or "＋" in cell) and row not in faults
    )
    return {row: tile for row, tile in marked if tile is not None}


def _tile_after_plus(text: str) -> int | None:
    try:
        # Most often the tile ends the text, and the rest need not be read again.
        return Tile(text.partition("+")[2])
    except HandError:
        return winning_tile(text)


def _flags_as_counts(rows: Any) -> Any:
    if is_frame(rows) or getattr(getattr(rows, "dtype", None), "kind", "") == "b":
        flags = as_array(rows)
        return flags.view(np.uint8) if flags.dtype == bool else flags
    return rows


def _add_sets_and_bonus(texts: list[str], hands: Hands) -> None:
    for array, write in (hands._melds, _melds_text), (hands._bonus, _bonus_text):
        data, size = array.tobytes(), prod(array.shape[1:])
        for row in np.flatnonzero(array.reshape(-1, size).any(axis=1)).tolist():
            texts[row] = (texts[row] + write(data[row * size : row * size + size])).lstrip()


@lru_cache(maxsize=4096)
def _melds_text(melds: bytes) -> str:
    return "".join(
        [str(meld_of(*melds[at : at + 3])) for at in range(0, len(melds), 3) if melds[at]]
    )


@lru_cache(maxsize=1024)
def _bonus_text(flags: bytes) -> str:
    return " " + format_tiles(tile for tile, held in enumerate(flags, WIDTH) if held)
