"""The diagonals and triangles of matrices."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import queue_clone, queue_copy, queue_fill
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.layouts import Layout
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Shape, as_int, as_ints, wrap_dims
from reference_impl._core.tensor import Number, Tensor, allocate, wrap
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.creation import arange, blank, finish
from reference_impl._ops.slicing import existing_dim
from reference_impl.backends.kernels import Array, Kernels

_READ = Derivative(
    "diag", {"input": lambda grad, input_shape, offset: _on_diagonal(grad, input_shape, offset)}
)
_WRITE = Derivative("diag_embed", {"input": lambda grad, offset: _diagonal_of(grad, offset)})


def _diagonal_of(input: Tensor, offset: int) -> Tensor:
    backend = input._backend
    result = wrap(queue_clone(backend, input._buffer.diagonal(offset), input.dtype), backend)
    if MODE.recording and input.requires_grad:
        _READ.record(result, {"input": input, "offset": offset})
    return result


def _on_diagonal(input: Tensor, shape: Shape, offset: int) -> Tensor:
    """A matrix of zeros, but for this vector."""
    backend, result = input._backend, allocate(input._backend, input.dtype, shape)
    start = offset if offset >= 0 else -offset * shape[1]
    places = result._buffer.reshape(-1)[start :: shape[1] + 1][: input._buffer.size]
    queue_fill(backend, result._buffer, 0)
    queue_copy(backend, places, input._buffer)
    if MODE.recording and input.requires_grad:
        _WRITE.record(result, {"input": input, "offset": offset})
    return result


@op(FUNCTION, OUT, METHOD)
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    """A copy of a matrix's diagonal, or a square matrix with a vector on that diagonal.

    >>> torch.tensor([1, 2]).diag()
    tensor([[1, 0],
            [0, 2]])
    """
    shape, offset = input._buffer.shape, as_int("diag", diagonal)
    if len(shape) == 2:
        return _diagonal_of(input, offset if -shape[0] < offset < shape[1] else shape[1])
    if len(shape) != 1:
        raise RuntimeError(f"diag: expected a vector or a matrix, not shape {list(shape)}")
    side = shape[0] + abs(offset)
    return _on_diagonal(input, (side, side), offset)


@op(FUNCTION, METHOD)
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """A square matrix with all of the input's elements on one diagonal."""
    return diag(input.flatten(), offset)


_EMBED = Derivative("diag_embed", {"input": lambda grad, plane: grad.diagonal(*plane)})


@op(FUNCTION, METHOD)
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Square matrices in two new dimensions, with the input's last dimension on a diagonal.

    >>> torch.ones(5, 2).diag_embed(1).shape
    torch.Size([5, 3, 3])
    """
    offset, shape = as_int("diag_embed", offset), list(input._buffer.shape)
    dims = wrap_dims("diag_embed", (dim1, dim2), len(shape) + 1)
    side = shape.pop(existing_dim("diag_embed", input, -1)) + abs(offset)
    for dim in sorted(dims):
        shape.insert(dim, side)
    result = input.new_zeros(shape)
    queue_copy(result._backend, result.diagonal(offset, *dims)._buffer, input._buffer)
    if MODE.recording and input.requires_grad:
        _EMBED.record(result, {"input": input, "plane": (offset, *dims)})
    return result


@op(METHOD)
def fill_diagonal_(input: Tensor, fill_value: Number, wrap: bool = False) -> Tensor:
    """Set the elements whose coordinates are all equal.

    With `wrap`, the diagonal of a tall matrix starts again after leaving out one row.
    """
    shape, value = input._buffer.shape, as_number("fill_diagonal_", fill_value)
    if len(shape) < 2 or (len(shape) > 2 and len(set(shape)) > 1):
        raise RuntimeError(f"fill_diagonal_: the shape {list(shape)} is no matrix and no cube")
    if wrap and shape[0] > shape[1] + 1:
        places = arange(0, input.numel(), shape[1] + 1, device=input.device)
        return input.put_(places, input.new_full(places.shape, value))
    diagonal = input
    while diagonal.ndim > 1:
        diagonal = diagonal.diagonal()
    diagonal.fill_(value)
    return input


def _fused_triangle(kernels: Kernels, input: Array, which: str, diagonal: int) -> Array | None:
    band = (diagonal, input.shape[-1]) if which == "triu" else (-input.shape[-2], diagonal)
    return kernels.queued.band(input, *band)


@primitive(
    widen=True,
    fused=_fused_triangle,
    input=lambda grad, which, diagonal: _triangle(grad, which, diagonal),
)
def _triangle(xp: Any, input: Array, which: str, diagonal: int) -> Array:
    return getattr(xp, which)(input, diagonal)


def _keep_triangle(name: str, input: Tensor, diagonal: int) -> Tensor:
    shape = input._buffer.shape
    if len(shape) < 2:
        raise RuntimeError(f"{name}: expected matrices, but got the shape {list(shape)}")
    return _triangle(input, name, max(-shape[-2], min(as_int(name, diagonal), shape[-1])))


@op(FUNCTION, OUT, METHOD, INPLACE)
def triu(input: Tensor, diagonal: int = 0) -> Tensor:
    """Each matrix with zeros below one diagonal. Diagonals above the main one count upwards."""
    return _keep_triangle("triu", input, diagonal)


@op(FUNCTION, OUT, METHOD, INPLACE)
def tril(input: Tensor, diagonal: int = 0) -> Tensor:
    """Each matrix with zeros above one diagonal. Diagonals above the main one count upwards."""
    return _keep_triangle("tril", input, diagonal)


def _triangle_indices(which: str, sizes: tuple[int, int, int], like: Tensor) -> Tensor:
    name = f"{which}_indices"
    rows, columns, offset = as_ints(name, sizes)
    if like.dtype._kind not in (Kind.INTEGER, Kind.FLOAT):
        raise NotImplementedError(f"{name} is not defined for {like.dtype}")
    if min(rows, columns) < 0:
        raise RuntimeError(f"{name}: there is no matrix of {rows} rows and {columns} columns")
    everywhere = like.new_ones((rows, columns), dtype=dtypes.bool)
    return _keep_triangle(which, everywhere, offset).nonzero().t_().to(like.dtype)


@op(FUNCTION)
def tril_indices(
    row: int,
    col: int,
    offset: int = 0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The rows, and below them the columns, of the elements that `tril` keeps of a matrix."""
    like = blank("tril_indices", (0,), dtype or dtypes.int64, layout, device)
    result = _triangle_indices("tril", (row, col, offset), like)
    return finish("tril_indices", result, requires_grad)


@op(FUNCTION)
def triu_indices(
    row: int,
    col: int,
    offset: int = 0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """The rows, and below them the columns, of the elements that `triu` keeps of a matrix."""
    like = blank("triu_indices", (0,), dtype or dtypes.int64, layout, device)
    result = _triangle_indices("triu", (row, col, offset), like)
    return finish("triu_indices", result, requires_grad)
