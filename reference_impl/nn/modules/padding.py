"""Layers that pad the last dimensions."""

from __future__ import annotations

from typing import ClassVar

from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import Module
from reference_impl.nn.modules.utils import Sizes, repeated


class _Pad(Module):
    _rank: ClassVar[int]
    _mode: ClassVar[str]

    def __init__(self, padding: Sizes) -> None:
        super().__init__()
        self.padding = repeated(padding, 2 * self._rank)

    def forward(self, input: Tensor) -> Tensor:
        if self._mode == "circular" and input.ndim - self._rank not in (1, 2):
            raise ValueError(f"{self._get_name()}: cannot pad the shape {list(input.shape)}")
        return F.pad(input, self.padding, self._mode)

    def extra_repr(self) -> str:
        return str(self.padding)


class _ConstantPad(_Pad):
    def __init__(self, padding: Sizes, value: float) -> None:
        super().__init__(padding)
        self.value = value

    def forward(self, input: Tensor) -> Tensor:
        return F.pad(input, self.padding, value=self.value)

    def extra_repr(self) -> str:
        return self._settings("padding", "value")


class _ZeroPad(_ConstantPad):
    def __init__(self, padding: Sizes) -> None:
        super().__init__(padding, 0.0)

    def extra_repr(self) -> str:
        return str(self.padding)


class ConstantPad1d(_ConstantPad):
    """Pads sequences with a value."""

    _rank = 1


class ConstantPad2d(_ConstantPad):
    """Pads images with a value."""

    _rank = 2


class ConstantPad3d(_ConstantPad):
    """Pads volumes with a value."""

    _rank = 3


class ZeroPad1d(_ZeroPad, ConstantPad1d):
    """Pads sequences with zeros."""


class ZeroPad2d(_ZeroPad, ConstantPad2d):
    """Pads images with zeros."""


class ZeroPad3d(_ZeroPad, ConstantPad3d):
    """Pads volumes with zeros."""


class ReflectionPad1d(_Pad):
    """Pads sequences with their mirror image."""

    _rank, _mode = 1, "reflect"


class ReflectionPad2d(_Pad):
    """Pads images with their mirror image."""

    _rank, _mode = 2, "reflect"


class ReflectionPad3d(_Pad):
    """Pads volumes with their mirror image."""

    _rank, _mode = 3, "reflect"


class ReplicationPad1d(_Pad):
    """Pads sequences by repeating their border."""

    _rank, _mode = 1, "replicate"


class ReplicationPad2d(_Pad):
    """Pads images by repeating their border."""

    _rank, _mode = 2, "replicate"


class ReplicationPad3d(_Pad):
    """Pads volumes by repeating their border."""

    _rank, _mode = 3, "replicate"


class CircularPad1d(_Pad):
    """Pads sequences by wrapping around."""

    _rank, _mode = 1, "circular"


class CircularPad2d(_Pad):
    """Pads images by wrapping around."""

    _rank, _mode = 2, "circular"


class CircularPad3d(_Pad):
    """Pads volumes by wrapping around."""

    _rank, _mode = 3, "circular"
