"""New tensors that take their dtype and device from an existing one: `Tensor.new_*`."""

from __future__ import annotations

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Ints
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import METHOD, op
from reference_impl._ops.creation import blank, checked_strides, filled, finish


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
    return finish("new_zeros", filled(result, 0), requires_grad)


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
    return finish("new_ones", filled(result, 1), requires_grad)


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


@op(METHOD)
def new_empty_strided(
    input: Tensor,
    size: Ints,
    stride: Ints,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A tensor of arbitrary contents and the given strides, with this one's dtype and device."""
    steps = checked_strides("new_empty_strided", size, stride)
    result = blank("new_empty_strided", size, dtype, layout, device, input, steps)
    return finish("new_empty_strided", result, requires_grad)
