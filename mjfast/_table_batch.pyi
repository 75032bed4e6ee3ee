from collections.abc import Sequence
from typing import Any, final

from mjfast._table import CompiledRules

@final
class Tables:
    def __new__(
        cls,
        compiled: CompiledRules,
        seed: bytes,
        moves: Sequence[int],
        seats: object,
        masks: object,
        observations: object,
    ) -> Tables: ...
    def deal(self, indices: object) -> None: ...
    def first_refused(self, numbers: object) -> int | None: ...
    def step(
        self, start: int, stop: int, numbers: object, rewards: object, done: object, redeal: bool
    ) -> None: ...
    def choose(self, start: int, stop: int, player: object, numbers: object) -> None: ...
    def copy(self, sources: object, targets: object) -> None: ...
    def history(self, index: int) -> tuple[int, int, list[tuple[int, int]]]: ...
    def snapshot(self) -> tuple[bytes, bytes]: ...
    def restore(self, hands: bytes, places: bytes) -> None: ...

def play_hands(
    compiled: CompiledRules,
    seed: bytes,
    numbers: Sequence[int],
    players: Sequence[object],
    with_moves: bool,
) -> list[tuple[Any, ...]]: ...
