"""Makes `formulas` run on vectors, with an `exp` and an `expm1` that are right to about an ulp."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

from numba.extending import overload

from reference_impl.backends import formulas
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.simd import VECTOR, Vector, power_of_two
from reference_impl.backends.formulas import where

_LOG2_E = math.log2(math.e)
# The first part has so few bits that its product with any exponent is exact.
_LN2_HIGH = 355 / 512
_LN2_LOW = math.log(2) - _LN2_HIGH
# Adding this pushes the fraction out of a float32.
_ROUNDER = 1.5 * 2**23


@jitable
def _split(x: Vector) -> tuple[Vector, Vector, Vector]:
    """Two powers of two and a small rest, with exp(x) = first * second * (1 + rest).

    One power would not reach the subnormal results, nor the largest finite ones.
    """
    x = where(x > 90.0, 90.0, x)
    x = where(x < -105.0, -105.0, x)
    exponent = (x * _LOG2_E + _ROUNDER) - _ROUNDER
    half = (exponent * 0.5 + _ROUNDER) - _ROUNDER
    r = (x - exponent * _LN2_HIGH) - exponent * _LN2_LOW
    series = 1 / 120 + r * (1 / 720 + r * (1 / 5040))
    series = 1 / 2 + r * (1 / 6 + r * (1 / 24 + r * series))
    return power_of_two(half), power_of_two(exponent - half), r + r * r * series


def _exp(x: Vector) -> Vector:
    first, second, rest = _split(x)
    return (first + first * rest) * second


def _expm1(x: Vector) -> Vector:
    first, second, rest = _split(x)
    scale = first * second
    result = where(x > 20.0, (first + first * rest) * second, scale * rest + (scale - 1.0))
    return where(x == 0.0, x, result)


def _supply(function: Callable[..., Any], implementation: Callable[..., Any]) -> None:
    def choose(x: Vector) -> Any:
        return implementation if x == VECTOR else None

    overload(function, strict=False, jit_options={"forceinline": True})(choose)


_supply(math.exp, _exp)
_supply(math.expm1, _expm1)
for _, _formula in inspect.getmembers(formulas, inspect.isfunction):
    if _formula is not where:
        jitable(_formula)
