"""Pointwise formulas, each a plain function of scalars that back ends compile into one fused pass.

To fuse another op, add a function with the op's name. To fuse its gradient rules, add `NAME_grad`
for `input` and `NAME_grad_for_OPERAND` for another, with the rule's own parameters.

A formula has up to four parameters. It may use arithmetic, comparisons, `&`, `|`, the other
functions of this file, and `where` and the functions imported here, which each back end supplies
for its own number types. It chooses with `where` and never with `if`, so that it can run on a whole
vector of values at once.
"""

# ruff: noqa: F401, UP029 (an imported function is also the formula of the op with its name)
from __future__ import annotations

from builtins import abs, round
from math import (
    acos,
    acosh,
    asin,
    asinh,
    atan,
    atanh,
    ceil,
    copysign,
    cos,
    cosh,
    erf,
    erfc,
    exp,
    expm1,
    floor,
    fmod,
    log,
    log1p,
    pi,
    pow,
    sin,
    sinh,
    sqrt,
    trunc,
)

SELU_SCALE = 1.0507009873554805
SELU_SATURATION = SELU_SCALE * 1.6732632423543772

# Beyond this, tanh(softplus(x)) rounds to 1 even in float64, and exp(x) ** 4 still fits float32.
MISH_LINEAR_FROM = 20.0

SQRT_HALF = sqrt(0.5)
ERF_SLOPE = 2 / sqrt(pi)

# gelu's approximation is x * sigmoid(x * (GELU_LINEAR + GELU_CUBIC * x ** 2)).
GELU_LINEAR = 2 * sqrt(2 / pi)
GELU_CUBIC = GELU_LINEAR * 0.044715
_GELU_CUBIC_SLOPE = 3 * GELU_CUBIC

_THIRD, _SIXTH = 1 / 3, 1 / 6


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


def clone(x: float) -> float:
    return x


def neg(x: float) -> float:
    return -x


def sign(x: float) -> float:
    return where(x > 0.0, 1.0, where(x < 0.0, -1.0, 0.0))


def abs_grad(grad: float, x: float) -> float:
    return grad * sign(x)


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


def reciprocal(x: float) -> float:
    return 1.0 / x


def reciprocal_grad(grad: float, result: float) -> float:
    return -grad * (result * result)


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


# Exponentials and logarithms


def exp_grad(grad: float, result: float) -> float:
    return grad * result


def expm1_grad(grad: float, result: float) -> float:
    return grad * (result + 1.0)


def log_grad(grad: float, x: float) -> float:
    return grad / x


def log1p_grad(grad: float, x: float) -> float:
    return grad / (x + 1.0)


def erf_grad(grad: float, x: float) -> float:
    return ERF_SLOPE * exp(-(x * x)) * grad


def sigmoid(x: float) -> float:
    return 1.0 / (1.0 + exp(-x))


def sigmoid_grad(grad: float, result: float) -> float:
    return grad * (1.0 - result) * result


# Circular and hyperbolic functions


def sin_grad(grad: float, x: float) -> float:
    return grad * cos(x)


def cos_grad(grad: float, x: float) -> float:
    return grad * -sin(x)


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


# Activations


def relu(x: float) -> float:
    return where(x < 0.0, 0.0, x)


def relu_grad(grad: float, result: float) -> float:
    return where(result <= 0.0, 0.0, grad)


def leaky_relu(x: float, slope: float) -> float:
    return where(x > 0.0, x, x * slope)


def leaky_relu_grad(grad: float, x: float, slope: float) -> float:
    return where(x > 0.0, grad, grad * slope)


def hardtanh_grad(grad: float, x: float, low: float, high: float) -> float:
    return where((x <= low) | (x >= high), 0.0, grad)


def hardsigmoid(x: float) -> float:
    return where(x > 3.0, 6.0, relu(x + 3.0)) / 6.0


