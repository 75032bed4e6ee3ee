"""Choosing among the legal moves."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from mjfast.bots.expert import outlook
from mjfast.bots.expert.danger import Danger
from mjfast.bots.expert.prospects import Prospects
from mjfast.bots.expert.race import Race
from mjfast.bots.expert.stakes import kong_gain
from mjfast.bots.players import check_has_a_move
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.table.actions import PASS, WIN, Action
from mjfast.tiles import COPIES, FLY

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from mjfast.table.views import View
    from mjfast.tiles import Tile

_KONGS = {"kong": "exposed", "added_kong": "added", "concealed_kong": "concealed"}
_OUTS_TO_LOCK = 4
_LEAD = 0.7  # of a turn: how much sooner a seat draws if it passes the last discard before its own


def expert_player(view: View, actions: Sequence[Action]) -> Action:
    """Play for points, weighing speed, fan, kongs and the danger of each discard.

    It uses the view alone, follows any house rules, and gives the same move for the same view.
    Its play may grow stronger, and so change, from release to release.
    """
    check_has_a_move(actions)
    for action in actions:
        if action is WIN or action.kind == "swap" or len(actions) == 1:
            return action
    moves = [
        action
        for action in actions
        if action.kind != "ready" and (action.meld is None or _is_progress(view, action.meld))
    ]
    if len(moves) == 1:
        return moves[0]
    judge = _Judge(view)
    best = max(moves, key=judge.value)
    if best.kind == "discard" and Action("ready", best.tile) in actions:
        assert best.tile is not None
        if judge.gains_by_locking(view.hand.remove(best.tile)):
            return Action("ready", best.tile)
    return best


class _Judge:
    """Values each move of one position, in points."""

    def __init__(self, view: View) -> None:
        self.view, self.seat, self.seen = view, outlook.seat_of(view), view.seen
        self.danger = Danger(view)
        self.race = Race(view, self.danger.ready)
        self.laid_flies = view.seats[self.seat].laid_flies
        self.prospects = Prospects(view, self.race, self.danger.loss, self.laid_flies)
        self.after_discards = {} if view.offer else self.prospects.worth(view.hand, self.seen)

    def value(self, action: Action) -> float:
        if action is PASS:
            return self._pass()
        if action.meld is not None:
            return self._claim(action.meld)
        if action.tile is None:
            return self._lay_fly()
        if action.kind in _KONGS:
            return self._kong(_KONGS[action.kind], action.tile)
        return self.danger.after_discard(action.tile, self.after_discards[action.tile])

    def gains_by_locking(self, hand: Hand) -> bool:
        """Whether declaring ready adds points, on a wait too wide to be worth improving."""
        view, outs = self.view, 0
        score_waits = partial(
            view.rules.score_waits,
            hand,
            seat=self.seat,
            round=view.round,
            door=view.door,
            laid_flies=self.laid_flies,
        )
        plain, locked = score_waits(), score_waits(ready="declared")
        for tile, score in locked.items():
            if score.meets_minimum and score.fan > plain[tile].fan:
                outs += self.race.unseen[tile]
        return outs >= _OUTS_TO_LOCK

    def _pass(self) -> float:
        view, seats = self.view, self.view.rules.seats
        gone_round = (seats.index(view.turn) - seats.index(self.seat)) % len(seats) + 1
        lead = _LEAD * gone_round / len(seats)
        return self.prospects.worth(view.hand, self.seen, lead)[None]

    def _claim(self, meld: Meld) -> float:
        tile = _offered(self.view)
        worth = self.prospects.worth(_after_claim(self.view, meld), self.seen.remove(tile))
        # The claimed kind is not thrown straight back, which some tables forbid.
        return max((points for kind, points in worth.items() if kind != tile), default=0.0)

    def _kong(self, kind: str, tile: Tile) -> float:
        hand, seen = self.view.hand, self.seen
        kong = Meld((tile,) * COPIES, concealed=kind == "concealed")
        if kind == "exposed":
            hand, seen = _after_claim(self.view, kong), seen.remove(tile)
        elif kind == "concealed":
            hand = _declare(hand, kong.tiles, kong)
        else:
            melds = list(hand.melds)
            melds.remove(Meld((tile,) * 3))
            hand = _declare(Hand(hand.counts, melds, hand.bonus), [tile], kong)
        worth = self.prospects.worth(hand, seen, lead=1)[None]
        worth += kong_gain(self.view.rules, self.seat, kind)
        return self.danger.after_discard(tile, worth) if kind == "added" else worth

    def _lay_fly(self) -> float:
        prospects = Prospects(self.view, self.race, self.danger.loss, self.laid_flies + 1)
        return prospects.worth(self.view.hand.remove(FLY), self.seen.add(FLY), lead=1)[None]


def _is_progress(view: View, meld: Meld) -> bool:
    """Whether a claim gains a step or some fan. Any other only stiffens the hand."""
    before, after = view.hand, _after_claim(view, meld)
    if view.rules.shanten(after) < view.rules.shanten(before):
        return True
    goal, seat = outlook.goal_of(view, self_draw=False), outlook.seat_of(view)
    was, now = goal.shanten(before), goal.shanten(after)
    if was is not None and now is not None and now < was:
        return True
    return outlook.standing_fan(view, seat, after) > outlook.standing_fan(view, seat, before)


def _offered(view: View) -> Tile:
    assert view.offer is not None
    assert view.offer.tile is not None
    return view.offer.tile


def _after_claim(view: View, meld: Meld) -> Hand:
    return _declare(view.hand.add(_offered(view)), meld.tiles, meld)


def _declare(hand: Hand, tiles: Iterable[Tile], meld: Meld) -> Hand:
    counts = list(hand.counts)
    for tile in tiles:
        counts[tile] -= 1
    return Hand(counts, (*hand.melds, meld), hand.bonus)
