"""Which calls the CPU takes. Matrix products, convolutions and recurrent layers."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from reference_impl.backends.cpu.table.base import (
    FEWEST_FOR_ONE_PASS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape, Sweep, Window

_FEWEST_PRODUCTS = 1 << 16


def _product_suits(left: Array, right: Array) -> bool:
    columns = right.shape[-1]
    # A single column would leave all but one lane of each vector idle.
    return columns > 1 and suits(left.size * columns, 4 * _FEWEST_PRODUCTS, left, right)


def _convolution_suits(outputs: int, filter_size: int, window: Window, *arrays: Array) -> bool:
    return len(window.size) <= 3 and suits(outputs * filter_size, _FEWEST_PRODUCTS, *arrays)


def _for_plan(sweep: Sweep) -> tuple[str, bool, Array]:
    """The steps' bounds go in an array, so that batches of other lengths can share the plan."""
    return sweep.cell, sweep.backwards, np.cumsum([0, *sweep.sizes])


class ProductTable(Table):
    def matmul(self, left: Array, right: Array) -> Array | None:
        is_scaling = left.size == 1 or right.size == 1  # as in the gradient of a dot product
        if is_scaling and suits(left.size * right.size, FEWEST_FOR_ONE_PASS, left, right):
            return self.pointwise("mul", (left, right))
        return self._run("gemm.matmul", left, right) if _product_suits(left, right) else None

    def linear(self, left: Array, right: Array, bias: Array) -> Array | None:
        return self._run("gemm.matmul", left, right, bias) if _product_suits(left, right) else None

    def convolution(
        self, input: Array, weight: Array, bias: Array | None, window: Window, groups: int
    ) -> Array | None:
        pixels = len(input) * math.prod(input.shape[2:]) // math.prod(window.stride)
        if not _convolution_suits(pixels, weight.size, window, input, weight, bias):
            return None
        return self._run("convolution.forward", input, weight, bias, window, groups)

    def convolution_input_grad(
        self, grad: Array, weight: Array, input_shape: Shape, window: Window, groups: int
    ) -> Array | None:
        return self.transposed_convolution(grad, weight, None, input_shape, window, groups)

    def transposed_convolution(
        self, input: Array, weight: Array, bias: Array, shape: Shape, window: Window, groups: int
    ) -> Array | None:
        filter_size = math.prod(weight.shape[1:])
        if 0 in shape or not _convolution_suits(input.size, filter_size, window, input, weight):
            return None
        return self._run("convolution.transposed", input, weight, bias, shape, window, groups)

    def convolution_weight_grad(
        self, grad: Array, input: Array, window: Window, groups: int
    ) -> Array | None:
        filter_size = input.shape[1] // groups * math.prod(window.size)
        if not _convolution_suits(grad.size, filter_size, window, grad, input):
            return None
        return self._run("convolution.weight_grad", grad, input, window, groups)

    def recur(
        self,
        sweep: Sweep,
        from_input: Array,
        state: Sequence[Array],
        weight: Array,
        bias: Array | None,
    ) -> Sequence[Array] | None:
        arrays = from_input, weight, bias, *state
        if not suits(from_input.size, 1, *arrays):
            return None
        return self._run("recurrence.sweep", *_for_plan(sweep), *arrays)

    def recur_grads(
        self,
        sweep: Sweep,
        grads: Sequence[Array],
        from_input: Array,
        weight: Array,
        saved: Sequence[Array],
    ) -> Sequence[Array] | None:
        arrays = grads[0], from_input, weight, saved[0], *grads[1:], *saved[1:]
        if not suits(from_input.size, 1, *arrays):
            return None
        return self._run("recurrence.sweep_grads", *_for_plan(sweep), *arrays)
