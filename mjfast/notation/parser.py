"""Read text slowly, and say where and why it is not a hand.

src/hands/text.pxd reads the same language quickly, and only declines.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from mjfast.notation import spellings
from mjfast.notation.givers import without_givers
from mjfast.notation.scanner import RANKS, SUITS, Rank, Token, fault_at, scan
from mjfast.notation.sections import Placed, Written, gather
from mjfast.notation.spellings import MAX_TEXT_LENGTH, Kind

# Where a run of ranks finds its suit, counted in tokens.
_SUIT_LAST = 1
_SUIT_FIRST = -1


class _Misfit(NamedTuple):
    position: int
    reason: str


def parse(text: str) -> Written:
    """Return the tiles and the sets that the text names, not yet checked to make a hand."""
    if len(text) > MAX_TEXT_LENGTH:
        raise fault_at(
            MAX_TEXT_LENGTH,
            f"the text has {len(text)} characters, and a hand may have at most {MAX_TEXT_LENGTH}",
        )
    tokens = scan(text)
    _check_marks_before_ranks(tokens)
    tokens = without_givers(tokens)
    return gather(_tiles_and_punctuation(tokens, _choose_style(tokens)))


def winning_tile(text: str) -> int | None:
    """Return the tile that the text sets apart with a `+`, if it has one."""
    return parse(text).winning_tile if "+" in text or "＋" in text else None


def _check_marks_before_ranks(tokens: list[Token]) -> None:
    """Refuse the r of 345mr67p, which may belong to the dots. That of 4m5mr6m cannot."""
    tile_by_tile = all(len(token.ranks) <= 1 for token in tokens)
    for before, after in zip(tokens, tokens[2:], strict=False):
        mark = before.ranks[-1].mark if before.ranks else None
        if not (mark and mark.after_suit and after.ranks):
            continue
        if mark.after_gap or not (after.after_gap or tile_by_tile):
            raise fault_at(
                mark.position,
                "this 'r' could mark the five before it, or go with the digits after it; "
                "write a red five as 0, as in 340m or 067p",
            )


def _choose_style(tokens: list[Token]) -> int:
    suit_last, suit_first = _misfit(tokens, _SUIT_LAST), _misfit(tokens, _SUIT_FIRST)
    if suit_last and suit_first:
        # The style that got further is the one that the writer meant.
        position, reason = suit_first if suit_first.position > suit_last.position else suit_last
        raise fault_at(position, reason)
    style = _SUIT_FIRST if suit_last else _SUIT_LAST
    both_fit = not suit_last and not suit_first
    for index, token in enumerate(tokens):
        if _is_honour(tokens, index, style) and _is_pair(tokens, index + style, index):
            # Whoever writes "S123 456m" is more likely mixing styles than holding a South.
            in_two_runs = any(rank.after_gap for rank in tokens[index + style].ranks[1:])
            if both_fit or in_two_runs:
                raise fault_at(token.position, _either_way(token))
    return style


def _is_honour(tokens: list[Token], index: int, style: int) -> bool:
    """Whether this is an S, P or F that no run of ranks takes as its suit."""
    return tokens[index].kind == Kind.SUIT_OR_HONOUR and not _is_pair(tokens, index - style, index)


def _is_pair(tokens: list[Token], ranks: int, suit: int) -> bool:
    """Whether these two neighbours can be a run of ranks and its suit."""
    if min(ranks, suit) < 0 or max(ranks, suit) >= len(tokens) or tokens[ranks].kind not in RANKS:
        return False
    touching = not tokens[max(ranks, suit)].after_gap
    return tokens[suit].kind == Kind.SUIT or (tokens[suit].kind == Kind.SUIT_OR_HONOUR and touching)


def _misfit(tokens: list[Token], style: int) -> _Misfit | None:
    """The first thing that cannot be read in this style."""
    for index, token in enumerate(tokens):
        if token.kind in RANKS and not _is_pair(tokens, index, index + style):
            return _Misfit(token.position, _no_suit(tokens, index, style))
        if token.kind == Kind.SUIT and not _is_pair(tokens, index - style, index):
            fits_other_style = _is_pair(tokens, index + style, index)
            return _Misfit(token.position, _no_ranks(token, fits_other_style))
    return None


def _either_way(letter: Token) -> str:
    honour = spellings.HONOUR_NAMES[letter.text]
    return (
        f"{letter.text!r} could be a suit or {honour} here; "
        "write suits in lower case, or set honours apart with spaces"
    )


def _no_suit(tokens: list[Token], index: int, style: int) -> str:
    reason = "digits with no suit mean different tiles to different people"
    if index and tokens[index - 1].text == "W" and not tokens[index].after_gap:
        return "'W' before digits is characters (wan) to some and West to others; write 1m or 3z"
    beside = tokens[index + style].text if 0 <= index + style < len(tokens) else ""
    if beside in spellings.SUIT_OR_HONOUR:
        honour = spellings.HONOUR_NAMES[beside]
        return (
            f"{reason}; {beside!r} standing alone is {honour}, and the suit is {beside.lower()!r}"
        )
    return f"{reason}; add m, p, s or z, as in 123m"


def _no_ranks(suit: Token, fits_other_style: bool) -> str:
    reason = f"the suit {suit.text!r} has no digits of its own"
    if fits_other_style:
        return f"{reason}; a hand is suit-last (123m456p) or suit-first (m123p456) throughout"
    if suit.text.upper() in spellings.SUIT_OR_HONOUR:
        capital = suit.text.upper()
        return f"{reason}; {spellings.HONOUR_NAMES[capital]} is the capital {capital!r}"
    return reason


def _tiles_and_punctuation(tokens: list[Token], style: int) -> Iterator[Placed | Token]:
    for index, token in enumerate(tokens):
        if token.kind in RANKS:
            letter = tokens[index + style]
            if style == _SUIT_FIRST and letter.text in spellings.NEVER_FIRST:
                reason = spellings.NEVER_FIRST[letter.text]
                raise fault_at(letter.position, f"{letter.text!r} before digits {reason}")
            suit = spellings.SUITS[letter.value]
            for rank in token.ranks:
                _check_red_mark(rank, style)
                yield Placed(_tile(rank, suit), rank.position)
        elif token.kind == Kind.TILE:
            yield Placed(token.value, token.position)
        elif _is_honour(tokens, index, style):
            yield Placed(spellings.SUIT_OR_HONOUR[token.text], token.position)
        elif token.kind not in SUITS:
            yield token


def _check_red_mark(rank: Rank, style: int) -> None:
    if rank.mark is None or rank.mark.after_suit == (style == _SUIT_LAST):
        return
    if style == _SUIT_FIRST:
        raise fault_at(rank.mark.position, "'r' marks a red five, so it must follow one, as in m5r")
    raise fault_at(
        rank.mark.position,
        "'r' after a digit marks a red five to some, and is a tile of its own to others; "
        "write the red five as 0p or 5pr",
    )


def _tile(rank: Rank, suit: str) -> int:
    tiles = spellings.TILES_BY_SUIT[suit]
    if rank.value in tiles:
        return tiles[rank.value]
    size = spellings.SUIT_SIZES[suit]
    if rank.value == spellings.RED_FIVE:
        reason = f"0 and r mark a red five, which m, p and s have and {suit} does not"
    elif suit == "j":
        reason = f"there is no tile {rank.value}j; each Fly is 1j, so two are 11j"
    else:
        reason = f"there is no tile {rank.value}{suit}; that suit runs from 1{suit} to {size}{suit}"
    raise fault_at(rank.position, reason)
