"""The threads that work through a queue of programs, and share each step's tasks.

Note [Seats]
Each thread has a seat: a cache line with its state and its share of the tasks. Python's thread has
seat 0, and is away while it runs ahead. Whichever of seats 0 and 1 first finds a program waiting
leads. For each step it deals out the tasks, calls the others, works, and then waits only for those
that have begun. A thread that ends its own share goes on with the others', so one that is away,
late or has lost its core delays nobody. Helpers live in compiled code and never take the GIL.

    IDLE -> CALLED -> WORKING -> IDLE    the leader calls, and the helper answers
    CALLED -> IDLE                       the leader got through everything first
    IDLE -> ASLEEP -> CALLED             no call came for a while, so the next one has to wake it
"""

from __future__ import annotations

import ctypes
import functools
import os
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types

from reference_impl.backends.cpu import native, steps
from reference_impl.backends.cpu.memory import DATA_FIELD, address, empty
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import (
    FLOATS,
    INTS,
    Floats,
    Ints,
    address_of,
    as_floats,
    atomic_add,
    atomic_load,
    atomic_replace,
    atomic_swap,
    ints_at,
    new_table,
    operation,
)

SCRATCH_FLOATS = 1 << 21
"""The size of the private buffer that each thread hands to its tasks."""

WORKSPACE_BYTES = 8 << 20

_MOST_THREADS = 512
_MOST_RECORDS = 2048
_POLLS_BEFORE_SLEEP = 2000  # About a millisecond, which outlasts the Python between two kernels.

_IDLE, _CALLED, _WORKING, _ASLEEP = range(4)
_SEAT_SIZE = 16
_STATE, _ALARM, _NEXT_TASK, _END_TASK, _MIRROR, _CHAIN, _THREADS = range(7)

# The board holds the seats, then counters with a cache line each, then a ring of records.
_POSTED, _FINISHED, _HAS_LEADER, _BACKWARDS, _SEATS_TAKEN, _RING = (
    (_MOST_THREADS + line) * _SEAT_SIZE for line in range(6)
)

_yield_core = types.ExternalFunction("sched_yield", types.intc())
_acquire = types.ExternalFunction("PyThread_acquire_lock", types.intc(types.intp, types.intc))
_release = types.ExternalFunction("PyThread_release_lock", types.void(types.intp))
_new_lock = ctypes.PYFUNCTYPE(ctypes.c_ssize_t)(("PyThread_allocate_lock", ctypes.pythonapi))


@operation(types.void, types.int64, INTS, types.int64, FLOATS)
def _call(builder: Any, entry: Any, *arguments: Any) -> None:
    kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
    builder.call(builder.inttoptr(entry, kind.as_pointer()), arguments)


@jitable
def _do_task(chain: Ints, task: int, scratch: Floats) -> None:
    for position in range(chain[0]):
        link = steps.link_of(chain, position)
        _call(ints_at(link[0])[steps.ENTRY], link + 1, task, scratch)


@jitable
def _work(board: Ints, index: int, scratch: Floats) -> None:
    own = board + index * _SEAT_SIZE
    for step in range(own[_THREADS]):
        seat = board + (index + step) % own[_THREADS] * _SEAT_SIZE
        task = atomic_add(seat + _NEXT_TASK, 1)
        while task < seat[_END_TASK]:
            _do_task(ints_at(own[_CHAIN]), abs(seat[_MIRROR] - task), scratch)
            task = atomic_add(seat + _NEXT_TASK, 1)


@jitable
def _deal(board: Ints, step: Ints, chain: Ints, threads: int) -> None:
    """Unless told to go in order, each thread takes its share in the opposite direction to last
    time, so that a kernel begins with the memory that the one before it left in the caches."""
    board[_BACKWARDS] = not (step[steps.IN_ORDER] or board[_BACKWARDS])
    for index in range(threads):
        seat = board + index * _SEAT_SIZE
        seat[_NEXT_TASK] = step[steps.TASKS] * index // threads
        seat[_END_TASK] = step[steps.TASKS] * (index + 1) // threads
        seat[_MIRROR] = seat[_NEXT_TASK] + seat[_END_TASK] - 1 if board[_BACKWARDS] else 0
        seat[_CHAIN] = address_of(as_floats(chain))
        seat[_THREADS] = threads


@jitable
def _lead_chain(board: Ints, leader: int, scratch: Floats, chain: Ints, threads: int) -> None:
    step = ints_at(steps.link_of(chain, 0)[0])
    threads = min(step[steps.TASKS], threads, board[_SEATS_TAKEN])
    if threads == 1:
        for task in range(step[steps.TASKS]):
            _do_task(chain, task, scratch)
        return
    _deal(board, step, chain, threads)
    for index in range(threads):
        seat = board + index * _SEAT_SIZE
        if index != leader and atomic_swap(seat + _STATE, _CALLED) == _ASLEEP:
            _release(seat[_ALARM])
    _work(board, leader, scratch)
    for index in range(threads):
        state = board + index * _SEAT_SIZE + _STATE
        atomic_replace(state, _CALLED, _IDLE)
        while atomic_load(state) == _WORKING:
            _yield_core()


@jitable
def _is_behind(board: Ints) -> bool:
    return atomic_load(board + _FINISHED) < atomic_load(board + _POSTED)


@jitable
def _record(board: Ints, number: int) -> Ints:
    return board + (_RING + number % _MOST_RECORDS * steps.RECORD_SIZE)


