"""Picking elements by an index tensor or a mask, and finding the ones that are not zero."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes, shapes
from reference_impl._core.shapes import Shape, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl.backends.kernels import Array

INDEX_DTYPES = (dtypes.int64, dtypes.int32)


def _positions(xp: Any, index: Array, dim: int) -> tuple[Array, ...]:
    """Each element's own coordinates, with its value in `index` in place of the one along `dim`."""
    if not index.ndim:
        return (index[None],)
    positions, last = [index] * index.ndim, index.ndim - 1
    for other, size in enumerate(index.shape):
        if other != dim:
            positions[other] = xp.arange(size).reshape((size,) + (1,) * (last - other))
    return tuple(positions)


def first_outside(index: Tensor, size: int) -> int | None:
    """The first entry that is no position in a dimension of this size, if there is one."""
    backend = index._backend
    extent = backend.kernels.extent(index._buffer)
    if backend.capturing or (extent is not None and extent[0] >= 0 and extent[1] < size):
        return None
    entries = index._array
    outside = (entries < 0) | (entries >= size)
    return int(entries[outside][0]) if outside.any() else None


def _check_covers(name: str, shape: Shape, index: Tensor, except_dim: int | None = None) -> None:
    if index._buffer.shape == shape:
        return
    own, wanted = shape or (1,), index._buffer.shape or (1,)
    if len(own) != len(wanted) or any(
        wanted[dim] > own[dim] for dim in range(len(own)) if dim != except_dim
    ):
        raise RuntimeError(
            f"{name}: an index of shape {list(index.shape)} does not fit the shape {list(shape)}"
        )


def _checked_dim(name: str, input: Tensor, dim: int, index: Tensor) -> int:
    """The dimension that `index` points along. An index without elements is never wrong."""
    shape = input._buffer.shape
    dim = wrap_dim(name, dim, len(shape))
    if not index._buffer.size:
        return dim
    if index.dtype not in INDEX_DTYPES:
        raise RuntimeError(f"{name}: the index must be int64 or int32, not {index.dtype}")
    _check_covers(name, shape, index, except_dim=dim)
    size = shape[dim] if shape else 1
    if (entry := first_outside(index, size)) is not None:
        raise RuntimeError(f"{name}: index {entry} is outside dimension {dim} of size {size}")
    return dim


def _added_to_zeros(shape: Shape, dim: int, index: Tensor, values: Tensor) -> Tensor:
    return _scatter_add(values.new_zeros(()).expand(shape), dim, index, values)


@primitive(
    fused=lambda kernels, *call: kernels.queued.gather(*call),
    input=lambda grad, input_shape, dim, index: _added_to_zeros(input_shape, dim, index, grad),
)
def _gather(xp: Any, input: Array, dim: int, index: Array) -> Array:
    if not index.size:
        return xp.empty(index.shape, input.dtype)
    picked = (input if input.ndim else input[None])[_positions(xp, index, dim)]
    return picked if index.ndim else picked.reshape(())


@op(FUNCTION, OUT, METHOD)
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    """For each entry of `index`, the element at that position along `dim`.

    Gradients are dense, whatever `sparse_grad` says.

    >>> torch.tensor([[1, 2], [3, 4]]).gather(1, torch.tensor([[1], [0]]))
    tensor([[2],
            [3]])
    """
    return _gather(input, _checked_dim("gather", input, dim, index), index)


def _source_grad(grad: Tensor, dim: int, index: Tensor, src_shape: Shape) -> Tensor:
    if index._buffer.shape == src_shape:
        return _gather(grad, dim, index)
    whole = grad.new_zeros(src_shape or (1,))
    if index.numel():
        whole[tuple(map(slice, index.shape or (1,)))] = _gather(grad, dim, index)
    return whole.reshape(src_shape)


