"""Pointwise formulas, each a plain function of scalars that back ends compile into one fused pass.

To fuse another op, add a function with the op's name. A formula may use arithmetic, comparisons,
`abs`, the other functions of this file, and `exp`, `expm1`, `sqrt` and `where`, which each back end
supplies for its own number types. It chooses with `where` and never with `if`, so that it can run
on a whole vector of values at once.
"""

from __future__ import annotations

from math import exp, expm1, sqrt

SELU_SCALE = 1.0507009873554805
SELU_SATURATION = SELU_SCALE * 1.6732632423543772

# Beyond this, tanh(softplus(x)) rounds to 1 even in float64, and exp(x) ** 2 still fits float32.
MISH_LINEAR_FROM = 20.0


def where(condition: bool, if_true: float, if_false: float) -> float:
    return if_true if condition else if_false


def clone(x: float) -> float:
    return x


def neg(x: float) -> float:
    return -x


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


def rsqrt(x: float) -> float:
    return 1.0 / sqrt(x)


def sigmoid(x: float) -> float:
    return 1.0 / (1.0 + exp(-x))


def tanh(x: float) -> float:
    decay = expm1(-2.0 * abs(x))
    magnitude = -decay / (decay + 2.0)
    return where(x < 0.0, -magnitude, where(x > 0.0, magnitude, x))


def relu(x: float) -> float:
    return where(x < 0.0, 0.0, x)


def relu_grad(grad: float, result: float) -> float:
    return where(result <= 0.0, 0.0, grad)


def silu(x: float) -> float:
    return x / (1.0 + exp(-x))


def silu_grad(grad: float, x: float) -> float:
    gate = sigmoid(x)
    return grad * gate * (1.0 + x * (1.0 - gate))


def mish(x: float) -> float:
    """x * tanh(softplus(x)). With e = exp(x) and n = e * (e + 2), the tanh is n / (n + 2)."""
    e = exp(where(x > MISH_LINEAR_FROM, MISH_LINEAR_FROM, x))
    n = e * (e + 2.0)
    return x * (n / (n + 2.0))


def mish_grad(grad: float, x: float) -> float:
    e = exp(where(x > MISH_LINEAR_FROM, MISH_LINEAR_FROM, x))
    n = e * (e + 2.0)
    inverse = 1.0 / (n + 2.0)
    gate = where(x > MISH_LINEAR_FROM, 1.0, n * inverse)
    gate_slope = where(x > MISH_LINEAR_FROM, 0.0, 4.0 * e * (e + 1.0) * inverse * inverse)
    return grad * (gate + x * gate_slope)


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
