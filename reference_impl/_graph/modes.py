"""Whether operations are being recorded. Each thread has its own switch."""

from __future__ import annotations

import functools
import inspect
import threading
from collections.abc import Callable, Generator
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


class _Mode(threading.local):
    recording = True
    inferring = False


MODE = _Mode()


def is_grad_enabled() -> bool:
    """Whether operations on tensors that require grad are recorded now."""
    return MODE.recording


def is_inference_mode_enabled() -> bool:
    """Whether this thread is inside `inference_mode`."""
    return MODE.inferring


class _Switch:
    """Sets the mode for a `with` block, or for each run of a decorated function."""

    def __init__(self, recording: bool) -> None:
        self._recording = recording
        self._outer: list[bool] = []

    def __enter__(self) -> None:
        self._outer.append(MODE.recording)
        MODE.recording = self._recording

    def __exit__(self, *exception: object) -> None:
        MODE.recording = self._outer.pop()

    def _again(self) -> _Switch:
        """A switch like this one, since each call, on any thread, needs its own."""
        return _Switch(self._recording)

    def __call__(self, function: F) -> F:
        def call(*args: Any, **kwargs: Any) -> Any:
            with self._again():
                return function(*args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            return (yield from _switched(function(*args, **kwargs), self._again()))

        wrapper = generate if inspect.isgeneratorfunction(function) else call
        return cast(F, functools.wraps(function)(wrapper))


def _switched(steps: Generator[Any, Any, Any], switch: _Switch) -> Generator[Any, Any, Any]:
    """Run a generator in a mode, while its consumer keeps its own."""
    resume: Callable[[Any], Any] = steps.send
    message = None
    while True:
        try:
            with switch:
                item = resume(message)
        except StopIteration as stop:
            return stop.value
        try:
            resume, message = steps.send, (yield item)
        except BaseException as error:
            resume, message = steps.throw, error


class _BareSwitch(_Switch):
    """A switch that also decorates without parentheses."""

    def __new__(cls, orig_func: Any = None, **options: Any) -> Any:
        return cls()(orig_func) if callable(orig_func) else super().__new__(cls)


class no_grad(_BareSwitch):
    """Stops recording, for a block or a function."""

    def __init__(self) -> None:
        super().__init__(False)


class enable_grad(_BareSwitch):
    """Resumes recording, for a block or a function."""

    def __init__(self, orig_func: Any = None) -> None:
        super().__init__(True)


class inference_mode(_BareSwitch):
    """Stops recording. Unlike torch, it puts no limits on later use of the results."""

    def __init__(self, mode: bool = True) -> None:
        super().__init__(not mode)

    def __enter__(self) -> None:
        super().__enter__()
        self._outer.append(MODE.inferring)
        MODE.inferring = not self._recording

    def __exit__(self, *exception: object) -> None:
        MODE.inferring = self._outer.pop()
        super().__exit__()

    def _again(self) -> _Switch:
        return inference_mode(not self._recording)


class set_grad_enabled(_Switch):
    """Sets the mode at once; as a block or a decorator, only for that long."""

    def __init__(self, mode: bool) -> None:
        super().__init__(mode)
        super().__enter__()

    def __enter__(self) -> None:
        if not self._outer:
            super().__enter__()

    def __call__(self, function: F) -> F:
        self.__exit__()
        return super().__call__(function)
