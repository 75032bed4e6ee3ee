"""The manual's tables of items and house rules. `python -m tests.games.manual` writes them."""

import re
from pathlib import Path

from mjfast.games import find_game
from mjfast.games.house_rules import Choice, Entries, Number, Switch
from mjfast.games.shared import OPTIONAL_ITEMS
from mjfast.scoring.items import catalogued

DOCS = Path(__file__).parents[2] / "docs" / "games"


def item_rows(items):
    for item in items:
        notes = [catalogued(item).condition]
        if item.replaced:
            notes.append("replaces " + ", ".join(f"`{key}`" for key in item.replaced))
        if item.house_rule:
            notes.append(f"house rule `{item.house_rule}`")
        if item.disputed:
            notes.append("**disputed**")
        fan = "limit" if item.fan is None else item.fan
        yield (
            f"`{item.key}`",
            f"{catalogued(item).name} {item.chinese_names}",
            "; ".join(notes),
            fan,
        )


def other_values(rule):
    if isinstance(rule, Switch):
        return code(not rule.default)
    if isinstance(rule, Choice):
        return ", ".join(code(choice) for choice in rule.choices if choice != rule.default)
    if isinstance(rule, Number):
        return f"from {rule.least}" + (f" to {rule.most}" if rule.most <= 1000 else "")
    kind = "a mapping" if isinstance(rule, Entries) else "a list" if rule.default == () else "text"
    return f"[{kind}](rulesets.md#a-tables-own-rules)"


def code(value):
    return f"`{value!r}`".replace("'", '"')


def rule_rows(game):
    for name, rule in game.house_rules.items():
        yield f"`{name}`", code(rule.default), other_values(rule), rule.meaning


def tables():
    """By page: the headings of each generated table, and its rows."""
    pages = {
        game.name: {
            ("key", "item", "earned by", "fan"): item_rows(game.scoring.items),
            ("rule", "default", "other values", "effect"): rule_rows(game),
        }
        for game in map(find_game, ("taiwan", "malaysia4", "malaysia3"))
    }
    pages["rulesets"] = {
        ("key", "optional item", "earned by"): (row[:3] for row in item_rows(OPTIONAL_ITEMS)),
        ("riichi rule", "default", "other values", "effect"): rule_rows(find_game("riichi")),
    }
    return pages


def line(cells):
    return "| " + " | ".join(map(str, cells)) + " |\n"


def written_afresh(name):
    text = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    for headings, rows in tables()[name].items():
        rule = "|" + "".join("--:|" if heading == "fan" else "---|" for heading in headings) + "\n"
        (old,) = re.findall(f"^{re.escape(line(headings))}(?:\\|.*\n)*", text, re.MULTILINE)
        text = text.replace(old, line(headings) + rule + "".join(map(line, rows)))
    return text


if __name__ == "__main__":
    for name in tables():
        (DOCS / f"{name}.md").write_text(written_afresh(name), encoding="utf-8")
