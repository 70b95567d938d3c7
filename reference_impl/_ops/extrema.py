"""The largest and smallest elements, and where they are. NaN counts as both."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.arrays import contiguous_copy
from reference_impl._core.shapes import Dims, Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.reduction import reduction
from reference_impl._executors.writes import write_out
from reference_impl._ops.reductions import (
    formula_rule,
    reduced_count,
    reduced_dims,
    widened,
    with_kept_dims,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels


def shared_among(grad: Tensor, winners: Tensor, dims: Shape) -> Tensor:
    """The part of a reduction's gradient that each of its tied winners gets."""
    return with_kept_dims(widened(grad), winners.shape, dims) / winners.sum(dims, keepdim=True)


def _extreme_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape) -> Tensor:
    winners = input == with_kept_dims(result, input.shape, dims)
    return shared_among(grad, winners, dims) * winners


def _fused_extreme(kernels: Kernels, input: Array, dims: Shape, which: str) -> Array | None:
    return kernels.reduce(which, input, dims)


@reduction(_fused_extreme, input=_extreme_grad)
def _extreme(xp: Any, input: Array, dims: Shape, keepdim: bool, which: str) -> Array:
    return getattr(input, which)(axis=dims, keepdims=keepdim)


def _overall_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape) -> Tensor:
    """Unlike along dimensions, NaN wins a share, and the others get zero whatever `grad` is."""
    winners = formula_rule("wins", widened(input), widened(result))
    if winners is None:
        winners = (input == result) + (input != input)
    share = shared_among(grad, winners, dims)
    fused = formula_rule("winners_share", share, winners)
    return share.where(winners.bool(), 0) if fused is None else fused


@reduction(_fused_extreme, input=_overall_grad)
def _overall(xp: Any, input: Array, dims: Shape, keepdim: bool, which: str) -> Array:
    return getattr(input, which)()


def _fused_search(
    kernels: Kernels, input: Array, which: str, dim: int | None, keepdim: bool
) -> tuple[Array, ...] | None:
    if dim is None or (pair := kernels.queued.extreme_and_position(which, input, dim)) is None:
        return None
    return pair if keepdim else tuple([part.squeeze(dim) for part in pair])


@primitive(widen=True, fused=lambda *call: (pair := _fused_search(*call)) and pair[1])
def _position(backend: Backend, input: Array, which: str, dim: int | None, keepdim: bool) -> Array:
    if dim is None and not input.flags.c_contiguous:  # NumPy's own copy is several times slower
        input = contiguous_copy(backend, input)
    return getattr(backend.xp, f"arg{which}")(input, axis=dim, keepdims=keepdim)


def _place_grad(grad: Tensor, input_shape: Shape, results: list[Tensor], dim: int | None) -> Tensor:
    if dim is None:
        return grad
    share, index = (with_kept_dims(part, input_shape, (dim,)) for part in (grad, results[1]))
    return grad.new_zeros(()).expand(input_shape).scatter_add(dim, index, share)


@primitive(widen=True, fused=_fused_search, input=_place_grad)
def _extreme_and_position(
    xp: Any, input: Array, which: str, dim: int | None, keepdim: bool
) -> tuple[Array, Array]:
    index = getattr(xp, f"arg{which}")(input, axis=dim, keepdims=True)
    if dim is None:
        return input, index
    values = xp.take_along_axis(input, index, dim)
    return (values, index) if keepdim else (values.squeeze(dim), index.squeeze(dim))


def filled_dims(name: str, input: Tensor, dim: Dims | None) -> Shape:
    """The dimensions to reduce, none of which may be empty."""
    dims = reduced_dims(name, input, dim)
    if not input._buffer.size and not reduced_count(input._buffer.shape, dims):
        error = RuntimeError if dim in (None, (), []) and "arg" not in name else IndexError
        raise error(f"{name}: the shape {list(input.shape)} has no elements along {list(dims)}")
    return dims


def _ordered_dims(name: str, input: Tensor, dim: Dims | None) -> Shape:
    """The dimensions to reduce, for the ops that yield values alone."""
    dims = filled_dims(name, input, dim)
    if input.dtype.is_complex and (input.numel() or input.requires_grad):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}, which has no order")
    return dims


