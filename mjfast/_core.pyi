from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mjfast.games.rules import Rules

INTERFACE: int

class Question(IntEnum):
    WINS = 0
    SHANTEN = 1
    WAITS = 2
    USEFUL_TILES = 3
    DISCARDS = 4
    WAYS = 5
    OUTS = 6

def code_paths() -> tuple[str, ...]: ...
def simd() -> str: ...
def use_simd(name: str) -> None: ...
def compile_rules(
    hand_size: int, supply: bytes, shapes: int, quads: bool, capped: bool
) -> object: ...
def suit_lacks(ruleset: Rules, honours: bool) -> tuple[bytes, bytes]: ...
def answer_batch(
    ruleset: Rules,
    question: Question,
    shapes: int,
    hands: NDArray[Any],
    start: int,
    stop: int,
    out: NDArray[Any],
    outs: NDArray[Any] | None = None,
    *,
    declared: NDArray[np.uint8] | None = None,
    in_sets: NDArray[np.uint8] | None = None,
    seen: NDArray[np.uint8] | None = None,
    bad: NDArray[Any] | None = None,
) -> int: ...
def best_discards(
    shanten: NDArray[np.int8],
    outs: NDArray[np.int16],
    rows: int,
    width: int,
    best: NDArray[np.int8],
) -> None: ...
