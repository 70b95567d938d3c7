"""Exponentials and logarithms, and the functions that are made of them."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.pointwise import Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conj, one_over
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * conj(result))
def _exp(xp: Any, input: Array) -> Array:
    return xp.exp(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def exp(input: Tensor, *, out: Out = None) -> Tensor:
    """e to the power of each element."""
    return _exp(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * (conj(result) + 1))
def _expm1(xp: Any, input: Array) -> Array:
    return xp.expm1(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def expm1(input: Tensor, *, out: Out = None) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    return _expm1(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / conj(input))
def _log(xp: Any, input: Array) -> Array:
    return xp.log(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def log(input: Tensor, *, out: Out = None) -> Tensor:
    """The natural logarithm."""
    return _log(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / conj(input + 1))
def _log1p(xp: Any, input: Array) -> Array:
    if input.dtype.kind != "c":
        return xp.log1p(input)
    # NumPy's complex log1p loses a small real part. This form keeps it, but overflows far from 0.
    x, y = input.real, input.imag
    result = xp.asarray(xp.log(input - -1))  # adding 1 + 0j would lose an imaginary -0
    result.real[...] = xp.where(xp.abs(input) < 0.5, xp.log1p(x * (2 + x) + y * y) / 2, result.real)
    return result


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def log1p(input: Tensor, *, out: Out = None) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    return _log1p(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * conj(1 - result) * conj(result))
def _sigmoid(xp: Any, input: Array) -> Array:
    return one_over(xp, 1.0 + xp.exp(-input))


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def sigmoid(input: Tensor, *, out: Out = None) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    return _sigmoid(input, out=out)


@pointwise(
    Promotion.TO_FLOAT,
    refuses=[Kind.COMPLEX],
    input=lambda grad, input: 2 / math.sqrt(math.pi) * exp(-input.square()) * grad,
)
def _erf(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").erf(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def erf(input: Tensor, *, out: Out = None) -> Tensor:
    """The error function."""
    return _erf(input, out=out)
