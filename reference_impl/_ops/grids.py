"""Sampling images and volumes at the points of a grid, whose coordinates run from -1 to 1."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import Ints, as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._graph import calls
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE, enable_grad
from reference_impl._ops.copying import converted
from reference_impl._ops.interpolation import neighbour_weights
from reference_impl._ops.joining import stack
from reference_impl._ops.padding import constant_pad_nd
from reference_impl._ops.reductions import widened
from reference_impl._ops.resampling import mixed
from reference_impl._ops.settings import require_flag, require_floating

_MODES = ("bilinear", "nearest", "bicubic")
_PADDINGS = ("zeros", "border", "reflection")


class _Sampler(NamedTuple):
    """How to sample along a dimension. A place counts elements from the first one's centre."""

    mode: str
    padding: str
    align_corners: bool

    def _folded(self, places: Tensor, size: int) -> Tensor:
        """The places, brought inside as the padding says. At the border they get no gradient."""
        if self.padding == "zeros":
            return places
        margin = 0 if self.align_corners else 0.5
        if self.padding == "reflection" and (span := size - 1 + 2 * margin):
            phase = (places + margin).abs().fmod(2 * span)
            places = phase.where(phase <= span, 2 * span - phase) - margin
        return places.where(places > 0, 0).masked_fill(places >= size - 1, size - 1)

    def taps(self, coordinates: Tensor, size: int) -> tuple[Tensor, Tensor]:
        """The elements that each point mixes, and their weights, along a new first dimension.

        Element -1 stands for all that are outside.
        """
        if self.align_corners:
            places = (coordinates + 1) * ((size - 1) / 2)
        else:
            places = (coordinates + 1) * (size / 2) - 0.5
        if self.mode != "bicubic":
            places = self._folded(places, size)
        if self.mode == "nearest":
            anchors = places.round()
            everywhere = anchors.new_ones((), dtype=dtypes.bool)
            weights = {0: anchors.masked_fill(everywhere, 1)}  # so the grid's gradient is zero
        else:
            anchors = places.detach().floor()
            weights = neighbour_weights(places - anchors, self.mode == "bicubic")
        elements = stack([anchors.detach() + offset for offset in weights])
        if self.mode == "bicubic":
            elements = self._folded(elements, size)
        is_inside = (elements >= 0) & (elements < size)
        return elements.where(is_inside, -1).long(), stack(list(weights.values()))


def _sample(input: Tensor, grid: Tensor, sampler: _Sampler) -> Tensor:
    """A sparse product with the pixels as rows. A zero before each dimension is its outside."""
    (channels, *space), backend = input.shape[1:], input._backend
    count = math.prod(grid.shape[:-1])
    pixels = constant_pad_nd(widened(input).movedim(1, -1), (0, 0, *(1, 0) * len(space)))
    coordinates = widened(grid).reshape(count, len(space)).unbind(1)[::-1]  # x is the last
    points = wrap(backend.xp.arange(count), backend)
    sources, weights = points // max(math.prod(grid.shape[1:-1]), 1), None
    for along, size in zip(coordinates, space, strict=True):
        elements, shares = sampler.taps(along, size)
        sources = (sources * (size + 1) + 1).unsqueeze(-2) + elements
        weights = shares if weights is None else weights.unsqueeze(-2) * shares
    assert weights is not None
    targets = points.expand_as(sources).flatten()
    rows = mixed(pixels.flatten(0, -2), 0, sources.flatten(), targets, weights.flatten(), count)
    result = rows.view(*grid.shape[:-1], channels).movedim(-1, 1)
    return result.to(input.dtype, copy=True, memory_format=contiguous_format)


_FUSED = Derivative("grid_sampler", {})


def _fused(input: Tensor, grid: Tensor, sampler: _Sampler) -> Tensor | None:
    backend = input._backend
    if sampler.mode != "bilinear" or input.ndim != 4 or grid._backend is not backend:
        return None
    array = backend.kernels.queued.bilinear_sample(input._buffer, grid._buffer, *sampler[1:])
    if array is None:
        return None
    result = wrap(array, backend)
    if MODE.recording:
        _FUSED.record(result, {"input": input, "grid": grid, "sampler": sampler})
    return result


@_FUSED.gradient("input", "grid")
def _gradients(grad: Tensor, input: Tensor, grid: Tensor, sampler: _Sampler) -> Sequence[Tensor]:
    """From the kernel, or else by differentiating the plain definition."""
    backend, is_recording = input._backend, MODE.recording
    if not is_recording:
        arrays = grad._buffer, input._buffer, grid._buffer
        if (
            fused := backend.kernels.queued.bilinear_sample_grads(*arrays, *sampler[1:])
        ) is not None:
            return [wrap(array, backend) for array in fused]
    with enable_grad():
        # Copies end the walk, which would otherwise go on to an input that the grid depends on.
        input, grid = input.clone().requires_grad_(), grid.clone().requires_grad_()
        result = _sample(input, grid, sampler)
    return calls.grad(result, (input, grid), grad, create_graph=is_recording)


def _check(name: str, ranks: Ints, input: Tensor, grid: Tensor) -> None:
    if input.ndim not in ranks or grid.ndim != input.ndim:
        raise RuntimeError(
            f"{name}: the input and the grid must both have {' or '.join(map(str, ranks))} "
            f"dimensions, but have {input.ndim} and {grid.ndim}"
        )
    if (len(grid), grid.shape[-1]) != (len(input), input.ndim - 2) or 0 in input.shape[2:]:
        raise RuntimeError(
            f"{name}: a grid of shape {list(grid.shape)} cannot sample {list(input.shape)}"
        )
    if not (input.numel() and grid.numel()):
        return
    require_floating(name, input.dtype)
    if grid.dtype is not input.dtype:
        raise RuntimeError(f"{name}: the input has {input.dtype}, but the grid has {grid.dtype}")


