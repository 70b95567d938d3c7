"""New arrays in the dense layouts that kernels and libraries read, and copies into them."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any

import numpy as np

from reference_impl._core import strides
from reference_impl.backends.cuda.memory import Shelf
from reference_impl.backends.kernels import Array, Shape

FLOAT32, INT64 = np.dtype(np.float32), np.dtype(np.int64)

_ALIGNMENT = 16  # what cuDNN's tensor-core kernels ask of a pointer
_BYTE = np.dtype(np.uint8)

MOST_ELEMENTS = 2**31 - 2**16  # the kernels and both libraries count in 32 bits


def is_countable(shape: Shape) -> bool:
    """Whether there are elements, and not too many."""
    return 0 < math.prod(shape) < MOST_ELEMENTS


class Layout:
    """A shape and a dtype, with the dimensions lying in memory in some order, without gaps."""

    def __init__(self, shape: Shape, dtype: np.dtype[Any], order: Shape) -> None:
        self.shape, self.dtype = shape, dtype
        self.size = math.prod(shape)
        self.nbytes = self.size * dtype.itemsize
        self.strides = tuple(step * dtype.itemsize for step in strides.in_order(shape, order))
        self.empty = Shelf(shape, dtype, self.strides, self.nbytes).take

    def has(self, steps: Shape) -> bool:
        """Whether an array of this shape and dtype, with these strides, lies in this way."""
        return steps == self.strides or _equivalent(self.shape, steps, self.strides)

    def holding(self, array: Array) -> Array:
        """The array itself if it is aligned and lies in this way, and otherwise such a copy."""
        if (
            array.strides == self.strides or self.has(array.strides)
        ) and not array.data.ptr % _ALIGNMENT:
            return array
        copy = self.empty()
        copy[...] = array
        return copy


_equivalent = lru_cache(maxsize=4096)(strides.equivalent)


@lru_cache(maxsize=4096)
def row_major(shape: Shape, dtype: np.dtype[Any] = FLOAT32) -> Layout:
    return Layout(shape, dtype, tuple(range(len(shape))))


@lru_cache(maxsize=4096)
def channels_last(shape: Shape, dtype: np.dtype[Any] = FLOAT32) -> Layout:
    """For (batch, channels, *space), with the channels innermost."""
    return Layout(shape, dtype, (0, *range(2, len(shape)), 1))


@lru_cache(maxsize=4096)
def following(shape: Shape, steps: Shape) -> Layout:
    """For float32, in the order of an array with these strides."""
    return Layout(shape, FLOAT32, strides.memory_order(steps))


def scratch(size: int) -> Layout:
    """At least so many bytes, in one of a few sizes, so that calls share their scratch memory."""
    return row_major((1 << size.bit_length(),), _BYTE)
