"""The handle that users get on a tensor's memory."""

from reference_impl._core.devices import Device, device_of
from reference_impl.backends.contract import Backend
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
