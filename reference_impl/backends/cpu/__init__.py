"""The CPU back end: NumPy and SciPy for the long tail, and compiled kernels for the hot paths."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels, Shape


class CpuBackend(Backend):
    """The host's processor and memory."""

    name = "cpu"
    xp = np
    kernels = Kernels()

    def scipy(self, module: str) -> Any:
        return importlib.import_module(f"scipy.{module}")

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        return np.empty(shape, dtype)

    def view(
        self, memory: Array, dtype: np.dtype[Any], shape: Shape, strides: Sequence[int], offset: int
    ) -> Array:
        return np.ndarray(shape, dtype, memory, offset, strides)

    def address(self, array: Array) -> int:
        return int(array.ctypes.data)

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        return array

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        return array  # type: ignore[no-any-return]

    def random_generator(self, seed: int) -> Any:
        return np.random.default_rng(seed)
