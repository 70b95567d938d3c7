"""Convolutions: choose a method, and bring the arrays into the layout that it reads.

Results have their channels last in memory, so that the next layer finds them ready.
"""

from __future__ import annotations

import math

import numpy as np

from reference_impl.backends.cpu import depthwise, gemm, windows, winograd
from reference_impl.backends.cpu.copying import contiguous, padded
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.kernels import Array, Shape, Window


def _is_depthwise(inputs: int, outputs: int, window: Window, groups: int) -> bool:
    return 1 < groups == inputs == outputs and math.prod(window.size) <= depthwise.MOST_TAPS


def _filters_last(weight: Array) -> Array:
    """The same weight, with its first dimension consecutive in memory."""
    return contiguous(weight.T).T


def forward(input: Array, weight: Array, bias: Array | None, window: Window, groups: int) -> Array:
    images = channels_last(input)
    out = empty((len(input), *window.positions(input.shape[2:]), len(weight)))
    bias = None if bias is None else contiguous(bias)
    if winograd.pays(out.shape, input.shape[1], window, groups) and winograd.convolve(
        out, images, weight, bias, window.padding, backward=False
    ):
        return channels_first(out)

    thin = _is_depthwise(input.shape[1], len(weight), window, groups)
    weight = _filters_last(weight) if thin else contiguous(weight)
    images = padded(images, window.padding, window.padding)
    product = windows.forward(
        out.shape, images.strides, weight.shape, weight.strides, window, groups
    )
    (depthwise.multiply_into if thin else gemm.multiply_into)(out, product, images, weight, bias)
    return channels_first(out)


def input_grad(
    grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
) -> Array | None:
    batch, channels, *space = input_shape
    grads = channels_last(grad)
    out = empty((batch, *space, channels))
    before, after = windows.grad_padding(input_shape[2:], grad.shape[2:], window)
    if winograd.pays(out.shape, len(weight), window, groups) and winograd.convolve(
        out, grads, weight, None, before, backward=True
    ):
        return channels_first(out)

    thin = _is_depthwise(channels, len(weight), window, groups)
    if thin:
        weight = _filters_last(weight)
    elif max(window.stride) > 1:  # Each phase skips some taps, so they would be slow to pack.
        weight = channels_first(contiguous(channels_last(weight)))
    else:
        weight = contiguous(weight)
    grads = padded(grads, before, after)
    for product in windows.input_grad(
        out.shape, grads.strides, before, weight.shape, weight.strides, window, groups
    ):
        (depthwise.multiply_into if thin else gemm.multiply_into)(out, product, grads, weight)

    # The padding is ours alone, and must not turn an infinite weight into NaN. Such a weight would
    # show in every pixel of its phase, so the first pixel of each is enough to look at.
    if any(before + after) and not np.isfinite(out[(0, *map(slice, window.stride))]).all():
        return None
    return channels_first(out)


def weight_grad(grad: Array, input: Array, window: Window, groups: int) -> Array:
    grads, images = contiguous(channels_last(grad)), channels_last(input)
    filters, channels = grad.shape[1], input.shape[1] // groups
    if winograd.pays(grads.shape, channels, window, groups):
        result = winograd.weight_grad(grads, contiguous(images), window.padding)
        if result is not None:
            return result

    images = padded(images, window.padding, window.padding)
    # Columns in the weight's order are slow to pack, but with few pixels that beats reordering it.
    taps_last = grads.size // filters * 2 < filters // groups
    product = windows.weight_grad(grads.shape, images.strides, channels, window, groups, taps_last)
    if _is_depthwise(input.shape[1], filters, window, groups):
        result = depthwise.weight_grad(product, grads, images)
        return contiguous(result.T).reshape(filters, 1, *window.size)
    if taps_last:
        return gemm.multiply((filters, channels, *window.size), product, grads, images)
    result = gemm.multiply((filters, *window.size, channels), product, grads, images)
    return contiguous(channels_first(result))
