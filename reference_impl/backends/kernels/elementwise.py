"""Kernels that compute each element by itself."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl.backends.kernels.arguments import Array


class ElementwiseKernels:
    def pointwise(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        """Apply the function of this name in `formulas` to each element.

        The arrays share one dtype, which is the result's too, and broadcast together. `out` has
        the result's shape, and is either one of the operands or overlaps none of them.
        """
        return None

    def pointwise_with_bools(
        self, formula: str, operands: Sequence[Array | float], out: Array | None = None
    ) -> Array | None:
        """As `pointwise`, for a formula whose result or first parameter is a `bool`.

        That one array holds bools, and the others share a floating-point dtype.
        """
        return None
