"""Kernels: Python functions that are compiled on first use and run as parallel tasks."""

from __future__ import annotations

import functools
import struct
import typing
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from reference_impl.backends.cpu import native, team
from reference_impl.backends.cpu.memory import DATA_FIELD
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import FLOATS, Floats, Pointer
from reference_impl.backends.cpu.threads import get_num_threads

_TASKS_PER_THREAD = 4
_ELEMENTS_PER_TASK = 8192
_ELEMENTS_IN_CACHE = 1 << 16


class Kernel:
    """Decorates `body(task, scratch, *arguments)`, to be called as `kernel(tasks, *arguments)`.

    The annotations give the compiled types. `Floats` and `Ints` take an array and point to its
    first element; the rest are `int`, `float`, `bool`, and tuples or named tuples of integers.
    Bodies that one factory makes need a `variant` to tell them apart.
    """

    def __init__(
        self, body: Callable[..., None], variant: str = "", in_order: bool = False
    ) -> None:
        self._body = jitable(body)
        self._name = f"{body.__module__.rpartition('.')[2]}.{body.__name__}{variant}"
        hints = typing.get_type_hints(body, include_extras=True)
        self._types = [_numba_type(hint) for hint in list(hints.values())[2:-1]]
        self._in_order = in_order
        self._arrays = [at for at, kind in enumerate(self._types) if isinstance(kind, Pointer)]
        self._tuples = [
            at for at, kind in enumerate(self._types) if isinstance(kind, types.BaseTuple)
        ]
        self._pack = struct.Struct("".join(map(_format, self._types))).pack

    def __call__(self, tasks: int, *arguments: Any) -> None:
        fields = list(arguments)
        for at in self._arrays:
            fields[at] = id(fields[at])
        for at in self._tuples:
            fields[at] = _encode_tuple(fields[at])
        team.run(self._entry, self._pack(*fields), tasks, self._in_order)

    @functools.cached_property
    def _entry(self) -> int:
        body, record, arrays = self._body, types.Tuple(self._types), self._arrays

        @intrinsic
        def decode(typing_context: Any, location: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                pointer = builder.inttoptr(values[0], context.get_value_type(record).as_pointer())
                fields = builder.load(pointer, align=1)
                for at in arrays:
                    data = _emit_data_pointer(builder, builder.extract_value(fields, at))
                    fields = builder.insert_value(fields, data, at)
                return fields

            return record(location), generate

        def entry(arguments: int, task: int, scratch: Floats) -> None:
            body(task, scratch, *decode(arguments))

        return native.load(self._name, entry, (types.int64, types.int64, FLOATS))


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
    fields = [_numba_type(item) for item in typing.get_type_hints(hint).values()]
    return types.BaseTuple.from_types(fields, hint)


def _size(kind: Any) -> int:
    return sum(map(_size, kind)) if isinstance(kind, types.BaseTuple) else 8


def _format(kind: Any) -> str:
    if isinstance(kind, types.BaseTuple):
        return f"{_size(kind)}s"
    return "d" if kind == types.float64 else "q"


@functools.lru_cache(maxsize=4096)
def _encode_tuple(value: tuple[Any, ...]) -> bytes:
    return b"".join(
        _encode_tuple(item) if isinstance(item, tuple) else struct.pack("q", item) for item in value
    )


def _emit_data_pointer(builder: Any, array: Any) -> Any:
    """Arrays arrive as their `id`, since finding their memory takes far longer in Python."""
    field = cgutils.pointer_add(builder, array, DATA_FIELD, array.type.as_pointer())
    return builder.load(field)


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


@functools.lru_cache(maxsize=4096)
def _share(items: int, elements_each: int, threads: int) -> tuple[int, int]:
    elements = items * elements_each
    each = ceil_div(items, max(tasks_wanted(elements, threads), elements // _ELEMENTS_IN_CACHE))
    return ceil_div(items, each), each


def share(items: int, elements_each: int) -> tuple[int, int]:
    """How many tasks to make of these items, and how many items each of them takes."""
    return _share(items, elements_each, get_num_threads())


@jitable
def span(task: int, each: int, items: int) -> tuple[int, int]:
    """Where the task's items start and stop."""
    return task * each, min(task * each + each, items)
