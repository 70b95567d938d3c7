"""The kernels of batch norm and its gradients, on rows of channels, with sums in float64.

Note [Parts]
A block takes `width` neighbouring channels and one part of the rows, and its threads form lanes
that each take every so-manyth row. Both kernels first measure two sums for each channel, and then
apply them. With one part, a single launch does both. With several, a first launch leaves each
part's sums in `partial`, and a second adds those up and applies them.
"""

from __future__ import annotations

import cupy
from cupy import float32, float64, int32
from cupyx import jit

from reference_impl.backends.cuda.launch import (
    Constants,
    Doubles,
    Floats,
    Kernel,
    on_device,
)

THREADS = 512


@on_device
def _place(rows: int, channels: int, width: int, parts: int) -> tuple[int, int, int, int, int]:
    """This thread's channel and part, and its elements: the first, their distance and number."""
    thread, block = int32(jit.threadIdx.x), int32(jit.blockIdx.x)
    slabs, lanes = (channels + width - 1) // width, THREADS // width
    channel, part = block % slabs * width + thread % width, block // slabs
    each = (rows + parts - 1) // parts
    row, stop = part * each + thread // width, min(part * each + each, rows)
    count = (stop - row + lanes - 1) // lanes if channel < channels and row < stop else 0
    return channel, part, row * channels + channel, lanes * channels, count


@on_device
def _over_lanes(first: float, second: float, width: int) -> tuple[float, float]:
    """Two values, each summed over all the block's threads that have this thread's channel."""
    sums, thread = jit.shared_memory(float64, 2 * THREADS), int32(jit.threadIdx.x)
    sums[thread], sums[THREADS + thread] = first, second
    half = THREADS // 2
    while half >= width:
        jit.syncthreads()
        if thread < half:
            sums[thread] += sums[thread + half]
            sums[THREADS + thread] += sums[THREADS + thread + half]
        half //= 2
    jit.syncthreads()
    return sums[thread % width], sums[THREADS + thread % width]


@on_device
def _over_parts(
    partial: Doubles, channel: int, channels: int, width: int, parts: int
) -> tuple[float, float]:
    """This lane's share of the sums that the first launch left."""
    first, second = float64(0), float64(0)
    if channel < channels:
        for part in range(int32(jit.threadIdx.x) // width, parts, THREADS // width):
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
