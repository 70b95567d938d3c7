"""Average pooling, over windows or over adaptive bins."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.shapes import Dims, Shape, as_int, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.settings import remembered, require_flag
from reference_impl._ops.windows import (
    Places,
    has_batch,
    in_format_of,
    pooled_size,
    pooling_window,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.backends.kernels.pooling import Bins

_MOST_LISTED = 256  # pixels


def _members(xp: Any, bins: Bins, backward: bool) -> Places:
    """Along one dimension, the positions that each result adds up."""
    starts, stops = bins.ranges(xp, backward)
    inputs, outputs = (bins.count, bins.length) if backward else (bins.length, bins.count)
    if bins.size:
        widest = math.ceil(bins.size / bins.stride) if backward else bins.size
    else:
        widest = inputs // outputs + 2
    members = starts[:, None] + xp.arange(min(widest, inputs))
    return Places(xp.where(members < stops[:, None], members, inputs), True)


def _bin_sums(xp: Any, input: Array, bins: tuple[Bins, ...], backward: bool) -> Array:
    for dim, each in enumerate(bins, 2):
        binned = _members(xp, each, backward).gather(xp, xp.moveaxis(input, dim, -1))
        input = xp.moveaxis(binned.sum(-1), -1, dim)
    return input


def _divisors(xp: Any, bins: tuple[Bins, ...], dtype: Any) -> Array:
    product = xp.ones((), dtype)
    for each in bins:
        product = product[..., None] * each.divisors(xp).astype(dtype)
    return product


@functools.lru_cache(maxsize=256)
def _listed_bins(
    backend: Backend, bins: tuple[Bins, ...], dtype: Any
) -> tuple[Places, Array] | None:
    """For small images, which one gather pools the fastest: each bin's pixels, and its divisor."""
    xp, space = backend.xp, [each.length for each in bins]
    pixels = math.prod(space)
    if max(pixels, math.prod(each.count for each in bins)) > _MOST_LISTED:
        return None
    is_member = _bin_sums(xp, xp.eye(pixels).reshape(1, pixels, *space), bins, False)[0] > 0
    numbers = xp.arange(pixels).reshape(pixels, *[1] * len(bins))
    members = xp.sort(xp.where(is_member, numbers, pixels), 0)[: int(is_member.sum(0).max())]
    return Places(members.copy(), bool(members.max() == pixels)), _divisors(xp, bins, dtype)


def _divided(xp: Any, sums: Array, divisors: Array) -> Array:
    """Integers round towards zero."""
    return (
        sums / divisors if sums.dtype.kind == "f" else (sums - xp.fmod(sums, divisors)) // divisors
    )


@primitive(
    widen=True,
    fused=lambda kernels, *call: kernels.queued.average_pool(*call),
    input=lambda grad, bins, backward: _averages(grad, bins, not backward),
)
def _averages(backend: Backend, input: Array, bins: tuple[Bins, ...], backward: bool) -> Array:
    """The average of each bin of a batch or, going `backward`, the adjoint of that."""
    xp, lead = backend.xp, input.shape[:2]
    if not input.size or not all(each.count for each in bins):
        size = [each.length if backward else each.count for each in bins]
        return xp.zeros((*lead, *size), input.dtype)
    if backward:
        return _bin_sums(xp, input / _divisors(xp, bins, input.dtype), bins, True)
    if not backend.capturing and (listed := _listed_bins(backend, bins, input.dtype)):
        return _divided(xp, listed[0].gather(xp, input.reshape(*lead, -1)).sum(2), listed[1])
    return _divided(xp, _bin_sums(xp, input, bins, False), _divisors(xp, bins, input.dtype))


def _pooled(input: Tensor, bins: tuple[Bins, ...]) -> Tensor:
    """As in torch, only images keep their memory format."""
    if input._buffer.ndim < len(bins) + 2:
        return _averages(input.unsqueeze(0), bins, False).squeeze(0)
    result = _averages(input, bins, False)
    return in_format_of(result, input) if len(bins) == 2 else result


@remembered
def _window_bins(
    name: str,
    dims: int,
    shape: Shape,
    moves: tuple[Dims, Dims | None, Dims],
    ceil_mode: bool,
    counts_padding: bool,
    divisor: int | None,
) -> tuple[Bins, ...]:
    require_flag(name, "count_include_pad", counts_padding)
    if divisor is not None and not (divisor := as_int(name, divisor)):
        raise RuntimeError(f"{name}: divisor_override must not be zero")
    window = pooling_window(name, dims, *moves, 1)
    size, space = pooled_size(name, shape, window, ceil_mode), shape[-dims:]
    if dims == 3 and any(length < taps for length, taps in zip(space, window.size, strict=True)):
        raise RuntimeError(
            f"{name}: the size {list(space)} is below the kernel's {list(window.size)}"
        )
    divisors = [None] * dims if divisor is None else [divisor] + [1] * (dims - 1)
    return tuple(map(Bins, space, size, *window[:3], [counts_padding] * dims, divisors))


