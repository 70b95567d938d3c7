"""Copies between arrays that are consecutive along different dimensions."""

from __future__ import annotations

from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import Axis, fill_offsets
from reference_impl.backends.cpu.pointers import (
    FLOATS,
    LINE_FLOATS,
    Floats,
    address_of,
    new_table,
    operation,
    prefetch,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import emit_load, transpose_block
from reference_impl.backends.kernels import Array, Shape

_BLOCK = 64
_CONFLICTING_PITCH = 256
_LINE_BYTES = 4 * LINE_FLOATS
_FEWEST_STREAMED = 1 << 22  # With its source, such a result is too large to stay in the caches.


class _Stack(NamedTuple):
    """Matrices whose rows are consecutive in the source, and whose columns are in the result."""

    rows: int
    columns: int
    source_pitch: int
    out_pitch: int
    source_matrices: Axis
    out_matrices: Axis


@operation(types.void, FLOATS, FLOATS)
def _stream_row(builder: Any, source: Any, out: Any) -> None:
    """Write a block's row, as whole cache lines that are neither fetched first nor kept."""
    for offset in map(cgutils.intp_t, range(0, _BLOCK, LANES)):
        vector = emit_load(builder, builder.gep(source, [offset]))
        place = builder.bitcast(builder.gep(out, [offset]), vector.type.as_pointer())
        hint = builder.module.add_metadata([cgutils.int32_t(1)])
        builder.store(vector, place, align=4 * LANES).set_metadata("nontemporal", hint)


@operation(types.void)
def _publish(builder: Any) -> None:
    """Other cores may not see streamed rows before this."""
    builder.fence("seq_cst")


@Kernel
def _transpose(
    task: int,
    scratch: Floats,
    each: int,
    stack: _Stack,
    may_stream: bool,
    source: Floats,
    out: Floats,
) -> None:
    offsets, starts = new_table(), new_table()
    for row in range(LANES):
        offsets[row] = row * stack.source_pitch
    across = ceil_div(stack.columns, _BLOCK)
    blocks = across * ceil_div(stack.rows, _BLOCK)
    start, stop = span(task, each, stack.out_matrices.length * blocks)
    for block in range(start, stop):
        fill_offsets(starts, stack.source_matrices, block // blocks, 1)
        fill_offsets(starts + 1, stack.out_matrices, block // blocks, 1)
        top, bottom = span(block % blocks // across, _BLOCK, stack.rows)
        left, right = span(block % across, _BLOCK, stack.columns)
        home = out + (starts[1] + left * stack.out_pitch + top)
        streams = may_stream and bottom - top == _BLOCK and address_of(home) % _LINE_BYTES == 0
        tile, pitch = (scratch, _BLOCK) if streams else (home, stack.out_pitch)
        for column in range(left, right, LANES):
            for row in range(top, bottom, LANES):
                corner = source + (starts[0] + row * stack.source_pitch + column)
                target = tile + ((column - left) * pitch + row - top)
                rows, columns = bottom - row, right - column
                for ahead in range(LANES, 2 * LANES):  # No hardware prefetcher follows the stores.
                    prefetch(target + ahead * pitch)
                transpose_block(corner, offsets, rows, columns, target, pitch, rows)
        if streams:
            for column in range(right - left):
                _stream_row(scratch + column * _BLOCK, home + column * stack.out_pitch)
    if may_stream:
        _publish()


def transpose(source: Array, out: Array) -> Array | None:
    """Fill `out`, or decline unless each array has a consecutive dimension of its own."""
    stack = _plan(source.shape, source.strides, out.strides)
    if stack is None:
        return None
    blocks = ceil_div(stack.rows, _BLOCK) * ceil_div(stack.columns, _BLOCK)
    blocks *= stack.out_matrices.length
    # Prefetching fails on rows a large power of two apart: they compete for a few cache sets.
    may_stream = out.size >= _FEWEST_STREAMED and stack.out_pitch % _CONFLICTING_PITCH == 0
    _transpose(*share(blocks, out.size // blocks), stack, may_stream, source, out)
    return out


def _plan(shape: Shape, source_strides: Shape, out_strides: Shape) -> _Stack | None:
    order = memory_order(out_strides)
    arrays = layout.in_elements(source_strides), layout.in_elements(out_strides)
    dims = layout.merge_dims(
        [shape[dim] for dim in order], [[steps[dim] for dim in order] for steps in arrays]
    )
    source_steps = [step for _, (step, _) in dims[:-1]]
    if 1 not in source_steps or dims[-1][1][1] != 1 or len(dims) > layout.AXIS_DIMS + 2:
        return None
    rows, (source_pitch, _) = dims.pop()
    columns, (_, out_pitch) = dims.pop(source_steps.index(1))
    return _Stack(rows, columns, source_pitch, out_pitch, *layout.axes(dims, arrays=2))
