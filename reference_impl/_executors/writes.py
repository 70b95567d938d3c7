"""Putting a result into an existing tensor: `out=` and the in-place forms."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from reference_impl._core import mirrors, strides
from reference_impl._core.arrays import queue_copy
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import DType
from reference_impl._core.promotion import can_cast
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor, allocate
from reference_impl._executors.forwarding import require_tensor
from reference_impl._graph.derivative import RuleNode
from reference_impl._graph.modes import MODE
from reference_impl._graph.writes import check_recordable_write, replace_history


class InPlace(NamedTuple):
    """As an `out`: overwrite this operand, keep its shape, and record the write."""

    target: Tensor


Out: TypeAlias = Tensor | InPlace | None


def begin_write(op: str, target: Tensor, source_requires_grad: bool = False) -> bool:
    """Check that `target` may be overwritten, and say whether the write must be recorded."""
    if target._strides is not None and strides.is_expanded(target._buffer.shape, target._strides):
        raise RuntimeError(
            f"{op}: cannot write to a tensor in which several elements share one memory location; "
            "clone it first"
        )
    return must_record(op, target, source_requires_grad)


def must_record(op: str, target: Tensor, source_requires_grad: bool) -> bool:
    """Whether a write must be recorded. If so, autograd must be able to account for it."""
    recorded = (source_requires_grad or target.requires_grad) and MODE.recording
    if recorded:
        check_recordable_write(op, target)
    return recorded and target.dtype._differentiable


def end_write(target: Tensor, node: RuleNode | None = None) -> None:
    """Count a write, so that nodes which saved the old values notice, and record it as `node`."""
    (target._counter or target._version_counter()).value += 1
    if mirrors.MIRRORS:
        mirrors.after_write(target)
    if node is not None:
        node.finish([target])
        replace_history(target, (node, 0))


def overlaps(first: Tensor, second: Tensor) -> bool:
    """False only if two tensors are certain to share no memory."""
    if first._memory is None or second._memory is None or first._backend is not second._backend:
        return first is second
    return bool(first._backend.xp.may_share_memory(first._buffer, second._buffer))


def check_partial_overlap(op: str, target: Tensor, source: Tensor) -> None:
    """Refuse a dense source that is a shifted or reordered part of a dense target."""
    if target is source or not overlaps(target, source):
        return
    places = [(t._backend.address(t._buffer), t.nbytes, t._stride()) for t in (target, source)]
    dense = all(strides.is_dense(t._buffer.shape, t._stride()) for t in (target, source))
    if dense and places[0] != places[1]:
        raise RuntimeError(
            f"{op}: an input partly overlaps the tensor that is written to; clone the input first"
        )


def check_fits(op: str, target: Tensor, shape: Shape, dtype: DType) -> None:
    """Refuse a result that an in-place form cannot store."""
    if dtype is not target.dtype and not can_cast(dtype, target.dtype):
        raise RuntimeError(f"{op}: a result of {dtype} cannot be stored as {target.dtype}")
    if shape != target._buffer.shape:
        raise RuntimeError(
            f"{op}: a result of shape {list(shape)} cannot be stored in place "
            f"in a tensor of shape {list(target.shape)}"
        )


def resize(tensor: Tensor, shape: Shape, steps: Shape) -> None:
    """Give a tensor another geometry, on new memory that starts with the old if it needs more."""
    memory = tensor._storage()
    needed = tensor._offset + strides.span(shape, steps)
    available = memory.nbytes // tensor.dtype.itemsize
    if needed > available and 0 not in shape:
        grown = allocate(tensor._backend, tensor.dtype, (needed,))._array
        grown[:available] = tensor.as_strided((available,), (1,), 0)._array
        memory = grown
    tensor._twin = None
    tensor._show(memory, shape, steps, tensor._offset)
    mirrors.fill_for(tensor)


def write_out(op: str, result: Any, out: Any, casting: bool = False) -> Any:
    """Deliver a result, or a tuple of results, to an `out=` argument."""
    if out is None:
        return result
    if isinstance(result, tuple):
        if not isinstance(out, tuple | list) or len(out) != len(result):
            raise TypeError(f"{op}: out must be a tuple of {len(result)} Tensors")
        filled = [write_out(op, *pair, casting) for pair in zip(result, out, strict=True)]
        return getattr(result, "_make", tuple)(filled)
    _check_out(op, result, out, casting)
    if out._buffer.shape != result._buffer.shape:
        if out.numel():
            message = f"{op}: out had the shape {list(out.shape)}, not {list(result.shape)}"
            warnings.warn(f"{message}, and was resized", stacklevel=3)
        resize(
            out, result._buffer.shape, strides.preserving(result._buffer.shape, result._stride())
        )
    begin_write(op, out)
    source = result.clone() if overlaps(out, result) else result
    queue_copy(out._backend, out._buffer, source._buffer)
    end_write(out)
    return out


def _check_out(op: str, result: Tensor, out: Tensor, casting: bool) -> None:
    require_tensor(op, "out", out)
    if MODE.recording and (result.requires_grad or out.requires_grad):
        raise RuntimeError(f"{op}: out= cannot be differentiated, but an argument requires grad")
    if not (can_cast(result.dtype, out.dtype) if casting else result.dtype is out.dtype):
        raise RuntimeError(f"{op}: a result of {result.dtype} cannot go to an out of {out.dtype}")
    if out._backend is not result._backend:
        raise mixed_devices(op, result._backend, out._backend)


def update(function: Callable[..., Tensor], target: Tensor, /, *args: Any, **kwargs: Any) -> Tensor:
    """The in-place form of any op: compute its result, then copy that over the first argument."""
    op = f"{function.__name__}_"
    begin_write(op, target)
    # The op may save its first argument, whose values are about to go.
    may_save = MODE.recording and any(map(_requires_grad, (target, *args, *kwargs.values())))
    result = function(target.clone() if may_save else target, *args, **kwargs)
    check_fits(op, target, result._buffer.shape, result.dtype)
    return target.copy_(result)


def _requires_grad(argument: object) -> bool:
    return isinstance(argument, Tensor) and argument.requires_grad


def update_view(
    function: Callable[..., Tensor], target: Tensor, /, *args: Any, **kwargs: Any
) -> Tensor:
    """The in-place form of a view op: the tensor becomes the view."""
    if target.requires_grad and MODE.recording:
        check_recordable_write(f"{function.__name__}_", target)
    view = function(target, *args, **kwargs)
    if view._node is not None:
        target._set_history(view._node, view._output_index)
    target._accumulator = None
    target._take_memory_of(view)
    end_write(target)
    return target
