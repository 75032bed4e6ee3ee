"""Learn three-player mahjong from nothing, by self-play, with NumPy alone.

The policy gives each move a score that is linear in a few features, and picks by softmax. It is
trained by REINFORCE: when a hand ends, each seat's choices are made likelier or less likely by
what that seat was paid.

    python examples/learn_to_play.py
"""

import argparse

import numpy as np

from mjfast import MALAYSIA_3P
from mjfast.table import TableBatch, compare

RULES = MALAYSIA_3P
ACTIONS = TableBatch(RULES, 1).actions
HAND, UNSEEN = 0, 3  # rows of an observation

# The discards come first among the actions. Every other move is known only by its kind.
TILES = np.array([action.tile for action in ACTIONS if action.kind == "discard"])
KINDS = sorted({action.kind for action in ACTIONS})
KIND_OF = np.array([[action.kind == kind for kind in KINDS] for action in ACTIONS], np.float32)
# For each distance, the pairs of tiles that are so far apart in a suit.
APART = [
    np.array(
        [[max(a, b) < 27 and a // 9 == b // 9 and abs(a - b) == far for b in TILES] for a in TILES],
        np.float32,
    )
    for far in (1, 2)
]


def features(observation):
    """(tables, discards, features): how each tile stands in the hand."""
    held, unseen = observation[:, HAND, TILES], observation[:, UNSEEN, TILES]
    beside, one_apart = ((held > 0) @ apart for apart in APART)
    honour = (TILES >= 27) & (held > 0)
    columns = [held == 1, held == 2, held >= 3, beside == 1, beside == 2, one_apart > 0]
    columns += [honour & (held == 1), honour & (held == 2), honour & (unseen == 0)]
    return np.stack(columns, axis=-1).astype(np.float32)


class Policy:
    """A player for `compare` and `play_hand`, which also chooses for a whole batch."""

    def __init__(self):
        count = features(TableBatch(RULES, 1).observation).shape[-1]
        self.weights = np.zeros(len(KINDS) + count, np.float32)

    def scores(self, tile_features):
        of_kinds, of_tiles = np.split(self.weights, [len(KINDS)])
        scores = np.tile(KIND_OF @ of_kinds, (len(tile_features), 1))
        scores[:, : len(TILES)] += tile_features @ of_tiles
        return scores

    def sample(self, batch, rng):
        """A move at each table, and the gradient of the logarithm of its chance."""
        tile_features = features(batch.observation)
        scores = np.where(batch.mask, self.scores(tile_features), -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        running = chances.cumsum(axis=1)
        total = running[:, -1:]
        numbers = (running >= (1 - rng.random(total.shape)) * total).argmax(axis=1)
        surprise = -chances / total
        surprise[np.arange(len(batch)), numbers] += 1
        of_tiles = np.einsum("nt,ntf->nf", surprise[:, : len(TILES)], tile_features)
        return numbers, np.hstack([surprise @ KIND_OF, of_tiles])

    def __call__(self, view, actions):
        scores = self.scores(features(view.to_array()[None]))[0]
        return max(actions, key=lambda action: scores[ACTIONS.index(action)])


def train(policy, updates, tables=512, steps=80, rate=0.1, seed=1):
    batch, rng = TableBatch(RULES, tables, seed=seed), np.random.default_rng(seed)
    # For each table and seat, the sum of the gradients of its choices in this hand.
    traces = np.zeros((tables, len(RULES.seats), len(policy.weights)), np.float32)
    squares = np.zeros_like(policy.weights)
    for update in range(1, updates + 1):
        gradient = np.zeros_like(policy.weights)
        for _ in range(steps):
            numbers, of_choice = policy.sample(batch, rng)
            traces[np.arange(tables), batch.seat] += of_choice
            rewards, done = batch.step(numbers)
            gradient += np.einsum("ns,nsf->f", rewards[done], traces[done])
            traces[done] = 0
        squares = 0.9 * squares + 0.1 * gradient**2  # RMSProp
        policy.weights += rate * gradient / (np.sqrt(squares / (1 - 0.9**update)) + 1e-8)


def report(stage, policy, walls):
    for against in ("random", "simple"):
        gain = compare(RULES, policy, against, walls=walls, seed=2).gain
        interval = f"{gain.low:+.0f} to {gain.high:+.0f}"
        print(f"{stage}, against {against}: {gain.mean:+.0f} points a hand ({interval})")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--updates", type=int, default=50)
    parser.add_argument("--walls", type=int, default=1000, help="for each comparison")
    args = parser.parse_args()
    policy = Policy()
    report("untrained", policy, args.walls)
    train(policy, args.updates)
    report("trained", policy, args.walls)


if __name__ == "__main__":
    main()
