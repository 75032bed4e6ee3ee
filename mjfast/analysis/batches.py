"""The calls on many hands."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from mjfast._core import Question, answer_batch
from mjfast._util.arguments import whole_number
from mjfast._util.quoting import one_line
from mjfast._util.threads import run_tasks
from mjfast.analysis import admission
from mjfast.analysis.discards import best_discards
from mjfast.analysis.seen import Seen, holding_others, read_seen
from mjfast.columns.hands import Hands, read_cells
from mjfast.columns.packing import CountedSets
from mjfast.columns.rows import Errors, at_row, fault_in_row, masks_errors, raw_cells, with_mask
from mjfast.columns.sources import HandsLike, ParsedHands, Source, as_source
from mjfast.columns.text import BEYOND_COUNTS, beyond_counts
from mjfast.errors import HandError
from mjfast.hand import Hand
from mjfast.tiles import COPIES

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from mjfast.games.rules import Rules

# Each result's dtype, and whether it has an entry for every tile.
_RESULTS = {
    Question.WINS: (("bool",), False),
    Question.SHANTEN: (("int8",), False),
    Question.WAYS: (("int64",), False),
    Question.OUTS: (("int16",), False),
    Question.WAITS: (("bool",), True),
    Question.USEFUL_TILES: (("bool",), True),
    Question.DISCARDS: (("int8", "int16"), True),
}
# The slower calls look at Ctrl-C after fewer rows.
_SLICE_ROWS_OF_SLOW_CALLS = 1 << 15
# Less than this is done before a thread has started.
_LEAST_SHARE = 1 << 13


@dataclass(frozen=True, eq=False)
class DiscardBatch:
    """For each hand and tile, what discarding it leaves: 127 and 0 where it cannot be discarded.

    It unpacks as ``shanten, outs``.
    """

    shanten: NDArray[np.int8]
    outs: NDArray[np.int16]

    @property
    def best(self) -> NDArray[np.int8]:
        """Each hand's best discard as a tile number: the first of ``discard_options``."""
        return best_discards(self.shanten, self.outs)

    def __iter__(self) -> Iterator[NDArray[np.signedinteger[Any]]]:
        return iter((self.shanten, self.outs))

    def to_dict(self) -> dict[str, Any]:
        """Both arrays as nested lists."""
        return {"shanten": self.shanten.tolist(), "outs": self.outs.tolist()}


def is_win_batch(rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any) -> NDArray[Any]:
    return _answer(rules, Question.WINS, hands, (out,), **how)[0]


def shanten_batch(rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any) -> NDArray[Any]:
    return _answer(rules, Question.SHANTEN, hands, (out,), **how)[0]


def waits_batch(rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any) -> NDArray[Any]:
    return _answer(rules, Question.WAITS, hands, (out,), **how)[0]


def useful_tiles_batch(
    rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any
) -> NDArray[Any]:
    return _answer(rules, Question.USEFUL_TILES, hands, (out,), **how)[0]


def outs_batch(rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any) -> NDArray[Any]:
    return _answer(rules, Question.OUTS, hands, (out,), **how)[0]


def ways_batch(rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any) -> NDArray[Any]:
    return _answer(rules, Question.WAYS, hands, (out,), **how)[0]


def discard_options_batch(
    rules: Rules, hands: HandsLike, *, out: Any = None, **how: Any
) -> DiscardBatch:
    given: Any = (None, None) if out is None else out
    if not isinstance(given, (DiscardBatch, tuple, list)) or len(tuple(given)) != 2:
        raise TypeError("out must be a pair of arrays: int8 for shanten and int16 for outs")
    return DiscardBatch(*_answer(rules, Question.DISCARDS, hands, tuple(given), **how))


def parse_batch(rules: Rules, strings: Iterable[str | Hand], errors: Errors) -> NDArray[np.uint8]:
    hands = strings if isinstance(strings, Hands) else read_cells(raw_cells(strings), masked=True)
    masked = masks_errors(errors)
    beyond = beyond_counts(hands._melds, hands._bonus)
    if beyond and not masked:
        is_win_batch(rules, hands[: beyond[0]])  # An earlier row may be bad too.
        raise at_row(HandError(BEYOND_COUNTS), beyond[0])
    wins = is_win_batch(rules, hands, errors=errors)  # the quickest way to validate them
    counts = hands._counts[:, : rules.width].copy()
    if not masked:
        return counts
    bad = np.ma.getmaskarray(wins)
    bad[beyond] = True
    counts[bad] = 0
    return with_mask(counts, bad)


def admit_batch(rules: Rules, hands: HandsLike | Source) -> tuple[Hands, NDArray[np.bool_]]:
    """Any batch of one axis as ``Hands``, and which rows ``admission.admit`` would refuse."""
    source = as_source(hands)
    if len(source.shape) != 1:
        raise TypeError("expected a column of hands, or counts of the shape (n, 34 or 35)")
    parsed = source.given if isinstance(source, ParsedHands) else Hands(source.given, errors="mask")
    return parsed, np.ma.getmaskarray(is_win_batch(rules, parsed, errors="mask"))


