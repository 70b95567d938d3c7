"""Distances between tensors and between sets of points, and limits on the length of slices."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

from reference_impl._core import shapes
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import as_int, wrap_dim
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, INPLACE, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE, no_grad
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat
from reference_impl._ops.reductions import fused_rule, summed, widened
from reference_impl._ops.settings import as_real
from reference_impl._ops.slicing import existing_dim
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_DIFFERENCES_AT_ONCE = 1 << 20
_MOST_WITHOUT_PRODUCTS = 25
_COMPUTE_MODES = (
    "use_mm_for_euclid_dist_if_necessary",
    "use_mm_for_euclid_dist",
    "donot_use_mm_for_euclid_dist",
)


@op(FUNCTION, METHOD)
def dist(input: Tensor, other: Tensor, p: Number = 2) -> Tensor:
    """The p-norm of the difference."""
    return (input - other).norm(as_real("dist", p))


def _blocks(rows: int, differences_each: int) -> Iterator[slice]:
    """Runs of rows, whose differences from all other points take little memory."""
    step = max(_DIFFERENCES_AT_ONCE // max(differences_each, 1), 1)
    return (slice(start, start + step) for start in range(0, max(rows, 1), step))


def _ratios(values: Tensor, distances: Tensor) -> Tensor:
    """Zero where the distance is. Dividing by it first would put NaN into the second gradient."""
    coincide = distances == 0
    return (values / distances.masked_fill(coincide, 1)).masked_fill(coincide, 0)


def _pulls(gaps: Tensor, distances: Tensor, p: float) -> Tensor:
    """The slopes of p-norms. Zeros have none, and for p = inf, every largest gap has all of it."""
    if p == math.inf:
        return gaps.sign() * (gaps.abs() == distances)
    if p == 1:
        return gaps.sign()
    if p == 2:
        return _ratios(gaps, distances)
    is_flat = (gaps == 0) | (distances == 0)
    shares = _ratios(gaps.abs(), distances).masked_fill(is_flat, 1)
    return (gaps.sign() * shares ** (p - 1)).masked_fill(is_flat, 0)


def _points_grad(grad: Tensor, first: Tensor, second: Tensor, result: Tensor, p: float) -> Tensor:
    if p == 0:
        return first.new_zeros(first.shape)
    if (fused := fused_rule("distances_grad", grad, first, second, result, p)) is not None:
        return fused
    parts = []
    for rows in _blocks(first.shape[1], second.numel()):
        pulls = _pulls(first[:, rows, None] - second[:, None], result[:, rows, :, None], p)
        parts.append((grad[:, rows, :, None] * pulls).sum(2))
    return cat(parts, 1)


@primitive(
    fused=lambda kernels, *call: kernels.queued.distances(*call),
    first=_points_grad,
    second=lambda grad, first, second, result, p: _points_grad(
        grad.mT, second, first, result.mT, p
    ),
)
def _distances(backend: Backend, first: Array, second: Array, p: float) -> Array:
    """For two stacks of matrices, from each row of one to each row of the other."""
    xp = backend.xp
    result = xp.zeros((*first.shape[:2], second.shape[1]), first.dtype)
    for rows in _blocks(first.shape[1], second.size) if second.size else ():
        gaps = xp.abs(first[:, rows, None] - second[:, None])
        if p == math.inf:
            result[:, rows] = gaps.max(3)
        elif p == 0:
            result[:, rows] = xp.minimum(xp.ceil(gaps), 1).sum(3)  # so that NaN spreads
        else:
            result[:, rows] = summed(backend, gaps**p, (3,), False) ** (1 / p)
    return result


def _euclidean_grads(grad: Tensor, x1: Tensor, x2: Tensor, result: Tensor) -> tuple[Tensor, Tensor]:
    pulls = _ratios(grad, result)
    return (
        x1 * pulls.sum(-1, keepdim=True) - pulls @ x2,
        x2 * pulls.sum(-2).unsqueeze(-1) - pulls.mT @ x1,
    )


_EUCLIDEAN = Derivative("euclidean_dist", {})
_EUCLIDEAN.gradient("x1", "x2")(_euclidean_grads)


def _by_products(x1: Tensor, x2: Tensor) -> Tensor:
    """The roots of `a.a - 2 a.b + b.b`, all from one matrix product: quick, but poor near zero."""
    with no_grad():
        squares1, squares2 = ((x * x).sum(-1, keepdim=True) for x in (x1, x2))
        left = cat([x1 * -2, squares1, x1.new_ones(squares1.shape)], -1)
        right = cat([x2, x2.new_ones(squares2.shape), squares2], -1)
        result = (left @ right.mT).clamp_min_(0).sqrt_()
    if MODE.recording:
        _EUCLIDEAN.record(result, {"x1": x1, "x2": x2})
    return result


def _order(name: str, p: float, *points: Tensor) -> float:
    """The order of the norm, once it and the points' dtypes have been checked."""
    for each in points:
        if not each.dtype.is_floating_point:
            raise RuntimeError(f"{name}: expected floating-point coordinates, not {each.dtype}")
    if not (order := as_real(name, p)) >= 0:
        raise RuntimeError(f"{name}: p must not be negative, but is {p}")
    return order


