from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray
from typing_extensions import disjoint_base

from mjfast._readings import Reader, _Counts

_Worth: TypeAlias = tuple[int, int, int, tuple[tuple[int, int], ...]]

FIELDS: dict[str, tuple[int, int]]

@disjoint_base
class ItemTable:
    def set_items(
        self,
        *,
        reader: Reader,
        with_waits: bool,
        ask: Callable[[int, int, int], tuple[Iterable[tuple[int, int]], int]],
        values: Sequence[int],
        scopes: Sequence[int],
        replacements: Sequence[tuple[int, int, int | None]],
        limit_hands: Container[int],
        limit: int | None,
    ) -> None: ...
    @property
    def capsule(self) -> object: ...
    @property
    def reader(self) -> Reader: ...
    def times(self, item: int, features: int, situation: int, /) -> int: ...
    def win_at_once(self, situation: int, /) -> int | None: ...
    def worth(self, earned: dict[int, int], /) -> _Worth: ...
    def best_worth(
        self, counts: _Counts, melds: bytes, win: int, situation: int, /
    ) -> tuple[int, _Worth] | None: ...
    def standing_fan(self, counts: _Counts, melds: bytes, situation: int, /) -> int: ...
    def score_rows(
        self,
        start: int,
        stop: int,
        *,
        counts: NDArray[Any],
        melds: NDArray[Any],
        bonus: NDArray[Any],
        wins: NDArray[Any],
        stated: NDArray[Any],
        players: int,
        check: Callable[[int, tuple[int, int]], bool],
        bad: NDArray[Any],
        uncapped_fan: NDArray[Any],
        limit_hands: NDArray[Any],
        item_fan: NDArray[Any],
    ) -> None: ...
