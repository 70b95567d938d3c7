"""The lengths of vectors and matrices."""

from __future__ import annotations

import math

from reference_impl._core import strides
from reference_impl._core.dtypes import DType, as_dtype
from reference_impl._core.promotion import as_number, promote_types
from reference_impl._core.shapes import Dims, Shape, wrap_dims
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, METHOD, op
from reference_impl._executors.reduction import reduction
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.extrema import shared_among
from reference_impl._ops.reductions import (
    formula_rule,
    fused_rule,
    reduced_count,
    reduced_dims,
    summed,
    widened,
    with_kept_dims,
)
from reference_impl._ops.singular_values import svdvals
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels

_KERNELS = {1.0: "norm_1", 2.0: "norm_2", math.inf: "norm_inf"}


def _vector_norm_grad(grad: Tensor, input: Tensor, result: Tensor, p: float, dims: Shape) -> Tensor:
    """Where the norm has a kink, at an element or a whole vector of zeros, the slope is zero."""
    if p == 0:
        return input.new_zeros(input.shape)
    input = widened(input)
    grad, norm = (with_kept_dims(widened(part), input.shape, dims) for part in (grad, result))
    if p == 1:
        return input.sgn() * grad
    if p == 2:
        fused = formula_rule("euclidean_slope", grad, input, norm)
        return grad * (input / norm).masked_fill(norm == 0, 0) if fused is None else fused
    size = input.abs()
    if math.isinf(p):
        winners = (size == norm) + (size != size)
        return input.sgn() * (shared_among(grad, winners, dims) * winners)
    if p < 1:
        return input.sgn() * size.pow(p - 1).masked_fill(size == 0, 0) * grad * norm.pow(1 - p)
    slope = input.sgn() * size.pow(p - 1) if p < 2 else input * size.pow(p - 2)
    return slope * (grad / norm.pow(p - 1)).masked_fill(norm == 0, 0)


def _fused_norm(kernels: Kernels, input: Array, dims: Shape, p: float) -> Array | None:
    return kernels.reduce(_KERNELS[p], input, dims) if p in _KERNELS else None


@reduction(_fused_norm, input=_vector_norm_grad)
def _vector_norm(backend: Backend, input: Array, dims: Shape, keepdim: bool, p: float) -> Array:
    xp = backend.xp
    count = reduced_count(input.shape, dims)
    if p == 2 and count != 1 and input.dtype.kind == "f":
        return xp.sqrt(summed(backend, input * input, dims, keepdim))
    size = xp.asarray(xp.abs(input))
    if p == 0:
        return summed(backend, xp.asarray(size != 0, size.dtype), dims, keepdim)
    if math.isinf(p) or count == 1:
        return (xp.max if p > 0 else xp.min)(size, axis=dims, keepdims=keepdim)
    return summed(backend, size**p, dims, keepdim) ** (1 / p)


def _nuclear(input: Tensor, dim: Dims | None, keepdim: bool) -> Tensor:
    shape = input._buffer.shape
    dims = tuple(range(len(shape))) if dim is None else wrap_dims("norm", dim, len(shape))
    if len(dims) != 2:
        raise RuntimeError(f"norm: the nuclear norm needs two dimensions, but got {list(dims)}")
    norms = svdvals(input.movedim(dims, (-2, -1))).sum(-1)
    return with_kept_dims(norms, shape, dims) if keepdim else norms


def in_wider_dtype(input: Tensor, dtype: DType | None) -> Tensor:
    """The input in the dtype asked for, which may only add precision."""
    if not input.dtype._differentiable:
        raise RuntimeError(f"norm: expected a floating-point or complex tensor, not {input.dtype}")
    if dtype is None:
        return input
    wanted = as_dtype("norm", dtype)
    if wanted._kind is not input.dtype._kind or promote_types(input.dtype, wanted) is not wanted:
        raise RuntimeError(f"norm: dtype={wanted} is no wider form of the input's {input.dtype}")
    return converted(input, wanted)


def _exponent(p: float | str | None, dim: Dims | None) -> float:
    if p == "fro" and isinstance(dim, tuple | list) and len(dim) > 2:
        raise RuntimeError(f"norm: p='fro' takes at most two dimensions, but got {list(dim)}")
    if p is None or p == "fro":
        return 2.0
    if isinstance(p, str | complex):
        raise RuntimeError(f"norm: p must be a real number, 'fro' or 'nuc', not {p!r}")
    return float(as_number("norm", p).real)


@op(METHOD, name="norm")
def norm_method(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Dims | None = None,
    keepdim: bool = False,
    dtype: DType | None = None,
) -> Tensor:
    """The p-norm of all elements or along some dimensions; 'nuc' sums singular values."""
    input = in_wider_dtype(input, dtype)
    if p == "nuc":
        return _nuclear(input, dim, keepdim)
    p, dims = _exponent(p, dim), reduced_dims("norm", input, dim)
    if (p < 0 or p == math.inf) and not reduced_count(input._buffer.shape, dims):
        raise RuntimeError(f"norm: p={p} needs elements, but the shape is {list(input.shape)}")
    return _vector_norm(input, dims, keepdim, p)


@op(FUNCTION)
def norm(
    input: Tensor,
    p: float | str | None = "fro",
    dim: Dims | None = None,
    keepdim: bool = False,
    out: Tensor | None = None,
    dtype: DType | None = None,
) -> Tensor:
    """The p-norm of all elements or along some dimensions; 'nuc' sums singular values.

    >>> torch.norm(torch.tensor([3.0, -4.0])), torch.norm(torch.tensor([3.0, -4.0]), p=1)
    (tensor(5.), tensor(7.))
    """
    return write_out("norm", norm_method(input, p, dim, keepdim, dtype), out)


def _normalize_grad(grad: Tensor, input: Tensor, dims: Shape, eps: float) -> Tensor:
    if (fused := fused_rule("normalize_grad", grad, input, dims, eps)) is not None:
        return fused
    norm = _vector_norm(input, dims, True, 2.0)
    length = norm.clamp(min=eps)
    unit = input / length
    radial = (grad * unit).sum(dims, keepdim=True).masked_fill(norm < eps, 0)
    return (grad - unit * radial) / length


_NORMALIZE = Derivative("normalize", {"input": _normalize_grad})


def _fused_normalize(input: Tensor, dims: Shape, eps: float) -> Tensor | None:
    array = input._backend.kernels.queued.normalize(input._buffer, dims, eps)
    if array is None:
        return None
    result = wrap(array, input._backend)
    if input._strides is not None:
        result._promise(strides.following(array.shape, ((array.shape, input._strides),)))
    if MODE.recording and input.requires_grad:
        _NORMALIZE.record(result, {"input": input, "dims": dims, "eps": eps})
    return result


@op(FUNCTIONAL)
def normalize(
    input: Tensor, p: float = 2.0, dim: Dims = 1, eps: float = 1e-12, out: Tensor | None = None
) -> Tensor:
    """The vectors along `dim` divided by their p-norm, or by `eps` where that is larger."""
    result = None
    if p == 2 and type(eps) is float and eps > 0 and input.dtype.is_floating_point:
        result = _fused_normalize(input, reduced_dims("normalize", input, dim), eps)
    if result is None:
        result = input / norm_method(input, p, dim, keepdim=True).clamp(min=eps)
    return write_out("normalize", result, out, casting=True)
