"""Runs tasks side by side. Each lane is a process with a session of its own."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import contextmanager
from typing import Any, TypeVar

from autotest.process import Worker
from autotest.session import Session, open_session
from autotest.settings import CheckSettings
from autotest.target import Target

T = TypeVar("T")

# Starts the tasks in order, and yields the position and the result of each as it ends.
Lanes = Callable[[Sequence[Callable[[Session], Any]]], Iterator[tuple[int, Any]]]

_session: Session  # of this lane


def _start_lane(target: Target, settings: CheckSettings) -> None:
    global _session
    for ending in (signal.SIGINT, signal.SIGTERM):  # the parent decides when to stop
        signal.signal(ending, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _session = Session(Worker(target.oracle), Worker(target), settings)


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _perform(task: Callable[[Session], T]) -> T:
    return task(_session)


@contextmanager
def open_lanes(count: int, target: Target, settings: CheckSettings) -> Iterator[Lanes]:
    """However this ends, no process is left, since a lane's reapers end its workers.

    A single lane is the caller's own process.
    """
    if count == 1:
        with open_session(target, settings) as session:
            yield lambda tasks: enumerate(task(session) for task in tasks)
        return
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(count, context, _start_lane, (target, settings))

    def perform_all(tasks: Sequence[Callable[[Session], T]]) -> Iterator[tuple[int, T]]:
        positions = {pool.submit(_perform, task): place for place, task in enumerate(tasks)}
        for future in as_completed(positions):
            yield positions.pop(future), future.result()

    try:
        yield perform_all
    finally:
        for lane in set(multiprocessing.active_children()) - others:
            lane.kill()
        pool.shutdown()
