"""The parent's handle on its workers."""

from __future__ import annotations

import contextlib
import functools
import math
import multiprocessing
import os
import pickle
import signal
import time
import weakref
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

from reference_impl.utils.data._utils.fetch import Fetcher
from reference_impl.utils.data._utils.transport import Receiver
from reference_impl.utils.data._utils.worker import Request, WorkerInfo, work

_HEALTH_CHECK_SECONDS = 0.5
_GRACE_SECONDS = 2.0

_parent_ends: weakref.WeakSet[Connection] = weakref.WeakSet()


def _close_parent_ends() -> None:
    """In a forked child, these would keep a worker from seeing that its parent has died."""
    for connection in _parent_ends:
        connection.close()


os.register_at_fork(after_in_child=_close_parent_ends)


class Worker:
    """One process, which answers requests in the order that it gets them."""

    def __init__(self, context: Any, info: WorkerInfo, *arguments: Any) -> None:
        self.id = info.id
        self.connection, theirs = context.Pipe()
        _parent_ends.add(self.connection)
        self.receiver = Receiver(self.connection)
        self.process = context.Process(target=work, args=(theirs, info, *arguments), daemon=True)
        with theirs:
            self.process.start()

    def send(self, request: Request | None) -> None:
        with contextlib.suppress(OSError):  # if it has died, the lack of a reply will say so
            self.connection.send(request)

    def death(self) -> RuntimeError:
        """The error for a worker whose process or pipe has ended."""
        self.process.join(_GRACE_SECONDS)
        status = self.process.exitcode
        if status is None:
            ending = "closed its pipe"
        elif status == -signal.SIGKILL:
            ending = "was killed, perhaps for lack of memory"
        elif status < 0:
            ending = f"died of signal {-status} ({signal.strsignal(-status)})"
        else:
            ending = f"exited with status {status}"
        return RuntimeError(f"DataLoader worker {self.id} (process {self.process.pid}) {ending}")


class Crew:
    """Workers that end when told to, when this object is dropped, or when this process ends."""

    def __init__(
        self,
        count: int,
        context: Any,
        base_seed: int,
        fetcher: Fetcher,
        worker_init_fn: Callable[[int], None] | None,
    ) -> None:
        self.workers: list[Worker] = []
        self.dismiss = weakref.finalize(self, _dismiss, self.workers, os.getpid())
        try:
            for number in range(count):
                info = WorkerInfo(number, count, base_seed + number, fetcher.dataset)
                worker = Worker(context or multiprocessing, info, fetcher, worker_init_fn)
                self.workers.append(worker)
        except BaseException:
            self.dismiss()
            raise

    def receive(
        self, among: Sequence[Worker], epoch: int, timeout: float
    ) -> tuple[Worker, Callable[[], Any]]:
        """The first of these workers to reply for this epoch, and a call that opens its reply."""
        deadline = time.monotonic() + (timeout or math.inf)
        while worker := self._first_ready(among, deadline):
            try:
                reply = worker.connection.recv()
                buffers = worker.receiver.buffers(reply.parcel)
            except BaseException as error:
                # Half a message may have been read, so the pipe is of no more use.
                is_dead = isinstance(error, EOFError | ConnectionError) or _has_ended(worker)
                self._give_up(worker if is_dead else None)
                raise
            if reply.epoch == epoch:
                return worker, functools.partial(
                    pickle.loads, reply.parcel.pickled, buffers=buffers
                )
            del buffers  # which gives their segments back
        raise RuntimeError(f"DataLoader timed out: no batch came within {timeout:g} seconds")

    def _first_ready(self, among: Sequence[Worker], deadline: float) -> Worker | None:
        connections = [worker.connection for worker in among]
        while (left := deadline - time.monotonic()) > 0:
            if ready := wait(connections, min(left, _HEALTH_CHECK_SECONDS)):
                return next(worker for worker in among if worker.connection in ready)
            for worker in self.workers:
                if not worker.process.is_alive():
                    self._give_up(worker)
        return None

    def _give_up(self, dead: Worker | None) -> None:
        """End all the workers, and raise if the reason is that one has died."""
        death = dead and dead.death()
        self.dismiss()
        if death:
            raise death from None


def _has_ended(worker: Worker) -> bool:
    worker.process.join(_HEALTH_CHECK_SECONDS)
    return not worker.process.is_alive()


def _dismiss(workers: list[Worker], owner: int) -> None:
    if os.getpid() != owner:  # a forked child has a copy of the crew, but no say over it
        return
    for worker in workers:
        worker.send(None)
        worker.receiver.close()
    deadline = time.monotonic() + _GRACE_SECONDS
    for worker in workers:
        worker.process.join(max(0, deadline - time.monotonic()))
        worker.process.kill()
        worker.process.join()
        worker.connection.close()
    workers.clear()
