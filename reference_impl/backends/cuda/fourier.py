"""Fourier transforms, where CuPy hands cuFFT an array that it refuses."""

from __future__ import annotations

from typing import Any

from cupyx.scipy import fft

from reference_impl.backends.kernels import Array


def _rfftn(real: Array, *args: Any) -> Array:
    """cuFFT wants real numbers aligned like complex ones. CuPy sees to that only from 14.3."""
    is_aligned = not real.data.ptr % (2 * real.itemsize)
    return fft.rfftn(real if is_aligned else real.copy(), *args)


MENDED = {"rfftn": _rfftn}
