"""Nonlinearities as layers."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import ClassVar

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl.nn import functional as F
from reference_impl.nn import init as initializers
from reference_impl.nn.modules.members import Member
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parameter import Parameter


class _MaybeInPlace(Module):
    _activate: ClassVar[Callable[..., Tensor]]

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._activate(input, self.inplace)

    def extra_repr(self) -> str:
        return "inplace=True" if self.inplace else ""


class ReLU(_MaybeInPlace):
    """`max(x, 0)`."""

    _activate = F.relu


class SiLU(_MaybeInPlace):
    """`x * sigmoid(x)`."""

    _activate = F.silu


class Mish(_MaybeInPlace):
    """`x * tanh(softplus(x))`."""

    _activate = F.mish


class SELU(_MaybeInPlace):
    """The exponential linear unit, scaled to preserve mean and variance."""

    _activate = F.selu


class Hardswish(_MaybeInPlace):
    """`x * relu6(x + 3) / 6`."""

    _activate = F.hardswish


class Hardsigmoid(_MaybeInPlace):
    """`relu6(x + 3) / 6`."""

    _activate = F.hardsigmoid

    def extra_repr(self) -> str:
        return ""


class _Tunable(_MaybeInPlace):
    """Its function takes the attributes that are named in `_tuned`, and then `inplace`."""

    _tuned: ClassVar[tuple[str, ...]]

    def forward(self, input: Tensor) -> Tensor:
        settings = [getattr(self, name) for name in self._tuned]
        return type(self)._activate(input, *settings, self.inplace)

    def extra_repr(self) -> str:
        return self._settings(*self._tuned) + (", inplace=True" if self.inplace else "")


class LeakyReLU(_Tunable):
    """`x` above zero, and `negative_slope * x` below."""

    _activate, _tuned = F.leaky_relu, ("negative_slope",)

    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        super().__init__(inplace)
        self.negative_slope = negative_slope


class ELU(_Tunable):
    """`x` above zero, and `alpha * expm1(x)` below."""

    _activate, _tuned = F.elu, ("alpha",)

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(inplace)
        self.alpha = alpha


class CELU(_Tunable):
    """`x` above zero, and `alpha * expm1(x / alpha)` below."""

    _activate, _tuned = F.celu, ("alpha",)

    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(inplace)
        self.alpha = alpha


class Threshold(_Tunable):
    """`x` above the threshold, and `value` elsewhere."""

    _activate, _tuned = F.threshold, ("threshold", "value")

    def __init__(self, threshold: float, value: float, inplace: bool = False) -> None:
        super().__init__(inplace)
        self.threshold, self.value = threshold, value


class RReLU(_Tunable):
    """A leaky ReLU with random slopes in training, and with their mean otherwise."""

    _tuned = ("lower", "upper")

    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, inplace: bool = False) -> None:
        super().__init__(inplace)
        self.lower, self.upper = lower, upper

    def forward(self, input: Tensor) -> Tensor:
        return F.rrelu(input, self.lower, self.upper, self.training, self.inplace)


class PReLU(Module):
    """A leaky ReLU that learns one slope, or one for each channel."""

    weight = Member("_parameters")

    def __init__(
        self,
        num_parameters: int = 1,
        init: float = 0.25,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        self.num_parameters, self.init = num_parameters, init
        self.weight = Parameter(empty((num_parameters,), device=device, dtype=dtype))
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Set every slope to `init`."""
        initializers.constant_(self.weight, self.init)

    def forward(self, input: Tensor) -> Tensor:
        return F.prelu(input, self.weight)

    def extra_repr(self) -> str:
        return self._settings("num_parameters")


class Hardtanh(_Tunable):
    """`x`, limited to `[min_val, max_val]`."""

    _activate, _tuned = F.hardtanh, ("min_val", "max_val")

    def __init__(
        self,
        min_val: float = -1.0,
        max_val: float = 1.0,
        inplace: bool = False,
        min_value: float | None = None,
        max_value: float | None = None,
    ) -> None:
        super().__init__(inplace)
        if min_value is not None or max_value is not None:
            message = "Hardtanh: min_value and max_value are old names for min_val and max_val"
            warnings.warn(message, FutureWarning, stacklevel=2)
            min_val = min_val if min_value is None else min_value
            max_val = max_val if max_value is None else max_value
        if max_val <= min_val:
            raise AssertionError(f"Hardtanh: max_val={max_val} must exceed min_val={min_val}")
        self.min_val, self.max_val = min_val, max_val


class ReLU6(Hardtanh):
    """`x`, limited to `[0, 6]`."""

    extra_repr = _MaybeInPlace.extra_repr

    def __init__(self, inplace: bool = False) -> None:
        super().__init__(0.0, 6.0, inplace)


class GELU(Module):
    """`x` times the normal distribution function at `x`, or with "tanh" an estimate of that."""

    def __init__(self, approximate: str = "none") -> None:
        super().__init__()
        self.approximate = approximate

    def forward(self, input: Tensor) -> Tensor:
        return F.gelu(input, approximate=self.approximate)

    def extra_repr(self) -> str:
        return f"approximate={self.approximate!r}"


class Softsign(Module):
    """`x / (1 + |x|)`."""

    def forward(self, input: Tensor) -> Tensor:
        return F.softsign(input)


class Sigmoid(Module):
    """`1 / (1 + exp(-x))`."""

    def forward(self, input: Tensor) -> Tensor:
        return input.sigmoid()


class Tanh(Module):
    """The hyperbolic tangent."""

    def forward(self, input: Tensor) -> Tensor:
        return input.tanh()


class LogSigmoid(Module):
    """`log(sigmoid(x))`."""

    def forward(self, input: Tensor) -> Tensor:
        return F.logsigmoid(input)


class Tanhshrink(Module):
    """`x - tanh(x)`."""

    def forward(self, input: Tensor) -> Tensor:
        return F.tanhshrink(input)


class _Shrink(Module):
    _activate: ClassVar[Callable[..., Tensor]]

    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__()
        self.lambd = lambd

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._activate(input, self.lambd)

    def extra_repr(self) -> str:
        return str(self.lambd)


class Hardshrink(_Shrink):
    """Zero within `lambd` of zero, and `x` elsewhere."""

    _activate = F.hardshrink


class Softshrink(_Shrink):
    """`x`, moved toward zero by `lambd` but not past it."""

    _activate = F.softshrink


class GLU(Module):
    """The first half along a dimension, times the sigmoid of the second."""

    def __init__(self, dim: int = -1) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return F.glu(input, self.dim)

    def extra_repr(self) -> str:
        return self._settings("dim")


class Softplus(Module):
    """`log(1 + exp(beta * x)) / beta`, or just `x` where `beta * x` passes the threshold."""

    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        super().__init__()
        self.beta, self.threshold = beta, threshold

    def forward(self, input: Tensor) -> Tensor:
        return F.softplus(input, self.beta, self.threshold)

    def extra_repr(self) -> str:
        return self._settings("beta", "threshold")


class _AlongDim(Module):
    _activate: ClassVar[Callable[..., Tensor]]

    def __init__(self, dim: int | None = None) -> None:
        super().__init__()
        self.dim = dim

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._activate(input, self.dim)

    def extra_repr(self) -> str:
        return self._settings("dim")


class Softmax(_AlongDim):
    """Turns scores into probabilities along a dimension."""

    _activate = F.softmax


class LogSoftmax(_AlongDim):
    """Turns scores into log-probabilities along a dimension."""

    _activate = F.log_softmax
