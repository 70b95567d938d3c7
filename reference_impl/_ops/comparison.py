"""Comparisons, and tests for special values."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.operands import refuse_kind, require_out_dtype, require_same_dtype
from reference_impl._executors.pointwise import Promotion, no_slope, pointwise
from reference_impl._executors.writes import Out
from reference_impl.backends.kernels import Array

# The rules serve the in-place forms, whose results keep the tensor's own dtype.
_equality = pointwise(Promotion.TO_BOOL, input=no_slope, other=no_slope)
_ordering = pointwise(Promotion.TO_BOOL, refuses=[Kind.COMPLEX], input=no_slope, other=no_slope)


@_equality
def _eq(xp: Any, input: Array, other: Array) -> Array:
    return xp.equal(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, operator="eq")
def eq(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input == other`, once both have their common dtype.

    >>> torch.tensor([1, 2]).eq(2.0)
    tensor([False,  True])
    """
    return _eq(input, other, out=out)


@_equality
def _ne(xp: Any, input: Array, other: Array) -> Array:
    return xp.not_equal(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["not_equal"], operator="ne")
def ne(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input != other`."""
    return _ne(input, other, out=out)


@_ordering
def _ge(xp: Any, input: Array, other: Array) -> Array:
    return xp.greater_equal(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["greater_equal"], operator="ge")
def ge(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input >= other`."""
    return _ge(input, other, out=out)


@_ordering
def _gt(xp: Any, input: Array, other: Array) -> Array:
    return xp.greater(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["greater"], operator="gt")
def gt(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input > other`."""
    return _gt(input, other, out=out)


@_ordering
def _le(xp: Any, input: Array, other: Array) -> Array:
    return xp.less_equal(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["less_equal"], operator="le")
def le(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input <= other`."""
    return _le(input, other, out=out)


@_ordering
def _lt(xp: Any, input: Array, other: Array) -> Array:
    return xp.less(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["less"], operator="lt")
def lt(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """`input < other`."""
    return _lt(input, other, out=out)


@pointwise(Promotion.TO_BOOL)
def _isnan(xp: Any, input: Array) -> Array:
    return xp.isnan(input)


@op(FUNCTION, METHOD)
def isnan(input: Tensor) -> Tensor:
    """Which elements are NaN, or have a part that is."""
    return _isnan(input)


@pointwise(Promotion.TO_BOOL)
def _isinf(xp: Any, input: Array) -> Array:
    return xp.isinf(input)


@op(FUNCTION, METHOD)
def isinf(input: Tensor) -> Tensor:
    """Which elements are infinite, or have a part that is."""
    return _isinf(input)


@pointwise(Promotion.TO_BOOL)
def _isfinite(xp: Any, input: Array) -> Array:
    return xp.isfinite(input)


@op(FUNCTION, METHOD)
def isfinite(input: Tensor) -> Tensor:
    """Which elements are neither infinite nor NaN."""
    return _isfinite(input)


def _is_infinity(name: str, input: Tensor, infinity: float, out: Out) -> Tensor:
    refuse_kind(name, Kind.COMPLEX, input)
    require_out_dtype(name, out, dtypes.bool)
    return _eq(input if input.dtype.is_floating_point else input.double(), infinity, out=out)


@op(FUNCTION, OUT, METHOD)
def isposinf(input: Tensor, *, out: Out = None) -> Tensor:
    """Which elements are plus infinity."""
    return _is_infinity("isposinf", input, math.inf, out)


@op(FUNCTION, OUT, METHOD)
def isneginf(input: Tensor, *, out: Out = None) -> Tensor:
    """Which elements are minus infinity."""
    return _is_infinity("isneginf", input, -math.inf, out)


@pointwise(Promotion.TO_BOOL)
def _isreal(xp: Any, input: Array) -> Array:
    return input.imag == 0 if input.dtype.kind == "c" else xp.ones_like(input, dtype=bool)


@op(FUNCTION, METHOD)
def isreal(input: Tensor) -> Tensor:
    """Which elements have no imaginary part."""
    return _isreal(input)


@op(FUNCTION, METHOD)
def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> Tensor:
    """Where `input` equals `other`, or lies within `atol + rtol * |other|` of it."""
    require_same_dtype("isclose", input, other)
    if not (rtol >= 0 and atol >= 0):
        raise RuntimeError(f"isclose: rtol={rtol} and atol={atol} must both be at least 0")
    close = eq(input, other)
    if equal_nan:
        close = close | (isnan(input) & isnan(other))
    if rtol == 0 and atol == 0:
        return close
    if not other.dtype._differentiable:
        other = other.to(dtypes.get_default_dtype())
        input = input.to(other.dtype)
    distance = (input - other).abs()
    return close | (isfinite(distance) & le(distance, atol + (rtol * other).abs()))


def _holds_everywhere(mask: Tensor) -> bool:
    return bool(mask._array.all())


@op(FUNCTION, METHOD)
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-05, atol: float = 1e-08, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds for every element."""
    return _holds_everywhere(isclose(input, other, rtol, atol, equal_nan))


@op(FUNCTION, METHOD)
def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same shape and equal elements. NaN equals nothing."""
    return input.shape == other.shape and _holds_everywhere(eq(input, other))
