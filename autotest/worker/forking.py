"""Whether a process that has imported a library may be copied, instead of importing it again."""

import os
import signal
from pathlib import Path

_OWN_THREADS = 2  # the main one, and the one that only waits for the parent's end
_THREADS, _DESCRIPTORS = Path("/proc/self/task"), Path("/proc/self/fd")
_ACCELERATORS = ("/dev/nvidia", "/dev/kfd", "/dev/dri/", "/dev/accel/")


def can_fork(despite_threads: bool) -> bool:
    """A copy has none of the other threads, and cannot use a driver that is already open."""
    if not _THREADS.is_dir():
        return False
    if any(os.path.realpath(each).startswith(_ACCELERATORS) for each in _DESCRIPTORS.iterdir()):
        return False
    return despite_threads or _lasting_threads() <= _OWN_THREADS


def _lasting_threads() -> int:
    """A pool that is made for forking, such as OpenBLAS's, stops its threads at the first fork."""
    child = os.fork()
    if not child:
        os._exit(0)
    os.kill(child, signal.SIGKILL)  # a library's own fork handler may hang in it
    os.waitpid(child, 0)
    return len(os.listdir(_THREADS))
