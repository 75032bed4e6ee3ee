"""Reading the arguments that only the table takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from typing import Any

from mjfast._util.arguments import whole_number
from mjfast._util.quoting import quoted
from mjfast.errors import RulesError
from mjfast.games import Play, play_of
from mjfast.rules import Ruleset, stored_rules


def read_play(rules: Ruleset) -> Play:
    """The rules of play, if a caller gave a ruleset that has them."""
    if not isinstance(rules, Ruleset):
        raise TypeError(f"expected a Ruleset such as mjfast.TAIWAN, not {type(rules).__name__}")
    return play_of(rules)


def read_rules(name: str, options: Mapping[str, Any], given: Ruleset | None) -> Ruleset:
    """The rules that were stored as JSON. Any that are ``given`` must be the same."""
    if given is None:
        return stored_rules(name, options)
    read_play(given)
    if name != given.name:
        raise RulesError(f"the game is {quoted(name)}, but rules= is {given.name}")
    # An own item is stored as its key, which only the given rules can turn back into the item.
    theirs = given.to_dict()["options"]
    same = {key: given.options[key] for key in theirs if options.get(key, ...) == theirs[key]}
    stored = stored_rules(name, {**options, **same}).to_dict()["options"]
    for key, value in stored.items():
        if value != theirs[key]:
            raise RulesError(f"{key} is {quoted(value)}, but in rules= it is {quoted(theirs[key])}")
    return given


def read_dice(play: Play, dice: Sequence[int]) -> tuple[int, ...]:
    """One throw of the game's dice, or none."""
    if not isinstance(dice, Sized) or isinstance(dice, str):
        raise TypeError(f"dice are a list of numbers, not {type(dice).__name__}")
    if len(dice) not in (0, play.dice):
        raise ValueError(f"this game is played with {play.dice} dice, not {len(dice)}")
    return tuple(whole_number("a die", die, 1, 6) for die in dice)
