"""Picking an element by its place in the sorted order, or by how often it occurs."""

from __future__ import annotations

import math
from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.shapes import Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.extrema import shared_among
from reference_impl._ops.reductions import reduced_dims
from reference_impl._ops.scans import along, latest
from reference_impl._ops.settings import as_real
from reference_impl._ops.sorting import sorted_values
from reference_impl.backends.kernels import Array

_ROUNDINGS = {
    "linear": "floor",
    "midpoint": "floor",
    "lower": "floor",
    "higher": "ceil",
    "nearest": "round",
}


def _kth(xp: Any, rows: Array, k: int) -> Array:
    return xp.partition(rows, k - 1)[..., k - 1 : k]


def _median(xp: Any, rows: Array) -> Array:
    """The lower of two middle values. A row that holds NaN has that as its median."""
    middle = (rows.shape[-1] - 1) // 2
    upper_half = xp.partition(rows, middle)[..., middle:]
    peak = upper_half.max(-1, keepdims=True)
    return xp.where(peak == peak, upper_half[..., :1], peak)


def _nanmedian(xp: Any, rows: Array) -> Array:
    numbers = (rows == rows).sum(-1, keepdims=True)
    return xp.take_along_axis(xp.sort(rows), xp.maximum(numbers - 1, 0) // 2, -1)


def _mode(xp: Any, rows: Array) -> Array:
    ordered = xp.sort(rows)
    starts_run = xp.ones(rows.shape, bool)
    starts_run[..., 1:] = ordered[..., 1:] != ordered[..., :-1]
    run_start = latest(xp, starts_run, rows.ndim - 1)
    repeats = xp.arange(rows.shape[-1], dtype=run_start.dtype) - run_start
    return xp.take_along_axis(ordered, repeats.argmax(-1, keepdims=True), -1)


@primitive(widen=True)
def _position(xp: Any, input: Array, dim: int, pick: Any, *settings: int) -> Array:
    """Where the value that `pick` chooses first occurs. Values sort faster without positions."""
    rows = xp.ascontiguousarray(input.swapaxes(dim, -1))
    value = pick(xp, rows, *settings)
    matches = (rows == value) | ((rows != rows) & (value != value))
    return matches.argmax(-1, keepdims=True).swapaxes(dim, -1)


def _check_ordered(name: str, input: Tensor) -> None:
    if input.dtype.is_complex or (input.dtype is dtypes.bool and name != "mode"):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")


def _picked(name: str, input: Tensor, dim: int, keepdim: bool, pick: Any, *settings: int) -> Any:
    lines, dim = along(name, input, dim)
    if not lines.shape[dim]:
        raise IndexError(f"{name}: the shape {list(input.shape)} has no elements along {dim}")
    if input.ndim and input.numel():
        _check_ordered(name, input)
    indices = _position(lines, dim, pick, *settings)
    pair = lines.gather(dim, indices), indices
    if not (keepdim and input.ndim):
        pair = pair[0].squeeze(dim).clone(), pair[1].squeeze(dim).clone()
    return getattr(return_types, name)(*pair)


@op(FUNCTION, OUT, METHOD)
def kthvalue(input: Tensor, k: int, dim: int = -1, keepdim: bool = False) -> Any:
    """The k-th smallest value along a dimension, counting from 1, and its position."""
    lines, dim = along("kthvalue", input, dim)
    k, length = as_int("kthvalue", k), lines.shape[dim]
    if length and not 1 <= k <= length:
        raise RuntimeError(f"kthvalue: k={k} is not between 1 and the dimension's size, {length}")
    return _picked("kthvalue", input, dim, keepdim, _kth, k)


@op(FUNCTION, OUT, METHOD)
def mode(input: Tensor, dim: int = -1, keepdim: bool = False) -> Any:
    """The smallest of the most frequent values along a dimension, and a position of it.

    >>> torch.tensor([7, 2, 7, 2, 1]).mode().values
    tensor(2)
    """
    return _picked("mode", input, dim, keepdim, _mode)


def _overall_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape) -> Tensor:
    winners = (input == result) | (input.isnan() & result.isnan())
    return shared_among(grad, winners, dims).where(winners, 0)


@primitive(widen=True, input=_overall_grad)
def _overall(xp: Any, input: Array, dims: Shape, pick: Any) -> Array:
    if not input.size:
        return xp.asarray(math.nan).astype(input.dtype)
    return pick(xp, input.reshape(-1)).reshape(()).copy()


