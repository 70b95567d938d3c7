"""Reading from, and writing to, the positions that an index gives along one dimension."""

from __future__ import annotations

import functools
import math
from typing import Any

import numpy as np

from reference_impl.backends.cpu import copying, walks
from reference_impl.backends.cpu.launch import Kernel
from reference_impl.backends.cpu.layout import merge_dims
from reference_impl.backends.cpu.native import jitable
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import LINE_FLOATS, Floats, Ints, new_table, prefetch
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.cpu.walks import (
    INT64,
    Bytes,
    Walk,
    first_run,
    next_run,
    pointer_to,
    steps_of,
)
from reference_impl.backends.kernels import Array, Shape

_SHARE_WORTH_REORDERING = 8  # A source is reordered first if this part of it, or more, is read.


@jitable
def _offset(entry: int, along: tuple[int, int]) -> int:
    """Entries were checked, but users can change them unseen, and that must not be a crash."""
    size, step = along
    position = np.uint64(entry + (size & (entry >> 63)))
    return int(np.int64(min(position, np.uint64(size - 1)))) * step


@functools.cache
def _reader(bits: np.dtype[Any]) -> Kernel:
    as_bits = pointer_to(bits)

    def read(
        task: int,
        _: Floats,
        walk: Walk,
        along: tuple[int, int],
        out: Bytes,
        index: Ints,
        source: Bytes,
    ) -> None:
        cursor, index_step, step = new_table(), walk.dims[1], walk.dims[2]
        count = first_run(cursor, walk, task)
        while count:
            target, entries = as_bits(out) + cursor[0], index + cursor[1]
            run = as_bits(source) + cursor[2]
            if index_step == 0 and step == 1:
                row = run + _offset(entries[0], along)
                for at in range(count):
                    target[at] = row[at]
            elif index_step == 1 and step == 0 and along[1] == 1:
                for at in range(count):
                    prefetch(run + (along[0] + at))  # the next row, which is read in no order
                    target[at] = run[_offset(entries[at], (along[0], 1))]
            else:
                for at in range(count):
                    target[at] = run[at * step + _offset(entries[at * index_step], along)]
            count = next_run(cursor, walk, count)

    return Kernel(read, variant=f".{bits}")


@jitable
def _replace(old: Any, new: Any) -> Any:
    return new


@jitable
def _sum(old: Any, new: Any) -> Any:
    return old + new


@jitable
def _prod(old: Any, new: Any) -> Any:
    return old * new


@jitable
def _amax(old: Any, new: Any) -> Any:
    return new if (new > old) | (new != new) else old


@jitable
def _amin(old: Any, new: Any) -> Any:
    return new if (new < old) | (new != new) else old


_COMBINERS = {"replace": _replace, "sum": _sum, "prod": _prod, "amax": _amax, "amin": _amin}


@functools.cache
def _writer(dtype: np.dtype[Any], reduce: str) -> Kernel:
    as_numbers, combine = pointer_to(dtype), _COMBINERS[reduce]

    def write(
        task: int,
        _: Floats,
        walk: Walk,
        along: tuple[int, int],
        out: Bytes,
        index: Ints,
        source: Bytes,
    ) -> None:
        cursor, out_step, index_step, step = new_table(), walk.dims[0], walk.dims[1], walk.dims[2]
        count = first_run(cursor, walk, task)
        while count:
            target, entries = as_numbers(out) + cursor[0], index + cursor[1]
            run = as_numbers(source) + cursor[2]
            if out_step == 1 and index_step == 0 and step == 1:
                row = target + _offset(entries[0], along)
                for at in range(count):
                    row[at] = combine(row[at], run[at])
            elif out_step == 1 and index_step == 0 and step == 0:
                row, value = target + _offset(entries[0], along), run[0]
                for at in range(count):
                    row[at] = combine(row[at], value)
            elif out_step == 0 and index_step == 1 and along[1] == 1:
                for at in range(count):
                    prefetch(target + (along[0] + at))
                    place = _offset(entries[at], (along[0], 1))
                    target[place] = combine(target[place], run[at * step])
            else:
                for at in range(count):
                    place = at * out_step + _offset(entries[at * index_step], along)
                    target[place] = combine(target[place], run[at * step])
            count = next_run(cursor, walk, count)

    return Kernel(write, variant=f".{reduce}.{dtype}")


