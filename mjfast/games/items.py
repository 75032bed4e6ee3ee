"""Which scoring items a table may have, which are in force, and what each replaces."""

from __future__ import annotations

from functools import cache
from graphlib import CycleError, TopologicalSorter
from typing import TYPE_CHECKING, Any

from mjfast._util.limits import MOST_QUOTED
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError
from mjfast.games.chinese import spellings
from mjfast.games.definition import LIMIT, ItemValue
from mjfast.games.house_rules import suggestion
from mjfast.games.registry import GAMES
from mjfast.games.shared import OPTIONAL_ITEMS

if TYPE_CHECKING:
    from collections.abc import Sequence

    from mjfast.games.definition import Game, Options
    from mjfast.games.own_items import OwnItem


def native_items(game: Game) -> tuple[ItemValue, ...]:
    return game.scoring.items if game.scoring else ()


@cache
def _foreign_items(game: Game) -> dict[str, list[ItemValue]]:
    """By key, the other games' items that this one lacks."""
    native = {item.key for item in native_items(game)}
    foreign: dict[str, list[ItemValue]] = {}
    for other in GAMES.values():
        for item in native_items(other):
            if item.key not in native:
                foreign.setdefault(item.key, []).append(item)
    return foreign


@cache
def offered_items(game: Game) -> dict[str, ItemValue]:
    """By key: the game's own items, and at 0 fan those that the house rule ``fan`` can add."""
    offered = {item.key: item for item in (*native_items(game), *OPTIONAL_ITEMS)}
    for key, versions in _foreign_items(game).items():
        if len({item.variant for item in versions}) == 1:
            # Where only one of the other games has it replace something, that one is followed.
            lent = max(versions, key=lambda item: len(item.replaced))
            offered[key] = lent._replace(fan=0, disputed=False)
    return offered


def find_key(game: Game, name: object, own_items: Sequence[OwnItem] = ()) -> str:
    """The key of the item that a key or a Chinese name means in this game."""
    offered = offered_items(game) | _values_of(own_items) if own_items else offered_items(game)
    if not isinstance(name, str):
        raise TypeError(f"a scoring item is named by text, not {type(name).__name__}")
    if name in offered:
        return name
    native, wanted = native_items(game), spellings(name[:MOST_QUOTED].strip())
    every_game = [item for other in GAMES.values() for item in native_items(other)]
    native_keys = {item.key for item in native}
    # Games give one name to different items, so the nearest to home is taken.
    for items in (
        [*_values_of(own_items).values()],
        native,
        OPTIONAL_ITEMS,
        [item for item in every_game if item.key in native_keys],
        every_game,
    ):
        keys = sorted({item.key for item in items if wanted <= _names_of(item)})
        if len(keys) > 1:
            raise RulesError(f"{quoted(name)} may be {' or '.join(keys)}; give the key")
        if keys and keys[0] not in offered:
            raise RulesError(
                f"{game.name} cannot borrow {keys[0]}: the other games disagree on its meaning"
            )
        if keys:
            return keys[0]
    known = [*offered, *(item.chinese for item in offered.values())]
    raise RulesError(
        f"{game.name} has no scoring item {quoted(name)}{suggestion(name, known)}; "
        f"it has {', '.join(item.key for item in native)}, and can add others"
    )


def _names_of(item: ItemValue) -> set[str]:
    return {item.key, *spellings(item.chinese_names)}


def _values_of(own_items: Sequence[OwnItem]) -> dict[str, ItemValue]:
    return {own.key: ItemValue(own.key, own.chinese, own.fan, own.replaces) for own in own_items}


def items_in_force(game: Game, options: Options) -> list[ItemValue]:
    """With the table's values. Only a limit hand that stands alone keeps the fan ``LIMIT``."""
    if game.scoring is None:
        return []
    own_items, limit, in_force = options["own_items"], options["limit"], []
    items, values, replaces = dict(offered_items(game)), {**options["fan"]}, {**options["replaces"]}
    for key, item in _values_of(own_items).items():
        items[key] = item._replace(
            replaces=tuple(find_key(game, name, own_items) for name in item.replaces)
        )
    for item in items.values():
        fan = values.get(item.key, limit if item.fan is LIMIT else item.fan)
        if not fan or not is_switched_on(item, options):
            continue
        stands_alone = game.scoring.limit_hands_stand_alone and item.fan is LIMIT and fan >= limit
        changes: dict[str, Any] = {} if stands_alone or fan == item.fan else {"fan": fan}
        if (replaced := replaces.get(item.key)) is not None:
            changes["replaces"] = tuple(key for key in replaced if key not in item.absorbs)
            changes["absorbs"] = {
                key: each for key, each in item.absorbs.items() if key in replaced
            }
        in_force.append(item._replace(**changes) if changes else item)
    return in_force


def is_switched_on(item: ItemValue, options: Options) -> bool:
    """A borrowed item's switch may be one that this game lacks."""
    if item.unless and options[item.unless]:
        return False
    return item.house_rule is None or options.get(item.house_rule) not in (False, "off")


def replacements(items: Sequence[ItemValue]) -> list[tuple[int, int, int | None]]:
    """Each (item, what it replaces, how many or None for all), as places in ``items``.

    An item that is replaced replaces nothing, so each comes after all that may replace it.
    """
    places = {item.key: place for place, item in enumerate(items)}
    replaced = {item.key: item.replaced for item in items if item.replaces or item.absorbs}
    try:
        order = [*TopologicalSorter(replaced).static_order()]
    except CycleError as error:
        circle = " replaces ".join(reversed(error.args[1]))
        raise RulesError(f"replaces goes in a circle: {circle}") from None
    return [
        (places[key], places[other], each)
        for key in reversed(order)
        for other, each in replaced.get(key, {}).items()
        if other in places
    ]
