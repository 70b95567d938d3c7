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
from reference_impl._ops.settings import require_flag
from reference_impl._ops.windows import (
    in_format_of,
    in_space,
    is_batched,
    per_dimension,
    slack,
    taps_of,
    windows_of,
)
from reference_impl.backends.kernels import Array, Window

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


@primitive(
    widen=True,
    input=lambda grad, indices, input_shape: _unpool(grad, indices, input_shape),
)
def _pick(xp: Any, input: Array, indices: Array) -> Array:
    """Each channel's elements at flat spatial positions."""
    places, inside = _places(xp, indices, input.shape)
    return xp.where(inside, input.reshape(-1)[places], 0)


@primitive(
    widen=True,
    fused=lambda kernels, *call: kernels.queued.max_pool_grad(*call),
    input=lambda grad, indices: _pick(grad, indices),
)
def _unpool(xp: Any, input: Array, indices: Array, shape: Shape) -> Array:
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


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.max_pool(*call))
def _maxima(xp: Any, input: Array, window: Window, output_size: Shape) -> tuple[Array, Array]:
    lowest = -math.inf if input.dtype.kind == "f" else xp.iinfo(input.dtype).min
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


# Not a rule of the primitive, where saving the indices would forbid writes to the maxima too.
_MAX_POOL = Derivative(
    "max_pool", {"input": lambda grad, indices, input_shape: _unpool(grad, indices, input_shape)}
)


def _pooled_size(name: str, input_size: Shape, window: Window, ceil_mode: bool) -> Shape:
    require_flag(name, "ceil_mode", ceil_mode)
    if any(2 * pad > size for pad, size in zip(window.padding, window.size, strict=True)):
        raise RuntimeError(
            f"{name}: padding {list(window.padding)} is more than half "
            f"of the kernel size {list(window.size)}"
        )
    size = list(window.positions(input_size))
    if ceil_mode:
        for dim, room in enumerate(slack(input_size, window)):
            size[dim] = -(-room // window.stride[dim]) + 1
            # The last window may hang over the end, but must not start there.
            if (size[dim] - 1) * window.stride[dim] >= input_size[dim] + window.padding[dim]:
                size[dim] -= 1
    if min(size) < 1:
        raise RuntimeError(f"{name}: an input of size {list(input_size)} gives an output of {size}")
    return tuple(size)


def _max_pool(
    dims: int,
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None,
    padding: Dims,
    dilation: Dims,
    ceil_mode: bool,
    return_indices: bool,
) -> Any:
    name = f"max_pool{dims}d"
    if stride is None or (isinstance(stride, tuple | list) and not stride):
        stride = kernel_size
    window = Window(
        per_dimension(name, "kernel_size", kernel_size, dims, least=1),
        per_dimension(name, "stride", stride, dims, least=1),
        per_dimension(name, "padding", padding, dims, least=0),
        per_dimension(name, "dilation", dilation, dims, least=1),
    )
    batched = is_batched(name, input, dims)
    batch = input if batched else input.unsqueeze(0)
    if 0 in batch._buffer.shape[1:]:
        raise RuntimeError(f"{name}: only the batch may be empty in the shape {list(input.shape)}")
    if dims == 3 and suggested_format(input._buffer.shape, input._stride()) is channels_last:
        raise RuntimeError(f"{name}: as in torch, a volume cannot be in {channels_last}")
    size = _pooled_size(name, batch._buffer.shape[2:], window, ceil_mode)
    takes_integers = dims > 1 or return_indices  # as in torch
    if not (input.dtype.is_floating_point or (takes_integers and input.dtype in _POOLED_INTEGERS)):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    results = [in_format_of(result, batch) for result in _maxima(batch, window, size)]
    if batch.requires_grad and MODE.recording:
        _MAX_POOL.record(results[0], {"input": batch, "indices": results[1]})
    values, indices = results if batched else [result.squeeze(0) for result in results]
    return (values, indices) if return_indices else values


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
    return _max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, False)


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
    return _max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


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
    return _max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, False)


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
    return _max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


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
    return _max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, False)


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
    return _max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, return_indices)


@op(FUNCTIONAL)
def max_pool1d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    return _max_pool(1, input, kernel_size, stride, padding, dilation, ceil_mode, True)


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
    return _max_pool(2, input, kernel_size, stride, padding, dilation, ceil_mode, True)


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
    return _max_pool(3, input, kernel_size, stride, padding, dilation, ceil_mode, True)
