"""Turning scores into probabilities along a dimension, and the logarithm of their total."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable

from reference_impl._core.dtypes import DType, as_dtype, get_default_dtype
from reference_impl._core.shapes import Dims, Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, METHOD, OUT, SPECIAL, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE, no_grad
from reference_impl._ops.copying import converted
from reference_impl._ops.reductions import fused_rule, reduced_dims, summed, widened, with_kept_dims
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


@op(SPECIAL, name="softmax")
def special_softmax(input: Tensor, dim: int, dtype: DType | None = None) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    return softmax(input, dim, dtype)


@op(SPECIAL, name="log_softmax")
def special_log_softmax(input: Tensor, dim: int, *, dtype: DType | None = None) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    return log_softmax(input, dim, dtype)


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


@op(FUNCTIONAL)
def softmin(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: DType | None = None
) -> Tensor:
    """The `softmax` of the negated scores, so that the lowest gets the most."""
    dim = _guessed_dim("softmin", input, _stacklevel) if dim is None else dim
    return _along("softmin", _softmax, -input, dim, dtype)


@op(FUNCTIONAL)
def gumbel_softmax(
    logits: Tensor, tau: float = 1, hard: bool = False, eps: float = 1e-10, dim: int = -1
) -> Tensor:
    """A random category, blurred by the temperature `tau` so that it has a gradient.

    With `hard`, the values are one-hot, but the gradient is still that of the blurred draw.
    """
    if eps != 1e-10:
        warnings.warn("gumbel_softmax: eps is deprecated, and is ignored", stacklevel=4)
    noise = logits.new_empty(logits.shape).exponential_().log()
    blurred = softmax((logits - noise) / tau, dim)
    if not hard:
        return blurred
    winner = blurred.argmax(dim, keepdim=True)
    one_hot = blurred.new_zeros(blurred.shape).scatter_(dim, winner, 1.0)
    return one_hot + (blurred - blurred.detach())


def _logsumexp_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape) -> Tensor:
    grad, result = (with_kept_dims(widened(part), input.shape, dims) for part in (grad, result))
    return grad * (widened(input) - result).exp().conj()


_LOGSUMEXP = Derivative("logsumexp", {"input": _logsumexp_grad})


@no_grad()
def _logsumexp(scores: Tensor, dims: Shape, keepdim: bool) -> Tensor:
    if not scores.numel():
        return scores.sum(dims, keepdim).log()
    peak = scores.real.amax(dims, keepdim=True)
    peak = peak.masked_fill(peak.abs() == math.inf, 0)
    total = (scores - peak).exp_().sum(dims, keepdim)
    return total.log() + peak.reshape(total.shape)


@op(FUNCTION, SPECIAL, OUT, METHOD)
def logsumexp(
    input: Tensor, dim: Dims, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The logarithm of the sum of the exponentials, none of which overflows on the way.

    >>> torch.tensor([1000.0, 1000.0]).logsumexp(0)
    tensor(1000.6932)
    """
    if dim is None:
        raise TypeError("logsumexp: dim must be an integer or a list of them, not None")
    if dim in ((), []) and not keepdim and input.ndim and input.numel():
        raise RuntimeError("logsumexp: dim must name a dimension, unless keepdim is set")
    dims = reduced_dims("logsumexp", input, dim)
    scores = input if input.dtype._differentiable else converted(input, get_default_dtype())
    result = converted(_logsumexp(widened(scores), dims, keepdim), scores.dtype)
    if MODE.recording and input.requires_grad:
        _LOGSUMEXP.record(result, {"input": input, "dims": dims})
    return write_out("logsumexp", result, out, casting=True)
