"""Packing the elements that a mask chooses, and spreading them out again.

`count` tells where each chunk's share of the packed rows starts. Their number depends on values, so
plans get a view of just the first, and one program serves every number. Loops over single elements
do not branch on the mask, since a random one would defeat prediction.
"""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends.cpu import copying, walks
from reference_impl.backends.cpu.launch import Kernel, ceil_div, span
from reference_impl.backends.cpu.layout import merge_dims
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats, Ints, new_table
from reference_impl.backends.cpu.walks import INT64, Bytes, Walk, first_run, next_run, pointer_to
from reference_impl.backends.kernels import Array

_ELEMENTS_PER_CHUNK = 1 << 15


class _Chunks(NamedTuple):
    """A mask, each of whose `size` entries stands for a row of `width` elements."""

    each: int
    size: int
    width: int
    mask: Bytes
    starts: Ints


@Kernel
def _count(task: int, _: Floats, chunks: _Chunks) -> None:
    start, stop = span(task, chunks.each, chunks.size)
    found = 0
    for index in range(start, stop):
        found += chunks.mask[index] != 0
    chunks.starts[task + 1] = found
    if task == 0:
        chunks.starts[0] = 0


@functools.cache
def _packer(bits: np.dtype[Any]) -> Kernel:
    as_bits = pointer_to(bits)

    def pack(task: int, _: Floats, chunks: _Chunks, whole: Bytes, packed: Bytes) -> None:
        each, size, width, mask, starts = chunks
        source, out = as_bits(whole), as_bits(packed)
        index, stop = span(task, each, size)
        at, end = starts[task], starts[task + 1]
        while at < end and index < stop:
            is_chosen = mask[index] != 0
            if width == 1:
                out[at] = source[index]
            elif is_chosen:
                for column in range(width):
                    out[at * width + column] = source[index * width + column]
            at += is_chosen
            index += 1

    return Kernel(pack, variant=f".{bits}")


@functools.cache
def _spreader(bits: np.dtype[Any]) -> Kernel:
    as_bits, element = pointer_to(bits), bits.type

    def spread(task: int, _: Floats, chunks: _Chunks, whole: Bytes, packed: Bytes) -> None:
        each, size, width, mask, starts = chunks
        source, out = as_bits(packed), as_bits(whole)
        index, stop = span(task, each, size)
        at, end = starts[task], starts[task + 1]
        while at < end and index < stop:
            is_chosen = (mask[index] + 255) >> 8  # The compiler would branch on a comparison.
            if width == 1:
                out[index] = source[at] * element(is_chosen)
            elif is_chosen:
                for column in range(width):
                    out[index * width + column] = source[at * width + column]
            else:
                for column in range(width):
                    out[index * width + column] = 0
            at += is_chosen
            index += 1
        for rest in range(index * width, stop * width):
            out[rest] = 0

    return Kernel(spread, variant=f".{bits}")


@Kernel
def _locate(task: int, _: Floats, walk: Walk, mask: Bytes, starts: Ints, out: Ints) -> None:
    """The walk's second array has no memory: its offsets are the coordinates."""
    cursor, step, at, end = new_table(), walk.dims[1], starts[task], starts[task + 1]
    count = first_run(cursor, walk, task)
    while count:
        run, coordinate = mask + cursor[0], cursor[1]
        for index in range(count):
            if at == end:
                return
            out[at] = coordinate + index * step
            at += run[index] != 0
        count = next_run(cursor, walk, count)


def _rows_per_chunk(width: int) -> int:
    return ceil_div(_ELEMENTS_PER_CHUNK, width)


def _chunks(mask: Array, starts: Array, width: int) -> tuple[int, _Chunks]:
    return starts.size - 1, _Chunks(_rows_per_chunk(width), mask.size, width, mask, starts)


def count(values: Array, width: int) -> tuple[Array, Array]:
    """A row-major mask of the values that are not zero; and a zero, then each chunk's count."""
    mask = copying.contiguous(values, np.dtype(bool))
    counts = empty((ceil_div(mask.size, _rows_per_chunk(width)) + 1,), INT64)
    _count(*_chunks(mask, counts, width))
    return mask, counts


def pack(mask: Array, starts: Array, source: Array, out: Array) -> Array:
    kernel = _packer(walks.bits_of(out.dtype))
    kernel(*_chunks(mask, starts, out.size), copying.contiguous(source), out)
    return out


def spread(mask: Array, starts: Array, source: Array) -> Array:
    out = empty(mask.shape + source.shape[1:], source.dtype)
    _spreader(walks.bits_of(out.dtype))(*_chunks(mask, starts, source.size), out, source)
    return out


def locate(mask: Array, starts: Array, dim: int, out: Array) -> Array:
    """Pack the chosen elements' coordinates along one dimension."""
    coordinates = [int(other == dim) for other in range(mask.ndim)]
    dims = merge_dims(mask.shape, [walks.steps_of(mask), coordinates])
    _locate(*walks.walk_of(dims, _ELEMENTS_PER_CHUNK), mask, starts, out)
    return out