def _middle(name: str, pick: Any, input: Tensor, dim: int | None, keepdim: bool, out: Any) -> Any:
    if dim is not None:
        return write_out(name, _picked(name, input, dim, keepdim, pick), out)
    if keepdim or out is not None:
        raise TypeError(f"{name}: keepdim and out need a dim")
    if input.numel():
        _check_ordered(name, input)
    return _overall(input, reduced_dims(name, input, None), pick)


@op(FUNCTION, OUT, METHOD)
def median(input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None) -> Any:
    """The middle value, or the lower of two; along `dim`, with its position. NaN spreads.

    >>> torch.tensor([4.0, 1.0, 3.0, 2.0]).median()
    tensor(2.)
    """
    return _middle("median", _median, input, dim, keepdim, out)


@op(FUNCTION, OUT, METHOD)
def nanmedian(
    input: Tensor, dim: int | None = None, keepdim: bool = False, *, out: Any = None
) -> Any:
    """The `median` of the values that are not NaN."""
    return _middle("nanmedian", _nanmedian, input, dim, keepdim, out)


def _fractions(name: str, input: Tensor, q: Tensor | float) -> Tensor:
    """The quantiles as a tensor, once they and the input have been checked."""
    if input.dtype not in (dtypes.float32, dtypes.float64) or not input.numel():
        raise RuntimeError(f"{name}: expected float32 or float64 elements, got {input._describe()}")
    if not isinstance(q, Tensor):
        if not 0 <= as_real(name, q) <= 1:
            raise RuntimeError(f"{name}: q={q} is not between 0 and 1")
        return input.new_full((), q)
    if q.ndim > 1 or q.dtype is not input.dtype:
        raise RuntimeError(f"{name}: q must be a vector of {input.dtype}, not of {q._describe()}")
    if not ((q >= 0) & (q <= 1)).all():
        raise RuntimeError(f"{name}: some values of q are not between 0 and 1")
    return q


def _ranks(ordered: Tensor, q: Tensor, skips_nan: bool) -> Tensor:
    """Where each quantile lies in each sorted row, at whose end any NaN stands."""
    if skips_nan:
        return (q * ((ordered == ordered).count_nonzero(-1).unsqueeze(-1) - 1)).clamp(min=0)
    last = ordered.shape[-1] - 1
    return (q * last).masked_fill(ordered[..., -1:].isnan(), last)


def _quantile(
    name: str, input: Tensor, q: Tensor | float, dim: int | None, keepdim: bool, interpolation: str
) -> Tensor:
    if interpolation not in _ROUNDINGS:
        raise RuntimeError(f"{name}: {interpolation!r} is none of {', '.join(_ROUNDINGS)}")
    q = _fractions(name, input, q)
    dims = reduced_dims(name, input, None if dim is None else as_int(name, dim))
    rows = input.movedim(dims[0], -1) if len(dims) == 1 else input.reshape(-1)
    ordered = sorted_values(rows, rows.ndim - 1)
    ranks = _ranks(ordered, q, skips_nan=name == "nanquantile")

    def at(whole: Tensor) -> Tensor:  # In a long row, rounding can carry a rank past the end.
        return ordered.gather(-1, whole.long().clamp(max=ordered.shape[-1] - 1))

    nearby = getattr(ranks.detach(), _ROUNDINGS[interpolation])()
    values = at(nearby)
    if interpolation in ("linear", "midpoint"):
        values = values.lerp(at(ranks.ceil()), ranks - nearby if interpolation == "linear" else 0.5)
    kept = [
        1 if d in dims else size for d, size in enumerate(input.shape) if keepdim or d not in dims
    ]
    return values.movedim(-1, 0).reshape((*q.shape, *kept)).contiguous()


@op(FUNCTION, OUT, METHOD)
def quantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    """The value a fraction `q` of the way through the sorted values. A vector `q` comes first.

    >>> torch.tensor([4.0, 1.0, 3.0, 2.0]).quantile(0.5)
    tensor(2.5000)
    """
    return _quantile("quantile", input, q, dim, keepdim, interpolation)


@op(FUNCTION, OUT, METHOD)
def nanquantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
) -> Tensor:
    """The `quantile` of the values that are not NaN."""
    return _quantile("nanquantile", input, q, dim, keepdim, interpolation)
