"""Combining the lanes of vectors, for kernels that reduce."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import FLOATS, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import FLOAT_LANES, INT_LANES, VECTOR, Vector
from reference_impl.backends.formulas import where

_HALVINGS = LANES.bit_length() - 1

prefetch = operation(types.void, FLOATS)(emit_prefetch)


@operation(VECTOR)
def lane_numbers(builder: Any) -> Any:
    return FLOAT_LANES([float(lane) for lane in range(LANES)])


@operation(types.float32, VECTOR)
def first_lane(builder: Any, value: Any) -> Any:
    return builder.extract_element(value, cgutils.int32_t(0))


def _every_other(first: int) -> Any:
    """An operation that takes every other lane, and then the same ones again."""
    order = INT_LANES(list(range(first, LANES, 2)) * 2)
    return operation(VECTOR, VECTOR)(lambda builder, x: builder.shuffle_vector(x, x, order))


_even_lanes, _odd_lanes = _every_other(0), _every_other(1)


@jitable
def across_lanes(combine: Callable[..., Vector], value: Vector) -> Vector:
    """All lanes combined in pairs, with the result in every lane."""
    for _ in range(_HALVINGS):
        value = combine(_even_lanes(value), _odd_lanes(value))
    return value


@jitable
def filled(value: Vector, count: int, filler: float) -> Vector:
    """The first `count` lanes, and the filler in the others."""
    return value if count >= LANES else where(lane_numbers() < count, value, filler)


@jitable
def plus(a: Vector, b: Vector) -> Vector:
    return a + b


@jitable
def larger(a: Vector, b: Vector) -> Vector:
    """NaN counts as the largest."""
    return where(b != b, b, where(b > a, b, a))


@jitable
def smaller(a: Vector, b: Vector) -> Vector:
    """NaN counts as the smallest."""
    return where(b != b, b, where(b < a, b, a))
