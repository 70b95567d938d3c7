"""Moving elements between channels, and between channels and space."""

from __future__ import annotations

from reference_impl._core.layouts import channels_last_3d, contiguous_format
from reference_impl._core.shapes import Shape, as_int
from reference_impl._core.strides import suggested_format
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._ops.windows import with_format_of


def _checked_factor(name: str, input: Tensor, factor: int) -> int:
    factor = as_int(name, factor)
    if input.ndim < 3:
        raise RuntimeError(f"{name}: needs three dimensions or more, not {list(input.shape)}")
    if factor < 1:
        raise RuntimeError(f"{name}: expected a positive integer, but got {factor}")
    return factor


def _checked_side(name: str, input: Tensor, side: int) -> int:
    if suggested_format(input._buffer.shape, input._stride()) is channels_last_3d:
        raise RuntimeError(f"{name}: as in torch, the input cannot be in {channels_last_3d}")
    return _checked_factor(name, input, side)


def _quotient(name: str, what: str, size: int, divisor: int) -> int:
    if size % divisor:
        raise RuntimeError(f"{name}: {size} {what} are not a multiple of {divisor}")
    return size // divisor


def _merged(parts: Tensor, shape: Shape, input: Tensor) -> Tensor:
    """A copy of the parts in this shape, and in the input's memory format."""
    return with_format_of(parts.clone(memory_format=contiguous_format).view(shape), input)


@op(FUNCTION, FUNCTIONAL)
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    """Lay each run of `upscale_factor ** 2` channels out as a square of pixels.

    >>> torch.pixel_shuffle(torch.arange(4).view(4, 1, 1), 2).tolist()
    [[[0, 1], [2, 3]]]
    """
    side = _checked_side("pixel_shuffle", input, upscale_factor)
    *batch, channels, height, width = input.shape
    channels = _quotient("pixel_shuffle", "channels", channels, side * side)
    parts = input.unflatten(-3, (channels, side, side)).movedim((-4, -3), (-3, -1))
    return _merged(parts, (*batch, channels, height * side, width * side), input)


@op(FUNCTION, FUNCTIONAL)
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    """The inverse of `pixel_shuffle`."""
    side = _checked_side("pixel_unshuffle", input, downscale_factor)
    *batch, channels, height, width = input.shape
    height = _quotient("pixel_unshuffle", "rows", height, side)
    width = _quotient("pixel_unshuffle", "columns", width, side)
    parts = input.view(*batch, channels, height, side, width, side).movedim((-3, -1), (-4, -3))
    return _merged(parts, (*batch, channels * side * side, height, width), input)


@op(FUNCTION, FUNCTIONAL, aliases=["native_channel_shuffle"])
def channel_shuffle(input: Tensor, groups: int) -> Tensor:
    """Cut the channels into equal groups, and take one from each in turn.

    >>> torch.channel_shuffle(torch.arange(6).view(1, 6, 1), 2).flatten().tolist()
    [0, 3, 1, 4, 2, 5]
    """
    groups = _checked_factor("channel_shuffle", input, groups)
    each = _quotient("channel_shuffle", "channels", input.shape[1], groups)
    return _merged(input.unflatten(1, (groups, each)).transpose(1, 2), input.shape, input)
