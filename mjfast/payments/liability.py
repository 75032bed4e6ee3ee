"""Paying for all: which discards make one player answer for the whole of a win."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.games import prices_of
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.payments.results import Liability
from mjfast.scoring.calls import standing_fan

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.games.prices import PayingForAll
    from mjfast.games.rules import Rules
    from mjfast.scoring.result import Score
    from mjfast.tiles import Tile


def _shown_sets(hand: Hand) -> list[Meld]:
    """A concealed kong warns nobody."""
    return [meld for meld in hand.melds if not meld.concealed]


def feeding_reason(rules: Rules, hand: Hand, tile: Tile, **winds: str) -> str | None:
    """Why a new pung of ``tile``, beside the sets and bonus tiles of ``hand``, binds its feeder."""
    binding = prices_of(rules).paying_for_all
    shown = _shown_sets(hand)
    if binding is None or not tile.is_honour or len(shown) == rules.hand_size // 3:
        return None
    pungs = {meld.faces[0] for meld in shown}
    for reason, kinds in binding.last_pungs.items():
        if set(kinds) - pungs == {tile}:
            return reason
    if tile in pungs:  # A second pung, made with Fly, of what was already shown.
        return None
    before, after = (
        standing_fan(rules, Hand(melds=melds, bonus=hand.bonus), **winds)
        for melds in (shown, (*shown, Meld((tile,) * 3)))
    )
    return "shown_limit" if before < rules.options["limit"] <= after else None


def find_liability(
    rules: Rules,
    score: Score,
    shooter: str | None,
    fed_by: Sequence[str],
    fresh_tile: bool,
    draws_left: int | None,
) -> Liability | None:
    """Who pays for all of this win, if anyone. The arguments are those of ``settle``, checked."""
    binding = prices_of(rules).paying_for_all
    if binding and shooter and (reason := _winning_tile_reason(rules, binding, score)):
        return Liability(shooter, reason)
    fresh_tile = fresh_tile and not (score.robbed_kong or score.robbed_flower)
    return liability_from_play(rules, shooter, fed_by, fresh_tile, draws_left)


def liability_from_play(
    rules: Rules,
    shooter: str | None,
    fed_by: Sequence[str],
    fresh_tile: bool,
    draws_left: int | None,
) -> Liability | None:
    """The same, for the reasons that the winning hand does not show."""
    binding = prices_of(rules).paying_for_all
    if binding is None:
        return None
    if shooter is None:
        return Liability(fed_by[-1], "fed") if fed_by else None
    if shooter in fed_by:
        return Liability(shooter, "fed")
    is_late = draws_left is not None and draws_left < binding.fresh_tile_draws
    return Liability(shooter, "fresh_tile") if fresh_tile and is_late else None


def _winning_tile_reason(rules: Rules, binding: PayingForAll, score: Score) -> str | None:
    if score.reading is None or score.win is None:
        return None
    groups = score.reading.groups
    if len(_shown_sets(score.hand)) >= binding.warning_sets:
        faces = {tile for group in groups for tile in group.faces}
        for reason, choices in binding.hands.items():
            if any(map(faces.issubset, choices)):
                return reason
    if any(g.kind == "pung" and not g.declared and g.faces[0] == score.win for g in groups):
        winds = {"seat": score.seat, "round": score.round, "door": score.door}
        return feeding_reason(rules, score.hand, score.win, **winds)
    return None
