"""The older way to name a dtype together with a device, as in `torch.FloatTensor`."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.tensor import Tensor
from reference_impl._core.tensor_types import TensorType, named, type_name
from reference_impl._executors.forms import FUNCTION, METHOD, op


@op(METHOD, name="type")
def as_type(input: Tensor, dtype: Any = None, non_blocking: bool = False, **kwargs: Any) -> Any:
    """The name of the tensor's type; or, given a type, its name or a dtype, the tensor as that.

    >>> torch.ones(1).type(torch.LongTensor).type()
    'torch.LongTensor'
    """
    if dtype is None:
        return type_name(input.dtype, input._backend.name)
    if dtype is Tensor:
        return input.to("cpu", dtypes.get_default_dtype(), **kwargs)
    if isinstance(dtype, str):
        dtype = named(dtype)
    if not isinstance(dtype, TensorType):
        return input.to(dtype=dtype, **kwargs)
    stays = dtype._device_type == input._backend.name
    return input.to(input.device if stays else dtype._device_type, dtype.dtype, **kwargs)


@op(FUNCTION)
def typename(obj: Any, /) -> str:
    """A tensor's type, or the full name of any other object or of its class."""
    if isinstance(obj, Tensor):
        return as_type(obj)
    owner = obj if hasattr(obj, "__name__") else type(obj)
    name, module = getattr(owner, "__qualname__", owner.__name__), getattr(owner, "__module__", "")
    return f"{module}.{name}" if module and module != "builtins" else name


@op(METHOD)
def as_subclass(input: Tensor, cls: Any) -> Any:
    """A view of the tensor as an instance of a subclass of Tensor."""
    if not (isinstance(cls, type) and issubclass(cls, Tensor)):
        raise TypeError(f"as_subclass: {cls!r} is not a subclass of Tensor")
    view = input.permute(tuple(range(input.ndim)))
    view.__class__ = cls
    return view
