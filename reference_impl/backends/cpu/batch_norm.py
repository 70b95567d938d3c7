"""Batch normalization: each way, one pass to sum over the pixels and one to apply the result.

Arrays are read as (pixels, channels). Blocks of pixels are summed in float32 and combined in
float64. The mean is always subtracted first, so that a large one costs no accuracy.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu.copying import clear, contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share_rows, span
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty, streaming
from reference_impl.backends.cpu.pointers import Doubles, Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array

_MOST_CHANNELS = SCRATCH_FLOATS // 2 - LANES
_BLOCK_PIXELS = 256
_FEWEST_PIXELS = 32
_GROUP = 8
_FLOAT64 = np.dtype(np.float64)


@jitable
def _two_cleared_rows(scratch: Floats, channels: int) -> tuple[Floats, Floats]:
    pitch = ceil_div(channels, LANES) * LANES
    for index in range(0, 2 * pitch, LANES):
        store(scratch + index, 0, LANES)
    return scratch, scratch + pitch


@jitable
def _own_totals(parts: Doubles, task: int, channels: int) -> tuple[Doubles, Doubles]:
    totals = parts + 2 * task * channels
    for index in range(2 * channels):
        totals[index] = 0
    return totals, totals + channels


@jitable
def _all_totals(parts: Doubles, tasks: int, channels: int) -> tuple[Doubles, Doubles]:
    for task in range(1, tasks):
        for index in range(2 * channels):
            parts[index] += parts[2 * task * channels + index]
    return parts, parts + channels


@jitable
def _group_moments(
    rows: Floats, size: int, pitch: int, origin: Floats, count: int
) -> tuple[Vector, Vector]:
    """A few pixels' mean distance from the origin, and their squared distances from that mean."""
    if size == _GROUP and count >= LANES:  # as constants, these let the loops unroll
        return _moments(rows, _GROUP, pitch, load(origin, LANES), LANES)
    return _moments(rows, size, pitch, load(origin, count), count)


@jitable
def _moments(
    rows: Floats, size: int, pitch: int, origin: Vector, count: int
) -> tuple[Vector, Vector]:
    total = spread = splat(0)
    for row in range(size):
        total += load(rows + row * pitch, count) - origin
    mean = total * (1 / size)
    for row in range(size):
        distance = load(rows + row * pitch, count) - origin - mean
        spread += distance * distance
    return mean, spread


@Kernel
def _sum_moments(
    task: int, scratch: Floats, each: int, pixels: int, channels: int, x: Floats, parts: Doubles
) -> None:
    """Sum the distances from the very first pixel, and their squares."""
    sums, squares = _own_totals(parts, task, channels)
    start, stop = span(task, each, pixels)
    for first in range(start, stop, _BLOCK_PIXELS):
        length = min(stop - first, _BLOCK_PIXELS)
        means, spreads = _two_cleared_rows(scratch, channels)
        origin = x + first * channels
        for pixel in range(0, length, _GROUP):  # about the block's own first pixel
            rows, size = origin + pixel * channels, min(length - pixel, _GROUP)
            weight = size / (pixel + size)
            for c in range(0, channels, LANES):
                mean, spread = _group_moments(rows + c, size, channels, origin + c, channels - c)
                change = mean - load(means + c, LANES)
                spread += change * change * (pixel * weight)
                store(means + c, load(means + c, LANES) + change * weight, LANES)
                store(spreads + c, load(spreads + c, LANES) + spread, LANES)
        for c in range(channels):
            distance = np.float64(origin[c]) - x[c] + means[c]
            sums[c] += length * distance
            squares[c] += length * distance * distance + spreads[c]


@jitable
def _slow_moments(x: Floats, pixels: int, channels: int) -> tuple[float, float]:
    """One channel's mean and spread, for when its float32 sums have overflowed or met a NaN."""
    total = spread = 0.0
    for pixel in range(pixels):
        total += x[pixel * channels]
        if math.isnan(total):
            return total, total
    for pixel in range(pixels):
        distance = x[pixel * channels] - total / pixels
        spread += distance * distance
    return total / pixels, spread


