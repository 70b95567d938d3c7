"""Raw memory for compiled code: pointers that take `+` and `[]` as in C, and atomic operations."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Annotated, Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable


class Pointer(types.CPointer):
    """A type of our own, so that the arithmetic below stays out of other numba code."""

    def __init__(self, dtype: Any) -> None:
        super().__init__(dtype)
        self.name = f"pointer({dtype})"


register_model(Pointer)(models.PointerModel)

FLOATS = Pointer(types.float32)
INTS = Pointer(types.int64)
Floats: TypeAlias = Annotated[Any, FLOATS]
Ints: TypeAlias = Annotated[Any, INTS]
Doubles: TypeAlias = Annotated[Any, Pointer(types.float64)]


@type_callable(operator.add)
def _type_advance(context: Any) -> Callable[..., Any]:
    def typer(pointer: Any, offset: Any) -> Any:
        fits = isinstance(pointer, Pointer) and isinstance(offset, types.Integer)
        return pointer if fits else None

    return typer


@lower_builtin(operator.add, Pointer, types.Integer)
def _advance(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointer, offset = arguments
    return builder.gep(pointer, [offset])


def operation(result: Any, *parameters: Any) -> Callable[[Callable[..., Any]], Any]:
    """Turn `emit(builder, *values)`, which writes LLVM code, into a function for compiled code."""

    def define(emit: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            given = zip(cgutils.unpack_tuple(builder, arguments[0]), signature.args[0], strict=True)
            values = [
                context.cast(builder, value, kind, wanted)
                for (value, kind), wanted in zip(given, parameters, strict=True)
            ]
            value = emit(builder, *values)
            return context.get_dummy_value() if result is types.void else value

        def declare(typing_context: Any, *arguments: Any) -> Any:
            return result(types.StarArgTuple.from_types(arguments)), generate

        return intrinsic(declare)

    return define


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    """Emit a call of one of LLVM's built-in functions."""
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def emit_prefetch(builder: Any, pointer: Any) -> None:
    """Ask for a cache line ahead of its use. Any address will do, even an unmapped one."""
    read, second_level, data = map(cgutils.int32_t, (0, 2, 1))
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), pointer, read, second_level, data)


@intrinsic
def prefetch(typing_context: Any, pointer: Any) -> Any:
    """`emit_prefetch` for compiled code, with a pointer to any type of element."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        emit_prefetch(builder, builder.bitcast(values[0], ir.FloatType().as_pointer()))
        return context.get_dummy_value()

    return types.void(pointer), generate


LINE_FLOATS = 16
"""How many floats fill a cache line."""

TABLE_SIZE = 1024


@operation(types.int64, FLOATS)
def address_of(builder: Any, pointer: Any) -> Any:
    return builder.ptrtoint(pointer, cgutils.intp_t)


@operation(FLOATS, INTS)
def as_floats(builder: Any, pointer: Any) -> Any:
    return builder.bitcast(pointer, ir.FloatType().as_pointer())


@operation(INTS, FLOATS)
def as_ints(builder: Any, pointer: Any) -> Any:
    return builder.bitcast(pointer, cgutils.intp_t.as_pointer())


@operation(INTS, types.int64)
def ints_at(builder: Any, location: Any) -> Any:
    return builder.inttoptr(location, cgutils.intp_t.as_pointer())


@operation(INTS)
def new_table(builder: Any) -> Any:
    """Room on the stack for TABLE_SIZE integers."""
    return cgutils.alloca_once(builder, cgutils.intp_t, size=TABLE_SIZE)


@operation(types.int64, INTS)
def atomic_load(builder: Any, cell: Any) -> Any:
    return builder.load_atomic(cell, "seq_cst", align=8)


@operation(types.int64, INTS, types.int64)
def atomic_add(builder: Any, cell: Any, amount: Any) -> Any:
    """Add to the cell, and return what it held."""
    return builder.atomic_rmw("add", cell, amount, "seq_cst")


@operation(types.int64, INTS, types.int64)
def atomic_swap(builder: Any, cell: Any, value: Any) -> Any:
    """Set the cell, and return what it held."""
    return builder.atomic_rmw("xchg", cell, value, "seq_cst")


@operation(types.boolean, INTS, types.int64, types.int64)
def atomic_replace(builder: Any, cell: Any, old: Any, new: Any) -> Any:
    """Set the cell only if it holds `old`, and return whether it did."""
    return builder.extract_value(builder.cmpxchg(cell, old, new, "seq_cst", "seq_cst"), 1)
