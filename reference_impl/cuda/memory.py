"""How much of the GPU's memory is in use."""

from __future__ import annotations

from reference_impl._core.devices import DeviceLike
from reference_impl.cuda._devices import gpu, is_available, runtime


def memory_allocated(device: DeviceLike | None = None) -> int:
    """The bytes that tensors hold."""
    return gpu(device).allocator.allocated() if is_available() else 0


def max_memory_allocated(device: DeviceLike | None = None) -> int:
    """The most bytes that tensors have held since `reset_peak_memory_stats`."""
    return gpu(device).allocator.peak_allocated if is_available() else 0


def memory_reserved(device: DeviceLike | None = None) -> int:
    """The bytes that tensors hold, and those kept for the next ones."""
    return gpu(device).allocator.reserved() if is_available() else 0


def reset_peak_memory_stats(device: DeviceLike | None = None) -> None:
    """Start `max_memory_allocated` again from what is held now."""
    gpu(device).allocator.reset_peaks()


def empty_cache() -> None:
    """Give the memory that was kept for later tensors back to the driver."""
    if is_available():
        gpu().allocator.clear_shelves()
        gpu().allocator.default_pool.free_all_blocks()


def mem_get_info(device: DeviceLike | None = None) -> tuple[int, int]:
    """The GPU's free and total bytes, counting all processes."""
    gpu(device)
    return runtime().runtime.memGetInfo()
