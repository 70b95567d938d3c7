"""Activations as they are written without a kernel of their own, with default arguments.

Each takes `f`, which calls one of the library's functions by torch's name for it, and the operand.
"""

import math
from collections.abc import Callable
from typing import Any

Apply = Callable[..., Any]

_SELU_SCALE, _SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def _softplus(f: Apply, x: Any) -> Any:
    return f("nn.functional.softplus", x)


def _elu(f: Apply, x: Any) -> Any:
    return f("where", x > 0, x, f("exp", x) - 1)


def _selu(f: Apply, x: Any) -> Any:
    return f("where", x > 0, x * _SELU_SCALE, (f("exp", x) - 1) * (_SELU_SCALE * _SELU_ALPHA))


def _hardsigmoid(f: Apply, x: Any) -> Any:
    return f("nn.functional.relu6", x + 3) / 6


COMPOSED: dict[str, Callable[[Apply, Any], Any]] = {
    "celu": _elu,
    "elu": _elu,
    "gelu": lambda f, x: x * 0.5 * (f("erf", x * math.sqrt(0.5)) + 1),
    "hardsigmoid": _hardsigmoid,
    "hardswish": lambda f, x: x * _hardsigmoid(f, x),
    "leakyrelu": lambda f, x: f("where", x > 0, x, x * 0.01),
    "logsigmoid": lambda f, x: f("log", f("sigmoid", x)),
    "mish": lambda f, x: x * f("tanh", _softplus(f, x)),
    "selu": _selu,
    "silu": lambda f, x: x * f("sigmoid", x),
    "softplus": lambda f, x: f("log", f("exp", x) + 1),
    "softsign": lambda f, x: x / (f("abs", x) + 1),
    "tanhshrink": lambda f, x: x - f("tanh", x),
}
"""By `op_key`."""
