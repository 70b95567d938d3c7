"""Conversions between float32 and the bits of the 16-bit floats, which numba has no types for."""

from __future__ import annotations

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import operation

_bits = operation(types.uint32, types.float32)(lambda build, x: build.bitcast(x, ir.IntType(32)))
_float = operation(types.float32, types.uint32)(lambda build, x: build.bitcast(x, ir.FloatType()))

_HALF_SIGN, _HALF_INFINITY, _HALF_NAN, _HALF_NORMAL = 0x8000, 0x7C00, 0x7E00, 0x0400
_INFINITY, _BRAIN_NAN = 0x7F800000, 0x7FC0
_HALF_SHIFT = 13  # the bits of the fraction that a float16 lacks
_REBIAS = (127 - 15) << 23


@jitable
def _rounded(bits: int, dropped: int) -> int:
    """Without its last bits. A tie goes to the even neighbour."""
    return (bits + (1 << dropped - 1) - 1 + (bits >> dropped & 1)) >> dropped


@jitable
def _to_bfloat16(value: float) -> int:
    return _rounded(_bits(value), 16) if value == value else _BRAIN_NAN


@jitable
def _from_bfloat16(bits: int) -> float:
    return _float(bits << 16)


@jitable
def _to_float16(value: float) -> int:
    size = abs(value)
    normal = min(_rounded(_bits(size) - _REBIAS, _HALF_SHIFT), _HALF_INFINITY)
    # Above one half, float32 has the spacing of a subnormal float16, so the addition rounds.
    subnormal = np.int64(_bits(size + np.float32(0.5))) - np.int64(_bits(0.5))
    magnitude = subnormal if size < np.float32(2.0**-14) else normal
    return (magnitude if value == value else _HALF_NAN) | _bits(value) >> 16 & _HALF_SIGN


@jitable
def _from_float16(bits: int) -> np.float32:
    magnitude = bits & ~_HALF_SIGN
    shifted = magnitude << _HALF_SHIFT
    normal = _float(shifted + _REBIAS if magnitude < _HALF_INFINITY else shifted | _INFINITY)
    size = normal if magnitude >= _HALF_NORMAL else np.float32(magnitude) * np.float32(2.0**-24)
    return -size if bits & _HALF_SIGN else size


CONVERSIONS = {
    ("float32", "bfloat16"): _to_bfloat16,
    ("bfloat16", "float32"): _from_bfloat16,
    ("float32", "float16"): _to_float16,
    ("float16", "float32"): _from_float16,
}
"""By the names of the given and the wanted dtype."""


def stored_as(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The type in which a kernel finds such elements."""
    return np.dtype(np.uint16) if dtype.name in ("float16", "bfloat16") else dtype
