"""Magnitudes and signs."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.operands import require_out_dtype, require_same_dtype
from reference_impl._executors.pointwise import (
    Promotion,
    no_derivative,
    no_slope,
    pointwise,
    real_function,
)
from reference_impl._executors.writes import InPlace, Out
from reference_impl._ops.arithmetic import conj
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_REAL, refuses=[Kind.BOOL], input=lambda grad, input: grad * sgn(input))
def _abs(xp: Any, input: Array) -> Array:
    return xp.abs(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, operator="abs")
@op(FUNCTION, OUT, METHOD, INPLACE, name="absolute")
def abs(input: Tensor, *, out: Out = None) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    if out is not None and not input.dtype.is_complex:
        require_out_dtype("abs", out, input.dtype)
    elif type(out) is InPlace:
        raise RuntimeError(f"abs_: the real result cannot replace a tensor of {input.dtype}")
    return _abs(input, out=out)


@pointwise(refuses=[Kind.COMPLEX], input=no_slope)
def _sign(xp: Any, input: Array) -> Array:
    if input.dtype.kind != "f":
        return input if input.dtype.kind == "b" else xp.sign(input)
    return xp.where(xp.isnan(input), 0, xp.sign(input))


@op(FUNCTION, OUT, METHOD, INPLACE)
def sign(input: Tensor, *, out: Out = None) -> Tensor:
    """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
    return _sign(input, out=out)


def _sgn_gradient(grad: Tensor, input: Tensor, result: Tensor) -> Tensor:
    return where(input == 0, 0, (grad - result * result * conj(grad)) / (2 * abs(input)))


@pointwise(input=_sgn_gradient)
def _sgn(xp: Any, input: Array) -> Array:
    return xp.where(input == 0, 0, input / xp.hypot(input.real, input.imag))


@op(FUNCTION, OUT, METHOD, INPLACE)
def sgn(input: Tensor, *, out: Out = None) -> Tensor:
    """`sign`, extended to complex elements as `input / |input|`."""
    return (_sgn if input.dtype.is_complex else _sign)(input, out=out)


@pointwise(Promotion.TO_BOOL, meaningless=Kind.COMPLEX)
def _signbit(xp: Any, input: Array) -> Array:
    return xp.signbit(input) if input.dtype.kind == "f" else input < 0


@op(FUNCTION, OUT, METHOD)
def signbit(input: Tensor, *, out: Out = None) -> Tensor:
    """Which elements have a minus sign, as -0 does too."""
    require_out_dtype("signbit", out, dtypes.bool)
    return _signbit(input, out=out)


@real_function(
    input=lambda grad, input, result: grad * where(input == 0, 0, result / input), other=no_slope
)
def _copysign(xp: Any, input: Array, other: Array) -> Array:
    return xp.copysign(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE)
def copysign(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """The magnitudes of `input` with the signs of `other`."""
    return _copysign(input, other, out=out)


_no_step_derivative = no_derivative("heaviside", RuntimeError)


@pointwise(meaningless=Kind.COMPLEX, input=_no_step_derivative, values=_no_step_derivative)
def _heaviside(xp: Any, input: Array, values: Array) -> Array:
    return xp.where(input == 0, values, input > 0)


@op(FUNCTION, OUT, METHOD, INPLACE)
def heaviside(input: Tensor, values: Tensor, *, out: Out = None) -> Tensor:
    """1 for positive elements, `values` for zeros, and 0 for negative ones and NaN."""
    require_same_dtype("heaviside", input, values)
    require_out_dtype("heaviside", out, input.dtype)
    return _heaviside(input, values, out=out)
