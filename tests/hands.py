"""Every combination of house rules, and seeded hands that crowd the awkward corners."""

import random
from dataclasses import asdict
from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st

from tests.reference.games import (
    FLY,
    GAMES,
    SUITS,
    WONDERS,
    Declared,
    Held,
    game_named,
)
from tests.reference.wins import groups_of, unrelated_kinds

PAIRS = ("off", "distinct", "quads")
SWITCH = (False, True)
_JOKERS = {"flies": range(5), "fifth_copy": SWITCH}
_FOURTEEN = {"seven_pairs": PAIRS, "thirteen_wonders": SWITCH, **_JOKERS}
SHAPE_RULES = {
    "taiwan": {"eight_pairs": PAIRS, "sixteen_unrelated": SWITCH, **_JOKERS},
    "malaysia4": _FOURTEEN,
    "malaysia3": {"north": SWITCH, **_FOURTEEN},
    "riichi": _FOURTEEN,
}
EVERY_GAME = [
    game_named(name, **dict(zip(rules, values, strict=True)))
    for name, rules in SHAPE_RULES.items()
    for values in product(*rules.values())
]
# Each value of each house rule, alone and beside the others that it can disturb.
CHOSEN_GAMES = [
    *GAMES.values(),
    game_named("taiwan", eight_pairs="quads", sixteen_unrelated=True),
    game_named("taiwan", eight_pairs="distinct", sixteen_unrelated=True, flies=4),
    game_named("taiwan", eight_pairs="quads", flies=3, fifth_copy=False),
    game_named("malaysia4", seven_pairs="quads", thirteen_wonders=False, flies=1),
    game_named("malaysia3", north=False),
    game_named("malaysia3", fifth_copy=False),
    game_named("malaysia3", seven_pairs="distinct", north=False, flies=0),
    game_named("riichi", flies=4),
    game_named("riichi", flies=2, fifth_copy=False),
]
THREE_PLAYER_RIICHI = "19m123456789p123456789s1234567z"
# Short suits with tables of their own and without, walls too small for those, and up to eight Fly.
OTHER_WALLS = [
    game_named("riichi", tiles=THREE_PLAYER_RIICHI),
    game_named("riichi", tiles="2345678m2345678p2345678s", flies=8),
    game_named("malaysia3", flies=8),
    game_named("malaysia3", flies=7, fifth_copy=False, tiles="12345p1234567z"),
    game_named("malaysia4", tiles="124578m123p9s12z", seven_pairs="quads"),
    game_named("riichi", tiles="1234567z"),
    game_named("taiwan", tiles="123456789p", eight_pairs="distinct", flies=5),
    game_named("taiwan", tiles="14589m258p123456789s1234567z", sixteen_unrelated=True),
]


def house_rules(game):
    """The house rules in which a game differs from its default."""
    default = asdict(GAMES[game.name])
    return {rule: value for rule, value in asdict(game).items() if value != default[rule]}


def label(game):
    return ",".join([game.name, *(f"{rule}={value}" for rule, value in house_rules(game).items())])


def sizes(game, remainder=None):
    """The legal numbers of concealed tiles, longest first."""
    return [n for n in range(game.hand_size, 0, -1) if n % 3 and remainder in (None, n % 3)]


def _favoured_kinds(rng, game):
    """A few kinds to build from, so that they pile up into four alike and tangled runs."""
    suit = SUITS[rng.choice([suit for suit in game.suits if suit != "z"])]
    choices = [
        suit[:4],
        suit[-4:],
        suit,
        [*suit[-3:], *range(suit.stop, suit.stop + 3)],  # a run must not cross into the next suit
        [*suit[2:6], *SUITS["z"][2:5]],
        [suit[0], suit[-1], *SUITS["z"]],
        SUITS["z"],
        WONDERS,
        game.kinds,
    ]
    return [kind for kind in rng.choice(choices) if kind in game.kinds] or list(game.kinds)


def _set_around(rng, game, kind):
    chows = [chow for chow in groups_of(game)["chow"] if kind in chow]
    return rng.choice([(kind,) * 3, *chows])


