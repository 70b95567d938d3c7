"""Convolutions: choose a method, and bring the arrays into the layout that it reads.

Results have their channels last in memory, so that the next layer finds them ready.
"""

from __future__ import annotations

from reference_impl.backends.cpu import borders, gemm, narrow, windows, winograd
from reference_impl.backends.cpu.copying import contiguous, copy, padded
from reference_impl.backends.cpu.layout import channels_first, channels_last
from reference_impl.backends.cpu.planning import empty, only_if_any
from reference_impl.backends.kernels import Array, Shape, Window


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
    if narrow.pays(images.shape[-1], len(weight), window, groups):
        narrow.forward(out, contiguous(images), weight, bias, window, groups)
        return
    images, weight = padded(images, window.padding, window.padding), contiguous(weight)
    product = windows.forward(
        out.shape, images.strides, weight.shape, weight.strides, window, groups
    )
    gemm.multiply_into(out, product, images, weight, bias)


def transposed(
    input: Array, weight: Array, bias: Array | None, shape: Shape, window: Window, groups: int
) -> Array:
    batch, channels, *space = shape
    grads, out = channels_last(input), empty((batch, *space, channels))
    bias = None if bias is None else contiguous(bias)
    before, after = windows.grad_padding(shape[2:], input.shape[2:], window)
    if winograd.pays(out.shape, len(weight), window, groups):
        checks = winograd.convolve(out, grads, weight, bias, before, True)
    elif narrow.pays(len(weight), channels, window, groups):
        narrow.input_grad(out, contiguous(grads), weight, bias, window, groups)
        checks = borders.check_weight(weight)
    else:
        _multiply_phases(out, padded(grads, before, after), before, weight, bias, window, groups)
        if not any(before + after):
            return channels_first(out)
        checks = borders.check_phases(out, window.stride)
    with only_if_any(checks):
        borders.input_grad(out, grads, weight, bias, window, groups)
    return channels_first(out)


def _multiply_phases(
    out: Array,
    grads: Array,
    before: Shape,
    weight: Array,
    bias: Array | None,
    window: Window,
    groups: int,
) -> None:
    if max(window.stride) > 1:  # Each phase skips some taps, so they would be slow to pack.
        weight = channels_first(contiguous(channels_last(weight)))
    else:
        weight = contiguous(weight)
    for product in windows.input_grad(
        out.shape, grads.strides, before, weight.shape, weight.strides, window, groups
    ):
        gemm.multiply_into(out, product, grads, weight, bias)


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
    if narrow.pays(images.shape[-1], filters, window, groups, for_weight=True):
        return narrow.weight_grad(grads, contiguous(images), window, groups)
    images = padded(images, window.padding, window.padding)
    # Columns in the weight's order are slow to pack, but with few pixels that beats reordering it.
    taps_last = grads.size // filters * 2 < filters // groups
    product = windows.weight_grad(grads.shape, images.strides, channels, window, groups, taps_last)
    if taps_last:
        return gemm.multiply((filters, channels, *window.size), product, grads, images)
    if groups == 1 and gemm.prefers_transposed(product):
        shape = product.out.columns.length, filters
        result = gemm.multiply(shape, gemm.transposed(product), images, grads)
        return channels_first(result.T.reshape(filters, *window.size, channels))
    return channels_first(gemm.multiply((filters, *window.size, channels), product, grads, images))
