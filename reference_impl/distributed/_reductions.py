"""The ways to combine one value from each rank."""

from __future__ import annotations

import enum

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType
from reference_impl.backends.kernels import Array


class ReduceOp(enum.Enum):
    """What a reduction computes."""

    SUM = 0
    AVG = 1
    PRODUCT = 2
    MIN = 3
    MAX = 4
    BAND = 5
    BOR = 6
    BXOR = 7


_UFUNCS: dict[ReduceOp, np.ufunc] = {
    ReduceOp.SUM: np.add,
    ReduceOp.AVG: np.add,
    ReduceOp.PRODUCT: np.multiply,
    ReduceOp.MIN: np.minimum,
    ReduceOp.MAX: np.maximum,
    ReduceOp.BAND: np.bitwise_and,
    ReduceOp.BOR: np.bitwise_or,
    ReduceOp.BXOR: np.bitwise_xor,
}


def check_reduction(name: str, op: ReduceOp, dtype: DType) -> None:
    """Refuse a reduction that has no meaning for the dtype."""
    if not isinstance(op, ReduceOp):
        raise TypeError(f"{name}: op must be a ReduceOp, not {op!r}")
    if dtype.is_complex and op not in (ReduceOp.SUM, ReduceOp.AVG):
        raise ValueError(f"{name}: complex tensors take only SUM and AVG, not {op.name}")
    is_bitwise = op in (ReduceOp.BAND, ReduceOp.BOR, ReduceOp.BXOR)
    if is_bitwise if dtype._differentiable else op is ReduceOp.AVG:
        raise RuntimeError(f"{name}: {op.name} is not defined for {dtype}")


def combine(op: ReduceOp, own: Array, others: Array) -> None:
    """Reduce the rows of `others` into the host array `own`. Half precision rounds only once."""
    total = own.astype(dtypes.widened(dtypes.ALL[own.dtype])._numpy, copy=False)
    for row in others:
        _UFUNCS[op](total, row.astype(total.dtype, copy=False), out=total)
    if op is ReduceOp.AVG:
        total /= len(others) + 1
    if total is not own:
        own[...] = total
