"""The parent's handle on a worker: it feeds batches, and turns a death into one observation."""

import contextlib
from collections import deque
from collections.abc import Sequence
from multiprocessing.connection import Connection

from autotest.host import Host, Lost, send
from autotest.target import Target
from autotest.worker import wire
from autotest.worker.observation import Failure, Observation
from autotest.worker.program import Step

Request = tuple[str, Sequence[Step]]  # the name of a probe, and a program


class Worker:
    """A library in a process of its own. The process starts at once, and again after a death."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._host = Host(target)
        self._pipe: Connection | None = None  # to the runner, once it has been sent requests
        self._waiting: deque[Request] = deque()
        self._arrived: deque[bytes] = deque()

    @property
    def is_idle(self) -> bool:
        """Whether new requests may be submitted."""
        return not (self._waiting and self._pipe)

    @property
    def is_fresh(self) -> bool:
        """Whether the next request will be the first in its process."""
        return self._pipe is None

    @property
    def forks(self) -> bool:
        """Whether a new process needs no import."""
        return self._host.forks

    def version(self) -> str:
        """The library's version. Waits for its import."""
        return self._host.version()

    def submit(self, requests: Sequence[Request]) -> None:
        """Replace the waiting requests by these. The worker must be idle."""
        self._waiting = deque(requests)
        if self._pipe and self._host.is_bloated():  # a slow leak is no one case's fault
            self._restart()
        self._send()

    def answer(self, timeout: float) -> Observation:
        """The observation for the next request.

        After a death, the remaining requests wait unsent until the next answer is asked for.
        """
        try:
            observation = self._receive(timeout)
        except Lost as lost:
            observation = Observation({}, {}, failure=Failure(0, *lost.args), ends_worker=True)
        self._waiting.popleft()
        if observation.ends_worker:
            self._restart()
        return observation

    def read_ahead(self) -> None:
        """Take in the answers that are ready, since a worker waits while its pipe is full."""
        with contextlib.suppress(EOFError, OSError):  # `answer` will come upon a death in its turn
            while self._pipe and self._pipe.poll():
                self._arrived.append(self._pipe.recv_bytes())

    def run(self, requests: Sequence[Request], timeout: float) -> list[Observation]:
        self.submit(requests)
        return [self.answer(timeout) for _ in requests]

    def abandon(self) -> None:
        """Give up on the answers that are still due."""
        if not self.is_idle:
            self._restart()

    def close(self) -> None:
        """End the process, and any that it started."""
        self._host.close()
        self._close_pipe()

    def _restart(self) -> None:
        if not self._host.end_runner():
            self._host.close()
            self._host = Host(self.target)
        self._close_pipe()

    def _close_pipe(self) -> None:
        if self._pipe:
            self._pipe.close()
        self._pipe = None
        self._arrived.clear()

    def _send(self) -> Connection:
        self._pipe = self._pipe or self._host.open_runner()
        send(self._pipe, list(self._waiting))
        return self._pipe

    def _receive(self, timeout: float) -> Observation:
        if self._arrived:
            return wire.decode(self._arrived.popleft())
        return self._host.receive(self._pipe or self._send(), timeout)
