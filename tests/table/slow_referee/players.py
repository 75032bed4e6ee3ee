"""The simple player, by the public calls."""

from mjfast.table import Action, View
from mjfast.table.actions import PASS, WIN
from mjfast.tiles import COPIES
from tests.table.slow_referee.legality import DISCARDS

_NO_SET = ("discard", "pass", "lay_fly", "ready")


def simple_player(view, actions):
    if actions[0] is WIN or len(actions) == 1:
        return actions[0]
    for action in actions:
        if action.kind == "swap" or (action.kind not in _NO_SET and _is_worth_it(view, action)):
            return action
    if PASS in actions:
        return PASS
    options = view.rules.discard_options(view.hand, seen=view.seen)
    legal = (option for option in options if DISCARDS[option.tile] in actions)
    return DISCARDS[min(legal, key=lambda one: (one.shanten, -one.outs, one.tile)).tile]


def _is_worth_it(view: View, action: Action) -> bool:
    counts = list(view.hand.counts)
    before = view.rules.shanten(counts)
    if view.offer is not None and view.offer.tile is not None:
        counts[view.offer.tile] += 1
    if action.meld is not None:
        for tile in action.meld.tiles:
            counts[tile] -= 1
        return view.rules.shanten(counts) < before
    assert action.tile is not None
    counts[action.tile] -= 1 if action.kind == "added_kong" else COPIES
    return view.rules.shanten(counts) <= before
