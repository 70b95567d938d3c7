"""Dropout in one pass, without a mask in memory.

Whether a unit is kept is a hash of its row-major position and two keys. So neither the layout nor
the number of threads matters, and the backward pass makes the same choices again.
"""

from __future__ import annotations

import functools
from typing import Any

import numpy as np
from numba import types

from reference_impl._core.strides import contiguous
from reference_impl.backends.cpu import copying, walks
from reference_impl.backends.cpu.launch import Kernel
from reference_impl.backends.cpu.pointers import Floats, new_table, operation
from reference_impl.backends.cpu.walks import Bytes, Walk, first_run, next_run, pointer_to
from reference_impl.backends.kernels import Array, Shape

_MULTIPLIERS = 0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35  # the golden ratio's, and MurmurHash3's


@operation(types.boolean, types.uint32, types.uint32, types.uint32, types.uint32)
def _is_kept(builder: Any, position: Any, first_key: Any, second_key: Any, highest: Any) -> Any:
    """In LLVM's terms, since numba would widen each product to 64 bits and so halve the vectors."""
    bits = position
    for key, multiplier in zip((first_key, second_key, first_key), _MULTIPLIERS, strict=True):
        bits = builder.mul(builder.add(bits, key), bits.type(multiplier))
        bits = builder.xor(bits, builder.lshr(bits, bits.type(15)))
    return builder.icmp_unsigned("<=", builder.mul(bits, bits.type(_MULTIPLIERS[1])), highest)


@functools.cache
def _dropper(dtype: np.dtype[Any]) -> Kernel:
    as_numbers, number = pointer_to(dtype), dtype.type

    def drop(
        task: int,
        _: Floats,
        walk: Walk,
        keep: float,
        keys: tuple[float, float],
        out: Bytes,
        source: Bytes,
    ) -> None:
        """The walk's third array has no memory: its offsets are the units' positions."""
        first_key, second_key = int(keys[0]), int(keys[1])
        highest = max(int(keep * 2.0**32) - 1, 0)
        scale, zero = number(1) / number(keep), number(0)
        cursor, step = new_table(), walk.dims[2]
        count = first_run(cursor, walk, task)
        while count:
            target, run = as_numbers(out) + cursor[0], as_numbers(source) + cursor[1]
            position = cursor[2]
            if step == 0:
                factor = scale if _is_kept(position, first_key, second_key, highest) else zero
                for at in range(count):
                    target[at] = run[at] * factor
            else:
                for at in range(count):
                    is_kept = _is_kept(position + at * step, first_key, second_key, highest)
                    target[at] = run[at] * (scale if is_kept else zero)
            count = next_run(cursor, walk, count)

    return Kernel(drop, variant=f".{dtype}")


def dropout(source: Array, units: Shape, keep: float, *keys: float) -> Array:
    out = copying.empty_like(source, source.dtype)
    pairs = zip(units, contiguous(units), strict=True)
    positions = [step if size > 1 else 0 for size, step in pairs]
    dims = walks.in_memory_order(out.shape, walks.steps_of(out), walks.steps_of(source), positions)
    if dims[-1][1][1] != 1:
        return dropout(copying.clone(source, source.dtype), units, keep, *keys)
    _dropper(out.dtype)(*walks.shared_walk(dims), keep, keys, out, source)
    return out
