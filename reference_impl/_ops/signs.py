"""Magnitudes and signs."""

from __future__ import annotations

from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.pointwise import Promotion, no_slope, pointwise, require_out_dtype
from reference_impl._executors.writes import InPlace, Out
from reference_impl._ops.arithmetic import conj
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array


@pointwise(Promotion.TO_REAL, refuses=[Kind.BOOL], input=lambda grad, input: grad * sgn(input))
def _abs(xp: Any, input: Array) -> Array:
    return xp.abs(input)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION, operator="abs")
@op(FUNCTION, OUT, METHOD, INPLACE, name="absolute")
def abs(input: Tensor, *, out: Out = None) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    if out is not None and not input.dtype.is_complex:
        require_out_dtype("abs", out, input.dtype)
    elif type(out) is InPlace:
        raise RuntimeError(f"abs_: the real result cannot replace a tensor of {input.dtype}")
    return _abs(input, out=out)


@pointwise(refuses=[Kind.COMPLEX], input=no_slope)
def _sign(xp: Any, input: Array) -> Array:
    if input.dtype.kind != "f":
        return input if input.dtype.kind == "b" else xp.sign(input)
    return xp.where(xp.isnan(input), 0, xp.sign(input))


@op(FUNCTION, OUT, METHOD, INPLACE)
def sign(input: Tensor, *, out: Out = None) -> Tensor:
    """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
    return _sign(input, out=out)


def _sgn_gradient(grad: Tensor, input: Tensor, result: Tensor) -> Tensor:
    return where(input == 0, 0, (grad - result * result * conj(grad)) / (2 * abs(input)))


@pointwise(input=_sgn_gradient)
def _sgn(xp: Any, input: Array) -> Array:
    return xp.where(input == 0, 0, input / xp.abs(input))


@op(FUNCTION, OUT, METHOD, INPLACE)
def sgn(input: Tensor, *, out: Out = None) -> Tensor:
    """`sign`, extended to complex elements as `input / |input|`."""
    return (_sgn if input.dtype.is_complex else _sign)(input, out=out)
