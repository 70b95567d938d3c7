"""Convolutions and transposed convolutions, over one to three dimensions."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl.nn import functional as F
from reference_impl.nn.modules.linear import Weighted
from reference_impl.nn.modules.utils import Sizes, repeated

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


class _ConvNd(Weighted):
    _rank: ClassVar[int]
    _convolve: ClassVar[Callable[..., Tensor]]

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes,
        padding: Sizes | str,
        dilation: Sizes,
        transposed: bool,
        output_padding: Sizes,
        groups: int,
        bias: bool,
        padding_mode: str,
        **placement: Any,
    ) -> None:
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size = repeated(kernel_size, self._rank)
        self.stride = repeated(stride, self._rank)
        self.padding: Any = padding if isinstance(padding, str) else repeated(padding, self._rank)
        self.dilation = repeated(dilation, self._rank)
        self.output_padding = repeated(output_padding, self._rank)
        self.transposed, self.padding_mode = transposed, padding_mode
        self._check_padding()
        super().__init__(self._weight_shape(), out_channels, bias, **placement)
        self.reset_parameters()

    def _weight_shape(self) -> Shape:
        inputs, outputs, groups = self.in_channels, self.out_channels, self.groups
        if groups < 1 or inputs % groups or outputs % groups:
            raise ValueError(
                f"{self._get_name()}: {inputs} input and {outputs} output channels "
                f"cannot be split into {groups} groups"
            )
        whole, split = (inputs, outputs) if self.transposed else (outputs, inputs)
        return (whole, split // groups, *self.kernel_size)

    def _check_padding(self) -> None:
        name = self._get_name()
        modes = _PADDING_MODES[:1] if self.transposed else _PADDING_MODES
        if self.padding_mode not in modes:
            raise ValueError(f"{name}: padding_mode {self.padding_mode!r} is not among {modes}")
        if isinstance(self.padding, str) and self.padding not in ("same", "valid"):
            raise ValueError(f"{name}: padding {self.padding!r} is neither 'same' nor 'valid'")
        if self.padding == "same" and set(self.stride) != {1}:
            raise ValueError(f"{name}: padding 'same' needs a stride of 1, not {self.stride}")

    def _reach(self) -> list[int]:
        """How far the kernel's last tap lies from its first, in each dimension."""
        return [
            gap * (size - 1) for gap, size in zip(self.dilation, self.kernel_size, strict=False)
        ]

    def extra_repr(self) -> str:
        usual = {
            "padding": (0,) * len(self.padding),
            "dilation": (1,) * len(self.dilation),
            "output_padding": (0,) * len(self.output_padding),
            "groups": 1,
        }
        unusual = [name for name, value in usual.items() if getattr(self, name) != value]
        settings = self._settings("kernel_size", "stride", *unusual)
        bias = ", bias=False" if self.bias is None else ""
        mode = "" if self.padding_mode == "zeros" else f", padding_mode={self.padding_mode}"
        return f"{self.in_channels}, {self.out_channels}, {settings}{bias}{mode}"


class _Conv(_ConvNd):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes | str = 0,
        dilation: Sizes = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        geometry = in_channels, out_channels, kernel_size, stride, padding, dilation
        super().__init__(
            *geometry, False, 0, groups, bias, padding_mode, device=device, dtype=dtype
        )

    def forward(self, input: Tensor) -> Tensor:
        return self._conv_forward(input, self.weight, self.bias)

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        """Subclasses of torch's layers call this by name, with a weight that they compute."""
        padding = self.padding
        if self.padding_mode != "zeros":
            input, padding = F.pad(input, self._margins(), self.padding_mode), 0
        settings = self.stride, padding, self.dilation, self.groups
        return type(self)._convolve(input, weight, bias, *settings)

    def _margins(self) -> list[int]:
        """The padding before and after each dimension, last dimension first."""
        if self.padding == "same":
            totals = self._reach()
        else:
            totals = [0] * self._rank if self.padding == "valid" else [2 * p for p in self.padding]
        return [margin for total in reversed(totals) for margin in (total // 2, (total + 1) // 2)]


class _ConvTranspose(_ConvNd):
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sizes,
        stride: Sizes = 1,
        padding: Sizes = 0,
        output_padding: Sizes = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Sizes = 1,
        padding_mode: str = "zeros",
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        geometry = in_channels, out_channels, kernel_size, stride, padding, dilation
        super().__init__(
            *geometry, True, output_padding, groups, bias, padding_mode, device=device, dtype=dtype
        )

    def forward(self, input: Tensor, output_size: Sequence[int] | None = None) -> Tensor:
        extra = self.output_padding if output_size is None else self._extra_for(input, output_size)
        settings = self.stride, self.padding, extra, self.groups, self.dilation
        return type(self)._convolve(input, self.weight, self.bias, *settings)

    def _extra_for(self, input: Tensor, output_size: Sequence[int]) -> Shape:
        """The output padding that gives the result this size."""
        name, rank = self._get_name(), self._rank
        if len(output_size) not in (rank, input.ndim):
            raise ValueError(
                f"{name}: output_size needs {rank} or {input.ndim} entries, not {list(output_size)}"
            )
        dims = zip(input.shape[-rank:], self.stride, self.padding, self._reach(), strict=True)
        least = [(size - 1) * step - 2 * pad + reach + 1 for size, step, pad, reach in dims]
        extra = [wanted - size for wanted, size in zip(output_size[-rank:], least, strict=True)]
        if not all(0 <= more < step for more, step in zip(extra, self.stride, strict=True)):
            raise ValueError(
                f"{name}: output_size {list(output_size)} must be at least {least}, "
                f"and exceed that by less than the stride {self.stride}"
            )
        return tuple(extra)


class Conv1d(_Conv):
    """A convolution of sequences."""

    _rank, _convolve = 1, F.conv1d


class Conv2d(_Conv):
    """A convolution of images.

    >>> Conv2d(3, 8, kernel_size=3, stride=(2, 1))(torch.ones(1, 3, 9, 9)).shape
    torch.Size([1, 8, 4, 7])
    """

    _rank, _convolve = 2, F.conv2d


class Conv3d(_Conv):
    """A convolution of volumes."""

    _rank, _convolve = 3, F.conv3d


class ConvTranspose1d(_ConvTranspose):
    """A transposed convolution of sequences."""

    _rank, _convolve = 1, F.conv_transpose1d


class ConvTranspose2d(_ConvTranspose):
    """A transposed convolution of images."""

    _rank, _convolve = 2, F.conv_transpose2d


class ConvTranspose3d(_ConvTranspose):
    """A transposed convolution of volumes."""

    _rank, _convolve = 3, F.conv_transpose3d
