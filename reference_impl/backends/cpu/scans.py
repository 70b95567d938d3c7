"""Running sums and products, which are kept in double precision, and running extremes."""

from __future__ import annotations

import functools
import math

import numpy as np

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.lines import Lines, arrange, in_order, items_of
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Doubles, Floats, Ints
from reference_impl.backends.kernels import Array

_COLUMNS_PER_PIECE = 512


@jitable
def _add(total: float, term: float) -> float:
    return total + term


@jitable
def _multiply(total: float, factor: float) -> float:
    return total * factor


@functools.cache
def _scan(name: str) -> Kernel:
    combine, identity = (_add, 0.0) if name == "sum" else (_multiply, 1.0)

    def down(
        task: int,
        _: Floats,
        each: int,
        shape: tuple[int, int, int],
        backwards: bool,
        input: Floats,
        totals: Doubles,
        out: Floats,
    ) -> None:
        matrices, rows, columns = shape
        pieces, step = ceil_div(columns, _COLUMNS_PER_PIECE), -columns if backwards else columns
        start, stop = span(task, each, matrices * pieces)
        for item in range(start, stop):
            matrix, piece = divmod(item, pieces)
            first = (matrix * rows + (rows - 1) * backwards) * columns
            if columns == 1:
                total = identity
                for row in range(rows):
                    total = combine(total, input[first + row * step])
                    out[first + row * step] = total
                continue
            left, right = span(piece, _COLUMNS_PER_PIECE, columns)
            own = totals + matrix * columns
            for column in range(left, right):
                own[column] = identity
            for row in range(rows):
                values, results = input + (first + row * step), out + (first + row * step)
                for column in range(left, right):
                    own[column] = combine(own[column], values[column])
                    results[column] = own[column]

    return Kernel(down, variant=f".{name}")


def scan(name: str, input: Array, dim: int, backwards: bool) -> Array:
    order = memory_order(input.strides)
    dense, place = in_order(input, order), order.index(dim)
    matrices, columns = math.prod(dense.shape[:place]), math.prod(dense.shape[place + 1 :])
    totals, out = empty((matrices, columns), np.dtype(np.float64)), empty(dense.shape)
    items = matrices * ceil_div(columns, _COLUMNS_PER_PIECE)
    tasks, each = share(items, input.size // items)
    _scan(name)(tasks, each, (matrices, input.shape[dim], columns), backwards, dense, totals, out)
    return out.transpose(layout.inverse(order))


@jitable
def _beats(value: float, record: float) -> bool:
    """Only another NaN beats a NaN."""
    return value >= record or value != value


@Kernel
def _find_records(
    task: int, _: Floats, lines: Lines, is_max: bool, input: Floats, out: Ints
) -> None:
    sign = np.float32(1 if is_max else -1)
    for line in items_of(task, lines):
        values, holders = input + line * lines.length, out + line * lines.length
        position = 0
        # With a loop for each reign, no comparison waits for the one before it.
        while position < lines.length:
            record, holder = sign * values[position], position
            holders[position] = holder
            position += 1
            while position < lines.length and not _beats(sign * values[position], record):
                holders[position] = holder
                position += 1


def record_holders(input: Array, dim: int, is_max: bool) -> Array:
    order, lines = arrange(input, (dim,), may_cross=False)
    dense = in_order(input, order)
    out = empty(dense.shape, np.dtype(np.int64))
    _find_records(lines.tasks, lines, is_max, dense, out)
    return out.transpose(layout.inverse(order))
