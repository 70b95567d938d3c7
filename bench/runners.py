"""The parent's handle on one side of a benchmark, whose processes run only while it is called."""

import select
import signal
import socket
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from autotest.errors import CheckError
from autotest.target import Target
from bench.launch import Workers, find_mpiexec
from bench.results import Span
from bench.worker import messages

_POLL_SECONDS = 0.5

_Result = TypeVar("_Result")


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
    """For a whole side. Its ranks share them equally."""
    timeout: float
    """Seconds to wait for any one answer."""
    use_adapters: bool = False
    """Whether a target's adapter drives it. A model's source needs torch's own names."""


class Runner:
    """A library in processes of its own, one for each rank.

    Between calls they are stopped, with their children. Thread pools spin for a while after their
    work, and some libraries never rest, which would be charged to the other side.
    """

    def __init__(self, library: Target, limits: Limits, ranks: int = 1) -> None:
        self.library = library
        self.version = ""
        self.ranks = ranks
        self.threads = max(1, limits.threads // ranks)
        self._timeout = limits.timeout
        self._setup = _adapter_setup(library) if limits.use_adapters else []
        self._channels: list[socket.socket] = []
        self._workers = Workers(library, ranks, self.threads)

    def close(self) -> None:
        self._workers.close()
        while self._channels:
            self._channels.pop().close()

    def connect(self) -> None:
        """Wait for the processes to start, and let them import the library."""
        with self._importing():
            for rank, listener in enumerate(self._workers.listeners):
                self._await([listener], time.monotonic() + self._timeout)
                self._channels.append(listener.accept()[0])
                self._channels[rank].settimeout(self._timeout)
                self._workers.adopt(self._read(rank)["group"])
        self._send({"setup": self._setup})

    def get_ready(self) -> None:
        """Wait until the library is imported and its ranks have found each other."""
        self._await_import()
        if self.ranks > 1 and not all(self.call_each("join", under_mpiexec=False)):
            self._restart_under_mpiexec()

    def call(self, name: str, **arguments: Any) -> Any:
        """Run a method of the worker's `Server`, or of its task. The answer is rank 0's."""
        return self.call_each(name, **arguments)[0]

    def call_each(self, name: str, **arguments: Any) -> list[Any]:
        """The same, with the answer of every rank."""
        self._workers.signal(signal.SIGCONT)
        self._send({"name": name, "arguments": arguments})
        return self._results()

    def start(self, task: str, **arguments: Any) -> None:
        """Make a new task from `FILE.CLASS` in `bench.worker`, given an adapter and these."""
        self.call("start", task=task, arguments=arguments)

    def time(self, iterations: int) -> Span:
        """The time of the slowest rank."""
        return Span(max(self.call_each("time", iterations=iterations)), iterations)

    def _await_import(self) -> None:
        with self._importing():
            self.version = self._results()[0]

    @contextmanager
    def _importing(self) -> Iterator[None]:
        try:
            yield
        except RunnerError as error:
            raise CheckError(f"cannot import {self.library.module}: {error}") from error

    def _send(self, message: dict[str, Any]) -> None:
        for channel in self._channels:
            with suppress(OSError):  # if it has died or hung, the lack of an answer will say so
                messages.send(channel, message)

    def _restart_under_mpiexec(self) -> None:
        mpiexec = find_mpiexec(self.library)
        if mpiexec is None:
            raise UnsupportedError(self.library, "needs mpiexec for its ranks, and none was found")
        self.close()
        self._workers = Workers(self.library, self.ranks, self.threads, mpiexec)
        self.connect()
        self._await_import()
        self.call("join", under_mpiexec=True)
        self._workers.unlink_mpi_memory()

    def _results(self) -> list[Any]:
        """An answer from each rank. The first failure ends the wait: the others may be stuck."""
        deadline = time.monotonic() + self._timeout
        answers: dict[int, dict[str, Any]] = {}
        waiting = {channel: rank for rank, channel in enumerate(self._channels)}
        while waiting:
            ready = [waiting.pop(channel) for channel in self._await([*waiting], deadline)]
            # All are read first, since a rank's death explains the error that it causes in others.
            answers |= {rank: self._read(rank) for rank in ready}
            for rank in ready:
                if "error" in answers[rank]:
                    # A dying rank's other connections may close a moment before its channel does.
                    late = select.select([*waiting], [], [], _POLL_SECONDS)[0] if waiting else []
                    for channel in late:
                        self._read(waiting[channel])
                    where = f"on rank {rank} " if self.ranks > 1 else ""
                    raise RunnerError(self.library, f"{where}raised {answers[rank]['error']}")
        self._workers.signal(signal.SIGSTOP)
        for answer in answers.values():
            if "unsupported" in answer:
                raise UnsupportedError(self.library, answer["unsupported"])
        return [answers[rank]["result"] for rank in range(self.ranks)]

    def _await(self, sockets: list[socket.socket], deadline: float) -> list[socket.socket]:
        while not (ready := select.select(sockets, [], [], _POLL_SECONDS)[0]):
            # A process that it forked may be holding the channel open.
            if (rank := self._workers.ended_rank()) is not None:
                raise self._lost(self._workers.ending(rank))
            if time.monotonic() > deadline:
                raise self._lost(f"gave no answer within {self._timeout:g} s (see --timeout)")
        return ready

    def _read(self, rank: int) -> dict[str, Any]:
        try:
            return messages.receive(self._channels[rank])
        except (EOFError, OSError):
            raise self._lost(self._workers.ending(rank)) from None

    def _lost(self, cause: str) -> RunnerError:
        output = self._workers.last_output()
        return RunnerError(self.library, f"{cause}. It last wrote:\n{output}" if output else cause)


def _adapter_setup(library: Target) -> list[dict[str, Any]]:
    """What `load_adapter` takes, if the library needs that. A list keeps it whole in a message."""
    from autotest.launch import is_adapted, setup_of  # slow to import

    return [setup_of(library)] if is_adapted(library) else []


def at_the_same_time(work: Callable[..., _Result], *columns: Iterable[Any]) -> list[_Result]:
    """Like `map`, for untimed calls to several runners."""
    pool = ThreadPoolExecutor()
    try:
        calls = [pool.submit(work, *arguments) for arguments in zip(*columns, strict=False)]
        for call in calls:
            call.exception()  # all must end, or a runner would be left in the middle of a call
        return [call.result() for call in calls]
    finally:
        # After Ctrl-C, the calls end only when their runners are closed.
        pool.shutdown(wait=False)


def torch_beside(target: Target) -> Target:
    """torch, on the target's device."""
    return Target("torch", "PyTorch", device=target.device)


@contextmanager
def fresh_runners(
    libraries: Sequence[Target], limits: Limits, ranks: Sequence[int] = ()
) -> Iterator[list[Runner]]:
    """Start a runner for each library, all at once. None outlives the block.

    `ranks` gives each one's number of processes, which is 1 by default.
    """
    with ExitStack() as cleanup:
        runners = [
            cleanup.enter_context(closing(Runner(library, limits, count)))
            for library, count in zip(libraries, ranks or [1] * len(libraries), strict=True)
        ]
        for runner in runners:
            runner.connect()
        for runner in runners:
            runner.get_ready()
        yield runners
