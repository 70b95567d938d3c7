"""Max pooling."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.layouts import channels_last
from reference_impl._core.shapes import Dims, Shape
from reference_impl._core.strides import contiguous, suggested_format
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.settings import remembered
from reference_impl._ops.windows import (
    in_format_of,
    in_space,
    listed_windows,
    pooled_size,
    pooling_window,
    taps_of,
    windows_of,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels, Window

_POOLED_INTEGERS = (dtypes.uint8, dtypes.int8, dtypes.int16, dtypes.int32, dtypes.int64)


def _corners(xp: Any, input_size: Shape, window: Window, output_size: Shape) -> tuple[Array, Array]:
    """The flat position at which each window starts, and its first one after the padding."""
    corner = first = 0
    for dim, count in enumerate(output_size):
        start = xp.arange(count) * window.stride[dim] - window.padding[dim]
        start = start.reshape(count, *[1] * (len(output_size) - dim - 1))
        corner = corner * input_size[dim] + start
        first = first * input_size[dim] + xp.where(start < 0, start % window.dilation[dim], start)
    return corner, first


def _pick_grad(grad: Tensor, indices: Tensor, input_shape: Shape, window: Window) -> Tensor:
    return _unpool(grad, indices, input_shape, window)


@primitive(widen=True, input=_pick_grad)
def _pick(xp: Any, input: Array, indices: Array, window: Window) -> Array:
    """Each channel's elements at the flat spatial positions that won these windows."""
    places, inside = _places(xp, indices, input.shape)
    return xp.where(inside, input.reshape(-1)[places], 0)


def _fused_unpool(
    kernels: Kernels, input: Array, indices: Array, shape: Shape, window: Window
) -> Any:
    if indices.itemsize == 4:
        return kernels.queued.max_pool_compact_grad(input, indices, shape, window)
    return kernels.queued.max_pool_grad(input, indices, shape)


@primitive(
    widen=True,
    fused=_fused_unpool,
    input=lambda grad, indices, window: _pick(grad, indices, window),
)
def _unpool(xp: Any, input: Array, indices: Array, shape: Shape, window: Window) -> Array:
    """The adjoint of `_pick`."""
    places, inside = _places(xp, indices, shape)
    result = xp.zeros(shape, input.dtype)
    xp.add.at(result.reshape(-1), places, xp.where(inside, input, 0))
    return result


def _places(xp: Any, indices: Array, shape: Shape) -> tuple[Array, Array]:
    """Positions in a channel as positions in the flat batch, and which of them exist.

    A dilated window can miss the input altogether, and then points past its end.
    """
    count = math.prod(shape[2:])
    starts = xp.arange(shape[0] * shape[1]).reshape(*shape[:2], *[1] * (len(shape) - 2)) * count
    inside = indices < count
    return starts + indices * inside, inside


def _lowest(xp: Any, input: Array) -> Any:
    return -math.inf if input.dtype.kind == "f" else xp.iinfo(input.dtype).min


def _fused_maxima(kernels: Kernels, *call: Any, is_internal: bool = False) -> Any:
    compact = kernels.queued.max_pool_compact(*call) if is_internal else None
    return compact or kernels.queued.max_pool(*call)


@primitive(widen=True, fused=_fused_maxima)
def _maxima(
    xp: Any, input: Array, window: Window, output_size: Shape, is_internal: bool = False
) -> tuple[Array, Array]:
    """The maxima and their positions, which may be int32 if only the gradient reads them."""
    lowest = _lowest(xp, input)
    windows = windows_of(xp, input, window, output_size, lowest)
    corner, first = _corners(xp, input.shape[2:], window, output_size)
    best = xp.full((*input.shape[:2], *output_size), lowest, input.dtype)
    indices = xp.broadcast_to(first, best.shape).copy()
    steps = [a * b for a, b in zip(contiguous(input.shape[2:]), window.dilation, strict=True)]
    for tap in taps_of(window.size):
        values = in_space(windows, tap)
        wins = (values > best) | (values != values)
        offset = sum(place * step for place, step in zip(tap, steps, strict=True))
        xp.copyto(best, values, where=wins)
        xp.copyto(indices, corner + offset, where=wins)
    return best, indices


