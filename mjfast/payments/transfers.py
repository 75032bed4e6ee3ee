"""Moving points between seats."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.scoring.seats import opponents

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast.games.rules import Rules


def collect(rules: Rules, payee: str, debts: Mapping[str, int]) -> dict[str, int]:
    """Each seat's gain when ``payee`` is paid ``debts``. It sums to zero by construction."""
    gains = {seat: -debts.get(seat, 0) for seat in rules.seats}
    gains[payee] = sum(debts.values())
    return gains


def collect_from_each(rules: Rules, payee: str, points: int) -> dict[str, int]:
    """Each seat's gain when every opponent pays ``payee`` the same."""
    return collect(rules, payee, dict.fromkeys(opponents(rules, payee), points))
