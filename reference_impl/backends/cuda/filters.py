"""Filters in cuDNN's order, (outputs, *taps, channels), beside torch's, with the taps innermost."""

from __future__ import annotations

import math

from cupy import int32
from cupyx import jit

from reference_impl.backends.cuda.launch import Constants, Floats, Kernel, ceil_div, on_device
from reference_impl.backends.cuda.layout import FLOAT32, Layout
from reference_impl.backends.kernels import Array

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


def with_channels_last(weight: Array, wanted: Layout) -> Array:
    """`wanted.holding(weight)`, with less work on the host for a row-major weight."""
    if wanted.has(weight.strides) or wanted.dtype != FLOAT32 or not weight.flags.c_contiguous:
        return wanted.holding(weight)
    out, (_, channels, *taps) = wanted.empty(), wanted.shape
    blocks = ceil_div(wanted.size, _THREADS)
    reorder(blocks, _THREADS, weight.data.ptr, out.data.ptr, wanted.size, math.prod(taps), channels)
    return out
