"""Views that reorder or repeat dimensions."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl._core import strides
from reference_impl._core.shapes import (
    Dims,
    Ints,
    Shape,
    Size,
    as_int,
    as_ints,
    broadcast,
    expands_to,
    memoized,
    wrap_dim,
    wrap_dims,
)
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE_VIEW, METHOD, PROPERTY, op
from reference_impl._executors.forwarding import require_tensors
from reference_impl._executors.view import view_op


@memoized
def _inverse(dims: Ints) -> Shape:
    return tuple(sorted(range(len(dims)), key=lambda place: dims[place] % len(dims)))


def _reordered(input: Geometry, order: Sequence[int]) -> Geometry:
    shape, steps, offset = input
    return Geometry(tuple([shape[d] for d in order]), tuple([steps[d] for d in order]), offset)


@view_op(input=lambda grad, dims: _permute(grad, _inverse(dims)))
def _permute(input: Geometry, dims: Ints) -> Geometry:
    rank = len(input.shape)
    if len(dims) != rank:
        raise RuntimeError(f"permute: {list(dims)} is no order of {rank} dimensions")
    return _reordered(input, wrap_dims("permute", dims, rank))


@op(FUNCTION, METHOD)
def permute(input: Tensor, dims: Ints) -> Tensor:
    """A view with the dimensions in another order.

    >>> torch.zeros(2, 3, 5).permute(2, 0, 1).shape
    torch.Size([5, 2, 3])
    """
    return _permute(input, dims)


@view_op(input=lambda grad, dim0, dim1: _transpose(grad, dim0, dim1))
def _transpose(input: Geometry, dim0: int, dim1: int) -> Geometry:
    rank = len(input.shape)
    first, second = wrap_dim("transpose", dim0, rank), wrap_dim("transpose", dim1, rank)
    order = list(range(rank))
    if order:
        order[first], order[second] = second, first
    return _reordered(input, order)


@op(FUNCTION, METHOD, INPLACE_VIEW, aliases=["swapdims"])
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """A view with two dimensions exchanged."""
    return _transpose(input, as_int("transpose", dim0), as_int("transpose", dim1))


@op(FUNCTION, METHOD, INPLACE_VIEW)
def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """`transpose`, with NumPy's names."""
    return transpose(input, axis0, axis1)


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
def movedim(input: Tensor, source: Dims, destination: Dims) -> Tensor:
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
def _expand(input: Geometry, size: Ints) -> Geometry:
    own = input.shape
    extra = len(size) - len(own)
    shape = tuple(
        [own[d - extra] if n == -1 and d >= extra >= 0 else n for d, n in enumerate(size)]
    )
    if min(shape, default=0) < 0 or not expands_to(own, shape):
        raise RuntimeError(f"expand: the shape {list(own)} cannot be expanded to {list(size)}")
    steps = list(strides.broadcast_strides(own, input.strides, shape))
    for dim in reversed(range(min(extra, len(shape) - 1))):
        if shape[dim] == 1:
            steps[dim] = shape[dim + 1] * steps[dim + 1]
    return Geometry(shape, tuple(steps), input.offset)


@op(METHOD)
def expand(input: Tensor, size: Ints, *, implicit: bool = False) -> Tensor:
    """A view that repeats dimensions of size 1, and adds leading ones; -1 keeps a size."""
    return _expand(input, size)


@op(FUNCTION, METHOD)
def broadcast_to(input: Tensor, size: Ints) -> Tensor:
    """A view that repeats the input to fill a shape."""
    return expand(input, size)


@op(METHOD)
def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """A view that repeats the input to fill another tensor's shape."""
    return expand(input, other._buffer.shape)


@op(FUNCTION)
def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """The tensors, expanded to their common shape."""
    require_tensors("broadcast_tensors", "tensors", tensors)
    shape = broadcast("broadcast_tensors", *[tensor._buffer.shape for tensor in tensors])
    return tuple([each if each._buffer.shape == shape else expand(each, shape) for each in tensors])


def _as_shape(given: Dims) -> Shape:
    if not isinstance(given, int | Sequence):
        raise RuntimeError(f"broadcast_shapes: {given!r} is not a shape")
    shape = as_ints("broadcast_shapes", [given] if isinstance(given, int) else list(given))
    if min(shape, default=0) < 0:
        raise ValueError(f"broadcast_shapes: the shape {list(shape)} has a negative size")
    return shape


@op(FUNCTION)
def broadcast_shapes(*shapes: Dims) -> Size:
    """The shape that tensors of these shapes broadcast to.

    >>> torch.broadcast_shapes((2, 1), 3)
    torch.Size([2, 3])
    """
    return Size(broadcast("broadcast_shapes", *map(_as_shape, shapes)))
