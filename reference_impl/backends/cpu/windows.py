"""A convolution's three passes, each described as products over the arrays as they lie in memory.

Images here are (batch, *space, channels) with consecutive channels, and already padded. Each group
of channels is one matrix of the product's batch.
"""

from __future__ import annotations

import itertools
import math
import operator
from typing import NamedTuple

from reference_impl._core.strides import contiguous
from reference_impl.backends.cpu.layout import (
    Matrices,
    Product,
    axis,
    in_elements,
    line,
)
from reference_impl.backends.kernels import Shape, Window


class Slide(NamedTuple):
    """How the window moves along one dimension."""

    inputs: int
    outputs: int
    size: int
    stride: int
    padding: int
    dilation: int


def slides(space: Shape, out_space: Shape, window: Window) -> tuple[Slide, ...]:
    """The window's moves along three dimensions, of which leading ones may have a size of 1."""
    flat = [Slide(1, 1, 1, 1, 0, 1)] * (3 - len(space))
    return (*flat, *map(Slide, space, out_space, *window))


def _times(a: Shape, b: Shape) -> Shape:
    return tuple(map(operator.mul, a, b))


def _dot(a: Shape, b: Shape) -> int:
    return sum(_times(a, b))


def forward(
    out_shape: Shape,
    image_strides: Shape,
    weight_shape: Shape,
    weight_strides: Shape,
    window: Window,
    groups: int,
) -> Product:
    """(pixels x (input channel, tap)) @ ((input channel, tap) x output channel)."""
    image_step, *steps = in_elements(image_strides)[:-1]
    filter_step, *weight_steps = in_elements(weight_strides)
    pixels, filters, depth = out_shape[:-1], out_shape[-1] // groups, weight_shape[1:]
    patches = Matrices(
        axis(pixels, (image_step, *_times(tuple(steps), window.stride))),
        axis(depth, (1, *_times(tuple(steps), window.dilation))),
        batch_step=depth[0],
    )
    weights = Matrices(axis(depth, weight_steps), line(filters, filter_step), filters * filter_step)
    out = Matrices(line(math.prod(pixels), out_shape[-1]), line(filters, 1), filters)
    return Product(groups, patches, weights, out)


def weight_grad(
    grad_shape: Shape,
    image_strides: Shape,
    channels: int,
    window: Window,
    groups: int,
    taps_last: bool,
) -> Product:
    """(output channel x pixels) @ (pixels x (tap, input channel)), with `channels` to a group.

    With `taps_last`, the columns are (input channel, tap), as in the weight.
    """
    image_step, *steps = in_elements(image_strides)[:-1]
    pixels, filters = grad_shape[:-1], grad_shape[-1] // groups
    grads = Matrices(line(filters, 1), line(math.prod(pixels), grad_shape[-1]), filters)
    tap_steps = _times(tuple(steps), window.dilation)
    patches = Matrices(
        axis(pixels, (image_step, *_times(tuple(steps), window.stride))),
        axis((channels, *window.size), (1, *tap_steps))
        if taps_last
        else axis((*window.size, channels), (*tap_steps, 1)),
        batch_step=channels,
    )
    width = patches.columns.length
    out = Matrices(line(filters, width), line(width, 1), filters * width)
    return Product(groups, grads, patches, out)


class _Phase(NamedTuple):
    """Along one dimension, the inputs that leave the same remainder when divided by the stride.

    The same taps reach all of them, so no product is spent on the gaps that a stride leaves.
    """

    remainder: int
    inputs: int
    taps: int
    first_tap: int
    tap_step: int
    first_output: int
    """The output at which the first tap meets the first input."""
    output_step: int
    """How far that output moves from one tap to the next, which is backwards."""


def _phases(length: int, size: int, stride: int, padding: int, dilation: int) -> list[_Phase]:
    shared = math.gcd(stride, dilation)
    phases = []
    for remainder in range(min(stride, length)):
        reach = remainder + padding
        taps = [tap for tap in range(size) if (reach - tap * dilation) % stride == 0]
        first_tap = taps[0] if taps else 0
        phase = _Phase(
            remainder,
            inputs=len(range(remainder, length, stride)),
            taps=len(taps),
            first_tap=first_tap,
            tap_step=stride // shared,
            first_output=(reach - first_tap * dilation) // stride,
            output_step=-dilation // shared,
        )
        phases.append(phase)
    return phases


def grad_padding(space: Shape, grad_space: Shape, window: Window) -> tuple[Shape, Shape]:
    """The zeros that `input_grad` reads before and after the output's gradient."""
    before, after = [], []
    for outputs, dimension in zip(grad_space, zip(space, *window, strict=True), strict=True):
        phases = [phase for phase in _phases(*dimension) if phase.taps]
        lowest = [p.first_output + (p.taps - 1) * p.output_step for p in phases]
        before.append(-min([0, *lowest]))
        after.append(max([0, *(p.first_output + p.inputs - outputs for p in phases)]))
    return tuple(before), tuple(after)


def input_grad(
    out_shape: Shape,
    grad_strides: Shape,
    before: Shape,
    weight_shape: Shape,
    weight_strides: Shape,
    window: Window,
    groups: int,
) -> list[Product]:
    """By phase: (pixels x (output channel, tap)) @ ((output channel, tap) x input channel)."""
    batch, *space, _ = out_shape
    filters, channels = weight_shape[0] // groups, weight_shape[1]
    grad_steps, out_steps = in_elements(grad_strides), contiguous(out_shape)
    weight_steps = in_elements(weight_strides)
    grad_space, out_space, weight_space = grad_steps[1:-1], out_steps[1:-1], weight_steps[2:]
    products = []
    for phases in itertools.product(*map(_phases, space, *window)):
        remainder, inputs, taps, first_tap, tap_step, first_output, output_step = zip(
            *phases, strict=True
        )
        grads = Matrices(
            axis((batch, *inputs), grad_steps[:-1]),
            axis((filters, *taps), (1, *_times(grad_space, output_step))),
            batch_step=filters,
            start=_dot(grad_space, before) + _dot(grad_space, first_output),
        )
        weights = Matrices(
            axis((filters, *taps), (weight_steps[0], *_times(weight_space, tap_step))),
            line(channels, weight_steps[1]),
            batch_step=filters * weight_steps[0],
            start=_dot(weight_space, first_tap),
        )
        out = Matrices(
            axis((batch, *inputs), (out_steps[0], *_times(out_space, window.stride))),
            line(channels, 1),
            batch_step=channels,
            start=_dot(out_space, remainder),
        )
        products.append(Product(groups, grads, weights, out))
    return products
