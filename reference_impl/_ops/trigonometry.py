"""The circular and hyperbolic functions, and their inverses."""

from __future__ import annotations

from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.pointwise import Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conj
from reference_impl._ops.powers import rsqrt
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
