"""Average pooling and its gradient, which are both weighted sums over boxes of pixels."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import Floats, Ints
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import lane_sum, load, splat, store
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.kernels import Array
from reference_impl.backends.kernels.pooling import Bins

_LEAST_GROWTH = 4


class _Side(NamedTuple):
    """Along one dimension: the inputs that each output adds up, and the factors of both."""

    inputs: int
    outputs: int
    starts: Ints
    stops: Ints
    input_factors: Floats
    output_factors: Floats


@jitable
def _add_scaled(target: Floats, source: Floats, factor: float, count: int, is_first: bool) -> None:
    for at in range(0, count, LANES):
        total = splat(0) if is_first else load(target + at, count - at)
        store(target + at, total + load(source + at, count - at) * factor, count - at)


@jitable
def _sum_across(
    out: Floats, line: Floats, across: _Side, x: int, channels: int, factor: float
) -> None:
    left, right = across.starts[x], across.stops[x]
    factor *= across.output_factors[x]
    if channels == 1:
        total = splat(0)
        for column in range(left, right, LANES):
            count = right - column
            total += load(line + column, count) * load(across.input_factors + column, count)
        out[0] = lane_sum(total) * factor
        return
    for c in range(0, channels if left == right else 0, LANES):
        store(out + c, 0, channels - c)
    for column in range(left, right):
        weight = factor * across.input_factors[column]
        _add_scaled(out, line + column * channels, weight, channels, column == left)


@Kernel
def _sum_boxes(
    task: int,
    scratch: Floats,
    each: int,
    pixels: int,
    channels: int,
    sides: tuple[_Side, _Side, _Side],
    is_signal: bool,
    images: Floats,
    out: Floats,
) -> None:
    """Add up whole lines first, and then pixels along their sum."""
    deep, down, across = sides
    start, stop = span(task, each, pixels)
    length = across.inputs * channels
    for line in range(start // across.outputs, ceil_div(stop, across.outputs)):
        rest, y = divmod(line, down.outputs)
        image, z = divmod(rest, deep.outputs)
        total, factor = images + image * length, deep.output_factors[z] * down.output_factors[y]
        if not is_signal:
            total = scratch
            for at in range(0, length, LANES):
                store(total + at, 0, LANES)
            for plane in range(deep.starts[z], deep.stops[z]):
                for row in range(down.starts[y], down.stops[y]):
                    source = images + ((image * deep.inputs + plane) * down.inputs + row) * length
                    weight = deep.input_factors[plane] * down.input_factors[row]
                    _add_scaled(total, source, weight, length, False)
        first = line * across.outputs
        for x in range(max(start - first, 0), min(stop - first, across.outputs)):
            _sum_across(out + (first + x) * channels, total, across, x, channels, factor)


def _side(bins: Bins, backward: bool) -> _Side:
    starts, stops = [constant(edges, np.dtype(np.int64)) for edges in bins.ranges(np, backward)]
    factors = [constant(np.ones(bins.length)), constant(1 / bins.divisors(np))]
    inputs, outputs = factors[::-1] if backward else factors
    return _Side(len(inputs), len(outputs), starts, stops, inputs, outputs)


def average_pool(input: Array, bins: tuple[Bins, ...], backward: bool) -> Array | None:
    *outer, last = bins
    growth = math.prod(each.length / each.count for each in outer)
    is_wide = last.length >= LANES and growth >= _LEAST_GROWTH
    if not (backward and is_wide and input.flags.c_contiguous):
        return _pool(input, bins, backward)
    # To keep the channels first, widen the few lines, and then let their pixels act as channels.
    wide = _pool(input, (*[Bins(each.count, each.count) for each in outer], last), True)
    if wide is None:
        return None
    stack = contiguous(wide).reshape(-1, *wide.shape[2:])
    out = _pool(channels_first(stack), tuple(outer), True)
    return None if out is None else channels_last(out).reshape(*input.shape[:2], *out.shape[2:], -1)


def _pool(input: Array, bins: tuple[Bins, ...], backward: bool) -> Array | None:
    sides = [_side(each, backward) for each in (Bins(1, 1),) * (3 - len(bins)) + bins]
    size = [side.outputs for side in sides[-len(bins) :]]
    # With large boxes, it is faster to pool each channel by itself than to put the channels last.
    by_channel = input.flags.c_contiguous and math.prod(input.shape[2:]) >= LANES * math.prod(size)
    channels, is_signal = 1 if by_channel else input.shape[1], len(bins) == 1
    if not is_signal and sides[-1].inputs * channels + LANES > SCRATCH_FLOATS:
        return None
    images = input if by_channel else contiguous(channels_last(input))
    out = empty((*input.shape[:2], *size) if by_channel else (len(input), *size, channels))
    pixels = out.size // channels
    tasks, each = share(pixels, (input.size + out.size) // pixels)
    _sum_boxes(tasks, each, pixels, channels, sides, is_signal, images, out)
    return out if by_channel else channels_first(out)
