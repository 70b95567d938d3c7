"""Pinned memory, copies and NCCL for the simulated GPU. NCCL's ranks talk through MPI here."""

import ctypes
import os
import sys
from types import SimpleNamespace

import ml_dtypes
import numpy as np

from simulated_cuda.runtime import array_at

# The numbers are those of nccl.h.
DTYPES = ("int8", "uint8", "int32", "uint32", "int64", "uint64", "float16", "float32", "float64")
DTYPES = (*map(np.dtype, DTYPES), np.dtype(ml_dtypes.bfloat16))
OPS = {"SUM": np.sum, "PROD": np.prod, "MAX": np.max, "MIN": np.min, "AVG": np.mean}


def bus_id(index):
    """Ranks share one GPU, unless SIMULATED_GPU_EACH is set."""
    return f"0000:{os.getpid() if os.getenv('SIMULATED_GPU_EACH') else 0}:00.0"


class Communicator:
    def __init__(self, size, identity, rank):
        from mpi4py import MPI

        self.ranks = MPI.COMM_WORLD.Dup() if size > 1 else MPI.COMM_SELF
        assert (self.ranks.size, self.ranks.rank) == (size, rank)
        assert len(set(self.ranks.allgather(identity))) == 1
        assert len(set(self.ranks.allgather(bus_id(0)))) == size, "duplicate GPU"

    def everyones(self, address, count, dtype):
        return np.stack(self.ranks.allgather(array_at(address, count, DTYPES[dtype]).copy()))

    def allReduce(self, source, target, count, dtype, op, stream):
        total = [*OPS.values()][op](self.everyones(source, count, dtype), axis=0)
        array_at(target, count, DTYPES[dtype])[...] = total

    def bcast(self, address, count, dtype, root, stream):
        array_at(address, count, DTYPES[dtype])[...] = self.everyones(address, count, dtype)[root]

    def allGather(self, source, target, count, dtype, stream):
        rows = self.everyones(source, count, dtype)
        array_at(target, rows.shape, DTYPES[dtype])[...] = rows

    def destroy(self):
        self.ranks = None


PINNED = []  # never freed, as in a pool


def alloc_pinned_memory(size):
    PINNED.append(np.empty(size, np.uint8))
    return PINNED[-1].data


def pointer_attributes(address):
    is_pinned = any(0 <= address - block.ctypes.data < block.size for block in PINNED)
    return SimpleNamespace(type=int(is_pinned))


def install(cuda):
    """Add to the stand-in for `cupy.cuda`."""
    cuda.alloc_pinned_memory = alloc_pinned_memory
    cuda.runtime.pointerGetAttributes = pointer_attributes
    cuda.runtime.deviceGetPCIBusId = bus_id
    cuda.runtime.memcpyDefault = 4
    cuda.runtime.memcpyAsync = lambda to, source, size, kind, on: ctypes.memmove(to, source, size)
    sys.modules["cupy.cuda.nccl"] = SimpleNamespace(
        available=True,
        get_unique_id=lambda: os.urandom(128),
        NcclCommunicator=Communicator,
        **{f"NCCL_{dtype.name.upper()}": number for number, dtype in enumerate(DTYPES)},
        **{f"NCCL_{name}": number for number, name in enumerate(OPS)},
    )
