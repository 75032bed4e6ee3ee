"""What every reader gives out, and how the columns of different headers line up."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from mjfast import _hands
from mjfast._util.limits import MOST_COLUMNS
from mjfast._util.quoting import quoted
from mjfast.hand import Hand

HAND_NAMES = ("hand", "hands", "手牌", "tiles")  # of several in one header, the first counts
WHOLE_HAND = 13  # the fewest tiles in any game; fewer may be another cell, or a part of a hand
FEW_TILES = 4  # a title or a name may spell so many, as 東南西北 does
PADDING = " \t\xa0\u3000\ufeff\x1a"  # with a joined file's byte-order mark, and DOS's end of file

_SIMPLIFIED = str.maketrans(
    "門風場見槍銃連莊補槓張贏動莊備註號數臺計總聽搶碰錄間時稱",
    "门风场见枪铳连庄补杠张赢动庄备注号数台计总听抢碰录间时称",
)
_HANDS = ("", 0)  # stands for the column of hands in a layout, whatever its name

Layout = dict[tuple[str, int], str]  # the name of each column, by its key and its repeats so far


class FileError(Exception):
    """The file as a whole, or all that is left of it, cannot be read."""


class Row(NamedTuple):
    """One entry of ``Rows``."""

    number: int
    hand: str
    names: Sequence[str]
    position: int
    cells: Sequence[object]
    fault: str = ""


class Rows(NamedTuple):
    """Rows under one header, each with the number of the line that it starts on."""

    numbers: Sequence[int]
    hands: Sequence[str]  # empty where there is a fault
    names: Sequence[str] = HAND_NAMES[:1]
    position: int = 0  # of the hands among the names
    cells: Sequence[Sequence[object]] = ()  # none if a row is nothing but its hand
    faults: Mapping[int, str] = {}  # by index
    counts: Any = None  # the hands again, if the file gave them as an array

    @staticmethod
    def of(rows: Iterable[Row]) -> Iterator["Rows"]:
        """The rows in as few blocks as their headers allow."""
        for (names, position), run in groupby(rows, itemgetter(2, 3)):
            numbers, hands, _, _, cells, faults = zip(*run, strict=True)
            by_index = {index: fault for index, fault in enumerate(faults) if fault}
            yield Rows(numbers, hands, names, position, cells, by_index)

    @staticmethod
    def joined(blocks: Sequence["Rows"]) -> "Rows":
        """One block, with every column that any of these has."""
        if len(blocks) == 1:
            return blocks[0]
        layout: Layout = {}
        for block in blocks:
            block.add_columns_to(layout)
        numbers: list[int] = []
        hands: list[str] = []
        cells: list[Sequence[object]] = []
        faults: dict[int, str] = {}
        for block in blocks:
            faults |= {len(hands) + index: fault for index, fault in block.faults.items()}
            block = block.under(layout)
            numbers += block.numbers
            hands += block.hands
            cells += block.table
        return Rows(numbers, hands, block.names, block.position, cells, faults)

    @property
    def table(self) -> Sequence[Sequence[object]]:
        """The cells of each row, even if it is nothing but its hand."""
        return self.cells or [[hand] for hand in self.hands]

    @property
    def layout(self) -> Layout:
        layout, so_far = {}, Counter[str]()
        for position, name in enumerate(self.names):
            so_far[key := key_of(name)] += position != self.position
            layout[_HANDS if position == self.position else (key, so_far[key])] = name
        return layout

    def add_columns_to(self, layout: Layout) -> None:
        before = len(layout)
        layout.update({column: n for column, n in self.layout.items() if column not in layout})
        if before and len(layout) > max(before, MOST_COLUMNS):
            raise FileError(f"the rows have over {MOST_COLUMNS:,} columns between them")

    def under(self, layout: Layout) -> "Rows":
        """These rows with exactly those columns. A column that they lack is empty."""
        own = {column: position for position, column in enumerate(self.layout)}
        order = list(map(own.get, layout))
        cells = self.cells
        if order != list(own.values()):
            cells = [[None if at is None else row[at] for at in order] for row in self.table]
        position = list(layout).index(_HANDS)
        return self._replace(names=list(layout.values()), position=position, cells=cells)

    def part(self, start: int, stop: int) -> "Rows":
        if start == 0 and stop >= len(self.hands):
            return self
        return self._replace(
            numbers=self.numbers[start:stop],
            hands=self.hands[start:stop],
            cells=self.cells[start:stop],
            faults={at - start: why for at, why in self.faults.items() if start <= at < stop},
            counts=None if self.counts is None else self.counts[start:stop],
        )


def key_of(name: str) -> str:
    """The same for ``self_draw``, ``Self draw?`` and ``selfDraw``, or for 門風 and 门风."""
    folded = unicodedata.normalize("NFKC", name).casefold().replace("#", "no")
    key = re.sub(r"[\W_]+", "", folded)
    return key if key.isascii() else key.translate(_SIMPLIFIED)


def tile_count(text: str) -> int:
    """How many playing tiles the text spells: 0, and no time spent on why, if it is no hand."""
    return 0 if (hand := _hands.read_hand(Hand, text)) is None else hand.size


def tile_counts(hands: Sequence[str]) -> list[int]:
    """The same for hands that are valid, at the speed of C if each digit is a concealed tile."""
    digits = "x".join(hands).encode("ascii", "replace").translate(None, b"mpszj ")
    if digits.translate(None, b"0123456789") != b"x" * (len(hands) - 1):
        return list(map(tile_count, hands))
    return list(map(len, digits.split(b"x")))


def find_hands(names: Sequence[str], wanted: Sequence[str]) -> int | None:
    """Where the first of the ``wanted`` names stands."""
    keys = list(map(key_of, names))
    name = next((name for name in wanted if key_of(name) in keys), None)
    if name is None:
        return None
    if (count := keys.count(key_of(name))) > 1:
        raise FileError(f"the header names {count} {quoted(name)} columns; keep one")
    return keys.index(key_of(name))


def header_position(cells: Sequence[str], wanted: Sequence[str]) -> int | None:
    """The same, unless these cells hold a hand and so are a row."""
    if any(tile_count(cell) > FEW_TILES for cell in cells):
        return None
    return find_hands(cells, wanted)


def no_column(wanted: Sequence[str], names: Sequence[str]) -> str:
    """What to say of a header that lacks the hands."""
    found = quoted([name.strip(PADDING + '"') for name in names[:7]]).strip("[]") or "nothing"
    return f"no column is named {quoted(wanted[0])}; the first row has {found}; give --column NAME"
