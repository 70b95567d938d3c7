"""Resizing signals, images and volumes, one dimension after another."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import SEQUENCES, Dims, as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.average_pooling import adaptive_avg_pool
from reference_impl._ops.copying import converted
from reference_impl._ops.resampling import mixed, picked_at
from reference_impl._ops.settings import as_real, require_flag
from reference_impl._ops.windows import in_format_of
from reference_impl.backends.kernels import Array

_UNWEIGHTED = ("nearest", "nearest-exact", "area")
_SPATIAL_DIMS = {"linear": 1, "bilinear": 2, "bicubic": 2, "lanczos": 2, "trilinear": 3}


class _Axis(NamedTuple):
    """One dimension's length before and after, and the factor that was asked for, if any."""

    old: int
    new: int
    factor: float | None

    def step(self, real: Any, align_corners: bool = False) -> Any:
        """How far apart the results lie in the input, rounded to the NumPy type `real`."""
        if align_corners:
            return real(self.old - 1) / real(self.new - 1) if self.new > 1 else real(0)
        return real(1 / self.factor) if self.factor else real(self.old) / real(self.new)


def _nearest(xp: Any, axis: _Axis, is_exact: bool) -> Array:
    """The element under each result's centre or, if not exact, under its first edge."""
    results = xp.arange(axis.new)
    if not is_exact and axis.new in (axis.old, 2 * axis.old):  # whatever the factor, as in torch
        return results // (axis.new // axis.old)
    # float32 decides where a result falls just on the border between two elements.
    places = ((results + 0.5 * is_exact) * float(axis.step(np.float32))).astype(xp.float32)
    return places.astype(xp.int64).clip(0, axis.old - 1)


def _cubic_near(distance: Any, slope: float = -0.75) -> Any:
    """Keys's cubic kernel up to a distance of one, where it has this slope."""
    return ((slope + 2) * distance - (slope + 3)) * distance * distance + 1


def _cubic_far(distance: Any, slope: float = -0.75) -> Any:
    """Keys's cubic kernel at distances from one to two."""
    return slope * (distance - 1) * (distance - 2) * (distance - 2)


def neighbour_weights(fraction: Any, is_cubic: bool) -> dict[int, Any]:
    """For a point that lies this fraction past an element: the weight at each offset from that."""
    rest = 1 - fraction
    if not is_cubic:
        return {0: rest, 1: fraction}
    inner = {0: _cubic_near(fraction), 1: _cubic_near(rest)}
    return {-1: _cubic_far(1 + fraction), **inner, 2: _cubic_far(1 + rest)}


def _neighbours(
    xp: Any, axis: _Axis, real: Any, mode: str, align_corners: bool
) -> tuple[Array, Array, Array]:
    """Each result's two or four neighbours as entries of `mixed`. The border repeats outwards."""
    results, step = xp.arange(axis.new), axis.step(real, align_corners)
    places = results.astype(real)
    places = places * step if align_corners else (places + 0.5) * step - 0.5
    if mode != "bicubic":
        places = xp.maximum(places, 0)
    below = xp.minimum(xp.floor(places), axis.old - 1)
    weights = neighbour_weights((places - below).clip(0, 1), mode == "bicubic")
    sources = xp.stack([below.astype(xp.int64) + offset for offset in weights], 1)
    flat_weights = xp.stack(list(weights.values()), 1).ravel()
    return sources.clip(0, axis.old - 1).ravel(), results.repeat(len(weights)), flat_weights


def _cubic_filter(xp: Any, distance: Array) -> Array:
    return xp.where(distance < 1, _cubic_near(distance, -0.5), _cubic_far(distance, -0.5))


_FILTERS: dict[str, tuple[int, Callable[[Any, Array], Array]]] = {
    "bilinear": (1, lambda xp, distance: 1 - distance),
    "bicubic": (2, _cubic_filter),
    "lanczos": (3, lambda xp, distance: xp.sinc(distance) * xp.sinc(distance / 3)),
}
"""Each antialiasing filter's radius, and its values within that."""


def _filtered(
    xp: Any, axis: _Axis, real: Any, mode: str, align_corners: bool
) -> tuple[Array, Array, Array]:
    """Entries of `mixed` for a filter that widens as the input shrinks, and ends at its border."""
    step, (radius, profile) = axis.step(real, align_corners), _FILTERS[mode]
    stretch = max(step, real(1))
    centres = (xp.arange(axis.new).astype(real)[:, None] + 0.5) * step
    starts, stops = (
        (centres + side * radius * stretch + 0.5).astype(xp.int64).clip(0, axis.old)
        for side in (-1, 1)
    )
    sources = starts + xp.arange(min(2 * math.ceil(radius * stretch) + 1, axis.old))
    distances, is_covered = abs(sources.astype(real) - centres + 0.5) / stretch, sources < stops
    weights = xp.where(is_covered & (distances < radius), profile(xp, distances), 0)
    totals = weights.sum(1, keepdims=True)
    weights /= xp.where(totals == 0, 1, totals)
    return sources[is_covered], xp.nonzero(is_covered)[0].copy(), weights[is_covered]


