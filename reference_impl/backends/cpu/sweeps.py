"""For each formula, the compiled loop that applies it to one block of rows.

Note [Streams]
A sweep finds each array of its block in a stream of four integers: the address of the first
element, and the bytes to the next row, to the next column, and to the element to prefetch. A row's
elements are consecutive, except that a step of zero reads the same BUNDLE_LANES all along it.
A result that has nothing to prefetch is written past the caches, and its rows must be aligned.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from types import FunctionType
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from reference_impl.backends import formulas
from reference_impl.backends.cpu import native, vector_math, vector_parts
from reference_impl.backends.cpu.pointers import INTS, Ints, call_llvm, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES, REGISTERS
from reference_impl.backends.cpu.simd import emit_load, emit_mask, emit_store
from reference_impl.backends.cpu.vector_parts import Bundle

STREAM_SIZE = 4
VECTOR_BYTES = 4 * LANES

_BUNDLED = REGISTERS // 8
BUNDLE_LANES = _BUNDLED * LANES
_BYTE_LANES = ir.VectorType(cgutils.int8_t, LANES)
_NO_BYTES = _BYTE_LANES(None)
_PARAMETERS = types.int64, types.int64, INTS
_index = cgutils.intp_t


class _Stream:
    """Writes the code that reads or writes one array. Without a `count`, vectors are whole."""

    def __init__(self, builder: Any, table: Any, position: int, holds_bools: bool) -> None:
        first = position * STREAM_SIZE
        cells = [builder.gep(table, [_index(first + n)]) for n in range(STREAM_SIZE)]
        start, self._pitch, self._step, self._ahead = map(builder.load, cells)
        self._start = builder.inttoptr(start, cgutils.voidptr_t)
        self._builder, self._holds_bools = builder, holds_bools

    def pointers(self, row: Any, column: Any, vectors: int) -> list[Any]:
        builder = self._builder
        offset = builder.add(builder.mul(row, self._pitch), builder.mul(column, self._step))
        first = builder.gep(self._start, [offset])
        size = LANES if self._holds_bools else VECTOR_BYTES
        return [builder.gep(first, [_index(vector * size)]) for vector in range(vectors)]

    def read(self, pointers: list[Any], count: Any) -> Bundle:
        builder = self._builder
        self._prefetch(pointers)
        emit = _emit_load_bools if self._holds_bools else emit_load
        return Bundle(builder, [emit(builder, pointer, count) for pointer in pointers])

    def write(self, pointers: list[Any], values: Bundle, count: Any) -> None:
        builder, pairs = self._builder, list(zip(pointers, values.vectors, strict=True))
        if self._holds_bools or count is not None:
            emit = _emit_store_bools if self._holds_bools else emit_store
            for pointer, value in pairs:
                emit(builder, pointer, value, count)
            return
        with builder.if_else(cgutils.is_null(builder, self._ahead)) as (bypassing, cached):
            with bypassing:
                for pointer, value in pairs:
                    _emit_store_past_caches(builder, pointer, value)
            with cached:
                self._prefetch(pointers)
                for pointer, value in pairs:
                    emit_store(builder, pointer, value)

    def _prefetch(self, pointers: list[Any]) -> None:
        """A long formula leaves the processor no room to load ahead by itself."""
        for pointer in pointers[:: 64 // (LANES if self._holds_bools else VECTOR_BYTES)]:
            emit_prefetch(self._builder, self._builder.gep(pointer, [self._ahead]))


def _emit_load_bools(builder: Any, pointer: Any, count: Any) -> Any:
    mask = emit_mask(builder, _index(LANES) if count is None else count)
    arguments = pointer, cgutils.int32_t(1), mask, _NO_BYTES
    flags = call_llvm(builder, f"llvm.masked.load.v{LANES}i8.p0", _BYTE_LANES, *arguments)
    return builder.icmp_unsigned("!=", flags, _NO_BYTES)


def _emit_store_bools(builder: Any, pointer: Any, value: Any, count: Any) -> None:
    mask = emit_mask(builder, _index(LANES) if count is None else count)
    arguments = builder.zext(value, _BYTE_LANES), pointer, cgutils.int32_t(1), mask
    call_llvm(builder, f"llvm.masked.store.v{LANES}i8.p0", ir.VoidType(), *arguments)


def _emit_store_past_caches(builder: Any, pointer: Any, value: Any) -> None:
    """Other threads see such a store after the atomic operation that follows every task."""
    store = builder.store(value, builder.bitcast(pointer, value.type.as_pointer()), VECTOR_BYTES)
    store.set_metadata("nontemporal", builder.module.add_metadata([cgutils.int32_t(1)]))


def _emit_sweep(
    formula: Callable[..., Bundle], are_bools: Sequence[bool], builder: Any, *arguments: Any
) -> None:
    rows, columns, table = arguments
    out, *operands = (_Stream(builder, table, *each) for each in enumerate(are_bools))

    def apply(row: Any, column: Any, vectors: int, count: Any) -> None:
        values = [each.read(each.pointers(row, column, vectors), count) for each in operands]
        out.write(out.pointers(row, column, vectors), formula(*values), count)

    reach = _index(BUNDLE_LANES)
    bundled = builder.sub(columns, builder.urem(columns, reach))
    with cgutils.for_range(builder, rows) as loop:
        with cgutils.for_range_slice(builder, _index(0), bundled, reach) as (column, _):
            apply(loop.index, column, _BUNDLED, None)
        with cgutils.for_range_slice(builder, bundled, columns, _index(LANES)) as (column, _):
            apply(loop.index, column, 1, builder.sub(columns, column))


@functools.cache
def _vector_formulas() -> dict[str, Any]:
    """The shared formulas, bound to the vectors' elementary functions and to each other."""
    scope = dict(vars(formulas))
    for name, member in vars(formulas).items():
        if member is formulas.where or (inspect.isbuiltin(member) and member is not abs):
            own = member.__name__
            scope[name] = getattr(vector_math, own, None) or getattr(vector_parts, own)
        elif inspect.isfunction(member):
            scope[name] = FunctionType(member.__code__, scope)
    return scope


def lend(*functions: Callable[..., Any]) -> None:
    """Let other kernels call these formulas on vectors."""
    for function in functions:
        vector_math.supply(function, _vector_formulas()[function.__name__])


@functools.cache
def sweep_of(name: str, are_bools: tuple[bool, ...]) -> int:
    """The address of a formula's sweep, given which of its result and operands are bools."""
    emit = functools.partial(_emit_sweep, _vector_formulas()[name], are_bools)
    loops = operation(types.void, *_PARAMETERS)(emit)

    def sweep(rows: int, columns: int, streams: Ints) -> None:
        loops(rows, columns, streams)

    return native.load(f"sweeps.{name}", sweep, _PARAMETERS, __name__)


@operation(types.void, types.int64, *_PARAMETERS)
def run_sweep(builder: Any, sweep: Any, *arguments: Any) -> None:
    """Call a sweep with the numbers of rows and columns, and streams for `out` and the operands."""
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.inttoptr(sweep, kind.as_pointer()), arguments)
