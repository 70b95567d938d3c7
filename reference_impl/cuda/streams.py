"""Streams, which are queues of GPU work, and events, which mark a point in one."""

from __future__ import annotations

import contextlib
from contextlib import AbstractContextManager
from typing import Any

from reference_impl._core.devices import DeviceLike, device_of
from reference_impl.cuda._devices import gpu, runtime


class Stream:
    """A queue of work, which runs in order, and beside the work of other streams."""

    def __init__(self, device: DeviceLike | None = None, priority: int = 0) -> None:
        self.device = device_of(gpu(device))
        self._stream = runtime().Stream(non_blocking=True, priority=priority)

    @classmethod
    def _around(cls, raw: Any) -> Stream:
        stream = cls.__new__(cls)
        stream.device, stream._stream = device_of(gpu()), raw
        return stream

    @property
    def cuda_stream(self) -> int:
        """The `cudaStream_t`."""
        return self._stream.ptr

    def query(self) -> bool:
        """Whether all its work has ended."""
        return self._stream.done

    def synchronize(self) -> None:
        """Wait until all its work has ended."""
        self._stream.synchronize()

    def record_event(self, event: Event | None = None) -> Event:
        """Mark the present end of the queue."""
        event = event or Event()
        event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        """Hold later work back until the event has happened."""
        self._stream.wait_event(event._event)

    def wait_stream(self, stream: Stream) -> None:
        """Hold later work back until the other stream's present work has ended."""
        self.wait_event(stream.record_event())

    def __enter__(self) -> Stream:
        self._stream.__enter__()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stream.__exit__(*exception)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stream) and self.cuda_stream == other.cuda_stream

    def __hash__(self) -> int:
        return self.cuda_stream


class Event:
    """A point in a stream, to wait for or to time."""

    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        self._event = runtime().Event(blocking, not enable_timing, interprocess)

    def record(self, stream: Stream | None = None) -> None:
        """Mark the present end of a stream, by default the current one."""
        self._event.record((stream or current_stream())._stream)

    def wait(self, stream: Stream | None = None) -> None:
        """Hold a stream's later work back until this event has happened."""
        (stream or current_stream()).wait_event(self)

    def query(self) -> bool:
        """Whether the work before the mark has ended."""
        return self._event.done

    def synchronize(self) -> None:
        """Wait until the work before the mark has ended."""
        self._event.synchronize()

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to another. Both need `enable_timing`."""
        return runtime().get_elapsed_time(self._event, end_event._event)


def current_stream(device: DeviceLike | None = None) -> Stream:
    """The stream on which this thread's ops are queued."""
    gpu(device)
    return Stream._around(runtime().get_current_stream())


def default_stream(device: DeviceLike | None = None) -> Stream:
    """The stream that is current outside any `with` block."""
    gpu(device)
    return Stream._around(runtime().Stream.null)


def stream(stream: Stream | None) -> AbstractContextManager[Any]:
    """Make a stream current for a `with` block. None changes nothing."""
    return stream or contextlib.nullcontext()
