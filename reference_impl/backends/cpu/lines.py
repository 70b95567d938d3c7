"""How a kernel passes several times over each line of an array, while that is in the cache.

Note [Lines]
A line is all the elements that differ only in some dimensions. If they are consecutive, vectors
run along one line, and a total ends by combining lanes. If they are few and far apart, each lane
has a line of its own. `fold` and `total` hide the difference, so that a kernel is written once.
Any other array is first copied so that its lines are consecutive.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.lanes import across_lanes, filled, plus
from reference_impl.backends.cpu.launch import ceil_div, share, span
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, lane_sum, load, splat
from reference_impl.backends.kernels import Array, Shape

Function: TypeAlias = Callable[..., Vector]

_VECTORS_PER_STAGE = 64


class Lines(NamedTuple):
    """Lines whose elements are `pitch` apart. An item is one line, or a vector's worth of them."""

    length: int
    pitch: int
    items: int
    each: int

    @property
    def tasks(self) -> int:
        return ceil_div(self.items, self.each)


class Line(NamedTuple):
    """One item. `place` is where its results go, in an array with one for each line."""

    is_along: bool
    start: int
    vectors: int
    step: int
    extent: int
    place: int


def lines_of(size: int, length: int, pitch: int = 1) -> Lines:
    items = size // (length * pitch) * ceil_div(pitch, LANES)
    return Lines(length, pitch, items, share(items, size // items)[1])


def arrange(array: Array, dims: Shape, may_cross: bool = True) -> tuple[Shape, Lines]:
    """The order in memory in which a kernel should get the array, and its lines in that order."""
    length = math.prod(array.shape[dim] for dim in dims)
    order = memory_order(array.strides)
    long = [dim for dim in order if array.shape[dim] > 1]
    places = [place for place, dim in enumerate(long) if dim in dims]
    if places and places[-1] - places[0] < len(places) and is_in_order(array, order):
        pitch = math.prod(array.shape[dim] for dim in long[places[-1] + 1 :])
        if pitch == 1 or (may_cross and pitch >= LANES and length <= _VECTORS_PER_STAGE):
            return order, lines_of(array.size, length, pitch)
    others = [dim for dim in range(array.ndim) if dim not in dims]
    return (*others, *dims), lines_of(array.size, length)


def is_in_order(array: Array, order: Shape) -> bool:
    return bool(array.transpose(order).flags.c_contiguous)


def in_order(array: Array, order: Shape) -> Array:
    """The array's elements as they lie in memory in this order: a copy, if they do not yet."""
    return contiguous(array.transpose(order))


def kept_shape(shape: Shape, dims: Shape) -> Shape:
    return tuple(1 if dim in dims else size for dim, size in enumerate(shape))


@jitable
def items_of(task: int, lines: Lines) -> range:
    start, stop = span(task, lines.each, lines.items)
    return range(start, stop)


@jitable
def along(start: int, length: int, place: int) -> Line:
    return Line(True, start, ceil_div(length, LANES), LANES, length, place)


@jitable
def line_at(lines: Lines, item: int) -> Line:
    if lines.pitch == 1:
        return along(item * lines.length, lines.length, item)
    block, part = divmod(item, ceil_div(lines.pitch, LANES))
    column, place = part * LANES, block * lines.pitch + part * LANES
    start = block * lines.length * lines.pitch + column
    return Line(False, start, lines.length, lines.pitch, lines.pitch - column, place)


@jitable
def vector_at(line: Line, index: int) -> tuple[int, int]:
    """The offset of one of the line's vectors, and the count to load or store it with."""
    return line.start + index * line.step, line.extent - index * LANES * line.is_along


@jitable
def element(at: int, count: int, array: Floats) -> Vector:
    """The simplest term for `fold` and `total`."""
    return load(array + at, count)


@jitable
def _fold_vectors(
    line: Line,
    start: int,
    stop: int,
    combine: Function,
    identity: float,
    term: Function,
    given: Any,
) -> Vector:
    # With four running results, no step waits for the one before it.
    a = b = c = d = splat(identity)
    whole = line.extent // LANES if line.is_along else stop * (line.extent >= LANES)
    while start + 4 <= min(stop, whole):
        at = line.start + start * line.step
        a = combine(a, term(at, LANES, given))
        b = combine(b, term(at + line.step, LANES, given))
        c = combine(c, term(at + 2 * line.step, LANES, given))
        d = combine(d, term(at + 3 * line.step, LANES, given))
        start += 4
    result = combine(combine(a, b), combine(c, d))
    for index in range(start, stop):
        at, count = vector_at(line, index)
        result = combine(result, filled(term(at, count, given), count, identity))
    return result


@jitable
def fold(line: Line, combine: Function, identity: float, term: Function, given: Any) -> Vector:
    """`term(at, count, given)` of all the line's vectors, combined."""
    result = _fold_vectors(line, 0, line.vectors, combine, identity, term, given)
    return across_lanes(combine, result) if line.is_along else result


@jitable
def total(line: Line, term: Function, given: Any) -> Vector:
    """Like `fold` for a sum, but in stages that add up in double precision."""
    whole, part = 0.0, splat(0)
    for start in range(0, line.vectors, _VECTORS_PER_STAGE):
        stop = min(start + _VECTORS_PER_STAGE, line.vectors)
        part = _fold_vectors(line, start, stop, plus, 0.0, term, given)
        whole += lane_sum(part)
    return splat(whole) if line.is_along else part


@jitable
def product(at: int, count: int, arrays: tuple[Floats, Floats]) -> Vector:
    """The term of a dot product."""
    return load(arrays[0] + at, count) * load(arrays[1] + at, count)
