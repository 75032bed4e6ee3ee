"""Exact chances as text."""

from __future__ import annotations

import math
from fractions import Fraction


def percent(chance: Fraction) -> str:
    """A percentage that is 0% or 100% only when that is exact."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    nearest_end = min(chance, 1 - chance) * 100
    decimals = max(2, 1 - math.floor(math.log10(nearest_end)))
    whole, rest = divmod(round(chance * 10 ** (decimals + 2)), 10**decimals)
    return f"{whole}.{rest:0{decimals}}%"
