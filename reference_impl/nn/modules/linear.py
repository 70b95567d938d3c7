"""Layers for flat features."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl.nn import functional as F
from reference_impl.nn import init
from reference_impl.nn.modules.members import Member
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parameter import Parameter


class Weighted(Module):
    """A layer that adds an optional bias to weighted sums of its input."""

    weight, bias = Member("_parameters"), Member("_parameters")

    def __init__(self, shape: tuple[int, ...], outputs: int, bias: bool, **placement: Any) -> None:
        super().__init__()
        self.weight = Parameter(empty(shape, **placement))
        self.register_parameter("bias", Parameter(empty((outputs,), **placement)) if bias else None)

    def reset_parameters(self) -> None:
        """Draw the weight and the bias uniformly from within 1 / sqrt(fan in) of zero."""
        fan_in = math.prod(self.weight.shape[1:])
        bound = 1 / math.sqrt(fan_in) if fan_in else 0.0
        init.uniform_(self.weight, -bound, bound)
        if self.bias is not None:
            init.uniform_(self.bias, -bound, bound)


class Linear(Weighted):
    """`input @ weight.T + bias`."""

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        shape = out_features, in_features
        super().__init__(shape, out_features, bias, device=device, dtype=dtype)
        self.in_features, self.out_features = in_features, out_features
        self.reset_parameters()

    def forward(self, input: Tensor) -> Tensor:
        return F.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        return f"{self._settings('in_features', 'out_features')}, bias={self.bias is not None}"


class Identity(Module):
    """Returns its input. It ignores any settings, so that it can stand in for another layer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Tensor) -> Tensor:
        return input


class Flatten(Module):
    """Merges a range of dimensions: by default, all but the batch."""

    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__()
        self.start_dim, self.end_dim = start_dim, end_dim

    def forward(self, input: Tensor) -> Tensor:
        return input.flatten(self.start_dim, self.end_dim)

    def extra_repr(self) -> str:
        return self._settings("start_dim", "end_dim")
