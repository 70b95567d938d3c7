"""The tensors that a module registers when they are assigned to it."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, NoReturn, Self, TypeGuard

from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor
from reference_impl._ops.creation import empty
from reference_impl._ops.printing import as_call


def _detached(name: str, data: Tensor | None) -> Tensor:
    if data is not None and not isinstance(data, Tensor):
        raise TypeError(f"{name}: data must be a Tensor, not {type(data).__name__}")
    return empty((0,)) if data is None else data.detach()


class Parameter(Tensor):
    """A leaf on the memory of `data`, which a module lists in `parameters()`.

    >>> Parameter(torch.ones(2))
    Parameter containing:
    tensor([1., 1.], requires_grad=True)
    """

    def __new__(cls, data: Tensor | None = None, requires_grad: bool = True) -> Parameter:
        return Tensor._make_subclass(cls, _detached("Parameter", data), requires_grad)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """All is done in `__new__`, which is what subclasses override for torch."""

    def __repr__(self) -> str:
        return f"Parameter containing:\n{as_call('tensor', self)}"


class _MarkedAsBuffer(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Tensor) and hasattr(instance, "_is_buffer")


class Buffer(Tensor, metaclass=_MarkedAsBuffer):
    """A plain tensor with a mark, by which a module lists it in `buffers()`."""

    persistent: bool

    def __new__(cls, data: Tensor | None = None, *, persistent: bool = True) -> Any:
        tensor = _detached("Buffer", data).requires_grad_(data is not None and data.requires_grad)
        vars(tensor).update(persistent=persistent, _is_buffer=True)
        return tensor


class UninitializedTensorMixin(Tensor):
    """A tensor that has a dtype and a device, but no shape until `materialize` gives it one.

    Every op reads `_buffer`, so refusing that refuses them all.
    """

    cls_to_become: ClassVar[type[Tensor]]

    def _refuse(self) -> NoReturn:
        raise ValueError(f"{self!r} has no values yet: call its module once, or load its state")

    @property
    def _buffer(self) -> Any:
        self._refuse()

    @_buffer.setter
    def _buffer(self, array: Any) -> None:
        """There is nothing to keep."""

    @property
    def shape(self) -> NoReturn:
        raise RuntimeError(f"{self!r} has no shape yet: call its module once, or load its state")

    @property
    def data(self) -> Tensor:
        """An empty tensor of this dtype and device. Assigning to it sets just those."""
        return empty((0,), dtype=self.dtype, device=self.device)

    @data.setter
    def data(self, source: Tensor) -> None:
        self.dtype, self._backend = source.dtype, source._backend

    def materialize(
        self, shape: Sequence[int], device: DeviceLike | None = None, dtype: DType | None = None
    ) -> None:
        """Become an ordinary parameter or buffer of this shape, with arbitrary values."""
        values = self.data.new_empty(shape, dtype=dtype, device=device)
        self.__class__ = self.cls_to_become  # type: ignore[assignment]
        self._take_memory_of(values)

    def _applied(self, convert: Callable[[Tensor], Tensor]) -> Self:
        """Another one, with the dtype and device that a conversion gives."""
        result = copy.copy(self)
        result.data = convert(self.data)
        return result

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return type(self), (self.requires_grad, self.device, self.dtype), vars(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return copy.copy(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def is_lazy(param: object) -> TypeGuard[UninitializedTensorMixin]:
    """Whether this is a parameter or a buffer that has no shape yet."""
    return isinstance(param, UninitializedTensorMixin)


class UninitializedParameter(UninitializedTensorMixin, Parameter):
    """A parameter of a lazy module, before its shape is known."""

    cls_to_become = Parameter

    def __new__(
        cls,
        requires_grad: bool = True,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
    ) -> Self:
        return Tensor._make_subclass(cls, empty((0,), device=device, dtype=dtype), requires_grad)


class UninitializedBuffer(UninitializedTensorMixin):
    """A buffer of a lazy module, before its shape is known."""

    cls_to_become = Tensor

    def __new__(
        cls,
        requires_grad: bool = False,
        device: DeviceLike | None = None,
        dtype: DType | None = None,
        persistent: bool = True,
    ) -> Self:
        tensor = Tensor._make_subclass(cls, empty((0,), device=device, dtype=dtype), requires_grad)
        vars(tensor).update(persistent=persistent, _is_buffer=True)
        return tensor

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """All is done in `__new__`."""


def clear_grads(parameters: Iterable[Tensor], set_to_none: bool) -> None:
    """Drop each gradient, or keep its memory and fill that with zeros."""
    for parameter in parameters:
        if set_to_none:
            parameter._grad = None
        elif (grad := parameter._grad) is not None:
            # A part of a flat buffer of gradients is a view, which cannot be detached in place.
            (grad.requires_grad_(False) if grad.is_leaf else grad.detach_()).zero_()
