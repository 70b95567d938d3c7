"""Bringing arrays into the dense layouts that kernels and libraries read."""

from __future__ import annotations

from functools import cache
from typing import Any

import cupy

from reference_impl.backends.kernels import Array, Shape

_ALIGNMENT = 16  # what cuDNN's tensor-core kernels ask of a pointer


@cache
def channels_last(ndim: int) -> Shape:
    """The order of (batch, channels, *space) in memory when the channels are innermost."""
    return (0, *range(2, ndim), 1)


def order_of(array: Array) -> Shape:
    """The dimensions from the outermost in memory to the innermost."""
    strides = array.strides
    return tuple(sorted(range(len(strides)), key=lambda dim: -strides[dim]))


@cache
def _inverse(order: Shape) -> Shape:
    return tuple(map(order.index, range(len(order))))


def empty_in(order: Shape, shape: Shape, dtype: Any) -> Array:
    """A new array whose dimensions lie in memory in this order."""
    return cupy.empty([shape[dim] for dim in order], dtype).transpose(_inverse(order))


def is_dense_in(order: Shape, array: Array) -> bool:
    """Whether the array's dimensions lie in memory in this order, without gaps."""
    return bool(array.transpose(order).flags.c_contiguous)


def dense_in(order: Shape, array: Array) -> Array:
    """The array itself if it is aligned and dense in this order, and otherwise such a copy."""
    if is_dense_in(order, array) and array.data.ptr % _ALIGNMENT == 0:
        return array
    return array.transpose(order).copy("C").transpose(_inverse(order))


def flat(array: Array) -> Array:
    """A dense array's elements as they lie in memory."""
    return cupy.ndarray((array.size,), array.dtype, array.data)
