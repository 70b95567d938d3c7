"""Which calls the CPU takes. Matrix products and convolutions."""

from __future__ import annotations

import math

from reference_impl.backends.cpu.table.base import (
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape, Window

_FEWEST_PRODUCTS = 1 << 16


def _product_suits(left: Array, right: Array) -> bool:
    columns = right.shape[-1]
    # A single column would leave all but one lane of each vector idle.
    return columns > 1 and suits(left.size * columns, 4 * _FEWEST_PRODUCTS, left, right)


def _convolution_suits(outputs: int, filter_size: int, window: Window, *arrays: Array) -> bool:
    return len(window.size) <= 3 and suits(outputs * filter_size, _FEWEST_PRODUCTS, *arrays)


class ProductTable(Table):
    def matmul(self, left: Array, right: Array) -> Array | None:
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
