"""`x[...]`, to read and to assign.

Integers, slices and None are applied first, as one view. Tensors and lists then index that view.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from reference_impl._core import dtypes, shapes
from reference_impl._core.arrays import quietly
from reference_impl._core.devices import mixed_devices
from reference_impl._core.dtypes import Kind
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.forwarding import OPERANDS
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative, RuleNode
from reference_impl._ops import exchange
from reference_impl._ops.gathering import INDEX_DTYPES, argwhere, masked, slices_at
from reference_impl._ops.slicing import (
    WHOLE,
    Pick,
    bounds_of,
    cut,
    plain_picks,
    spare_dims,
    wrap_index,
)
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST

Indices: TypeAlias = list[Tensor | None]
"""An index tensor or a mask for each leading dimension; None leaves that dimension whole."""

_MASK_DTYPES = (dtypes.bool, dtypes.uint8)


def _entries(key: Any) -> list[Any]:
    """A key's entries, each an int, a bool, a slice, None, Ellipsis or a tensor."""
    # torch reads a short list of sequences or slices as a tuple.
    is_nested = (Tensor, Sequence, np.ndarray, slice, type(None), type(...))
    if isinstance(key, list) and len(key) < 32 and any(isinstance(e, is_nested) for e in key):
        key = tuple(key)
    return [_entry(entry) for entry in (key if isinstance(key, tuple) else (key,))]


def _entry(entry: Any) -> Any:
    if entry is None or entry is ... or isinstance(entry, int | slice):
        return entry
    if isinstance(entry, np.integer | np.bool_):
        return entry.item()
    if isinstance(entry, Sequence | np.ndarray) and not isinstance(entry, str):
        entry = exchange.tensor(entry)
        entry = entry if entry.dtype in _MASK_DTYPES else entry.long()
    if not isinstance(entry, Tensor):
        raise IndexError(f"{entry!r} is not an integer, a slice, None, ..., a list or a tensor")
    if entry.ndim == 0 and entry.dtype._kind <= Kind.INTEGER:
        return bool(entry) if entry.dtype in _MASK_DTYPES else int(entry)
    return entry


def _dims_taken(entry: Any) -> int:
    if isinstance(entry, Tensor):
        return entry.ndim if entry.dtype in _MASK_DTYPES else 1
    return int(not (entry is None or entry is ... or isinstance(entry, bool)))


def _apply_basic(input: Tensor, key: Any) -> tuple[Tensor, Indices]:
    """The view that a key's basic entries choose, and the tensors that remain to index it."""
    if (plain := plain_picks(key)) is not None:
        return cut(input, plain), []
    entries = _entries(key)
    spare = spare_dims(input._buffer.ndim, sum(map(_dims_taken, entries)))
    picks: list[Pick] = []
    indices: Indices = []
    for entry in entries:
        if entry is None or isinstance(entry, bool):
            picks.append(None)
            indices.append(
                None if entry is None else input.new_full((1,), entry, dtype=dtypes.bool)
            )
        elif isinstance(entry, int):
            picks.append(int(entry))
        elif isinstance(entry, slice):
            picks.append(bounds_of(entry))
            indices.append(None)
        elif entry is ...:
            picks += [WHOLE] * spare
            indices += [None] * spare
            spare = 0
        else:
            picks += [WHOLE] * _dims_taken(entry)
            indices.append(entry)
    while indices and indices[-1] is None:
        indices.pop()
    is_whole = bool(indices) and picks.count(WHOLE) == len(picks)
    return input if is_whole else cut(input, tuple(picks)), indices


def _resolved(name: str, input: Tensor, indices: Sequence[Tensor | None]) -> Indices:
    """Integer indices on the input's device, one for each dimension, checked against its shape."""
    shape = input._buffer.shape
    resolved: Indices = []
    for index in indices:
        if index is None:
            resolved.append(None)
            continue
        if index._backend is not input._backend:
            if index._backend is not HOST:
                raise mixed_devices(name, input._backend, index._backend)
            index = index.to(input.device)
        if index.dtype in _MASK_DTYPES:
            resolved += _mask_positions(name, index, shape[len(resolved) :])
        elif index.dtype in INDEX_DTYPES:
            resolved.append(index)
        else:
            raise IndexError(f"{name}: an index must be int64, int32 or bool, not {index.dtype}")
    if len(resolved) > len(shape):
        raise IndexError(f"{name}: too many indices for a tensor with {len(shape)} dimensions")
    if 0 not in _indexed_shape(name, shape, resolved) and not input._backend.capturing:
        _check_bounds(name, shape, resolved)
    return resolved


def _mask_positions(name: str, mask: Tensor, sizes: Shape) -> list[Tensor]:
    if mask._buffer.shape != sizes[: mask.ndim]:
        raise IndexError(f"{name}: a mask of shape {list(mask.shape)} does not fit {list(sizes)}")
    return list(argwhere(mask).unbind(1))


def _check_bounds(name: str, shape: Shape, indices: Indices) -> None:
    for dim, index in enumerate(indices):
        if index is not None:
            extent = index._backend.kernels.extent(index._buffer)
            for entry in extent or (index._array.min(), index._array.max()):
                wrap_index(name, int(entry), dim, shape[dim])


