"""A geometry worked out for one dtype, so that a tensor can take it on without any arithmetic."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from numpy import ndarray

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Shape, memoized
from reference_impl._core.strides import Geometry
from reference_impl.backends.kernels import Array

Shortcut: TypeAlias = Callable[[Array, Any], Array]


@dataclass(slots=True)
class Placement:
    """Where a tensor's elements lie in its memory. It is shared, and so never changed."""

    dtype: DType
    shape: Shape
    strides: Shape | None  # None if they are row-major
    offset: int
    byte_strides: Shape
    byte_offset: int

    shortcut: Shortcut | None = None
    """For a view: a function that makes its array from its input's, if that is NumPy's.

    It is much quicker than `Backend.view`, but may give other strides to dimensions of size 1.
    """
    shortcut_argument: Any = None


@memoized
def place(shape: Shape, steps: Shape, offset: int, dtype: DType) -> Placement:
    """The placement of a geometry."""
    start = 0 if 0 in shape else offset * dtype.itemsize  # an empty tensor may point past the end
    byte_strides = tuple([step * dtype.itemsize for step in steps])
    promised = None if steps == strides.contiguous(shape) else steps
    return Placement(dtype, shape, promised, offset, byte_strides, start)


def place_view(view: Geometry, source: Geometry, dtype: DType) -> Placement:
    """The placement of a view, with a shortcut if it only reshapes or permutes its source."""
    placement, shortcut = place(*view, dtype), _shortcut(view, source)
    if shortcut is None:
        return placement
    return replace(placement, shortcut=shortcut[0], shortcut_argument=shortcut[1])


def _shortcut(view: Geometry, source: Geometry) -> tuple[Shortcut, Any] | None:
    count = math.prod(view.shape)
    if not count or count != math.prod(source.shape) or view.offset != source.offset:
        return None
    steps = strides.reshaped(source.shape, source.strides, view.shape)
    if steps is not None and strides.equivalent(view.shape, steps, view.strides):
        return _quickest_reshape(view, source.shape)
    old, new = _dims(source), _dims(view)
    if sorted(old) == sorted(new) and len(set(old)) == len(old):
        return ndarray.transpose, tuple(map(old.index, new))
    return None


def _quickest_reshape(view: Geometry, old: Shape) -> tuple[Shortcut, Any]:
    """NumPy's `reshape` takes twice as long as its special cases."""
    if view.shape == old:
        return operator.getitem, ...
    if view.strides == (1,):
        return ndarray.ravel, "C"
    for dim in range(len(view.shape)):
        if view.shape == (*old[:dim], 1, *old[dim:]):
            return operator.getitem, (*[slice(None)] * dim, None)
    return ndarray.reshape, view.shape


def _dims(geometry: Geometry) -> list[tuple[int, int]]:
    return list(zip(geometry.shape, geometry.strides, strict=True))
