"""Batch norm: how its work is divided among blocks, and the launches. See Note [Parts]."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Any, NamedTuple

import cupy

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.batch_norm_kernels import THREADS, differentiate, normalize
from reference_impl.backends.cuda.launch import Kernel, ceil_div
from reference_impl.backends.kernels import Array, Shape

_SECTOR, _CACHE_LINE = 8, 32  # in floats: the least and the most that one access fetches
_MOST_ROWS_FOR_ONE_PART = 4096
_BLOCKS_FOR_ONE_PART = 128
_BLOCKS_FOR_SEVERAL = 396


class _Plan(NamedTuple):
    batch: layout.Layout
    each_channel: layout.Layout
    blocks: int
    partial: layout.Layout | None
    division: tuple[int, int, int, int]  # rows, channels, width, parts

    def launch(self, kernel: Kernel, *arguments: Any) -> None:
        """See Note [Parts]."""
        if self.partial is None:
            kernel(self.blocks, THREADS, True, True, 0, *self.division, *arguments)
            return
        partial = self.partial.empty()
        kernel(self.blocks, THREADS, True, False, partial.data.ptr, *self.division, *arguments)
        kernel(self.blocks, THREADS, False, True, partial.data.ptr, *self.division, *arguments)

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
        most = ceil_div(rows * width, 8 * THREADS)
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
