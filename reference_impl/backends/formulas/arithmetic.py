"""Formulas that choose among their operands, or take only arithmetic and powers."""

from __future__ import annotations

from math import (
    copysign,
    floor,
    fmod,
    inf,
    log,
    pi,
    pow,
    sqrt,
    trunc,
)

FLOAT32_SPACING, FLOAT32_LARGEST = 2.0**-23, 2.0**128 - 2.0**104
UNDERFLOW_GUARD = 2.0**64
SMALLEST_GUARDED = 2.0**-149 * UNDERFLOW_GUARD


def where(condition: bool, if_true: float, if_false: float) -> float:
    return if_true if condition else if_false


# Comparisons and selection


def eq(a: float, b: float) -> bool:
    return a == b


def ne(a: float, b: float) -> bool:
    return a != b


def ge(a: float, b: float) -> bool:
    return a >= b


def gt(a: float, b: float) -> bool:
    return a > b


def le(a: float, b: float) -> bool:
    return a <= b


def lt(a: float, b: float) -> bool:
    return a < b


def masked_fill(condition: bool, x: float, value: float) -> float:
    return where(condition, value, x)


def maximum(a: float, b: float) -> float:
    return where((a < b) | (b != b), b, a)


def minimum(a: float, b: float) -> float:
    return where((a > b) | (b != b), b, a)


def fmax(a: float, b: float) -> float:
    return where((a >= b) | (b != b), a, b)


def fmin(a: float, b: float) -> float:
    return where((a <= b) | (b != b), a, b)


def heaviside(x: float, at_zero: float) -> float:
    return where(x == 0.0, at_zero, where(x > 0.0, 1.0, 0.0))


def nan_to_num(x: float, for_nan: float, posinf: float, neginf: float) -> float:
    return where(x != x, for_nan, where(abs(x) == inf, where(x > 0.0, posinf, neginf), x))


def nan_to_num_grad(grad: float, x: float) -> float:
    return grad * where(abs(x) < inf, 1.0, 0.0)


def clamp(x: float, low: float, high: float) -> float:
    return minimum(maximum(x, low), high)


def clamp_grad(grad: float, x: float, low: float, high: float) -> float:
    return where((x >= low) & (x <= high), grad, 0.0)


def clamp_min_grad(grad: float, x: float, low: float) -> float:
    return where(x >= low, grad, 0.0)


def clamp_max_grad(grad: float, x: float, high: float) -> float:
    return where(x <= high, grad, 0.0)


clamp_min, clamp_max, hardtanh = maximum, minimum, clamp


# Arithmetic


def neg(x: float) -> float:
    return -x


def sign(x: float) -> float:
    return where(x > 0.0, 1.0, where(x < 0.0, -1.0, 0.0))


def abs_grad(grad: float, x: float) -> float:
    return grad * sign(x)


def angle(x: float) -> float:
    return where(x < 0.0, pi, where(x != x, x, 0.0))


def copysign_grad(grad: float, x: float, result: float) -> float:
    return grad * where(x == 0.0, 0.0, result / x)


def nextafter_float32(x: float, goal: float) -> float:
    """A step of 0.6 to 1.2 spacings rounds to one. Tiny numbers are scaled up to take it."""
    scale = where(abs(x) < 1.0, UNDERFLOW_GUARD, 1.0)
    step = maximum(abs(x * scale) * (0.6 * FLOAT32_SPACING), SMALLEST_GUARDED)
    moved = (x * scale + copysign(step, goal - x)) / scale
    moved = where(abs(x) == inf, FLOAT32_LARGEST, moved)
    return where((x == goal) | (goal != goal), goal, copysign(moved, where(x == 0.0, goal, x)))


def frac(x: float) -> float:
    return x - trunc(x)


def add(a: float, b: float) -> float:
    return a + b


def sub(a: float, b: float) -> float:
    return a - b


def add_scaled(a: float, b: float, alpha: float) -> float:
    return a + b * alpha


def mul(a: float, b: float) -> float:
    return a * b


def div(a: float, b: float) -> float:
    return a / b


def div_grad_for_other(grad: float, a: float, b: float) -> float:
    return -grad * (a / b / b)


def fmod_grad_for_other(grad: float, a: float, b: float) -> float:
    return -grad * trunc(a / b)


def differ_in_sign(a: float, b: float) -> bool:
    return ((a < 0.0) & (b > 0.0)) | ((a > 0.0) & (b < 0.0))


def remainder(a: float, b: float) -> float:
    rest = fmod(a, b)
    return where(differ_in_sign(rest, b), rest + b, rest)


def floor_divide(a: float, b: float) -> float:
    """From the exact remainder, since `a / b` may round up to a whole number."""
    rest = fmod(a, b)
    near = (a - rest) / b - where(differ_in_sign(rest, b), 1.0, 0.0)
    whole = floor(near) + where(near - floor(near) > 0.5, 1.0, 0.0)
    return where(b == 0.0, a / b, where(near == 0.0, copysign(0.0, a / b), whole))


def reciprocal(x: float) -> float:
    return 1.0 / x


def reciprocal_grad(grad: float, result: float) -> float:
    return -grad * (result * result)


def lerp(start: float, end: float, weight: float) -> float:
    is_near = abs(weight) < 0.5
    return where(is_near, start, end) + where(is_near, weight, weight - 1.0) * (end - start)


def addcmul(x: float, a: float, b: float, value: float) -> float:
    return x + value * a * b


def addcmul_grad_for_tensor1(grad: float, other: float, value: float) -> float:
    return grad * (other * value)


addcmul_grad_for_tensor2 = addcmul_grad_for_tensor1


def addcdiv(x: float, a: float, b: float, value: float) -> float:
    return x + value * a / b


def addcdiv_grad_for_tensor1(grad: float, b: float, value: float) -> float:
    return grad * (value / b)


def addcdiv_grad_for_tensor2(grad: float, a: float, b: float, value: float) -> float:
    return -grad * (a * value / (b * b))


# Powers and roots


def square(x: float) -> float:
    return x * x


def square_grad(grad: float, x: float) -> float:
    return grad * (2.0 * x)


def sqrt_grad(grad: float, result: float) -> float:
    return grad / (2.0 * result)


def rsqrt(x: float) -> float:
    return 1.0 / sqrt(x)


def rsqrt_grad(grad: float, result: float) -> float:
    return -0.5 * grad * (result * result * result)


def pow_common(x: float, exponent: float) -> float:
    """For an exponent of 0, 1/2, 1, 2 or 3, with either sign."""
    degree = abs(exponent)
    whole = where(degree > 2.0, x * x * x, where(degree > 1.0, x * x, where(degree > 0.0, x, 1.0)))
    power = where(degree == 0.5, sqrt(x), whole)
    return where(exponent < 0.0, 1.0 / power, power)


def pow_grad(grad: float, x: float, exponent: float) -> float:
    return where(exponent == 0.0, 0.0, grad * (exponent * pow(x, exponent - 1.0)))


def pow_grad_for_exponent(grad: float, x: float, exponent: float, result: float) -> float:
    return grad * where((x == 0.0) & (exponent >= 0.0), 0.0, result * log(x))


pow_of_number = pow


# Parts of the gradient rules of reductions


def scaled_difference(scale: float, a: float, b: float) -> float:
    return scale * (a - b)


def euclidean_slope(grad: float, x: float, norm: float) -> float:
    return grad * where(norm == 0.0, 0.0, x / norm)


def wins(x: float, best: float) -> float:
    return where((x == best) | (x != x), 1.0, 0.0)


def winners_share(share: float, won: float) -> float:
    return where(won == 0.0, 0.0, share)
