"""Layers that learn the size of their input from the first one, or from a state that they load."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Self

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.windows import is_batched
from reference_impl.nn.modules import batchnorm, conv
from reference_impl.nn.modules.linear import Linear
from reference_impl.nn.modules.module import Module
from reference_impl.nn.modules.utils import Sizes
from reference_impl.nn.parameter import UninitializedBuffer, UninitializedParameter, is_lazy


class LazyModuleMixin(Module):
    """Runs `initialize_parameters` before the first call, and then turns into `cls_to_become`.

    >>> layer = torch.nn.LazyLinear(2)
    >>> _ = layer(torch.ones(5))
    >>> layer
    Linear(in_features=5, out_features=2, bias=True)
    """

    cls_to_become: ClassVar[type[Module] | None] = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        hook = LazyModuleMixin._infer_parameters
        self._initialize_hook = self.register_forward_pre_hook(hook, with_kwargs=True)

    def initialize_parameters(self, *args: Any, **kwargs: Any) -> None:
        """Materialize all lazy parameters and buffers, given the arguments of `forward`."""
        raise NotImplementedError(f"{self._get_name()} does not define initialize_parameters()")

    def has_uninitialized_params(self) -> bool:
        """Whether any parameter or buffer of its own still has no shape."""
        return any(map(is_lazy, [*self._parameters.values(), *self._buffers.values()]))

    def _infer_parameters(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.initialize_parameters(*args, **kwargs)
        if self.has_uninitialized_params():
            raise RuntimeError(f"{self._get_name()}: initialize_parameters left some of them lazy")
        self._initialize_hook.remove()
        del self._initialize_hook
        if self.cls_to_become is not None:
            self.__class__ = self.cls_to_become  # type: ignore[assignment]

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        return super()._apply(
            lambda each: each._applied(fn) if is_lazy(each) else fn(each), recurse
        )

    def _save_to_state_dict(self, destination: Any, prefix: str, keep_vars: bool) -> None:
        for name, tensor in self._saved_tensors().items():
            destination[prefix + name] = tensor if keep_vars or is_lazy(tensor) else tensor.detach()

    def _load_tensor(self, name: str, saved: Any, assign: bool | None) -> str | None:
        if is_lazy(tensor := self._saved_tensors()[name]):
            if is_lazy(saved):
                return None
            if isinstance(saved, Tensor):
                tensor.materialize(saved.shape)
        return super()._load_tensor(name, saved, assign)


class _LazyLayer(LazyModuleMixin):
    """A built-in layer. It is made for an input of size zero, and then empties its tensors."""

    def _make_lazy(self) -> None:
        for name, parameter in self.named_parameters(recurse=False):
            self._parameters[name] = UninitializedParameter(True, parameter.device, parameter.dtype)
        for name, buffer in self.named_buffers(recurse=False):
            if buffer.ndim:
                self._buffers[name] = UninitializedBuffer(False, buffer.device, buffer.dtype)

    def _materialize(self, **shapes: tuple[int, ...]) -> None:
        if self.has_uninitialized_params():
            for name, shape in shapes.items():
                if is_lazy(tensor := getattr(self, name)):
                    tensor.materialize(shape)
            self.reset_parameters()

    def reset_parameters(self) -> None:
        """As for the layer that this becomes. Without shapes, there is nothing to do."""
        if not self.has_uninitialized_params():
            super().reset_parameters()  # type: ignore[misc]


class LazyLinear(_LazyLayer, Linear):
    """`Linear`, without `in_features`."""

    cls_to_become = Linear

    def __init__(
        self,
        out_features: int,
        bias: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> None:
        super().__init__(0, out_features, bias, device, dtype)
        self._make_lazy()

    def initialize_parameters(self, input: Tensor) -> None:
        self._materialize(weight=(self.out_features, input.shape[-1]), bias=(self.out_features,))
        self.in_features = self.weight.shape[1]


class _LazyConvNd(_LazyLayer, conv._ConvNd):
    def initialize_parameters(self, input: Tensor, *args: Any, **kwargs: Any) -> None:
        if not self.has_uninitialized_params():
            self.in_channels = (
                len(self.weight) if self.transposed else self.weight.shape[1] * self.groups
            )
            return
        self.in_channels = input.shape[is_batched(self._get_name(), input, self._rank)]
        self._materialize(weight=self._weight_shape(), bias=(self.out_channels,))


class _LazyConv(_LazyConvNd):
    def __init__(
        self,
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
        window = kernel_size, stride, padding, dilation
        super().__init__(0, out_channels, *window, groups, bias, padding_mode, device, dtype)
        self._make_lazy()


class _LazyConvTranspose(_LazyConvNd):
    def __init__(
        self,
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
        settings = kernel_size, stride, padding, output_padding, groups, bias, dilation
        super().__init__(0, out_channels, *settings, padding_mode, device, dtype)
        self._make_lazy()


class _LazyNorm(_LazyLayer, batchnorm._NormBase):
    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(0, eps, momentum, affine, track_running_stats, device, dtype, bias=bias)
        self._make_lazy()

    def initialize_parameters(self, input: Tensor) -> None:
        if self.has_uninitialized_params():
            shape = (input.shape[1],)
            self._materialize(weight=shape, bias=shape, running_mean=shape, running_var=shape)
        if (sized := self.weight if self.affine else self.running_mean) is not None:
            self.num_features = len(sized)


class LazyConv1d(_LazyConv, conv.Conv1d):
    """`Conv1d`, without `in_channels`."""

    cls_to_become = conv.Conv1d


class LazyConv2d(_LazyConv, conv.Conv2d):
    """`Conv2d`, without `in_channels`."""

    cls_to_become = conv.Conv2d


class LazyConv3d(_LazyConv, conv.Conv3d):
    """`Conv3d`, without `in_channels`."""

    cls_to_become = conv.Conv3d


class LazyConvTranspose1d(_LazyConvTranspose, conv.ConvTranspose1d):
    """`ConvTranspose1d`, without `in_channels`."""

    cls_to_become = conv.ConvTranspose1d


class LazyConvTranspose2d(_LazyConvTranspose, conv.ConvTranspose2d):
    """`ConvTranspose2d`, without `in_channels`."""

    cls_to_become = conv.ConvTranspose2d


class LazyConvTranspose3d(_LazyConvTranspose, conv.ConvTranspose3d):
    """`ConvTranspose3d`, without `in_channels`."""

    cls_to_become = conv.ConvTranspose3d


class LazyBatchNorm1d(_LazyNorm, batchnorm.BatchNorm1d):
    """`BatchNorm1d`, without `num_features`."""

    cls_to_become = batchnorm.BatchNorm1d


class LazyBatchNorm2d(_LazyNorm, batchnorm.BatchNorm2d):
    """`BatchNorm2d`, without `num_features`."""

    cls_to_become = batchnorm.BatchNorm2d


class LazyBatchNorm3d(_LazyNorm, batchnorm.BatchNorm3d):
    """`BatchNorm3d`, without `num_features`."""

    cls_to_become = batchnorm.BatchNorm3d


class LazyInstanceNorm1d(_LazyNorm, batchnorm.InstanceNorm1d):
    """`InstanceNorm1d`, without `num_features`."""

    cls_to_become = batchnorm.InstanceNorm1d


class LazyInstanceNorm2d(_LazyNorm, batchnorm.InstanceNorm2d):
    """`InstanceNorm2d`, without `num_features`."""

    cls_to_become = batchnorm.InstanceNorm2d


class LazyInstanceNorm3d(_LazyNorm, batchnorm.InstanceNorm3d):
    """`InstanceNorm3d`, without `num_features`."""

    cls_to_become = batchnorm.InstanceNorm3d
