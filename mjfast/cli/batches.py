"""The cells of ``--csv`` from the batch calls, for a block of ordinary rows at once.

Any other row gets None, and is left to the single calls, which also say what is wrong with it.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import compress, count
from typing import TYPE_CHECKING, Any

from mjfast._util.lazy import np
from mjfast.cli.language import Names
from mjfast.cli.waits import WaitFan, wait_cells
from mjfast.columns.hands import Hands
from mjfast.scoring.circumstances import STATED
from mjfast.tiles import FLY

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mjfast.cli.sheets import Record, Sheet
    from mjfast.rules import Ruleset


def analysis_cells(rules: Ruleset, sheet: Sheet) -> list[Record | None]:
    """What ``analyze`` gives for a hand that has not won."""
    hands, names = Hands(sheet.hands, errors="mask"), Names(sheet.args.lang)
    seen = sheet.columns.get("seen", sheet.args.seen)
    shanten = np.ma.filled(rules.shanten_batch(hands, errors="mask"), -1)
    outs = np.ma.filled(rules.outs_batch(hands, seen=seen, errors="mask"), -1)
    after = rules.discard_options_batch(hands, seen=seen, errors="mask")
    after_outs = np.ma.filled(after.outs, -1).astype(np.int32)
    may_go = (hands._counts[:, : rules.width] > 0) & (after.shanten == shanten[:, None])
    ranks = np.where(np.ma.filled(may_go, False), after_outs, -1)
    discards, discarding = ranks.argmax(axis=1), ranks.max(axis=1) >= 0
    outs = np.where(discarding, ranks.max(axis=1), outs)
    (rows,) = ((shanten >= 0) & (outs >= 0)).nonzero()

    waiting = _changed(hands, rows, discards[rows], -discarding[rows].astype(np.int8))
    useful = rules.useful_tiles_batch(waiting)
    tiles_text = lru_cache(lambda flags: names.tiles(compress(count(), flags)))
    cells: list[Record | None] = [None] * len(hands)
    columns = (rows, shanten[rows], np.where(discarding, discards, -1)[rows], outs[rows])
    for row, distance, discard, left, flags in zip(
        *(c.tolist() for c in columns), useful, strict=True
    ):
        cells[row] = {
            "shanten": distance,
            "discard": names.tile(discard) if discard >= 0 else None,
            "outs": left,
            "useful": tiles_text(flags.tobytes()),
        }
    if rules._game.scoring is not None:
        sizes = waiting._counts.sum(axis=1) + 3 * (waiting._melds[:, :, 0] > 0).sum(axis=1)
        ready = (shanten[rows] == 0) & (sizes == rules.hand_size - 1)
        places, waits = (useful & ready[:, None]).nonzero()
        _add_wait_fan(rules, sheet, cells, rows[places], _changed(waiting, places, waits, 1), waits)
    return cells


def _changed(hands: Hands, rows: NDArray[Any], tiles: NDArray[Any], change: Any) -> Hands:
    """These rows, each with a concealed tile more or fewer."""
    counts = hands._counts[rows].astype(np.int8)
    counts[np.arange(len(rows)), tiles] += change
    return Hands.from_arrays(counts, hands._melds[rows], hands._bonus[rows])


def _add_wait_fan(
    rules: Ruleset,
    sheet: Sheet,
    cells: list[Record | None],
    rows: NDArray[Any],
    wins: Hands,
    waits: NDArray[Any],
) -> None:
    """``wins`` has a hand for each wait of each ready row."""
    place: dict[str, Any] = {
        name: np.array(sheet.columns[name])[rows]
        if name in sheet.columns
        else getattr(sheet.args, name)
        for name in ("seat", "round", "door")
    }
    claimed = rules.score_batch(wins, win=waits, self_draw=waits == FLY, errors="mask", **place)
    drawn = rules.score_batch(wins, win=waits, self_draw=True, errors="mask", **place)
    found: dict[int, dict[int, WaitFan]] = {}
    columns = (rows, waits, claimed.fan, drawn.fan)
    for row, wait, discard, self_draw in zip(*(c.tolist() for c in columns), strict=True):
        if discard is None or self_draw is None:
            cells[row] = None
        found.setdefault(row, {})[wait] = WaitFan(None if wait == FLY else discard, self_draw)
    for row, fan in found.items():
        if (record := cells[row]) is not None:
            record.update(wait_cells(rules, fan, Names(sheet.args.lang)))


def score_cells(rules: Ruleset, sheet: Sheet) -> list[Record | None]:
    """What ``score`` gives for a win on a stated playing tile."""
    given: dict[str, Any] = {
        name: sheet.columns.get(name, getattr(sheet.args, name))
        for name in ("win", "streak", *STATED)
    }
    if given["win"] is None or "robbed_flower" in sheet.columns or sheet.args.robbed_flower:
        return []
    scores = rules.score_batch(sheet.hands, **given, extra=dict(sheet.args.extra), errors="mask")
    names = Names(sheet.args.lang)
    labels = {item.key: names.key(item) for item in rules.items}
    items: list[list[str]] = [[] for _ in sheet.hands]
    for key, fan in scores.items.items():
        (earned,) = fan.nonzero()
        for row, value in zip(earned.tolist(), fan[earned].tolist(), strict=True):
            items[row].append(f"{labels.get(key, key)} {value}")
    columns = (scores.fan.tolist(), scores.uncapped_fan.tolist(), scores.meets_minimum.tolist())
    return [
        None
        if fan is None or "+" in hand
        else {
            "fan": fan,
            "uncapped_fan": uncapped,
            "meets_minimum": meets,
            "items": ", ".join(earned),
        }
        for hand, fan, uncapped, meets, earned in zip(sheet.hands, *columns, items, strict=True)
    ]
