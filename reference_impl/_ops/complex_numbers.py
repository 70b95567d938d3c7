"""Making complex numbers from their parts, and finding their angles."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes, shapes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, INPLACE, INPLACE_FUNCTION, METHOD, OUT, op
from reference_impl._executors.operands import require_out_dtype, require_same_dtype
from reference_impl._executors.pointwise import Promotion, no_slope, pointwise
from reference_impl._executors.writes import InPlace, Out
from reference_impl._ops.selection import where
from reference_impl.backends.kernels import Array


def from_parts(xp: Any, real: Array, imag: Array) -> Array:
    """`real + 1j * imag`, without the product that makes NaN of an infinite part."""
    dtype = dtypes.ALL[real.dtype].to_complex()
    result = xp.empty(shapes.broadcast("complex", real.shape, imag.shape), dtype._numpy)
    result.real, result.imag = real, imag
    return result


def _check_parts(name: str, first: Tensor, second: Tensor, out: Out) -> None:
    require_same_dtype(name, first, second)
    if not first.dtype.is_floating_point or first.dtype is dtypes.bfloat16:
        raise RuntimeError(f"{name}: no complex dtype has parts of {first.dtype}")
    require_out_dtype(name, out, first.dtype.to_complex())


@pointwise(Promotion.TO_COMPLEX, real=lambda grad: grad.real, imag=lambda grad: grad.imag)
def _complex(xp: Any, real: Array, imag: Array) -> Array:
    return from_parts(xp, real, imag)


@op(FUNCTION, OUT, name="complex")
def cartesian(real: Tensor, imag: Tensor, *, out: Out = None) -> Tensor:
    """The complex numbers with these real and imaginary parts."""
    _check_parts("complex", real, imag, out)
    return _complex(real, imag, out=out)


@pointwise(
    Promotion.TO_COMPLEX,
    abs=lambda grad, result: (grad.conj() * result.sgn()).real,
    angle=lambda grad, result: (grad.conj() * (result * 1j)).real,
)
def _polar(xp: Any, abs: Array, angle: Array) -> Array:
    return from_parts(xp, abs * xp.cos(angle), abs * xp.sin(angle))


@op(FUNCTION, OUT)
def polar(abs: Tensor, angle: Tensor, *, out: Out = None) -> Tensor:
    """The complex numbers at these distances from zero, and these angles in radians."""
    _check_parts("polar", abs, angle, out)
    return _polar(abs, angle, out=out)


@pointwise(Promotion.TO_FLOAT, input=no_slope)
def _angle(xp: Any, input: Array) -> Array:
    half_turns = (input < 0).astype(input.dtype)
    return xp.where(xp.isnan(input), input, half_turns * math.pi)


@pointwise(
    Promotion.TO_REAL,
    input=lambda grad, input: where(input == 0, 0, grad * input / input.abs().square() * 1j),
)
def _complex_angle(xp: Any, input: Array) -> Array:
    return xp.arctan2(input.imag, input.real)


@op(FUNCTION, OUT, METHOD)
def angle(input: Tensor, *, out: Out = None) -> Tensor:
    """The angle from the positive real axis, in radians. That of a real -0 is zero."""
    return (_complex_angle if input.dtype.is_complex else _angle)(input, out=out)


@pointwise(input=lambda grad: conj_physical(grad))
def _conj_physical(xp: Any, input: Array) -> Array:
    return xp.conj(input) if input.dtype.kind == "c" else input


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def conj_physical(input: Tensor, *, out: Out = None) -> Tensor:
    """The complex conjugate in new memory, or a real tensor itself."""
    if not input.dtype.is_complex and (out is None or type(out) is InPlace):
        return input
    return _conj_physical(input, out=out)
