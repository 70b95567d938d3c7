"""Winograd's F(4x4, 3x3): a 3x3 convolution with a quarter of the multiplications.

Images are cut into overlapping 6x6 tiles. Tiles and filters are evaluated, as polynomials, at 6x6
points; there the convolution is one matrix product for each point; and interpolation gives 4x4
outputs. Whichever of tiles and filters are fewer are evaluated first. Each task then evaluates a
few of the others, so that their planes never leave its own cache. Images here are (batch, height,
width, channels).

A NaN or an infinity would spread over its whole tile. So callers get checks, which are all zero
only if the result is finite, and otherwise convolve directly.
"""

from __future__ import annotations

from typing import NamedTuple

from reference_impl.backends.cpu import reduction, tiles
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, ceil_div, even_block, share, span
from reference_impl.backends.cpu.microkernel import PANEL_WIDTH, TILE_ROWS
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planes import (
    Left,
    Panels,
    Wanted,
    fill_multiples,
    multiply_planes,
    one_ahead,
    plane_step,
    whole_lines,
)
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import LINE_FLOATS, TABLE_SIZE, Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import Vector, lane_sum, load, splat, transpose_block
from reference_impl.backends.cpu.team import SCRATCH_FLOATS
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.tiles import OUTPUTS, PLANES, POINTS, TAPS, Tiling, fill_pixels
from reference_impl.backends.kernels import Array, Shape, Window

_FEWEST_CHANNELS = 17
_FEWEST_TILES = 4
_FEWEST_TILES_FOR_WEIGHT = 12
_TASKS_PER_THREAD = 2
# Larger blocks repeat fewer transforms, and smaller ones stay in the second-level cache.
_TILES_PER_TASK = 11 * TILE_ROWS
_MOST_TILES_FIRST = 22 * TILE_ROWS
_CHANNELS_AT_ONCE = 48
_CHANNELS_PER_ITEM = 16
_GRAD_TILES_AT_ONCE = 64
_GRAD_FILTERS_AT_ONCE = 128
_GRAD_FILTERS_PER_TASK = 256
_FILTER_SIZE = TAPS * TAPS


class _Weight(NamedTuple):
    """Where the filters lie. The taps of each are consecutive, and read backwards with `flip`."""

    start: Floats
    filters: int
    channels: int
    filter_step: int
    channel_step: int
    flip: bool


class _Output(NamedTuple):
    start: Floats
    tiling: Tiling
    bias: Floats


@jitable
def _tile_count(tiling: Tiling) -> int:
    return tiling.images * tiling.down * tiling.across


@jitable
def _evaluate_filters(
    weight: _Weight, panel: int, channels: tuple[int, int], out: Panels, taps_at: Floats
) -> None:
    """One panel of filters, for a range of channels. `taps_at` is room for a filter's vectors."""
    lanes, taps = new_table(), new_table()
    fill_multiples(lanes, weight.filter_step, LANES)
    tiles.fill_taps(taps, weight.flip)
    left, right = span(panel, PANEL_WIDTH, weight.filters)
    for channel in range(channels[0], channels[1]):
        for f in range(left, right, LANES):
            source = weight.start + (f * weight.filter_step + channel * weight.channel_step)
            for tap in range(0, _FILTER_SIZE, LANES):
                target, columns = taps_at + tap * LANES, _FILTER_SIZE - tap
                transpose_block(source + tap, lanes, right - f, columns, target, LANES, LANES)
            planes = out.start + ((channel - channels[0]) * PANEL_WIDTH + f - left)
            tiles.evaluate_filter(taps_at, taps, LANES, planes, out.step)


@jitable
def _evaluate_tile(images: Floats, tiling: Tiling, tile: int, width: int, out: Panels) -> None:
    pixels = new_table()
    fill_pixels(pixels, tiling, tile, POINTS)
    for c in range(0, width, LANES):
        tiles.evaluate_input(images + c, pixels, width - c, out.start + c, out.step)


@jitable
def _interpolate(products: Panels, tile_range: tuple[int, int], panel: int, out: _Output) -> Vector:
    """Write a panel of these tiles' outputs, and return zeros if they are all finite."""
    pixels, check = new_table(), splat(0)
    left, right = span(panel, PANEL_WIDTH, out.tiling.channels)
    for tile in range(tile_range[0], tile_range[1]):
        fill_pixels(pixels, out.tiling, tile, OUTPUTS)
        for f in range(left, right, LANES):
            planes = products.start + ((tile - tile_range[0]) * PANEL_WIDTH + f - left)
            addend = load(out.bias + f, right - f)
            check += tiles.interpolate_output(
                out.start + f, pixels, right - f, planes, products.step, addend
            )
    return check


