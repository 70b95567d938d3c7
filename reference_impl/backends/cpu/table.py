"""Which calls the compiled kernels take: float32, and large enough to repay a launch.

Each kernel's module is imported on first use, so a program that needs none never loads numba.
"""

from __future__ import annotations

import functools
import importlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.backends import formulas
from reference_impl.backends.cpu.memory import FLOAT32
from reference_impl.backends.kernels import Array, Kernels, Shape, Window

_FEWEST_ELEMENTS = 2048
_FEWEST_PRODUCTS = 1 << 16
_FEWEST_FOR_SGD = 16  # The plain step is three ops or more.
# NumPy does these in one vectorized pass too, so only more threads can beat it.
_FEWEST_FOR_ONE_PASS = 1 << 15
_ONE_PASS = {"add", "sub", "mul", "div", "neg", "sqrt", "clone"}
_FEWEST_FOR_FORMULA = {
    name: _FEWEST_FOR_ONE_PASS if name in _ONE_PASS else _FEWEST_ELEMENTS
    for name, value in vars(formulas).items()
    if callable(value) and value is not formulas.where
}
_FEWEST_WORTH_LOADING = 1 << 22
_UFUNCS: dict[str, Any] = {"add": np.add, "sub": np.subtract, "mul": np.multiply, "div": np.divide}


def leave_single_passes_to_numpy() -> None:
    """For a short-lived process with one thread, which would never earn back loading numba."""
    _FEWEST_FOR_FORMULA.update(dict.fromkeys(_ONE_PASS, _FEWEST_WORTH_LOADING))


@functools.cache
def _module(name: str) -> Any:
    return importlib.import_module(f"{__package__}.{name}")


def _suits(work: int, least: int, *arrays: Array | float | None) -> bool:
    if work < least:
        return False
    for array in arrays:
        if isinstance(array, np.ndarray) and (array.dtype != FLOAT32 or not array.size):
            return False
    return True


def _convolution_suits(outputs: int, filter_size: int, window: Window, *arrays: Array) -> bool:
    return len(window.size) <= 3 and _suits(outputs * filter_size, _FEWEST_PRODUCTS, *arrays)


class CpuKernels(Kernels):
    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        least = _FEWEST_FOR_FORMULA.get(formula)
        if least is None:
            return None
        size = 0
        for operand in operands:
            if isinstance(operand, np.ndarray) and operand.size > size:
                size = operand.size
        if _suits(size, least, out, *operands):
            return _module("pointwise").pointwise(formula, operands, out)
        if out is None or formula not in _UFUNCS:
            return None
        if not _suits(size, _FEWEST_FOR_ONE_PASS, out, *operands):
            return None
        with np.errstate(all="ignore"):  # in place, which the op's plain definition cannot do
            return _UFUNCS[formula](*operands, out=out)

    def copy(self, source: Array, out: Array) -> Array | None:
        if not _suits(out.size, _FEWEST_FOR_FORMULA["clone"], source, out):
            return None
        return _module("copying").copy(source, out)

    def sum(self, input: Array, dims: Shape) -> Array | None:
        if not _suits(input.size, _FEWEST_FOR_ONE_PASS, input):
            return None
        return _module("reduction").sum_dims(input, dims)

    def matmul(self, left: Array, right: Array) -> Array | None:
        columns = right.shape[-1]
        # A single column would leave all but one lane of each vector idle.
        if columns == 1 or not _suits(left.size * columns, 4 * _FEWEST_PRODUCTS, left, right):
            return None
        return _module("gemm").matmul(left, right)

    def convolution(
        self, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
    ) -> Array | None:
        pixels = len(input) * math.prod(input.shape[2:]) // math.prod(window.stride)
        if not _convolution_suits(pixels, weight.size, window, input, weight, bias):
            return None
        return _module("convolution").forward(input, weight, bias, window, groups)

    def convolution_input_grad(
        self, grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
    ) -> Array | None:
        filter_size = math.prod(weight.shape[1:])
        if 0 in input_shape or not _convolution_suits(grad.size, filter_size, window, grad, weight):
            return None
        return _module("convolution").input_grad(grad, weight, input_shape, window, groups)

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        filter_size = input.shape[1] // groups * math.prod(window.size)
        if not _convolution_suits(grad.size, filter_size, window, grad, input):
            return None
        return _module("convolution").weight_grad(grad, input, window, groups)

    def batch_norm(
        self,
        input: Array,
        weight: Array | None,
        bias: Array | None,
        running_mean: Array | None,
        running_var: Array | None,
        training: bool,
        momentum: float,
        eps: float,
    ) -> tuple[Array, Array, Array] | None:
        arrays = input, weight, bias, running_mean, running_var
        if not _suits(input.size, _FEWEST_ELEMENTS, *arrays):
            return None
        return _module("batch_norm").forward(*arrays, training, momentum, eps)

    def batch_norm_grads(
        self,
        grad: Array,
        input: Array,
        weight: Array | None,
        mean: Array,
        inverse_std: Array,
        training: bool,
    ) -> tuple[Array, Array, Array] | None:
        arrays = grad, input, weight, mean, inverse_std
        if not _suits(input.size, _FEWEST_ELEMENTS, *arrays):
            return None
        return _module("batch_norm").backward(*arrays, training)

    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        if not _suits(input.size, _FEWEST_ELEMENTS, input):
            return None
        return _module("pooling").max_pool(input, window, output_size)

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        if not _suits(math.prod(input_shape), _FEWEST_ELEMENTS, grad):
            return None
        return _module("pooling").max_pool_grad(grad, indices, input_shape)

    def sgd_step(
        self,
        parameter: Array,
        grad: Array,
        velocity: Array,
        lr: float,
        momentum: float,
        dampening: float,
        weight_decay: float,
        nesterov: bool,
    ) -> Array | None:
        if not _suits(parameter.size, _FEWEST_FOR_SGD, parameter, grad, velocity):
            return None
        settings = lr, momentum, dampening, weight_decay, nesterov
        return _module("sgd").step(parameter, grad, velocity, *settings)
