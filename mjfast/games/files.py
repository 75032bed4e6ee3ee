"""House rules as a TOML file holds them."""

from __future__ import annotations

import re
import sys
import unicodedata
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from mjfast._util.decoding import encoding_of
from mjfast._util.files import read_at_most, write_whole
from mjfast._util.limits import MOST_NESTING, MOST_RULES_FILE
from mjfast._util.quoting import one_line, quoted
from mjfast.errors import RulesError
from mjfast.games.chinese import in_script
from mjfast.games.house_rules import Entries, suggestion
from mjfast.games.items import offered_items
from mjfast.games.registry import GAMES, find_game

if TYPE_CHECKING:
    import os
    from collections.abc import Mapping

    from mjfast.games.definition import Game
    from mjfast.games.rules import Rules

# A new house rule or item needs no new version: only a change in what an old key means would.
VERSION = 1

# What Notepad calls ANSI, in Taiwan and Hong Kong, in China and Singapore, and elsewhere.
_CODE_PAGES = ("cp950", "gb18030", "cp1252")
_PUNCTUATION = str.maketrans("“”„‘’、【】", '"""\'\',[]', "\ufeff\u200b\x1a")
# TOML wants quotation marks around a key that is not ASCII, which few people know.
_BARE_CHINESE_KEY = r"(?m)(?:^|(?<=[{,.]))([ \t]*)([\u3400-\u9fff/]+)(?=[ \t]*=)"
# Each may be left open, so that nothing is scanned twice.
_STRING_OR_COMMENT = (
    r'(?s)"""(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|"(?:\\.|[^"\\\n]+)*"?|'
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*"
)


def read_file(path: str | os.PathLike[str]) -> tuple[str, dict[str, Any]]:
    """The game that a file names, and its house rules, which are yet to be checked."""
    content = read_at_most(path, MOST_RULES_FILE + 1)
    if len(content) > MOST_RULES_FILE:
        raise RulesError(f"a rules file has at most {MOST_RULES_FILE:,} bytes")
    house_rules = _parse(_decode(content))
    version = house_rules.pop("version", VERSION)
    if type(version) is not int or version < 1:
        raise RulesError(f"version must be {VERSION}, not {quoted(version)}")
    if version > VERSION:
        raise RulesError(f"version {quoted(version)} is from a newer mjfast; upgrade to read it")
    if "game" not in house_rules:
        near = [key for key in house_rules if "'game'" in suggestion(key, ["game", "base"])]
        typo = f" (did you mean 'game' by {quoted(near[0])}?)" if near else ""
        raise RulesError(
            f'no game is named{typo}; start the file with a line such as game = "taiwan". '
            f"The games are {', '.join(GAMES)}"
        )
    name = house_rules.pop("game")
    try:
        game = find_game(name.strip().lower() if isinstance(name, str) else name)
    except RulesError as error:
        raise RulesError(f"in game, {error}") from None
    if "own_items" in house_rules:
        raise RulesError("own_items cannot come from a file, which never names code to run")
    _check_headings(game, house_rules)
    if house_rules.get("limit") == "none":  # TOML has no None.
        house_rules["limit"] = None
    return game.name, house_rules


def _decode(content: bytes) -> str:
    if b"\0" in content:  # UTF-16 or UTF-32, if it is text at all.
        try:
            return content.decode(encoding_of(content), "replace")
        except UnicodeError as error:
            raise RulesError(str(error)) from None
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8")
    # A name or two is too little for `encoding_of`, which misreads one such file in four. Only the
    # names of items can matter, so the code page that shows most of them is the one.
    names = [item.chinese for game in GAMES.values() for item in offered_items(game).values()]
    known = set("".join(names) + "＝“”\xa0")
    texts = [content.decode(code_page, "replace") for code_page in _CODE_PAGES]
    return max(texts, key=lambda text: sum(map(known.__contains__, in_script(text, "zh-Hans"))))


def _parse(text: str) -> dict[str, Any]:
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    # A Chinese keyboard types full-width signs and digits, and a word processor curls quotes.
    text = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION)
    text = re.sub(_BARE_CHINESE_KEY, r'\1"\2"', re.sub(r"\r+\n?", "\n", text))
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]
        hint = ""
        if re.search(r"=\s*[^\W\d]", line):
            hint = "; write true or false in small letters, and other words in quotation marks"
        raise RulesError(
            f"this is not TOML: {one_line(str(error))}, in {quoted(line)}{hint}"
        ) from None
    except (RecursionError, ValueError):
        raise RulesError("a value is far too long or too deeply nested") from None


def _check_depth(text: str) -> None:
    """The parser's time and memory grow with the square of the dots in a key."""
    bare = re.sub(_STRING_OR_COMMENT, lambda found: "\n" * found[0].count("\n"), text)
    for number, line in enumerate(bare.split("\n"), 1):
        if line.count(".") > MOST_NESTING:
            raise RulesError(f"line {number} is nested far too deeply")


def _check_headings(game: Game, house_rules: Mapping[str, Any]) -> None:
    """A line added at the end of a file falls under its last heading."""
    items = offered_items(game)
    for heading, entries in house_rules.items():
        rule = game.house_rules.get(heading)
        if isinstance(rule, Entries) and isinstance(entries, dict):
            for key, value in entries.items():
                shared_name = key in items or key in getattr(rule, "keys", ())
                is_setting = isinstance(value, bool if heading == "replaces" else (bool, str))
                if key in game.house_rules and (is_setting or not shared_name):
                    raise RulesError(
                        f"{key} is a house rule, not part of [{heading}]; "
                        "move it above the first heading"
                    )


def to_toml(values: Mapping[str, Any]) -> str:
    import tomli_w

    # The library gives each element of a list a line of its own.
    return re.sub(r"\[\n(.*?),\n\]", _on_one_line, tomli_w.dumps(values, indent=0), flags=re.S)


def _on_one_line(elements: re.Match[str]) -> str:
    return "[" + elements[1].replace("\n", " ") + "]"


def write_file(rules: Rules, path: str | os.PathLike[str]) -> None:
    """The file holds the game, and the house rules that differ from its defaults."""
    changed = rules._house_rules
    if "own_items" in changed:
        raise RulesError(
            f"a rules file never names code to run, so it cannot hold the own items "
            f"{', '.join(changed['own_items'])}; save the rules without them"
        )
    write_whole(path, to_toml({"version": VERSION, "game": rules.name, **changed}), secret=False)