def _search_dim(name: str, input: Tensor, dim: int | None) -> int | None:
    """The one dimension to search along, or None to search the flattened tensor."""
    dims = filled_dims(name, input, None if dim is None else as_int(name, dim))
    if input.dtype.is_complex:
        raise RuntimeError(f"{name} is not defined for {input.dtype}, which has no order")
    return dims[0] if dims and dim is not None else None


@op(FUNCTION, OUT, METHOD)
def amax(input: Tensor, dim: Dims | None = (), keepdim: bool = False) -> Tensor:
    """The largest value along some dimensions. Equal values share the gradient."""
    return _extreme(input, _ordered_dims("amax", input, dim), keepdim, "max")


@op(FUNCTION, OUT, METHOD)
def amin(input: Tensor, dim: Dims | None = (), keepdim: bool = False) -> Tensor:
    """The smallest value along some dimensions. Equal values share the gradient."""
    return _extreme(input, _ordered_dims("amin", input, dim), keepdim, "min")


@op(FUNCTION, OUT, METHOD)
def aminmax(input: Tensor, *, dim: int | None = None, keepdim: bool = False) -> Any:
    """The smallest and the largest value, in all or along one dimension."""
    dims = _ordered_dims("aminmax", input, None if dim is None else as_int("aminmax", dim))
    return return_types.aminmax(*(_extreme(input, dims, keepdim, end) for end in ("min", "max")))


def _search(which: str, input: Tensor, dim: int | None, keepdim: bool) -> Tensor:
    if input.dtype is dtypes.bool:
        raise RuntimeError(f"arg{which} is not defined for {input.dtype}")
    return _position(input, which, _search_dim(f"arg{which}", input, dim), keepdim)


@op(FUNCTION, OUT, METHOD)
def argmax(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The position of the first largest value, along a dimension or in the flattened tensor."""
    return _search("max", input, dim, keepdim)


@op(FUNCTION, OUT, METHOD)
def argmin(input: Tensor, dim: int | None = None, keepdim: bool = False) -> Tensor:
    """The position of the first smallest value, along a dimension or in the flattened tensor."""
    return _search("min", input, dim, keepdim)


def _any_form(
    which: str, input: Tensor, second: Any, keepdim: bool, dim: Any, other: Any, out: Any
) -> Any:
    """Tell the three forms of `max` and `min` apart."""
    if (second is not None) + (dim is not None) + (other is not None) > 1:
        raise TypeError(f"{which}: expected either one dim or one other Tensor")
    if isinstance(second, Tensor) and not keepdim:
        other = second
    elif second is not None:
        dim = second
    if dim is not None:
        pair = _extreme_and_position(input, which, _search_dim(which, input, dim), keepdim)
        return write_out(which, getattr(return_types, which)(*pair), out)
    if keepdim:
        raise TypeError(f"{which}: keepdim needs a dim")
    if other is not None:
        pointwise = input.maximum if which == "max" else input.minimum
        return write_out(which, pointwise(other), out, casting=True)
    overall = _overall(input, _ordered_dims(which, input, None), False, which)
    return overall if out is None else write_out(which, overall, out, casting=True)


@op(FUNCTION, OUT, METHOD, name="max")
def largest(
    input: Tensor,
    dim_or_other: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    dim: int | None = None,
    other: Tensor | None = None,
    out: Any = None,
) -> Any:
    """The largest element; the largest along `dim`, with positions; or `maximum` of two tensors.

    >>> torch.tensor([[1, 5], [7, 2]]).max(1)
    torch.return_types.max(
    values=tensor([5, 7]),
    indices=tensor([1, 0]))
    """
    return _any_form("max", input, dim_or_other, keepdim, dim, other, out)


@op(FUNCTION, OUT, METHOD, name="min")
def smallest(
    input: Tensor,
    dim_or_other: int | Tensor | None = None,
    keepdim: bool = False,
    *,
    dim: int | None = None,
    other: Tensor | None = None,
    out: Any = None,
) -> Any:
    """The smallest element; the smallest along `dim`, with positions; or `minimum` of two."""
    return _any_form("min", input, dim_or_other, keepdim, dim, other, out)
