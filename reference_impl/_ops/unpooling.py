"""Putting the maxima of pooling back where they came from."""

from __future__ import annotations

import math
from collections.abc import Sequence

from reference_impl._core import dtypes
from reference_impl._core.shapes import SEQUENCES, Dims, Shape, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._ops.gathering import first_outside
from reference_impl._ops.windows import is_batched, pooling_window, with_format_of
from reference_impl.backends.kernels import Window


def _unpooled_size(name: str, pooled: Shape, window: Window, given: Sequence[int] | None) -> Shape:
    """By default, the least size that pools to this one. Others must be within a stride of it."""
    parts = zip(pooled, window.stride, window.size, window.padding, strict=True)
    least = tuple((count - 1) * step + taps - 2 * pad for count, step, taps, pad in parts)
    size = least if given is None else as_ints(name, given)
    if len(size) == len(least) + 2:
        size = size[2:]
    if len(size) != len(least):
        raise ValueError(f"{name}: output_size {given} lacks {len(least)} spatial sizes")
    for length, usual, step in zip(size, least, window.stride, strict=True):
        if length < 0 or abs(length - usual) >= step:
            raise ValueError(
                f"{name}: the size {list(size)} is negative, or a stride away from {list(least)}"
            )
    return size


def _max_unpool(
    dims: int,
    input: Tensor,
    indices: Tensor,
    moves: tuple[Dims, Dims | None, Dims],
    output_size: Sequence[int] | None,
) -> Tensor:
    name = f"max_unpool{dims}d"
    is_batched(name, input, dims)
    if any(isinstance(each, SEQUENCES) and len(each) < dims for each in moves):
        raise IndexError(f"{name}: kernel_size, stride and padding need {dims} entries: {moves}")
    size = _unpooled_size(
        name, input.shape[-dims:], pooling_window(name, dims, *moves, 1), output_size
    )
    if indices.dtype is not dtypes.int64 or indices.shape != input.shape:
        raise RuntimeError(
            f"{name}: the indices must be int64 with the shape {list(input.shape)}, "
            f"but have {indices._describe()}"
        )
    if 0 in input.shape[1:]:
        raise RuntimeError(f"{name}: only the batch may be empty in the shape {list(input.shape)}")
    if input.numel() and not input.dtype.is_floating_point:
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    if (entry := first_outside(indices, math.prod(size))) is not None:
        raise RuntimeError(f"{name}: index {entry} is outside a result of size {list(size)}")
    zeros = input.new_zeros(()).expand(*input.shape[:-dims], math.prod(size))
    result = zeros.scatter(-1, indices.flatten(-dims), input.flatten(-dims)).unflatten(-1, size)
    return with_format_of(result, input) if dims == 2 else result.contiguous()  # as in torch


@op(FUNCTIONAL)
def max_unpool1d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool1d` gave as `indices`.

    >>> values, indices = torch.tensor([[7.0, 8.0]]), torch.tensor([[1, 2]])
    >>> torch.nn.functional.max_unpool1d(values, indices, 2).tolist()
    [[0.0, 7.0, 8.0, 0.0]]
    """
    return _max_unpool(1, input, indices, (kernel_size, stride, padding), output_size)


@op(FUNCTIONAL)
def max_unpool2d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool2d` gave as `indices`."""
    return _max_unpool(2, input, indices, (kernel_size, stride, padding), output_size)


@op(FUNCTIONAL)
def max_unpool3d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool3d` gave as `indices`."""
    return _max_unpool(3, input, indices, (kernel_size, stride, padding), output_size)
