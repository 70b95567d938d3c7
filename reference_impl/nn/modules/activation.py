"""Nonlinearities as layers."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import Module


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
