"""Logic on truth values, and on the bits of integers."""

from __future__ import annotations

from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, SELF_KEYWORD, op
from reference_impl._executors.operands import require_one_tensor
from reference_impl._executors.pointwise import NOT_INTEGER, Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl.backends.kernels import Array

_INEXACT = (Kind.FLOAT, Kind.COMPLEX)


@pointwise(Promotion.TO_BOOL)
def _logical_not(xp: Any, input: Array) -> Array:
    return xp.equal(input, 0)


@op(FUNCTION, OUT, METHOD, INPLACE)
def logical_not(input: Tensor, *, out: Out = None) -> Tensor:
    """Which elements are zero."""
    return _logical_not(input, out=out)


@pointwise(Promotion.TO_BOOL)
def _logical_and(xp: Any, input: Array, other: Array) -> Array:
    return xp.logical_and(input != 0, other != 0)


@op(FUNCTION, OUT, METHOD, INPLACE)
def logical_and(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """Where both are nonzero."""
    return _logical_and(input, other, out=out)


@pointwise(Promotion.TO_BOOL)
def _logical_or(xp: Any, input: Array, other: Array) -> Array:
    return xp.logical_or(input != 0, other != 0)


@op(FUNCTION, OUT, METHOD, INPLACE)
def logical_or(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """Where at least one is nonzero."""
    return _logical_or(input, other, out=out)


@pointwise(Promotion.TO_BOOL)
def _logical_xor(xp: Any, input: Array, other: Array) -> Array:
    return xp.logical_xor(input != 0, other != 0)


@op(FUNCTION, OUT, METHOD, INPLACE)
def logical_xor(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """Where exactly one is nonzero."""
    return _logical_xor(input, other, out=out)


@pointwise(refuses=_INEXACT)
def _bitwise_not(xp: Any, input: Array) -> Array:
    return xp.invert(input)


@op(FUNCTION, OUT, METHOD, INPLACE)
def bitwise_not(input: Tensor, *, out: Out = None) -> Tensor:
    """`~input`, for integers and booleans."""
    return _bitwise_not(input, out=out)


@op(operator="invert")
def invert(input: Tensor) -> Tensor:
    """`bitwise_not`, refusing other dtypes with the TypeError that Python's own `~1.5` gives."""
    if input.dtype._kind in _INEXACT:
        raise TypeError(f"~ needs integers or booleans, not {input.dtype}")
    return _bitwise_not(input)


@pointwise(refuses=_INEXACT)
def _bitwise_and(xp: Any, input: Array, other: Array) -> Array:
    return xp.bitwise_and(input, other)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="and")
def bitwise_and(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input & other`, for integers and booleans."""
    require_one_tensor("bitwise_and", input, other)
    return _bitwise_and(input, other, out=out)


@pointwise(refuses=_INEXACT)
def _bitwise_or(xp: Any, input: Array, other: Array) -> Array:
    return xp.bitwise_or(input, other)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="or")
def bitwise_or(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input | other`, for integers and booleans."""
    require_one_tensor("bitwise_or", input, other)
    return _bitwise_or(input, other, out=out)


@pointwise(refuses=_INEXACT)
def _bitwise_xor(xp: Any, input: Array, other: Array) -> Array:
    return xp.bitwise_xor(input, other)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="xor")
def bitwise_xor(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input ^ other`, for integers and booleans."""
    require_one_tensor("bitwise_xor", input, other)
    return _bitwise_xor(input, other, out=out)


@pointwise(refuses=NOT_INTEGER)
def _bitwise_left_shift(xp: Any, input: Array, other: Array) -> Array:
    return xp.left_shift(input, other)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="lshift")
def bitwise_left_shift(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input << other`. A distance that is negative or too long leaves zero."""
    require_one_tensor("bitwise_left_shift", input, other)
    return _bitwise_left_shift(input, other, out=out)


@pointwise(refuses=NOT_INTEGER)
def _bitwise_right_shift(xp: Any, input: Array, other: Array) -> Array:
    return xp.right_shift(input, other)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE, operator="rshift")
def bitwise_right_shift(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input >> other`. A distance that is negative or too long leaves only the sign."""
    require_one_tensor("bitwise_right_shift", input, other)
    return _bitwise_right_shift(input, other, out=out)
