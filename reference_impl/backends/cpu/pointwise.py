"""One fused pass of a formula over arrays that broadcast together."""

from __future__ import annotations

import functools
import inspect
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends import formulas
from reference_impl.backends.cpu import layout, vector_math  # noqa: F401 (it supplies exp)
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import Axis, fill_offsets
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import TABLE_SIZE, Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, load, splat, store
from reference_impl.backends.cpu.transpose import copy_by_element, transpose
from reference_impl.backends.kernels import Array, Shape

_MOST_OPERANDS = 3
_PIECE = 4096


class _Walk(NamedTuple):
    """One array as rows, along which it either advances (step 1) or repeats a value (step 0)."""

    rows: Axis
    step: int


class _Loop(NamedTuple):
    """Rows of `width` elements, each cut into `pieces`, so that one long row is shared too."""

    width: int
    pieces: int
    out: _Walk
    a: _Walk
    b: _Walk
    c: _Walk


class _Plan(NamedTuple):
    shape: Shape
    order: Shape
    misfits: Shape
    """The operands whose rows are not consecutive in memory, and so have to be reordered first."""
    loop: _Loop | None


@jitable
def _read(row: Floats, step: int, index: int, count: int) -> Vector:
    return load(row + index, count) if step else splat(row[0])


@functools.cache
def _kernel(name: str) -> Kernel:
    formula = getattr(formulas, name)
    arity = len(inspect.signature(formula).parameters)

    def apply(
        task: int, _: Floats, each: int, loop: _Loop, out: Floats, a: Floats, b: Floats, c: Floats
    ) -> None:
        out_rows, a_rows, b_rows, c_rows = new_table(), new_table(), new_table(), new_table()
        start, stop = span(task, each, loop.out.rows.length * loop.pieces)
        first_row = start // loop.pieces
        rows = ceil_div(stop, loop.pieces) - first_row
        fill_offsets(out_rows, loop.out.rows, first_row, rows)
        fill_offsets(a_rows, loop.a.rows, first_row, rows)
        fill_offsets(b_rows, loop.b.rows, first_row, rows)
        fill_offsets(c_rows, loop.c.rows, first_row, rows)
        for row in range(rows):
            first_piece = (first_row + row) * loop.pieces
            end = min((stop - first_piece) * _PIECE, loop.width)
            target = out + out_rows[row]
            x, y, z = a + a_rows[row], b + b_rows[row], c + c_rows[row]
            for index in range(max(start - first_piece, 0) * _PIECE, end, LANES):
                count = end - index
                first = _read(x, loop.a.step, index, count)
                second = _read(y, loop.b.step, index, count)
                third = _read(z, loop.c.step, index, count)
                store(target + index, formula(*(first, second, third)[:arity]), count)

    return Kernel(apply, variant=f".{name}")


def pointwise(name: str, out: Array | None, *operands: Array) -> Array | None:
    arrays = list(operands)
    plan = _plan(
        None if out is None else (out.shape, out.strides), *[(x.shape, x.strides) for x in arrays]
    )
    if plan.misfits:
        return _after_reordering(name, arrays, out, plan)
    if plan.loop is None:
        return None
    if out is None:
        out = layout.empty_in_order(plan.shape, plan.order)
    loop = plan.loop
    tasks, each = share(loop.out.rows.length * loop.pieces, loop.width // loop.pieces)
    if each > (most := (TABLE_SIZE - 1) * loop.pieces):
        tasks, each = ceil_div(loop.out.rows.length * loop.pieces, most), most
    unused = arrays[:1] * (_MOST_OPERANDS - len(arrays))
    _kernel(name)(tasks, each, loop, out, *arrays, *unused)
    return out


def _after_reordering(name: str, arrays: list[Any], out: Array | None, plan: _Plan) -> Array | None:
    for index in plan.misfits:
        array = arrays[index]
        array = array.reshape((1,) * (len(plan.shape) - array.ndim) + array.shape)
        arrays[index] = layout.empty_in_order(array.shape, plan.order)
        if transpose(array, arrays[index]) is None:
            copy_by_element(array, arrays[index])
    out = layout.empty_in_order(plan.shape, plan.order) if out is None else out
    return pointwise(name, out, *arrays)


def _plan(out: tuple[Shape, Shape] | None, *operands: tuple[Shape, Shape]) -> _Plan:
    """Plan for arrays that are each given as a shape and strides."""
    shape = out[0] if out else np.broadcast_shapes(*[sizes for sizes, _ in operands])
    steps = [_broadcast_steps(*operand, len(shape)) for operand in operands]
    if out:
        out_steps = layout.in_elements(out[1])
        order = layout.memory_order(out_steps)
    else:
        order = _result_order(shape, steps)
        dense = layout.contiguous_steps(tuple(shape[dim] for dim in order))
        out_steps = tuple(dense[position] for position in layout.inverse(order))

    unused = [(0,) * len(shape)] * (_MOST_OPERANDS - len(operands))
    ordered = [[array[dim] for dim in order] for array in (out_steps, *steps, *unused)]
    dims = layout.merge_dims([shape[dim] for dim in order], ordered)
    if not 0 < len(dims) <= layout.AXIS_DIMS + 1 or dims[-1][1][0] != 1:
        return _Plan(shape, order, (), None)

    *outer, (width, inner_steps) = dims
    misfits = tuple(index for index, step in enumerate(inner_steps[1:]) if step not in (0, 1))
    walks = map(_Walk, layout.axes(outer, len(inner_steps)), inner_steps)
    return _Plan(shape, order, misfits, _Loop(width, ceil_div(width, _PIECE), *walks))


def _broadcast_steps(shape: Shape, strides: Shape, ndim: int) -> Shape:
    steps = zip(shape, layout.in_elements(strides), strict=True)
    return (0,) * (ndim - len(shape)) + tuple(step if size > 1 else 0 for size, step in steps)


def _result_order(shape: Shape, operands: list[Shape]) -> Shape:
    """The order of an operand that is not broadcast. A later one wins: in a gradient's formula that
    is the saved value, whose order is the one that the kernels before it prefer."""
    for steps in reversed(operands):
        if all(step or size == 1 for size, step in zip(shape, steps, strict=True)):
            return layout.memory_order(steps)
    return tuple(range(len(shape)))
