from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias, final

_Form: TypeAlias = Literal["single", "pair", "triplet", "chow", "pung", "kong"]
_Counts: TypeAlias = tuple[int, ...]
_Groups: TypeAlias = tuple[tuple[int, int, int], ...]
_Reading: TypeAlias = tuple[str, _Groups]

SHAPES: tuple[str, ...]
FORMS: tuple[_Form, ...]
FIELDS: dict[str, tuple[int, int]]

@final
class Reader:
    def __new__(
        cls,
        *,
        hand_size: int,
        supply: Sequence[int],
        shapes: Iterable[str],
        quads: bool,
        fifth_copy: bool,
        dead_waits: bool,
        green: Iterable[int],
        gates: Sequence[int],
    ) -> Reader: ...
    @property
    def capsule(self) -> object: ...
    def readings(self, counts: _Counts, melds: bytes, /) -> list[_Reading]: ...
    def reading(
        self, counts: _Counts, melds: bytes, win: int, with_waits: bool, features: int, /
    ) -> _Reading: ...
    def placings(
        self, counts: _Counts, melds: bytes, win: int, /
    ) -> list[tuple[int, str, _Groups, int]]: ...
