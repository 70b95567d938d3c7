"""Turns a `Make` step into NumPy arrays: the values a tensor shows, and the memory behind them."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np

from .dtypes import FLOATING
from .program import Layout, Make

# Dtypes that NumPy lacks travel in a wider one, which holds each of their values exactly.
CARRIERS = {"bfloat16": "float32", "complex32": "complex64"}
GAP_VALUE = 7
MARKER = 113  # overwrites a tensor; it fits every dtype, and is unlikely to be there already
# The layouts that leave gaps, with the part of their memory that the tensor shows.
WINDOWS: dict[Layout, tuple[Any, ...]] = {
    "offset": (1,),
    "gapped": (..., slice(None, None, 2)),
    "rows": (..., slice(1, -1)),
}
_STAGGER = 17  # tensors that share one pattern start this far apart in it


@functools.cache
def carrier(dtype: str) -> np.dtype[Any]:
    """The NumPy dtype that holds values of this tensor dtype."""
    return np.dtype(CARRIERS.get(dtype, dtype))


def is_inexact(dtype: str) -> bool:
    """Whether a tensor of this dtype can have a gradient."""
    return carrier(dtype).kind in "fc"


def rounded(values: np.ndarray, dtype: str) -> np.ndarray:
    """Values that a tensor of this dtype holds exactly, in its carrier."""
    with np.errstate(all="ignore"):  # whatever becomes of a value that does not fit will do
        values = values.astype(carrier(dtype))
    if dtype == "bfloat16":
        return (values.view(np.uint32) & np.uint32(0xFFFF0000)).view(np.float32)
    return values


def pattern(make: Make) -> np.ndarray:
    """The values that repeat to fill the tensor."""
    return np.frombuffer(make.values, carrier(make.values_dtype))


def with_pattern(make: Make, values: np.ndarray) -> Make:
    """The same tensor, filled with other values."""
    return make._replace(values=rounded(values, make.values_dtype).tobytes())


def made_like(make: Make, ordinal: int, dtype: str, shape: tuple[int, ...]) -> Make:
    """The concrete step for one of the tensors that a `like` step imitates."""
    values = pattern(make)
    if ordinal:
        start = -_STAGGER * ordinal % max(len(values), 1)
        values = np.concatenate((values[start:], values[:start]))
    if make.dtype and dtype in FLOATING:
        dtype = make.dtype
    if dtype.startswith("complex"):
        values = values + 1j * values[::-1]
    elif dtype not in FLOATING:
        values = np.abs(values) * 4
    data = rounded(values, dtype).tobytes()
    return make._replace(dtype=dtype, shape=make.shape or shape, values=data, like="")


class View(NamedTuple):
    """A tensor as `memory[window].permute(order).expand(shape)`. Empty parts are left out."""

    memory_shape: tuple[int, ...]
    window: tuple[Any, ...] = ()
    order: tuple[int, ...] = ()
    expands: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.window or self.order or self.expands)


def view_of(layout: Layout, shape: tuple[int, ...]) -> View:
    """How to give a tensor this layout. One that the shape cannot have becomes contiguous.

    >>> view_of("channels_last", (2, 3, 4, 5))
    View(memory_shape=(2, 4, 5, 3), window=(), order=(0, 3, 1, 2), expands=False)
    """
    if layout == "offset":
        return View((2, *shape), WINDOWS[layout])
    if layout == "contiguous" or not shape:
        return View(shape)
    *leading, last = shape
    if layout == "gapped":
        return View((*leading, 2 * last), WINDOWS[layout])
    if layout == "rows":
        return View((*leading, last + 2), WINDOWS[layout])
    if layout == "expanded":
        repeated = [dim for dim, size in enumerate(shape) if size > 1][:1]
        memory_shape = tuple(1 if dim in repeated else size for dim, size in enumerate(shape))
        return View(memory_shape, expands=bool(repeated))
    return _permuted(layout, shape) if leading else View(shape)


def _permuted(layout: Layout, shape: tuple[int, ...]) -> View:
    dims = list(range(len(shape)))
    if layout == "reversed":
        stored = dims[::-1]
    elif layout == "channels_last" and len(dims) > 2:
        stored = [0, *dims[2:], 1]
    else:
        stored = [*dims[:-2], dims[-1], dims[-2]]
    order = tuple(stored.index(dim) for dim in dims)
    return View(tuple(shape[dim] for dim in stored), order=order)


def _filled(values: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    count = math.prod(shape)
    if count > len(values):
        values = np.tile(values, -(-count // len(values)))
    return values[:count].reshape(shape)


def shown(make: Make) -> np.ndarray:
    """The values as the tensor shows them."""
    view = view_of(make.layout, make.shape)
    if view.expands:
        return np.broadcast_to(_filled(pattern(make), view.memory_shape), make.shape)
    return _filled(pattern(make), make.shape)


def memory_of(make: Make, view: View) -> np.ndarray:
    """A fresh, contiguous array, of which the tensor is a view."""
    if view.window:
        memory = np.full(view.memory_shape, GAP_VALUE, carrier(make.dtype))
        memory[view.window] = shown(make)
        return memory
    if view.order:
        return shown(make).transpose(np.argsort(view.order)).copy()
    return _filled(pattern(make), view.memory_shape).copy()
