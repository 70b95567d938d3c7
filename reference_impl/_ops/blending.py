"""Sums with a scaled second term, in one pass."""

from __future__ import annotations

import warnings
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.promotion import common_dtype
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, SELF_KEYWORD, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.operands import require_out_dtype, require_same_dtype
from reference_impl._executors.pointwise import pointwise
from reference_impl._executors.writes import Out
from reference_impl._ops.arithmetic import conjugate
from reference_impl._ops.selection import is_modest
from reference_impl._ops.settings import as_element
from reference_impl.backends.kernels import Array


def _factor(name: str, value: Any, input: Tensor, *others: Tensor) -> Number:
    """A number as the operands' arithmetic holds it. It takes no part in their promotion."""
    if input.dtype.is_floating_point and is_modest(value):
        return float(value)
    dtype = dtypes.widened(common_dtype((input, *others)))
    return as_element(name, value, dtype)


@pointwise(
    refuses=[Kind.BOOL, Kind.INTEGER],
    input=lambda grad, weight: grad * conjugate(1 - weight),
    end=lambda grad, weight: grad * conjugate(weight),
    weight=lambda grad, input, end: grad * conjugate(end - input),
)
def _lerp(xp: Any, input: Array, end: Array, weight: Array | Number) -> Array:
    # Going from the nearer end makes both ends exact.
    is_near = abs(weight) < 0.5
    if isinstance(is_near, bool):
        start, share = (input, weight) if is_near else (end, weight - 1)
    else:
        start, share = xp.where(is_near, input, end), xp.where(is_near, weight, weight - 1)
    return start + share * (end - input)


@op(FUNCTION, OUT, METHOD, INPLACE)
def lerp(input: Tensor, end: Tensor, weight: Operand, *, out: Out = None) -> Tensor:
    """`input + weight * (end - input)`.

    >>> torch.lerp(torch.tensor([0.0, 2.0]), torch.tensor(10.0), 0.25)
    tensor([2.5000, 4.0000])
    """
    require_same_dtype("lerp", input, end)
    if not isinstance(weight, Tensor):
        return _lerp(input, end, weight=_factor("lerp", weight, input), out=out)
    if weight.ndim:
        require_same_dtype("lerp", input, weight)
        require_out_dtype("lerp", out, input.dtype)
    return _lerp(input, end, weight, out=out)


def _term(name: str, value: Number, *operands: Any) -> tuple[Number, Tensor, Tensor]:
    """The factor and the two tensors. Older programs give all three by position, in this order."""
    if len(operands) > 3:
        raise TypeError(f"{name}: expected two tensors after the input, but got {len(operands)}")
    if len(operands) == 3:
        warnings.warn(f"{name}: give value by keyword, not by position", stacklevel=4)
        value = operands[0]
    require_tensor(name, "tensor1", operands[-2])
    require_tensor(name, "tensor2", operands[-1])
    return value, operands[-2], operands[-1]


# In the rules below the gradient comes first, so that it lends its precision to integer operands.
@pointwise(
    refuses=[Kind.BOOL],
    input=lambda grad: grad,
    tensor1=lambda grad, tensor2, value: grad * conjugate(value) * conjugate(tensor2),
    tensor2=lambda grad, tensor1, value: grad * conjugate(value) * conjugate(tensor1),
)
def _addcmul(xp: Any, input: Array, tensor1: Array, tensor2: Array, value: Number) -> Array:
    return input + value * tensor1 * tensor2


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE)
def addcmul(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *old_order: Tensor,
    value: Number = 1,
    out: Out = None,
) -> Tensor:
    """`input + value * tensor1 * tensor2`."""
    value, tensor1, tensor2 = _term("addcmul", value, tensor1, tensor2, *old_order)
    value = _factor("addcmul", value, input, tensor1, tensor2)
    return _addcmul(input, tensor1, tensor2, value=value, out=out)


def _divisor_gradient(grad: Tensor, tensor1: Tensor, tensor2: Tensor, value: Number) -> Tensor:
    return grad * -conjugate(value) * conjugate(tensor1) / conjugate(tensor2 * tensor2)


@pointwise(
    input=lambda grad: grad,
    tensor1=lambda grad, tensor2, value: grad * conjugate(value) / conjugate(tensor2),
    tensor2=_divisor_gradient,
)
def _addcdiv(xp: Any, input: Array, tensor1: Array, tensor2: Array, value: Number) -> Array:
    return input + xp.true_divide(value * tensor1, tensor2)


@op(FUNCTION, OUT, SELF_KEYWORD, METHOD, INPLACE)
def addcdiv(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *old_order: Tensor,
    value: Number = 1,
    out: Out = None,
) -> Tensor:
    """`input + value * tensor1 / tensor2`."""
    value, tensor1, tensor2 = _term("addcdiv", value, tensor1, tensor2, *old_order)
    if not (tensor1.dtype._differentiable or tensor2.dtype._differentiable):
        raise RuntimeError(f"addcdiv: cannot divide {tensor1.dtype} by {tensor2.dtype}")
    value = _factor("addcdiv", value, input, tensor1, tensor2)
    return _addcdiv(input, tensor1, tensor2, value=value, out=out)
