"""Layers that normalize each sample by itself."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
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


class LayerNorm(Module):
    """Standardizes over the last dimensions, then applies a learned scale and shift."""

    weight, bias = Member("_parameters"), Member("_parameters")

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__()
        sizes: Any = normalized_shape
        self.normalized_shape = (sizes,) if isinstance(sizes, Integral) else tuple(sizes)
        self.eps, self.elementwise_affine = eps, elementwise_affine

        def learned() -> Parameter:
            return Parameter(empty(self.normalized_shape, device=device, dtype=dtype))

        self.register_parameter("weight", learned() if elementwise_affine else None)
        self.register_parameter("bias", learned() if elementwise_affine and bias else None)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Return to a scale of one and no shift."""
        if self.weight is not None:
            init.ones_(self.weight)
        if self.bias is not None:
            init.zeros_(self.bias)

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        settings = self._settings("eps", "elementwise_affine")
        return f"{self.normalized_shape}, {settings}, bias={self.bias is not None}"
