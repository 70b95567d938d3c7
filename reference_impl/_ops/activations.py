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
from reference_impl._executors.pointwise import pointwise
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.modes import MODE
from reference_impl._ops.exponentials import erf, exp, sigmoid
from reference_impl._ops.selection import checked_bounds, where
from reference_impl._ops.trigonometry import tanh
from reference_impl.backends.contract import Backend
from reference_impl.backends.formulas import (
    ERF_SLOPE,
    GELU_CUBIC,
    GELU_LINEAR,
    SELU_SATURATION,
    SELU_SCALE,
    SQRT_HALF,
)
from reference_impl.backends.kernels import Array

_NOT_FLOAT = (Kind.BOOL, Kind.INTEGER, Kind.COMPLEX)


def _real_number(name: str, value: Any) -> float:
    if type(value) is float:
        return value
    return float(checked_scalar(name, as_number(name, value), dtypes.float64))


def _target(input: Tensor, inplace: bool) -> Out:
    return InPlace(input) if inplace else None


@pointwise(
    refuses=[Kind.COMPLEX],
    meaningless=Kind.BOOL,
    widen_rules=False,
    input=lambda grad, result: where(result <= 0, 0, grad),
)
def _relu(xp: Any, input: Array) -> Array:
    return xp.maximum(0, input)


@op(FUNCTION, METHOD, INPLACE, INPLACE_FUNCTION)
def relu(input: Tensor, *, out: Out = None) -> Tensor:
    """Replace negative elements with zero."""
    return _relu(input, out=out)


@op(FUNCTIONAL, name="relu")
def relu_functional(input: Tensor, inplace: bool = False) -> Tensor:
    """Replace negative elements with zero."""
    return _relu(input, out=InPlace(input) if inplace else None)


@op(FUNCTIONAL, name="relu_")
def relu_functional_(input: Tensor) -> Tensor:
    """Replace negative elements with zero, in place."""
    return _relu(input, out=InPlace(input))


@pointwise(
    refuses=_NOT_FLOAT,
    input=lambda grad, input, slope: where(input > 0, grad, grad * slope),
)
def _leaky_relu(xp: Any, input: Array, slope: float) -> Array:
    return xp.where(input > 0, input, input * slope)


@op(FUNCTIONAL)
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    """`input` above zero, and `negative_slope * input` below."""
    slope = _real_number("leaky_relu", negative_slope)
    return _leaky_relu(input, slope=slope, out=_target(input, inplace))


@op(FUNCTIONAL)
def leaky_relu_(input: Tensor, negative_slope: float = 0.01) -> Tensor:
    """`leaky_relu`, in place."""
    return leaky_relu(input, negative_slope, inplace=True)


@pointwise(
    refuses=[Kind.COMPLEX],
    meaningless=Kind.BOOL,
    widen_rules=False,
    input=lambda grad, input, low, high: where((input <= low) | (input >= high), 0, grad),
)
def _hardtanh(xp: Any, input: Array, low: Array, high: Array) -> Array:
    return xp.minimum(high, xp.maximum(low, input))


def _limited(input: Tensor, min_val: float, max_val: float, out: Out) -> Tensor:
    low, high = _real_number("hardtanh", min_val), _real_number("hardtanh", max_val)
    if input.dtype._kind is Kind.INTEGER:
        low, high = (int(checked_scalar("hardtanh", x, dtypes.int64)) for x in (min_val, max_val))
        if min(low, high) < 0 and not input.dtype.is_signed:
            raise RuntimeError(f"hardtanh: {input.dtype} cannot have the limits {low} and {high}")
    return _hardtanh(input, *checked_bounds("hardtanh", input, None, low, high), out=out)


@op(FUNCTIONAL)
def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    """Limit the elements to `[min_val, max_val]`. Unlike `clamp`, it has no slope at the limits."""
    if min_val > max_val:
        raise ValueError(f"hardtanh: min_val={min_val} lies above max_val={max_val}")
    return _limited(input, min_val, max_val, _target(input, inplace))


@op(FUNCTIONAL)
def hardtanh_(input: Tensor, min_val: float = -1.0, max_val: float = 1.0) -> Tensor:
    """`hardtanh`, in place."""
    return _limited(input, min_val, max_val, InPlace(input))


@op(FUNCTIONAL)
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """Limit the elements to `[0, 6]`."""
    return _hardtanh(input, 0, 6, out=_target(input, inplace))


