"""Views that reorder, cut or repeat dimensions."""

from __future__ import annotations

from typing import Any

from reference_impl._core import shapes, strides
from reference_impl._core.shapes import Ints, Shape, as_int, wrap_dim, wrap_dims
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE_VIEW, METHOD, PROPERTY, op
from reference_impl._executors.view import siblings, view_op


def _inverse(order: Shape) -> Shape:
    return tuple(sorted(range(len(order)), key=order.__getitem__))


@view_op(input=lambda grad, dims: _permute(grad, _inverse(dims)))
def _permute(input: Geometry, dims: Shape) -> Geometry:
    shape, steps, offset = input
    return Geometry(tuple([shape[d] for d in dims]), tuple([steps[d] for d in dims]), offset)


@op(FUNCTION, METHOD)
def permute(input: Tensor, dims: Ints) -> Tensor:
    """A view with the dimensions in another order.

    >>> torch.zeros(2, 3, 5).permute(2, 0, 1).shape
    torch.Size([5, 2, 3])
    """
    if len(dims) != input.ndim:
        raise RuntimeError(f"permute: {list(dims)} is no order of {input.ndim} dimensions")
    return _permute(input, wrap_dims("permute", dims, input.ndim))


@op(FUNCTION, METHOD, INPLACE_VIEW, aliases=["swapdims"])
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """A view with two dimensions exchanged."""
    rank = input.ndim
    first, second = wrap_dim("transpose", dim0, rank), wrap_dim("transpose", dim1, rank)
    order = list(range(rank))
    if order:
        order[first], order[second] = second, first
    return _permute(input, tuple(order))


@op(FUNCTION, METHOD, INPLACE_VIEW)
def t(input: Tensor) -> Tensor:
    """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
    if input.ndim > 2:
        raise RuntimeError(f"t: expected at most 2 dimensions, but got {input.ndim}")
    return reversed_dims(input)


@op(PROPERTY, name="T")
def reversed_dims(input: Tensor) -> Tensor:
    """A view with the dimensions in reverse order."""
    return _permute(input, tuple(reversed(range(input.ndim))))


@op(PROPERTY, name="mT")
def matrix_transpose(input: Tensor) -> Tensor:
    """A view with the last two dimensions exchanged."""
    if input.ndim == 1:
        raise RuntimeError("mT: expected a matrix or a stack of matrices, but got a vector")
    return transpose(input, -2, -1) if input.ndim else reversed_dims(input)


@op(FUNCTION, METHOD, aliases=["moveaxis"])
def movedim(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    sources = wrap_dims("movedim", source, input.ndim)
    places = wrap_dims("movedim", destination, input.ndim)
    if len(sources) != len(places):
        raise RuntimeError(f"movedim: {source} and {destination} differ in length")
    order = [dim for dim in range(input.ndim) if dim not in sources]
    for place, dim in sorted(zip(places, sources, strict=True)):
        order.insert(place, dim)
    return _permute(input, tuple(order[: input.ndim]))


@view_op(input=lambda grad: grad)  # the backward walk sums over what was repeated
def _expand(input: Geometry, shape: Shape) -> Geometry:
    steps = list(strides.broadcast_strides(input.shape, input.strides, shape))
    for dim in reversed(range(min(len(shape) - len(input.shape), len(shape) - 1))):
        if shape[dim] == 1:
            steps[dim] = shape[dim + 1] * steps[dim + 1]
    return Geometry(shape, tuple(steps), input.offset)


@op(METHOD)
def expand(input: Tensor, size: Ints, *, implicit: bool = False) -> Tensor:
    """A view that repeats dimensions of size 1, and adds leading ones; -1 keeps a size."""
    own = input._buffer.shape
    extra = len(size) - len(own)
    shape = tuple(
        [own[d - extra] if n == -1 and d >= extra >= 0 else n for d, n in enumerate(size)]
    )
    if min(shape, default=0) < 0 or not shapes.expands_to(own, shape):
        raise RuntimeError(f"expand: the shape {list(own)} cannot be expanded to {list(size)}")
    return _expand(input, shape)


@op(FUNCTION, METHOD)
def broadcast_to(input: Tensor, size: Ints) -> Tensor:
    """A view that repeats the input to fill a shape."""
    return expand(input, size)


@op(METHOD)
def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """A view that repeats the input to fill another tensor's shape."""
    return expand(input, other._buffer.shape)


def _embed(grad: Tensor, shape: Shape, view: Any, *args: Any) -> Tensor:
    """The gradient of a view that leaves elements out: zeros, but for the view's own."""
    whole = grad.new_zeros(shape)
    view(whole, *args).copy_(grad)
    return whole


@view_op(input=lambda grad, input_shape, picks: _embed(grad, input_shape, cut, picks))
def cut(input: Geometry, picks: tuple[int | range | None, ...]) -> Geometry:
    """Basic indexing, with picks that are in bounds. None inserts a dimension of size 1."""
    shape, steps, offset = [], [], input.offset
    dim = 0
    for pick in picks:
        if pick is None:
            shape.append(1)
            steps.append(input.shape[dim] * input.strides[dim] if dim < len(input.shape) else 1)
            continue
        if isinstance(pick, range):
            shape.append(len(pick))
            steps.append(pick.step * input.strides[dim])
        offset += (pick.start if isinstance(pick, range) else pick) * input.strides[dim]
        dim += 1
    return Geometry((*shape, *input.shape[dim:]), (*steps, *input.strides[dim:]), offset)


def cut_along(input: Tensor, dim: int, pick: int | range) -> Tensor:
    """A view of one position, or a range of positions, along a dimension."""
    return cut(input, (*map(range, input._buffer.shape[:dim]), pick))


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
    if not 0 <= as_int("narrow", length) <= size - first:
        raise RuntimeError(f"narrow: {length} elements from {first} do not fit the size {size}")
    return cut_along(input, dim, range(first, first + length))


@op(FUNCTION, METHOD)
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    dim = existing_dim("unbind", input, dim)
    return siblings(cut_along(input, dim, index) for index in range(input._buffer.shape[dim]))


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
