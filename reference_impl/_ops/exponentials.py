"""Exponentials and logarithms, and the functions that are made of them."""

from __future__ import annotations

from typing import Any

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
from reference_impl._executors.pointwise import Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conj, one_over
from reference_impl.backends.formulas import LN2, LN10
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * conj(result))
def _exp(xp: Any, input: Array) -> Array:
    return xp.exp(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def exp(input: Tensor, *, out: Out = None) -> Tensor:
    """e to the power of each element."""
    return _exp(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * result.conj() * LN2)
def _exp2(xp: Any, input: Array) -> Array:
    return xp.exp2(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def exp2(input: Tensor, *, out: Out = None) -> Tensor:
    """2 to the power of each element."""
    return _exp2(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * (conj(result) + 1))
def _expm1(xp: Any, input: Array) -> Array:
    return xp.expm1(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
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


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / (input.conj() * LN2))
def _log2(xp: Any, input: Array) -> Array:
    return xp.log2(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def log2(input: Tensor, *, out: Out = None) -> Tensor:
    """The logarithm to base 2."""
    return _log2(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / (input.conj() * LN10))
def _log10(xp: Any, input: Array) -> Array:
    return xp.log10(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def log10(input: Tensor, *, out: Out = None) -> Tensor:
    """The logarithm to base 10."""
    return _log10(input, out=out)


def log_one_plus(xp: Any, input: Array) -> Array:
    """`log1p` for arrays, complex ones too."""
    if input.dtype.kind != "c":
        return xp.log1p(input)
    # NumPy's complex log1p loses a small real part. This form keeps it, but overflows far from 0.
    x, y = input.real, input.imag
    result = xp.asarray(xp.log(input - -1))  # adding 1 + 0j would lose an imaginary -0
    result.real[...] = xp.where(xp.abs(input) < 0.5, xp.log1p(x * (2 + x) + y * y) / 2, result.real)
    return result


@pointwise(Promotion.TO_FLOAT, input=lambda grad, input: grad / conj(input + 1))
def _log1p(xp: Any, input: Array) -> Array:
    return log_one_plus(xp, input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def log1p(input: Tensor, *, out: Out = None) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    return _log1p(input, out=out)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: grad * conj(1 - result) * conj(result))
def _sigmoid(xp: Any, input: Array) -> Array:
    return one_over(xp, 1.0 + xp.exp(-input))


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
@op(SPECIAL, OUT, name="expit")
def sigmoid(input: Tensor, *, out: Out = None) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    return _sigmoid(input, out=out)