def _fused_values(kernels: Kernels, *call: Any) -> Any:
    if (values := kernels.queued.max_pool_values(*call)) is not None:
        return values
    both = kernels.queued.max_pool(*call)
    return both and both[0]


@primitive(widen=True, fused=_fused_values)
def _maxima_alone(backend: Backend, input: Array, window: Window, output_size: Shape) -> Array:
    xp, shape = backend.xp, input.shape
    places = None if backend.capturing else listed_windows(backend, shape, window, output_size)
    if places is None:
        return _maxima.compute(xp, input, window, output_size)[0]
    taps = places.gather(xp, input.reshape(*shape[:2], -1), _lowest(xp, input))
    return taps.reshape(*shape[:2], -1, *output_size).max(2)


# Not a rule of the primitive, where saving the indices would forbid writes to the maxima too.
_MAX_POOL = Derivative("max_pool", {"input": _pick_grad})


def window_maxima(batch: Tensor, window: Window, size: Shape, return_indices: bool) -> list[Tensor]:
    """The maxima of a checked call and, if asked for, their flat positions."""
    is_tracked = batch.requires_grad and MODE.recording
    if is_tracked or return_indices:
        values, indices = _maxima(batch, window, size, is_internal=not return_indices)
    else:
        values = _maxima_alone(batch, window, size)
    in_format_of(values, batch)
    if is_tracked:
        _MAX_POOL.record(values, {"input": batch, "indices": indices, "window": window})
    return [values, in_format_of(indices, batch)] if return_indices else [values]


@remembered
def _fitting_window(
    name: str, dims: int, shape: Shape, ceil_mode: bool, *settings: Any
) -> tuple[Window, Shape]:
    window = pooling_window(name, dims, *settings)
    return window, pooled_size(name, shape, window, ceil_mode)


def max_pool(
    dims: int,
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None,
    padding: Dims,
    dilation: Dims,
    ceil_mode: bool,
    return_indices: bool,
) -> Any:
    name, shape = f"max_pool{dims}d", input._buffer.shape
    window, size = _fitting_window(
        name, dims, shape, ceil_mode, kernel_size, stride, padding, dilation
    )
    if dims == 3 and suggested_format(shape, input._stride()) is channels_last:
        raise RuntimeError(f"{name}: as in torch, a volume cannot be in {channels_last}")
    takes_integers = dims > 1 or return_indices  # as in torch
    if not (input.dtype.is_floating_point or (takes_integers and input.dtype in _POOLED_INTEGERS)):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    batch = input if len(shape) == dims + 2 else input.unsqueeze(0)
    results = window_maxima(batch, window, size, return_indices)
    if batch is not input:
        results = [each.squeeze(0) for each in results]
    return tuple(results) if return_indices else results[0]


@op(FUNCTION)
def max_pool1d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
) -> Tensor:
    """The maximum of each window over the last dimension.

    >>> torch.max_pool1d(torch.tensor([[1.0, 3.0, 2.0]]), 2, ceil_mode=True).tolist()
    [[3.0, 2.0]]
    """
    return max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, False)


@op(FUNCTIONAL, name="max_pool1d")
def max_pool1d_functional(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    return max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


@op(FUNCTION)
def max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
) -> Tensor:
    """The maximum of each window over the last two dimensions."""
    return max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, False)


@op(FUNCTIONAL, name="max_pool2d")
def max_pool2d_functional(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    return max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


@op(FUNCTION)
def max_pool3d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
) -> Tensor:
    """The maximum of each window over the last three dimensions."""
    return max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, False)


@op(FUNCTIONAL, name="max_pool3d")
def max_pool3d_functional(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    return max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


@op(FUNCTION)
def max_pool1d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
) -> Any:
    """Each window's maximum and its position."""
    return max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, True)


@op(FUNCTIONAL, name="max_pool1d_with_indices")
def max_pool1d_with_indices_functional(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    return max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, True)


@op(FUNCTIONAL)
def max_pool2d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    return max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, True)


@op(FUNCTIONAL)
def max_pool3d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    return max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, True)
