"""Sums, products, norms and extremes over dimensions. Long ones go in stages, for accuracy."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.lanes import first_lane, larger, plus, smaller
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.lines import Function, along, element, fold
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape

_ROWS_PER_STAGE = 64
_ROWS_AT_ONCE = 8
_COLUMNS_PER_PIECE = 2048


@jitable
def _magnitude(at: int, count: int, array: Floats) -> Vector:
    return abs(load(array + at, count))


@jitable
def _square(at: int, count: int, array: Floats) -> Vector:
    value = load(array + at, count)
    return value * value


@jitable
def _unless_nan(at: int, count: int, array: Floats) -> Vector:
    value = load(array + at, count)
    return where(value == value, value, 0.0)


@jitable
def _times(a: Vector, b: Vector) -> Vector:
    return a * b


class _Fold(NamedTuple):
    """Combines a term of each element. The fold named `then` combines the stages' results."""

    term: Function
    combine: Function
    identity: float
    then: str


_FOLDS = {
    "sum": _Fold(element, plus, 0.0, "sum"),
    "nansum": _Fold(_unless_nan, plus, 0.0, "sum"),
    "prod": _Fold(element, _times, 1.0, "prod"),
    "max": _Fold(element, larger, -math.inf, "max"),
    "min": _Fold(element, smaller, math.inf, "min"),
    "norm_1": _Fold(_magnitude, plus, 0.0, "sum"),
    "norm_2": _Fold(_square, plus, 0.0, "sum"),
    "norm_inf": _Fold(_magnitude, larger, 0.0, "max"),
}


@functools.cache
def _down_columns(name: str) -> Kernel:
    term, combine, identity, _ = _FOLDS[name]

    def down(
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
            values, totals = input + matrix * rows * columns, out + out_row * columns
            for first in range(top, bottom, _ROWS_AT_ONCE):
                for column in range(left, right, LANES):
                    count, total = right - column, splat(identity)
                    for row in range(first, min(first + _ROWS_AT_ONCE, bottom)):
                        total = combine(total, term(row * columns + column, count, values))
                    if first > top:
                        total = combine(total, load(totals + column, count))
                    store(totals + column, total, count)

    return Kernel(down, variant=f".{name}")


@functools.cache
def _along_rows(name: str) -> Kernel:
    term, combine, identity, _ = _FOLDS[name]

    def sideways(
        task: int, _: Floats, each: int, rows: int, columns: int, input: Floats, out: Floats
    ) -> None:
        stages = ceil_div(columns, _ROWS_PER_STAGE * LANES)
        start, stop = span(task, each, rows * stages)
        for item in range(start, stop):
            row, stage = divmod(item, stages) if stages > 1 else (item, 0)
            left, right = span(stage, _ROWS_PER_STAGE * LANES, columns)
            line = along(row * columns + left, right - left, item)
            out[item] = first_lane(fold(line, combine, identity, term, input))

    return Kernel(sideways, variant=f".{name}")


@Kernel
def _finish(
    task: int, _: Floats, each: int, size: int, totals: Floats, divisor: float, root: bool
) -> None:
    start, stop = span(task, each * LANES, size)
    for index in range(start, stop, LANES):
        value = load(totals + index, stop - index) / divisor
        store(totals + index, math.sqrt(value) if root else value, stop - index)


def _fold_rows(name: str, input: Array) -> Array:
    matrices, rows, columns = input.shape
    stages = ceil_div(rows, _ROWS_PER_STAGE * (LANES if columns == 1 else 1))
    out = empty((matrices, stages, columns))
    items = matrices * stages * ceil_div(columns, _COLUMNS_PER_PIECE)
    tasks, each = share(items, input.size // items)
    if columns == 1:
        _along_rows(name)(tasks, each, matrices, rows, input, out)
    else:
        _down_columns(name)(tasks, each, input.shape, input, out)
    return out if stages == 1 else _fold_rows(_FOLDS[name].then, out)


def sum_rows(input: Array) -> Array:
    """Sum a contiguous array of three dimensions over the middle one, which stays."""
    return _fold_rows("sum", input)


def _fold_dims(name: str, input: Array, dims: list[int]) -> Array:
    """Fold a contiguous array over each run of neighbouring dimensions in turn."""
    while dims:
        shape, end = input.shape, dims[-1] + 1
        start = dims.pop()
        while dims and dims[-1] == start - 1:
            start = dims.pop()
        matrices = input.reshape(math.prod(shape[:start]), -1, math.prod(shape[end:]))
        kept = shape[:start] + (1,) * (end - start) + shape[end:]
        input, name = _fold_rows(name, matrices).reshape(kept), _FOLDS[name].then
    return input


def reduce(name: str, input: Array, dims: Shape) -> Array | None:
    order = memory_order(input.strides)
    folded = [place for place, dim in enumerate(order) if dim in dims and input.shape[dim] > 1]
    if not folded:
        return None
    dense = contiguous(input.transpose(order))
    out = _fold_dims("sum" if name == "mean" else name, dense, folded)
    if name in ("mean", "norm_2"):
        tasks, each = share(ceil_div(out.size, LANES), LANES)
        divisor = input.size // out.size if name == "mean" else 1
        _finish(tasks, each, out.size, out, divisor, name == "norm_2")
    return out.transpose(layout.inverse(order))
