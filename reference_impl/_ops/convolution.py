"""Convolutions and transposed convolutions."""

from __future__ import annotations

from reference_impl._core import dtypes
from reference_impl._core.shapes import Dims, Ints, Shape, as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._ops.correlation import convolution, transposed_convolution
from reference_impl._ops.padding import constant_pad_nd, last_first
from reference_impl._ops.settings import remembered, require_flag
from reference_impl._ops.windows import has_batch, in_format_of, per_dimension, reach, slack
from reference_impl.backends.kernels import Window

_PLAIN_ONLY = (dtypes.uint8, dtypes.int8, dtypes.int16, dtypes.int32)


def _window(
    name: str, dims: int, weight: Shape, stride: Dims, padding: Dims, dilation: Dims
) -> Window:
    if len(weight) != dims + 2 or 0 in weight[2:]:
        raise RuntimeError(
            f"{name}: the weight needs two dimensions of channels and {dims} of taps, "
            f"but has the shape {list(weight)}"
        )
    return Window(
        weight[2:],
        per_dimension(name, "stride", stride, dims, least=1),
        per_dimension(name, "padding", padding, dims, least=0),
        per_dimension(name, "dilation", dilation, dims, least=1),
    )


def _check_channels(name: str, batch: Shape, weight: Shape, groups: int, transposed: bool) -> int:
    """Refuse shapes whose channels do not match, and return how many the result has."""
    filters, each = weight[:2]
    if not 0 < groups <= filters or filters % groups:
        raise RuntimeError(
            f"{name}: a weight of shape {list(weight)} does not split into {groups} groups"
        )
    inputs, outputs = (filters, each * groups) if transposed else (each * groups, filters)
    if batch[1] != inputs:
        raise RuntimeError(
            f"{name}: a weight of shape {list(weight)} in {groups} groups "
            f"takes {inputs} channels, but the input has {batch[1]}"
        )
    if 0 in batch[2:] and 0 not in batch[:2]:
        raise RuntimeError(f"{name}: a spatial dimension of the shape {list(batch)} is empty")
    return outputs


def _check_bias(name: str, bias: Tensor, channels: int) -> None:
    require_tensor(name, "bias", bias)
    if bias._buffer.shape != (channels,):
        raise RuntimeError(
            f"{name}: the bias must have the shape [{channels}], not {list(bias.shape)}"
        )


def _check_dtypes(
    name: str, input: Tensor, weight: Tensor, bias: Tensor | None, dilation: Shape | None
) -> None:
    """As in torch, narrow integers have only plain convolutions: not dilated, not transposed.

    A transposed convolution gives no `dilation`.
    """
    dtype = input.dtype
    for other in (weight, bias):
        if other is not None and other.dtype is not dtype:
            raise RuntimeError(f"{name}: the input has {dtype}, but a parameter has {other.dtype}")
    if dtype._differentiable or dtype is dtypes.int64 or not input._buffer.size:
        return
    if dtype not in _PLAIN_ONLY or dilation is None or max(dilation) > 1:
        raise NotImplementedError(f"{name} with these settings is not defined for {dtype}")


