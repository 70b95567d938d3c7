"""The elementary functions that `formulas` imports, for vectors and right to a few ulps.

Importing this module also lets any kernel call `math.exp` and `math.log` on a `Vector`.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from math import inf, nan, pi
from typing import Any

from reference_impl.backends.cpu.simd import VECTOR, extend
from reference_impl.backends.cpu.vector_parts import (
    Bundle,
    copysign,
    exponent_of,
    floor,
    ldexp,
    library_cos,
    library_fmod,
    library_sin,
    mantissa_of,
    narrow,
    odd_terms,
    polynomial,
    rarely,
    round,
    sqrt,
    trunc,
    where,
    widen,
)

_LN2, _SQRT2 = math.log(2), math.sqrt(2)
# Each first part has so few bits that its product with any whole number that it meets is exact.
_LN2_HIGH = 355 / 512
_LN2_LOW = _LN2 - _LN2_HIGH
_QUARTER_TURN_HIGH = math.floor(pi / 2 * 2**29) / 2**29
_QUARTER_TURN_LOW = (pi / 2 - _QUARTER_TURN_HIGH) + math.cos(pi / 2)  # with what float64 lacks

# Adding one of these pushes the fraction out of a float32, or out of a float64.
_ROUNDER, _WIDE_ROUNDER = 1.5 * 2**23, 1.5 * 2**52
_LARGEST_COUNT = 2.0**23  # with room to spare, a float32 holds every whole number up to here
_SMALLEST_NORMAL = 2.0**-126
_NEGLIGIBLE = 2.0**-25  # beside 1


def _limited(x: Bundle, low: float, high: float) -> Bundle:
    """NaN passes through."""
    x = where(x > high, high, x)
    return where(x < low, low, x)


def _reduce(x: Bundle, highest: float) -> tuple[Bundle, Bundle]:
    """A small r and a whole exponent, with exp(x) = exp(r) * 2 ** exponent."""
    x = _limited(x, -105.0, highest)
    exponent = (x * (1 / _LN2) + _ROUNDER) - _ROUNDER
    return (x - exponent * _LN2_HIGH) - exponent * _LN2_LOW, exponent


def _exp_terms(r: Bundle) -> Bundle:
    """(exp(r) - 1 - r) / r ** 2."""

    def taylor(x: float) -> float:
        return sum(x**power / math.factorial(power + 2) for power in range(12))

    return polynomial(r, taylor, -_LN2 / 2, _LN2 / 2, 4)


def _scaled_exp(r: Bundle, exponent: Bundle) -> Bundle:
    return ldexp(1.0 + r * (1.0 + r * _exp_terms(r)), exponent)


def exp(x: Bundle) -> Bundle:
    return _scaled_exp(*_reduce(x, 88.75))


def exp2(x: Bundle) -> Bundle:
    x = _limited(x, -152.0, 129.0)
    whole = round(x)
    return _scaled_exp((x - whole) * _LN2, whole)


def expm1(x: Bundle) -> Bundle:
    r, exponent = _reduce(x, 88.75)
    half_scale = ldexp(0.5, exponent)  # The whole scale overflows sooner than the result.
    half = half_scale * (r + r * r * _exp_terms(r)) + (half_scale - 0.5)
    # The last bit or the sign of a tiny x would not survive being halved.
    return where(abs(x) < _NEGLIGIBLE, x, half + half)


def _split(x: Bundle) -> tuple[Bundle, Bundle]:
    """A mantissa near 1 and an exponent. For 0, infinity and NaN, the exponent is the logarithm."""
    is_subnormal = x < _SMALLEST_NORMAL
    normal = where(is_subnormal, x * 2.0**23, x)
    exponent = exponent_of(normal)
    exponent = where(is_subnormal, exponent - 23.0, exponent)
    return mantissa_of(normal), where(x == 0.0, -inf, where(x < inf, exponent, x))


def _log_parts(x: Bundle) -> tuple[Bundle, Bundle]:
    """The natural logarithm of the mantissa, and the exponent."""
    mantissa, exponent = _split(x)
    f = mantissa - 1.0
    terms = polynomial(f, lambda t: (math.log1p(t) - t) / t**2, 1 / _SQRT2 - 1, _SQRT2 - 1, 8)
    return f + f * f * terms, where(x < 0.0, nan, exponent)


def log(x: Bundle) -> Bundle:
    rest, exponent = _log_parts(x)
    return exponent * _LN2 + rest


def log2(x: Bundle) -> Bundle:
    rest, exponent = _log_parts(x)
    return exponent + rest * (1 / _LN2)


def log10(x: Bundle) -> Bundle:
    """Summed in float64, so that powers of ten give whole numbers."""
    rest, exponent = map(widen, _log_parts(x))
    return narrow((exponent * _LN2 + rest) * (1 / math.log(10)))


def log1p(x: Bundle) -> Bundle:
    total = 1.0 + x
    lost = where((total > 0.0) & (total < inf), (x - (total - 1.0)) / total, 0.0)
    return where(total == 1.0, x, log(total) + lost)


def _positive_power(base: Bundle, exponent: Bundle) -> Bundle:
    """The exponent magnifies the error of the base's logarithm, so that is taken in float64."""
    mantissa, octaves = map(widen, _split(base))
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    square = ratio * ratio
    half_log = ratio + ratio * square * odd_terms(square, math.atanh, 3 - 2 * _SQRT2, 3)
    wanted = widen(exponent) * (octaves + half_log * (2 / _LN2))
    whole = round(_limited(narrow(wanted), -160.0, 160.0))
    return _scaled_exp(_limited(narrow(wanted - widen(whole)) * _LN2, -1.0, 1.0), whole)