@Kernel
def _find_extent(task: int, _: Floats, walk: Walk, index: Ints, out: Ints) -> None:
    cursor, lowest, highest = new_table(), index[0], index[0]
    count = first_run(cursor, walk, task)
    while count:
        for at in range(count):
            entry = index[cursor[0] + at * walk.dims[0]]
            lowest, highest = min(lowest, entry), max(highest, entry)
        count = next_run(cursor, walk, count)
    out[2 * task], out[2 * task + 1] = lowest, highest


def _distinct(index: Array) -> Array:
    """The index as int64, with size 1 where it only repeats its entries."""
    index = index[tuple(slice(None if stride else 1) for stride in index.strides)]
    return index if index.dtype == INT64 else copying.contiguous(index, INT64)


def _split_off(array: Array, dim: int) -> tuple[tuple[int, int], Shape]:
    """The size and step along `dim`, and the array's steps without that one."""
    steps = steps_of(array)
    return (array.shape[dim], steps[dim]), (*steps[:dim], 0, *steps[dim + 1 :])


def extent(index: Array) -> Array:
    """A few of the entries, among which are the lowest and the highest."""
    index = _distinct(index)
    tasks, walk = walks.shared_walk(walks.in_memory_order(index.shape, steps_of(index)))
    out = empty((2 * tasks,), INT64)
    _find_extent(tasks, walk, index, out)
    return out


def _read(source: Array, dim: int, index: Array, out: Array) -> Array:
    index = np.broadcast_to(_distinct(index), out.shape)
    along, steps = _split_off(source, dim)
    dims = walks.in_memory_order(out.shape, steps_of(out), steps_of(index), steps)
    _reader(walks.bits_of(out.dtype))(*walks.shared_walk(dims), along, out, index, source)
    return out


def _readable(source: Array, out: Array) -> Array:
    is_scattered = source.strides[-1] > source.itemsize
    pays = is_scattered and out.size * _SHARE_WORTH_REORDERING >= source.size
    return copying.contiguous(source) if pays else source


def gather(source: Array, dim: int, index: Array) -> Array:
    out = empty(index.shape, source.dtype)
    return _read(_readable(source, out), dim, index, out)


def take(source: Array, dim: int, index: Array) -> Array:
    before, after = source.shape[:dim], source.shape[dim + 1 :]
    out = empty((*before, index.size, *after), source.dtype)
    entries = copying.contiguous(index, INT64).reshape(-1, *[1] * len(after))
    return _read(_readable(source, out), dim, entries, out).reshape(*before, *index.shape, *after)


def scatter(out: Array, dim: int, index: Array, source: Array, reduce: str) -> Array:
    """Each place belongs to one task, which goes in the index's order. So threads change no bit."""
    shape = index.shape
    index = np.broadcast_to(_distinct(index), shape)
    along, steps = _split_off(out, dim)
    dims = merge_dims(shape, [steps, steps_of(index), steps_of(source)]) or [(1, (0, 0, 0))]
    unit = math.prod(shape[dim:])
    if (strips := _strips(shape, dim)) > 1:
        width, inner = dims[-1][0] // strips, dims[-1][1]
        dims = [(strips, tuple(step * width for step in inner)), *dims[:-1], (width, inner)]
        unit //= strips
    dtype = walks.bits_of(out.dtype) if reduce == "replace" else out.dtype
    _writer(dtype, reduce)(*walks.shared_walk(dims, unit), along, out, index, source)
    return out


def _strips(shape: Shape, dim: int) -> int:
    """Into how many equal strips to cut the last dimension, so that every thread has work."""
    if dim == len(shape) - 1:
        return 1
    most = min(get_num_threads() // math.prod(shape[:dim]), shape[-1] // LINE_FLOATS)
    return max([count for count in range(2, most + 1) if shape[-1] % count == 0], default=1)
