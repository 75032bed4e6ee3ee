"""The types that say what a game is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from mjfast.tiles import FACES, FLOWERS, KINDS, SEASONS, SEATS, Tile

if TYPE_CHECKING:
    from mjfast.games.house_rules import HouseRule

Options = Mapping[str, Any]  # Every house rule of a game, with its value.

LIMIT = None


class ItemValue(NamedTuple):
    """What one game makes of an item of the catalogue, ``mjfast.scoring.items``."""

    key: str
    chinese: str
    fan: int | None  # A number, or LIMIT.
    replaces: tuple[str, ...] = ()
    absorbs: Mapping[str, int] = {}  # Replaces only so many of each, each time that it is earned.
    house_rule: str | None = None  # Switches it on.
    unless: str | None = None  # A house rule that switches it off.
    disputed: bool = False
    chinese_on_discard: str | None = None
    variant: str | None = None  # Its name in the catalogue, where games disagree on the key.

    @property
    def chinese_names(self) -> str:
        return "／".join(filter(None, (self.chinese, self.chinese_on_discard)))

    @property
    def replaced(self) -> dict[str, int | None]:
        """How many of each item it replaces; None for all."""
        return {**dict.fromkeys(self.replaces), **self.absorbs}


@dataclass(frozen=True, eq=False, repr=False)
class Scoring:
    """A game's items, in the order of a breakdown."""

    items: tuple[ItemValue, ...]
    # They replace all other fan, and each further one doubles the payment.
    limit_hands_stand_alone: bool = False
    # A kind counts toward the wait even when the winner holds all four.
    dead_waits: bool = False

    def __post_init__(self) -> None:
        replaced = {key for item in self.items for key in item.replaced}
        if strays := replaced.difference(item.key for item in self.items):
            raise ValueError(f"an item replaces {min(strays)!r}, which the game does not have")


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


class Play(NamedTuple):
    """How a game is played. A house rule sets the field of its name."""

    dice: int
    undrawn: int = 0
    dice_choose_dealer: bool = False
    winds_follow_dice: bool = False

    chow_from: Literal["left", "right"] = "left"
    several_winners: Literal["nearest", "all", "three"] = "nearest"
    shapes_that_win_first: tuple[str, ...] = ()
    shapes_that_rob_concealed_kongs: tuple[str, ...] = ()
    fly_as_bonus: bool = False
    kong_from_left: bool = True
    win_after_exposed_kong: bool = True
    swap_calling: bool = True
    last_discard_claims: bool = True
    declare_ready: bool = False
    early_ready_discards: int = 8  # Among the table's first so many, a ready hand is earthly.

    passed_win_bars_every_win: bool = False
    passed_win: Literal["all", "discards"] = "all"  # The wins that it then bars.
    added_kong_lifts_pass: bool = False
    passed_tile_bars_pung: bool = False
    passed_tile_bars_win: bool = False
    own_discard_is_barred: bool = False

    # With seven flowers: the eighth is robbed as another draws it, or even after it was shown.
    robbed_flower: Literal["never", "when_drawn", "whenever"] = "when_drawn"
    claim_ends_first_turn: bool = False
    kong_ends_first_turn: bool = False  # Any seat's, for everyone.
    first_turn_from_dealer: bool = False  # No other discard makes a first-turn win.

    next_dealer: Literal["dealer_or_next", "winner", "rotate"] = "dealer_or_next"
    payments_that_pass_a_drawn_deal: tuple[str, ...] = ()
    round_wind_moves: bool = True


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """One game. Only its wall and shapes are needed to answer questions about shape."""

    name: str
    hand_size: int
    shapes: tuple[str, ...]  # A house rule of the same name switches a shape on and off.
    house_rules: "Mapping[str, HouseRule]"
    seats: tuple[str, ...] = SEATS
    kinds: tuple[int, ...] = tuple(range(KINDS))  # Unless the house rule `tiles` names others.
    optional_kinds: Mapping[str, Tile] = field(default_factory=dict)  # By their house rule.
    scoring: Scoring | None = None
    prices: Callable[[Options], Prices] | None = None
    play: Play | None = None
