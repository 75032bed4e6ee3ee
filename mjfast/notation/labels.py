"""Which tile each column of a frame counts, going by its label."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from mjfast._util.quoting import quoted
from mjfast.errors import HandError
from mjfast.notation.parser import parse
from mjfast.notation.spellings import FIRST_BONUS, NAMES, NUMBERS

_FLY = _KINDS = NUMBERS["1j"]
_WIDTHS = (_KINDS, _KINDS + 1, len(NAMES) - FIRST_BONUS)
_WORDS = {
    word: NUMBERS[name]
    for name, words in {
        "1z": "east",
        "2z": "south",
        "3z": "west",
        "4z": "north",
        "5z": "white haku",
        "6z": "green hatsu",
        "7z": "red chun",
        "1j": "fly flies joker jokers wild wilds wildcard wildcards any",
    }.items()
    for word in words.split()
}
_FROM_ZERO = [f"{suit}{rank}" for suit in "mpsz" for rank in range(9)]
_BEYOND_COUNTS = re.compile("(meld|set|flower)s?|bonus(.?tiles)?|副露|吃碰[槓杠]?|花牌?|[補补]花")
_PANDAS_INDEX = "__index_level_"  # as Arrow and Parquet store it


def tile_order(labels: Sequence[object]) -> list[int]:
    """The place of each tile's column. Labels that leave it in doubt are refused."""
    # Of several levels, as pivot_table makes them, the last names the tile.
    every = [str(label[-1] if isinstance(label, tuple) else label) for label in labels]
    places = [place for place, name in enumerate(every) if not name.startswith(_PANDAS_INDEX)]
    names = [every[place] for place in places]
    order = _by_number(names) or _by_name(names)
    if order is not None:
        return [places[index] for index in order]
    if len(names) in _WIDTHS:
        raise HandError(
            f"labels that begin {quoted(names[:4])} are neither tiles nor 0, 1, 2, ...; "
            "name the columns 1m to 7z, or pass an array in that order"
        )
    return places  # They are no counts, which the caller says.


def _by_number(names: list[str]) -> list[int] | None:
    """For 0, 1, 2, ... in any order, or for column_0, column_1, ... or m0, m1, ... in order."""
    numbers = list(map(str, range(len(names))))
    if sorted(names) == sorted(numbers):
        places = {name: place for place, name in enumerate(names)}
        return [places[number] for number in numbers]
    prefix = names[0].removesuffix("0")
    if names in ([prefix + number for number in numbers], _FROM_ZERO[: len(names)]):
        return list(range(len(names)))
    return None


def _by_name(names: list[str]) -> list[int] | None:
    tiles = list(map(_tile_named, names))
    places = {tile: place for place, tile in enumerate(tiles) if tile is not None}
    in_order = [places[tile] for tile in sorted(places)]
    if len(places) == len(tiles) and sorted(places) == list(range(FIRST_BONUS, len(NAMES))):
        return in_order
    # Labels such as f1 or s1 name a few tiles by chance.
    if len(places) <= _KINDS // 2:
        return None
    for tile, place in places.items():
        if tiles.index(tile) != place:
            raise HandError(f"two columns are named for {NAMES[tile]}", tile=tile)
        if tile >= FIRST_BONUS:
            raise HandError(f"counts have no column for the bonus tile {NAMES[tile]}", tile=tile)
    for tile in range(_KINDS):
        if tile not in places:
            raise HandError(f"the columns are named for tiles, but none for {NAMES[tile]}")
    for name in names:
        if _BEYOND_COUNTS.fullmatch(name.strip().lower()):
            raise HandError(
                f"counts cannot hold the column {name!r}; give it to Hands.from_arrays, or drop it"
            )
    return in_order


@lru_cache(maxsize=256)
def _tile_named(name: str) -> int | None:
    if name.lower() in _WORDS:
        return _WORDS[name.lower()]
    try:
        written = parse(name)
    except HandError:
        return None
    return written.loose[0].tile if len(written.loose) == 1 and not written.sets else None
