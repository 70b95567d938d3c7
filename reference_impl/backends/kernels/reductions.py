"""Kernels that combine the elements along some dimensions."""

from __future__ import annotations

from reference_impl.backends.kernels.arguments import Array, Shape


class ReductionKernels:
    def sum(self, input: Array, dims: Shape) -> Array | None:
        """Sum over the sorted `dims`, which stay in the result with size 1."""
        return None
