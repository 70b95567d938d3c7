"""Products with a sparse matrix along one dimension, which resize images and sum bags of rows."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import LINE_FLOATS, Floats, Ints, prefetch
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.walks import INT64
from reference_impl.backends.kernels import Array

_LINES = 4  # Lines of single numbers go together, to share the reading of the entries.
_AHEAD = 8  # entries; rows of a large table are read in no order that the processor can guess


class _Matrix(NamedTuple):
    inputs: int
    outputs: int
    entries: int
    sources: Ints
    targets: Ints
    weights: Floats


@jitable
def _within(position: int, size: int) -> int:
    """Positions were checked, but users can change them unseen, and that must not be a crash."""
    return int(np.int64(min(np.uint64(position), np.uint64(size - 1))))


@jitable
def _clear(out: Floats, count: int) -> None:
    for at in range(0, count, LANES):
        store(out + at, 0, count - at)


@jitable
def _mix_lines(matrix: _Matrix, input: Floats, out: Floats) -> None:
    _clear(out, _LINES * matrix.outputs)
    for entry in range(matrix.entries):
        source = input + _within(matrix.sources[entry], matrix.inputs)
        target = out + _within(matrix.targets[entry], matrix.outputs)
        weight = matrix.weights[entry]
        for line in range(_LINES):
            target[line * matrix.outputs] += source[line * matrix.inputs] * weight


@jitable
def _mix_rows(
    matrix: _Matrix, width: int, first: int, last: int, input: Floats, out: Floats
) -> None:
    """Compute the rows from `first` up to `last`."""
    _clear(out + first * width, (last - first) * width)
    whole = width // LANES * LANES
    for entry in range(matrix.entries):
        row = matrix.targets[entry]
        if row < first or row >= last:
            continue
        coming = input + matrix.sources[min(entry + _AHEAD, matrix.entries - 1)] * width
        for at in range(0, min(width, 4 * LINE_FLOATS), LINE_FLOATS):
            prefetch(coming + at)
        source = input + _within(matrix.sources[entry], matrix.inputs) * width
        target, weight = out + row * width, matrix.weights[entry]
        for at in range(0, whole, LANES):
            store(target + at, load(target + at, LANES) + load(source + at, LANES) * weight, LANES)
        for at in range(whole, width):
            target[at] += source[at] * weight


@Kernel
def _mix(
    task: int,
    _: Floats,
    each: int,
    blocks: int,
    parts: int,
    width: int,
    matrix: _Matrix,
    input: Floats,
    out: Floats,
) -> None:
    """Each result belongs to one task, which adds in the entries' order."""
    block, stop = span(task // parts, each, blocks)
    first, last = span(task % parts, ceil_div(matrix.outputs, parts), matrix.outputs)
    while block < stop:
        source, target = input + block * matrix.inputs * width, out + block * matrix.outputs * width
        if width == 1 and parts == 1 and block + _LINES <= stop:
            _mix_lines(matrix, source, target)
            block += _LINES
        else:
            _mix_rows(matrix, width, first, last, source, target)
            block += 1


def mix(
    input: Array, dim: int, sources: Array, targets: Array, weights: Array, count: int
) -> Array:
    before, after = input.shape[:dim], input.shape[dim + 1 :]
    blocks, width = math.prod(before), math.prod(after)
    positions = [contiguous(each, INT64) for each in (sources, targets)]
    matrix = _Matrix(
        input.shape[dim], count, len(weights), positions[0], positions[1], contiguous(weights)
    )
    out = empty((*before, count, *after))
    tasks, each = share(blocks, len(weights) * width)
    parts = ceil_div(get_num_threads(), tasks)
    _mix(tasks * parts, each, blocks, parts, width, matrix, contiguous(input), out)
    return out
