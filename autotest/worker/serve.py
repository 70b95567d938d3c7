"""A worker's life: import the library, then answer each program of each batch in turn.

The parent passes a new pipe for each runner that it wants. Where that is safe, a runner is a fork
of this process, so that a crash costs no import. Otherwise this process is the only runner.
"""

import gc
import os
import sys
import warnings
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from typing import NoReturn

from . import wire
from .adapter import Adapter
from .forking import prepare_to_fork
from .loading import load_adapter
from .observation import Failure, Observation
from .probes import PROBES
from .program import Make, Step

_LARGE = 2**16  # elements along one dim


def _is_large(steps: Sequence[Step]) -> bool:
    return any(isinstance(step, Make) and max(step.shape, default=0) > _LARGE for step in steps)


def _answer(adapter: Adapter, probe: str, steps: Sequence[Step]) -> Observation:
    """A probe's name may be followed by a space and its argument."""
    name, *argument = probe.split(" ", 1)
    adapter.prepare(_is_large(steps))
    return PROBES[name](adapter, steps, *argument)


def _run(adapter: Adapter, pipe: Connection) -> NoReturn:
    while True:
        for probe, steps in wire.decode(pipe.recv_bytes()):
            pipe.send_bytes(wire.encode(_answer(adapter, probe, steps)))


def _next_pipe(control: Connection) -> Connection:
    descriptor = recv_handle(control)
    os.set_inheritable(descriptor, False)
    return Connection(descriptor)


def _fork_runners(adapter: Adapter, control: Connection) -> NoReturn:
    """Tell the parent each runner's process id, and later its exit status."""
    gc.freeze()  # or the collector would write to, and so copy, every page of the library
    while True:
        with _next_pipe(control) as pipe:
            runner = os.fork()
            if not runner:
                control.close()
                adapter.resume()
                _run(adapter, pipe)
        control.send_bytes(wire.encode(runner))
        control.send_bytes(wire.encode(os.waitstatus_to_exitcode(os.waitpid(runner, 0)[1])))


def serve(descriptor: str) -> None:
    warnings.simplefilter("ignore")
    control = Connection(int(descriptor))
    sys.path.insert(0, os.getcwd())
    try:
        adapter = load_adapter(wire.decode(control.recv_bytes()))
        forks = prepare_to_fork(adapter)
    except Exception as error:
        control.send_bytes(wire.encode(Failure(0, type(error).__name__, str(error))))
        return
    control.send_bytes(wire.encode((adapter.version(), forks)))
    if forks:
        _fork_runners(adapter, control)
    _run(adapter, _next_pipe(control))
