"""Fits the expert's three networks to simulated play, and stores them in the package.

    python -m bench.fit_expert taiwan --rounds 40

Each round plays hands with the networks so far, and then fits them to what happened. The tables mix
experts with simple players, and one in eight has house rules. The other bots are kept for checks.
"""

import argparse
import json
import time
from importlib.resources import files

import numpy as np

import mjfast
from mjfast import _bots
from mjfast.expert import compile_expert
from mjfast.table.compiled import compile_rules

STAKES, STAGES = 12, 6
BATCH = 1024
HOUSE_RULES = {
    "taiwan": [
        {"minimum": 2},
        {"minimum": 4, "flies": 2},
        {"flies": 4},
        {"flies": 8},
        {"base": 10, "eight_pairs": "quads", "any_flower": True, "any_wind": True},
        {"base": 100, "per_tai": 20, "declare_ready": True, "bonus_tiles": ""},
        {"tiles": "19m123456789p123456789s1234567z"},
        {"minimum": 8},
    ],
    "malaysia4": [
        {"minimum": 0},
        {"minimum": 3, "limit": 8},
        {"minimum": 2, "flies": 4},
        {"flies": 8, "minimum": 3},
        {"payment": "shooter", "seven_pairs": "quads"},
        {"payment": "shooter", "bonus_tiles": "", "dealer_double": True},
        {"tiles": "19m123456789p123456789s1234567z"},
        {"minimum": 5},
    ],
    "malaysia3": [
        {"minimum": 0},
        {"minimum": 3, "north": False},
        {"minimum": 8},
        {"flies": 0},
        {"flies": 8},
        {"fly_as_bonus": True},
        {"chow_from": "left", "no_bonus": False},
        {"tiles": "19m123456789p19s1234567z"},
    ],
}


def logistic(log_odds):
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def with_ones(values):
    return np.concatenate([values, np.ones((len(values), 1), np.float32)], axis=1)


class Layer:
    """Trained by Adam over whitened inputs. Two discards differ in small details of inputs that
    mostly move together, which plain Adam is very slow to learn."""

    def __init__(self, weights):
        self.weights = weights
        self.whitening = np.eye(len(weights), dtype=np.float32)
        self.mean, self.square, self.steps = np.zeros_like(weights), np.zeros_like(weights), 0

    def whiten(self, inputs):
        variances, axes = np.linalg.eigh(inputs.T @ inputs / len(inputs))
        self.whitening = (axes / np.sqrt(variances + 0.003)) @ axes.T

    def step(self, inputs, slope, rate):
        gradient = self.whitening @ (inputs.T @ slope)
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += max(0.005, 1 / self.steps) * (gradient**2 - self.square)
        change = self.whitening @ (self.mean / (np.sqrt(self.square) + 1e-6))
        self.weights -= rate * (change + 0.03 * self.weights)


