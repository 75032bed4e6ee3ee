"""Fits the expert's three networks to simulated play, and stores them in the package.

    python -m bench.fit_expert taiwan

Each round plays hands with the networks so far, and then fits them to what happened. The tables mix
experts with simple players, and one in eight has house rules. The other bots are kept for checks.
The gain that it prints is a lone expert's, lowered by the noise in its choices.
"""

import argparse
import itertools
import json
import time
from importlib.resources import files

import numpy as np

import mjfast
from mjfast import _bots
from mjfast.expert import compile_expert
from mjfast.table.compiled import compile_rules

STAKES, STAGES, OTHERS = 12, 6, 3
CONTRAST = 0.8  # see hand_slope
NOISE = 0.005  # in the choice of moves, in modest wins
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
    """Layers of rectifiers, in the layout of src/bots/network.pxd."""

    def __init__(self, name, rng):
        sizes = _bots.NETWORKS[name]
        shapes = [(inputs + 1, outputs) for inputs, outputs in itertools.pairwise(sizes)]
        ends = np.cumsum([rows * columns for rows, columns in shapes])
        self.inputs, self.weights = sizes[0], np.zeros(ends[-1], np.float32)
        parts = zip(np.split(self.weights, ends[:-1]), shapes, strict=True)
        self.layers = [Layer(part.reshape(shape)) for part, shape in parts]
        for layer in self.layers[:-1]:
            rows, columns = layer.weights.shape
            layer.weights[:-1] = rng.normal(0, rows**-0.5, (rows - 1, columns))

    def activate(self, cases):
        """The inputs of each layer."""
        found = [with_ones(cases)]
        for layer in self.layers[:-1]:
            found.append(with_ones(np.maximum(found[-1] @ layer.weights, 0)))
        return found

    def fit(self, lessons, slope_of, rate, rng):
        """One pass. ``slope_of`` gives the loss's gradient at the outputs. Keeps the mean of the
        weights over the pass, which has less of the noise of the last batches."""
        cases = lessons.dtype["cases"].shape
        order = rng.permutation(len(lessons))
        sample = self.activate(lessons[order[:20_000]]["cases"]["inputs"][:, 0])
        for layer, inputs in zip(self.layers, sample, strict=True):
            layer.whiten(inputs)
        batches = np.array_split(order, len(order) // BATCH + 1)
        total = np.zeros_like(self.weights)
        for batch in batches:
            rows = lessons.take(batch)
            inputs = self.activate(rows["cases"]["inputs"].reshape(-1, self.inputs))
            outputs = (inputs[-1] @ self.layers[-1].weights).reshape(len(rows), *cases, -1)
            slope = slope_of(outputs, rows).reshape(len(inputs[0]), -1)
            for layer, read in zip(self.layers[:0:-1], inputs[:0:-1], strict=True):
                slope, own = slope @ layer.weights[:-1].T * (read[:, :-1] > 0), slope
                layer.step(read, own, rate)
            self.layers[0].step(inputs[0], slope, rate)
            total += self.weights
        self.weights[:] = total / len(batches)


def hand_slope(outputs, lessons):
    """Squared error of the worth, and log loss of the chances to win and to shoot.

    What tells a good hand from a poor one can mislead between the moves of one hand. So most of the
    error counts only for how the move differs from a second one that might as well have been made.
    """
    cases, outcome, claimed = lessons["cases"], lessons["outcome"], lessons["claimed"]
    stakes, made = cases["stakes"], outputs[:, 0]
    chances, by_claim = logistic(outputs[..., :STAKES] + cases["guesses"]), stakes[:, 0, -1:]
    worth = (chances * stakes)[:, 0].sum(1) + (by_claim * claimed * made[:, -OTHERS:]).sum(1)
    # A rich hand, or one that is about to win, has a noisier outcome, and so counts for less.
    size = 0.5 + 0.125 * np.abs(stakes[..., [0, 1, 2, 3, 10]]).sum(2).mean(1)
    calm = 0.1 / (0.06 + logistic(cases["win"]).mean(1) ** 2)
    error = (worth - outcome[:, 0]) / size**2
    slope = np.zeros_like(outputs)
    slope[..., :STAKES] = error[:, None, None] * stakes * chances * (1 - chances)
    slope[:, 1] *= -CONTRAST
    win = logistic(made[:, STAKES] + cases["guesses"][:, 0, 2])
    slope[:, 0, STAKES] = 0.1 * (1 - CONTRAST) * (win - outcome[:, 1])
    slope[:, 0, STAKES + 1] = 0.1 * (1 - CONTRAST) * (logistic(made[:, STAKES + 1]) - outcome[:, 2])
    # Good hands discard the tiles that are claimed. Only the surprise tells what a claim causes.
    slope[:, 0, -OTHERS:] = error[:, None] * by_claim * (claimed - cases["claims"][:, 0])
    return slope * calm[:, None, None]


def seat_slope(outputs, lessons):
    outputs, stage = outputs[:, 0], lessons["stage"]
    odds = np.exp(outputs[:, :STAGES] - outputs[:, :STAGES].max(1, keepdims=True))
    flies = lessons["unseen_flies"] * logistic(outputs[:, STAGES + 1])
    slope = np.empty_like(outputs)
    slope[:, :STAGES] = odds / odds.sum(1, keepdims=True) - (stage[:, None] == np.arange(STAGES))
    slope[:, STAGES] = 0.3 * (stage == 0) * (outputs[:, STAGES] - lessons["more_fan"])
    slope[:, STAGES + 1] = 0.3 * (flies - lessons["flies"])
    return slope


def tile_slope(outputs, lessons):
    """Log loss of the wins, the claims and the copies held, and Poisson's of those thrown."""
    to_win, to_claim, to_hold = logistic(outputs[:, 0, :3]).T
    slopes = [
        2 * (to_win - lessons["wins"]),
        to_claim - lessons["claimed"],
        (lessons["unseen"] * to_hold - lessons["held"]) / 2,
        lessons["by_chance"] * np.exp(np.minimum(outputs[:, 0, 3], 5)) - lessons["thrown"],
    ]
    return np.nan_to_num(np.stack(slopes, axis=1))


def floats(*names, **sizes):
    return [(name, "f4") for name in names] + [(name, "f4", (n,)) for name, n in sizes.items()]


def lesson(network, cases, of_case, rest):
    case = [*floats(inputs=_bots.NETWORKS[network][0]), *of_case]
    return np.dtype([("cases", case, (cases,)), *rest])


SLOPES = {"hand": hand_slope, "seat": seat_slope, "tile": tile_slope}
# As in src/bots/lessons.pxd.
PROSPECT = floats(guesses=STAKES, stakes=STAKES, claims=OTHERS)
PROSPECT += floats("worth", "win", "shot", "_")
AFTERWARDS = [*floats(claimed=OTHERS, luck=1, outcome=3, expected=3), ("seat", "i4")]
USES = floats("wins", "claimed", "held", "unseen", "thrown", "by_chance", _=3)
LESSONS = {
    "hand": lesson("hand", 2, PROSPECT, AFTERWARDS),
    "seat": lesson("seat", 1, [], floats("stage", "more_fan", "flies", "unseen_flies")),
    "tile": lesson("tile", 1, [], USES),
}


def play(game, weights, hands, trust, rng):
    """The lessons of so many hands for each network, and what a lone expert gained in each."""
    plain, *others = [
        compile_expert(compile_rules(mjfast.ruleset(game, **house)), weights)
        for house in [{}, *HOUSE_RULES[game]]
    ]
    found, lone_gains = {name: bytearray() for name in SLOPES}, []
    seats = len(mjfast.ruleset(game).seats)
    for hand, (seed, house, company) in enumerate(rng.integers(2**63, size=(hands, 3)).tolist()):
        expert = plain if house % 8 else others[house // 8 % len(others)]
        experts = 1 << hand % seats
        experts |= {0: 15, 1: company // 8 % 16}.get(company % 8, 0)
        gains, *lessons = expert.take_lessons(seed, experts, NOISE, trust)
        if expert is plain and company % 8 > 1:
            lone_gains.append(gains[hand % seats])
        for name, lesson in zip(SLOPES, lessons, strict=True):
            found[name] += lesson
    rows = {name: np.frombuffer(found[name], layout) for name, layout in LESSONS.items()}
    rows["hand"] = rows["hand"].compress(rows["hand"]["seat"] >= 0)
    return rows, lone_gains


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
    parser.add_argument("--rounds", type=int, default=160)
    parser.add_argument("--hands", type=int, default=8000, help="of a round")
    parser.add_argument("--rates", type=float, nargs=2, default=(3e-3, 4e-5), help="first, last")
    parser.add_argument("--trust", type=float, default=0.6, help="the lambda of TD")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    networks = {name: Network(name, rng) for name in SLOPES}
    weights = {name: network.weights for name, network in networks.items()}
    earlier = None
    for number, rate in enumerate(np.geomspace(*args.rates, args.rounds).tolist()):
        lessons, lone_gains = play(args.game, weights, args.hands, args.trust, rng)
        for name, network in networks.items():
            rows = lessons[name]
            if earlier and name == "hand":  # These lessons cost the most, so they serve twice.
                rows = np.concatenate([rows, earlier[name]])
            network.fit(rows, SLOPES[name], rate, rng)
        earlier = lessons
        store(args.game, weights)
        gain, seconds = np.mean(lone_gains), time.process_time()
        print(f"round {number + 1}: {gain:+.2f} a hand, {seconds:.0f} s", flush=True)


if __name__ == "__main__":
    main()
