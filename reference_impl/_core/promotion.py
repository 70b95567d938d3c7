"""Which dtype the result of mixed operands has."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.tensor import Number, Operand, Tensor

NUMBER_KINDS = {bool: Kind.BOOL, int: Kind.INTEGER, float: Kind.FLOAT, complex: Kind.COMPLEX}
_UNPROMOTED = (dtypes.uint16, dtypes.uint32, dtypes.uint64)


def as_number(op: str, value: Any) -> Number:
    """A scalar argument as a plain Python number. NumPy scalars and 0-d tensors count."""
    if type(value) in NUMBER_KINDS:
        return value
    if isinstance(value, Tensor) and value.ndim == 0 and not value.requires_grad:
        return value.item()
    if isinstance(value, np.number | np.bool_):
        return value.item()
    for number_type in NUMBER_KINDS:
        if isinstance(value, number_type):
            return number_type(value)
    raise TypeError(f"{op}: expected a number, but got {type(value).__name__}")


def kind_of(operand: Operand) -> Kind:
    """The category of a tensor's dtype or of a number."""
    if isinstance(operand, Tensor):
        return operand.dtype._kind
    return NUMBER_KINDS[type(as_number("result_type", operand))]


@cache
def promote_types(type1: DType, type2: DType) -> DType:
    """The smallest dtype that stands for both.

    >>> promote_types(dtypes.uint8, dtypes.int8), promote_types(dtypes.int64, dtypes.float16)
    (torch.int16, torch.float16)
    """
    low, high = sorted((type1, type2), key=lambda dtype: dtype._kind)
    if low is high:
        return high
    if not high.is_floating_point and (low in _UNPROMOTED or high in _UNPROMOTED):
        raise RuntimeError(f"{type1} and {type2} have no common dtype; convert one of them")
    if low._kind < Kind.FLOAT <= high._kind:
        return high
    return dtypes.ALL[np.promote_types(dtypes.widened(low)._numpy, dtypes.widened(high)._numpy)]


def can_cast(from_: DType, to: DType) -> bool:
    """Whether a result may be written into a tensor of dtype `to`."""
    return from_._kind <= to._kind


def common_dtype(operands: Iterable[Operand]) -> DType:
    """The dtype that operands are brought to.

    Tensors with dimensions outrank 0-d tensors, which outrank numbers. A lower rank counts only
    where it is of a higher kind.
    """
    ranks: list[DType | None] = [None, None, None]
    for operand in operands:
        if isinstance(operand, Tensor):
            rank, dtype = (2 if operand.ndim else 1), operand.dtype
        else:
            rank, dtype = 0, dtypes.of_kind(kind_of(operand))
        ranks[rank] = promote_types(ranks[rank] or dtype, dtype)
    result, *higher = (dtype for dtype in ranks if dtype is not None)
    for dtype in higher:
        if dtype._kind >= result._kind:
            result = dtype
        elif dtype.is_floating_point:
            result = dtype.to_complex()
    return result


def result_type(
    *operands: Operand,
    tensor: Tensor | None = None,
    other: Operand | None = None,
    scalar: Number | None = None,
    scalar1: Number | None = None,
    scalar2: Number | None = None,
) -> DType:
    """The dtype of the sum of two tensors or numbers. Each overload has its own names for them."""
    operands += tuple(x for x in (tensor, other, scalar, scalar1, scalar2) if x is not None)
    if len(operands) != 2:
        raise TypeError(f"result_type: expected two operands, but got {len(operands)}")
    return common_dtype(operands)
