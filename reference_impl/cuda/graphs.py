"""Static mode: capture the GPU work of a block of code once, and replay it without Python."""

from __future__ import annotations

import contextlib
import gc
from collections.abc import Iterator
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl.backends.contract import Backend
from reference_impl.cuda._devices import gpu, runtime
from reference_impl.cuda.streams import Stream, current_stream, default_stream


def graph_pool_handle() -> Any:
    """A pool of memory for graphs that are always replayed in the order of their capture."""
    gpu()  # which says so if there is none
    from reference_impl.backends.cuda.memory import GraphPool

    return GraphPool()


def is_current_stream_capturing() -> bool:
    """Whether ops are being captured rather than run."""
    return gpu().capturing


def _settle_layouts(backend: Backend) -> None:
    """Move every tensor out of its private layout now, since a graph fixes their addresses."""
    for item in gc.get_objects():
        if issubclass(type(item), Tensor) and item._backend is backend:
            item._storage()


class CUDAGraph:
    """Captured work. A replay reads and writes the very tensors that the captured code did."""

    def __init__(self) -> None:
        self._backend = gpu()
        self._graph: Any = None
        self._pool: Any = None

    def capture_begin(self, pool: Any = None, capture_error_mode: str = "global") -> None:
        """Start capturing the current stream. Other threads' calls never break a capture here."""
        if self._graph is not None or self._backend.capturing:
            raise RuntimeError("capture_begin: a capture is under way, or this graph holds one")
        if current_stream() == default_stream():
            raise RuntimeError("capture_begin: the default stream cannot be captured")
        _settle_layouts(self._backend)
        self._pool = pool or graph_pool_handle()
        runtime().get_current_stream().begin_capture()
        self._backend.allocator.pool, self._backend.capturing = self._pool.pool, True

    def capture_end(self) -> None:
        """Stop capturing."""
        _settle_layouts(self._backend)
        allocator = self._backend.allocator
        allocator.pool, self._backend.capturing = allocator.default_pool, False
        self._graph = runtime().get_current_stream().end_capture()

    def replay(self) -> None:
        """Queue the captured work on the current stream."""
        if self._graph is None:
            raise RuntimeError("replay: nothing has been captured")
        self._graph.launch()

    def pool(self) -> Any:
        """This graph's memory, for another capture to share."""
        return self._pool

    def reset(self) -> None:
        """Forget the captured work, and free its memory."""
        self._graph = self._pool = None


@contextlib.contextmanager
def graph(
    cuda_graph: CUDAGraph,
    pool: Any = None,
    stream: Stream | None = None,
    capture_error_mode: str = "global",
) -> Iterator[None]:
    """Capture a `with` block into a graph. Run the code once before, so that it has compiled."""
    gpu().synchronize()
    with stream or Stream():
        cuda_graph.capture_begin(pool, capture_error_mode)
        try:
            yield
        finally:
            cuda_graph.capture_end()
