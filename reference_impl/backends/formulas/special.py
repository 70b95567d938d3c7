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
