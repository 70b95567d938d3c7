"""One fused pass of a formula over arrays that broadcast together.

The arrays are seen as stacks of matrices, whose rows are consecutive in the result. One kernel,
the same for every formula, cuts them into blocks for the formula's sweep. It first stages in the
cache the block of each operand whose rows are not consecutive. See Note [Streams].
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from reference_impl._core.strides import memory_order
from reference_impl.backends import formulas
from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.launch import Kernel, ceil_div, even_block, share, share_rows, span
from reference_impl.backends.cpu.layout import Axis, fill_offsets
from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import Number, empty, streaming
from reference_impl.backends.cpu.pointers import (
    FLOATS,
    Floats,
    Pointer,
    address_of,
    emit_prefetch,
    new_table,
    operation,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import emit_load, emit_store, emit_transposed, store
from reference_impl.backends.cpu.sweeps import (
    BUNDLE_LANES,
    STREAM_SIZE,
    VECTOR_BYTES,
    run_sweep,
    sweep_of,
)
from reference_impl.backends.kernels import Array, Shape

_BYTES = Pointer(types.uint8)
Bytes: TypeAlias = Annotated[Any, _BYTES]
Dim: TypeAlias = tuple[int, Shape]
"""A size, and each array's step in bytes."""

_BOOL = np.dtype(np.bool_)
_FLOAT_BYTES = FLOAT32.itemsize

_MOST_OPERANDS = 4
_BLOCK_ELEMENTS = 1 << 16
_TRANSPOSED_WIDTH = 128  # so that a block has long runs of memory along both of its sides
_MOST_ROWS = 1024
_WIDEST_CHAINED_ROW = 4096
_STAGE_FLOATS = 1 << 18  # room for a block with padded rows
_PREFETCH_ELEMENTS = 1024
_SMALL_MATRIX = 1024
_CACHE_BYTES = 40 << 20  # a pass over more would not leave its result in the caches anyway

# How an operand's block gets to the sweep.
_IN_PLACE, _NUMBER, _REPEATED, _TRANSPOSED, _GATHERED = range(5)


class _Grid(NamedTuple):
    """Matrices of `rows` by `columns`, in blocks of `height` by `width`."""

    rows: int
    columns: int
    height: int
    width: int
    bypasses_caches: bool = False


class _Walk(NamedTuple):
    """Where an array's elements lie, and how the sweep finds them. Distances are in bytes."""

    data: Bytes
    number: float
    itemsize: int
    matrices: Axis
    pitch: int
    step: int
    route: int
    stream_pitch: int
    stream_step: int
    stream_ahead: int


_as_floats = operation(FLOATS, _BYTES)(
    lambda builder, pointer: builder.bitcast(pointer, ir.FloatType().as_pointer())
)
_as_bytes = operation(_BYTES, FLOATS)(
    lambda builder, pointer: builder.bitcast(pointer, cgutils.voidptr_t)
)


