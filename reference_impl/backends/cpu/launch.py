"""Kernels: Python functions that are compiled on first use and run as parallel tasks."""

from __future__ import annotations

import functools
import struct
import typing
from collections.abc import Callable
from typing import Any

from numba import types
from numba.extending import intrinsic

from reference_impl.backends.cpu import native, team
from reference_impl.backends.cpu.memory import address
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.pointers import FLOATS, Floats, Pointer
from reference_impl.backends.cpu.threads import get_num_threads

_TASKS_PER_THREAD = 4
_ELEMENTS_PER_TASK = 8192


class Kernel:
    """Decorates `body(task, scratch, *arguments)`, to be called as `kernel(tasks, *arguments)`.

    The annotations give the compiled types. `Floats` and `Ints` take an array and point to its
    first element; the rest are `int`, `float`, `bool`, and tuples or named tuples of integers.
    Bodies that one factory makes need a `variant` to tell them apart.
    """

    def __init__(self, body: Callable[..., None], variant: str = "") -> None:
        self._body = jitable(body)
        self._name = f"{body.__module__.rpartition('.')[2]}.{body.__name__}{variant}"
        hints = typing.get_type_hints(body, include_extras=True)
        self._types = [_numba_type(hint) for hint in list(hints.values())[2:-1]]
        self._encoders = [_encoder(kind) for kind in self._types]

    def __call__(self, tasks: int, *arguments: Any) -> None:
        fields = [encode(value) for encode, value in zip(self._encoders, arguments, strict=True)]
        team.run(self._entry, b"".join(fields), tasks)

    @functools.cached_property
    def _entry(self) -> int:
        body, record = self._body, types.Tuple(self._types)

        @intrinsic
        def decode(typing_context: Any, location: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                pointer = builder.inttoptr(values[0], context.get_value_type(record).as_pointer())
                return builder.load(pointer, align=1)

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


_encode_int = struct.Struct("q").pack


@functools.lru_cache(maxsize=4096)
def _encode_tuple(value: tuple[Any, ...]) -> bytes:
    return b"".join(
        _encode_tuple(item) if isinstance(item, tuple) else _encode_int(item) for item in value
    )


def _encoder(kind: Any) -> Callable[[Any], bytes]:
    if isinstance(kind, Pointer):
        return lambda array: _encode_int(address(array))
    if isinstance(kind, types.BaseTuple):
        return _encode_tuple
    return struct.Struct("d").pack if kind == types.float64 else _encode_int


@jitable
def ceil_div(amount: int, unit: int) -> int:
    return (amount + unit - 1) // unit


def tasks_wanted(elements: int) -> int:
    """Enough tasks to even out the threads' loads, unless that would make them too small to pay."""
    return max(1, min(get_num_threads() * _TASKS_PER_THREAD, elements // _ELEMENTS_PER_TASK))


def share(items: int, elements_each: int) -> tuple[int, int]:
    """How many tasks to make of these items, and how many items each of them takes."""
    each = ceil_div(items, tasks_wanted(items * elements_each))
    return ceil_div(items, each), each


@jitable
def span(task: int, each: int, items: int) -> tuple[int, int]:
    """Where the task's items start and stop."""
    return task * each, min(task * each + each, items)
