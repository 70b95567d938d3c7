"""Convolutions with one channel to a group, whose products are too thin for the microkernel.

These take the same descriptions as `gemm`, but put neighbouring groups in a vector's lanes. So each
operand's groups must be consecutive in memory.
"""

from __future__ import annotations

from reference_impl.backends.cpu import reduction
from reference_impl.backends.cpu.launch import Kernel, ceil_div, share, span
from reference_impl.backends.cpu.layout import Product, fill_offsets
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import TABLE_SIZE, Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.simd import load, splat, store
from reference_impl.backends.kernels import Array

MOST_TAPS = TABLE_SIZE
_PIXELS_AT_ONCE = 64


@Kernel
def _convolve(
    task: int,
    _: Floats,
    each: int,
    product: Product,
    images: Floats,
    weights: Floats,
    out: Floats,
    bias: Floats,
    has_bias: bool,
) -> None:
    channels, taps = product.batch, product.right.rows.length
    images, weights = images + product.left.start, weights + product.right.start
    out = out + product.out.start
    image_taps, weight_taps, pixels, out_pixels = new_table(), new_table(), new_table(), new_table()
    fill_offsets(image_taps, product.left.columns, 0, taps)
    fill_offsets(weight_taps, product.right.rows, 0, taps)
    start, stop = span(task, each, product.out.rows.length)
    for first in range(start, stop, _PIXELS_AT_ONCE):
        length = min(stop - first, _PIXELS_AT_ONCE)
        fill_offsets(pixels, product.left.rows, first, length)
        fill_offsets(out_pixels, product.out.rows, first, length)
        # Four pixels share each load of a weight. At the end, the last one fills the spare places.
        for p in range(0, length, 4):
            q, r, s = min(p + 1, length - 1), min(p + 2, length - 1), min(p + 3, length - 1)
            at_p, at_q, at_r, at_s = pixels[p], pixels[q], pixels[r], pixels[s]
            for channel in range(0, channels, LANES):
                count = channels - channel
                a = b = c = d = load(bias + channel, count) if has_bias else splat(0)
                for tap in range(taps):
                    weight = load(weights + (weight_taps[tap] + channel), count)
                    source = images + (image_taps[tap] + channel)
                    a += weight * load(source + at_p, count)
                    b += weight * load(source + at_q, count)
                    c += weight * load(source + at_r, count)
                    d += weight * load(source + at_s, count)
                store(out + (out_pixels[p] + channel), a, count)
                store(out + (out_pixels[q] + channel), b, count)
                store(out + (out_pixels[r] + channel), c, count)
                store(out + (out_pixels[s] + channel), d, count)


@Kernel
def _correlate(
    task: int, _: Floats, each: int, product: Product, grad: Floats, images: Floats, out: Floats
) -> None:
    channels, taps = product.batch, product.right.columns.length
    out = out + task * taps * channels
    image_taps, pixels = new_table(), new_table()
    fill_offsets(image_taps, product.right.columns, 0, taps)
    start, stop = span(task, each, product.right.rows.length)
    for first in range(start, stop, _PIXELS_AT_ONCE):
        length = min(stop - first, _PIXELS_AT_ONCE)
        fill_offsets(pixels, product.right.rows, first, length)
        for channel in range(0, channels, LANES):
            count = channels - channel
            # Three taps share each load of a gradient, again with the last one as a filler.
            for t in range(0, taps, 3):
                u, v = min(t + 1, taps - 1), min(t + 2, taps - 1)
                at_t, at_u, at_v = image_taps[t], image_taps[u], image_taps[v]
                a = b = c = splat(0)
                for pixel in range(length):
                    factor = load(grad + ((first + pixel) * channels + channel), count)
                    source = images + (pixels[pixel] + channel)
                    a += factor * load(source + at_t, count)
                    b += factor * load(source + at_u, count)
                    c += factor * load(source + at_v, count)
                totals = out + channel
                if first > start:
                    a += load(totals + t * channels, count)
                    b += load(totals + u * channels, count)
                    c += load(totals + v * channels, count)
                store(totals + t * channels, a, count)
                store(totals + u * channels, b, count)
                store(totals + v * channels, c, count)


def multiply_into(
    out: Array, product: Product, images: Array, weights: Array, bias: Array | None = None
) -> None:
    tasks, each = share(product.out.rows.length, product.batch * 2)
    _convolve(tasks, each, product, images, weights, out, bias, bias is not None)


def weight_grad(product: Product, grad: Array, images: Array) -> Array:
    """The gradient as (taps, channels)."""
    pixels, taps = product.right.rows.length, product.right.columns.length
    each = max(share(pixels, product.batch * 2)[1], _PIXELS_AT_ONCE)
    parts = empty((1, ceil_div(pixels, each), taps * product.batch))
    _correlate(parts.shape[1], each, product, grad, images, parts)
    return reduction.sum_rows(parts).reshape(taps, product.batch)
