"""One copy between any layouts and dtypes, which also brings arrays into a kernel's layout."""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from reference_impl._core.strides import memory_order
from reference_impl.backends.cpu import halves, walks
from reference_impl.backends.cpu.launch import Kernel
from reference_impl.backends.cpu.layout import empty_in_order
from reference_impl.backends.cpu.planning import constant, empty
from reference_impl.backends.cpu.pointers import Floats, new_table
from reference_impl.backends.cpu.processor import LANES
from reference_impl.backends.cpu.transpose import transpose
from reference_impl.backends.cpu.walks import Bytes, Dims, Walk, first_run, next_run, pointer_to
from reference_impl.backends.kernels import Array, Shape

_STRIP = 16
_CONFLICTING_CHANNELS = 128


@functools.cache
def _mover(given: np.dtype[Any], wanted: np.dtype[Any]) -> Kernel:
    as_given, as_wanted = (pointer_to(halves.stored_as(each)) for each in (given, wanted))
    convert = halves.CONVERSIONS.get((given.name, wanted.name), wanted.type)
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
        copy(copy(source, empty_in_order(out.shape, memory_order(out.strides), source.dtype)), out)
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


def order_of(array: Array) -> Shape:
    """The order of the array's dimensions in memory. It is row-major if that leaves any doubt."""
    is_plain = array.flags.c_contiguous or 0 in array.strides
    return tuple(range(array.ndim)) if is_plain else memory_order(array.strides)


def empty_like(array: Array, dtype: np.dtype[Any]) -> Array:
    return empty_in_order(array.shape, order_of(array), dtype)


def contiguous(source: Array, dtype: np.dtype[Any] | None = None) -> Array:
    """The array itself if it is row-major and has this dtype, and otherwise such a copy."""
    dtype = source.dtype if dtype is None else dtype
    if source.flags.c_contiguous and source.dtype == dtype:
        return source
    return copy(source, empty(source.shape, dtype))


def clone(source: Array, dtype: np.dtype[Any]) -> Array:
    return copy(source, empty_like(source, dtype))


def clear(out: Array) -> None:
    copy(constant(0), out)


def padded(images: Array, before: Shape, after: Shape) -> Array:
    """(batch, *space, channels) with zeros around the space, and with consecutive channels."""
    if not any(before) and not any(after):
        return contiguous(images)
    batch, *space, channels = images.shape
    # Pixels that lie a large power of two apart would all compete for the same cache sets.
    pitch = channels + LANES if channels % _CONFLICTING_CHANNELS == 0 else channels
    result = empty((batch, *map(sum, zip(before, space, after, strict=True)), pitch))
    inside = [slice(None)]
    for start, size in zip(before, space, strict=True):
        clear(result[(*inside, slice(start))])
        clear(result[(*inside, slice(start + size, None))])
        inside.append(slice(start, start + size))
    result = result[..., :channels]
    copy(images, result[tuple(inside)])
    return result
