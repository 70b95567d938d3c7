"""Powers and roots."""

from __future__ import annotations

from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.pointwise import Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conj
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad / (2 * conj(result)))
def _sqrt(xp: Any, input: Array) -> Array:
    return xp.sqrt(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sqrt(input: Tensor, *, out: Out = None) -> Tensor:
    """The square root."""
    return _sqrt(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: -0.5 * grad * conj(result**3))
def _rsqrt(xp: Any, input: Array) -> Array:
    return 1 / xp.sqrt(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def rsqrt(input: Tensor, *, out: Out = None) -> Tensor:
    """`1 / sqrt(input)`."""
    return _rsqrt(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: -grad * conj(result * result))
def _reciprocal(xp: Any, input: Array) -> Array:
    return 1 / input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def reciprocal(input: Tensor, *, out: Out = None) -> Tensor:
    """`1 / input`."""
    return _reciprocal(input, out=out)


def _integer_power(xp: Any, base: Array, exponent: Array) -> Array:
    """A negative power is truncated, which leaves something only of 1 and -1."""
    negative = exponent < 0
    power = xp.power(base, xp.where(negative, exponent & 1, exponent))
    return xp.where(negative & (xp.abs(base) != 1), 0, power)


@pointwise(refuses=[Kind.BOOL])
def _pow(xp: Any, input: Array, exponent: Array) -> Array:
    if input.dtype.kind == "i":
        return _integer_power(xp, input, exponent)
    return xp.power(input, exponent)


@_pow.gradient("input")
def _pow_base_gradient(grad: Tensor, input: Tensor, exponent: Operand) -> Tensor:
    if not isinstance(exponent, Tensor) and exponent == 0:
        return grad.new_zeros(grad.shape)
    gradient = grad * conj(exponent * pow(input, exponent - 1))
    return where(exponent == 0, 0, gradient) if isinstance(exponent, Tensor) else gradient


@_pow.gradient("exponent")
def _pow_exponent_gradient(
    grad: Tensor, input: Operand, exponent: Tensor, result: Tensor
) -> Tensor:
    base = input.to(result.dtype) if isinstance(input, Tensor) else result.new_full((), input)
    nonnegative = exponent.real >= 0
    if exponent.dtype.is_complex:
        nonnegative &= exponent.imag == 0
    return grad * where((base == 0) & nonnegative, 0, conj(result * base.log()))


@op(FUNCTION, OUT, METHOD, INPLACE, operator="pow")
def pow(input: Operand, exponent: Operand, *, out: Out = None) -> Tensor:
    """`input ** exponent`."""
    return _pow(input, exponent, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def square(input: Tensor, *, out: Out = None) -> Tensor:
    """`input ** 2`."""
    return pow(input, 2, out=out)
