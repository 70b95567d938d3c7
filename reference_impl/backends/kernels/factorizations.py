"""Factorizations of matrices, or of batches of them. Results are those of `numpy.linalg`."""

from __future__ import annotations

from typing import Any

from reference_impl.backends.kernels.arguments import Array


class FactorizationKernels:
    def cholesky(self, input: Array) -> Array | None:
        """The lower factor, from the lower triangle. It declines a matrix that has none."""
        return None

    def qr(self, input: Array, mode: str) -> Any:
        """The factors in the mode "reduced", "complete", "r" or "raw"."""
        return None

    def svd(self, input: Array, full: bool, vectors: bool) -> Any:
        """U, S and Vh, or without `vectors`, just S."""
        return None

    def eigh(self, input: Array, triangle: str, vectors: bool) -> Any:
        """The eigenvalues, alone or with the vectors, from the triangle "L" or "U"."""
        return None

    def eig(self, input: Array, vectors: bool) -> Any:
        """The eigenvalues, alone or with the vectors."""
        return None
