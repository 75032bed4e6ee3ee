"""Readings and their features, slowly, from the definitions; and random wins to try them on.

A group here is (faces, real tiles), and a reading is (shape, sorted concealed groups).
"""

from collections import Counter
from itertools import combinations, islice

from tests.reference.games import COPIES, FLY, SUITS, WONDERS, Declared, Held
from tests.reference.wins import groups_of, is_win, unrelated_kinds

FEATURES = (
    *("shape", "chows", "pungs", "unclaimed_pungs", "kongs", "claimed", "suits", "has_honours"),
    *("has_simples", "all_green", "nine_gates", "waits", "honour_pungs", "honour_pair"),
    *("won_in_pung", "two_sided"),
)
GREEN = {19, 20, 21, 23, 25, 32}


def readings(game, hand):
    if sum(hand.counts) % 3 != 2:
        return set()
    return {
        (shape, tuple(sorted(groups)))
        for shape in game.shapes_for(sum(hand.counts))
        for groups in _SHAPES[shape](game, hand)
    }


def _fill(offers, wanted, real, flies):
    """Each way to use up the tiles in `wanted[name]` groups out of `offers[name]`."""
    if not any(wanted.values()):
        yield ()
        return
    for name in +wanted:
        for faces in offers[name]:
            if real and real[0] not in faces:
                continue
            for taken in {part for n in range(len(faces) + 1) for part in combinations(faces, n)}:
                rest = Counter(real)
                rest.subtract(taken)
                left = flies - len(faces) + len(taken)
                if taken[:1] != real[:1] or min([left, *rest.values()]) < 0:
                    continue
                if not taken and faces == faces[:1] * 3:
                    continue
                still = wanted - Counter([name])
                for others in _fill(offers, still, tuple(sorted(rest.elements())), left):
                    yield ((faces, taken), *others)


def _split(hand, offers, **wanted):
    real = tuple(tile for tile in hand.tiles if tile != FLY)
    return _fill(offers, Counter(wanted), real, hand.counts[FLY])


def _faces(groups):
    return Counter(kind for faces, _ in groups for kind in faces)


