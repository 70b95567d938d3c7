"""Batch normalization: each way, one pass to sum over the pixels and one to apply the result.

Arrays are read as (pixels, channels). Blocks of pixels are summed in float32 and combined in
float64. The mean is always subtracted first, so that a large one costs no accuracy.
"""

from __future__ import annotations

import math

import numpy as np

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.memory import FLOAT32, empty
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import Doubles, Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array

_MOST_CHANNELS = SCRATCH_FLOATS // 2 - LANES
_BLOCK_PIXELS = 256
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
        for pixel in range(length):  # Welford's update, about the block's own first pixel.
            row, weight = origin + pixel * channels, 1 / (pixel + 1)
            for c in range(0, channels, LANES):
                value = load(row + c, channels - c) - load(origin + c, channels - c)
                mean = load(means + c, LANES)
                change = value - mean
                mean += change * weight
                store(means + c, mean, LANES)
                store(spreads + c, load(spreads + c, LANES) + change * (value - mean), LANES)
        for c in range(channels):
            distance = np.float64(origin[c]) - x[c] + means[c]
            sums[c] += length * distance
            squares[c] += length * distance * distance + spreads[c]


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
    momentum: float,
    running_mean: Floats,
    running_var: Floats,
    moments: Floats,
) -> None:
    """Write three rows: the mean, the inverse deviation, and what rounding took from the mean.

    If a sum is not finite, write only a NaN: shifted sums cannot tell an infinite mean from a NaN.
    """
    sums, squares = _all_totals(parts, tasks, channels)
    for c in range(channels):
        if not math.isfinite(squares[c]):
            moments[0] = math.nan
            return
    for c in range(channels):
        distance = sums[c] / pixels
        mean, spread = x[c] + distance, squares[c] - sums[c] * distance
        moments[c] = mean
        moments[channels + c] = 1 / math.sqrt(spread / pixels + eps)
        moments[2 * channels + c] = mean - np.float32(mean)
        sums[c], squares[c] = mean, spread / (pixels - 1)
    for c in range(channels):
        running_mean[c] = momentum * sums[c] + (1 - momentum) * running_mean[c]
        running_var[c] = momentum * squares[c] + (1 - momentum) * running_var[c]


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
    return np.full(channels, value, FLOAT32) if vector is None else contiguous(vector)


def _share_sums(pixels: int, channels: int) -> tuple[int, int, Array]:
    """Tasks, pixels for each, and room for their totals, which are a cost that limits the tasks."""
    enough = min(ceil_div(pixels, get_num_threads()), _BLOCK_PIXELS)
    each = max(share(pixels, channels)[1], enough)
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
        running_mean, running_var = np.zeros((2, channels), FLOAT32)
    in_one_piece = running_mean.flags.c_contiguous and running_var.flags.c_contiguous
    if channels > _MOST_CHANNELS or not in_one_piece:
        return None
    x, pixels = contiguous(channels_last(input)), input.size // channels
    moments = np.zeros((3, channels), FLOAT32)
    if training:
        tasks, each, parts = _share_sums(pixels, channels)
        _sum_moments(tasks, each, pixels, channels, x, parts)
        running = momentum, running_mean, running_var
        _finish_moments(1, tasks, pixels, channels, x, parts, eps, *running, moments)
        if math.isnan(moments[0, 0]):
            return None
    else:
        with np.errstate(all="ignore"):
            moments[0], moments[1] = running_mean, 1 / np.sqrt(running_var + eps)
    out = empty(x.shape)
    affine = _or_filled(weight, channels, 1), _or_filled(bias, channels, 0)
    _normalize(*share(pixels, channels), pixels, channels, x, moments, *affine, out)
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
    _sum_grads(tasks, each, pixels, channels, grad, x, mean, parts)
    affine_grads = empty((channels,)), empty((channels,))
    _finish_grads(1, tasks, channels, parts, inverse_std, *affine_grads)
    out = empty(x.shape)
    vectors = mean, inverse_std, _or_filled(weight, channels, 1), *affine_grads
    _input_grad(*share(pixels, channels), pixels, channels, grad, x, *vectors, training, out)
    return channels_first(out), *affine_grads
