"""Max pooling, a vector of channels at a time."""

from __future__ import annotations

import math
from typing import Annotated, Any, TypeAlias

import numpy as np
from numba import types

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats, Ints, Pointer, as_ints, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import (
    FLOAT_LANES,
    INT_LANES,
    VECTOR,
    Vector,
    load,
    splat,
    store,
    store_as_ints,
)
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.windows import Slide, slides
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape, Window

_MOST_PIXELS = 1 << 24  # Positions travel in float32 lanes, which count exactly up to here.
_MOST_TAPS = 1 << 16  # A list of them has to fit in the scratch memory.

_Positions: TypeAlias = Annotated[Any, Pointer(types.int32)]
_Volume: TypeAlias = tuple[Slide, Slide, Slide]


@operation(VECTOR, VECTOR)
def _to_int32(builder: Any, value: Any) -> Any:
    """Whole numbers as the bits of int32s, for `store`."""
    return builder.bitcast(builder.fptosi(value, INT_LANES), FLOAT_LANES)


@operation(VECTOR, VECTOR)
def _from_int32(builder: Any, bits: Any) -> Any:
    return builder.sitofp(builder.bitcast(bits, INT_LANES), FLOAT_LANES)


@jitable
def _inside(slide: Slide, output: int) -> tuple[int, int]:
    """The first position of this output's window that is not padding, and how many are not."""
    start = output * slide.stride - slide.padding
    stop = min(start + slide.size * slide.dilation, slide.inputs)
    if start < 0:
        start %= slide.dilation
    return start, stop - start if slide.dilation == 1 else ceil_div(stop - start, slide.dilation)


@jitable
def _locate_line(volume: _Volume, line: int) -> tuple[int, int, int]:
    """For a line of an image's outputs: where its windows start, and their depth and height."""
    deep, down, across = volume
    plane, row = divmod(line, down.outputs)
    (front, depth), (top, height) = _inside(deep, plane), _inside(down, row)
    return (front * down.inputs + top) * across.inputs, depth, height


@jitable
def _list_taps(scratch: Floats, volume: _Volume, box: tuple[int, int, int], channels: int) -> int:
    """Note how far a window's pixels lie from its first, and return how many there are."""
    deep, down, across = volume
    offsets, count = as_ints(scratch + _MOST_TAPS), 0
    for z in range(box[0]):
        for y in range(box[1]):
            for x in range(box[2]):
                line = z * deep.dilation * down.inputs + y * down.dilation
                distance = line * across.inputs + x * across.dilation
                scratch[count], offsets[count] = distance, distance * channels
                count += 1
    return count


@jitable
def _maximum(corner: Floats, scratch: Floats, taps: int, count: int) -> tuple[Vector, Vector]:
    """A listed window's maximum and its distance. NaN is kept apart, for shorter chains."""
    offsets = as_ints(scratch + _MOST_TAPS)
    best, winner, last_nan = splat(-math.inf), splat(0), splat(-1)
    for tap in range(taps):
        value = load(corner + offsets[tap], count)
        winner = where(value > best, scratch[tap], winner)
        best = where(value > best, value, best)
        last_nan = where(value != value, scratch[tap], last_nan)
    return where(last_nan < 0, best, math.nan), where(last_nan < 0, winner, last_nan)


