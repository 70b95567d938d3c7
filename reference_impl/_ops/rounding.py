"""Rounding to whole numbers and to decimal places."""

from __future__ import annotations

from typing import Any

from reference_impl._core import shapes
from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    SPECIAL,
    op,
)
from reference_impl._executors.pointwise import NOT_FLOAT, no_slope, pointwise
from reference_impl._executors.writes import Out
from reference_impl.backends.kernels import Array

_UNROUNDABLE = (Kind.BOOL, Kind.COMPLEX)


@pointwise(refuses=_UNROUNDABLE, input=no_slope)
def _ceil(xp: Any, input: Array) -> Array:
    return xp.ceil(input) if input.dtype.kind == "f" else input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def ceil(input: Tensor, *, out: Out = None) -> Tensor:
    """Round up."""
    return _ceil(input, out=out)


@pointwise(refuses=_UNROUNDABLE, input=no_slope)
def _floor(xp: Any, input: Array) -> Array:
    return xp.floor(input) if input.dtype.kind == "f" else input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def floor(input: Tensor, *, out: Out = None) -> Tensor:
    """Round down."""
    return _floor(input, out=out)


@pointwise(refuses=_UNROUNDABLE, input=no_slope)
def _trunc(xp: Any, input: Array) -> Array:
    return xp.trunc(input) if input.dtype.kind == "f" else input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, aliases=["fix"])
def trunc(input: Tensor, *, out: Out = None) -> Tensor:
    """Round toward zero."""
    return _trunc(input, out=out)


@pointwise(refuses=NOT_FLOAT, input=lambda grad: grad)
def _frac(xp: Any, input: Array) -> Array:
    return input - xp.trunc(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def frac(input: Tensor, *, out: Out = None) -> Tensor:
    """The part after the decimal point, with the element's sign."""
    return _frac(input, out=out)


@pointwise(refuses=_UNROUNDABLE, input=no_slope)
def _round(xp: Any, input: Array) -> Array:
    return xp.rint(input) if input.dtype.kind == "f" else input


@pointwise(refuses=[*_UNROUNDABLE, Kind.INTEGER], input=no_slope)
def _round_decimals(xp: Any, input: Array, decimals: int) -> Array:
    scale = input.dtype.type(f"1e{abs(decimals)}")  # parsed, so that it overflows to infinity
    if decimals < 0:
        return xp.rint(input / scale) * scale
    return xp.rint(input * scale) / scale


@op(FUNCTION, SPECIAL, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def round(input: Tensor, *, decimals: int = 0, out: Out = None) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one.

    >>> torch.tensor([0.5, 1.5, 2.5]).round()
    tensor([0., 2., 2.])
    """
    if type(decimals) is not int:
        decimals = shapes.as_int("round", decimals)
    if decimals == 0:
        return _round(input, out=out)
    return _round_decimals(input, decimals=decimals, out=out)
