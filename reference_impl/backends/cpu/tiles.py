"""The transforms of Winograd's method, between tiles of images and one plane for each point."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.core import cgutils

from reference_impl.backends.cpu.launch import Kernel, share, span
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import FLOATS, INTS, Floats, Ints, new_table, operation
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import (
    FLOAT_LANES,
    VECTOR,
    ZEROS,
    emit_fma,
    emit_load,
    emit_store,
    lane_sum,
    load,
    splat,
)
from reference_impl.backends.kernels import Array

OUTPUTS, TAPS = 4, 3
POINTS = OUTPUTS + TAPS - 1

# The sixth point is infinity. These round less than half as much as the usual 0, ±1 and ±2.
_FINITE_POINTS = np.array([0, 0.625, -0.625, 1.5, -1.5])

_ABSENT = -1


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


def _emit_combination(builder: Any, factors: Array, vectors: list[Any]) -> Any:
    terms = [(float(f), vector) for f, vector in zip(factors, vectors, strict=True) if f]
    (factor, vector), *rest = sorted(terms, key=lambda term: term[0] != 1)
    total = builder.fmul(FLOAT_LANES([factor] * LANES), vector)
    for factor, vector in rest:
        total = emit_fma(builder, FLOAT_LANES([factor] * LANES), vector, total)
    return total


def _sandwich(matrix: Array) -> Any:
    """A function that writes matrix @ tile @ matrix.T + addend, for one vector of channels.

    Tables give each element's offset. An absent one is zero when read, and is not written. The
    function returns the sum of the results, which is finite only if they all are.
    """
    out_size, size = matrix.shape

    @operation(VECTOR, FLOATS, INTS, FLOATS, INTS, VECTOR, types.int64)
    def transform(
        builder: Any, tile: Any, offsets: Any, out: Any, out_offsets: Any, addend: Any, count: Any
    ) -> Any:
        def locate(base: Any, table: Any, entry: int) -> tuple[Any, Any]:
            offset = builder.load(builder.gep(table, [cgutils.intp_t(entry)]))
            present = builder.icmp_signed("!=", offset, offset.type(_ABSENT))
            return builder.gep(base, [offset]), builder.if_then(present, likely=True)

        def read(entry: int) -> Any:
            value = cgutils.alloca_once_value(builder, ZEROS)
            pointer, if_present = locate(tile, offsets, entry)
            with if_present:
                builder.store(emit_load(builder, pointer, count), value)
            return builder.load(value)

        halfway = []
        for row in range(size):
            values = [read(row * size + column) for column in range(size)]
            halfway.append([_emit_combination(builder, factors, values) for factors in matrix])
        total = ZEROS
        for column, values in enumerate(map(list, zip(*halfway, strict=True))):
            for row, factors in enumerate(matrix):
                result = builder.fadd(_emit_combination(builder, factors, values), addend)
                total = builder.fadd(total, result)
                pointer, if_present = locate(out, out_offsets, row * out_size + column)
                with if_present:
                    emit_store(builder, pointer, result, count)
        return total

    return transform


@jitable
def _fill_pixels(table: Ints, tiling: Tiling, tile: int, size: int) -> None:
    image, place = divmod(tile, tiling.down * tiling.across)
    top = place // tiling.across * OUTPUTS - tiling.padding_top
    left = place % tiling.across * OUTPUTS - tiling.padding_left
    for y in range(top, top + size):
        for x in range(left, left + size):
            inside = 0 <= y < tiling.height and 0 <= x < tiling.width
            offset = ((image * tiling.height + y) * tiling.width + x) * tiling.channels
            table[(y - top) * size + x - left] = offset if inside else _ABSENT


@jitable
def _fill_planes(table: Ints, plane_step: int) -> None:
    for point in range(POINTS**2):
        table[point] = point * plane_step


def empty_planes(rows: int, channels: int) -> Array:
    """(point, row, channel), with the planes staggered so that they use different cache sets."""
    size = rows * channels
    return empty((POINTS**2, size + (16 - size) % 32))[:, :size].reshape(-1, rows, channels)


def _evaluator(name: str, matrix: Array) -> Callable[[Array, Tiling, range], Array]:
    transform, size = _sandwich(matrix), matrix.shape[1]

    def evaluate(
        task: int,
        _: Floats,
        each: int,
        first: int,
        tiles: int,
        tiling: Tiling,
        images: Floats,
        planes: Floats,
        plane_step: int,
    ) -> None:
        pixels, points = new_table(), new_table()
        _fill_planes(points, plane_step)
        start, stop = span(task, each, tiles)
        for tile in range(start, stop):
            _fill_pixels(pixels, tiling, first + tile, size)
            for channel in range(0, tiling.channels, LANES):
                out = planes + (tile * tiling.channels + channel)
                transform(images + channel, pixels, out, points, -0.0, tiling.channels - channel)

    kernel = Kernel(evaluate, variant=f".{name}")

    def run(images: Array, tiling: Tiling, chunk: range) -> Array:
        planes = empty_planes(len(chunk), tiling.channels)
        tasks, each = share(len(chunk), POINTS**2 * tiling.channels)
        step = planes.strides[0] // planes.itemsize
        kernel(tasks, each, chunk.start, len(chunk), tiling, images, planes, step)
        return planes

    return run


def _interpolator(name: str, matrix: Array) -> Callable[[Array, Tiling, range, Array, Array], bool]:
    transform, size = _sandwich(matrix), matrix.shape[0]

    def interpolate(
        task: int,
        _: Floats,
        each: int,
        first: int,
        tiles: int,
        tiling: Tiling,
        images: Floats,
        planes: Floats,
        plane_step: int,
        bias: Floats,
        has_bias: bool,
        not_finite: Ints,
    ) -> None:
        pixels, points = new_table(), new_table()
        _fill_planes(points, plane_step)
        start, stop = span(task, each, tiles)
        zero_if_finite = splat(0)
        for tile in range(start, stop):
            _fill_pixels(pixels, tiling, first + tile, size)
            for channel in range(0, tiling.channels, LANES):
                count = tiling.channels - channel
                addend = load(bias + channel, count) if has_bias else splat(0)
                values = planes + (tile * tiling.channels + channel)
                total = transform(values, points, images + channel, pixels, addend, count)
                zero_if_finite += total * 0
        if lane_sum(zero_if_finite) != 0:
            not_finite[0] = 1

    kernel = Kernel(interpolate, variant=f".{name}")

    def run(out: Array, tiling: Tiling, chunk: range, planes: Array, bias: Array | None) -> bool:
        not_finite = np.zeros(1, np.int64)
        tasks, each = share(len(chunk), POINTS**2 * tiling.channels)
        step = planes.strides[0] // planes.itemsize
        addend = (planes, False) if bias is None else (bias, True)
        kernel(tasks, each, chunk.start, len(chunk), tiling, out, planes, step, *addend, not_finite)
        return not not_finite[0]

    return run


_INPUTS, _FILTERS, _OUTPUTS = _matrices()

evaluate_inputs = _evaluator("inputs", _INPUTS)
evaluate_filters = _evaluator("filters", _FILTERS)
evaluate_flipped_filters = _evaluator("flipped_filters", _FILTERS[:, ::-1])
interpolate_outputs = _interpolator("outputs", _OUTPUTS)

# The weight's gradient runs the two transforms on its side of the product backwards.
evaluate_grads = _evaluator("grads", _OUTPUTS.T)
interpolate_filters = _interpolator("filters", _FILTERS.T)
