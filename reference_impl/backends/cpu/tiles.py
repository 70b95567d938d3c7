"""The transforms of Winograd's method, between tiles of pixels and one plane for each point.

Each works on one vector of channels. Pixels are found through a table of offsets, in which those
outside the image are absent. Planes are `step` apart, and always hold whole vectors.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import FLOATS, INTS, Ints, emit_prefetch, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import (
    FLOAT_LANES,
    VECTOR,
    ZEROS,
    emit_fma,
    emit_load,
    emit_store,
)
from reference_impl.backends.kernels import Array

OUTPUTS, TAPS = 4, 3
POINTS = OUTPUTS + TAPS - 1
PLANES = POINTS**2

# The sixth point is infinity. These round less than half as much as the usual 0, ±1 and ±2.
_FINITE_POINTS = np.array([0, 0.625, -0.625, 1.5, -1.5])

_ABSENT = -1
_NEXT_TILE = PLANES  # The entry after the pixels holds how far ahead to prefetch.


class Tiling(NamedTuple):
    """Contiguous images, each with `down` by `across` tiles that start OUTPUTS pixels apart."""

    images: int
    height: int
    width: int
    channels: int
    down: int
    across: int
    padding_top: int
    padding_left: int


def _evaluation(terms: int) -> Array:
    """The matrix that takes a polynomial's coefficients to its values at the points."""
    return np.vstack([np.vander(_FINITE_POINTS, terms, increasing=True), np.eye(terms)[-1]])


def _matrices() -> tuple[Array, Array, Array]:
    """The transforms of inputs, filters and outputs. Only the filters' has inexact entries."""
    others = [np.delete(_FINITE_POINTS, index) for index in range(POINTS - 1)]
    inputs = [np.append(np.poly(roots)[::-1], 0) for roots in others]
    scales = [np.prod(point - roots) for point, roots in zip(_FINITE_POINTS, others, strict=True)]
    filters = _evaluation(TAPS) / np.array([*scales, 1])[:, None]
    return np.array([*inputs, np.poly(_FINITE_POINTS)[::-1]]), filters, _evaluation(OUTPUTS).T


def _emit_combination(builder: Any, factors: Array, vectors: Sequence[Any]) -> Any:
    terms = [(float(f), vector) for f, vector in zip(factors, vectors, strict=True) if f]
    (factor, vector), *rest = sorted(terms, key=lambda term: term[0] != 1)
    total = builder.fmul(FLOAT_LANES([factor] * LANES), vector)
    for factor, vector in rest:
        total = emit_fma(builder, FLOAT_LANES([factor] * LANES), vector, total)
    return total


def _emit_sandwich(
    builder: Any, matrix: Array, read: Callable[[int], Any]
) -> Iterator[tuple[int, Any]]:
    """The entries of matrix @ tile @ matrix.T, numbered row by row like those that are `read`."""
    out_size, size = matrix.shape
    halfway = []
    for row in range(size):
        values = [read(row * size + column) for column in range(size)]
        halfway.append([_emit_combination(builder, factors, values) for factors in matrix])
    for column, partial in enumerate(zip(*halfway, strict=True)):
        for row, factors in enumerate(matrix):
            yield row * out_size + column, _emit_combination(builder, factors, partial)


@contextlib.contextmanager
def _if_present(builder: Any, image: Any, pixels: Any, entry: int) -> Iterator[Any]:
    offset, next_tile = [
        builder.load(builder.gep(pixels, [cgutils.intp_t(at)])) for at in (entry, _NEXT_TILE)
    ]
    with builder.if_then(builder.icmp_signed("!=", offset, offset.type(_ABSENT)), likely=True):
        pointer = builder.gep(image, [offset])
        emit_prefetch(builder, builder.gep(pointer, [next_tile]))
        yield pointer


def _in_plane(builder: Any, planes: Any, step: Any, point: int) -> Any:
    return builder.gep(planes, [builder.mul(step, cgutils.intp_t(point))])


def _evaluator(matrix: Array) -> Any:
    @operation(types.void, FLOATS, INTS, types.int64, FLOATS, types.int64)
    def evaluate(builder: Any, image: Any, pixels: Any, count: Any, planes: Any, step: Any) -> None:
        def read(entry: int) -> Any:
            value = cgutils.alloca_once_value(builder, ZEROS)
            with _if_present(builder, image, pixels, entry) as pointer:
                builder.store(emit_load(builder, pointer, count), value)
            return builder.load(value)

        for point, value in _emit_sandwich(builder, matrix, read):
            emit_store(builder, _in_plane(builder, planes, step, point), value)

    return evaluate


def _interpolator(matrix: Array) -> Any:
    @operation(VECTOR, FLOATS, INTS, types.int64, FLOATS, types.int64, VECTOR)
    def interpolate(
        builder: Any, image: Any, pixels: Any, count: Any, planes: Any, step: Any, addend: Any
    ) -> Any:
        """Write the pixels, and return zeros if they are all finite."""

        def read(point: int) -> Any:
            return emit_load(builder, _in_plane(builder, planes, step, point))

        zeros_if_finite = ZEROS
        for entry, value in _emit_sandwich(builder, matrix, read):
            zeros_if_finite = emit_fma(builder, value, ZEROS, zeros_if_finite)
            with _if_present(builder, image, pixels, entry) as pointer:
                emit_store(builder, pointer, builder.fadd(value, addend), count)
        return zeros_if_finite

    return interpolate


@jitable
def fill_pixels(table: Ints, tiling: Tiling, tile: int, size: int) -> None:
    table[_NEXT_TILE] = OUTPUTS * tiling.channels
    image, place = divmod(tile, tiling.down * tiling.across)
    top = place // tiling.across * OUTPUTS - tiling.padding_top
    left = place % tiling.across * OUTPUTS - tiling.padding_left
    for y in range(top, top + size):
        for x in range(left, left + size):
            inside = 0 <= y < tiling.height and 0 <= x < tiling.width
            offset = ((image * tiling.height + y) * tiling.width + x) * tiling.channels
            table[(y - top) * size + x - left] = offset if inside else _ABSENT


@jitable
def fill_taps(table: Ints, flip: bool) -> None:
    """The table for a filter whose taps are consecutive vectors."""
    table[_NEXT_TILE] = 0
    for tap in range(TAPS * TAPS):
        table[tap] = (TAPS * TAPS - 1 - tap if flip else tap) * LANES


_INPUTS, _FILTERS, _OUTPUTS = _matrices()

evaluate_input = _evaluator(_INPUTS)
evaluate_filter = _evaluator(_FILTERS)
interpolate_output = _interpolator(_OUTPUTS)

# The weight's gradient runs the other two transforms backwards.
evaluate_grad = _evaluator(_OUTPUTS.T)
interpolate_filter = _interpolator(_FILTERS.T)
