"""Counting how many values fall into each bin."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.shapes import SEQUENCES, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.pointwise import no_derivative
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat
from reference_impl._ops.ramps import linspace
from reference_impl._ops.searching import insertion_points
from reference_impl._ops.settings import as_real, require_floating
from reference_impl.backends.kernels import Array


@primitive(weights=no_derivative("the totals of bins", RuntimeError))
def _tally(xp: Any, bins: Array, weights: Array | None, least: int) -> Array:
    """The count, or the total weight in double precision, for each of at least `least` bins."""
    if not bins.size:
        return xp.zeros(least, xp.int64 if weights is None else xp.float64)
    return xp.bincount(bins, weights, minlength=least)


@op(FUNCTION, METHOD)
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """How often each of 0, 1, 2, ... occurs in a vector, or the sum of its weights.

    >>> torch.tensor([3, 1, 3]).bincount()
    tensor([0, 1, 0, 2])
    """
    if input.dtype._kind is not Kind.INTEGER:
        raise NotImplementedError(f"bincount is not defined for {input.dtype}")
    if (minlength := as_int("bincount", minlength)) < 0:
        raise RuntimeError(f"bincount: minlength must not be negative, but is {minlength}")
    if input.shape == (0,):
        return input.new_zeros(minlength, dtype=dtypes.int64)
    if input.ndim != 1 or input.min() < 0:
        raise RuntimeError("bincount: the input must be a vector without negative entries")
    if weights is None:
        return _tally(input, None, minlength)
    if weights.shape != input.shape:
        raise RuntimeError(f"bincount: {len(input)} entries have weights of {weights._describe()}")
    totals = _tally(input, weights.double(), minlength)
    return totals.float() if weights.dtype is dtypes.float32 else totals


def _outer_edges(name: str, samples: Tensor, bounds: Sequence[float] | None) -> tuple[float, float]:
    """The range given, or else that of the samples. One of no width is widened."""
    if bounds is None:
        bounds = [end.item() for end in samples.aminmax()] if samples.numel() else (0, 1)
    low, high = (as_real(name, bound) for bound in bounds)
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise RuntimeError(f"{name}: {low} to {high} is not a finite, ascending range")
    margin = 0 if low < high else 1 if name == "histc" else 0.5
    return low - margin, high + margin


def _bin_count(name: str, input: Tensor, bins: int) -> int:
    require_floating(name, input.dtype)
    if (count := as_int(name, bins)) <= 0:
        raise RuntimeError(f"{name}: the number of bins must be positive, but is {count}")
    return count


def _even_slots(samples: Tensor, low: float, high: float, bins: int) -> Tensor:
    """Each sample's bin of equal width, counted from 1. A sample outside the range gets 0."""
    low, high = samples.new_tensor([low, high]).tolist()
    places = ((samples - low) * bins / (high - low)).floor().clamp(max=bins - 1) + 1
    return places.where((samples >= low) & (samples <= high) & (places > 0), 0).long()


@op(FUNCTION, OUT, METHOD)
def histc(input: Tensor, bins: int = 100, min: float = 0, max: float = 0) -> Tensor:
    """Counts in bins of equal width from `min` to `max`, or if those are equal, over the input.

    >>> torch.tensor([1.0, 2.0, 1.0]).histc(bins=4, min=0, max=3)
    tensor([0., 2., 1., 0.])
    """
    bins, samples = _bin_count("histc", input, bins), input.detach().reshape(-1)
    low, high = _outer_edges("histc", samples, None if min == max and len(samples) else (min, max))
    counts = _tally(_even_slots(samples, low, high, bins), None, bins + 1)
    return converted(counts[1:], input.dtype)


def _edges(
    name: str, samples: Tensor, bins: Tensor | int, bounds: Sequence[float] | None
) -> Tensor:
    if not isinstance(bins, Tensor):
        count, (low, high) = _bin_count(name, samples, bins), _outer_edges(name, samples, bounds)
        return linspace(low, high, count + 1, dtype=samples.dtype, device=samples.device)
    if bins.ndim != 1 or bins.dtype is not samples.dtype:
        raise RuntimeError(f"{name}: edges of {bins._describe()} are no vector of {samples.dtype}")
    _bin_count(name, samples, len(bins) - 1)
    return bins


