"""Finding and choosing a GPU."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from reference_impl._core import random
from reference_impl._core.devices import Device, DeviceLike
from reference_impl.backends.cuda import count_devices, open_backend

if TYPE_CHECKING:
    from reference_impl.backends.cuda.backend import CudaBackend


def _index(device: DeviceLike | None) -> int | None:
    chosen = Device("cuda" if device is None else device)
    if chosen.type != "cuda":
        raise ValueError(f"expected a CUDA device, but got {chosen}")
    return chosen.index


def gpu(device: DeviceLike | None = None) -> CudaBackend:
    """The back end of a `device=` argument."""
    return open_backend(_index(device))


def runtime() -> Any:
    """`cupy.cuda`, or the error that says why there is no GPU."""
    gpu()
    import cupy

    return cupy.cuda


def device_count() -> int:
    """The number of usable GPUs."""
    try:
        return count_devices()
    except RuntimeError:
        return 0


def is_available() -> bool:
    """Whether the cuda extra is installed and finds a GPU."""
    return device_count() > 0


def current_device() -> int:
    """The number of this process's GPU."""
    return gpu().index


def set_device(device: DeviceLike) -> None:
    """Choose this process's GPU, before its first use."""
    gpu(device)


def _properties(device: DeviceLike | None) -> dict[str, Any]:
    index = _index(device)
    return runtime().runtime.getDeviceProperties(current_device() if index is None else index)


def get_device_name(device: DeviceLike | None = None) -> str:
    """A GPU's product name."""
    return _properties(device)["name"].decode()


def get_device_capability(device: DeviceLike | None = None) -> tuple[int, int]:
    """A GPU's compute capability, such as (9, 0)."""
    properties = _properties(device)
    return properties["major"], properties["minor"]


def synchronize(device: DeviceLike | None = None) -> None:
    """Wait for the work on all streams."""
    gpu(device).synchronize()


def manual_seed(seed: int) -> None:
    """Seed the GPU's default generator, if there is a GPU."""
    if is_available():
        random.default_for(gpu()).manual_seed(seed)


manual_seed_all = manual_seed
