"""Formulas of exponentials, logarithms and angles."""

from __future__ import annotations

from math import (
    copysign,
    cos,
    cosh,
    exp,
    exp2,
    expm1,
    inf,
    log,
    log1p,
    nan,
    pi,
    sin,
    sinh,
    sqrt,
)

from reference_impl.backends.formulas.arithmetic import maximum, minimum, where

LN2, LN10 = log(2), log(10)
SINC_SERIES_REACH = 0.1


# Exponentials and logarithms


def exp_grad(grad: float, result: float) -> float:
    return grad * result


def expm1_grad(grad: float, result: float) -> float:
    return grad * (result + 1.0)


def log_grad(grad: float, x: float) -> float:
    return grad / x


def log1p_grad(grad: float, x: float) -> float:
    return grad / (x + 1.0)


def exp2_grad(grad: float, result: float) -> float:
    return grad * result * LN2


def log2_grad(grad: float, x: float) -> float:
    return grad / (x * LN2)


def log10_grad(grad: float, x: float) -> float:
    return grad / (x * LN10)


def gap_between(a: float, b: float) -> float:
    """Zero between equal infinities too."""
    return where(a == b, 0.0, abs(a - b))


def logaddexp(a: float, b: float) -> float:
    return maximum(a, b) + log1p(exp(-gap_between(a, b)))


def logaddexp_grad(grad: float, a: float, b: float) -> float:
    return grad / (1.0 + exp(b - a))


def logaddexp_grad_for_other(grad: float, a: float, b: float) -> float:
    return logaddexp_grad(grad, b, a)


def logaddexp2(a: float, b: float) -> float:
    return maximum(a, b) + log1p(exp2(-gap_between(a, b))) / LN2


def logit(x: float) -> float:
    return log(x / (1.0 - x))


def logit_grad(grad: float, x: float) -> float:
    return where((x < 0.0) | (x > 1.0), nan, grad / (x * (1.0 - x)))


def logit_within(x: float, low: float, high: float) -> float:
    return logit(where(x < low, low, minimum(x, high)))


def logit_within_grad(grad: float, x: float, low: float, high: float) -> float:
    return where((x < low) | (x > high), 0.0, grad / (x * (1.0 - x)))


def xlogy(x: float, y: float) -> float:
    return where((x == 0.0) & (y == y), 0.0, x * log(y))


def xlog1py(x: float, y: float) -> float:
    return where((x == 0.0) & (y == y), 0.0, x * log1p(y))


def entr(x: float) -> float:
    return where(x < 0.0, -inf, xlogy(-x, x))


def sigmoid(x: float) -> float:
    return 1.0 / (1.0 + exp(-x))


def sigmoid_grad(grad: float, result: float) -> float:
    return grad * (1.0 - result) * result


# Circular and hyperbolic functions


def sin_grad(grad: float, x: float) -> float:
    return grad * cos(x)


def cos_grad(grad: float, x: float) -> float:
    return grad * -sin(x)


def tan_grad(grad: float, result: float) -> float:
    return grad * (1.0 + result * result)


def sinc(x: float) -> float:
    return where(x == 0.0, 1.0, sin(pi * x) / (pi * x))


def sinc_series(t: float) -> float:
    """The derivative of sin(t) / t near zero, right to float64 within SINC_SERIES_REACH * pi."""
    s = t * t
    return t / -3.0 * (1.0 - s / 10.0 * (1.0 - s / 28.0 * (1.0 - s / 54.0 * (1.0 - s / 88.0))))


def sinc_grad(grad: float, x: float) -> float:
    turn = pi * x
    far = (cos(turn) - sin(turn) / turn) / turn
    return grad * (pi * where(abs(x) < SINC_SERIES_REACH, sinc_series(turn), far))


def atan2_grad(grad: float, y: float, x: float) -> float:
    squares = y * y + x * x
    return grad * x * where(squares == 0.0, 0.0, 1.0 / squares)


def atan2_grad_for_other(grad: float, y: float, x: float) -> float:
    return atan2_grad(grad, x, -y)


def hypot_grad(grad: float, side: float, result: float) -> float:
    return grad * side / result


hypot_grad_for_other = hypot_grad


def asin_grad(grad: float, x: float) -> float:
    return grad / sqrt(1.0 - x * x)


def acos_grad(grad: float, x: float) -> float:
    return -grad / sqrt(1.0 - x * x)


def atan_grad(grad: float, x: float) -> float:
    return grad / (x * x + 1.0)


def sinh_grad(grad: float, x: float) -> float:
    return grad * cosh(x)


def cosh_grad(grad: float, x: float) -> float:
    return grad * sinh(x)


def tanh(x: float) -> float:
    decay = expm1(-2.0 * abs(x))
    return copysign(decay / (decay + 2.0), x)


def tanh_grad(grad: float, result: float) -> float:
    return grad * (1.0 - result * result)


def asinh_grad(grad: float, x: float) -> float:
    return grad / sqrt(x * x + 1.0)


def acosh_grad(grad: float, x: float) -> float:
    return grad / sqrt(x * x - 1.0)


def atanh_grad(grad: float, x: float) -> float:
    return grad / (1.0 - x * x)
