"""Tensors from Python data, and memory shared with NumPy and through DLPack."""

from __future__ import annotations

import copy
import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl._core import dtypes, mirrors, strides
from reference_impl._core.arrays import cast, checked_scalar
from reference_impl._core.devices import DeviceLike, get_default_device
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.promotion import NUMBER_KINDS, promote_types
from reference_impl._core.shapes import Size
from reference_impl._core.storage import UntypedStorage
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, exposed, window, wrap
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._graph.modes import MODE
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST, find_backend

_DLPACK_DEVICE_TYPES = {1: "cpu", 2: "cuda"}


def _sharing(name: str, array: Array, backend: Backend) -> Tensor:
    """A tensor on an array's memory."""
    dtype, size = dtypes.from_numpy(array.dtype), array.itemsize
    if not array.size:
        return wrap(backend.empty(array.shape, array.dtype), backend)
    if any(step < 0 or step % size for step in array.strides):
        raise ValueError(
            f"{name}: a tensor cannot have the byte strides {array.strides}; copy first"
        )
    steps = tuple([step // size for step in array.strides])
    length = strides.span(array.shape, steps)
    if type(array) is np.ndarray and array.flags.c_contiguous:
        memory = array.reshape(length)  # the same, in a fraction of the time
    else:
        memory = backend.xp.lib.stride_tricks.as_strided(array, (length,), (size,))
    result = window(memory, backend, dtype, Geometry(array.shape, steps, 0))
    exposed(result)
    return result


@op(FUNCTION)
def from_numpy(ndarray: np.ndarray[Any, Any], /) -> Tensor:
    """A tensor that shares a NumPy array's memory."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"from_numpy: expected a NumPy array, but got {type(ndarray).__name__}")
    return _sharing("from_numpy", ndarray, HOST)


@op(FUNCTION)
def frombuffer(
    buffer: Any, *, dtype: DType, count: int = -1, offset: int = 0, requires_grad: bool = False
) -> Tensor:
    """A vector on the memory of a Python buffer, from a byte offset. Read-only memory is copied.

    >>> torch.frombuffer(bytearray([1, 2, 3]), dtype=torch.uint8, offset=1)
    tensor([2, 3], dtype=torch.uint8)
    """
    if not _is_buffer(buffer):
        raise ValueError(f"frombuffer: a {type(buffer).__name__} is not a buffer")
    array = np.frombuffer(buffer, as_dtype("frombuffer", dtype)._numpy, count, offset)
    if not array.size:
        raise ValueError(f"frombuffer: the count {count} and offset {offset} leave no element")
    array = array if array.flags.writeable else array.copy()
    return _sharing("frombuffer", array, HOST).requires_grad_(requires_grad)


def _is_buffer(value: Any) -> bool:
    try:
        memoryview(value).release()
    except TypeError:
        return False
    return True


@op(FUNCTION)
def from_dlpack(
    ext_tensor: Any, *, device: DeviceLike | None = None, copy: bool | None = None
) -> Tensor:
    """A tensor that shares the memory of any object with a `__dlpack__` method."""
    if isinstance(ext_tensor, Tensor):
        _check_exportable("from_dlpack", ext_tensor, BufferError)
        mirrors.refuse("from_dlpack", ext_tensor, BufferError)
        shared = ext_tensor.data
    else:
        kind, index = ext_tensor.__dlpack_device__()
        if kind not in _DLPACK_DEVICE_TYPES:
            raise BufferError(f"from_dlpack: no back end has the DLPack device type {int(kind)}")
        backend = find_backend(_DLPACK_DEVICE_TYPES[kind], index)
        shared = _sharing("from_dlpack", backend.xp.from_dlpack(ext_tensor), backend)
    return shared.to(device=device, copy=bool(copy))


def _check_exportable(name: str, input: Tensor, error: type[Exception]) -> None:
    if input.requires_grad:
        raise error(f"{name}: the tensor requires grad; export tensor.detach() instead")


@op(METHOD, name="__dlpack__")
def dlpack(input: Tensor, **options: Any) -> Any:
    _check_exportable("__dlpack__", input, BufferError)
    mirrors.refuse("__dlpack__", input, BufferError)
    return exposed(input).__dlpack__(**options)


@op(METHOD, name="__dlpack_device__")
def dlpack_device(input: Tensor) -> tuple[int, int]:
    return input._array.__dlpack_device__()


@op(METHOD, name="numpy")
def to_numpy(input: Tensor, *, force: bool = False) -> np.ndarray[Any, Any]:
    """A NumPy array that shares the tensor's memory. `force` detaches and moves it first.

    >>> x = torch.zeros(2)
    >>> x.numpy()[0] = 7
    >>> x
    tensor([7., 0.])
    """
    if force:
        input = input.detach().cpu().resolve_conj().resolve_neg()
    if input._backend is not HOST:
        raise TypeError(f"numpy: the tensor is on {input.device}; use tensor.cpu() first")
    if input.dtype is dtypes.bfloat16:
        raise TypeError("numpy: NumPy has no bfloat16; use tensor.float() first")
    if MODE.recording:
        _check_exportable("numpy", input, RuntimeError)
    mirrors.refuse("numpy", input)
    return exposed(input).view()


@op(METHOD, name="__array__")
def as_array(input: Tensor, dtype: Any = None, copy: bool | None = None) -> np.ndarray[Any, Any]:
    return np.array(to_numpy(input), dtype, copy=copy)


@op(METHOD, name="__array_wrap__")
def wrap_array(
    input: Tensor, array: Any, context: Any = None, return_scalar: bool = False
) -> Tensor:
    return from_numpy(np.asarray(array))


def _plain_numbers(data: Any, found: set[DType]) -> Any:
    """Nested lists of Python numbers. `found` collects the dtypes that the entries ask for."""
    if type(data) in NUMBER_KINDS:
        found.add(dtypes.of_kind(NUMBER_KINDS[type(data)]))
        return data
    if isinstance(data, Tensor):
        found.add(data.dtype)
        return data.item() if data.numel() == 1 else data.tolist()
    if isinstance(data, np.ndarray | np.number | np.bool_):
        found.add(dtypes.from_numpy(data.dtype))
        return data.tolist()
    if isinstance(data, int | float):
        return _plain_numbers(data + 0, found)  # a subclass, such as an IntEnum
    if isinstance(data, str) or not isinstance(data, Sequence):
        raise TypeError(f"tensor: expected numbers, but got {type(data).__name__}")
    if (types := set(map(type, data))) <= NUMBER_KINDS.keys():
        found.update(dtypes.of_kind(NUMBER_KINDS[number_type]) for number_type in types)
        return data
    return [_plain_numbers(item, found) for item in data]


def _from_python(data: Any, dtype: DType | None) -> Tensor:
    found: set[DType] = set()
    numbers = _plain_numbers(data, found)
    values = np.array(numbers)
    if dtype is None:
        dtype = functools.reduce(promote_types, found) if found else dtypes.get_default_dtype()
    if values.dtype.kind == "c" and dtype._kind in (Kind.INTEGER, Kind.FLOAT):
        raise TypeError(f"tensor: complex numbers cannot be stored as {dtype}")
    if dtype._kind is Kind.INTEGER and values.size:
        if values.dtype.kind == "f" and np.isfinite(values).all():
            values = np.array(numbers, object)  # large integers beside floats keep their digits
        for extreme in (values.min(), values.max()):
            checked_scalar("tensor", np.asarray(extreme).item(), dtype)
        if values.dtype == object:
            values = values.astype(np.int64 if values.min() < 0 else np.uint64)
    return wrap(cast(np, values, dtype), HOST)


@op(FUNCTION)
def tensor(
    data: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """A new leaf with a copy of the data: numbers, nested sequences, an array or a tensor.

    >>> torch.tensor([[1, 2.5]])
    tensor([[1.0000, 2.5000]])
    """
    dtype = None if dtype is None else as_dtype("tensor", dtype)
    if device is None and not isinstance(data, Tensor):
        device = get_default_device()
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    if isinstance(data, Tensor):
        result = data.detach().to(device=device, dtype=dtype, copy=True)
    else:
        result = _from_python(data, dtype).to(device=device)
    return result.requires_grad_() if requires_grad else result


@op(FUNCTION)
def as_tensor(data: Any, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """The data as a tensor, which shares its memory and history wherever it can."""
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    if isinstance(data, Tensor):
        return data.to(device=device, dtype=dtype)
    return tensor(data, dtype=dtype, device=device)


@op(FUNCTION)
def asarray(
    obj: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    copy: bool | None = None,
    requires_grad: bool | None = None,
) -> Tensor:
    """The data as a tensor. It shares memory where it can, or must if `copy` is False."""
    source = _on_memory_of(obj, dtype)
    result = None if source is None else source.to(device=device, dtype=dtype, copy=bool(copy))
    if copy is False and (source is None or result is not source):
        raise ValueError(f"asarray: this {type(obj).__name__} needs a copy, but copy is False")
    if result is None:
        result = tensor(obj, dtype=dtype, device=device)
    if requires_grad is None:
        requires_grad = isinstance(obj, Tensor) and obj.requires_grad
    if requires_grad == result.requires_grad:
        return result
    return result.requires_grad_(requires_grad) if result.is_leaf else result.detach()


def _on_memory_of(obj: Any, dtype: DType | None) -> Tensor | None:
    if isinstance(obj, Tensor):
        return obj
    if isinstance(obj, np.ndarray):
        return from_numpy(obj)
    if hasattr(obj, "__dlpack__"):
        return from_dlpack(obj)
    if _is_buffer(obj) and not isinstance(obj, np.generic):
        return frombuffer(obj, dtype=dtype or dtypes.get_default_dtype())
    return None


@op(METHOD)
def new_tensor(
    input: Tensor,
    data: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """A new leaf with a copy of the data, and this tensor's dtype and device."""
    place = input.device if device is None else device
    return tensor(data, dtype=dtype or input.dtype, device=place, requires_grad=requires_grad)


@op(METHOD)
def new(
    input: Tensor,
    *args: Any,
    other: Tensor | None = None,
    storage: UntypedStorage | None = None,
    size: Any = None,
    data: Any = None,
    device: DeviceLike | None = None,
) -> Tensor:
    """A tensor with this one's dtype: of a size, from data, or on another's memory."""
    args += tuple(x for x in (other, storage, data) if x is not None)
    if size is not None:
        args += (Size(size),)
    if len(args) != 1 or isinstance(args[0], int | np.integer | Size):
        return input.new_empty(*(args or (0,)), device=device)
    (source,) = args
    if isinstance(source, UntypedStorage):
        return input.new_empty(0).set_(source)
    if isinstance(source, Tensor):
        if source.dtype is not input.dtype or source._backend is not input._backend:
            raise TypeError(f"new: expected a {input.type()}, but got a {source.type()}")
        return source.as_subclass(Tensor)
    if isinstance(source, np.ndarray):
        return as_tensor(source, input.dtype, input.device if device is None else device)
    if not isinstance(source, Sequence):
        raise TypeError(f"new: expected sizes or a sequence, but got {type(source).__name__}")
    return new_tensor(input, source, device=device)


@op(METHOD, name="__reduce_ex__")
def pickled(input: Tensor, protocol: Any) -> Any:
    array = input._backend.to_host(input._array)
    steps = strides.preserving(array.shape, input._stride())
    arguments = (type(input), array, steps, str(input.device), input.requires_grad)
    return _unpickled, arguments, _user_attributes(input)


def _unpickled(
    cls: type[Tensor], array: Array, steps: tuple[int, ...], device: str, requires_grad: bool
) -> Tensor:
    values = wrap(np.array(array), HOST)._promise(steps).to(device)
    return cls._make_subclass(cls, values, requires_grad)


@op(METHOD, name="__deepcopy__")
def deep_copy(input: Tensor, memo: dict[int, Any]) -> Tensor:
    if not input.is_leaf:
        raise RuntimeError("only a leaf can be deep-copied; use tensor.detach() or tensor.clone()")
    # Tensors that share memory go on sharing it in the copy.
    memory = input._storage()
    if id(memory) not in memo:
        memo[id(memory)] = ready(memory).copy()
    values = window(memo[id(memory)], input._backend, input.dtype, input._geometry())
    result = memo[id(input)] = input._make_subclass(type(input), values, input.requires_grad)
    result._grad = copy.deepcopy(input._grad, memo)
    vars(result).update(copy.deepcopy(_user_attributes(input), memo))
    return result


def _user_attributes(input: Tensor) -> dict[str, Any]:
    return {key: value for key, value in vars(input).items() if key not in Tensor.__annotations__}
