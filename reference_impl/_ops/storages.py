"""A tensor's storage: reaching it, comparing it, and putting the tensor on another."""

from __future__ import annotations

from typing import Any

from reference_impl._core import mirrors, strides
from reference_impl._core.shapes import as_int, as_ints, checked_shape
from reference_impl._core.storage import UntypedStorage
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, exposed, window
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl.backends.cpu.backlog import expose, ready
from reference_impl.backends.registry import HOST


@op(METHOD)
def untyped_storage(input: Tensor) -> UntypedStorage:
    """The block of memory that the tensor shares with its views."""
    exposed(input)
    memory = mirrors.original(input)
    if input._backend is HOST:
        expose(ready(memory))
    return UntypedStorage(memory, input._backend)


@op(METHOD, aliases=["const_data_ptr"])
def data_ptr(input: Tensor) -> int:
    """The address of the first element, or 0 if there is none."""
    start = untyped_storage(input).data_ptr() + input._offset * input.dtype.itemsize
    return start if input._buffer.size else 0


@op(FUNCTION)
def is_storage(obj: Any, /) -> bool:
    """Whether the object is a storage."""
    return isinstance(obj, UntypedStorage)


@op(METHOD)
def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Whether two tensors have one storage, offset, shape and strides."""
    return input._storage() is tensor._storage() and input._geometry() == tensor._geometry()


@op(METHOD)
def set_(
    input: Tensor,
    source: Tensor | UntypedStorage | None = None,
    storage_offset: int | None = None,
    size: Any = None,
    stride: Any = None,
) -> Tensor:
    """Show what another tensor shows, or a part of a storage. Without a source, become empty.

    >>> torch.empty(0).set_(torch.arange(6.0).untyped_storage(), 1, (2,), (3,))
    tensor([1., 4.])
    """
    shown = _as_tensor(input, source)
    if size is not None or storage_offset is not None:
        shown = _part(shown, as_int("set_", storage_offset), as_ints("set_", size), stride)
    recorded = writes.must_record("set_", input, shown.requires_grad)
    history = shown.view_as(shown)._node if recorded else None
    input._take_memory_of(shown)
    input._base = input._base_node = input._frozen_because = input._accumulator = None
    if history is not None:
        input._set_history(history)
    elif recorded:
        input.detach_()
    writes.end_write(input)
    return input


def _as_tensor(like: Tensor, source: Any) -> Tensor:
    if source is None:
        return like.new_empty(0)
    if isinstance(source, UntypedStorage):
        everything = Geometry((source.nbytes() // like.itemsize,), (1,), 0)
        source = window(source._memory, source._backend, like.dtype, everything)
    if not isinstance(source, Tensor):
        raise TypeError(f"set_: expected a Tensor or a storage, but got {type(source).__name__}")
    if source.dtype is not like.dtype or source._backend is not like._backend:
        raise RuntimeError(f"set_: a tensor of {like._describe()} cannot show {source._describe()}")
    return source


def _part(source: Tensor, offset: int, shape: tuple[int, ...], stride: Any) -> Tensor:
    if not source.is_contiguous():
        raise RuntimeError("set_: with a size, the source must be contiguous")
    steps = stride or strides.contiguous(checked_shape("set_", shape))
    return source.as_strided(shape, steps, source._offset + offset)
