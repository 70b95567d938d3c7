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
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import Doubles, Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.kernels import Array

MOST_CHANNELS = SCRATCH_FLOATS // 2 - LANES
_BLOCK_PIXELS = 256


@jitable
def _two_cleared_rows(scratch: Floats, channels: int) -> tuple[Floats, Floats]:
    pitch = ceil_div(channels, LANES) * LANES
    for index in range(0, 2 * pitch, LANES):
        store(scratch + index, 0, LANES)
    return scratch, scratch + pitch


@Kernel
def _sum_moments(
    task: int, scratch: Floats, each: int, pixels: int, channels: int, x: Floats, parts: Doubles
) -> None:
    """Sum the distances from the very first pixel, and their squares."""
    sums, squares = parts + 2 * task * channels, parts + (2 * task + 1) * channels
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


@jitable
def _add_up(parts: Doubles, count: int, width: int) -> None:
    for part in range(1, count):
        for index in range(width):
            parts[index] += parts[part * width + index]


@Kernel
def _finish_moments(
    task: int,
    _: Floats,
    count: int,
    pixels: int,
    channels: int,
    x: Floats,
    parts: Doubles,
    eps: float,
    mean: Floats,
    mean_rest: Floats,
    inverse_std: Floats,
    momentum: float,
    running_mean: Floats,
    running_var: Floats,
) -> None:
    _add_up(parts, count, 2 * channels)
    for c in range(channels):
        distance = parts[c] / pixels
        spread = parts[channels + c] - parts[c] * distance
        mean[c] = x[c] + distance
        mean_rest[c] = x[c] + distance - mean[c]
        inverse_std[c] = 1 / math.sqrt(spread / pixels + eps)
        running_mean[c] = momentum * mean[c] + (1 - momentum) * running_mean[c]
        running_var[c] = momentum * spread / (pixels - 1) + (1 - momentum) * running_var[c]


@Kernel
def _normalize(
    task: int,
    _: Floats,
    each: int,
    pixels: int,
    channels: int,
    x: Floats,
    mean: Floats,
    mean_rest: Floats,
    inverse_std: Floats,
    weight: Floats,
    bias: Floats,
    out: Floats,
) -> None:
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
    totals = parts + 2 * task * channels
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
            totals[c] += sums[c]
            totals[channels + c] += products[c]


@Kernel
def _finish_grads(
    task: int,
    _: Floats,
    count: int,
    channels: int,
    parts: Doubles,
    inverse_std: Floats,
    weight_grad: Floats,
    bias_grad: Floats,
) -> None:
    _add_up(parts, count, 2 * channels)
    for c in range(channels):
        bias_grad[c] = parts[c]
        weight_grad[c] = parts[channels + c] * inverse_std[c]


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
    return np.full(channels, value, np.float32) if vector is None else contiguous(vector)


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
    running = [
        np.zeros(channels, np.float32) if v is None else v for v in (running_mean, running_var)
    ]
    if channels > MOST_CHANNELS or not all(vector.flags.c_contiguous for vector in running):
        return None
    x, pixels = contiguous(channels_last(input)), input.size // channels
    tasks, each = share(pixels, channels)
    mean_rest = np.zeros(channels, np.float32)  # What rounding the mean to float32 leaves out.
    if training:
        parts = np.zeros((tasks, 2, channels))
        _sum_moments(tasks, each, pixels, channels, x, parts)
        if not np.isfinite(parts).all():
            return None  # The shifted sums cannot tell an infinite mean from a NaN.
        mean, inverse_std = empty((channels,)), empty((channels,))
        moments = mean, mean_rest, inverse_std
        _finish_moments(1, tasks, pixels, channels, x, parts, eps, *moments, momentum, *running)
    else:
        with np.errstate(all="ignore"):
            mean, inverse_std = running[0].copy(), 1 / np.sqrt(running[1] + np.float32(eps))
    out = empty(x.shape)
    affine = _or_filled(weight, channels, 1), _or_filled(bias, channels, 0)
    _normalize(tasks, each, pixels, channels, x, mean, mean_rest, inverse_std, *affine, out)
    return channels_first(out), mean, inverse_std


def backward(
    grad: Array, input: Array, weight: Array | None, mean: Array, inverse_std: Array, training: bool
) -> tuple[Array, Array, Array] | None:
    channels = input.shape[1]
    if channels > MOST_CHANNELS:
        return None
    grad, x = contiguous(channels_last(grad)), contiguous(channels_last(input))
    mean, inverse_std, pixels = contiguous(mean), contiguous(inverse_std), x.size // channels
    tasks, each = share(pixels, channels)
    parts = np.zeros((tasks, 2, channels))
    _sum_grads(tasks, each, pixels, channels, grad, x, mean, parts)
    affine_grads = empty((channels,)), empty((channels,))
    _finish_grads(1, tasks, channels, parts, inverse_std, *affine_grads)
    out = empty(x.shape)
    vectors = mean, inverse_std, _or_filled(weight, channels, 1), *affine_grads
    _input_grad(tasks, each, pixels, channels, grad, x, *vectors, training, out)
    return channels_first(out), *affine_grads
