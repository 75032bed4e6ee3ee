"""Which hands a ruleset admits, and why it refuses the others."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from mjfast._core import Question
from mjfast._single import admits, wall_has
from mjfast._util.arguments import read_integer
from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.hand import Hand, HandLike, as_hand, as_tiles
from mjfast.tiles import COPIES, FLY, KINDS, TILES, Tile

if TYPE_CHECKING:
    from mjfast.games.rules import Rules


_NO_FACES = bytes(KINDS)


def physical_counts(hand: Hand) -> Sequence[int]:
    """The copies of each playing tile in the hand, its declared sets included."""
    if not hand.melds:
        return hand.counts
    counts = list(hand.counts)
    for meld in hand.melds:
        for tile in meld.tiles:
            counts[tile] += 1
    return counts


def declared_faces(hand: Hand) -> bytes:
    """The copies of each kind in declared sets, a Fly counting as the tile that it stands for."""
    if not hand.melds:
        return _NO_FACES
    faces = bytearray(KINDS)
    for meld in hand.melds:
        for tile in meld.faces:
            faces[tile] += 1
    return bytes(faces)


def validate(rules: Rules, hand: HandLike) -> Hand:
    admitted = admit(rules, hand)
    if admitted.size < rules.hand_size - 1:
        raise HandError(
            f"a whole {rules.name} hand has {rules.hand_size - 1} or {rules.hand_size} tiles, "
            f"a declared set counting three; this has {admitted.size}"
        )
    return admitted


def admit(rules: Rules, hand: HandLike) -> Hand:
    """A hand of any size that a call may be asked about."""
    admitted = as_hand(hand)
    if not admits(rules, admitted):
        _check_tiles(rules, admitted)
        _check_size(rules, admitted.size)
        check_declared_copies(rules, admitted)
    return admitted


def check_declared_copies(rules: Rules, hand: Hand) -> None:
    """Refuse a set whose Fly stands for a tile that is not in play."""
    for tile in [tile for meld in hand.melds for tile in meld.stands_for]:
        if not rules.supply[tile]:
            raise not_in_wall(rules, tile)
        if not rules.options["fifth_copy"] and (faces := declared_faces(hand)[tile]) > COPIES:
            raise HandError(
                f"the declared sets use {tile} {faces} times, "
                "but with fifth_copy=False a Fly may not be a fifth copy",
                tile=tile,
            )


def admit_tiles(rules: Rules, tiles: HandLike) -> Hand:
    """Any number of tiles, if the wall has them."""
    hand = as_tiles(tiles)
    if not wall_has(rules, hand):
        _check_tiles(rules, hand)
    return hand


def _check_tiles(rules: Rules, hand: Hand) -> None:
    held = physical_counts(hand)
    if held[FLY] > rules._flies or any(map(operator.gt, held, rules.supply)):
        _refuse_surplus(rules, held, "")
    for tile in hand.bonus:
        if tile not in rules.bonus_tiles:
            raise HandError(f"{rules.name} has no {tile}", tile=tile)


def tiles_left(rules: Rules, hand: Hand, seen: HandLike | None) -> list[int]:
    """The copies of each of 35 tiles that are neither in the admitted hand nor seen."""
    gone = physical_counts(hand)
    if seen is not None:
        shown = admit_tiles(rules, seen)
        gone = list(map(operator.add, gone, physical_counts(shown)))
        for tile in set(hand.bonus) & set(shown.bonus):
            raise HandError(f"{tile} is both held and seen, but there is only one", tile=tile)
    left = list(map(operator.sub, (*rules.supply, 0), gone))
    if min(left) < 0:
        _refuse_surplus(rules, gone, " held and seen")
    return left


def _refuse_surplus(rules: Rules, counts: Sequence[int], how: str) -> NoReturn:
    tile, count, copies = next(
        entry
        for entry in zip(TILES, counts, (*rules.supply, 0), strict=False)
        if entry[1] > entry[2]
    )
    if not copies:
        raise not_in_wall(rules, tile)
    hint = "; the house rule flies sets how many" if tile == FLY else ""
    raise HandError(
        f"{count} copies of {tile}{how}, but {rules.name} has {copies}{hint}", tile=tile
    )


def not_in_wall(rules: Rules, tile: Tile) -> HandError:
    """The error for a playing tile of which the wall has no copy."""
    if tile == FLY:
        return HandError(f"{rules.name} has no {tile}; the house rule flies adds them", tile=tile)
    changed = " with these house rules" if tile in rules._game.kinds else ""
    return HandError(
        f"{rules.name} has no {tile}{changed}; the house rule tiles names the kinds in play",
        tile=tile,
    )


def _check_size(rules: Rules, size: int) -> None:
    if not 0 < size <= rules.hand_size or size % 3 == 0:
        raise HandError(
            f"a {rules.name} hand has 3k+1 or 3k+2 tiles, at most {rules.hand_size}, "
            f"a declared set counting three; this has {quoted(size)}"
        )


def deal_size(rules: Rules, size: int | None) -> int:
    """The ``size`` argument of calls about deals."""
    number = rules.hand_size if size is None else read_integer(size, "size is an integer")
    _check_size(rules, number)
    return number


def admit_for(rules: Rules, hand: HandLike, question: int, shape: str | None) -> Hand:
    """A hand of a size that this question can be asked of."""
    admitted = admit(rules, hand)
    size, concealed = admitted.size, sum(admitted.counts)
    if question == Question.DISCARDS and size % 3 != 2:
        raise HandError(f"a hand discards from 3k+2 tiles; this has {size}, and must draw")
    if question in (Question.WAITS, Question.USEFUL_TILES, Question.OUTS) and size % 3 != 1:
        raise HandError(f"a hand waits with 3k+1 tiles; this has {size}, and must discard")
    if shape not in (None, "standard") and concealed < rules.hand_size - 1:
        raise HandError(
            f"{shape} needs {rules.hand_size - 1} or {rules.hand_size} concealed tiles; "
            f"this hand has {concealed}"
        )
    return admitted
