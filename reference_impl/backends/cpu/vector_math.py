"""Makes `formulas` run on vectors, with elementary functions that are right to a few ulps."""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable
from math import copysign, exp, floor, inf, log, log1p, nan, pi, sqrt, trunc
from typing import Any, TypeVar

from numba.extending import overload
from numpy.polynomial import Polynomial

from reference_impl.backends import formulas
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.simd import VECTOR, WIDE_VECTOR, Vector
from reference_impl.backends.cpu.vector_parts import (
    any_lane,
    frexp,
    ldexp,
    library_cos,
    library_fmod,
    library_sin,
    narrow,
    odd_terms,
    polynomial,
    widen,
)
from reference_impl.backends.formulas import where

F = TypeVar("F", bound=Callable[..., Any])

_LN2 = log(2)
# Each first part has so few bits that its product with any whole number that it meets is exact.
_LN2_HIGH = 355 / 512
_LN2_LOW = _LN2 - _LN2_HIGH
_QUARTER_TURN_HIGH = floor(pi / 2 * 2**29) / 2**29
_QUARTER_TURN_LOW = (pi / 2 - _QUARTER_TURN_HIGH) + math.cos(pi / 2)  # with what float64 lacks

# Adding one of these pushes the fraction out of a float32, or out of a float64.
_ROUNDER, _WIDE_ROUNDER = 1.5 * 2**23, 1.5 * 2**52
_LARGEST_COUNT = 2.0**23  # up to which a float32 counts in halves
_SMALLEST_NORMAL = 2.0**-126
_NEGLIGIBLE = 2.0**-25  # beside 1
_HUGE = 1 / _NEGLIGIBLE

_EXP_TAYLOR = Polynomial([1 / math.factorial(power) for power in range(2, 14)])
_exp_terms = polynomial(_EXP_TAYLOR, -_LN2 / 2, _LN2 / 2, 4)
_log_terms = polynomial(lambda f: (log1p(f) - f) / f**2, sqrt(0.5) - 1, sqrt(2) - 1, 8)
_wide_atanh_terms = odd_terms(math.atanh, (sqrt(2) - 1) / (sqrt(2) + 1), 3, WIDE_VECTOR)
_sin_terms = odd_terms(math.sin, pi / 4, 2)
_cos_terms = polynomial(lambda z: (math.cos(sqrt(z)) - 1) / z, 0, (pi / 4) ** 2, 3)
_asin_terms = odd_terms(math.asin, 0.5, 4)
_atan_terms = odd_terms(math.atan, 1, 8)
_sinh_terms = odd_terms(math.sinh, 1, 2)
_erf_factor = polynomial(lambda z: math.erf(sqrt(z)) / sqrt(z), 0, 1, 6)


def _supplies(function: Callable[..., Any]) -> Callable[[F], F]:
    """Decorates what compiled code is to run when it calls `function` on vectors."""

    def register(implementation: F) -> F:
        def choose(*kinds: Any) -> Any:
            return implementation if VECTOR in kinds else None

        overload(function, strict=False, jit_options={"forceinline": True})(choose)
        return implementation

    return register


@jitable
def _limited(x: Vector, low: float, high: float) -> Vector:
    """NaN passes through."""
    x = where(x > high, high, x)
    return where(x < low, low, x)


@jitable
def _reduce(x: Vector) -> tuple[Vector, Vector]:
    """A whole exponent and a small r, with exp(x) = 2 ** exponent * exp(r)."""
    x = _limited(x, -105.0, 90.0)
    exponent = (x * (1 / _LN2) + _ROUNDER) - _ROUNDER
    return exponent, (x - exponent * _LN2_HIGH) - exponent * _LN2_LOW


@jitable
def _scaled_exp(r: Vector, exponent: Vector) -> Vector:
    return ldexp(1.0 + r * (1.0 + r * _exp_terms(r)), exponent)


@_supplies(math.exp)
def _exp(x: Vector) -> Vector:
    exponent, r = _reduce(x)
    return _scaled_exp(r, exponent)


