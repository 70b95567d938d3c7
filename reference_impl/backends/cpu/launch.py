"""Kernels: Python functions that are compiled on first use and run as parallel tasks."""

from __future__ import annotations

import functools
import math
import struct
import typing
from collections.abc import Callable, Iterator
from typing import Any

from numba import types
from numba.extending import intrinsic

from reference_impl.backends.cpu import native
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import NOTES, Notes, Number, Place, Step
from reference_impl.backends.cpu.pointers import FLOATS, LINE_FLOATS, Floats, Pointer
from reference_impl.backends.cpu.threads import get_num_threads

_TASKS_PER_THREAD = 4
_ELEMENTS_PER_TASK = 8192
_ELEMENTS_IN_CACHE = 1 << 16
_LONGEST_STRETCH = 1 << 15


class Kernel:
    """Decorates `body(task, scratch, *arguments)`, which a plan launches as `kernel(tasks, ...)`.

    The annotations give the compiled types. `Floats` and `Ints` take an array and point to its
    first element, or None for one that is not read; the rest are `int`, `float`, `bool`, and
    tuples or named tuples of these. Bodies that one factory makes need a `variant` to tell them
    apart.
    """

    def __init__(
        self, body: Callable[..., None], variant: str = "", in_order: bool = False
    ) -> None:
        self._body = jitable(body)
        self._name = f"{body.__module__.rpartition('.')[2]}.{body.__name__}{variant}"
        hints = typing.get_type_hints(body, include_extras=True)
        self._record = types.Tuple([_numba_type(hint) for hint in list(hints.values())[2:-1]])
        self._in_order = in_order

    def __call__(self, tasks: int, *arguments: Any) -> None:
        notes = NOTES.get()
        fields = list(_fields(notes, self._record, arguments))
        if tasks:
            step = Step(self._entry, tasks, self._in_order, notes.stretch, fields, notes.checks)
            notes.steps.append(step)

    @functools.cached_property
    def _entry(self) -> int:
        body, record = self._body, self._record

        @intrinsic
        def decode(typing_context: Any, location: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                pointer = builder.inttoptr(values[0], context.get_value_type(record).as_pointer())
                return builder.load(pointer, align=8)

            return record(location), generate

        def entry(arguments: int, task: int, scratch: Floats) -> None:
            body(task, scratch, *decode(arguments))

        return native.load(self._name, entry, (types.int64, types.int64, FLOATS), body.__module__)


def _numba_type(hint: Any) -> Any:
    """Every number and pointer takes eight bytes, so a record of them has no padding."""
    if hint in (int, bool):
        return types.int64
    if hint is float:
        return types.float64
    if typing.get_origin(hint) is typing.Annotated:
        return hint.__metadata__[0]
    if typing.get_origin(hint) is tuple:
        return types.Tuple([_numba_type(item) for item in typing.get_args(hint)])
    fields = [
        _numba_type(item) for item in typing.get_type_hints(hint, include_extras=True).values()
    ]
    return types.BaseTuple.from_types(fields, hint)


def _fields(notes: Notes, kind: Any, value: Any) -> Iterator[int | Place]:
    """An argument as words of eight bytes."""
    if isinstance(kind, types.BaseTuple):
        for member_kind, member in zip(kind, value, strict=True):
            yield from _fields(notes, member_kind, member)
    elif isinstance(kind, Pointer) or (kind == types.float64 and isinstance(value, Number)):
        yield 0 if value is None else notes.locate(value)
    elif kind == types.float64:
        yield from struct.unpack("q", struct.pack("d", value))
    else:
        yield int(value)


@jitable
def ceil_div(amount: int, unit: int) -> int:
    return (amount + unit - 1) // unit


def even_block(length: int, most: int, unit: int = 1) -> int:
    """The size of the fewest equal blocks, of whole units up to `most`, that cover `length`."""
    length = max(length, 1)
    return ceil_div(ceil_div(length, ceil_div(length, most // unit * unit)), unit) * unit


def tasks_wanted(elements: int, threads: int) -> int:
    """Enough tasks to even out the threads' loads, unless that would make them too small to pay."""
    return max(1, min(threads * _TASKS_PER_THREAD, elements // _ELEMENTS_PER_TASK))


def share(items: int, elements_each: int) -> tuple[int, int]:
    """How many tasks to make of these items, and how many items each of them takes."""
    elements = items * elements_each
    tasks = max(tasks_wanted(elements, get_num_threads()), elements // _ELEMENTS_IN_CACHE)
    each = ceil_div(items, tasks)
    return ceil_div(items, each), each


def share_rows(rows: int, width: int) -> tuple[int, int]:
    """`share` for kernels that stream. Stretches are whole cache lines, and a chain's fit in L2."""
    tasks = max(tasks_wanted(rows * width, get_num_threads()), rows * width // _LONGEST_STRETCH)
    unit = LINE_FLOATS // math.gcd(width, LINE_FLOATS)
    each = ceil_div(rows, tasks * unit) * unit
    return ceil_div(rows, each), each


@jitable
def span(task: int, each: int, items: int) -> tuple[int, int]:
    """Where the task's items start and stop."""
    return task * each, min(task * each + each, items)
