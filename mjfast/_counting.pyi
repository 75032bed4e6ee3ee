from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from mjfast.games.rules import Rules

@final
class WinSpace:
    def __new__(cls, ruleset: Rules) -> Self: ...

@final
class Walk:
    def __new__(cls, wins: WinSpace) -> Self: ...
    def write_patterns(self, start: int, rows: int, out: NDArray[np.uint8]) -> None: ...
    def write_hands(
        self, numbers: NDArray[np.uint64], rows: int, out: NDArray[np.uint8]
    ) -> None: ...

def count_hands(
    ruleset: Rules, size: int, wins_only: bool, holding: bytes, left: bytes, faces: bytes
) -> dict[int, tuple[int, int]]: ...
def count_complete_states(ruleset: Rules, suit: int) -> dict[tuple[int, int], tuple[int, int]]: ...
def draw_numbers(
    bit_generator: np.random.BitGenerator, bound: int, count: int, out: NDArray[np.uint64]
) -> None: ...
def deal_hands(
    ruleset: Rules,
    bit_generator: np.random.BitGenerator,
    size: int,
    rows: int,
    out: NDArray[np.uint8],
) -> None: ...
