"""New tensors of a given shape."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import queue_fill, quietly
from reference_impl._core.devices import DeviceLike, backend_for
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.layouts import Layout, MemoryFormat, contiguous_format, strided
from reference_impl._core.promotion import as_number, kind_of
from reference_impl._core.shapes import Ints, Shape, as_int, checked_shape
from reference_impl._core.strides import for_format, in_order
from reference_impl._core.tensor import Number, Tensor, allocate
from reference_impl._executors.forms import FUNCTION, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import format_strides
from reference_impl.backends.kernels import Array

_RAMP_BLOCK = 4096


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


def filled(tensor: Tensor, value: int) -> Tensor:
    """A new tensor of zeros or ones, which needs none of the checks of `fill_`."""
    queue_fill(tensor._backend, tensor._buffer, value)
    return tensor


def checked_strides(name: str, size: Shape, stride: Shape) -> Shape:
    """The strides of a new tensor."""
    if len(size) != len(stride) or min(stride, default=0) < 0:
        raise RuntimeError(f"{name}: {list(stride)} are no strides for the shape {list(size)}")
    return stride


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
    steps = checked_strides("empty_strided", size, stride)
    result = blank("empty_strided", size, dtype, layout, device, steps=steps)
    return finish("empty_strided", result, requires_grad)


@op(FUNCTION)
def empty_permuted(
    size: Ints,
    physical_layout: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor with arbitrary contents, whose dimensions lie in memory in the given order."""
    if sorted(physical_layout) != list(range(len(size))):
        raise RuntimeError(
            f"empty_permuted: {list(physical_layout)} is no order of {len(size)} dimensions"
        )
    steps = in_order(size, physical_layout)
    result = blank("empty_permuted", size, dtype, layout, device, steps=steps)
    return finish("empty_permuted", result, requires_grad)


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
    return finish("zeros", filled(result, 0), requires_grad, out)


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
    return finish("ones", filled(result, 1), requires_grad, out)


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
def scalar_tensor(
    s: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A 0-d tensor, which has the default dtype whatever the number's type."""
    result = blank("scalar_tensor", (), dtype, layout, device)
    return finish("scalar_tensor", result.fill_(as_number("scalar_tensor", s)), requires_grad)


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
    return finish("zeros_like", filled(result, 0), requires_grad)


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
    return finish("ones_like", filled(result, 1), requires_grad)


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
    result = filled(blank("eye", (rows, columns), dtype, layout, device, out), 0)
    diagonal = result._buffer.reshape(-1)[: columns * columns : columns + 1]
    queue_fill(result._backend, diagonal, 1)
    return finish("eye", result, requires_grad, out)


def fill_ramp(xp: Any, out: Array, origin: Number, step: Number, first: int = 0) -> None:
    """Set `out[i]` to `origin + step * (first + i)`, worked out in the numbers' own precision."""
    # Whole blocks are the sums of two short ramps, which needs no wide array as long as `out`.
    whole = max(len(out) - 1, 0) // _RAMP_BLOCK * _RAMP_BLOCK
    if whole:
        starts = origin + step * xp.arange(first, first + whole, _RAMP_BLOCK)
        blocks = out[:whole].reshape(-1, _RAMP_BLOCK)
        xp.add(starts[:, None], step * xp.arange(_RAMP_BLOCK), out=blocks, casting="unsafe")
    out[whole:] = (origin + step * xp.arange(first + whole, first + len(out))).astype(out.dtype)


def check_steps(name: str, like: Tensor, start: Any, end: Any, step: Any) -> None:
    """Refuse steps that never reach the end, and dtypes that have no order."""
    if like.dtype._kind not in (Kind.INTEGER, Kind.FLOAT):
        raise NotImplementedError(f"{name} is not defined for {like.dtype}")
    if not (step and math.isfinite(start) and math.isfinite(end) and (end - start) * step >= 0):
        raise RuntimeError(f"{name}: steps of {step} do not lead from {start} to {end}")


def stepped(like: Tensor, start: Any, step: Any, count: int) -> Tensor:
    """`count` values from `start`. For an integer dtype, the start and the step are truncated."""
    if like.dtype._kind is Kind.INTEGER:
        start, step = int(start), int(step)
    result = allocate(like._backend, like.dtype, (count,))
    quietly(fill_ramp, like._backend.xp, result._array, start, step)
    return result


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
    if dtype is None and out is None and integral:
        dtype = dtypes.int64
    like = blank("arange", (0,), dtype, layout, device, out)
    check_steps("arange", like, start, end, step)
    if like.dtype is dtypes.int64:  # Only for this dtype does torch truncate before it counts.
        if abs(step) < 1:
            raise ValueError(f"arange: the step {step} is zero as an integer")
        start, end, step, integral = int(start), int(end), int(step), True
    count = -((start - end) // step) if integral else math.ceil((end - start) / step)
    return finish("arange", stepped(like, start, step, count), requires_grad, out)
