"""The digit in [234p3] that says who gave the tile, in programs for Chinese official rules."""

from __future__ import annotations

from mjfast.notation.scanner import RANKS, SUITS, Token, fault_at
from mjfast.notation.spellings import Kind

# By the size of the set. A kong that was added to a pung has 4 more.
_GIVERS = {3: (1, 2, 3), 4: (1, 2, 3, 5, 6, 7)}


def without_givers(tokens: list[Token]) -> list[Token]:
    """Return the tokens without those digits. No answer depends on them."""
    givers, bare_kongs = set(), []
    for index, opener in enumerate(tokens):
        if opener.text != "[":
            continue
        size, end = _plain_set(tokens, index + 1)
        after = [token.text for token in tokens[end : end + 2]]
        if size == 4 and after[:1] == ["]"]:
            bare_kongs.append(opener)
        elif after[1:] == ["]"] and _is_giver(tokens[end], size):
            givers.add(end)
    if givers and bare_kongs:
        raise fault_at(
            bare_kongs[0].position,
            "beside sets that name who gave the tile, a kong that does not is concealed to some; "
            "write (1111m) for a concealed kong, or [1111m1] for an exposed one",
        )
    return [token for index, token in enumerate(tokens) if index not in givers]


def _plain_set(tokens: list[Token], start: int) -> tuple[int, int]:
    """The tiles of one run such as 234p, or of one word repeated, and the index after them."""
    if start + 1 >= len(tokens):
        return 0, start
    first, end = tokens[start], start
    word = first.kind, first.value
    if first.kind in RANKS and tokens[start + 1].kind in SUITS:
        return len(first.ranks), start + 2
    if first.kind in (Kind.TILE, Kind.SUIT_OR_HONOUR):
        while end < len(tokens) and (tokens[end].kind, tokens[end].value) == word:
            end += 1
    return end - start, end


def _is_giver(token: Token, size: int) -> bool:
    is_one_digit = token.kind == Kind.DIGIT and len(token.ranks) == 1
    return is_one_digit and token.ranks[0].value in _GIVERS.get(size, ())
