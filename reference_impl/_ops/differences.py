"""Differences, slopes and integrals of samples along a dimension."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import SEQUENCES, Dims, as_int, wrap_dim, wrap_dims
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.joining import cat
from reference_impl._ops.settings import as_real
from reference_impl._ops.slicing import cut_along, existing_dim


def _part(input: Tensor, dim: int, start: int | None, stop: int | None) -> Tensor:
    return cut_along(input, dim, (start, stop, None))


def _neighbours(input: Tensor, dim: int) -> tuple[Tensor, Tensor]:
    """The left and the right sample of each interval."""
    return _part(input, dim, None, -1), _part(input, dim, 1, None)


@op(FUNCTION, OUT, METHOD)
def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element less the one before it, `n` times over. For bools, whether the two differ.

    >>> torch.tensor([1, 4, 9]).diff(prepend=torch.tensor([0]))
    tensor([1, 3, 5])
    """
    if not input.ndim or (n := as_int("diff", n)) < 0:
        raise RuntimeError(f"diff: the shape {list(input.shape)} has no difference of order {n}")
    dim = wrap_dim("diff", dim, input.ndim)
    parts = [part for part in (prepend, input, append) if part is not None]
    if len({(part.ndim, part.shape[:dim], part.shape[dim + 1 :]) for part in parts}) > 1:
        shapes = [list(part.shape) for part in parts]
        raise RuntimeError(f"diff: the shapes {shapes} may differ only in dimension {dim}")
    if not n:
        return write_out("diff", input.clone(), out)
    result = cat(parts, dim) if len(parts) > 1 else input
    for _ in range(min(n, max(result.shape[dim], 1))):
        left, right = _neighbours(result, dim)
        result = right ^ left if result.dtype is dtypes.bool else right - left
    return write_out("diff", result, out, casting=True)


def _even_slopes(values: Tensor, dim: int, step: Number, edge_order: int) -> list[Tensor]:
    """The slopes at the first sample, the inner ones and the last, for samples `step` apart."""
    first, second, third = (_part(values, dim, at, at + 1) for at in range(3))
    last, before, earlier = (_part(values, dim, -at - 1, -at or None) for at in range(3))
    inner = (_part(values, dim, 2, None) - _part(values, dim, None, -2)) / (2 * step)
    if edge_order == 1:
        return [(second - first) / step, inner, (last - before) / step]
    start, end = -1.5 * first + 2 * second - 0.5 * third, 0.5 * earlier - 2 * before + 1.5 * last
    return [start / step, inner, end / step]


def _parabola_slope(samples: Sequence[Tensor], left: Tensor, right: Tensor, at: int) -> Tensor:
    """The slope at one of three samples, `left` and `right` apart, of the parabola through them."""
    width = left + right
    # Each sample's weight is the slope of the parabola that is 1 there and 0 at the other two.
    rises = (
        (-left - width, width, -left),
        (-right, right - left, left),
        (right, -width, width + right),
    )[at]
    runs = left * width, left * right, right * width
    terms = [rise / run * sample for rise, run, sample in zip(rises, runs, samples, strict=True)]
    return terms[0] + terms[1] + terms[2]


def _uneven_slopes(values: Tensor, dim: int, places: Tensor, edge_order: int) -> list[Tensor]:
    """Like `_even_slopes`, for samples at these places."""
    length = values.shape[dim]
    if places.shape != (length,):
        raise RuntimeError(f"gradient: {length} samples have places of shape {list(places.shape)}")
    steps = diff(places)
    gaps = steps.view(-1, *[1] * (values.ndim - dim - 1))
    triples = [_part(values, dim, at, length - 2 + at) for at in range(3)]
    inner = _parabola_slope(triples, gaps[:-1], gaps[1:], 1)
    if edge_order == 1:
        (first, second), (before, last) = (
            values.narrow(dim, at, 2).split(1, dim) for at in (0, -2)
        )
        return [(second - first) / steps[0], inner, (last - before) / steps[-1]]
    head, tail = (values.narrow(dim, at, 3).split(1, dim) for at in (0, -3))
    start = _parabola_slope(head, steps[0], steps[1], 0)
    return [start, inner, _parabola_slope(tail, steps[-2], steps[-1], 2)]