def _slots(samples: Tensor, edges: Tensor, is_even: bool) -> Tensor:
    """Like `_even_slots`, for any edges. A bin holds its left edge, and the last its right too."""
    if is_even:
        guess = _even_slots(samples, edges[0].item(), edges[-1].item(), len(edges) - 1)
        # Rounding may put a sample that is close to an edge on the wrong side of it.
        never = edges.new_full((1,), math.nan)
        lefts, rights = edges[:-1], edges[1:-1]
        is_early = samples < cat([never, lefts]).index_select(0, guess)
        is_late = samples >= cat([never, rights, never]).index_select(0, guess)
        return guess.add_(is_late.char() - is_early.char())
    slots = insertion_points(edges[:-1], samples, True)
    return slots.masked_fill_(~(samples <= edges[-1]), 0)


def _histogram(
    name: str,
    points: Tensor,
    bins: Sequence[Tensor | int],
    bounds: Sequence[float] | None,
    weight: Tensor | None,
    density: bool,
) -> tuple[Tensor, tuple[Tensor, ...]]:
    """For a tensor whose last dimension holds each point's coordinates."""
    *batch, rank = points.shape
    if len(bins) != rank or (bounds is not None and len(bounds) != 2 * rank):
        raise RuntimeError(f"{name}: bins and range must each cover {rank} coordinates")
    if weight is not None and (weight.dtype, weight.shape) != (points.dtype, tuple(batch)):
        raise RuntimeError(f"{name}: weights of {weight._describe()} do not suit the input")
    columns = points.detach().reshape(math.prod(batch), rank).unbind(1)
    all_edges, cells = [], points.new_zeros((), dtype=dtypes.int64)
    for dim, (samples, own) in enumerate(zip(columns, bins, strict=True)):
        edges = _edges(name, samples, own, bounds and bounds[2 * dim : 2 * dim + 2])
        slots = _slots(samples, edges, is_even=not isinstance(own, Tensor))
        cells = slots.add_(cells, alpha=len(edges)) if dim else slots
        all_edges.append(edges)
    shape = [len(edges) for edges in all_edges]
    weights = None if weight is None else weight.reshape(-1).double()
    totals = _tally(cells.reshape(-1), weights, math.prod(shape)).view(shape)
    hist = totals[(slice(1, None),) * rank].to(points.dtype, copy=True)
    return _as_density(hist, all_edges) if density else hist, tuple(all_edges)


def _as_density(hist: Tensor, all_edges: list[Tensor]) -> Tensor:
    hist = hist / hist.sum()
    for dim, edges in enumerate(all_edges):
        hist = hist / edges.diff().view(-1, *[1] * (hist.ndim - dim - 1))
    return hist


@op(FUNCTION, OUT, METHOD)
def histogram(
    input: Tensor,
    bins: Tensor | int = 100,
    *,
    range: Sequence[float] | None = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> Any:
    """The counts or weights in bins, given by their edges or their number, and those edges.

    >>> torch.tensor([1.0, 2.0, 4.0]).histogram(torch.tensor([0.0, 2.0, 4.0])).hist
    tensor([1., 2.])
    """
    if isinstance(bins, Tensor) and range is not None:
        raise TypeError("histogram: range cannot be combined with a Tensor of edges")
    weights = None if weight is None else weight.reshape(-1)
    hist, (edges,) = _histogram("histogram", input.reshape(-1, 1), [bins], range, weights, density)
    return return_types.histogram(hist, edges.clone())


@op(FUNCTION)
def histogramdd(
    input: Tensor,
    bins: int | Sequence[int] | Sequence[Tensor],
    range: Sequence[float] | None = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> Any:
    """A `histogram` on a grid, of points whose coordinates lie along the last dimension."""
    if input.ndim < 2:
        raise RuntimeError(f"histogramdd: the shape {list(input.shape)} holds no rows of points")
    each: Any = bins if isinstance(bins, SEQUENCES) else [bins] * input.shape[-1]
    return return_types.histogramdd(*_histogram("histogramdd", input, each, range, weight, density))
