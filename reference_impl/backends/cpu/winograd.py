"""Winograd's F(4x4, 3x3): a 3x3 convolution with a quarter of the multiplications.

Images are cut into overlapping 6x6 tiles. Tiles and filters are evaluated, as polynomials, at 6x6
points; there the convolution is one matrix product for each point; and interpolation gives 4x4
outputs. A task does all three for a few tiles, so that the planes stay in its own cache. Images
here are (batch, height, width, channels).

A NaN or an infinity would spread over its whole tile, so callers are told of any in the result, and
then convolve directly.
"""

from __future__ import annotations

import functools

import numpy as np

from reference_impl.backends.cpu import reduction, tiles
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, even_block, share, span
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.microkernel import (
    PANEL_WIDTH,
    ROWS_AHEAD,
    TILE_ROWS,
    multiply_tile,
)
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import (
    LINE_FLOATS,
    TABLE_SIZE,
    Floats,
    Ints,
    address_of,
    as_floats,
    new_table,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import lane_sum, load, splat, transpose_block
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.tiles import OUTPUTS, PLANES, POINTS, TAPS, Tiling, fill_pixels
from reference_impl.backends.kernels import Array, Shape, Window

_FEWEST_CHANNELS = 32
_FEWEST_TILES = 12
_TERMS_PER_SUM = 128  # Interpolation magnifies rounding errors, and short sums make fewer.
_TASKS_PER_THREAD = 2
# Larger blocks repeat fewer transforms. These are about what the scratch buffer holds.
_TILES_PER_TASK = 11 * TILE_ROWS
_GRAD_TILES_AT_ONCE = 96
_GRAD_FILTERS_PER_TASK = 256
_CHANNELS_PER_ITEM = 16
_FILTER_SIZE = TAPS * TAPS


@jitable
def _whole_lines(floats: int) -> int:
    return ceil_div(floats, LINE_FLOATS) * LINE_FLOATS


@jitable
def _plane_step(rows: int, pitch: int) -> int:
    """An odd number of cache lines, so that the planes fall into different cache sets."""
    return _whole_lines(rows * pitch) | LINE_FLOATS


@jitable
def _fill_multiples(table: Ints, step: int, count: int) -> None:
    for index in range(count):
        table[index] = index * step


@jitable
def _multiply_planes(
    shape: tuple[int, int, int],
    left: Floats,
    left_steps: tuple[int, int, int],
    right: Floats,
    right_step: int,
    out: Floats,
    out_step: int,
    accumulate: bool,
) -> None:
    """out = left @ right at each point. The rows of `right` and `out` are PANEL_WIDTH apart."""
    height, depth, width = shape
    left_step, row_step, depth_step = left_steps
    left_rows, left_depths, out_rows, wanted = new_table(), new_table(), new_table(), new_table()
    _fill_multiples(left_rows, row_step, height + TILE_ROWS + ROWS_AHEAD)
    _fill_multiples(left_depths, depth_step, depth)
    _fill_multiples(out_rows, PANEL_WIDTH, TILE_ROWS)
    zeros = new_table()
    _fill_multiples(zeros, 0, PANEL_WIDTH)
    panel_lines = ceil_div(right_step, LINE_FLOATS)
    pace = ceil_div(panel_lines, ceil_div(height, TILE_ROWS) * ceil_div(depth, _TERMS_PER_SUM))
    for point in range(PLANES):
        panel = right + point * right_step
        ahead = panel + right_step
        for row in range(0, height, TILE_ROWS):
            tile = out + (point * out_step + row * PANEL_WIDTH)
            for first in range(0, depth, _TERMS_PER_SUM):
                terms, adding = min(depth - first, _TERMS_PER_SUM), accumulate or first > 0
                lines = min(pace, terms)
                for line in range(lines):
                    wanted[line] = address_of(ahead + line * LINE_FLOATS)
                ahead = ahead + lines * LINE_FLOATS
                multiply_tile(
                    min(height - row, TILE_ROWS),
                    ceil_div(width, LANES) * LANES,
                    terms,
                    left + point * left_step,
                    left_rows + row,
                    left_depths + first,
                    panel + first * PANEL_WIDTH,
                    tile,
                    out_rows,
                    tile if adding else as_floats(zeros),
                    out_rows if adding else zeros,
                    wanted,
                    lines,
                )


@Kernel
def _pack_filters(
    task: int,
    scratch: Floats,
    each: int,
    shape: tuple[int, int],
    steps: tuple[int, int],
    flip: bool,
    weight: Floats,
    packed: Floats,
) -> None:
    """Evaluate the filters into (panel, point, channel, filter), as the microkernel reads them."""
    (filters, channels), (filter_step, channel_step) = shape, steps
    lanes, taps = new_table(), new_table()
    _fill_multiples(lanes, filter_step, LANES)
    tiles.fill_taps(taps, flip)
    step, blocks = _plane_step(channels, PANEL_WIDTH), ceil_div(channels, _CHANNELS_PER_ITEM)
    start, stop = span(task, each, ceil_div(filters, PANEL_WIDTH) * blocks)
    for item in range(start, stop):
        panel, block = divmod(item, blocks)
        left, right = span(panel, PANEL_WIDTH, filters)
        top, bottom = span(block, _CHANNELS_PER_ITEM, channels)
        for channel in range(top, bottom):
            for f in range(left, right, LANES):
                for tap in range(0, _FILTER_SIZE, LANES):
                    source = weight + (f * filter_step + channel * channel_step + tap)
                    target = scratch + tap * LANES
                    transpose_block(
                        source, lanes, right - f, _FILTER_SIZE - tap, target, LANES, LANES
                    )
                planes = packed + (panel * PLANES * step + channel * PANEL_WIDTH + f - left)
                tiles.evaluate_filter(scratch, taps, LANES, planes, step)


@Kernel
def _convolve(
    task: int,
    scratch: Floats,
    tiles_each: int,
    filters_each: int,
    tiling: Tiling,
    images: Floats,
    packed: Floats,
    out_tiling: Tiling,
    out: Floats,
    bias: Floats,
    checks: Floats,
) -> None:
    channels, filters = tiling.channels, out_tiling.channels
    down, across = divmod(task, ceil_div(filters, filters_each))
    start, stop = span(down, tiles_each, tiling.images * tiling.down * tiling.across)
    first_filter, end_filter = span(across, filters_each, filters)
    pitch, pixels = _whole_lines(channels), new_table()
    step, out_step = _plane_step(tiles_each, pitch), _plane_step(tiles_each, PANEL_WIDTH)
    filter_step = _plane_step(channels, PANEL_WIDTH)
    inputs, products = scratch, scratch + PLANES * step

    for tile in range(stop - start):
        fill_pixels(pixels, tiling, start + tile, POINTS)
        for c in range(0, channels, LANES):
            tiles.evaluate_input(
                images + c, pixels, channels - c, inputs + (tile * pitch + c), step
            )

    check = splat(0)
    for first in range(first_filter, end_filter, PANEL_WIDTH):
        width = min(end_filter - first, PANEL_WIDTH)
        panels = packed + first // PANEL_WIDTH * PLANES * filter_step
        shape = stop - start, channels, width
        _multiply_planes(
            shape, inputs, (step, pitch, 1), panels, filter_step, products, out_step, False
        )
        for tile in range(stop - start):
            fill_pixels(pixels, out_tiling, start + tile, OUTPUTS)
            for f in range(0, width, LANES):
                planes, addend = (
                    products + (tile * PANEL_WIDTH + f),
                    load(bias + first + f, width - f),
                )
                check += tiles.interpolate_output(
                    out + first + f, pixels, width - f, planes, out_step, addend
                )
    checks[task] = lane_sum(check)


@Kernel
def _correlate(
    task: int,
    scratch: Floats,
    tiles_each: int,
    tiles_at_once: int,
    filters_each: int,
    tiling: Tiling,
    images: Floats,
    grad_tiling: Tiling,
    grads: Floats,
    out: Floats,
    checks: Floats,
) -> None:
    """One part of the tiles' sum, for a block of filters and a panel of channels."""
    channels, filters = tiling.channels, grad_tiling.channels
    rest, across = divmod(task, ceil_div(channels, PANEL_WIDTH))
    part, down = divmod(rest, ceil_div(filters, filters_each))
    start, stop = span(part, tiles_each, tiling.images * tiling.down * tiling.across)
    top, bottom = span(down, filters_each, filters)
    left, right = span(across, PANEL_WIDTH, channels)
    height, width, pitch = bottom - top, right - left, _whole_lines(filters_each)
    grad_step, step = _plane_step(tiles_at_once, pitch), _plane_step(tiles_at_once, PANEL_WIDTH)
    out_step = _plane_step(filters_each, PANEL_WIDTH)
    factors, inputs, totals = (
        scratch,
        scratch + PLANES * grad_step,
        scratch + PLANES * (grad_step + step),
    )

    pixels, first = new_table(), start
    while first < stop:
        count = min(stop - first, tiles_at_once)
        for tile in range(count):
            fill_pixels(pixels, grad_tiling, first + tile, OUTPUTS)
            for f in range(0, height, LANES):
                planes = factors + (tile * pitch + f)
                tiles.evaluate_grad(grads + top + f, pixels, height - f, planes, grad_step)
            fill_pixels(pixels, tiling, first + tile, POINTS)
            for c in range(0, width, LANES):
                planes = inputs + (tile * PANEL_WIDTH + c)
                tiles.evaluate_input(images + left + c, pixels, width - c, planes, step)
        shape, steps = (height, count, width), (grad_step, 1, pitch)
        _multiply_planes(shape, factors, steps, inputs, step, totals, out_step, first > start)
        first += count

    check = splat(0)
    tiles.fill_taps(pixels, False)
    for f in range(height):
        for c in range(0, width, LANES):
            planes = totals + (f * PANEL_WIDTH + c)
            check += tiles.interpolate_filter(scratch, pixels, LANES, planes, out_step, 0)
            target = out + ((part * filters + top + f) * channels + left + c) * _FILTER_SIZE
            for tap in range(0, _FILTER_SIZE, LANES):
                rows = _FILTER_SIZE - tap
                transpose_block(
                    scratch, pixels + tap, rows, width - c, target + tap, _FILTER_SIZE, rows
                )
    checks[task] = lane_sum(check)


@functools.lru_cache(maxsize=1024)
def pays(out_shape: Shape, channels: int, window: Window, groups: int) -> bool:
    """Whether the method applies, and saves more than its transforms cost."""
    if (window.size, window.stride, window.dilation, groups) != ((TAPS, TAPS), (1, 1), (1, 1), 1):
        return False
    batch, height, width, filters = out_shape
    count = batch * ceil_div(height, OUTPUTS) * ceil_div(width, OUTPUTS)
    return (
        max(window.padding) < TAPS
        and min(channels, filters) >= _FEWEST_CHANNELS
        and channels <= TABLE_SIZE
        and count >= _FEWEST_TILES
        and 2 * count * PLANES <= batch * height * width * _FILTER_SIZE
    )


def _tilings(shape: Shape, out_shape: Shape, padding: Shape) -> tuple[int, Tiling, Tiling]:
    """How many tiles there are, and where they lie in the input and in the output."""
    grid = ceil_div(out_shape[1], OUTPUTS), ceil_div(out_shape[2], OUTPUTS)
    count = shape[0] * grid[0] * grid[1]
    return count, Tiling._make(shape + grid + padding), Tiling._make(out_shape + grid + (0, 0))


def _packed(weight: Array, flip: bool) -> Array:
    filters, channels = shape = weight.shape[:2]
    steps = weight.strides[0] // weight.itemsize, weight.strides[1] // weight.itemsize
    panels = ceil_div(filters, PANEL_WIDTH)
    packed = empty((panels, PLANES, _plane_step(channels, PANEL_WIDTH)))
    items = panels * ceil_div(channels, _CHANNELS_PER_ITEM)
    _pack_filters(*share(items, packed.size // items), shape, steps, flip, weight, packed)
    return packed


def convolve(
    out: Array, images: Array, weight: Array, bias: Array | None, padding: Shape, backward: bool
) -> bool:
    """Fill `out`, and return whether it is finite. Going `backward` transposes the convolution."""
    weight = contiguous(weight)
    packed = _packed(weight.swapaxes(0, 1) if backward else weight, flip=backward)
    count, tiling, out_tiling = _tilings(images.shape, out.shape, padding)
    filters, threads = out_tiling.channels, get_num_threads()

    room = SCRATCH_FLOATS // (PLANES * (tiling.channels + PANEL_WIDTH + LINE_FLOATS)) - 1
    tiles_each = even_block(count, min(room, _TILES_PER_TASK), TILE_ROWS)
    runs = ceil_div(count, tiles_each)
    shares = ceil_div(_TASKS_PER_THREAD * threads, runs)
    filters_each = ceil_div(filters, shares * PANEL_WIDTH) * PANEL_WIDTH
    checks = empty((runs * ceil_div(filters, filters_each),))
    bias = np.zeros(filters, np.float32) if bias is None else bias
    arguments = tiling, contiguous(images), packed, out_tiling, out, bias, checks
    _convolve(len(checks), tiles_each, filters_each, *arguments)
    return not checks.any()


def weight_grad(grads: Array, images: Array, padding: Shape) -> Array | None:
    """The gradient, if it is finite."""
    count, tiling, grad_tiling = _tilings(images.shape, grads.shape, padding)
    filters, channels = grad_tiling.channels, tiling.channels
    filters_each = even_block(filters, _GRAD_FILTERS_PER_TASK)
    blocks = ceil_div(filters, filters_each) * ceil_div(channels, PANEL_WIDTH)
    tiles_each = max(
        ceil_div(count, ceil_div(_TASKS_PER_THREAD * get_num_threads(), blocks)), 4 * _FEWEST_TILES
    )
    parts = ceil_div(count, tiles_each)
    out, checks = empty((1, parts, filters * channels * _FILTER_SIZE)), empty((parts * blocks,))
    extents = tiles_each, even_block(min(count, tiles_each), _GRAD_TILES_AT_ONCE), filters_each
    _correlate(len(checks), *extents, tiling, images, grad_tiling, grads, out, checks)
    if checks.any():
        return None
    return (out if parts == 1 else reduction.sum_rows(out)).reshape(filters, channels, TAPS, TAPS)
