"""Products of several matrices, in the cheapest order."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, OUT, op
from reference_impl._executors.forwarding import require_tensors
from reference_impl._ops.products import mm


def _cheapest_cuts(sizes: Sequence[int]) -> dict[tuple[int, int], int]:
    """Where to cut each run of matrices in two. Matrix `i` has the shape `sizes[i : i + 2]`."""
    costs = {(start, start + 1): 0 for start in range(len(sizes) - 1)}
    cuts = {}
    for length in range(2, len(sizes)):
        for start in range(len(sizes) - length):
            stop = start + length
            costs[start, stop], cuts[start, stop] = min(
                (
                    costs[start, cut] + costs[cut, stop] + sizes[start] * sizes[cut] * sizes[stop],
                    cut,
                )
                for cut in range(start + 1, stop)
            )
    return cuts


def _chain_product(name: str, matrices: Sequence[Tensor]) -> Tensor:
    if any(matrix.ndim != 2 for matrix in matrices):
        listed = [list(matrix.shape) for matrix in matrices]
        raise RuntimeError(f"{name}: expected matrices, but got the shapes {listed}")
    cuts = _cheapest_cuts([matrices[0].shape[0], *(matrix.shape[1] for matrix in matrices)])
    return _run_product(matrices, cuts, 0, len(matrices))


def _run_product(
    matrices: Sequence[Tensor], cuts: dict[tuple[int, int], int], start: int, stop: int
) -> Tensor:
    if stop - start == 1:
        return matrices[start]
    product, cut = functools.partial(_run_product, matrices, cuts), cuts[start, stop]
    return mm(product(start, cut), product(cut, stop))


@op(LINALG, OUT)
def multi_dot(tensors: Sequence[Tensor]) -> Tensor:
    """The product of two or more matrices. The first and the last may be vectors."""
    if len(tensors) < 2:
        raise RuntimeError(f"linalg.multi_dot: expected at least 2 tensors, not {len(tensors)}")
    first, *middle, last = tensors
    row = first.unsqueeze(0) if first.ndim == 1 else first
    column = last.unsqueeze(1) if last.ndim == 1 else last
    product = _chain_product("linalg.multi_dot", [row, *middle, column])
    return product.reshape(first.shape[:-1] + last.shape[1:])


@op(FUNCTION, OUT)
def chain_matmul(*matrices: Tensor) -> Tensor:
    """The product of one or more matrices."""
    require_tensors("chain_matmul", "matrices", matrices)
    if not matrices:
        raise RuntimeError("chain_matmul: expected at least one matrix")
    product = _chain_product("chain_matmul", matrices)
    return product.clone() if len(matrices) == 1 else product
