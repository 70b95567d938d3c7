"""Views that leave elements out: basic indexing, and diagonals."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from types import EllipsisType
from typing import Any, TypeAlias

from reference_impl._core.shapes import Shape, as_int, wrap_dim, wrap_dims
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.view import view_op

Bounds: TypeAlias = tuple[int | None, int | None, int | None]
"""A slice's start, stop and step. Unlike the slice, they can be hashed."""
Pick: TypeAlias = int | Bounds | EllipsisType | None
"""An entry of a basic index. None inserts a dimension of size 1."""

WHOLE: Bounds = (None, None, None)


def bounds_of(entry: slice) -> Bounds:
    """A slice's parts, as plain integers."""
    start, stop, step = entry.start, entry.stop, entry.step
    return (
        None if start is None else operator.index(start),
        None if stop is None else operator.index(stop),
        None if step is None else operator.index(step),
    )


def plain_picks(key: Any) -> tuple[Pick, ...] | None:
    """A key of only plain integers, slices, None and `...`, as picks; None for any other key."""
    picks = []
    for entry in key if type(key) is tuple else (key,):
        if type(entry) is slice:
            entry = bounds_of(entry)
        elif not (type(entry) is int or entry is None or entry is ...):
            return None
        picks.append(entry)
    return tuple(picks)


def _embed(grad: Tensor, shape: Shape, view: Any, *args: Any) -> Tensor:
    """The gradient of a view that leaves elements out: zeros, but for the view's own."""
    whole = grad.new_zeros(shape)
    view(whole, *args).copy_(grad)
    return whole


def spare_dims(ndim: int, taken: int) -> int:
    """How many dimensions a key leaves to `...`."""
    if taken > ndim:
        raise IndexError(f"too many indices for a tensor with {ndim} dimensions")
    return ndim - taken


def _without_ellipsis(picks: tuple[Pick, ...], ndim: int) -> Iterator[int | Bounds | None]:
    spare = spare_dims(ndim, len(picks) - picks.count(None) - picks.count(...))
    for pick in picks:
        if isinstance(pick, EllipsisType):
            yield from [WHOLE] * spare
            spare = 0
        else:
            yield pick


def _positions(bounds: Bounds, size: int) -> range:
    if bounds[2] is not None and bounds[2] <= 0:
        raise ValueError(f"the step of a slice must be positive, but is {bounds[2]}")
    return range(*slice(*bounds).indices(size))


def picked(input: Geometry, picks: tuple[Pick, ...]) -> Geometry:
    """What basic indexing leaves of a geometry."""
    shape, steps, offset = [], [], input.offset
    dim = 0
    for pick in _without_ellipsis(picks, len(input.shape)):
        if pick is None:
            shape.append(1)
            steps.append(input.shape[dim] * input.strides[dim] if dim < len(input.shape) else 1)
            continue
        size, step = input.shape[dim], input.strides[dim]
        if isinstance(pick, int):
            offset += wrap_index("index", pick, dim, size) * step
        else:
            positions = _positions(pick, size)
            shape.append(len(positions))
            steps.append(positions.step * step)
            offset += positions.start * step
        dim += 1
    return Geometry((*shape, *input.shape[dim:]), (*steps, *input.strides[dim:]), offset)


@view_op(input=lambda grad, input_shape, picks: _embed(grad, input_shape, cut, picks))
def cut(input: Geometry, picks: tuple[Pick, ...]) -> Geometry:
    """Basic indexing, as a view."""
    return picked(input, picks)


def cut_along(input: Tensor, dim: int, pick: int | Bounds) -> Tensor:
    """A view of one position, or a slice, along a dimension."""
    return cut(input, (WHOLE,) * dim + (pick,))


def existing_dim(name: str, input: Tensor, dim: int) -> int:
    """A dimension number, for ops that refuse 0-d tensors."""
    if not input.ndim:
        raise IndexError(f"{name}: a 0-d tensor has no dimension {dim}")
    return wrap_dim(name, dim, input.ndim)


def wrap_index(name: str, index: int, dim: int, size: int) -> int:
    """A position along a dimension, counted from the front."""
    if not -size <= index < size:
        raise IndexError(f"{name}: index {index} is outside dimension {dim} of size {size}")
    return index % size


@op(FUNCTION, METHOD)
def select(input: Tensor, dim: int, index: int) -> Tensor:
    """A view of one position along a dimension, without that dimension."""
    dim = existing_dim("select", input, dim)
    size = input._buffer.shape[dim]
    return cut_along(input, dim, wrap_index("select", as_int("select", index), dim, size))


@op(FUNCTION, METHOD)
def narrow(input: Tensor, dim: int, start: int | Tensor, length: int) -> Tensor:
    """A view of `length` positions along a dimension."""
    if not input.ndim:
        raise RuntimeError("narrow: a 0-d tensor has no dimension to narrow")
    dim, first = wrap_dim("narrow", dim, input.ndim), as_int("narrow", start)
    size = input._buffer.shape[dim]
    if not -size <= first <= size:
        raise IndexError(f"narrow: the start {first} is outside dimension {dim} of size {size}")
    first += size * (first < 0)
    length = as_int("narrow", length)
    if not 0 <= length <= size - first:
        raise RuntimeError(f"narrow: {length} elements from {first} do not fit the size {size}")
    return cut_along(input, dim, (first, first + length, 1))


@view_op(input=lambda grad, input_shape, plane: _embed(grad, input_shape, _diagonal, plane))
def _diagonal(input: Geometry, plane: tuple[int, int, int]) -> Geometry:
    shape, steps, start = input
    offset, rows, columns = plane
    row, column = max(-offset, 0), max(offset, 0)
    length = max(min(shape[rows] - row, shape[columns] - column), 0)
    if length:
        start += row * steps[rows] + column * steps[columns]
    others = [dim for dim in range(len(shape)) if dim not in (rows, columns)]
    return Geometry(
        (*(shape[dim] for dim in others), length),
        (*(steps[dim] for dim in others), steps[rows] + steps[columns]),
        start,
    )


@op(FUNCTION, METHOD)
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A view of a diagonal of two dimensions, which becomes the last dimension."""
    rows, columns = wrap_dims("diagonal", (dim1, dim2), input.ndim)
    return _diagonal(input, (as_int("diagonal", offset), rows, columns))
