"""The diagonals and triangles of matrices."""

from __future__ import annotations

from typing import Any

from reference_impl._core.arrays import queue_clone, queue_copy, queue_fill
from reference_impl._core.shapes import Shape, as_int
from reference_impl._core.tensor import Tensor, allocate, wrap
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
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
