"""Exact chances drawn with matplotlib."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from mjfast._util.percent import percent

MOST_LABELLED_BARS = 24
_COLOUR = "#2a7f62"
_FAINTEST = 1e-6  # of the commonest cell


def draw(axes: Axes | None, names: Sequence[str], chances: Mapping[Any, Fraction]) -> Axes:
    """The chance of each value of one or two quantities."""
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.subplots(layout="constrained")[1]
    if len(names) > 1:
        _draw_map(axes, names, chances)
    elif has_labelled_bars(chances):
        _draw_bars(axes, names[0], chances)
    else:
        _draw_histogram(axes, names[0], chances)
    return axes


def has_labelled_bars(chances: Mapping[Any, Fraction]) -> bool:
    """Whether each value gets a row of its own."""
    first = next(iter(chances), "")
    return isinstance(first, str) or (isinstance(first, int) and len(chances) <= MOST_LABELLED_BARS)


def _draw_bars(axes: Axes, name: str, chances: Mapping[Any, Fraction]) -> None:
    # Bars lie flat and carry their figures, since many of the chances are too small to see.
    lengths = [float(chance) for chance in chances.values()]
    bars = axes.barh(range(len(chances)), lengths, color=_COLOUR)
    axes.bar_label(bars, [percent(chance) for chance in chances.values()], padding=3, fontsize=9)
    axes.set_ylabel(name)
    axes.set_yticks(range(len(chances)), [str(value) for value in chances])
    axes.set_ylim(max(len(chances), 1) - 0.5, -0.5)
    axes.set_xlim(0, 1.2 * max(lengths, default=0) or 1)
    axes.set_xticks([])
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def _draw_histogram(axes: Axes, name: str, chances: Mapping[int, Fraction]) -> None:
    axes.bar(list(chances), [float(chance) for chance in chances.values()], 1, color=_COLOUR)
    axes.set(xlabel=name, ylabel="chance", xmargin=0.01)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)


def _draw_map(axes: Axes, names: Sequence[str], chances: Mapping[Any, Fraction]) -> None:
    """The first quantity runs up and the second across. Blank cells have no hand."""
    values = np.array(list(chances))
    lowest, highest = values.min(axis=0), values.max(axis=0)
    grid = np.full(highest - lowest + 1, np.nan)
    grid[tuple((values - lowest).T)] = [float(chance) for chance in chances.values()]
    commonest = float(np.nanmax(grid))
    cells = axes.pcolormesh(
        np.arange(lowest[1] - 0.5, highest[1] + 1),
        np.arange(lowest[0] - 0.5, highest[0] + 1),
        grid,
        cmap="viridis_r",
        norm=LogNorm(commonest * _FAINTEST, commonest),
    )
    axes.set(ylabel=names[0], xlabel=names[1])
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.figure.colorbar(
        cells, ax=axes, label="chance", extend="min", format=FuncFormatter(_round_percent)
    )


def _round_percent(chance: float, _place: int) -> str:
    return f"{np.format_float_positional(100 * chance, 12, trim='-')}%"
