"""Device memory: CuPy's pools and our shelves, with torch's statistics and error.

Note [Shelves]
CuPy's pool breaks ties between free blocks at random, and a convolution is cheap to launch only
at addresses that it has had before. So the kernels' results come from shelves: each keeps the
arrays of one layout, and hands out the first that nothing else refers to. The same program then
gets the same addresses at every step. Shelves serve the default stream, which is never captured.
"""

from __future__ import annotations

import weakref
from operator import countOf, indexOf
from sys import getrefcount
from typing import Any

import cupy
import numpy as np

from reference_impl.backends.cuda import OutOfMemoryError
from reference_impl.backends.kernels import Array, Shape

_MIB = 2**20
_MOST_ON_A_SHELF = 128  # since a search passes all those in use
_IDLE = next(map(getrefcount, [object()]))  # the count of what only a list refers to
_PEAK_SLACK = 1.02  # counting the shelves is slow, so reuse may pass the peak by this unnoticed


class Allocator:
    """Allocates from one pool at a time: CuPy's default one, or a graph's during its capture."""

    def __init__(self) -> None:
        self.pool = self.default_pool = cupy.get_default_memory_pool()
        self.graph_pools: weakref.WeakSet[GraphPool] = weakref.WeakSet()
        self.peak_allocated = 0
        self.at_most = 0  # an upper bound of `allocated()`, which is slow to ask
        self._shelves: dict[Shelf, None] = {}
        self._shelved_bytes = 0

    def malloc(self, size: int) -> Any:
        """What CuPy calls for every array."""
        try:
            memory = self.pool.malloc(size)
        except cupy.cuda.memory.OutOfMemoryError:
            if self._shelves:
                self.clear_shelves()
                return self.malloc(size)
            raise OutOfMemoryError(
                f"CUDA out of memory: {size / _MIB:,.1f} MiB more were needed, "
                f"beside the {self.allocated() / _MIB:,.1f} MiB that tensors hold"
            ) from None
        self.at_most += memory.mem.size
        if self.at_most > self.peak_allocated:
            self.update_peak()
        return memory

    def allocated(self) -> int:
        """The bytes that arrays hold, counted anew."""
        held = sum([pool.used_bytes() for pool in self._pools()])
        for shelf in list(self._shelves):
            if shelf.uncounted < len(shelf.arrays):
                shelf.uncounted = countOf(map(getrefcount, shelf.arrays), _IDLE)
            held -= shelf.uncounted * shelf.block_bytes
        self.at_most = held
        return held

    def reserved(self) -> int:
        """The bytes that the pools hold, in use or not."""
        return sum(pool.total_bytes() for pool in self._pools())

    def update_peak(self) -> None:
        """Count what is held now."""
        self.peak_allocated = max(self.peak_allocated, self.allocated())

    def reset_peaks(self) -> None:
        """Start the peak again from what is held now."""
        self.peak_allocated = 0
        self.update_peak()

    def make_room(self, shelf: Shelf, size: int) -> None:
        """Count a new array on a shelf. Where shapes keep changing, shelves must not pile up."""
        if self._shelved_bytes > 2 * self.peak_allocated:
            self.clear_shelves()
        self._shelves[shelf] = None
        self._shelved_bytes += size

    def clear_shelves(self) -> None:
        """Give idle arrays back to the pool. The others go back once they are no longer used."""
        shelves, self._shelves, self._shelved_bytes = self._shelves, {}, 0
        for shelf in shelves:
            shelf.arrays, shelf.uncounted = [], 0

    def _pools(self) -> list[Any]:
        return [self.default_pool, *(graph.pool for graph in self.graph_pools)]


ALLOCATOR = Allocator()


class Shelf:
    """Reusable arrays of one layout. See Note [Shelves]."""

    def __init__(self, shape: Shape, dtype: np.dtype[Any], strides: Shape, nbytes: int) -> None:
        self._shape, self._dtype, self._strides, self._nbytes = shape, dtype, strides, nbytes
        self.arrays: list[Array] = []
        self.block_bytes = self._sole_owner = 0
        self.uncounted = 0  # at least so many arrays are idle, and `at_most` leaves them out

    def take(self) -> Array:
        """An array with arbitrary contents."""
        if cupy.cuda.get_current_stream().ptr:
            return self._new()
        arrays = self.arrays
        try:
            position = indexOf(map(getrefcount, arrays), _IDLE)
        except ValueError:
            return self._add()
        array = arrays[position]
        if getrefcount(arrays[position]) != _IDLE + 1:  # another thread was quicker
            return self._new()
        if self.uncounted:
            self.uncounted -= 1
            ALLOCATOR.at_most += self.block_bytes
            if ALLOCATOR.at_most > ALLOCATOR.peak_allocated * _PEAK_SLACK:
                ALLOCATOR.update_peak()
        if _owners(array) != self._sole_owner:  # a view that holds the memory, but not the array
            array = arrays[position] = self._new()
        return array

    def _new(self) -> Array:
        memory = cupy.cuda.alloc(self._nbytes)
        self.block_bytes = memory.mem.size
        return cupy.ndarray(self._shape, self._dtype, memory, self._strides)

    def _add(self) -> Array:
        array = self._new()
        if len(self.arrays) < _MOST_ON_A_SHELF:
            self._sole_owner = _owners(array)
            ALLOCATOR.make_room(self, self.block_bytes)
            self.arrays.append(array)
        return array


def _owners(array: Array) -> int:
    return getrefcount(array.data) + getrefcount(array.data.mem)


class GraphPool:
    """Memory that only captures allocate from, since a replay writes to the captured addresses."""

    def __init__(self) -> None:
        self.pool = cupy.cuda.MemoryPool()
        ALLOCATOR.graph_pools.add(self)
