"""Ops that keep the elements' order, and change only the shape."""

from __future__ import annotations

import math
import warnings
from typing import Any

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import MemoryFormat, contiguous_format, preserve_format
from reference_impl._core.shapes import (
    Dims,
    Ints,
    Shape,
    as_int,
    as_int_or_ints,
    as_ints,
    infer_size,
    memoized,
    wrap_dim,
    wrap_dims,
)
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE_VIEW, METHOD, op
from reference_impl._executors.forwarding import spread_ints
from reference_impl._executors.view import view_op
from reference_impl._ops import aliasing
from reference_impl._ops.slicing import WHOLE, picked


def _reshaped_back(grad: Tensor, input_shape: Shape) -> Tensor:
    return reshape(grad, input_shape)


def _with_shape(input: Geometry, shape: Shape) -> Geometry | None:
    steps = strides.reshaped(input.shape, input.strides, shape)
    return None if steps is None else Geometry(shape, steps, input.offset)


@view_op(input=_reshaped_back)
def _view(input: Geometry, name: str, shape: Ints) -> Geometry | None:
    return _with_shape(input, infer_size(name, shape, math.prod(input.shape)))


@op(METHOD)
def view(input: Tensor, *shape: Any, size: Any = None, dtype: DType | None = None) -> Tensor:
    """A view with another shape, in which one size may be -1; or the bytes as another dtype.

    >>> torch.arange(6).view(2, -1)
    tensor([[0, 1, 2],
            [3, 4, 5]])
    """
    if dtype is not None or (len(shape) == 1 and isinstance(shape[0], DType)):
        return aliasing.view_as_dtype(input, dtype or shape[0])
    target = spread_ints("view", shape, size)
    if (result := _view(input, "view", target)) is None:
        raise RuntimeError(
            f"view: no strides show a tensor of shape {list(input.shape)} and strides "
            f"{input.stride()} as {list(target)}; use reshape, which may copy"
        )
    return result


@op(FUNCTION, METHOD)
def reshape(input: Tensor, shape: Ints) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    if (result := _view(input, "reshape", shape)) is not None:
        return result
    return _view(input.clone(memory_format=contiguous_format), "reshape", shape)


@op(METHOD)
def view_as(input: Tensor, other: Tensor) -> Tensor:
    """A view with another tensor's shape."""
    return view(input, other._buffer.shape)


@op(METHOD)
def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """The same elements in another tensor's shape."""
    return reshape(input, other._buffer.shape)


@memoized
def _flattened(shape: Shape, start_dim: int, end_dim: int) -> Shape:
    first, last = (wrap_dim("flatten", dim, len(shape)) for dim in (start_dim, end_dim))
    if first > last:
        raise RuntimeError(f"flatten: start_dim {start_dim} comes after end_dim {end_dim}")
    return (*shape[:first], math.prod(shape[first : last + 1]), *shape[last + 1 :])


@view_op(input=_reshaped_back)
def _flatten(input: Geometry, start_dim: int, end_dim: int) -> Geometry | None:
    shape = _flattened(input.shape, start_dim, end_dim)
    return None if shape == input.shape else _with_shape(input, shape)


@op(FUNCTION, METHOD)
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """The same elements with a range of dimensions merged into one."""
    if type(start_dim) is not int or type(end_dim) is not int:
        start_dim, end_dim = as_ints("flatten", (start_dim, end_dim))
    if (result := _flatten(input, start_dim, end_dim)) is not None:
        return result
    shape = _flattened(input._buffer.shape, start_dim, end_dim)
    return input if shape == input._buffer.shape else reshape(input, shape)


@op(FUNCTION, METHOD)
def ravel(input: Tensor) -> Tensor:
    """The elements as a contiguous vector: a view if the input is contiguous."""
    return view(input.contiguous(), -1)


@op(FUNCTION, METHOD)
def unflatten(input: Tensor, dim: int, sizes: Ints) -> Tensor:
    """A view with one dimension split into several."""
    shape = input._buffer.shape
    dim = wrap_dim("unflatten", dim, len(shape))
    if not sizes or not shape:
        raise RuntimeError(f"unflatten: the shape {list(shape)} cannot be split into {list(sizes)}")
    parts = infer_size("unflatten", sizes, shape[dim])
    return view(input, (*shape[:dim], *parts, *shape[dim + 1 :]))


@view_op(input=_reshaped_back)
def _squeeze(input: Geometry, dims: int | Ints | None) -> Geometry:
    shape, steps, offset = input
    chosen = range(len(shape)) if dims is None else wrap_dims("squeeze", dims, len(shape))
    kept = [d for d, size in enumerate(shape) if size != 1 or d not in chosen]
    return Geometry(tuple([shape[d] for d in kept]), tuple([steps[d] for d in kept]), offset)


@op(FUNCTION)
def squeeze(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    return _squeeze(input, None if dim is None else as_int_or_ints("squeeze", dim))


@op(METHOD, INPLACE_VIEW, name="squeeze")
def squeeze_method(input: Tensor, *dims: Any, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    if dims and dim is not None:
        raise TypeError("squeeze: dim was given twice")
    if dims:
        dim = dims[0] if len(dims) == 1 else as_ints("squeeze", dims)
    return squeeze(input, dim)


@view_op(input=_reshaped_back)
def _unsqueeze(input: Geometry, dim: int) -> Geometry:
    dim = wrap_dim("unsqueeze", dim, len(input.shape) + 1)
    return picked(input, (*[WHOLE] * dim, None))


@op(FUNCTION, METHOD, INPLACE_VIEW)
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """A view with a new dimension of size 1."""
    return _unsqueeze(input, as_int("unsqueeze", dim))


@op(METHOD)
def resize(input: Tensor, *sizes: int) -> Tensor:
    """A deprecated `reshape`, whose result is contiguous and in which no size may be -1."""
    warnings.warn("resize and resize_as are deprecated; use reshape", stacklevel=2)
    shape = as_ints("resize", sizes)
    if math.prod(shape) != input.numel():
        raise RuntimeError(
            f"resize: the shape {list(shape)} does not hold {input.numel()} elements"
        )
    return view(input.contiguous(), shape)


@op(METHOD)
def resize_as(input: Tensor, tensor: Tensor) -> Tensor:
    """A deprecated `reshape_as`, whose result is contiguous."""
    return resize(input, *tensor._buffer.shape)


@op(FUNCTION, METHOD)
def resize_as_(
    input: Tensor, the_template: Tensor, *, memory_format: MemoryFormat | None = None
) -> Tensor:
    """`resize_` to another tensor's shape, and with `preserve_format` to its format too."""
    shape = the_template._buffer.shape
    if memory_format is preserve_format:
        memory_format = strides.suggested_format(shape, the_template._stride())
    return input.resize_(shape, memory_format=memory_format)
