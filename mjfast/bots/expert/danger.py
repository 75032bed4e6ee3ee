"""What the other seats show: how likely each is to be ready, on which tile, and for how much."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from mjfast.bots.expert import outlook
from mjfast.bots.expert.race import age_of
from mjfast.bots.expert.stakes import Stakes, stakes
from mjfast.hand import Hand
from mjfast.tiles import FLY, KINDS

if TYPE_CHECKING:
    from mjfast.table.views import View
    from mjfast.tiles import Tile

# Rounded from fits to the true waits in games among simple_player and bench/rivals.py.
_READY, _READY_BY_AGE, _READY_BY_SET = -3.9, 3.0, 0.7  # log odds
_READY_BY_FLY, _READY_BY_MISSING_FAN = 0.5, -1.0
_FEEDING = 0.02  # A tile that is claimed helps a seat on, so each counts as this much readier.
_USUAL_FAN = 1.4  # times the minimum
_WAIT_KEPT_A_TURN = 0.8
_LONE_TILE, _CLOSED_OR_EDGE = 0.36, 0.48
_KINDS_WAITED_ON, _KINDS_BY_FLY = 1.4, 0.25  # Below the fits: more caution lost points in play.
_OWN_DISCARD, _OUTSIDE_THE_FLUSH = 0.12, 0.6  # The second is a guess, for seats that seek a flush.


class _Threat(NamedTuple):
    ready: float
    stakes: Stakes
    discards: tuple[Tile, ...]
    only_suit: str | None


class Danger:
    """The threats to one seat.

    ``ready`` is how many other seats it can expect to be ready, and ``loss`` what it can expect to
    pay if one of them wins.
    """

    def __init__(self, view: View) -> None:
        self._threats = [_threat(view, seat) for seat in view.seats if seat != view.seat]
        self._waits = _waits(view)
        self.ready = sum(threat.ready for threat in self._threats)
        seats = len(view.seats)
        self.loss = -sum(
            cost.self_drawn + cost.from_me + (seats - 2) * cost.from_another
            for _, cost, _, _ in self._threats
        ) / (seats * (seats - 1))

    def after_discard(self, tile: Tile, worth: float) -> float:
        """What is left of a hand's ``worth`` once the risk of discarding ``tile`` is taken."""
        left = worth
        for ready, cost, discards, only_suit in self._threats:
            chance = (ready + _FEEDING) * self._waits[tile]
            if tile in discards:
                chance *= _OWN_DISCARD
            if only_suit and tile.is_suited and tile.suit != only_suit:
                chance *= _OUTSIDE_THE_FLUSH
            left -= chance * (worth - self.loss - cost.from_me)
        return left


def _threat(view: View, seat: str) -> _Threat:
    rules, shown = view.rules, view.seats[seat]
    hand = Hand(melds=shown.melds, bonus=shown.bonus)
    fan = outlook.standing_fan(view, seat, hand, shown.laid_flies)
    sets = len(shown.melds) + shown.concealed_kongs
    odds = math.exp(
        _READY
        + _READY_BY_AGE * math.log(0.25 + age_of(view))
        + _READY_BY_SET * sets
        + _READY_BY_FLY * sum(rules.supply[FLY:])
        + _READY_BY_MISSING_FAN * min(2, max(0, rules.options["minimum"] - fan))
    )
    suits = [meld.faces[0].suit for meld in shown.melds if meld.faces[0].is_suited]
    likely_fan = max(fan + 1, round(_USUAL_FAN * rules.options["minimum"]))
    return _Threat(
        ready=1.0 if shown.ready else odds / (1 + odds),
        stakes=stakes(rules, outlook.seat_of(view), seat, likely_fan, view.streak),
        discards=shown.discards,
        only_suit=suits[0] if len(suits) > 1 and len(set(suits)) == 1 else None,
    )


def _waits(view: View) -> list[float]:
    """For each tile, the chance that a ready hand waits on it.

    Each kind of wait is weighed by the ways in which the unseen tiles can make it. It counts for
    little if a tile that it would have won on was discarded lately.
    """
    unseen, unpassed = view.unseen, [1.0] * (KINDS + 1)
    for index, tile in enumerate(view.discarded):
        turns_ago = (len(view.discarded) - index) / len(view.seats)
        unpassed[tile] = 1 - _WAIT_KEPT_A_TURN**turns_ago
    ways = [
        (_LONE_TILE * copies + math.comb(copies, 2)) * unpassed[tile]
        for tile, copies in enumerate(unseen[:KINDS])
    ]
    for one in (0, 9, 18):
        for low in range(one, one + 7):
            first, middle, last = unseen[low : low + 3]
            below = unpassed[low - 1] if low > one else _CLOSED_OR_EDGE
            above = unpassed[low + 3] if low < one + 6 else _CLOSED_OR_EDGE
            ways[low] += middle * last * unpassed[low] * above
            ways[low + 1] += first * last * unpassed[low + 1] * _CLOSED_OR_EDGE
            ways[low + 2] += first * middle * unpassed[low + 2] * below
    scale = (_KINDS_WAITED_ON + _KINDS_BY_FLY * sum(unseen[FLY:])) / (sum(ways) or 1)
    return [min(1.0, scale * weight) for weight in ways] + [0.0]  # Nobody may claim a Fly.
