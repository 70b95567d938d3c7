"""The diagonals and triangles of matrices."""

from __future__ import annotations

from typing import Any

from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl.backends.kernels import Array, Kernels


@op(FUNCTION, OUT, METHOD)
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    """A copy of a matrix's diagonal, or a square matrix with a vector on that diagonal.

    >>> torch.tensor([1, 2]).diag()
    tensor([[1, 0],
            [0, 2]])
    """
    diagonal = as_int("diag", diagonal)
    if input.ndim == 2:
        return input.diagonal(diagonal).clone(memory_format=contiguous_format)
    if input.ndim != 1:
        raise RuntimeError(f"diag: expected a vector or a matrix, not shape {list(input.shape)}")
    side = input.numel() + abs(diagonal)
    matrix = input.new_zeros(side, side)
    matrix.diagonal(diagonal).copy_(input)
    return matrix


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
