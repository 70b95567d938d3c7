"""The shared pointwise formulas, each as one pass over float32 arrays."""

from __future__ import annotations

import inspect
import types
from collections.abc import Sequence
from functools import cache
from typing import Any

import cupy
from cupy import float32, int32
from cupyx import jit
from cupyx.scipy.special import erf, erfc, gammaln

from reference_impl.backends import formulas
from reference_impl.backends.cuda import layout
from reference_impl.backends.cuda.launch import Floats, Kernel, ceil_div, on_device
from reference_impl.backends.kernels import Array

_THREADS = 256
_EACH_BLOCK = 4 * _THREADS  # one load at a time in each thread would not fill the memory bus
_MOST_OPERANDS = 4
_SPARE_OPERANDS = [(0.0,) * (_MOST_OPERANDS - arity) for arity in range(_MOST_OPERANDS + 1)]
_ELEMENTARY = {"erf": erf, "erfc": erfc, "round": cupy.rint, "pow": cupy.power}
_ELEMENTARY |= {"asin": cupy.arcsin, "acos": cupy.arccos, "atan": cupy.arctan}
_ELEMENTARY |= {"atan2": cupy.arctan2, "lgamma": gammaln}
_ELEMENTARY |= {"asinh": cupy.arcsinh, "acosh": cupy.arccosh, "atanh": cupy.arctanh}
"""Those of Python's functions that `cupy` does not have under the same name."""


@cache
def _device_formulas() -> dict[str, Any]:
    """The shared formulas, bound to CuPy's elementary functions and to each other's GPU forms."""
    scope = dict(vars(formulas))
    for name, member in vars(formulas).items():
        if inspect.isfunction(member):
            scope[name] = on_device(types.FunctionType(member.__code__, scope))
        elif inspect.isbuiltin(member):
            scope[name] = _ELEMENTARY.get(member.__name__) or getattr(cupy, member.__name__)
    return scope


@on_device
def _read(array: Floats, index: int) -> float:
    return array[index]


@on_device
def _repeat(number: float, index: int) -> float:
    return float32(number)


@cache
def kernel_of(name: str, *are_arrays: bool) -> Kernel:
    """A formula's kernel. It takes four operands, and ignores those that the formula lacks."""
    formula, arity = _device_formulas()[name], len(are_arrays)
    are_arrays += (False,) * (_MOST_OPERANDS - arity)
    read_a, read_b, read_c, read_d = (_read if is_array else _repeat for is_array in are_arrays)

    @on_device
    def value(a: Any, b: Any, c: Any, d: Any, index: int) -> float:
        x, y, z = read_a(a, index), read_b(b, index), read_c(c, index)
        if arity == 1:
            result = formula(x)
        elif arity == 2:
            result = formula(x, y)
        elif arity == 3:
            result = formula(x, y, z)
        else:
            result = formula(x, y, z, read_d(d, index))
        return result

    def pointwise(out: Floats, last: int, a: Any, b: Any, c: Any, d: Any) -> None:
        index = int32(jit.blockIdx.x * _EACH_BLOCK + jit.threadIdx.x)
        # All loads come before any store, which might alias them, so that they overlap.
        first = value(a, b, c, d, min(index, last))
        second = value(a, b, c, d, min(index + _THREADS, last))
        third = value(a, b, c, d, min(index + 2 * _THREADS, last))
        fourth = value(a, b, c, d, min(index + 3 * _THREADS, last))
        if index <= last:
            out[index] = first
        if index + _THREADS <= last:
            out[index + _THREADS] = second
        if index + 2 * _THREADS <= last:
            out[index + 2 * _THREADS] = third
        if index + 3 * _THREADS <= last:
            out[index + 3 * _THREADS] = fourth

    hints = [Floats if is_array else float for is_array in are_arrays]
    return Kernel(pointwise, dict(zip("abcd", hints, strict=True)))


def run(formula: str, operands: Sequence[Any], model: Array, out: Array | None) -> Array | None:
    """The result, in the order of `model`. None if an array has another shape, or `out` gaps."""
    shape = model.shape
    dense = layout.following(shape, model.strides)
    if out is not None and not dense.has(out.strides):
        return None
    held: list[Array] = []  # so that copies outlive the launch
    values, are_arrays = [], []
    for operand in operands:
        if is_array := isinstance(operand, cupy.ndarray):
            if operand.shape != shape:
                return None
            held.append(operand if operand is out else dense.holding(operand))
        values.append(held[-1].data.ptr if is_array else operand)
        are_arrays.append(is_array)
    if out is None:
        out = dense.empty()
    values += _SPARE_OPERANDS[len(values)]
    blocks = ceil_div(dense.size, _EACH_BLOCK)
    kernel_of(formula, *are_arrays)(blocks, _THREADS, out.data.ptr, dense.size - 1, *values)
    return out
