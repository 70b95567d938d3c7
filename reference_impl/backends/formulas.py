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
    atan2,
    atanh,
    ceil,
    copysign,
    cos,
    cosh,
    erf,
    erfc,
    exp,
    exp2,
    expm1,
    floor,
    fmod,
    hypot,
    inf,
    lgamma,
    log,
    log1p,
    log2,
    log10,
    nan,
    pi,
    pow,
    sin,
    sinh,
    sqrt,
    tan,
    trunc,
)

SELU_SCALE = 1.0507009873554805
SELU_SATURATION = SELU_SCALE * 1.6732632423543772

# Beyond this, tanh(softplus(x)) rounds to 1 even in float64, and exp(x) ** 4 still fits float32.
MISH_LINEAR_FROM = 20.0

LN2, LN10 = log(2), log(10)
SQRT_HALF = sqrt(0.5)
SQRT_TAU = sqrt(2 * pi)
ERF_SLOPE = 2 / sqrt(pi)

# gelu's approximation is x * sigmoid(x * (GELU_LINEAR + GELU_CUBIC * x ** 2)).
GELU_LINEAR = 2 * sqrt(2 / pi)
GELU_CUBIC = GELU_LINEAR * 0.044715
_GELU_CUBIC_SLOPE = 3 * GELU_CUBIC

_WINITZKI_SCALE = 1 / 0.147
_WINITZKI_MIDDLE = 2 / pi * _WINITZKI_SCALE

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


def clone(x: float) -> float:
    return x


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


def _gap(a: float, b: float) -> float:
    """Zero between equal infinities too."""
    return where(a == b, 0.0, abs(a - b))


def logaddexp(a: float, b: float) -> float:
    return maximum(a, b) + log1p(exp(-_gap(a, b)))


def logaddexp_grad(grad: float, a: float, b: float) -> float:
    return grad / (1.0 + exp(b - a))


def logaddexp_grad_for_other(grad: float, a: float, b: float) -> float:
    return logaddexp_grad(grad, b, a)


def logaddexp2(a: float, b: float) -> float:
    return maximum(a, b) + log1p(exp2(-_gap(a, b))) / LN2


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


def sinc_grad(grad: float, x: float) -> float:
    turn = pi * x
    return where(x == 0.0, 0.0, grad * ((turn * cos(turn) - sin(turn)) / (x * x * pi)))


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


# Special functions


def erf_grad(grad: float, x: float) -> float:
    return ERF_SLOPE * exp(-(x * x)) * grad


def erfc_grad(grad: float, x: float) -> float:
    return -erf_grad(grad, x)


def erfinv(x: float) -> float:
    """Winitzki's estimate, which has three digits, and a step of Halley's method."""
    size = abs(x)
    depth = -log1p(-(x * x))
    middle = _WINITZKI_MIDDLE - 0.5 * depth
    scaled = depth * _WINITZKI_SCALE
    guess = sqrt(scaled / (sqrt(middle * middle + scaled) + middle))
    excess = where(size < 0.5, erf(guess) - size, (1.0 - size) - erfc(guess))
    step = excess / erf_grad(1.0, guess)
    return copysign(where(size == 1.0, inf, guess - step / (1.0 + guess * step)), x)


def erfinv_grad(grad: float, result: float) -> float:
    return exp(result * result) / ERF_SLOPE * grad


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
    value = inverse * (1.0 + inverse * (0.5 + inverse * _SIXTH * terms))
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


# Activations


def relu(x: float) -> float:
    return where(x < 0.0, 0.0, x)


def relu_grad(grad: float, result: float) -> float:
    return where(result <= 0.0, 0.0, grad)


def leaky_relu(x: float, slope: float) -> float:
    return where(x > 0.0, x, x * slope)


def leaky_relu_grad(grad: float, x: float, slope: float) -> float:
    return where(x > 0.0, grad, grad * slope)


def leaky_relu_grad_for_slope(grad: float, x: float) -> float:
    return where(x > 0.0, 0.0, x * grad)


def threshold(x: float, limit: float, value: float) -> float:
    return where(x <= limit, value, x)


def threshold_grad(grad: float, x: float, limit: float) -> float:
    return where(x <= limit, 0.0, grad)


def hardshrink(x: float, lambd: float) -> float:
    return where(abs(x) <= lambd, 0.0, x)


def hardshrink_grad(grad: float, x: float, lambd: float) -> float:
    return where(abs(x) <= lambd, 0.0, grad)


def softshrink(x: float, lambd: float) -> float:
    return where(abs(x) <= lambd, x * 0.0, x - copysign(lambd, x))


softshrink_grad = hardshrink_grad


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
    return x * ndtr(x)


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


def celu(x: float, alpha: float) -> float:
    return where(x < 0.0, alpha * expm1(x / alpha), x)


def celu_grad(grad: float, x: float, alpha: float) -> float:
    return where(x > 0.0, grad, grad * exp(x / alpha))


def logsigmoid(x: float) -> float:
    return where(x < 0.0, x, 0.0) - log1p(exp(-abs(x)))


def logsigmoid_grad(grad: float, x: float) -> float:
    return grad * sigmoid(-x)


def glu(x: float, gate: float) -> float:
    return x * sigmoid(gate)


glu_grad = glu


def glu_grad_for_gate(grad: float, x: float, gate: float) -> float:
    return sigmoid_grad(grad * x, sigmoid(gate))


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
