"""Norms over some of a sample's channels: a group of them, each one, or each one's neighbours."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.average_pooling import avg_pool2d
from reference_impl._ops.batch_norm import batch_norm, statistics_dtype
from reference_impl._ops.copying import converted
from reference_impl._ops.fusing import are_on, buffers, retraced_grads
from reference_impl._ops.layer_norm import check_parameters, layer_norm_functional, moments
from reference_impl._ops.matrices import tied
from reference_impl._ops.padding import constant_pad_nd
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_real, require_flag, require_floating
from reference_impl._ops.windows import with_format_of


def _check_has_channels(name: str, input: Tensor, error: type[Exception] = RuntimeError) -> None:
    if input.ndim < 2:
        raise error(f"{name}: the shape {list(input.shape)} has no dimension of channels")


def _grouped(input: Tensor, groups: int) -> Tensor:
    """The input in the shape (batch, groups, elements)."""
    return input.reshape(len(input), groups, math.prod(input.shape[1:]) // groups)


def _by_groups(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    rows = _grouped(input, groups)
    result = layer_norm_functional(rows, rows._buffer.shape[2:], eps=eps).view(input.shape)
    per_channel = input.shape[1], *[1] * (input.ndim - 2)
    if weight is not None and bias is not None:
        return bias.view(per_channel).addcmul(result, weight.view(per_channel))
    if weight is not None:
        return result * weight.view(per_channel)
    return result if bias is None else result + bias.view(per_channel)


_FUSED = Derivative("group_norm", {})


def _fused(
    input: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor | None:
    """`_by_groups` in one kernel."""
    backend = input._backend
    if not are_on(backend, weight, bias):
        return None
    values, scale, shift = buffers(input, weight, bias)
    array = backend.kernels.queued.group_norm(values, scale, shift, groups, eps)
    if array is None:
        return None
    result = wrap(array, backend)
    if MODE.recording:
        named = {"input": input, "weight": weight, "bias": bias, "groups": groups, "eps": eps}
        _FUSED.record(result, named)
    return result


@_FUSED.gradient("input", "weight", "bias")
def _fused_grads(
    grad: Tensor,
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    groups: int,
    eps: float,
    needs: Sequence[bool],
) -> Sequence[Tensor | None]:
    backend = input._backend
    call: tuple[Any, ...] = (*buffers(grad, input, weight), groups, eps)
    fused = None if MODE.recording else backend.kernels.queued.group_norm_grads(*call)
    if fused is not None:
        return [wrap(array, backend) for array in fused]
    plain = partial(_by_groups, groups=groups, eps=eps)
    return retraced_grads(lambda *own: [plain(*own)], (input, weight, bias), [grad], needs)


@op(FUNCTION)
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enabled: bool = True,
) -> Tensor:
    """Standardize each group of a sample's channels, then scale and shift each channel.

    >>> torch.group_norm(torch.tensor([[1.0, 5.0, 30.0, 10.0]]), 2)
    tensor([[-1.0000,  1.0000,  1.0000, -1.0000]])
    """
    require_flag("group_norm", "cudnn_enabled", cudnn_enabled)
    _check_has_channels("group_norm", input, IndexError)
    groups, channels = as_int("group_norm", num_groups), input.shape[1]
    if groups < 1 or channels % groups:
        raise RuntimeError(f"group_norm: {channels} channels do not form {groups} groups")
    check_parameters("group_norm", input, (channels,), weight=weight, bias=bias)
    require_floating("group_norm", input.dtype)
    call = widened(input), weight, bias, groups, as_real("group_norm", eps)
    if (result := _fused(*call)) is None:
        result = _by_groups(*call)
    return with_format_of(converted(result, input.dtype), input)


@op(FUNCTIONAL, name="group_norm")
def group_norm_functional(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """Standardize each group of a sample's channels, then scale and shift each channel."""
    _check_has_channels("group_norm", input)
    if len(input) * input.shape[1] // num_groups * math.prod(input.shape[2:]) == 1:
        raise ValueError(f"group_norm: the shape {list(input.shape)} has one value for each group")
    return group_norm(input, num_groups, weight, bias, eps)


@op(FUNCTION)
def native_group_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    N: int,
    C: int,
    HxW: int,
    group: int,
    eps: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`group_norm` of the input seen as (N, C, HxW), with its means and inverse deviations."""
    batch = input if input.shape[:2] == (N, C) else input.reshape(N, C, HxW)
    if input.numel() != N * C * HxW:
        raise RuntimeError(f"native_group_norm: {list(input.shape)} is not {[N, C, HxW]}")
    result = group_norm(batch, group, weight, bias, eps).view(input.shape)
    dtype = statistics_dtype(input, weight, bias)
    mean, inverse_std = moments(_grouped(batch, group), (2,), eps, dtype)
    if not C * HxW:  # torch's mean of nothing
        mean = mean.nan_to_num()
    return result, tied(mean.squeeze(2), result), tied(inverse_std.squeeze(2), result)


def _for_each_sample(parameter: str, tensor: Tensor | None, samples: int) -> Tensor | None:
    if tensor is None:
        return None
    require_tensor("instance_norm", parameter, tensor)
    return tensor.repeat(samples)


@op(FUNCTION)
def instance_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """`batch_norm` of each sample by itself. The running statistics move by the samples' mean."""
    if not use_input_stats and (running_mean is None or running_var is None):
        raise RuntimeError("instance_norm: use_input_stats=False needs both running statistics")
    _check_has_channels("instance_norm", input, IndexError)
    samples, channels, *space = input.shape
    if running_mean is running_var is None and input.numel() and as_real("instance_norm", eps) > 0:
        return group_norm(input.contiguous(), channels, weight, bias, eps, cudnn_enabled)
    weight = _for_each_sample("weight", weight, samples)
    bias = _for_each_sample("bias", bias, samples)
    means = _for_each_sample("running_mean", running_mean, samples)
    variances = _for_each_sample("running_var", running_var, samples)
    as_one = input.contiguous().view(1, samples * channels, *space)
    settings = use_input_stats, momentum, eps, cudnn_enabled
    result = batch_norm(as_one, weight, bias, means, variances, *settings)
    for running, each in ((running_mean, means), (running_var, variances)):
        if use_input_stats and running is not None and each is not None:
            running.data.copy_(each.detach().view(samples, channels).mean(0))
    return result.view(input.shape)


@op(FUNCTIONAL, name="instance_norm")
def instance_norm_functional(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Standardize each channel of each sample, by its own statistics or by the running ones."""
    if use_input_stats and math.prod(input.shape[2:]) == 1:
        raise ValueError(f"instance_norm: the shape {list(input.shape)} has one value per channel")
    settings = use_input_stats, momentum, eps, False
    return instance_norm(input, weight, bias, running_mean, running_var, *settings)


@op(FUNCTIONAL)
def local_response_norm(
    input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> Tensor:
    """Divide by `(k + alpha * m) ** beta`, where m is the mean square of `size` near channels."""
    if input.ndim < 3:
        raise ValueError(f"local_response_norm: needs three dimensions, not {list(input.shape)}")
    if not input.numel():
        return input
    squares = (input * input).flatten(2).unsqueeze(1)
    padded = constant_pad_nd(squares, (0, 0, size // 2, (size - 1) // 2))
    means = avg_pool2d(padded, (size, 1), stride=1).view(input.shape)
    return input / (means * alpha + k).pow(beta)
