"""Batch norm and its gradients, on rows of channels, with sums in float64.

Note [Parts]
A block takes `width` neighbouring channels and one part of the rows, and its threads form lanes
that each take every so-manyth row. Both kernels first measure two sums for each channel, and then
apply them. With one part, a single launch does both. With several, a first launch leaves each
part's sums in `partial`, and a second adds those up and applies them.
"""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import cupy
from cupy import float32, float64, int32
from cupyx import jit

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.launch import (
    Constants,
    Doubles,
    Floats,
    Kernel,
    ceil_div,
    on_device,
)
from reference_impl.backends.kernels import Array, Shape

_THREADS = 512
_SECTOR, _CACHE_LINE = 8, 32  # in floats: the least and the most that one access fetches
_MOST_ROWS_FOR_ONE_PART = 4096
_BLOCKS_FOR_ONE_PART = 128
_BLOCKS_FOR_SEVERAL = 396


@on_device
def _place(rows: int, channels: int, width: int, parts: int) -> tuple[int, int, int, int, int]:
    """This thread's channel and part, and its elements: the first, their distance and number."""
    thread, block = int32(jit.threadIdx.x), int32(jit.blockIdx.x)
    slabs, lanes = (channels + width - 1) // width, _THREADS // width
    channel, part = block % slabs * width + thread % width, block // slabs
    each = (rows + parts - 1) // parts
    row, stop = part * each + thread // width, min(part * each + each, rows)
    count = (stop - row + lanes - 1) // lanes if channel < channels and row < stop else 0
    return channel, part, row * channels + channel, lanes * channels, count


@on_device
def _over_lanes(first: float, second: float, width: int) -> tuple[float, float]:
    """Two values, each summed over all the block's threads that have this thread's channel."""
    sums, thread = jit.shared_memory(float64, 2 * _THREADS), int32(jit.threadIdx.x)
    sums[thread], sums[_THREADS + thread] = first, second
    half = _THREADS // 2
    while half >= width:
        jit.syncthreads()
        if thread < half:
            sums[thread] += sums[thread + half]
            sums[_THREADS + thread] += sums[_THREADS + thread + half]
        half //= 2
    jit.syncthreads()
    return sums[thread % width], sums[_THREADS + thread % width]


