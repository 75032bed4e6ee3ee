"""The values that a table has set, but that no win there can earn."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mjfast.games.items import is_switched_on, native_items, offered_items
from mjfast.games.walls import SHAPE_BITS
from mjfast.tiles import ANIMALS, FACES, FLOWERS, SEASONS, Tile

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from mjfast.games.rules import Rules


def _has_all(rules: Rules, tiles: tuple[Tile, ...]) -> bool:
    return set(tiles) <= set(rules.bonus_tiles)


def _has_any(rules: Rules, tiles: tuple[Tile, ...]) -> bool:
    return not set(tiles).isdisjoint(rules.bonus_tiles)


def _kinds_among(rules: Rules, kinds: Iterable[int]) -> int:
    return sum(rules.supply[kind] > 0 for kind in kinds)


_ENDS = (0, 8, 9, 17, 18, 26)
_FOURS = (FLOWERS, SEASONS, ANIMALS, FACES)
_EIGHT = FLOWERS + SEASONS
_NEEDS: dict[str, tuple[str, Callable[[Rules], bool]]] = {
    "five_concealed_pungs": ("a hand of five sets", lambda rules: rules.hand_size // 3 >= 5),
    "all_green": ("bamboo in the wall", lambda rules: _kinds_among(rules, range(18, 27)) > 0),
    "all_terminals": ("a second suit in the wall", lambda rules: _kinds_among(rules, _ENDS) > 2),
    "four_flies": ("flies=4", lambda rules: rules.options["flies"] >= 4),
    "laid_fly": ("the house rule fly_as_bonus", lambda rules: "fly_as_bonus" in rules.options),
    "animal": ("animals in bonus_tiles", lambda rules: _has_any(rules, ANIMALS)),
    "all_animals": ("four animals in bonus_tiles", lambda rules: _has_all(rules, ANIMALS)),
    "face": ("faces in bonus_tiles", lambda rules: _has_any(rules, FACES)),
    "fourth_flower": ("flowers in bonus_tiles", lambda rules: _has_any(rules, _EIGHT)),
    "flower_set": (
        "four flowers or seasons in bonus_tiles",
        lambda rules: _has_all(rules, FLOWERS) or _has_all(rules, SEASONS),
    ),
    "bonus_set": (
        "a set of four in bonus_tiles",
        lambda rules: any(_has_all(rules, four) for four in _FOURS),
    ),
    **dict.fromkeys(
        ("eight_flowers", "robbed_flower"),
        ("eight flowers in bonus_tiles", lambda rules: _has_all(rules, _EIGHT)),
    ),
    "sixteen_bonus": ("all sixteen in bonus_tiles", lambda rules: len(rules.bonus_tiles) == 16),
}


def unmet_need(rules: Rules, key: str) -> str | None:
    """What these rules lack for an item that is not their game's own, if anything."""
    if key not in _NEEDS and key not in SHAPE_BITS:
        return None
    if any(item.key == key for item in (*native_items(rules._game), *rules.options["own_items"])):
        return None
    if key in SHAPE_BITS:
        return f"a shape that {rules.name} does not have"
    need, is_met = _NEEDS[key]
    return None if is_met(rules) else need


def unearnable_values(rules: Rules) -> list[str]:
    """A sentence for each entry of ``fan`` and ``payouts`` that no win can earn."""
    options, notes = rules.options, []
    for key, fan in options.get("fan", {}).items():
        need, item = unmet_need(rules, key), offered_items(rules._game).get(key)
        if not need and item and not is_switched_on(item, options):
            need = (
                f"{item.unless} off" if options.get(item.unless or "") else f"{item.house_rule} on"
            )
        if not need and key in SHAPE_BITS and item and key not in rules.shapes:
            need = "tiles that can make the shape"
        if fan and need:
            notes.append(f"fan gives {key} a value, but no hand can earn it: it needs {need}")
    for fan in options.get("payouts", ()):
        if fan > (options["limit"] or fan):
            notes.append(f"payouts has {fan} fan, but the limit is {options['limit']}")
    return notes