def _ramp(xp: Any, input: Array) -> Array:
    return xp.minimum(6, xp.maximum(0, input + 3))


@pointwise(refuses=_NOT_FLOAT, input=lambda grad, input: where(input.abs() < 3, grad / 6, 0))
def _hardsigmoid(xp: Any, input: Array) -> Array:
    return _ramp(xp, input) / 6


@op(FUNCTIONAL)
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    """`relu6(input + 3) / 6`."""
    return _hardsigmoid(input, out=_target(input, inplace))


def _hardswish_gradient(grad: Tensor, input: Tensor) -> Tensor:
    return where(input <= -3, 0, grad * where(input >= 3, 1, input / 3 + 0.5))


@pointwise(refuses=_NOT_FLOAT, input=_hardswish_gradient)
def _hardswish(xp: Any, input: Array) -> Array:
    return input * _ramp(xp, input) / 6


@op(FUNCTIONAL)
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    """`input * hardsigmoid(input)`."""
    return _hardswish(input, out=_target(input, inplace))


def _gelu_gradient(grad: Tensor, input: Tensor) -> Tensor:
    scaled = input * SQRT_HALF
    return grad * (0.5 * (1 + erf(scaled) + scaled * ERF_SLOPE * exp(-scaled.square())))


@pointwise(refuses=_NOT_FLOAT, input=_gelu_gradient)
def _gelu(backend: Backend, input: Array) -> Array:
    return input * (0.5 * backend.scipy("special").erfc(input * -SQRT_HALF))


def _gelu_tanh_gradient(grad: Tensor, input: Tensor) -> Tensor:
    cubic = GELU_CUBIC * input.square()
    # Close to 1, the sigmoid has too few digits left for the second gradient.
    tail = sigmoid(where(input > 0, -input, input) * (GELU_LINEAR + cubic))
    gate = where(input > 0, 1 - tail, tail)
    return grad * (gate + input * tail * (1 - tail) * (GELU_LINEAR + 3 * cubic))


@pointwise(refuses=_NOT_FLOAT, input=_gelu_tanh_gradient)
def _gelu_tanh(xp: Any, input: Array) -> Array:
    return input / (1 + xp.exp(-input * (GELU_LINEAR + GELU_CUBIC * (input * input))))


@op(FUNCTIONAL, OUT)
def gelu(input: Tensor, *, approximate: str = "none", out: Out = None) -> Tensor:
    """`input` times the normal distribution function at it, or with "tanh" an estimate of that.

    >>> torch.nn.functional.gelu(torch.tensor([-1.0, 0.0, 2.0]))
    tensor([-0.1587,  0.0000,  1.9545])
    """
    if approximate == "none":
        return _gelu(input, out=out)
    if approximate == "tanh":
        return _gelu_tanh(input, out=out)
    error = RuntimeError if isinstance(approximate, str) else TypeError
    raise error(f"gelu: approximate must be 'none' or 'tanh', not {approximate!r}")


def _elu_gradient(grad: Tensor, input: Tensor, alpha: float, slope: float = 1.0) -> Tensor:
    below_zero = where(input < 0, input, 0)  # no overflow above zero, and no curvature at it
    return grad * where(input <= 0, alpha * exp(below_zero), slope)


@pointwise(refuses=_NOT_FLOAT, input=lambda grad, input, alpha: _elu_gradient(grad, input, alpha))
def _elu(xp: Any, input: Array, alpha: float) -> Array:
    return xp.where(input < 0, alpha * xp.expm1(input), input)


@op(FUNCTIONAL)
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """The exponential linear unit: `input` above zero, and `alpha * expm1(input)` below."""
    return _elu(input, alpha=_real_number("elu", alpha), out=_target(input, inplace))


@op(FUNCTIONAL)
def elu_(input: Tensor, alpha: float = 1.0) -> Tensor:
    """The exponential linear unit, in place."""
    return elu(input, alpha, inplace=True)


@pointwise(
    refuses=_NOT_FLOAT,
    input=lambda grad, input: _elu_gradient(grad, input, SELU_SATURATION, SELU_SCALE),
)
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
    scaled = input if beta == 1 else input * beta
    curve = xp.log1p(xp.exp(scaled))
    return xp.where(scaled > threshold, input, curve if beta == 1 else curve / beta)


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
