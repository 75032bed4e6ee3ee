"""Random hands. An integer seed gives the same ones in every release, on every platform."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from mjfast import _counting
from mjfast._util.arguments import read_integer, whole_number
from mjfast._util.lazy import np
from mjfast.analysis import admission
from mjfast.counting.counts import count_all_wins
from mjfast.counting.enumeration import SLICE_ROWS, win_space

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mjfast.games.rules import Rules

Seed: TypeAlias = "int | np.random.Generator | None"


def _bit_generator(seed: Seed) -> np.random.BitGenerator:
    if isinstance(seed, np.random.Generator):
        return seed.bit_generator
    if seed is not None:
        seed = whole_number(
            "seed", read_integer(seed, "seed is an integer or a NumPy Generator"), 0
        )
    # Named, because NumPy may change which generator is its default.
    return np.random.PCG64(seed)


def deal_batch(
    rules: Rules, n: int, *, size: int | None = None, seed: Seed = None
) -> NDArray[np.uint8]:
    size, source = admission.deal_size(rules, size), _bit_generator(seed)
    deals = np.zeros((whole_number("n", n, 0), rules.width), np.uint8)
    for start in range(0, len(deals), SLICE_ROWS):
        rows = deals[start : start + SLICE_ROWS]
        _counting.deal_hands(rules, source, size, len(rows), rows)
    return deals


def sample_wins(rules: Rules, n: int, *, seed: Seed = None) -> NDArray[np.uint8]:
    source, hands = _bit_generator(seed), count_all_wins(rules).hands
    wins = np.empty((whole_number("n", n, 0), rules.width), np.uint8)
    for start in range(0, len(wins), SLICE_ROWS):
        rows = wins[start : start + SLICE_ROWS]
        # Number the winning hands, draw numbers, and look them all up in one pass.
        numbers = np.empty(len(rows), np.uint64)
        _counting.draw_numbers(source, hands, len(rows), numbers)
        order = numbers.argsort()
        found = np.empty_like(rows)
        _counting.Walk(win_space(rules)).write_hands(numbers[order], len(rows), found)
        rows[order] = found
    return wins
