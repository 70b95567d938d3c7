"""An exception's way from a worker to the user."""

from __future__ import annotations

import contextlib
import pickle
import traceback


class WorkerTraceback(Exception):
    """Shown as the cause of an exception that a worker raised: where it did so, and why."""


class Failure:
    """An exception in a form that can always be pickled."""

    def __init__(self, error: Exception, worker_id: int) -> None:
        trace = "".join(traceback.format_exception(error)).rstrip()
        self._trace = f"in DataLoader worker {worker_id}\n{trace}"
        self._message = str(error)
        self._class_name = type(error).__name__
        self._error, self._class = _pickled(error), _pickled(type(error))

    def exception(self) -> BaseException:
        """The exception itself, or the nearest thing to it that this process can make."""
        error = self._rebuilt()
        error.__cause__ = WorkerTraceback(self._trace)
        return error

    def _rebuilt(self) -> BaseException:
        with contextlib.suppress(Exception):
            error = pickle.loads(self._error)
            if str(error) == self._message:  # a constructor may have reworded its own message
                return error
        with contextlib.suppress(Exception):
            kind = pickle.loads(self._class)
            return kind.__new__(kind, self._message)
        return RuntimeError(f"{self._class_name}: {self._message}")


def _pickled(value: object) -> bytes:
    try:
        return pickle.dumps(value)
    except Exception:
        return b""
