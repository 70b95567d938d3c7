"""Blocks of memory that a worker fills, lends to its parent, and gets back.

Note [Loans]
A segment has no name, so the system frees it when its last process unmaps it, however that process
ends. Its first byte tells the worker whether it may write there again:

    FREE -> LENT       the worker has sent it
    LENT -> FREE       no tensor, view or array in the parent can reach it any more
    LENT -> RETIRED    the same, but the parent has forked, and the child may still be reading
"""

from __future__ import annotations

import ctypes
import mmap
import os
import tempfile
import weakref
from typing import IO

import numpy as np

from reference_impl.backends.cpu.memory import address
from reference_impl.backends.kernels import Array

FREE, LENT, RETIRED = range(3)

_HEADER_BYTES = 64
_MAP_FAILED = ctypes.c_void_p(-1).value

# Python's own mmap keeps a descriptor open for each mapping, which would limit the batches that a
# user can hold.
_libc = ctypes.CDLL(None, use_errno=True)
_libc.mmap.restype = ctypes.c_void_p
_libc.mmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t, *[ctypes.c_int] * 3, ctypes.c_int64]
_libc.munmap.argtypes = [ctypes.c_void_p, ctypes.c_size_t]

_forks = 0


def _count_fork() -> None:
    global _forks
    _forks += 1


os.register_at_fork(before=_count_fork)


class _Bytes:
    """Memory as NumPy sees it. Every array on it keeps this object alive, and so its owner."""

    def __init__(self, start: int, size: int, owner: object = None) -> None:
        self._owner = owner
        self.__array_interface__ = {"data": (start, False), "shape": (size,), "typestr": "|u1"}


def nameless_file(capacity: int) -> IO[bytes]:
    """A file for a segment. It is not in /dev/shm, and only the pages that are used take memory."""
    if hasattr(os, "memfd_create"):
        file = open(os.memfd_create("reference_impl batch"), "r+b", buffering=0)  # noqa: SIM115
    else:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    file.truncate(_HEADER_BYTES + capacity)
    return file


class Segment:
    """One process's mapping of a segment. See Note [Loans]."""

    def __init__(self, descriptor: int) -> None:
        size = os.fstat(descriptor).st_size
        access = mmap.PROT_READ | mmap.PROT_WRITE
        start = _libc.mmap(None, size, access, mmap.MAP_SHARED, descriptor, 0)
        if start == _MAP_FAILED:
            raise OSError(ctypes.get_errno(), f"cannot map {size} bytes of shared memory")
        mapping = _Bytes(start, size)
        weakref.finalize(mapping, _libc.munmap, start, size).atexit = False
        self._header, self.data = np.split(np.asarray(mapping), [_HEADER_BYTES])
        self._leases: weakref.WeakSet[_Bytes] = weakref.WeakSet()

    @property
    def state(self) -> int:
        return int(self._header[0])

    @property
    def is_leased(self) -> bool:
        """Whether anything in this process can still reach the result of a `lease`."""
        return bool(self._leases)

    def lease(self, start: int, size: int) -> Array:
        """Some of the bytes."""
        lease = _Bytes(address(self.data) + start, size, owner=self)
        self._leases.add(lease)
        return np.asarray(lease)

    def lend(self) -> None:
        self._header[0] = LENT

    def borrow(self, start: int, size: int) -> Array:
        """A lease, at whose end the segment goes back to the worker."""
        array = self.lease(start, size)
        weakref.finalize(array.base, self._give_back, _forks).atexit = False
        return array

    def _give_back(self, forks_before: int) -> None:
        self._header[0] = FREE if _forks == forks_before else RETIRED
