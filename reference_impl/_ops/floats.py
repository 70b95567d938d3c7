"""Ops on the way floating-point numbers are stored."""

from __future__ import annotations

import math
from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes, strides
from reference_impl._core.arrays import cast
from reference_impl._core.dtypes import DType
from reference_impl._core.promotion import common_dtype
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.operands import real_number
from reference_impl._executors.pointwise import NOT_FLOAT, no_slope, pointwise
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import mul
from reference_impl._ops.complex_numbers import from_parts
from reference_impl._ops.exponentials import exp2
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array

_WIDEST_SHIFT = 4096  # more than enough to take any float to zero or infinity


@primitive(widen=True, input=lambda grad, results: grad / exp2(results[1]))
def _frexp(xp: Any, input: Array) -> tuple[Array, Array]:
    mantissa, exponent = xp.frexp(input)
    return mantissa, exponent


@op(FUNCTION, OUT, METHOD)
def frexp(input: Tensor) -> tuple[Tensor, Tensor]:
    """Mantissas of a size in `[0.5, 1)`, and the int32 exponents that `ldexp` restores them with.

    >>> torch.tensor([6.0, -0.5]).frexp().exponent
    tensor([3, 0], dtype=torch.int32)
    """
    if not input.dtype.is_floating_point:
        raise RuntimeError(f"frexp: expected a floating-point tensor, but got {input.dtype}")
    steps = strides.preserving(input._buffer.shape, input._stride())
    return return_types.frexp(*[part._promise(steps) for part in _frexp(input)])


@pointwise(input=lambda grad, other: _ldexp(grad, other))
def _ldexp(xp: Any, input: Array, other: Array) -> Array:
    return xp.ldexp(input, cast(xp, xp.clip(other, -_WIDEST_SHIFT, _WIDEST_SHIFT), dtypes.int32))


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def ldexp(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`input * 2 ** other`. For floats and integer exponents, the power alone cannot overflow."""
    if input.dtype.is_floating_point and not other.dtype._differentiable:
        return _ldexp(input, other, out=out)
    keeps_dtype = input.dtype._differentiable and input.dtype is not dtypes.float32
    two = input.new_full((), 2) if keeps_dtype else 2.0
    return mul(input, two**other, out=out)


_stepping = pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, other: where(input != other, grad, 0),
    other=no_slope,
)


# It stands apart so that its fused formula never sees 16-bit floats that were widened.
@_stepping
def _nextafter_float32(xp: Any, input: Array, other: Array) -> Array:
    return xp.nextafter(input, other)


@_stepping
def _nextafter(xp: Any, input: Array, other: Array, dtype: DType) -> Array:
    if dtype.itemsize > 2:
        return xp.nextafter(input, other)
    step = xp.nextafter(cast(xp, input, dtype), cast(xp, other, dtype))
    return xp.where(input == other, other, cast(xp, step, dtypes.float32))


@op(FUNCTION, OUT, METHOD, INPLACE)
def nextafter(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The neighbour of each element, among the numbers of its dtype, on the side of `other`."""
    dtype = common_dtype((input, other))
    if dtype is dtypes.float32:
        return _nextafter_float32(input, other, out=out)
    return _nextafter(input, other, dtype=dtype, out=out)


def _replaced(xp: Any, input: Array, nan: float, posinf: float, neginf: float) -> Array:
    bounded = xp.where(input == math.inf, posinf, xp.where(input == -math.inf, neginf, input))
    return xp.where(xp.isnan(input), nan, bounded)


@pointwise(input=lambda grad, input: grad * input.isfinite())
def _nan_to_num(xp: Any, input: Array, nan: float, posinf: float, neginf: float) -> Array:
    if input.dtype.kind == "c":
        parts = (_replaced(xp, part, nan, posinf, neginf) for part in (input.real, input.imag))
        return from_parts(xp, *parts)
    return _replaced(xp, input, nan, posinf, neginf) if input.dtype.kind == "f" else input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def nan_to_num(
    input: Tensor,
    nan: float | None = None,
    posinf: float | None = None,
    neginf: float | None = None,
    *,
    out: Out = None,
) -> Tensor:
    """Replace NaN and the infinities: by default with zero and the dtype's extremes."""
    largest = dtypes.finfo(input.dtype).max if input.dtype._differentiable else math.inf
    return _nan_to_num(
        input,
        nan=0.0 if nan is None else real_number("nan_to_num", nan),
        posinf=largest if posinf is None else real_number("nan_to_num", posinf),
        neginf=-largest if neginf is None else real_number("nan_to_num", neginf),
        out=out,
    )
