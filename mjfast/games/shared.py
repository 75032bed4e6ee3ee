"""The house rules and scoring items that several games offer."""

from __future__ import annotations

from mjfast._util.limits import MOST_FAN, MOST_STAKE
from mjfast.games.chinese import in_script
from mjfast.games.definition import ItemValue
from mjfast.games.house_rules import (
    FAN,
    Amounts,
    BonusTiles,
    Choice,
    Entries,
    HouseRule,
    ItemNames,
    Kinds,
    LosersShares,
    Number,
    Payouts,
    Switch,
)
from mjfast.games.own_items import OwnItems

UNIT = Number(1, 1, MOST_STAKE, "the stake, by which every amount is multiplied")


def pairs_shape(shape: str, default: str = "off") -> Choice:
    meaning = f'allows {shape}; with "quads", four alike are two pairs'
    return Choice(("off", "distinct", "quads"), meaning, default)


def fourteen_tile_shapes(seven_pairs: str) -> dict[str, HouseRule]:
    return {
        "seven_pairs": pairs_shape("seven pairs", seven_pairs),
        "thirteen_wonders": Switch(True, "allows thirteen wonders"),
    }


def wall(flies: int, tiles: str = "123456789m123456789p123456789s1234567z") -> dict[str, HouseRule]:
    return {
        "tiles": Kinds(tiles),
        "flies": Number(flies, 0, 8, "the Fly jokers in the wall"),
        "fifth_copy": Switch(True, "lets a Fly be a fifth copy of a kind"),
    }


def winning(minimum: int, limit: int | None) -> dict[str, HouseRule]:
    return {
        "minimum": Number(minimum, 0, MOST_FAN, "the least fan that may win"),
        "limit": Number(
            limit, 1, MOST_FAN, "the most fan that a win counts for, and the value of a limit hand"
        ),
        "fan": Entries(
            "a scoring item",
            FAN,
            "other values for items; 0 drops one, and a value adds one that the game lacks",
        ),
        "replaces": Entries(
            "a scoring item", ItemNames(), "what an item replaces, in place of its default"
        ),
        "own_items": OwnItems(),
        "several_winners": Choice(
            ("nearest", "all", "three"),
            'who wins when several claim one tile; "three" is the nearest of two, but all of three',
        ),
    }


def flowers_and_winds(bonus_tiles: str) -> dict[str, HouseRule]:
    return {
        "bonus_tiles": BonusTiles(bonus_tiles),
        "flower_order": Choice(
            ("bamboo_fourth", "bamboo_third"),
            'with "bamboo_third" (梅蘭竹菊), West owns 竹 (4f) and North owns 菊 (3f)',
        ),
        "any_flower": Switch(
            False,
            "every flower and season scores as one's own, and a set of four adds nothing (見花)",
        ),
        "any_wind": Switch(False, "every wind pung scores once, whoever's wind it is (見字)"),
        "winds_follow_dice": Switch(
            False, "the seat whose wall the dice open is East for seat winds and flowers (開門)"
        ),
    }


_PAID_AT_ONCE = {
    "kong": "a kong of a discard",
    "added_kong": "a kong added to a pung",
    "concealed_kong": "a concealed kong",
    "bite": "cat and rat, or rooster and centipede",
    "bite_dealt": "a bite in the dealt tiles",
    "flower_bite": "one's own flower and season",
    "flower_bite_dealt": "one's own flower and season in the dealt tiles",
    "all_animals": "all four animals",
    "all_animals_dealt": "all four animals in the dealt tiles",
    "bonus_set": "a set of four bonus tiles",
    "bonus_set_dealt": "a set of four in the dealt tiles",
}


def payments(**more_prices: str) -> dict[str, HouseRule]:
    return {
        "payouts": Payouts(
            "a number of fan",
            LosersShares(),
            "what each loser pays for a win of so many fan, in place of the formula",
        ),
        "prices": Amounts(
            {**more_prices, **_PAID_AT_ONCE, "false_win": "a false win, to each opponent"},
            "other amounts for what is paid",
        ),
    }


MOVES: dict[str, HouseRule] = {
    "declare_ready": Switch(False, "a player may announce a ready hand, which locks it (報聽)"),
    "kong_from_left": Switch(True, "allows a kong of the previous player's discard"),
    "win_after_exposed_kong": Switch(
        True, "allows a self-draw on the replacement for a kong of a discard"
    ),
    "swap_calling": Switch(
        True, "after a chow or pung, allows discarding that kind or the other end of the chow"
    ),
    "last_discard_claims": Switch(True, "allows a chow or pung of the last discard"),
}


def ready_items(language: str) -> tuple[ItemValue, ...]:
    return tuple(
        ItemValue(key, in_script(chinese, language), fan, house_rule="declare_ready")
        for key, chinese, fan in (
            ("declared_ready", "報聽", 1),
            ("earthly_ready", "地聽", 4),
            ("heavenly_ready", "天聽", 8),
        )
    )


# No game scores these until the house rule `fan` gives them a value.
OPTIONAL_ITEMS = (
    ItemValue("no_flower", "無花", 0),
    ItemValue("no_flower_no_honour", "無字無花", 0, ("no_flower",)),
    ItemValue("all_green", "綠一色", 0, ("half_flush",)),
    ItemValue("chow_hand", "平糊", 0, ("all_chows",)),
    # Where the last tile includes the last discard, it is not counted twice.
    ItemValue("last_discard", "河底撈魚", 0, ("last_tile",)),
)
