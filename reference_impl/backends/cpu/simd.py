"""A vector of LANES floats as a numba type, with arithmetic, comparisons, loads and stores.

Numbers mix freely with vectors: they are rounded to float32 and repeated in every lane. Loads and
stores take the `count` of elements that remain, and touch only that many if it is below LANES.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

from reference_impl.backends import formulas
from reference_impl.backends.cpu.pointers import FLOATS, INTS, call_llvm, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES

Vector: TypeAlias = Any

FLOAT_LANES = ir.VectorType(ir.FloatType(), LANES)
ZEROS = FLOAT_LANES(None)
INT_LANES = ir.VectorType(cgutils.int32_t, LANES)
_SUFFIX = f"v{LANES}f32"
# Hardware prefetchers lose track of many streams at once, and some ignore masked loads.
_PREFETCH_DISTANCE = 256


class _Register(types.Type):
    def __init__(self, name: str, element: Any) -> None:
        super().__init__(name)
        self.element = element

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if self == VECTOR and isinstance(other, types.Number) else None


@register_model(_Register)
class _RegisterModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _Register) -> None:
        super().__init__(manager, kind, ir.VectorType(kind.element, LANES))


VECTOR = _Register("vector", ir.FloatType())
MASK = _Register("vector_mask", cgutils.bool_t)


def emit_splat(builder: Any, scalar: Any) -> Any:
    blank = ir.VectorType(scalar.type, LANES)(ir.Undefined)
    first = builder.insert_element(blank, scalar, cgutils.int32_t(0))
    return builder.shuffle_vector(first, blank, INT_LANES(None))


@lower_cast(types.Number, VECTOR)
def _number_to_vector(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    return emit_splat(builder, context.cast(builder, value, source, types.float32))


def emit_fma(builder: Any, a: Any, b: Any, c: Any) -> Any:
    return call_llvm(builder, f"llvm.fmuladd.{_SUFFIX}", FLOAT_LANES, a, b, c)


def emit_mask(builder: Any, count: Any) -> Any:
    limit = emit_splat(builder, builder.trunc(count, cgutils.int32_t))
    return builder.icmp_signed("<", INT_LANES(list(range(LANES))), limit)


def _emit_is_whole(builder: Any, count: Any) -> Any:
    return builder.icmp_signed(">=", count, count.type(LANES))


def emit_load(builder: Any, pointer: Any, count: Any = None) -> Any:
    """Lanes past `count` are zero. Masks are slow on some processors, so whole vectors use none."""
    if count is None:
        return builder.load(builder.bitcast(pointer, FLOAT_LANES.as_pointer()), align=4)
    result = cgutils.alloca_once(builder, FLOAT_LANES)
    with builder.if_else(_emit_is_whole(builder, count), likely=True) as (whole, part):
        with whole:
            builder.store(emit_load(builder, pointer), result)
        with part:
            arguments = pointer, cgutils.int32_t(4), emit_mask(builder, count), ZEROS
            name = f"llvm.masked.load.{_SUFFIX}.p0"
            builder.store(call_llvm(builder, name, FLOAT_LANES, *arguments), result)
    return builder.load(result)


def emit_store(builder: Any, pointer: Any, value: Any, count: Any = None) -> None:
    if count is None:
        builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), align=4)
        return
    with builder.if_else(_emit_is_whole(builder, count), likely=True) as (whole, part):
        with whole:
            emit_store(builder, pointer, value)
        with part:
            suffix = _SUFFIX if value.type == FLOAT_LANES else f"v{LANES}i64"
            arguments = value, pointer, cgutils.int32_t(4), emit_mask(builder, count)
            call_llvm(builder, f"llvm.masked.store.{suffix}.p0", ir.VoidType(), *arguments)


load = operation(VECTOR, FLOATS, types.int64)(emit_load)
store = operation(types.void, FLOATS, VECTOR, types.int64)(emit_store)


@operation(types.void, INTS, VECTOR, types.int64)
def store_as_ints(builder: Any, pointer: Any, value: Any, count: Any) -> None:
    integers = builder.fptosi(value, INT_LANES)
    emit_store(builder, pointer, builder.sext(integers, ir.VectorType(count.type, LANES)), count)


@operation(VECTOR, VECTOR)
def splat(builder: Any, number: Any) -> Any:
    """The number in every lane."""
    return number


@operation(types.float32, VECTOR)
def lane_sum(builder: Any, value: Any) -> Any:
    zero = ir.FloatType()(0.0)
    total = call_llvm(builder, f"llvm.vector.reduce.fadd.{_SUFFIX}", zero.type, zero, value)
    total.fastmath.add("reassoc")
    return total


def emit_transposed(builder: Any, vectors: list[Any]) -> list[Any]:
    """Interleaving the first half of LANES vectors with the second, log2(LANES) times, does it."""
    half = LANES // 2
    interleaved = [lane + side for lane in range(LANES) for side in (0, LANES)]
    patterns = INT_LANES(interleaved[:LANES]), INT_LANES(interleaved[LANES:])
    for _ in range(half.bit_length()):
        pairs = zip(vectors[:half], vectors[half:], strict=True)
        vectors = [builder.shuffle_vector(*pair, order) for pair in pairs for order in patterns]
    return vectors


@operation(types.void, FLOATS, INTS, types.int64, types.int64, FLOATS, types.int64, types.int64)
def transpose_block(
    builder: Any,
    source: Any,
    offsets: Any,
    rows: Any,
    columns: Any,
    out: Any,
    pitch: Any,
    stored: Any,
) -> None:
    """out[column * pitch + row] = source[offsets[row] + column], for up to LANES of each.

    Each column writes `stored` elements; those past `rows` repeat the first.
    """
    index = cgutils.intp_t
    vectors = []
    for row in map(index, range(LANES)):
        present = builder.select(builder.icmp_signed("<", row, rows), row, index(0))
        start = builder.gep(source, [builder.load(builder.gep(offsets, [present]))])
        emit_prefetch(builder, builder.gep(start, [index(_PREFETCH_DISTANCE)]))
        vectors.append(emit_load(builder, start, columns))

    for column, vector in enumerate(emit_transposed(builder, vectors)):
        with builder.if_then(builder.icmp_signed("<", index(column), columns), likely=True):
            emit_store(
                builder, builder.gep(out, [builder.mul(index(column), pitch)]), vector, stored
            )


def extend(function: Any, result: Any, parameters: list[Any], emit: Callable[..., Any]) -> None:
    """Extend a Python function to calls that have at least one vector among their arguments."""

    def result_type(*arguments: Any) -> Any:
        matches = [given == wanted for given, wanted in zip(arguments, parameters, strict=True)]
        numbers = [isinstance(given, types.Number) for given in arguments]
        fits = any(matches) and all(map(operator.or_, matches, numbers))
        return result(*parameters) if fits else None

    # numba binds a call's arguments to the typer's signature, so that must have the right length.
    typers = [
        lambda a: result_type(a),
        lambda a, b: result_type(a, b),
        lambda a, b, c: result_type(a, b, c),
    ]
    type_callable(function)(lambda context: typers[len(parameters) - 1])
    lower_builtin(function, *parameters)(lambda _, builder, __, values: emit(builder, *values))


def arithmetic(instruction: str) -> Callable[..., Any]:
    # "contract" lets a product and a sum become one fused multiply-add, and permits nothing else.
    return lambda builder, *values: getattr(builder, instruction)(*values, flags=["contract"])


def comparison(symbol: str) -> Callable[..., Any]:
    compare = ir.IRBuilder.fcmp_unordered if symbol == "!=" else ir.IRBuilder.fcmp_ordered
    return lambda builder, a, b: compare(builder, symbol, a, b)


def built_in(name: str) -> Callable[..., Any]:
    return lambda builder, *values: call_llvm(
        builder, f"llvm.{name}.{_SUFFIX}", FLOAT_LANES, *values
    )


def _define_operators() -> None:
    instructions = {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}
    for name, instruction in instructions.items():
        for function in getattr(operator, name), getattr(operator, f"i{name}"):
            extend(function, VECTOR, [VECTOR, VECTOR], arithmetic(instruction))
    symbols = {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}
    for name, symbol in symbols.items():
        extend(getattr(operator, name), MASK, [VECTOR, VECTOR], comparison(symbol))
    extend(operator.neg, VECTOR, [VECTOR], ir.IRBuilder.fneg)
    extend(abs, VECTOR, [VECTOR], built_in("fabs"))
    extend(math.sqrt, VECTOR, [VECTOR], built_in("sqrt"))
    extend(operator.and_, MASK, [MASK, MASK], ir.IRBuilder.and_)
    extend(operator.or_, MASK, [MASK, MASK], ir.IRBuilder.or_)
    extend(formulas.where, VECTOR, [MASK, VECTOR, VECTOR], ir.IRBuilder.select)


_define_operators()
