"""Which calls the CPU takes. Kernels that move elements, of any dtype."""

from __future__ import annotations

import functools
import hashlib
import math
import struct
from collections.abc import Sequence
from typing import Any

import ml_dtypes
import numpy as np

from reference_impl.backends.cpu import memory
from reference_impl.backends.cpu.backlog import busy, is_pending, ready
from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    FEWEST_FOR_ONE_PASS,
    FEWEST_WORTH_LOADING,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape

_FLOATS = frozenset(map(np.dtype, ("float32", "float64")))
_NUMBERS = _FLOATS | frozenset(map(np.dtype, ("int32", "int64")))
_CONVERTIBLE = _NUMBERS | frozenset(map(np.dtype, ("bool", "uint8")))
_HALVES = frozenset(map(np.dtype, (np.float16, ml_dtypes.bfloat16)))
_WIDEST = 8  # bytes in an element
_PARTS_PER_PROGRAM = 24

_fewest = FEWEST_FOR_ONE_PASS


def leave_copies_to_numpy() -> None:
    """For a short-lived process with one thread, which would never earn back loading numba."""
    global _fewest
    _fewest = FEWEST_WORTH_LOADING


def _converts(given: np.dtype[Any], wanted: np.dtype[Any]) -> bool:
    if given == wanted:
        return given.itemsize <= _WIDEST
    if given in _HALVES or wanted in _HALVES:
        return memory.FLOAT32 in (given, wanted)
    return given in _CONVERTIBLE and wanted in _CONVERTIBLE


@functools.lru_cache(maxsize=64)
def _band_mask(rows: int, columns: int, lowest: int, highest: int) -> Array:
    diagonals = np.arange(columns) - np.arange(rows)[:, None]
    return (lowest <= diagonals) & (diagonals <= highest)


@np.errstate(all="ignore")
def _drop_few(source: Array, units: Shape, keep: float, noise: Any) -> Array:
    """Seeding one of NumPy's generators would take several times as long as all this."""
    draws = np.ndarray(units, "<u4", noise.digest(4 * math.prod(units)))
    scale = 1 / source.dtype.type(keep)
    return source * ((draws < int(keep * 2**32)).astype(source.dtype) * scale)


