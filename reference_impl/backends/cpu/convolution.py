"""Convolutions: choose a method, and bring the arrays into the layout that it reads.

Results have their channels last in memory, so that the next layer finds them ready.
"""

from __future__ import annotations

import math

from reference_impl.backends.cpu import borders, depthwise, gemm, windows, winograd
from reference_impl.backends.cpu.copying import contiguous, copy, padded
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.planning import empty, only_if_any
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
    if winograd.pays(out.shape, input.shape[1], window, groups):
        with only_if_any(winograd.convolve(out, images, weight, bias, window.padding, False)):
            _direct_forward(out, images, weight, bias, window, groups)
    else:
        _direct_forward(out, images, weight, bias, window, groups)
    return channels_first(out)


def _direct_forward(
    out: Array, images: Array, weight: Array, bias: Array | None, window: Window, groups: int
) -> None:
    thin = _is_depthwise(images.shape[-1], len(weight), window, groups)
    weight = _filters_last(weight) if thin else contiguous(weight)
    images = padded(images, window.padding, window.padding)
    product = windows.forward(
        out.shape, images.strides, weight.shape, weight.strides, window, groups
    )
    (depthwise.multiply_into if thin else gemm.multiply_into)(out, product, images, weight, bias)


def input_grad(
    grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
) -> Array:
    batch, channels, *space = input_shape
    grads, out = channels_last(grad), empty((batch, *space, channels))
    before, after = windows.grad_padding(input_shape[2:], grad.shape[2:], window)
    if winograd.pays(out.shape, len(weight), window, groups):
        checks = winograd.convolve(out, grads, weight, None, before, True)
    else:
        _direct_input_grad(out, padded(grads, before, after), before, weight, window, groups)
        if not any(before + after):
            return channels_first(out)
        checks = borders.check_phases(out, window.stride)
    with only_if_any(checks):
        borders.input_grad(out, grads, weight, window, groups)
    return channels_first(out)


def _direct_input_grad(
    out: Array, grads: Array, before: Shape, weight: Array, window: Window, groups: int
) -> None:
    thin = _is_depthwise(out.shape[-1], len(weight), window, groups)
    if thin:
        weight = _filters_last(weight)
    elif max(window.stride) > 1:  # Each phase skips some taps, so they would be slow to pack.
        weight = channels_first(contiguous(channels_last(weight)))
    else:
        weight = contiguous(weight)
    for product in windows.input_grad(
        out.shape, grads.strides, before, weight.shape, weight.strides, window, groups
    ):
        (depthwise.multiply_into if thin else gemm.multiply_into)(out, product, grads, weight)


def weight_grad(grad: Array, input: Array, window: Window, groups: int) -> Array:
    grads, images = contiguous(channels_last(grad)), channels_last(input)
    if not winograd.pays_for_weight(grads.shape, input.shape[1], window, groups):
        return contiguous(_direct_weight_grad(grads, images, window, groups))
    result, checks = winograd.weight_grad(grads, contiguous(images), window.padding)
    with only_if_any(checks):
        return copy(_direct_weight_grad(grads, images, window, groups), result)


def _direct_weight_grad(grads: Array, images: Array, window: Window, groups: int) -> Array:
    """The gradient, in whichever order of dimensions is the fastest to compute."""
    filters, channels = grads.shape[-1], images.shape[-1] // groups
    thin = _is_depthwise(images.shape[-1], filters, window, groups)
    images = padded(images, window.padding, window.padding)
    # Columns in the weight's order are slow to pack, but with few pixels that beats reordering it.
    taps_last = grads.size // filters * 2 < filters // groups
    product = windows.weight_grad(grads.shape, images.strides, channels, window, groups, taps_last)
    if thin:
        result = depthwise.weight_grad(product, grads, images)
        return channels_first(result.T.reshape(filters, *window.size, 1))
    if taps_last:
        return gemm.multiply((filters, channels, *window.size), product, grads, images)
    if groups == 1 and gemm.prefers_transposed(product):
        shape = product.out.columns.length, filters
        result = gemm.multiply(shape, gemm.transposed(product), images, grads)
        return channels_first(result.T.reshape(filters, *window.size, channels))
    return channels_first(gemm.multiply((filters, *window.size, channels), product, grads, images))
