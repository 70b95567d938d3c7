"""Makes `formulas` run on vectors, with an `exp` and an `expm1` that are right to about an ulp."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.extending import overload
from numpy.polynomial import Chebyshev, Polynomial

from reference_impl.backends import formulas
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import call_llvm, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import FLOAT_LANES, INT_LANES, VECTOR, Vector
from reference_impl.backends.formulas import where

_LOG2_E = math.log2(math.e)
# The first part has so few bits that its product with any exponent is exact.
_LN2_HIGH = 355 / 512
_LN2_LOW = math.log(2) - _LN2_HIGH
# Adding this pushes the fraction out of a float32.
_ROUNDER = 1.5 * 2**23
# Below this, expm1(x) rounds to x, whose last bit or sign would not survive being halved.
_NEGLIGIBLE = 2.0**-25


def _series() -> list[float]:
    """A polynomial close to (exp(r) - 1 - r) / r ** 2, for r within half of ln(2)."""
    taylor = Polynomial([1 / math.factorial(power) for power in range(2, 14)])
    reach = math.log(2) / 2
    best = Chebyshev.interpolate(taylor, 4, domain=[-reach, reach])
    return [float(factor) for factor in best.convert(kind=Polynomial).coef]


_C0, _C1, _C2, _C3, _C4 = _series()


@operation(VECTOR, VECTOR, VECTOR)
def _ldexp(builder: Any, value: Any, exponent: Any) -> Any:
    """value * 2 ** exponent, for whole exponents up to twice as large as a float32's."""
    if LANES == 16:
        every_lane, usual_rounding = ir.IntType(16)(-1), ir.IntType(32)(4)
        arguments = value, exponent, value, every_lane, usual_rounding
        return call_llvm(builder, "llvm.x86.avx512.mask.scalef.ps.512", FLOAT_LANES, *arguments)
    # Adding 2 ** 23 moves a whole number into the low bits. Each half then becomes a power of two.
    doubly_biased = builder.fadd(exponent, FLOAT_LANES([2.0**23 + 2 * 127] * LANES))
    bits = builder.and_(builder.bitcast(doubly_biased, INT_LANES), INT_LANES([511] * LANES))
    half = builder.lshr(bits, INT_LANES([1] * LANES))
    for part in half, builder.sub(bits, half):
        power = builder.bitcast(builder.shl(part, INT_LANES([23] * LANES)), FLOAT_LANES)
        value = builder.fmul(value, power)
    return value


@jitable
def _reduce(x: Vector) -> tuple[Vector, Vector]:
    """A whole exponent and a small r, with exp(x) = 2 ** exponent * exp(r)."""
    x = where(x > 88.75, 88.75, x)
    x = where(x < -105.0, -105.0, x)
    exponent = (x * _LOG2_E + _ROUNDER) - _ROUNDER
    return exponent, (x - exponent * _LN2_HIGH) - exponent * _LN2_LOW


@jitable
def _higher_terms(r: Vector) -> Vector:
    return (_C0 + r * _C1) + r * r * (_C2 + r * _C3 + r * r * _C4)


def _exp(x: Vector) -> Vector:
    exponent, r = _reduce(x)
    return _ldexp((1.0 + r) + r * r * _higher_terms(r), exponent)


def _expm1(x: Vector) -> Vector:
    exponent, r = _reduce(x)
    half_scale = _ldexp(0.5, exponent)  # The whole scale overflows sooner than the result.
    half = half_scale * (r + r * r * _higher_terms(r)) + (half_scale - 0.5)
    return where(abs(x) < _NEGLIGIBLE, x, half + half)


def _supply(function: Callable[..., Any], implementation: Callable[..., Any]) -> None:
    def choose(x: Vector) -> Any:
        return implementation if x == VECTOR else None

    overload(function, strict=False, jit_options={"forceinline": True})(choose)


_supply(math.exp, _exp)
_supply(math.expm1, _expm1)
for _, _formula in inspect.getmembers(formulas, inspect.isfunction):
    if _formula is not where:
        jitable(_formula)
