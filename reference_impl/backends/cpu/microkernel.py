"""The one loop in which matrix products and convolutions spend their time.

It keeps a tile of the result in registers. At each step of depth it loads one row of a packed
panel, repeats one element from each of the left operand's rows over a vector, and multiplies every
pair. The left operand is read in place, through tables of offsets.

The loop leaves the memory system idle, so it also prefetches: the next tile's rows of the left
operand, and whatever cache lines the caller will want after that.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from llvmlite import ir
from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.pointers import FLOATS, INTS, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES, REGISTERS, VECTOR_CONSTRAINT
from reference_impl.backends.cpu.simd import ZEROS, emit_fma, emit_load, emit_splat, emit_store

TILE_ROWS = 6
# The tile, one row of the panel and one repeated element have to fit in the registers.
_TILE_VECTORS = (REGISTERS - 1) // (TILE_ROWS + 1)
PANEL_WIDTH = _TILE_VECTORS * LANES

ROWS_AHEAD = 8
"""How many entries of `left_rows` are read past a full tile's, to prefetch the next tile."""

_index = cgutils.intp_t
_PACE_BITS = _index(16)


class _Tile(NamedTuple):
    """The arguments of `multiply_tile`."""

    height: Any = types.int64
    width: Any = types.int64
    depth: Any = types.int64
    left: Any = FLOATS
    left_rows: Any = INTS
    left_depths: Any = INTS
    panel: Any = FLOATS
    out: Any = FLOATS
    out_rows: Any = INTS
    addend: Any = FLOATS
    addend_rows: Any = INTS
    wanted_addresses: Any = INTS
    wanted_count: Any = types.int64


@operation(types.void, *_Tile())
def multiply_tile(builder: Any, *arguments: Any) -> None:
    """For each row i below `height` and column j below `width`:

    out[out_rows[i] + j] = addend[addend_rows[i] + j]
        + sum(left[left_rows[i] + left_depths[k]] * panel[k * PANEL_WIDTH + j] for k in depth)
    """
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    function = ir.Function(builder.module, kind, "multiply_tile")
    # The loop needs every register. Inlining it, or unrolling it, would spill some to memory.
    function.attributes.add("noinline")
    function.attributes.add("optsize")
    _emit_every_size(ir.IRBuilder(function.append_basic_block()), _Tile(*function.args))
    builder.call(function, arguments)


def _emit_every_size(builder: Any, tile: _Tile) -> None:
    """Each size of tile gets a loop of its own, so that the edges of a matrix waste nothing."""
    vectors_needed = builder.udiv(builder.add(tile.width, _index(LANES - 1)), _index(LANES))
    size = builder.add(builder.mul(vectors_needed, _index(TILE_ROWS)), tile.height)
    impossible = builder.append_basic_block()
    ir.IRBuilder(impossible).unreachable()
    switch = builder.switch(size, impossible)
    for vectors in range(1, _TILE_VECTORS + 1):
        for rows in range(1, TILE_ROWS + 1):
            builder.position_at_end(builder.append_basic_block())
            switch.add_case(vectors * TILE_ROWS + rows, builder.block)
            _emit_results(builder, tile, _emit_sums(builder, tile, rows, vectors))
            builder.ret_void()


def _entry(builder: Any, table: Any, index: Any) -> Any:
    return builder.load(builder.gep(table, [index]))


def _row(builder: Any, base: Any, table: Any, row: int) -> Any:
    return builder.gep(base, [_entry(builder, table, _index(row))])


def _vectors(builder: Any, row: Any, count: int) -> list[Any]:
    return [builder.gep(row, [_index(vector * LANES)]) for vector in range(count)]


def _emit_sums(builder: Any, tile: _Tile, rows: int, vectors: int) -> list[list[Any]]:
    for row in range(rows):
        for pointer in _vectors(builder, _row(builder, tile.out, tile.out_rows, row), vectors):
            emit_prefetch(builder, pointer)
    left_rows = [_row(builder, tile.left, tile.left_rows, row) for row in range(rows)]
    sums = [[cgutils.alloca_once_value(builder, ZEROS) for _ in range(vectors)] for _ in left_rows]
    pace = builder.udiv(
        builder.shl(tile.wanted_count, _PACE_BITS), builder.or_(tile.depth, _index(1))
    )

    with cgutils.for_range(builder, tile.depth) as loop:
        offset = _entry(builder, tile.left_depths, loop.index)
        _emit_prefetches(builder, tile, loop.index, offset, pace)
        panel_row = builder.gep(tile.panel, [builder.mul(loop.index, _index(PANEL_WIDTH))])
        right = [emit_load(builder, pointer) for pointer in _vectors(builder, panel_row, vectors)]
        for left_row, row_sums in zip(left_rows, sums, strict=True):
            left = emit_splat(builder, _entry(builder, left_row, offset))
            for factor, total in zip(right, row_sums, strict=True):
                builder.store(emit_fma(builder, left, factor, builder.load(total)), total)
            _emit_barrier(builder, [builder.load(total) for total in row_sums])
    return sums


def _emit_barrier(builder: Any, sums: list[Any]) -> None:
    """No instruction, but no later load may start before these sums are done.

    Without it, LLVM loads every row's element first, runs out of registers, and spills the tile.
    """
    if VECTOR_CONSTRAINT:
        kind = ir.FunctionType(ir.VoidType(), [total.type for total in sums])
        constraints = ",".join([VECTOR_CONSTRAINT] * len(sums) + ["~{memory}"])
        builder.asm(kind, "", constraints, sums, side_effect=True)


def _emit_prefetches(builder: Any, tile: _Tile, step: Any, offset: Any, pace: Any) -> None:
    row = builder.add(builder.and_(step, _index(ROWS_AHEAD - 1)), _index(TILE_ROWS))
    element = builder.add(_entry(builder, tile.left_rows, row), offset)
    emit_prefetch(builder, builder.gep(tile.left, [element]))
    line = builder.lshr(builder.mul(step, pace), _PACE_BITS)
    wanted = _entry(builder, tile.wanted_addresses, line)
    emit_prefetch(builder, builder.inttoptr(wanted, tile.left.type))


def _emit_results(builder: Any, tile: _Tile, sums: list[list[Any]]) -> None:
    for row, row_sums in enumerate(sums):
        last = len(row_sums) - 1
        outs = _vectors(builder, _row(builder, tile.out, tile.out_rows, row), last + 1)
        addends = _vectors(builder, _row(builder, tile.addend, tile.addend_rows, row), last + 1)
        for vector, total in enumerate(row_sums):
            count = builder.sub(tile.width, _index(last * LANES)) if vector == last else None
            result = builder.fadd(emit_load(builder, addends[vector], count), builder.load(total))
            emit_store(builder, outs[vector], result, count)
