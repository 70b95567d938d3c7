"""Batch normalization."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast, queue_clone, quietly
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, OUT, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.writes import end_write
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.settings import as_real, require_flag, require_floating
from reference_impl._ops.windows import in_format_of
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array

_PER_CHANNEL = ("weight", "bias", "running_mean", "running_var")


def _other_dims(ndim: int) -> tuple[int, ...]:
    return (0, *range(2, ndim))


def _channel_shape(ndim: int) -> tuple[int, ...]:
    """The shape in which one value for each channel broadcasts against a batch."""
    return (-1,) + (1,) * (ndim - 2)


def _normalize(
    xp: Any,
    input: Array,
    weight: Array | None,
    bias: Array | None,
    running_mean: Array,
    running_var: Array,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Array, Array, Array]:
    """The plain definition of the `batch_norm` kernel. Its sums are long, so it uses float64."""
    dtype, shape = dtypes.ALL[input.dtype], _channel_shape(input.ndim)
    values = input.astype(xp.float64)
    if training:
        mean, variance = values.mean(_other_dims(input.ndim)), values.var(_other_dims(input.ndim))
        if running_mean is not None:
            count = input.size // len(mean)
            for running, seen in (
                (running_mean, mean),
                (running_var, variance * count / (count - 1)),
            ):
                running[...] = (1 - momentum) * running.astype(xp.float64) + momentum * seen
    else:
        mean, variance = running_mean.astype(xp.float64), running_var.astype(xp.float64)
    inverse_std = 1 / xp.sqrt(variance + eps)
    if training and not eps:
        inverse_std[variance == 0] = 0
    values -= mean.reshape(shape)
    values *= (inverse_std if weight is None else inverse_std * weight).reshape(shape)
    if bias is not None:
        values += bias.reshape(shape)
    wide = dtypes.widened(dtype)
    return cast(xp, values, dtype), cast(xp, mean, wide), cast(xp, inverse_std, wide)


_BATCH_NORM = Derivative("batch_norm", {})


@_BATCH_NORM.gradient("input", "weight", "bias")
def _gradients(
    grad: Tensor,
    input: Tensor,
    weight: Tensor | None,
    mean: Array,
    inverse_std: Array,
    training: bool,
    eps: float,
) -> list[Tensor]:
    backend = input._backend
    if not MODE.recording:
        scale = None if weight is None else weight._buffer
        fused = backend.kernels.queued.batch_norm_grads(
            grad._buffer, input._buffer, scale, mean, inverse_std, training
        )
        if fused is not None:
            return [wrap(array, backend) for array in fused]
    return _plain_gradients(grad, input, weight, (mean, inverse_std), training, eps)


def _plain_gradients(
    grad: Tensor,
    input: Tensor,
    weight: Tensor | None,
    statistics: tuple[Array, Array],
    training: bool,
    eps: float,
) -> list[Tensor]:
    dims, shape = _other_dims(input.ndim), _channel_shape(input.ndim)
    wide = dtypes.widened(input.dtype)
    grad, input = converted(grad, wide), converted(input, wide)
    if training and MODE.recording:  # second gradients also flow through the statistics
        centered = input - input.mean(dims).view(shape)
        inverse_std = ((centered * centered).mean(dims) + eps).rsqrt()
    else:
        mean, inverse_std = (wrap(ready(array).copy(), input._backend) for array in statistics)
        centered = input - mean.view(shape)
    bias_grad = grad.sum(dims)
    weight_grad = (grad * centered).sum(dims) * inverse_std
    if training:
        count = input.numel() // input.shape[1]
        slope = weight_grad * inverse_std / count
        grad = grad - (bias_grad / count).view(shape) - centered * slope.view(shape)
    scale = inverse_std if weight is None else inverse_std * weight
    return [grad * scale.view(shape), weight_grad, bias_grad]


def _checked_arrays(input: Tensor, per_channel: Sequence[Tensor | None]) -> list[Array | None]:
    shape, backend, dtype = input._buffer.shape[1:2], input._backend, None
    arrays: list[Array | None] = []
    for tensor in per_channel:
        if not isinstance(tensor, Tensor):
            if tensor is not None:
                require_tensor("batch_norm", _PER_CHANNEL[len(arrays)], tensor)
            arrays.append(None)
            continue
        if tensor._backend is not backend:
            raise mixed_devices("batch_norm", backend, tensor._backend)
        if dtype is None:  # half inputs may have float32 parameters, but then all of them must be
            dtype = input.dtype if tensor.dtype is input.dtype else dtypes.widened(input.dtype)
        if tensor._buffer.shape != shape or tensor.dtype is not dtype:
            raise RuntimeError(
                f"batch_norm: {_PER_CHANNEL[len(arrays)]} must have shape {list(shape)} and "
                f"{dtype}, but has {tensor._describe()}"
            )
        arrays.append(tensor._buffer)
    return arrays


def _check_running(mean: Tensor | None, variance: Tensor | None, training: bool) -> None:
    if mean is not None and variance is not None:
        if (mean.requires_grad or variance.requires_grad) and MODE.recording:
            raise RuntimeError("batch_norm: the running statistics cannot require grad")
    elif not training:
        raise RuntimeError("batch_norm: evaluation needs running_mean and running_var")
    elif mean is not variance:
        raise ValueError("batch_norm: running_mean and running_var must be given together")


def statistics_dtype(input: Tensor, *parameters: Tensor | None) -> DType:
    """The dtype of a norm's parameters, which for a half input may be float32."""
    return next((each.dtype for each in parameters if isinstance(each, Tensor)), input.dtype)


