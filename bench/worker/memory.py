"""Peak memory: the library's own count on a GPU, and the process's resident size on the CPU."""

import contextlib
import ctypes
import gc
import re
from pathlib import Path

from autotest.worker.adapter import Adapter, MissingName

_RESTART_HIGH_WATER_MARK = "5"  # see proc_pid_clear_refs(5)


def release_unused() -> None:
    """Give back what the last task left, so that it does not count against the next."""
    gc.collect()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):  # only glibc has it
        trim(0)


class PeakMemory:
    """A high-water mark. It has no value until it has been restarted, nor where it cannot be."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._on_gpu = adapter.device.startswith("cuda")
        self._is_running = False

    def restart(self) -> None:
        with contextlib.suppress(MissingName, OSError):
            if self._on_gpu:
                self._adapter.resolve("cuda.reset_peak_memory_stats")(self._adapter.device)
            else:
                Path("/proc/self/clear_refs").write_text(_RESTART_HIGH_WATER_MARK)
            self._is_running = True

    def read(self) -> int | None:
        if not self._is_running:
            return None
        if self._on_gpu:
            return int(self._adapter.resolve("cuda.max_memory_allocated")(self._adapter.device))
        mark = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
        return int(mark[1]) * 1024 if mark else None
