"""Checking the house rules that a table chooses."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_STAKE, MOST_WORTH
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError
from mjfast.games.house_rules import Entries, Number, suggestion
from mjfast.games.items import find_key, items_in_force, native_items, offered_items, replacements
from mjfast.games.registry import GAMES

if TYPE_CHECKING:
    from collections.abc import Container, Mapping, Sequence

    from mjfast.games.definition import Game, Options
    from mjfast.games.house_rules import HouseRule
    from mjfast.games.own_items import OwnItem


def find_rule(game: Game, option: str) -> HouseRule:
    if option not in game.house_rules:
        raise RulesError(
            f"{game.name} has no house rule {quoted(option)}{_hint(game, option)}; "
            f"it has {', '.join(game.house_rules)}"
        )
    return game.house_rules[option]


def _hint(game: Game, option: str) -> str:
    if game.scoring and option in offered_items(game):
        return f" (did you mean the item, fan.{option}?)"
    if others := [name for name, other in GAMES.items() if option in other.house_rules]:
        return f" (a rule of {', '.join(others)})"
    return suggestion(option, game.house_rules)


def resolve_options(
    game: Game,
    house_rules: Mapping[str, object],
    before: dict[str, Any] | None = None,
    *,
    stored: bool = False,
) -> dict[str, Any]:
    """Every house rule of the game: the given values over those ``before``, or the defaults.

    A mapping adds to the one before. ``None`` takes an entry out, or in its place all of them.
    The first release had no limit on stakes, so rules that were ``stored`` may pass it.
    """
    start = before or _defaults(game)
    options, changes = start.copy(), dict[str, Any]()
    for option, value in house_rules.items():
        if option in options and value is options[option]:
            continue
        rule = find_rule(game, option)
        if isinstance(rule, Entries):
            changes[option] = rule.checked(
                option, dict.fromkeys(start[option]) if value is None else value
            )
        else:
            exempt = stored and _is_high_stake(rule, value)
            options[option] = value if exempt else rule.checked(option, value)
    if game.scoring is None:
        return options
    if (limit := options["limit"]) is not None:
        if options["minimum"] > limit:
            raise RulesError(
                f"minimum {options['minimum']} is above limit {limit}, so no hand could win"
            )
        restaked = not stored and ("limit" in house_rules or "unit" in house_rules)
        if restaked and MOST_WORTH < _limit_worth(game, options) > _limit_worth(game, start):
            raise RulesError(
                f"with limit {limit}, a win could be worth more than {MOST_WORTH:.0e}; "
                "lower the limit or the stake"
            )
    if options["own_items"] is not start["own_items"]:
        _check_own_keys(game, options["own_items"])
        _forget_own_items(options, start["own_items"])
    for option, given in changes.items():
        names_items = option in ("fan", "replaces")
        entries = (
            _by_item_key(game, options, option, given, start[option]) if names_items else given
        )
        merged = sorted({**options[option], **entries}.items())
        options[option] = FrozenMap({key: value for key, value in merged if value is not None})
    if options["replaces"] or options["own_items"]:
        replacements(items_in_force(game, options))  # Refuses a circle.
    return options


def _is_high_stake(rule: HouseRule, value: object) -> bool:
    return isinstance(rule, Number) and type(value) is int and rule.most == MOST_STAKE < value


def _limit_worth(game: Game, options: Options) -> int:
    return game.prices(options).worth(options["limit"] or 0) if game.prices else 0


@cache
def _defaults(game: Game) -> dict[str, Any]:
    return {option: rule.default for option, rule in game.house_rules.items()}


@cache
def _collections(game: Game) -> dict[str, HouseRule]:
    """The house rules that hold a list or a mapping."""
    rules = game.house_rules.items()
    return {name: rule for name, rule in rules if rule.plain(rule.default) is not rule.default}


def plain_options(game: Game, options: dict[str, Any]) -> dict[str, Any]:
    """As JSON and TOML hold them."""
    plain = options.copy()
    for option, rule in _collections(game).items():
        plain[option] = rule.plain(plain[option])
    return plain


def changed_options(game: Game, options: dict[str, Any]) -> dict[str, Any]:
    """The same, of those that differ from the game's defaults."""
    defaults = _defaults(game)
    return {
        option: game.house_rules[option].plain(value)
        for option, value in options.items()
        if value is not defaults[option] and value != defaults[option]
    }


def _check_own_keys(game: Game, own_items: Sequence[OwnItem]) -> None:
    taken = {item.key for item in native_items(game)}
    for own in own_items:
        if own.key in taken:
            raise RulesError(f"own_items has {own.key}, but that key is in use; choose another")
        taken.add(own.key)


def _forget_own_items(options: dict[str, Any], before: Sequence[OwnItem]) -> None:
    """Own items that have gone take their entries in ``fan`` and ``replaces`` with them."""
    gone = {own.key for own in before}.difference(own.key for own in options["own_items"])
    fan, replaces = options["fan"].items(), options["replaces"].items()
    options["fan"] = FrozenMap({key: value for key, value in fan if key not in gone})
    options["replaces"] = FrozenMap(
        {key: tuple(k for k in keys if k not in gone) for key, keys in replaces if key not in gone}
    )


def _by_item_key(
    game: Game, options: Options, option: str, entries: Mapping[str, Any], before: Container[str]
) -> dict[str, Any]:
    """The entries of ``fan`` or ``replaces``, with a key in the place of each Chinese name."""

    def key_of(name: str) -> str:
        try:
            return find_key(game, name, options["own_items"])
        except RulesError as error:
            raise RulesError(f"in {option}, {error}") from None

    by_key = {}
    for name, value in entries.items():
        key = name if value is None and name in before else key_of(name)
        if key in by_key:
            raise RulesError(f"{option} names {key} twice, once as {quoted(name)}")
        by_key[key] = tuple(sorted({*map(key_of, value)})) if isinstance(value, tuple) else value
    return by_key
