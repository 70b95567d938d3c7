"""Copies that reverse, join or trim arrays."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from reference_impl.backends.cpu import walks
from reference_impl.backends.cpu.copying import contiguous, copy, empty_like, order_of
from reference_impl.backends.cpu.launch import Kernel, share, span
from reference_impl.backends.cpu.layout import empty_in_order
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats
from reference_impl.backends.cpu.walks import Bytes, pointer_to
from reference_impl.backends.kernels import Array, Shape


def flip(source: Array, dims: Shape) -> Array:
    return copy(np.flip(source, dims), empty_like(source, source.dtype))


def join(out: Array | None, dim: int, length: int, start: int, *parts: Array) -> Array:
    """Put the parts side by side from `start` on. A new `out` has their order, if they agree."""
    if out is None:
        shape = parts[0].shape
        orders = {order_of(part) for part in parts}
        order = orders.pop() if len(orders) == 1 else tuple(range(len(shape)))
        out = empty_in_order((*shape[:dim], length, *shape[dim + 1 :]), order, parts[0].dtype)
    for part in parts:
        stop = start + part.shape[dim]
        copy(part, out[(*[slice(None)] * dim, slice(start, stop))])
        start = stop
    return out


@functools.cache
def _trimmer(bits: np.dtype[Any]) -> Kernel:
    as_bits = pointer_to(bits)

    def trim(
        task: int,
        _: Floats,
        each: int,
        shape: tuple[int, int, int],
        band: tuple[int, int],
        out: Bytes,
        source: Bytes,
    ) -> None:
        matrices, rows, columns = shape
        start, stop = span(task, each, matrices * rows)
        for row in range(start, stop):
            target, run = as_bits(out) + row * columns, as_bits(source) + row * columns
            left = min(max(row % rows + band[0], 0), columns)
            right = min(max(row % rows + band[1] + 1, 0), columns)
            for column in range(left):
                target[column] = 0
            for column in range(left, right):
                target[column] = run[column]
            for column in range(right, columns):
                target[column] = 0

    return Kernel(trim, variant=f".{bits}")


def band(source: Array, lowest: int, highest: int) -> Array:
    """The matrices, with zeros but for the diagonals from `lowest` to `highest`."""
    if source.mT.flags.c_contiguous and not source.flags.c_contiguous:
        return band(source.mT, -highest, -lowest).mT
    *_, rows, columns = source.shape
    out, shape = empty(source.shape, source.dtype), (source.size // rows // columns, rows, columns)
    kernel = _trimmer(walks.bits_of(source.dtype))
    kernel(
        *share(source.size // columns, columns), shape, (lowest, highest), out, contiguous(source)
    )
    return out
