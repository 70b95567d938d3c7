"""How one device's arrays travel between the members of a group."""

from __future__ import annotations

from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.distributed._channel import Channel, Collective
from reference_impl.distributed._run import current_run
from reference_impl.distributed._work import TaskWork, Work


class Transport:
    """Through host memory, which serves any back end, and costs the host's own no copy."""

    name = "mpi"

    bucket_bytes = 256 << 10
    """The size from which an array is better sent alone than packed with others."""

    def __init__(self, channel: Channel, backend: Backend) -> None:
        self.channel = channel
        self.backend = backend

    @property
    def overlaps(self) -> bool:
        """Whether to send while computing. Within one host, the same cores would do both."""
        return current_run().local_size < current_run().size

    def start(self, collective: Collective, array: Array, in_background: bool) -> Work:
        """Begin a collective on a flat, contiguous array."""
        host = self.backend.to_host(array)
        future = self.channel.submit(lambda: self.channel.perform(collective, host), in_background)
        return TaskWork(future)._then(lambda: copy_from_host(self.backend, array, host))

    def close(self) -> None:
        """Give back what was set up for the group."""


def copy_from_host(backend: Backend, array: Array, host: Array) -> None:
    """Bring a device's array up to date with what `to_host` made of it."""
    if host is not array:
        array[...] = backend.from_host(host)


def open_transport(channel: Channel, backend: Backend, may_use_nccl: bool) -> Transport:
    """The best transport for a device. All members must ask at the same point."""
    if backend.name != "cuda":
        return Transport(channel, backend)
    from reference_impl.backends.cuda import transports

    return transports.choose(channel, backend, may_use_nccl)
