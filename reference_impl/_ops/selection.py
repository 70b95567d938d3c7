"""Ops whose every element is one of their operands'.

Between 0 and -0, NumPy's `maximum` and `minimum` pick their second argument and torch's pick their
first, which is why the operands change places below.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import as_number, common_dtype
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
from reference_impl._executors.operands import require_out_dtype
from reference_impl._executors.pointwise import pointwise, row_major
from reference_impl._executors.writes import Out
from reference_impl._ops.settings import as_element
from reference_impl.backends.kernels import Array


def is_modest(value: Any) -> bool:
    """Whether it is a plain real number for which every floating-point dtype has room."""
    return type(value) in (float, int) and -6e4 < value < 6e4


def _check_numbers(name: str, dtype: DType, *operands: Operand) -> None:
    for operand in operands:
        if not isinstance(operand, Tensor):
            as_element(name, operand, dtype)


@pointwise(
    widen_rules=False,
    input=lambda grad, condition: _where(condition, grad, 0),
    other=lambda grad, condition: _where(condition, 0, grad),
)
def _where(xp: Any, condition: Array, input: Array, other: Array) -> Array:
    return xp.where(condition, input, other)


@op(FUNCTION, OUT, SELF_KEYWORD)
def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Out = None,
) -> Any:
    """`input` where the condition holds and `other` elsewhere; or, alone, where it holds.

    >>> torch.where(torch.tensor([True, False]), 1.0, torch.tensor([5, 6]))
    tensor([1., 6.])
    """
    if input is None and other is None and out is None:
        return condition.nonzero(as_tuple=True)
    if input is None or other is None:
        raise TypeError("where: expected both input and other, or the condition alone")
    if condition.dtype not in (dtypes.bool, dtypes.uint8):
        raise RuntimeError(f"where: the condition must be bool, not {condition.dtype}")
    if not (isinstance(input, Tensor) and isinstance(other, Tensor) and out is None):
        dtype = common_dtype((input, other))
        if dtypes.widened(dtype) is dtype:  # in 16 bits, a filler such as -1e9 becomes infinite
            _check_numbers("where", dtype, input, other)
        require_out_dtype("where", out, dtype)
    return _where(condition, input, other, out=out)


@op(METHOD, name="where")
def where_method(input: Tensor, condition: Tensor, other: Operand) -> Tensor:
    """The tensor where the condition holds, and `other` elsewhere."""
    return where(condition, input, other)


@pointwise(
    widen_rules=False,
    input=lambda grad, condition: _masked_fill(condition, grad, 0),
    value=lambda grad, condition: _where(condition, grad, 0),
)
def _masked_fill(xp: Any, condition: Array, input: Array, value: Array) -> Array:
    return xp.where(condition, value, input)


@op(FUNCTION, METHOD, INPLACE)
def masked_fill(input: Tensor, mask: Tensor, value: Operand, *, out: Out = None) -> Tensor:
    """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
    if mask.dtype is not dtypes.bool:
        raise RuntimeError(f"masked_fill: the mask must be bool, not {mask.dtype}")
    if isinstance(value, Tensor) and value.ndim:
        raise RuntimeError(f"masked_fill: expected a 0-d value, but got shape {list(value.shape)}")
    if isinstance(value, Tensor):
        if value.dtype is not input.dtype:
            checked_scalar("masked_fill", value.item(), input.dtype)
        value = value.to(input.dtype)
    elif not (input.dtype.is_floating_point and is_modest(value)):
        value = as_element("masked_fill", value, input.dtype)
    return row_major(_masked_fill(mask, input, value, out=out), out)


def _share_of(grad: Tensor, ties: Tensor, loses: Tensor) -> Tensor:
    return _where(loses, 0, _where(ties, grad / 2, grad))


@pointwise(
    meaningless=Kind.COMPLEX,
    widen_rules=False,
    input=lambda grad, input, other: _share_of(grad, input == other, input < other),
    other=lambda grad, input, other: _share_of(grad, input == other, input > other),
)
def _maximum(xp: Any, input: Array, other: Array) -> Array:
    return xp.maximum(other, input)


