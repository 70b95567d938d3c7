"""Orthogonal polynomials, each from its recurrence. As in torch, they have no gradients.

The degree `n` is truncated to a whole number, and a negative one gives zero.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from reference_impl._core import dtypes, strides
from reference_impl._core.promotion import common_dtype
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    OUT,
    SPECIAL,
    op,
)
from reference_impl._executors.operands import require_one_tensor
from reference_impl._executors.pointwise import fused_formula
from reference_impl._executors.writes import write_out
from reference_impl._ops.selection import where
from reference_impl.backends import formulas

_LONG_RUN = 64  # steps of a recurrence


@dataclass(frozen=True)
class _Family:
    """Polynomials that start from 1 at degree 0."""

    linear: Callable[[Tensor], Tensor]
    step: Callable[..., Any]
    """The function in `formulas` that gives the next degree."""
    wave: Callable[[Tensor, Tensor], Tensor] | None = None
    """The value at `cos(angle)`, from the angle and the degree. It spares a long recurrence."""
    is_shifted: bool = False
    """Whether it is moved from `[-1, 1]` to `[0, 1]`."""
    has_highest_degree: bool = False
    """Whether torch answers NaN for the degrees at which it expects an overflow."""


def _chebyshev(linear: Callable[[Tensor], Tensor], wave: Callable[..., Tensor]) -> _Family:
    return _Family(linear, formulas.next_chebyshev, wave)


_T = _chebyshev(lambda x: x, lambda angle, n: (n * angle).cos())
_U = _chebyshev(lambda x: 2 * x, lambda angle, n: ((n + 1) * angle).sin() / angle.sin())
_V = _chebyshev(lambda x: 2 * x - 1, lambda angle, n: ((n + 0.5) * angle).cos() / (angle / 2).cos())
_W = _chebyshev(lambda x: 2 * x + 1, lambda angle, n: ((n + 0.5) * angle).sin() / (angle / 2).sin())
_SHIFTED_T, _SHIFTED_U, _SHIFTED_V, _SHIFTED_W = (
    replace(family, is_shifted=True) for family in (_T, _U, _V, _W)
)
_HERMITE_H = _Family(lambda x: 2 * x, formulas.next_hermite_h, has_highest_degree=True)
_HERMITE_HE = _Family(lambda x: x, formulas.next_hermite_he, has_highest_degree=True)
_LAGUERRE = _Family(lambda x: 1 - x, formulas.next_laguerre)
_LEGENDRE = _Family(lambda x: x, formulas.next_legendre)


def _highest(degree: Tensor) -> float:
    return degree.max().item() if degree.numel() else 0


def _recur(family: _Family, x: Tensor, degree: Tensor) -> Tensor:
    previous, current = x.new_ones(()), family.linear(x)
    result = where(degree >= 1, current, where(degree >= 0, previous, 0))
    for k in range(1, int(_highest(degree))):
        if k % _LONG_RUN == 0 and not ((degree > k) & ~current.isnan()).any():
            break  # NaN stays NaN
        following = fused_formula(family.step.__name__, x, [current, previous, k])
        if following is None:
            following = family.step(x, current, previous, k)
        previous, current = current, following
        result = where(degree > k, current, result) if degree.ndim else current
    return result


def _values(family: _Family, x: Tensor, degree: Tensor) -> Tensor:
    if family.is_shifted:
        x = 2 * x - 1
    if _highest(degree) > _LONG_RUN and family.wave:
        is_wave = (degree > _LONG_RUN) & (x.abs() < 1)
        others = _recur(family, x, where(is_wave, 0, degree))
        return where(is_wave, family.wave(x.acos(), degree), others)
    if _highest(degree) > _LONG_RUN and family.has_highest_degree:
        is_beyond = degree > (512 if x.dtype is dtypes.float64 else 128)
        return where(is_beyond, math.nan, _recur(family, x, where(is_beyond, 0, degree)))
    return _recur(family, x, degree)


def _evaluate(name: str, family: _Family, x: Operand, n: Operand, out: Tensor | None) -> Tensor:
    require_one_tensor(name, x, n)
    dtype = common_dtype((x, n))
    if dtype.is_complex:
        raise NotImplementedError(f"{name} is not defined for {dtype}")
    if not dtype.is_floating_point:
        dtype = dtypes.get_default_dtype()
    tensors = [each for each in (x, n) if isinstance(each, Tensor)]
    wide, model = dtypes.widened(dtype), tensors[0]
    variable, degree = (
        each.detach().to(wide) if isinstance(each, Tensor) else model.new_tensor(each, dtype=wide)
        for each in (x, n)
    )
    # torch's conversion to int64 makes a negative number of any degree that does not fit.
    degree = where(degree < 2.0**63, degree.trunc(), -1)
    result = _values(family, variable, degree).to(dtype)
    geometries = tuple((each._buffer.shape, each._stride()) for each in tensors)
    result._promise(strides.following(result._buffer.shape, geometries))
    return write_out(name, result, out, casting=True)


@op(SPECIAL, OUT)
def chebyshev_polynomial_t(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Chebyshev's polynomial of the first kind, of degree `n`."""
    return _evaluate("chebyshev_polynomial_t", _T, x, n, out)


