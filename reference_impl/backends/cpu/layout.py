"""How kernels walk over strided memory."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Ints
from reference_impl.backends.kernels import Array, Shape

AXIS_DIMS = 4


class Axis(NamedTuple):
    """Up to four dimensions, counted through as one. Steps are in elements, the fastest last."""

    length: int
    sizes: tuple[int, int, int, int]
    steps: tuple[int, int, int, int]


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


def axis(sizes: Sequence[int], steps: Sequence[int]) -> Axis:
    dims = [(size, step) for size, (step,) in merge_dims(sizes, [steps]) if size]
    a, b, c, d = [(1, 0)] * (AXIS_DIMS - len(dims)) + dims
    return Axis(math.prod(sizes), (a[0], b[0], c[0], d[0]), (a[1], b[1], c[1], d[1]))


def line(size: int, step: int) -> Axis:
    return axis([size], [step])


def merge_dims(sizes: Sequence[int], arrays: Iterable[Sequence[int]]) -> list[tuple[int, Shape]]:
    """Each dimension's size and its step in each array, with neighbours joined where all allow."""
    merged: list[tuple[int, Shape]] = []
    for size, steps in zip(sizes, zip(*arrays, strict=True), strict=True):
        if merged and merged[-1][1] == tuple(step * size for step in steps):
            merged[-1] = (merged[-1][0] * size, steps)
        elif size != 1:
            merged.append((size, steps))
    return merged


def axes(dims: list[tuple[int, Shape]], arrays: int) -> list[Axis]:
    """The result of `merge_dims` as one axis for each array."""
    sizes = [size for size, _ in dims]
    return [axis(sizes, [steps[index] for _, steps in dims]) for index in range(arrays)]


def in_elements(strides: Shape) -> Shape:
    return tuple(stride // FLOAT32.itemsize for stride in strides)


def inverse(order: Shape) -> Shape:
    return tuple(map(order.index, range(len(order))))


def empty_in_order(shape: Shape, order: Shape, dtype: np.dtype[Any] = FLOAT32) -> Array:
    """A new dense array whose dimensions lie in memory in this order."""
    return empty(tuple(shape[dim] for dim in order), dtype).transpose(inverse(order))


def channels_last(array: Array) -> Array:
    """A view of (batch, channels, *space) as (batch, *space, channels)."""
    return array.transpose(0, *range(2, array.ndim), 1)


def channels_first(array: Array) -> Array:
    """A view of (batch, *space, channels) as (batch, channels, *space)."""
    return array.transpose(0, -1, *range(1, array.ndim - 1))


@jitable
def fill_offsets(table: Ints, along: Axis, start: int, count: int) -> None:
    """Write the offsets of `count` positions. Those past the axis's end lie outside the array."""
    run, step = along.sizes[3], along.steps[3]
    outer, inner = start // run, start % run
    done = 0
    while done < count:
        middle = outer // along.sizes[2]
        base = outer % along.sizes[2] * along.steps[2] + inner * step
        base += middle % along.sizes[1] * along.steps[1] + middle // along.sizes[1] * along.steps[0]
        length = min(run - inner, count - done)
        for index in range(length):
            table[done + index] = base + index * step
        done += length
        outer += 1
        inner = 0
