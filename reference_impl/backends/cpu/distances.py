"""The distances between all pairs of points from two sets, for p = 1, 2 and infinity."""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.lanes import larger
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.kernels import Array


class _Sizes(NamedTuple):
    """The first set has a point for each row of the result, and the second for each column."""

    batch: int
    rows: int
    columns: int
    coordinates: int


@jitable
def _add_magnitude(total: Vector, gap: Vector) -> Vector:
    return total + abs(gap)


@jitable
def _add_square(total: Vector, gap: Vector) -> Vector:
    return total + gap * gap


@jitable
def _keep_largest(total: Vector, gap: Vector) -> Vector:
    return larger(total, abs(gap))


_STEPS = {"norm_1": _add_magnitude, "norm_2": _add_square, "norm_inf": _keep_largest}


@jitable
def _pack(points: Floats, count: int, coordinates: int, panel: Floats) -> None:
    """Give each of the first points a lane, in one vector for each coordinate."""
    for lane in range(LANES):
        point = points + min(lane, count - 1) * coordinates
        for coordinate in range(coordinates):
            panel[coordinate * LANES + lane] = point[coordinate]


@functools.cache
def _measure(norm: str) -> Kernel:
    step, is_root = _STEPS[norm], norm == "norm_2"

    def measure(
        task: int,
        panel: Floats,
        each: int,
        sizes: _Sizes,
        first: Floats,
        second: Floats,
        out: Floats,
    ) -> None:
        batch, rows, columns, coordinates = sizes
        panels = ceil_div(columns, LANES)
        start, stop = span(task, each, batch * panels)
        for item in range(start, stop):
            matrix, column = item // panels, item % panels * LANES
            count, last = columns - column, (matrix + 1) * rows - 1
            _pack(second + (matrix * columns + column) * coordinates, count, coordinates, panel)
            # With four rows at once, no step waits for the one before it.
            for top in range(matrix * rows, last + 1, 4):
                own = top, min(top + 1, last), min(top + 2, last), min(top + 3, last)
                a = b = c = d = splat(0)
                for at in range(coordinates):
                    others = load(panel + at * LANES, LANES)
                    a = step(a, others - first[own[0] * coordinates + at])
                    b = step(b, others - first[own[1] * coordinates + at])
                    c = step(c, others - first[own[2] * coordinates + at])
                    d = step(d, others - first[own[3] * coordinates + at])
                for index, total in enumerate((a, b, c, d)):
                    distance = math.sqrt(total) if is_root else total
                    store(out + own[index] * columns + column, distance, count)

    return Kernel(measure, variant=f".{norm}")


def distances(first: Array, second: Array, norm: str) -> Array | None:
    sizes = _Sizes(*first.shape[:2], *second.shape[1:])
    if sizes.coordinates * LANES > SCRATCH_FLOATS:
        return None
    out = empty(sizes[:3])
    tasks, each = share(sizes.batch * ceil_div(sizes.columns, LANES), first[0].size)
    _measure(norm)(tasks, each, sizes, contiguous(first), contiguous(second), out)
    return out


@Kernel
def _pull(
    task: int,
    _: Floats,
    each: int,
    sizes: _Sizes,
    grad: Floats,
    first: Floats,
    second: Floats,
    result: Floats,
    out: Floats,
) -> None:
    batch, rows, columns, coordinates = sizes
    start, stop = span(task, each, batch * rows)
    for row in range(start, stop):
        point, total = first + row * coordinates, out + row * coordinates
        for at in range(coordinates):
            total[at] = 0
        for column in range(columns):
            weight, distance = grad[row * columns + column], result[row * columns + column]
            if weight == 0 or distance == 0:
                continue
            other, scale = (
                second + (row // rows * columns + column) * coordinates,
                weight / distance,
            )
            for at in range(coordinates):
                total[at] += (point[at] - other[at]) * scale


def euclidean_grad(grad: Array, first: Array, second: Array, result: Array) -> Array:
    sizes, out = _Sizes(*first.shape[:2], *second.shape[1:]), empty(first.shape)
    tasks, each = share(sizes.batch * sizes.rows, second[0].size)
    _pull(tasks, each, sizes, *map(contiguous, (grad, first, second, result)), out)
    return out
