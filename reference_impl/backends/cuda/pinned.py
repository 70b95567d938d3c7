"""Page-locked memory on the host, from which the GPU copies directly."""

from __future__ import annotations

import cupy
import numpy as np

from reference_impl.backends.kernels import Array

_HOST_MEMORY = 1  # cudaMemoryTypeHost; ordinary memory is "unregistered"


def empty_pinned(size: int) -> Array:
    """So many bytes, from CuPy's pool."""
    return np.frombuffer(cupy.cuda.alloc_pinned_memory(size), np.uint8, size)


def is_pinned(address: int) -> bool:
    """Whether the byte at this address is page-locked."""
    return bool(cupy.cuda.runtime.pointerGetAttributes(address).type == _HOST_MEMORY)
