"""Rounded quotients, and what they leave over."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import common_dtype
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    SELF_KEYWORD,
    op,
)
from reference_impl._executors.operands import require_one_tensor
from reference_impl._executors.pointwise import NOT_INTEGER, no_slope, pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import true_divide
from reference_impl.backends.kernels import Array

_INDIVISIBLE = (Kind.BOOL, Kind.COMPLEX)


def _divisor(name: str, input: Array, other: Array) -> Array:
    """Integers have no infinity or NaN to stand for a division by zero."""
    if other.dtype.kind != "f" and input.size and not other.all():
        raise RuntimeError(f"{name}: an integer was divided by zero")
    return other


@pointwise(refuses=_INDIVISIBLE, exact_scalars=True, input=no_slope, other=no_slope)
def _floor_divide(xp: Any, input: Array, other: Array) -> Array:
    return xp.floor_divide(input, _divisor("floor_divide", input, other))


@pointwise(refuses=_INDIVISIBLE, exact_scalars=True, input=no_slope, other=no_slope)
def _trunc_divide(xp: Any, input: Array, other: Array, quotient_dtype: DType) -> Array:
    if input.dtype.kind == "f":
        return xp.trunc(cast(xp, input / other, quotient_dtype))
    return xp.floor_divide(input - xp.fmod(input, _divisor("div", input, other)), other)


def _truncated(input: Operand, other: Operand, out: Out = None) -> Tensor:
    """torch rounds a 16-bit quotient before it truncates, unless the divisor is a single value."""
    dtype = common_dtype((input, other))
    if not isinstance(other, Tensor) or other.numel() == 1:
        dtype = dtypes.widened(dtype)
    return _trunc_divide(input, other, quotient_dtype=dtype, out=out)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["divide"])
def div(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Out = None
) -> Tensor:
    """`input / other`, rounded down with "floor" and toward zero with "trunc".

    >>> torch.div(torch.tensor([7, -7]), 2, rounding_mode="trunc")
    tensor([ 3, -3])
    """
    if rounding_mode is None:
        return true_divide(input, other, out=out)
    if rounding_mode == "floor":
        return _floor_divide(input, other, out=out)
    if rounding_mode == "trunc":
        return _truncated(input, other, out)
    error = RuntimeError if isinstance(rounding_mode, str) else TypeError
    raise error(f"div: rounding_mode must be None, 'floor' or 'trunc', not {rounding_mode!r}")


@op(FUNCTION, OUT, METHOD, INPLACE, operator="floordiv")
def floor_divide(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input // other`."""
    return _floor_divide(input, other, out=out)


@pointwise(
    widen_rules=False,
    refuses=_INDIVISIBLE,
    input=lambda grad: grad,
    other=lambda grad, input, other: -grad * _floor_divide(input, other),
)
def _remainder(xp: Any, input: Array, other: Array) -> Array:
    rest = xp.fmod(input, _divisor("remainder", input, other))
    # Unlike NumPy's own remainder, this leaves a zero the sign of `input`.
    return xp.where((rest != 0) & ((rest < 0) != (other < 0)), rest + other, rest)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="mod")
def remainder(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input % other`, which has the sign of `other`."""
    require_one_tensor("remainder", input, other)
    return _remainder(input, other, out=out)


@pointwise(
    widen_rules=False,
    refuses=_INDIVISIBLE,
    input=lambda grad: grad,
    other=lambda grad, input, other: -grad * _truncated(input, other),
)
def _fmod(xp: Any, input: Array, other: Array) -> Array:
    return xp.fmod(input, _divisor("fmod", input, other))


@op(FUNCTION, OUT, METHOD, INPLACE)
def fmod(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """What a division toward zero leaves over, which has the sign of `input`."""
    return _fmod(input, other, out=out)


@pointwise(refuses=NOT_INTEGER)
def _gcd(xp: Any, input: Array, other: Array) -> Array:
    return xp.gcd(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def gcd(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The greatest common divisor of each pair of integers. That of two zeros is zero."""
    return _gcd(input, other, out=out)


@pointwise(refuses=NOT_INTEGER)
def _lcm(xp: Any, input: Array, other: Array) -> Array:
    multiple = xp.lcm(input, other)
    # torch drops the sign of a product that has wrapped around, which takes at least 32 bits.
    return xp.abs(multiple) if input.itemsize >= 4 else multiple


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def lcm(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The least common multiple of each pair of integers."""
    return _lcm(input, other, out=out)
