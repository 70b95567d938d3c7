"""The one loop in which matrix products and convolutions spend their time.

It keeps a tile of the result in registers. At each step of depth it loads one row of a packed
panel, repeats one element from each of the left operand's rows over a vector, and multiplies every
pair. The left operand is read in place, through tables of offsets.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.pointers import FLOATS, INTS, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES, REGISTERS
from reference_impl.backends.cpu.simd import ZEROS, emit_fma, emit_load, emit_splat, emit_store

TILE_ROWS = 6
# The tile, one row of the panel and one repeated element have to fit in the registers.
_TILE_VECTORS = (REGISTERS - 1) // (TILE_ROWS + 1)
PANEL_WIDTH = _TILE_VECTORS * LANES

ROWS_AHEAD = 8
"""How many entries of `left_rows` are read past a full tile's, to prefetch the next tile."""

_index = cgutils.intp_t


class _Tile(NamedTuple):
    """The arguments of `multiply_tile`, as LLVM values."""

    height: Any
    width: Any
    depth: Any
    left: Any
    left_rows: Any
    left_depths: Any
    panel: Any
    out: Any
    out_rows: Any
    addend: Any
    addend_rows: Any


@operation(types.void, *[types.int64] * 3, FLOATS, INTS, INTS, FLOATS, FLOATS, INTS, FLOATS, INTS)
def multiply_tile(builder: Any, *arguments: Any) -> None:
    """For each row i below `height` and column j below `width`:

    out[out_rows[i] + j] = addend[addend_rows[i] + j]
        + sum(left[left_rows[i] + left_depths[k]] * panel[k * PANEL_WIDTH + j] for k in depth)

    Each size of tile gets a loop of its own, so that the edges of a matrix waste nothing.
    """
    tile = _Tile(*arguments)
    vectors_needed = builder.udiv(builder.add(tile.width, _index(LANES - 1)), _index(LANES))
    size = builder.add(builder.mul(vectors_needed, _index(TILE_ROWS)), tile.height)
    end = builder.append_basic_block()
    switch = builder.switch(size, end)
    for vectors in range(1, _TILE_VECTORS + 1):
        for rows in range(1, TILE_ROWS + 1):
            case = builder.append_basic_block()
            switch.add_case(vectors * TILE_ROWS + rows, case)
            builder.position_at_end(case)
            _emit_results(builder, tile, _emit_sums(builder, tile, rows, vectors))
            builder.branch(end)
    builder.position_at_end(end)


def _row(builder: Any, base: Any, table: Any, entry: Any) -> Any:
    return builder.gep(base, [builder.load(builder.gep(table, [entry]))])


def _emit_sums(builder: Any, tile: _Tile, rows: int, vectors: int) -> list[list[Any]]:
    sums = [
        [cgutils.alloca_once_value(builder, ZEROS) for _ in range(vectors)] for _ in range(rows)
    ]
    left_rows = [_row(builder, tile.left, tile.left_rows, _index(row)) for row in range(rows)]
    for row in range(rows):
        out = _row(builder, tile.out, tile.out_rows, _index(row))
        for vector in range(vectors):
            emit_prefetch(builder, builder.gep(out, [_index(vector * LANES)]))

    with cgutils.for_range(builder, tile.depth) as loop:
        offset = builder.load(builder.gep(tile.left_depths, [loop.index]))
        ahead = builder.add(builder.and_(loop.index, _index(ROWS_AHEAD - 1)), _index(TILE_ROWS))
        coming = _row(builder, tile.left, tile.left_rows, ahead)
        emit_prefetch(builder, builder.gep(coming, [offset]))

        panel = builder.gep(tile.panel, [builder.mul(loop.index, _index(PANEL_WIDTH))])
        right = [
            emit_load(builder, builder.gep(panel, [_index(v * LANES)])) for v in range(vectors)
        ]
        for left_row, row_sums in zip(left_rows, sums, strict=True):
            left = emit_splat(builder, builder.load(builder.gep(left_row, [offset])))
            for factor, total in zip(right, row_sums, strict=True):
                builder.store(emit_fma(builder, left, factor, builder.load(total)), total)
    return sums


def _emit_results(builder: Any, tile: _Tile, sums: list[list[Any]]) -> None:
    for row, row_sums in enumerate(sums):
        out = _row(builder, tile.out, tile.out_rows, _index(row))
        addend = _row(builder, tile.addend, tile.addend_rows, _index(row))
        for vector, total in enumerate(row_sums):
            column = _index(vector * LANES)
            count = builder.sub(tile.width, column) if total is row_sums[-1] else None
            start = emit_load(builder, builder.gep(addend, [column]), count)
            result = builder.fadd(start, builder.load(total))
            emit_store(builder, builder.gep(out, [column]), result, count)
