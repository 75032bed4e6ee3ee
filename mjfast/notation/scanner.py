"""Cut text into tokens that remember where they were written."""

from __future__ import annotations

from typing import NamedTuple

from mjfast.errors import HandError
from mjfast.notation import spellings
from mjfast.notation.spellings import SYMBOLS, Kind

RANKS = (Kind.DIGIT, Kind.NUMERAL)
SUITS = (Kind.SUIT, Kind.SUIT_OR_HONOUR)


class Character(NamedTuple):
    """A character that means something, in its ordinary form."""

    text: str
    position: int
    after_gap: bool


class Token(NamedTuple):
    """A word, or a run of ranks; a run goes on across spaces and commas."""

    kind: Kind
    value: int
    text: str
    position: int
    after_gap: bool
    ranks: list[Rank]


class RedMark(NamedTuple):
    """An `r`, which follows either its five or that five's suit."""

    position: int
    after_suit: bool
    after_gap: bool


class Rank(NamedTuple):
    """One digit or Chinese numeral."""

    value: int
    position: int
    after_gap: bool
    mark: RedMark | None = None


def fault_at(position: int, reason: str, *, tile: int | None = None) -> HandError:
    """Return an error that names the place in its message as well as in `position`."""
    return HandError(f"{reason} (at position {position})", position=position, tile=tile)


def scan(text: str) -> list[Token]:
    """Return the tokens of `text`, or raise `HandError` at the first character that is none."""
    characters = _characters(text)
    tokens: list[Token] = []
    index = 0
    while index < len(characters):
        word, position, after_gap = characters[index]
        index += 1
        if index < len(characters) and word + characters[index].text in SYMBOLS:
            word += characters[index].text
            index += 1
        if word not in SYMBOLS:
            raise _unreadable(word, text[position], position)
        kind, value = SYMBOLS[word]
        if kind == Kind.RED_MARK:
            _mark_red_five(tokens, position, after_gap)
            continue
        # Japanese writers mean characters by bare numerals, so 一二三456p is not one run of dots.
        if kind not in RANKS or not tokens or tokens[-1].kind != kind:
            tokens.append(Token(kind, value, word, position, after_gap, []))
        if kind in RANKS:
            tokens[-1].ranks.append(Rank(value, position, after_gap))
    return tokens


def _characters(text: str) -> list[Character]:
    characters = []
    after_gap = False
    for position, written in enumerate(text):
        char = spellings.ORDINARY_FORMS.get(written, written)
        kind = SYMBOLS[char][0] if char in SYMBOLS else None
        if kind == Kind.GAP:
            after_gap = True
        elif kind != Kind.INVISIBLE:
            characters.append(Character(char, position, after_gap))
            after_gap = False
    return characters


def _mark_red_five(tokens: list[Token], position: int, after_gap: bool) -> None:
    after_suit = bool(tokens) and tokens[-1].kind in SUITS
    ranks = tokens[-1 - after_suit].ranks if len(tokens) > after_suit else []
    if not ranks or ranks[-1].value != 5:
        raise fault_at(position, "'r' marks a red five, so it must follow one, as in 5pr")
    mark = RedMark(position, after_suit, after_gap)
    ranks[-1] = ranks[-1]._replace(value=spellings.RED_FIVE, mark=mark)


def _unreadable(char: str, written: str, position: int) -> HandError:
    reason = spellings.REFUSALS.get(
        char, "is not part of any tile; write a hand as 123m456p789s11z"
    )
    return fault_at(position, f"{written!r} {reason}")
