"""Helpers for a back end's bare arrays."""

from __future__ import annotations

import contextvars
import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType, Kind
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import busy, ready
from reference_impl.backends.kernels import Array

T = TypeVar("T")

# NumPy keeps its error state in a context variable. Running in a copy of this context costs a
# twentieth of `np.errstate`, and leaves the user's own setting alone.
_QUIET = contextvars.Context()
_QUIET.run(np.seterr, all="ignore")
quiet_context = _QUIET.copy


def quietly(function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T:
    """Call a function without NumPy's warnings: overflow and NaN are ordinary results here."""
    return quiet_context().run(function, *args, **kwargs)


def cast(xp: Any, array: Array, dtype: DType) -> Array:
    """The array's values as `dtype`: the array itself if it has that dtype already."""
    if array.dtype == dtype._numpy:
        return array
    if array.dtype.kind == "c" and not dtype.is_complex:
        array = xp.asarray(array != 0) if dtype is dtypes.bool else array.real
    if dtype is dtypes.uint8 and dtypes.ALL[array.dtype].is_floating_point:
        array = quiet_context().run(array.astype, np.int64)  # so that negatives wrap around
    return quiet_context().run(array.astype, dtype._numpy)


def queue_copy(backend: Backend, out: Array, source: Array) -> None:
    """Fill one buffer from another that broadcasts to it. The two must not overlap.

    Like the other `queue_` functions, it takes arrays that queued kernels may be using, and may
    itself return before the work is done. See Note [Running ahead].
    """
    kernels, is_alike = backend.kernels.queued, source.dtype == out.dtype
    kernel = kernels.copy if is_alike and source.shape == out.shape else kernels.convert
    if kernel(source, out) is not None:
        return
    if busy:
        ready(source)
        ready(out)
    # Where nothing can overflow, one pass both converts and copies.
    is_safe = is_alike or (source.dtype.kind in "biu" and out.dtype == np.float32)
    out[...] = source if is_safe else cast(backend.xp, source, dtypes.ALL[out.dtype])


def queue_fill(backend: Backend, out: Array, value: Any) -> None:
    """Set all of a buffer to a number that its dtype holds."""
    if backend.kernels.queued.fill(value, out) is None:
        (ready(out) if busy else out).fill(value)


def queue_clone(backend: Backend, array: Array, dtype: DType) -> Array:
    """A new buffer with these values as `dtype`, dense and with the same order of dimensions."""
    result = backend.kernels.queued.clone(array, dtype._numpy)
    if result is not None:
        return result
    if busy:
        ready(array)
    return array.copy("K") if array.dtype == dtype._numpy else cast(backend.xp, array, dtype)


def copy_into(backend: Backend, out: Array, source: Array) -> None:
    """Like `queue_copy`, but the values are there when it returns."""
    queue_copy(backend, out, source)
    ready(out)


def contiguous_copy(backend: Backend, array: Array) -> Array:
    """The same values in new, row-major memory."""
    out = backend.empty(array.shape, array.dtype)
    copy_into(backend, out, array)
    return out


def scalar_of(number: complex, dtype: DType) -> Any:
    """A Python number as a NumPy scalar; integers wrap around and floats overflow to infinity."""
    if dtype._kind is Kind.INTEGER and isinstance(number, int):
        if not -(2**63) <= number < 2**64:
            raise OverflowError(f"the integer {number} does not fit in 64 bits")
        return np.uint64(number % 2**64).astype(dtype._numpy)
    if dtype.is_floating_point and isinstance(number, int):
        number = float(number)
    return quietly(dtype._numpy.type, number)


def checked_scalar(op: str, number: complex, dtype: DType) -> Any:
    """A Python number as a NumPy scalar, refused if `dtype` has no room for it."""
    value = number if dtype.is_complex or dtype is dtypes.bool else number.real
    if (value != number and number.imag) or not _fits(value, dtype):
        raise RuntimeError(f"{op}: the value {number} does not fit in {dtype}")
    return scalar_of(int(value.real) if dtype._kind is Kind.INTEGER else value, dtype)


def _fits(number: complex, dtype: DType) -> bool:
    if dtype is dtypes.bool:
        return True
    if dtype._kind is Kind.INTEGER:
        limits = dtypes.iinfo(dtype)
        # torch lets a negative integer wrap into an unsigned dtype, so that `a - b` is `a + -b`.
        wraps = isinstance(number, int) and not dtype.is_signed
        return (-limits.max if wraps else limits.min) <= number.real <= limits.max
    largest = max(abs(number.real), abs(number.imag))
    return largest < 6e4 or not math.isfinite(largest) or largest <= dtypes.finfo(dtype).max
