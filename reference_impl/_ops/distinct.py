"""Removing repeated elements or slices. NaN equals nothing, so each one stays."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.pointwise import no_derivative
from reference_impl._executors.primitive import primitive
from reference_impl._ops.slicing import existing_dim
from reference_impl._ops.sorting import stable_order
from reference_impl.backends.kernels import Array


def _in_order(xp: Any, items: Array, with_order: bool) -> tuple[Array, Array | None]:
    """Elements or slices, sorted along the first dimension, and where they came from."""
    if items.ndim > 1:
        order = xp.lexsort(items.reshape(len(items), -1).T[::-1])
    elif with_order:
        order = stable_order(xp, items)
    else:
        return xp.sort(items), None
    return items[order], order


@primitive(widen=True, input=no_derivative("unique or unique_consecutive"))
def _runs(
    xp: Any, input: Array, dim: int | None, sorts: bool, with_inverse: bool, with_counts: bool
) -> tuple[Array, ...]:
    items, order = input.reshape(-1) if dim is None else xp.moveaxis(input, dim, 0), None
    if sorts and items.size:
        items, order = _in_order(xp, items, with_inverse)
    differs = items[1:] != items[:-1]
    starts_run = xp.ones(len(items), bool)
    starts_run[1:] = differs if differs.ndim == 1 else differs.any(tuple(range(1, items.ndim)))
    results = [xp.moveaxis(items[starts_run], 0, dim or 0)]
    if with_inverse:
        inverse = xp.cumsum(starts_run, dtype=xp.int64) - 1
        if order is not None:
            inverse[order] = inverse.copy()
        results.append(inverse.reshape(input.shape) if dim is None else inverse)
    if with_counts:
        results.append(xp.diff(xp.flatnonzero(starts_run), append=len(items)))
    return tuple(results)


def _distinct(name: str, input: Tensor, dim: int | None, inverse: bool, counts: bool) -> Any:
    if input.dtype.is_complex:
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    if dim is not None:
        dim = existing_dim(name, input, dim)
        if not math.prod(input.shape[:dim] + input.shape[dim + 1 :]):
            raise RuntimeError(f"{name}: the slices of the shape {list(input.shape)} are empty")
    results = _runs(input, dim, name == "unique", inverse, counts)
    return results if len(results) > 1 else results[0]


@op(FUNCTION, METHOD)
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements, or slices along `dim`, always in ascending order.

    It can add which of them each of the input's is, and how often each of them occurs.

    >>> torch.tensor([5, 2, 5]).unique(return_inverse=True, return_counts=True)
    (tensor([2, 5]), tensor([1, 0, 1]), tensor([1, 2]))
    """
    return _distinct("unique", input, dim, return_inverse, return_counts)


@op(FUNCTION, METHOD)
def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """Like `unique`, but it only merges equal neighbours, and keeps their order."""
    return _distinct("unique_consecutive", input, dim, return_inverse, return_counts)
