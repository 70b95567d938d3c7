"""The gamma function's logarithm and its derivatives, the incomplete gamma functions, and zeta."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import shapes
from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    METHOD,
    OUT,
    SELF_KEYWORD,
    SPECIAL,
    op,
)
from reference_impl._executors.operands import refuse_kind, require_one_tensor
from reference_impl._executors.pointwise import (
    NOT_FLOAT,
    no_derivative,
    pointwise,
    real_function,
    row_major,
)
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import add
from reference_impl._ops.exponentials import exp, log
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_LARGEST_FACTORIAL = 170  # that float64 holds


@real_function(input=lambda grad, input: grad * _digamma(input))
def _lgamma(backend: Backend, input: Array) -> Array:
    xp, size = backend.xp, backend.xp.abs(input)
    # SciPy overflows at subnormal numbers, and gives minus infinity its sign.
    result = xp.where(size < 1e-30, -xp.log(size), backend.scipy("special").gammaln(input))
    return xp.where(xp.isinf(input), size, result)


@op(FUNCTION, OUT, METHOD, INPLACE)
@op(SPECIAL, OUT, name="gammaln")
def lgamma(input: Tensor, *, out: Out = None) -> Tensor:
    """The logarithm of the gamma function's absolute value."""
    return _lgamma(input, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE)
@op(SPECIAL, OUT, name="multigammaln")
def mvlgamma(input: Tensor, p: int, *, out: Out = None) -> Tensor:
    """The logarithm of the gamma function of `p` dimensions, for elements above `(p - 1) / 2`."""
    refuse_kind("mvlgamma", Kind.BOOL, input)
    if shapes.as_int("mvlgamma", p) < 1:
        raise RuntimeError(f"mvlgamma: p must be at least 1, not {p}")
    first, *others = (_lgamma(input - step / 2) for step in range(p))
    constant = p * (p - 1) / 4 * math.log(math.pi)
    return row_major(add(sum(others, first), constant, out=out), out)


@real_function(input=lambda grad, input: grad * _trigamma(input))
def _digamma(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").digamma(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE)
@op(SPECIAL, OUT, name="psi")
def digamma(input: Tensor, *, out: Out = None) -> Tensor:
    """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
    return _digamma(input, out=out)


@real_function(input=lambda grad, input: grad * _polygamma(input, n=2))
def _trigamma(backend: Backend, input: Array) -> Array:
    xp, is_reflected = backend.xp, input < 0.5
    start = xp.where(is_reflected, 1 - input, input)
    value = backend.scipy("special").zeta(input.dtype.type(2), start)
    return xp.where(is_reflected, xp.square(math.pi / xp.sin(math.pi * input)) - value, value)


@real_function(input=lambda grad, input, n: grad * _polygamma(input, n=n + 1))
def _polygamma(backend: Backend, input: Array, n: int) -> Array:
    factorial = float(math.factorial(n)) if n <= _LARGEST_FACTORIAL else math.inf
    return (factorial if n % 2 else -factorial) * _hurwitz(backend, input.dtype.type(n + 1), input)


def _hurwitz(backend: Backend, order: Array, start: Array) -> Array:
    """Unlike SciPy's zeta, torch's has no limit at an infinite start."""
    values = backend.scipy("special").zeta(order, start)
    return backend.xp.where((start == math.inf) & (order > 1), math.nan, values)


@op(FUNCTION, SPECIAL, OUT)
def polygamma(n: int, input: Tensor, *, out: Out = None) -> Tensor:
    """The `n`th derivative of `digamma`.

    >>> torch.polygamma(1, torch.tensor([1.0, 0.5]))
    tensor([1.6449, 4.9348])
    """
    n = shapes.as_int("polygamma", n)
    if n < 0:
        raise RuntimeError(f"polygamma: n must be at least 0, not {n}")
    if n < 2:
        return (_trigamma if n else _digamma)(input, out=out)
    return _polygamma(input, n=n, out=out)


@op(METHOD, INPLACE, name="polygamma")
def polygamma_method(input: Tensor, n: int, *, out: Out = None) -> Tensor:
    """The `n`th derivative of `digamma`."""
    return polygamma(n, input, out=out)


@real_function(
    input=no_derivative("zeta's exponent"),
    other=lambda grad, input, other: grad * -input * _zeta(input + 1.0, other),
)
def _zeta(backend: Backend, input: Array, other: Array) -> Array:
    return _hurwitz(backend, input, other)


@op(SPECIAL, OUT, SELF_KEYWORD)
def zeta(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """Hurwitz's zeta function: the sum of `(k + other) ** -input` over k = 0, 1, 2 and so on."""
    require_one_tensor("zeta", input, other)
    return _zeta(input, other, out=out)


def _settled(xp: Any, shape: Array, x: Array) -> tuple[Array, Array]:
    """Where one operand alone decides the answer, torch overlooks a NaN in the other."""
    shape = xp.where(xp.isnan(shape) & ((x == 0) | (x == math.inf)), 1, shape)
    return shape, xp.where(xp.isnan(x) & (shape == math.inf), 1, x)


def _gamma_density(shape: Tensor, x: Tensor) -> Tensor:
    return exp((shape - 1) * log(x) - x - _lgamma(shape))


@pointwise(
    refuses=NOT_FLOAT,
    input=no_derivative("igamma's first operand"),
    other=lambda grad, input, other: grad * _gamma_density(input, other),
)
def _igamma(backend: Backend, input: Array, other: Array) -> Array:
    return backend.scipy("special").gammainc(*_settled(backend.xp, input, other))


@op(FUNCTION, OUT, METHOD, INPLACE)
@op(SPECIAL, OUT, name="gammainc")
def igamma(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The probability that a gamma variable of shape `input` is at most `other`."""
    return _igamma(input, other, out=out)


@pointwise(
    refuses=NOT_FLOAT,
    input=no_derivative("igammac's first operand"),
    other=lambda grad, input, other: -grad * _gamma_density(input, other),
)
def _igammac(backend: Backend, input: Array, other: Array) -> Array:
    return backend.scipy("special").gammaincc(*_settled(backend.xp, input, other))


@op(FUNCTION, OUT, METHOD, INPLACE)
@op(SPECIAL, OUT, name="gammaincc")
def igammac(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`1 - igamma(input, other)`, accurate in the upper tail too."""
    return _igammac(input, other, out=out)
