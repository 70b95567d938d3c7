"""Functions that CuPy computes less exactly than NumPy, built from those that it gets right."""

from __future__ import annotations

from typing import Any

import cupy

from reference_impl.backends.kernels import Array


def fmod(a: Array, b: Array) -> Array:
    """CuPy takes integers through float64, which loses the low bits of large ones."""
    if a.dtype.kind == "f" or a.dtype.itemsize < 8:
        return cupy.fmod(a, b)
    rest = cupy.subtract(a, cupy.floor_divide(a, b) * b)
    return cupy.where((rest != 0) & ((rest < 0) != cupy.less(a, 0)), rest - b, rest)


def floor_divide(a: Array, b: Array) -> Array:
    """CuPy rounds the quotient before it takes the floor, and so makes 1 // 0.1 ten, not nine."""
    if a.dtype.kind != "f":
        return cupy.floor_divide(a, b)
    rest, plain = cupy.fmod(a, b), cupy.true_divide(a, b)
    quotient = (a - rest) / b
    quotient = cupy.where((rest != 0) & ((rest < 0) != cupy.less(b, 0)), quotient - 1, quotient)
    whole = cupy.floor(quotient)
    whole = cupy.where(quotient - whole > 0.5, whole + 1, whole)
    whole = cupy.where(quotient == 0, cupy.copysign(quotient, plain), whole)
    return cupy.where(cupy.equal(b, 0), plain, whole)


def true_divide(a: Any, b: Array) -> Array:
    """For complex numbers, Smith's method. CuPy's gives NaN for a zero or infinite divisor."""
    if b.dtype.kind != "c":
        return cupy.true_divide(a, b)
    a, b = (x if isinstance(x, cupy.ndarray) else cupy.full((), x, b.dtype) for x in (a, b))
    is_flat = cupy.abs(b.real) >= cupy.abs(b.imag)
    major, minor = cupy.where(is_flat, b.real, b.imag), cupy.where(is_flat, b.imag, b.real)
    ratio = minor / major
    scale = 1 / (major + minor * ratio)
    real = cupy.where(is_flat, a.real + a.imag * ratio, a.real * ratio + a.imag) * scale
    imag = cupy.where(is_flat, a.imag - a.real * ratio, a.imag * ratio - a.real) * scale
    zero = cupy.abs(major)
    real = cupy.where(b == 0, a.real / zero, real)
    return _complex(real, cupy.where(b == 0, a.imag / zero, imag), b.dtype)


def expm1(z: Array) -> Array:
    """For complex numbers, CuPy subtracts one from the exponential, which loses small ones."""
    if z.dtype.kind != "c":
        return cupy.expm1(z)
    half_sine = cupy.sin(z.imag / 2)
    real = cupy.expm1(z.real) * cupy.cos(z.imag) - 2 * half_sine * half_sine
    return _complex(real, cupy.exp(z.real) * cupy.sin(z.imag), z.dtype)


def left_shift(a: Array, b: Array) -> Array:
    """A GPU reads only the low 32 bits of the distance."""
    return cupy.where(_is_within_width(b), cupy.left_shift(a, b), b.dtype.type(0))


def right_shift(a: Array, b: Array) -> Array:
    """As above. A shift by too much leaves only the sign."""
    sign = cupy.negative(cupy.less(a, 0).astype(b.dtype))
    return cupy.where(_is_within_width(b), cupy.right_shift(a, b), sign)


def _is_within_width(distance: Array) -> Array:
    return cupy.greater_equal(distance, 0) & cupy.less(distance, 8 * distance.dtype.itemsize)


def _complex(real: Array, imag: Array, dtype: Any) -> Array:
    result = cupy.empty(real.shape, dtype)
    result.real, result.imag = real, imag
    return result


MENDED = {
    "fmod": fmod,
    "floor_divide": floor_divide,
    "true_divide": true_divide,
    "expm1": expm1,
    "left_shift": left_shift,
    "right_shift": right_shift,
    # CuPy's selections do not put NaN last, and its sorts do.
    "partition": lambda array, kth: cupy.sort(array),
    "argpartition": lambda array, kth: cupy.argsort(array),
}
