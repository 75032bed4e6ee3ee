"""Wins, shanten, useful tiles and discards inside Numba's ``@njit``."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

import numpy as np

from mjfast import _capi
from mjfast.errors import HandError, RulesError
from mjfast.rules import Ruleset
from mjfast.tiles import FLY, TILES

try:
    from llvmlite import binding, ir
    from numba import carray, extending, types
    from numba.core import cgutils, errors, imputils
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "mjfast.numba needs Numba: run `pip install numba`", name=error.name
    ) from error

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Bound", "bind"]

_Answer = TypeVar("_Answer")
_WIDEST = FLY + 1
_MOST_DISCARDS = 17
# In the order of the kernel's questions. Each takes the arguments of _Call.__call__.
_ANSWER_TYPES = {
    "is_win": types.boolean,
    "shanten": types.intp,
    "useful_tiles": types.UniTuple(types.int64, 3),
    "discard_options": types.int64[:, ::1],
}
_REFUSALS: dict[str | int, tuple[type[Exception], str]] = {
    **{
        tile: (HandError, f"the count of {tile} is negative, or more than the ruleset has")
        for tile in TILES[:_WIDEST]
    },
    "size": (HandError, "a hand has 3k+1 or 3k+2 tiles, and no more than a full hand"),
    "width": (HandError, "counts are 34 numbers, or 35 with Fly"),
    "meld": (HandError, "a declared set is its kind, its lowest face and the places of its Fly"),
    "must_draw": (HandError, "a hand discards from 3k+2 tiles; this one must draw"),
    "must_discard": (HandError, "a hand waits with 3k+1 tiles; this one must discard"),
    "unprepared": (
        RulesError,
        "this code came from Numba's cache, and mjfast.numba.bind has not been called for the "
        "rules that it was compiled with",
    ),
}
_OUTCOMES = _capi.outcomes_for_numba()
# The rules behind each number, for calls that compiled code hands back.
_BOUND: dict[int, Ruleset] = {}


@dataclass(frozen=True)
class _Call(Generic[_Answer]):
    """A method of a ruleset. Compiled code holds only the number of the ruleset's options."""

    rules: Ruleset
    method: str
    number: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "number", _capi.prepare_rules(self.rules))
        _BOUND[self.number] = self.rules

    def __call__(self, counts: NDArray[Any], melds: Any = None, seen: Any = None) -> _Answer:
        if melds is None and seen is None and self.method in Bound._fields:
            return cast(_Answer, getattr(self.rules, self.method)(counts))
        return cast(_Answer, _call_uncompiled(self, counts, melds, seen))

    def __reduce__(self) -> tuple[Any, ...]:
        return _Call, (self.rules, self.method)


def _count_bytes(counts: Any) -> bytes:
    array = np.asarray(counts)
    if array.ndim != 1 or array.dtype.kind not in "iu":
        raise TypeError("counts are a 1-D integer array")
    return bytes(count if 0 <= count < 127 else 127 for count in array.tolist())


def _call_uncompiled(call: _Call[Any], counts: Any, melds: Any, seen: Any) -> Any:
    sets = np.empty((0, 3), np.uint8) if melds is None else np.asarray(melds)
    if sets.ndim != 2 or sets.dtype != np.uint8:
        raise TypeError("melds is a 2-D array of uint8")
    outcome, answers = _capi.ask_by_number(
        call.number,
        list(_ANSWER_TYPES).index(call.method),
        _count_bytes(counts),
        sets.tobytes(),
        sets.shape[1],
        None if seen is None else _count_bytes(seen),
    )
    if outcome < -1:
        error, message = next(_REFUSALS[f] for f in _REFUSALS if _OUTCOMES[f] == outcome)
        raise error(message)
    if call.method == "useful_tiles":
        return answers[0][1:]
    if call.method == "discard_options":
        return np.array(answers, np.int64)
    return bool(outcome) if call.method == "is_win" else outcome


class Bound(NamedTuple):
    """A ruleset's calls. It unpacks as ``is_win, shanten``; the others are attributes.

    Each takes ``(counts, melds=None, seen=None)``, and raises ``HandError`` for a bad hand.
    ``counts`` and ``seen`` are 1-D integer arrays, and ``melds`` is one row of ``Hands.melds``.
    """

    is_win: Callable[..., bool]
    shanten: Callable[..., int]

    @property
    def useful_tiles(self) -> Callable[..., tuple[int, int, int]]:
        """For 3k+1 tiles: ``(shanten, outs, tiles)``, with bit n of ``tiles`` for tile n."""
        return _Call(cast("_Call[int]", self.shanten).rules, "useful_tiles")

    @property
    def discard_options(self) -> Callable[..., NDArray[np.int64]]:
        """For 3k+2 tiles: a row of ``(tile, shanten, outs, tiles)`` a discard, best first."""
        return _Call(cast("_Call[int]", self.shanten).rules, "discard_options")


