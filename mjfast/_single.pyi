from collections.abc import Iterable
from typing import TypeVar

from typing_extensions import Self, disjoint_base

from mjfast.hand import Hand, HandLike
from mjfast.tiles import Tile

_Option = TypeVar("_Option")

@disjoint_base
class Kernel:
    def __new__(
        cls,
        hand_size: int,
        supply: bytes,
        shapes: int,
        quads: bool,
        capped: bool,
        bonus_tiles: Iterable[int],
    ) -> Self: ...
    def is_win(self, hand: HandLike) -> bool: ...
    def shanten(self, hand: HandLike, *, shape: str | None = None) -> int: ...

def useful_items(tiles: int, left: bytes) -> dict[Tile, int]: ...
def admits(kernel: Kernel, hand: Hand) -> bool: ...
def wall_has(kernel: Kernel, tiles: Hand) -> bool: ...
def waits(kernel: Kernel, hand: HandLike) -> tuple[Tile, ...]: ...
def useful_copies(
    kernel: Kernel, hand: HandLike, seen: HandLike | None
) -> dict[Tile, int] | None: ...
def rank_of_discard(shanten: int, outs: int) -> int: ...
def discard_options(
    kernel: Kernel,
    hand: HandLike,
    seen: HandLike | None,
    option_type: type[_Option],
    useful_type: type,
) -> tuple[_Option, ...] | None: ...
def adopt_methods(subclass: type[Kernel]) -> None: ...
