"""Softmax, and what is built on it: attention's weights and cross entropy. See Note [Lines]."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from reference_impl.backends.cpu import layout, vector_math  # noqa: F401 (it supplies exp and log)
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.lanes import prefetch
from reference_impl.backends.cpu.launch import Kernel
from reference_impl.backends.cpu.lines import (
    Lines,
    along,
    arrange,
    element,
    fold,
    in_order,
    items_of,
    line_at,
    lines_of,
    product,
    total,
    vector_at,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats, Ints
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array, Shape


@jitable
def _higher(a: Vector, b: Vector) -> Vector:
    """It may miss a NaN, which spoils the line's total all the same."""
    return where(b > a, b, a)


@jitable
def _weight(at: int, count: int, given: Any) -> Vector:
    """An exponential, which is also stored. Meanwhile the next line is fetched."""
    input, out, peak, scale, length = given
    prefetch(input + (at + length))
    prefetch(out + (at + length))
    weight = math.exp((load(input + at, count) - peak) * scale)
    store(out + at, weight, count)
    return weight


@Kernel
def _softmax(
    task: int,
    _: Floats,
    lines: Lines,
    input: Floats,
    out: Floats,
    scale: float,
    causal_rows: int,
    hidden_is_zero: bool,
) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        if causal_rows:
            line = along(line.start, min(item % causal_rows + 1, lines.length), item)
            for column in range(line.extent // LANES * LANES, lines.length, LANES):
                store(out + (line.start + column), splat(0), lines.length - column)
        peak = fold(line, _higher, -math.inf, element, input)
        if hidden_is_zero:
            peak = where(peak == -math.inf, 0.0, peak)
        weights = total(line, _weight, (input, out, peak, splat(scale), lines.length))
        factor = where(weights == 0.0, 0.0, 1.0 / weights)
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            store(out + at, load(out + at, count) * factor, count)


@Kernel
def _log_softmax(task: int, _: Floats, lines: Lines, input: Floats, out: Floats) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        peak = fold(line, _higher, -math.inf, element, input)
        logarithm = math.log(total(line, _weight, (input, out, peak, splat(1), lines.length)))
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            store(out + at, (load(input + at, count) - peak) - logarithm, count)


@Kernel
def _softmax_grad(
    task: int, _: Floats, lines: Lines, grad: Floats, result: Floats, out: Floats, scale: float
) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        expected = total(line, product, (grad, result))
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            excess = load(grad + at, count) - expected
            store(out + at, load(result + at, count) * excess * scale, count)


@Kernel
def _log_softmax_grad(
    task: int, _: Floats, lines: Lines, grad: Floats, result: Floats, out: Floats
) -> None:
    for item in items_of(task, lines):
        line = line_at(lines, item)
        whole = total(line, element, grad)
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            probability = math.exp(load(result + at, count))
            store(out + at, load(grad + at, count) - probability * whole, count)


def _launch(kernel: Kernel, dims: Shape, arrays: tuple[Array, ...], *settings: Any) -> Array:
    """The result lies as the last array does."""
    order, lines = arrange(arrays[-1], dims)
    out = layout.empty_in_order(arrays[-1].shape, order)
    kernel(lines.tasks, lines, *[in_order(array, order) for array in arrays], out, *settings)
    return out


def softmax(input: Array, dims: Shape) -> Array:
    return _launch(_softmax, dims, (input,), 1.0, 0, False)


def log_softmax(input: Array, dims: Shape) -> Array:
    return _launch(_log_softmax, dims, (input,))


def softmax_grad(grad: Array, result: Array, dims: Shape, scale: float) -> Array:
    return _launch(_softmax_grad, dims, (grad, result), scale)


def log_softmax_grad(grad: Array, result: Array, dims: Shape) -> Array:
    return _launch(_log_softmax_grad, dims, (grad, result))


def attention_weights(scores: Array, scale: float, is_causal: bool) -> Array:
    *_, queries, keys = scores.shape
    lines, out = lines_of(scores.size, keys), empty(scores.shape)
    _softmax(lines.tasks, lines, contiguous(scores), out, scale, queries * is_causal, True)
    return out


@Kernel
def _pick_losses(
    task: int,
    _: Floats,
    shape: tuple[int, int],
    scores: Floats,
    labels: Ints,
    ignored: int,
    reduces: bool,
    averages: bool,
    out: Floats,
    counted: Ints,
) -> None:
    rows, classes = shape
    whole, count = 0.0, 0
    for row in range(rows):
        label, loss = labels[row], 0.0
        if label != ignored:
            if not 0 <= label < classes:
                counted[0] = -1
                return
            loss = -scores[row * classes + label]
            whole += loss
            count += 1
        if not reduces:
            out[row] = loss
    if reduces:
        out[0] = whole / count if averages else whole
    counted[0] = count


def cross_entropy(
    input: Array, labels: Array, ignore_index: int, reduction: str
) -> tuple[Array, Array, Array]:
    lines, scores = lines_of(input.size, input.shape[1]), empty(input.shape)
    _log_softmax(lines.tasks, lines, contiguous(input), scores)
    reduces = reduction != "none"
    loss, counted = empty(() if reduces else labels.shape), empty((), np.dtype(np.int64))
    settings = ignore_index, reduces, reduction == "mean"
    _pick_losses(1, input.shape, scores, contiguous(labels), *settings, loss, counted)
    return loss, scores, counted


@Kernel
def _cross_entropy_grad(
    task: int,
    _: Floats,
    lines: Lines,
    grad: Floats,
    grad_step: int,
    scores: Floats,
    labels: Ints,
    ignored: int,
    divisor: float,
    out: Floats,
) -> None:
    for row in items_of(task, lines):
        line, label = line_at(lines, row), labels[row]
        # A label was checked in the forward pass, but may have been overwritten unseen.
        counts = label != ignored and 0 <= label < lines.length
        slope = np.float32(grad[row * grad_step] / divisor if counts else 0.0)
        for index in range(line.vectors):
            at, count = vector_at(line, index)
            store(out + at, math.exp(load(scores + at, count)) * slope, count)
        if counts:
            out[line.start + label] -= slope


def cross_entropy_grad(
    grad: Array, scores: Array, labels: Array, ignore_index: int, divisor: float
) -> Array:
    lines, out = lines_of(scores.size, scores.shape[1]), empty(scores.shape)
    (step,) = layout.in_elements(grad.strides) or (0,)
    arrays = contiguous(scores), contiguous(labels)
    _cross_entropy_grad(lines.tasks, lines, grad, step, *arrays, ignore_index, divisor, out)
    return out
