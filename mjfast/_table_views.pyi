from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar, final

from mjfast._table import CompiledRules

_View = TypeVar("_View")

@final
class ViewMaker(Generic[_View]):
    def __new__(
        cls,
        view_class: type[_View],
        shown_class: type,
        offer_class: type,
        actions: Mapping[int, Any],
    ) -> ViewMaker[_View]: ...
    def unpack(
        self, compiled: CompiledRules, packed: bytes, rules: object, ledger: object, result: object
    ) -> _View: ...

def pack_view(compiled: CompiledRules, view: object) -> bytes: ...
def observation_shape(compiled: CompiledRules) -> tuple[int, int]: ...
def write_observation(compiled: CompiledRules, view: object, array: object) -> None: ...
def pack_moves(packed: bytes, actions: Iterable[object]) -> bytes: ...
def simple_choice(compiled: CompiledRules, view: object, actions: Iterable[object]) -> int: ...
