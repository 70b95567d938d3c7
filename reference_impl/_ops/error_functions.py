"""The error function, the normal distribution function, and their relatives."""

from __future__ import annotations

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
from reference_impl._executors.pointwise import (
    real_function,
)
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import mul
from reference_impl._ops.exponentials import exp
from reference_impl.backends.contract import Backend
from reference_impl.backends.formulas import ERF_SLOPE, SQRT_HALF, SQRT_TAU
from reference_impl.backends.kernels import Array


@real_function(input=lambda grad, input: ERF_SLOPE * exp(-input.square()) * grad)
def _erf(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").erf(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def erf(input: Tensor, *, out: Out = None) -> Tensor:
    """The error function."""
    return _erf(input, out=out)


@real_function(input=lambda grad, input: -ERF_SLOPE * exp(-input.square()) * grad)
def _erfc(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").erfc(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def erfc(input: Tensor, *, out: Out = None) -> Tensor:
    """`1 - erf(input)`, accurate for large elements too."""
    return _erfc(input, out=out)


@real_function(input=lambda grad, input, result: (2 * input * result - ERF_SLOPE) * grad)
def _erfcx(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").erfcx(input)


@op(SPECIAL, OUT)
def erfcx(input: Tensor, *, out: Out = None) -> Tensor:
    """`exp(input ** 2) * erfc(input)`, without overflow."""
    return _erfcx(input, out=out)


@real_function(input=lambda grad, input: exp(_erfinv(input).square()) / ERF_SLOPE * grad)
def _erfinv(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").erfinv(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE)
def erfinv(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse of `erf`: infinite at 1 and -1, and NaN beyond."""
    return _erfinv(input, out=out)


@op(SPECIAL, OUT)
def ndtr(input: Tensor, *, out: Out = None) -> Tensor:
    """The probability that a standard normal variable is at most `input`."""
    return mul(_erfc(input * -SQRT_HALF), 0.5, out=out)


@real_function(
    input=lambda grad, input, result: grad / SQRT_TAU * exp(-(result + input.square() / 2))
)
def _log_ndtr(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").log_ndtr(input)


@op(SPECIAL, OUT)
def log_ndtr(input: Tensor, *, out: Out = None) -> Tensor:
    """`log(ndtr(input))`, accurate far out in both tails."""
    return _log_ndtr(input, out=out)


@real_function(input=lambda grad, result: grad * SQRT_TAU * exp(result.square() / 2))
def _ndtri(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").ndtri(input)


@op(SPECIAL, OUT)
def ndtri(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse of `ndtr`: infinite at 0 and 1, and NaN beyond."""
    return _ndtri(input, out=out)
