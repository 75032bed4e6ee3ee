"""Paying for a win. Nothing here checks its arguments: ``calls`` does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.games import prices_of
from mjfast.games.prices import Prices
from mjfast.payments.liability import find_liability
from mjfast.payments.transfers import collect
from mjfast.scoring.seats import DEALER, opponents

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.games.rules import Rules
    from mjfast.payments.results import Liability
    from mjfast.scoring.result import Score


def settle_scored(
    rules: Rules,
    score: Score,
    *,
    shooter: str | None = None,
    fed_by: Sequence[str] = (),
    fresh_tile: bool = False,
    draws_left: int | None = None,
) -> tuple[dict[str, int], Liability | None]:
    """Each seat's gain from a win, and who pays for all of it, if anyone."""
    gains = pay_fan(
        rules,
        score.fan,
        seat=score.seat,
        shooter=None if is_paid_by_all(rules, score) else shooter,
        streak=score.streak,
        limit_hands=score.limit_hands,
    )
    liability = find_liability(rules, score, shooter, fed_by, fresh_tile, draws_left)
    return paid_by_one(rules, score.seat, gains, liability), liability


def paid_by_one(
    rules: Rules, winner: str, gains: dict[str, int], liability: Liability | None
) -> dict[str, int]:
    """The gains from a win, when whoever is liable pays for all."""
    return collect(rules, winner, {liability.seat: gains[winner]}) if liability else gains


def is_paid_by_all(rules: Rules, score: Score) -> bool:
    """Whether the hand is one that is paid as a self-draw however it was won."""
    shapes = prices_of(rules).shapes_paid_as_self_draw
    return score.reading is not None and score.reading.shape in shapes


def pay_fan(
    rules: Rules,
    fan: int,
    *,
    seat: str,
    shooter: str | None = None,
    streak: int = 0,
    limit_hands: int = 0,
) -> dict[str, int]:
    """Each seat's gain from a win of so many fan, already capped."""
    prices = prices_of(rules)
    owed, shares = prices.owed(fan, limit_hands), prices.payouts.get(fan, prices.shares)
    debts = {}
    for payer in opponents(rules, seat):
        if shooter is None:
            debt, share = owed.self_draw, shares.self_draw
        elif payer == shooter:
            debt, share = owed.shooter, shares.shooter
        else:
            debt, share = owed.other, shares.other
        debts[payer] = (
            with_dealer(prices, debt, streak) if share and DEALER in (payer, seat) else debt
        )
    return collect(rules, seat, debts)


def dealer_tai(streak: int) -> int:
    return 2 * streak + 1


def with_dealer(prices: Prices, debt: int, streak: int) -> int:
    """What a debt becomes when the dealer pays or collects it."""
    if prices.dealer_tai:
        debt += dealer_tai(streak) * prices.per_fan * prices.unit
    return debt * prices.dealer_factor
