"""One copy between any layouts and dtypes, and the ops that are nothing more than that."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from reference_impl.backends.cpu import walks
from reference_impl.backends.cpu.launch import Kernel, share, span
from reference_impl.backends.cpu.layout import inverse, memory_order
from reference_impl.backends.cpu.planning import empty
from reference_impl.backends.cpu.pointers import Floats, new_table
from reference_impl.backends.cpu.transpose import transpose
from reference_impl.backends.cpu.walks import Bytes, Dims, Walk, first_run, next_run, pointer_to
from reference_impl.backends.kernels import Array, Shape

_STRIP = 16


@functools.cache
def _mover(given: np.dtype[Any], wanted: np.dtype[Any]) -> Kernel:
    as_given, as_wanted, convert = pointer_to(given), pointer_to(wanted), wanted.type
    if given.kind == "f" and wanted == np.uint8:
        convert = np.int64  # so that negative values wrap around when they are stored

    def move(task: int, _: Floats, walk: Walk, out: Bytes, source: Bytes) -> None:
        cursor, out_step, step = new_table(), walk.dims[0], walk.dims[1]
        count = first_run(cursor, walk, task)
        while count:
            target, run = as_wanted(out) + cursor[0], as_given(source) + cursor[1]
            # The compiler turns a loop into vectors only if it knows the steps.
            if out_step == 1 and step == 1:
                for index in range(count):
                    target[index] = convert(run[index])
            elif out_step == 1 and step == 0:
                value = convert(run[0])
                for index in range(count):
                    target[index] = value
            elif out_step == 1 and step == -1:
                for index in range(count):
                    target[index] = convert(run[-index])
            else:
                for index in range(count):
                    target[index * out_step] = convert(run[index * step])
            count = next_run(cursor, walk, count)

    return Kernel(move, variant=f".{given}.{wanted}")


def copy(source: Array, out: Array) -> Array:
    """Fill `out` from an array that broadcasts to it, and whose steps may be negative."""
    if not out.size:
        return out
    source = np.broadcast_to(source, out.shape)
    dims = walks.in_memory_order(out.shape, walks.steps_of(out), walks.steps_of(source))
    *outer_steps, inner_step = (steps[1] for _, steps in dims)
    if abs(inner_step) <= 1 or 1 not in outer_steps:
        _move(dims, source, out)
    elif source.itemsize == 4 and source.dtype != out.dtype:
        copy(copy(source, _blank(out.shape, memory_order(out.strides), source.dtype)), out)
    elif source.itemsize != 4 or transpose(source, out) is None:
        _move_in_strips(source, out)
    return out


def _move(dims: Dims, source: Array, out: Array) -> None:
    types = [source.dtype, out.dtype]
    kernel = _mover(*map(walks.bits_of, types)) if source.dtype == out.dtype else _mover(*types)
    kernel(*walks.shared_walk(dims), out, source)


def _move_in_strips(source: Array, out: Array) -> None:
    """Transpose a few of the source's rows at a time, so that their cache lines are used up."""
    order = memory_order(out.strides)
    source, out = source.transpose(order).squeeze(), out.transpose(order).squeeze()
    whole = out.shape[-1] // _STRIP * _STRIP
    for columns in slice(whole), slice(whole, None):
        given, target = source[..., columns], out[..., columns]
        if width := min(target.shape[-1], _STRIP):
            given, target = (x.reshape(*x.shape[:-1], -1, width) for x in (given, target))
            steps = zip(walks.steps_of(target), walks.steps_of(given), strict=True)
            *outer, inner = zip(target.shape, steps, strict=True)
            _move([*sorted(outer, key=lambda dim: -dim[1][1]), inner], given, target)


def _order(array: Array) -> Shape:
    """The order of the array's dimensions in memory. It is row-major if that leaves any doubt."""
    is_plain = array.flags.c_contiguous or 0 in array.strides
    return tuple(range(array.ndim)) if is_plain else memory_order(array.strides)


def _blank(shape: Shape, order: Shape, dtype: np.dtype[Any]) -> Array:
    return empty(tuple(shape[dim] for dim in order), dtype).transpose(inverse(order))


def blank_like(array: Array, dtype: np.dtype[Any]) -> Array:
    return _blank(array.shape, _order(array), dtype)


def contiguous(source: Array, dtype: np.dtype[Any] | None = None) -> Array:
    """The array itself if it is row-major and has this dtype, and otherwise such a copy."""
    dtype = source.dtype if dtype is None else dtype
    if source.flags.c_contiguous and source.dtype == dtype:
        return source
    return copy(source, empty(source.shape, dtype))


def clone(source: Array, dtype: np.dtype[Any]) -> Array:
    return copy(source, blank_like(source, dtype))


def flip(source: Array, dims: Shape) -> Array:
    return copy(np.flip(source, dims), blank_like(source, source.dtype))


def join(out: Array | None, dim: int, length: int, start: int, *parts: Array) -> Array:
    """Put the parts side by side from `start` on. A new `out` has their order, if they agree."""
    if out is None:
        shape = parts[0].shape
        orders = {_order(part) for part in parts}
        order = orders.pop() if len(orders) == 1 else tuple(range(len(shape)))
        out = _blank((*shape[:dim], length, *shape[dim + 1 :]), order, parts[0].dtype)
    for part in parts:
        stop = start + part.shape[dim]
        copy(part, out[(*[slice(None)] * dim, slice(start, stop))])
        start = stop
    return out


@functools.cache
def _trimmer(bits: np.dtype[Any]) -> Kernel:
    as_bits = pointer_to(bits)

    def trim(
        task: int,
        _: Floats,
        each: int,
        shape: tuple[int, int, int],
        band: tuple[int, int],
        out: Bytes,
        source: Bytes,
    ) -> None:
        matrices, rows, columns = shape
        start, stop = span(task, each, matrices * rows)
        for row in range(start, stop):
            target, run = as_bits(out) + row * columns, as_bits(source) + row * columns
            left = min(max(row % rows + band[0], 0), columns)
            right = min(max(row % rows + band[1] + 1, 0), columns)
            for column in range(left):
                target[column] = 0
            for column in range(left, right):
                target[column] = run[column]
            for column in range(right, columns):
                target[column] = 0

    return Kernel(trim, variant=f".{bits}")


def band(source: Array, lowest: int, highest: int) -> Array:
    """The matrices, with zeros but for the diagonals from `lowest` to `highest`."""
    if source.mT.flags.c_contiguous and not source.flags.c_contiguous:
        return band(source.mT, -highest, -lowest).mT
    *_, rows, columns = source.shape
    out, shape = empty(source.shape, source.dtype), (source.size // rows // columns, rows, columns)
    kernel = _trimmer(walks.bits_of(source.dtype))
    kernel(
        *share(source.size // columns, columns), shape, (lowest, highest), out, contiguous(source)
    )
    return out
