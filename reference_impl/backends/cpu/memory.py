"""A pooling allocator, so that large arrays land on pages that are already mapped.

Note [Leases]
Every pooled array has a `_Lease` at the end of its chain of bases. Views, buffers and DLPack
capsules all keep that chain alive, so memory returns to the pool only when nothing can reach it.
"""

from __future__ import annotations

import bisect
import contextlib
import ctypes
import math
import mmap
import os
import sys
import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from reference_impl.backends.cpu import backlog
from reference_impl.backends.kernels import Array, Shape

FLOAT32 = np.dtype(np.float32)

_SMALLEST_POOLED = 32 << 10
_ALIGNMENT = 64
_RECENT_RANGES = 8
_LARGEST_RECENT = 64 << 20
_ARENA_BYTES = 256 << 20
_PHYSICAL_BYTES = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")

# NumPy's C interface fixes the data pointer as the first field after the object's header.
DATA_FIELD = object.__basicsize__
_pointer_at = ctypes.c_size_t.from_address


def address(array: Array) -> int:
    """The same as `array.ctypes.data`, in a tenth of the time."""
    return _pointer_at(id(array) + DATA_FIELD).value


def aligned(size: int) -> int:
    return size + -size % _ALIGNMENT


class _Arena:
    """One mapping, handed out lowest address first, which keeps the touched part of it small."""

    def __init__(self, size: int) -> None:
        try:
            self._mapping = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        except (OSError, OverflowError) as error:
            raise MemoryError(f"cannot allocate {size} bytes") from error
        with contextlib.suppress(AttributeError, OSError):  # Not every system has huge pages.
            self._mapping.madvise(mmap.MADV_HUGEPAGE)
        start = address(np.frombuffer(self._mapping, np.uint8))
        self.size = size
        self.used = 0
        self._holes = [(start, start + size)]

    def take(self, size: int) -> int | None:
        if size > self.size - self.used:
            return None
        for index, (start, end) in enumerate(self._holes):
            if end - start >= size:
                self._holes[index : index + 1] = [(start + size, end)] if end > start + size else []
                self.used += size
                return start
        return None

    def give_back(self, start: int, size: int) -> None:
        holes, end = self._holes, start + size
        first = last = bisect.bisect(holes, (start, end))
        if first > 0 and holes[first - 1][1] == start:
            first -= 1
            start = holes[first][0]
        if last < len(holes) and holes[last][0] == end:
            end = holes[last][1]
            last += 1
        holes[first:last] = [(start, end)]
        self.used -= size


class _Lease(backlog.Pooled):
    """A range of an arena, which NumPy sees as an array of bytes. See Note [Leases]."""

    __slots__ = ("__array_interface__", "_pool", "_range")

    def __init__(self, pool: Pool, arena: _Arena, start: int, size: int) -> None:
        self._pool = pool
        self._range = (arena, start, size)
        self.__array_interface__ = {"data": (start, False), "shape": (size,), "typestr": "|u1"}

    def __del__(self, exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        if not exiting():  # By then, this module's globals may be gone.
            self._pool.give_back(self._range)


class Pool:
    """Arenas of reusable memory, of which the unused ones add up to `idle_limit` bytes at most.

    The last few ranges to come back wait outside their arenas, for a request of the same size.
    """

    def __init__(self, idle_limit: int) -> None:
        self.lock = threading.Lock()
        self._idle_limit = idle_limit
        self._arenas: list[_Arena] = []
        self._returned: list[tuple[_Arena, int, int]] = []

    @property
    def mapped_bytes(self) -> int:
        return sum(arena.size for arena in self._arenas)

    def take(self, size: int) -> Array:
        """An array of at least `size` bytes."""
        size = aligned(size)
        if self.lock.locked():  # Perhaps by this very thread, if a finalizer has interrupted it.
            return np.empty(size, np.uint8)
        with self.lock:
            return np.asarray(self._reuse(size) or self._lease(size))

    def give_back(self, leased: tuple[_Arena, int, int]) -> None:
        # The garbage collector can call this while its own thread holds the lock, so never wait.
        self._returned.append(leased)
        keep = _RECENT_RANGES if leased[2] <= _LARGEST_RECENT else 0
        if len(self._returned) > keep and self.lock.acquire(blocking=False):
            try:
                self._collect(keep)
            finally:
                self.lock.release()

    def _reuse(self, size: int) -> _Lease | None:
        """The latest range of this size to have come back, which may still be in the caches."""
        for index in range(len(self._returned) - 1, -1, -1):
            if self._returned[index][2] == size:
                return _Lease(self, *self._returned.pop(index))
        return None

    def _lease(self, size: int) -> _Lease:
        for arena in self._arenas:
            start = arena.take(size)
            if start is not None:
                return _Lease(self, arena, start, size)
        if self._returned:
            self._collect(keep=0)
            return self._lease(size)
        self._unmap_idle(keep=0)  # They have just proved too small.
        self._arenas.append(_Arena(max(size, _ARENA_BYTES)))
        return self._lease(size)

    def _collect(self, keep: int) -> None:
        while len(self._returned) > keep:
            arena, start, size = self._returned.pop(0)
            arena.give_back(start, size)
            if not arena.used:
                self._unmap_idle(keep=self._idle_limit)

    def _unmap_idle(self, keep: int) -> None:
        for arena in [arena for arena in self._arenas if not arena.used]:
            keep -= arena.size
            if keep < 0:
                backlog.wait()
                self._arenas.remove(arena)


_pool = Pool(idle_limit=_PHYSICAL_BYTES // 4)
os.register_at_fork(
    before=_pool.lock.acquire, after_in_parent=_pool.lock.release, after_in_child=_pool.lock.release
)


def take(size: int) -> Array:
    """At least `size` bytes for a program. Kernels that are queued before it may still use them."""
    return np.empty(size, np.uint8) if size < _SMALLEST_POOLED else _pool.take(size)


def empty(shape: Shape, dtype: np.dtype[Any] = FLOAT32) -> Array:
    """A new contiguous array with arbitrary contents."""
    size = math.prod(shape) * dtype.itemsize
    if size < _SMALLEST_POOLED:
        return np.empty(shape, dtype)
    memory = _pool.take(size)
    backlog.wait()
    return np.ndarray(shape, dtype, memory)