class Network:
    """One hidden layer of rectifiers, in the layout of src/bots/network.pxd."""

    def __init__(self, name, rng, weights=None):
        self.inputs, units, outputs = _bots.NETWORKS[name]
        first = (self.inputs + 1) * units
        if weights is None:
            weights = np.zeros(first + (units + 1) * outputs)
            weights[: first - units] = rng.normal(0, self.inputs**-0.5, first - units)
        self.weights = np.array(weights, np.float32)
        self.hidden = Layer(self.weights[:first].reshape(-1, units))
        self.output = Layer(self.weights[first:].reshape(-1, outputs))

    def activate(self, rows):
        inputs = with_ones(rows[:, : self.inputs])
        return inputs, with_ones(np.maximum(inputs @ self.hidden.weights, 0))

    def fit(self, lessons, slope_of, rate, rng):
        """One pass. ``slope_of`` gives the loss's gradient at the outputs. Keeps the mean of the
        weights over the pass, which has less of the noise of the last batches."""
        order = rng.permutation(len(lessons))
        inputs, units = self.activate(lessons[order[:20_000]])
        self.hidden.whiten(inputs)
        self.output.whiten(units)
        batches = np.array_split(order, len(order) // BATCH + 1)
        total = np.zeros_like(self.weights)
        for batch in batches:
            rows = lessons[batch]
            inputs, units = self.activate(rows)
            slope = slope_of(units @ self.output.weights, rows[:, self.inputs :])
            self.hidden.step(inputs, slope @ self.output.weights[:-1].T * (units[:, :-1] > 0), rate)
            self.output.step(units, slope, rate)
            total += self.weights
        self.weights[:] = total / len(batches)


def hand_slope(outputs, rest):
    """Squared error of the worth, and log loss of the chances to win and to shoot."""
    guesses, stakes, outcome = rest[:, :STAKES], rest[:, STAKES : 2 * STAKES], rest[:, -7:-4]
    chances = logistic(outputs[:, :STAKES] + guesses)
    # A rich hand, or one that is about to win, has a noisier outcome, and so counts for less.
    size = 0.5 + 0.125 * np.abs(stakes[:, [0, 1, 2, 3, 10]]).sum(1)
    calm = 0.1 / (0.06 + logistic(rest[:, 2 * STAKES + 1]) ** 2)
    error = ((chances * stakes).sum(1) - outcome[:, 0]) / size**2
    slope = np.zeros_like(outputs)
    slope[:, :STAKES] = error[:, None] * stakes * chances * (1 - chances)
    slope[:, STAKES] = 0.1 * (logistic(outputs[:, STAKES] + guesses[:, 2]) - outcome[:, 1])
    slope[:, STAKES + 1] = 0.1 * (logistic(outputs[:, STAKES + 1]) - outcome[:, 2])
    return slope * calm[:, None]


def seat_slope(outputs, rest):
    stage, more_fan, flies, unseen_flies = rest.T
    odds = np.exp(outputs[:, :STAGES] - outputs[:, :STAGES].max(1, keepdims=True))
    slope = np.empty_like(outputs)
    slope[:, :STAGES] = odds / odds.sum(1, keepdims=True) - (stage[:, None] == np.arange(STAGES))
    slope[:, STAGES] = 0.3 * (stage == 0) * (outputs[:, STAGES] - more_fan)
    slope[:, STAGES + 1] = 0.3 * (unseen_flies * logistic(outputs[:, STAGES + 1]) - flies)
    return slope


def tile_slope(outputs, rest):
    return logistic(outputs) - rest


SLOPES = {"hand": hand_slope, "seat": seat_slope, "tile": tile_slope}
ANSWERS = {"hand": 2 * STAKES + 12, "seat": 4, "tile": 1}  # words of a lesson after its inputs


def play(game, weights, hands, trust, rng):
    """The lessons of so many hands, for each network."""
    plain, *others = [
        compile_expert(compile_rules(mjfast.ruleset(game, **house)), weights)
        for house in [{}, *HOUSE_RULES[game]]
    ]
    found = {name: bytearray() for name in SLOPES}
    for hand in range(hands):
        expert = plain if hand % 8 else others[hand // 8 % len(others)]
        seats = int(rng.integers(1, 16)) if hand % 5 else 15
        _, *lessons = expert.take_lessons(int(rng.integers(2**63)), seats, 0.005, trust)
        for name, lesson in zip(SLOPES, lessons, strict=True):
            found[name] += lesson
    rows = {
        name: np.frombuffer(found[name], np.float32).reshape(-1, _bots.NETWORKS[name][0] + answers)
        for name, answers in ANSWERS.items()
    }
    rows["hand"] = rows["hand"][rows["hand"][:, -1].view(np.int32) >= 0]
    return rows


def weights_file(game):
    return files("mjfast.expert") / "weights" / f"{game}.json"


def store(game, numbers):
    """Replaces these entries of the game's file, which has a line for each."""
    path = weights_file(game)
    entries = (json.loads(path.read_text()) if path.is_file() else {}) | numbers
    lines = [
        f'"{name}": [{",".join(f"{value:.4g}" for value in np.round(values, 4).tolist())}]'
        for name, values in sorted(entries.items())
    ]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", choices=HOUSE_RULES)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--hands", type=int, default=4000, help="of a round")
    parser.add_argument("--rates", type=float, nargs=2, default=(5e-3, 5e-4), help="first, last")
    parser.add_argument("--trust", type=float, default=0.5, help="the lambda of TD")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--resume", action="store_true", help="start from the stored weights")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    stored = json.loads(weights_file(args.game).read_text()) if args.resume else {}
    networks = {name: Network(name, rng, stored.get(name)) for name in SLOPES}
    weights = {name: network.weights for name, network in networks.items()}
    earlier = None
    for number, rate in enumerate(np.geomspace(*args.rates, args.rounds).tolist()):
        lessons = play(args.game, weights, args.hands, args.trust, rng)
        for name, network in networks.items():
            rows = np.concatenate([lessons[name], earlier[name]]) if earlier else lessons[name]
            network.fit(rows, SLOPES[name], rate, rng)
        earlier = lessons
        store(args.game, weights)
        print(f"round {number + 1}: {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