def _pad_by_name(name: str, batch: Tensor, window: Window, padding: str) -> tuple[Tensor, Dims]:
    """A batch and numbers that amount to "valid" or "same" padding."""
    if padding == "valid":
        return batch, 0
    if padding != "same":
        raise RuntimeError(f"{name}: padding must be 'same', 'valid' or numbers, not {padding!r}")
    if max(window.stride) > 1:
        raise RuntimeError(f"{name}: padding='same' needs a stride of 1, not {list(window.stride)}")
    totals = [extent - 1 for extent in reach(window)]
    if any(total % 2 for total in totals):
        batch = constant_pad_nd(batch, last_first([(0, total % 2) for total in totals]))
    return batch, [total // 2 for total in totals]


@remembered
def _fitting_window(
    name: str, batch: Shape, weight: Shape, stride: Dims, padding: Dims, dilation: Dims, groups: int
) -> tuple[Window, int]:
    """The window, and the number of groups."""
    groups = as_int(name, groups)
    window = _window(name, len(batch) - 2, weight, stride, padding, dilation)
    _check_channels(name, batch, weight, groups, transposed=False)
    if min(slack(batch[2:], window)) < 0:
        raise RuntimeError(
            f"{name}: a kernel that spans {reach(window)} does not fit in an input of shape "
            f"{list(batch)} with padding {list(window.padding)}"
        )
    return window, groups


def _conv(
    name: str,
    dims: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Dims,
    padding: Dims | str,
    dilation: Dims,
    groups: int,
) -> Tensor:
    batched = has_batch(name, input._buffer.shape, dims)
    batch = input if batched else input.unsqueeze(0)
    filters = weight._buffer.shape
    if isinstance(padding, str):
        unpadded = _window(name, dims, filters, stride, 0, dilation)
        batch, padding = _pad_by_name(name, batch, unpadded, padding)
    shape = batch._buffer.shape
    window, groups = _fitting_window(name, shape, filters, stride, padding, dilation, groups)
    if bias is not None:
        _check_bias(name, bias, filters[0])
    _check_dtypes(name, input, weight, bias, window.dilation)
    if not shape[1]:  # torch answers an input without channels with none
        weight, bias = weight[:0], None if bias is None else bias[:0]
    result = in_format_of(convolution(batch, weight, bias, window, groups), batch, weight)
    return result if batched else result.squeeze(0)


def _transposed_size(name: str, input_size: Shape, window: Window, extra: Shape) -> Shape:
    limits = tuple(map(max, window.stride, window.dilation))
    if any(added >= limit for added, limit in zip(extra, limits, strict=True)):
        raise RuntimeError(
            f"{name}: output_padding {list(extra)} must be less than the stride or the dilation"
        )
    parts = zip(input_size, window.stride, reach(window), window.padding, extra, strict=True)
    size = [(n - 1) * step + extent - 2 * pad + added for n, step, extent, pad, added in parts]
    if min(size) < 1:
        raise RuntimeError(f"{name}: an input of size {list(input_size)} gives an output of {size}")
    return tuple(size)


@remembered
def _transposed_geometry(
    name: str, batch: Shape, weight: Shape, output_padding: Dims, groups: int, *settings: Dims
) -> tuple[Window, int, Shape, Shape]:
    """The window, the number of groups, the result's shape, and the zeros to add to the input."""
    dims = len(batch) - 2
    window = _window(name, dims, weight, *settings)
    extra = per_dimension(name, "output_padding", output_padding, dims, least=0)
    groups = as_int(name, groups)
    channels = _check_channels(name, batch, weight, groups, transposed=True)
    if not channels:
        raise RuntimeError(f"{name}: a weight of shape {list(weight)} has no output channels")
    shape = batch[0], channels, *_transposed_size(name, batch[2:], window, extra)
    # Each whole stride of output padding makes room for another window, which gets zeros.
    missing = [(0, added // step) for added, step in zip(extra, window.stride, strict=True)]
    return window, groups, shape, tuple(last_first(missing))


def _conv_transpose(
    dims: int,
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Dims,
    padding: Dims,
    output_padding: Dims,
    groups: int,
    dilation: Dims,
) -> Tensor:
    name = f"conv_transpose{dims}d"
    batched = has_batch(name, input._buffer.shape, dims)
    batch = input if batched else input.unsqueeze(0)
    shapes = batch._buffer.shape, weight._buffer.shape
    window, groups, shape, margins = _transposed_geometry(
        name, *shapes, output_padding, groups, stride, padding, dilation
    )
    if bias is not None:
        _check_bias(name, bias, shape[1])
    _check_dtypes(name, input, weight, bias, None)
    if any(margins):
        batch = constant_pad_nd(batch, margins)
    result = transposed_convolution(batch, weight, bias, shape, window, groups)
    in_format_of(result, batch, weight)
    return result if batched else result.squeeze(0)


@op(FUNCTION, FUNCTIONAL)
def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: int = 1,
) -> Tensor:
    """Cross-correlate signals with filters of shape (outputs, inputs / groups, *taps).

    >>> torch.conv1d(torch.tensor([[1, 2, 4]]), torch.tensor([[[-1, 1]]])).tolist()
    [[1, 2]]
    """
    return _conv("conv1d", 1, input, weight, bias, stride, padding, dilation, groups)


@op(FUNCTION, FUNCTIONAL)
def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: int = 1,
) -> Tensor:
    """Cross-correlate images with filters of shape (outputs, inputs / groups, *taps)."""
    return _conv("conv2d", 2, input, weight, bias, stride, padding, dilation, groups)


@op(FUNCTION, FUNCTIONAL)
def conv3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: int = 1,
) -> Tensor:
    """Cross-correlate volumes with filters of shape (outputs, inputs / groups, *taps)."""
    return _conv("conv3d", 3, input, weight, bias, stride, padding, dilation, groups)


@op(FUNCTION, FUNCTIONAL)
def conv_transpose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv1d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    return _conv_transpose(
        1, input, weight, bias, stride, padding, output_padding, groups, dilation
    )


@op(FUNCTION, FUNCTIONAL)
def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv2d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    return _conv_transpose(
        2, input, weight, bias, stride, padding, output_padding, groups, dilation
    )


@op(FUNCTION, FUNCTIONAL)
def conv_transpose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv3d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    return _conv_transpose(
        3, input, weight, bias, stride, padding, output_padding, groups, dilation
    )


@op(FUNCTION, name="convolution")
def any_convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    output_padding: Ints,
    groups: int,
) -> Tensor:
    """Any of the convolutions or transposed convolutions, of a batch."""
    require_flag("convolution", "transposed", transposed)
    dims = weight.ndim - 2
    if not 1 <= dims <= 3 or input.ndim != weight.ndim:
        raise RuntimeError(
            f"convolution: the shapes {list(input.shape)} and {list(weight.shape)} "
            "must both have three, four or five dimensions"
        )
    if transposed:
        settings = stride, padding, output_padding, groups, dilation
        return _conv_transpose(dims, input, weight, bias, *settings)
    per_dimension("convolution", "output_padding", output_padding, dims, least=0)
    return _conv("convolution", dims, input, weight, bias, stride, padding, dilation, groups)


@op(FUNCTION, FUNCTIONAL)
def conv_tbc(input: Tensor, weight: Tensor, bias: Tensor, pad: int = 0) -> Tensor:
    """`conv1d` of (time, batch, channels), with a weight of shape (taps, inputs, outputs)."""
    fits = (input.ndim, weight.ndim) == (3, 3) and input.shape[2] == weight.shape[1]
    if not fits or bias.shape != weight.shape[2:]:
        shapes = [list(each.shape) for each in (input, weight, bias)]
        raise RuntimeError(f"conv_tbc: the shapes {shapes} of input, weight and bias do not match")
    pad, samples = as_int("conv_tbc", pad), input.shape[1]
    length = len(input) + 2 * pad - len(weight) + 1
    if length < 0:
        raise RuntimeError(f"conv_tbc: {len(weight)} taps are too many for {len(input)} steps")
    padded = constant_pad_nd(input, (0, 0, 0, 0, pad, pad)) if pad else input
    result = bias.expand(length * samples, -1)
    for start, tap in enumerate(weight.unbind()):
        result = result.addmm(padded[start : start + length].flatten(0, 1), tap)
    return result.unflatten(0, (length, samples))
