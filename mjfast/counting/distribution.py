"""``Distribution``: how many hands have each value of some measures."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from mjfast._util.frozen import FrozenMap
from mjfast._util.percent import percent
from mjfast._util.quoting import quoted
from mjfast.counting.measures import Measure, read_measure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_ROWS_SHOWN = 60


class Distribution(FrozenMap[Any, int]):
    """A read-only mapping from value to physical hands, in order and without zeros.

    A key is an int for one measure, and otherwise a tuple with an int for each.
    """

    __slots__ = ("_measures",)

    def __init__(self, measures: tuple[Measure, ...], hands: Mapping[Any, int]) -> None:
        self._measures = tuple(map(read_measure, measures))
        self._items = {value: hands[value] for value in sorted(hands) if hands[value]}

    @property
    def measures(self) -> tuple[Measure, ...]:
        """What was measured, in the order of a key."""
        return self._measures

    @property
    def total(self) -> int:
        """The hands in it."""
        return sum(self._items.values())

    @property
    def mean(self) -> Fraction:
        """The mean of its one measure."""
        if len(self._measures) > 1:
            raise ValueError(
                f"a mean is of one measure; choose it, as in of({self._measures[0]!r}).mean"
            )
        return self._share(sum(value * hands for value, hands in self.items()))

    def probability(self, test: Callable[..., object]) -> Fraction:
        """The share of its hands that pass a test, which takes one argument for each measure."""
        return self._share(sum(hands for _, hands in self._passing(test)))

    def where(self, test: Callable[..., object]) -> Distribution:
        """The entries that pass a test, which takes one argument for each measure."""
        return Distribution(self._measures, dict(self._passing(test)))

    def of(self, measure: Measure, *others: Measure) -> Distribution:
        """The distribution of some of its measures, whatever the rest are."""
        kept = tuple(map(read_measure, (measure, *others)))
        if missing := [wanted for wanted in kept if wanted not in self._measures]:
            raise ValueError(
                f"this distribution has no {quoted(str(missing[0]))}; "
                f"it has {', '.join(map(str, self._measures))}"
            )
        key_of = itemgetter(*map(self._measures.index, kept))
        margin: Counter[Any] = Counter()
        for values, hands in self._rows():
            margin[key_of(values)] += hands
        return Distribution(kept, margin)

    def to_dict(self) -> dict[str, list[Any]]:
        """JSON-ready columns: one for each measure, then ``hands`` and ``probability``."""
        columns: dict[str, list[Any]] = {
            str(measure): [values[place] for values, _ in self._rows()]
            for place, measure in enumerate(self._measures)
        }
        hands, total = list(self._items.values()), self.total
        return columns | {"hands": hands, "probability": [count / total for count in hands]}

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw one measure as bars, or two as a map, on new matplotlib axes or on ``ax``."""
        if len(self._measures) > 2:
            first, second, *_ = self._measures
            raise ValueError(
                f"a plot shows one or two measures; choose them, as in of({first!r}, {second!r})"
            )
        try:
            from mjfast.counting import charts
        except ModuleNotFoundError as error:
            raise ImportError('plot() needs matplotlib: pip install "mjfast[plot]"') from error
        whole = self._share(1)
        chances = {value: hands * whole for value, hands in self.items()}
        return charts.draw(ax, [str(measure) for measure in self._measures], chances)

    def _rows(self) -> Iterator[tuple[tuple[int, ...], int]]:
        if len(self._measures) > 1:
            return iter(self.items())
        return (((value,), hands) for value, hands in self.items())

    def _passing(self, test: Callable[..., object]) -> Iterator[tuple[Any, int]]:
        if not callable(test):
            raise TypeError(f"test is a function of the measures, not {type(test).__name__}")
        rows = zip(self, self._rows(), strict=True)
        return ((key, hands) for key, (values, hands) in rows if test(*values))

    def _share(self, amount: int) -> Fraction:
        if not self:
            raise ValueError("there are no hands in this distribution")
        return Fraction(amount, self.total)

    def __reduce__(self) -> tuple[Any, ...]:
        return Distribution, (tuple(map(str, self._measures)), self._items)

    def __repr__(self) -> str:
        return f"Distribution({self._measures!r}, {self._items!r})"

    def _repr_html_(self) -> str:
        total = self.total
        heads = [*map(str, self._measures), "hands", "chance"]
        rows = ["".join(f"<th>{head}</th>" for head in heads)]
        for values, hands in islice(self._rows(), _ROWS_SHOWN):
            cells = (*values, f"{hands:,}", percent(Fraction(hands, total)))
            rows.append("".join(f"<td>{cell}</td>" for cell in cells))
        if len(self) > _ROWS_SHOWN:
            rows.append(f'<td colspan="{len(heads)}">and {len(self) - _ROWS_SHOWN:,} more</td>')
        return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
