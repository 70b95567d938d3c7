"""Bessel functions, at the far end where CuPy's depart from SciPy's."""

from __future__ import annotations

import math
from functools import partial

import cupy
from cupyx.scipy import special

from reference_impl.backends.kernels import Array

_FAR = 500.0  # float64 still holds the exponential here, and the series is already exact
_TERMS = 6


def _oscillating(name: str, x: Array) -> Array:
    """CuPy's vanish at infinity, where SciPy's have no value."""
    return cupy.where(cupy.isinf(x), math.nan, getattr(special, name)(x))


def _scaled_k(order: int, x: Array) -> Array:
    """CuPy multiplies by the exponential, which overflows. Far out, this uses Hankel's series."""
    wide = x.astype(cupy.float64)
    series = term = cupy.ones_like(wide)
    for k in range(1, _TERMS + 1):
        term = term * (4 * order**2 - (2 * k - 1) ** 2) / (8 * k * wide)
        series = series + term
    far, near = cupy.sqrt(math.pi / 2 / wide) * series, getattr(special, f"k{order}e")(wide)
    return cupy.where(wide > _FAR, far, near).astype(x.dtype)


MENDED = {name: partial(_oscillating, name) for name in ("j0", "j1", "y0", "y1")}
MENDED |= {"k0e": partial(_scaled_k, 0), "k1e": partial(_scaled_k, 1)}
