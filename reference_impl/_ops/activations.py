"""Activation functions that curve, or that stand in for a curve."""

from __future__ import annotations

from typing import Any

from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    FUNCTIONAL,
    INPLACE_FUNCTION,
    OUT,
    op,
)
from reference_impl._executors.operands import real_number
from reference_impl._executors.pointwise import NOT_FLOAT, pointwise, row_major
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.modes import MODE
from reference_impl._ops.error_functions import erf
from reference_impl._ops.exponentials import exp, sigmoid
from reference_impl._ops.rectifiers import target_if
from reference_impl._ops.selection import where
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


def _ramp(xp: Any, input: Array) -> Array:
    return xp.minimum(6, xp.maximum(0, input + 3))


@pointwise(refuses=NOT_FLOAT, input=lambda grad, input: where(input.abs() < 3, grad / 6, 0))
def _hardsigmoid(xp: Any, input: Array) -> Array:
    return _ramp(xp, input) / 6


@op(FUNCTIONAL)
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    """`relu6(input + 3) / 6`."""
    return _hardsigmoid(input, out=target_if(input, inplace))


def _hardswish_gradient(grad: Tensor, input: Tensor) -> Tensor:
    return where(input <= -3, 0, grad * where(input >= 3, 1, input / 3 + 0.5))


@pointwise(refuses=NOT_FLOAT, input=_hardswish_gradient)
def _hardswish(xp: Any, input: Array) -> Array:
    return input * _ramp(xp, input) / 6


@op(FUNCTIONAL)
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    """`input * hardsigmoid(input)`."""
    return _hardswish(input, out=target_if(input, inplace))


def _gelu_gradient(grad: Tensor, input: Tensor) -> Tensor:
    scaled = input * SQRT_HALF
    return grad * (0.5 * (1 + erf(scaled) + scaled * ERF_SLOPE * exp(-scaled.square())))


@pointwise(refuses=NOT_FLOAT, input=_gelu_gradient)
def _gelu(backend: Backend, input: Array) -> Array:
    return input * (0.5 * backend.scipy("special").erfc(input * -SQRT_HALF))


def _gelu_tanh_gradient(grad: Tensor, input: Tensor) -> Tensor:
    cubic = GELU_CUBIC * input.square()
    # Close to 1, the sigmoid has too few digits left for the second gradient.
    tail = sigmoid(where(input > 0, -input, input) * (GELU_LINEAR + cubic))
    gate = where(input > 0, 1 - tail, tail)
    return grad * (gate + input * tail * (1 - tail) * (GELU_LINEAR + 3 * cubic))


@pointwise(refuses=NOT_FLOAT, input=_gelu_tanh_gradient)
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


def _below_zero(input: Tensor) -> Tensor:
    """An exponent that causes no overflow above zero, and no curvature at it."""
    return where(input < 0, input, 0)


def _elu_gradient(grad: Tensor, input: Tensor, alpha: float, slope: float = 1.0) -> Tensor:
    return grad * where(input <= 0, alpha * exp(_below_zero(input)), slope)


@pointwise(refuses=NOT_FLOAT, input=lambda grad, input, alpha: _elu_gradient(grad, input, alpha))
def _elu(xp: Any, input: Array, alpha: float) -> Array:
    return xp.where(input < 0, alpha * xp.expm1(input), input)


@op(FUNCTIONAL)
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """The exponential linear unit: `input` above zero, and `alpha * expm1(input)` below."""
    return _elu(input, alpha=real_number("elu", alpha), out=target_if(input, inplace))


@op(FUNCTIONAL)
def elu_(input: Tensor, alpha: float = 1.0) -> Tensor:
    """The exponential linear unit, in place."""
    return elu(input, alpha, inplace=True)


@pointwise(
    refuses=NOT_FLOAT,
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
    return _selu(input, out=target_if(input, inplace))


@op(FUNCTIONAL, name="selu_")
def selu_functional_(input: Tensor) -> Tensor:
    """The scaled exponential linear unit, in place."""
    return _selu(input, out=InPlace(input))


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, alpha: grad * where(input <= 0, exp(_below_zero(input) / alpha), 1),
)
def _celu(xp: Any, input: Array, alpha: float) -> Array:
    return xp.where(input < 0, alpha * xp.expm1(input / alpha), input)


