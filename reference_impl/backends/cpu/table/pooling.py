"""Which calls the CPU takes. Pooling kernels."""

from __future__ import annotations

import math

from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape, Window
from reference_impl.backends.kernels.pooling import Bins


class PoolingTable(Table):
    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        if not suits(input.size, FEWEST_ELEMENTS, input):
            return None
        return self._run("pooling.max_pool", input, window, output_size, "int64")

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        if not suits(math.prod(input_shape), FEWEST_ELEMENTS, grad):
            return None
        return self._run("pooling.max_pool_grad", grad, indices, input_shape)

    def max_pool_values(self, input: Array, window: Window, output_size: Shape) -> Array | None:
        if not suits(input.size, FEWEST_ELEMENTS, input):
            return None
        return self._run("pooling.max_pool", input, window, output_size, None)

    def max_pool_compact(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        # A dilated window can miss the input, and then names a position that is not its own.
        if not suits(input.size, FEWEST_ELEMENTS, input) or max(window.dilation) > 1:
            return None
        return self._run("pooling.max_pool", input, window, output_size, "int32")

    def max_pool_compact_grad(
        self, grad: Array, indices: Array, input_shape: Shape, window: Window
    ) -> Array | None:
        if not suits(math.prod(input_shape), FEWEST_ELEMENTS, grad):
            return None
        return self._run("pooling.max_pool_compact_grad", grad, indices, input_shape, window)

    def average_pool(self, input: Array, bins: tuple[Bins, ...], backward: bool) -> Array | None:
        elements = math.prod([*input.shape[:2], *[max(each[:2]) for each in bins]])
        if not suits(elements, FEWEST_ELEMENTS, input):
            return None
        return self._run("averaging.average_pool", input, bins, backward)

    def bilinear_sample(
        self, input: Array, grid: Array, padding: str, align_corners: bool
    ) -> Array | None:
        if not suits(grid.size * input.shape[1], FEWEST_ELEMENTS, input, grid):
            return None
        return self._run("grids.sample", input, grid, padding, align_corners)

    def bilinear_sample_grads(
        self, grad: Array, input: Array, grid: Array, padding: str, align_corners: bool
    ) -> tuple[Array, Array] | None:
        if not suits(grid.size * input.shape[1], FEWEST_ELEMENTS, grad, input, grid):
            return None
        return self._run("grids.gradients", grad, input, grid, padding, align_corners)
