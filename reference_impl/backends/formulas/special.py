"""Formulas of special functions."""

from __future__ import annotations

from math import (
    copysign,
    erf,
    erfc,
    exp,
    inf,
    log,
    log1p,
    nan,
    pi,
    sin,
    sqrt,
    tan,
)

from reference_impl.backends.formulas.arithmetic import square, where

SQRT_HALF = sqrt(0.5)
SQRT_TAU = sqrt(2 * pi)
ERF_SLOPE = 2 / sqrt(pi)

WINITZKI_SCALE = 1 / 0.147
WINITZKI_MIDDLE = 2 / pi * WINITZKI_SCALE


def erf_grad(grad: float, x: float) -> float:
    return ERF_SLOPE * exp(-(x * x)) * grad


def erfc_grad(grad: float, x: float) -> float:
    return -erf_grad(grad, x)


def erfinv(x: float) -> float:
    """Winitzki's estimate, which has three digits, and a step of Halley's method."""
    size = abs(x)
    depth = -log1p(-(x * x))
    middle = WINITZKI_MIDDLE - 0.5 * depth
    scaled = depth * WINITZKI_SCALE
    guess = sqrt(scaled / (sqrt(middle * middle + scaled) + middle))
    excess = where(size < 0.5, erf(guess) - size, (1.0 - size) - erfc(guess))
    step = excess / erf_grad(1.0, guess)
    return copysign(where(size == 1.0, inf, guess - step / (1.0 + guess * step)), x)


def erfinv_grad(grad: float, x: float) -> float:
    return exp(square(erfinv(x))) / ERF_SLOPE * grad


def ndtr(x: float) -> float:
    return 0.5 * erfc(x * -SQRT_HALF)


def bessel_series(q: float, k: float, order: float, rest: float) -> float:
    """Terms k to k + 3 of the power series in q = x ** 2 / 4, ahead of the rest (Horner's way)."""
    rest = 1.0 + q * (1.0 / ((k + 3.0) * (k + 3.0 + order))) * rest
    rest = 1.0 + q * (1.0 / ((k + 2.0) * (k + 2.0 + order))) * rest
    rest = 1.0 + q * (1.0 / ((k + 1.0) * (k + 1.0 + order))) * rest
    return 1.0 + q * (1.0 / (k * (k + order))) * rest


def bessel_tail(z: float, k: float, order: float, rest: float) -> float:
    """Likewise for the asymptotic series in z = 1 / (2 x)."""
    rest = 1.0 + z * ((square(k + 2.5) - square(order)) / (k + 3.0)) * rest
    rest = 1.0 + z * ((square(k + 1.5) - square(order)) / (k + 2.0)) * rest
    rest = 1.0 + z * ((square(k + 0.5) - square(order)) / (k + 1.0)) * rest
    return 1.0 + z * ((square(k - 0.5) - square(order)) / k) * rest


def scaled_bessel(size: float, order: float, first_term: float) -> float:
    """exp(-x) times the modified Bessel function of the first kind, right to float32."""
    q, z = 0.25 * size * size, 0.5 / size
    near = bessel_series(q, 9.0, order, bessel_series(q, 13.0, order, 1.0))
    near = bessel_series(q, 1.0, order, bessel_series(q, 5.0, order, near))
    far = bessel_tail(z, 1.0, order, bessel_tail(z, 5.0, order, 1.0))
    return where(size < 9.0, first_term * near * exp(-size), far / (SQRT_TAU * sqrt(size)))


def i0e(x: float) -> float:
    return scaled_bessel(abs(x), 0.0, 1.0)


def i1e(x: float) -> float:
    return copysign(scaled_bessel(abs(x), 1.0, 0.5 * abs(x)), x)


def i0(x: float) -> float:
    return i0e(x) * exp(abs(x))


def i1(x: float) -> float:
    return i1e(x) * exp(abs(x))


def spherical_bessel_j0(x: float) -> float:
    return where(x == 0.0, 1.0, where(abs(x) == inf, 0.0, sin(x) / x))


def digamma(x: float) -> float:
    """The asymptotic series four steps further up, and the reflection formula below zero."""
    y = where(x < 0.0, 1.0 - x, x)
    inverse = 1.0 / (y + 4.0)
    square = inverse * inverse
    series = log(y + 4.0) - 0.5 * inverse - square / 12.0 * (1.0 - square * (0.1 - square / 21.0))
    value = series - (1.0 / (y + 3.0) + 1.0 / (y + 2.0) + 1.0 / (y + 1.0)) - 1.0 / y
    offset = x - round(x)
    return where(x < 0.0, where(offset == 0.0, nan, value - pi / tan(pi * offset)), value)


def trigamma(x: float) -> float:
    """As `digamma`, reflected below one half."""
    y = where(x < 0.5, 1.0 - x, x)
    inverse = 1.0 / (y + 4.0)
    terms = 1.0 - square(inverse) * (0.2 - square(inverse) / 7.0)
    value = inverse * (1.0 + inverse * (0.5 + inverse / 6.0 * terms))
    value = value + 1.0 / square(y + 3.0) + 1.0 / square(y + 2.0) + 1.0 / square(y + 1.0)
    value = value + 1.0 / square(y)
    return where(x < 0.5, square(pi / sin(pi * x)) - value, value)


# Orthogonal polynomials: that of degree k + 1, from those of degrees k and k - 1


def next_chebyshev(x: float, current: float, previous: float, k: float) -> float:
    return 2.0 * x * current - previous


def next_hermite_he(x: float, current: float, previous: float, k: float) -> float:
    return x * current - k * previous


def next_hermite_h(x: float, current: float, previous: float, k: float) -> float:
    return 2.0 * next_hermite_he(x, current, previous, k)


def next_laguerre(x: float, current: float, previous: float, k: float) -> float:
    return ((2.0 * k + (1.0 - x)) * current - k * previous) / (k + 1.0)


def next_legendre(x: float, current: float, previous: float, k: float) -> float:
    return ((2.0 * k + 1.0) * x * current - k * previous) / (k + 1.0)
