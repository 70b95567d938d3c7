"""Batched matrix products in which every index may stand for several strided dimensions.

That makes a convolution a product as it lies in memory: its rows are (image, y, x), and its depth
is (channel, tap). Each task packs a block of the right operand that fits its core's second-level
cache, and runs the microkernel over its rows of the left one.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu import reduction
from reference_impl.backends.cpu.launch import Kernel, ceil_div, span, tasks_wanted
from reference_impl.backends.cpu.layout import Axis, fill_offsets, in_elements, line
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.microkernel import (
    PANEL_WIDTH,
    ROWS_AHEAD,
    TILE_ROWS,
    multiply_tile,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import TABLE_SIZE, Floats, Ints, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store, transpose_block
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array, Shape

# Processors with wider vectors have larger caches: this is 512 KiB with AVX-512.
_BLOCK_FLOATS = LANES * 8192
_MOST_DEPTH = 512
_LEAST_DEPTH = 128
_ROWS_AT_ONCE = 16 * TILE_ROWS
_PRODUCTS_PER_ELEMENT = 32  # About as many as take the time of one pointwise element.

_NO_BIAS = np.zeros(1, np.float32)


class Matrices(NamedTuple):
    """Where the elements of a stack of matrices lie in an array."""

    rows: Axis
    columns: Axis
    batch_step: int = 0
    start: int = 0


class Product(NamedTuple):
    """out = left @ right for each of `batch` matrices. The columns of `out` are consecutive."""

    batch: int
    left: Matrices
    right: Matrices
    out: Matrices


class _Blocks(NamedTuple):
    """The extents of one task, and how much of its depth it packs at a time."""

    rows: int
    columns: int
    depth: int
    packed_depth: int


@jitable
def _run_length(offsets: Ints, most: int) -> int:
    length = 1
    while length < most and offsets[length] == offsets[0] + length:
        length += 1
    return length


@jitable
def _packed_at(row: int, column: int, depth: int) -> int:
    return (column // PANEL_WIDTH * depth + row) * PANEL_WIDTH + column % PANEL_WIDTH


@jitable
def _pack_by_copying(
    right: Floats, rows: Ints, columns: Ints, depth: int, width: int, packed: Floats
) -> None:
    sources, targets, counts = new_table(), new_table(), new_table()
    runs = column = 0
    while column < width:
        counts[runs] = _run_length(columns + column, min(width - column, LANES - column % LANES))
        sources[runs] = columns[column]
        targets[runs] = _packed_at(0, column, depth)
        column += counts[runs]
        runs += 1
    for row in range(depth):
        source, target = right + rows[row], packed + row * PANEL_WIDTH
        for run in range(runs):
            store(target + targets[run], load(source + sources[run], counts[run]), counts[run])


@jitable
def _pack_by_transposing(
    right: Floats, rows: Ints, columns: Ints, depth: int, width: int, packed: Floats
) -> None:
    for column in range(0, width, LANES):
        row = 0
        while row < depth:
            run = _run_length(rows + row, min(depth - row, LANES))
            target = packed + _packed_at(row, column, depth)
            source = right + rows[row]
            transpose_block(source, columns + column, width - column, run, target, PANEL_WIDTH)
            row += run


@jitable
def _multiply_rows(
    product: Product,
    top: int,
    bottom: int,
    width: int,
    depth: int,
    left: Floats,
    left_depths: Ints,
    packed: Floats,
    out: Floats,
    addend: Floats,
    accumulate: bool,
) -> None:
    left_rows, out_rows, same_row = new_table(), new_table(), new_table()
    for row in range(TILE_ROWS):
        same_row[row] = 0
    for first in range(top, bottom, _ROWS_AT_ONCE):
        count = min(bottom - first, _ROWS_AT_ONCE)
        fill_offsets(left_rows, product.left.rows, first, count + TILE_ROWS + ROWS_AHEAD)
        fill_offsets(out_rows, product.out.rows, first, count)
        for row in range(0, count, TILE_ROWS):
            for column in range(0, width, PANEL_WIDTH):
                multiply_tile(
                    min(count - row, TILE_ROWS),
                    min(width - column, PANEL_WIDTH),
                    depth,
                    left,
                    left_rows + row,
                    left_depths,
                    packed + column * depth,
                    out + column,
                    out_rows + row,
                    (out if accumulate else addend) + column,
                    out_rows + row if accumulate else same_row,
                )


@Kernel
def _multiply(
    task: int,
    scratch: Floats,
    product: Product,
    blocks: _Blocks,
    left: Floats,
    right: Floats,
    out: Floats,
    part_size: int,
    bias: Floats,
    has_bias: bool,
    accumulate: bool,
) -> None:
    rows, columns = product.out.rows.length, product.out.columns.length
    task, column_block = divmod(task, ceil_div(columns, blocks.columns))
    task, row_block = divmod(task, ceil_div(rows, blocks.rows))
    part, matrix = divmod(task, product.batch)
    top, bottom = span(row_block, blocks.rows, rows)
    first_column, end_column = span(column_block, blocks.columns, columns)
    start, stop = span(part, blocks.depth, product.right.rows.length)
    width = end_column - first_column

    left = left + (product.left.start + matrix * product.left.batch_step)
    right = right + (product.right.start + matrix * product.right.batch_step)
    out = out + (product.out.start + matrix * product.out.batch_step)
    out = out + (part * part_size + first_column)
    addend, packed = scratch, scratch + TABLE_SIZE
    for column in range(width):
        addend[column] = bias[matrix * columns + first_column + column] if has_bias else 0

    left_depths, right_rows, right_columns = new_table(), new_table(), new_table()
    fill_offsets(right_columns, product.right.columns, first_column, width)
    while True:
        depth = min(stop - start, blocks.packed_depth)
        fill_offsets(left_depths, product.left.columns, start, depth)
        fill_offsets(right_rows, product.right.rows, start, depth)
        if product.right.columns.steps[3] == 1:
            _pack_by_copying(right, right_rows, right_columns, depth, width, packed)
        else:
            _pack_by_transposing(right, right_rows, right_columns, depth, width, packed)
        _multiply_rows(
            product, top, bottom, width, depth, left, left_depths, packed, out, addend, accumulate
        )
        start += depth
        accumulate = True
        if start == stop:
            return


def _even_block(length: int, most: int, unit: int = 1) -> int:
    """The size of the fewest equal blocks, of whole units up to `most`, that cover `length`."""
    length = max(length, 1)
    return ceil_div(ceil_div(length, ceil_div(length, most // unit * unit)), unit) * unit


@functools.lru_cache(maxsize=1024)
def _plan(product: Product, may_split_depth: bool, threads: int) -> tuple[int, int, _Blocks]:
    """The number of tasks, the number of parts that the depth is split into, and the blocks."""
    rows, columns = product.out.rows.length, product.out.columns.length
    depth = max(product.right.rows.length, 1)
    wanted = tasks_wanted(product.batch * rows * columns * depth // _PRODUCTS_PER_ELEMENT)
    widest = min(_BLOCK_FLOATS // _even_block(depth, _MOST_DEPTH), TABLE_SIZE)
    task_rows, task_columns, task_depth = rows, _even_block(columns, widest, PANEL_WIDTH), depth
    while True:
        parts = ceil_div(depth, task_depth)
        tasks = product.batch * parts * ceil_div(rows, task_rows) * ceil_div(columns, task_columns)
        # Halving one extent doubles the traffic over the other two, so halve the longest.
        by_rows = task_rows if task_rows > 2 * TILE_ROWS else 0
        by_columns = 2 * task_columns if task_columns > PANEL_WIDTH else 0
        by_depth = task_depth // 2 if may_split_depth and task_depth > 2 * _LEAST_DEPTH else 0
        longest = max(by_rows, by_columns, by_depth)
        if tasks >= wanted or not longest:
            packed_depth = _even_block(task_depth, _MOST_DEPTH)
            return tasks, parts, _Blocks(task_rows, task_columns, task_depth, packed_depth)
        if longest == by_rows:
            task_rows = ceil_div(task_rows, 2 * TILE_ROWS) * TILE_ROWS
        elif longest == by_columns:
            task_columns = ceil_div(task_columns, 2 * PANEL_WIDTH) * PANEL_WIDTH
        else:
            task_depth = ceil_div(task_depth, 2)


def multiply_into(
    out: Array,
    product: Product,
    left: Array,
    right: Array,
    bias: Array | None = None,
    accumulate: bool = False,
) -> None:
    """Write the product into `out`, or add it. `bias` is contiguous, (batch, columns)."""
    tasks, _, blocks = _plan(product, False, get_num_threads())
    addend = _NO_BIAS if bias is None else bias
    _multiply(tasks, product, blocks, left, right, out, 0, addend, bias is not None, accumulate)


def multiply(shape: Shape, product: Product, left: Array, right: Array) -> Array:
    """The product as a new array, which it fills. Threads may each sum a part of the depth."""
    tasks, parts, blocks = _plan(product, True, get_num_threads())
    out = empty(shape if parts == 1 else (parts, *shape))
    _multiply(tasks, product, blocks, left, right, out, out.size // parts, _NO_BIAS, False, False)
    return out if parts == 1 else reduction.sum_rows(out.reshape(1, parts, -1)).reshape(shape)


def matrices(shape: Shape, strides: Shape) -> Matrices:
    """A plain matrix, or a stack of them."""
    *batch_step, row_step, column_step = in_elements(strides)
    return Matrices(line(shape[-2], row_step), line(shape[-1], column_step), *batch_step)


def matmul(left: Array, right: Array) -> Array:
    product = _plain_product(left.shape, left.strides, right.shape, right.strides)
    return multiply((*left.shape[:-1], right.shape[-1]), product, left, right)


@functools.lru_cache(maxsize=1024)
def _plain_product(left: Shape, left_strides: Shape, right: Shape, right_strides: Shape) -> Product:
    rows, columns = left[-2], right[-1]
    out = Matrices(line(rows, columns), line(columns, 1), rows * columns)
    batch = left[0] if len(left) == 3 else 1
    return Product(batch, matrices(left, left_strides), matrices(right, right_strides), out)
