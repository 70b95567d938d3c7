"""How many threads the CPU kernels use."""

from __future__ import annotations

import os


def _default_count() -> int:
    requested = os.environ.get("OMP_NUM_THREADS", "")
    if requested.isdecimal() and int(requested) > 0:
        return int(requested)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_count = _default_count()


def get_num_threads() -> int:
    """The most threads that one kernel uses: OMP_NUM_THREADS, or else the usable cores."""
    return _count


def set_num_threads(count: int) -> None:
    """Let each kernel use at most `count` threads, the calling one included."""
    global _count
    if count < 1:
        raise RuntimeError(f"set_num_threads needs a positive number of threads, but got {count}")
    _count = count