@op(FUNCTION, INPLACE_FUNCTION)
def celu(input: Tensor, alpha: float = 1.0, *, out: Out = None) -> Tensor:
    """`input` above zero, and `alpha * expm1(input / alpha)` below."""
    alpha = real_number("celu", alpha)
    if alpha == 0:
        raise RuntimeError("celu: alpha is a divisor, and cannot be 0")
    return _celu(input, alpha=alpha, out=out)


@op(FUNCTIONAL, name="celu")
def celu_functional(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """`input` above zero, and `alpha * expm1(input / alpha)` below."""
    return celu(input, alpha, out=target_if(input, inplace))


@op(FUNCTIONAL, name="celu_")
def celu_functional_(input: Tensor, alpha: float = 1.0) -> Tensor:
    """`celu`, in place."""
    return celu(input, alpha, out=InPlace(input))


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
    return _silu(input, out=target_if(input, inplace))


def _softplus_gradient(grad: Tensor, input: Tensor, beta: float, threshold: float) -> Tensor:
    scaled = input * beta
    gate = sigmoid(scaled)
    gate = where(scaled == threshold, gate.detach(), gate)  # at the joint, the line's curvature
    return where(scaled > threshold, grad, grad * gate)


@pointwise(refuses=NOT_FLOAT, input=_softplus_gradient)
def _softplus(xp: Any, input: Array, beta: float, threshold: float) -> Array:
    scaled = input if beta == 1 else input * beta
    curve = xp.log1p(xp.exp(scaled))
    return xp.where(scaled > threshold, input, curve if beta == 1 else curve / beta)


@op(FUNCTIONAL, OUT)
def softplus(
    input: Tensor, beta: float = 1.0, threshold: float = 20.0, *, out: Out = None
) -> Tensor:
    """`log(1 + exp(beta * input)) / beta`, or `input` where `beta * input > threshold`."""
    beta, threshold = real_number("softplus", beta), real_number("softplus", threshold)
    return _softplus(input, beta=beta, threshold=threshold, out=out)


@pointwise(refuses=NOT_FLOAT, input=lambda grad, input: grad * sigmoid(-input))
def _logsigmoid(xp: Any, input: Array) -> Array:
    return xp.minimum(input, 0) - xp.log1p(xp.exp(-xp.abs(input)))


@op(FUNCTIONAL, OUT)
def logsigmoid(input: Tensor, *, out: Out = None) -> Tensor:
    """`log(sigmoid(input))`, without overflow."""
    return row_major(_logsigmoid(input, out=out), out)


def _gate_gradient(grad: Tensor, input: Tensor, gate: Tensor) -> Tensor:
    opening = sigmoid(gate)
    return (1 - opening) * opening * input * grad


@pointwise(refuses=NOT_FLOAT, input=lambda grad, gate: _glu(grad, gate), gate=_gate_gradient)
def _glu(xp: Any, input: Array, gate: Array) -> Array:
    return input * xp.reciprocal(1 + xp.exp(-gate))


@op(FUNCTIONAL)
def glu(input: Tensor, dim: int = -1) -> Tensor:
    """The gated linear unit: the first half along `dim`, times the sigmoid of the second."""
    if not input.ndim or input.size(dim) % 2:
        raise RuntimeError(f"glu: dimension {dim} of the shape {list(input.shape)} has no halves")
    return _glu(*input.split([input.size(dim) // 2] * 2, dim))


def _mish_gradient(grad: Tensor, input: Tensor) -> Tensor:
    gate = tanh(softplus(input))
    return grad * (gate + input * sigmoid(input) * (1 - gate * gate))


@pointwise(refuses=NOT_FLOAT, input=_mish_gradient)
def _mish(xp: Any, input: Array) -> Array:
    return input * xp.tanh(xp.log1p(xp.exp(input)))


@op(FUNCTIONAL)
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    """`input * tanh(softplus(input))`."""
    return _mish(input, out=target_if(input, inplace))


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


@op(FUNCTIONAL)
def tanhshrink(input: Tensor) -> Tensor:
    """`input - tanh(input)`."""
    return input - tanh(input)


@op(FUNCTIONAL, name="sigmoid")
def sigmoid_functional(input: Tensor) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    return sigmoid(input)


@op(FUNCTIONAL, name="tanh")
def tanh_functional(input: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    return tanh(input)
