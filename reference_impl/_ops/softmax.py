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
from reference_impl._ops.reductions import reduced_dims, summed, widened
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _below_peak(scores: Array, dims: Shape) -> Array:
    """Scores shifted so that their exponentials cannot overflow."""
    return scores - scores.max(dims, keepdims=True) if scores.size else scores


def _softmax_grad(grad: Tensor, result: Tensor, dims: Shape) -> Tensor:
    grad, result = widened(grad), widened(result)
    return result * (grad - (grad * result).sum(dims, keepdim=True))


@primitive(widen=True, input=_softmax_grad)
def _softmax(backend: Backend, input: Array, dims: Shape) -> Array:
    weights = backend.xp.exp(_below_peak(input, dims))
    return weights / summed(backend, weights, dims)


def _log_softmax_grad(grad: Tensor, result: Tensor, dims: Shape) -> Tensor:
    grad = widened(grad)
    return grad - widened(result).exp() * grad.sum(dims, keepdim=True)


@primitive(widen=True, input=_log_softmax_grad)
def _log_softmax(backend: Backend, input: Array, dims: Shape) -> Array:
    shifted = _below_peak(input, dims)
    return shifted - backend.xp.log(summed(backend, backend.xp.exp(shifted), dims))


def _along(
    name: str, compute: Callable[..., Tensor], input: Tensor, dim: int, dtype: DType | None
) -> Tensor:
    scores = input if dtype is None else converted(input, as_dtype(name, dtype))
    dims = reduced_dims(name, scores, as_int(name, dim))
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


def _dim_or_guess(name: str, input: Tensor, dim: int | None, stacklevel: int) -> int:
    if dim is not None:
        return dim
    # Two more frames than torch has lie between here and the caller.
    warnings.warn(f"{name}: leaving out dim is deprecated", stacklevel=stacklevel + 2)
    return 0 if input.ndim in (0, 1, 3) else 1


@op(FUNCTIONAL, name="softmax")
def functional_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    return softmax(input, _dim_or_guess("softmax", input, dim, _stacklevel), dtype)


@op(FUNCTIONAL, name="log_softmax")
def functional_log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    return log_softmax(input, _dim_or_guess("log_softmax", input, dim, _stacklevel), dtype)
