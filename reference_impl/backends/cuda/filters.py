"""Filters in cuDNN's order, (outputs, *taps, channels), beside torch's, with the taps innermost."""

from __future__ import annotations

import math

from cupy import int32
from cupyx import jit

from reference_impl.backends.cuda.launch import Constants, Floats, Kernel, ceil_div, on_device
from reference_impl.backends.kernels import Shape

_THREADS = 256


@on_device
def transposed(index: int, rows: int, columns: int) -> int:
    """Where an element of a stack of matrices lies once each of them is transposed."""
    within = index % (rows * columns)
    return index - within + within % columns * rows + within // columns


@Kernel
def reorder(weight: Constants, out: Floats, size: int, taps: int, channels: int) -> None:
    index = int32(jit.grid(1))
    if index < size:
        out[index] = weight[transposed(index, taps, channels)]


def to_channels_last(weight: int, out: int, shape: Shape) -> None:
    """Copy a row-major float32 weight of this shape from one address to another."""
    size, (_, channels, *taps) = math.prod(shape), shape
    reorder(ceil_div(size, _THREADS), _THREADS, weight, out, size, math.prod(taps), channels)
