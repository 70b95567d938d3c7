"""Activation functions that are made of straight lines."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import Kind
from reference_impl._core.random import Generator
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    FUNCTIONAL,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.operands import real_number, require_same_dtype
from reference_impl._executors.pointwise import NOT_FLOAT, pointwise, row_major
from reference_impl._executors.writes import InPlace, Out
from reference_impl._ops.selection import checked_bounds, where
from reference_impl._ops.settings import as_element
from reference_impl.backends.kernels import Array


def target_if(input: Tensor, inplace: bool) -> Out:
    """The `out` that an `inplace` flag stands for."""
    return InPlace(input) if inplace else None


@pointwise(
    refuses=[Kind.COMPLEX],
    meaningless=Kind.BOOL,
    widen_rules=False,
    input=lambda grad, result: where(result <= 0, 0, grad),
)
def _relu(xp: Any, input: Array) -> Array:
    return xp.maximum(0, input)


@op(FUNCTION, METHOD, INPLACE, INPLACE_FUNCTION)
def relu(input: Tensor, *, out: Out = None) -> Tensor:
    """Replace negative elements with zero."""
    return _relu(input, out=out)


@op(FUNCTIONAL, name="relu")
def relu_functional(input: Tensor, inplace: bool = False) -> Tensor:
    """Replace negative elements with zero."""
    return _relu(input, out=InPlace(input) if inplace else None)


@op(FUNCTIONAL, name="relu_")
def relu_functional_(input: Tensor) -> Tensor:
    """Replace negative elements with zero, in place."""
    return _relu(input, out=InPlace(input))


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, slope: where(input > 0, grad, grad * slope),
    slope=lambda grad, input: where(input > 0, 0, input * grad),
)
def _leaky_relu(xp: Any, input: Array, slope: Array | float) -> Array:
    return xp.where(input > 0, input, input * slope)


@op(FUNCTIONAL)
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """`input` above zero, and `negative_slope * input` below."""
    slope = real_number("leaky_relu", negative_slope)
    return _leaky_relu(input, slope=slope, out=target_if(input, inplace))


@op(FUNCTIONAL)
def leaky_relu_(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """`leaky_relu`, in place."""
    return leaky_relu(input, negative_slope, inplace=True)


@op(FUNCTION, FUNCTIONAL, METHOD)
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """`leaky_relu` with a learned slope: one for all elements, or one for each channel."""
    require_same_dtype("prelu", input, weight)
    channels = input.shape[1] if input.ndim > 1 else 1
    if weight.ndim > 1 or weight.numel() not in (1, channels):
        raise RuntimeError(
            f"prelu: expected 1 or {channels} slopes in a row, but got shape {list(weight.shape)}"
        )
    shape = [weight.numel() if dim == 1 else 1 for dim in range(input.ndim)]
    return _leaky_relu(input, weight.reshape(shape))


@op(FUNCTION, INPLACE_FUNCTION)
def rrelu(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    generator: Generator | None = None,
    *,
    out: Out = None,
) -> Tensor:
    """`leaky_relu` with slopes drawn between the bounds in training, and their mean otherwise."""
    lower, upper = real_number("rrelu", lower), real_number("rrelu", upper)
    if not (math.isfinite(upper - lower) and lower <= upper):
        raise RuntimeError(f"rrelu: {lower} to {upper} is not a finite range")
    if not training:
        return _leaky_relu(input, slope=(lower + upper) / 2, out=out)
    slopes = input.new_empty(input.shape).uniform_(lower, upper, generator=generator)
    return row_major(_leaky_relu(input, slopes, out=out), out)


@op(FUNCTIONAL, name="rrelu")
def rrelu_functional(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    inplace: bool = False,
) -> Tensor:
    """`leaky_relu` with slopes drawn between the bounds in training, and their mean otherwise."""
    return rrelu(input, lower, upper, training, out=target_if(input, inplace))


@op(FUNCTIONAL, name="rrelu_")
def rrelu_functional_(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    generator: Generator | None = None,
) -> Tensor:
    """`rrelu`, in place."""
    return rrelu(input, lower, upper, training, generator, out=InPlace(input))


@pointwise(
    refuses=[Kind.COMPLEX],
    meaningless=Kind.BOOL,
    widen_rules=False,
    input=lambda grad, input, low, high: where((input <= low) | (input >= high), 0, grad),
)
def _hardtanh(xp: Any, input: Array, low: Array, high: Array) -> Array:
    return xp.minimum(high, xp.maximum(low, input))


def _limited(input: Tensor, min_val: float, max_val: float, out: Out) -> Tensor:
    low, high = real_number("hardtanh", min_val), real_number("hardtanh", max_val)
    if input.dtype._kind is Kind.INTEGER:
        low, high = (int(checked_scalar("hardtanh", x, dtypes.int64)) for x in (min_val, max_val))
        if min(low, high) < 0 and not input.dtype.is_signed:
            raise RuntimeError(f"hardtanh: {input.dtype} cannot have the limits {low} and {high}")
    return _hardtanh(input, *checked_bounds("hardtanh", input, None, low, high), out=out)


@op(FUNCTIONAL)
def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    """Limit the elements to `[min_val, max_val]`. Unlike `clamp`, it has no slope at the limits."""
    if min_val > max_val:
        raise ValueError(f"hardtanh: min_val={min_val} lies above max_val={max_val}")
    return _limited(input, min_val, max_val, target_if(input, inplace))


@op(FUNCTIONAL)
def hardtanh_(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    """`hardtanh`, in place."""
    return _limited(input, min_val, max_val, InPlace(input))


@op(FUNCTIONAL)
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """Limit the elements to `[0, 6]`."""
    return _hardtanh(input, 0, 6, out=target_if(input, inplace))


@pointwise(
    refuses=[Kind.BOOL, Kind.COMPLEX],
    exact_scalars=True,
    input=lambda grad, input, limit: where(input <= limit, 0, grad),
)
def _threshold(xp: Any, input: Array, limit: Array, value: Number) -> Array:
    return xp.where(input <= limit, value, input)


@op(FUNCTION, OUT, INPLACE_FUNCTION, name="threshold")
def replace_up_to(input: Tensor, threshold: Number, value: Number, *, out: Out = None) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    limit = as_element("threshold", threshold, dtypes.widened(input.dtype))
    return _threshold(input, limit, value=as_element("threshold", value, input.dtype), out=out)


@op(FUNCTIONAL, name="threshold")
def threshold_functional(
    input: Tensor, threshold: float, value: float, inplace: bool = False
) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    return replace_up_to(input, threshold, value, out=target_if(input, inplace))


@op(FUNCTIONAL, name="threshold_")
def threshold_functional_(input: Tensor, threshold: Number, value: Number) -> Tensor:
    """`threshold`, in place."""
    return replace_up_to(input, threshold, value, out=InPlace(input))


def _shrink_gradient(grad: Tensor, input: Tensor, lambd: float) -> Tensor:
    return where(input.abs() <= lambd, 0, grad)


@pointwise(refuses=NOT_FLOAT, input=_shrink_gradient)
def _hardshrink(xp: Any, input: Array, lambd: float) -> Array:
    return xp.where(xp.abs(input) <= lambd, 0, input)


@op(FUNCTION, FUNCTIONAL, OUT, METHOD)
def hardshrink(input: Tensor, lambd: Number = 0.5, *, out: Out = None) -> Tensor:
    """Replace the elements within `lambd` of zero with zero."""
    return _hardshrink(input, lambd=as_element("hardshrink", lambd, input.dtype), out=out)


@pointwise(refuses=NOT_FLOAT, input=_shrink_gradient)
def _softshrink(xp: Any, input: Array, lambd: float) -> Array:
    return xp.where(xp.abs(input) <= lambd, input * 0, input - xp.sign(input) * lambd)


@op(FUNCTIONAL, OUT)
def softshrink(input: Tensor, lambd: Number = 0.5, *, out: Out = None) -> Tensor:
    """Move each element toward zero by `lambd`, but not past it."""
    if not 0 <= real_number("softshrink", lambd) < math.inf:
        raise RuntimeError(f"softshrink: lambd must be finite and at least 0, not {lambd}")
    return _softshrink(input, lambd=as_element("softshrink", lambd, input.dtype), out=out)