@Kernel
def _all_filters(task: int, scratch: Floats, each: int, weight: _Weight, packed: Floats) -> None:
    """Evaluate the filters into (panel, point, channel, filter)."""
    step = plane_step(weight.channels, PANEL_WIDTH)
    blocks = ceil_div(weight.channels, _CHANNELS_PER_ITEM)
    start, stop = span(task, each, ceil_div(weight.filters, PANEL_WIDTH) * blocks)
    for item in range(start, stop):
        panel, block = divmod(item, blocks)
        channels = span(block, _CHANNELS_PER_ITEM, weight.channels)
        planes = Panels(packed + (panel * PLANES * step + channels[0] * PANEL_WIDTH), step)
        _evaluate_filters(weight, panel, channels, planes, scratch)


@Kernel
def _convolve_tiles(
    task: int,
    scratch: Floats,
    tiles_each: int,
    panels_each: int,
    tiling: Tiling,
    images: Floats,
    packed: Floats,
    out: _Output,
    checks: Floats,
) -> None:
    """A run of tiles, with some panels of the evaluated filters."""
    channels, panels = tiling.channels, ceil_div(out.tiling.channels, PANEL_WIDTH)
    down, across = divmod(task, ceil_div(panels, panels_each))
    start, stop = span(down, tiles_each, _tile_count(tiling))
    pitch, filter_step = whole_lines(channels), plane_step(channels, PANEL_WIDTH)
    inputs = Left(scratch, plane_step(tiles_each, pitch), pitch, 1)
    products = Panels(scratch + PLANES * inputs.step, plane_step(tiles_each, PANEL_WIDTH))
    for tile in range(start, stop):
        planes = Panels(scratch + (tile - start) * pitch, inputs.step)
        _evaluate_tile(images, tiling, tile, channels, planes)

    check = splat(0)
    first, end = span(across, panels_each, panels)
    for panel in range(first, end):
        filters = Panels(packed + panel * PLANES * filter_step, filter_step)
        shape = stop - start, channels, min(out.tiling.channels - panel * PANEL_WIDTH, PANEL_WIDTH)
        multiply_planes(shape, inputs, filters, products, False, one_ahead(filters))
        check += _interpolate(products, (start, stop), panel, out)
    checks[task] = lane_sum(check)


@Kernel
def _all_tiles(
    task: int, _: Floats, each: int, at_once: int, tiling: Tiling, images: Floats, packed: Floats
) -> None:
    """Evaluate the tiles into (block of channels, point, tile, channel)."""
    count = _tile_count(tiling)
    step = plane_step(count, at_once)
    start, stop = span(task, each, ceil_div(tiling.channels, at_once) * count)
    for item in range(start, stop):
        block, tile = divmod(item, count)
        left, right = span(block, at_once, tiling.channels)
        planes = Panels(packed + (block * PLANES * step + tile * at_once), step)
        _evaluate_tile(images + left, tiling, tile, right - left, planes)


@jitable
def _memory_of(weight: _Weight, panel: int, first: int, at_once: int) -> Wanted:
    """A panel's block of channels. Past the last block, the first of the next panel."""
    if first >= weight.channels:
        panel, first = panel + 1, 0
    start = weight.start + (panel * PANEL_WIDTH * weight.filter_step + first * weight.channel_step)
    if weight.filter_step < weight.channel_step:
        return Wanted(start, at_once, PANEL_WIDTH * _FILTER_SIZE, weight.channel_step)
    return Wanted(start, PANEL_WIDTH, at_once * _FILTER_SIZE, weight.filter_step)


def _convolve_panel(
    panel: int,
    scratch: Floats,
    at_once: int,
    packed: Floats,
    weight: _Weight,
    out: _Output,
    checks: Floats,
) -> None:
    """A panel of filters, with all the evaluated tiles."""
    count, width = _tile_count(out.tiling), min(weight.filters - panel * PANEL_WIDTH, PANEL_WIDTH)
    step = plane_step(count, at_once)
    filters = Panels(scratch + TABLE_SIZE, plane_step(at_once, PANEL_WIDTH))
    products = Panels(filters.start + PLANES * filters.step, plane_step(count, PANEL_WIDTH))
    for block in range(ceil_div(weight.channels, at_once)):
        first, end = span(block, at_once, weight.channels)
        _evaluate_filters(weight, panel, (first, end), filters, scratch)
        inputs = Left(packed + block * PLANES * step, step, at_once, 1)
        wanted = _memory_of(weight, panel, end, at_once)
        multiply_planes((count, end - first, width), inputs, filters, products, block > 0, wanted)
    checks[panel] = lane_sum(_interpolate(products, (0, count), panel, out))


