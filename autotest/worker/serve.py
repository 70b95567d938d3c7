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
from .loading import load_adapter
from .observation import Failure, Observation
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


def _answer(adapter: Adapter, probe: str, steps: Sequence[Step]) -> Observation:
    """A probe's name may be followed by a space and its argument."""
    name, *argument = probe.split(" ", 1)
    adapter.prepare(_is_large(steps))
    return PROBES[name](adapter, steps, *argument)


def serve(descriptor: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    _exit_with_parent()
    warnings.simplefilter("ignore")
    connection = Connection(int(descriptor))
    sys.path.insert(0, os.getcwd())
    try:
        adapter = load_adapter(wire.decode(connection.recv_bytes()))
    except Exception as error:
        connection.send_bytes(wire.encode(Failure(0, type(error).__name__, str(error))))
        return
    connection.send_bytes(wire.encode(adapter.version()))
    while True:
        for probe, steps in wire.decode(connection.recv_bytes()):
            connection.send_bytes(wire.encode(_answer(adapter, probe, steps)))
