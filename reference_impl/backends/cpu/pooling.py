"""Max pooling over one or two dimensions, a vector of channels at a time."""

from __future__ import annotations

import math

import numpy as np

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats, Ints
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, splat, store, store_as_ints
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.windows import Slide, slides
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape, Window

_MOST_PIXELS = 1 << 24  # Positions travel in float32 lanes, which count exactly up to here.


@jitable
def _inside(slide: Slide, output: int) -> tuple[int, int]:
    """The first position of this output's window that is not padding, and how many are not."""
    start = output * slide.stride - slide.padding
    stop = min(start + slide.size * slide.dilation, slide.inputs)
    if start < 0:
        start %= slide.dilation
    return start, ceil_div(stop - start, slide.dilation)


@Kernel
def _max_pool(
    task: int,
    _: Floats,
    each: int,
    rows: int,
    channels: int,
    down: Slide,
    across: Slide,
    images: Floats,
    out: Floats,
    indices: Ints,
) -> None:
    start, stop = span(task, each, rows)
    for row in range(start, stop):
        image = images + row // down.outputs * down.inputs * across.inputs * channels
        top, height = _inside(down, row % down.outputs)
        for column in range(across.outputs):
            left, width = _inside(across, column)
            corner = top * across.inputs + left
            for c in range(0, channels, LANES):
                best, winner = splat(-math.inf), splat(corner)
                for y in range(height):
                    for x in range(width):
                        pixel = corner + y * down.dilation * across.inputs + x * across.dilation
                        value = load(image + (pixel * channels + c), channels - c)
                        wins = (value > best) | (value != value)
                        best, winner = where(wins, value, best), where(wins, pixel, winner)
                at = (row * across.outputs + column) * channels + c
                store(out + at, best, channels - c)
                store_as_ints(indices + at, winner, channels - c)


@Kernel
def _scatter(
    task: int,
    _: Floats,
    each: int,
    inputs: int,
    outputs: int,
    channels: int,
    grad: Floats,
    indices: Ints,
    out: Floats,
) -> None:
    image, block = divmod(task, ceil_div(channels, each))
    first, end = span(block, each, channels)
    out = out + image * inputs * channels
    for pixel in range(inputs):
        for c in range(first, end, LANES):
            store(out + (pixel * channels + c), 0, end - c)
    for pixel in range(image * outputs, (image + 1) * outputs):
        for c in range(first, end):
            winner = indices[pixel * channels + c]
            if 0 <= winner < inputs:  # A dilated window can lie wholly in the padding.
                out[winner * channels + c] += grad[pixel * channels + c]


def max_pool(input: Array, window: Window, output_size: Shape) -> tuple[Array, Array] | None:
    batch, channels, *space = input.shape
    if len(space) > 2 or math.prod(space) > _MOST_PIXELS:
        return None
    _, down, across = slides(input.shape[2:], output_size, window)
    out = empty((batch, *output_size, channels))
    indices = empty(out.shape, np.dtype(np.int64))
    rows = batch * down.outputs
    tasks, each = share(rows, input.size // rows)
    images = contiguous(channels_last(input))
    _max_pool(tasks, each, rows, channels, down, across, images, out, indices)
    return channels_first(out), channels_first(indices)


def max_pool_grad(grad: Array, indices: Array, input_shape: Shape) -> Array:
    batch, channels, *space = input_shape
    out = empty((batch, *space, channels))
    each = ceil_div(channels, ceil_div(get_num_threads(), batch) * LANES) * LANES
    tasks = batch * ceil_div(channels, each)
    arrays = contiguous(channels_last(grad)), contiguous(channels_last(indices)), out
    _scatter(tasks, each, math.prod(space), math.prod(grad.shape[2:]), channels, *arrays)
    return channels_first(out)