@intrinsic
def _item(typing_context: Any, items: Any, index: Any) -> Any:
    """`items[index]` for a tuple, without the check that could raise."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cell = cgutils.alloca_once_value(builder, values[0])
        return builder.load(builder.gep(cell, [cgutils.intp_t(0), values[1]]))

    return items.dtype(items, index), generate


@operation(types.void, _BYTES, types.int64, types.int64, types.int64, _BYTES, types.int64)
def _transpose_square(
    builder: Any, source: Any, step: Any, rows: Any, columns: Any, stage: Any, pitch: Any
) -> None:
    """Stage LANES whole vectors, from up to LANES columns, and prefetch the next columns."""
    lanes = [cgutils.intp_t(lane) for lane in range(LANES)]
    vectors = []
    for column in lanes:
        present = builder.select(builder.icmp_signed("<", column, columns), column, lanes[0])
        start = builder.gep(source, [builder.mul(present, step)])
        emit_prefetch(builder, builder.gep(start, [builder.mul(step, step.type(LANES))]))
        vectors.append(emit_load(builder, start, rows))
    for row, vector in zip(lanes, emit_transposed(builder, vectors), strict=True):
        emit_store(builder, builder.gep(stage, [builder.mul(row, pitch)]), vector)


@jitable
def _repeat(number: float, stage: Bytes) -> None:
    for lane in range(0, BUNDLE_LANES, LANES):
        store(_as_floats(stage) + lane, number, LANES)


@jitable
def _stage(walk: _Walk, source: Bytes, rows: int, columns: int, stage: Bytes) -> None:
    pitch = walk.stream_pitch
    rows = rows if pitch else 1
    if walk.route == _NUMBER:
        _repeat(walk.number, stage)
    elif walk.route == _REPEATED:
        for row in range(rows):
            _repeat(_as_floats(source + row * walk.pitch)[0], stage + row * pitch)
    elif walk.route == _TRANSPOSED:
        for column in range(0, columns, LANES):
            for row in range(0, rows, LANES):
                corner = source + (row * _FLOAT_BYTES + column * walk.step)
                target = stage + (row * pitch + column * _FLOAT_BYTES)
                height, width = rows - row, columns - column
                if min(height, width) >= LANES:  # Constant sizes compile to code without tests.
                    _transpose_square(corner, walk.step, LANES, LANES, target, pitch)
                else:
                    _transpose_square(corner, walk.step, height, width, target, pitch)
    else:
        _gather(walk, source, rows, columns if walk.step else BUNDLE_LANES, stage)


@jitable
def _gather(walk: _Walk, source: Bytes, rows: int, columns: int, stage: Bytes) -> None:
    # A long step can map many columns to one cache set, so take only a few of them at a time.
    run = 8 if walk.step > walk.pitch > 0 else columns
    for piece in range(ceil_div(columns, run)):
        left, right = span(piece, run, columns)
        for row in range(rows):
            line, target = source + row * walk.pitch, stage + row * walk.stream_pitch
            for column in range(left, right):
                if walk.itemsize == 1:
                    target[column] = line[column * walk.step]
                else:
                    _as_floats(target)[column] = _as_floats(line + column * walk.step)[0]


@Kernel
def _apply(
    task: int,
    scratch: Floats,
    each: int,
    sweep: int,
    grid: _Grid,
    arrays: int,
    walks: tuple[_Walk, _Walk, _Walk, _Walk, _Walk],
) -> None:
    streams, offset = new_table(), new_table()
    across = ceil_div(grid.columns, grid.width)
    blocks = across * ceil_div(grid.rows, grid.height)
    start, stop = span(task, each, walks[0].matrices.length * blocks)
    for block in range(start, stop):
        top, bottom = span(block % blocks // across, grid.height, grid.rows)
        left, right = span(block % across, grid.width, grid.columns)
        for index in range(arrays):
            walk, stream = _item(walks, index), streams + index * STREAM_SIZE
            fill_offsets(offset, walk.matrices, block // blocks, 1)
            corner = walk.data + (offset[0] + top * walk.pitch + left * walk.step)
            if walk.route != _IN_PLACE:
                stage = _as_bytes(scratch + index * _STAGE_FLOATS)
                _stage(walk, corner, bottom - top, right - left, stage)
                corner = stage
            stream[0], stream[1] = address_of(_as_floats(corner)), walk.stream_pitch
            stream[2], stream[3] = walk.stream_step, walk.stream_ahead
        if grid.bypasses_caches and (streams[0] | streams[1]) % VECTOR_BYTES == 0:
            streams[3] = 0
        run_sweep(sweep, bottom - top, right - left, streams)


def pointwise(name: str, out: Array | None, *operands: Array | Number | float) -> Array | None:
    out = _new_result(name, operands) if out is None else out
    return _launch(name, out, operands, bypasses_caches=False)


def unchained(name: str, *operands: Array | Number | float) -> Array | None:
    """A new result, which no kernel is expected to read while its pieces are in the caches."""
    out = _new_result(name, operands)
    moved = sum(each.nbytes for each in (out, *operands) if isinstance(each, np.ndarray))
    return _launch(name, out, operands, bypasses_caches=moved > _CACHE_BYTES)


def _launch(name: str, out: Array, operands: Sequence[Any], bypasses_caches: bool) -> Array | None:
    everyone = [out, *operands]
    steps = [_broadcast_steps(each, out.ndim) for each in everyone]
    order = memory_order(out.strides)
    ordered = [[array[dim] for dim in order] for array in steps]
    dims = layout.merge_dims([out.shape[dim] for dim in order], ordered)
    if not 0 < len(dims) <= layout.AXIS_DIMS + 2 or dims[-1][1][0] != out.itemsize:
        return None

    columns, column_steps = dims.pop()
    sizes = [each.itemsize if isinstance(each, np.ndarray) else 0 for each in everyone]
    crossing = _crossing_dim(dims, column_steps, sizes)
    rows, pitches = _take_rows(dims, crossing, columns) if dims else (1, (0,) * len(everyone))
    grid = _grid(rows, columns, out.size, is_crossed=crossing is not None)
    is_flat = columns == out.size and list(column_steps) == sizes and _BOOL.itemsize not in sizes
    stretch = _stretch(out) if is_flat else 0
    grid = grid._replace(width=stretch or grid.width, bypasses_caches=bypasses_caches)
    places = zip(everyone, layout.axes(dims, len(everyone)), pitches, column_steps, strict=True)
    walks = [_walk(grid, *place) for place in places]

    blocks = out.size // (rows * columns)
    blocks *= ceil_div(rows, grid.height) * ceil_div(columns, grid.width)
    sweep = sweep_of(name, tuple(size == _BOOL.itemsize for size in sizes))
    unused = walks[:1] * (_MOST_OPERANDS - len(operands))
    tasks, each = (blocks, 1) if stretch else share(blocks, out.size // blocks)
    with streaming(stretch, *everyone):
        _apply(tasks, each, sweep, grid, len(walks), walks + unused)
    return out


def _stretch(out: Array) -> int:
    """As a kernel that works row by row would cut this dense array, so that the two can chain."""
    dims = zip(out.shape, out.strides, strict=True)
    width = max(size for size, stride in dims if stride == out.itemsize)
    width = width if width <= _WIDEST_CHAINED_ROW else 1
    return share_rows(out.size // width, width)[1] * width


def _new_result(name: str, operands: Sequence[Any]) -> Array:
    """It lies as an operand does that is not broadcast: one with its channels last, as the kernels
    of networks prefer, or else the first, whose order the tensor will show."""
    arrays = [each for each in operands if isinstance(each, np.ndarray)]
    shape = np.broadcast_shapes(*[array.shape for array in arrays])
    orders: list[Shape] = []
    for array in arrays:
        steps = _broadcast_steps(array, len(shape))
        if all(step or size == 1 for size, step in zip(shape, steps, strict=True)):
            has_channels_last = len(shape) > 2 and steps[1] == array.itemsize
            orders.insert(0 if has_channels_last else len(orders), memory_order(steps))
    order = orders[0] if orders else tuple(range(len(shape)))
    is_bool = getattr(getattr(formulas, name), "__annotations__", {}).get("return") == "bool"
    memory = empty(tuple(shape[dim] for dim in order), _BOOL if is_bool else FLOAT32)
    return memory.transpose(layout.inverse(order))


def _broadcast_steps(operand: Any, ndim: int) -> Shape:
    dims = zip(operand.shape, operand.strides, strict=True) if type(operand) is np.ndarray else ()
    steps = tuple(step if size > 1 else 0 for size, step in dims)
    return (0,) * (ndim - len(steps)) + steps


def _crossing_dim(dims: list[Dim], column_steps: Shape, itemsizes: Sequence[int]) -> int | None:
    """A dimension along which an operand is consecutive that is not so along the result's rows."""
    for array, itemsize in enumerate(itemsizes):
        for dim, (_, steps) in enumerate(dims):
            if column_steps[array] > itemsize == steps[array]:
                return dim
    return None


