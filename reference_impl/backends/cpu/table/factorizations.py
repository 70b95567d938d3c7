"""Which calls the CPU takes. Factorizations, which NumPy would compute in double precision."""

from __future__ import annotations

import importlib
from typing import Any

from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.cpu.table.base import Table, suits
from reference_impl.backends.kernels import Array

_FEWEST_ELEMENTS = 1024
_QR_MODES = {"reduced": "economic", "complete": "full"}


def _factorize(routine: str, input: Array, **options: Any) -> Any:
    if input.ndim != 2 or not suits(input.size, _FEWEST_ELEMENTS, input):
        return None
    try:
        return getattr(importlib.import_module("scipy.linalg"), routine)(ready(input), **options)
    except ValueError:  # the matrix is not finite, or has no such factors
        return None


class FactorizationTable(Table):
    def cholesky(self, input: Array) -> Array | None:
        # The transpose of a row-major matrix is in LAPACK's order already.
        upper = _factorize("cholesky", input.T)
        return None if upper is None else upper.T

    def qr(self, input: Array, mode: str) -> Any:
        if mode in _QR_MODES:
            return _factorize("qr", input, mode=_QR_MODES[mode])
        if (factors := _factorize("qr", input, mode="raw")) is None:
            return None
        (packed, scales), triangle = factors
        return triangle if mode == "r" else (packed.T, scales)

    def svd(self, input: Array, full: bool, vectors: bool) -> Any:
        return _factorize("svd", input, full_matrices=full, compute_uv=vectors)

    def eigh(self, input: Array, triangle: str, vectors: bool) -> Any:
        lower = triangle == "L"
        return _factorize("eigh", input, lower=lower, eigvals_only=not vectors, driver="evd")

    def eig(self, input: Array, vectors: bool) -> Any:
        return _factorize("eig", input, right=vectors)
