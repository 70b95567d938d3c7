"""Batch norm and its gradients, by cuDNN, with the channels innermost."""

from __future__ import annotations

import math

import cupy

from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.cudnn import CUDNN, Descriptor, describe_batch
from reference_impl.backends.cuda.library import ONE_AND_ZERO
from reference_impl.backends.kernels import Array

_SPATIAL = 1  # statistics over the batch and all of space


def _describe(input: Array) -> tuple[Descriptor, Descriptor]:
    """The descriptors of the batch, and of one value for each channel."""
    samples, channels, *space = input.shape
    batch = describe_batch((samples, channels, math.prod(space), 1), input.dtype)
    return batch, describe_batch((1, channels, 1, 1), input.dtype)


def _for_each_channel(given: Array | None, default: float, input: Array) -> Array:
    if given is None:
        return cupy.full(input.shape[1], default, input.dtype)
    return layout.dense_in((0,), given)


def _pointer(array: Array | None) -> int | None:
    return None if array is None else array.data.ptr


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
    given = [array for array in (running_mean, running_var) if array is not None]
    if len(given) == 1 or not all(array.flags.c_contiguous for array in given):
        return None
    order = layout.channels_last(input.ndim)
    input, out = layout.dense_in(order, input), layout.empty_in(order, input.shape, input.dtype)
    weight, bias = _for_each_channel(weight, 1, input), _for_each_channel(bias, 0, input)
    batch, channels = _describe(input)
    common = (
        *(CUDNN.handle(), _SPATIAL, *ONE_AND_ZERO[input.dtype]),
        *(batch, input.data.ptr, batch, out.data.ptr, channels, weight.data.ptr, bias.data.ptr),
    )
    running = (_pointer(running_mean), _pointer(running_var))
    if not training:
        CUDNN.call("BatchNormalizationForwardInference", *common, *running, eps)
        return out, given[0].copy(), 1 / cupy.sqrt(given[1] + eps)
    mean, inverse_std = cupy.empty_like(weight), cupy.empty_like(weight)
    saved = (mean.data.ptr, inverse_std.data.ptr)
    CUDNN.call("BatchNormalizationForwardTraining", *common, momentum, *running, eps, *saved)
    return out, mean, inverse_std


def backward(
    grad: Array, input: Array, weight: Array | None, mean: Array, inverse_std: Array
) -> tuple[Array, Array, Array]:
    """The gradients for the input, weight and bias of a call in training."""
    order = layout.channels_last(input.ndim)
    grad, input = layout.dense_in(order, grad), layout.dense_in(order, input)
    weight = _for_each_channel(weight, 1, input)
    out = layout.empty_in(order, input.shape, input.dtype)
    weight_grad, bias_grad = cupy.empty_like(weight), cupy.empty_like(weight)
    batch, channels = _describe(input)
    unused_eps = 0.0  # it is part of the saved statistics
    CUDNN.call(
        "BatchNormalizationBackward",
        *(CUDNN.handle(), _SPATIAL, *ONE_AND_ZERO[input.dtype] * 2),
        *(batch, input.data.ptr, batch, grad.data.ptr, batch, out.data.ptr),
        *(channels, weight.data.ptr, weight_grad.data.ptr, bias_grad.data.ptr),
        *(unused_eps, mean.data.ptr, inverse_std.data.ptr),
    )
    return out, weight_grad, bias_grad
