"""Putting a hand together from the columns that hold its sets, bonus tiles and last tile."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

from mjfast.cli.sheets.fields import PARTS_OF_A_HAND
from mjfast.cli.sheets.rows import tile_counts
from mjfast.errors import HandError
from mjfast.games.rules import Rules
from mjfast.hand import Hand
from mjfast.melds import Meld
from mjfast.notation import winning_tile
from mjfast.tiles import Tile

_CANONICAL = re.compile(r"\d[\dmpszj ]*[mpszj]")


def join_parts(
    rules: Rules, hands: Sequence[str], stated: Mapping[str, list[Any]], faults: dict[int, str]
) -> Sequence[str]:
    """The text of each whole hand. Parts that do not fit give a fault."""
    sizes = tile_counts(hands)
    whole = list(hands)
    columns = (stated.get(name, repeat(None)) for name in PARTS_OF_A_HAND)
    for index, (size, melds, kongs, bonus, draw, win) in enumerate(
        zip(sizes, *columns, strict=False)
    ):
        text, last = hands[index], draw or win
        if index in faults or not (melds or kongs or bonus or draw or (win and size % 3 == 1)):
            continue
        try:
            if draw and win and draw != win:
                raise HandError(f"the drawn tile is {draw}, but the winning tile is {win}")
            if size % 3 == 1 and not (melds or kongs or bonus) and _CANONICAL.fullmatch(text):
                whole[index] = text if last.is_bonus and not draw else f"{text}{last}"
                continue
            hand = _with_sets(rules, Hand.parse(text), (melds or ()) + (kongs or ()))
            hand = Hand(hand, bonus=[tile for tile in bonus or () if tile not in hand.bonus])
            if last and not last.is_bonus and hand.size % 3 == 1:
                hand = hand.add(last)
            elif draw and draw not in (*hand.tiles, *hand.bonus):
                raise HandError(f"the hand has no room for its drawn tile {draw}, and lacks it")
            marked = winning_tile(text)
            whole[index] = str(hand) if marked is None else f"{hand.remove(marked)}+{Tile(marked)}"
        except HandError as error:
            faults[index] = str(error)
    return whole


def _with_sets(rules: Rules, hand: Hand, melds: tuple[Meld, ...]) -> Hand:
    """The hand's own cell may leave the sets out, repeat them, or have their tiles unmarked."""
    size = hand.size + 3 * len(melds)
    if Counter(melds) == Counter(hand.melds) and size not in (rules.hand_size - 1, rules.hand_size):
        return hand
    if size > rules.hand_size:
        in_sets = Counter(tile for meld in melds for tile in meld.tiles)
        if not in_sets <= Counter(hand.tiles):
            raise HandError(f"with its sets the hand has {size} tiles, not {rules.hand_size}")
        rest = Counter(hand.tiles) - in_sets
        hand = Hand.from_tiles([*rest.elements(), *hand.bonus], melds=hand.melds)
    return Hand(hand, melds)
