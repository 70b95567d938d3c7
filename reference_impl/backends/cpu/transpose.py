"""Copies between arrays that are consecutive along different dimensions."""

from __future__ import annotations

from typing import NamedTuple

from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import Axis, fill_offsets
from reference_impl.backends.cpu.planning import DeclinedError
from reference_impl.backends.cpu.pointers import TABLE_SIZE, Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import transpose_block
from reference_impl.backends.kernels import Array, Shape

_BLOCK = 64


class _Stack(NamedTuple):
    """Matrices whose rows are consecutive in the source, and whose columns are in the result."""

    rows: int
    columns: int
    source_pitch: int
    out_pitch: int
    source_matrices: Axis
    out_matrices: Axis


@Kernel
def _transpose(task: int, _: Floats, each: int, stack: _Stack, source: Floats, out: Floats) -> None:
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
        for column in range(left, right, LANES):
            for row in range(top, bottom, LANES):
                corner = source + (starts[0] + row * stack.source_pitch + column)
                target = out + (starts[1] + column * stack.out_pitch + row)
                rows, columns = bottom - row, right - column
                transpose_block(corner, offsets, rows, columns, target, stack.out_pitch, rows)


def transpose(source: Array, out: Array) -> Array | None:
    """Fill `out`, or decline unless each array has a consecutive dimension of its own."""
    stack = _plan(source.shape, source.strides, out.strides)
    if stack is None:
        return None
    blocks = ceil_div(stack.rows, _BLOCK) * ceil_div(stack.columns, _BLOCK)
    blocks *= stack.out_matrices.length
    _transpose(*share(blocks, out.size // blocks), stack, source, out)
    return out


def _plan(shape: Shape, source_strides: Shape, out_strides: Shape) -> _Stack | None:
    order = layout.memory_order(out_strides)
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


@Kernel
def _copy_elements(
    task: int,
    _: Floats,
    each: int,
    words: int,
    outer: tuple[Axis, Axis],
    inner: tuple[Axis, Axis],
    source: Floats,
    out: Floats,
) -> None:
    sources, targets, starts = new_table(), new_table(), new_table()
    pieces = ceil_div(inner[0].length, TABLE_SIZE)
    start, stop = span(task, each, outer[0].length * pieces)
    for item in range(start, stop):
        first, end = span(item % pieces, TABLE_SIZE, inner[0].length)
        fill_offsets(starts, outer[0], item // pieces, 1)
        fill_offsets(starts + 1, outer[1], item // pieces, 1)
        fill_offsets(sources, inner[0], first, end - first)
        fill_offsets(targets, inner[1], first, end - first)
        for index in range(end - first):
            for word in range(words):
                out[starts[1] + targets[index] + word] = source[starts[0] + sources[index] + word]


def copy_by_element(source: Array, out: Array) -> Array:
    """Fill `out` whatever the layouts are, for elements of four bytes or a multiple."""
    order = layout.memory_order(out.strides)
    arrays = layout.in_elements(source.strides), layout.in_elements(out.strides)
    dims = layout.merge_dims(
        [out.shape[dim] for dim in order], [[steps[dim] for dim in order] for steps in arrays]
    )
    if len(dims) > 2 * layout.AXIS_DIMS:
        raise DeclinedError
    outer = layout.axes(dims[: -layout.AXIS_DIMS], arrays=2)
    inner = layout.axes(dims[-layout.AXIS_DIMS :], arrays=2)
    items = outer[0].length * ceil_div(inner[0].length, TABLE_SIZE)
    _copy_elements(*share(items, out.size // items), out.itemsize // 4, outer, inner, source, out)
    return out