def _indexed_shape(name: str, shape: Shape, indices: Indices) -> Shape:
    """Adjacent indices put their joint shape where they stand, and separated ones put it first."""
    given = {dim: index._buffer.shape for dim, index in enumerate(indices) if index is not None}
    try:
        joint = shapes.broadcast(name, *given.values())
    except RuntimeError as error:
        raise IndexError(*error.args) from None
    rest = [size for dim, size in enumerate(shape) if dim not in given]
    place = min(given) if given and max(given) - min(given) < len(given) else 0
    return (*rest[:place], *joint, *rest[place:])


def _key(arrays: Sequence[Array | None]) -> tuple[Any, ...]:
    return tuple(slice(None) if array is None else array for array in arrays)


@primitive(
    input=lambda grad, input_shape, indices: _put(grad.new_zeros(input_shape), indices, grad, True)
)
def _index(xp: Any, input: Array, indices: list[Array | None], shape: Shape) -> Array:
    return xp.empty(shape, input.dtype) if 0 in shape else input[_key(indices)]


def _take(input: Tensor, indices: Indices) -> Tensor:
    dims = [dim for dim, index in enumerate(indices) if index is not None]
    if len(dims) == 1:
        return slices_at(input, dims[0], indices[dims[0]])
    return _index(input, indices, _indexed_shape("index", input._buffer.shape, indices))


def _is_mask_for(input: Tensor, key: Tensor) -> bool:
    shape = key._buffer.shape
    fits = bool(shape) and shape == input._buffer.shape[: len(shape)]
    return fits and key.dtype is dtypes.bool and key._backend is input._backend


@op(METHOD, name="__getitem__")
def get_item(input: Tensor, key: Any) -> Tensor:
    """A view for integers and slices, and a copy where tensors or lists take part.

    >>> x = torch.arange(6).view(2, 3)
    >>> x[1, ::2], x[[1, 0], [0, 2]]
    (tensor([3, 5]), tensor([3, 2]))
    """
    if isinstance(key, Tensor) and _is_mask_for(input, key):
        return masked(input, key)
    view, indices = _apply_basic(input, key)
    return _take(view, _resolved("index", view, indices)) if indices else view


def _unwritten_part(grad: Tensor, indices: Indices, accumulate: bool) -> Tensor:
    return grad if accumulate else _put(grad.clone(), indices, grad.new_zeros(()), False)


_PUT = Derivative(
    "index_put", {"input": _unwritten_part, "values": lambda grad, indices: _take(grad, indices)}
)


def _put(input: Tensor, indices: Indices, values: Tensor, accumulate: bool) -> Tensor:
    recorded = writes.must_record("index_put_", input, values.requires_grad)
    arguments = {"input": input, "indices": indices, "values": values, "accumulate": accumulate}
    node = RuleNode(_PUT, arguments) if recorded else None
    if 0 not in _indexed_shape("index_put_", input._buffer.shape, indices):
        key = _key([None if index is None else index._array for index in indices])
        source = values._array.copy() if writes.overlaps(input, values) else values._array
        if accumulate:
            quietly(input._backend.xp.add.at, input._array, key, source)
        else:
            input._array[key] = source
    writes.end_write(input, node)
    return input


@op(FUNCTION, METHOD)
def index_put_(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`input[indices] = values`; with `accumulate`, every occurrence of an index adds its value."""
    if all(index is None for index in indices):
        raise IndexError("index_put_: expected at least one index")
    resolved = _resolved("index_put_", input, indices)
    shape = _indexed_shape("index_put_", input._buffer.shape, resolved)
    if not shapes.expands_to(values._buffer.shape, shape):
        raise RuntimeError(
            f"index_put_: values of shape {list(values.shape)} do not broadcast to {list(shape)}"
        )
    masks = [index.dtype in _MASK_DTYPES for index in indices if index is not None]
    is_masked_fill = masks == [True] and values.numel() == 1 and not accumulate
    if values.dtype is not input.dtype and not is_masked_fill:
        raise RuntimeError(f"index_put_: values of {values.dtype} cannot go into {input.dtype}")
    return _put(input, resolved, values.to(input), accumulate)


@op(FUNCTION, METHOD)
def index_put(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """A copy with `values` written, or added, at `indices`."""
    return index_put_(input.clone(), indices, values, accumulate)


def _indexed_rank(view: Tensor, indices: Indices) -> int:
    given = [index for index in indices if index is not None]
    joint = max((1 if index.dtype in _MASK_DTYPES else index.ndim for index in given), default=0)
    return view.ndim - sum(map(_dims_taken, given)) + joint


@op(METHOD, name="__setitem__")
def set_item(input: Tensor, key: Any, value: Any) -> None:
    """Overwrite the chosen elements with a number, or a tensor that broadcasts to them."""
    if not isinstance(value, OPERANDS):
        raise TypeError(f"expected a tensor or a number to assign, but got {type(value).__name__}")
    view, indices = _apply_basic(input, key)
    if not isinstance(value, Tensor):
        value = view.new_empty(()).fill_(as_number("assignment", value))
    rank = _indexed_rank(view, indices)
    while value.ndim > rank and value.shape[0] == 1:
        value = value[0]
    if indices:
        index_put_(view, indices, value)
    elif value.ndim:
        view.copy_(value)
    else:
        view.fill_(value)


@op(METHOD, name="__contains__")
def contains(input: Tensor, element: Any) -> bool:
    if not isinstance(element, OPERANDS):
        raise RuntimeError(f"only a tensor or a number can be in a tensor, not {element!r}")
    return bool((input == element).any())


@op(METHOD, name="__reversed__")
def reversed_rows(input: Tensor) -> Tensor:
    return input.flip(0) if input.ndim else input
