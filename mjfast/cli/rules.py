"""``mjfast rules``: a game's house rules and items with their values, or a file to start from."""

from __future__ import annotations

import textwrap
from typing import TYPE_CHECKING, Any

from mjfast._util.limits import MOST_FAN, MOST_STAKE
from mjfast.cli.common import UsageError
from mjfast.cli.language import Names, add_language_option
from mjfast.cli.options import ruleset_from
from mjfast.cli.output import print_json, print_table, printable, rules_label
from mjfast.games import prices_of
from mjfast.games.chinese import in_script
from mjfast.games.files import VERSION, to_toml
from mjfast.games.house_rules import Amounts, Choice, Entries
from mjfast.games.items import offered_items
from mjfast.games.needs import unmet_need
from mjfast.games.own_items import OwnItems
from mjfast.scoring.items import catalogued

if TYPE_CHECKING:
    import argparse
    from collections.abc import Iterator

    from mjfast.rules import Ruleset

HELP = "list a game's house rules and scoring items, or print a rules file to start from"

_COMMENT_WIDTH = 96


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--toml", action="store_true", help="print these rules as a commented file for --rules"
    )
    add_language_option(parser)


def run(args: argparse.Namespace) -> int:
    rules = ruleset_from(args)
    if args.toml and args.json:
        raise UsageError("give --toml or --json, not both")
    if args.json:
        print_json(_to_dict(rules))
    elif args.toml:
        print(printable("\n".join(_file_lines(rules, Names(args.lang)))))
    else:
        _show(rules, Names(args.lang))
    return 0


def _prices(rules: Ruleset) -> dict[str, tuple[int, str]]:
    """By key: the amount in units, and what it pays for."""
    rule = rules._game.house_rules.get("prices")
    if not isinstance(rule, Amounts):
        return {}
    return {key: (prices_of(rules).amount(key), paid_for) for key, paid_for in rule.keys.items()}


def _addable(rules: Ruleset) -> list[str]:
    """The items that are out of force only for want of a value."""
    if rules._game.scoring is None:
        return []
    offered, fan = offered_items(rules._game), rules.options["fan"]
    unvalued = [key for key, item in offered.items() if fan.get(key, item.fan) == 0]
    return [key for key in unvalued if not unmet_need(rules, key)]


def _to_dict(rules: Ruleset) -> dict[str, Any]:
    return rules.to_dict() | {
        "house_rules": [
            {
                "name": name,
                "default": rule.plain(rule.default),
                "valid": rule.valid,
                "meaning": rule.meaning,
            }
            for name, rule in rules._game.house_rules.items()
        ],
        "items": [item.to_dict() for item in rules.items],
        "other_items": _addable(rules),
        "prices": {key: amount for key, (amount, _) in _prices(rules).items()},
    }


def _as_setting(value: object) -> str:
    """As ``--set`` takes it. A mapping's entries are in the first line, and in their own tables."""
    if isinstance(value, dict):
        return f"{len(value)} set" if value else "none set"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value) or '""'


def _show(rules: Ruleset, names: Names) -> None:
    values = rules.to_dict()["options"]
    print(printable(f"rules  {rules_label(rules)}\n"))
    rows: list[tuple[object, ...]] = [
        (name, _as_setting(values[name]), rule.meaning)
        for name, rule in rules._game.house_rules.items()
        if not isinstance(rule, OwnItems)
    ]
    print_table(["house rule", "value", "meaning"], rows, align="<<<")
    if rules._game.scoring is None:
        return
    rows = []
    for item in rules.items:
        title = f"{item.name} {item.chinese}" if names.in_english else names.item(item)
        replaces = f"; replaces {', '.join(item.replaces)}" if item.replaces else ""
        fan = "limit" if item.limit_hand else item.fan
        rows.append((item.key, title, fan, item.condition + replaces))
    print()
    print_table(["key", "item", "fan", "earned by"], rows, align="<<><")
    print("\n" + textwrap.fill(f"--set fan.KEY=N also adds: {', '.join(_addable(rules))}", 100))
    if paid := [(key, *price) for key, price in _prices(rules).items() if price[0]]:
        print()
        print_table(["price", "units", "paid for"], paid, align="<><")


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, _COMMENT_WIDTH, initial_indent="## ", subsequent_indent="## ")


def _line(key: str, value: object, *, chosen: bool, note: str = "") -> str:
    """A default is written behind a ``#``, to be taken away by whoever changes it."""
    line = ("" if chosen else "# ") + to_toml({key: "none" if value is None else value}).strip()
    return f"{line:34}  # {note}" if note else line


def _file_lines(rules: Ruleset, names: Names) -> Iterator[str]:
    values, changed = rules.to_dict()["options"], rules._house_rules
    house_rules = rules._game.house_rules
    yield "## House rules for mjfast. Use them with --rules FILE, or with mjfast.load_rules."
    yield "## To change a rule, take away the # at the start of its line and edit the value."
    yield to_toml({"version": VERSION, "game": rules.name}).strip()
    for name, rule in house_rules.items():
        if not isinstance(rule, (Entries, OwnItems)):
            yield from ("", *_comment(rule.meaning))
            if isinstance(rule, Choice):
                yield from _comment(rule.valid.replace("'", '"'))
            yield _line(name, values[name], chosen=name in changed)
    for name, rule in house_rules.items():
        if isinstance(rule, Entries):
            yield from ("", *_comment(rule.meaning), f"[{name}]")
            entries = _default_entries(rules, name, names)
            for key in {**entries, **values[name]}:
                default, note = entries.get(key, (None, ""))
                chosen = key in values[name]
                yield _line(key, values[name].get(key, default), chosen=chosen, note=note)


def _default_entries(rules: Ruleset, mapping: str, names: Names) -> dict[str, tuple[object, str]]:
    """Entries that would change nothing, each with a note."""
    if mapping == "prices":
        return dict(_prices(rules))
    if mapping == "replaces":
        return {item.key: (list(item.replaces), "") for item in rules.items if item.replaces}
    if mapping == "payouts":
        prices, least = prices_of(rules), rules.options["minimum"]
        owed = {fan: prices.owed(fan) for fan in range(least, min(least + 5, MOST_FAN) + 1)}
        return {
            str(fan): ([points // prices.unit for points in shares], "shooter, other, self-draw")
            for fan, shares in owed.items()
            if fan <= (rules.options["limit"] or fan) and max(shares) <= MOST_STAKE
        }
    entries: dict[str, tuple[object, str]] = {
        item.key: (item.fan, f"{in_script(item.chinese, names.language)}: {item.condition}")
        for item in rules.items
    }
    for key in _addable(rules):
        other = offered_items(rules._game)[key]
        chinese = in_script(other.chinese_names, names.language)
        entries[key] = (0, f"{chinese}: {catalogued(other).condition}")
    return entries
