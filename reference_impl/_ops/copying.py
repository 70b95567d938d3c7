"""Copies and conversions: to other memory, dtypes, formats and devices."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.arrays import (
    checked_scalar,
    queue_clone,
    queue_copy,
    queue_fill,
    scalar_of,
)
from reference_impl._core.devices import Device, DeviceLike, backend_for
from reference_impl._core.dtypes import DType, as_dtype
from reference_impl._core.layouts import MemoryFormat, contiguous_format, preserve_format
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Number, Operand, Tensor, allocate, wrap
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._graph.derivative import Derivative, RuleNode
from reference_impl._graph.modes import MODE
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST

# The backward walk itself converts a gradient to its tensor's shape, dtype and device.
_CLONE = Derivative("clone", {"input": lambda grad: grad})
_TO = Derivative("to_copy", {"input": lambda grad: grad})
_OVERWRITE = Derivative(
    "copy", {"target": lambda grad: grad.new_zeros(grad.shape), "source": lambda grad: grad}
)


def format_strides(name: str, like: Tensor, memory_format: MemoryFormat | None) -> Shape | None:
    """The strides of a new tensor with `like`'s shape."""
    if memory_format is None or memory_format is preserve_format:
        return like._strides and strides.preserving(like._buffer.shape, like._strides)
    return strides.for_format(name, like._buffer.shape, memory_format)


def _buffer_on(backend: Backend, tensor: Tensor) -> Array:
    if tensor._backend is backend:
        return tensor._buffer
    return backend.from_host(tensor._backend.to_host(tensor._array))


def _copy(
    derivative: Derivative,
    input: Tensor,
    backend: Backend,
    dtype: DType,
    memory_format: MemoryFormat | None,
) -> Tensor:
    array = input._buffer
    if backend is input._backend and (memory_format is None or memory_format is preserve_format):
        # A private layout stays as it is, so this copy never has to reorder.
        result = wrap(queue_clone(backend, array, dtype), backend)
        if input._strides is not None:
            result._promise(strides.preserving(array.shape, input._strides))
    else:
        steps = format_strides(derivative.name, input, memory_format)
        result = allocate(backend, dtype, array.shape, steps)
        queue_copy(backend, result._buffer, _buffer_on(backend, input))
    if MODE.recording and input.requires_grad:
        derivative.record(result, {"input": input})
    return result


@op(FUNCTION, METHOD)
def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The same values in new memory."""
    return _copy(_CLONE, input, input._backend, input.dtype, memory_format)


@op(METHOD)
def contiguous(input: Tensor, *, memory_format: MemoryFormat = contiguous_format) -> Tensor:
    """The tensor itself if it is dense in this format, and otherwise such a copy."""
    if input.is_contiguous(memory_format=memory_format):
        return input
    if memory_format is preserve_format:
        raise RuntimeError("contiguous: preserve_format names no order of dimensions")
    return clone(input, memory_format=memory_format)


@op(METHOD)
def to(
    input: Tensor,
    *args: Any,
    device: DeviceLike | None = None,
    dtype: DType | None = None,
    tensor: Tensor | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """The tensor with another dtype, device or format: itself, if nothing changes.

    By position it takes a dtype, a device and optionally a dtype, or a tensor to match; then
    `non_blocking` and `copy`.

    >>> torch.tensor([1.5, -2.5]).to(torch.int32)
    tensor([ 1, -2], dtype=torch.int32)
    """
    if len(args) == 1 and isinstance(args[0], DType):
        dtype = args[0]
    elif args:
        given = _by_position(args)
        tensor, device = given.get("tensor", tensor), given.get("device", device)
        dtype, copy = given.get("dtype", dtype), copy or given["copy"]
    like = input if tensor is None else tensor
    backend = like._backend if device is None else backend_for(device)
    wanted = like.dtype if dtype is None else as_dtype("to", dtype)
    return _moved(input, backend, wanted, memory_format, copy)


def _by_position(args: tuple[Any, ...]) -> dict[str, Any]:
    """What `to` was given by position, under its keywords."""
    rest, given = list(args), {}
    if not isinstance(rest[0], DType | type | bool):
        first = rest.pop(0)
        given["tensor" if isinstance(first, Tensor) else "device"] = first
    if rest and not isinstance(rest[0], bool):
        given["dtype"] = rest.pop(0)
    if len(rest) > 2 or not all(isinstance(flag, bool) for flag in rest):
        raise TypeError(f"to: expected a dtype, a device or a tensor, then two flags; got {args}")
    return {**given, "copy": rest[1:] == [True]}


def _moved(
    input: Tensor,
    backend: Backend,
    dtype: DType,
    memory_format: MemoryFormat | None,
    copy: bool = False,
) -> Tensor:
    unchanged = dtype is input.dtype and backend is input._backend and _has(input, memory_format)
    return input if unchanged and not copy else _copy(_TO, input, backend, dtype, memory_format)


def _has(input: Tensor, memory_format: MemoryFormat | None) -> bool:
    if memory_format is None or memory_format is preserve_format:
        return True
    return strides.suggested_format(input._buffer.shape, input._stride()) is memory_format


def converted(input: Tensor, dtype: DType) -> Tensor:
    """`input.to(dtype)`, without the cost of its overloads."""
    return input if input.dtype is dtype else _copy(_TO, input, input._backend, dtype, None)


@op(METHOD)
def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor with another's dtype and device."""
    return _moved(input, other._backend, other.dtype, None)


