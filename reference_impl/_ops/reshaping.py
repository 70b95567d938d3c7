"""Ops that keep the elements' order, and change only the shape."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import Dims, Ints, Shape, as_ints, infer_size, wrap_dim, wrap_dims
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE_VIEW, METHOD, op
from reference_impl._executors.forwarding import spread_ints
from reference_impl._executors.view import view_op
from reference_impl._ops import aliasing


@view_op(input=lambda grad, input_shape: reshape(grad, input_shape))
def _view(input: Geometry, shape: Shape, steps: Shape) -> Geometry:
    return Geometry(shape, steps, input.offset)


@op(METHOD)
def view(input: Tensor, *shape: Any, size: Any = None, dtype: DType | None = None) -> Tensor:
    """A view with another shape, in which one size may be -1; or the bytes as another dtype.

    >>> torch.arange(6).view(2, -1)
    tensor([[0, 1, 2],
            [3, 4, 5]])
    """
    if dtype is not None or (len(shape) == 1 and isinstance(shape[0], DType)):
        return aliasing.view_as_dtype(input, dtype or shape[0])
    target = infer_size("view", spread_ints("view", shape, size), input._buffer.size)
    steps = strides.reshaped(input._buffer.shape, input._stride(), target)
    if steps is None:
        raise RuntimeError(
            f"view: no strides show a tensor of shape {list(input.shape)} and strides "
            f"{input.stride()} as {list(target)}; use reshape, which may copy"
        )
    return _view(input, target, steps)


@op(FUNCTION, METHOD)
def reshape(input: Tensor, shape: Ints) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    shape = infer_size("reshape", shape, input._buffer.size)
    steps = strides.reshaped(input._buffer.shape, input._stride(), shape)
    if steps is None:
        input, steps = input.clone(memory_format=contiguous_format), strides.contiguous(shape)
    return _view(input, shape, steps)


@op(METHOD)
def view_as(input: Tensor, other: Tensor) -> Tensor:
    """A view with another tensor's shape."""
    return view(input, other._buffer.shape)


@op(METHOD)
def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """The same elements in another tensor's shape."""
    return reshape(input, other._buffer.shape)


@op(FUNCTION, METHOD)
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """The same elements with a range of dimensions merged into one."""
    shape = input._buffer.shape
    first, last = (wrap_dim("flatten", dim, len(shape)) for dim in (start_dim, end_dim))
    if first > last:
        raise RuntimeError(f"flatten: start_dim {start_dim} comes after end_dim {end_dim}")
    if first == last and shape:
        return input
    return reshape(input, (*shape[:first], math.prod(shape[first : last + 1]), *shape[last + 1 :]))


@op(FUNCTION, METHOD)
def unflatten(input: Tensor, dim: int, sizes: Ints) -> Tensor:
    """A view with one dimension split into several."""
    shape = input._buffer.shape
    dim = wrap_dim("unflatten", dim, len(shape))
    if not sizes or not shape:
        raise RuntimeError(f"unflatten: the shape {list(shape)} cannot be split into {list(sizes)}")
    parts = infer_size("unflatten", sizes, shape[dim])
    return view(input, (*shape[:dim], *parts, *shape[dim + 1 :]))


@op(FUNCTION)
def squeeze(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    shape, steps = input._buffer.shape, input._stride()
    chosen = range(len(shape)) if dim is None else wrap_dims("squeeze", dim, len(shape))
    kept = [d for d, size in enumerate(shape) if size != 1 or d not in chosen]
    return _view(input, tuple([shape[d] for d in kept]), tuple([steps[d] for d in kept]))


@op(METHOD, INPLACE_VIEW, name="squeeze")
def squeeze_method(input: Tensor, *dims: Any, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    if dims and dim is not None:
        raise TypeError("squeeze: dim was given twice")
    if dims:
        dim = dims[0] if len(dims) == 1 else as_ints("squeeze", dims)
    return squeeze(input, dim)


@op(FUNCTION, METHOD, INPLACE_VIEW)
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """A view with a new dimension of size 1."""
    shape, steps = input._buffer.shape, input._stride()
    dim = wrap_dim("unsqueeze", dim, len(shape) + 1)
    step = shape[dim] * steps[dim] if dim < len(shape) else 1
    return _view(input, (*shape[:dim], 1, *shape[dim:]), (*steps[:dim], step, *steps[dim:]))
