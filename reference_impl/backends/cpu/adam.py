"""One step of Adam, in one pass."""

from __future__ import annotations

import math

from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, store
from reference_impl.backends.formulas import where
from reference_impl.backends.kernels import Array


@Kernel
def _step(
    task: int,
    _: Floats,
    each: int,
    size: int,
    has_peak: bool,
    parameter: Floats,
    grad: Floats,
    mean: Floats,
    square: Floats,
    peak: Floats,
    rate: float,
    beta1: float,
    beta2: float,
    root_scale: float,
    eps: float,
    weight_decay: float,
    shrink: float,
    maximize: bool,
) -> None:
    start, stop = span(task, each * LANES, size)
    for index in range(start, stop, LANES):
        count = stop - index
        value, slope = load(parameter + index, count), load(grad + index, count)
        if maximize:
            slope = -slope
        if weight_decay != 0:
            slope += value * weight_decay
        first = load(mean + index, count) * beta1 + slope * (1 - beta1)
        second = load(square + index, count) * beta2 + slope * (1 - beta2) * slope
        store(mean + index, first, count)
        store(square + index, second, count)
        if has_peak:
            highest = load(peak + index, count)
            second = where((highest > second) | (highest != highest), highest, second)
            store(peak + index, second, count)
        root: Vector = math.sqrt(second)
        store(parameter + index, value * shrink - first * rate / (root * root_scale + eps), count)


def step(
    parameter: Array, grad: Array, mean: Array, square: Array, peak: Array | None, *settings: float
) -> Array | None:
    arrays = parameter, grad, mean, square, peak
    if not all(array is None or array.flags.c_contiguous for array in arrays):
        return None
    tasks, each = share(ceil_div(parameter.size, LANES), LANES)
    _step(tasks, each, parameter.size, peak is not None, *arrays, *settings)
    return parameter
