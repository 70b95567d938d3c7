"""Checks that single pointwise ops make on their operands, beyond those of the executor."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.promotion import as_number, kind_of
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.writes import Out

NOT_FLOAT = (Kind.BOOL, Kind.INTEGER, Kind.COMPLEX)
NOT_INTEGER = (Kind.BOOL, Kind.FLOAT, Kind.COMPLEX)


def refuse_kind(op: str, kind: Kind, *operands: Operand) -> None:
    """Refuse operands on which the op has no meaning, as opposed to no implementation."""
    for operand in operands:
        if kind_of(operand) is kind:
            raise RuntimeError(f"{op} has no meaning for {kind.name.lower()} operands")


def require_one_tensor(op: str, input: Operand, other: Operand) -> None:
    """Refuse two numbers, for an op in which either one may be a number."""
    if not (isinstance(input, Tensor) or isinstance(other, Tensor)):
        raise TypeError(f"{op}: expected at least one Tensor, but got {input!r} and {other!r}")


def require_out_dtype(op: str, out: Out, dtype: DType) -> None:
    """Refuse an `out` of another dtype, for an op that converts none of its results."""
    if isinstance(out, Tensor) and out.dtype is not dtype:
        raise RuntimeError(f"{op}: a result of {dtype} cannot go to an out of {out.dtype}")


def require_same_dtype(op: str, input: Tensor, other: Tensor) -> None:
    """Refuse mixed dtypes, for an op that does not promote."""
    if input.dtype is not other.dtype:
        raise RuntimeError(f"{op}: the dtypes {input.dtype} and {other.dtype} differ")


def real_number(op: str, value: Any) -> float:
    """A setting that must be a real number."""
    if type(value) is float:
        return value
    return float(checked_scalar(op, as_number(op, value), dtypes.float64))
