"""Picking elements by an index tensor or a mask, and finding the ones that are not zero."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.shapes import Shape, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl.backends.kernels import Array


def _positions(xp: Any, index: Array, dim: int) -> tuple[Array, ...]:
    """Each element's own coordinates, with its value in `index` in place of the one along `dim`."""
    index = xp.atleast_1d(index)
    own = xp.ix_(*map(xp.arange, index.shape))
    return (*own[:dim], index, *own[dim + 1 :])


def first_outside(index: Tensor, size: int) -> int | None:
    """The first entry that is no position in a dimension of this size, if there is one."""
    if index._backend.capturing:
        return None
    entries = index._array
    outside = (entries < 0) | (entries >= size)
    return int(entries[outside][0]) if outside.any() else None


def _check_covers(name: str, shape: Shape, index: Tensor, except_dim: int | None = None) -> None:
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
    if not index.numel():
        return dim
    if index.dtype not in (dtypes.int64, dtypes.int32):
        raise RuntimeError(f"{name}: the index must be int64 or int32, not {index.dtype}")
    _check_covers(name, shape, index, except_dim=dim)
    size = shape[dim] if shape else 1
    if (entry := first_outside(index, size)) is not None:
        raise RuntimeError(f"{name}: index {entry} is outside dimension {dim} of size {size}")
    return dim


def _gather_grad(grad: Tensor, input_shape: Shape, dim: int, index: Tensor) -> Tensor:
    return _scatter_add(grad.new_zeros(input_shape), dim, index, grad)


@primitive(input=_gather_grad)
def _gather(xp: Any, input: Array, dim: int, index: Array) -> Array:
    if not index.size:
        return xp.empty(index.shape, input.dtype)
    return xp.atleast_1d(input)[_positions(xp, index, dim)].reshape(index.shape)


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


@primitive(widen=True, input=lambda grad: grad, src=_source_grad)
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


@op(FUNCTION, OUT, METHOD)
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    """A vector of the elements where the mask is true, after the two are broadcast together."""
    if mask.dtype is not dtypes.bool:
        raise RuntimeError(f"masked_select: the mask must be bool, not {mask.dtype}")
    shape = shapes.broadcast("masked_select", input.shape, mask.shape)
    return input.expand(shape)[mask.expand(shape)]


@primitive(widen=True)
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
    return rows._promise(strides.in_order(rows._buffer.shape, (1, 0)))


@op(FUNCTION, OUT, METHOD)
def nonzero(input: Tensor, *, as_tuple: bool = False, out: Tensor | None = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    if not as_tuple:
        return write_out("nonzero", argwhere(input), out)
    if out is not None:
        raise TypeError("nonzero: out cannot be combined with as_tuple=True")
    return argwhere(input if input.ndim else input.unsqueeze(0)).unbind(1)
