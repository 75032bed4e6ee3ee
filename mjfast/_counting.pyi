from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from mjfast._single import Kernel

MOST_CELLS: int

class Shapes(IntEnum):
    NONE = 0
    FITS = 1
    LACKS = 2

@final
class SuitStates:
    def __new__(
        cls,
        ruleset: Kernel,
        shapes: Shapes,
        with_useful: bool,
        size: int,
        sets: int,
        suit: int,
        faces: bytes | None,
    ) -> Self: ...

@final
class Draws:
    def __new__(
        cls,
        suits: tuple[SuitStates, ...],
        held: Sequence[int],
        left: Sequence[int],
        room: Sequence[int],
        by_pattern: bool = False,
    ) -> Self: ...
    def complete_states(self, suit: int) -> dict[tuple[int, int], int]: ...
    def waits(self) -> list[int]: ...

@final
class Counted:
    def __new__(
        cls,
        draws: Draws,
        cells: int = 1,
        held: Sequence[Sequence[int]] = (),
        suits: Sequence[int] = (),
        out: int = 0,
        useful: int = 0,
        with_outcome: bool = True,
        most_work: float = 0,
    ) -> Self: ...
    def __iter__(self) -> Iterator[tuple[int, int]]: ...

@final
class Deals:
    def __new__(cls, draws: Draws, outcomes: int) -> Self: ...
    @property
    def hands(self) -> int: ...
    def deal(
        self, bit_generator: np.random.BitGenerator, rows: int, out: NDArray[np.uint8]
    ) -> None: ...

@final
class WinSpace:
    def __new__(cls, suits: tuple[SuitStates, ...]) -> Self: ...

@final
class Walk:
    def __new__(cls, wins: WinSpace) -> Self: ...
    def write_patterns(self, start: int, rows: int, out: NDArray[np.uint8]) -> None: ...
    def write_hands(
        self, numbers: NDArray[np.uint64], rows: int, out: NDArray[np.uint8]
    ) -> None: ...

def draw_numbers(
    bit_generator: np.random.BitGenerator, bound: int, count: int, out: NDArray[np.uint64]
) -> None: ...
def deal_hands(
    ruleset: Kernel,
    bit_generator: np.random.BitGenerator,
    left: tuple[int, ...],
    draws: int,
    rows: int,
    out: NDArray[np.uint8],
) -> None: ...