class MovementTable(Table):
    def convert(self, source: Array, out: Array) -> Array | None:
        # If NumPy would have to wait for the queue, even a small kernel pays.
        if out.size < _fewest and not (busy and is_pending(source, out)):
            return None
        if not (_converts(source.dtype, out.dtype) and out.flags.writeable):
            return None
        return self._run("copying.copy", source, out)

    copy = convert

    def fill(self, value: Any, out: Array) -> Array | None:
        if out.size < 4 * _fewest and not (busy and is_pending(out)):  # NumPy fills quickly.
            return None
        return self.convert(np.array(value, out.dtype), out)

    def clone(self, source: Array, dtype: np.dtype[Any]) -> Array | None:
        if source.size < _fewest and not (busy and is_pending(source)):
            return None
        return self._run("copying.clone", source, dtype) if _converts(source.dtype, dtype) else None

    def flip(self, source: Array, dims: Shape) -> Array | None:
        if source.size < _fewest or source.itemsize > _WIDEST:
            return None
        return self._run("arranging.flip", source, dims)

    def concatenate(self, parts: Sequence[Array], dim: int) -> Array | None:
        size = 0
        for part in parts:
            size += part.size
        is_large = size >= max(_fewest, len(parts) * FEWEST_ELEMENTS)
        if not (is_large or (busy and len(parts) <= _PARTS_PER_PROGRAM and is_pending(*parts))):
            return None
        if parts[0].itemsize > _WIDEST:
            return None
        lengths, out = [part.shape[dim] for part in parts], None
        for first in range(0, len(parts), _PARTS_PER_PROGRAM):
            group = parts[first : first + _PARTS_PER_PROGRAM]
            out = self._run("arranging.join", out, dim, sum(lengths), sum(lengths[:first]), *group)
        return out

    def band(self, source: Array, lowest: int, highest: int) -> Array | None:
        if 0 < source.size < FEWEST_ELEMENTS:
            return np.where(_band_mask(*source.shape[-2:], lowest, highest), ready(source), False)
        if source.size < _fewest or source.itemsize > _WIDEST:
            return None
        return self._run("arranging.band", source, lowest, highest)

    def extent(self, index: Array) -> tuple[int, int] | None:
        if not index.size:
            return None
        entries = ready(index if index.size < 4 * _fewest else self._run("lookup.extent", index))
        return entries.item(entries.argmin()), entries.item(entries.argmax())  # quicker than min

    def take(self, source: Array, dim: int, index: Array) -> Array | None:
        size = source.size and source.size // source.shape[dim] * index.size
        if size < _fewest or source.itemsize > _WIDEST:
            return None
        return self._run("lookup.take", source, dim, index)

    def gather(self, source: Array, dim: int, index: Array) -> Array | None:
        if index.size < _fewest // 8 or source.itemsize > _WIDEST or not source.ndim:
            return None
        return self._run("lookup.gather", source, dim, index)

    def scatter(
        self, out: Array, dim: int, index: Array, source: Array, reduce: str
    ) -> Array | None:
        if index.size < _fewest // 8 and not (busy and is_pending(out)):
            return None
        if not (out.itemsize <= _WIDEST if reduce == "replace" else out.dtype in _NUMBERS):
            return None
        return self._run("lookup.scatter", out, dim, index, source, reduce)

    def mix(
        self, input: Array, dim: int, sources: Array, targets: Array, weights: Array, count: int
    ) -> Array | None:
        work = input.size and count and input.size // input.shape[dim] * len(weights)
        if not suits(work, 4 * FEWEST_ELEMENTS, input, weights):
            return None
        return self._run("mixing.mix", input, dim, sources, targets, weights, count)

    def _counted(self, values: Array, width: int) -> tuple[Array, Array, int]:
        """A mask as the kernels want it, where each of its chunks starts, and its count."""
        mask, counts = self._run("masks.count", values, width)
        starts = ready(counts).cumsum()
        return mask, starts, int(starts[-1])

    def pack(self, source: Array, mask: Array) -> Array | None:
        if source.size < _fewest or source.itemsize > _WIDEST:
            return None
        mask, starts, count = self._counted(mask, source.size // mask.size)
        out = memory.empty((count, *source.shape[mask.ndim :]), source.dtype)
        if count:
            self._run("masks.pack", mask, starts, source, out[:1])
        return out

    def spread(self, source: Array, mask: Array) -> Array | None:
        width = math.prod(source.shape[1:])
        if mask.size * width < _fewest or source.itemsize > _WIDEST or not source.size:
            return None
        mask, starts, count = self._counted(mask, width)
        if count != len(source):  # The mask was changed behind autograd's back.
            return None
        if not source.flags.c_contiguous:
            source = self._run("copying.contiguous", source)
        return self._run("masks.spread", mask, starts, source[:1])

    def argwhere(self, source: Array) -> Array | None:
        if source.size < _fewest and source.ndim:
            return np.array(ready(source).nonzero()).T  # in a third of the time of `np.argwhere`
        if not source.ndim or source.dtype not in _CONVERTIBLE:
            return None
        mask, starts, count = self._counted(source, 1)
        out = memory.empty((source.ndim, count), starts.dtype)
        for dim in range(source.ndim if count else 0):
            self._run("masks.locate", mask, starts, dim, out[dim, :1])
        return out.T

    def dropout(self, source: Array, units: Shape, keep: float, seed: int) -> Array | None:
        if source.dtype not in _FLOATS or not source.ndim or source.size > 2**32:
            return None
        noise = hashlib.shake_128(seed.to_bytes(16))
        if source.size < FEWEST_ELEMENTS:
            return _drop_few(ready(source), units, keep, noise)
        keys = map(float, struct.unpack("<2I", noise.digest(8)))  # Only floats vary within a plan.
        return self._run("dropout.dropout", source, units, keep, *keys)
