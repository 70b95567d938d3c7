"""Walks over up to three strided arrays at once, of any rank and any type of element.

A task gets a range of elements, which it takes as runs along the fastest dimension:

    cursor = new_table()
    count = first_run(cursor, walk, task)
    while count:
        ...  # the run starts `cursor[n]` elements into array n, and has the step `walk.dims[n]`
        count = next_run(cursor, walk, count)
"""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

import numba
import numpy as np
from llvmlite import ir

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu.launch import ceil_div, share, span
from reference_impl.backends.cpu.layout import merge_dims
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant
from reference_impl.backends.cpu.pointers import Ints, Pointer, operation
from reference_impl.backends.kernels import Array, Shape

_BYTES = Pointer(numba.uint8)
Bytes: TypeAlias = Annotated[Any, _BYTES]
Dims: TypeAlias = list[tuple[int, Shape]]
"""Each dimension's size and its step in each array, from the slowest to the fastest."""

INT64 = np.dtype(np.int64)

_ARRAYS = 3
_SIZE, _ENTRY = _ARRAYS, _ARRAYS + 1  # a dimension's entry holds its steps, and then its size
_LEFT, _POSITION = _ARRAYS, _ARRAYS + 1  # a cursor holds the offsets, and then these
_WHOLE_LINES = 64  # so many elements fill whole cache lines, whatever their size


class Walk(NamedTuple):
    each: int
    total: int
    rank: int
    dims: Ints
    """An entry for each dimension, the fastest first."""


def bits_of(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The type as which a kernel moves such elements, so that all of one size share its code."""
    return np.dtype(f"u{dtype.itemsize}")


@functools.cache
def pointer_to(dtype: np.dtype[Any]) -> Any:
    """A function for compiled code that turns `Bytes` into a pointer to such elements."""
    floats = {"float32": ir.FloatType(), "float64": ir.DoubleType()}
    element = floats.get(dtype.name, ir.IntType(8 * dtype.itemsize))
    kind = Pointer(numba.uint8 if dtype.kind == "b" else numba.from_dtype(dtype))
    return operation(kind, _BYTES)(lambda builder, raw: builder.bitcast(raw, element.as_pointer()))


def steps_of(array: Array) -> Shape:
    return tuple(stride // array.itemsize for stride in array.strides)


def in_memory_order(shape: Shape, *steps: Sequence[int]) -> Dims:
    """The dimensions in the order in which they lie in the first array."""
    order = memory_order(tuple(steps[0]))
    ordered = [[array[dim] for dim in order] for array in steps]
    return merge_dims([shape[dim] for dim in order], ordered) or [(1, (0,) * len(steps))]


def walk_of(dims: Dims, each: int) -> tuple[int, Walk]:
    """The number of tasks, and the walk in which each of them takes so many elements."""
    entries = [(*steps, *[0] * (_ARRAYS - len(steps)), size) for size, steps in reversed(dims)]
    total = math.prod(size for size, _ in dims)
    return ceil_div(total, each), Walk(each, total, len(dims), constant(entries, INT64))


def shared_walk(dims: Dims, unit: int = _WHOLE_LINES) -> tuple[int, Walk]:
    """A walk with as many tasks as pay, which part only after whole units of elements."""
    _, units = share(ceil_div(math.prod(size for size, _ in dims), unit), unit)
    return walk_of(dims, units * unit)


@jitable
def _move(cursor: Ints, walk: Walk, dim: int, distance: int) -> None:
    cursor[_POSITION + dim] += distance
    for array in range(_ARRAYS):
        cursor[array] += distance * walk.dims[dim * _ENTRY + array]


@jitable
def first_run(cursor: Ints, walk: Walk, task: int) -> int:
    """Put the cursor on the task's first run, and return its length."""
    start, stop = span(task, walk.each, walk.total)
    for field in range(_POSITION + walk.rank):
        cursor[field] = 0
    cursor[_LEFT] = stop - start
    for dim in range(walk.rank):
        size = walk.dims[dim * _ENTRY + _SIZE]
        _move(cursor, walk, dim, start % size)
        start //= size
    return min(walk.dims[_SIZE] - cursor[_POSITION], cursor[_LEFT])


@jitable
def next_run(cursor: Ints, walk: Walk, count: int) -> int:
    """Leave a run of `count` elements, and return the next one's length: zero after the last."""
    cursor[_LEFT] -= count
    if cursor[_POSITION]:
        _move(cursor, walk, 0, -cursor[_POSITION])
    for dim in range(1, walk.rank):
        if cursor[_POSITION + dim] + 1 < walk.dims[dim * _ENTRY + _SIZE]:
            _move(cursor, walk, dim, 1)
            break
        _move(cursor, walk, dim, -cursor[_POSITION + dim])
    return min(walk.dims[_SIZE], cursor[_LEFT])
