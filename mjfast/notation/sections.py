"""Sort named tiles into concealed ones and declared sets, by the punctuation among them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from mjfast.errors import HandError
from mjfast.notation.scanner import Token, fault_at
from mjfast.notation.spellings import FIRST_BONUS, LABELS, NAMES, Kind


class Placed(NamedTuple):
    """A tile number and its index in the text."""

    tile: int
    position: int


class WrittenSet(NamedTuple):
    """What stood in brackets or after a label, not yet checked to be a set of that `kind`."""

    tiles: list[Placed]
    stands_for: list[Placed]
    concealed: bool
    position: int
    kind: str | None = None


class Written(NamedTuple):
    """The tiles outside sets, the sets, and the tile after a `+`."""

    loose: list[Placed]
    sets: list[WrittenSet]
    winning_tile: int | None = None


Item = Placed | Token

_OUT_OF_PLACE = {
    Kind.CLOSER: "closes no set",
    Kind.EQUALS: "belongs inside a set, as in [23p1j=4p]",
    Kind.PLUS: "stands once, between the hand and its winning tile, as in 23m11z+1m",
    Kind.BAR: "must be followed by 吃, 碰, 槓, 暗槓 or 花, to say what comes next",
    Kind.COLON: "is not part of any tile; write a hand as 123m456p789s11z",
    Kind.QUOTE: 'belongs in a list of tiles, as in ["1m","2m"]',
}


def gather(named: Iterable[Item]) -> Written:
    """Return what the tiles and punctuation say, or raise `HandError` at what is out of place."""
    items = list(named)[::-1]  # the next one is last
    if _next_is(items, Kind.OPENER) and _next_is(items[:-1], Kind.QUOTE):
        return Written(_list_of_names(items), [])
    loose: list[Placed] = []
    sets: list[WrittenSet] = []
    plus, before_plus, barred = None, 0, False
    while items:
        item = items.pop()
        if isinstance(item, Placed):
            loose.append(item)
        elif item.kind == Kind.OPENER:
            sets.append(_bracketed_set(item, items))
        elif item.kind == Kind.LABEL:
            sets += _labelled_sets(item, items, loose, barred)
        elif item.kind == Kind.BAR and _next_is(items, Kind.LABEL):
            barred = True
        elif item.kind == Kind.PLUS and not plus and (loose or sets):
            plus, before_plus = item, len(loose)
        else:
            raise _out_of_place(item)
    if not plus:
        return Written(loose, sets)
    drawn = [placed.tile for placed in loose[before_plus:] if placed.tile < FIRST_BONUS]
    if len(drawn) != 1:
        raise _out_of_place(plus)
    return Written(loose, sets, drawn[0])


def _next_is(items: list[Item], *kinds: Kind) -> bool:
    return bool(items) and isinstance(items[-1], Token) and items[-1].kind in kinds


def _out_of_place(token: Token) -> HandError:
    return fault_at(token.position, f"{token.text!r} {_OUT_OF_PLACE[token.kind]}")


def _list_of_names(items: list[Item]) -> list[Placed]:
    """One tile to a name, so that a list of hands is never taken for one hand."""
    opener = items.pop()
    tiles = []
    while _next_is(items, Kind.QUOTE) and _next_is(items[-3:-2], Kind.QUOTE):
        if not isinstance(items[-2], Placed):
            break
        tiles.append(items[-2])
        del items[-3:]
    if len(items) != 1 or not _next_is(items, Kind.CLOSER) or _is_round(items[0], opener):
        position = (items[-1] if items else opener).position
        raise fault_at(position, 'a list names one tile in each pair of quotes, as in ["1m","2m"]')
    return tiles


def _is_round(*brackets: Item) -> bool:
    return any(isinstance(bracket, Token) and bracket.value for bracket in brackets)


def _set_tiles(items: list[Item]) -> tuple[list[Placed], list[Placed]]:
    """The tiles that come next, and those after an `=`."""
    tiles, stands_for = _take_tiles(items), []
    if _next_is(items, Kind.EQUALS):
        equals = items.pop()
        stands_for = _take_tiles(items)
        if not stands_for:
            reason = "'=' must be followed by what the Fly stands for, as in [23p1j=4p]"
            raise fault_at(equals.position, reason)
    return tiles, stands_for


def _take_tiles(items: list[Item]) -> list[Placed]:
    tiles = []
    while items and isinstance(placed := items[-1], Placed):
        tiles.append(placed)
        items.pop()
    return tiles


def _bracketed_set(opener: Token, items: list[Item]) -> WrittenSet:
    tiles, stands_for = _set_tiles(items)
    closer = "])"[opener.value]
    if not items:
        raise fault_at(opener.position, f"{opener.text!r} is never closed by {closer!r}")
    end = items.pop()
    if isinstance(end, Token) and end.text != closer:
        raise fault_at(end.position, f"expected {closer!r} to close the set, not {end.text!r}")
    return WrittenSet(tiles, stands_for, bool(opener.value), opener.position)


def _labelled_sets(
    label: Token, items: list[Item], loose: list[Placed], barred: bool
) -> list[WrittenSet]:
    """The sets after a word such as 碰. Bonus tiles among them go to `loose`."""
    if _next_is(items, Kind.COLON):
        items.pop()
    name = LABELS[label.value]
    named, stands_for = (_take_tiles(items), []) if name == "bonus" else _set_tiles(items)
    tiles = [placed for placed in named if placed.tile < FIRST_BONUS]
    loose += [placed for placed in named if placed.tile >= FIRST_BONUS]
    if not named:
        raise fault_at(label.position, f"{label.text!r} must be followed by its tiles")
    if name == "bonus":
        for tile, position in tiles:
            raise fault_at(position, f"{NAMES[tile]} is not a bonus tile", tile=tile)
        return []
    kind = name.split()[-1]
    size = 4 if kind == "kong" else 3
    # Without a bar, the tiles after the first set could as well be concealed.
    several = barred and not stands_for and tiles and len(tiles) % size == 0
    if len(tiles) != size and not several:
        reason = f"{label.text!r} is followed by the {size} tiles of one {kind}, not {len(tiles)}"
        raise fault_at(label.position, reason)
    return [
        WrittenSet(tiles[start : start + size], stands_for, name != kind, label.position, kind)
        for start in range(0, len(tiles), size)
    ]
