"""The cells of a table from the batch calls, for a block of ordinary rows at once.

Any other row gets None, and is left to the single calls, which also say what is wrong with it.
"""

from functools import lru_cache
from itertools import compress, count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjfast.cli.analysis_report import WaitFan, wait_cells
from mjfast.cli.language import Names
from mjfast.cli.sheets.columns import Sheet
from mjfast.columns.hands import Hands
from mjfast.errors import ScoreError
from mjfast.games import prices_of
from mjfast.rules import Ruleset
from mjfast.scoring.circumstances import STATED
from mjfast.tiles import FLY

Record = dict[str, Any]


def analysis_cells(rules: Ruleset, sheet: Sheet) -> list[Record | None]:
    """What ``analyze`` gives for a hand that has not won."""
    hands, names = Hands(sheet.hands, errors="mask"), Names(sheet.args.lang)
    seen = sheet.option("seen")
    shanten = np.ma.filled(rules.shanten_batch(hands, errors="mask"), -1)
    outs = np.ma.filled(rules.outs_batch(hands, seen=seen, errors="mask"), -1)
    after = rules.discard_options_batch(hands, seen=seen, errors="mask")
    discards = np.ma.filled(after.best, -1)
    discarding, chosen = discards >= 0, (np.arange(len(hands)), discards)
    # Where no outs are left, the best discard may step back from a win. That takes the single call.
    keeps_shanten = np.ma.filled(after.shanten, -1)[chosen] == shanten
    outs = np.where(discarding & keeps_shanten, np.ma.filled(after.outs, -1)[chosen], outs)
    (rows,) = ((shanten >= 0) & (outs >= 0)).nonzero()

    waiting = _changed(hands, rows, discards[rows], -discarding[rows].astype(np.int8))
    useful = rules.useful_tiles_batch(waiting)
    tiles_text = lru_cache(lambda flags: names.tiles(compress(count(), flags)))
    cells: list[Record | None] = [None] * len(hands)
    columns = (rows, shanten[rows], discards[rows], outs[rows])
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
        name: np.array(sheet.option(name))[rows] if name in sheet.stated else sheet.option(name)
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
    given = {name: sheet.option(name) for name in ("win", "streak", *STATED)}
    rare = sheet.stated.keys() & {"robbed_flower", "extra", "fed_by", "fresh_tile", "draws_left"}
    if given["win"] is None or rare or sheet.args.robbed_flower:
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


def paid_cells(rules: Ruleset, sheet: Sheet) -> list[Record | None]:
    """The same with the payments, where those follow from the fan alone."""
    prices, args, limit = prices_of(rules), sheet.args, rules.options["limit"]
    history = args.fed_by or args.fresh_tile or args.draws_left is not None
    if prices.paying_for_all or prices.shapes_paid_as_self_draw or history:
        return []

    @lru_cache(None)
    def gains(fan: int, seat: str, shooter: str | None, streak: int) -> Record | None:
        try:
            paid = rules.settle_fan(fan, seat=seat, shooter=shooter, streak=streak)
        except ScoreError:
            return None
        return {f"gain_{payee}": gain for payee, gain in paid.items()}

    def with_gains(
        cells: Record | None,
        self_draw: bool,
        first_turn: bool,
        seat: str,
        shooter: Any,
        streak: int,
    ) -> Record | None:
        if not cells or first_turn or self_draw == bool(shooter) or cells["fan"] == limit:
            return None
        paid = gains(cells["fan"], seat, shooter, streak)
        return paid and cells | paid

    options = map(sheet.option, ("self_draw", "first_turn", "seat", "shooter", "streak"))
    columns = (value if isinstance(value, list) else repeat(value) for value in options)
    return list(map(with_gains, score_cells(rules, sheet), *columns))
