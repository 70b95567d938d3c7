"""Winograd's F(4x4, 3x3): a 3x3 convolution with a quarter of the multiplications.

Images are cut into overlapping 6x6 tiles. Tiles and filters are evaluated, as polynomials, at 6x6
points; there the convolution is one matrix product for each point; and interpolation gives 4x4
outputs. Images here are (batch, height, width, channels).

A NaN or an infinity would spread over its whole tile, so callers are told of any in the result, and
then convolve directly.
"""

from __future__ import annotations

import functools
from collections.abc import Iterator

from reference_impl.backends.cpu import gemm, tiles
from reference_impl.backends.cpu.copying import contiguous
from reference_impl.backends.cpu.launch import ceil_div
from reference_impl.backends.cpu.memory import empty
from reference_impl.backends.cpu.tiles import OUTPUTS, POINTS, TAPS, Tiling
from reference_impl.backends.kernels import Array, Shape, Window

_FEWEST_CHANNELS = 32
_FEWEST_TILES = 16
_CHUNK_FLOATS = 1 << 20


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
        and count >= _FEWEST_TILES
        and 2 * count * POINTS**2 <= batch * height * width * TAPS**2
    )


def _tiling(shape: Shape, out_shape: Shape, padding: Shape = (0, 0)) -> Tiling:
    """The tiles of an image that lie under the 4x4 tiles of the output."""
    down, across = ceil_div(out_shape[1], OUTPUTS), ceil_div(out_shape[2], OUTPUTS)
    return Tiling(shape[0], shape[1], shape[2], shape[3], down, across, padding[0], padding[1])


def _chunks(tiling: Tiling, filters: int) -> Iterator[range]:
    """Runs of tiles that stay in the cache between the stages, but outweigh the filters."""
    count = tiling.images * tiling.down * tiling.across
    most = max(_CHUNK_FLOATS // (POINTS**2 * (tiling.channels + filters)), tiling.channels, filters)
    each = ceil_div(count, max(count // most, 1))
    return (range(first, min(first + each, count)) for first in range(0, count, each))


@functools.lru_cache(maxsize=1024)
def _product(*arrays: tuple[Shape, Shape]) -> gemm.Product:
    return gemm.Product(POINTS**2, *[gemm.matrices(*array) for array in arrays])


def _multiply_into(out: Array, left: Array, right: Array, accumulate: bool = False) -> None:
    product = _product(*[(array.shape, array.strides) for array in (left, right, out)])
    gemm.multiply_into(out, product, left, right, accumulate=accumulate)


def convolve(
    out: Array, images: Array, weight: Array, bias: Array | None, padding: Shape, flip: bool
) -> bool:
    """Fill `out`, and return whether it is finite. `weight` is (channels, 3, 3, filters)."""
    images, channels, filters = contiguous(images), len(weight), out.shape[-1]
    transform = tiles.evaluate_flipped_filters if flip else tiles.evaluate_filters
    kernels = transform(contiguous(weight), _tiling(weight.shape, weight.shape), range(channels))
    tiling, out_tiling = _tiling(images.shape, out.shape, padding), _tiling(out.shape, out.shape)
    for chunk in _chunks(tiling, filters):
        products = tiles.empty_planes(len(chunk), filters)
        _multiply_into(products, tiles.evaluate_inputs(images, tiling, chunk), kernels)
        if not tiles.interpolate_outputs(out, out_tiling, chunk, products, bias):
            return False
    return True


def weight_grad(grads: Array, images: Array, padding: Shape) -> Array | None:
    """The gradient as (filters, 3, 3, channels), if it is finite."""
    filters, channels = grads.shape[-1], images.shape[-1]
    tiling = _tiling(images.shape, grads.shape, padding)
    totals = tiles.empty_planes(filters, channels)
    for chunk in _chunks(tiling, filters):
        left = tiles.evaluate_grads(grads, _tiling(grads.shape, grads.shape), chunk)
        right = tiles.evaluate_inputs(images, tiling, chunk)
        _multiply_into(totals, left.transpose(0, 2, 1), right, accumulate=chunk.start > 0)
    out = empty((filters, TAPS, TAPS, channels))
    out_tiling = _tiling(out.shape, out.shape)
    return out if tiles.interpolate_filters(out, out_tiling, range(filters), totals, None) else None