def bind(rules: Ruleset) -> Bound:
    """The calls of these rules, to be made inside ``@njit`` or outside it."""
    return Bound(_Call(rules, "is_win"), _Call(rules, "shanten"))


def _is_counts(argument: Any) -> bool:
    is_row = isinstance(argument, types.Array) and argument.ndim == 1
    return is_row and isinstance(argument.dtype, types.Integer)


def _is_melds(argument: Any) -> bool:
    is_array = isinstance(argument, types.Array)
    return is_array and (argument.dtype, argument.ndim, argument.layout) == (types.uint8, 2, "C")


class _CallType(types.Callable):
    def __init__(self, method: str) -> None:
        self.method = method
        super().__init__(f"mjfast.{method}")

    def get_call_type(self, context: Any, arguments: Any, keywords: Any) -> Any:
        parameters = inspect.signature(_Call.__call__.__get__(self))
        given = parameters.bind(*arguments, **dict(keywords)).arguments
        counts, melds, seen = (given.get(name, types.none) for name in parameters.parameters)
        if not _is_counts(counts) or not (seen == types.none or _is_counts(seen)):
            raise errors.TypingError(f"{self.method} takes counts as a 1-D integer array: {given}")
        if not (melds == types.none or _is_melds(melds)):
            raise errors.TypingError(f"melds is a contiguous 2-D array of uint8, not {melds}")
        signature = _ANSWER_TYPES[self.method](counts, melds, seen)
        return signature.replace(recvr=self, pysig=parameters)

    def get_call_signatures(self) -> Any:
        return (), False

    def get_impl_key(self, signature: Any) -> Any:
        return _CallType


@extending.typeof_impl.register(_Call)
def _type_of_call(call: _Call[Any], _: Any) -> _CallType:
    return _CallType(call.method)


@extending.register_model(_CallType)
class _CallModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, call_type: _CallType) -> None:
        super().__init__(manager, call_type, ir.IntType(32))


def _globals_holding(call: _Call[Any]) -> list[tuple[str, str]]:
    return [
        (module_name, name)
        for module_name, module in sys.modules.copy().items()
        if type(module) is ModuleType
        for name, value in vars(module).copy().items()
        if value is call or (type(value) is Bound and any(one is call for one in value))
    ]


@dataclass
class _FrozenCall:
    """Goes into Numba's cache with code that has a call as a constant, and checks it on loading."""

    number: int
    holders: list[tuple[str, str]]

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        values = [getattr(sys.modules.get(module), name, None) for module, name in self.holders]
        calls = [value.shanten if type(value) is Bound else value for value in values]
        if {call.number for call in calls if type(call) is _Call} != {self.number}:
            # Numba takes this for a miss, and compiles afresh.
            raise OSError("the code was cached for other rules")


@imputils.lower_constant(_CallType)
def _lower_global(context: Any, builder: Any, call_type: _CallType, call: _Call[Any]) -> Any:
    # The environments of all linked functions are cached, unlike that of a prange loop's body.
    carrier = context.compile_subroutine(builder, lambda: None, types.void(), caching=False)
    carrier.environment.consts.append(_FrozenCall(call.number, _globals_holding(call)))
    return context.get_constant(types.uint32, call.number)


@extending.unbox(_CallType)
def _unbox_argument(call_type: _CallType, call: Any, unboxer: Any) -> Any:
    number = unboxer.pyapi.object_getattr_string(call, "number")
    native = unboxer.unbox(types.uint32, number)
    unboxer.pyapi.decref(number)
    return native


def _call_numbered(method: str, number: int) -> _Call[Any]:
    if number not in _BOUND:
        raise RulesError(_REFUSALS["unprepared"][1])
    return _Call(_BOUND[number], method)


@extending.box(_CallType)
def _box_result(call_type: _CallType, number: Any, boxer: Any) -> Any:
    python = boxer.pyapi
    function, method = (
        python.unserialize(python.serialize_object(one))
        for one in (_call_numbered, call_type.method)
    )
    boxed_number = boxer.box(types.uint32, number)
    call = python.call_function_objargs(function, (method, boxed_number))
    for temporary in (function, method, boxed_number):
        python.decref(temporary)
    return call


def _offer_as_attribute(method: str) -> None:
    """All calls of a ruleset are the same number, so this is its shanten under another type."""

    @extending.intrinsic
    def retyped(context: Any, call: Any) -> Any:
        return _CallType(method)(call), lambda context, builder, signature, values: values[0]

    @extending.overload_attribute(types.NamedTuple, method)
    def attribute(calls: Any) -> Any:
        def get(calls: Any) -> Any:
            return retyped(calls.shanten)

        return get if calls.instance_class is Bound else None


