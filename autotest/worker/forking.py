"""Whether a process that has imported a library may be copied, instead of importing it again."""

import os
import signal
import time
from pathlib import Path

from .adapter import Adapter

_SETTLING_SECONDS = 0.05  # a thread is still listed for a moment after it has been joined
_THREADS, _DESCRIPTORS = Path("/proc/self/task"), Path("/proc/self/fd")
_ACCELERATORS = ("/dev/nvidia", "/dev/kfd", "/dev/dri/", "/dev/accel/")


def prepare_to_fork(adapter: Adapter) -> bool:
    """Whether forks are safe. If they are, the library is left suspended.

    A fork has none of the other threads, and cannot use a driver that is already open.
    """
    if not (adapter.may_fork and adapter.device == "cpu" and _THREADS.is_dir()):
        return False
    if any(os.path.realpath(each).startswith(_ACCELERATORS) for each in _DESCRIPTORS.iterdir()):
        return False
    adapter.suspend()
    if _lasting_threads() == 1:
        return True
    adapter.resume()
    return False


def _lasting_threads() -> int:
    """A pool that is made for forking, such as OpenBLAS's, stops its threads at the first fork."""
    child = os.fork()
    if not child:
        os._exit(0)
    os.kill(child, signal.SIGKILL)  # a library's own fork handler may hang in it
    os.waitpid(child, 0)
    if len(os.listdir(_THREADS)) > 1:
        time.sleep(_SETTLING_SECONDS)
    return len(os.listdir(_THREADS))