@_supplies(math.expm1)
def _expm1(x: Vector) -> Vector:
    exponent, r = _reduce(where(x > 88.75, 88.75, x))
    half_scale = ldexp(0.5, exponent)  # The whole scale overflows sooner than the result.
    half = half_scale * (r + r * r * _exp_terms(r)) + (half_scale - 0.5)
    # The last bit or the sign of a tiny x would not survive being halved.
    return where(abs(x) < _NEGLIGIBLE, x, half + half)


@jitable
def _split(x: Vector) -> tuple[Vector, Vector]:
    """A mantissa near 1 and an exponent. For 0, infinity and NaN, the exponent is the logarithm."""
    is_subnormal = x < _SMALLEST_NORMAL
    mantissa, exponent = frexp(where(is_subnormal, x * 2.0**23, x))
    exponent = where(is_subnormal, exponent - 23.0, exponent)
    return mantissa, where(x == 0.0, -inf, where(x < inf, exponent, x))


@_supplies(math.log)
def _log(x: Vector) -> Vector:
    mantissa, exponent = _split(x)
    f = mantissa - 1.0
    return where(x < 0.0, nan, exponent * _LN2 + (f + f * f * _log_terms(f)))


@_supplies(math.log1p)
def _log1p(x: Vector) -> Vector:
    total = 1.0 + x
    lost = where((total > 0.0) & (total < inf), (x - (total - 1.0)) / total, 0.0)
    return where(total == 1.0, x, log(total) + lost)


@jitable
def _positive_power(base: Vector, exponent: Vector) -> Vector:
    """The exponent magnifies the error of the base's logarithm, so that is taken in float64."""
    mantissa, octaves = _split(base)
    ratio = (widen(mantissa) - 1.0) / (widen(mantissa) + 1.0)
    square = ratio * ratio
    log2 = widen(octaves) + (ratio + ratio * square * _wide_atanh_terms(square)) * (2 / _LN2)
    wanted = widen(exponent) * log2
    whole = round(_limited(narrow(wanted), -160.0, 160.0))
    return _scaled_exp(_limited(narrow((wanted - widen(whole)) * _LN2), -1.0, 1.0), whole)


@_supplies(math.pow)
def _pow(base: Vector, exponent: Vector) -> Vector:
    is_one = (exponent == 0.0) | (base == 1.0) | ((base == -1.0) & (abs(exponent) == inf))
    power = _positive_power(abs(base), exponent)
    is_odd = abs(exponent) - 2.0 * floor(abs(exponent) * 0.5) == 1.0
    is_complex = (base < 0.0) & (base > -inf) & (floor(exponent) != exponent)
    return where(is_one, 1.0, where(is_complex, nan, where(is_odd, copysign(power, base), power)))


@_supplies(math.fmod)
def _fmod(a: Vector, b: Vector) -> Vector:
    quotient = trunc(abs(a) / abs(b))
    if any_lane(quotient > _LARGEST_COUNT):
        return library_fmod(a, b)
    rest = narrow(widen(abs(a)) - widen(quotient) * widen(abs(b)))
    rest = where(rest < 0.0, rest + abs(b), rest)  # The division may have rounded up.
    return where(abs(a) < abs(b), a, copysign(rest, a))


@jitable
def _sine(x: Vector, quarter_turns: float) -> Vector:
    """The sine of an angle that is some whole quarter turns larger than x."""
    quarters = (widen(x) * (2 / pi) + _WIDE_ROUNDER) - _WIDE_ROUNDER
    r = narrow((widen(x) - quarters * _QUARTER_TURN_HIGH) - quarters * _QUARTER_TURN_LOW)
    square = r * r
    turns = (narrow(quarters) + quarter_turns) * 0.25
    phase = turns - floor(turns)
    sine, cosine = r * (1.0 + square * _sin_terms(square)), 1.0 + square * _cos_terms(square)
    value = where(abs(phase - 0.5) == 0.25, cosine, sine)
    return where(phase < 0.5, value, -value)


