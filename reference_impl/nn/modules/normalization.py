"""Layers that normalize each sample by itself."""

from __future__ import annotations

from typing import Any

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl.nn import functional as F
from reference_impl.nn import init
from reference_impl.nn.modules.members import Member
from reference_impl.nn.modules.module import Module
from reference_impl.nn.modules.utils import Sizes, repeated
from reference_impl.nn.parameter import Parameter


class _Affine(Module):
    """A norm that may learn a scale and a shift."""

    weight, bias = Member("_parameters"), Member("_parameters")

    def __init__(self, shape: tuple[int, ...], learns: dict[str, bool], **placement: Any) -> None:
        super().__init__()
        for name, is_learnt in learns.items():
            self.register_parameter(
                name, Parameter(empty(shape, **placement)) if is_learnt else None
            )
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Return to a scale of one and no shift."""
        if self.weight is not None:
            init.ones_(self.weight)
        if getattr(self, "bias", None) is not None:
            init.zeros_(self.bias)


class LayerNorm(_Affine):
    """Standardizes over the last dimensions, then applies a learned scale and shift."""

    def __init__(
        self,
        normalized_shape: Sizes,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        self.normalized_shape = repeated(normalized_shape, 1)
        self.eps, self.elementwise_affine = eps, elementwise_affine
        learns = {"weight": elementwise_affine, "bias": elementwise_affine and bias}
        super().__init__(self.normalized_shape, learns, device=device, dtype=dtype)

    def forward(self, input: Tensor) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        settings = self._settings("eps", "elementwise_affine")
        return f"{self.normalized_shape}, {settings}, bias={self.bias is not None}"


class RMSNorm(_Affine):
    """Divides by the root mean square over the last dimensions, then applies a learned scale."""

    def __init__(
        self,
        normalized_shape: Sizes,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        self.normalized_shape = repeated(normalized_shape, 1)
        self.eps, self.elementwise_affine = eps, elementwise_affine
        learns = {"weight": elementwise_affine}
        super().__init__(self.normalized_shape, learns, device=device, dtype=dtype)

    def forward(self, x: Tensor) -> Tensor:
        return F.rms_norm(x, self.normalized_shape, self.weight, self.eps)

    def extra_repr(self) -> str:
        return f"{self.normalized_shape}, {self._settings('eps', 'elementwise_affine')}"


class GroupNorm(_Affine):
    """Standardizes groups of channels, then applies a learned scale and shift to each channel."""

    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        *,
        bias: bool = True,
    ) -> None:
        if num_channels % num_groups:
            raise ValueError(f"GroupNorm: {num_channels} channels do not form {num_groups} groups")
        self.num_groups, self.num_channels = num_groups, num_channels
        self.eps, self.affine = eps, affine
        learns = {"weight": affine, "bias": affine and bias}
        super().__init__((num_channels,), learns, device=device, dtype=dtype)

    def forward(self, input: Tensor) -> Tensor:
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)

    def extra_repr(self) -> str:
        settings = self._settings("eps", "affine")
        return f"{self.num_groups}, {self.num_channels}, {settings}, bias={self.bias is not None}"


class LocalResponseNorm(Module):
    """Damps each channel by the activity of its neighbours."""

    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> None:
        super().__init__()
        self.size, self.alpha, self.beta, self.k = size, alpha, beta, k

    def forward(self, input: Tensor) -> Tensor:
        return F.local_response_norm(input, self.size, self.alpha, self.beta, self.k)

    def extra_repr(self) -> str:
        return f"{self.size}, {self._settings('alpha', 'beta', 'k')}"


class CrossMapLRN2d(LocalResponseNorm):
    """`LocalResponseNorm` for a batch of images. An even window drops a channel to be centred."""

    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1) -> None:
        super().__init__(size, alpha, beta, k)

    def forward(self, input: Tensor) -> Tensor:
        if input.ndim != 4:
            raise ValueError(f"CrossMapLRN2d: needs 4 dimensions, not {input.ndim}")
        odd = self.size - 1 + self.size % 2
        return F.local_response_norm(input, odd, self.alpha * odd / self.size, self.beta, self.k)
