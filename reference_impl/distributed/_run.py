"""This process's life in a run: joining it, waiting for others, and leaving.

Note: no hangs
--------------
mpiexec ends the run when a rank is killed. A rank with an uncaught exception ends it itself. A rank
that merely exits would wait in MPI_Finalize for ranks that wait for it, so it first tells them that
it has gone. All waiting for other ranks is by polling, which heeds that news and the timeout.
"""

from __future__ import annotations

import atexit
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

_EAGER_SECONDS = 0.002  # of polling at full speed
_LONGEST_NAP = 0.01
_GRACE_SECONDS = 2  # for the last messages of a rank that has gone
_LAUNCHERS_SIZES = ("WORLD_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS")
_STDERR = 2
_IS_ONE_OF_MANY = os.environ.get("PMI_SIZE", "1") != "1"  # as mpiexec tells its ranks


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
        self._abandoned: list[Any] = []  # requests whose memory MPI may still write to
        self._lock = threading.Lock()  # two threads must not test one request
        self._farewells = {
            rank: self._everyone.Irecv(bytearray(), rank)
            for rank in range(self.size)
            if rank != self.rank
        }
        self._gone_since: dict[int, float] = {}
        self.process = os.getpid()
        if self.size > 1:
            _stop_all_on_exception()  # again, in case the script has set a hook of its own
            atexit.register(self._leave)

    def wait(
        self, is_done: Callable[[], bool], what: str, needs: Sequence[Sequence[int]], timeout: float
    ) -> None:
        """Wait for something that needs one living rank from each of the lists in `needs`."""

        def give_up(reason: str) -> None:
            self._abandoned.append(is_done)
            raise DistError(f"rank {self.rank}: {what} {reason}")

        def check(waited: float) -> None:
            gone = self._gone() if waited > _GRACE_SECONDS else set()
            for ranks in needs:
                if ranks and gone.issuperset(ranks):
                    give_up(f"cannot finish, because rank {ranks[0]} has exited")
            if waited > timeout:
                give_up(f"timed out after {timeout:g} s of waiting for others")

        if self._abandoned:
            give_up("cannot start, because an earlier operation was given up")
        poll(is_done, check)

    def _gone(self) -> set[int]:
        now = time.monotonic()
        with self._lock:
            for rank, farewell in self._farewells.items():
                if farewell.Test():
                    self._gone_since.setdefault(rank, now)
            return {rank for rank, then in self._gone_since.items() if now - then > _GRACE_SECONDS}

    def _leave(self) -> None:
        if _is_child() or mpi().Is_finalized():
            return
        if self._abandoned:
            _stop_all(f"rank {self.rank} gave up waiting for another")
        requests = [self._everyone.Isend(b"", rank) for rank in self._farewells]
        requests += self._farewells.values()
        poll(lambda: mpi().Request.Testall(requests))


_run: Run | None = None


def join_run(timeout: float) -> Run:
    """Wait for all ranks to start. A process that was started alone makes a run of one."""
    global _run
    if _run is None:
        size = _wait_for_all_ranks_to_start(timeout) if _IS_ONE_OF_MANY else mpi().COMM_WORLD.size
        if size == 1:
            _refuse_other_launchers()
        _run = Run()
    return _run


def current_run() -> Run:
    """The run that this process has joined."""
    assert _run is not None
    return _run


def _wait_for_all_ranks_to_start(timeout: float) -> int:
    # MPI's start holds the GIL, so only a watchdog outside Python can cut it short.
    faulthandler.dump_traceback_later(timeout, exit=True, file=_STDERR)
    try:
        return mpi().COMM_WORLD.size
    finally:
        faulthandler.cancel_dump_traceback_later()


def _refuse_other_launchers() -> None:
    for variable in _LAUNCHERS_SIZES:
        size = os.environ.get(variable, "")
        if size.isdecimal() and int(size) > 1:
            raise DistError(
                f"{variable} is {size}, but MPI finds this process alone. Start the ranks with "
                f"the mpiexec of this Python environment: mpiexec -n {size} python SCRIPT"
            )


def _is_child() -> bool:
    """Whether this is a rank's fork, which has inherited its hooks."""
    return _run is not None and _run.process != os.getpid()


def _stop_all_on_exception() -> None:
    show = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: Any) -> None:
        show(kind, error, trace)
        if not _is_child():
            rank = _run.rank if _run else os.environ.get("PMI_RANK")
            _stop_all(f"rank {rank} raised {kind.__name__}")

    sys.excepthook = hook


def _stop_all(reason: str) -> None:
    sys.stdout.flush()
    print(f"{reason}, so all ranks stop", file=sys.stderr, flush=True)
    time.sleep(0.2)  # mpiexec drops the output that it has not yet passed on
    if _run is not None:
        mpi().COMM_WORLD.Abort(1)
    os.kill(os.getpid(), signal.SIGKILL)  # until MPI has started, mpiexec heeds only a signal


if _IS_ONE_OF_MANY:
    _stop_all_on_exception()
