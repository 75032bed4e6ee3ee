"""Fits how far the expert's estimates are from what play-outs find, which `advise` weighs them by.

    python -m bench.fit_advice taiwan

The error of a move's estimated lag is taken to have the variance floor² + (share × lag)². Both
numbers are geometric means over their likelihood, given the known noise of the play-outs. Too much
doubt would let that noise overrule the expert.
"""

import argparse
import itertools
import math

import numpy as np

import mjfast
from bench.fit_expert import HOUSE_RULES, store
from bench.strength import decisions
from mjfast.bots.advice import try_moves
from mjfast.expert import expert_for
from mjfast.table import expert_player
from mjfast.table.compiled import compile_rules

MOST_LAG = 0.25  # in modest wins: a move further behind is never a rival


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=HOUSE_RULES)
    parser.add_argument("--positions", type=int, default=40)
    parser.add_argument("--playouts", type=int, default=200)
    args = parser.parse_args()
    rules = mjfast.ruleset(args.game)
    scale, rows = expert_for(compile_rules(rules)).scale, []
    choices = (
        table.view(seat)
        for table, seat in decisions(rules, expert_player, itertools.count())
        if len(table.legal_actions(seat)) > 1 and str(table.legal_actions(seat)[0]) != "win"
    )
    for seed, view in enumerate(itertools.islice(choices, 0, 23 * args.positions, 23)):
        trials, _ = try_moves(view, args.playouts, seed, threads=1, errors_behind=math.inf)
        rows += [(t.expected.points, t.found.points, math.sqrt(t.noise)) for t in trials[1:]]
    expected, found, noise = np.array([row for row in rows if -row[0] < MOST_LAG * scale]).T / scale

    def surprise(numbers):
        variance = numbers[0] ** 2 + (numbers[1] * expected) ** 2 + noise**2
        return (np.log(variance) + (found - expected) ** 2 / variance).sum()

    grid = np.array(list(itertools.product(np.geomspace(0.002, 0.1), np.geomspace(0.02, 1))))
    surprises = np.array([surprise(numbers) for numbers in grid])
    likelihoods = np.exp((surprises.min() - surprises) / 2)
    doubt = np.exp(np.average(np.log(grid), axis=0, weights=likelihoods))
    print(f"{len(found)} moves: floor {doubt[0]:.3f}, share {doubt[1]:.2f}")
    print(f"mean lag: expected {-expected.mean():.4f}, found {-found.mean():.4f}")
    store(args.game, {"doubt": doubt})


if __name__ == "__main__":
    main()
