"""Turning scores into probabilities along a dimension."""

from __future__ import annotations

import warnings
from collections.abc import Callable

from reference_impl._core.dtypes import DType, as_dtype
from reference_impl._core.shapes import Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.reductions import fused_rule, reduced_dims, summed, widened
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _below_peak(scores: Array, dims: Shape) -> Array:
    """Scores shifted so that their exponentials cannot overflow."""
    return scores - scores.max(dims, keepdims=True) if scores.size else scores


def softmax_grad(grad: Tensor, result: Tensor, dims: Shape, scale: float) -> Tensor:
    """The gradient of `softmax(scale * input)` for its input."""
    grad, result = widened(grad), widened(result)
    if (fused := fused_rule("softmax_grad", grad, result, dims, scale)) is not None:
        return fused
    slope = result * (grad - (grad * result).sum(dims, keepdim=True))
    return slope if scale == 1 else slope * scale


@primitive(
    widen=True,
    fused=lambda kernels, input, dims: kernels.queued.softmax(input, dims),
    input=lambda grad, result, dims: softmax_grad(grad, result, dims, 1.0),
)
def _softmax(backend: Backend, input: Array, dims: Shape) -> Array:
    weights = backend.xp.exp(_below_peak(input, dims))
    return weights / summed(backend, weights, dims)


def log_softmax_grad(grad: Tensor, result: Tensor, dims: Shape) -> Tensor:
    """The gradient of `log_softmax` for its input."""
    grad, result = widened(grad), widened(result)
    if (fused := fused_rule("log_softmax_grad", grad, result, dims)) is not None:
        return fused
    return grad - result.exp() * grad.sum(dims, keepdim=True)


@primitive(
    widen=True,
    fused=lambda kernels, input, dims: kernels.queued.log_softmax(input, dims),
    input=log_softmax_grad,
)
def _log_softmax(backend: Backend, input: Array, dims: Shape) -> Array:
    shifted = _below_peak(input, dims)
    return shifted - backend.xp.log(summed(backend, backend.xp.exp(shifted), dims))


def record_log_softmax(result: Tensor, input: Tensor, dims: Shape) -> None:
    """Give its history to a `log_softmax` that a larger kernel has computed on the way."""
    _log_softmax.record(result, {"input": input, "dims": dims})


def _along(
    name: str, compute: Callable[..., Tensor], input: Tensor, dim: int, dtype: DType | None
) -> Tensor:
    scores = input if dtype is None else converted(input, as_dtype(name, dtype))
    dims = reduced_dims(name, scores, dim if type(dim) is int else as_int(name, dim))
    if scores.dtype.is_floating_point:
        return compute(scores, dims)
    if scores.numel():
        raise NotImplementedError(f"{name} is not defined for {scores.dtype}")
    return scores.clone()


@op(FUNCTION, OUT, METHOD)
def softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`.

    >>> torch.tensor([0.0, 0.0, -float("inf")]).softmax(0)
    tensor([0.5000, 0.5000, 0.0000])
    """
    return _along("softmax", _softmax, input, dim, dtype)


@op(FUNCTION, OUT, METHOD)
def log_softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    return _along("log_softmax", _log_softmax, input, dim, dtype)


def _guessed_dim(name: str, input: Tensor, stacklevel: int) -> int:
    # Two more frames than torch has lie between here and the caller.
    warnings.warn(f"{name}: leaving out dim is deprecated", stacklevel=stacklevel + 2)
    return 0 if input.ndim in (0, 1, 3) else 1


@op(FUNCTIONAL, name="softmax")
def functional_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    dim = _guessed_dim("softmax", input, _stacklevel) if dim is None else dim
    return _along("softmax", _softmax, input, dim, dtype)


@op(FUNCTIONAL, name="log_softmax")
def functional_log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    dim = _guessed_dim("log_softmax", input, _stacklevel) if dim is None else dim
    return _along("log_softmax", _log_softmax, input, dim, dtype)
