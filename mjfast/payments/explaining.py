"""The sum behind a win's payments, in words, for a player to check."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.games import prices_of
from mjfast.payments.wins import dealer_tai, is_paid_by_all, with_dealer

if TYPE_CHECKING:
    from mjfast.games import Prices
    from mjfast.games.rules import Rules
    from mjfast.scoring.result import Score


def explain(rules: Rules, score: Score) -> list[str]:
    """What the win is worth, and who pays how much of that."""
    prices = prices_of(rules)
    if score.fan in prices.payouts:
        return _payouts(rules, prices, score)
    shooter, other, self_draw = map(_times, prices.shares)
    if score.self_draw:
        shares = f"Each loser pays it {self_draw}."
    elif is_paid_by_all(rules, score):
        shares = f"For this hand each loser pays it {self_draw}, as if self-drawn."
    else:
        others = f", any other loser {other}" if prices.shares.other else ""
        shares = f"The shooter pays it {shooter}{others}."
    return [_worth(prices, score), shares]


def _payouts(rules: Rules, prices: Prices, score: Score) -> list[str]:
    owed = prices.owed(score.fan, score.limit_hands)
    if score.self_draw or is_paid_by_all(rules, score):
        payers = f"each loser pays {owed.self_draw:,}"
    else:
        payers = f"the shooter pays {owed.shooter:,}, any other loser {owed.other:,}"
    lines = [f"For {_value(score)} at this table, {payers}."]
    if prices.dealer_tai:
        tai, more = dealer_tai(score.streak), with_dealer(prices, 0, score.streak)
        lines.append(f"To or from the dealer, {tai} tai more add {more:,}.")
    if prices.dealer_factor > 1:
        lines.append("To or from the dealer, that is doubled.")
    return lines


def _value(score: Score) -> str:
    return f"{score.limit_hands} limit hands" if score.limit_hands > 1 else f"{score.fan} fan"


def _times(share: int) -> str:
    return {1: "once", 2: "twice"}.get(share, f"{share} times")


def _worth(prices: Prices, score: Score) -> str:
    points = prices.worth(score.fan, score.limit_hands)
    if prices.dealer_tai:
        return (
            f"A payment is {prices.win} + {prices.per_fan} x {score.fan} tai = {points}; "
            f"to or from the dealer, {dealer_tai(score.streak)} tai more = "
            f"{with_dealer(prices, points, score.streak)}."
        )
    dealer = ", double to or from the dealer" if prices.dealer_factor > 1 else ""
    return f"A win of {_value(score)} is worth {points:,}{dealer}."
