"""Sums over neighbouring dimensions. Long ones are summed in stages, which keeps them accurate."""

from __future__ import annotations

import math

from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import lane_sum, load, splat, store
from reference_impl.backends.kernels import Array, Shape

_ROWS_PER_STAGE = 64
_COLUMNS_PER_PIECE = 2048


@Kernel
def _sum_rows(
    task: int, _: Floats, each: int, shape: tuple[int, int, int], input: Floats, out: Floats
) -> None:
    matrices, rows, columns = shape
    pieces, stages = ceil_div(columns, _COLUMNS_PER_PIECE), ceil_div(rows, _ROWS_PER_STAGE)
    start, stop = span(task, each, matrices * stages * pieces)
    for item in range(start, stop):
        out_row, piece = divmod(item, pieces)
        matrix, stage = divmod(out_row, stages)
        top, bottom = span(stage, _ROWS_PER_STAGE, rows)
        left, right = span(piece, _COLUMNS_PER_PIECE, columns)
        totals = out + out_row * columns
        for row in range(top, bottom):
            values = input + (matrix * rows + row) * columns
            for column in range(left, right, LANES):
                count = right - column
                total = load(totals + column, count) if row > top else splat(0)
                store(totals + column, total + load(values + column, count), count)


@Kernel
def _sum_columns(
    task: int, _: Floats, each: int, rows: int, columns: int, input: Floats, out: Floats
) -> None:
    stages = ceil_div(columns, _ROWS_PER_STAGE * LANES)
    start, stop = span(task, each, rows * stages)
    for item in range(start, stop):
        row, stage = divmod(item, stages)
        left, right = span(stage, _ROWS_PER_STAGE * LANES, columns)
        total = splat(0)
        for column in range(left, right, LANES):
            total += load(input + (row * columns + column), right - column)
        out[item] = lane_sum(total)


def sum_rows(input: Array) -> Array:
    """Sum a contiguous array of three dimensions over the middle one, which stays."""
    matrices, rows, columns = input.shape
    stages = ceil_div(rows, _ROWS_PER_STAGE * (LANES if columns == 1 else 1))
    out = empty((matrices, stages, columns))
    items = matrices * stages * ceil_div(columns, _COLUMNS_PER_PIECE)
    tasks, each = share(items, input.size // items)
    if columns == 1:
        _sum_columns(tasks, each, matrices, rows, input, out)
    else:
        _sum_rows(tasks, each, input.shape, input, out)
    return out if stages == 1 else sum_rows(out)


def sum_dims(input: Array, dims: Shape) -> Array | None:
    order = layout.memory_order(input.strides)
    result = input.transpose(order)
    summed = [place for place, dim in enumerate(order) if dim in dims and input.shape[dim] > 1]
    if not summed or not result.flags.c_contiguous:
        return None
    while summed:
        shape, end = result.shape, summed[-1] + 1
        start = summed.pop()
        while summed and summed[-1] == start - 1:
            start = summed.pop()
        result = sum_rows(result.reshape(math.prod(shape[:start]), -1, math.prod(shape[end:])))
        result = result.reshape(shape[:start] + (1,) * (end - start) + shape[end:])
    return result.transpose(layout.inverse(order))
