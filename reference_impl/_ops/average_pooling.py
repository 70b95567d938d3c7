"""Adaptive average pooling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.shapes import Dims, Shape, as_int, as_ints
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.windows import in_format_of, is_batched
from reference_impl.backends.kernels import Array


def _bins(xp: Any, length: int, count: int) -> tuple[Array, Array]:
    """Where each of `count` equal shares of a dimension starts and stops, rounded outwards."""
    edges = xp.arange(count + 1) * length
    return edges[:-1] // count, -(-edges[1:] // count)


# An element is in a bin just when, with the sizes swapped, the bin is in the element's.
@primitive(input=lambda grad, input_shape, size: _bin_sums(grad, input_shape[-len(size) :]))
def _bin_sums(xp: Any, input: Array, size: Shape) -> Array:
    if not input.size or 0 in size:
        return xp.zeros(input.shape[: -len(size)] + size, input.dtype)
    for dim, count in enumerate(size, -len(size)):
        length = input.shape[dim]
        starts, stops = _bins(xp, length, count)
        members = starts[:, None] + xp.arange(length // count + 2)
        binned = xp.moveaxis(input, dim, -1).take(xp.minimum(members, length - 1), -1)
        input = xp.moveaxis(xp.where(members < stops[:, None], binned, 0).sum(-1), -1, dim)
    return input


def _bin_sizes(input: Tensor, size: Shape) -> Tensor:
    xp = input._backend.xp
    counts = xp.ones((), input.dtype._numpy)
    for length, count in zip(input.shape[-len(size) :], size, strict=True):
        starts, stops = _bins(xp, length, count)
        counts = counts[..., None] * (stops - starts).astype(counts.dtype)
    return wrap(counts, input._backend)


def _output_size(name: str, input: Tensor, given: Any, dims: int) -> Shape:
    if not isinstance(given, tuple | list):
        given = [as_int(name, given)] * dims
    elif dims > 1 and given:
        if input.ndim <= len(given):
            raise ValueError(f"{name}: the shape {list(input.shape)} has no channels to pool")
        kept = input._buffer.shape[-len(given) :]
        given = [old if new is None else new for new, old in zip(given, kept, strict=True)]
    size = as_ints(name, given)
    if len(size) != dims or min(size) < 0:
        raise RuntimeError(f"{name}: expected {dims} non-negative sizes, but got {list(size)}")
    return size


def _adaptive_avg_pool(dims: int, input: Tensor, output_size: Any) -> Tensor:
    name = f"adaptive_avg_pool{dims}d"
    size = _output_size(name, input, output_size, dims)
    is_mean = size == (1,) * dims
    if not is_mean or dims == 1:  # torch lets the other means take any number of dimensions
        is_batched(name, input, dims)
    if is_mean:
        return in_format_of(input.mean(list(range(-dims, 0)), keepdim=True), input)
    if 0 in input.shape[1 if dims == 3 else -dims :]:
        raise RuntimeError(f"{name}: there is nothing to average in the shape {list(input.shape)}")
    if dims < 3 and 0 in input.shape + size:  # torch lets these empty results have any dtype
        return _bin_sums(input, size)
    if not input.dtype.is_floating_point:
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    wide = converted(input, dtypes.widened(input.dtype))
    return in_format_of(
        converted(_bin_sums(wide, size) / _bin_sizes(wide, size), input.dtype), input
    )


@op(FUNCTION, FUNCTIONAL)
def adaptive_avg_pool1d(input: Tensor, output_size: Dims) -> Tensor:
    """The means of `output_size` nearly equal bins along the last dimension.

    >>> torch.adaptive_avg_pool1d(torch.tensor([[1.0, 2.0, 4.0]]), 2).tolist()
    [[1.5, 3.0]]
    """
    return _adaptive_avg_pool(1, input, output_size)


@op(FUNCTIONAL)
def adaptive_avg_pool2d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """The means of nearly equal bins over the last two dimensions. None keeps a size."""
    return _adaptive_avg_pool(2, input, output_size)


@op(FUNCTIONAL)
def adaptive_avg_pool3d(input: Tensor, output_size: int | Sequence[int | None]) -> Tensor:
    """The means of nearly equal bins over the last three dimensions. None keeps a size."""
    return _adaptive_avg_pool(3, input, output_size)
