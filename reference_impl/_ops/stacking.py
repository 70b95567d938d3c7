"""Joining tensors after giving them the dimensions that they lack, and grids of vectors."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from typing import Any

from reference_impl._core.promotion import common_dtype
from reference_impl._core.shapes import SEQUENCES, as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, OUT, op
from reference_impl._executors.forwarding import require_tensors
from reference_impl._ops.gathering import slices_at
from reference_impl._ops.joining import cat, stack


def _as_vector(input: Tensor) -> Tensor:
    return input if input.ndim else input.unsqueeze(0)


def _as_matrix(input: Tensor) -> Tensor:
    return input if input.ndim >= 2 else _as_vector(input).unsqueeze(0)


def _as_columns(input: Tensor) -> Tensor:
    return input if input.ndim >= 2 else _as_vector(input).unsqueeze(1)


def _as_volume(input: Tensor) -> Tensor:
    return input if input.ndim >= 3 else _as_matrix(input).unsqueeze(2)


def _listed(name: str, given: tuple[Any, ...]) -> Sequence[Tensor]:
    """Tensors that were given one by one, or as one list."""
    tensors = given[0] if len(given) == 1 and isinstance(given[0], SEQUENCES) else given
    require_tensors(name, "tensors", tensors)
    return tensors


def _raised(name: str, given: tuple[Any, ...], raise_rank: Callable[[Tensor], Tensor]) -> Any:
    if len(given) == 1 and isinstance(given[0], Tensor):
        return raise_rank(given[0])
    return tuple(map(raise_rank, _listed(name, given)))


@op(FUNCTION)
def atleast_1d(*tensors: Any) -> Any:
    """The tensor, or a tuple of several, with a 0-d one as a vector."""
    return _raised("atleast_1d", tensors, _as_vector)


@op(FUNCTION)
def atleast_2d(*tensors: Any) -> Any:
    """The tensor, or a tuple of several, with a vector as a matrix of one row."""
    return _raised("atleast_2d", tensors, _as_matrix)


@op(FUNCTION)
def atleast_3d(*tensors: Any) -> Any:
    """What `atleast_2d` gives, with a third dimension of size 1 for each matrix."""
    return _raised("atleast_3d", tensors, _as_volume)


def _require_some(name: str, tensors: Sequence[Tensor]) -> Sequence[Tensor]:
    if not tensors:
        raise RuntimeError(f"{name}: expected at least one tensor")
    return tensors


@op(FUNCTION, OUT)
def hstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """Vectors end to end, or larger tensors side by side."""
    parts = list(map(_as_vector, _require_some("hstack", tensors)))
    return cat(parts, int(parts[0].ndim > 1), out=out)


@op(FUNCTION, OUT, aliases=["row_stack"])
def vstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """The tensors one below another, with each vector as a row."""
    return cat(list(map(_as_matrix, _require_some("vstack", tensors))), 0, out=out)


@op(FUNCTION, OUT)
def column_stack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """The tensors side by side, with each vector as a column."""
    return cat(list(map(_as_columns, _require_some("column_stack", tensors))), 1, out=out)


@op(FUNCTION, OUT)
def dstack(tensors: Sequence[Tensor], *, out: Tensor | None = None) -> Tensor:
    """What `atleast_3d` gives, joined along the third dimension."""
    return cat(list(map(_as_volume, _require_some("dstack", tensors))), 2, out=out)


@op(FUNCTION)
def block_diag(*tensors: Tensor) -> Tensor:
    """A matrix with these matrices, rows or numbers corner to corner, and zeros elsewhere.

    >>> torch.block_diag(torch.tensor([1, 2]), torch.tensor(3))
    tensor([[1, 2, 0],
            [0, 0, 3]])
    """
    require_tensors("block_diag", "tensors", tensors)
    if not tensors:
        return Tensor(1, 0)
    if (rank := max(tensor.ndim for tensor in tensors)) > 2:
        raise RuntimeError(f"block_diag: a block has at most 2 dimensions, not {rank}")
    blocks = list(map(_as_matrix, tensors))
    shape = [sum(block.shape[dim] for block in blocks) for dim in (0, 1)]
    result, row, column = tensors[0].new_zeros(shape, dtype=common_dtype(tensors)), 0, 0
    for block in blocks:
        height, width = block.shape
        result[row : row + height, column : column + width].copy_(block)
        row, column = row + height, column + width
    return result


def _grids(name: str, vectors: Sequence[Tensor]) -> list[Tensor]:
    for vector in _require_some(name, vectors):
        if vector.ndim > 1:
            raise RuntimeError(f"{name}: expected vectors, but got the shape {list(vector.shape)}")
        if (vector.dtype, vector.device) != (vectors[0].dtype, vectors[0].device):
            raise RuntimeError(
                f"{name}: {vector._describe()} differs from {vectors[0]._describe()}"
            )
    shape = [vector.numel() for vector in vectors]
    return [
        vector.view(size, *[1] * (len(shape) - 1 - dim)).expand(shape)
        for dim, (vector, size) in enumerate(zip(vectors, shape, strict=True))
    ]


@op(FUNCTION)
def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[Tensor, ...]:
    """Views in which each vector varies along its own dimension; "xy" exchanges the first two.

    >>> torch.meshgrid(torch.tensor([1, 2]), torch.tensor([7, 8, 9]), indexing="ij")[0]
    tensor([[1, 1, 1],
            [2, 2, 2]])
    """
    if indexing is None:
        warnings.warn("meshgrid: pass indexing='ij' or 'xy'; 'ij' is assumed", stacklevel=3)
    elif indexing not in ("ij", "xy"):
        raise RuntimeError(f"meshgrid: indexing must be 'ij' or 'xy', not {indexing!r}")
    grids = _grids("meshgrid", _listed("meshgrid", tensors))
    if indexing == "xy" and len(grids) > 1:
        return tuple([grid.transpose(0, 1) for grid in grids])
    return tuple(grids)


@op(FUNCTION)
def cartesian_prod(*tensors: Tensor) -> Tensor:
    """A row for each way to choose one element of every vector. A single vector stays as it is."""
    require_tensors("cartesian_prod", "tensors", tensors)
    if ranks := {tensor.ndim for tensor in tensors} - {1}:
        raise RuntimeError(f"cartesian_prod: expected vectors, but got {min(ranks)} dimensions")
    if len(tensors) == 1:
        return tensors[0]
    return stack(_grids("cartesian_prod", tensors), -1).flatten(0, -2)


@op(FUNCTION)
def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    """A row for each way to choose `r` of a vector's elements, in their order.

    >>> torch.combinations(torch.tensor([5, 6, 7]))
    tensor([[5, 6],
            [5, 7],
            [6, 7]])
    """
    if input.ndim != 1 or (r := as_int("combinations", r)) < 0:
        raise RuntimeError(f"combinations: cannot choose {r} from the shape {list(input.shape)}")
    if not r:
        return input.new_empty(0)
    xp, gap = input._backend.xp, int(not with_replacement)
    positions = xp.arange(len(input))
    chosen = positions[:, None]
    for _ in range(r - 1):
        rows, following = xp.nonzero(chosen[:, -1:] + gap <= positions)
        chosen = xp.concatenate([chosen[rows], following[:, None]], axis=1)
    return slices_at(input, 0, wrap(chosen, input._backend))
