"""Random hands. The manual promises which of them an integer seed gives in every release."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from mjfast import _counting
from mjfast._counting import Shapes
from mjfast._util.arguments import read_integer, whole_number
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.counting.counts import count_all_wins
from mjfast.counting.enumeration import SLICE_ROWS, win_space
from mjfast.counting.pool import Pool, read_pool
from mjfast.errors import HandError
from mjfast.games.rules import Rules
from mjfast.hand import HandLike

Seed: TypeAlias = "int | np.random.Generator | None"

_ANY_SHAPE = 2**64 - 2  # every outcome but 0, which is that no shape fits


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
    rules: Rules,
    n: int,
    *,
    size: int | None = None,
    holding: HandLike | None = None,
    seen: HandLike | None = None,
    shanten: int | range | None = None,
    seed: Seed = None,
) -> NDArray[np.uint8]:
    size, source = admission.deal_size(rules, size), _bit_generator(seed)
    deals = np.zeros((whole_number("n", n, 0), rules.width), np.uint8)
    if holding is None and seen is None and shanten is None and len(deals) <= SLICE_ROWS:
        # A few plain deals cost less than reading a pool does.
        _counting.deal_hands(rules, source, rules.supply, size, len(deals), deals)
        return deals
    pool = read_pool(rules, size, holding, seen)
    fitting = None if shanten is None else _deals_with(pool, shanten)
    for start in range(0, len(deals), SLICE_ROWS):
        rows = deals[start : start + SLICE_ROWS]
        if fitting:
            fitting.deal(source, len(rows), rows)
            continue
        if holding is not None:
            rows[:] = pool.holding.counts[: rules.width]
        _counting.deal_hands(rules, source, pool.left, pool.drawn, len(rows), rows)
    return deals


def _deals_with(pool: Pool, shanten: int | range) -> _counting.Deals:
    allowed = (
        shanten
        if isinstance(shanten, range)
        else [read_integer(shanten, "shanten is an integer or a range")]
    )
    least = -1 if pool.size % 3 == 2 else 0
    sought = [value for value in range(least, pool.rules.hand_size) if value in allowed]
    if sought == [least]:
        deals = _counting.Deals(pool.draws(Shapes.FITS), _ANY_SHAPE)
    else:
        deals = _counting.Deals(pool.draws(Shapes.LACKS), sum(1 << value + 1 for value in sought))
    if not deals.hands:
        raise HandError(
            f"no hand of {pool.size} tiles that can be drawn has shanten {quoted(shanten)}"
        )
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