def avg_pool(dims: int, input: Tensor, *settings: Any) -> Tensor:
    name, dtype = f"avg_pool{dims}d", input.dtype
    bins = _window_bins(name, dims, input._buffer.shape, *settings)
    is_too_narrow = dims == 3 and dtype.itemsize == 2  # as in torch
    if is_too_narrow or not (dtype.is_floating_point or dtype is dtypes.int64):
        raise NotImplementedError(f"{name} is not defined for {dtype}")
    return _pooled(input, bins)


@op(FUNCTION, FUNCTIONAL)
def avg_pool1d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
) -> Tensor:
    """The mean of each window over the last dimension.

    >>> torch.avg_pool1d(torch.tensor([[1.0, 2.0, 4.0]]), 2, padding=1).tolist()
    [[0.5, 3.0]]
    """
    return avg_pool(1, input, (kernel_size, stride, padding), ceil_mode, count_include_pad, None)


@op(FUNCTIONAL)
def avg_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Tensor:
    """The mean of each window over the last two dimensions, or its sum over a given divisor."""
    moves = kernel_size, stride, padding
    return avg_pool(2, input, moves, ceil_mode, count_include_pad, divisor_override)


@op(FUNCTIONAL)
def avg_pool3d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Tensor:
    """The mean of each window over the last three dimensions, or its sum over a given divisor."""
    moves = kernel_size, stride, padding
    return avg_pool(3, input, moves, ceil_mode, count_include_pad, divisor_override)


def adaptive_size(name: str, shape: Shape, given: Any, dims: int) -> Shape:
    if not isinstance(given, tuple | list):
        given = [as_int(name, given)] * dims
    elif dims > 1 and given:
        if len(shape) <= len(given):
            raise ValueError(f"{name}: the shape {list(shape)} has no channels to pool")
        kept = shape[-len(given) :]
        given = [old if new is None else new for new, old in zip(given, kept, strict=True)]
    size = as_ints(name, given)
    if len(size) != dims or min(size) < 0:
        raise RuntimeError(f"{name}: expected {dims} non-negative sizes, but got {list(size)}")
    return size


@remembered
def _adaptive_bins(name: str, dims: int, shape: Shape, output_size: Any) -> tuple[Bins, ...]:
    """No bins stand for the mean of everything."""
    size = adaptive_size(name, shape, output_size, dims)
    is_mean = size == (1,) * dims
    if not is_mean or dims == 1:  # torch lets the other means take any number of dimensions
        has_batch(name, shape, dims)
    if is_mean:
        return ()
    if 0 in shape[1 if dims == 3 else -dims :]:
        raise RuntimeError(f"{name}: there is nothing to average in the shape {list(shape)}")
    return tuple(map(Bins, shape[-dims:], size))


def adaptive_avg_pool(dims: int, input: Tensor, output_size: Any) -> Tensor:
    name, shape = f"adaptive_avg_pool{dims}d", input._buffer.shape
    bins = _adaptive_bins(name, dims, shape, output_size)
    if not bins:
        return in_format_of(input.mean(tuple(range(-dims, 0)), keepdim=True), input)
    if not input.dtype.is_floating_point:
        is_empty = 0 in shape or not all(each.count for each in bins)
        if dims == 3 or not is_empty:  # torch lets the other empty results have any dtype
            raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    return _pooled(input, bins)


@op(FUNCTION, FUNCTIONAL)
def adaptive_avg_pool1d(input: Tensor, output_size: Dims) -> Tensor:
    """The means of `output_size` nearly equal bins along the last dimension.

    >>> torch.adaptive_avg_pool1d(torch.tensor([[1.0, 2.0, 4.0]]), 2).tolist()
    [[1.5, 3.0]]
    """
    return adaptive_avg_pool(1, input, output_size)


@op(FUNCTIONAL)
def adaptive_avg_pool2d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """The means of nearly equal bins over the last two dimensions. None keeps a size."""
    return adaptive_avg_pool(2, input, output_size)


@op(FUNCTIONAL)
def adaptive_avg_pool3d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """The means of nearly equal bins over the last three dimensions. None keeps a size."""
    return adaptive_avg_pool(3, input, output_size)
