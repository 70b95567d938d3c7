"""The tensors that a module registers when they are assigned to it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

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


def clear_grads(parameters: Iterable[Tensor], set_to_none: bool) -> None:
    """Drop each gradient, or keep its memory and fill that with zeros."""
    for parameter in parameters:
        if set_to_none:
            parameter._grad = None
        elif parameter._grad is not None:
            parameter._grad.detach_().zero_()
