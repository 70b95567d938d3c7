"""Tensors in page-locked memory, which reach a GPU sooner."""

from __future__ import annotations

from reference_impl._core import strides
from reference_impl._core.devices import DeviceLike
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor, window
from reference_impl._executors.forms import METHOD, op
from reference_impl.backends.registry import HOST, find_backend
from reference_impl.cuda import is_available


@op(METHOD)
def is_pinned(input: Tensor, device: DeviceLike | None = None) -> bool:
    """Whether the tensor lies in page-locked memory on the host."""
    if input._backend is not HOST or not input.numel() or not is_available():
        return False
    from reference_impl.backends.cuda import pinned  # it needs CuPy

    find_backend("cuda")  # so that CUDA starts on this process's own GPU
    return pinned.is_pinned(input.data_ptr())


@op(METHOD)
def pin_memory(input: Tensor, device: DeviceLike | None = None) -> Tensor:
    """The tensor in page-locked memory: itself, if it is there already. This needs a GPU."""
    if input._backend is not HOST:
        raise RuntimeError(f"pin_memory: the tensor is on {input.device}, not on the host")
    find_backend("cuda")
    from reference_impl.backends.cuda import pinned

    if is_pinned(input) or not input.numel():
        return input
    shape = input._buffer.shape
    geometry = Geometry(shape, strides.preserving(shape, input._stride()), 0)
    return window(pinned.empty_pinned(input.nbytes), HOST, input.dtype, geometry).copy_(input)
