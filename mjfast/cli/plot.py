"""Distributions and chances as charts, with matplotlib, which only ``--plot`` loads."""

from __future__ import annotations

import io
import os
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from mjfast._util.files import write_whole
from mjfast._util.quoting import quoted
from mjfast.cli.common import UsageError, path_label

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping, Sequence

    from matplotlib.figure import Figure

    from mjfast.cli.odds_tables import Chances

FORMATS = ("png", "svg", "pdf")

_PANEL_WIDTH = 4.8  # inches
_ROW_HEIGHT = 0.24
_ROWS_OF_A_CHART = 12  # the height of a panel that has no row for each value
_LINE_STYLES = ("-", "--", ":")


def check_can_plot(name: str) -> None:
    """Refuse what would fail, before the answer is worked out."""
    path = Path(name)
    if _format_of(path) not in FORMATS:
        endings = ", ".join(f".{ending}" for ending in FORMATS)
        raise UsageError(
            f"--plot takes a file name that ends in one of {endings}, not {quoted(name)}"
        )
    if not path.parent.is_dir():
        raise UsageError(f"--plot: there is no folder {path_label(path.parent)}")
    # A file needs no backend, and matplotlib will not even load under one that it does not know.
    os.environ.pop("MPLBACKEND", None)
    try:
        import matplotlib  # noqa: F401
    except ImportError:
        raise UsageError('--plot needs matplotlib: pip install "mjfast[plot]"') from None


def save_plot(name: str, title: str, remarks: Sequence[str], tables: Sequence[Chances]) -> None:
    """Draw the tables side by side, with the remarks as a caption."""
    from mjfast.counting import charts

    shown = [panel for table in tables for panel in _panels_of(table)]
    rows = max(
        len(table.chances) if charts.has_labelled_bars(table.chances) else _ROWS_OF_A_CHART
        for table in shown
    )
    width = _PANEL_WIDTH * max(len(shown), 1.5)
    figure = _figure((width, 1.2 + _ROW_HEIGHT * (max(rows, 6) + len(remarks))), title, remarks)
    for axes, table in zip(figure.subplots(1, len(shown), squeeze=False)[0], shown, strict=True):
        charts.draw(axes, table.quantities, table.chances)
        axes.set_title(table.title, fontsize=10, loc="left")
    _save(figure, name)


def _panels_of(table: Chances) -> Iterator[Chances]:
    """A panel shows at most two quantities, so more get one each."""
    if len(table.quantities) <= 2:
        yield table
        return
    for place, quantity in enumerate(table.quantities):
        margin: defaultdict[int, Fraction] = defaultdict(Fraction)
        for values, chance in table.chances.items():
            margin[values[place]] += chance
        yield table._replace(quantities=[quantity], chances=dict(sorted(margin.items())))


def save_lines(
    name: str, title: str, remarks: Sequence[str], lines: Mapping[str, Sequence[float]]
) -> None:
    """Draw the chance of having won by each draw: a line for each discard, the best first."""
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    figure = _figure((7, 4.5), title, remarks)
    axes = figure.subplots()
    for rank, (label, chances) in enumerate(lines.items()):
        # Equal discards are common, so a line must not hide the one beneath it.
        axes.plot([0, *chances], label=label, linestyle=_LINE_STYLES[rank % len(_LINE_STYLES)])
    axes.set(xlabel="draws", ylabel="chance of having won", ylim=(0, None), xmargin=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    if lines:
        axes.legend(frameon=False)
    _save(figure, name)


def _figure(size: tuple[float, float], title: str, remarks: Sequence[str]) -> Figure:
    from matplotlib.figure import Figure  # without pyplot, no display is needed

    figure = Figure(figsize=size, layout="constrained")
    figure.suptitle(title, fontweight="bold", wrap=True)
    figure.supxlabel("\n".join(remarks), fontsize=9, wrap=True)
    return figure


def _save(figure: Figure, name: str) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=_format_of(Path(name)), dpi=100)
    write_whole(name, picture.getvalue(), secret=False)


def _format_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
