"""Looking up the rows of a table."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import queue_fill
from reference_impl._core.shapes import Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.modes import MODE
from reference_impl._ops.gathering import (
    INDEX_DTYPES,
    first_outside,
    slices_at,
    sum_of_slices,
    take_slices,
)
from reference_impl._ops.settings import as_real, require_flag
from reference_impl.backends.kernels import Array

_NORM_MARGIN = 1e-7  # which keeps a rescaled row from being rescaled again


@primitive(rows=lambda grad: grad)  # As in torch, second gradients are not scaled.
def _per_occurrence(xp: Any, rows: Array, counts: Array) -> Array:
    return rows / counts[..., None]


def _embedding_grad(
    grad: Tensor, weight_shape: Shape, indices: Tensor, padding_idx: int, by_frequency: bool
) -> Tensor:
    if by_frequency:
        grad = grad.to(dtypes.widened(grad.dtype))  # 16 bits cannot count far
        counts = sum_of_slices(grad.new_ones(indices.shape), weight_shape[:1], 0, indices)
        grad = _per_occurrence(grad, slices_at(counts, 0, indices))
    total = sum_of_slices(grad, weight_shape, 0, indices)
    if not 0 <= padding_idx < weight_shape[0]:
        return total
    if MODE.recording:
        total[padding_idx].zero_()
    else:  # A leaf would have to copy a gradient of which there has been a view.
        queue_fill(total._backend, total._buffer[padding_idx], 0)
    return total


@primitive(
    fused=lambda kernels, weight, indices, *_: kernels.queued.take(weight, 0, indices),
    weight=_embedding_grad,
)
def _embedding(
    xp: Any, weight: Array, indices: Array, padding_idx: int, by_frequency: bool
) -> Array:
    return take_slices(xp, weight, 0, indices)


def check_lookup(name: str, weight: Tensor, indices: Tensor) -> None:
    if weight._buffer.ndim != 2:
        raise RuntimeError(f"{name}: the weight must be a matrix, not {list(weight.shape)}")
    if indices.dtype not in INDEX_DTYPES:
        raise RuntimeError(f"{name}: the indices must be int64 or int32, not {indices.dtype}")


@op(FUNCTION)
def embedding(
    weight: Tensor,
    indices: Tensor,
    padding_idx: int = -1,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """The weight's row for each index. The row `padding_idx` gets no gradient.

    >>> torch.embedding(torch.tensor([[1, 2], [3, 4]]), torch.tensor([1, 1, 0]))
    tensor([[3, 4],
            [3, 4],
            [1, 2]])
    """
    padding_idx = as_int("embedding", padding_idx)
    require_flag("embedding", "scale_grad_by_freq", scale_grad_by_freq)
    require_flag("embedding", "sparse", sparse)
    if sparse:
        raise NotImplementedError("embedding: there are no sparse gradients; use sparse=False")
    check_lookup("embedding", weight, indices)
    rows = weight._buffer.shape[0]
    if (entry := first_outside(indices, rows)) is not None:
        raise IndexError(f"embedding: index {entry} is outside a table of {rows} rows")
    return _embedding(weight, indices, padding_idx, scale_grad_by_freq)


@op(FUNCTION)
def embedding_renorm_(input: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> Tensor:
    """Scale down those of the indexed rows whose norm exceeds `max_norm`."""
    check_lookup("embedding_renorm_", input, indices)
    limit, chosen = as_real("embedding_renorm_", max_norm), indices.reshape(-1)
    rows = input[chosen]
    norms = rows.norm(as_real("embedding_renorm_", norm_type), 1, keepdim=True).double()
    factors = (limit / (norms + _NORM_MARGIN)).where(norms > limit, 1.0)
    input[chosen] = (rows * factors.to(dtypes.widened(input.dtype))).to(input.dtype)
    return input


def checked_padding_index(name: str, padding_idx: int, rows: int) -> int:
    """A row's number, counted from the front."""
    if padding_idx and not -rows <= padding_idx < rows:
        raise AssertionError(f"{name}: padding_idx {padding_idx} is outside a table of {rows} rows")
    return padding_idx + rows if padding_idx < 0 else padding_idx


@op(FUNCTIONAL, name="embedding")
def embedding_functional(
    input: Tensor,
    weight: Tensor,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """The weight's row for each index. With `max_norm`, longer rows first shrink in place."""
    if padding_idx is None:
        padding_idx = -1
    else:
        padding_idx = checked_padding_index("embedding", padding_idx, weight.size(0))
    if max_norm is not None and not sparse:  # A call that is refused must change nothing.
        embedding_renorm_(weight.detach(), input, max_norm, norm_type)
    return embedding(weight, input, padding_idx, scale_grad_by_freq, sparse)
