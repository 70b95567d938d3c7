"""Calling NVIDIA's C libraries. CuPy has no cuDNN, and refuses cuBLAS while a graph is captured."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Mapping
from functools import cached_property
from typing import Any

import cupy
import numpy as np

C_TYPES = {
    "p": ctypes.c_void_p,
    "i": ctypes.c_int,
    "q": ctypes.c_longlong,
    "z": ctypes.c_size_t,
}

# Both libraries take the factors in `alpha * result + beta * out` as pointers to the host.
_FACTORS = {np.dtype(dtype): np.array([1, 0], dtype) for dtype in (np.float32, np.float64)}
ONE_AND_ZERO = {
    dtype: (pair.ctypes.data, pair.ctypes.data + pair.itemsize) for dtype, pair in _FACTORS.items()
}


class LibraryError(RuntimeError):
    """A call that returned a status other than success."""

    def __init__(self, function: str, status: int) -> None:
        super().__init__(f"{function} failed with status {status}")
        self.status = status


def load(name: str) -> Any:
    """The shared library, from its wheel or the system."""
    from cuda.pathfinder import load_nvidia_dynamic_lib

    return ctypes.CDLL(load_nvidia_dynamic_lib(name).abs_path)


class Library:
    """A library's functions, by their names without its prefix.

    A signature has a letter from `C_TYPES` for each parameter. Every function returns a status.
    """

    def __init__(self, name: str, signatures: Mapping[str, str], suffix: str = "") -> None:
        self.name, self.signatures, self._suffix = name, signatures, suffix
        self._local = threading.local()  # a handle serves one thread

    @cached_property
    def _functions(self) -> dict[str, Any]:
        library = load(self.name)
        functions = {name: getattr(library, self.name + name) for name in self.signatures}
        for name, function in functions.items():
            function.argtypes = [C_TYPES[letter] for letter in self.signatures[name]]
        return functions

    def call(self, function: str, *args: Any) -> None:
        """Call a function, and raise LibraryError unless it succeeds."""
        if status := self._functions[function](*args):
            raise LibraryError(self.name + function, status)

    def create(self, function: str) -> int | None:
        """The pointer that a function with one output parameter makes."""
        made = ctypes.c_void_p()
        self.call(function, ctypes.byref(made))
        return made.value

    def handle(self) -> int:
        """This thread's handle, set to queue its work on the current stream."""
        local, stream = self._local, cupy.cuda.get_current_stream().ptr
        if not hasattr(local, "handle"):
            local.handle, local.stream = self.create(f"Create{self._suffix}"), None
        if local.stream != stream:
            self.call(f"SetStream{self._suffix}", local.handle, stream)
            local.stream = stream
        return local.handle