@jitable
def _lead(board: Ints, leader: int, scratch: Floats) -> None:
    """Work through the queue. A chain runs once a step does not join it, or no step is left."""
    chain, number, at, threads = new_table(), board[_FINISHED], steps.PROGRAM_HEADER, 1
    chain[0] = 0
    while number < atomic_load(board + _POSTED) or chain[0]:
        has_steps, record = number < atomic_load(board + _POSTED), _record(board, number)
        program, slots = ints_at(record[0]), record + 1
        if has_steps and at == program[steps.LENGTH]:
            number, at = number + 1, steps.PROGRAM_HEADER
        elif chain[0] and not (has_steps and steps.may_join(chain, program + at, slots)):
            _lead_chain(board, leader, scratch, chain, threads)
            chain[0] = 0
        else:
            if steps.is_due(program + at, slots):
                steps.add_link(chain, program + at, slots)
            threads = program[steps.THREADS]
            at += steps.step_size(program + at)
        if not chain[0]:
            atomic_swap(board + _FINISHED, number)


@jitable
def _take_part(board: Ints, index: int, scratch: Floats) -> bool:
    """Answer a call, or lead if nobody does. Say whether there was anything to do."""
    state = board + index * _SEAT_SIZE + _STATE
    if atomic_load(state) == _CALLED and atomic_replace(state, _CALLED, _WORKING):
        _work(board, index, scratch)
        atomic_swap(state, _IDLE)
        return True
    if index > 1 or atomic_load(board + _HAS_LEADER) or not _is_behind(board):
        return False
    if atomic_replace(board + _HAS_LEADER, 0, 1):
        _lead(board, index, scratch)
        atomic_swap(board + _HAS_LEADER, 0)
    return True


def _submit(board: Ints, scratch: Floats, call: int, finishes: int) -> None:
    """Arrays arrive as their `id`, since finding their memory takes far longer in Python."""
    if call:
        source, record = ints_at(call), _record(board, board[_POSTED])
        program = ints_at(source[0])
        for word in range(1 + program[steps.SLOTS]):
            is_array = 0 < word <= program[steps.ARRAYS]
            record[word] = ints_at(source[word] + DATA_FIELD)[0] if is_array else source[word]
        atomic_add(board + _POSTED, 1)
    if not finishes and atomic_replace(board + _SEAT_SIZE + _STATE, _ASLEEP, _IDLE):
        _release(board[_SEAT_SIZE + _ALARM])
    while finishes and _is_behind(board):
        if not _take_part(board, 0, scratch):
            _yield_core()


def _help(board: Ints, scratch: Floats, index: int) -> None:
    seat = board + index * _SEAT_SIZE
    _acquire(seat[_ALARM], 1)  # From now on, acquiring it blocks until someone releases it.
    polls = 0
    while True:
        if _take_part(board, index, scratch):
            polls = 0
        elif (polls := polls + 1) < _POLLS_BEFORE_SLEEP:
            _yield_core()
        elif atomic_replace(seat + _STATE, _IDLE, _ASLEEP):
            polls = 0
            # Whoever posted a program just before this saw no need to sound the alarm.
            is_needed = index == 1 and _is_behind(board)
            if not (is_needed and atomic_replace(seat + _STATE, _ASLEEP, _IDLE)):
                _acquire(seat[_ALARM], 1)


@functools.cache
def _compiled(function: Callable[..., None], integers: int, keeps_gil: bool = False) -> Any:
    parameters = (INTS, FLOATS, *[types.int64] * integers)
    entry = native.load(f"team.{function.__name__}", function, parameters, __name__)
    prototype: Any = ctypes.PYFUNCTYPE if keeps_gil else ctypes.CFUNCTYPE
    return prototype(None, *[ctypes.c_void_p] * len(parameters))(entry)


class Team:
    """A queue, and helpers that start when first needed. One Python thread uses it at a time."""

    def __init__(self) -> None:
        self.workspace = empty((WORKSPACE_BYTES,), np.dtype(np.uint8))
        self._board = empty((_RING + _MOST_RECORDS * steps.RECORD_SIZE,), np.dtype(np.int64))
        self._board[:_RING] = 0
        self._board[_SEATS_TAKEN] = self.threads = 1
        self._scratch = [empty((SCRATCH_FLOATS,))]
        self._room = _MOST_RECORDS
        place = address(self._board), address(self._scratch[0])
        self._run = functools.partial(_compiled(_submit, 2), *place)
        self._post = functools.partial(_compiled(_submit, 2, keeps_gil=True), *place)

    def run(self, record: bytes | None) -> None:
        """Do all that is queued, and then this call."""
        self._run(record, True)
        self._room = _MOST_RECORDS

    def post(self, record: bytes) -> None:
        """Leave this call to the helpers."""
        self._room -= 1
        if self._room:
            self._post(record, False)
        else:
            self.run(record)

    def finish(self) -> None:
        self.run(None)

    def watch(self) -> None:
        """From another Python thread, wait for what is queued now."""
        posted = self._board[_POSTED]
        while self._board[_FINISHED] < posted:
            time.sleep(0)

    def grow(self, threads: int) -> None:
        while self.threads < min(threads, _MOST_THREADS):
            index, scratch = self.threads, empty((SCRATCH_FLOATS,))
            self._board[index * _SEAT_SIZE + _ALARM] = _new_lock()
            self._scratch.append(scratch)
            name, arguments = f"reference_impl-{index}", (_compiled(_help, 1), index)
            threading.Thread(target=self._serve, args=arguments, name=name, daemon=True).start()
            self._board[_SEATS_TAKEN] = self.threads = index + 1

    def _serve(self, help: Callable[..., None], index: int) -> None:
        """It never returns, and so keeps the team's memory mapped while the interpreter exits."""
        help(address(self._board), address(self._scratch[index]), index)


shared = functools.cache(Team)
os.register_at_fork(after_in_child=shared.cache_clear)  # the child has none of the helpers
