"""One GPU, through CuPy."""

from __future__ import annotations

import importlib
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import cupy
import numpy as np

from reference_impl.backends.contract import Backend
from reference_impl.backends.cuda import arithmetic, bessel, fourier
from reference_impl.backends.cuda.memory import ALLOCATOR
from reference_impl.backends.cuda.namespace import Addition, Factorizations, Namespace
from reference_impl.backends.cuda.subnormals import keep_subnormals
from reference_impl.backends.cuda.table import CudaKernels
from reference_impl.backends.kernels import Array, Shape

_MENDED_IN_SCIPY: dict[str, dict[str, Any]] = {"special": bessel.MENDED, "fft": fourier.MENDED}


class CudaBackend(Backend):
    """Work is queued on CuPy's current stream, and memory comes from a pool."""

    name = "cuda"
    index: int
    host_copies: Counter[str]

    def __init__(self, index: int) -> None:
        self.index = index
        cupy.cuda.Device(index).use()
        keep_subnormals(cupy.cuda.compiler)
        self.allocator = ALLOCATOR
        cupy.cuda.set_allocator(self.allocator.malloc)
        self.host_copies = Counter()
        self.xp = Namespace(self, cupy, "numpy", arithmetic.MENDED)
        self.xp.add, self.xp.linalg = Addition(self), Factorizations(self)
        self.kernels = CudaKernels()

    def scipy(self, module: str) -> Any:
        library = importlib.import_module(f"cupyx.scipy.{module}")
        return Namespace(self, library, f"scipy.{module}", _MENDED_IN_SCIPY.get(module, {}))

    def empty(self, shape: Shape, dtype: np.dtype[Any]) -> Array:
        return cupy.empty(shape, dtype)

    def view(
        self, memory: Array, dtype: np.dtype[Any], shape: Shape, strides: Sequence[int], offset: int
    ) -> Array:
        if 0 in shape:
            return cupy.empty(shape, dtype)
        return cupy.ndarray(shape, dtype, memory.data + offset, tuple(strides))

    def address(self, array: Array) -> int:
        return int(array.data.ptr)

    def from_host(self, array: np.ndarray[Any, Any]) -> Array:
        self._refuse_while_capturing("a copy from the host")
        if array.size == 1:  # CuPy would fill it, which drops the sign of a zero
            return cupy.asarray(np.repeat(array, 2))[:1].reshape(array.shape).copy()
        return cupy.asarray(array)

    def to_host(self, array: Array) -> np.ndarray[Any, Any]:
        self._refuse_while_capturing("reading a tensor's values")
        return array.get()

    def on_host(self, name: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self.host_copies[name] += 1
        return super().on_host(name, function, *args, **kwargs)

    def random_generator(self, seed: int) -> Any:
        # A replay would repeat the captured numbers, since the seed comes from the host.
        self._refuse_while_capturing("a random op")
        return cupy.random.Generator(cupy.random.Philox4x3210(seed))

    def synchronize(self) -> None:
        self._refuse_while_capturing("waiting for the device")
        cupy.cuda.runtime.deviceSynchronize()

    def _refuse_while_capturing(self, what: str) -> None:
        if self.capturing:
            raise RuntimeError(f"{what} cannot be part of a CUDA graph")
