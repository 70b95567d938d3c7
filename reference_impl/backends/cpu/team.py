"""The threads that share a kernel's tasks.

Note [Seats]
Each thread has a seat: a cache line with its state and its share of the tasks. The calling thread
leads from seat 0. It deals out the tasks, calls the helpers, works, and then waits only for those
helpers that have begun. A thread that ends its own share goes on with the others', so a helper that
is late or has lost its core delays nobody. Helpers live in compiled code and never take the GIL.

    IDLE -> CALLED -> WORKING -> IDLE    the leader calls, and the helper answers
    CALLED -> IDLE                       the leader got through everything first
    IDLE -> ASLEEP -> CALLED             no call came for a while, so the next one has to wake it
"""

from __future__ import annotations

import ctypes
import functools
import os
import threading
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from reference_impl.backends.cpu import native
from reference_impl.backends.cpu.memory import address, empty
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import (
    FLOATS,
    INTS,
    Floats,
    Ints,
    atomic_add,
    atomic_load,
    atomic_replace,
    atomic_swap,
    operation,
)
from reference_impl.backends.cpu.threads import get_num_threads

SCRATCH_FLOATS = 1 << 21
"""The size of the private buffer that each thread hands to its tasks."""

_MOST_THREADS = 512
_POLLS_BEFORE_SLEEP = 2000  # About a millisecond, which outlasts the Python between two kernels.

_IDLE, _CALLED, _WORKING, _ASLEEP = range(4)
_SEAT_SIZE = 16
_STATE, _ALARM, _NEXT_TASK, _END_TASK, _MIRROR, _ENTRY, _ARGUMENTS, _THREADS = range(8)

_yield_core = types.ExternalFunction("sched_yield", types.intc())
_acquire = types.ExternalFunction("PyThread_acquire_lock", types.intc(types.intp, types.intc))
_release = types.ExternalFunction("PyThread_release_lock", types.void(types.intp))
_new_lock = ctypes.PYFUNCTYPE(ctypes.c_ssize_t)(("PyThread_allocate_lock", ctypes.pythonapi))


@operation(types.void, types.int64, types.int64, types.int64, FLOATS)
def _call(builder: Any, entry: Any, *arguments: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.inttoptr(entry, kind.as_pointer()), arguments)


@jitable
def _work(seats: Ints, index: int, scratch: Floats) -> None:
    own = seats + index * _SEAT_SIZE
    for step in range(own[_THREADS]):
        seat = seats + (index + step) % own[_THREADS] * _SEAT_SIZE
        task = atomic_add(seat + _NEXT_TASK, 1)
        while task < seat[_END_TASK]:
            _call(own[_ENTRY], own[_ARGUMENTS], abs(seat[_MIRROR] - task), scratch)
            task = atomic_add(seat + _NEXT_TASK, 1)


def _lead(
    seats: Ints,
    scratch: Floats,
    threads: int,
    entry: int,
    arguments: int,
    tasks: int,
    backwards: int,
) -> None:
    for index in range(threads):
        seat = seats + index * _SEAT_SIZE
        seat[_NEXT_TASK] = tasks * index // threads
        seat[_END_TASK] = tasks * (index + 1) // threads
        seat[_MIRROR] = seat[_NEXT_TASK] + seat[_END_TASK] - 1 if backwards else 0
        seat[_ENTRY] = entry
        seat[_ARGUMENTS] = arguments
        seat[_THREADS] = threads
    for index in range(1, threads):
        seat = seats + index * _SEAT_SIZE
        if atomic_swap(seat + _STATE, _CALLED) == _ASLEEP:
            _release(seat[_ALARM])
    _work(seats, 0, scratch)
    for index in range(1, threads):
        state = seats + index * _SEAT_SIZE + _STATE
        atomic_replace(state, _CALLED, _IDLE)
        while atomic_load(state) == _WORKING:
            _yield_core()


def _help(seats: Ints, scratch: Floats, index: int) -> None:
    seat = seats + index * _SEAT_SIZE
    state = seat + _STATE
    _acquire(seat[_ALARM], 1)  # From now on, acquiring it blocks until the leader releases it.
    while True:
        for _ in range(_POLLS_BEFORE_SLEEP):
            if atomic_load(state) == _CALLED:
                break
            _yield_core()
        else:
            if atomic_replace(state, _IDLE, _ASLEEP):
                _acquire(seat[_ALARM], 1)
        if atomic_replace(state, _CALLED, _WORKING):
            _work(seats, index, scratch)
            atomic_swap(state, _IDLE)


@functools.cache
def _compiled(function: Callable[..., None], integers: int) -> Any:
    parameters = (INTS, FLOATS, *[types.int64] * integers)
    entry = native.load(f"team.{function.__name__}", function, parameters)
    return ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * len(parameters))(entry)


class _Team:
    """A leader's seat and its helpers, which start when first needed. See Note [Seats]."""

    def __init__(self) -> None:
        self._seats = empty((_MOST_THREADS, _SEAT_SIZE), np.dtype(np.int64))
        self._seats.fill(0)
        self._backwards = False
        self._scratch = [empty((SCRATCH_FLOATS,))]
        self._lead = functools.partial(
            _compiled(_lead, 5), address(self._seats), address(self._scratch[0])
        )

    def run(self, threads: int, entry: int, arguments: bytes, tasks: int, in_order: bool) -> None:
        while len(self._scratch) < threads:
            self._add_helper()
        if tasks > 1:
            self._backwards = not (in_order or self._backwards)
        self._lead(threads, entry, arguments, tasks, self._backwards)

    def _add_helper(self) -> None:
        index, scratch, serve = len(self._scratch), empty((SCRATCH_FLOATS,)), _compiled(_help, 1)
        self._seats[index, _ALARM] = _new_lock()
        self._scratch.append(scratch)
        threading.Thread(
            target=lambda: serve(address(self._seats), address(scratch), index),
            name=f"reference_impl-{index}",
            daemon=True,
        ).start()


_shared_team = functools.cache(_Team)
_in_use = threading.Lock()
_spare_teams: list[_Team] = []


def run(entry: int, arguments: bytes, tasks: int, in_order: bool) -> None:
    """Call the C function `entry(arguments, task, scratch)` for each task, and wait for them all.

    Unless told to go `in_order`, each thread takes its share in the opposite direction to last
    time, so that a kernel begins with the memory that the one before it left in the caches.
    While one Python thread has the helpers, the others do their own work alone.
    """
    if _in_use.locked():
        _run_alone(entry, arguments, tasks, in_order)
        return
    with _in_use:
        _shared_team().run(
            min(tasks, get_num_threads(), _MOST_THREADS), entry, arguments, tasks, in_order
        )


def _run_alone(entry: int, arguments: bytes, tasks: int, in_order: bool) -> None:
    try:
        team = _spare_teams.pop()
    except IndexError:
        team = _Team()
    team.run(1, entry, arguments, tasks, in_order)
    _spare_teams.append(team)


def _forget_helpers() -> None:
    """A forked child has none of its parent's threads."""
    global _in_use
    _in_use = threading.Lock()
    _shared_team.cache_clear()


os.register_at_fork(after_in_child=_forget_helpers)