@Kernel
def _max_pool(
    task: int,
    scratch: Floats,
    each: int,
    pixels: int,
    channels: int,
    volume: _Volume,
    images: Floats,
    out: Floats,
    indices: Floats,
    index_bytes: int,
) -> None:
    deep, down, across = volume
    start, stop = span(task, each, pixels)
    listed, taps = (0, 0, 0), 0
    for line in range(start // across.outputs, ceil_div(stop, across.outputs)):
        sample, own_line = divmod(line, deep.outputs * down.outputs)
        image = images + sample * deep.inputs * down.inputs * across.inputs * channels
        line_start, depth, height = _locate_line(volume, own_line)
        first = line * across.outputs
        for column in range(max(start - first, 0), min(stop - first, across.outputs)):
            left, width = _inside(across, column)
            if listed != (depth, height, width):
                listed = depth, height, width
                taps = _list_taps(scratch, volume, listed, channels)
            corner = line_start + left
            for c in range(0, channels, LANES):
                at, count = (first + column) * channels + c, channels - c
                best, winner = _maximum(image + (corner * channels + c), scratch, taps, count)
                store(out + at, best, count)
                if index_bytes == 4:
                    store(indices + at, _to_int32(winner + corner), count)
                elif index_bytes == 8:
                    store_as_ints(as_ints(indices) + at, winner + corner, count)


@jitable
def _clear(out: Floats, pixels: tuple[int, int], channels: int, block: tuple[int, int]) -> None:
    for pixel in range(pixels[0], pixels[1]):
        for c in range(block[0], block[1], LANES):
            store(out + (pixel * channels + c), 0, block[1] - c)


@Kernel
def _scatter_by_window(
    task: int,
    scratch: Floats,
    each: int,
    volume: _Volume,
    channels: int,
    grad: Floats,
    indices: Floats,
    out: Floats,
) -> None:
    """Each window offers its gradient to all its pixels, which are cleared just in time."""
    deep, down, across = volume
    image, block = divmod(task, ceil_div(channels, each))
    first, end = span(block, each, channels)
    inputs, lines = deep.inputs * down.inputs * across.inputs, deep.outputs * down.outputs
    out, offsets = out + image * inputs * channels, as_ints(scratch + _MOST_TAPS)
    listed, taps, cleared = (0, 0, 0), 0, 0
    for line in range(lines):
        line_start, depth, height = _locate_line(volume, line)
        reached = line_start + ((depth - 1) * down.inputs + height) * across.inputs
        _clear(out, (cleared, reached), channels, (first, end))
        cleared = max(cleared, reached)
        for column in range(across.outputs):
            left, width = _inside(across, column)
            if listed != (depth, height, width):
                listed = depth, height, width
                taps = _list_taps(scratch, volume, listed, channels)
            corner, pixel = line_start + left, (image * lines + line) * across.outputs + column
            for c in range(first, end, LANES):
                at, count = pixel * channels + c, end - c
                winner, slope = (
                    _from_int32(load(indices + at, count)) - corner,
                    load(grad + at, count),
                )
                for tap in range(taps):
                    target = out + (corner * channels + c + offsets[tap])
                    total = load(target, count) + where(winner == scratch[tap], slope, 0)
                    store(target, total, count)
    _clear(out, (cleared, inputs), channels, (first, end))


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
    _clear(out, (0, inputs), channels, (first, end))
    for pixel in range(image * outputs, (image + 1) * outputs):
        for c in range(first, end):
            winner = indices[pixel * channels + c]
            if 0 <= winner < inputs:  # A dilated window can lie wholly in the padding.
                out[winner * channels + c] += grad[pixel * channels + c]


@Kernel
def _scatter_by_channel(
    task: int,
    _: Floats,
    each: int,
    shape: tuple[int, int, int],
    grad: Floats,
    indices: _Positions,
    out: Floats,
) -> None:
    planes, inputs, outputs = shape
    start, stop = span(task, each, planes)
    for plane in range(start, stop):
        target = out + plane * inputs
        _clear(target, (0, 1), inputs, (0, inputs))
        for at in range(plane * outputs, (plane + 1) * outputs):
            target[np.int64(indices[at])] += grad[at]


def max_pool(input: Array, window: Window, output_size: Shape, index_type: str | None) -> Any:
    """The maxima and, if they are given a type, their positions."""
    batch, channels, *space = input.shape
    if math.prod(space) > _MOST_PIXELS or math.prod(window.size) > _MOST_TAPS:
        return None
    volume, out = (
        slides(input.shape[2:], output_size, window),
        empty((batch, *output_size, channels)),
    )
    indices = empty(out.shape, np.dtype(index_type)) if index_type else None
    pixels, images = out.size // channels, contiguous(channels_last(input))
    tasks, each = share(pixels, (input.size + out.size) // pixels)
    index_bytes = 0 if indices is None else indices.itemsize
    _max_pool(tasks, each, pixels, channels, volume, images, out, indices, index_bytes)
    if indices is None:
        return channels_first(out)
    return channels_first(out), channels_first(indices)


def _share_channels(batch: int, channels: int) -> tuple[int, int]:
    """Windows overlap, so a task takes a whole image, or a block of its channels."""
    each = ceil_div(channels, ceil_div(get_num_threads(), batch) * LANES) * LANES
    return batch * ceil_div(channels, each), each


def max_pool_compact_grad(grad: Array, indices: Array, input_shape: Shape, window: Window) -> Array:
    batch, channels, *space = input_shape
    if grad.flags.c_contiguous and not channels_last(grad).flags.c_contiguous:
        shape, out = (batch * channels, math.prod(space), grad[0, 0].size), empty(input_shape)
        positions = contiguous(indices.view(grad.dtype))  # Floats are the fastest to reorder.
        _scatter_by_channel(*share(*shape[:2]), shape, grad, positions, out)
        return out
    volume, out = slides(input_shape[2:], grad.shape[2:], window), empty((batch, *space, channels))
    arrays = contiguous(channels_last(grad)), contiguous(channels_last(indices)), out
    _scatter_by_window(*_share_channels(batch, channels), volume, channels, *arrays)
    return channels_first(out)


def max_pool_grad(grad: Array, indices: Array, input_shape: Shape) -> Array:
    batch, channels, *space = input_shape
    out = empty((batch, *space, channels))
    tasks, each = _share_channels(batch, channels)
    arrays = contiguous(channels_last(grad)), contiguous(channels_last(indices)), out
    _scatter(tasks, each, math.prod(space), math.prod(grad.shape[2:]), channels, *arrays)
    return channels_first(out)
