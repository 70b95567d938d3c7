"""Layer and group normalization, and scaling to unit length. See Note [Lines]."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.lanes import prefetch
from reference_impl.backends.cpu.launch import Kernel, ceil_div, tasks_wanted
from reference_impl.backends.cpu.lines import (
    Line,
    Lines,
    along,
    arrange,
    element,
    in_order,
    is_in_order,
    items_of,
    line_at,
    lines_of,
    product,
    total,
    vector_at,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.reduction import sum_rows
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape

_ROWS_PER_PARTIAL_SUM = 128


@jitable
def _deviation(at: int, count: int, given: Any) -> Vector:
    values, center = given
    return load(values + at, count) - center


@jitable
def _squared_deviation(at: int, count: int, given: Any) -> Vector:
    """Meanwhile the next row is fetched."""
    values, mean, length = given
    prefetch(values + (at + length))
    deviation = _deviation(at, count, (values, mean))
    return deviation * deviation


@jitable
def _statistics(line: Line, values: Floats, eps: float) -> tuple[Vector, Vector]:
    """The mean and the inverse standard deviation."""
    # Measuring from the first value keeps the mean exact where the values are equal.
    first = splat(values[0])
    mean = first + total(line, _deviation, (values, first)) / line.extent
    variance = total(line, _squared_deviation, (values, mean, line.extent)) / line.extent
    return mean, 1.0 / math.sqrt(variance + eps)


@Kernel
def _layer_norm(
    task: int,
    _: Floats,
    lines: Lines,
    input: Floats,
    weight: Floats,
    bias: Floats,
    eps: float,
    out: Floats,
) -> None:
    line = along(0, lines.length, 0)
    for row in items_of(task, lines):
        values, results = input + row * lines.length, out + row * lines.length
        mean, inverse_std = _statistics(line, values, eps)
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            prefetch(results + (at + lines.length))
            standard = (load(values + at, count) - mean) * inverse_std
            store(results + at, standard * load(weight + at, count) + load(bias + at, count), count)


@jitable
def _weighted_deviation(at: int, count: int, given: Any) -> Vector:
    grads, weight, values, mean, length = given
    prefetch(grads + (at + length))
    return product(at, count, (grads, weight)) * _deviation(at, count, (values, mean))


@Kernel
def _layer_norm_grads(
    task: int,
    _: Floats,
    lines: Lines,
    grad: Floats,
    input: Floats,
    weight: Floats,
    eps: float,
    out: Floats,
    weight_parts: Floats,
    bias_parts: Floats,
) -> None:
    length = lines.length
    line = along(0, length, 0)
    weight_part, bias_part = weight_parts + task * length, bias_parts + task * length
    for row in items_of(task, lines):
        grads, values, results = grad + row * length, input + row * length, out + row * length
        mean, inverse_std = _statistics(line, values, eps)
        shift = total(line, product, (grads, weight)) / length
        slope = total(line, _weighted_deviation, (grads, weight, values, mean, length)) / length
        slope *= inverse_std
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            prefetch(results + (at + length))
            for_bias = load(grads + at, count)
            standard = (load(values + at, count) - mean) * inverse_std
            excess = for_bias * load(weight + at, count) - shift - standard * slope
            store(results + at, excess * inverse_std, count)
            for_weight = for_bias * standard
            if row > task * lines.each:
                for_weight += load(weight_part + at, count)
                for_bias += load(bias_part + at, count)
            store(weight_part + at, for_weight, count)
            store(bias_part + at, for_bias, count)


def _parameter(given: Array | None, shape: Shape, default: float) -> Array:
    return constant(np.full(shape, default)) if given is None else contiguous(given)


def layer_norm(
    input: Array, weight: Array | None, bias: Array | None, shape: Shape, eps: float
) -> Array:
    lines, out = lines_of(input.size, math.prod(shape)), empty(input.shape)
    parameters = _parameter(weight, shape, 1), _parameter(bias, shape, 0)
    _layer_norm(lines.tasks, lines, contiguous(input), *parameters, eps, out)
    return out


def layer_norm_grads(
    grad: Array, input: Array, weight: Array | None, shape: Shape, eps: float
) -> tuple[Array, ...]:
    lines, out = lines_of(input.size, math.prod(shape)), empty(input.shape)
    # Each task has partial sums of its own, so tasks are as few as accuracy allows.
    each = ceil_div(lines.items, tasks_wanted(input.size, get_num_threads()))
    lines = lines._replace(each=min(each, _ROWS_PER_PARTIAL_SUM))
    parts = [empty((1, lines.tasks, lines.length)) for _ in range(2)]
    arrays = contiguous(grad), contiguous(input), _parameter(weight, shape, 1)
    _layer_norm_grads(lines.tasks, lines, *arrays, eps, out, *parts)
    return out, *[sum_rows(part).reshape(shape) for part in parts]


class _Groups(NamedTuple):
    """Each line is one group of a sample: `width` of its channels, of `space` elements each."""

    lines: Lines
    channels: int
    width: int
    space: int


@Kernel
def _group_norm(
    task: int,
    _: Floats,
    groups: _Groups,
    input: Floats,
    weight: Floats,
    bias: Floats,
    eps: float,
    out: Floats,
) -> None:
    length = groups.lines.length
    for row in items_of(task, groups.lines):
        mean, inverse_std = _statistics(along(0, length, 0), input + row * length, eps)
        for plane in range(row * groups.width, (row + 1) * groups.width):
            line, channel = along(plane * groups.space, groups.space, 0), plane % groups.channels
            scale, shift = inverse_std * weight[channel], splat(bias[channel])
            for index in range(line.vectors):
                at, count = vector_at(line, index)
                store(out + at, _deviation(at, count, (input, mean)) * scale + shift, count)


@jitable
def _grad_deviation(at: int, count: int, given: Any) -> Vector:
    grad, input, mean = given
    return load(grad + at, count) * _deviation(at, count, (input, mean))


@Kernel
def _group_norm_grads(
    task: int,
    _: Floats,
    groups: _Groups,
    grad: Floats,
    input: Floats,
    weight: Floats,
    eps: float,
    out: Floats,
    weight_parts: Floats,
    bias_parts: Floats,
) -> None:
    length = groups.lines.length
    for row in items_of(task, groups.lines):
        mean, inverse_std = _statistics(along(0, length, 0), input + row * length, eps)
        shift = slope = splat(0)
        for plane in range(row * groups.width, (row + 1) * groups.width):
            line = along(plane * groups.space, groups.space, 0)
            for_bias = total(line, element, grad)
            for_weight = total(line, _grad_deviation, (grad, input, mean)) * inverse_std
            store(bias_parts + plane, for_bias, 1)
            store(weight_parts + plane, for_weight, 1)
            shift += for_bias * weight[plane % groups.channels]
            slope += for_weight * weight[plane % groups.channels]
        shift, slope = shift / length, slope * inverse_std / length
        for plane in range(row * groups.width, (row + 1) * groups.width):
            line = along(plane * groups.space, groups.space, 0)
            scale = splat(weight[plane % groups.channels])
            for index in range(line.vectors):
                at, count = vector_at(line, index)
                excess = load(grad + at, count) * scale - shift
                excess -= _deviation(at, count, (input, mean)) * slope
                store(out + at, excess * inverse_std, count)


def _groups_of(input: Array, count: int) -> _Groups:
    channels, space = input.shape[1], math.prod(input.shape[2:])
    width = channels // count
    return _Groups(lines_of(input.size, width * space), channels, width, space)


def group_norm(
    input: Array, weight: Array | None, bias: Array | None, count: int, eps: float
) -> Array:
    groups, out, shape = _groups_of(input, count), empty(input.shape), input.shape[1:2]
    parameters = _parameter(weight, shape, 1), _parameter(bias, shape, 0)
    _group_norm(groups.lines.tasks, groups, contiguous(input), *parameters, eps, out)
    return out


def group_norm_grads(
    grad: Array, input: Array, weight: Array | None, count: int, eps: float
) -> tuple[Array, ...]:
    groups, out, shape = _groups_of(input, count), empty(input.shape), input.shape[1:2]
    parts = [empty((1, *input.shape[:2])) for _ in range(2)]
    arrays = contiguous(grad), contiguous(input), _parameter(weight, shape, 1)
    _group_norm_grads(groups.lines.tasks, groups, *arrays, eps, out, *parts)
    return out, *[sum_rows(part).reshape(shape) for part in parts]


@Kernel
def _normalize(task: int, _: Floats, lines: Lines, input: Floats, eps: float, out: Floats) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        norm = math.sqrt(total(line, product, (input, input)))
        divisor = where(norm < eps, eps, norm)
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            prefetch(input + (at + lines.length))
            store(out + at, load(input + at, count) / divisor, count)


@jitable
def _projection(at: int, count: int, given: Any) -> Vector:
    grad, input, inverse = given
    return load(grad + at, count) * (load(input + at, count) * inverse)


@Kernel
def _normalize_grad(
    task: int, _: Floats, lines: Lines, grad: Floats, input: Floats, eps: float, out: Floats
) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        norm = math.sqrt(total(line, product, (input, input)))
        inverse = 1.0 / where(norm < eps, eps, norm)
        radial = where(norm < eps, 0.0, total(line, _projection, (grad, input, inverse)))
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            prefetch(input + (at + lines.length))
            prefetch(grad + (at + lines.length))
            unit = load(input + at, count) * inverse
            store(out + at, (load(grad + at, count) - unit * radial) * inverse, count)


def normalize(input: Array, dims: Shape, eps: float) -> Array | None:
    order, lines = arrange(input, dims)
    if not is_in_order(input, order):  # A norm and a division cost less than a copy and this.
        return None
    out = layout.empty_in_order(input.shape, order)
    _normalize(lines.tasks, lines, input, eps, out)
    return out


def normalize_grad(grad: Array, input: Array, dims: Shape, eps: float) -> Array:
    order, lines = arrange(input, dims)
    out = layout.empty_in_order(input.shape, order)
    _normalize_grad(lines.tasks, lines, in_order(grad, order), in_order(input, order), eps, out)
    return out