def pow(base: Bundle, exponent: Bundle) -> Bundle:
    size, power = abs(exponent), _positive_power(abs(base), exponent)
    power = where(size - 2.0 * floor(size * 0.5) == 1.0, copysign(power, base), power)
    is_complex = (base < 0.0) & (base > -inf) & (floor(size) != size)
    is_one = (size == 0.0) | (base == 1.0) | ((base == -1.0) & (size == inf))
    return where(is_one, 1.0, where(is_complex, nan, power))


def fmod(a: Bundle, b: Bundle) -> Bundle:
    quotient = trunc(abs(a) / abs(b))
    rest = narrow(widen(abs(a)) - widen(quotient) * widen(abs(b)))
    rest = where(rest < 0.0, rest + abs(b), rest)  # The division may have rounded up.
    rest = where(abs(a) < abs(b), a, copysign(rest, a))
    return rarely(quotient > _LARGEST_COUNT, lambda: library_fmod(a, b), rest)


def _sine(x: Bundle, quarter_turns: int) -> Bundle:
    """The sine of an angle that is some quarter turns larger than x."""
    quarters = (widen(x) * (2 / pi) + _WIDE_ROUNDER) - _WIDE_ROUNDER
    r = narrow((widen(x) - quarters * _QUARTER_TURN_HIGH) - quarters * _QUARTER_TURN_LOW)
    square = r * r
    sine = r * (1.0 + square * odd_terms(square, math.sin, pi / 4, 2))
    terms = polynomial(square, lambda z: (math.cos(z**0.5) - 1) / z, 0, (pi / 4) ** 2, 3)
    turns = narrow(quarters) * 0.25 + quarter_turns / 4
    phase = turns - floor(turns)
    value = where(abs(phase - 0.5) == 0.25, 1.0 + square * terms, sine)
    return where(phase < 0.5, value, -value)


def sin(x: Bundle) -> Bundle:
    return rarely(abs(x) > _LARGEST_COUNT, lambda: library_sin(x), _sine(x, 0))


def cos(x: Bundle) -> Bundle:
    return rarely(abs(x) > _LARGEST_COUNT, lambda: library_cos(x), _sine(x, 1))


def tan(x: Bundle) -> Bundle:
    return rarely(
        abs(x) > _LARGEST_COUNT, lambda: library_sin(x) / library_cos(x), _sine(x, 0) / _sine(x, 1)
    )


def _small_arc(size: Bundle) -> Bundle:
    """asin(size) up to one half, and acos(size) above."""
    is_large = size > 0.5
    square = where(is_large, 0.5 - 0.5 * size, size * size)
    side = where(is_large, 2.0 * sqrt(square), size)
    return side + side * square * odd_terms(square, math.asin, 0.5, 4)


def asin(x: Bundle) -> Bundle:
    arc = _small_arc(abs(x))
    return copysign(where(abs(x) > 0.5, pi / 2 - arc, arc), x)


def acos(x: Bundle) -> Bundle:
    arc = _small_arc(abs(x))
    return where(x > 0.5, arc, where(x < -0.5, pi - arc, pi / 2 - copysign(arc, x)))


def atan(x: Bundle) -> Bundle:
    is_steep = abs(x) > 1.0
    slope = where(is_steep, 1.0 / abs(x), abs(x))
    square = slope * slope
    arc = slope + slope * square * odd_terms(square, math.atan, 1, 8)
    return copysign(where(is_steep, pi / 2 - arc, arc), x)