def _slopes(input: Tensor, dim: int, spacing: Any, edge_order: int) -> Tensor:
    if input.shape[dim] <= edge_order:
        raise RuntimeError(
            f"gradient: {input.shape[dim]} samples are too few along dimension {dim}"
        )
    if isinstance(spacing, Tensor):
        return cat(_uneven_slopes(input, dim, spacing, edge_order), dim)
    return cat(_even_slopes(input, dim, as_number("gradient", spacing), edge_order), dim)


@op(FUNCTION)
def gradient(
    input: Tensor, *, spacing: Any = None, dim: Dims | None = None, edge_order: int = 1
) -> tuple[Tensor, ...]:
    """Estimates of a sampled function's slope along each dimension, from central differences.

    `spacing` is one step, or for each dimension a step or a vector of the samples' places.

    >>> torch.gradient(torch.tensor([0.0, 1.0, 4.0]), edge_order=2)
    (tensor([0., 2., 4.]),)
    """
    if input.dtype is dtypes.uint8:
        raise RuntimeError(f"gradient is not defined for {input.dtype}")
    if edge_order not in (1, 2):
        raise RuntimeError(f"gradient: edge_order must be 1 or 2, not {edge_order}")
    chosen = range(input.ndim) if dim is None else wrap_dims("gradient", dim, input.ndim)
    dims = [existing_dim("gradient", input, each) for each in chosen]
    if not isinstance(spacing, SEQUENCES):
        spacing = [1 if spacing is None else as_number("gradient", spacing)] * len(dims)
    if len(spacing) != len(dims):
        raise RuntimeError(f"gradient: {len(spacing)} spacings do not suit {len(dims)} dimensions")
    return tuple(_slopes(input, *pair, edge_order) for pair in zip(dims, spacing, strict=True))


def _checked_dim(name: str, y: Tensor, x: Tensor | None, dx: Number, dim: int) -> int:
    if x is not None and dx != 1:
        raise TypeError(f"{name}: expected x or dx, but got both")
    return existing_dim(name, y, dim)


def _refuse_bools(name: str, y: Tensor, x: Tensor | None) -> None:
    if y.dtype is dtypes.bool or (x is not None and x.dtype is dtypes.bool):
        raise RuntimeError(f"{name} is not defined for {dtypes.bool}")


def _step(name: str, dx: Number) -> float:
    if isinstance(dx, bool | complex):
        raise RuntimeError(f"{name}: dx must be a real number, not {dx}")
    return as_real(name, dx)


def _doubled_areas(name: str, y: Tensor, x: Tensor, dim: int) -> Tensor:
    if x.ndim == 1:
        if len(x) != y.shape[dim]:
            raise RuntimeError(f"{name}: x has {len(x)} places for {y.shape[dim]} samples")
        x = x.view(len(x), *[1] * (y.ndim - dim - 1))
    x = x.view(*[1] * (y.ndim - x.ndim), *x.shape) if x.ndim < y.ndim else x
    (left, right), (start, end) = _neighbours(y, dim), _neighbours(x, dim)
    return (left + right) * (end - start)


@op(FUNCTION, aliases=["trapz"])
def trapezoid(y: Tensor, x: Tensor | None = None, *, dx: Number = 1, dim: int = -1) -> Tensor:
    """The area under straight lines through samples, which lie at `x` or are `dx` apart.

    >>> torch.trapezoid(torch.tensor([1.0, 3.0, 3.0]), dx=2)
    tensor(10.)
    """
    dim = _checked_dim("trapezoid", y, x, dx, dim)
    if not y.shape[dim]:
        return y.new_zeros(y.shape[:dim] + y.shape[dim + 1 :])
    _refuse_bools("trapezoid", y, x)
    if x is not None:
        return _doubled_areas("trapezoid", y, x, dim).sum(dim) / 2
    return (y.sum(dim) - (y.select(dim, 0) + y.select(dim, -1)) * 0.5) * _step("trapezoid", dx)


@op(FUNCTION)
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Number = 1, dim: int = -1
) -> Tensor:
    """The `trapezoid` area up to each sample but the first."""
    name = "cumulative_trapezoid"
    dim = _checked_dim(name, y, x, dx, dim)
    _refuse_bools(name, y, x)
    if x is not None:
        return _doubled_areas(name, y, x, dim).cumsum(dim) / 2
    left, right = _neighbours(y, dim)
    return ((left + right) * (_step(name, dx) / 2)).cumsum(dim)
