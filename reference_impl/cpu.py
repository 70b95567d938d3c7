"""`torch.cpu`: the host's answers to what programs ask of `torch.cuda`."""

from __future__ import annotations

from reference_impl._core.devices import DeviceLike
from reference_impl.backends.cpu import backlog

__all__ = [
    "current_device",
    "device_count",
    "is_available",
    "is_initialized",
    "set_device",
    "synchronize",
]


def is_available() -> bool:
    """The host is always there."""
    return True


def is_initialized() -> bool:
    """The host needs no start."""
    return True


def device_count() -> int:
    """All of the host's cores are one device."""
    return 1


def current_device() -> str:
    """The host's only device."""
    return "cpu"


def set_device(device: DeviceLike) -> None:
    """With one device, there is nothing to choose."""


def synchronize(device: DeviceLike | None = None) -> None:
    """Wait for the kernels that are queued."""
    backlog.wait()
