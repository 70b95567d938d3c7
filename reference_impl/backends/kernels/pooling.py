"""Pooling kernels."""

from __future__ import annotations

from reference_impl.backends.kernels.arguments import Array, Shape, Window


class PoolingKernels:
    def max_pool(
        self, input: Array, window: Window, output_size: Shape
    ) -> tuple[Array, Array] | None:
        """Each window's maximum, and its int64 position in the flattened spatial dimensions.

        The first of equal values wins, and the last NaN wins over everything.
        """
        return None

    def max_pool_grad(self, grad: Array, indices: Array, input_shape: Shape) -> Array | None:
        """The gradient of `max_pool`: `grad`, added up at the positions in `indices`."""
        return None