@_supplies(math.sin)
def _sin(x: Vector) -> Vector:
    return library_sin(x) if any_lane(abs(x) > _LARGEST_COUNT) else _sine(x, 0.0)


@_supplies(math.cos)
def _cos(x: Vector) -> Vector:
    return library_cos(x) if any_lane(abs(x) > _LARGEST_COUNT) else _sine(x, 1.0)


@jitable
def _small_arc(size: Vector) -> Vector:
    """asin(size) up to one half, and acos(size) above."""
    is_large = size > 0.5
    square = where(is_large, 0.5 - 0.5 * size, size * size)
    side = where(is_large, 2.0 * sqrt(square), size)
    return side + side * square * _asin_terms(square)


@_supplies(math.asin)
def _asin(x: Vector) -> Vector:
    arc = _small_arc(abs(x))
    return copysign(where(abs(x) > 0.5, pi / 2 - arc, arc), x)


@_supplies(math.acos)
def _acos(x: Vector) -> Vector:
    arc = _small_arc(abs(x))
    return where(x > 0.5, arc, where(x < -0.5, pi - arc, pi / 2 - copysign(arc, x)))


@_supplies(math.atan)
def _atan(x: Vector) -> Vector:
    is_steep = abs(x) > 1.0
    slope = where(is_steep, 1.0 / abs(x), abs(x))
    square = slope * slope
    arc = slope + slope * square * _atan_terms(square)
    return copysign(where(is_steep, pi / 2 - arc, arc), x)


@jitable
def _half_exp(x: Vector) -> Vector:
    exponent, r = _reduce(x)
    return _scaled_exp(r, exponent - 1.0)


@_supplies(math.sinh)
def _sinh(x: Vector) -> Vector:
    half, square = _half_exp(abs(x)), x * x
    near_zero = x + x * square * _sinh_terms(square)
    return copysign(where(square < 1.0, near_zero, half - 0.25 / half), x)


@_supplies(math.cosh)
def _cosh(x: Vector) -> Vector:
    half = _half_exp(abs(x))
    return half + 0.25 / half


@jitable
def _area(size: Vector, excess: Vector) -> Vector:
    """log1p(excess), for an excess that is twice the size once that is huge, and may overflow."""
    is_huge = size > _HUGE
    return log1p(where(is_huge, size, excess)) + where(is_huge, _LN2, 0.0)


@_supplies(math.asinh)
def _asinh(x: Vector) -> Vector:
    return copysign(_area(abs(x), abs(x) + x * x / (1.0 + sqrt(1.0 + x * x))), x)


@_supplies(math.acosh)
def _acosh(x: Vector) -> Vector:
    return where(x < 1.0, nan, _area(x, (x - 1.0) + sqrt((x - 1.0) * (x + 1.0))))


@_supplies(math.atanh)
def _atanh(x: Vector) -> Vector:
    return copysign(0.5 * log1p(2.0 * abs(x) / (1.0 - abs(x))), x)


def _erfc_over_gaussian(t: float) -> float:
    x = 2.5 / t - 2.5
    return math.erfc(x) * exp(x * x) / t


_erfc_factor = polynomial(_erfc_over_gaussian, 0.2, 1, 8)


@_supplies(math.erfc)
def _erfc(x: Vector) -> Vector:
    """Rounding the square costs the far tail about x ** 2 / 2 ulps, less than rounding x does."""
    t = 2.5 / (2.5 + abs(x))
    tail = exp(-(x * x)) * (t * _erfc_factor(t))
    return where(x < 0.0, 2.0 - tail, tail)


@_supplies(math.erf)
def _erf(x: Vector) -> Vector:
    return where(abs(x) < 1.0, x * _erf_factor(x * x), copysign(1.0 - math.erfc(abs(x)), x))


for _formula in {formula for _, formula in inspect.getmembers(formulas, inspect.isfunction)}:
    if _formula is not where:
        jitable(_formula)
