"""The kinds of house rule, and the values that each takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import Any

from mjfast._util.arguments import is_bool, is_masked, whole_number
from mjfast._util.frozen import FrozenMap
from mjfast._util.limits import MOST_FAN, MOST_QUOTED, MOST_STAKE, MOST_TILES_GIVEN
from mjfast._util.quoting import one_line, quoted
from mjfast.errors import RulesError
from mjfast.games.prices import Shares
from mjfast.hand import Hand
from mjfast.notation.writing import format_tiles
from mjfast.tiles import KINDS, read_tiles

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}


class HouseRule:
    """One option: its default, what it means, and the values that are ``valid``, in words."""

    default: Any
    meaning: str
    valid: str

    def checked(self, name: str, value: object) -> Any:
        """The value as it is stored."""
        try:
            if is_masked(value):
                raise TypeError
            return self._stored(value)
        except (TypeError, ValueError):
            hint = suggestion(value, self.choices) if isinstance(self, Choice) else ""
            raise RulesError(f"{name} must be {self.valid}, not {quoted(value)}{hint}") from None

    def from_text(self, text: str) -> Any:
        """The value that a command line means by ``text``, or the text if it means none."""
        return text

    def plain(self, value: Any) -> Any:
        """A stored value as JSON and TOML hold it."""
        return value

    def _stored(self, value: Any) -> Any:
        """Raises ``ValueError`` or ``TypeError`` for a bad value."""
        raise NotImplementedError


class Switch(HouseRule):
    valid = "true or false"

    def __init__(self, default: bool, meaning: str) -> None:
        self.default = default
        self.meaning = meaning

    def from_text(self, text: str) -> Any:
        return _SWITCH_WORDS.get(text, text)

    def _stored(self, value: Any) -> bool:
        if not is_bool(value):
            raise TypeError
        return bool(value)


class Choice(HouseRule):
    def __init__(self, choices: tuple[str, ...], meaning: str, default: str | None = None) -> None:
        self.choices = choices
        self.default = default or choices[0]
        self.meaning = meaning
        self.valid = "one of " + ", ".join(map(repr, choices))

    def from_text(self, text: str) -> Any:
        return "off" if _SWITCH_WORDS.get(text) is False else text

    def _stored(self, value: Any) -> str:
        if is_bool(value) and not value:
            value = "off"
        return self.choices[self.choices.index(value)]


class Number(HouseRule):
    def __init__(self, default: int | None, least: int, most: int, meaning: str) -> None:
        self.default = default
        self.least = least
        self.most = most
        self.meaning = meaning
        self.valid = f"a whole number from {least} to {most:,}"
        if default is None:
            self.valid += ', or None ("none" in a file)'

    def from_text(self, text: str) -> Any:
        if text == "none":
            return None
        try:
            return int(text)
        except ValueError:
            return text

    def _stored(self, value: Any) -> Any:
        if value is None and self.default is None:
            return None
        return whole_number(self.meaning, value, self.least, self.most)


class BonusTiles(HouseRule):
    valid = "bonus tiles as text, such as '12345678f' or ''"

    def __init__(self, default: str) -> None:
        self.default = default
        self.meaning = "the flowers and other bonus tiles in the wall"

    def _stored(self, value: Any) -> str:
        # "F1234" is refused elsewhere, as others' winds; here it can only be flowers.
        return str(Hand(bonus=value.lower() if isinstance(value, str) else value))


class Kinds(HouseRule):
    valid = "kinds of playing tile as text, each once, such as '19m123456789p1234567z'"

    def __init__(self, default: str) -> None:
        self.default = default
        self.meaning = "the kinds in play; the wall has four copies of each"

    def _stored(self, value: Any) -> str:
        kinds = sorted(read_tiles(value))
        if not kinds or kinds[-1] >= KINDS or len(set(kinds)) < len(kinds):
            raise ValueError
        return format_tiles(kinds)


class Several(HouseRule):
    """A list, which a command line writes with commas."""

    def from_text(self, text: str) -> Any:
        return text.replace("，", ",").strip("[]()").replace(",", " ").split()

    def plain(self, value: Any) -> Any:
        return list(value)


class ItemNames(Several):
    valid = "a list of scoring items"

    def _stored(self, value: Any) -> tuple[str, ...]:
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, (list, tuple, set, frozenset)):
            raise TypeError
        if len(names) > MOST_TILES_GIVEN or not all(isinstance(name, str) for name in names):
            raise TypeError
        return tuple(names)


AMOUNT = Number(0, 0, MOST_STAKE, "a number of units")
FAN = Number(0, 0, MOST_FAN, "a number of fan")


class LosersShares(Several):
    valid = f"[shooter, other, self_draw], each {AMOUNT.valid}"

    def from_text(self, text: str) -> Any:
        return [AMOUNT.from_text(amount) for amount in super().from_text(text)]

    def _stored(self, value: Any) -> Shares:
        if isinstance(value, (Mapping, Set, str, bytes)) or len(value) != len(Shares._fields):
            raise TypeError
        return Shares(*map(AMOUNT._stored, value))


class Entries(HouseRule):
    """A mapping, empty by default. Its keys are any text, unless a subclass says otherwise.

    `checked` gives the changes to make: an entry that is None is to be taken out.
    """

    default = FrozenMap[Any, Any]({})

    def __init__(self, keys: str, values: HouseRule, meaning: str) -> None:
        self.values = values
        self.meaning = meaning
        self.valid = f"a mapping from {keys} to {values.valid}"

    def checked(self, name: str, value: object) -> FrozenMap[Any, Any]:
        if not isinstance(value, Mapping):
            raise RulesError(f"{name} must be {self.valid}, not {quoted(value)}")
        entries = {}
        for given, entry in value.items():
            key = self.checked_key(name, given)
            if key in entries:
                raise RulesError(f"{name} has {quoted(key)} twice")
            try:
                place = f"{name}.{one_line(str(key))}"
                entries[key] = None if entry is None else self.values.checked(place, entry)
            except RulesError as error:
                raise RulesError(f"{error}, in the mapping {name}") from None
        return FrozenMap(entries)

    def checked_key(self, name: str, key: object) -> Any:
        if not isinstance(key, str):
            raise RulesError(f"{name} must be {self.valid}, but has the key {quoted(key)}")
        return key

    def plain(self, value: Any) -> Any:
        if value is self.default:
            return {}
        return {str(key): self.values.plain(value[key]) for key in value}


class Payouts(Entries):
    def checked_key(self, name: str, key: object) -> Any:
        # The keys of JSON and TOML are always text.
        return FAN.checked(f"a fan in {name}", FAN.from_text(key) if isinstance(key, str) else key)


class Amounts(Entries):
    """Its ``keys`` are fields of ``Prices``, each with what it pays for."""

    def __init__(self, keys: Mapping[str, str], meaning: str) -> None:
        super().__init__("a price's key", AMOUNT, meaning)
        self.keys = keys

    def checked_key(self, name: str, key: object) -> Any:
        if key not in self.keys:
            raise RulesError(
                f"{name} has no {quoted(key)}{suggestion(key, self.keys)}; "
                f"it has {', '.join(self.keys)}"
            )
        return key


def suggestion(given: object, valid: Iterable[str]) -> str:
    """The part of an error that names the nearest valid word, if any is near."""
    from difflib import get_close_matches

    word = given[:MOST_QUOTED].lower() if isinstance(given, str) else ""
    nearest = get_close_matches(word, list(valid), n=1, cutoff=0.5)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""
