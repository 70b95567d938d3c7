"""The parent's handle on one side of a benchmark, whose processes run only while it is called."""

import os
import select
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from autotest.errors import CheckError
from autotest.target import Target
from bench.results import Span
from bench.worker import messages

_START_SCRIPT = Path(__file__).parent / "worker" / "start.py"
_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "MKL_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "NUMBA_NUM_THREADS",
)
_POLL_SECONDS = 0.5
_OUTPUT_SHOWN = 1000  # bytes


class RunnerError(CheckError):
    """A library raised, died or hung in the middle of a benchmark."""

    def __init__(self, library: Target, cause: str) -> None:
        super().__init__(f"{library.label} {cause}")
        self.library = library


class UnsupportedError(RunnerError):
    """A library lacks what a row needs. Other rows can go on."""


@dataclass(frozen=True)
class Limits:
    """What every side is given alike."""

    threads: int
    timeout: float
    """Seconds to wait for any one answer."""


class Runner:
    """A library in a process group of its own.

    Between calls the whole group is stopped. Thread pools spin for a while after their work, and
    some libraries never rest, which would be charged to the other side.
    """

    def __init__(self, library: Target, limits: Limits, cleanup: ExitStack) -> None:
        self.library = library
        self.version = ""
        self.threads = limits.threads
        self._timeout = limits.timeout
        self._output = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._channel, theirs = socket.socketpair()
        self._channel.settimeout(limits.timeout)
        cleanup.enter_context(self._channel)
        with theirs:
            self._process = cleanup.enter_context(_worker(library, limits, theirs, self._output))

    def await_import(self) -> None:
        try:
            self.version = self._receive()
        except RunnerError as error:
            raise CheckError(f"cannot import {self.library.module}: {error}") from error

    def call(self, name: str, **arguments: Any) -> Any:
        """Run a method of the worker's `Server`, or of its task."""
        _signal_group(self._process, signal.SIGCONT)
        with suppress(OSError):  # if it has died or hung, the lack of an answer will say so
            messages.send(self._channel, {"name": name, "arguments": arguments})
        return self._receive()

    def start(self, task: str, **arguments: Any) -> None:
        """Make a new task from `FILE.CLASS` in `bench.worker`, given an adapter and these."""
        self.call("start", task=task, arguments=arguments)

    def time(self, iterations: int) -> Span:
        return Span(self.call("time", iterations=iterations), iterations)

    def _receive(self) -> Any:
        deadline = time.monotonic() + self._timeout
        while not select.select([self._channel], [], [], _POLL_SECONDS)[0]:
            # A process that it forked may be holding the channel open.
            if self._process.poll() is not None:
                raise self._lost(self._ending())
            if time.monotonic() > deadline:
                raise self._lost(f"gave no answer within {self._timeout:g} s (see --timeout)")
        try:
            answer = messages.receive(self._channel)
        except (EOFError, OSError):
            raise self._lost(self._ending()) from None
        _signal_group(self._process, signal.SIGSTOP)
        if "error" in answer:
            raise RunnerError(self.library, f"raised {answer['error']}")
        if "unsupported" in answer:
            raise UnsupportedError(self.library, answer["unsupported"])
        return answer["result"]

    def _ending(self) -> str:
        try:
            status = self._process.wait(timeout=5)
        except subprocess.TimeoutExpired:
            return "closed its pipe"
        if status == -signal.SIGKILL:
            return "was killed, perhaps for lack of memory"
        if status < 0:
            return f"died of signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}"

    def _lost(self, cause: str) -> RunnerError:
        self._output.seek(max(0, self._output.seek(0, os.SEEK_END) - _OUTPUT_SHOWN))
        output = self._output.read().decode(errors="replace").strip()
        return RunnerError(self.library, f"{cause}. It last wrote:\n{output}" if output else cause)


def torch_beside(target: Target) -> Target:
    """torch, on the target's device."""
    return Target("torch", "PyTorch", device=target.device)


@contextmanager
def fresh_runners(
    libraries: Sequence[Target], limits: Limits, ranks: Sequence[int] = ()
) -> Iterator[list[Runner]]:
    """Start a runner for each library, all at once. None outlives the block."""
    with ExitStack() as cleanup:
        runners = [Runner(library, limits, cleanup) for library in libraries]
        for runner in runners:
            runner.await_import()
        yield runners


@contextmanager
def _worker(
    library: Target, limits: Limits, pipe: socket.socket, output: IO[bytes]
) -> Iterator["subprocess.Popen[bytes]"]:
    descriptor, threads = pipe.fileno(), str(limits.threads)
    process = subprocess.Popen(
        [library.python, _START_SCRIPT, str(descriptor), library.module, library.device, threads],
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=output,
        pass_fds=[descriptor],
        env={**os.environ, **library.env, **dict.fromkeys(_THREAD_VARIABLES, threads)},
        start_new_session=True,
    )
    # A stopped group can't notice that we were killed. So a shell waits for its stdin to close,
    # which happens however we end, and then kills the group.
    reaper = ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid} 2>/dev/null"]
    with process, subprocess.Popen(reaper, stdin=subprocess.PIPE, start_new_session=True):
        try:
            yield process
        finally:
            _signal_group(process, signal.SIGKILL)


def _signal_group(process: "subprocess.Popen[bytes]", number: int) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, number)