@op(FUNCTION, OUT, METHOD)
def maximum(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The larger of each pair, or NaN if either is. A tie shares the gradient evenly."""
    return _maximum(input, other, out=out)


@pointwise(
    meaningless=Kind.COMPLEX,
    widen_rules=False,
    input=lambda grad, input, other: _share_of(grad, input == other, input > other),
    other=lambda grad, input, other: _share_of(grad, input == other, input < other),
)
def _minimum(xp: Any, input: Array, other: Array) -> Array:
    return xp.minimum(other, input)


@op(FUNCTION, OUT, METHOD)
def minimum(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The smaller of each pair, or NaN if either is. A tie shares the gradient evenly."""
    return _minimum(input, other, out=out)


@pointwise(
    meaningless=Kind.COMPLEX,
    widen_rules=False,
    input=lambda grad, input, other: _where((input >= other) | other.isnan(), grad, 0),
    other=lambda grad, input, other: _where((input >= other) | other.isnan(), 0, grad),
)
def _fmax(xp: Any, input: Array, other: Array) -> Array:
    return xp.fmax(input, other)


@op(FUNCTION, OUT, METHOD)
def fmax(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The larger of each pair, passing over NaN. In a tie, `input` gets the gradient."""
    return _fmax(input, other, out=out)


@pointwise(
    meaningless=Kind.COMPLEX,
    widen_rules=False,
    input=lambda grad, input, other: _where((input <= other) | other.isnan(), grad, 0),
    other=lambda grad, input, other: _where((input <= other) | other.isnan(), 0, grad),
)
def _fmin(xp: Any, input: Array, other: Array) -> Array:
    return xp.fmin(input, other)


@op(FUNCTION, OUT, METHOD)
def fmin(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """The smaller of each pair, passing over NaN. In a tie, `input` gets the gradient."""
    return _fmin(input, other, out=out)


def checked_bounds(name: str, input: Tensor, out: Out, *bounds: Operand) -> Sequence[Operand]:
    """Either all tensors or all numbers. Beside a number, a 0-d tensor counts as one."""
    if out is None and input.dtype.is_floating_point and all(map(is_modest, bounds)):
        return bounds
    if all(isinstance(bound, Tensor) for bound in bounds):
        return bounds
    numbers = [as_number(name, bound) for bound in bounds]
    dtype = common_dtype((input, *numbers))
    if dtype is dtypes.bool:
        raise NotImplementedError(f"{name} is not defined for {dtype}")
    _check_numbers(name, dtype, *numbers)
    require_out_dtype(name, out, dtype)
    return numbers


@pointwise(
    widen_rules=False,
    refuses=[Kind.COMPLEX],
    input=lambda grad, input, min: _where(input >= min, grad, 0),
    min=lambda grad, input, min: _where(input < min, grad, 0),
)
def _clamp_min(xp: Any, input: Array, min: Array) -> Array:
    return xp.maximum(min, input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def clamp_min(input: Tensor, min: Operand, *, out: Out = None) -> Tensor:
    """Raise the elements below `min` to it."""
    return _clamp_min(input, *checked_bounds("clamp_min", input, out, min), out=out)


@pointwise(
    widen_rules=False,
    refuses=[Kind.COMPLEX],
    input=lambda grad, input, max: _where(input <= max, grad, 0),
    max=lambda grad, input, max: _where(input > max, grad, 0),
)
def _clamp_max(xp: Any, input: Array, max: Array) -> Array:
    return xp.minimum(max, input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def clamp_max(input: Tensor, max: Operand, *, out: Out = None) -> Tensor:
    """Lower the elements above `max` to it."""
    return _clamp_max(input, *checked_bounds("clamp_max", input, out, max), out=out)


@pointwise(
    widen_rules=False,
    refuses=[Kind.BOOL, Kind.COMPLEX],
    input=lambda grad, input, min, max: _where((input >= min) & (input <= max), grad, 0),
    min=lambda grad, input, min, max: _where((input < min) & (min < max), grad, 0),
    max=lambda grad, input, min, max: _where((input > max) | (max < min), grad, 0),
)
def _clamp(xp: Any, input: Array, min: Array, max: Array) -> Array:
    return xp.minimum(max, xp.maximum(min, input))


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["clip"])
def clamp(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Out = None
) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins.

    >>> torch.tensor([-2, 0, 5]).clamp(-1, 2.5)
    tensor([-1.0000,  0.0000,  2.5000])
    """
    if min is not None and max is not None:
        return _clamp(input, *checked_bounds("clamp", input, out, min, max), out=out)
    if min is not None:
        return clamp_min(input, min, out=out)
    if max is not None:
        return clamp_max(input, max, out=out)
    raise RuntimeError("clamp: min and max are both None; give at least one")
