"""What convolution and pooling share: their arguments, and windows that slide over a batch."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from reference_impl._core import layouts, strides
from reference_impl._core.shapes import Dims, Shape, as_int, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl.backends.kernels import Array, Window


def per_dimension(name: str, parameter: str, value: Dims, dims: int, least: int) -> Shape:
    """An integer, or one for each spatial dimension, as the latter."""
    values = as_ints(name, value) if isinstance(value, tuple | list) else (as_int(name, value),)
    if len(values) == 1:
        values *= dims
    if len(values) != dims or min(values) < least:
        raise RuntimeError(
            f"{name}: {parameter} must be one integer or {dims}, "
            f"each at least {least}, but is {value}"
        )
    return values


def is_batched(name: str, input: Tensor, dims: int) -> bool:
    """Whether the input has a batch dimension before its channels and spatial dimensions."""
    ndim = input._buffer.ndim
    if ndim not in (dims + 1, dims + 2):
        raise RuntimeError(
            f"{name}: expected an input of {dims + 1} dimensions, or a batch of {dims + 2}, "
            f"but got the shape {list(input.shape)}"
        )
    return ndim == dims + 2


def in_format_of(result: Tensor, *sources: Tensor) -> Tensor:
    """Show a new result as channels-last if any of its sources is."""
    for source in sources:
        if source._strides is not None:
            wanted = strides.suggested_format(source._buffer.shape, source._strides)
            if wanted is not layouts.contiguous_format:
                return result._promise(strides.for_format("result", result._buffer.shape, wanted))
    return result


def reach(window: Window) -> list[int]:
    """How many input positions lie from a window's first element to its last, both included."""
    return [step * (size - 1) + 1 for size, step in zip(window.size, window.dilation, strict=True)]


def slack(input_size: Shape, window: Window) -> list[int]:
    """How far the window can move over the padded input. Negative where it does not fit."""
    sizes = zip(input_size, window.padding, reach(window), strict=True)
    return [size + 2 * padding - extent for size, padding, extent in sizes]


def taps_of(size: Shape) -> Iterator[Shape]:
    """The coordinates of a window's elements, in row-major order."""
    return itertools.product(*map(range, size))


def in_space(array: Array, index: Sequence[int | slice]) -> Array:
    """Index the dimensions that follow the first two."""
    return array[(slice(None), slice(None), *index)]


def canvas(
    xp: Any, shape: Shape, window: Window, output_size: Shape, fill: Array
) -> tuple[Array, Array]:
    """Two views of a new padded batch that is full of `fill`: its inside, and its windows.

    The inside has `shape`. The windows have the shape (batch, channels, *window, *output), and
    may overlap.
    """
    spans = [slice(pad, pad + size) for pad, size in zip(window.padding, shape[2:], strict=True)]
    moves = zip(spans, output_size, window.stride, reach(window), strict=True)
    size = [max(span.stop, (count - 1) * stride + extent) for span, count, stride, extent in moves]
    padded = xp.full((*shape[:2], *size), fill, fill.dtype)
    steps = zip(padded.strides[2:] * 2, window.dilation + window.stride, strict=True)
    windows = xp.lib.stride_tricks.as_strided(
        padded,
        (*shape[:2], *window.size, *output_size),
        (*padded.strides[:2], *[step * factor for step, factor in steps]),
    )
    return in_space(padded, spans), windows


def windows_of(xp: Any, input: Array, window: Window, output_size: Shape, fill: float = 0) -> Array:
    """The windows of a padded batch, in the shape (batch, channels, *window, *output)."""
    inside, windows = canvas(xp, input.shape, window, output_size, input.dtype.type(fill))
    inside[...] = input
    return windows
