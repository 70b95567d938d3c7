"""cuDNN spends far longer on the host than most of its kernels run, and a graph's launch does not.

A training loop has the same addresses at each step: see Note [Shelves]. So a call that comes a
second time with the same addresses is captured, and replayed from then on.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import Any

import cupy

_MOST_REMEMBERED = 256
_local = threading.local()


def is_capturing() -> bool:
    """Whether the current stream records its work, which the default one never does."""
    stream = cupy.cuda.get_current_stream()
    return bool(stream.ptr and stream.is_capturing())


class Replays:
    """Runs a function whose GPU work follows from the addresses that it is given, and no more."""

    def __init__(self) -> None:
        self._graphs: dict[tuple[int, ...], Any] = {}

    def run(self, work: Callable[..., None], addresses: tuple[int, ...]) -> None:
        if is_capturing():
            work(*addresses)
        elif graph := self._graphs.get(addresses):
            graph.launch()
        elif addresses in self._graphs:
            graph = self._graphs[addresses] = _captured(work, addresses)
            graph.launch()
        else:
            if len(self._graphs) == _MOST_REMEMBERED:
                del self._graphs[next(iter(self._graphs))]
            self._graphs[addresses] = None
            work(*addresses)


def _captured(work: Callable[..., None], addresses: tuple[int, ...]) -> Any:
    stream = _stream_for_capture()
    with stream:
        stream.begin_capture()
        try:
            work(*addresses)
        finally:
            graph = stream.end_capture()
    return graph


def _stream_for_capture() -> Any:
    if not hasattr(_local, "stream"):
        _local.stream = cupy.cuda.Stream(non_blocking=True)
    return _local.stream