@on_device
def _over_parts(
    partial: Doubles, channel: int, channels: int, width: int, parts: int
) -> tuple[float, float]:
    """This lane's share of the sums that the first launch left."""
    first, second = float64(0), float64(0)
    if channel < channels:
        for part in range(int32(jit.threadIdx.x) // width, parts, _THREADS // width):
            first += partial[2 * (part * channels + channel)]
            second += partial[2 * (part * channels + channel) + 1]
    return first, second


@on_device
def _leave(partial: Doubles, place: int, width: int, first: float, second: float) -> None:
    if jit.threadIdx.x < width:
        partial[2 * place], partial[2 * place + 1] = first, second


@Kernel
def normalize(
    measures: bool,
    applies: bool,
    partial: Doubles,
    rows: int,
    channels: int,
    width: int,
    parts: int,
    input: Constants,
    out: Floats,
    weight: Constants,
    bias: Constants,
    saved_mean: Floats,
    saved_inverse_std: Floats,
    running_mean: Floats,
    running_var: Floats,
    tracks: bool,
    training: bool,
    momentum: float,
    eps: float,
) -> None:
    channel, part, start, step, count = _place(rows, channels, width, parts)
    # Measured from one of its own values, a channel's variance does not drown in its mean.
    origin = float64(input[min(channel, channels - 1)])
    origin = origin if origin - origin == 0 else float64(0)
    total, squares = float64(0), float64(0)
    if training and measures:
        for k in range(count):
            distance = float64(input[start + k * step]) - origin
            total += distance
            squares += distance * distance
    elif training:
        total, squares = _over_parts(partial, channel, channels, width, parts)
    total, squares = _over_lanes(total, squares, width)
    if channel < channels and not applies:
        _leave(partial, part * channels + channel, width, total, squares)
    elif channel < channels:
        if training:
            mean, variance = origin + total / rows, (squares - total * total / rows) / rows
            variance = float64(0) if variance < 0 else variance
        else:
            mean, variance = float64(running_mean[channel]), float64(running_var[channel])
        inverse_std = (
            float64(0) if training and variance + eps == 0 else 1 / cupy.sqrt(variance + eps)
        )
        center, scale, shift = float32(mean), float32(inverse_std * weight[channel]), bias[channel]
        for k in range(count):
            out[start + k * step] = (input[start + k * step] - center) * scale + shift
        if part == 0 and jit.threadIdx.x < width:
            saved_mean[channel], saved_inverse_std[channel] = center, float32(inverse_std)
            if tracks:
                unbiased, kept = variance * rows / (rows - 1), 1 - momentum
                running_mean[channel] = float32(kept * running_mean[channel] + momentum * mean)
                running_var[channel] = float32(kept * running_var[channel] + momentum * unbiased)


@Kernel
def differentiate(
    measures: bool,
    applies: bool,
    partial: Doubles,
    rows: int,
    channels: int,
    width: int,
    parts: int,
    grad: Constants,
    input: Constants,
    out: Floats,
    weight: Constants,
    saved_mean: Constants,
    saved_inverse_std: Constants,
    weight_grad: Floats,
    bias_grad: Floats,
    training: bool,
) -> None:
    channel, part, start, step, count = _place(rows, channels, width, parts)
    mean = saved_mean[min(channel, channels - 1)]
    total, moment = float64(0), float64(0)
    if measures:
        for k in range(count):
            upstream = float64(grad[start + k * step])
            total += upstream
            moment += upstream * float64(input[start + k * step] - mean)
    else:
        total, moment = _over_parts(partial, channel, channels, width, parts)
    total, moment = _over_lanes(total, moment, width)
    if channel < channels and not applies:
        _leave(partial, part * channels + channel, width, total, moment)
    elif channel < channels:
        inverse_std = saved_inverse_std[channel]
        scale, average = inverse_std * weight[channel], float32(total / rows)
        slope = float32(moment * inverse_std * inverse_std / rows)
        for k in range(count):
            own, centered = grad[start + k * step], input[start + k * step] - mean
            out[start + k * step] = (own - average - centered * slope if training else own) * scale
        if part == 0 and jit.threadIdx.x < width:
            weight_grad[channel], bias_grad[channel] = float32(moment * inverse_std), float32(total)


class _Plan(NamedTuple):
    batch: layout.Layout
    each_channel: layout.Layout
    blocks: int
    partial: layout.Layout | None
    division: tuple[int, int, int, int]  # rows, channels, width, parts

    def launch(self, kernel: Kernel, *arguments: Any) -> None:
        """See Note [Parts]."""
        if self.partial is None:
            kernel(self.blocks, _THREADS, True, True, 0, *self.division, *arguments)
            return
        partial = self.partial.empty()
        kernel(self.blocks, _THREADS, True, False, partial.data.ptr, *self.division, *arguments)
        kernel(self.blocks, _THREADS, False, True, partial.data.ptr, *self.division, *arguments)

    def filled(self, given: Array | None, default: float) -> Array:
        if given is None:
            return cupy.full(self.each_channel.shape, default, layout.FLOAT32)
        return self.each_channel.holding(given)


@lru_cache(maxsize=1024)
def _plan(shape: Shape) -> _Plan:
    channels, rows = shape[1], math.prod(shape) // shape[1]
    width, parts = _CACHE_LINE, 1
    if rows <= _MOST_ROWS_FOR_ONE_PART:
        while width > _SECTOR and channels < width * _BLOCKS_FOR_ONE_PART:
            width //= 2
    else:
        while width >= 2 * channels:
            width //= 2
        most = ceil_div(rows * width, 8 * _THREADS)
        parts = max(1, min(most, _BLOCKS_FOR_SEVERAL // ceil_div(channels, width)))
    return _Plan(
        layout.channels_last(shape),
        layout.row_major((channels,)),
        blocks=ceil_div(channels, width) * parts,
        partial=layout.scratch(16 * channels * parts) if parts > 1 else None,
        division=(rows, channels, width, parts),
    )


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
    """See `Kernels.batch_norm`."""
    plan = _plan(input.shape)
    vector, running = plan.each_channel, (0, 0, False)
    if running_mean is not None and running_var is not None:
        if not (vector.has(running_mean.strides) and vector.has(running_var.strides)):
            return None
        running = (running_mean.data.ptr, running_var.data.ptr, training)
    input, weight, bias = plan.batch.holding(input), plan.filled(weight, 1), plan.filled(bias, 0)
    out, mean, inverse_std = plan.batch.empty(), vector.empty(), vector.empty()
    plan.launch(
        normalize,
        *(input.data.ptr, out.data.ptr, weight.data.ptr, bias.data.ptr),
        *(mean.data.ptr, inverse_std.data.ptr, *running, training, momentum, eps),
    )
    return out, mean, inverse_std


def backward(
    grad: Array, input: Array, weight: Array | None, mean: Array, inverse_std: Array, training: bool
) -> tuple[Array, Array, Array]:
    """See `Kernels.batch_norm_grads`."""
    plan = _plan(input.shape)
    batch, vector = plan.batch, plan.each_channel
    grad, input, weight = batch.holding(grad), batch.holding(input), plan.filled(weight, 1)
    out, weight_grad, bias_grad = batch.empty(), vector.empty(), vector.empty()
    plan.launch(
        differentiate,
        *(grad.data.ptr, input.data.ptr, out.data.ptr, weight.data.ptr),
        *(mean.data.ptr, inverse_std.data.ptr, weight_grad.data.ptr, bias_grad.data.ptr, training),
    )
    return out, weight_grad, bias_grad
