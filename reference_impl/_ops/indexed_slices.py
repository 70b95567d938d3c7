"""Reading and writing the whole slices that a vector of positions names along one dimension."""

from __future__ import annotations

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Shape, wrap_dim
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.writes import Out
from reference_impl._ops.gathering import (
    INDEX_DTYPES,
    check_positions,
    fill_at,
    require_dtype_of,
    slices_at,
)
from reference_impl._ops.scattering import apart_from, reduced_at, scattered
from reference_impl._ops.settings import as_element


def _dim_for(name: str, input: Tensor, dim: int, index: Tensor, takes_int32: bool = True) -> int:
    dim = wrap_dim(name, dim, input.ndim)
    if index.ndim > 1:
        raise IndexError(f"{name}: the index must be a vector, not of shape {list(index.shape)}")
    if index.dtype not in (INDEX_DTYPES if takes_int32 else (dtypes.int64,)):
        raise RuntimeError(f"{name}: the index cannot be of {index.dtype}; use int64")
    return dim


def _slices_shape(input: Tensor, dim: int, index: Tensor) -> Shape:
    shape = input._buffer.shape
    return (*shape[:dim], index._buffer.size, *shape[dim + 1 :])


def _for_each_element(
    name: str, input: Tensor, dim: int, index: Tensor, signed: bool = False
) -> Tensor:
    """The index, checked, and repeated for every element of the slices that it names."""
    shape = _slices_shape(input, dim, index)
    if 0 not in shape:
        check_positions(name, index, input._buffer.shape[dim] if input.ndim else 1, signed)
    return index.reshape(shape[dim], *[1] * len(shape[dim + 1 :])).expand(shape)


def _require_both_ranked(name: str, input: Tensor, source: Tensor) -> None:
    if bool(source.ndim) != bool(input.ndim):
        raise RuntimeError(f"{name}: the input and the source must both be 0-d, or neither")


def _as_slices(name: str, input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    """The source, which must hold a slice for each entry of the index."""
    require_dtype_of(name, input, source)
    shape = _slices_shape(input, dim, index)
    if (source._buffer.shape or (1,)) != shape:
        raise RuntimeError(
            f"{name}: the slices have the shape {list(shape)}, but the source {list(source.shape)}"
        )
    return source if source.ndim else source.unsqueeze(0)


@op(FUNCTION, OUT, METHOD)
def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    """The slices at the index's positions along a dimension.

    >>> torch.tensor([5, 6, 7]).index_select(0, torch.tensor([2, 2, 0]))
    tensor([7, 7, 5])
    """
    dim = _dim_for("index_select", input, dim, index)
    check_positions("index_select", index, input._buffer.shape[dim] if input.ndim else 1)
    if input.ndim:
        return slices_at(input, dim, index.flatten())
    if index.numel() != 1:
        raise RuntimeError(f"index_select: a 0-d tensor needs one index, not {index.numel()}")
    return input.clone()


@op(FUNCTION, OUT, METHOD, INPLACE)
def index_add(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Number = 1, out: Out = None
) -> Tensor:
    """The input, with `alpha` times the source's slices added to those at the index's positions."""
    dim = _dim_for("index_add", input, dim, index)
    _require_both_ranked("index_add", input, source)
    source = _as_slices("index_add", input, dim, index, source)
    if (alpha := as_number("index_add", alpha)) != 1:
        source = source * as_element("index_add", alpha, dtypes.widened(input.dtype))
    places = _for_each_element("index_add", input, dim, index)
    return scattered("index_add", input, dim, places, source, "sum", out)


@op(FUNCTION, OUT, METHOD, INPLACE)
def index_copy(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, out: Out = None
) -> Tensor:
    """The input, with the source's slices in place of those at the index's positions."""
    dim = _dim_for("index_copy", input, dim, index, takes_int32=False)
    is_ranked = source.ndim == input.ndim or not (source.ndim and input.ndim)
    if not is_ranked or index.numel() != (source.shape[dim] if source.ndim else 1):
        raise IndexError(
            f"index_copy: the shape {list(source.shape)} is not {index.numel()} slices"
        )
    source = _as_slices("index_copy", input, dim, index, source)
    places = _for_each_element("index_copy", input, dim, index)
    return scattered("index_copy", input, dim, places, source, "replace", out)


@op(FUNCTION, OUT, METHOD, INPLACE)
def index_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
) -> Tensor:
    """Like `index_add`, for "prod", "mean", "amax" or "amin". See `scatter_reduce`."""
    if reduce not in ("prod", "mean", "amax", "amin"):
        raise RuntimeError(f"index_reduce: {reduce!r} is not prod, mean, amax or amin")
    dim = _dim_for("index_reduce", input, dim, index)
    _require_both_ranked("index_reduce", input, source)
    source = _as_slices("index_reduce", input, dim, index, source)
    places = _for_each_element("index_reduce", input, dim, index)
    return reduced_at(input, dim, places, source, reduce, include_self)


def _filler(input: Tensor, value: Operand) -> Tensor:
    if not isinstance(value, Tensor):
        return input.new_full((), as_element("index_fill", value, input.dtype))
    if value.ndim:
        raise RuntimeError(f"index_fill: expected a 0-d value, but got shape {list(value.shape)}")
    if value.dtype is not input.dtype:
        checked_scalar("index_fill", value.item(), input.dtype)
    return value.to(input, copy=True)  # it may be one of the input's elements


@op(METHOD)
def index_fill_(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    """Set the slices at the index's positions, which may be negative, to one value."""
    if index.dtype is not dtypes.int64:
        raise IndexError(f"index_fill: the index cannot be of {index.dtype}; use int64")
    if index.ndim > 1:
        raise RuntimeError(f"index_fill: an index of shape {list(index.shape)} is no vector")
    dim = wrap_dim("index_fill", dim, input.ndim)
    index, value = apart_from("index_fill", input, index), _filler(input, value)
    places = _for_each_element("index_fill", input, dim, index, signed=True)
    if value.requires_grad and places.numel():  # a slice that is named twice must count once
        is_named = input.new_zeros(input.shape[dim] if input.ndim else 1, dtype=dtypes.bool)
        distinct = index_fill_(is_named, 0, index, True).nonzero().flatten()
        places = _for_each_element("index_fill", input, dim, distinct)
    return fill_at(input, dim, places, value)


@op(FUNCTION, METHOD)
def index_fill(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    """A copy with one value in the slices at the index's positions, which may be negative."""
    return index_fill_(input.clone(), dim, index, value)