def count_batch(count: Tensor) -> None:
    """Add one to a module's count of batches, which has no use for promotion or history."""
    array = count._array
    if count._backend.kernels.increment(array) is None:
        array += 1
    end_write(count)


def _of_empty(input: Tensor, weight: Tensor | None, bias: Tensor | None) -> Tensor:
    """An empty result that still gives the parameters gradients, of zero."""
    result = input.clone() if weight is None else input * weight[0]
    return result if bias is None else result + bias[0]


def _standardized(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Tensor, Array, Array]:
    """The result, and the means and inverse standard deviations that it used."""
    if input._buffer.ndim < 2:
        raise RuntimeError(
            f"batch_norm: the shape {list(input.shape)} has no dimension of channels"
        )
    arrays = _checked_arrays(input, (weight, bias, running_mean, running_var))
    _check_running(running_mean, running_var, training)
    require_floating("batch_norm", input.dtype)
    backend = input._backend
    call: tuple[Any, ...] = (input._buffer, *arrays, training, momentum, eps)
    computed = backend.kernels.queued.batch_norm(*call)
    if computed is None:
        computed = quietly(_normalize, backend.xp, *map(ready, call))
    result = in_format_of(wrap(computed[0], backend), input)
    if MODE.recording:
        values = {"input": input, "weight": weight, "bias": bias, "training": training, "eps": eps}
        values["mean"], values["inverse_std"] = computed[1:]
        _BATCH_NORM.record(result, values)
    return result, computed[1], computed[2]


@op(FUNCTION)
def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """Standardize each channel: in training by the batch's statistics, which it also tracks."""
    require_flag("batch_norm", "training", training)
    momentum, eps = as_real("batch_norm", momentum), as_real("batch_norm", eps)
    if not input._buffer.size:
        return _of_empty(input, weight, bias)
    return _standardized(input, weight, bias, running_mean, running_var, training, momentum, eps)[0]


@op(FUNCTION, OUT)
def native_batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`batch_norm`, with the batch's means and inverse standard deviations: empty in evaluation."""
    require_flag("native_batch_norm", "training", training)
    settings = training, as_real("native_batch_norm", momentum), as_real("native_batch_norm", eps)
    per_channel = weight, bias, running_mean, running_var
    dtype = statistics_dtype(input, *per_channel)
    if not input._buffer.size:
        if training:
            raise RuntimeError(f"native_batch_norm: the batch {list(input.shape)} is empty")
        result = _of_empty(input, weight, bias)
    else:
        result, *used = _standardized(input, *per_channel, *settings)
    if not training:
        return result, input.new_empty(0, dtype=dtype), input.new_empty(0, dtype=dtype)
    mean, inverse_std = (
        wrap(queue_clone(input._backend, each, dtype), input._backend) for each in used
    )
    return result, mean, inverse_std


@op(FUNCTION)
def batch_norm_update_stats(
    input: Tensor, running_mean: Tensor | None, running_var: Tensor | None, momentum: float
) -> tuple[Tensor, Tensor]:
    """Each channel's mean and biased variance. It moves the running statistics as training does."""
    momentum = as_real("batch_norm_update_stats", momentum)
    if input.ndim < 2 or not input._buffer.size:
        raise RuntimeError(
            f"batch_norm_update_stats: {list(input.shape)} has no channels to measure"
        )
    require_floating("batch_norm_update_stats", input.dtype)
    _checked_arrays(input, (None, None, running_mean, running_var))
    values, dims = converted(input.detach(), dtypes.widened(input.dtype)), _other_dims(input.ndim)
    mean, variance = values.mean(dims), values.var(dims, correction=0)
    count = input.numel() // input.shape[1]
    for running, seen in ((running_mean, mean), (running_var, variance * count / (count - 1))):
        if running is not None:
            running.data.copy_(running.detach().to(seen.dtype) * (1 - momentum) + seen * momentum)
    dtype = statistics_dtype(input, running_mean, running_var)
    return converted(mean, dtype), converted(variance, dtype)


@op(FUNCTIONAL, name="batch_norm")
def batch_norm_functional(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Standardize each channel: in training by the batch's statistics, which it also tracks."""
    shape = input._buffer.shape
    if training and shape and shape[0] * math.prod(shape[2:]) == 1:
        raise ValueError(
            f"batch_norm: training needs several values for each channel, "
            f"but the shape {list(shape)} has one"
        )
    if eps < 0 or (training and eps == 0):
        raise ValueError(f"batch_norm: eps must be positive, or zero in evaluation, but is {eps}")
    return batch_norm(
        input, weight, bias, running_mean, running_var, training, momentum, eps, False
    )
