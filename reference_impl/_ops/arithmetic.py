"""The arithmetic operators."""

from __future__ import annotations

from typing import Any

from reference_impl._core.arrays import checked_scalar, scalar_of
from reference_impl._core.dtypes import ALL, Kind
from reference_impl._core.promotion import as_number, common_dtype, kind_of
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.operands import refuse_kind
from reference_impl._executors.pointwise import Promotion, pointwise
from reference_impl._executors.writes import Out
from reference_impl.backends.kernels import Array


@pointwise(input=lambda grad: conj(grad))
def _conj(xp: Any, input: Array) -> Array:
    return xp.conj(input)


def conj(input: Tensor) -> Tensor:
    """For rules: the conjugate as a new tensor, where `torch.conj` gives a view."""
    return _conj(input) if input.dtype.is_complex else input


def conjugate(operand: Operand) -> Any:
    """The conjugate of a tensor or a number, as rules need it for complex gradients."""
    return conj(operand) if isinstance(operand, Tensor) else operand.conjugate()


@pointwise(input=lambda grad: grad, other=lambda grad: grad)
def _add(xp: Any, input: Array, other: Array) -> Array:
    return xp.add(input, other)


@pointwise(input=lambda grad: grad, other=lambda grad, alpha: grad * conjugate(alpha))
def _add_scaled(xp: Any, input: Array, other: Array, alpha: Number) -> Array:
    return xp.add(input, xp.multiply(other, scalar_of(alpha, ALL[other.dtype])))


def _checked_alpha(name: str, input: Operand, other: Operand, alpha: Number) -> Number:
    alpha, dtype = as_number(name, alpha), common_dtype((input, other))
    misplaced_bool = isinstance(alpha, bool) and dtype._kind is not Kind.BOOL
    if misplaced_bool or kind_of(alpha) > max(dtype._kind, Kind.INTEGER):
        raise RuntimeError(f"{name}: alpha={alpha} cannot scale operands of {dtype}")
    checked_scalar(name, alpha, dtype)
    return alpha


@op(FUNCTION, OUT, METHOD, INPLACE, operator="add")
def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Out = None) -> Tensor:
    """`input + alpha * other`.

    >>> torch.add(torch.tensor([1, 2]), 0.5, alpha=3)
    tensor([2.5000, 3.5000])
    """
    if type(alpha) is int and alpha == 1:
        return _add(input, other, out=out)
    return _add_scaled(input, other, alpha=_checked_alpha("add", input, other, alpha), out=out)


@pointwise(meaningless=Kind.BOOL, input=lambda grad: grad, other=lambda grad: -grad)
def _sub(xp: Any, input: Array, other: Array) -> Array:
    return xp.subtract(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, operator="sub")
def sub(input: Operand, other: Operand, *, alpha: Number = 1, out: Out = None) -> Tensor:
    """`input - alpha * other`."""
    if type(alpha) is int and alpha == 1:
        return _sub(input, other, out=out)
    refuse_kind("sub", Kind.BOOL, input, other)
    return _add_scaled(input, other, alpha=-_checked_alpha("sub", input, other, alpha), out=out)


@op(FUNCTION, OUT, METHOD, INPLACE)
def subtract(input: Operand, other: Operand, alpha: Number = 1, *, out: Out = None) -> Tensor:
    """`input - alpha * other`. Unlike `sub`, it also takes `alpha` by position."""
    return sub(input, other, alpha=alpha, out=out)


@op(FUNCTION)
def rsub(input: Tensor, other: Operand, alpha: Number = 1) -> Tensor:
    """`other - alpha * input`."""
    return sub(other, input, alpha=alpha)


@pointwise(
    exact_scalars=True,
    input=lambda grad, other: grad * conjugate(other),
    other=lambda grad, input: grad * conjugate(input),
)
def _mul(xp: Any, input: Array, other: Array) -> Array:
    return xp.multiply(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, aliases=["multiply"], operator="mul", reflected="commuted_mul")
def mul(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input * other`."""
    return _mul(input, other, out=out)


def commuted_mul(number: Operand, tensor: Tensor) -> Tensor:
    """`number * tensor`. Only as the second operand is a number not rounded to 16 bits."""
    return _mul(tensor, number)


@pointwise(
    Promotion.TO_FLOAT,
    exact_scalars=True,
    input=lambda grad, other: grad / conjugate(other),
    other=lambda grad, input, other: -grad * conj(_div(_div(input, other), other)),
)
def _div(xp: Any, input: Array, other: Array) -> Array:
    return xp.true_divide(input, other)


@op(FUNCTION, OUT, METHOD, INPLACE, operator="truediv", reflected="times_reciprocal")
@op(operator="div", reflected="times_reciprocal")
def true_divide(input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    """`input / other`, in floating point even for integers."""
    return _div(input, other, out=out)


def one_over(xp: Any, array: Array) -> Array:
    """`reciprocal` spares converting a number, but treats complex zeros in its own way."""
    return xp.reciprocal(array) if array.dtype.kind == "f" else xp.true_divide(1, array)


@pointwise(Promotion.TO_FLOAT, input=lambda grad, result: -grad * conj(result * result))
def _reciprocal(xp: Any, input: Array) -> Array:
    return one_over(xp, input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def reciprocal(input: Tensor, *, out: Out = None) -> Tensor:
    """`1 / input`."""
    return _reciprocal(input, out=out)


def times_reciprocal(number: Operand, tensor: Tensor) -> Tensor:
    """`number / tensor`, in the two steps that give torch's dtype, rounding and overflow."""
    return _mul(_reciprocal(tensor), number)


@pointwise(meaningless=Kind.BOOL, input=lambda grad: -grad)
def _neg(xp: Any, input: Array) -> Array:
    return xp.negative(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["negative"], operator="neg")
def neg(input: Tensor, *, out: Out = None) -> Tensor:
    """`-input`."""
    return _neg(input, out=out)


@op(FUNCTION, METHOD, operator="pos")
def positive(input: Tensor) -> Tensor:
    """`+input`: the tensor itself."""
    refuse_kind("positive", Kind.BOOL, input)
    return input
