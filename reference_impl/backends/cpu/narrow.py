"""Convolutions whose groups have few channels, which would leave the microkernel's tile idle.

The output's channels are cut into blocks of one vector. A block holds several whole groups if they
fit, as in a depthwise convolution, and otherwise a part of one. Images are contiguous, (batch,
*space, channels), and are read in place. The input's gradient is a convolution too, with mirrored
filters, over a gradient whose pixels are spread out by the stride.
"""

from __future__ import annotations

import functools
import math
from typing import NamedTuple

import numpy as np

from reference_impl._core.strides import contiguous
from reference_impl.backends.cpu import reduction, strips
from reference_impl.backends.cpu.launch import Kernel, ceil_div, even_block, share, span
from reference_impl.backends.cpu.layout import in_elements
from reference_impl.backends.cpu.microkernel import PANEL_WIDTH
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import (
    LINE_FLOATS,
    TABLE_SIZE,
    Floats,
    Ints,
    address_of,
    as_ints,
    new_table,
    prefetch,
)
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, splat, store
from reference_impl.backends.cpu.strips import Form
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.windows import Slide, slides
from reference_impl.backends.kernels import Array, Shape, Window

_INDEX = np.dtype(np.int64)
_PADDING, _BETWEEN = -1, -2  # In place of a pixel: outside the image, or in a gap of a spread one.
_COMPILED_TAPS, _COMPILED_STRIDES = (3, 5, 7), (1, 2)
_FEWEST_GROUPS_TO_SHUFFLE = 4
_MOST_WEIGHTS = 1 << 19  # Every strip goes through all of them.
_STRIPS_PER_SUM = 512  # Longer sums of the weight's gradient would lose accuracy.
_FLOATS_AHEAD = 1024


class _Walk(NamedTuple):
    """How strips of `pixels` pixels cover the output, and what they read."""

    volume: tuple[Slide, Slide, Slide]
    spreads: tuple[int, int, int]
    skips_padding: bool
    pixels: int
    strips: int
    inputs: int
    outputs: int
    blocks: Ints
    """For each: its first input channel, how many it reads, and the same for its output."""
    block_count: int
    row_weights: int
    block_weights: int
    zeros: Floats
    floats_per_strip: int
    floats_ahead: int


@jitable
def _source(slide: Slide, spread: int, position: int) -> int:
    """The source's pixel at this position of the padded and spread dimension."""
    position -= slide.padding
    if spread > 1:
        position, rest = divmod(position, spread)
        if rest:
            return _BETWEEN
    return position if 0 <= position < slide.inputs else _PADDING


@jitable
def _list_lines(walk: _Walk, line: int, starts: Ints, taps: Ints) -> int:
    """The first pixels of the source's lines that an output line reads, and through which taps."""
    deep, down, across = walk.volume
    rest, y = divmod(line, down.outputs)
    image, z = divmod(rest, deep.outputs)
    count = 0
    for i in range(deep.size):
        plane = _source(deep, walk.spreads[0], z * deep.stride + i * deep.dilation)
        for j in range(down.size):
            row = _source(down, walk.spreads[1], y * down.stride + j * down.dilation)
            start = ((image * deep.inputs + plane) * down.inputs + row) * across.inputs
            worst = min(plane, row)
            starts[count], taps[count] = start if worst >= 0 else _PADDING, i * down.size + j
            count += worst >= 0 or (worst == _PADDING and not walk.skips_padding)
    return count


@jitable
def _prefetch_share(start: Floats, floats: int, part: int) -> None:
    """A strip reads too many streams for the hardware, but on the whole it moves straight on."""
    for offset in range(0, floats, LINE_FLOATS):
        prefetch(start + (part * floats + offset))


