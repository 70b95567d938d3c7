"""Max pooling of images and its gradient, with the channels innermost."""

from __future__ import annotations

import numpy as np
from cupy import float32, int32, int64
from cupyx import jit

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.launch import Constants, Floats, Kernel, Longs, ceil_div
from reference_impl.backends.cuda.layout import INT64
from reference_impl.backends.kernels import Array, Shape, Window

_THREADS = 256


@Kernel
def maximize(
    input: Constants,
    out: Floats,
    indices: Longs,
    lowest: float,
    size: int,
    channels: int,
    height: int,
    width: int,
    out_height: int,
    out_width: int,
    rows: int,
    columns: int,
    row_stride: int,
    column_stride: int,
    top: int,
    left: int,
    row_dilation: int,
    column_dilation: int,
) -> None:
    index = int32(jit.grid(1))
    if index < size:
        pixel = index // channels
        line = pixel // out_width
        image = line // out_height * height * width * channels + index % channels
        first_y, first_x = (
            line % out_height * row_stride - top,
            pixel % out_width * column_stride - left,
        )
        best, place = float32(lowest), -1
        for i in range(rows):
            for j in range(columns):
                y, x = first_y + i * row_dilation, first_x + j * column_dilation
                if 0 <= y and y < height and 0 <= x and x < width:  # noqa: SIM300
                    value = input[image + (y * width + x) * channels]
                    if place < 0 or value > best or value != value:
                        best, place = value, y * width + x
        out[index], indices[index] = best, int64(place)


@Kernel
def scatter(
    grad: Constants, indices: Longs, out: Floats, size: int, channels: int, each: int, out_each: int
) -> None:
    index = int32(jit.grid(1))
    if index < size and indices[index] >= 0:  # a dilated window can miss the image
        target = index // each * out_each + int32(indices[index]) * channels + index % channels
        jit.atomic_add(out, target, grad[index])


def max_pool(input: Array, window: Window, output_size: Shape) -> tuple[Array, Array]:
    """See `Kernels.max_pool`."""
    shape = (*input.shape[:2], *output_size)
    input = layout.channels_last(input.shape).holding(input)
    out, indices = layout.channels_last(shape).empty(), layout.channels_last(shape, INT64).empty()
    maximize(
        *(ceil_div(out.size, _THREADS), _THREADS, input.data.ptr, out.data.ptr, indices.data.ptr),
        *(-np.inf, out.size, *input.shape[1:], *output_size),
        *(number for pair in window for number in pair),
    )
    return out, indices


def max_pool_grad(grad: Array, indices: Array, input_shape: Shape) -> Array:
    """See `Kernels.max_pool_grad`."""
    grad = layout.channels_last(grad.shape).holding(grad)
    indices = layout.channels_last(grad.shape, INT64).holding(indices)
    out = layout.channels_last(input_shape).empty()
    out.data.memset_async(0, out.nbytes)
    samples, channels = input_shape[:2]
    scatter(
        *(ceil_div(grad.size, _THREADS), _THREADS, grad.data.ptr, indices.data.ptr, out.data.ptr),
        *(grad.size, channels, grad.size // samples, out.size // samples),
    )
    return out
