"""This process's life in a run: joining it, waiting for others, and leaving.

Note: no hangs
--------------
mpiexec ends the run when a rank is killed. A rank with an uncaught exception ends it itself. A rank
that merely exits would wait in MPI_Finalize for ranks that wait for it, so it first tells them that
it has gone. All waiting for other ranks is by polling, which heeds that news and the timeout.
"""

from __future__ import annotations

import atexit
import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

_EAGER_SECONDS = 0.002  # of polling at full speed
_LONGEST_NAP = 0.01
_GRACE_SECONDS = 2  # for the last messages of a rank that has gone
_LAUNCHERS_SIZES = ("WORLD_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS")


class DistError(RuntimeError):
    """The ranks could not communicate."""


def mpi() -> Any:
    """mpi4py's main module, whose first import joins the run."""
    from mpi4py import MPI

    return MPI


def poll(is_done: Callable[[], bool], check: Callable[[float], None] | None = None) -> None:
    """Wait, ever more idly. `check` is told the seconds so far, and may raise."""
    started = time.monotonic()
    while not is_done():
        waited = time.monotonic() - started
        if waited < _EAGER_SECONDS:
            os.sched_yield()
            continue
        if check is not None:
            check(waited)
        time.sleep(min(waited / 50, _LONGEST_NAP))


class Run:
    """All the ranks that were started together. See the note on hangs."""

    def __init__(self) -> None:
        self._everyone = mpi().COMM_WORLD.Dup()
        self.rank: int = self._everyone.rank
        self.size: int = self._everyone.size
        host = self._everyone.Split_type(mpi().COMM_TYPE_SHARED)
        self.local_rank: int = host.rank
        self.local_size: int = host.size
        host.Free()
        self._is_broken = False
        self._lock = threading.Lock()  # two threads must not test one request
        self._farewells = {
            rank: self._everyone.Irecv(bytearray(), rank)
            for rank in range(self.size)
            if rank != self.rank
        }
        self._gone_since: dict[int, float] = {}
        self._process = os.getpid()  # a forked child inherits the two hooks, but is no rank
        self._show_exception = sys.excepthook
        if self.size > 1:
            sys.excepthook = self._on_exception
            atexit.register(self._leave)

    def wait(
        self, is_done: Callable[[], bool], what: str, needs: Sequence[Sequence[int]], timeout: float
    ) -> None:
        """Wait for something that needs one living rank from each of the lists in `needs`."""

        def check(waited: float) -> None:
            gone = self._gone() if waited > _GRACE_SECONDS else set()
            for ranks in needs:
                if ranks and gone.issuperset(ranks):
                    raise self._broken(f"{what} cannot finish, because rank {ranks[0]} has exited")
            if waited > timeout:
                raise self._broken(f"{what} timed out after {timeout:g} s of waiting for others")

        poll(is_done, check)

    def _gone(self) -> set[int]:
        now = time.monotonic()
        with self._lock:
            for rank, farewell in self._farewells.items():
                if farewell.Test():
                    self._gone_since.setdefault(rank, now)
            return {rank for rank, then in self._gone_since.items() if now - then > _GRACE_SECONDS}

    def _broken(self, message: str) -> DistError:
        self._is_broken = True
        return DistError(f"rank {self.rank}: {message}")

    def _on_exception(self, kind: type[BaseException], error: BaseException, trace: Any) -> None:
        self._show_exception(kind, error, trace)
        if os.getpid() == self._process:
            self._abort(f"raised {kind.__name__}")

    def _leave(self) -> None:
        if os.getpid() != self._process or mpi().Is_finalized():
            return
        if self._is_broken:
            self._abort("gave up waiting for another")
        requests = [self._everyone.Isend(b"", rank) for rank in self._farewells]
        requests += self._farewells.values()
        poll(lambda: mpi().Request.Testall(requests))

    def _abort(self, reason: str) -> None:
        sys.stdout.flush()
        print(f"rank {self.rank} {reason}, so all ranks stop", file=sys.stderr, flush=True)
        time.sleep(0.2)  # mpiexec drops the output that it has not yet passed on
        self._everyone.Abort(1)


@functools.cache
def current_run() -> Run:
    """The run that this process belongs to, which is a run of one if it was started alone."""
    if mpi().COMM_WORLD.size == 1:
        _refuse_other_launchers()
    return Run()


def _refuse_other_launchers() -> None:
    for variable in _LAUNCHERS_SIZES:
        size = os.environ.get(variable, "")
        if size.isdecimal() and int(size) > 1:
            raise DistError(
                f"{variable} is {size}, but MPI finds this process alone. Start the ranks with "
                f"the mpiexec of this Python environment: mpiexec -n {size} python SCRIPT"
            )
