"""Plays the advice of `win_chances` on real walls, and compares its wins with what it reported.

python -m bench.advice [--hands N] [--detours D] [game ...]
"""

import argparse
import statistics
from random import Random

import mjfast
from mjfast import Hand
from mjfast.tiles import FLY
from tests.played import played_positions

DRAWS = 8


def unseen_tiles(rules, hand, seen):
    tiles = [tile for tile, copies in enumerate(rules.supply) for _ in range(copies)]
    tiles += rules.bonus_tiles
    for shown in (hand, seen):
        for tile in (*shown.tiles, *shown.bonus, *(t for meld in shown.melds for t in meld.tiles)):
            tiles.remove(tile)
    return tiles


def wins(goal, hand, tile):
    """By `score`, so that the goal does not mark its own work."""
    rules, drawn = goal.rules, hand.add(tile)
    if not rules.is_win(drawn):
        return False
    return not rules.items or (
        rules.score(drawn, win=tile, seat=goal.seat, self_draw=True).meets_minimum
    )


def play(goal, hand, seen, detours, random, draws=DRAWS):
    """The chance first reported, and the share of the walls like this one that then won.

    It asks again after every draw. Rather than stop at a win, it counts the share of the wall that
    would win and draws from the rest, which leaves the mean as it is and removes most of the noise.
    """
    wall = unseen_tiles(goal.rules, hand, seen)
    gone, reported, alive = [*seen.tiles, *seen.bonus], None, 1.0
    gone += [tile for meld in seen.melds for tile in meld.tiles]
    for left in range(draws, 0, -1):
        best = goal.win_chances(hand, left, seen=Hand.from_tiles(gone), detours=detours)[0]
        reported = best.win if reported is None else reported
        hand = hand.remove(best.tile)
        gone.append(best.tile)
        random.shuffle(wall)
        while wall[-1] > FLY:
            hand = hand.add(wall.pop())
        playing = [tile for tile in wall if tile <= FLY]
        winners = {tile for tile in set(playing) if wins(goal, hand, tile)}
        others = [tile for tile in playing if tile not in winners]
        alive *= len(others) / len(playing)
        if not others:
            break
        wall.remove(others[-1])
        hand = hand.add(others[-1])
    return reported, 1 - alive


def measure(rules, hands, detours):
    """The mean chance reported, the mean won, and the standard error of their difference."""
    random, results = Random(1), []
    goal = rules.goal(seat="S")
    positions = [
        (hand, seen)
        for hand, seen, _ in played_positions(rules, 4 * hands)
        if goal.shanten(hand) in (0, 1, 2)
        and sum(tile <= FLY for tile in unseen_tiles(rules, hand, seen)) >= 3 * DRAWS
    ]
    for hand, seen in random.sample(positions, hands):
        results.append(play(goal, hand, seen, detours, random))
    reported, won = map(statistics.mean, zip(*results, strict=True))
    return reported, won, statistics.stdev(b - a for a, b in results) / hands**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=[rules.name for rules in mjfast.RULESETS])
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--detours", type=int, help="by default, as deep as win_chances goes")
    args = parser.parse_args()
    for name in args.games:
        reported, won, error = measure(mjfast.ruleset(name), args.hands, args.detours)
        print(f"{name}: reported {reported:.2%}, won {won:.2%} ± {error:.2%}", flush=True)


if __name__ == "__main__":
    main()
