"""The manual's tables of items and house rules. `python -m tests.games.manual` writes them."""

import re
from collections import defaultdict
from pathlib import Path

from mjfast.games import GAMES
from mjfast.games.house_rules import Choice, Entries, Kinds, Number, Switch
from mjfast.games.shared import OPTIONAL_ITEMS, ready_items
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
    section = "other-walls" if isinstance(rule, Kinds) else "a-tables-own-rules"
    return f"[{kind}](rulesets.md#{section})"


def code(value):
    return f"`{value!r}`".replace("'", '"')


def rule_rows(game):
    rules = game.house_rules.items()
    return [(f"`{n}`", code(rule.default), other_values(rule), rule.meaning) for n, rule in rules]


def shared_rule_rows():
    """Each row that several games have, with those games."""
    games = defaultdict(list)
    for game in GAMES.values():
        for row in rule_rows(game):
            games[row].append(game.name)
    return {row: names for row, names in games.items() if len(names) > 1}


def which(names):
    scored = [name for name, game in GAMES.items() if game.scoring]
    return "all" if names == list(GAMES) else "scored" if names == scored else ", ".join(names)


def tables():
    """By page: the headings of each generated table, and its rows."""
    shared = shared_rule_rows()
    own = {name: [row for row in rule_rows(GAMES[name]) if row not in shared] for name in GAMES}
    items = {
        name: [*item_rows(i for i in game.scoring.items if i.house_rule != "declare_ready")]
        for name, game in GAMES.items()
        if game.scoring
    }
    alike = [row for row in items["malaysia3"] if row in items["malaysia4"]]
    items["malaysia3"] = [row for row in items["malaysia3"] if row not in alike]
    pages = {
        name: {
            ("key", "item", "earned by", "fan"): items[name],
            ("rule", "default", "other values", "effect"): own[name],
        }
        for name in items
    }
    pages["malaysia3"]["as in [the four-player game](malaysia4.md#scoring)", "fan"] = [
        (", ".join(row[0] for row in alike if row[-1] == fan), fan)
        for fan in dict.fromkeys(row[-1] for row in alike)
    ]
    pages["rulesets"] = {
        ("key", "optional item", "earned by"): (row[:3] for row in item_rows(OPTIONAL_ITEMS)),
        ("key", "ready item", "earned by", "fan"): item_rows(
            item._replace(house_rule=None) for item in ready_items("zh-Hant")
        ),
        ("rule", "default", "other values", "effect", "games"): (
            (*row, which(names)) for row, names in shared.items()
        ),
        ("riichi rule", "default", "other values", "effect"): own["riichi"],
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
