"""Batched matrix products in which every index may stand for several strided dimensions.

That makes a convolution a product as it lies in memory: its rows are (image, y, x), and its depth
is (channel, tap). Each task packs a block of the right operand that fits its core's second-level
cache, and runs the microkernel over its rows of the left one.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

from reference_impl.backends.cpu import reduction
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, even_block, span, tasks_wanted
from reference_impl.backends.cpu.layout import Matrices, Product, fill_offsets, in_elements, line
from reference_impl.backends.cpu.microkernel import (
    PANEL_WIDTH,
    ROWS_AHEAD,
    TILE_ROWS,
    multiply_tile,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.packing import Piece, list_lines, pack
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import (
    LINE_FLOATS,
    TABLE_SIZE,
    Floats,
    Ints,
    as_ints,
    new_table,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array, Shape

# Processors with wider vectors have larger caches: this is 128 KiB with AVX-512.
_BLOCK_FLOATS = LANES * 2048
_MOST_DEPTH = 512
_LEAST_DEPTH = 128
_SMALL_BLOCK_DEPTH = 128
_FEW_ROWS = 128
_TASKS_PER_THREAD = 2
_MOST_LINES = 2 * _BLOCK_FLOATS // LINE_FLOATS
_ROWS_AT_ONCE = 16 * TILE_ROWS
_PRODUCTS_PER_ELEMENT = 32  # About as many as take the time of one pointwise element.


class _Split(NamedTuple):
    """The extents of one task, and how much of its depth it packs at a time."""

    rows: int
    columns: int
    depth: int
    block_depth: int


class _Block(NamedTuple):
    """Rows of the left operand, and the piece of the right one that is packed for them."""

    part: int
    matrix: int
    row: int
    height: int
    column: int
    width: int
    start: int
    depth: int


@jitable
def _multiply_block(
    product: Product,
    block: _Block,
    left: Floats,
    packed: Floats,
    out: Floats,
    bias: Floats,
    accumulate: bool,
    lines: Ints,
    line_count: int,
) -> None:
    """Multiply by a packed block. Meanwhile, prefetch these cache lines at an even pace."""
    left_rows, left_depths, out_rows, same_row = new_table(), new_table(), new_table(), new_table()
    fill_offsets(left_depths, product.left.columns, block.start, block.depth)
    for row in range(TILE_ROWS):
        same_row[row] = 0
    left = left + (product.left.start + block.matrix * product.left.batch_step)
    out = out + (product.out.start + block.matrix * product.out.batch_step + block.column)
    addend = out if accumulate else bias
    tiles = ceil_div(block.height, TILE_ROWS) * ceil_div(block.width, PANEL_WIDTH)
    lines_each = min(ceil_div(line_count, tiles), block.depth)
    line = 0
    for first in range(0, block.height, _ROWS_AT_ONCE):
        count = min(block.height - first, _ROWS_AT_ONCE)
        fill_offsets(
            left_rows, product.left.rows, block.row + first, count + TILE_ROWS + ROWS_AHEAD
        )
        fill_offsets(out_rows, product.out.rows, block.row + first, count)
        for row in range(0, count, TILE_ROWS):
            for column in range(0, block.width, PANEL_WIDTH):
                multiply_tile(
                    min(count - row, TILE_ROWS),
                    min(block.width - column, PANEL_WIDTH),
                    block.depth,
                    left,
                    left_rows + row,
                    left_depths,
                    packed + column * block.depth,
                    out + column,
                    out_rows + row,
                    addend + column,
                    out_rows + row if accumulate else same_row,
                    lines + line,
                    min(lines_each, line_count - line),
                )
                line = min(line + lines_each, line_count)


@jitable
def _locate(product: Product, split: _Split, task: int, step: int) -> _Block:
    """The block that a task takes at this step through its depth. Past the end, it has no depth."""
    rows, columns = product.out.rows.length, product.out.columns.length
    task, across = divmod(task, ceil_div(columns, split.columns))
    task, down = divmod(task, ceil_div(rows, split.rows))
    part, matrix = divmod(task, product.batch)
    top, bottom = span(down, split.rows, rows)
    left, right = span(across, split.columns, columns)
    start, stop = span(part, split.depth, product.right.rows.length)
    start += step * split.block_depth
    depth = max(min(stop - start, split.block_depth), 0)
    return _Block(part, matrix, top, bottom - top, left, right - left, start, depth)


@jitable
def _right_piece(block: _Block) -> Piece:
    return Piece(block.matrix, block.start, block.depth, block.column, block.width)


@functools.partial(Kernel, in_order=True)
def _multiply(
    task: int,
    scratch: Floats,
    product: Product,
    split: _Split,
    left: Floats,
    right: Floats,
    out: Floats,
    part_size: int,
    bias: Floats,
    has_bias: bool,
) -> None:
    addend, packed = scratch, scratch + TABLE_SIZE
    lines = as_ints(packed + _BLOCK_FLOATS)
    block = _locate(product, split, task, 0)
    out = out + block.part * part_size
    bias = bias + (block.matrix * product.out.columns.length + block.column)
    for column in range(block.width):
        addend[column] = bias[column] if has_bias else 0
    for step in range(ceil_div(split.depth, split.block_depth)):
        following = _locate(product, split, task, step + 1)
        is_last = following.depth == 0
        if is_last:  # Threads take tasks in order, so this one is likely to get the next.
            following = _locate(product, split, task + 1, 0)
        pack(right, product.right, _right_piece(block), packed)
        count = list_lines(right, product.right, _right_piece(following), lines, _MOST_LINES)
        if product.left.rows.steps[3] == 1:  # No hardware prefetcher follows a transposed operand.
            first_rows = Piece(
                following.matrix, following.row, LINE_FLOATS, following.start, following.depth
            )
            count += list_lines(left, product.left, first_rows, lines + count, _MOST_LINES)
        _multiply_block(product, block, left, packed, out, addend, step > 0, lines, count)
        if is_last:
            return
        block = following


def _plan(product: Product, may_split_depth: bool, threads: int) -> tuple[int, int, _Split]:
    """The number of tasks, the number of parts that the depth is split into, and their extents."""
    rows, columns = product.out.rows.length, product.out.columns.length
    depth = max(product.right.rows.length, 1)
    wanted = tasks_wanted(product.batch * rows * columns * depth // _PRODUCTS_PER_ELEMENT, threads)
    wanted = min(wanted, _TASKS_PER_THREAD * threads)
    # Packing is cheapest into the first-level cache, and a transposed operand fits only there.
    is_small = rows <= _FEW_ROWS or product.left.rows.steps[3] == 1
    most_depth = _SMALL_BLOCK_DEPTH if is_small else _MOST_DEPTH
    floats = _SMALL_BLOCK_DEPTH * PANEL_WIDTH if is_small else _BLOCK_FLOATS
    widest = min(floats // even_block(depth, most_depth), TABLE_SIZE)
    task_rows, task_columns, task_depth = rows, even_block(columns, widest, PANEL_WIDTH), depth
    while True:
        parts = ceil_div(depth, task_depth)
        tasks = product.batch * parts * ceil_div(rows, task_rows) * ceil_div(columns, task_columns)
        # Halving one extent doubles the traffic over the other two, so halve the longest.
        by_rows = task_rows if task_rows > 2 * TILE_ROWS else 0
        by_columns = 2 * task_columns if task_columns > PANEL_WIDTH else 0
        by_depth = task_depth // 2 if may_split_depth and task_depth > 2 * _LEAST_DEPTH else 0
        longest = max(by_rows, by_columns, by_depth)
        if tasks >= wanted or not longest:
            block_depth = even_block(task_depth, even_block(depth, most_depth))
            return tasks, parts, _Split(task_rows, task_columns, task_depth, block_depth)
        if longest == by_rows:
            task_rows = ceil_div(task_rows, 2 * TILE_ROWS) * TILE_ROWS
        elif longest == by_columns:
            task_columns = ceil_div(task_columns, 2 * PANEL_WIDTH) * PANEL_WIDTH
        else:
            task_depth = ceil_div(task_depth, 2)


def multiply_into(
    out: Array, product: Product, left: Array, right: Array, bias: Array | None = None
) -> None:
    """Write the product into `out`. `bias` is contiguous, (batch, columns)."""
    tasks, _, split = _plan(product, False, get_num_threads())
    _multiply(tasks, product, split, left, right, out, 0, bias, bias is not None)


def multiply(shape: Shape, product: Product, left: Array, right: Array) -> Array:
    """The product as a new array, which it fills. Threads may each sum a part of the depth."""
    tasks, parts, split = _plan(product, True, get_num_threads())
    out = empty(shape if parts == 1 else (parts, *shape))
    _multiply(tasks, product, split, left, right, out, out.size // parts, None, False)
    return out if parts == 1 else reduction.sum_rows(out.reshape(1, parts, -1)).reshape(shape)


def prefers_transposed(product: Product) -> bool:
    """Whether a deep product with few rows is better computed as its transpose.

    Packing the right operand pays only if many rows use it.
    """
    rows, columns = product.out.rows.length, product.out.columns.length
    is_deep = product.right.rows.length > 8 * columns
    return is_deep and rows % PANEL_WIDTH == 0 and 2 * rows <= min(columns, 4 * PANEL_WIDTH)


def transposed(product: Product) -> Product:
    """The product of the transposed operands, in swapped order, as one contiguous matrix."""
    left, right = (
        each._replace(rows=each.columns, columns=each.rows)
        for each in (product.right, product.left)
    )
    rows, columns = left.rows.length, right.columns.length
    return Product(1, left, right, Matrices(line(rows, columns), line(columns, 1)))


def _matrices(shape: Shape, strides: Shape) -> Matrices:
    """A plain matrix, or a stack of them."""
    *batch_step, row_step, column_step = in_elements(strides)
    return Matrices(line(shape[-2], row_step), line(shape[-1], column_step), *batch_step)


def matmul(left: Array, right: Array, bias: Array | None = None) -> Array:
    product = _plain_product(left.shape, left.strides, right.shape, right.strides)
    shape = *left.shape[:-1], right.shape[-1]
    if bias is None:
        return multiply(shape, product, left, right)
    out = empty(shape)
    multiply_into(out, product, left, right, contiguous(bias))
    return out


def _plain_product(left: Shape, left_strides: Shape, right: Shape, right_strides: Shape) -> Product:
    rows, columns = left[-2], right[-1]
    out = Matrices(line(rows, columns), line(columns, 1), rows * columns)
    batch = left[0] if len(left) == 3 else 1
    return Product(batch, _matrices(left, left_strides), _matrices(right, right_strides), out)