@op(SPECIAL, OUT)
def chebyshev_polynomial_u(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Chebyshev's polynomial of the second kind, of degree `n`."""
    return _evaluate("chebyshev_polynomial_u", _U, x, n, out)


@op(SPECIAL, OUT)
def chebyshev_polynomial_v(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Chebyshev's polynomial of the third kind, of degree `n`."""
    return _evaluate("chebyshev_polynomial_v", _V, x, n, out)


@op(SPECIAL, OUT)
def chebyshev_polynomial_w(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Chebyshev's polynomial of the fourth kind, of degree `n`."""
    return _evaluate("chebyshev_polynomial_w", _W, x, n, out)


@op(SPECIAL, OUT)
def shifted_chebyshev_polynomial_t(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """`chebyshev_polynomial_t(2 * x - 1, n)`."""
    return _evaluate("shifted_chebyshev_polynomial_t", _SHIFTED_T, x, n, out)


@op(SPECIAL, OUT)
def shifted_chebyshev_polynomial_u(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """`chebyshev_polynomial_u(2 * x - 1, n)`."""
    return _evaluate("shifted_chebyshev_polynomial_u", _SHIFTED_U, x, n, out)


@op(SPECIAL, OUT)
def shifted_chebyshev_polynomial_v(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """`chebyshev_polynomial_v(2 * x - 1, n)`."""
    return _evaluate("shifted_chebyshev_polynomial_v", _SHIFTED_V, x, n, out)


@op(SPECIAL, OUT)
def shifted_chebyshev_polynomial_w(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """`chebyshev_polynomial_w(2 * x - 1, n)`."""
    return _evaluate("shifted_chebyshev_polynomial_w", _SHIFTED_W, x, n, out)


@op(SPECIAL, OUT)
def hermite_polynomial_h(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """The physicists' Hermite polynomial of degree `n`."""
    return _evaluate("hermite_polynomial_h", _HERMITE_H, x, n, out)


@op(SPECIAL, OUT)
def hermite_polynomial_he(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """The probabilists' Hermite polynomial of degree `n`."""
    return _evaluate("hermite_polynomial_he", _HERMITE_HE, x, n, out)


@op(SPECIAL, OUT)
def laguerre_polynomial_l(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Laguerre's polynomial of degree `n`."""
    return _evaluate("laguerre_polynomial_l", _LAGUERRE, x, n, out)


@op(SPECIAL, OUT)
def legendre_polynomial_p(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
    """Legendre's polynomial of degree `n`."""
    return _evaluate("legendre_polynomial_p", _LEGENDRE, x, n, out)
