"""The CPU back end: NumPy and SciPy for the long tail, and compiled kernels for the hot paths."""

from __future__ import annotations

import functools
import importlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import ndarray

from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import busy
from reference_impl.backends.cpu.memory import address, empty, take
from reference_impl.backends.cpu.special import ThreadedSpecial
from reference_impl.backends.cpu.table import CpuKernels
from reference_impl.backends.cpu.threads import get_num_threads
from reference_impl.backends.kernels import Array, Shape


class _ThreadedFft:
    """`scipy.fft`, whose transforms use only one thread unless they are told otherwise."""

    def __getattr__(self, name: str) -> Any:
        member = getattr(importlib.import_module("scipy.fft"), name)
        is_transform = name.rstrip("2n").endswith("fft")
        return functools.partial(member, workers=get_num_threads()) if is_transform else member


_THREADED = {"fft": _ThreadedFft(), "special": ThreadedSpecial()}


class CpuBackend(Backend):
    """The host's processor and memory."""

    name = "cpu"
    xp = np
    kernels = CpuKernels()

    def scipy(self, module: str) -> Any:
        return _THREADED.get(module) or importlib.import_module(f"scipy.{module}")

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        return empty(shape, dtype)

    def reserve(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        if not busy:
            return empty(shape, dtype)
        return np.ndarray(shape, dtype, take(math.prod(shape) * dtype.itemsize))

    def view(
        self, memory: Array, dtype: np.dtype[Any], shape: Shape, strides: Sequence[int], offset: int
    ) -> Array:
        return ndarray(shape, dtype, memory, offset, strides)

    def address(self, array: Array) -> int:
        return address(array)

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        return array

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        return array

    def random_generator(self, seed: int) -> Any:
        from reference_impl.backends.cpu.noise import Stream  # NumPy loads its generators lazily

        return Stream(np.random.PCG64(seed))