@functools.cache
def _kernel(form: Form, for_weights: bool) -> Kernel:
    run_strip = strips.loop(form, for_weights)
    reads, taps_at_once, phase = form.reads, form.taps, form.phase

    @jitable
    def fill_table(
        table: Ints, walk: _Walk, source: Floats, left: int, lines: tuple[Ints, Ints, int]
    ) -> int:
        """Give the strip a row for each line and each run of taps, and return how many."""
        starts, taps, count = lines
        across, spread, columns = walk.volume[2], walk.spreads[2], new_table()
        step, runs = across.stride if taps_at_once == 1 else spread, across.size // taps_at_once
        for run in range(runs):
            first = left * across.stride + run * across.dilation - phase
            for read in range(reads):
                columns[read] = _source(across, spread, first + read * step) * walk.inputs
            for line in range(count):
                row = table + (run * count + line) * (reads + 1)
                start = starts[line] * walk.inputs
                for read in range(reads):
                    is_inside = (start | columns[read]) >= 0
                    pixel = source + (start + columns[read]) if is_inside else walk.zeros
                    row[read] = address_of(pixel)
                row[reads] = (taps[line] * runs + run) * walk.row_weights
        return runs * count

    def convolve(
        task: int,
        scratch: Floats,
        each: int,
        walk: _Walk,
        source: Floats,
        weights: Floats,
        out: Floats,
        bias: Floats,
        has_bias: bool,
    ) -> None:
        """For the weights, `out` is the gradient to read, and each task sums into its own part."""
        if for_weights:
            weights = weights + task * walk.block_count * walk.block_weights
            for offset in range(0, walk.block_count * walk.block_weights, LANES):
                store(weights + offset, 0, LANES)
        table, starts, taps = as_ints(scratch), new_table(), new_table()
        width = walk.volume[2].outputs
        per_line = ceil_div(width, walk.pixels)
        read_share = ceil_div(walk.floats_per_strip, walk.block_count)
        out_share = ceil_div(walk.pixels * walk.outputs, walk.block_count)
        start, stop = span(task, each, walk.strips)
        for line in range(start // per_line, ceil_div(stop, per_line)):
            lines = starts, taps, _list_lines(walk, line, starts, taps)
            for strip in range(max(start, line * per_line), min(stop, (line + 1) * per_line)):
                left, right = span(strip - line * per_line, walk.pixels, width)
                rows = fill_table(table, walk, source, left, lines)
                target = out + (line * width + left) * walk.outputs
                next_read = source + (strip * walk.floats_per_strip + walk.floats_ahead)
                next_out = target + (walk.pixels * walk.outputs + _FLOATS_AHEAD)
                for block in range(walk.block_count):
                    _prefetch_share(next_read, read_share, block)
                    _prefetch_share(next_out, out_share, block)
                    extent = walk.blocks + 4 * block
                    first, count = extent[2], extent[3]
                    run_strip(
                        right - left,
                        table,
                        rows,
                        extent[0],
                        extent[1],
                        weights + block * walk.block_weights,
                        target + first,
                        walk.outputs,
                        count,
                        load(bias + first, count) if has_bias else splat(0),
                    )

    return Kernel(convolve, variant="." + ".".join(map(str, (*form, for_weights))))


@Kernel
def _gather(
    task: int, _: Floats, each: int, count: int, source: Floats, offsets: Ints, out: Floats
) -> None:
    start, stop = span(task, each, count)
    for index in range(start, stop):
        out[index] = source[offsets[index]]


def _gathered(source: Array, offsets: Array) -> Array:
    out = empty(offsets.shape)
    table = constant(offsets.ravel(), _INDEX)
    _gather(*share(out.size, 1), out.size, source, table, out)
    return out


def _shares_vectors(inputs: int, outputs: int, groups: int) -> bool:
    """Whether several groups, of so many channels each, go into one vector."""
    widest = max(inputs, outputs)
    return 2 * widest <= LANES and groups >= (2 if widest == 1 else _FEWEST_GROUPS_TO_SHUFFLE)


def _has_own_loop(size: int, stride: int, dilation: int) -> bool:
    """Whether a loop is compiled for this last dimension. Other loops take one tap at a time."""
    return size in _COMPILED_TAPS and stride in _COMPILED_STRIDES and dilation == 1


def pays(inputs: int, outputs: int, window: Window, groups: int, for_weight: bool = False) -> bool:
    """Whether this beats `gemm`, for so many channels in all."""
    inputs, outputs, taps = inputs // groups, outputs // groups, math.prod(window.size)
    if taps >= TABLE_SIZE:
        return False
    if _shares_vectors(inputs, outputs, groups):
        return True
    if groups * outputs * inputs * taps > _MOST_WEIGHTS:
        return False
    is_narrow = min(outputs, inputs * taps) < PANEL_WIDTH if for_weight else outputs <= 2 * LANES
    return is_narrow and _has_own_loop(window.size[-1], window.stride[-1], window.dilation[-1])


class _Layer:
    """One pass of a convolution, from a source to an output of these shapes."""

    def __init__(
        self, source: Shape, out: Shape, window: Window, groups: int, spreads: Shape = ()
    ) -> None:
        self.source, self.out, self.groups = source, out, groups
        self.volume = slides(source[1:-1], out[1:-1], window)
        self.spreads, self.is_transposed = (1,) * (3 - len(spreads)) + spreads, bool(spreads)
        self.inputs, self.outputs = source[-1] // groups, out[-1] // groups
        across, spread = self.volume[-1], self.spreads[-1]
        has_own = _has_own_loop(across.size, across.stride * spread, across.dilation)
        moves = (across.size, across.stride, spread, -across.padding % spread)
        is_shared = _shares_vectors(self.inputs, self.outputs, groups)
        self.form = Form(
            *(moves if has_own else (1, 1, 1, 0)),
            *((self.inputs, self.outputs) if is_shared else (0, 0)),
        )
        self.blocks = np.array(self._shared_blocks() if is_shared else self._split_blocks())

    def _shared_blocks(self) -> list[Shape]:
        at_once = LANES // max(self.inputs, self.outputs)
        runs = [(at, min(at_once, self.groups - at)) for at in range(0, self.groups, at_once)]
        return [
            tuple(n * size for size in (self.inputs, self.outputs) for n in run) for run in runs
        ]

    def _split_blocks(self) -> list[Shape]:
        inputs, outputs = self.inputs, self.outputs
        return [
            (group * inputs, inputs, group * outputs + first, min(LANES, outputs - first))
            for group in range(self.groups)
            for first in range(0, outputs, LANES)
        ]

    def packed(self, filters: Array) -> Array:
        """Values for (output, input, *taps) as the loop reads its weights. Idle lanes repeat."""
        first, count = self.blocks[:, 2:3], self.blocks[:, 3:]
        by_lane = filters[first + np.minimum(np.arange(LANES), count - 1)]
        by_row = by_lane.reshape(len(first), LANES, self.inputs, -1, self.form.taps)
        return by_row.transpose(0, 3, 2, 4, 1)

    def walk(self) -> _Walk:
        across = self.volume[-1]
        pixels = even_block(across.outputs, self.form.most_pixels, self.form.spread)
        count = math.prod(self.out[:-2]) * ceil_div(across.outputs, pixels)
        reaches = [
            ceil_div((slide.size - 1) * slide.dilation - slide.padding, spread)
            for slide, spread in zip(self.volume, self.spreads, strict=True)
        ]
        steps = contiguous((*[slide.inputs for slide in self.volume], self.source[-1]))
        per_strip = math.prod(self.source) // count
        return _Walk(
            self.volume,  # type: ignore[arg-type]
            self.spreads,  # type: ignore[arg-type]
            self.is_transposed,
            pixels,
            count,
            self.source[-1],
            self.out[-1],
            constant(self.blocks, _INDEX),
            len(self.blocks),
            self.inputs * self.form.taps * LANES,
            self.inputs * math.prod(slide.size for slide in self.volume) * LANES,
            constant(np.zeros(self.source[-1])),
            per_strip,
            int(np.dot(reaches, steps[:-1])) + per_strip + _FLOATS_AHEAD,
        )

    def convolve(
        self, out: Array, source: Array, weight: Array, offsets: Array, bias: Array | None
    ) -> None:
        """`offsets` says where in `weight` each (output, input, *taps) lies."""
        walk, weights = self.walk(), _gathered(weight, self.packed(offsets))
        tasks, each = share(walk.strips, walk.pixels * walk.outputs * self.inputs * 2)
        _kernel(self.form, False)(tasks, each, walk, source, weights, out, bias, bias is not None)


def _offsets(array: Array) -> Array:
    return np.tensordot(in_elements(array.strides), np.indices(array.shape), 1)


def forward(
    out: Array, images: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> None:
    layer = _Layer(images.shape, out.shape, window, groups)
    layer.convolve(out, images, weight, _offsets(weight), bias)


def input_grad(
    out: Array, grads: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> None:
    padding = [gap * (size - 1) - pad for size, _, pad, gap in zip(*window, strict=True)]
    mirrored = window._replace(stride=(1,) * len(padding), padding=tuple(padding))
    offsets = _offsets(weight).reshape(groups, len(weight) // groups, weight.shape[1], -1)
    offsets = offsets.swapaxes(1, 2)[..., ::-1].reshape(out.shape[-1], len(weight) // groups, -1)
    layer = _Layer(grads.shape, out.shape, mirrored, groups, window.stride)
    layer.convolve(out, grads, weight, offsets, bias)


def weight_grad(grads: Array, images: Array, window: Window, groups: int) -> Array:
    layer = _Layer(images.shape, grads.shape, window, groups)
    walk, threads = layer.walk(), get_num_threads()
    each = ceil_div(walk.strips, ceil_div(walk.strips, _STRIPS_PER_SUM * threads) * threads)
    parts = empty((1, ceil_div(walk.strips, each), walk.block_count * walk.block_weights))
    _kernel(layer.form, True)(parts.shape[1], each, walk, images, parts, grads, None, False)
    shape = walk.outputs, layer.inputs, *window.size
    places = layer.packed(np.arange(math.prod(shape)).reshape(shape))
    # An idle lane comes after the one that it repeats.
    _, first_places = np.unique(places, return_index=True)
    return _gathered(reduction.sum_rows(parts), first_places.reshape(shape))
