"""A win is a partition of the tiles into the groups of a shape, with Fly filling the gaps."""

from collections import Counter
from functools import cache
from itertools import combinations, product

from tests.reference.games import FLY, KINDS, SUITS, WONDERS


def is_win(game, hand):
    return any(has_shape(game, hand, shape) for shape in game.shapes_for(sum(hand.counts)))


def has_shape(game, hand, shape):
    return sum(hand.counts) % 3 == 2 and SHAPES[shape](game, hand)


@cache
def groups_of(game):
    """The faces of every pair, pung and chow that the wall can make."""
    starts = [kind for kind in game.kinds if kind not in SUITS["z"] and kind % 9 < 7]
    return {
        "pair": [(kind,) * 2 for kind in game.kinds],
        "pung": [(kind,) * 3 for kind in game.kinds],
        "chow": [(k, k + 1, k + 2) for k in starts if {k + 1, k + 2} <= set(game.kinds)],
    }


@cache
def _groups_holding(game, lowest, names):
    """(faces, real tiles) of each group whose lowest real tile is `lowest`; None for all Fly."""
    found = []
    for name in names:
        for faces in groups_of(game)[name]:
            choices = {real for n in (1, 2, 3) for real in combinations(faces, n)}
            if lowest is not None:
                found += [(faces, real) for real in sorted(choices) if real[0] == lowest]
            else:
                found.append((faces, ()))
    return found


def _without(tiles, taken):
    rest = list(tiles)
    for tile in taken:
        if tile not in rest:
            return None
        rest.remove(tile)
    return rest


def partitions(game, real, flies, pairs, sets, set_names):
    """Each way to split sorted real tiles and Fly into that many pairs and sets, as faces."""
    if not pairs and not sets:
        yield ()
        return
    names = ("pair",) * (pairs > 0) + set_names * (sets > 0)
    for faces, taken in _groups_holding(game, real[0] if real else None, names):
        flies_left = flies - (len(faces) - len(taken))
        if flies_left >= 0 and (rest := _without(real, taken)) is not None:
            left = (pairs - 1, sets) if len(faces) == 2 else (pairs, sets - 1)
            for others in partitions(game, rest, flies_left, *left, set_names):
                yield (faces, *others)


def _split(game, hand, pairs, sets, set_names):
    real = [tile for tile in hand.tiles if tile != FLY]
    return partitions(game, real, hand.counts[FLY], pairs, sets, set_names)


def _standard(game, hand):
    return any(
        max((Counter(sum(groups, ())) + hand.declared_faces).values()) <= game.cap
        for groups in _split(game, hand, 1, sum(hand.counts) // 3, ("pung", "chow"))
    )


def _pairs_and_triplets(game, hand, triplets):
    for groups in _split(game, hand, 7, triplets, ("pung",)):
        pairs = Counter(faces[0] for faces in groups if len(faces) == 2)
        triplet_apart = all(faces[0] not in pairs for faces in groups if len(faces) == 3)
        if triplet_apart and max(pairs.values()) <= game.pairs_of_a_kind:
            return True
    return False


def _one_of_each_and_one_doubled(hand, kind_sets):
    held = {kind for kind in range(KINDS) if hand.counts[kind]}
    doubled = sum(hand.counts[:KINDS]) - len(held)
    return doubled <= 1 and any(held <= kinds for kinds in kind_sets)


@cache
def unrelated_kinds():
    """The seven honours and three tiles of each suit, at least three apart."""
    spread = [
        [(a, b, c) for a, b, c in combinations(SUITS[suit], 3) if b - a >= 3 and c - b >= 3]
        for suit in "mps"
    ]
    return [{*m, *p, *s, *SUITS["z"]} for m, p, s in product(*spread)]


SHAPES = {
    "standard": _standard,
    "seven_pairs": lambda game, hand: _pairs_and_triplets(game, hand, 0),
    "eight_pairs": lambda game, hand: _pairs_and_triplets(game, hand, 1),
    "thirteen_wonders": lambda _, hand: _one_of_each_and_one_doubled(hand, [set(WONDERS)]),
    "sixteen_unrelated": lambda game, hand: _one_of_each_and_one_doubled(
        hand, (kinds for kinds in unrelated_kinds() if kinds.issubset(game.kinds))
    ),
}
