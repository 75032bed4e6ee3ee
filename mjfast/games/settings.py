"""House rules as a command line spells them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mjfast._util.quoting import one_line
from mjfast.errors import RulesError
from mjfast.games.house_rules import Entries
from mjfast.games.items import find_key
from mjfast.games.options import find_rule
from mjfast.games.registry import find_game

if TYPE_CHECKING:
    from collections.abc import Iterable


def read_settings(game_name: str, settings: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """What to give ``replace`` for each ``--set option=text``, the later over the earlier."""
    game, chosen = find_game(game_name), dict[str, Any]()
    for option, text in settings:
        value = read_option(game_name, option, text)
        name, dot, entry = option.partition(".")
        if dot:
            if name in ("fan", "replaces"):
                entry = find_key(game, entry)
            value = {**chosen.get(name, {}), **game.house_rules[name].checked(name, {entry: value})}
        chosen[name] = value
    return chosen


def read_option(game_name: str, option: str, text: str) -> Any:
    """The value that ``--set option=text`` means; ``fan.KEY`` takes one entry's, or none."""
    game = find_game(game_name)
    name, dot, _ = option.partition(".")
    whole = game.house_rules.get(name)
    if isinstance(whole, Entries):
        if not dot:
            raise RulesError(f"{name} is set one entry at a time, as {name}.KEY=VALUE")
        if text.strip().lower() == "none":
            return None
        rule = whole.values
    else:
        rule = find_rule(game, option)
    return rule.checked(one_line(option), rule.from_text(text.strip().lower()))
