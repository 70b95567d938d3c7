"""Kernels that move elements without changing them."""

from __future__ import annotations

from reference_impl.backends.kernels.arguments import Array


class MovementKernels:
    def copy(self, source: Array, out: Array) -> Array | None:
        """Fill `out`, which has the source's shape and dtype and does not overlap it."""
        return None
