"""Formulas of losses, before their reduction."""

from __future__ import annotations

from math import log, log1p

from reference_impl.backends.formulas.activations import logsigmoid
from reference_impl.backends.formulas.arithmetic import clamp, where
from reference_impl.backends.formulas.elementary import sigmoid

LOWEST_LOG = -100.0
LEAST_VARIANCE = 1e-12


def huber(x: float, target: float, delta: float) -> float:
    size = abs(x - target)
    return where(size < delta, 0.5 * size * size, delta * (size - 0.5 * delta))


def huber_grad(grad: float, x: float, target: float, delta: float) -> float:
    return grad * clamp(x - target, -delta, delta)


def huber_grad_for_target(grad: float, x: float, target: float, delta: float) -> float:
    return huber_grad(grad, target, x, delta)


def smooth_l1(x: float, target: float, beta: float) -> float:
    size = abs(x - target)
    return where(size < beta, 0.5 * size * size / beta, size - 0.5 * beta)


def smooth_l1_grad(grad: float, x: float, target: float, beta: float) -> float:
    return grad * (clamp(x - target, -beta, beta) / beta)


def smooth_l1_grad_for_target(grad: float, x: float, target: float, beta: float) -> float:
    return smooth_l1_grad(grad, target, x, beta)


def at_least(x: float, constant: float) -> float:
    return where(x < constant, constant, x)


def binary_cross_entropy(x: float, target: float) -> float:
    return (target - 1.0) * at_least(log1p(-x), LOWEST_LOG) - target * at_least(log(x), LOWEST_LOG)


def binary_cross_entropy_slope(scale: float, x: float, target: float) -> float:
    return scale * (x - target) / at_least(x * (1.0 - x), LEAST_VARIANCE)


def logit_cross_entropy(x: float, target: float, pos_weight: float) -> float:
    return (1.0 - target) * x - ((pos_weight - 1.0) * target + 1.0) * logsigmoid(x)


def logit_cross_entropy_grad(grad: float, x: float, target: float, pos_weight: float) -> float:
    return grad * ((1.0 - target) * sigmoid(x) - pos_weight * target * sigmoid(-x))
