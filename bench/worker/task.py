"""What every task in a worker has: a clock, and an account of what its steps used."""

import time
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter
from bench.worker.memory import PeakMemory


class Unsupported(Exception):
    """The library lacks what a row needs. The message follows its name: "has no DataLoader"."""


class Task:
    """Work that can be repeated and timed. The parent may call any public method."""

    _spans_before_peak = 1  # what setting up and compiling use is no part of a step's needs

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._first_span: float | None = None
        self._spans = 0
        self._memory = PeakMemory(adapter)

    def time(self, iterations: int) -> float:
        """The seconds that so many steps take."""
        if self._spans == self._spans_before_peak:
            self._memory.restart()
        seconds = self._seconds(iterations)
        self._first_span = self._first_span or seconds
        self._spans += 1
        return seconds

    def first_step(self) -> float | None:
        """The seconds that the first span took, compiling included."""
        return self._first_span

    def peak_memory(self) -> int | None:
        """The most bytes in use while steps ran, if that can be known."""
        return self._memory.read()

    def host_copies(self) -> int | None:
        """How many ops of a step leave the device for the host, if the library counts them."""
        counts = getattr(getattr(self._adapter.library, "backends", None), "host_copies", None)
        if counts is None or self._adapter.device == "cpu":
            return None
        before = sum(counts().values())
        self._step()
        return int(sum(counts().values()) - before)

    def close(self) -> None:
        """End whatever would go on running. The next task is about to start."""

    def _step(self) -> None:
        raise NotImplementedError

    def _wait(self) -> None:
        """Return once all queued work is done."""
        self._adapter.synchronize()

    def _read(self, tensor: Any) -> np.ndarray:
        """The values, which may share the tensor's memory."""
        return np.asarray(self._adapter.read(tensor, self._adapter.dtype(tensor)))

    def _seconds(self, iterations: int) -> float:
        self._wait()
        started = time.perf_counter()
        for _ in range(iterations):
            self._step()
        self._wait()
        return time.perf_counter() - started