def _declare(rng, game, favoured, left, room):
    """A chow, pung or kong from the tiles `left`, within the `room` for each kind's faces."""
    kind = rng.choice(favoured)
    faces = (kind,) * 4 if rng.randrange(4) == 0 else _set_around(rng, game, kind)
    if any(faces.count(face) > min(left[face], room[face]) for face in faces):
        faces = (next(kind for kind in game.kinds if min(left[kind], room[kind]) >= 3),) * 3
    most_flies = 0 if len(faces) == 4 else min(left[FLY], 2 if faces[0] == faces[1] else 1)
    real = list(faces)
    stands_for = [real.pop(rng.randrange(len(real))) for _ in range(rng.randint(0, most_flies))]
    for tile in real + [FLY] * len(stands_for):
        left[tile] -= 1
    for face in faces:
        room[face] -= 1
    return Declared(tuple(real), tuple(stands_for), len(faces) == 4 and rng.randrange(2) == 1)


def _wish(rng, game, favoured, size):
    """Tiles for a win of some shape, or for clumps, with no regard for what the wall holds."""
    shape = rng.choice(["clumps", "standard", *game.shapes_for(size)])
    if shape == "clumps":
        clumps = [(rng.choice(favoured), rng.choice([4, 1, 1, 2, 3])) for _ in range(size)]
        return [kind for kind, copies in clumps for _ in range(copies)][:size]
    if shape == "standard":
        sets = [_set_around(rng, game, rng.choice(favoured)) for _ in range(size // 3)]
        return [*sum(sets, ()), *[rng.choice(favoured)] * 2]
    if "pairs" in shape:
        kinds = [*favoured, *rng.sample(game.kinds, min(8, len(game.kinds)))]
        kinds = rng.sample(kinds + kinds[: rng.randrange(5)], 8)
        return kinds[:7] * 2 + kinds[7:] * (game.hand_size - 14)
    kinds = sorted(WONDERS if shape == "thirteen_wonders" else rng.choice(unrelated_kinds()))
    return [*kinds, rng.choice(kinds)]


def awkward_hand(rng, game, size, declared=0):
    """`size` concealed tiles at or near a win, rich in four alike, edges and Fly."""
    favoured = _favoured_kinds(rng, game)
    left, room = list(game.supply), [game.cap] * FLY
    sets = [_declare(rng, game, favoured, left, room) for _ in range(declared)]
    wished = _wish(rng, game, favoured, size)
    if len(wished) > size:
        wished.pop(rng.randrange(len(wished)))
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3, 6, 20])):
        wished[rng.randrange(size)] = rng.choice(rng.choice([favoured, game.kinds]))
    for _ in range(rng.randint(0, game.flies)):
        wished[rng.randrange(size)] = FLY
    tiles = []
    for tile in wished:
        if not left[tile]:
            tile = FLY if left[FLY] else rng.choice([kind for kind in game.kinds if left[kind]])
        left[tile] -= 1
        tiles.append(tile)
    return Held.of(tiles, sets)


def any_hand(rng, game, remainder=None):
    """An awkward hand that is whole and concealed, or has declared sets, or is short."""
    legal = sizes(game, remainder)
    size = rng.choice(rng.choice([[n for n in legal if n >= game.hand_size - 1], legal]))
    missing = (game.hand_size - size) // 3
    return awkward_hand(rng, game, size, rng.choice([missing, rng.randint(0, missing)]))


def some_unheld(rng, game, hand, most):
    """Up to `most` of the tiles that the hand leaves in the wall."""
    left = Held(tuple(n - held for n, held in zip(game.supply, hand.physical, strict=True))).tiles
    return Held.of(rng.sample(left, rng.randint(0, min(most, len(left)))))


def hands(game, remainder=None):
    """`any_hand` as a Hypothesis strategy."""
    return st.randoms(note_method_calls=False).map(lambda rng: any_hand(rng, game, remainder))


def seeded(*seeds):
    return random.Random(repr(seeds))


@cache
def awkward_rows(game, n, row_sizes):
    """A read-only (n, 35) array of concealed awkward hands, each of one of the sizes."""
    rng = seeded(label(game), n, row_sizes)
    made = [awkward_hand(rng, game, rng.choice(row_sizes)).counts for _ in range(n)]
    rows = np.array(made, np.uint8)
    rows.flags.writeable = False
    return rows
