"""The back end for NVIDIA GPUs. Importing this package itself needs neither CuPy nor a GPU."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from reference_impl.backends.cuda import matmul

if TYPE_CHECKING:
    from reference_impl.backends.cuda.backend import CudaBackend

__all__ = ["OutOfMemoryError", "count_devices", "is_built", "matmul", "open_backend"]

_opened: CudaBackend | None = None


class OutOfMemoryError(RuntimeError):
    """The GPU has no room for a new tensor."""


def is_built() -> bool:
    """Whether the `cuda` extra is installed."""
    return find_spec("cupy") is not None


def count_devices() -> int:
    """The number of GPUs, or a RuntimeError that says why there is none."""
    if not is_built():
        raise RuntimeError("CUDA needs flowcheck's cuda extra: pip install '.[cuda]'")
    import cupy

    try:
        return int(cupy.cuda.runtime.getDeviceCount())
    except cupy.cuda.runtime.CUDARuntimeError as error:
        raise RuntimeError(f"CUDA found no usable NVIDIA GPU: {error}") from None


def open_backend(index: int | None) -> CudaBackend:
    """The process's GPU: the first one that it asked for by number, or else number 0."""
    global _opened
    if _opened is None:
        count = count_devices()
        if (index or 0) >= count:
            raise RuntimeError(f"there is no cuda:{index}, since CUDA found {count} GPUs")
        from reference_impl.backends.cuda.backend import CudaBackend

        _opened = CudaBackend(index or 0)
    if index is not None and index != _opened.index:
        raise RuntimeError(
            f"cuda:{index} cannot be used in a process that already uses cuda:{_opened.index}; "
            "start one process for each GPU"
        )
    return _opened
