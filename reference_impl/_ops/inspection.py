"""Questions about a tensor, and its conversion to Python values."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from reference_impl._core import layouts, strides
from reference_impl._core.dtypes import Kind
from reference_impl._core.layouts import MemoryFormat, contiguous_format
from reference_impl._core.shapes import Size, wrap_dim
from reference_impl._core.storage import UntypedStorage
from reference_impl._core.tensor import Tensor, exposed
from reference_impl._executors.forms import FUNCTION, METHOD, PROPERTY, op
from reference_impl.backends.registry import HOST


def _entry(name: str, entries: tuple[int, ...], dim: int) -> int:
    if not entries:
        raise IndexError(f"{name}: a 0-d tensor has no dimension {dim}")
    return entries[wrap_dim(name, dim, len(entries))]


@op(METHOD)
def size(input: Tensor, dim: int | None = None) -> Any:
    """The shape, or the size of one dimension."""
    shape = input._buffer.shape
    return Size(shape) if dim is None else _entry("size", shape, dim)


@op(METHOD)
def stride(input: Tensor, dim: int | None = None) -> Any:
    """How many elements apart neighbours lie in memory, along each dimension or one."""
    return input._stride() if dim is None else _entry("stride", input._stride(), dim)


@op(METHOD)
def storage_offset(input: Tensor) -> int:
    """How many elements into its storage the tensor starts."""
    return input._offset


@op(METHOD, aliases=["ndimension"])
def dim(input: Tensor) -> int:
    """The number of dimensions."""
    return input._buffer.ndim


@op(FUNCTION, METHOD)
@op(METHOD, name="nelement")
def numel(input: Tensor) -> int:
    """The number of elements."""
    return input._buffer.size


@op(METHOD)
@op(PROPERTY, name="itemsize")
def element_size(input: Tensor) -> int:
    """The bytes in one element."""
    return input.dtype.itemsize


@op(PROPERTY)
def nbytes(input: Tensor) -> int:
    """The bytes in all elements."""
    return input._buffer.size * input.dtype.itemsize


@op(METHOD)
def is_contiguous(input: Tensor, *, memory_format: MemoryFormat = contiguous_format) -> bool:
    """Whether the elements lie without gaps, in the order of a memory format."""
    if input._strides is None and memory_format is layouts.contiguous_format:
        return True
    return strides.has_format(input._buffer.shape, input._stride(), memory_format)


@op(FUNCTION, METHOD)
def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is a real floating-point one."""
    return input.dtype.is_floating_point


@op(FUNCTION, METHOD)
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is a complex one."""
    return input.dtype.is_complex


@op(FUNCTION, METHOD)
def is_signed(input: Tensor) -> bool:
    """Whether the dtype has negative values."""
    return input.dtype.is_signed


@op(FUNCTION, METHOD, aliases=["is_neg"])
def is_conj(input: Tensor) -> bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    return False


@op(FUNCTION)
def is_tensor(obj: Any, /) -> bool:
    """Whether the object is a Tensor."""
    return isinstance(obj, Tensor)


@op(PROPERTY)
def is_cpu(input: Tensor) -> bool:
    """Whether the tensor is in the host's memory."""
    return input._backend is HOST


@op(PROPERTY)
def is_cuda(input: Tensor) -> bool:
    """Whether the tensor is on an NVIDIA GPU."""
    return input._backend.name == "cuda"


@op(FUNCTION, METHOD)
def get_device(input: Tensor) -> int:
    """The device's index, or -1 where it has none."""
    return -1 if input._backend.index is None else input._backend.index


@op(METHOD)
def untyped_storage(input: Tensor) -> UntypedStorage:
    """The block of memory that the tensor shares with its views."""
    exposed(input)
    return UntypedStorage(input._storage(), input._backend)


@op(METHOD)
def data_ptr(input: Tensor) -> int:
    """The address of the first element, or 0 if there is none."""
    start = untyped_storage(input).data_ptr() + input._offset * input.dtype.itemsize
    return start if input._buffer.size else 0


@op(METHOD)
def tolist(input: Tensor) -> Any:
    """The values as nested lists of Python numbers."""
    return input._backend.to_host(input._array).tolist()


@op(METHOD)
def item(input: Tensor) -> Any:
    """The only element, as a Python number."""
    if input._buffer.size != 1:
        raise RuntimeError(f"a tensor with {input._buffer.size} elements is not a single number")
    return input._backend.to_host(input._array).item()


@op(FUNCTION, METHOD)
@op(METHOD, name="__bool__")
def is_nonzero(input: Tensor) -> bool:
    """Whether the only element differs from zero."""
    if input._buffer.size != 1:
        raise RuntimeError(f"the truth of a tensor with {input._buffer.size} elements is ambiguous")
    return bool(item(input))


def _only_real(input: Tensor) -> float:
    if input._buffer.size != 1:
        raise ValueError(f"a tensor with {input._buffer.size} elements is not a single number")
    value = item(input)
    if value.imag:
        raise RuntimeError(f"the value {value} is not a real number")
    return value.real


@op(METHOD, name="__float__")
def as_float(input: Tensor) -> float:
    return float(_only_real(input))


@op(METHOD, name="__int__")
def as_int(input: Tensor) -> int:
    return int(_only_real(input))


@op(METHOD, name="__complex__")
def as_complex(input: Tensor) -> complex:
    return complex(item(input))


@op(METHOD, name="__index__")
def as_index(input: Tensor) -> int:
    if input._buffer.size != 1 or input.dtype._kind > Kind.INTEGER:
        raise TypeError(f"a tensor of {input._describe()} is not a single integer")
    return int(item(input))


@op(METHOD, name="__len__")
def length(input: Tensor) -> int:
    if not input._buffer.ndim:
        raise TypeError("a 0-d tensor has no length")
    return input._buffer.shape[0]


@op(METHOD, name="__iter__")
def iterate(input: Tensor) -> Iterator[Tensor]:
    if not input._buffer.ndim:
        raise TypeError("a 0-d tensor cannot be iterated over")
    return iter(input.unbind(0))
