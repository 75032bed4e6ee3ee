from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from typing_extensions import disjoint_base

from mjfast._table import CompiledRules

FAN_STEPS: int
NETWORKS: dict[str, tuple[int, int, int, int]]

@disjoint_base
class CompiledExpert:
    @property
    def capsule(self) -> Any: ...
    @property
    def scale(self) -> float: ...
    def __init__(
        self,
        compiled_rules: CompiledRules,
        weights: Mapping[str, bytes],
        scale: float,
        stakes: Sequence[Sequence[Sequence[float]]],
        kongs: Sequence[float],
        scoring_bonus: Sequence[int],
    ) -> None: ...
    def choose(self, packed_view: bytes, packed_moves: bytes) -> int: ...
    def take_lessons(
        self, seed: int, experts: int, noise: float, trust: float
    ) -> tuple[list[float], bytes, bytes, bytes]: ...

@disjoint_base
class Inference:
    @property
    def packed_view(self) -> bytes: ...
    @property
    def scale(self) -> float: ...
    def __init__(self, compiled: CompiledExpert, packed_view: bytes) -> None: ...
    def threat(self, seat: int) -> tuple[float, float, list[float]]: ...
    def reveal(self, seat: int, tiles: Iterable[int], kongs: Iterable[int]) -> None: ...
    def guess(
        self, seed: int
    ) -> tuple[list[bytes], list[int], int | None, int | None, bytes] | None: ...
    def estimates(self, packed_moves: bytes) -> list[tuple[float, float, float] | None]: ...
    def play_out(
        self, seed: int, number: int, packed_moves: bytes
    ) -> tuple[int, list[tuple[float, bool, bool]]]: ...
