"""Shanten, waits, useful tiles and discards of one hand."""

from functools import reduce

from tests.reference.games import FLY, SUITS, Held
from tests.reference.shapes import goal, join, lacks, suit_rule
from tests.reference.wins import is_win

NOTHING = Held.of(())


def shanten(game, hand, shape=None):
    """The fewest tiles lacking to any legal winning hand, less one. Each Fly supplies one."""
    shapes = [shape] if shape else game.shapes_for(sum(hand.counts))
    return min(_lacking(game, hand, name) for name in shapes) - hand.counts[FLY] - 1


def _lacking(game, hand, shape):
    whole = goal(shape, sum(hand.counts))
    faces = hand.declared_faces
    by_suit = [
        lacks(suit_rule(game, shape, suit, faces), hand.counts[kinds.start : kinds.stop], whole[0])
        for suit, kinds in SUITS.items()
    ]
    return reduce(lambda left, right: join(left, right, whole), by_suit)[whole]


def drawable(game, hand):
    return [kind for kind, held in enumerate(hand.physical) if held < game.supply[kind]]


def waits(game, hand):
    return tuple(kind for kind in drawable(game, hand) if is_win(game, hand.plus(kind)))


def useful_tiles(game, hand, seen=NOTHING):
    now = shanten(game, hand)
    return {
        kind: game.supply[kind] - hand.physical[kind] - seen.physical[kind]
        for kind in drawable(game, hand)
        if shanten(game, hand.plus(kind)) < now
    }


def discardable(hand):
    """A Fly may go only when the concealed tiles are all Fly."""
    return sorted(set(hand.tiles) - {FLY}) or [FLY]


def discard_options(game, hand, seen=NOTHING):
    """(tile, shanten, useful tiles, outs) for each discard, best first."""
    options = []
    for kind in discardable(hand):
        rest = hand.plus(kind, -1)
        useful = useful_tiles(game, rest, seen.plus(kind))  # the discard cannot be drawn again
        options.append((kind, shanten(game, rest), useful, sum(useful.values())))
    return sorted(options, key=lambda option: (not option[3], option[1], -option[3], option[0]))
