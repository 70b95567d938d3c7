"""The handle on communication that may still be under way."""

from __future__ import annotations

import concurrent.futures
from collections.abc import Callable
from concurrent.futures import Future
from datetime import timedelta
from typing import Any

from reference_impl.distributed._run import DistError


class Work:
    """An operation that was started. Leave its tensors alone until it is known to be over."""

    def __init__(self) -> None:
        self._last_steps: list[Callable[[], None]] = []

    def wait(self, timeout: timedelta | None = None) -> bool:
        """Wait for the result, or raise what went wrong. On a GPU, the current stream waits."""
        self._await(timeout.total_seconds() if timeout else None)
        while self._last_steps:
            self._last_steps.pop(0)()
        return True

    def is_completed(self) -> bool:
        """Whether the result is in place."""
        return self._has_arrived() and self.wait()

    def _then(self, step: Callable[[], None]) -> Work:
        """Add something for the waiting thread to do once the data has arrived."""
        self._last_steps.append(step)
        return self

    def _has_arrived(self) -> bool:
        raise NotImplementedError

    def _await(self, seconds: float | None) -> None:
        raise NotImplementedError


class TaskWork(Work):
    """A task on a group's channel."""

    def __init__(self, future: Future[Any]) -> None:
        super().__init__()
        self._future = future

    def _has_arrived(self) -> bool:
        return self._future.done()

    def _await(self, seconds: float | None) -> None:
        try:
            self._future.result(seconds)
        except concurrent.futures.TimeoutError:
            raise DistError(f"wait timed out after {seconds:g} s") from None
