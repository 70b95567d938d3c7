"""Layer normalization, and its variant that does not centre."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Ints, Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.primitive import primitive
from reference_impl._graph.modes import MODE
from reference_impl._ops.batch_norm import statistics_dtype
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_real, require_flag, require_floating
from reference_impl.backends.kernels import Array


def _last_dims(ndim: int, shape: Shape) -> Shape:
    return tuple(range(ndim - len(shape), ndim))


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.layer_norm(*call))
def _layer_norm(
    xp: Any, input: Array, weight: Array | None, bias: Array | None, shape: Shape, eps: float
) -> Array:
    """Its sums are long, so it uses float64."""
    dims, count = _last_dims(input.ndim, shape), math.prod(shape)
    values = input.astype(xp.float64)
    # Measuring from the first value makes equal values give exactly zero.
    values -= values[(..., *[slice(1)] * len(shape))].copy()
    values -= values.sum(dims, keepdims=True) / count
    values /= xp.sqrt((values * values).sum(dims, keepdims=True) / count + eps)
    if weight is not None:
        values *= weight
    if bias is not None:
        values += bias
    return values.astype(input.dtype)


@_layer_norm.gradient("input", "weight", "bias")
def _gradients(
    grad: Tensor, input: Tensor, weight: Tensor | None, shape: Shape, eps: float
) -> Sequence[Tensor]:
    backend = input._backend
    grad, input = widened(grad), widened(input)
    weight = None if weight is None else widened(weight)
    if not MODE.recording:
        scale = None if weight is None else weight._buffer
        fused = backend.kernels.queued.layer_norm_grads(
            grad._buffer, input._buffer, scale, shape, eps
        )
        if fused is not None:
            return [wrap(array, backend) for array in fused]
    dims = _last_dims(input.ndim, shape)
    centered = input - input.mean(dims, keepdim=True)
    inverse_std = ((centered * centered).mean(dims, keepdim=True) + eps).rsqrt()
    standard = centered * inverse_std
    weighted = grad if weight is None else grad * weight
    slope = (weighted * standard).mean(dims, keepdim=True)
    excess = weighted - weighted.mean(dims, keepdim=True) - standard * slope
    return (excess * inverse_std).contiguous(), grad * standard, grad


def check_parameters(name: str, input: Tensor, shape: Shape, **parameters: Tensor | None) -> None:
    """Refuse a scale or a shift that does not have this shape, or does not suit the input."""
    dtype = None
    for parameter, tensor in parameters.items():
        if tensor is None:
            continue
        require_tensor(name, parameter, tensor)
        if dtype is None:  # half inputs may have float32 parameters, but then both must be
            dtype = input.dtype if tensor.dtype is input.dtype else dtypes.widened(input.dtype)
        if tensor._buffer.shape != shape or tensor.dtype is not dtype:
            raise RuntimeError(
                f"{name}: {parameter} must have shape {list(shape)} and {dtype}, "
                f"but has {tensor._describe()}"
            )


def _check_shape(name: str, input: Tensor, shape: Shape) -> None:
    if not shape or input._buffer.shape[-len(shape) :] != shape:
        raise RuntimeError(
            f"{name}: {list(shape)} is not one or more of the last sizes of {list(input.shape)}"
        )


def moments(input: Tensor, dims: Shape, eps: float, dtype: DType) -> tuple[Tensor, Tensor]:
    """The means and inverse standard deviations that a `native_` norm reports."""
    values = widened(input)
    mean = values.mean(dims, keepdim=True)
    variance = values.var(dims, correction=0, keepdim=True) if values.numel() else mean
    return mean.to(dtype), (variance + eps).rsqrt().to(dtype)


@op(FUNCTIONAL, name="layer_norm")
def layer_norm_functional(
    input: Tensor,
    normalized_shape: Ints,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """Standardize over the last dimensions, which have `normalized_shape`, then scale and shift.

    >>> torch.nn.functional.layer_norm(torch.tensor([1.0, 5.0]), [2])
    tensor([-1.0000,  1.0000])
    """
    shape, eps = normalized_shape, as_real("layer_norm", eps)
    _check_shape("layer_norm", input, shape)
    check_parameters("layer_norm", input, shape, weight=weight, bias=bias)
    require_floating("layer_norm", input.dtype)
    return _layer_norm(input, weight, bias, shape, eps)


@op(FUNCTION)
def layer_norm(
    input: Tensor,
    normalized_shape: Ints,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
    cudnn_enable: bool = True,
) -> Tensor:
    """Standardize over the last dimensions, which have `normalized_shape`, then scale and shift."""
    require_flag("layer_norm", "cudnn_enable", cudnn_enable)
    return layer_norm_functional(input, normalized_shape, weight, bias, eps)


@op(FUNCTION)
def native_layer_norm(
    input: Tensor, normalized_shape: Ints, weight: Tensor | None, bias: Tensor | None, eps: float
) -> tuple[Tensor, Tensor, Tensor]:
    """`layer_norm`, and the means and inverse standard deviations that it used."""
    result = layer_norm_functional(input, normalized_shape, weight, bias, eps)
    dims = _last_dims(input.ndim, normalized_shape)
    return result, *moments(input.detach(), dims, eps, statistics_dtype(input, weight, bias))


@op(FUNCTION, FUNCTIONAL)
def rms_norm(
    input: Tensor, normalized_shape: Ints, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """Divide by the root mean square over the last dimensions, then scale.

    >>> torch.rms_norm(torch.tensor([1.0, -7.0]), [2])
    tensor([ 0.2000, -1.4000])
    """
    if weight is not None:
        require_tensor("rms_norm", "weight", weight)
        if weight.shape != normalized_shape:
            raise RuntimeError(
                f"rms_norm: a weight of {list(weight.shape)} is not {list(normalized_shape)}"
            )
    if input.ndim < len(normalized_shape):
        raise ValueError(f"rms_norm: {list(input.shape)} is shorter than {list(normalized_shape)}")
    _check_shape("rms_norm", input, normalized_shape)
    if not input.dtype._differentiable:
        raise NotImplementedError(f"rms_norm is not defined for {input.dtype}")
    values, dims = widened(input).contiguous(), _last_dims(input.ndim, normalized_shape)
    eps = dtypes.finfo(values.dtype).eps if eps is None else as_real("rms_norm", eps)
    result = values * (values.pow(2).mean(dims, keepdim=True) + eps).rsqrt()
    return (result if weight is None else result * weight).to(input.dtype)
