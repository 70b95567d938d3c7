"""Turning samples into batches of tensors, through any nesting of containers."""

from __future__ import annotations

import copy
from collections.abc import Callable, Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any, TypeAlias

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.arrays import copy_into
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._ops.exchange import as_tensor, tensor
from reference_impl._ops.joining import stack
from reference_impl.backends.registry import HOST
from reference_impl.utils.data._utils import worker

CollateMap: TypeAlias = dict[type | tuple[type, ...], Callable[..., Any]]

_NOT_NUMBERS = "SUO"  # NumPy's kinds for bytes, text and objects


def map_items(function: Callable[[Any], Any], data: Any) -> Any:
    """A container of the function's results for each item. Anything else is returned as it is."""
    if isinstance(data, Mapping):
        return _mapping_like(data, {key: function(item) for key, item in data.items()})
    if isinstance(data, Sequence) and not isinstance(data, str | bytes):
        return _sequence_like(data, [function(item) for item in data])
    return data


def _mapping_like(model: Any, items: dict[Any, Any]) -> Any:
    try:
        if not isinstance(model, MutableMapping):
            return type(model)(items)
        result = copy.copy(model)  # which keeps its other attributes
        result.update(items)
    except TypeError:
        return items
    return result


def _sequence_like(model: Any, items: list[Any]) -> Any:
    if isinstance(model, tuple):  # as in torch, a plain tuple becomes a list
        return type(model)(*items) if hasattr(model, "_fields") else items
    try:
        if not isinstance(model, MutableSequence):
            return type(model)(items)
        result = copy.copy(model)
        for position, item in enumerate(items):
            result[position] = item
    except TypeError:
        return items
    return result


def default_convert(data: Any) -> Any:
    """The same data, with NumPy's arrays and numbers as tensors.

    >>> default_convert({"pixels": np.arange(2), "name": "cat"})
    {'pixels': tensor([0, 1]), 'name': 'cat'}
    """
    if isinstance(data, np.ndarray | np.generic) and data.dtype.kind not in _NOT_NUMBERS:
        return as_tensor(data)
    return map_items(default_convert, data)


def default_collate(batch: Sequence[Any]) -> Any:
    """One sample's structure, with each tensor, array or number stacked over all the samples.

    >>> default_collate([(torch.ones(2), 3, "cat"), (torch.zeros(2), 4, "dog")])[1:]
    [tensor([3, 4]), ('cat', 'dog')]
    """
    return collate(batch, collate_fn_map=default_collate_fn_map)


def collate(batch: Sequence[Any], *, collate_fn_map: CollateMap | None = None) -> Any:
    """Like `default_collate`, with a table that says how each type of leaf is batched."""
    first, table = batch[0], collate_fn_map or {}
    for kind in (type(first), *table):
        if kind in table and isinstance(first, kind):
            return table[kind](batch, collate_fn_map=table)
    if isinstance(first, Mapping):
        fields = {key: [sample[key] for sample in batch] for key in first}
        batched = {key: collate(field, collate_fn_map=table) for key, field in fields.items()}
        return _mapping_like(first, batched)
    if not isinstance(first, Sequence):
        raise TypeError(f"collate: cannot batch {type(first).__name__}; give a collate_fn")
    if len(lengths := set(map(len, batch))) > 1:
        raise RuntimeError(f"collate: the samples have different lengths: {sorted(lengths)}")
    columns = zip(*batch, strict=True)
    return _sequence_like(first, [collate(column, collate_fn_map=table) for column in columns])


def collate_tensor_fn(batch: Sequence[Tensor], *, collate_fn_map: Any = None) -> Tensor:
    """Stack tensors. A worker does so straight into the memory that its parent will read."""
    if worker.sender is None or not _are_plain_and_alike(batch):
        return stack(list(batch))
    model = batch[0]._array
    stacked = worker.sender.empty((len(batch), *model.shape), model.dtype)
    for position, sample in enumerate(batch):
        copy_into(HOST, stacked[position, ...], sample._array)
    return wrap(stacked, HOST)


def _are_plain_and_alike(batch: Sequence[Tensor]) -> bool:
    return all(
        isinstance(sample, Tensor)
        and sample._backend is HOST
        and not sample.requires_grad
        and sample.dtype is batch[0].dtype
        and sample._buffer.shape == batch[0]._buffer.shape
        for sample in batch
    )


def _collate_arrays(batch: Sequence[Any], *, collate_fn_map: CollateMap) -> Any:
    if batch[0].dtype.kind in _NOT_NUMBERS:
        raise TypeError(f"collate: cannot batch arrays of {batch[0].dtype}; give a collate_fn")
    return collate([as_tensor(array) for array in batch], collate_fn_map=collate_fn_map)


def _collate_numbers(batch: Sequence[Any], *, collate_fn_map: CollateMap) -> Tensor:
    return tensor(batch, dtype=dtypes.float64 if isinstance(batch[0], float) else None)


def _collate_texts(batch: Sequence[Any], *, collate_fn_map: CollateMap) -> Sequence[Any]:
    return batch


default_collate_fn_map: CollateMap = {
    Tensor: collate_tensor_fn,
    np.ndarray: _collate_arrays,
    (int, float, np.number, np.bool_): _collate_numbers,
    (str, bytes): _collate_texts,
}
"""Add a type here to teach `default_collate` about it."""
