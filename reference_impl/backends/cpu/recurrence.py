"""A recurrent layer's sweep through time, each way in one launch.

Sequences do not depend on each other, so each task takes some of them through all their steps, and
threads never meet.
"""

from __future__ import annotations

import functools
from typing import NamedTuple

import numpy as np

from reference_impl.backends.cpu.copying import clear, contiguous, copy
from reference_impl.backends.cpu.launch import Kernel, ceil_div, span, tasks_wanted
from reference_impl.backends.cpu.microkernel import (
    PANEL_WIDTH,
    ROWS_AHEAD,
    TILE_ROWS,
    multiply_tile,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import Floats, Ints, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.recurrent_cells import CELLS, Gates
from reference_impl.backends.cpu.simd import load, store
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array

_INT64 = np.dtype(np.int64)


class _Factor(NamedTuple):
    """A matrix as the microkernel reads it. `depths` counts from zero."""

    panels: Floats
    depths: Ints
    depth: int
    width: int


class _Sweep(NamedTuple):
    """`bounds` has the first row of each step, and then the number of rows."""

    bounds: Ints
    steps: int
    backwards: bool
    batch: int
    each: int
    width: int


class _State(NamedTuple):
    output: Floats
    memory: Floats


@jitable
def _multiply(
    rows: int, left: Floats, right: _Factor, addend: Floats, addend_pitch: int, out: Floats
) -> None:
    left_rows, out_rows, addend_rows = new_table(), new_table(), new_table()
    for row in range(TILE_ROWS + ROWS_AHEAD):
        left_rows[row], out_rows[row] = row * right.depth, row * right.width
        addend_rows[row] = row * addend_pitch
    for column in range(0, right.width, PANEL_WIDTH):
        for row in range(0, rows, TILE_ROWS):
            multiply_tile(
                min(rows - row, TILE_ROWS),
                min(right.width - column, PANEL_WIDTH),
                right.depth,
                left + row * right.depth,
                left_rows,
                right.depths,
                right.panels + column * right.depth,
                out + (row * right.width + column),
                out_rows,
                addend + (row * addend_pitch + column),
                addend_rows,
                left_rows,
                0,
            )


@jitable
def _running(sweep: _Sweep, task: int, turn: int) -> tuple[int, int, int]:
    """The task's first sequence, its row at this turn's step, and how many have a row there."""
    step = sweep.steps - 1 - turn if sweep.backwards else turn
    top, bottom = span(task, sweep.each, sweep.batch)
    start, stop = sweep.bounds[step], sweep.bounds[step + 1]
    return top, start + top, min(bottom, stop - start) - top


@functools.cache
def _forward(name: str) -> Kernel:
    advance, _ = CELLS[name]

    def forward(
        task: int,
        _: Floats,
        sweep: _Sweep,
        from_input: Floats,
        weight: _Factor,
        bias: Floats,
        state: _State,
        from_output: Floats,
        before: _State,
        outputs: Floats,
    ) -> None:
        width, pitch = sweep.width, weight.width
        for turn in range(sweep.steps):
            top, first, rows = _running(sweep, task, turn)
            _multiply(
                rows, state.output + top * width, weight, bias, 0, from_output + first * pitch
            )
            for row in range(rows):
                for column in range(0, width, LANES):
                    own, at = (top + row) * width + column, (first + row) * width + column
                    gate, count = (first + row) * pitch + column, width - column
                    output, memory = (
                        load(state.output + own, count),
                        load(state.memory + own, count),
                    )
                    store(before.output + at, output, count)
                    store(before.memory + at, memory, count)
                    gates = Gates(from_input + gate, from_output + gate, width, count)
                    output, memory = advance(gates, output, memory)
                    store(state.memory + own, memory, count)
                    store(state.output + own, output, count)
                    store(outputs + at, output, count)

    return Kernel(forward, variant=f".{name}")


@functools.cache
def _backward(name: str) -> Kernel:
    _, retreat = CELLS[name]

    def backward(
        task: int,
        _: Floats,
        sweep: _Sweep,
        grad: Floats,
        from_input: Floats,
        from_output: Floats,
        before: _State,
        weight: _Factor,
        state_grad: _State,
        input_grad: Floats,
        output_grad: Floats,
    ) -> None:
        width, pitch = sweep.width, weight.depth
        for turn in range(sweep.steps):
            top, first, rows = _running(sweep, task, turn)
            for row in range(rows):
                for column in range(0, width, LANES):
                    own, at = (top + row) * width + column, (first + row) * width + column
                    gate, count = (first + row) * pitch + column, width - column
                    for_output, for_memory = retreat(
                        Gates(from_input + gate, from_output + gate, width, count),
                        load(before.output + at, count),
                        load(before.memory + at, count),
                        load(state_grad.output + own, count) + load(grad + at, count),
                        load(state_grad.memory + own, count),
                        Gates(input_grad + gate, output_grad + gate, width, count),
                    )
                    store(state_grad.memory + own, for_memory, count)
                    store(state_grad.output + own, for_output, count)
            totals = state_grad.output + top * width
            _multiply(rows, output_grad + first * pitch, weight, totals, width, totals)

    return Kernel(backward, variant=f".{name}")


def _packed(matrix: Array) -> _Factor:
    depth, width = matrix.shape
    whole, rest = divmod(width, PANEL_WIDTH)
    panels = empty((ceil_div(width, PANEL_WIDTH), depth, PANEL_WIDTH))
    if whole:
        columns = matrix[:, : width - rest].reshape(depth, whole, PANEL_WIDTH)
        copy(columns.transpose(1, 0, 2), panels[:whole])
    if rest:
        clear(panels[whole])  # Stray subnormals are slow to multiply.
        copy(matrix[:, -rest:], panels[whole, :, :rest])
    return _Factor(panels, constant(range(depth), _INT64), depth, width)


def _shared(bounds: Array, backwards: bool, state: Array, gates: Array) -> tuple[int, _Sweep]:
    """Each task reads the whole weight at every step, so there is at most one for each thread."""
    (batch, width), threads = state.shape, get_num_threads()
    each = ceil_div(batch, min(tasks_wanted(gates.size, threads), threads))
    return ceil_div(batch, each), _Sweep(bounds, len(bounds) - 1, backwards, batch, each, width)


def _copies(parts: tuple[Array, ...]) -> list[Array]:
    return [copy(part, empty(part.shape)) for part in parts]


def _state(parts: list[Array]) -> _State:
    """Without a memory, the output stands in for it. Kernels store the real output last."""
    return _State(parts[0], parts[-1])


def sweep(
    cell: str,
    backwards: bool,
    bounds: Array,
    from_input: Array,
    weight: Array,
    bias: Array | None,
    *first: Array,
) -> tuple[Array, ...]:
    tasks, shared = _shared(bounds, backwards, first[0], from_input)
    outputs, *before = (empty((len(from_input), shared.width)) for _ in range(1 + len(first)))
    state, from_output = _copies(first), empty(from_input.shape)
    bias = constant(np.zeros(len(weight))) if bias is None else contiguous(bias)
    given = contiguous(from_input), _packed(weight.T), bias
    _forward(cell)(tasks, shared, *given, _state(state), from_output, _state(before), outputs)
    return outputs, *state, from_output, *before


def sweep_grads(
    cell: str,
    backwards: bool,
    bounds: Array,
    grad: Array,
    from_input: Array,
    weight: Array,
    from_output: Array,
    *parts: Array,
) -> tuple[Array, ...]:
    """`parts` are the gradients of the last state, and then the states before each step."""
    half = len(parts) // 2
    state_grad, before = _copies(parts[:half]), list(map(contiguous, parts[half:]))
    tasks, shared = _shared(bounds, not backwards, parts[0], from_input)
    input_grad = empty(from_input.shape)
    output_grad = empty(from_input.shape) if cell == "gru" else input_grad
    given = *map(contiguous, (grad, from_input, from_output)), _state(before), _packed(weight)
    _backward(cell)(tasks, shared, *given, _state(state_grad), input_grad, output_grad)
    return input_grad, output_grad, *state_grad
