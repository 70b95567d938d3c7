"""The base class of all layers and models."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from reference_impl._core import dtypes
from reference_impl._core.devices import Device, DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import MemoryFormat
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl._ops.creation import empty, empty_like
from reference_impl.nn.modules.calling import Calling
from reference_impl.nn.modules.state import State
from reference_impl.nn.parameter import clear_grads

M = TypeVar("M", bound="Module")


class Module(Calling, State):
    """A computation with parameters, buffers and child modules. Subclasses define `forward`.

    >>> class Scale(Module):
    ...     def __init__(self):
    ...         super().__init__()
    ...         self.factor = torch.nn.Parameter(torch.tensor(2.0))
    ...
    ...     def forward(self, x):
    ...         return x * self.factor
    >>> Scale()(torch.ones(2)).tolist()
    [2.0, 2.0]
    >>> list(Scale().state_dict())
    ['factor']
    """

    training: bool

    def __init__(self) -> None:
        super().__init__()
        self.training = True

    def train(self: M, mode: bool = True) -> M:
        """Put this module and its descendants in training mode, or take them out of it."""
        if not isinstance(mode, bool):
            raise ValueError(f"train: mode must be a bool, not {mode!r}")
        self.training = mode
        for child in self.children():
            child.train(mode)
        return self

    def eval(self: M) -> M:
        """Leave training mode."""
        return self.train(False)

    def apply(self: M, fn: Callable[[Module], Any]) -> M:
        """Call `fn` on every module of the tree, children first."""
        for child in self.children():
            child.apply(fn)
        fn(self)
        return self

    def requires_grad_(self: M, requires_grad: bool = True) -> M:
        """Freeze or thaw all parameters."""
        for parameter in self.parameters():
            parameter.requires_grad_(requires_grad)
        return self

    def zero_grad(self, set_to_none: bool = True) -> None:
        """Drop every parameter's gradient, or fill it with zeros."""
        clear_grads(self.parameters(), set_to_none)

    def _apply(self: M, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> M:
        """Convert all tensors. Parameters keep their identity, because optimizers hold them."""
        for child in self.children() if recurse else ():
            child._apply(fn)
        with no_grad():
            for parameter in self.parameters(recurse=False):
                parameter.data = fn(parameter)
                if parameter.grad is not None:
                    parameter.grad.data = fn(parameter.grad)
        for name, buffer in self._buffers.items():
            self._buffers[name] = None if buffer is None else fn(buffer)
        return self

    def to(self: M, *args: Any, memory_format: MemoryFormat | None = None, **kwargs: Any) -> M:
        """Convert in place, with the arguments of `Tensor.to`.

        A dtype applies only to floating-point and complex tensors, and a memory format only to
        those with four or five dimensions.
        """
        dtype = empty((0,)).to(*args, **kwargs).dtype
        if not dtype._differentiable:
            raise TypeError(f"to: a module's dtype must be floating-point or complex, not {dtype}")

        def convert(tensor: Tensor) -> Tensor:
            target = tensor.new_empty(0).to(*args, **kwargs)
            return tensor.to(
                device=target.device,
                dtype=target.dtype if tensor.dtype._differentiable else None,
                memory_format=memory_format if tensor.ndim in (4, 5) else None,
            )

        return self._apply(convert)

    def to_empty(self: M, *, device: DeviceLike | None, recurse: bool = True) -> M:
        """Move to a device without copying any values."""
        return self._apply(lambda tensor: empty_like(tensor, device=device), recurse)

    def cpu(self: M) -> M:
        """Move to the host's memory."""
        return self._apply(Tensor.cpu)

    def cuda(self: M, device: DeviceLike | None = None) -> M:
        """Move to an NVIDIA GPU."""
        return self._apply(lambda tensor: tensor.cuda(device))

    def xpu(self: M, device: DeviceLike | None = None) -> M:
        """Move to the back end that is registered as "xpu"."""
        return self._to_plugin("xpu", device)

    def ipu(self: M, device: DeviceLike | None = None) -> M:
        """Move to the back end that is registered as "ipu"."""
        return self._to_plugin("ipu", device)

    def mtia(self: M, device: DeviceLike | None = None) -> M:
        """Move to the back end that is registered as "mtia"."""
        return self._to_plugin("mtia", device)

    def _to_plugin(self: M, name: str, device: DeviceLike | None) -> M:
        return self.to(Device(name, device) if isinstance(device, int | None) else device)

    def compile(self, *args: Any, **kwargs: Any) -> None:
        """There is no graph compiler, so the module goes on running op by op."""

    def type(self: M, dst_type: DType | str) -> M:
        """Convert all tensors, even those of integers."""
        return self._apply(lambda tensor: tensor.type(dst_type))

    def _to_precision(self: M, dtype: DType) -> M:
        return self._apply(lambda t: t.to(dtype) if t.is_floating_point() else t)

    def half(self: M) -> M:
        """Convert floating-point tensors to float16."""
        return self._to_precision(dtypes.float16)

    def bfloat16(self: M) -> M:
        """Convert floating-point tensors to bfloat16."""
        return self._to_precision(dtypes.bfloat16)

    def float(self: M) -> M:
        """Convert floating-point tensors to float32."""
        return self._to_precision(dtypes.float32)

    def double(self: M) -> M:
        """Convert floating-point tensors to float64."""
        return self._to_precision(dtypes.float64)

    def extra_repr(self) -> str:
        """The settings that `repr` shows before the children."""
        return ""

    def _settings(self, *names: str) -> str:
        return ", ".join(f"{name}={getattr(self, name)}" for name in names)

    def _get_name(self) -> str:
        return type(self).__name__

    def _child_reprs(self) -> list[str]:
        return [f"({name}): {child!r}" for name, child in self._modules.items()]

    def __repr__(self) -> str:
        body = "\n".join(filter(None, [self.extra_repr(), *self._child_reprs()]))
        if self._modules or "\n" in body:
            body = f"\n{body}".replace("\n", "\n  ") + "\n"
        return f"{self._get_name()}({body})"
