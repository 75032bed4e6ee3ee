"""Payments beside the win: kongs, bonus tiles, Fly points and the losers' comparison."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from mjfast._util.frozen import FrozenMap
from mjfast.errors import ScoreError
from mjfast.games import prices_of
from mjfast.payments.results import Payout
from mjfast.payments.transfers import collect, collect_from_each
from mjfast.scoring.seats import own_flowers, seat_wind
from mjfast.tiles import ANIMALS, SEATS, WINDS, Tile

if TYPE_CHECKING:
    from collections.abc import Mapping

    from mjfast.games.rules import Rules
    from mjfast.scoring.result import Score

KONG_PRICES = {"exposed": "kong", "added": "added_kong", "concealed": "concealed_kong"}


class BonusPrice(NamedTuple):
    """What holding ``tiles`` earns from each opponent."""

    key: str
    tiles: tuple[Tile, ...]
    later: int
    dealt: int


def pay_kong(rules: Rules, kind: str, seat: str, discarder: str | None) -> dict[str, int]:
    """Each seat's gain from one kong."""
    prices = prices_of(rules)
    points = getattr(prices, KONG_PRICES[kind]) * prices.unit
    if not (points and kind == "exposed" and prices.discarder_pays_kong):
        return collect_from_each(rules, seat, points)
    if discarder is None:
        raise ScoreError(f"in {rules.name} the discarder alone pays for this kong: give discarder")
    return collect(rules, seat, {discarder: points})


@lru_cache(maxsize=256)
def bonus_prices(rules: Rules, wind: str) -> tuple[BonusPrice, ...]:
    """All that the seat with this wind can be paid for, of the bonus tiles in the wall."""
    prices = prices_of(rules)
    groups = [("bite", ANIMALS[:2]), ("bite", ANIMALS[2:]), ("all_animals", ANIMALS)]
    if prices.has_flower_bite:
        own = own_flowers(WINDS[SEATS.index(wind)], rules.options["flower_order"])
        groups.append(("flower_bite", own))
    groups += [("bonus_set", four) for four in prices.bonus_sets]
    paid = []
    for key, tiles in groups:
        later, dealt = prices.amount(key), prices.amount(f"{key}_dealt")
        if (later or dealt) and set(tiles) <= set(rules.bonus_tiles):
            paid.append(BonusPrice(key, tiles, later * prices.unit, dealt * prices.unit))
    return tuple(paid)


def pay_bonus(
    rules: Rules, seat: str, door: str, held: set[Tile], dealt: set[Tile], paid: set[Tile]
) -> tuple[Payout, ...]:
    """The payouts that the tiles ``held`` earn and those ``paid`` did not."""
    payouts = []
    for price in bonus_prices(rules, seat_wind(rules, seat, door)):
        if held.issuperset(price.tiles) and not paid.issuperset(price.tiles):
            points = price.dealt if dealt.issuperset(price.tiles) else price.later
            if points:
                payments = FrozenMap(collect_from_each(rules, seat, points))
                payouts.append(Payout(price.key, price.tiles, payments))
    return tuple(payouts)


def pay_flies(rules: Rules, flies: Mapping[str, int]) -> dict[str, int]:
    """Each seat's gain from the Fly that each holds."""
    prices, players, total = prices_of(rules), len(rules.seats), sum(flies.values())
    points = prices.fly * prices.unit
    return {seat: points * (players * flies.get(seat, 0) - total) for seat in rules.seats}


def compare_losers(rules: Rules, score: Score, fan: Mapping[str, int]) -> dict[str, int]:
    """Each seat's gain when the losers of this win, with ``fan`` of their own, compare."""
    prices = prices_of(rules)
    lower, *_, higher = sorted(fan, key=fan.__getitem__)
    compared = score.fan != rules.options["limit"] and fan[lower] < prices.losers_minimum
    if not (compared and fan[higher] >= prices.losers_minimum):
        return collect(rules, higher, {})
    return collect(rules, higher, {lower: prices.losers * prices.unit * (fan[higher] - fan[lower])})
