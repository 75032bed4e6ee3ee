"""The types that say what a game pays."""

from collections.abc import Mapping
from typing import NamedTuple

from mjfast.tiles import FACES, FLOWERS, SEASONS, Tile


class Shares(NamedTuple):
    """What each loser pays for a win."""

    shooter: int
    other: int
    self_draw: int


class PayingForAll(NamedTuple):
    """The discards that make one player answer for the whole of a win."""

    # By reason: the kinds of which one must not feed the last pung, when the others are shown.
    last_pungs: Mapping[str, tuple[Tile, ...]]
    # By reason: the hands that one must not finish, as each choice of kinds that they keep to.
    hands: Mapping[str, tuple[tuple[Tile, ...], ...]]
    warning_sets: int  # How many sets of such a hand must be shown.
    fresh_tile_draws: int  # With fewer draws left, a kind that nobody has discarded binds too.


class Prices(NamedTuple):
    """What a game pays. Every amount is a number of ``unit``."""

    # A win is worth `win`, and each fan beyond `fan_in_win` adds `per_fan` or doubles it.
    win: int
    shares: Shares  # In multiples of that worth.
    fan_in_win: int = 0
    per_fan: int = 0
    fan_doubles: bool = False
    unit: int = 1
    # By fan: what each loser pays, in place of a share of the worth.
    payouts: Mapping[int, Shares] = {}
    shapes_paid_as_self_draw: tuple[str, ...] = ()
    paying_for_all: PayingForAll | None = None

    # To or from the dealer.
    dealer_tai: bool = False  # 2 x streak + 1 more fan.
    dealer_factor: int = 1

    # At once, from each opponent. A dealt price of None is the same as the later one.
    kong: int = 0
    added_kong: int = 0
    concealed_kong: int = 0
    discarder_pays_kong: bool = False  # Alone, for a kong of their discard.
    bite: int = 0
    bite_dealt: int | None = None
    all_animals: int = 0
    all_animals_dealt: int | None = None
    flower_bite: int = 0
    flower_bite_dealt: int | None = None
    has_flower_bite: bool = True
    bonus_set: int = 0
    bonus_set_dealt: int | None = None
    bonus_sets: tuple[tuple[Tile, ...], ...] = (FLOWERS, SEASONS, FACES)

    # When the hand ends.
    fly: int = 0  # For each Fly held, from each opponent.
    losers: int = 0  # For each fan between two losers, if only one of them has `losers_minimum`.
    losers_minimum: int = 0

    false_win: int | None = None  # To each opponent. None where there is no such penalty.
    false_win_pays_limit: bool = False  # Unless it has a price, it costs a self-drawn limit hand.
    punishes_miscounts: bool = False

    def amount(self, key: str) -> int:
        """The price of that name, in units."""
        units: int | None = getattr(self, key)
        return getattr(self, key.removesuffix("_dealt")) or 0 if units is None else units

    def worth(self, fan: int, limit_hands: int = 0) -> int:
        """The points of which each loser pays a share."""
        further = max(fan - self.fan_in_win, 0)
        units = self.win << further if self.fan_doubles else self.win + self.per_fan * further
        return units * self._stake(limit_hands)

    def owed(self, fan: int, limit_hands: int = 0) -> Shares:
        """The points that each loser pays, the dealer aside."""
        if fan in self.payouts:
            shares, each = self.payouts[fan], self._stake(limit_hands)
        else:
            shares, each = self.shares, self.worth(fan, limit_hands)
        return Shares(shares.shooter * each, shares.other * each, shares.self_draw * each)

    def _stake(self, limit_hands: int) -> int:
        return self.unit << max(limit_hands - 1, 0)
