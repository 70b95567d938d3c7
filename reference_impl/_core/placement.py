"""A geometry worked out for one dtype, so that a tensor can take it on without any arithmetic."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from numpy import ndarray

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Shape, memoized
from reference_impl._core.strides import Geometry
from reference_impl.backends.kernels import Array


@dataclass(slots=True)
class Placement:
    """Where a tensor's elements lie in its memory. It is shared, and so never changed."""

    dtype: DType
    shape: Shape
    strides: Shape | None  # None if they are row-major
    offset: int
    byte_strides: Shape
    byte_offset: int

    shortcut: Callable[[Array, Any], Array] | None = None
    """For a view: a function that makes its array from its input's, if that is NumPy's.

    It takes half as long as `Backend.view`, but may give other strides to dimensions of size 1.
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
    placement, count = place(*view, dtype), math.prod(view.shape)
    if view == source:
        return replace(placement, shortcut=operator.getitem, shortcut_argument=...)
    if not count or (count, view.offset) != (math.prod(source.shape), source.offset):
        return placement
    steps = strides.reshaped(source.shape, source.strides, view.shape)
    if steps is not None and strides.equivalent(view.shape, steps, view.strides):
        return replace(placement, shortcut=ndarray.reshape, shortcut_argument=view.shape)
    old, new = _dims(source), _dims(view)
    if sorted(old) == sorted(new) and len(set(old)) == len(old):
        order = tuple(map(old.index, new))
        return replace(placement, shortcut=ndarray.transpose, shortcut_argument=order)
    return placement


def _dims(geometry: Geometry) -> list[tuple[int, int]]:
    return list(zip(geometry.shape, geometry.strides, strict=True))
