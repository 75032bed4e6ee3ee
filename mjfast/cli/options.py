"""The options that several commands share: the rules, tiles, seats and numbers."""

from __future__ import annotations

import argparse
import contextlib
import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any

import mjfast
from mjfast._util.quoting import quoted
from mjfast.cli.common import UsageError, print_note
from mjfast.errors import HandError
from mjfast.games import GAMES, find_game
from mjfast.games.needs import unearnable_values
from mjfast.games.settings import read_settings
from mjfast.hand import Hand
from mjfast.scoring.seats import read_door, read_seat

if TYPE_CHECKING:
    from mjfast.rules import Ruleset

DEFAULT_RULES = "taiwan"


def ruleset_from(args: argparse.Namespace, *, name: str | None = None) -> Ruleset:
    """The ruleset that ``--rules`` and ``--set`` describe; ``name`` overrides ``--rules``."""
    if name is None:
        name = DEFAULT_RULES if args.rules is None else args.rules
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # Said below, if --set leaves it true.
        if is_rules_file(name):
            rules = mjfast.load_rules(name)
        else:
            rules = mjfast.ruleset(find_game(name.lower()).name)
        settings = map(read_setting, args.house_rules)
        rules = rules.replace(**read_settings(rules.name, settings))
    for note in unearnable_values(rules):
        print_note(note)
    return rules


def is_rules_file(name: str) -> bool:
    """Whether ``--rules`` names a file. A game's name is the game, whatever files there are."""
    # Unlike Path.is_file, this does not raise for a name that is too long.
    like_a_path = "." in name or os.sep in name or os.path.isfile(name)  # noqa: PTH113
    return like_a_path and name.lower() not in GAMES


def read_setting(setting: str) -> tuple[str, str]:
    """The option that one ``--set`` names, and the text of its value."""
    option, equals, text = (part.strip() for part in setting.partition("="))
    if not (option and equals):
        raise UsageError(f"--set takes OPTION=VALUE, such as flies=4, not {quoted(setting)}")
    return option.replace("-", "_"), text


def stated_options(args: argparse.Namespace) -> set[str]:
    """The house rules that ``--set`` or a rules file names, even if only to give the default."""
    stated = {read_setting(setting)[0].partition(".")[0] for setting in args.house_rules}
    # A pipe cannot be read a second time.
    if args.rules is not None and is_rules_file(args.rules) and Path(args.rules).is_file():
        from mjfast.games.files import read_file

        stated.update(read_file(args.rules)[1])
    return stated


def add_tiles_option(parser: argparse._ActionsContainer, option: str, meaning: str) -> None:
    """An option for ``tiles_from``. Repeats add up, so that no tile is silently dropped."""
    parser.add_argument(
        option, action="append", metavar="TILES", help=f"{meaning}; may be repeated"
    )


def tiles_from(texts: list[str] | None, option: str) -> Hand | None:
    """The tiles given to an option; an error names the option, since a command may take several."""
    if texts is None:
        return None
    try:
        # Each is read alone first, since each may have its own spelling.
        return Hand.parse(" ".join(str(Hand.parse(text)) for text in texts))
    except HandError as error:
        raise UsageError(f"{option}: {error}") from None


def add_place_options(parser: argparse.ArgumentParser) -> None:
    """The options for ``place_from``, and the dealer's streak."""
    parser.add_argument("--seat", default="E", help="the player: E, S, W or N (default: E)")
    parser.add_argument("--round", default="E", metavar="WIND", help="the round wind (default: E)")
    parser.add_argument(
        "--door", default="E", metavar="SEAT", help="whose wall was opened, with winds_follow_dice"
    )
    parser.add_argument(
        "--streak", type=int, default=0, metavar="N", help="how often the dealer has stayed on"
    )


def place_from(rules: Ruleset, args: argparse.Namespace) -> dict[str, Any]:
    """The seat, round and door, as letters."""
    place = {name: read_seat(rules, getattr(args, name), name) for name in ("seat", "round")}
    return place | {"door": read_door(rules, args.door)}


def whole_int(text: str, least: int = 0) -> int:
    """An argparse ``type`` for a whole number."""
    with contextlib.suppress(ValueError):
        if (number := int(text.replace(",", ""))) >= least:
            return number
    message = f"expected a whole number of at least {least}, not {quoted(text)}"
    raise argparse.ArgumentTypeError(message)


def positive_int(text: str) -> int:
    """The same, from 1."""
    return whole_int(text, 1)


def add_counts_option(parser: argparse.ArgumentParser) -> None:
    """The option that asks for ``counts_as_text``."""
    parser.add_argument(
        "--counts-as-text",
        action="store_true",
        help="JSON with its counts in quotes, since pandas and Arrow stop at 64-bit integers",
    )
