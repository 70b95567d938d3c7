"""A worker's life: import the library, then answer each program of each batch in turn."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Sequence
from multiprocessing.connection import Connection

from . import wire
from .adapter import Adapter
from .observation import Failure
from .probes import PROBES
from .program import Make, Step

_LARGE = 2**16  # elements along one dim


def _exit_with_parent() -> None:
    """The parent holds the other end of stdin, so it closes however the parent ends."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _is_large(steps: Sequence[Step]) -> bool:
    return any(isinstance(step, Make) and max(step.shape, default=0) > _LARGE for step in steps)


def serve(descriptor: str, module: str = "", device: str = "") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    _exit_with_parent()
    warnings.simplefilter("ignore")
    connection = Connection(int(descriptor))
    sys.path.insert(0, os.getcwd())
    if not module:
        setup = wire.decode(connection.recv_bytes())
        module, device = setup["module"], setup["device"]
    try:
        adapter = Adapter(module, device)
    except Exception as error:
        connection.send_bytes(wire.encode(Failure(0, type(error).__name__, str(error))))
        return
    connection.send_bytes(wire.encode(adapter.version()))
    while True:
        for probe, steps in wire.decode(connection.recv_bytes()):
            adapter.prepare(_is_large(steps))
            connection.send_bytes(wire.encode(PROBES[probe](adapter, steps)))
