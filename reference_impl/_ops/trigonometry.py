"""The circular and hyperbolic functions, and their inverses."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    SPECIAL,
    op,
)
from reference_impl._executors.operands import refuse_kind
from reference_impl._executors.pointwise import NOT_FLOAT, Promotion, pointwise, real_function
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conj, mul
from reference_impl._ops.powers import rsqrt
from reference_impl._ops.selection import where
from reference_impl.backends.formulas import SINC_SERIES_REACH, sinc_series
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * conj(cos(input)))
def _sin(xp: Any, input: Array) -> Array:
    return xp.sin(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sin(input: Tensor, *, out: Out = None) -> Tensor:
    """The sine of angles in radians."""
    return _sin(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * -conj(sin(input)))
def _cos(xp: Any, input: Array) -> Array:
    return xp.cos(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def cos(input: Tensor, *, out: Out = None) -> Tensor:
    """The cosine of angles in radians."""
    return _cos(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * (1 + result * result).conj())
def _tan(xp: Any, input: Array) -> Array:
    return xp.tan(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def tan(input: Tensor, *, out: Out = None) -> Tensor:
    """The tangent of angles in radians."""
    return _tan(input, out=out)


def _sinc_gradient(grad: Tensor, input: Tensor) -> Tensor:
    # Near zero, the two terms of the quotient cancel, so a power series takes over.
    is_near = input.abs() < SINC_SERIES_REACH
    near, far = where(is_near, input, 0) * math.pi, where(is_near, 1, input) * math.pi
    slope = where(is_near, sinc_series(near), (cos(far) - sin(far) / far) / far)
    return grad * (math.pi * slope).conj()


@pointwise(Promotion.TO_FLOAT, input=_sinc_gradient)
def _sinc(xp: Any, input: Array) -> Array:
    turn = input * math.pi
    return xp.where(input == 0, 1, xp.true_divide(xp.sin(turn), turn))


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sinc(input: Tensor, *, out: Out = None) -> Tensor:
    """`sin(pi * input) / (pi * input)`, and 1 at zero."""
    return _sinc(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * conj(rsqrt(-input * input + 1)))
def _asin(xp: Any, input: Array) -> Array:
    return xp.arcsin(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arcsin"])
def asin(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse sine, in radians."""
    return _asin(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * -conj(rsqrt(-input * input + 1)))
def _acos(xp: Any, input: Array) -> Array:
    return xp.arccos(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arccos"])
def acos(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse cosine, in radians."""
    return _acos(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / conj(input * input + 1))
def _atan(xp: Any, input: Array) -> Array:
    return xp.arctan(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arctan"])
def atan(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse tangent, in radians."""
    return _atan(input, out=out)


def _over_squares(input: Tensor, other: Tensor) -> Tensor:
    squares = input * input + other * other
    return where(squares == 0, 0, squares.reciprocal())


@real_function(
    input=lambda grad, input, other: grad * other * _over_squares(input, other),
    other=lambda grad, input, other: grad * -input * _over_squares(input, other),
)
def _atan2(xp: Any, input: Array, other: Array) -> Array:
    return xp.arctan2(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["arctan2"])
def atan2(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The angle of the point `(other, input)`, in radians from -pi to pi."""
    return _atan2(input, other, out=out)


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, result: grad * input / result,
    other=lambda grad, other, result: grad * other / result,
)
def _hypot(xp: Any, input: Array, other: Array) -> Array:
    return xp.hypot(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE)
def hypot(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`sqrt(input ** 2 + other ** 2)`, without overflow."""
    return _hypot(input, other, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * conj(cosh(input)))
def _sinh(xp: Any, input: Array) -> Array:
    return xp.sinh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sinh(input: Tensor, *, out: Out = None) -> Tensor:
    """The hyperbolic sine."""
    return _sinh(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * conj(sinh(input)))
def _cosh(xp: Any, input: Array) -> Array:
    return xp.cosh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def cosh(input: Tensor, *, out: Out = None) -> Tensor:
    """The hyperbolic cosine."""
    return _cosh(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * conj(1 - result * result))
def _tanh(xp: Any, input: Array) -> Array:
    return xp.tanh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def tanh(input: Tensor, *, out: Out = None) -> Tensor:
    """The hyperbolic tangent."""
    return _tanh(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad * conj(rsqrt(input * input + 1)))
def _asinh(xp: Any, input: Array) -> Array:
    return xp.arcsinh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arcsinh"])
def asinh(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse hyperbolic sine."""
    return _asinh(input, out=out)


def _acosh_gradient(grad: Tensor, input: Tensor) -> Tensor:
    if input.dtype.is_complex:  # one root of the product would lie on the wrong branch
        return grad * conj(rsqrt(input + 1) * rsqrt(input - 1))
    return grad * rsqrt(input * input - 1)


@pointwise(Promotion.TO_FLOAT, input=_acosh_gradient)
def _acosh(xp: Any, input: Array) -> Array:
    return xp.arccosh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arccosh"])
def acosh(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    return _acosh(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / conj(1 - input * input))
def _atanh(xp: Any, input: Array) -> Array:
    return xp.arctanh(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["arctanh"])
def atanh(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    return _atanh(input, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def deg2rad(input: Tensor, *, out: Out = None) -> Tensor:
    """Angles in degrees, as radians."""
    refuse_kind("deg2rad", Kind.COMPLEX, input)
    return mul(input, math.pi / 180, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def rad2deg(input: Tensor, *, out: Out = None) -> Tensor:
    """Angles in radians, as degrees."""
    refuse_kind("rad2deg", Kind.COMPLEX, input)
    return mul(input, 180 / math.pi, out=out)
