"""Logarithms of sums and of odds, and products with a logarithm."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    SELF_KEYWORD,
    SPECIAL,
    op,
)
from reference_impl._executors.operands import real_number, require_one_tensor
from reference_impl._executors.pointwise import NOT_FLOAT, pointwise, real_function
from reference_impl._executors.writes import Out
from reference_impl._ops.exponentials import exp, exp2, log, log_one_plus
from reference_impl._ops.selection import where
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _complex_logaddexp(xp: Any, input: Array, other: Array) -> Array:
    is_lower = input.real < other.real
    low, high = xp.where(is_lower, input, other), xp.where(is_lower, other, input)
    usual = high + log_one_plus(xp, xp.exp(low - high))
    # Equal infinities have no difference.
    infinite = xp.where(low.real < 0, low, xp.log(xp.exp(low) + xp.exp(high)))
    result = xp.where(xp.isinf(low.real) & (low.real == high.real), infinite, usual)
    return xp.where(xp.isnan(input) | xp.isnan(other), complex(math.nan, math.nan), result)


@pointwise(
    refuses=[Kind.BOOL, Kind.INTEGER],
    input=lambda grad, input, other: grad / (1 + exp(other - input)).conj(),
    other=lambda grad, input, other: grad / (1 + exp(input - other)).conj(),
)
def _logaddexp(xp: Any, input: Array, other: Array) -> Array:
    if input.dtype.kind == "c":
        return _complex_logaddexp(xp, input, other)
    return xp.logaddexp(input, other)


@op(FUNCTION, OUT, METHOD)
def logaddexp(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`log(exp(input) + exp(other))`, without overflow.

    >>> torch.logaddexp(torch.tensor([1000.0, 0.0]), torch.tensor(0.0))
    tensor([1.0000e+03, 6.9315e-01])
    """
    return _logaddexp(input, other, out=out)


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, other: grad / (1 + exp2(other - input)),
    other=lambda grad, input, other: grad / (1 + exp2(input - other)),
)
def _logaddexp2(xp: Any, input: Array, other: Array) -> Array:
    return xp.logaddexp2(input, other)


@op(FUNCTION, OUT, METHOD)
def logaddexp2(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`log2(2 ** input + 2 ** other)`, without overflow."""
    return _logaddexp2(input, other, out=out)


def _log_odds(xp: Any, input: Array) -> Array:
    return xp.log(input / (1 - input))


def _logit_gradient(grad: Tensor, input: Tensor, low: float, high: float, beyond: float) -> Tensor:
    return where((input < low) | (input > high), beyond, grad / (input * (1 - input)))


@real_function(
    input=lambda grad, input: _logit_gradient(grad, input, 0, 1, math.nan),
)
def _logit(xp: Any, input: Array) -> Array:
    return _log_odds(xp, input)


@real_function(
    input=lambda grad, input, low, high: _logit_gradient(grad, input, low, high, 0.0),
)
def _logit_within(xp: Any, input: Array, low: Array, high: Array) -> Array:
    return _log_odds(xp, xp.where(input < low, low, xp.minimum(input, high)))


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def logit(input: Tensor, eps: float | None = None, *, out: Out = None) -> Tensor:
    """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
    low = -1.0 if eps is None else real_number("logit", eps)
    return _logit(input, out=out) if low < 0 else _logit_within(input, low, 1 - low, out=out)


def _is_flat(factor: Tensor, argument: Operand, pole: float) -> Tensor:
    """Where a zero factor hides a logarithm that is not finite. A number that is NaN counts too."""
    is_undefined = argument <= pole if isinstance(argument, Tensor) else not argument.real > pole
    return (factor == 0) & is_undefined


def _unless_zero(xp: Any, factor: Array, argument: Array, logarithm: Array) -> Array:
    """The product, where a zero factor wins over any logarithm but that of NaN."""
    return xp.where((factor == 0) & ~xp.isnan(argument), 0, factor * logarithm)


@real_function(
    input=lambda grad, input, other: where(_is_flat(input, other, 0), 0, _xlogy(grad, other)),
    other=lambda grad, input, other: grad * input / other,
)
def _xlogy(xp: Any, input: Array, other: Array) -> Array:
    return _unless_zero(xp, input, other, xp.log(other))


@op(FUNCTION, SPECIAL, OUT, SELF_KEYWORD, METHOD, INPLACE, INPLACE_FUNCTION)
def xlogy(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
    require_one_tensor("xlogy", input, other)
    return _xlogy(input, other, out=out)


@real_function(
    input=lambda grad, input, other: where(_is_flat(input, other, -1), 0, _xlog1py(grad, other)),
    other=lambda grad, input, other: grad * input / (other + 1),
)
def _xlog1py(xp: Any, input: Array, other: Array) -> Array:
    return _unless_zero(xp, input, other, xp.log1p(other))


@op(SPECIAL, OUT, SELF_KEYWORD)
def xlog1py(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input * log1p(other)`, and zero where `input` is zero, unless `other` is NaN."""
    require_one_tensor("xlog1py", input, other)
    return _xlog1py(input, other, out=out)


@real_function(input=lambda grad, input: grad * -(1 + log(input)))
def _entr(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").entr(input)


@op(SPECIAL, OUT)
def entr(input: Tensor, *, out: Out = None) -> Tensor:
    """The entropy term `-input * log(input)`: zero at zero, and minus infinity below."""
    return _entr(input, out=out)
