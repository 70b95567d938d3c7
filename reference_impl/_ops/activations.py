"""Activation functions."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.dtypes import Kind
from reference_impl._core.promotion import as_number
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    FUNCTIONAL,
    INPLACE,
    INPLACE_FUNCTION,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.pointwise import pointwise, refuse_kind
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.modes import MODE
from reference_impl._ops.exponentials import exp, sigmoid
from reference_impl._ops.selection import where
from reference_impl._ops.trigonometry import tanh
from reference_impl.backends.formulas import SELU_SATURATION, SELU_SCALE
from reference_impl.backends.kernels import Array

_NOT_FLOAT = (Kind.BOOL, Kind.INTEGER, Kind.COMPLEX)


def _real_number(name: str, value: Any) -> float:
    return float(checked_scalar(name, as_number(name, value), dtypes.float64))


def _target(input: Tensor, inplace: bool) -> Out:
    return InPlace(input) if inplace else None


@pointwise(
    refuses=[Kind.COMPLEX],
    widen_rules=False,
    input=lambda grad, result: where(result <= 0, 0, grad),
)
def _relu(xp: Any, input: Array) -> Array:
    return xp.maximum(0, input)


@op(FUNCTION, METHOD, INPLACE, INPLACE_FUNCTION)
def relu(input: Tensor, *, out: Out = None) -> Tensor:
    """Replace negative elements with zero."""
    refuse_kind("relu", Kind.BOOL, input)
    return _relu(input, out=out)


@op(FUNCTIONAL, name="relu")
def relu_functional(input: Tensor, inplace: bool = False) -> Tensor:
    """Replace negative elements with zero."""
    return relu(input, out=_target(input, inplace))


@op(FUNCTIONAL, name="relu_")
def relu_functional_(input: Tensor) -> Tensor:
    """Replace negative elements with zero, in place."""
    return relu(input, out=InPlace(input))


def _selu_gradient(grad: Tensor, input: Tensor) -> Tensor:
    below_zero = where(input < 0, input, 0)  # no overflow above zero, and no curvature at it
    return grad * where(input <= 0, SELU_SATURATION * exp(below_zero), SELU_SCALE)


@pointwise(refuses=_NOT_FLOAT, input=_selu_gradient)
def _selu(xp: Any, input: Array) -> Array:
    return xp.where(input < 0, SELU_SATURATION * xp.expm1(input), SELU_SCALE * input)


@op(FUNCTION, INPLACE_FUNCTION)
def selu(input: Tensor, *, out: Out = None) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    return _selu(input, out=out)


@op(FUNCTIONAL, name="selu")
def selu_functional(input: Tensor, inplace: bool = False) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    return _selu(input, out=_target(input, inplace))


@op(FUNCTIONAL, name="selu_")
def selu_functional_(input: Tensor) -> Tensor:
    """The scaled exponential linear unit, in place."""
    return _selu(input, out=InPlace(input))


def _silu_gradient(grad: Tensor, input: Tensor) -> Tensor:
    gate = sigmoid(input)
    return grad * gate * (1 + input * (1 - gate))


@pointwise(refuses=[Kind.BOOL, Kind.INTEGER], input=_silu_gradient)
def _silu(xp: Any, input: Array) -> Array:
    return xp.true_divide(input, 1 + xp.exp(-input))


@op(FUNCTIONAL)
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    """`input * sigmoid(input)`."""
    if input.dtype.is_complex and input.requires_grad and MODE.recording and not inplace:
        raise RuntimeError(f"silu cannot be differentiated for {input.dtype}")
    return _silu(input, out=_target(input, inplace))


def _softplus_gradient(grad: Tensor, input: Tensor, beta: float, threshold: float) -> Tensor:
    scaled = input * beta
    gate = sigmoid(scaled)
    gate = where(scaled == threshold, gate.detach(), gate)  # at the joint, the line's curvature
    return where(scaled > threshold, grad, grad * gate)


@pointwise(refuses=_NOT_FLOAT, input=_softplus_gradient)
def _softplus(xp: Any, input: Array, beta: float, threshold: float) -> Array:
    scaled = input * beta
    return xp.where(scaled > threshold, input, xp.log1p(xp.exp(scaled)) / beta)


@op(FUNCTIONAL, OUT)
def softplus(
    input: Tensor, beta: float = 1.0, threshold: float = 20.0, *, out: Out = None
) -> Tensor:
    """`log(1 + exp(beta * input)) / beta`, or `input` where `beta * input > threshold`."""
    beta, threshold = _real_number("softplus", beta), _real_number("softplus", threshold)
    return _softplus(input, beta=beta, threshold=threshold, out=out)


def _mish_gradient(grad: Tensor, input: Tensor) -> Tensor:
    gate = tanh(softplus(input))
    return grad * (gate + input * sigmoid(input) * (1 - gate * gate))


@pointwise(refuses=_NOT_FLOAT, input=_mish_gradient)
def _mish(xp: Any, input: Array) -> Array:
    return input * xp.tanh(xp.log1p(xp.exp(input)))


@op(FUNCTIONAL)
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    """`input * tanh(softplus(input))`."""
    return _mish(input, out=_target(input, inplace))


def _softsign_gradient(grad: Tensor, input: Tensor) -> Tensor:
    divisor = input.abs() + 1
    # torch differentiates the quotient term by term, which turns any infinity into NaN.
    nan_if_infinite = (input - input) + (grad - grad)
    return grad / divisor / divisor + nan_if_infinite


@pointwise(input=_softsign_gradient)
def _softsign(xp: Any, input: Array) -> Array:
    return input / (1 + xp.abs(input))


@op(FUNCTIONAL)
def softsign(input: Tensor) -> Tensor:
    """`input / (1 + |input|)`."""
    return _softsign(input) if input.dtype.is_floating_point else input / (input.abs() + 1)


@op(FUNCTIONAL, name="sigmoid")
def sigmoid_functional(input: Tensor) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    return sigmoid(input)


@op(FUNCTIONAL, name="tanh")
def tanh_functional(input: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    return tanh(input)