class _Running(NamedTuple):
    mean: Floats
    variance: Floats
    momentum: float


@Kernel
def _finish_moments(
    task: int,
    _: Floats,
    tasks: int,
    pixels: int,
    channels: int,
    x: Floats,
    parts: Doubles,
    eps: float,
    running: _Running,
    moments: Floats,
) -> None:
    """Write three rows: the mean, the inverse deviation, and what rounding took from the mean."""
    means, spreads = _all_totals(parts, tasks, channels)
    for c in range(channels):
        distance = means[c] / pixels
        means[c], spreads[c] = x[c] + distance, spreads[c] - means[c] * distance
    for c in range(channels):
        if not math.isfinite(spreads[c]):
            means[c], spreads[c] = _slow_moments(x + c, pixels, channels)
    for c in range(channels):
        variance = spreads[c] / pixels + eps
        moments[c] = means[c]
        moments[channels + c] = 1 / math.sqrt(variance) if variance else 0
        moments[2 * channels + c] = means[c] - np.float32(means[c])
    momentum = running.momentum
    for c in range(channels):
        running.mean[c] = momentum * means[c] + (1 - momentum) * running.mean[c]
    for c in range(channels):
        unbiased = spreads[c] / (pixels - 1)
        running.variance[c] = momentum * unbiased + (1 - momentum) * running.variance[c]


@Kernel
def _running_moments(
    task: int, _: Floats, channels: int, eps: float, running: _Running, moments: Floats
) -> None:
    for c in range(channels):
        moments[c] = running.mean[c]
        moments[channels + c] = 1 / math.sqrt(running.variance[c] + eps)
        moments[2 * channels + c] = 0


@Kernel
def _normalize(
    task: int,
    _: Floats,
    each: int,
    pixels: int,
    channels: int,
    x: Floats,
    moments: Floats,
    weight: Floats,
    bias: Floats,
    out: Floats,
) -> None:
    mean, inverse_std, mean_rest = moments, moments + channels, moments + 2 * channels
    start, stop = span(task, each, pixels)
    for pixel in range(start, stop):
        for c in range(0, channels, LANES):
            at, count = pixel * channels + c, channels - c
            centred = load(x + at, count) - load(mean + c, count) - load(mean_rest + c, count)
            scale = load(inverse_std + c, count) * load(weight + c, count)
            store(out + at, centred * scale + load(bias + c, count), count)


@Kernel
def _sum_grads(
    task: int,
    scratch: Floats,
    each: int,
    pixels: int,
    channels: int,
    grad: Floats,
    x: Floats,
    mean: Floats,
    parts: Doubles,
) -> None:
    """Sum the gradient, and its product with the centred input."""
    all_sums, all_products = _own_totals(parts, task, channels)
    start, stop = span(task, each, pixels)
    for first in range(start, stop, _BLOCK_PIXELS):
        sums, products = _two_cleared_rows(scratch, channels)
        for pixel in range(first, min(first + _BLOCK_PIXELS, stop)):
            for c in range(0, channels, LANES):
                at, count = pixel * channels + c, channels - c
                factor = load(grad + at, count)
                centred = load(x + at, count) - load(mean + c, count)
                store(sums + c, load(sums + c, LANES) + factor, LANES)
                store(products + c, load(products + c, LANES) + factor * centred, LANES)
        for c in range(channels):
            all_sums[c] += sums[c]
            all_products[c] += products[c]


@Kernel
def _finish_grads(
    task: int,
    _: Floats,
    tasks: int,
    channels: int,
    parts: Doubles,
    inverse_std: Floats,
    weight_grad: Floats,
    bias_grad: Floats,
) -> None:
    sums, products = _all_totals(parts, tasks, channels)
    for c in range(channels):
        bias_grad[c] = sums[c]
        weight_grad[c] = products[c] * inverse_std[c]


