"""Exact chances as text: "1 in N", and bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.cli.output import printable

if TYPE_CHECKING:
    from fractions import Fraction

_BAR_CELLS = 24
_EIGHTHS = " ▏▎▍▌▋▊▉█"


def one_in(chance: Fraction) -> str:
    """The chance as "1 in N", to a whole number or to three digits."""
    if chance in (0, 1):
        return "always" if chance else "never"
    times = 1 / chance
    return f"1 in {round(times):,}" if times >= 100 else f"1 in {float(times):.3g}"


def bar(length: Fraction) -> str:
    """A bar of 0 to 1 of the full width, in blocks where the console has them."""
    if printable(_EIGHTHS) != _EIGHTHS:
        return "#" * round(length * _BAR_CELLS)
    cells, eighths = divmod(round(length * _BAR_CELLS * 8), 8)
    return (_EIGHTHS[-1] * cells + _EIGHTHS[eighths]).rstrip()
