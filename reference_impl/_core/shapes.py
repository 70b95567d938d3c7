"""Shapes and dimension numbers."""

from __future__ import annotations

import math
import operator
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any, TypeAlias

Shape: TypeAlias = tuple[int, ...]

Ints: TypeAlias = tuple[int, ...]
"""In an op's signature: a list of integers, which its public forms check and turn into a tuple.

Where it is the only positional parameter, they also take it spread out, as in `x.view(2, 3)`.
"""

Dims: TypeAlias = int | Sequence[int]

SEQUENCES = (tuple, list)

memoized = lru_cache(maxsize=4096)
"""For a pure function of shapes and integers. They must be plain ones, since `1 == 1.0 == True`."""


class Size(tuple[int, ...]):
    """A tensor's shape."""

    __slots__ = ()

    def numel(self) -> int:
        """The number of elements in a tensor of this shape."""
        return math.prod(self)

    def __getitem__(self, index: Any) -> Any:
        item = tuple.__getitem__(self, index)
        return Size(item) if isinstance(index, slice) else item

    def __add__(self, other: tuple[Any, ...]) -> Size:
        return Size(tuple.__add__(self, other))

    def __repr__(self) -> str:
        return f"torch.Size({list(self)})"


def as_int(op: str, value: Any) -> int:
    """An integer argument, which may also be a NumPy integer or an integer tensor."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{op}: expected an integer, but got {value!r}")
    return operator.index(value)


def as_ints(op: str, values: Any) -> Ints:
    """A tuple or list of integers, as a tuple."""
    if type(values) is not tuple:
        if not isinstance(values, SEQUENCES):
            raise TypeError(f"{op}: expected a tuple or list of integers, but got {values!r}")
        values = tuple(values)
    for value in values:
        if type(value) is not int:
            return tuple(map(partial(as_int, op), values))
    return values


def as_int_or_ints(op: str, value: Any) -> int | Ints:
    """An argument that may be either."""
    if type(value) is int:
        return value
    return as_ints(op, value) if isinstance(value, SEQUENCES) else as_int(op, value)


def checked_shape(op: str, shape: Shape) -> Shape:
    """The shape of a new tensor."""
    if shape and min(shape) < 0:
        raise RuntimeError(f"{op}: the shape {list(shape)} has a negative size")
    return shape


def wrap_dim(op: str, dim: int, ndim: int) -> int:
    """A dimension number counted from the front. A 0-d tensor counts as having one dimension."""
    if type(dim) is not int:
        dim = as_int(op, dim)
    rank = ndim or 1
    if not -rank <= dim < rank:
        raise IndexError(f"{op}: dimension {dim} is outside the range [{-rank}, {rank - 1}]")
    return dim % rank


def wrap_dims(op: str, dims: Dims, ndim: int) -> Shape:
    """One or several distinct dimension numbers, counted from the front, in the order given."""
    if type(dims) is not int and isinstance(dims, SEQUENCES):
        return _distinct_dims(op, as_ints(op, dims), ndim)
    return (wrap_dim(op, dims, ndim),)  # type: ignore[arg-type]


@memoized
def _distinct_dims(op: str, dims: Ints, ndim: int) -> Shape:
    wrapped = tuple([wrap_dim(op, dim, ndim) for dim in dims])
    if len(set(wrapped)) < len(wrapped):
        raise RuntimeError(f"{op}: {list(dims)} names a dimension more than once")
    return wrapped


def broadcast(op: str, *shapes: Sequence[int]) -> Shape:
    """The shape that all of these expand to.

    >>> broadcast("add", (2, 1), (3,))
    (2, 3)
    """
    return _broadcast(op, *map(tuple, shapes))


@memoized
def _broadcast(op: str, *shapes: Shape) -> Shape:
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for dim, size in enumerate(shape, len(result) - len(shape)):
            if result[dim] == 1:
                result[dim] = size
            elif size not in (1, result[dim]):
                listed = " and ".join(str(list(shape)) for shape in shapes)
                raise RuntimeError(f"{op}: the shapes {listed} do not broadcast together")
    return tuple(result)


def expands_to(shape: Sequence[int], target: Sequence[int]) -> bool:
    """Whether `shape` broadcasts to exactly `target`."""
    dim = len(target) - len(shape)
    if dim < 0:
        return False
    for size in shape:
        if size != 1 and size != target[dim]:
            return False
        dim += 1
    return True


def infer_size(op: str, shape: Shape, count: int) -> Shape:
    """A shape for `count` elements, with its one -1, if any, worked out."""
    known = math.prod(shape)
    if -1 not in shape and known == count and min(shape, default=0) >= 0:
        return shape
    if shape.count(-1) == 1 and min(shape) == -1 and known and count % known == 0:
        return tuple([count // -known if size == -1 else size for size in shape])
    raise RuntimeError(f"{op}: the shape {list(shape)} does not describe {count} elements")