_offer_as_attribute("useful_tiles")
_offer_as_attribute("discard_options")

# Cached code finds the kernels by name, as their addresses differ in each process.
for _name, _address in _capi.calls_for_numba().items():
    binding.add_symbol(f"mjfast_numba_{_name}", _address)


def _emit_call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    prototype = ir.FunctionType(result, [value.type for value in values])
    kernel = cgutils.get_or_insert_function(builder.module, prototype, f"mjfast_numba_{name}")
    return builder.call(kernel, values)


def _anchor() -> None:
    """Linked into every caller, so that loading one from the cache imports this module.

    LLVM would otherwise abort on meeting a symbol that is not yet registered.
    """


def _as_bytes(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    """The counts in place if they are packed bytes, or else narrowed onto the stack."""
    byte = ir.IntType(8)
    if array_type.dtype.bitwidth == 8 and array_type.is_contig:
        return builder.bitcast(array.data, byte.as_pointer())
    narrowed = cgutils.alloca_once(builder, byte, size=_WIDEST)
    widest = array.nitems.type(_WIDEST)
    columns = builder.select(builder.icmp_signed("<", array.nitems, widest), array.nitems, widest)
    with cgutils.for_range(builder, columns) as loop:
        item = cgutils.get_item_pointer(context, builder, array_type, array, [loop.index])
        count = builder.load(item, align=1)
        # Saturating, and unsigned, so that neither 257 nor -255 passes for 1.
        most = count.type(127)
        count = builder.select(builder.icmp_unsigned("<", count, most), count, most)
        builder.store(builder.trunc(count, byte), builder.gep(narrowed, [loop.index]))
    return narrowed


def _raise_if_refused(context: Any, builder: Any, outcome: Any) -> None:
    in_prange = ir.IntType(32)(int("numba_parfor_gufunc" in builder.function.name))
    with builder.if_then(builder.icmp_signed("<", outcome, outcome.type(-1)), likely=False):
        done = builder.append_basic_block()
        cases = builder.switch(outcome, done)
        for fault, (error, message) in _REFUSALS.items():
            case = builder.append_basic_block()
            cases.add_case(outcome.type(_OUTCOMES[fault]), case)
            builder.position_at_end(case)
            if not getattr(builder, "_in_try_block", False):
                text = context.insert_const_string(builder.module, message)
                _emit_call(builder, "warn_if_lost", ir.VoidType(), text, in_prange)
            context.call_conv.return_user_exc(builder, error, (message,))
        builder.position_at_end(done)


def _counts_and_width(context: Any, builder: Any, array_type: Any, value: Any) -> list[Any]:
    if array_type == types.none:
        return [cgutils.voidptr_t(None), cgutils.intp_t(0)]
    array = context.make_array(array_type)(context, builder, value)
    return [_as_bytes(context, builder, array_type, array), array.nitems]


def _melds_and_shape(context: Any, builder: Any, array_type: Any, value: Any) -> list[Any]:
    if array_type == types.none:
        return [cgutils.voidptr_t(None), cgutils.intp_t(0), cgutils.intp_t(0)]
    array = context.make_array(array_type)(context, builder, value)
    return [array.data, *cgutils.unpack_tuple(builder, array.shape)]


def _copy_options(options: Any, count: int) -> Any:
    return carray(options, (count, 4)).copy()


@extending.lower_builtin(_CallType, _CallType, types.Array, types.Any, types.Any)
def _lower_call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Emitted straight into the caller: a wrapper function would count references to each row."""
    context.compile_subroutine(builder, _anchor, types.void())
    method, number, int32 = signature.args[0].method, arguments[0], ir.IntType(32)
    counts, melds, seen = zip(signature.args[1:], arguments[1:], strict=True)
    hand = _counts_and_width(context, builder, *counts)
    if method in Bound._fields and melds[0] == seen[0] == types.none:
        outcome = _emit_call(builder, method, int32, number, *hand)
    else:
        hand += _melds_and_shape(context, builder, *melds)
        hand += _counts_and_width(context, builder, *seen)
        # Rows of mjfast_useful.
        answers = cgutils.alloca_once(builder, ir.IntType(64), size=4 * _MOST_DISCARDS)
        question = int32(list(_ANSWER_TYPES).index(method))
        outcome = _emit_call(builder, "played", int32, number, question, *hand, answers)
    _raise_if_refused(context, builder, outcome)
    if method == "useful_tiles":
        fields = [builder.load(builder.gep(answers, [int32(place)])) for place in (1, 2, 3)]
        return context.make_tuple(builder, signature.return_type, fields)
    if method == "discard_options":
        copying = signature.return_type(types.CPointer(types.int64), types.int32)
        return context.compile_internal(builder, _copy_options, copying, [answers, outcome])
    return context.cast(builder, outcome, types.int32, signature.return_type)
