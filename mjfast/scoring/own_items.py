"""Scoring with a user's own items, which see each whole reading."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from mjfast._util.arguments import is_bool
from mjfast._util.limits import MOST_FAN
from mjfast._util.plain import Plain
from mjfast.analysis.readings import build_reading
from mjfast.scoring.circumstances import STATED, pack, read_count
from mjfast.scoring.items.definition import Scope

if TYPE_CHECKING:
    from mjfast.analysis.readings import Group, Reading
    from mjfast.hand import Hand
    from mjfast.scoring.circumstances import Situation
    from mjfast.scoring.scorer import Scorer, Verdict
    from mjfast.tiles import Tile


@dataclass(frozen=True)
class WinningHand(Plain):
    """What an item made with `mjfast.item` is asked about: one reading of a win.

    Attributes:
        reading: The groups, with what each Fly stands for.
        hand: The whole hand, with the winning tile and the bonus tiles.
        tile: The winning tile.
        group: The group of `reading` that the winning tile finished.
        seat_wind: The winner's own wind. It is the `seat`, unless `door` moved it.

    The other fields are the circumstances, as `Ruleset.score` takes them.
    """

    reading: Reading
    hand: Hand
    tile: Tile
    group: Group
    seat_wind: str
    streak: int
    seat: str
    round: str
    self_draw: bool
    kong_replacement: bool
    bonus_replacement: bool
    robbed_kong: bool
    last_tile: bool
    first_turn: bool
    double_kong: bool
    laid_flies: int
    door: str
    ready: str | None

    _as_text = ("hand",)


def best_reading(
    scorer: Scorer, hand: Hand, tile: Tile, win: Situation, streak: int
) -> tuple[Reading, Verdict] | None:
    """The first reading that is worth most, with the winning tile in any group that holds it."""
    stated = {name: getattr(win, name) for name in (*STATED, "seat_wind")}
    placings = scorer.reader.placings(hand.counts, hand._meld_bytes, tile)
    situation, best = pack(win), None
    for features, shape, groups, finished in placings:
        reading = build_reading(shape, groups, hand)
        asked = WinningHand(reading, hand, tile, reading.groups[finished], streak=streak, **stated)
        earned = scorer.earned(situation, ~Scope.READING, features)
        for place in scorer.places(Scope.READING):
            earned[place] = _read_times(scorer.items[place].times(asked), scorer.keys[place])
        verdict = scorer.add_up(earned)
        if best is None or verdict[:3] > best[1][:3]:
            best = reading, verdict
    return best


def _read_times(answer: Any, key: str) -> int:
    if answer is None or is_bool(answer):
        return int(bool(answer))
    return read_count(answer, f"the count that the item {key} returns", MOST_FAN)
