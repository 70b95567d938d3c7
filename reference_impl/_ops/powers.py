"""Powers and roots."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import Kind
from reference_impl._core.promotion import as_number, common_dtype, kind_of, promote_types
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    SELF_KEYWORD,
    op,
)
from reference_impl._executors.operands import require_one_tensor, require_out_dtype
from reference_impl._executors.pointwise import Promotion, no_slope, pointwise, row_major
from reference_impl._executors.writes import InPlace, Out
from reference_impl._ops.arithmetic import conj, one_over
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array

_LARGEST_EXACT_FLOAT32 = 2**24


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad / (2 * conj(result)))
def _sqrt(xp: Any, input: Array) -> Array:
    return xp.sqrt(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sqrt(input: Tensor, *, out: Out = None) -> Tensor:
    """The square root."""
    return _sqrt(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: -0.5 * grad * conj(result**3))
def _rsqrt(xp: Any, input: Array) -> Array:
    return one_over(xp, xp.sqrt(input))


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def rsqrt(input: Tensor, *, out: Out = None) -> Tensor:
    """`1 / sqrt(input)`."""
    return _rsqrt(input, out=out)


def _integer_power(xp: Any, base: Array, exponent: Array) -> Array:
    """A negative power is truncated, which leaves something only of 1 and -1."""
    negative = exponent < 0
    power = xp.power(base, xp.where(negative, exponent & 1, exponent))
    return xp.where(negative & (xp.abs(base) != 1), 0, power)


def _base_gradient(grad: Tensor, input: Tensor, exponent: Operand) -> Tensor:
    if not isinstance(exponent, Tensor) and exponent == 0:
        return no_slope(grad)
    if isinstance(exponent, int):
        exponent = float(exponent)  # the power itself was taken in floating point
    gradient = grad * conj(exponent * pow(input, exponent - 1))
    return where(exponent == 0, 0, gradient) if isinstance(exponent, Tensor) else gradient


def _exponent_gradient(grad: Tensor, input: Operand, exponent: Tensor, result: Tensor) -> Tensor:
    if isinstance(input, Tensor):
        base = input.to(result.dtype)
    else:
        base = result.new_full((), input, dtype=promote_types(result.dtype, dtypes.float64))
    nonnegative = exponent.real >= 0
    if exponent.dtype.is_complex:
        nonnegative &= exponent.imag == 0
    return grad * where((base == 0) & nonnegative, 0, conj(result * base.log()))


def _power(xp: Any, input: Array, exponent: Array) -> Array:
    if input.dtype.kind == "c":
        return xp.exp(exponent * xp.log(input))
    if input.dtype.kind != "f":
        return _integer_power(xp, input, exponent)
    if xp.isscalar(exponent) and exponent != 0.5:
        return xp.power(input, exponent)
    if exponent.size > 1 and exponent.shape == input.shape and 0 not in exponent.strides:
        return xp.power(input, exponent)
    # NumPy takes a repeated exponent of 0.5 for sqrt, which differs at -0 and -inf.
    unsigned = (exponent == 0.5) & ((input == 0) | xp.isinf(input))
    return xp.power(xp.where(unsigned, xp.abs(input), input), exponent)


@pointwise(
    refuses=[Kind.BOOL], widen_rules=False, input=_base_gradient, exponent=_exponent_gradient
)
def _pow(xp: Any, input: Array, exponent: Array) -> Array:
    return _power(xp, input, exponent)


# Its rule is not fused, as `_pow`'s is, because that would round the base before its logarithm.
@pointwise(refuses=[Kind.BOOL], widen_rules=False, exponent=_exponent_gradient)
def _pow_of_number(xp: Any, input: Array, exponent: Array) -> Array:
    return _power(xp, input, exponent)


@pointwise(widen_rules=False, input=lambda grad, input: grad * (2 * input))
def _square(xp: Any, input: Array) -> Array:
    return input * input


# Besides being faster, these decide the answers at zeros and infinities, as they do in torch.
_COMMON_POWERS: dict[complex, Callable[[Any, Array], Array]] = {
    0: lambda xp, base: xp.ones_like(base),
    1: lambda xp, base: base,
    2: lambda xp, base: base * base,
    3: lambda xp, base: base * base * base,
    -1: lambda xp, base: xp.true_divide(1, base),
    -2: lambda xp, base: xp.true_divide(1, base * base),
    0.5: lambda xp, base: xp.sqrt(base),
    -0.5: lambda xp, base: xp.true_divide(1, xp.sqrt(base)),
}


@pointwise(widen_rules=False, input=_base_gradient)
def _pow_common(xp: Any, input: Array, exponent: Array) -> Array:
    return _COMMON_POWERS[exponent.item()](xp, input)


def _pow_number(input: Tensor, exponent: Number, out: Out) -> Tensor:
    is_square = exponent == 2 and type(exponent) is not complex
    if is_square and input.dtype.is_floating_point and not isinstance(out, Tensor):
        return _square(input, out=out)
    if input.dtype._kind < Kind.FLOAT and isinstance(exponent, int) and exponent < 0:
        raise RuntimeError(f"pow: {input.dtype} cannot be raised to the negative power {exponent}")
    if exponent in _COMMON_POWERS and not (input.dtype is dtypes.float16 and abs(exponent) == 0.5):
        return _pow_common(input, exponent, out=out)
    dtype = common_dtype((input, exponent))
    if dtype._kind is Kind.INTEGER or dtype.itemsize == 2:  # torch holds others in float64
        checked_scalar("pow", exponent, dtype)
    if dtype is dtypes.float32 and abs(exponent) > _LARGEST_EXACT_FLOAT32 and out is None:
        return _pow(input.double(), exponent).float()  # rounding would make the exponent even
    return _pow(input, exponent, out=out)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="pow")
def pow(input: Operand, exponent: Operand, *, out: Out = None) -> Tensor:
    """`input ** exponent`, where one of the two may be a number.

    >>> torch.pow(2, torch.tensor([3, 0, -1]))
    tensor([8, 1, 0])
    """
    if not isinstance(input, Tensor):
        require_one_tensor("pow", input, exponent)
        return row_major(_pow_of_number(input, exponent, out=out), out)
    if isinstance(exponent, Tensor):
        return _pow(input, exponent, out=out)
    return _pow_number(input, as_number("pow", exponent), out)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE)
def float_power(input: Operand, exponent: Operand, *, out: Out = None) -> Tensor:
    """`input ** exponent` in float64, or in complex128 if either is complex."""
    require_one_tensor("float_power", input, exponent)
    is_complex = Kind.COMPLEX in (kind_of(input), kind_of(exponent))
    dtype = dtypes.complex128 if is_complex else dtypes.float64
    convert: Callable[[Any], Number] = complex if is_complex else float
    require_out_dtype("float_power", out.target if type(out) is InPlace else out, dtype)
    base, power = (
        each.to(dtype) if isinstance(each, Tensor) else convert(each) for each in (input, exponent)
    )
    return pow(base, power, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def square(input: Tensor, *, out: Out = None) -> Tensor:
    """`input ** 2`."""
    return _pow_number(input, 2, out)
