"""Bessel functions. As in torch, only `i0`, `i1`, `i0e` and `i1e` have gradients."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes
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
from reference_impl._ops.selection import where
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST


@real_function(input=lambda grad, input: grad * _i1(input))
def _i0(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").i0(input)


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def i0(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    return _i0(input, out=out)


@real_function(input=lambda grad, input, result: grad * (_i1e(input) - input.sign() * result))
def _i0e(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").i0e(input)


@op(SPECIAL, OUT)
def i0e(input: Tensor, *, out: Out = None) -> Tensor:
    """`exp(-|input|) * i0(input)`, without overflow."""
    return _i0e(input, out=out)


def _off_zero(input: Tensor, slope: Callable[[Tensor], Tensor]) -> Tensor:
    """A slope of order 1 that divides by its argument, with its limit close to zero."""
    tiny = dtypes.finfo(input.dtype).eps
    is_far = input.abs() > tiny
    return where(is_far, slope(where(is_far, input, tiny)), 0.5)


def _i1_gradient(grad: Tensor, input: Tensor, result: Tensor) -> Tensor:
    return grad * _off_zero(input, lambda x: _i0(x) - result / x)


def _i1e_gradient(grad: Tensor, input: Tensor, result: Tensor) -> Tensor:
    return grad * _off_zero(input, lambda x: _i0e(x) - result * (x.sign() + x.reciprocal()))


@real_function(input=_i1_gradient)
def _i1(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").i1(input)


@op(SPECIAL, OUT)
def i1(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    return _i1(input, out=out)


@real_function(input=_i1e_gradient)
def _i1e(backend: Backend, input: Array) -> Array:
    return backend.scipy("special").i1e(input)


@op(SPECIAL, OUT)
def i1e(input: Tensor, *, out: Out = None) -> Tensor:
    """`exp(-|input|) * i1(input)`, without overflow."""
    return _i1e(input, out=out)


@real_function()
def _bessel(backend: Backend, input: Array, kind: str) -> Array:
    return getattr(backend.scipy("special"), kind)(input)


@op(SPECIAL, OUT)
def bessel_j0(input: Tensor, *, out: Out = None) -> Tensor:
    """The Bessel function of the first kind, of order 0."""
    return _bessel(input, kind="j0", out=out)


@op(SPECIAL, OUT)
def bessel_j1(input: Tensor, *, out: Out = None) -> Tensor:
    """The Bessel function of the first kind, of order 1."""
    return _bessel(input, kind="j1", out=out)


@op(SPECIAL, OUT)
def bessel_y0(input: Tensor, *, out: Out = None) -> Tensor:
    """The Bessel function of the second kind, of order 0."""
    return _bessel(input, kind="y0", out=out)


@op(SPECIAL, OUT)
def bessel_y1(input: Tensor, *, out: Out = None) -> Tensor:
    """The Bessel function of the second kind, of order 1."""
    return _bessel(input, kind="y1", out=out)


@op(SPECIAL, OUT)
def modified_bessel_i0(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    return _bessel(input, kind="i0", out=out)


@op(SPECIAL, OUT)
def modified_bessel_i1(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 1."""
    return _bessel(input, kind="i1", out=out)


@op(SPECIAL, OUT)
def modified_bessel_k0(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the second kind, of order 0."""
    return _bessel(input, kind="k0", out=out)


@op(SPECIAL, OUT)
def modified_bessel_k1(input: Tensor, *, out: Out = None) -> Tensor:
    """The modified Bessel function of the second kind, of order 1."""
    return _bessel(input, kind="k1", out=out)


@op(SPECIAL, OUT)
def scaled_modified_bessel_k0(x: Tensor, *, out: Out = None) -> Tensor:
    """`exp(x) * modified_bessel_k0(x)`, without overflow."""
    return _bessel(x, kind="k0e", out=out)


@op(SPECIAL, OUT)
def scaled_modified_bessel_k1(x: Tensor, *, out: Out = None) -> Tensor:
    """`exp(x) * modified_bessel_k1(x)`, without overflow."""
    return _bessel(x, kind="k1e", out=out)


@real_function()
def _spherical_bessel_j0(xp: Any, input: Array) -> Array:
    return xp.where(input == 0, 1, xp.where(xp.isinf(input), 0, xp.sin(input) / input))


@op(SPECIAL, OUT)
def spherical_bessel_j0(x: Tensor, *, out: Out = None) -> Tensor:
    """`sin(x) / x`, with its limits at zero and infinity."""
    return _spherical_bessel_j0(x, out=out)


@real_function()
def _airy_ai(backend: Backend, input: Array) -> Array:
    # SciPy gives up far beyond the point where the function has underflowed.
    has_vanished = (input > 1000) & (input < math.inf)
    values = backend.on_host("scipy.special.airy", HOST.scipy("special").airy, input)[0]
    return backend.xp.where(has_vanished, 0, values)


@op(SPECIAL, OUT)
def airy_ai(x: Tensor, *, out: Out = None) -> Tensor:
    """Airy's function of the first kind."""
    return _airy_ai(x, out=out)
