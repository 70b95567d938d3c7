"""Element types, and the default one for floating-point results."""

from __future__ import annotations

import builtins
from enum import IntEnum
from typing import Any

import ml_dtypes
import numpy as np


class Kind(IntEnum):
    """The categories of dtypes. A later one can stand for an earlier one."""

    BOOL = 0
    INTEGER = 1
    FLOAT = 2
    COMPLEX = 3


ALL: dict[np.dtype[Any], dtype] = {}
"""Every dtype, by its NumPy counterpart."""


class dtype:
    """The type of a tensor's elements. There is one object for each, so compare with `is`."""

    def __init__(self, element: Any, kind: Kind) -> None:
        self._numpy: np.dtype[Any] = np.dtype(element)
        self._kind = kind
        self.itemsize = self._numpy.itemsize
        self.is_floating_point = kind is Kind.FLOAT
        self.is_complex = kind is Kind.COMPLEX
        self.is_signed = self._numpy.kind not in "bu"
        self._differentiable = kind >= Kind.FLOAT
        ALL[self._numpy] = self

    def to_real(self) -> dtype:
        """The dtype of a complex number's parts."""
        return {complex64: float32, complex128: float64}.get(self, self)

    def to_complex(self) -> dtype:
        """The narrowest complex dtype that holds this floating-point one."""
        return complex128 if self in (float64, complex128) else complex64

    def __repr__(self) -> str:
        return f"torch.{self._numpy.name}"

    def __reduce__(self) -> str:
        return self._numpy.name


bool = dtype(np.bool_, Kind.BOOL)
uint8 = dtype(np.uint8, Kind.INTEGER)
uint16 = dtype(np.uint16, Kind.INTEGER)
uint32 = dtype(np.uint32, Kind.INTEGER)
uint64 = dtype(np.uint64, Kind.INTEGER)
int8 = dtype(np.int8, Kind.INTEGER)
int16 = dtype(np.int16, Kind.INTEGER)
int32 = dtype(np.int32, Kind.INTEGER)
int64 = dtype(np.int64, Kind.INTEGER)
float16 = dtype(np.float16, Kind.FLOAT)
bfloat16 = dtype(ml_dtypes.bfloat16, Kind.FLOAT)
float32 = dtype(np.float32, Kind.FLOAT)
float64 = dtype(np.float64, Kind.FLOAT)
complex64 = dtype(np.complex64, Kind.COMPLEX)
complex128 = dtype(np.complex128, Kind.COMPLEX)

DType = dtype
"""The class, for annotations in scopes where `dtype` is a parameter or an attribute."""

_default = float32


def get_default_dtype() -> dtype:
    """The dtype of Python floats, and of floating-point results of integer inputs."""
    return _default


def set_default_dtype(d: dtype, /) -> None:
    """Change what `get_default_dtype` answers."""
    global _default
    if not (isinstance(d, dtype) and d.is_floating_point):
        raise TypeError(f"set_default_dtype: {d!r} is not a floating-point dtype")
    _default = d


def of_kind(kind: Kind) -> dtype:
    """The dtype that a Python number of this kind gets."""
    if kind is Kind.COMPLEX:
        return _default.to_complex()
    return (bool, int64, _default)[kind]


def widened(narrow: dtype) -> dtype:
    """The dtype that arithmetic is done in: float32 for the 16-bit floats."""
    return float32 if narrow is float16 or narrow is bfloat16 else narrow


def as_dtype(op: str, given: Any) -> dtype:
    """A `dtype=` argument, for which Python's number types may stand."""
    if isinstance(given, dtype):
        return given
    python_types = {builtins.bool: bool, int: int64, float: float64, complex: complex128}
    if isinstance(given, type) and given in python_types:
        return python_types[given]
    raise TypeError(f"{op}: {given!r} is not a dtype")


def from_numpy(element: np.dtype[Any]) -> dtype:
    """The dtype that holds NumPy elements of this type."""
    if element not in ALL:
        raise TypeError(f"no tensor dtype corresponds to NumPy's {element}")
    return ALL[element]


class finfo:
    """The limits of a floating-point dtype, or of a complex dtype's parts."""

    def __init__(self, type: dtype | None = None) -> None:
        real = as_dtype("finfo", type or _default).to_real()
        if not real.is_floating_point:
            raise TypeError(f"finfo: {real} is not a floating-point dtype; use iinfo")
        limits = ml_dtypes.finfo(real._numpy)
        self.dtype = real._numpy.name
        self.bits = limits.bits
        self.eps = float(limits.eps)
        self.min, self.max = float(limits.min), float(limits.max)
        self.tiny = self.smallest_normal = float(limits.smallest_normal)
        self.resolution = 10.0**-limits.precision


class iinfo:
    """The limits of an integer dtype."""

    def __init__(self, type: dtype) -> None:
        integer = as_dtype("iinfo", type)
        if integer._kind is not Kind.INTEGER:
            raise TypeError(f"iinfo: {integer} is not an integer dtype; use finfo")
        limits = np.iinfo(integer._numpy)
        self.dtype = integer._numpy.name
        self.bits, self.min, self.max = limits.bits, limits.min, limits.max
