"""Our own GPU kernels, for float32. CuPy's JIT translates them from Python when they first run."""

from __future__ import annotations

import inspect
import math
import types
import warnings
from collections.abc import Callable
from functools import cache
from typing import Any

import cupy
from cupyx import jit

from reference_impl.backends import formulas
from reference_impl.backends.kernels import Array

THREADS = 256
EACH_THREAD = 4  # in a pointwise kernel; one load at a time would not fill the memory bus


def _compiled(function: Callable[..., Any], device: bool = False) -> Any:
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # "experimental"
        return jit.rawkernel(device=device)(function)


def _on_device(function: Callable[..., Any]) -> Any:
    """A function that kernels can call."""
    return _compiled(function, device=True)


def launch(kernel: Any, threads: int, *args: Any) -> None:
    """Run a kernel on at least this many threads."""
    kernel((math.ceil(threads / THREADS),), (THREADS,), args)


@cache
def _device_formulas() -> dict[str, Any]:
    """The shared formulas, bound to CuPy's elementary functions and to each other's GPU forms."""
    scope = {**vars(formulas), "abs": cupy.abs}
    for name, member in vars(formulas).items():
        if inspect.isfunction(member):
            scope[name] = _on_device(types.FunctionType(member.__code__, scope))
        elif inspect.isbuiltin(member):
            scope[name] = getattr(cupy, name)
    return scope


@_on_device
def _read(array: Array, index: int) -> float:
    return array[index]


@_on_device
def _repeat(number: float, index: int) -> float:
    return number


@cache
def pointwise(name: str, are_arrays: tuple[bool, ...]) -> Any:
    """The kernel of a formula, for operands that are each a flat array or a number.

    It takes the output, its size and three operands, of which spare ones are ignored.
    """
    formula, arity = _device_formulas()[name], len(are_arrays)
    spare = (False,) * (3 - arity)
    read_a, read_b, read_c = (_read if is_array else _repeat for is_array in are_arrays + spare)

    @_on_device
    def value(a: Array, b: Array, c: Array, index: int) -> float:
        x, y, z = read_a(a, index), read_b(b, index), read_c(c, index)
        if arity == 1:
            result = formula(x)
        elif arity == 2:
            result = formula(x, y)
        else:
            result = formula(x, y, z)
        return result

    def apply(out: Array, size: int, a: Array, b: Array, c: Array) -> None:
        index = cupy.int32(jit.blockIdx.x * THREADS * EACH_THREAD + jit.threadIdx.x)
        last = cupy.int32(size - 1)
        # All loads come before any store, which might alias them, so that they overlap.
        first = value(a, b, c, min(index, last))
        second = value(a, b, c, min(index + THREADS, last))
        third = value(a, b, c, min(index + 2 * THREADS, last))
        fourth = value(a, b, c, min(index + 3 * THREADS, last))
        if index <= last:
            out[index] = first
        if index + THREADS <= last:
            out[index + THREADS] = second
        if index + 2 * THREADS <= last:
            out[index + 2 * THREADS] = third
        if index + 3 * THREADS <= last:
            out[index + 3 * THREADS] = fourth

    return _compiled(apply)


@_compiled
def sgd_step(
    parameter: Array,
    grad: Array,
    velocity: Array,
    lr: float,
    momentum: float,
    dampening: float,
    weight_decay: float,
    nesterov: bool,
) -> None:
    index = jit.grid(1)
    if index < parameter.size:
        slope = grad[index]
        if weight_decay != 0.0:
            slope += parameter[index] * weight_decay
        speed = velocity[index] * momentum + slope * (1.0 - dampening)
        velocity[index] = speed
        parameter[index] -= lr * (slope + speed * momentum if nesterov else speed)


@_on_device
def _position(array: Array, index: int) -> tuple[int, int, int, int]:
    """Where an image batch's element number `index` is, counting with the channels innermost."""
    _, channels, height, width = array.shape
    pixel = index // channels
    row = pixel // width
    return row // height, index % channels, row % height, pixel % width


@_compiled
def max_pool2d(
    input: Array,
    out: Array,
    indices: Array,
    lowest: float,
    rows: int,
    columns: int,
    row_stride: int,
    column_stride: int,
    top: int,
    left: int,
    row_dilation: int,
    column_dilation: int,
) -> None:
    if jit.grid(1) < out.size:
        sample, channel, row, column = _position(out, jit.grid(1))
        _, _, height, width = input.shape
        best, place = lowest, cupy.int64(-1)
        for i in range(rows):
            for j in range(columns):
                y = row * row_stride - top + i * row_dilation
                x = column * column_stride - left + j * column_dilation
                if 0 <= y and y < height and 0 <= x and x < width:  # noqa: SIM300
                    value = input[sample, channel, y, x]
                    if place < 0 or value > best or value != value:
                        best, place = value, y * width + x
        out[sample, channel, row, column] = best
        indices[sample, channel, row, column] = place


@_compiled
def max_pool2d_grad(grad: Array, indices: Array, out: Array) -> None:
    if jit.grid(1) < grad.size:
        sample, channel, row, column = _position(grad, jit.grid(1))
        width = out.shape[3]
        place = indices[sample, channel, row, column]
        if place >= 0:  # a dilated window can miss the image
            target = (sample, channel, place // width, place % width)
            jit.atomic_add(out, target, grad[sample, channel, row, column])