def hardsigmoid_grad(grad: float, x: float) -> float:
    return where(abs(x) < 3.0, grad * _SIXTH, 0.0)


def hardswish(x: float) -> float:
    return x * where(x > 3.0, 6.0, relu(x + 3.0)) / 6.0


def hardswish_grad(grad: float, x: float) -> float:
    return where(x <= -3.0, 0.0, where(x >= 3.0, grad, grad * (x * _THIRD + 0.5)))


def gelu(x: float) -> float:
    return x * (0.5 * erfc(x * -SQRT_HALF))


def gelu_grad(grad: float, x: float) -> float:
    scaled = x * -SQRT_HALF
    return 0.5 * grad * (erfc(scaled) - scaled * ERF_SLOPE * exp(-(scaled * scaled)))


def gelu_tanh(x: float) -> float:
    return x / (1.0 + exp(-x * (GELU_LINEAR + GELU_CUBIC * (x * x))))


def gelu_tanh_grad(grad: float, x: float) -> float:
    gate = sigmoid(x * (GELU_LINEAR + GELU_CUBIC * (x * x)))
    return grad * (gate + x * gate * (1.0 - gate) * (GELU_LINEAR + _GELU_CUBIC_SLOPE * (x * x)))


def silu(x: float) -> float:
    return x / (1.0 + exp(-x))


def silu_grad(grad: float, x: float) -> float:
    gate = sigmoid(x)
    return grad * gate * (1.0 + x * (1.0 - gate))


def softplus(x: float, beta: float, threshold: float) -> float:
    scaled = x * beta
    return where(scaled > threshold, x, log1p(exp(scaled)) / beta)


def softplus_grad(grad: float, x: float, beta: float, threshold: float) -> float:
    scaled = x * beta
    return where(scaled > threshold, grad, grad * sigmoid(scaled))


def mish(x: float) -> float:
    """x * tanh(softplus(x)). With e = exp(x) and n = e * (e + 2), the tanh is n / (n + 2)."""
    e = exp(where(x > MISH_LINEAR_FROM, MISH_LINEAR_FROM, x))
    n = e * (e + 2.0)
    return x * (n / (n + 2.0))


def mish_grad(grad: float, x: float) -> float:
    limited = where(x > MISH_LINEAR_FROM, MISH_LINEAR_FROM, x)
    e = exp(limited)
    n = e * (e + 2.0)
    divisor = n + 2.0
    slope = (n * divisor + limited * (4.0 * (n - e))) / (divisor * divisor)
    return grad * (slope + (x - x))  # As in torch, an infinite x gives NaN.


def elu(x: float, alpha: float) -> float:
    return where(x < 0.0, alpha * expm1(x), x)


def elu_grad(grad: float, x: float, alpha: float) -> float:
    return where(x > 0.0, grad, grad * alpha * exp(x))


def selu(x: float) -> float:
    return where(x < 0.0, SELU_SATURATION * expm1(x), SELU_SCALE * x)


def selu_grad(grad: float, x: float) -> float:
    return where(x > 0.0, grad * SELU_SCALE, grad * SELU_SATURATION * exp(x))


def softsign(x: float) -> float:
    return x / (1.0 + abs(x))


def softsign_grad(grad: float, x: float) -> float:
    inverse = 1.0 / (1.0 + abs(x))
    # torch differentiates the quotient term by term, which turns any infinity into NaN.
    nan_if_infinite = (x - x) + (grad - grad)
    return grad * inverse * inverse + nan_if_infinite


# Parts of the gradient rules of reductions


def scaled_difference(scale: float, a: float, b: float) -> float:
    return scale * (a - b)


def euclidean_slope(grad: float, x: float, norm: float) -> float:
    return grad * where(norm == 0.0, 0.0, x / norm)


def wins(x: float, best: float) -> float:
    return where((x == best) | (x != x), 1.0, 0.0)


def winners_share(share: float, won: float) -> float:
    return where(won == 0.0, 0.0, share)
