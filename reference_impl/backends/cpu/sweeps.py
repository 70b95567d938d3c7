"""For each formula, the compiled loop that applies it to one block of rows.

Note [Streams]
A sweep finds each array of its block in a stream of four integers: the address of the first
element, and the bytes to the next row, to the next column, and to the element to prefetch. A row's
elements are consecutive, except that a step of zero reads the same vector all along the row.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from reference_impl.backends import formulas
from reference_impl.backends.cpu import native, vector_math  # noqa: F401 (it supplies exp)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import INTS, Ints, call_llvm, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import MASK, VECTOR, emit_load, emit_mask, emit_store

MOST_OPERANDS = 4
STREAM_SIZE = 4

_STREAM = types.UniTuple(types.int64, STREAM_SIZE)
_PLACE = (_STREAM, types.int64, types.int64, types.int64)  # the row, the column, and a count
_BYTE_LANES = ir.VectorType(cgutils.int8_t, LANES)
_NO_BYTES = _BYTE_LANES(None)


@operation(_STREAM, INTS, types.int64)
def _stream(builder: Any, streams: Any, index: Any) -> Any:
    each = ir.ArrayType(cgutils.intp_t, STREAM_SIZE).as_pointer()
    return builder.load(builder.gep(builder.bitcast(streams, each), [index]))


def _emit_visit(builder: Any, stream: Any, row: Any, column: Any) -> Any:
    """Point to an element. A long formula leaves the processor no room to load ahead by itself."""
    start, pitch, step, ahead = cgutils.unpack_tuple(builder, stream)
    first = builder.gep(builder.inttoptr(start, cgutils.voidptr_t), [builder.mul(row, pitch)])
    pointer = builder.gep(first, [builder.mul(column, step)])
    emit_prefetch(builder, builder.gep(pointer, [ahead]))
    return pointer


@operation(VECTOR, *_PLACE)
def _read_floats(builder: Any, stream: Any, row: Any, column: Any, count: Any) -> Any:
    return emit_load(builder, _emit_visit(builder, stream, row, column), count)


@operation(types.void, VECTOR, *_PLACE)
def _write_floats(builder: Any, value: Any, stream: Any, row: Any, column: Any, count: Any) -> None:
    emit_store(builder, _emit_visit(builder, stream, row, column), value, count)


@operation(MASK, *_PLACE)
def _read_bools(builder: Any, stream: Any, row: Any, column: Any, count: Any) -> Any:
    pointer = _emit_visit(builder, stream, row, column)
    arguments = pointer, cgutils.int32_t(1), emit_mask(builder, count), _NO_BYTES
    flags = call_llvm(builder, f"llvm.masked.load.v{LANES}i8.p0", _BYTE_LANES, *arguments)
    return builder.icmp_unsigned("!=", flags, _NO_BYTES)


@operation(types.void, MASK, *_PLACE)
def _write_bools(builder: Any, mask: Any, stream: Any, row: Any, column: Any, count: Any) -> None:
    flags, pointer = builder.zext(mask, _BYTE_LANES), _emit_visit(builder, stream, row, column)
    arguments = flags, pointer, cgutils.int32_t(1), emit_mask(builder, count)
    call_llvm(builder, f"llvm.masked.store.v{LANES}i8.p0", ir.VoidType(), *arguments)


@operation(types.void, *_PLACE)
def _read_nothing(builder: Any, *place: Any) -> None:
    pass


@operation(types.void, types.int64, types.int64, types.int64, INTS)
def run_sweep(builder: Any, sweep: Any, *arguments: Any) -> None:
    """Call a sweep with the numbers of rows and columns, and streams for `out` and the operands."""
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.inttoptr(sweep, kind.as_pointer()), arguments)


@functools.cache
def sweep_of(name: str, are_bools: tuple[bool, ...]) -> int:
    """The address of a formula's sweep, given which of its result and operands are bools."""
    apply = _applying(getattr(formulas, name), are_bools)

    def sweep(rows: int, columns: int, table: Ints) -> None:
        streams = _stream(table, 1), _stream(table, 2), _stream(table, 3), _stream(table, 4)
        out, whole = _stream(table, 0), columns - columns % LANES
        for row in range(rows):
            for column in range(0, whole, LANES):
                apply(out, streams, row, column, LANES)
            if whole < columns:
                apply(out, streams, row, whole, columns - whole)

    return native.load(f"sweeps.{name}", sweep, (types.int64, types.int64, INTS), __name__)


def _applying(formula: Callable[..., Any], are_bools: tuple[bool, ...]) -> Callable[..., None]:
    write = _write_bools if are_bools[0] else _write_floats
    readers = [_read_bools if is_bool else _read_floats for is_bool in are_bools[1:]]
    arity = len(readers)
    first, second, third, fourth = readers + [_read_nothing] * (MOST_OPERANDS - arity)

    @jitable
    def apply(out: Any, streams: Any, row: int, column: int, count: int) -> None:
        a, b = first(streams[0], row, column, count), second(streams[1], row, column, count)
        c, d = third(streams[2], row, column, count), fourth(streams[3], row, column, count)
        write(formula(*(a, b, c, d)[:arity]), out, row, column, count)

    return apply
