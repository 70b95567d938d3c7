"""Variants of `Softmax`."""

from __future__ import annotations

from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.activation import _AlongDim
from reference_impl.nn.modules.module import Module


class Softmin(_AlongDim):
    """Turns costs into probabilities along a dimension."""

    _activate = F.softmin


class Softmax2d(Module):
    """Turns each pixel's channels into probabilities."""

    def forward(self, input: Tensor) -> Tensor:
        if input.ndim not in (3, 4):
            raise ValueError(f"Softmax2d: needs 3 or 4 dimensions, not {input.ndim}")
        return F.softmax(input, -3)
