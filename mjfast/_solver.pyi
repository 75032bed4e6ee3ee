from collections.abc import Callable, Sequence
from typing import final

from typing_extensions import Self

from mjfast._fan import ItemTable
from mjfast.games.rules import Rules

GRADES_AT_MOST: int

@final
class SuitPatterns:
    def __new__(cls, scorer: ItemTable) -> Self: ...

@final
class Wins:
    def __new__(
        cls,
        rules: Rules,
        patterns: SuitPatterns | None,
        fan: int,
        item: int | None,
        fly_steps: int,
    ) -> Self: ...

@final
class Distances:
    def __new__(
        cls,
        wins: Wins,
        counts: tuple[int, ...],
        declared: bytes,
        most_work: int,
    ) -> Self: ...
    def needs_only_shape(self, situation: int) -> bool: ...
    def shanten(self, situation: int) -> int | None: ...
    def useful(self, situation: int) -> int: ...
    def discards(self, situation: int) -> list[tuple[int, int, int]]: ...

@final
class Search:
    most_bytes: int
    threads: int
    def __new__(
        cls,
        distances: Distances,
        *,
        unseen: Sequence[int],
        draws: int,
        grades: Sequence[tuple[int, int, int, int]],
        types: Sequence[int],
        holdings: bytes,
        pay: Callable[[int, int], int] | None,
        for_points: bool,
        most_work: int,
        most_bytes: int,
    ) -> Self: ...
    @property
    def work(self) -> int: ...
    @property
    def memory(self) -> int: ...
    @property
    def for_points(self) -> bool: ...
    @property
    def spare_draws(self) -> int: ...
    @property
    def fly_lead(self) -> int: ...
    @property
    def levels(self) -> int: ...
    def grow(self, detours: int, most_work: int, exact: bool = False) -> bool: ...
    def grow_guided(self, work: int) -> None: ...
    def take_part(self, turn: int, stage: int, parts: int, part: int) -> int: ...
    def play(self) -> list[tuple[int | None, list[float], float, float]]: ...
