"""Formulas of activation functions."""

from __future__ import annotations

from math import (
    copysign,
    erfc,
    exp,
    expm1,
    log1p,
    pi,
    sqrt,
)

from reference_impl.backends.formulas.arithmetic import where
from reference_impl.backends.formulas.elementary import sigmoid, sigmoid_grad
from reference_impl.backends.formulas.special import ERF_SLOPE, SQRT_HALF, ndtr

SELU_SCALE = 1.0507009873554805
SELU_SATURATION = SELU_SCALE * 1.6732632423543772

# Beyond this, tanh(softplus(x)) rounds to 1 even in float64, and exp(x) ** 4 still fits float32.
MISH_LINEAR_FROM = 20.0

# gelu's approximation is x * sigmoid(x * (GELU_LINEAR + GELU_CUBIC * x ** 2)).
GELU_LINEAR = 2 * sqrt(2 / pi)
GELU_CUBIC = GELU_LINEAR * 0.044715
GELU_CUBIC_SLOPE = 3 * GELU_CUBIC

THIRD, SIXTH = 1 / 3, 1 / 6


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
    return where(abs(x) < 3.0, grad * SIXTH, 0.0)


def hardswish(x: float) -> float:
    return x * where(x > 3.0, 6.0, relu(x + 3.0)) / 6.0


def hardswish_grad(grad: float, x: float) -> float:
    return where(x <= -3.0, 0.0, where(x >= 3.0, grad, grad * (x * THIRD + 0.5)))


def gelu(x: float) -> float:
    return x * ndtr(x)


def gelu_grad(grad: float, x: float) -> float:
    scaled = x * -SQRT_HALF
    return 0.5 * grad * (erfc(scaled) - scaled * ERF_SLOPE * exp(-(scaled * scaled)))


def gelu_tanh(x: float) -> float:
    return x / (1.0 + exp(-x * (GELU_LINEAR + GELU_CUBIC * (x * x))))


def gelu_tanh_grad(grad: float, x: float) -> float:
    gate = sigmoid(x * (GELU_LINEAR + GELU_CUBIC * (x * x)))
    return grad * (gate + x * gate * (1.0 - gate) * (GELU_LINEAR + GELU_CUBIC_SLOPE * (x * x)))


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
