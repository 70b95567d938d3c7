"""Classes such as `FloatTensor`, which make and recognise plain tensors of one dtype and device."""

from __future__ import annotations

from functools import cache
from typing import Any

from reference_impl._core import dtypes, layouts
from reference_impl._core.devices import Device, DeviceLike, backend_for
from reference_impl._core.dtypes import DType
from reference_impl._core.tensor import Tensor, allocate
from reference_impl.backends.registry import is_device_type

_WORDS = {
    dtypes.bool: "Bool", dtypes.int8: "Char", dtypes.int16: "Short", dtypes.int32: "Int",
    dtypes.int64: "Long", dtypes.uint8: "Byte", dtypes.uint16: "UInt16", dtypes.uint32: "UInt32",
    dtypes.uint64: "UInt64", dtypes.float16: "Half", dtypes.bfloat16: "BFloat16",
    dtypes.float32: "Float", dtypes.float64: "Double", dtypes.complex64: "ComplexFloat",
    dtypes.complex128: "ComplexDouble",
}  # fmt: skip


class TensorType(type):
    """The class of `FloatTensor` and its like.

    >>> isinstance(torch.LongTensor([1, 2]), torch.LongTensor)
    True
    """

    dtype: DType
    _device_type: str
    layout = layouts.strided
    is_sparse = False

    @property
    def is_cuda(cls) -> bool:
        return cls._device_type == "cuda"

    def __instancecheck__(cls, instance: object) -> bool:
        return (
            isinstance(instance, Tensor)
            and instance.dtype is cls.dtype
            and instance._backend.name == cls._device_type
        )

    def __call__(cls, *args: Any, device: DeviceLike | None = None, **kwargs: Any) -> Tensor:
        place = Device(cls._device_type if device is None else device)
        if place.type != cls._device_type:
            raise RuntimeError(f"{cls.__name__}: this type is for {cls._device_type}, not {place}")
        return allocate(backend_for(place), cls.dtype, (0,)).new(*args, **kwargs)


def type_name(dtype: DType, device_type: str) -> str:
    """Such as "torch.FloatTensor" or "torch.cuda.LongTensor"."""
    module = "torch" if device_type == "cpu" else f"torch.{device_type}"
    return f"{module}.{_WORDS[dtype]}Tensor"


@cache
def tensor_type(dtype: DType, device_type: str) -> TensorType:
    """The one class for a dtype and a device type."""
    module, _, name = type_name(dtype, device_type).rpartition(".")
    return TensorType(name, (), {"__module__": module, "dtype": dtype, "_device_type": device_type})


def named(name: str) -> TensorType:
    """The class that has this `type_name`."""
    device_type = name.removeprefix("torch.").rpartition(".")[0] or "cpu"
    for dtype in _WORDS:
        if type_name(dtype, device_type) == name and is_device_type(device_type):
            return tensor_type(dtype, device_type)
    raise ValueError(f"type: {name!r} names no tensor type")


def all_for(device_type: str) -> list[TensorType]:
    """Bool, Byte, Char, Short, Int, Long, Half, BFloat16, Float and Double, in this order."""
    integers = dtypes.uint8, dtypes.int8, dtypes.int16, dtypes.int32, dtypes.int64
    floats = dtypes.float16, dtypes.bfloat16, dtypes.float32, dtypes.float64
    return [tensor_type(dtype, device_type) for dtype in (dtypes.bool, *integers, *floats)]