def atan2(y: Bundle, x: Bundle) -> Bundle:
    # Two zeros, or two infinities, have no quotient.
    slope = where(abs(y) == abs(x), where(y == 0.0, 0.0, 1.0), abs(y / x))
    arc = atan(slope)
    return copysign(where(copysign(1.0, x) < 0.0, pi - arc, arc), y)


def hypot(a: Bundle, b: Bundle) -> Bundle:
    """Scaled by a power of two where the squares would leave the range."""
    larger = where(abs(a) > abs(b), abs(a), abs(b))
    scale = where(larger > 2.0**60, 2.0**-70, where(larger < 2.0**-50, 2.0**100, 1.0))
    x, y = a * scale, b * scale
    return where((abs(a) == inf) | (abs(b) == inf), inf, sqrt(x * x + y * y) / scale)


def _half_exp(x: Bundle) -> Bundle:
    r, exponent = _reduce(x, 90.0)
    return _scaled_exp(r, exponent - 1.0)


def sinh(x: Bundle) -> Bundle:
    half, square = _half_exp(abs(x)), x * x
    near_zero = x + x * square * odd_terms(square, math.sinh, 1, 2)
    return copysign(where(square < 1.0, near_zero, half - 0.25 / half), x)


def cosh(x: Bundle) -> Bundle:
    half = _half_exp(abs(x))
    return half + 0.25 / half


def _area(size: Bundle, excess: Bundle) -> Bundle:
    """log1p(excess), for an excess that is twice the size once that is huge, and may overflow."""
    is_huge = size > 1 / _NEGLIGIBLE
    return log1p(where(is_huge, size, excess)) + where(is_huge, _LN2, 0.0)


def asinh(x: Bundle) -> Bundle:
    return copysign(_area(abs(x), abs(x) + x * x / (1.0 + sqrt(1.0 + x * x))), x)


def acosh(x: Bundle) -> Bundle:
    return where(x < 1.0, nan, _area(x, (x - 1.0) + sqrt((x - 1.0) * (x + 1.0))))


def atanh(x: Bundle) -> Bundle:
    return copysign(0.5 * log1p(2.0 * abs(x) / (1.0 - abs(x))), x)


def erfc(x: Bundle) -> Bundle:
    """Rounding the square costs the far tail about x ** 2 / 2 ulps, less than rounding x does."""

    def over_gaussian(t: float) -> float:
        size = 2.5 / t - 2.5
        return math.erfc(size) * math.exp(size * size) / t

    t = 2.5 / (2.5 + abs(x))
    tail = exp(-(x * x)) * (t * polynomial(t, over_gaussian, 0.2, 1, 8))
    return where(x < 0.0, 2.0 - tail, tail)


def erf(x: Bundle) -> Bundle:
    near_zero = x * polynomial(x * x, lambda z: math.erf(z**0.5) / z**0.5, 0, 1, 6)
    return where(abs(x) < 1.0, near_zero, copysign(1.0 - erfc(abs(x)), x))


def _positive_lgamma(x: Bundle) -> Bundle:
    """Up to 3, the zeros at 1 and 2 are factored out. Stirling's series takes over from there."""

    def without_zeros(t: float) -> float:
        return math.lgamma(t + 2) / (t * (t + 1))

    is_low, logarithm = x < 1.0, log(x)
    t = where(is_low, x - 1.0, x - 2.0)
    near = t * where(is_low, x, x - 1.0) * polynomial(t, without_zeros, -1, 1, 13)
    inverse = 1.0 / x
    square = inverse * inverse
    series = inverse * (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square * (1 / 1680))))
    far = (x - 0.5) * (logarithm - 1.0) + (series + (math.log(2 * pi) - 1) / 2)
    return where(x < 3.0, where(is_low, near - logarithm, near), far)


def lgamma(x: Bundle) -> Bundle:
    size = abs(x)
    value, offset = _positive_lgamma(size), abs(x - round(x))
    reflected = -log(size * _sine(pi * offset, 0) * (1 / pi)) - value
    is_pole = (offset == 0.0) | (size == inf)
    return where(x < -_NEGLIGIBLE, where(is_pole, inf, reflected), value)


def supply(function: Callable[..., Any], own: Callable[..., Bundle]) -> None:
    """Let kernels call `function` on vectors, with `own` to write the code."""

    def emit(builder: Any, *vectors: Any) -> Any:
        return own(*[Bundle(builder, [each]) for each in vectors]).vectors[0]

    extend(function, VECTOR, [VECTOR] * own.__code__.co_argcount, emit)


supply(math.exp, exp)
supply(math.log, log)
