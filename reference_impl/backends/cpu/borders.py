"""A convolution's input gradient, without the zeros that the fast methods pad with.

Those zeros would turn an infinite weight into NaN, in pixels that the weight does not reach. This
is far slower, so it runs only once a fast method has given something that is not finite.
"""

from __future__ import annotations

import math
from typing import NamedTuple

from reference_impl.backends.cpu import layout
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import Kernel, share, span
from reference_impl.backends.cpu.layout import Axis, fill_offsets
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import lane_sum, load, splat, store
from reference_impl.backends.cpu.windows import Slide, slides
from reference_impl.backends.kernels import Array, Shape, Window


class _Channels(NamedTuple):
    groups: int
    inputs: int
    outputs: int


@Kernel
def _check(
    task: int, _: Floats, pixels: Axis, channels: int, images: Floats, checks: Floats
) -> None:
    offset, zeros_if_finite = new_table(), splat(0)
    for pixel in range(pixels.length):
        fill_offsets(offset, pixels, pixel, 1)
        for c in range(0, channels, LANES):
            zeros_if_finite += load(images + (offset[0] + c), channels - c) * 0
    checks[0] = lane_sum(zeros_if_finite)


def check_weight(weight: Array) -> Array:
    """Zero if the weight is finite."""
    checks = empty((1,))
    _check(1, layout.line(1, 0), weight.size, contiguous(weight), checks)
    return checks


def check_phases(out: Array, stride: Shape) -> Array:
    """Zero if the first pixel of each phase is finite. A weight shows in all of its phase."""
    corner, checks = out[(0, *map(slice, stride))], empty((1,))
    pixels = layout.axis(corner.shape[:-1], layout.in_elements(corner.strides[:-1]))
    _check(1, pixels, out.shape[-1], out, checks)
    return checks


@jitable
def _output_met(volume: tuple[Slide, Slide, Slide], pixel: int, tap: int) -> int:
    """The output pixel in which this tap meets this input pixel, or -1 if there is none."""
    found, step = 0, 1
    for slide in volume[::-1]:
        pixel, position = divmod(pixel, slide.inputs)
        tap, offset = divmod(tap, slide.size)
        output, rest = divmod(position + slide.padding - offset * slide.dilation, slide.stride)
        if rest or not 0 <= output < slide.outputs:
            return -1
        found += output * step
        step *= slide.outputs
    return found + pixel * step


@Kernel
def _gather(
    task: int,
    _: Floats,
    each: int,
    pixels: int,
    volume: tuple[Slide, Slide, Slide],
    channels: _Channels,
    grads: Floats,
    weight: Floats,
    bias: Floats,
    out: Floats,
) -> None:
    groups, inputs, outputs = channels
    taps = volume[0].size * volume[1].size * volume[2].size
    start, stop = span(task, each, pixels)
    for pixel in range(start, stop):
        row = out + pixel * groups * inputs
        for c in range(0, groups * inputs, LANES):
            store(row + c, load(bias + c, groups * inputs - c), groups * inputs - c)
        for tap in range(taps):
            output = _output_met(volume, pixel, tap)
            for group in range(groups if output >= 0 else 0):
                for c in range(0, inputs, LANES):
                    total = splat(0)
                    for f in range(group * outputs, (group + 1) * outputs):
                        factors = load(weight + ((f * taps + tap) * inputs + c), inputs - c)
                        total += factors * grads[output * groups * outputs + f]
                    target = row + (group * inputs + c)
                    store(target, load(target, inputs - c) + total, inputs - c)


def input_grad(
    out: Array, grads: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> None:
    """Fill the contiguous `out`. It and `grads` have their channels last."""
    pixels, volume = math.prod(out.shape[:-1]), slides(out.shape[1:-1], grads.shape[1:-1], window)
    channels = _Channels(groups, weight.shape[1], len(weight) // groups)
    bias = constant([0] * out.shape[-1]) if bias is None else bias
    arrays = contiguous(grads), contiguous(layout.channels_last(weight)), bias, out
    _gather(*share(pixels, out.shape[-1]), pixels, volume, channels, *arrays)
