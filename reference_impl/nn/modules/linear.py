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

    def _fan_in(self) -> int:
        return math.prod(self.weight.shape[1:])

    def reset_parameters(self) -> None:
        """Draw the weight and the bias uniformly from within 1 / sqrt(fan in) of zero."""
        fan_in = self._fan_in()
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


class Bilinear(Weighted):
    """`input1 @ weight[k] @ input2 + bias[k]` for each output k."""

    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        shape = out_features, in1_features, in2_features
        super().__init__(shape, out_features, bias, device=device, dtype=dtype)
        if not in1_features:
            raise ValueError("Bilinear: in1_features must be positive, not 0")
        self.out_features, self.in1_features, self.in2_features = shape
        self.reset_parameters()

    def _fan_in(self) -> int:
        return self.in1_features

    def forward(self, input1: Tensor, input2: Tensor) -> Tensor:
        return F.bilinear(input1, input2, self.weight, self.bias)

    def extra_repr(self) -> str:
        sizes = self._settings("in1_features", "in2_features", "out_features")
        return f"{sizes}, bias={self.bias is not None}"


class Identity(Module):
    """Returns its input. It ignores any settings, so that it can stand in for another layer."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def forward(self, input: Tensor) -> Tensor:
        return input
