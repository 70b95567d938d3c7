"""The matrix products of Winograd's method: one at each point, between planes of evaluations."""

from __future__ import annotations

from typing import NamedTuple

from reference_impl.backends.cpu.launch import ceil_div
from reference_impl.backends.cpu.microkernel import (
    PANEL_WIDTH,
    ROWS_AHEAD,
    TILE_ROWS,
    multiply_tile,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import (
    LINE_FLOATS,
    Floats,
    Ints,
    address_of,
    as_floats,
    new_table,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.tiles import PLANES

_TERMS_PER_SUM = 128  # Interpolation magnifies rounding errors, and short sums make fewer.


class Left(NamedTuple):
    """Planes that are `step` apart, and the distances between their rows and their columns."""

    start: Floats
    step: int
    row_step: int
    depth_step: int


class Panels(NamedTuple):
    """Planes that are `step` apart, with rows that are PANEL_WIDTH apart."""

    start: Floats
    step: int


class Wanted(NamedTuple):
    """Memory to prefetch: `runs` of so many floats, which start `pitch` apart."""

    start: Floats
    runs: int
    floats: int
    pitch: int


@jitable
def whole_lines(floats: int) -> int:
    return ceil_div(floats, LINE_FLOATS) * LINE_FLOATS


@jitable
def plane_step(rows: int, pitch: int) -> int:
    """An odd number of cache lines, so that the planes fall into different cache sets."""
    return whole_lines(rows * pitch) | LINE_FLOATS


@jitable
def fill_multiples(table: Ints, step: int, count: int) -> None:
    for index in range(count):
        table[index] = index * step


@jitable
def one_ahead(planes: Panels) -> Wanted:
    """While one plane is multiplied, the next."""
    return Wanted(planes.start + planes.step, PLANES, planes.step, planes.step)


@jitable
def multiply_planes(
    shape: tuple[int, int, int],
    left: Left,
    right: Panels,
    out: Panels,
    accumulate: bool,
    wanted: Wanted,
) -> None:
    """out = left @ right at each point. Meanwhile, prefetch at an even pace."""
    height, depth, width = shape
    left_rows, left_depths, out_rows, lines = new_table(), new_table(), new_table(), new_table()
    fill_multiples(left_rows, left.row_step, height + TILE_ROWS + ROWS_AHEAD)
    fill_multiples(left_depths, left.depth_step, depth)
    fill_multiples(out_rows, PANEL_WIDTH, TILE_ROWS)
    zeros = new_table()
    fill_multiples(zeros, 0, PANEL_WIDTH)
    calls = PLANES * ceil_div(height, TILE_ROWS) * ceil_div(depth, _TERMS_PER_SUM)
    pace = ceil_div(wanted.runs * ceil_div(wanted.floats, LINE_FLOATS), calls)
    run, position = wanted.start, 0
    lines[0] = address_of(run)
    for point in range(PLANES):
        for row in range(0, height, TILE_ROWS):
            tile = out.start + (point * out.step + row * PANEL_WIDTH)
            for first in range(0, depth, _TERMS_PER_SUM):
                terms, adding = min(depth - first, _TERMS_PER_SUM), accumulate or first > 0
                for line in range(min(pace, terms)):
                    lines[line] = address_of(run + position)
                    position += LINE_FLOATS
                    if position >= wanted.floats:
                        run, position = run + wanted.pitch, 0
                multiply_tile(
                    min(height - row, TILE_ROWS),
                    ceil_div(width, LANES) * LANES,
                    terms,
                    left.start + point * left.step,
                    left_rows + row,
                    left_depths + first,
                    right.start + (point * right.step + first * PANEL_WIDTH),
                    tile,
                    out_rows,
                    tile if adding else as_floats(zeros),
                    out_rows if adding else zeros,
                    lines,
                    min(pace, terms),
                )
