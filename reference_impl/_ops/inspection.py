"""Questions about a tensor, and its conversion to Python values."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from typing import Any

from reference_impl._core import layouts, strides
from reference_impl._core.dtypes import Kind
from reference_impl._core.layouts import MemoryFormat, contiguous_format
from reference_impl._core.shapes import Size, wrap_dim
from reference_impl._core.tensor import Tensor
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


@op(METHOD)
def dim_order(input: Tensor, *, ambiguity_check: Any = False) -> tuple[int, ...]:
    """The dimensions from the outermost in memory to the innermost.

    `ambiguity_check` refuses a tensor that has several such orders, unless it is a list of memory
    formats and just one of them fits.
    """
    formats = [] if isinstance(ambiguity_check, bool) else ambiguity_check
    if not isinstance(formats, list) or not all(isinstance(f, MemoryFormat) for f in formats):
        raise TypeError(f"dim_order: {ambiguity_check!r} is no bool or list of memory formats")
    shape, steps = input._buffer.shape, input._stride()
    is_ambiguous = 1 in shape or any(a == b for a, b in itertools.pairwise(steps))
    fitting = sum(strides.has_format(shape, steps, each) for each in formats)
    if ambiguity_check is not False and is_ambiguous and fitting != 1:
        raise RuntimeError(f"dim_order: the shape {list(shape)} with strides {steps} has several")
    is_row_major = strides.has_format(shape, steps, contiguous_format)
    if is_row_major != strides.has_format(shape, steps, layouts.channels_last):
        return tuple(range(len(shape))) if is_row_major else (0, 2, 3, 1)
    if ambiguity_check and len(shape) > 1 and (0 in steps or len(set(steps)) < len(steps)):
        raise RuntimeError(f"dim_order: the strides {steps} leave the order open")
    return strides.common_order(shape, [steps])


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


@op(FUNCTION, METHOD)
def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return input._buffer.shape == other._buffer.shape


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


@op(PROPERTY)
def is_ipu(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "ipu"."""
    return input._backend.name == "ipu"


@op(PROPERTY)
def is_maia(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "maia"."""
    return input._backend.name == "maia"


@op(PROPERTY)
def is_mps(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "mps"."""
    return input._backend.name == "mps"


@op(PROPERTY)
def is_mtia(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "mtia"."""
    return input._backend.name == "mtia"


@op(PROPERTY)
def is_vulkan(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "vulkan"."""
    return input._backend.name == "vulkan"


@op(PROPERTY)
def is_xla(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "xla"."""
    return input._backend.name == "xla"


@op(PROPERTY)
def is_xpu(input: Tensor) -> bool:
    """Whether the tensor is on a back end that registered as "xpu"."""
    return input._backend.name == "xpu"


@op(FUNCTION, METHOD)
def get_device(input: Tensor) -> int:
    """The device's index, or -1 where it has none."""
    return -1 if input._backend.index is None else input._backend.index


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
