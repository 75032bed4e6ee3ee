"""Measures the expert, `danger` and `advise`, for the tables of the manual.

    python -m bench.strength play|danger|chances|advice GAME [--size N]

No fit has seen these walls, nor the bots of bench/rivals.py.
"""

import argparse
import functools
import itertools
import random

import numpy as np

import mjfast
from bench import rivals
from mjfast import Tile
from mjfast._table_views import pack_moves
from mjfast.table import Table, advise, compare, danger, expert_player, simple_player
from mjfast.table.guessing import infer

SEED = 501
PLAYERS = {
    "expert": expert_player,
    "simple": simple_player,
    **{name: getattr(rivals, name) for name in ("fan_aware", "flush_seeker", "defensive")},
}


def decisions(rules, player, seeds):
    """Each table and seat at which the player is about to move."""
    for seed in seeds:
        table = Table(rules, seed=seed, ask_everyone=False)
        while not table.finished:
            seat = table.pending[0]
            yield table, seat
            table.apply(player(table.view(seat), table.legal_actions(seat)), seat=seat)


def winning_tiles(table, seat):
    """The discards that the seat could win on, by the ruleset's own scoring."""
    view = table.view(seat)
    shown = view.seats[seat]
    scores = view.rules.score_waits(
        view.hand, seat=seat, round=view.round, laid_flies=shown.laid_flies, ready=shown.ready
    )
    counting = {tile for tile, score in scores.items() if score.meets_minimum}
    return counting - {*view.barred_wins, Tile("1j")} if not view.passed_win else set()


def area_under_curve(chances, happened):
    """How often a case that happened was given more chance than one that did not."""
    others = np.sort(chances[~happened])
    below = [np.searchsorted(others, chances[happened], side) for side in ("left", "right")]
    return float(np.mean(below) / len(others))


def check_danger(rules, player, hands):
    """Over every tile that the seat in turn holds: the mean danger over the real rate, and the AUC.

    Then how often another seat is ready: really, by `danger`, and in `Table.from_view`.
    """
    tiles, seats = [], []
    for number, (table, seat) in enumerate(decisions(rules, player, range(SEED, SEED + hands))):
        view = table.view(seat)
        if view.offer or number % 3:
            continue
        found, guess = danger(view), Table.from_view(view, seed=number)
        wins = set().union(*[winning_tiles(table, other) for other in found.ready])
        tiles += [(found.tiles[tile], tile in wins) for tile in set(view.hand.tiles)]
        seats += [
            (not rules.shanten(table.hand(other)), chance, not rules.shanten(guess.hand(other)))
            for other, chance in found.ready.items()
        ]
    chances, happened = np.array(tiles).T
    ratio = chances.mean() / happened.mean()
    return ratio, area_under_curve(chances, happened > 0), *np.mean(seats, axis=0)


def measure_play(rules, walls):
    for name, player in itertools.islice(PLAYERS.items(), 1, None):
        played = walls * (30 if name == "simple" else 1)  # It is compiled.
        gain = compare(rules, "expert", player, walls=played, seed=SEED).gain
        print(f"| {name} | {played:,} | {gain.mean:+.2f} | {gain.low:+.2f} to {gain.high:+.2f} |")


def measure_danger(rules, hands):
    print("| players | danger / real | AUC | ready | by danger | in from_view |")
    for name, player in PLAYERS.items():
        ratio, area, *ready = check_danger(rules, player, hands)
        print(f"| {name} | {ratio:.2f} | {area:.2f} |", *[f"{share:.0%} |" for share in ready])


def measure_chances(rules, hands, tables=8):
    """The chance to win that play-outs give the expert's move, beside what then happened.

    Only that move is played out, and the rows are grouped by the expert's own estimate, so that a
    few tables for each are enough.
    """
    rows, chance = [], random.Random(SEED)
    for seed in range(SEED, SEED + hands):
        moments = [
            (table.view(seat), table.legal_actions(seat), table)
            for table, seat in decisions(rules, expert_player, [seed])
        ]
        for view, actions, table in chance.sample(moments, min(3, len(moments))):
            inference = infer(view)
            move = pack_moves(inference.packed_view, [expert_player(view, actions)])
            if estimate := inference.estimates(move)[0]:
                said = np.mean([inference.play_out(seed, n, move)[1][0][1] for n in range(tables)])
                rows.append((estimate[1], said, view.seat in [w.seat for w in table.result.wins]))
    _, said, won = np.array(sorted(rows)).T
    for part in [*np.array_split(np.arange(len(said)), 3), np.arange(len(said))]:
        error = 1.96 * np.std(won[part] - said[part]) / len(part) ** 0.5
        print(f"| {len(part)} | {said[part].mean():.1%} | {won[part].mean():.1%} ± {error:.1%} |")


def advised(view, actions, playouts=None):
    """A player that follows the advice."""
    return advise(view, playouts=playouts, seed=SEED)[0].action if len(actions) > 1 else actions[0]


def measure_advice(rules, walls, playouts=16):
    player = functools.partial(advised, playouts=playouts)
    gain = compare(rules, player, "expert", walls=walls, seed=SEED).gain
    print(f"| {walls} | {gain.mean:+.2f} | {gain.low:+.2f} to {gain.high:+.2f} |")


def main():
    measures = {
        "play": measure_play,
        "danger": measure_danger,
        "chances": measure_chances,
        "advice": measure_advice,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=measures)
    parser.add_argument("game")
    parser.add_argument("--size", type=int, default=300, help="the walls or hands to play")
    args = parser.parse_args()
    measures[args.what](mjfast.ruleset(args.game), args.size)


if __name__ == "__main__":
    main()