def _named(name: str, number: int, choices: tuple[str, ...]) -> str:
    if not 0 <= as_int(name, number) < len(choices):
        raise RuntimeError(f"{name}: {number} numbers none of {choices}")
    return choices[number]


def _grid_sampler(
    name: str, ranks: Ints, input: Tensor, grid: Tensor, mode: int, padding: int, aligned: bool
) -> Tensor:
    require_flag(name, "align_corners", aligned)
    sampler = _Sampler(_named(name, mode, _MODES), _named(name, padding, _PADDINGS), aligned)
    _check(name, ranks, input, grid)
    if sampler.mode == "bicubic" and input.ndim == 5:
        raise RuntimeError(f"{name}: bicubic sampling is for images, not for volumes")
    fused = _fused(input, grid, sampler)
    return _sample(input, grid, sampler) if fused is None else fused


@op(FUNCTION)
def grid_sampler(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    """`grid_sample`, with numbers for its modes."""
    settings = interpolation_mode, padding_mode, align_corners
    return _grid_sampler("grid_sampler", (4, 5), input, grid, *settings)


@op(FUNCTION)
def grid_sampler_2d(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    """`grid_sampler` for images."""
    settings = interpolation_mode, padding_mode, align_corners
    return _grid_sampler("grid_sampler_2d", (4,), input, grid, *settings)


@op(FUNCTION)
def grid_sampler_3d(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    """`grid_sampler` for volumes."""
    settings = interpolation_mode, padding_mode, align_corners
    return _grid_sampler("grid_sampler_3d", (5,), input, grid, *settings)


def _alignment(name: str, align_corners: bool | None) -> bool:
    if align_corners is None:
        warnings.warn(f"{name}: align_corners is not given, and is taken as False", stacklevel=4)
        return False
    return align_corners


@op(FUNCTIONAL)
def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    """The input's values at a grid of shape (batch, *size, coordinates), where x comes first.

    >>> image, centre = torch.tensor([[[[1.0, 2.0], [3.0, 6.0]]]]), torch.zeros(1, 1, 1, 2)
    >>> torch.nn.functional.grid_sample(image, centre, align_corners=True).item()
    3.0
    """
    for given, choices in ((mode, _MODES), (padding_mode, _PADDINGS)):
        if given not in choices:
            raise ValueError(f"grid_sample: {given!r} is none of {choices}")
    numbers = _MODES.index(mode), _PADDINGS.index(padding_mode)
    aligned = _alignment("grid_sample", align_corners)
    return _grid_sampler("grid_sample", (4, 5), input, grid, *numbers, aligned)


def _homogeneous_points(theta: Tensor, space: Ints, align_corners: bool) -> Tensor:
    """A row (x, y, ..., 1) for the centre of each element."""
    xp, wide = theta._backend.xp, dtypes.widened(theta.dtype)
    points = xp.ones((*space, len(space) + 1), wide._numpy)
    for column, size in enumerate(reversed(space)):
        centres = (2 * xp.arange(size) - (size - 1)) / max(size - align_corners, 1)
        points[..., column] = cast(xp, centres, wide).reshape(size, *[1] * column)
    return wrap(points, theta._backend).flatten(0, -2)


@op(FUNCTION)
def affine_grid_generator(theta: Tensor, size: Ints, align_corners: bool) -> Tensor:
    """For a result of this shape, the grid of its elements' centres under each affine map."""
    require_flag("affine_grid_generator", "align_corners", align_corners)
    dims = len(size) - 2
    if dims not in (2, 3) or theta.shape != (size[0], dims, dims + 1) or min(size[2:]) < 0:
        raise RuntimeError(
            f"affine_grid_generator: a theta of shape {list(theta.shape)} "
            f"does not suit the size {list(size)}"
        )
    points = _homogeneous_points(theta, size[2:], align_corners)
    moved = points.expand(len(theta), -1, -1).bmm(widened(theta).mT)
    return converted(moved.view(len(theta), *size[2:], dims), theta.dtype)


@op(FUNCTIONAL)
def affine_grid(theta: Tensor, size: Ints, align_corners: bool | None = None) -> Tensor:
    """The grid with which `grid_sample` applies affine maps, giving a result of shape `size`."""
    align_corners, dims = _alignment("affine_grid", align_corners), len(size) - 2
    if not theta.dtype.is_floating_point:
        raise ValueError(f"affine_grid: theta must be floating-point, not {theta.dtype}")
    if dims not in (2, 3):
        raise NotImplementedError(f"affine_grid: {list(size)} is no batch of images or volumes")
    if theta.shape[1:] != (dims, dims + 1):
        raise ValueError(
            f"affine_grid: theta must be a batch of {dims} by {dims + 1} matrices, "
            f"not {list(theta.shape)}"
        )
    if align_corners and min(size[2:]) == 1:
        warnings.warn("affine_grid: a length of 1 has no two corners to align", stacklevel=3)
    elif min(size) < 1:
        raise ValueError(f"affine_grid: the size {list(size)} must be positive")
    return affine_grid_generator(theta, size, align_corners)
