"""The handle that users get on a tensor's memory."""

from __future__ import annotations

from reference_impl._core.devices import Device, DeviceLike, backend_for, device_of
from reference_impl.backends.contract import Backend
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array


class UntypedStorage:
    """A block of bytes, which a tensor shares with its views."""

    def __init__(self, memory: Array, backend: Backend) -> None:
        self._memory = memory
        self._backend = backend

    @property
    def device(self) -> Device:
        """Where the bytes are."""
        return device_of(self._backend)

    def data_ptr(self) -> int:
        """The address of the first byte, or 0 if there is none."""
        return self._backend.address(self._memory) if self._memory.size else 0

    def nbytes(self) -> int:
        """The number of bytes."""
        return int(self._memory.nbytes)

    size = __len__ = nbytes

    def to(self, *, device: DeviceLike, non_blocking: bool = False) -> UntypedStorage:
        """The storage itself if it is on this device, and otherwise a copy there."""
        backend = backend_for(device)
        if backend is self._backend:
            return self
        return UntypedStorage(
            backend.from_host(self._backend.to_host(ready(self._memory))), backend
        )

    def cpu(self) -> UntypedStorage:
        """The storage in the host's memory."""
        return self.to(device="cpu")

    def cuda(self, device: DeviceLike | None = None, non_blocking: bool = False) -> UntypedStorage:
        """The storage on an NVIDIA GPU."""
        return self.to(device="cuda" if device is None else device)
