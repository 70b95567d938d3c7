"""The parent's handle on a process that has imported a library, and on its current runner."""

import contextlib
import os
import signal
import subprocess
import time
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from pathlib import Path
from typing import Any

import psutil

from autotest.errors import CheckError
from autotest.launch import setup_of
from autotest.reaper import Reaper
from autotest.target import Target
from autotest.worker import wire
from autotest.worker.observation import CRASHED, TIMED_OUT, Failure

_START_SCRIPT = Path(__file__).parent / "worker" / "start.py"
_START_SECONDS = 180.0
_END_SECONDS = 5.0
_POLL_SECONDS = 0.1
_MEMORY_SHARE = 0.4  # of the machine's memory, for one runner
_ENVIRONMENT = {
    # Two libraries take turns on the same cores, so idle threads must not spin.
    "OMP_WAIT_POLICY": "PASSIVE",
    "OPENBLAS_THREAD_TIMEOUT": "4",
    # Shapes seldom recur, so oneDNN's two caches of 1,024 kernels would only fill the memory.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "64",
    "LRU_CACHE_CAPACITY": "64",
}


class Lost(Exception):
    """The runner is dead, or as good as dead. The arguments are the kind and the cause."""


def kill_tree(pid: int) -> None:
    """End a process, and any that it started."""
    with contextlib.suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in (root, *root.children(recursive=True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()


def send(connection: Connection, message: Any) -> None:
    # If the process has died since its last answer, reading the next one will say how.
    with contextlib.suppress(ConnectionError):
        connection.send_bytes(wire.encode(message))


class Host:
    """Starts the import at once. A runner is a fork of the process, or else the process itself."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._version: str | None = None
        self.forks = False  # known once the import is done
        self._fork: int | None = None  # the runner's process id, until its end has been reported
        self._control, theirs = Pipe()
        try:
            self._process = psutil.Popen(
                [target.python, str(_START_SCRIPT), str(theirs.fileno())],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env={**_ENVIRONMENT, **os.environ, **target.env},
                process_group=0,  # out of the reach of Ctrl-C: we decide when it stops
            )
        except OSError as error:
            raise CheckError(f"cannot run {target.python}: {error.strerror}") from None
        finally:
            theirs.close()
        self._reaper = Reaper()
        self._reaper.doom(self._process.pid)
        send(self._control, setup_of(target))

    def version(self) -> str:
        """The library's version. Waits for its import."""
        if self._version is None:
            self._version, self.forks = self._await_import()
        return self._version

    def open_runner(self) -> Connection:
        """A pipe to a new runner. Waits for the import."""
        self.version()
        ours, theirs = Pipe()
        # If the process has died, reading from the pipe will say how.
        with theirs, contextlib.suppress(EOFError, OSError):
            send_handle(self._control, theirs.fileno(), self._process.pid)
            if self.forks:
                self._fork = wire.decode(self._control.recv_bytes())
        return ours

    def end_runner(self) -> bool:
        """End the runner if it is a fork, and say whether another can be opened."""
        if self._fork:
            if not self._control.poll():
                kill_tree(self._fork)
            if self._exit_status() is None:
                return False
        return self.forks and self._process.poll() is None

    def receive(self, connection: Connection, timeout: float) -> Any:
        deadline = time.monotonic() + timeout
        while not connection.poll(_POLL_SECONDS):
            if self._process.poll() is not None or (self._fork and self._control.poll()):
                raise Lost(CRASHED, self._cause_of_death())
            if self.is_bloated():
                raise Lost(CRASHED, f"the process took over {_MEMORY_SHARE:.0%} of the memory")
            if time.monotonic() > deadline:
                raise Lost(TIMED_OUT, f"no answer within {timeout:g} s")
        try:
            return wire.decode(connection.recv_bytes())
        except (EOFError, OSError):
            raise Lost(CRASHED, self._cause_of_death()) from None

    def is_bloated(self) -> bool:
        try:
            runner = psutil.Process(self._fork or self._process.pid)
            return runner.memory_percent() > 100 * _MEMORY_SHARE
        except psutil.NoSuchProcess:
            return False

    def close(self) -> None:
        """End the process, and any that it started."""
        self.end_runner()  # first, so that it is not left for others to reap
        if self._process.poll() is None:
            kill_tree(self._process.pid)
        self._reaper.close()
        self._process.wait()
        self._control.close()

    def _await_import(self) -> tuple[str, bool]:
        module, python = self._target.module, self._target.python
        name = self._target.impl or module
        try:
            greeting = self.receive(self._control, _START_SECONDS)
        except Lost as lost:
            advice = f'To see why, run: {python} -c "import numpy, {module}"'
            raise CheckError(f"cannot import {name}: {lost.args[1]}. {advice}") from None
        if isinstance(greeting, Failure):
            raise CheckError(f"cannot import {name}: {greeting.kind}: {greeting.message}")
        return greeting

    def _exit_status(self) -> int | None:
        """The runner's, or None if it does not end soon."""
        if self._fork:
            with contextlib.suppress(EOFError, OSError):  # then the host has died too
                if not self._control.poll(_END_SECONDS):
                    return None
                self._fork = None
                return wire.decode(self._control.recv_bytes())
        try:
            return self._process.wait(timeout=_END_SECONDS) or 0
        except psutil.TimeoutExpired:
            return None

    def _cause_of_death(self) -> str:
        status = self._exit_status()
        if status is None:
            return "the process closed its pipe"
        if status < 0:
            return f"the process died of {signal.Signals(-status).name}"
        return f"the process exited with status {status}"
