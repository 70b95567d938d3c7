"""Brings pieces of a product's right operand into the order in which the microkernel reads them."""

from __future__ import annotations

from typing import NamedTuple

from reference_impl.backends.cpu.layout import Axis, Matrices, fill_offsets
from reference_impl.backends.cpu.microkernel import PANEL_WIDTH
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import LINE_FLOATS, Floats, Ints, address_of, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, store, transpose_block


class Piece(NamedTuple):
    """A rectangle in one matrix of a stack."""

    matrix: int
    row: int
    height: int
    column: int
    width: int


@jitable
def _run_length(offsets: Ints, most: int) -> int:
    length = 1
    while length < most and offsets[length] == offsets[0] + length:
        length += 1
    return length


@jitable
def _packed_at(row: int, column: int, depth: int) -> int:
    return (column // PANEL_WIDTH * depth + row) * PANEL_WIDTH + column % PANEL_WIDTH


@jitable
def _pack_by_copying(
    right: Floats, rows: Ints, columns: Ints, depth: int, width: int, packed: Floats
) -> None:
    sources, targets, counts, rooms = new_table(), new_table(), new_table(), new_table()
    runs = column = 0
    while column < width:
        rooms[runs] = (
            LANES - column % LANES
        )  # Zeros fill it: stray subnormals are slow to multiply.
        counts[runs] = _run_length(columns + column, min(width - column, rooms[runs]))
        sources[runs] = columns[column]
        targets[runs] = _packed_at(0, column, depth)
        column += counts[runs]
        runs += 1
    for row in range(depth):
        source, target = right + rows[row], packed + row * PANEL_WIDTH
        for run in range(runs):
            store(target + targets[run], load(source + sources[run], counts[run]), rooms[run])


@jitable
def _pack_by_transposing(
    right: Floats, rows: Ints, columns: Ints, depth: int, width: int, packed: Floats
) -> None:
    for column in range(0, width, LANES):
        row = 0
        while row < depth:
            run = _run_length(rows + row, min(depth - row, LANES))
            target = packed + _packed_at(row, column, depth)
            source = right + rows[row]
            transpose_block(
                source, columns + column, width - column, run, target, PANEL_WIDTH, LANES
            )
            row += run


@jitable
def pack(array: Floats, layout: Matrices, piece: Piece, packed: Floats) -> None:
    """Copy the piece into panels, each with all of its rows and PANEL_WIDTH of its columns."""
    rows, columns = new_table(), new_table()
    fill_offsets(rows, layout.rows, piece.row, piece.height)
    fill_offsets(columns, layout.columns, piece.column, piece.width)
    array = array + (layout.start + piece.matrix * layout.batch_step)
    if layout.columns.steps[3] == 1:
        _pack_by_copying(array, rows, columns, piece.height, piece.width, packed)
    else:
        _pack_by_transposing(array, rows, columns, piece.height, piece.width, packed)


@jitable
def _offsets_by_line(table: Ints, along: Axis, start: int, count: int) -> int:
    """Like `fill_offsets`, but keep just one for each cache line, and return how many there are."""
    fill_offsets(table, along, start, count)
    if along.steps[3] >= LINE_FLOATS:
        return count
    kept, line = 0, table[0] // LINE_FLOATS - 1
    for index in range(count):
        offset = table[index]
        table[kept] = offset
        kept += offset // LINE_FLOATS != line
        line = offset // LINE_FLOATS
    return kept


@jitable
def list_lines(array: Floats, layout: Matrices, piece: Piece, lines: Ints, room: int) -> int:
    """List an address in each of the piece's cache lines, and return how many there are."""
    slow, fast = new_table(), new_table()
    slow_count = _offsets_by_line(slow, layout.rows, piece.row, piece.height)
    fast_count = _offsets_by_line(fast, layout.columns, piece.column, piece.width)
    if layout.rows.steps[3] < layout.columns.steps[3]:
        slow, slow_count, fast, fast_count = fast, fast_count, slow, slow_count
    slow_count = min(slow_count, room // max(fast_count, 1))
    array = array + (layout.start + piece.matrix * layout.batch_step)
    for run in range(slow_count):
        for index in range(fast_count):
            lines[run * fast_count + index] = address_of(array + slow[run] + fast[index])
    return slow_count * fast_count
