"""Device memory: CuPy's pools, with torch's statistics and error."""

from __future__ import annotations

import weakref
from typing import Any

import cupy

from reference_impl.backends.cuda import OutOfMemoryError

_MIB = 2**20


class Allocator:
    """Allocates from one pool at a time: CuPy's default one, or a graph's during its capture."""

    peak_allocated: int
    _at_most: int

    def __init__(self) -> None:
        self.pool = self.default_pool = cupy.get_default_memory_pool()
        self.graph_pools: weakref.WeakSet[GraphPool] = weakref.WeakSet()
        self.reset_peaks()

    def malloc(self, size: int) -> Any:
        """What CuPy calls for every array."""
        try:
            memory = self.pool.malloc(size)
        except cupy.cuda.memory.OutOfMemoryError:
            raise OutOfMemoryError(
                f"CUDA out of memory: {size / _MIB:,.1f} MiB more were needed, "
                f"beside the {self.allocated() / _MIB:,.1f} MiB that tensors hold"
            ) from None
        # Asking the pools is slow, so it waits until a new peak is possible.
        self._at_most += memory.mem.size
        if self._at_most > self.peak_allocated:
            self._at_most = self.allocated()
            self.peak_allocated = max(self.peak_allocated, self._at_most)
        return memory

    def allocated(self) -> int:
        """The bytes that arrays hold."""
        return sum(pool.used_bytes() for pool in self._pools())

    def reserved(self) -> int:
        """The bytes that the pools hold, in use or not."""
        return sum(pool.total_bytes() for pool in self._pools())

    def reset_peaks(self) -> None:
        """Start the peak again from what is held now."""
        self.peak_allocated = self._at_most = self.allocated()

    def _pools(self) -> list[Any]:
        return [self.default_pool, *(graph.pool for graph in self.graph_pools)]


class GraphPool:
    """Memory that only captures allocate from, since a replay writes to the captured addresses."""

    def __init__(self, allocator: Allocator) -> None:
        self.pool = cupy.cuda.MemoryPool()
        allocator.graph_pools.add(self)
