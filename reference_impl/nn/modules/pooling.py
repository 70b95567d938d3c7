"""Layers that shrink each channel by pooling, and those that undo it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.module import Module
from reference_impl.nn.modules.utils import Sizes, repeated


class _MaxPool(Module):
    _pool: ClassVar[Callable[..., Any]]

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        dilation: Sizes = 1,
        return_indices: bool = False,
        ceil_mode: bool = False,
    ) -> None:
        super().__init__()
        self.kernel_size = kernel_size
        self.stride = kernel_size if stride is None else stride
        self.padding, self.dilation = padding, dilation
        self.return_indices, self.ceil_mode = return_indices, ceil_mode

    def forward(self, input: Tensor) -> Any:
        window = self.kernel_size, self.stride, self.padding, self.dilation
        return type(self)._pool(input, *window, self.ceil_mode, self.return_indices)

    def extra_repr(self) -> str:
        return self._settings("kernel_size", "stride", "padding", "dilation", "ceil_mode")


class MaxPool1d(_MaxPool):
    """The maximum of each window of each sequence."""

    _pool = F.max_pool1d


class MaxPool2d(_MaxPool):
    """The maximum of each window of each image."""

    _pool = F.max_pool2d


class MaxPool3d(_MaxPool):
    """The maximum of each window of each volume."""

    _pool = F.max_pool3d


class _AvgPool(Module):
    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__()
        self.kernel_size = self._stored(kernel_size)
        self.stride = self._stored(kernel_size if stride is None else stride)
        self.padding = self._stored(padding)
        self.ceil_mode, self.count_include_pad = ceil_mode, count_include_pad

    @staticmethod
    def _stored(sizes: Sizes) -> Sizes:
        return sizes

    def _arguments(self) -> tuple[Sizes, Sizes, Sizes, bool, bool]:
        return self.kernel_size, self.stride, self.padding, self.ceil_mode, self.count_include_pad

    def extra_repr(self) -> str:
        return self._settings("kernel_size", "stride", "padding")


class AvgPool1d(_AvgPool):
    """The mean of each window of each sequence."""

    @staticmethod
    def _stored(sizes: Sizes) -> Sizes:
        return repeated(sizes, 1)

    def forward(self, input: Tensor) -> Tensor:
        return F.avg_pool1d(input, *self._arguments())


class _AvgPoolWithDivisor(_AvgPool):
    _pool: ClassVar[Callable[..., Tensor]]

    def __init__(
        self,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        padding: Sizes = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)
        self.divisor_override = divisor_override

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._pool(input, *self._arguments(), self.divisor_override)


class AvgPool2d(_AvgPoolWithDivisor):
    """The mean of each window of each image."""

    _pool = F.avg_pool2d


class AvgPool3d(_AvgPoolWithDivisor):
    """The mean of each window of each volume."""

    _pool = F.avg_pool3d


class _AdaptiveAvgPool(Module):
    _pool: ClassVar[Callable[..., Tensor]]

    def __init__(self, output_size: int | Sequence[int | None] | None) -> None:
        super().__init__()
        self.output_size = output_size

    def forward(self, input: Tensor) -> Tensor:
        return type(self)._pool(input, self.output_size)

    def extra_repr(self) -> str:
        return self._settings("output_size")


class AdaptiveAvgPool1d(_AdaptiveAvgPool):
    """Averages each sequence down to a given size."""

    _pool = F.adaptive_avg_pool1d


class AdaptiveAvgPool2d(_AdaptiveAvgPool):
    """Averages each image down to a given size."""

    _pool = F.adaptive_avg_pool2d


class AdaptiveAvgPool3d(_AdaptiveAvgPool):
    """Averages each volume down to a given size."""

    _pool = F.adaptive_avg_pool3d


class _AdaptiveMaxPool(Module):
    _pool: ClassVar[Callable[..., Any]]

    def __init__(
        self, output_size: int | Sequence[int | None] | None, return_indices: bool = False
    ) -> None:
        super().__init__()
        self.output_size, self.return_indices = output_size, return_indices

    def forward(self, input: Tensor) -> Any:
        return type(self)._pool(input, self.output_size, self.return_indices)

    def extra_repr(self) -> str:
        return self._settings("output_size")


class AdaptiveMaxPool1d(_AdaptiveMaxPool):
    """Shrinks each sequence to a given size, keeping the maxima."""

    _pool = F.adaptive_max_pool1d


class AdaptiveMaxPool2d(_AdaptiveMaxPool):
    """Shrinks each image to a given size, keeping the maxima."""

    _pool = F.adaptive_max_pool2d


class AdaptiveMaxPool3d(_AdaptiveMaxPool):
    """Shrinks each volume to a given size, keeping the maxima."""

    _pool = F.adaptive_max_pool3d


class _FractionalMaxPool(Module):
    _rank: ClassVar[int]
    _pool: ClassVar[Callable[..., Any]]

    def __init__(
        self,
        kernel_size: Sizes,
        output_size: Sizes | None = None,
        output_ratio: float | Sequence[float] | None = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> None:
        super().__init__()
        name, rank = self._get_name(), self._rank
        self.kernel_size, self.return_indices = repeated(kernel_size, rank), return_indices
        self.output_size = None if output_size is None else repeated(output_size, rank)
        self.output_ratio = None if output_ratio is None else repeated(output_ratio, rank)
        self.register_buffer("_random_samples", _random_samples)
        if rank == 3 and min(self.kernel_size) < 1:  # as in torch, images find out when they pool
            raise ValueError(f"{name}: kernel_size {kernel_size} is not positive")
        if (output_size is None) == (output_ratio is None):
            raise ValueError(f"{name}: exactly one of output_size and output_ratio must be given")
        if not all(0 < ratio < 1 for ratio in self.output_ratio or ()):
            raise ValueError(f"{name}: output_ratio {output_ratio} is not between 0 and 1")

    def forward(self, input: Tensor) -> Any:
        sizes = self.kernel_size, self.output_size, self.output_ratio
        return type(self)._pool(input, *sizes, self.return_indices, self._random_samples)


class FractionalMaxPool2d(_FractionalMaxPool):
    """The maxima of windows that are spread over each image by random steps."""

    _rank, _pool = 2, F.fractional_max_pool2d


class FractionalMaxPool3d(_FractionalMaxPool):
    """The maxima of windows that are spread over each volume by random steps."""

    _rank, _pool = 3, F.fractional_max_pool3d


class _LPPool(Module):
    _pool: ClassVar[Callable[..., Tensor]]

    def __init__(
        self,
        norm_type: float,
        kernel_size: Sizes,
        stride: Sizes | None = None,
        ceil_mode: bool = False,
    ) -> None:
        super().__init__()
        self.norm_type, self.kernel_size = norm_type, kernel_size
        self.stride, self.ceil_mode = stride, ceil_mode

    def forward(self, input: Tensor) -> Tensor:
        window = self.kernel_size, self.stride, self.ceil_mode
        return type(self)._pool(input, float(self.norm_type), *window)

    def extra_repr(self) -> str:
        return self._settings("norm_type", "kernel_size", "stride", "ceil_mode")


class LPPool1d(_LPPool):
    """The p-norm of each window of each sequence."""

    _pool = F.lp_pool1d


class LPPool2d(_LPPool):
    """The p-norm of each window of each image."""

    _pool = F.lp_pool2d


class LPPool3d(_LPPool):
    """The p-norm of each window of each volume."""

    _pool = F.lp_pool3d


class _MaxUnpool(Module):
    _rank: ClassVar[int]
    _unpool: ClassVar[Callable[..., Tensor]]

    def __init__(self, kernel_size: Sizes, stride: Sizes | None = None, padding: Sizes = 0) -> None:
        super().__init__()
        self.kernel_size = repeated(kernel_size, self._rank)
        self.stride = repeated(kernel_size if stride is None else stride, self._rank)
        self.padding = repeated(padding, self._rank)

    def forward(
        self, input: Tensor, indices: Tensor, output_size: Sequence[int] | None = None
    ) -> Tensor:
        window = self.kernel_size, self.stride, self.padding
        return type(self)._unpool(input, indices, *window, output_size)

    def extra_repr(self) -> str:
        return self._settings("kernel_size", "stride", "padding")


class MaxUnpool1d(_MaxUnpool):
    """Puts the maxima of `MaxPool1d` back, among zeros."""

    _rank, _unpool = 1, F.max_unpool1d


class MaxUnpool2d(_MaxUnpool):
    """Puts the maxima of `MaxPool2d` back, among zeros."""

    _rank, _unpool = 2, F.max_unpool2d


class MaxUnpool3d(_MaxUnpool):
    """Puts the maxima of `MaxPool3d` back, among zeros."""

    _rank, _unpool = 3, F.max_unpool3d
