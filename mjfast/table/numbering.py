"""The moves that a ruleset has, in the order that numbers them.

Trained policies rest on these numbers, so they must not change.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from mjfast.games import play_of
from mjfast.melds import Meld, runs_through
from mjfast.table.actions import LAY_FLY, PASS, WIN, Action
from mjfast.tiles import FLY, TILES

if TYPE_CHECKING:
    from mjfast.games.rules import Rules


@lru_cache(maxsize=64)
def every_action(rules: Rules) -> tuple[Action, ...]:
    """Each move that a table under these rules may offer."""
    play, flies = play_of(rules), sum(rules.supply[FLY:])
    tiles = [tile for tile, copies in zip(TILES, rules.supply, strict=False) if copies]
    kinds = [tile for tile in tiles if tile != FLY]
    runs = sorted({run for kind in kinds for run in runs_through(kind) if set(run) <= set(kinds)})
    sets = [Meld(run) for run in runs] + [Meld((kind,) * 3) for kind in kinds]
    with_fly = []
    if flies:
        with_fly += [Meld((*set(run) - {face}, FLY), (face,)) for run in runs for face in run]
        with_fly += [Meld((kind, kind, FLY)) for kind in kinds]
    if flies > 1 and rules.options.get("two_fly_pung") != "to_win":
        with_fly += [Meld((kind, FLY, FLY)) for kind in kinds]
    return (
        *[Action("discard", tile) for tile in tiles],
        WIN,
        PASS,
        *[Action(meld.kind, meld=meld) for meld in sets],
        *[
            Action(kong, kind)
            for kong in ("kong", "added_kong", "concealed_kong")
            for kind in kinds
        ],
        *[Action(meld.kind, meld=meld) for meld in with_fly],
        *[Action("swap", meld=meld) for meld in with_fly],
        *([LAY_FLY] if flies and play.fly_as_bonus else []),
        *[Action("ready", tile) for tile in tiles if play.declare_ready],
    )
