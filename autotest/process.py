"""The parent's handle on a worker: it feeds batches, and turns a death into one observation."""

import contextlib
import os
import signal
import subprocess
import time
from collections import deque
from collections.abc import Sequence
from multiprocessing import Pipe
from pathlib import Path
from typing import Any

import psutil

from autotest.errors import CheckError
from autotest.launch import setup_of
from autotest.target import Target
from autotest.worker import wire
from autotest.worker.observation import CRASHED, TIMED_OUT, Failure, Observation
from autotest.worker.program import Step

Request = tuple[str, Sequence[Step]]  # the name of a probe, and a program

_START_SCRIPT = Path(__file__).parent / "worker" / "start.py"
_START_SECONDS = 180.0
_POLL_SECONDS = 0.1
_MEMORY_SHARE = 0.4  # of the machine's memory, for one worker
# Two libraries take turns on the same cores, so idle threads must not spin.
_ENVIRONMENT = {"OMP_WAIT_POLICY": "PASSIVE", "OPENBLAS_THREAD_TIMEOUT": "4"}


class _Lost(Exception):
    """The process is dead, or as good as dead. The arguments are the kind and the cause."""


def kill_tree(pid: int) -> None:
    """End a process, and any that it started."""
    with contextlib.suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


class Worker:
    """A library in a process of its own. The process starts at once, and again after a death."""

    def __init__(self, target: Target) -> None:
        self.target = target
        self._version: str | None = None
        self._waiting: deque[Request] = deque()
        self._sent = False
        self._start()

    @property
    def is_idle(self) -> bool:
        """Whether new requests may be submitted."""
        return not (self._waiting and self._sent)

    def version(self) -> str:
        """The library's version. Waits for its import."""
        if self._version is None:
            self._version = self._await_import()
        return self._version

    def submit(self, requests: Sequence[Request]) -> None:
        """Replace the waiting requests by these. The worker must be idle."""
        self._waiting = deque(requests)
        self._send()

    def answer(self, timeout: float) -> Observation:
        """The observation for the next request.

        After a death, the remaining requests wait unsent until the next answer is asked for.
        """
        try:
            if not self._sent:
                self._send()
            observation: Observation = self._receive(timeout)
        except _Lost as lost:
            observation = Observation({}, {}, failure=Failure(0, *lost.args), ends_worker=True)
        self._waiting.popleft()
        if observation.ends_worker:
            self._restart()
        return observation

    def read_ahead(self) -> None:
        """Take in the answers that are ready, since a worker waits while its pipe is full."""
        with contextlib.suppress(EOFError, OSError):  # `answer` will come upon a death in its turn
            while self._connection.poll():
                self._arrived.append(self._connection.recv_bytes())

    def run(self, requests: Sequence[Request], timeout: float) -> list[Observation]:
        self.submit(requests)
        return [self.answer(timeout) for _ in requests]

    def close(self) -> None:
        """End the process, and any that it started."""
        if self._process.poll() is None:
            kill_tree(self._process.pid)
        self._process.communicate()
        self._connection.close()

    def _restart(self) -> None:
        self.close()
        self._start()

    def _start(self) -> None:
        target = self.target
        self._connection, theirs = Pipe()
        arguments = [str(_START_SCRIPT), str(theirs.fileno())]
        try:
            self._process = psutil.Popen(
                [target.python, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**_ENVIRONMENT, **os.environ, **target.env},
            )
        except OSError as error:
            raise CheckError(f"cannot run {target.python}: {error.strerror}") from None
        finally:
            theirs.close()
        self._version, self._sent = None, False
        self._arrived: deque[bytes] = deque()
        self._write(setup_of(target))

    def _await_import(self) -> str:
        module, python = self.target.module, self.target.python
        name = self.target.impl or module
        try:
            greeting = self._receive(_START_SECONDS)
        except _Lost as lost:
            advice = f'To see why, run: {python} -c "import numpy, {module}"'
            raise CheckError(f"cannot import {name}: {lost.args[1]}. {advice}") from None
        if isinstance(greeting, Failure):
            raise CheckError(f"cannot import {name}: {greeting.kind}: {greeting.message}")
        return str(greeting)

    def _send(self) -> None:
        if self._sent and self._is_bloated():  # a slow leak is no one case's fault
            self._restart()
        self.version()
        self._sent = True
        self._write(list(self._waiting))

    def _is_bloated(self) -> bool:
        return self._process.poll() is None and self._process.memory_percent() > 100 * _MEMORY_SHARE

    def _write(self, message: Any) -> None:
        # If the process has died since its last answer, reading the next one will say how.
        with contextlib.suppress(ConnectionError):
            self._connection.send_bytes(wire.encode(message))

    def _receive(self, timeout: float) -> Any:
        if self._arrived:
            return wire.decode(self._arrived.popleft())
        deadline = time.monotonic() + timeout
        while not self._connection.poll(_POLL_SECONDS):
            if self._process.poll() is not None:
                raise _Lost(CRASHED, self._cause_of_death())
            if self._is_bloated():
                raise _Lost(CRASHED, f"the process took over {_MEMORY_SHARE:.0%} of the memory")
            if time.monotonic() > deadline:
                raise _Lost(TIMED_OUT, f"no answer within {timeout:g} s")
        try:
            return wire.decode(self._connection.recv_bytes())
        except (EOFError, OSError):
            raise _Lost(CRASHED, self._cause_of_death()) from None

    def _cause_of_death(self) -> str:
        try:
            status = self._process.wait(timeout=5) or 0
        except psutil.TimeoutExpired:
            return "the process closed its pipe"
        if status < 0:
            return f"the process died of {signal.Signals(-status).name}"
        return f"the process exited with status {status}"
