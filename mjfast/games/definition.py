"""The types that say what a game is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from mjfast.games.house_rules import HouseRule
from mjfast.games.prices import Prices
from mjfast.tiles import KINDS, SEATS, Tile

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
    house_rules: Mapping[str, HouseRule]
    seats: tuple[str, ...] = SEATS
    kinds: tuple[int, ...] = tuple(range(KINDS))  # Unless the house rule `tiles` names others.
    optional_kinds: Mapping[str, Tile] = field(default_factory=dict)  # By their house rule.
    scoring: Scoring | None = None
    prices: Callable[[Options], Prices] | None = None
    play: Play | None = None
