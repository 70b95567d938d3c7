"""Rounded quotients, and what they leave over."""

from __future__ import annotations

from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.pointwise import pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import true_divide
from reference_impl._ops.rounding import no_slope
from reference_impl.backends.kernels import Array

_INDIVISIBLE = (Kind.BOOL, Kind.COMPLEX)


def _divisor(name: str, input: Array, other: Array) -> Array:
    """Integers have no infinity or NaN to stand for a division by zero."""
    if other.dtype.kind != "f" and input.size and not other.all():
        raise RuntimeError(f"{name}: an integer was divided by zero")
    return other


@pointwise(refuses=_INDIVISIBLE, exact_scalars=True, input=no_slope, other=no_slope)
def _div_floor(xp: Any, input: Array, other: Array) -> Array:
    return xp.floor_divide(input, _divisor("div", input, other))


@pointwise(refuses=_INDIVISIBLE, exact_scalars=True, input=no_slope, other=no_slope)
def _div_trunc(xp: Any, input: Array, other: Array) -> Array:
    if input.dtype.kind == "f":
        return xp.trunc(input / other)
    return xp.floor_divide(input - xp.fmod(input, _divisor("div", input, other)), other)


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
        return _div_floor(input, other, out=out)
    if rounding_mode == "trunc":
        return _div_trunc(input, other, out=out)
    error = RuntimeError if isinstance(rounding_mode, str) else TypeError
    raise error(f"div: rounding_mode must be None, 'floor' or 'trunc', not {rounding_mode!r}")


@op(FUNCTION, OUT, METHOD, INPLACE, operator="floordiv")
def floor_divide(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input // other`."""
    return _div_floor(input, other, out=out)


@pointwise(
    refuses=_INDIVISIBLE,
    input=lambda grad: grad,
    other=lambda grad, input, other: -grad * _div_floor(input, other),
)
def _remainder(xp: Any, input: Array, other: Array) -> Array:
    return xp.remainder(input, _divisor("remainder", input, other))


@op(FUNCTION, OUT, METHOD, INPLACE, operator="mod")
def remainder(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input % other`, which has the sign of `other`."""
    return _remainder(input, other, out=out)


@pointwise(
    refuses=_INDIVISIBLE,
    input=lambda grad: grad,
    other=lambda grad, input, other: -grad * _div_trunc(input, other),
)
def _fmod(xp: Any, input: Array, other: Array) -> Array:
    return xp.fmod(input, _divisor("fmod", input, other))


@op(FUNCTION, OUT, METHOD, INPLACE)
def fmod(input: Tensor, other: Operand, *, out: Out = None) -> Tensor:
    """What a division toward zero leaves over, which has the sign of `input`."""
    return _fmod(input, other, out=out)