def _check_direct(name: str, first: Tensor, second: Tensor) -> None:
    if first.numel() and second.numel():
        if first.dtype.itemsize == 2:
            raise NotImplementedError(f"{name} is not defined for {first.dtype}")
        if first.dtype is not second.dtype:
            raise RuntimeError(f"{name}: the points are {first.dtype} and {second.dtype}")


@op(FUNCTION)
def cdist(
    x1: Tensor,
    x2: Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
) -> Tensor:
    """The p-norm distance from each row of `x1` to each row of `x2`, for batches of matrices.

    >>> torch.cdist(torch.tensor([[0.0, 0.0]]), torch.tensor([[3.0, 4.0], [0.0, 1.0]]))
    tensor([[5., 1.]])
    """
    if compute_mode not in _COMPUTE_MODES:
        raise ValueError(f"cdist: {compute_mode!r} is none of {', '.join(_COMPUTE_MODES)}")
    if min(x1.ndim, x2.ndim) < 2 or x1.shape[-1] != x2.shape[-1]:
        raise RuntimeError(f"cdist: {list(x1.shape)} and {list(x2.shape)} have no rows alike")
    p, batch = _order("cdist", p, x1, x2), shapes.broadcast("cdist", x1.shape[:-2], x2.shape[:-2])
    first, second = (
        x.expand(*batch, -1, -1).reshape(math.prod(batch), *x.shape[-2:]) for x in (x1, x2)
    )
    counts = x1.shape[-2], x2.shape[-2]
    is_large = max(counts) > _MOST_WITHOUT_PRODUCTS
    if p == 2 and compute_mode in _COMPUTE_MODES[not is_large : 2] and x1.numel() and x2.numel():
        return _by_products(first, second).view(*batch, *counts)
    _check_direct("cdist", first, second)
    return _distances(first, second, p).view(*batch, *counts)


@primitive()
def _above_diagonal(xp: Any, square: Array) -> Array:
    places = xp.arange(len(square), dtype=xp.int32)
    return places[:, None] < places


@op(FUNCTION, FUNCTIONAL)
def pdist(input: Tensor, p: float = 2) -> Tensor:
    """The p-norm distance from each row of a matrix to each later row, as one vector."""
    if input.ndim != 2:
        raise RuntimeError(f"pdist: expected a matrix, but got the shape {list(input.shape)}")
    p, points = _order("pdist", p, input), input.unsqueeze(0)
    if len(input) > 1:
        _check_direct("pdist", input, input)
    square = _distances(points, points, p).squeeze(0)
    return square.masked_select(_above_diagonal(square))


@op(FUNCTION, OUT, METHOD, INPLACE)
def renorm(input: Tensor, p: Number, dim: int, maxnorm: Number) -> Tensor:
    """The input, with each slice along `dim` scaled down until its p-norm is at most `maxnorm`.

    >>> torch.tensor([[3.0, 4.0], [0.3, 0.4]]).renorm(2, 0, 1)
    tensor([[0.6000, 0.8000],
            [0.3000, 0.4000]])
    """
    order, limit = as_number("renorm", p), as_number("renorm", maxnorm)
    if isinstance(order, complex) or isinstance(limit, complex) or not (order > 0 and limit >= 0):
        raise RuntimeError(f"renorm: p={p} must be positive, and maxnorm={maxnorm} at least zero")
    if input.ndim < 2:
        raise RuntimeError(f"renorm: the shape {list(input.shape)} needs two dimensions or more")
    kept, values = wrap_dim("renorm", dim, input.ndim), widened(input)
    norms = values.norm(order, [each for each in range(input.ndim) if each != kept], keepdim=True)
    factors = (limit / (norms + 1e-7)).where(norms > limit, 1)
    return converted(values * factors, input.dtype).contiguous()


@op(FUNCTION)
def norm_except_dim(v: Tensor, pow: int = 2, dim: int = 0) -> Tensor:
    """The norm of each slice along `dim`, shaped to broadcast; for -1, that of the whole tensor."""
    order = as_int("norm_except_dim", pow)
    if as_int("norm_except_dim", dim) == -1:
        return v.norm(order)
    kept = existing_dim("norm_except_dim", v, dim)
    norms = v.movedim(kept, 0).reshape(v.shape[kept], -1).norm(order, 1)
    return norms.view([size if each == kept else 1 for each, size in enumerate(v.shape)])
