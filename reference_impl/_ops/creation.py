"""New tensors of a given shape."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast, queue_fill
from reference_impl._core.devices import DeviceLike, backend_for
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.layouts import Layout, MemoryFormat, contiguous_format, strided
from reference_impl._core.promotion import as_number, kind_of
from reference_impl._core.shapes import Ints, Shape, as_int, checked_shape
from reference_impl._core.strides import for_format
from reference_impl._core.tensor import Number, Tensor, allocate, wrap
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import format_strides


def blank(
    name: str,
    shape: Shape,
    dtype: DType | None,
    layout: Layout | None,
    device: DeviceLike | None,
    like: Tensor | None = None,
    steps: Shape | None = None,
) -> Tensor:
    """An uninitialised tensor for a factory function. `like` fills in a missing dtype or device."""
    if layout is not None and layout is not strided:
        raise TypeError(f"{name}: {layout!r} is not a layout")
    if dtype is None:
        dtype = dtypes.get_default_dtype() if like is None else like.dtype
    else:
        dtype = as_dtype(name, dtype)
    backend = like._backend if device is None and like is not None else backend_for(device)
    return allocate(backend, dtype, checked_shape(name, shape), steps)


def blank_like(
    name: str,
    input: Tensor,
    dtype: DType | None,
    layout: Layout | None,
    device: DeviceLike | None,
    memory_format: MemoryFormat | None,
) -> Tensor:
    """An uninitialised tensor with the input's shape and, unless others are given, its options."""
    steps = format_strides(name, input, memory_format)
    if dtype is None and layout is None and device is None:
        return allocate(input._backend, input.dtype, input._buffer.shape, steps)
    return blank(name, input._buffer.shape, dtype, layout, device, input, steps)


def finish(name: str, tensor: Tensor, requires_grad: bool, out: Tensor | None = None) -> Tensor:
    """Hand a factory function's new tensor over, or put its values into `out`."""
    if out is not None:
        tensor = write_out(name, tensor, out)
    return tensor.requires_grad_() if requires_grad else tensor


def _filled(tensor: Tensor, value: int) -> Tensor:
    """A new tensor of zeros or ones, which needs none of the checks of `fill_`."""
    queue_fill(tensor._backend, tensor._buffer, value)
    return tensor


@op(FUNCTION, OUT)
def empty(
    size: Ints,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor with arbitrary contents."""
    steps = for_format("empty", size, memory_format or contiguous_format)
    return finish(
        "empty", blank("empty", size, dtype, layout, device, out, steps), requires_grad, out
    )


@op(FUNCTION)
def empty_strided(
    size: Ints,
    stride: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor with arbitrary contents and the given strides."""
    if len(size) != len(stride) or min(stride, default=0) < 0:
        raise RuntimeError(
            f"empty_strided: {list(stride)} are no strides for the shape {list(size)}"
        )
    return finish(
        "empty_strided",
        blank("empty_strided", size, dtype, layout, device, steps=stride),
        requires_grad,
    )


@op(FUNCTION, OUT)
def zeros(
    size: Ints,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of zeros."""
    result = blank("zeros", size, dtype, layout, device, out)
    return finish("zeros", _filled(result, 0), requires_grad, out)


@op(FUNCTION, OUT)
def ones(
    size: Ints,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of ones."""
    result = blank("ones", size, dtype, layout, device, out)
    return finish("ones", _filled(result, 1), requires_grad, out)


@op(FUNCTION, OUT)
def full(
    size: Ints,
    fill_value: Number,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of one value, whose type decides the dtype unless that is given."""
    value = as_number("full", fill_value)
    if dtype is None and out is None:
        dtype = dtypes.of_kind(kind_of(value))
    return finish(
        "full", blank("full", size, dtype, layout, device, out).fill_(value), requires_grad, out
    )


@op(FUNCTION)
def empty_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with arbitrary contents."""
    result = blank_like("empty_like", input, dtype, layout, device, memory_format)
    return finish("empty_like", result, requires_grad)


@op(FUNCTION)
def zeros_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with zeros."""
    result = blank_like("zeros_like", input, dtype, layout, device, memory_format)
    return finish("zeros_like", _filled(result, 0), requires_grad)


@op(FUNCTION)
def ones_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with ones."""
    result = blank_like("ones_like", input, dtype, layout, device, memory_format)
    return finish("ones_like", _filled(result, 1), requires_grad)


@op(FUNCTION)
def full_like(
    input: Tensor,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with one value."""
    result = blank_like("full_like", input, dtype, layout, device, memory_format)
    return finish("full_like", result.fill_(as_number("full_like", fill_value)), requires_grad)


@op(METHOD)
def new_empty(
    input: Tensor,
    size: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of arbitrary contents, with this one's dtype and device."""
    result = blank("new_empty", size, dtype, layout, device, input)
    return finish("new_empty", result, requires_grad)


@op(METHOD)
def new_zeros(
    input: Tensor,
    size: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of zeros, with this one's dtype and device."""
    result = blank("new_zeros", size, dtype, layout, device, input)
    return finish("new_zeros", _filled(result, 0), requires_grad)


@op(METHOD)
def new_ones(
    input: Tensor,
    size: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of ones, with this one's dtype and device."""
    result = blank("new_ones", size, dtype, layout, device, input)
    return finish("new_ones", _filled(result, 1), requires_grad)


@op(METHOD)
def new_full(
    input: Tensor,
    size: Ints,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of one value, with this one's dtype and device."""
    result = blank("new_full", size, dtype, layout, device, input)
    return finish("new_full", result.fill_(as_number("new_full", fill_value)), requires_grad)


@op(FUNCTION, OUT)
def eye(
    n: int,
    m: int | None = None,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A matrix with ones on its diagonal and zeros elsewhere.

    >>> torch.eye(2, 3)
    tensor([[1., 0., 0.],
            [0., 1., 0.]])
    """
    rows = as_int("eye", n)
    columns = rows if m is None else as_int("eye", m)
    result = _filled(blank("eye", (rows, columns), dtype, layout, device, out), 0)
    diagonal = result._buffer.reshape(-1)[: columns * columns : columns + 1]
    queue_fill(result._backend, diagonal, 1)
    return finish("eye", result, requires_grad, out)


@op(FUNCTION, OUT)
def arange(
    start: Any = None,
    end: Any = None,
    step: Any = 1,
    *,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """Evenly spaced values from `start` up to, but without, `end`. One argument is the end."""
    if start is None or end is None:
        start, end = 0, start if end is None else end
    start, end, step = bounds = [as_number("arange", bound) for bound in (start, end, step)]
    integral = all(isinstance(bound, int) for bound in bounds)
    like = blank(
        "arange",
        (0,),
        dtype or (dtypes.int64 if integral and out is None else None),
        layout,
        device,
        out,
    )
    if like.dtype._kind not in (Kind.INTEGER, Kind.FLOAT):
        raise NotImplementedError(f"arange is not defined for {like.dtype}")
    if not (step and math.isfinite(start) and math.isfinite(end) and (end - start) * step >= 0):
        raise RuntimeError(f"arange: steps of {step} do not lead from {start} to {end}")
    count = -((start - end) // step) if integral else math.ceil((end - start) / step)
    xp = like._backend.xp
    if like.dtype._kind is Kind.INTEGER:
        start, step = int(start), int(step)
    values = start + xp.arange(count) * step
    return finish("arange", wrap(cast(xp, values, like.dtype), like._backend), requires_grad, out)
