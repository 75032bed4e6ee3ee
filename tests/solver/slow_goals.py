"""Goals and chances, slowly, from their definitions. Only `score` is trusted."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from mjfast import Hand, HandError, Meld, Tile

FLY = 34


def changed(counts, tile, step):
    return (*counts[:tile], counts[tile] + step, *counts[tile + 1 :])


def discards(counts):
    return [tile for tile in range(FLY) if counts[tile]] or [FLY]


def every_shape(kinds, size):
    """The counts of all the sets and a pair of that size, however many copies they need."""
    sets = [(kind,) * 3 for kind in kinds]
    sets += [(kind, kind + 1, kind + 2) for kind in kinds if kind < 27 and kind % 9 < 7]
    sets = [tiles for tiles in sets if set(tiles) <= set(kinds)]
    return {
        tuple(sorted(sum(chosen, (pair, pair))))
        for chosen in combinations_with_replacement(sets, size // 3)
        for pair in kinds
    }


class SlowGoal:
    """Scores every win that a hand with some declared sets could come to."""

    def __init__(self, goal, hand):
        self.goal, self.rules, self.melds = goal, goal.rules, hand.melds
        declared = Counter(tile for meld in hand.melds for tile in meld.tiles)
        supply = (*self.rules.supply, 0)
        self.supply = [supply[tile] - declared[tile] for tile in range(FLY + 1)]
        self.size = sum(hand.counts) // 3 * 3 + 2
        self.score = cache(self._score)
        self.ready_hands = cache(self._ready_hands)
        self.reach = cache(self._reach)

    def _score(self, counts, tile, bonus):
        """The score of a win that counts, or None."""
        goal = self.goal
        try:
            score = self.rules.score(
                Hand(counts, melds=self.melds, bonus=bonus),
                win=Tile(tile),
                seat=goal.seat,
                round=goal.round,
                self_draw=goal.self_draw or tile == FLY,
            )
        except HandError:
            return None
        has_item = goal.item is None or any(line.key == goal.item for line in score.breakdown)
        return score if score.fan >= goal.fan and has_item else None

    def _ready_hands(self, bonus):
        """{concealed tiles: their waits that count}."""
        wins = every_shape([kind for kind in range(FLY) if self.rules.supply[kind]], self.size)
        for _ in range(self.supply[FLY]):
            wins |= {(*win[:at], *win[at + 1 :], FLY) for win in wins for at in range(self.size)}
        ready = {}
        for win in wins:
            counts = tuple(map(win.count, range(FLY + 1)))
            if all(count <= copies for count, copies in zip(counts, self.supply, strict=True)):
                for tile in set(win):
                    if self.score(counts, tile, bonus):
                        ready.setdefault(changed(counts, tile, -1), set()).add(tile)
        return [
            (Counter(dict(enumerate(counts))) + Counter(), waits) for counts, waits in ready.items()
        ]

    def _reach(self, counts, bonus):
        """The shanten of 3k+1 tiles, and their useful tiles."""
        nearest, useful = None, set()
        for ready, waits in self.ready_hands(bonus):
            if ready[FLY] < counts[FLY]:
                continue
            missing = {tile: n - counts[tile] for tile, n in ready.items() if n > counts[tile]}
            distance = sum(missing.values())
            if nearest is None or distance < nearest:
                nearest, useful = distance, set()
            if distance == nearest:
                useful.update(missing or waits)
        return nearest, useful

    def shanten(self, hand):
        counts, bonus = hand.counts, hand.bonus
        if sum(counts) % 3 == 1:
            return self.reach(counts, bonus)[0]
        if any(self.score(counts, tile, bonus) for tile in range(FLY + 1) if counts[tile]):
            return -1
        after = [self.reach(changed(counts, tile, -1), bonus)[0] for tile in discards(counts)]
        return min((shanten for shanten in after if shanten is not None), default=None)


class SlowChances:
    """Follows every tile out of a real wall.

    `reach(counts, bonus)` gives shanten and useful tiles, and `gain(counts, tile, bonus)` the
    points of a win. With `detours`, any tile may be kept and any discarded. An outcome is (win,
    ready, points), and `aim` says which place of it the play maximises.
    """

    def __init__(self, reach, gain, *, detours=False, aim=0):
        self.reach, self.gain, self.detours, self.aim = reach, gain, detours, aim
        self.waiting = cache(self._waiting)

    def choices(self, counts, bonus):
        after = {tile: changed(counts, tile, -1) for tile in discards(counts)}
        shanten = {tile: self.reach(hand, bonus)[0] for tile, hand in after.items()}
        nearest = min((value for value in shanten.values() if value is not None), default=None)
        return {tile: after[tile] for tile in after if self.detours or shanten[tile] == nearest}

    def _waiting(self, counts, bonus, wall, bonus_wall, draws):
        shanten, useful = self.reach(counts, bonus)
        if not draws:
            return 0, shanten == 0, 0
        outcomes = []
        for tile in bonus_wall:
            rest = tuple(other for other in bonus_wall if other != tile)
            outcomes.append(
                (1, self.waiting(counts, tuple(sorted((*bonus, tile))), wall, rest, draws))
            )
        for tile, copies in enumerate(wall):
            if not copies:
                continue
            drawn, later = (
                changed(counts, tile, 1),
                (changed(wall, tile, -1), bonus_wall, draws - 1),
            )
            if shanten == 0 and tile in useful:
                outcomes.append((copies, (1, 1, self.gain(drawn, tile, bonus))))
                continue
            is_kept = self.detours or tile in useful or tile == FLY
            hands = self.choices(drawn, bonus).values() if is_kept else [counts]
            options = [self.waiting(hand, bonus, *later) for hand in hands]
            outcomes.append((copies, max(options, key=lambda o: (round(o[self.aim], 13), o[1]))))
        tiles = sum(wall) + len(bonus_wall)
        win, ready, points = (sum(n * o[place] for n, o in outcomes) / tiles for place in range(3))
        return win, 1 if shanten == 0 else ready, points

    def outcomes(self, hand, wall, draws, bonus_wall=()):
        """By discard, or under None for 3k+1 tiles."""
        counts, bonus = hand.counts, hand.bonus
        hands = self.choices(counts, bonus) if sum(counts) % 3 == 2 else {None: counts}
        return {
            tile: self.waiting(after, bonus, tuple(wall), tuple(bonus_wall), draws)
            for tile, after in hands.items()
        }


def exposed_hand(rules, random, concealed):
    """A hand with so many concealed tiles. Few kinds are favoured, so that copies run out."""
    kinds = [kind for kind in range(FLY) if rules.supply[kind]]
    suit = random.choice([first for first in (0, 9, 18) if any(rules.supply[first:][:9])])
    favoured = random.choice(
        [
            kinds,
            [kind for kind in kinds if kind >= 27 or kind // 9 == suit // 9],
            random.sample(kinds, 6),
        ]
    )
    flies = [FLY] * rules.options["flies"]
    while True:
        melds = []
        for _ in range((rules.hand_size - concealed) // 3):
            kind, form = random.choice(favoured), random.random()
            if form < 0.15:
                melds.append(Meld([kind] * 4, concealed=form < 0.1))
                continue
            tiles = (
                [kind, kind + 1, kind + 2]
                if form < 0.6 and kind < 27 and kind % 9 < 7
                else [kind] * 3
            )
            if flies and random.random() < 0.2:
                melds.append(Meld([*tiles[:2], FLY], stands_for=[tiles[2]]))
            else:
                melds.append(Meld(tiles))
        tiles = random.sample(favoured * 4 + flies * random.choice([1, 3]), concealed)
        bonus = random.sample(rules.bonus_tiles, min(random.randrange(4), len(rules.bonus_tiles)))
        try:
            return rules.validate(Hand.from_tiles(tiles + bonus, melds=melds))
        except HandError:
            continue
