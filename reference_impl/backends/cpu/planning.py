"""Turns a plan, which is a Python function that launches kernels, into the steps of a program.

Note [Plans]
A plan runs once for each set of shapes, strides, dtypes and settings, and its launches are only
noted. So it gets stand-ins: read-only arrays without values, and a `Number` for each float. It may
take views of them, get more from `empty` and `constant`, and pass them to kernels. It returns an
array, a tuple of arrays, or None to decline.
"""

from __future__ import annotations

import contextlib
import mmap
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from reference_impl.backends.cpu.memory import FLOAT32, address
from reference_impl.backends.kernels import Array, Shape


class DeclinedError(Exception):
    """Raised anywhere in a plan, it declines the call."""


class Number:
    """The stand-in for a float argument, whose value may change from call to call."""


class Place(NamedTuple):
    """So many bytes into a block of memory. With a number for a block, that number."""

    block: int
    offset: int
    reach: int = 0
    """How many bytes from there on belong to the array."""
    is_streamed: bool = False


class Step(NamedTuple):
    """One launch. It is skipped if it has checks, and all of them are zero."""

    entry: int
    tasks: int
    in_order: bool
    stretch: int
    fields: list[int | Place]
    checks: Array | None


@dataclass
class Notes:
    """What a plan has done so far. Blocks are known by their id."""

    blocks: dict[int, Any] = field(default_factory=dict)
    constants: dict[int, Array] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    checks: Array | None = None
    stretch: int = 0
    streamed: tuple[Array, ...] = ()

    def stand_in(self, shape: Shape, dtype: np.dtype[Any], strides: Shape) -> Array:
        reach = _reach(shape, strides, dtype.itemsize)
        try:
            untouched = mmap.mmap(-1, reach, mmap.MAP_PRIVATE, mmap.PROT_READ)
        except (OSError, OverflowError) as error:
            raise MemoryError(f"cannot allocate {reach} bytes") from error
        block = np.frombuffer(untouched, np.uint8)
        self.blocks[id(block)] = block
        return np.ndarray(shape, dtype, block, 0, strides)

    def number(self) -> Number:
        number = Number()
        self.blocks[id(number)] = number
        return number

    def locate(self, value: Array | Number) -> int | Place:
        """The address of a constant, or the place of a stand-in."""
        if isinstance(value, Number):
            return Place(id(value), 0)
        if id(value.base) in self.constants:
            return address(value)
        offset = address(value) - address(self.blocks[id(value.base)])
        reach = _reach(value.shape, value.strides, value.itemsize)
        return Place(id(value.base), offset, reach, any(value is each for each in self.streamed))


def _reach(shape: Shape, strides: Shape, itemsize: int) -> int:
    dims = zip(shape, strides, strict=True)
    return itemsize + sum(max(size - 1, 0) * step for size, step in dims)


NOTES: ContextVar[Notes] = ContextVar("notes")


def empty(shape: Shape, dtype: np.dtype[Any] = FLOAT32) -> Array:
    """A new contiguous array for each call. Unless the plan returns it, it is only workspace."""
    strides, step = [], dtype.itemsize
    for size in reversed(shape):
        strides.append(step)
        step *= max(size, 1)
    return NOTES.get().stand_in(shape, dtype, tuple(reversed(strides)))


def constant(values: Any, dtype: np.dtype[Any] = FLOAT32) -> Array:
    """An array with these values in every call, for kernels to read."""
    array = np.array(values, dtype)
    NOTES.get().constants[id(array)] = array
    return array.view()


@contextlib.contextmanager
def only_if_any(checks: Array) -> Iterator[None]:
    """Launches in this block run only if one of these contiguous floats is not zero by then."""
    notes = NOTES.get()
    outer, notes.checks = notes.checks, checks
    try:
        yield
    finally:
        notes.checks = outer


@contextlib.contextmanager
def streaming(stretch: int, *arrays: Array) -> Iterator[None]:
    """In this block, task t uses only floats t * stretch to (t + 1) * stretch of these arrays.

    The arrays are dense. A stretch of zero promises nothing. See Note [Chains].
    """
    notes = NOTES.get()
    notes.stretch, notes.streamed = stretch, arrays
    try:
        yield
    finally:
        notes.stretch, notes.streamed = 0, ()