def _take_rows(dims: list[Dim], crossing: int | None, columns: int) -> Dim:
    if crossing is not None:
        return dims.pop(crossing)
    return dims.pop(-1 if dims[-1][0] * columns >= _SMALL_MATRIX else dims.index(max(dims)))


def _grid(rows: int, columns: int, elements: int, is_crossed: bool) -> _Grid:
    most = max(min(share(elements, 1)[1], _BLOCK_ELEMENTS), LANES * BUNDLE_LANES)
    widest = min(_TRANSPOSED_WIDTH, most // LANES) if is_crossed else most
    width = min(even_block(columns, widest, BUNDLE_LANES), columns)
    highest = min(most // width, _MOST_ROWS)
    return _Grid(rows, columns, even_block(rows, highest, LANES if is_crossed else 1), width)


def _walk(grid: _Grid, operand: Any, matrices: Axis, pitch: int, step: int) -> _Walk:
    if not isinstance(operand, np.ndarray):
        return _Walk(None, operand, _FLOAT_BYTES, matrices, 0, 0, _NUMBER, 0, 0, 0)
    size = operand.itemsize
    place = operand, 0.0, size, matrices, pitch, step
    if step == size:
        ahead = _PREFETCH_ELEMENTS // grid.width * pitch or _PREFETCH_ELEMENTS * step
        return _Walk(*place, _IN_PLACE, pitch, step, ahead)
    is_float = size == _FLOAT_BYTES
    if not step:
        return _Walk(
            *place, _REPEATED if is_float else _GATHERED, pitch and BUNDLE_LANES * size, 0, 0
        )
    # An odd number of vectors keeps the staged rows out of each other's cache sets.
    staged_pitch = (ceil_div(grid.width, LANES) | 1) * LANES * size
    route = _TRANSPOSED if is_float and pitch == size else _GATHERED
    return _Walk(*place, route, pitch and staged_pitch, size, 0)