@Kernel
def _input_grad(
    task: int,
    _: Floats,
    each: int,
    pixels: int,
    channels: int,
    grad: Floats,
    x: Floats,
    mean: Floats,
    inverse_std: Floats,
    weight: Floats,
    weight_grad: Floats,
    bias_grad: Floats,
    training: bool,
    out: Floats,
) -> None:
    start, stop = span(task, each, pixels)
    for pixel in range(start, stop):
        for c in range(0, channels, LANES):
            at, count = pixel * channels + c, channels - c
            result, scale = load(grad + at, count), load(inverse_std + c, count)
            if training:
                normal = (load(x + at, count) - load(mean + c, count)) * scale
                shared = load(bias_grad + c, count) + normal * load(weight_grad + c, count)
                result -= shared * (1 / pixels)
            store(out + at, result * (scale * load(weight + c, count)), count)


def _or_filled(vector: Array | None, channels: int, value: float) -> Array:
    return constant([value] * channels) if vector is None else contiguous(vector)


def _share_sums(pixels: int, channels: int) -> tuple[int, int, Array]:
    """Tasks, pixels for each, and room for their totals, which are a cost that limits the tasks."""
    enough = min(ceil_div(pixels, get_num_threads()), _FEWEST_PIXELS)
    each = max(share_rows(pixels, channels)[1], enough)
    tasks = ceil_div(pixels, each)
    return tasks, each, empty((tasks, 2, channels), _FLOAT64)


def forward(
    input: Array,
    weight: Array | None,
    bias: Array | None,
    running_mean: Array | None,
    running_var: Array | None,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Array, Array, Array] | None:
    channels = input.shape[1]
    if running_mean is None or running_var is None:
        running_mean, running_var = unused = empty((2, channels))
        clear(unused)
    in_one_piece = running_mean.flags.c_contiguous and running_var.flags.c_contiguous
    if channels > _MOST_CHANNELS or not in_one_piece:
        return None
    x, pixels = contiguous(channels_last(input)), input.size // channels
    moments, running = empty((3, channels)), _Running(running_mean, running_var, momentum)
    if training:
        tasks, each, parts = _share_sums(pixels, channels)
        _sum_moments(tasks, each, pixels, channels, x, parts)
        _finish_moments(1, tasks, pixels, channels, x, parts, eps, running, moments)
    else:
        _running_moments(1, channels, eps, running, moments)
    out = empty(x.shape)
    affine = _or_filled(weight, channels, 1), _or_filled(bias, channels, 0)
    tasks, each = share_rows(pixels, channels)
    with streaming(each * channels, x, out):
        _normalize(tasks, each, pixels, channels, x, moments, *affine, out)
    return channels_first(out), moments[0], moments[1]


def backward(
    grad: Array, input: Array, weight: Array | None, mean: Array, inverse_std: Array, training: bool
) -> tuple[Array, Array, Array] | None:
    channels = input.shape[1]
    if channels > _MOST_CHANNELS:
        return None
    grad, x = contiguous(channels_last(grad)), contiguous(channels_last(input))
    mean, inverse_std, pixels = contiguous(mean), contiguous(inverse_std), x.size // channels
    tasks, each, parts = _share_sums(pixels, channels)
    with streaming(each * channels, grad, x):
        _sum_grads(tasks, each, pixels, channels, grad, x, mean, parts)
    affine_grads = empty((channels,)), empty((channels,))
    _finish_grads(1, tasks, channels, parts, inverse_std, *affine_grads)
    out = empty(x.shape)
    vectors = mean, inverse_std, _or_filled(weight, channels, 1), *affine_grads
    _input_grad(*share_rows(pixels, channels), pixels, channels, grad, x, *vectors, training, out)
    return channels_first(out), *affine_grads
