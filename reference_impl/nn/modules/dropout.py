"""Layers that zero random parts of their input in training, and scale up the rest."""

from __future__ import annotations

from collections.abc import Callable
from typing import ClassVar

from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import Module


class _DropoutNd(Module):
    _drop: ClassVar[Callable[..., Tensor]]

    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        super().__init__()
        if p < 0 or p > 1:
            raise ValueError(f"{self._get_name()}: the probability {p} is not between 0 and 1")
        self.p, self.inplace = p, inplace

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._drop(input, self.p, self.training, self.inplace)

    def extra_repr(self) -> str:
        return self._settings("p", "inplace")


class Dropout(_DropoutNd):
    """Drops single elements."""

    _drop = F.dropout


class Dropout1d(_DropoutNd):
    """Drops whole channels of sequences."""

    _drop = F.dropout1d


class Dropout2d(_DropoutNd):
    """Drops whole channels of images."""

    _drop = F.dropout2d


class Dropout3d(_DropoutNd):
    """Drops whole channels of volumes."""

    _drop = F.dropout3d


class AlphaDropout(_DropoutNd):
    """Drops single elements, and keeps the mean and variance of a network with SELU activations."""

    def forward(self, input: Tensor) -> Tensor:
        return F.alpha_dropout(input, self.p, self.training)  # As in torch, it is never in place.


class FeatureAlphaDropout(_DropoutNd):
    """`AlphaDropout` of whole channels."""

    def forward(self, input: Tensor) -> Tensor:
        return F.feature_alpha_dropout(input, self.p, self.training)
