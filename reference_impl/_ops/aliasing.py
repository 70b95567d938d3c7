"""Views that reach a tensor's memory directly: by raw strides, or as another dtype."""

from __future__ import annotations

from typing import Any

from reference_impl._core import dtypes, mirrors, strides
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import MemoryFormat, contiguous_format
from reference_impl._core.mirrors import Flip
from reference_impl._core.shapes import Ints, as_int, checked_shape
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, window
from reference_impl._executors import writes
from reference_impl._executors.forms import (
    FUNCTION,
    INPLACE_FUNCTION,
    INPLACE_VIEW,
    METHOD,
    PROPERTY,
    op,
)
from reference_impl._executors.primitive import primitive
from reference_impl._executors.view import view_op


@primitive(
    source=lambda grad, place: _as_strided(grad.clone(memory_format=contiguous_format), place)
)
def _add_into_memory(xp: Any, source: Any, length: int, place: Geometry) -> Any:
    """Zeroed memory, with each element of `source` added at its place."""
    positions = xp.asarray(place.offset)
    for size, step in zip(place.shape, place.strides, strict=True):
        positions = positions[..., None] + xp.arange(size) * step
    memory = xp.zeros(length, source.dtype)
    xp.add.at(memory, positions.reshape(-1), source.reshape(-1))
    return memory


def _spread(source: Tensor, length: int, place: Geometry) -> Tensor:
    if strides.may_overlap_itself(place.shape, place.strides):
        return _add_into_memory(source, length, place)
    memory = source.new_zeros(length)
    _as_strided(memory, place).copy_(source)
    return memory


def _as_strided_grad(grad: Tensor, input_geometry: Geometry, place: Geometry) -> Tensor:
    if not grad.numel() or 0 in input_geometry.shape:
        return grad.new_zeros(input_geometry.shape)
    start = min(input_geometry.offset, place.offset)
    source, place = (g._replace(offset=g.offset - start) for g in (input_geometry, place))
    length = max(g.offset + strides.span(g.shape, g.strides) for g in (source, place))
    memory = _spread(grad, length, place)
    if strides.may_overlap_itself(source.shape, source.strides):
        # Elements of the input that share a place share its gradient evenly.
        memory = memory / _spread(grad.new_ones(source.shape), length, source)
    return _as_strided(memory, source)


@view_op(input=_as_strided_grad)
def _as_strided(input: Geometry, place: Geometry) -> Geometry:
    return place


@op(FUNCTION, METHOD, INPLACE_VIEW, INPLACE_FUNCTION)
def as_strided(
    input: Tensor, size: Ints, stride: Ints, storage_offset: int | None = None
) -> Tensor:
    """A view of the input's storage with any shape, strides and offset."""
    offset = input._offset if storage_offset is None else as_int("as_strided", storage_offset)
    if len(size) != len(stride) or min((offset, *size, *stride)) < 0:
        raise RuntimeError(
            f"as_strided: the shape {list(size)}, strides {list(stride)} and offset {offset} "
            "must match in length and not be negative"
        )
    needed = (offset + strides.span(size, stride)) * input.dtype.itemsize
    if 0 not in size and needed > input._storage().nbytes:
        raise RuntimeError(
            f"as_strided: the view needs {needed} bytes of a storage of {input._storage().nbytes}"
        )
    view = _as_strided(input, Geometry(size, stride, offset))
    mirrors.fill_for(view)
    return view


@view_op(
    retype=DType.to_real,
    input=lambda grad: view_as_complex(grad.clone(memory_format=contiguous_format)),
)
def _view_as_real(input: Geometry) -> Geometry:
    shape, steps, offset = input
    return Geometry((*shape, 2), (*(2 * step for step in steps), 1), 2 * offset)


@op(FUNCTION)
@op(METHOD, name="_view_as_real")
def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor's real and imaginary parts, along a new last dimension."""
    if not input.dtype.is_complex:
        raise RuntimeError(f"view_as_real: expected a complex tensor, but got {input.dtype}")
    mirrors.refuse("view_as_real", input)
    return _view_as_real(input)


@view_op(retype=DType.to_complex, input=lambda grad: view_as_real(grad.resolve_conj()))
def _view_as_complex(input: Geometry) -> Geometry:
    shape, steps, offset = input
    return Geometry(shape[:-1], tuple([step // 2 for step in steps[:-1]]), offset // 2)


@op(FUNCTION)
@op(METHOD, name="_view_as_complex")
def view_as_complex(input: Tensor) -> Tensor:
    """Pairs of reals along the last dimension, as complex numbers."""
    if input.dtype not in (dtypes.float32, dtypes.float64):
        raise RuntimeError(f"view_as_complex: expected float32 or float64, but got {input.dtype}")
    shape, steps, offset = input._geometry()
    outer = [step for size, step in zip(shape[:-1], steps, strict=False) if size != 1]
    if shape[-1:] != (2,) or steps[-1] != 1 or any(step % 2 for step in (offset, *outer)):
        raise RuntimeError(
            f"view_as_complex: the shape {list(shape)} with strides {steps} and offset {offset} "
            "is not made of adjacent, aligned pairs"
        )
    mirrors.refuse("view_as_complex", input)
    return _view_as_complex(input)


@op(FUNCTION, PROPERTY)
def real(input: Tensor) -> Tensor:
    """A view of the real parts."""
    if input.is_conj():
        input = input.conj()
    return view_as_real(input).select(-1, 0) if input.dtype.is_complex else input


@op(FUNCTION, PROPERTY)
def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    if not input.dtype.is_complex:
        raise RuntimeError(f"imag: expected a complex tensor, but got {input.dtype}")
    if input.is_conj():
        return imag(input.conj())._flipped(Flip.NEGATE)
    return view_as_real(input).select(-1, 1)


def view_as_dtype(input: Tensor, dtype: DType) -> Tensor:
    """The same bytes as elements of another dtype. It has no gradient."""
    mirrors.refuse("view", input)
    shape, steps, offset = input._geometry()
    old, new = input.dtype.itemsize, dtype.itemsize
    if old != new:
        counts = (*shape[-1:], *steps[:-1], offset)
        if not shape or steps[-1] != 1 or any(count * old % new for count in counts):
            raise RuntimeError(
                f"view: the shape {list(shape)} with strides {steps} and offset {offset} "
                f"of {input.dtype} does not divide into elements of {dtype}"
            )
        shape = (*shape[:-1], shape[-1] * old // new)
        steps, offset = (*(step * old // new for step in steps[:-1]), 1), offset * old // new
    result = window(input._storage(), input._backend, dtype, Geometry(shape, steps, offset))
    result._counter = input._version_counter()
    return result


@op(METHOD)
def resize_(input: Tensor, size: Ints, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """Give the tensor a new shape over the start of its memory, which grows if it must."""
    if size != input._buffer.shape and input.requires_grad:
        raise RuntimeError("resize_: a tensor that requires grad cannot be resized")
    if size != input._buffer.shape or memory_format is not None:
        shape = checked_shape("resize_", size)
        steps = strides.for_format("resize_", shape, memory_format or contiguous_format)
        writes.resize(input, shape, steps)
        writes.end_write(input)
    return input
