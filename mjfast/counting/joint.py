"""Exact joint distributions. The values of a hand's measures are the digits of one number, its
cell, to which the kernel adds a step for each tile."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple, NoReturn

from mjfast._counting import MOST_CELLS, Counted, Shapes
from mjfast._util.arguments import read_integer
from mjfast._util.limits import MOST_JOINT_VALUES, MOST_JOINT_WORK, MOST_TILES_DRAWN
from mjfast._util.quoting import quoted
from mjfast.analysis import admission
from mjfast.counting.distribution import Distribution
from mjfast.counting.measures import Measure, TileMeasure, read_measure
from mjfast.counting.pool import SUITS, Pool, read_pool, waiting_size
from mjfast.errors import HandError
from mjfast.games.rules import Rules
from mjfast.hand import HandLike
from mjfast.tiles import MOST_FLIES

_OF_DRAWS = {"outs", "useful"}
# About how many values each takes among hands that agree on the other measures.
_USUAL_SPREAD: dict[Measure, int] = {"shanten": 3, "outs": 30, "useful": 3}


class _Digit(NamedTuple):
    """A measure's least value, and how many values it may have from there."""

    least: int
    span: int


def distribution(
    rules: Rules,
    *measures: Measure,
    size: int | None = None,
    holding: HandLike | None = None,
    seen: HandLike | None = None,
) -> Distribution:
    asked = tuple(map(read_measure, measures))
    if not asked:
        raise TypeError('distribution needs at least one measure, such as "shanten"')
    if len(set(asked)) < len(asked):
        raise ValueError(f"{max(asked, key=asked.count)} is among the measures twice")
    pool = read_pool(rules, read_size(rules, asked, size), holding, seen)
    digits = {measure: _digit_of(pool, measure) for measure in asked if measure != "shanten"}
    steps, cells = {}, 1
    for measure, digit in digits.items():
        steps[measure], cells = cells, cells * digit.span
    if cells > MOST_CELLS or _expected_values(pool, asked, digits) > MOST_JOINT_VALUES:
        _refuse(asked)
    try:
        counted = _count(pool, asked, steps, cells)
    except OverflowError:
        _refuse(asked)
    steps["shanten"], digits["shanten"] = cells, _Digit(-1, MOST_CELLS)
    readers = [(steps[measure], *digits[measure]) for measure in asked]
    hands = {
        tuple([least + cell // step % span for step, least, span in readers]): ways
        for cell, ways in counted
    }
    return Distribution(asked, hands if len(asked) > 1 else {v: n for (v,), n in hands.items()})


def shanten_distribution(rules: Rules, size: int | None = None) -> dict[int, int]:
    return dict(distribution(rules, "shanten", size=admission.deal_size(rules, size)))


def read_size(rules: Rules, measures: Sequence[Measure], size: int | None) -> int:
    if _OF_DRAWS.intersection(measures):
        return waiting_size(rules, size)
    number = rules.hand_size if size is None else read_integer(size, "size is an integer")
    if not 0 <= number <= MOST_TILES_DRAWN:
        raise HandError(f"size runs from 0 to {MOST_TILES_DRAWN}, not {quoted(number)}")
    if "shanten" in measures and number < rules.hand_size:
        return admission.deal_size(rules, number)
    return number


def _digit_of(pool: Pool, measure: Measure) -> _Digit:
    if isinstance(measure, TileMeasure):
        held = pool.holding.counts
        least = sum(measure.worth(held[tile]) for tile in measure.tiles)
        most = sum(measure.worth(held[tile] + pool.left[tile]) for tile in measure.tiles)
        return _Digit(least, min(most - least, pool.drawn) + 1)
    if measure == "suits":
        held_suits = _suits_held(pool)
        return _Digit(sum(held_suits), held_suits.count(False) + 1)
    if measure == "outs":
        return _Digit(0, sum(pool.left) - pool.drawn + 1)
    return _Digit(0, sum(map(bool, pool.room)) + 1)


def _suits_held(pool: Pool) -> list[bool]:
    faces = admission.declared_faces(pool.holding)
    return [any(pool.holding.counts[suit]) or any(faces[suit]) for suit in SUITS[:3]]


def _count(
    pool: Pool, measures: Sequence[Measure], steps: dict[Measure, int], cells: int
) -> Counted:
    by_tile = [[0] * (MOST_FLIES + 1) for _ in pool.left]
    for measure, step in steps.items():
        if isinstance(measure, TileMeasure):
            for tile in measure.tiles:
                held = pool.holding.counts[tile]
                for copies in range(held, held + pool.left[tile] + 1):
                    by_tile[tile][copies] += step * (measure.worth(copies) - measure.worth(held))
    by_suit = [steps.get("suits", 0) * (not held) for held in _suits_held(pool)]
    useful = bool(_OF_DRAWS.intersection(measures))
    shaped = useful or "shanten" in measures
    draws = pool.draws(Shapes.LACKS if shaped else Shapes.NONE, useful=useful, capped=shaped)
    return Counted(
        draws,
        cells,
        by_tile,
        by_suit,
        steps.get("outs", 0),
        steps.get("useful", 0),
        "shanten" in measures,
        MOST_JOINT_WORK,
    )


def _expected_values(pool: Pool, measures: Sequence[Measure], digits: dict[Measure, _Digit]) -> int:
    """A low estimate of the answer's length. The kernel stops any count that does grow too long."""
    by_tiles_drawn = [1] + [0] * pool.drawn
    counted: set[int] = set()
    for measure in measures:
        # Measures of different tiles vary freely, as far as the draws go round.
        if isinstance(measure, TileMeasure) and counted.isdisjoint(measure.tiles):
            counted.update(measure.tiles)
            by_tiles_drawn = [
                sum(by_tiles_drawn[n :: -(measure.at_least or 1)][: digits[measure].span])
                for n in range(pool.drawn + 1)
            ]
    spread = prod(_USUAL_SPREAD.get(measure, 1) for measure in measures)
    return min(sum(by_tiles_drawn) * spread, pool.total)


def _refuse(measures: Sequence[Measure]) -> NoReturn:
    raise ValueError(
        f"counting {quoted(', '.join(map(str, measures)))} together may need minutes, or more than "
        "1 GiB. Ask for fewer measures at a time or a smaller size, fix some tiles with holding, "
        "or estimate the answer from deal_batch"
    ) from None