@op(METHOD)
def cpu(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor in the host's memory."""
    return to(input, device=HOST.name, memory_format=memory_format)


@op(METHOD)
def cuda(
    input: Tensor,
    device: DeviceLike | None = None,
    non_blocking: bool = False,
    *,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """The tensor on an NVIDIA GPU."""
    place = Device("cuda" if device is None else device)
    if place.type != "cuda":
        raise RuntimeError(f"cuda: expected a CUDA device, but got {place}")
    return to(input, device=place, memory_format=memory_format)


@op(METHOD, name="bool")
def to_bool(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as bool."""
    return _moved(input, input._backend, dtypes.bool, memory_format)


@op(METHOD, name="byte")
def to_uint8(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as uint8."""
    return _moved(input, input._backend, dtypes.uint8, memory_format)


@op(METHOD, name="char")
def to_int8(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as int8."""
    return _moved(input, input._backend, dtypes.int8, memory_format)


@op(METHOD, name="short")
def to_int16(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as int16."""
    return _moved(input, input._backend, dtypes.int16, memory_format)


@op(METHOD, name="int")
def to_int32(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as int32."""
    return _moved(input, input._backend, dtypes.int32, memory_format)


@op(METHOD, name="long")
def to_int64(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as int64."""
    return _moved(input, input._backend, dtypes.int64, memory_format)


@op(METHOD, name="half")
def to_float16(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as float16."""
    return _moved(input, input._backend, dtypes.float16, memory_format)


@op(METHOD, name="bfloat16")
def to_bfloat16(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as bfloat16."""
    return _moved(input, input._backend, dtypes.bfloat16, memory_format)


@op(METHOD, name="float")
def to_float32(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as float32."""
    return _moved(input, input._backend, dtypes.float32, memory_format)


@op(METHOD, name="double")
def to_float64(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as float64."""
    return _moved(input, input._backend, dtypes.float64, memory_format)


@op(METHOD, name="cfloat")
def to_complex64(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as complex64."""
    return _moved(input, input._backend, dtypes.complex64, memory_format)


@op(METHOD, name="cdouble")
def to_complex128(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The tensor as complex128."""
    return _moved(input, input._backend, dtypes.complex128, memory_format)


def _end_overwrite(target: Tensor, source: Any, recorded: bool) -> Tensor:
    node = RuleNode(_OVERWRITE, {"target": target, "source": source}) if recorded else None
    writes.end_write(target, node)
    return target


@op(METHOD)
def copy_(input: Tensor, other: Operand, non_blocking: bool = False) -> Tensor:
    """Overwrite the tensor with values that broadcast to it, from any dtype and device."""
    if not isinstance(other, Tensor):
        return fill_(input, other)
    backend, shape = input._backend, input._buffer.shape
    if other._buffer.shape != shape and not shapes.expands_to(other._buffer.shape, shape):
        raise RuntimeError(
            f"copy_: the shape {list(other.shape)} does not broadcast to {list(input.shape)}"
        )
    recorded = writes.begin_write("copy_", input, other.requires_grad)
    array = _buffer_on(backend, other)
    if writes.overlaps(input, other):
        writes.check_partial_overlap("copy_", input, other)
        array = queue_clone(backend, array, other.dtype)
    queue_copy(backend, input._buffer, array)
    return _end_overwrite(input, other, recorded)


def _fill_with_number(name: str, input: Tensor, value: Any) -> Tensor:
    # One value everywhere is well defined even where elements share a place.
    recorded = writes.must_record(name, input, False)
    queue_fill(input._backend, input._buffer, value)
    return _end_overwrite(input, value, recorded)


def _filler(input: Tensor, number: Number) -> Any:
    """As in torch, only a lone 16-bit float overflows to infinity, and is not refused."""
    if input._buffer.size == 1 and input.dtype in (dtypes.float16, dtypes.bfloat16):
        return scalar_of(checked_scalar("fill_", number, dtypes.float64), input.dtype)
    return checked_scalar("fill_", number, input.dtype)


@op(FUNCTION, METHOD)
def fill_(input: Tensor, value: Operand) -> Tensor:
    """Set every element to a number, or to a 0-d tensor's value."""
    if not isinstance(value, Tensor):
        return _fill_with_number("fill_", input, _filler(input, as_number("fill_", value)))
    if value.ndim:
        raise RuntimeError(f"fill_: expected a 0-d value, but got shape {list(value.shape)}")
    backend, recorded = input._backend, writes.must_record("fill_", input, value.requires_grad)
    apart = queue_clone(backend, _buffer_on(backend, value), value.dtype)  # it may be an element
    queue_copy(backend, input._buffer, apart)
    return _end_overwrite(input, value, recorded)


@op(FUNCTION, METHOD)
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero.

    >>> torch.ones(2).zero_()
    tensor([0., 0.])
    """
    return _fill_with_number("zero_", input, 0)