def _weighted(
    input: Tensor, axes: list[_Axis], mode: str, align_corners: bool, antialias: bool
) -> Tensor:
    backend, entries_for = input._backend, _filtered if antialias else _neighbours
    is_cubic = mode == "bicubic" and not antialias
    resized = [
        (dim, axis)
        for dim, axis in enumerate(axes, 2)
        if axis.old != axis.new or (is_cubic and axis.factor not in (None, 1))
    ]
    if not resized:
        return input.clone(memory_format=contiguous_format)
    wide = dtypes.float64 if input.dtype is dtypes.float64 else dtypes.float32
    result = converted(input, wide)
    for dim, axis in reversed(resized):
        entries = entries_for(backend.xp, axis, wide._numpy.type, mode, align_corners)
        sources, targets, weights = (wrap(vector, backend) for vector in entries)
        result = mixed(result, dim, sources, targets, weights, axis.new)
        if input.dtype is dtypes.uint8:
            result = (result + 0.5).floor_().clamp_(0, 255)
    return converted(result, input.dtype)


def _for_each_dim(parameter: str, value: Any, dims: int) -> Sequence[Any]:
    values = value if isinstance(value, SEQUENCES) else [value] * dims
    if len(values) != dims:
        raise ValueError(
            f"interpolate: {parameter} {value} does not suit {dims} spatial dimensions"
        )
    return values


def _axes(input: Tensor, size: Any, scale_factor: Any, recompute: bool | None) -> list[_Axis]:
    lengths = input.shape[2:]
    if (size is None) == (scale_factor is None):
        raise ValueError("interpolate: exactly one of size and scale_factor must be given")
    if size is not None:
        if recompute:
            raise ValueError("interpolate: with a size, there is no scale_factor to recompute")
        pairs = zip(lengths, _for_each_dim("size", size, len(lengths)), strict=True)
        return [_Axis(old, as_int("interpolate", new), None) for old, new in pairs]
    given = _for_each_dim("scale_factor", scale_factor, len(lengths))
    pairs = zip(lengths, [as_real("interpolate", factor) for factor in given], strict=True)
    return [_Axis(old, int(old * factor), None if recompute else factor) for old, factor in pairs]


def _check_mode(mode: str, dims: int, align_corners: bool | None, antialias: bool) -> None:
    if antialias and not (mode in _FILTERS and dims == 2):
        raise ValueError(f"interpolate: antialias needs images and a mode among {list(_FILTERS)}")
    if not (1 <= dims <= 3 if mode in _UNWEIGHTED else _SPATIAL_DIMS.get(mode) == dims):
        raise NotImplementedError(f"interpolate: no mode {mode!r} for {dims + 2} dimensions")
    if mode == "lanczos" and (align_corners or not antialias):
        raise ValueError("interpolate: the mode 'lanczos' needs antialias, and no align_corners")
    if align_corners is not None:
        require_flag("interpolate", "align_corners", align_corners)


@op(FUNCTIONAL)
def interpolate(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    """Resize the dimensions that follow the batch and the channels.

    The outer edges of input and result coincide or, with `align_corners`, their outer elements'
    centres do.

    >>> torch.nn.functional.interpolate(torch.tensor([[[0.0, 4.0]]]), 4, mode="linear").tolist()
    [[[0.0, 1.0, 3.0, 4.0]]]
    """
    if mode in _UNWEIGHTED and align_corners is not None:
        raise ValueError(f"interpolate: align_corners does not apply to the mode {mode!r}")
    axes = _axes(input, size, scale_factor, recompute_scale_factor)
    _check_mode(mode, input.ndim - 2, align_corners, antialias)
    new_size = [axis.new for axis in axes]
    if mode == "area":
        return adaptive_avg_pool(len(axes), input, new_size)
    if min(*input.shape[1:], *new_size) < 1:
        raise RuntimeError(f"interpolate: cannot resize {list(input.shape)} to {new_size}")
    takes_bytes = mode in _UNWEIGHTED or len(axes) == 2
    if not (input.dtype.is_floating_point or (takes_bytes and input.dtype is dtypes.uint8)):
        raise NotImplementedError(f"interpolate: mode {mode!r} is not defined for {input.dtype}")
    if mode in _UNWEIGHTED:
        xp = input._backend.xp
        result = picked_at(input, [_nearest(xp, axis, mode == "nearest-exact") for axis in axes])
    else:
        result = _weighted(input, axes, mode, bool(align_corners), antialias)
    return in_format_of(result, input)


def _warn_of_age(name: str) -> None:
    warnings.warn(f"nn.functional.{name} is deprecated: call interpolate instead", stacklevel=4)


@op(FUNCTIONAL)
def upsample(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
) -> Tensor:
    """A deprecated name for `interpolate`."""
    _warn_of_age("upsample")
    return interpolate(input, size, scale_factor, mode, align_corners)


@op(FUNCTIONAL)
def upsample_nearest(
    input: Tensor, size: Dims | None = None, scale_factor: float | Sequence[float] | None = None
) -> Tensor:
    """A deprecated name for `interpolate` in the mode "nearest"."""
    _warn_of_age("upsample_nearest")
    return interpolate(input, size, scale_factor)


@op(FUNCTIONAL)
def upsample_bilinear(
    input: Tensor, size: Dims | None = None, scale_factor: float | Sequence[float] | None = None
) -> Tensor:
    """A deprecated name for `interpolate` in the mode "bilinear", with aligned corners."""
    _warn_of_age("upsample_bilinear")
    return interpolate(input, size, scale_factor, "bilinear", align_corners=True)
