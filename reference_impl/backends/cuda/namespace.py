"""CuPy, with the gaps filled that set it apart from NumPy and SciPy."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Mapping
from types import ModuleType
from typing import TYPE_CHECKING, Any

import cupy
import cupyx
import numpy as np

from reference_impl.backends import determinism
from reference_impl.backends.kernels import Array

if TYPE_CHECKING:
    from reference_impl.backends.cuda.backend import CudaBackend


class Namespace:
    """A CuPy module. A function that it lacks runs on the host, and is counted."""

    add: Any
    linalg: Any

    def __init__(
        self, backend: CudaBackend, module: ModuleType, host_module: str, mended: Mapping[str, Any]
    ) -> None:
        self._backend, self._module, self._host_module = backend, module, host_module
        vars(self).update(mended)

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._module, name, None) or self._on_host(name)
        if isinstance(member, ModuleType):
            member = Namespace(self._backend, member, f"{self._host_module}.{name}", {})
        setattr(self, name, member)
        return member

    def _on_host(self, name: str) -> Any:
        function = getattr(importlib.import_module(self._host_module), name)
        return functools.partial(self._backend.on_host, f"{self._host_module}.{name}", function)


class Factorizations(Namespace):
    """`linalg`, which raises as NumPy's does. Left to itself, CuPy would return rubbish."""

    LinAlgError = np.linalg.LinAlgError

    def __init__(self, backend: CudaBackend) -> None:
        super().__init__(backend, cupy.linalg, "numpy.linalg", {})

    def __getattr__(self, name: str) -> Any:
        checked = cupyx.errstate(linalg="raise")(super().__getattr__(name))
        setattr(self, name, checked)
        return checked


class Addition:
    """`add`, whose `at` also takes the dtypes that have no atomic addition."""

    def __init__(self, backend: CudaBackend) -> None:
        self._backend = backend

    def __call__(self, *args: Any, **kwargs: Any) -> Array:
        return cupy.add(*args, **kwargs)

    def at(self, array: Array, key: Any, values: Array) -> None:
        values = cupy.asarray(values)
        if determinism.required and array.dtype.kind not in "biu":  # atomics come in any order
            parts = key if isinstance(key, tuple) else (key,)
            array[...] = self._backend.on_host("numpy.add.at", _added_at, array, values, *parts)
        elif array.dtype.kind == "c":
            self.at(array.real, key, values.real)
            self.at(array.imag, key, values.imag)
        elif array.dtype in (np.float32, np.float64, np.int32):
            cupy.add.at(array, key, values)
        else:
            # Integers wrap around alike, signed or not.
            wide = np.uint64 if array.dtype.kind in "biu" else np.float32
            total = array.astype(wide)
            cupy.add.at(total, key, values.astype(wide))
            array[...] = total.astype(array.dtype)


def _added_at(array: Array, values: Array, *key: Any) -> Array:
    np.add.at(array, key, values)
    return array
