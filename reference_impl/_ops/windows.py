"""What convolution and pooling share: their arguments, and windows that slide over a batch."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reference_impl._core import layouts, strides
from reference_impl._core.shapes import Dims, Shape, as_int, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._ops.settings import require_flag
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Window

_MOST_LISTED = 1 << 14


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


def each_dimension(name: str, parameter: str, value: Dims, dims: int, least: int) -> Shape:
    """Like `per_dimension`, for the ops in which a list of one does not stand for several."""
    if isinstance(value, tuple | list) and len(value) != dims:
        raise RuntimeError(f"{name}: {parameter} must be an integer or {dims} of them, not {value}")
    return per_dimension(name, parameter, value, dims, least)


def has_batch(name: str, shape: Shape, dims: int) -> bool:
    """Whether an input has a batch dimension before its channels and spatial dimensions."""
    if len(shape) not in (dims + 1, dims + 2):
        raise RuntimeError(
            f"{name}: expected an input of {dims + 1} dimensions, or a batch of {dims + 2}, "
            f"but got the shape {list(shape)}"
        )
    return len(shape) == dims + 2


def is_batched(name: str, input: Tensor, dims: int) -> bool:
    return has_batch(name, input._buffer.shape, dims)


def in_format_of(result: Tensor, *sources: Tensor) -> Tensor:
    """Show a new result as channels-last if any of its sources is."""
    for source in sources:
        if source._strides is not None:
            wanted = strides.suggested_format(source._buffer.shape, source._strides)
            if wanted is not layouts.contiguous_format:
                return result._promise(strides.for_format("result", result._buffer.shape, wanted))
    return result


def with_format_of(result: Tensor, source: Tensor) -> Tensor:
    """Like `in_format_of`, for a result that may be a view, and so may have to be copied."""
    wanted = strides.suggested_format(source._buffer.shape, source._stride())
    return result.contiguous(memory_format=wanted)


def reach(window: Window) -> list[int]:
    """How many input positions lie from a window's first element to its last, both included."""
    return [step * (size - 1) + 1 for size, step in zip(window.size, window.dilation, strict=True)]


def slack(input_size: Shape, window: Window) -> list[int]:
    """How far the window can move over the padded input. Negative where it does not fit."""
    sizes = zip(input_size, window.padding, reach(window), strict=True)
    return [size + 2 * padding - extent for size, padding, extent in sizes]


def pooling_window(
    name: str, dims: int, kernel_size: Dims, stride: Dims | None, padding: Dims, dilation: Dims
) -> Window:
    """Without a stride, the windows lie side by side."""
    if stride is None or (isinstance(stride, tuple | list) and not stride):
        stride = kernel_size
    return Window(
        per_dimension(name, "kernel_size", kernel_size, dims, least=1),
        per_dimension(name, "stride", stride, dims, least=1),
        per_dimension(name, "padding", padding, dims, least=0),
        per_dimension(name, "dilation", dilation, dims, least=1),
    )


def pooled_size(name: str, shape: Shape, window: Window, ceil_mode: bool) -> Shape:
    """The spatial size that pooling gives an input of this shape, with or without a batch."""
    dims = len(window.size)
    if 0 in shape[has_batch(name, shape, dims) :]:
        raise RuntimeError(f"{name}: only the batch may be empty in the shape {list(shape)}")
    require_flag(name, "ceil_mode", ceil_mode)
    if any(2 * pad > size for pad, size in zip(window.padding, window.size, strict=True)):
        raise RuntimeError(
            f"{name}: padding {list(window.padding)} is more than half "
            f"of the kernel size {list(window.size)}"
        )
    input_size = shape[-dims:]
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


class Places(NamedTuple):
    """Positions along a last dimension. Where there `are_gaps`, some lie just past its end."""

    positions: Array
    are_gaps: bool

    def gather(self, xp: Any, rows: Array, fill: float = 0) -> Array:
        """The rows' elements at these positions, with `fill` in the gaps."""
        if self.are_gaps:
            longer = xp.empty((*rows.shape[:-1], rows.shape[-1] + 1), rows.dtype)
            longer[..., :-1], longer[..., -1] = rows, fill
            rows = longer
        return rows.take(self.positions, -1)


@functools.lru_cache(maxsize=256)
def listed_windows(
    backend: Backend, shape: Shape, window: Window, output_size: Shape, backward: bool = False
) -> Places | None:
    """For a small batch, which one gather unfolds the fastest: the input for each (tap, output).

    Going `backward`, the flat (tap, output) for each (tap, input). Do not call it while the back
    end is capturing, since the answer is kept.
    """
    xp, taps = backend.xp, math.prod(window.size)
    inputs, outputs = math.prod(shape[2:]), math.prod(output_size)
    if 0 in shape or shape[0] * shape[1] * taps * max(inputs, outputs) > _MOST_LISTED:
        return None
    numbered = xp.arange(inputs).reshape(1, 1, *shape[2:])
    positions = windows_of(xp, numbered, window, output_size, inputs).copy().reshape(taps, outputs)
    if not backward:
        return Places(positions, bool(positions.max() == inputs))
    sources = xp.full((taps, inputs + 1), positions.size)
    sources[xp.arange(taps)[:, None], positions] = xp.arange(positions.size).reshape(taps, outputs)
    return Places(sources[:, :inputs].copy(), True)
