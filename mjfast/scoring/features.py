"""What a scoring item may ask of a reading, and of the circumstances of a win.

Both are views of the words that the kernels pass, and note each field that is read from them. The
kernels then know which other wins get the same answer, and never ask about those.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from mjfast import _fan, _readings
from mjfast.scoring.circumstances import READY
from mjfast.tiles import DRAGONS, FLOWERS, SEATS, WINDS, Tile

Value = TypeVar("Value")
Reads = dict[tuple[int, int], None]  # The start and the bits of each field read, in order.

_SECOND_WORD = 64
# One word holds the features, and the next the situation.
_FIELDS = _readings.FIELDS | {
    name: (_SECOND_WORD + at, bits) for name, (at, bits) in _fan.FIELDS.items()
}
_FLAG, _NUMBER = (False, True), range(16)
_SHAPES = {1 << bit: shape for bit, shape in enumerate(_readings.SHAPES)}


class _Watched:
    __slots__ = ("_reads", "_words")

    def __init__(self, features: int, situation: int, reads: Reads) -> None:
        self._words, self._reads = features | situation << _SECOND_WORD, reads

    def _read(self, at: int, bits: int) -> int:
        self._reads[at, bits] = None
        return self._words >> at & (1 << bits) - 1


class _Field(Generic[Value]):
    """The kernels' field of the attribute's name. Its number is a place in `values`."""

    def __init__(self, values: Sequence[Value]) -> None:
        self._values = values

    def __set_name__(self, owner: type, name: str) -> None:
        self._at, bits = self._place = _FIELDS[name.lstrip("_")]
        self._mask = (1 << bits) - 1

    def __get__(self, watched: _Watched, owner: type) -> Value:
        watched._reads[self._place] = None
        return self._values[watched._words >> self._at & self._mask]


class Features(_Watched):
    """One reading with the winning tile in one place. A Fly counts as what it stands for.

    A win that needs no shape has the `shape` None, and none of anything.
    """

    __slots__ = ()

    shape = _Field([_SHAPES.get(bits) for bits in range(max(_SHAPES) + 1)])
    chows = _Field(_NUMBER)
    pungs = _Field(_NUMBER)  # Kongs are pungs too, here and below.
    unclaimed_pungs = _Field(_NUMBER)
    kongs = _Field(_NUMBER)
    claimed = _Field(_NUMBER)
    suits = _Field(_NUMBER)  # 2 stands for two or three.
    has_honours = _Field(_FLAG)
    has_simples = _Field(_FLAG)
    not_green = _Field(_FLAG)
    nine_gates = _Field(_FLAG)
    won_in_pung = _Field(_FLAG)
    honour_pair = _Field((None, *WINDS, *DRAGONS))  # In a standard hand.
    _waits = _Field(_NUMBER)
    _two_sided = _Field(_FLAG)

    def pungs_of(self, honour: Tile) -> int:
        """With Fly there can be several."""
        return self._read(_FIELDS["honour_pungs"][0] + 3 * (honour - WINDS[0]), 3)

    @property
    def waits(self) -> int:
        """How many kinds would have completed the hand; 2 stands for two or more."""
        if not (counted := self._waits):
            raise RuntimeError("the wait was not counted: an item that reads it says reads_wait")
        return counted - 1

    @property
    def two_sided(self) -> bool:
        """Whether the winning tile ended a chow that the other end could have."""
        return self.waits > 0 and self._two_sided


class Circumstances(_Watched):
    """A `Situation`, as an item reads it."""

    __slots__ = ()

    seat = _Field(SEATS)
    round = _Field(WINDS)
    seat_wind = _Field(WINDS)
    self_draw = _Field(_FLAG)
    kong_replacement = _Field(_FLAG)
    bonus_replacement = _Field(_FLAG)
    robbed_kong = _Field(_FLAG)
    robbed_flower = _Field(_FLAG)
    last_tile = _Field(_FLAG)
    first_turn = _Field(_FLAG)
    double_kong = _Field(_FLAG)
    ready = _Field((None, *READY))
    flies = _Field(_NUMBER)
    laid_flies = _Field(_NUMBER)
    has_bonus = _Field(_FLAG)

    def held(self, bonus_tiles: Iterable[Tile]) -> int:
        """How many of these the winner has."""
        first = _FIELDS["bonus"][0] - FLOWERS[0]
        return sum([self._read(first + tile, 1) for tile in bonus_tiles])

    def whole(self, *fours: Sequence[Tile]) -> int:
        """How many of these the winner has all of: the flowers, seasons, animals or faces."""
        first = _FIELDS["whole_fours"][0]
        return sum([self._read(first + (four[0] - FLOWERS[0]) // 4, 1) for four in fours])
