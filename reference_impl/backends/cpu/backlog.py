"""Lets Python run ahead of the kernels, without anyone being able to tell.

Note [Running ahead]
Python that runs between two kernels finds the caches cold, and leaves the other cores idle. So
inside `run_ahead` (a model's call, a backward pass, an optimizer's step), a queued kernel returns
at once, and the helpers work through the queue in order. Four rules keep that unseen:

- `Tensor._array` waits for the kernels that may use its memory. Only `_buffer` does not.
- Memory that code outside this library can reach is `expose`d, and its kernels are waited for.
- The pool may hand freed memory to a later kernel at once, but waits before it gives any to NumPy.
  All other memory is kept alive here until its kernels have run.
- `run_ahead` ends with a wait, so a clock that is read after it has seen all the work.
"""

from __future__ import annotations

import os
import threading
import weakref
from collections.abc import Callable, Iterable
from typing import Any, Protocol, TypeVar

from numpy import ndarray

from reference_impl.backends.kernels import Array

T = TypeVar("T")


class Queue(Protocol):
    """The shared team, as far as this module needs it. Importing that would load numba."""

    def post(self, record: bytes) -> None: ...

    def finish(self) -> None: ...

    def watch(self) -> None: ...


class Pooled:
    """Marks the base of memory that stays mapped, and that only later kernels reuse at once."""

    __slots__ = ()


class _Thread(threading.local):
    is_inside = False
    may_run_ahead = False


busy: dict[int, object] = {}
"""What queued kernels need alive, by its id. It is empty just when none is queued."""

THREAD = _Thread()
turn = threading.RLock()
"""Held by the Python thread that has the helpers. Only that one adds to the queue."""

_queue: Queue
_exposed: dict[int, weakref.ref[Array]] = {}


def _root(array: Array) -> Array:
    """The array of which all others on this memory are views."""
    base = array.base
    return base if type(base) is ndarray else array


def expose(array: Array) -> None:
    """Note that code outside this library may read or write the array's memory at any time."""
    root = _root(array)
    if (key := id(root)) not in _exposed:
        forget = _exposed.pop
        _exposed[key] = weakref.ref(root, lambda _: forget(key, None))


def hold(queue: Queue, program: object, arrays: Iterable[Array], record: bytes) -> None:
    """Leave a call of a program in the queue, and wait for it only if it has exposed memory."""
    global _queue
    _queue, is_exposed = queue, False
    needed = {id(program): program}
    for array in arrays:
        root = _root(array)
        is_exposed = is_exposed or id(root) in _exposed
        if not isinstance(root.base, Pooled):
            needed[id(root)] = root
    try:
        queue.post(record)
    finally:  # Even an interrupt must not free what the kernels use.
        busy.update(needed)
    if is_exposed:
        wait()


def wait() -> None:
    """Return once every queued kernel has run."""
    if not busy:
        return
    if not turn.acquire(blocking=False):
        _queue.watch()
        return
    try:
        _queue.finish()
        busy.clear()
    finally:
        turn.release()


def is_pending(*arrays: Array) -> bool:
    """Whether a queued kernel may use the memory of one of these NumPy arrays."""
    for array in arrays if busy else ():
        root = _root(array)
        if id(root) in busy or isinstance(root.base, Pooled):
            return True
    return False


def ready(array: Array) -> Array:
    """The array, of any back end, once no queued kernel uses its memory."""
    if busy and type(array) is ndarray and is_pending(array):
        wait()
    return array


def run_ahead(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Call a function whose kernels may lag behind it, until it returns."""
    thread = THREAD
    if thread.is_inside:
        return function(*args, **kwargs)
    lock = turn
    try:
        thread.is_inside = True
        thread.may_run_ahead = lock.acquire(blocking=False)
        return function(*args, **kwargs)
    finally:
        thread.is_inside = False
        if thread.may_run_ahead:
            thread.may_run_ahead = False
            try:
                wait()
            finally:
                lock.release()


def _start_afresh() -> None:
    """A forked child has none of its parent's other threads, which may have held the turn."""
    global turn
    turn = threading.RLock()
    THREAD.may_run_ahead = False
    busy.clear()


os.register_at_fork(before=wait, after_in_child=_start_afresh)
