"""A worker's life: make the batches that the parent asks for, in the order that it asks.

Two threads serve the pipe, so that neither process can ever wait for the other to read.
"""

from __future__ import annotations

import ctypes
import gc
import os
import pickle
import queue
import random
import signal
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import Connection
from typing import IO, Any, NamedTuple

import numpy as np

from reference_impl._core.random import manual_seed
from reference_impl.backends.cpu.table import elementwise, movement
from reference_impl.backends.cpu.threads import set_num_threads
from reference_impl.utils.data._utils.failure import Failure
from reference_impl.utils.data._utils.fetch import Fetcher, StreamEnded
from reference_impl.utils.data._utils.transport import Parcel, Sender, send_files

_PARENT_CHECK_SECONDS = 0.5
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # glibc's numbers for these settings
_LARGEST_ON_HEAP = 32 << 20  # the most that glibc allows
_FREE_BYTES_KEPT = 256 << 20


@dataclass(frozen=True)
class WorkerInfo:
    """Which worker this is, and its own copy of the dataset."""

    id: int
    num_workers: int
    seed: int
    dataset: Any = field(repr=False)


class Request(NamedTuple):
    """Asks for a batch. The key stays pickled, so that a fault in it is that batch's alone."""

    epoch: int
    pickled_key: bytes


class Reply(NamedTuple):
    """The parcel holds a batch, a `Failure`, or the class `StreamEnded`."""

    epoch: int
    parcel: Parcel


_info: WorkerInfo | None = None
sender: Sender | None = None
"""Set in a worker only."""


def get_worker_info() -> WorkerInfo | None:
    """In a loader's worker, its `id`, `num_workers`, `seed` and `dataset`. Elsewhere, None."""
    return _info


def work(
    connection: Connection,
    info: WorkerInfo,
    fetcher: Fetcher,
    worker_init_fn: Callable[[int], None] | None,
) -> None:
    """The main function of a worker's process. A request of None ends it."""
    global _info, sender
    _info, sender = info, Sender()
    _settle_in(info.seed)
    mail, producer = _Mail(connection), _Producer(info.id, fetcher, worker_init_fn)
    while request := mail.next_request():
        try:
            parcel, files = sender.pack(partial(producer.answer, request))
        except Exception as error:
            parcel, files = sender.pack(partial(Failure, error, info.id))
        mail.post(Reply(request.epoch, parcel), files)


def _settle_in(seed: int) -> None:
    gc.freeze()  # a collection would write to every inherited object, and so copy its page
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _keep_freed_memory()
    set_num_threads(1)
    elementwise.leave_single_passes_to_numpy()
    movement.leave_copies_to_numpy()
    random.seed(seed)
    np.random.seed(np.random.SeedSequence(seed).generate_state(4))
    manual_seed(seed)


def _keep_freed_memory() -> None:
    """Left alone, glibc hands each sample's images back to the system, and faults them in again."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_MMAP_THRESHOLD, _LARGEST_ON_HEAP)
        mallopt(_M_TRIM_THRESHOLD, _FREE_BYTES_KEPT)


class _Producer:
    """Runs the user's code."""

    def __init__(
        self, worker_id: int, fetcher: Fetcher, worker_init_fn: Callable[[int], None] | None
    ) -> None:
        self._fetcher = fetcher
        self._epoch: int | None = None
        self._failed_start: Failure | None = None
        try:
            if worker_init_fn is not None:
                worker_init_fn(worker_id)
        except Exception as error:
            self._failed_start = Failure(error, worker_id)

    def answer(self, request: Request) -> Any:
        if self._failed_start is not None:
            return self._failed_start
        if request.epoch != self._epoch:
            self._fetcher.start_epoch()
            self._epoch = request.epoch
        try:
            return self._fetcher.fetch(pickle.loads(request.pickled_key))
        except StreamEnded:
            return StreamEnded


class _Mail:
    """The worker's end of the pipe. It ends the process when the parent is gone."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._parent = os.getppid()
        self._latest: Request | None = None
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[tuple[Reply, list[IO[bytes]]]] = queue.SimpleQueue()
        for serve in (self._read, self._write):
            threading.Thread(target=self._or_exit, args=(serve,), daemon=True).start()

    def next_request(self) -> Request | None:
        """The oldest request that is still wanted, or None if it is time to end."""
        while (request := self._requests.get()) and (latest := self._latest):
            if request.epoch == latest.epoch:
                return request
        return None

    def post(self, reply: Reply, files: list[IO[bytes]]) -> None:
        self._replies.put((reply, files))

    @staticmethod
    def _or_exit(serve: Callable[[], None]) -> None:
        try:
            serve()
        except (EOFError, ConnectionError):
            pass  # the parent is gone
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(1)

    def _read(self) -> None:
        # Processes that the parent has forked hold its end open, so that the pipe may outlive it.
        while os.getppid() == self._parent:
            if self._connection.poll(_PARENT_CHECK_SECONDS):
                self._latest = self._connection.recv()
                self._requests.put(self._latest)

    def _write(self) -> None:
        while True:
            reply, files = self._replies.get()
            self._connection.send(reply)
            send_files(self._connection, files)