_convolve_panels = Kernel(_convolve_panel, in_order=True)


@jitable
def _interpolate_filters(
    totals: Panels, shape: tuple[int, int], out: Floats, channels: int, taps_at: Floats
) -> Vector:
    """Write a block of the weight's gradient, and return zeros if it is finite."""
    taps, check = new_table(), splat(0)
    tiles.fill_taps(taps, False)
    for f in range(shape[0]):
        for c in range(0, shape[1], LANES):
            planes = totals.start + (f * PANEL_WIDTH + c)
            check += tiles.interpolate_filter(taps_at, taps, LANES, planes, totals.step, 0)
            target = out + (f * channels + c) * _FILTER_SIZE
            for tap in range(0, _FILTER_SIZE, LANES):
                rows = _FILTER_SIZE - tap
                transpose_block(
                    taps_at, taps + tap, rows, shape[1] - c, target + tap, _FILTER_SIZE, rows
                )
    return check


class _Cut(NamedTuple):
    """How many tiles and filters a task takes, and how many of each it evaluates at a time."""

    tiles: int
    filters: int
    tiles_at_once: int
    filters_at_once: int


@Kernel
def _correlate(
    task: int,
    scratch: Floats,
    cut: _Cut,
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
    part, down = divmod(rest, ceil_div(filters, cut.filters))
    start, stop = span(part, cut.tiles, _tile_count(tiling))
    top, bottom = span(down, cut.filters, filters)
    left, right = span(across, PANEL_WIDTH, channels)
    pitch, sum_step = whole_lines(cut.filters_at_once), plane_step(cut.filters_at_once, PANEL_WIDTH)
    factors = Left(scratch + TABLE_SIZE, plane_step(cut.tiles_at_once, pitch), 1, pitch)
    inputs = Panels(
        factors.start + PLANES * factors.step, plane_step(cut.tiles_at_once, PANEL_WIDTH)
    )
    pixels, check, first = new_table(), splat(0), start
    while first < stop:
        end = min(first + cut.tiles_at_once, stop)
        for tile in range(first, end):
            planes = Panels(inputs.start + (tile - first) * PANEL_WIDTH, inputs.step)
            _evaluate_tile(images + left, tiling, tile, right - left, planes)
        for block in range(ceil_div(bottom - top, cut.filters_at_once)):
            upper = top + block * cut.filters_at_once
            height = min(bottom - upper, cut.filters_at_once)
            for tile in range(first, end):
                fill_pixels(pixels, grad_tiling, tile, OUTPUTS)
                for f in range(0, height, LANES):
                    at = factors.start + ((tile - first) * pitch + f)
                    tiles.evaluate_grad(grads + upper + f, pixels, height - f, at, factors.step)
            # Sums that are complete at once can all use the same memory.
            place = block if cut.tiles > cut.tiles_at_once else 0
            totals = Panels(inputs.start + PLANES * (inputs.step + place * sum_step), sum_step)
            shape = height, end - first, right - left
            multiply_planes(shape, factors, inputs, totals, first > start, one_ahead(inputs))
            if end == stop:
                target = out + ((part * filters + upper) * channels + left) * _FILTER_SIZE
                check += _interpolate_filters(totals, shape[::2], target, channels, scratch)
        first = end
    checks[task] = lane_sum(check)


def _tiles_in(out_shape: Shape) -> int:
    return out_shape[0] * ceil_div(out_shape[1], OUTPUTS) * ceil_div(out_shape[2], OUTPUTS)


def pays(out_shape: Shape, channels: int, window: Window, groups: int) -> bool:
    """Whether the method applies, and saves more than its transforms cost."""
    if (window.size, window.stride, window.dilation, groups) != ((TAPS, TAPS), (1, 1), (1, 1), 1):
        return False
    batch, height, width, filters = out_shape
    return (
        max(window.padding) < TAPS
        and min(channels, filters) >= _FEWEST_CHANNELS
        and channels <= TABLE_SIZE
        and _tiles_in(out_shape) >= _FEWEST_TILES
        and 2 * _tiles_in(out_shape) * PLANES <= batch * height * width * _FILTER_SIZE
    )


def pays_for_weight(out_shape: Shape, channels: int, window: Window, groups: int) -> bool:
    applies = pays(out_shape, channels, window, groups)
    return applies and _tiles_in(out_shape) >= _FEWEST_TILES_FOR_WEIGHT


def _tilings(shape: Shape, out_shape: Shape, padding: Shape) -> tuple[Tiling, Tiling]:
    """Where the tiles lie in the input and in the output."""
    grid = ceil_div(out_shape[1], OUTPUTS), ceil_div(out_shape[2], OUTPUTS)
    return Tiling._make(shape + grid + padding), Tiling._make(out_shape + grid + (0, 0))


def convolve(
    out: Array, images: Array, weight: Array, bias: Array | None, padding: Shape, backward: bool
) -> Array:
    """Fill `out`, and return the checks. Going `backward` transposes the convolution."""
    weight = contiguous(weight).swapaxes(0, 1) if backward else contiguous(weight)
    steps = [stride // weight.itemsize for stride in weight.strides[:2]]
    filters = _Weight._make([weight, *weight.shape[:2], *steps, backward])
    tiling, out_tiling = _tilings(images.shape, out.shape, padding)
    output = _Output(out, out_tiling, constant([0] * len(weight)) if bias is None else bias)
    has_few_tiles = _tile_count(tiling) <= min(_MOST_TILES_FIRST, len(weight))
    if has_few_tiles and ceil_div(len(weight), PANEL_WIDTH) >= get_num_threads():
        return _tiles_first(tiling, contiguous(images), filters, output)
    return _filters_first(tiling, contiguous(images), filters, output)


def _tiles_first(tiling: Tiling, images: Array, weight: _Weight, out: _Output) -> Array:
    count, at_once = _tile_count(tiling), even_block(weight.channels, _CHANNELS_AT_ONCE, LANES)
    blocks = ceil_div(weight.channels, at_once)
    packed = empty((blocks, PLANES, plane_step(count, at_once)))
    _all_tiles(*share(blocks * count, PLANES * at_once), at_once, tiling, images, packed)
    checks = empty((ceil_div(weight.filters, PANEL_WIDTH),))
    _convolve_panels(len(checks), at_once, packed, weight, out, checks)
    return checks


def _filters_first(tiling: Tiling, images: Array, weight: _Weight, out: _Output) -> Array:
    count, panels = _tile_count(tiling), ceil_div(weight.filters, PANEL_WIDTH)
    packed = empty((panels, PLANES, plane_step(weight.channels, PANEL_WIDTH)))
    items = panels * ceil_div(weight.channels, _CHANNELS_PER_ITEM)
    _all_filters(*share(items, packed.size // items), weight, packed)

    threads = get_num_threads()
    room = SCRATCH_FLOATS // (PLANES * (weight.channels + PANEL_WIDTH + LINE_FLOATS)) - 1
    runs = ceil_div(count, min(room, _TILES_PER_TASK) // TILE_ROWS * TILE_ROWS)
    if runs >= threads or panels < threads:  # Equal numbers of runs keep all threads busy.
        runs = ceil_div(runs, threads) * threads
    tiles_each = ceil_div(ceil_div(count, runs), TILE_ROWS) * TILE_ROWS
    runs = ceil_div(count, tiles_each)
    panels_each = ceil_div(panels, ceil_div(threads, runs))
    checks = empty((runs * ceil_div(panels, panels_each),))
    _convolve_tiles(len(checks), tiles_each, panels_each, tiling, images, packed, out, checks)
    return checks


def weight_grad(grads: Array, images: Array, padding: Shape) -> tuple[Array, Array]:
    """The gradient, and the checks."""
    tiling, grad_tiling = _tilings(images.shape, grads.shape, padding)
    count, filters, channels = _tile_count(tiling), grad_tiling.channels, tiling.channels
    filters_each = even_block(filters, _GRAD_FILTERS_PER_TASK)
    blocks = ceil_div(filters, filters_each) * ceil_div(channels, PANEL_WIDTH)
    parts = ceil_div(get_num_threads() * (_TASKS_PER_THREAD if count > 256 else 1), blocks)
    tiles_each = max(ceil_div(count, parts), min(count, 4 * _FEWEST_TILES_FOR_WEIGHT))
    parts = ceil_div(count, tiles_each)
    out, checks = empty((1, parts, filters * channels * _FILTER_SIZE)), empty((parts * blocks,))
    at_once = even_block(tiles_each, _GRAD_TILES_AT_ONCE), min(filters_each, _GRAD_FILTERS_AT_ONCE)
    cut = _Cut(tiles_each, filters_each, *at_once)
    _correlate(len(checks), cut, tiling, images, grad_tiling, grads, out, checks)
    total = out if parts == 1 else reduction.sum_rows(out)
    return total.reshape(filters, channels, TAPS, TAPS), checks