def _answer(
    rules: Rules,
    question: Question,
    hands: HandsLike,
    outs: Sequence[Any],
    *,
    threads: int = 1,
    errors: Errors = "raise",
    shape: str | None = None,
    seen: Any = None,
) -> list[NDArray[Any]]:
    threads = whole_number("threads", threads, 1)
    masked = masks_errors(errors)
    shapes = 0 if shape is None else rules._shape_bit(shape)
    source = as_source(hands)
    shown = None if seen is None else read_seen(rules, seen, source.shape)
    dtypes, by_tile = _RESULTS[question]
    per_row = rules.width if by_tile else 1
    results: list[NDArray[Any]] = []
    result_shape = source.shape + (per_row,) * by_tile
    for place, dtype in enumerate(dtypes):
        results.append(_result(outs[place], result_shape, dtype, source.arrays + results))

    count = prod(source.shape)
    refused = _refused_early(rules, source, shown)
    bad = None
    if masked:
        bad = np.zeros(count, bool) if refused is None else refused
    # Without a mask, only a bad row before the first refused one matters.
    end = count if masked or refused is None else int(refused.argmax())
    step = source.slice_rows
    if threads > 1:
        step = min(step, max(_LEAST_SHARE, -(-end // threads)))
    if by_tile or question == Question.OUTS:
        step = min(step, _SLICE_ROWS_OF_SLOW_CALLS)
    beside = _arrays_beside(rules, question, source, shown, bad)

    def admit_alone(row: int) -> None:
        hand = admission.admit_for(rules, source.hand(row), question, shape)
        admission.tiles_left(rules, hand, shown.hand(row) if shown else None)

    def answer_slice(number: int) -> None:
        start, stop = number * step, min(number * step + step, end)
        rows, first = source.read(start, stop)
        span = slice(start * per_row, stop * per_row)
        targets = [_target(result, span) for result in results]
        extras = {name: array[start:stop] for name, array in beside.items()}
        if shown and shown.counts.ndim == 1:
            extras["seen"] = shown.counts
        row = answer_batch(
            rules, question, shapes, rows, first, first + stop - start, *targets, **extras
        )
        if row >= 0:
            raise fault_in_row(start + row - first, admit_alone)
        for place, result in enumerate(results):
            if not result.flags.carray:
                np.asarray(result).flat[span] = targets[place]

    run_tasks(answer_slice, -(-end // step), threads)
    if end < count:
        raise fault_in_row(end, admit_alone)
    return [_finished(result, bad, source.shape) for result in results]


def _refused_early(rules: Rules, source: Source, shown: Seen | None) -> NDArray[np.bool_] | None:
    """The rows, if any, that are bad in a way that the kernels cannot see."""
    refused = None if shown is None else shown.refused
    if isinstance(source, ParsedHands):
        hands = source.given
        found = [holding_others(hands, rules.bonus_tiles)]
        if shown and hands._bonus_tiles():
            words = hands._bonus.view(np.uint64) & shown.bonus.view(np.uint64)
            found.append((words[:, 0] | words[:, 1]) > 0)
        for rows in found:
            if rows is not None:
                refused = rows if refused is None else refused | rows
    return refused if refused is not None and refused.any() else None


def _arrays_beside(
    rules: Rules,
    question: Question,
    source: Source,
    shown: Seen | None,
    bad: NDArray[np.bool_] | None,
) -> dict[str, NDArray[Any]]:
    """What the kernels take for each row, beside its counts."""
    arrays: dict[str, NDArray[Any]] = {} if bad is None else {"bad": bad}
    sets = source.given._sets() if isinstance(source, ParsedHands) else None
    if sets and _sets_matter(rules, question, sets):
        arrays["declared"] = sets.faces
        if sets.with_fly:
            arrays["in_sets"] = sets.tiles
    if shown and shown.counts.ndim == 2:
        arrays["seen"] = shown.counts
    return arrays


def _sets_matter(rules: Rules, question: Question, sets: CountedSets) -> bool:
    """Whether the declared sets could change some row's answer, or make it a bad one."""
    capped = not (rules._flies and rules.options["fifth_copy"])
    fit = (
        all(map(operator.le, sets.most_copies, (*rules.supply, 0)))
        and sets.most_tiles <= rules.hand_size
        and not (capped and max(sets.most_faces) > COPIES)
        and all(compress(rules.supply, sets.most_faces))
    )
    if not fit or question not in (Question.WINS, Question.SHANTEN, Question.WAYS):
        return True
    # They only cap the copies that a win may use, and real tiles are always within the cap.
    return capped and (question == Question.SHANTEN or bool(rules._flies))


def _result(out: Any, shape: tuple[int, ...], dtype: str, inputs: Sequence[Any]) -> NDArray[Any]:
    if out is None:
        return np.empty(shape, dtype)
    if not isinstance(out, np.ndarray) or out.dtype != dtype:
        found = one_line(str(getattr(out, "dtype", type(out).__name__)))
        raise TypeError(f"out must be a NumPy array of {dtype}, not {found}")
    if out.shape != shape:
        raise ValueError(f"out must have the shape {shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")
    for other in inputs:
        if np.shares_memory(out, other):
            raise ValueError("out shares memory with the hands, or with the other result")
    return out


def _target(result: NDArray[Any], span: slice) -> NDArray[Any]:
    """Where the kernel writes this flat span: in place if it can, or else in a buffer."""
    if result.flags.carray:
        return np.asarray(result).ravel()[span]
    return np.empty(span.stop - span.start, result.dtype)


def _finished(
    result: NDArray[Any], bad: NDArray[Any] | None, rows: tuple[int, ...]
) -> NDArray[Any]:
    """The result with its bad rows masked. An earlier result given as ``out`` loses its mask."""
    finished = result if bad is None else with_mask(result, bad.reshape(rows))
    if type(result) is not np.ndarray and isinstance(result, np.ma.MaskedArray):
        result.mask = False if bad is None else np.ma.getmask(finished)
        return result
    return finished
