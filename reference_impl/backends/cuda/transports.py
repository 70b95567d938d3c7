"""Collectives on GPU arrays: by NCCL, or by MPI through pinned host memory.

Both work on streams of their own, behind whatever the caller's stream held when they began. The
calling thread only queues work; the channel's thread does the waiting.
"""

from __future__ import annotations

import socket
from collections.abc import Callable
from typing import Any

import cupy
import numpy as np

from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.distributed._channel import Channel, Collective
from reference_impl.distributed._transport import Transport
from reference_impl.distributed._work import TaskWork, Work

_NCCL_OPS = {"SUM": "SUM", "AVG": "AVG", "PRODUCT": "PROD", "MIN": "MIN", "MAX": "MAX"}
_NCCL_DTYPES = {
    *("int8", "uint8", "int32", "uint32", "int64", "uint64"),
    *("float16", "bfloat16", "float32", "float64"),
}


def choose(channel: Channel, backend: Backend, may_use_nccl: bool) -> Transport:
    """NCCL if it is allowed and each member has a GPU to itself, which NCCL insists on."""
    gpu = socket.gethostname(), cupy.cuda.runtime.deviceGetPCIBusId(backend.index)
    gpus = channel.exchange("the first collective on a GPU", gpu)
    if may_use_nccl and len(set(gpus)) == len(gpus):
        return NcclTransport(channel, backend)
    return StagedTransport(channel, backend)


def _mark(stream: Any) -> Any:
    """An event at the present end of a stream."""
    event = cupy.cuda.Event(block=False, disable_timing=True, interprocess=False)
    event.record(stream)
    return event


def _copy(target: int, source: int, size: int, stream: Any) -> None:
    runtime = cupy.cuda.runtime
    runtime.memcpyAsync(target, source, size, runtime.memcpyDefault, stream.ptr)


class StagedTransport(Transport):
    """While MPI works on one array, the next comes down from the GPU and the last goes up."""

    name = "mpi through pinned memory"
    bucket_bytes = 6 << 20
    overlaps = True

    def __init__(self, channel: Channel, backend: Backend) -> None:
        super().__init__(channel, backend)
        self._downloads = cupy.cuda.Stream(non_blocking=True)
        self._results = cupy.cuda.Stream(non_blocking=True)
        self._in_use: list[tuple[Any, Any]] = []

    def start(self, collective: Collective, array: Array, in_background: bool) -> Work:
        if not array.size:
            return super().start(collective, array, in_background)
        host = np.ndarray(array.size, array.dtype, cupy.cuda.alloc_pinned_memory(array.nbytes))
        self._downloads.wait_event(_mark(cupy.cuda.get_current_stream()))
        _copy(host.ctypes.data, array.data.ptr, array.nbytes, self._downloads)
        downloaded = _mark(self._downloads)

        def communicate() -> None:
            downloaded.synchronize()
            self.channel.perform(collective, host)
            _copy(array.data.ptr, host.ctypes.data, array.nbytes, self._results)

        return self._submit(communicate, in_background)

    def close(self) -> None:
        self._results.synchronize()
        self._in_use.clear()

    def _submit(self, communicate: Callable[[], None], in_background: bool) -> Work:
        """Run a function that leaves its last step queued on the stream of results."""

        def task() -> Any:
            cupy.cuda.Device(self.backend.index).use()  # each thread has its own current device
            communicate()
            finished = _mark(self._results)
            # The pools know nothing of that stream, so the function's arrays must outlive its work.
            self._in_use = [entry for entry in self._in_use if not entry[0].done]
            self._in_use.append((finished, communicate))
            return finished

        future = self.channel.submit(task, in_background)
        return TaskWork(future)._then(
            lambda: cupy.cuda.get_current_stream().wait_event(future.result())
        )


class NcclTransport(StagedTransport):
    """From GPU to GPU. A reduction that NCCL lacks is staged."""

    name = "nccl"
    bucket_bytes = 25 << 20

    def __init__(self, channel: Channel, backend: Backend) -> None:
        from cupy.cuda import nccl

        if not nccl.available:
            raise RuntimeError("NCCL did not load; install the cuda extra, or use backend='mpi'")
        super().__init__(channel, backend)
        self._nccl = nccl
        offer = nccl.get_unique_id() if channel.rank == 0 else None
        identity = channel.exchange("the start of NCCL", offer)[0]
        self._communicator = nccl.NcclCommunicator(channel.size, identity, channel.rank)

    def start(self, collective: Collective, array: Array, in_background: bool) -> Work:
        op = collective.op
        if op is not None and not (op.name in _NCCL_OPS and array.dtype.name in _NCCL_DTYPES):
            return super().start(collective, array, in_background)
        ready = _mark(cupy.cuda.get_current_stream())

        def communicate() -> None:
            # NCCL would wait for a missing rank without end, and on the GPU.
            self.channel.meet(collective.describe(array))
            self._results.wait_event(ready)
            self._enqueue(collective, array)

        return self._submit(communicate, in_background)

    def close(self) -> None:
        super().close()
        self._communicator.destroy()

    def _enqueue(self, collective: Collective, array: Array) -> None:
        nccl, communicator = self._nccl, self._communicator
        address, stream = array.data.ptr, self._results.ptr
        if collective.op is not None:
            dtype = getattr(nccl, f"NCCL_{array.dtype.name.upper()}")
            op = getattr(nccl, f"NCCL_{_NCCL_OPS[collective.op.name]}")
            communicator.allReduce(address, address, array.size, dtype, op, stream)
        elif collective.root is not None:
            communicator.bcast(address, array.nbytes, nccl.NCCL_UINT8, collective.root, stream)
        else:
            part = array.nbytes // self.channel.size
            own = address + part * self.channel.rank
            communicator.allGather(own, address, part, nccl.NCCL_UINT8, stream)
