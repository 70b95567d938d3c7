"""One step of SGD with momentum, for many parameters in each launch."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from cupy import float32, int32
from cupyx import jit

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.filters import transposed
from reference_impl.backends.cuda.launch import (
    SEVERAL,
    Kernel,
    SeveralFloats,
    SeveralInts,
    ceil_div,
)
from reference_impl.backends.kernels import Array, Shape

_THREADS = 256
_EACH_BLOCK = 4 * _THREADS
_SEARCH_FROM = 1 << (SEVERAL.bit_length() - 1)


@Kernel
def update(
    parameters: SeveralFloats,
    grads: SeveralFloats,
    velocities: SeveralFloats,
    sizes: SeveralInts,
    channels: SeveralInts,
    taps: SeveralInts,
    first_blocks: SeveralInts,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
) -> None:
    block, n, leap = int32(jit.blockIdx.x), 0, _SEARCH_FROM
    while leap > 0:
        if n + leap < SEVERAL and first_blocks[n + leap] <= block:
            n += leap
        leap //= 2
    start = (block - first_blocks[n]) * _EACH_BLOCK
    for index in range(
        start + int32(jit.threadIdx.x), min(start + _EACH_BLOCK, sizes[n]), _THREADS
    ):
        value, speed = parameters[n][index], velocities[n][index] * float32(momentum)
        slope = grads[n][index if taps[n] == 1 else transposed(index, channels[n], taps[n])]
        if weight_decay != 0:
            slope += value * float32(weight_decay)
        speed += slope * float32(1 - dampening)
        direction = slope + speed * float32(momentum) if nesterov else speed
        parameters[n][index], velocities[n][index] = value - float32(lr) * direction, speed


@lru_cache(maxsize=4096)
def _reading(shape: Shape, strides: Shape) -> tuple[int, int, int] | None:
    """A gradient's size, channels and taps, if the kernel can read it where it lies."""
    if layout.row_major(shape).has(strides):
        return math.prod(shape), 1, 1
    if len(shape) > 2 and layout.channels_last(shape).has(strides):
        return math.prod(shape), shape[1], math.prod(shape[2:])
    return None


def steps(
    parameters: Sequence[Array], grads: Sequence[Array], velocities: Sequence[Array], *settings: Any
) -> None:
    """See `Kernels.sgd_steps`. The parameters and velocities are contiguous."""
    rows, copies = [], []
    for parameter, grad, velocity in zip(parameters, grads, velocities, strict=True):
        if (reading := _reading(grad.shape, grad.strides)) is None:
            copies.append(grad := grad.copy("C"))
            reading = grad.size, 1, 1
        rows.append((parameter.data.ptr, grad.data.ptr, velocity.data.ptr, *reading))
    rows += [(0,) * 6] * (-len(rows) % SEVERAL)
    for start in range(0, len(rows), SEVERAL):
        columns = list(zip(*rows[start : start + SEVERAL], strict=True))
        blocks = [ceil_div(size, _EACH_BLOCK) for size in columns[3]]
        *first_blocks, total = itertools.accumulate(blocks, initial=0)
        update(total, _THREADS, *itertools.chain(*columns), *first_blocks, *settings)
