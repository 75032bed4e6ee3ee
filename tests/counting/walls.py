"""Small walls, made by seeing nearly every tile, and every draw from them."""

import contextlib
from dataclasses import dataclass

import mjfast
from mjfast import Hand, HandError, ruleset
from tests.hands import CHOSEN_GAMES, seeded
from tests.reference import visiting
from tests.reference.games import FLY, KINDS, WONDERS, spell
from tests.routes import rules_of

RULESETS = [
    *map(rules_of, CHOSEN_GAMES),
    ruleset("riichi", tiles="19m123456789p123456789s1234567z"),
    ruleset("riichi", tiles="1235689m2468p17z"),
    ruleset("riichi", tiles="123m12z"),
    ruleset("riichi", tiles="1234m19p1234z", seven_pairs="quads", flies=8),
    ruleset("riichi", tiles="19m19p789s12345z", flies=5, fifth_copy=False),
    ruleset("malaysia3", flies=8),
    ruleset("taiwan", tiles="12345m3456p12z", eight_pairs="quads", flies=6, fifth_copy=False),
    ruleset("taiwan", tiles="12479m123456789p258s1234567z", sixteen_unrelated=True, flies=2),
]


@dataclass
class SmallWall:
    rules: mjfast.Ruleset
    size: int
    holding: Hand
    left: list

    @property
    def seen(self):
        in_sets = [tile for meld in self.holding.melds for tile in meld.tiles]
        return [
            copies - self.left[tile] - self.holding.counts[tile] - in_sets.count(tile)
            for tile, copies in enumerate(self.rules.supply)
        ]

    @property
    def arguments(self):
        return {"size": self.size, "holding": self.holding, "seen": self.seen}

    def hands(self):
        """Each hand that can be drawn, and its ways."""
        for tiles, ways in visiting.draws(self.left, self.size - self.holding.size):
            counts = list(self.holding.counts)
            for tile in tiles:
                counts[tile] += 1
            yield Hand(counts, melds=self.holding.melds), ways


def _set_around(rng, kinds, kind):
    starts = [low for low in range(kind - 2, kind + 1) if 0 <= low < 27 and low % 9 < 7]
    chows = [[low, low + 1, low + 2] for low in starts if {low, low + 1, low + 2} <= set(kinds)]
    return rng.choice([[kind] * 3, *chows])


def _declare(rng, rules, kinds, favoured, sets):
    """Text for so many sets, some of them kongs or with a Fly."""
    declared = []
    while len(declared) < sets:
        faces = _set_around(rng, kinds, rng.choice(rng.choice([favoured, favoured, kinds])))
        with_fly = f"{spell(faces[1:])}1j={spell(faces[:1])}"
        text = rng.choice([spell(faces), spell(faces[:1] * 4), with_fly])
        with contextlib.suppress(HandError):
            rules.shanten("".join(declared) + f"[{text}]" + spell([rng.choice(kinds)]))
            declared.append(f"[{text}]")
        if rng.randrange(50) == 0:  # a tiny wall may have no room for one more
            declared.clear()
    return "".join(declared)


def _wish(rng, rules, kinds, favoured):
    """Tiles at or near some shape, with no regard for what the wall holds."""
    shape = rng.choice(["standard", "clumps", *rules.shapes])
    if shape == "standard":
        sets = [_set_around(rng, kinds, rng.choice(favoured)) for _ in range(5)]
        return [rng.choice(favoured)] * 2 + [tile for tiles in sets for tile in tiles]
    if shape == "clumps" or "pairs" in shape:
        clumps = [4, 1, 1, 2, 3] if shape == "clumps" else [2] * 9 + [1, 3, 4]
        return [kind for kind in rng.sample(kinds, len(kinds)) for _ in range(rng.choice(clumps))]
    apart = [(0, 3, 6), (0, 3, 8), (1, 4, 7), (1, 5, 8), (2, 5, 8)]
    unrelated = [9 * suit + rank for suit in range(3) for rank in rng.choice(apart)]
    singles = WONDERS if shape == "thirteen_wonders" else [*unrelated, *range(27, KINDS)]
    return [rng.choice(singles), *rng.sample(singles, len(singles))]


def small_wall(rng, rules, size, sets=0, drawn=4, spare=7):
    """A hand that lacks `drawn` tiles, with those and a few `spare` ones left in the wall."""
    kinds = [kind for kind in range(KINDS) if rules.supply[kind]]
    first = rng.randrange(len(kinds))
    favoured = (kinds * 2)[first : first + rng.choice([3, 6, 12])]
    melds = Hand.parse(_declare(rng, rules, kinds, favoured, sets)).melds if sets else ()
    wall = [tile for tile, copies in enumerate(rules.supply) for _ in range(copies)]
    for tile in (tile for meld in melds for tile in meld.tiles):
        wall.remove(tile)
    wished = [FLY] * rng.choice([0, 0, 1, 2, 8]) + _wish(rng, rules, kinds, favoured)
    wished = wished[: max(size - 3 * sets - rng.choice([0, 0, 0, 1, 2, 5]), 0)]
    tiles = []
    while len(tiles) < size - 3 * sets + spare and wall:
        tile = wished.pop() if wished else rng.choice(rng.choice([favoured, wall, wall]))
        if tile in wall:
            wall.remove(tile)
            tiles.append(tile)
    concealed = min(size - 3 * sets, len(tiles))
    hand = rng.sample(tiles[:concealed], concealed)
    held, left = hand[drawn:], hand[:drawn] + tiles[concealed:]
    holding = Hand([held.count(tile) for tile in range(FLY + 1)], melds=melds)
    return SmallWall(rules, concealed + 3 * sets, holding, [left.count(t) for t in range(FLY + 1)])


def small_walls(rules, remainder, repeats):
    """Whole concealed hands, short ones and ones with sets; holding most of the tiles, or none."""
    rng = seeded(repr(rules), remainder, repeats)
    size = rules.hand_size - 2 + remainder
    for _ in range(repeats):
        for _ in range(4):
            yield small_wall(rng, rules, size)
        yield small_wall(rng, rules, size, drawn=size, spare=2)
        yield small_wall(rng, rules, size - 3 * rng.randint(1, 4), spare=6)
        if sum(rules.supply) > 30:
            yield small_wall(rng, rules, size, sets=rng.randint(1, 4))
    if sum(rules.supply) <= 30:
        yield small_wall(rng, rules, size, sets=1)
