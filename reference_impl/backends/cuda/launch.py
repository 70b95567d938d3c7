"""Kernels: Python functions that CuPy's JIT translates on first use, launched through the driver.

The JIT's own launcher infers every argument's type at each call, which takes longer than most
kernels run. Here the annotations give the types, and arrays are passed as their addresses.
"""

from __future__ import annotations

import ctypes
import functools
import itertools
import struct
import threading
import typing
import warnings
from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple

import cupy
from cupyx import jit
from cupyx.jit import _compile, _cuda_types

SEVERAL = 96
"""The length of an array parameter. All of a kernel's parameters must fit in 4 KiB."""

_HEADERS = "#include <cupy/carray.cuh>\n#include <cupy/atomics.cuh>\n#include <cuda/std/array>\n"
_HEADERS += "#include <cupy/math_constants.h>\n"  # in which the JIT spells infinity


class _Indexable(_cuda_types.PointerBase):
    """A type that kernels can index, spelt as given."""

    def __init__(self, item: Any, spelling: str) -> None:
        super().__init__(item)
        self._spelling = spelling.format(item)

    def __str__(self) -> str:
        return self._spelling


class Parameter(NamedTuple):
    """A parameter's type for the JIT, and its format for `struct`, padded to eight bytes."""

    compiled: Any
    format: str


_FLOAT, _DOUBLE, _INT, _LONG = map(_cuda_types.Scalar, ("f4", "f8", "i4", "i8"))
_FLOATS, _SEVERAL = _cuda_types.Ptr(_FLOAT), f"cuda::std::array<{{}}, {SEVERAL}>"
_NUMBERS = {
    int: Parameter(_INT, "i4x"),
    float: Parameter(_DOUBLE, "d"),
    bool: Parameter(_cuda_types.bool_, "?7x"),
}

Long = Annotated[int, Parameter(_LONG, "q")]
Floats = Annotated[Any, Parameter(_FLOATS, "Q")]
Doubles = Annotated[Any, Parameter(_cuda_types.Ptr(_DOUBLE), "Q")]
Longs = Annotated[Any, Parameter(_cuda_types.Ptr(_LONG), "Q")]
Constants = Annotated[Any, Parameter(_Indexable(_FLOAT, "const {}* __restrict__"), "Q")]
"""Floats that the kernel never writes, so that their loads need not wait for its stores."""
SeveralFloats = Annotated[Any, Parameter(_Indexable(_FLOATS, _SEVERAL), f"{SEVERAL}Q")]
SeveralInts = Annotated[Any, Parameter(_Indexable(_INT, _SEVERAL), f"{SEVERAL}i")]
"""Passed spread out, as `SEVERAL` arguments."""


def on_device(function: Callable[..., Any]) -> Any:
    """Decorates a function that kernels can call."""
    with warnings.catch_warnings(action="ignore", category=FutureWarning):  # "experimental"
        return jit.rawkernel(device=True)(function)


def ceil_div(amount: int, unit: int) -> int:
    return -(-amount // unit)


class _Arguments(threading.local):
    """Where a launch's arguments are written, and the table that points the driver to each."""

    def __init__(self, formats: list[str]) -> None:
        offsets = list(itertools.accumulate(map(struct.calcsize, formats), initial=0))
        values = ctypes.create_string_buffer(offsets.pop())
        addresses = [ctypes.addressof(values) + offset for offset in offsets]
        self._table = (ctypes.c_void_p * len(addresses))(*addresses)
        self.write = functools.partial(struct.Struct("".join(formats)).pack_into, values, 0)
        self.table = ctypes.addressof(self._table)


class Kernel:
    """Decorates a kernel, to be called as `kernel(blocks, threads_in_each, *arguments)`.

    An `int` is 32 bits wide and a `float` 64. `hints` replace the body's own annotations.
    """

    def __init__(self, body: Callable[..., None], hints: Mapping[str, Any] | None = None) -> None:
        self.body = body
        given = {**typing.get_type_hints(body, include_extras=True), **(hints or {})}
        del given["return"]
        self.parameters = [_NUMBERS.get(hint) or hint.__metadata__[0] for hint in given.values()]
        self._arguments = _Arguments([parameter.format for parameter in self.parameters])

    def __call__(self, blocks: int, threads: int, *values: Any) -> None:
        arguments, stream = self._arguments, cupy.cuda.get_current_stream().ptr
        arguments.write(*values)
        cupy.cuda.driver.launchKernel(
            self._function, blocks, 1, 1, threads, 1, 1, 0, stream, arguments.table, 0
        )

    def translate(self) -> tuple[str, str, tuple[str, ...]]:
        """The CUDA source, the kernel's name in it, and the compiler's options."""
        types = [parameter.compiled for parameter in self.parameters]
        with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # of decorators
            result = _compile.transpile(
                self.body, ['extern "C"', "__global__"], "cuda", types, _cuda_types.void
            )
        return _HEADERS + result.code, result.func_name, result.options

    @functools.cached_property
    def _function(self) -> int:
        self._module = cupy.RawKernel(*self.translate())  # which keeps the code loaded
        return int(self._module.kernel.ptr)
