"""Collectives on host memory, by MPI.

Each collective begins with a meeting, at which the ranks tell each other what they are about to do.
That is where a late rank is waited for, and where a mismatch is found. After it, MPI's blocking
calls are safe, and they move data without the GIL.
"""

from __future__ import annotations

import concurrent.futures
import math
import pickle
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NamedTuple, TypeVar

import numpy as np

from reference_impl._core.arrays import quietly
from reference_impl.backends.kernels import Array
from reference_impl.distributed._reductions import ReduceOp, combine
from reference_impl.distributed._run import DistError, current_run, mpi

T = TypeVar("T")

_PURPOSE = np.dtype("S128")
_SHARE_BYTES = 1 << 20  # what a rank reduces at a time; small enough to stay in its cache


class Collective(NamedTuple):
    """What to do to one flat array of each rank, in place.

    With an `op`, reduce them. With a `root`, copy that rank's. With neither, each rank has filled
    its own equal part of the array, and gets the others' parts.
    """

    name: str
    op: ReduceOp | None = None
    root: int | None = None

    def describe(self, array: Array) -> str:
        """The words on which the ranks must agree."""
        how = "" if self.op is None else f" by {self.op.name}"
        source = "" if self.root is None else f" from member {self.root}"
        return f"{self.name} of {array.size} {array.dtype} values{how}{source}"


class Channel:
    """One group's MPI communicator, and the thread on which its background work runs."""

    def __init__(self, communicator: Any, ranks: list[int], timeout: float) -> None:
        self.communicator = communicator
        self.ranks = ranks
        self.rank: int = communicator.rank
        self.size = len(ranks)
        self.timeout = timeout
        self.messages = communicator.Dup()  # so that a user's receive catches no collective's data
        self._partners = [
            ((self.rank + step) % self.size, (self.rank - step) % self.size)
            for step in range(1, self.size)
        ]
        self._thread = concurrent.futures.ThreadPoolExecutor(1, "reference_impl-collectives")
        self._queued: Future[Any] | None = None

    def submit(self, task: Callable[[], T], in_background: bool) -> Future[T]:
        """Run a task after all earlier ones, since the ranks must keep to one order."""
        if in_background:
            self._queued = self._thread.submit(task)
            return self._queued
        self._drain()
        finished: Future[T] = Future()
        finished.set_result(task())
        return finished

    def meet(self, purpose: str, timeout: float | None = None) -> None:
        """Wait for all members, and check that they came for the same thing. For tasks only."""
        purposes = np.full(self.size, purpose, _PURPOSE)
        request = self.communicator.Iallgather(mpi().IN_PLACE, as_bytes(purposes))
        everyone = [[rank] for rank in self.ranks]
        current_run().wait(request.Test, purpose, everyone, timeout or self.timeout)
        first, *others = purposes.tolist()
        for rank, other in zip(self.ranks[1:], others, strict=True):
            if other != first:
                raise DistError(
                    f"the ranks are out of step: rank {self.ranks[0]} is at {first.decode()}, "
                    f"but rank {rank} is at {other.decode()}"
                )

    def perform(self, collective: Collective, array: Array) -> None:
        """Carry out a collective on a flat host array. For tasks only."""
        self.meet(collective.describe(array))
        if self.size == 1 or not array.size:
            return
        if collective.op is not None:
            quietly(self._reduce, collective.op, array)
        elif collective.root is not None:
            self.communicator.Bcast(as_bytes(array), collective.root)
        else:
            self.communicator.Allgather(mpi().IN_PLACE, as_bytes(array))

    def exchange(self, purpose: str, value: T) -> list[T]:
        """Every member's value, by way of pickle."""
        pickled = pickle.dumps(value)
        self._drain()
        self.meet(purpose)
        return [pickle.loads(each) for each in self.communicator.allgather(pickled)]

    def close(self) -> None:
        """Finish the queued work, and free the communicators."""
        self._thread.shutdown()
        self.messages.Free()
        self.communicator.Free()

    def _drain(self) -> None:
        if self._queued is not None:
            concurrent.futures.wait([self._queued])
            self._queued = None

    def _reduce(self, op: ReduceOp, array: Array) -> None:
        """All-reduce in chunks. MPI's own takes thrice as long, and lacks half precision."""
        share = min(_SHARE_BYTES // array.itemsize, math.ceil(array.size / self.size))
        scratch = np.empty((self.size - 1, share), array.dtype)
        for start in range(0, array.size, share * self.size):
            edges = range(start, start + share * self.size, share)
            self._reduce_chunk(op, [array[edge : edge + share] for edge in edges], scratch)

    def _reduce_chunk(self, op: ReduceOp, shares: list[Array], scratch: Array) -> None:
        """Each member reduces one share and hands it round, so all end with the very same bits."""
        own = shares[self.rank]
        others = scratch[:, : own.size]
        for (target, source), row in zip(self._partners, others, strict=True):
            self._swap(shares[target], target, row, source)
        combine(op, own, others)
        for target, source in self._partners:
            self._swap(own, target, shares[source], source)

    def _swap(self, outgoing: Array, target: int, incoming: Array, source: int) -> None:
        self.communicator.Sendrecv(as_bytes(outgoing), target, 0, as_bytes(incoming), source)


def as_bytes(array: Array) -> Array:
    """A flat host array's memory, in a form that MPI takes whatever the dtype."""
    return array.view(np.uint8)