@primitive(
    widen=True,
    fused=lambda kernels, *call: kernels.queued.scatter_add(*call),
    input=lambda grad: grad,
    src=_source_grad,
)
def _scatter_add(xp: Any, input: Array, dim: int, index: Array, src: Array) -> Array:
    total = input.copy()
    if index.size:
        used = xp.atleast_1d(src)[tuple(map(slice, index.shape))]
        xp.add.at(xp.atleast_1d(total), _positions(xp, index, dim), used if index.ndim else used[0])
    return total


@op(FUNCTION, OUT, METHOD, INPLACE)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
    dim = _checked_dim("scatter_add", input, dim, index)
    if src.dtype is not input.dtype:
        raise RuntimeError(f"scatter_add: src is {src.dtype}, but the input is {input.dtype}")
    if index.numel():
        _check_covers("scatter_add", src._buffer.shape, index)
    return _scatter_add(input, dim, index, src)


def sum_of_slices(grad: Tensor, input_shape: Shape, dim: int, index: Tensor) -> Tensor:
    """The gradient of `slices_at`: each slice goes back to where it came from, and adds up."""
    count, after = index._buffer.size, input_shape[dim + 1 :]
    shape = (*input_shape[:dim], count, *after)
    places = index.reshape(count, *[1] * len(after)).expand(shape)
    return _added_to_zeros(input_shape, dim, places, grad.reshape(shape))


def take_slices(xp: Any, input: Array, dim: int, index: Array) -> Array:
    """The slices at checked positions along `dim`, whose place the index's dimensions take."""
    if not (input.size and index.size):
        return xp.empty((*input.shape[:dim], *index.shape, *input.shape[dim + 1 :]), input.dtype)
    return input[(*[slice(None)] * dim, index)]


slices_at = primitive(fused=lambda kernels, *call: kernels.queued.take(*call), input=sum_of_slices)(
    take_slices
)


@primitive(
    fused=lambda kernels, *call: kernels.queued.pack(*call),
    input=lambda grad, mask: _unmask(grad, mask),
)
def masked(xp: Any, input: Array, mask: Array) -> Array:
    """`input[mask]`, for a boolean mask that has one or more of the input's first dimensions."""
    return input[mask]


@primitive(
    fused=lambda kernels, *call: kernels.queued.spread(*call),
    input=lambda grad, mask: masked(grad, mask),
)
def _unmask(xp: Any, input: Array, mask: Array) -> Array:
    whole = xp.zeros(mask.shape + input.shape[1:], input.dtype)
    whole[mask] = input
    return whole


@op(FUNCTION, OUT, METHOD)
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """A vector of the elements where the mask is true, after the two are broadcast together."""
    if mask.dtype is not dtypes.bool:
        raise RuntimeError(f"masked_select: the mask must be bool, not {mask.dtype}")
    if input._buffer.shape != mask._buffer.shape or not mask._buffer.ndim:
        shape = shapes.broadcast("masked_select", input.shape, mask.shape) or (1,)
        input, mask = input.expand(shape), mask.expand(shape)
    return masked(input, mask)


@primitive(widen=True, fused=lambda kernels, input: kernels.queued.argwhere(input))
def _argwhere(xp: Any, input: Array) -> Array:
    return xp.argwhere(input)


@op(FUNCTION, METHOD)
def argwhere(input: Tensor) -> Tensor:
    """A row of coordinates for each element that is not zero.

    >>> torch.tensor([[0, 7], [5, 0]]).argwhere()
    tensor([[0, 1],
            [1, 0]])
    """
    rows = _argwhere(input)
    return rows._promise((1, max(len(rows._buffer), 1)))


@op(FUNCTION, OUT, METHOD)
def nonzero(input: Tensor, *, as_tuple: bool = False, out: Tensor | None = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    if not as_tuple:
        return write_out("nonzero", argwhere(input), out)
    if out is not None:
        raise TypeError("nonzero: out cannot be combined with as_tuple=True")
    return argwhere(input if input.ndim else input.unsqueeze(0)).unbind(1)
