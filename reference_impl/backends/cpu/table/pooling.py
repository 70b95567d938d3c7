"""Which calls the CPU takes. Pooling kernels."""

from __future__ import annotations

import math

from reference_impl.backends.cpu.table.base import (
    FEWEST_ELEMENTS,
    Table,
    suits,
)
from reference_impl.backends.kernels import Array, Shape, Window


class PoolingTable(Table):
    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        if not suits(input.size, FEWEST_ELEMENTS, input):
            return None
        return self._run("pooling.max_pool", input, window, output_size)

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        if not suits(math.prod(input_shape), FEWEST_ELEMENTS, grad):
            return None
        return self._run("pooling.max_pool_grad", grad, indices, input_shape)
