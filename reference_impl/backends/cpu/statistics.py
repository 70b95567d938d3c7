"""Variances, and the positions of extremes. See Note [Lines]."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np
from numba import types

from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.lanes import lane_numbers, larger, smaller
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.lines import (
    Lines,
    arrange,
    element,
    fold,
    in_order,
    items_of,
    kept_shape,
    line_at,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Doubles, Floats, Ints, operation
from reference_impl.backends.cpu.simd import Vector, load, splat, store, store_as_ints
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape

_PIECE = 8192
_LONGEST_SEARCH = 1 << 24  # Positions are held in floats.


@operation(types.float64, types.float64, types.float64)
def _add_in_any_order(builder: Any, a: Any, b: Any) -> Any:
    """A sum that the compiler may spread over the lanes of vectors."""
    return builder.fadd(a, b, flags=["reassoc", "nsz"])


@Kernel
def _moments(
    task: int, _: Floats, each: int, rows: int, length: int, input: Floats, out: Doubles
) -> None:
    """Sums of the distances from a row's first value, and of their squares, for each piece.

    That value lies within sqrt(length) standard deviations of the mean, so double precision has
    digits to spare for what cancels later. Equal values give exactly zero.
    """
    pieces = ceil_div(length, _PIECE)
    start, stop = span(task, each, rows * pieces)
    for item in range(start, stop):
        row, piece = divmod(item, pieces)
        left, right = span(piece, _PIECE, length)
        values, distances, squares = input + row * length, 0.0, 0.0
        for column in range(left, right):
            distance = np.float64(values[column]) - np.float64(values[0])
            distances = _add_in_any_order(distances, distance)
            squares = _add_in_any_order(squares, distance * distance)
        out[2 * item], out[2 * item + 1] = distances, squares


@Kernel
def _variances(
    task: int, _: Floats, lines: Lines, moments: Doubles, freedom: float, root: bool, out: Floats
) -> None:
    pieces = ceil_div(lines.length, _PIECE)
    for row in items_of(task, lines):
        distances, squares = 0.0, 0.0
        for item in range(row * pieces, (row + 1) * pieces):
            distances += moments[2 * item]
            squares += moments[2 * item + 1]
        spread = abs(squares - distances * distances / lines.length) / freedom
        out[row] = math.sqrt(spread) if root else spread


def variance(input: Array, dims: Shape, freedom: float, root: bool) -> Array:
    order, lines = arrange(input, dims, may_cross=False)
    items = lines.items * ceil_div(lines.length, _PIECE)
    moments = empty((items, 2), np.dtype(np.float64))
    tasks, each = share(items, input.size // items)
    _moments(tasks, each, lines.items, lines.length, in_order(input, order), moments)
    out = layout.empty_in_order(kept_shape(input.shape, dims), order)
    _variances(lines.tasks, lines, moments, freedom, root, out)
    return out


@jitable
def _position_if_best(at: int, count: int, given: Any) -> Vector:
    input, line, best = given
    value, offset = load(input + at, count), at - line.start
    position = lane_numbers() + offset if line.is_along else splat(offset // line.step)
    return where((value == best) | (value != value), position, math.inf)


@functools.cache
def _search(which: str) -> Kernel:
    better, worst = (larger, -math.inf) if which == "max" else (smaller, math.inf)

    def search(
        task: int, _: Floats, lines: Lines, input: Floats, values: Floats, positions: Ints
    ) -> None:
        for item in items_of(task, lines):
            line = line_at(lines, item)
            best = fold(line, better, worst, element, input)
            first = fold(line, smaller, math.inf, _position_if_best, (input, line, best))
            count = 1 if line.is_along else line.extent
            store(values + line.place, best, count)
            store_as_ints(positions + line.place, first, count)

    return Kernel(search, variant=f".{which}")


def extreme_and_position(which: str, input: Array, dim: int) -> tuple[Array, Array] | None:
    order, lines = arrange(input, (dim,))
    if lines.length > _LONGEST_SEARCH:
        return None
    values = layout.empty_in_order(kept_shape(input.shape, (dim,)), order)
    positions = empty(values.transpose(order).shape, np.dtype(np.int64))
    _search(which)(lines.tasks, lines, in_order(input, order), values, positions)
    return values, positions.transpose(layout.inverse(order))