def _standard(game, hand, lent=()):
    known = groups_of(game)
    offers = {"pair": known["pair"], "set": known["pung"] + known["chow"]}
    for groups in _split(hand, offers, pair=1, set=sum(hand.counts) // 3):
        if max((_faces(groups) + hand.declared_faces - Counter(lent)).values()) <= game.cap:
            yield groups


def _pairs(game, hand, triplets):
    for groups in _split(hand, groups_of(game), pair=7, pung=triplets):
        pairs = Counter(faces[0] for faces, _ in groups if len(faces) == 2)
        apart = all(len(faces) == 2 or faces[0] not in pairs for faces, _ in groups)
        if apart and max(pairs.values()) <= game.pairs_of_a_kind:
            yield groups


def _singles(hand, kind_sets):
    held = {tile for tile in hand.tiles if tile != FLY}
    for kinds in kind_sets:
        for doubled in kinds if held <= kinds else ():
            groups = [((k,) * (1 + (k == doubled)), (k,) * hand.counts[k]) for k in kinds]
            if all(len(real) <= len(faces) for faces, real in groups):
                yield groups


_SHAPES = {
    "standard": _standard,
    "seven_pairs": lambda game, hand: _pairs(game, hand, 0),
    "eight_pairs": lambda game, hand: _pairs(game, hand, 1),
    "thirteen_wonders": lambda _, hand: _singles(hand, [set(WONDERS)]),
    "sixteen_unrelated": lambda _, hand: _singles(hand, unrelated_kinds()),
}


def count_waits(game, hand, dead_waits):
    """Up to two. A dead wait is for a fifth real copy, which only sets and a pair can use."""
    waits = (
        kind
        for kind in game.kinds
        if (
            is_win(game, hand.plus(kind))
            if hand.physical[kind] < COPIES
            else dead_waits and any(_standard(game, hand.plus(kind), lent=[kind]))
        )
    )
    return len(list(islice(waits, 2)))


def features(hand, reading, win, waits, in_play=range(34)):
    """The features of a reading, once for each group that can hold the winning tile."""
    shape, groups = reading
    declared = [(tuple(sorted(d.real + d.stands_for)), not d.concealed) for d in hand.declared]
    everything = [(faces, False) for faces, _ in groups] + declared
    sets = [group for group in everything if len(group[0]) >= 3 and shape == "standard"]
    pungs = [(faces, claimed) for faces, claimed in sets if faces[0] == faces[1]]
    kinds = Counter(kind for faces, _ in everything for kind in faces)
    suits = {kind // 9 for kind in kinds if kind not in SUITS["z"]}
    pair = [faces[0] for faces, _ in groups if len(faces) == 2 and shape == "standard"]
    gates = [Counter(9 * s + int(rank) - 1 for rank in "1112345678999") for s in range(3)]
    flush = len({kind // 9 for kind in kinds}) == 1
    common = {
        "shape": shape,
        "chows": len(sets) - len(pungs),
        "pungs": len(pungs),
        "unclaimed_pungs": sum(not claimed for _, claimed in pungs),
        "kongs": sum(len(faces) == 4 for faces, _ in pungs),
        "claimed": sum(claimed for _, claimed in sets),
        "suits": min(len(suits), 2),
        "has_honours": any(kind in SUITS["z"] for kind in kinds),
        "has_simples": any(kind not in WONDERS for kind in kinds),
        "all_green": set(kinds) <= GREEN,
        "nine_gates": flush and not declared and any(gate <= kinds for gate in gates),
        "waits": min(waits, 2),
        "honour_pungs": tuple(sum(f[0] == kind for f, _ in pungs) for kind in SUITS["z"]),
        "honour_pair": pair[0] - 27 if pair and pair[0] in SUITS["z"] else None,
    }
    if win == FLY:
        yield {**common, "won_in_pung": False, "two_sided": False}
    for faces, real in groups:
        if win in real:
            is_set = len(faces) == 3 and shape == "standard"
            a, b = [kind for kind in faces if kind != win] if len(set(faces)) == 3 else (0, 0)
            yield {
                **common,
                "won_in_pung": is_set and faces[0] == faces[1],
                "two_sided": b == a + 1
                and a % 9 > 0
                and b % 9 < 8
                and {a - 1, b + 1} <= {*in_play},
            }


def random_win(game, rng, *, declare=0.2):
    """A whole hand of a random shape, in few kinds so that it tends to have many readings."""
    while True:
        shape = rng.choice(("standard", "standard", *game.shapes))
        groups = _random_groups(game, shape, rng)
        flies = rng.randint(0, game.flies)
        tiles, declared = [], []
        for faces in groups:
            if shape == "standard" and len(faces) == 3 and rng.random() < declare:
                declared.append(_random_declared(faces, flies > 0, rng))
                flies -= len(declared[-1].stands_for)
            else:
                tiles += faces
        rng.shuffle(tiles)
        tiles.sort(key=lambda kind: kind in game.kinds)
        hand = Held.of([FLY] * min(flies, len(tiles)) + tiles[flies:], declared)
        in_wall = all(held <= most for held, most in zip(hand.physical, game.supply, strict=True))
        if in_wall and max(hand.declared_faces.values(), default=0) <= game.cap:
            return hand


def _random_groups(game, shape, rng):
    if shape in ("thirteen_wonders", "sixteen_unrelated"):
        kinds = WONDERS if shape == "thirteen_wonders" else sorted(rng.choice(unrelated_kinds()))
        return [(kind,) for kind in (*kinds, rng.choice(kinds))]
    suits = rng.sample(game.suits, rng.choice((1, 2, 2, len(game.suits))))
    known = {
        name: [faces for faces in groups if any(faces[0] in SUITS[suit] for suit in suits)]
        for name, groups in groups_of(game).items()
    }
    if shape == "standard":
        sets = rng.choice((known["pung"], *[known["pung"] + known["chow"] * 2] * 3))
        return [rng.choice(known["pair"]), *rng.choices(sets, k=game.hand_size // 3)]
    return rng.choices(known["pair"], k=7) + rng.choices(known["pung"], k=shape == "eight_pairs")


def _random_declared(faces, may_use_fly, rng):
    if faces[0] == faces[1] and rng.random() < 0.3:
        return Declared(faces[:1] * COPIES, concealed=rng.random() < 0.5)
    if may_use_fly and rng.random() < 0.3:
        place = rng.randrange(3)
        return Declared(faces[:place] + faces[place + 1 :], (faces[place],))
    return Declared(faces)
