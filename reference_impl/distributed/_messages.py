"""Messages from one rank to another. They go through host memory, on every device."""

from __future__ import annotations

from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import require_tensor
from reference_impl.backends.kernels import Array
from reference_impl.distributed._channel import Channel, as_bytes
from reference_impl.distributed._groups import GroupLike, joined_group
from reference_impl.distributed._parcel import Parcel
from reference_impl.distributed._run import DistError, current_run, mpi
from reference_impl.distributed._transport import copy_from_host
from reference_impl.distributed._work import Work

_under_way: set[_Message] = set()  # MPI uses a message's memory even if its handle is dropped


class _Message(Work):
    """A send or a receive, with any one of the ranks in `peers`."""

    def __init__(self, what: str, channel: Channel, peers: list[int], request: Any) -> None:
        super().__init__()
        self._what, self._channel, self._peers, self._request = what, channel, peers, request
        self._status = mpi().Status()
        _under_way.add(self)

    def _has_arrived(self) -> bool:
        try:
            if self in _under_way and self._request.Test(self._status):
                _under_way.remove(self)
        except mpi().Exception as error:
            _under_way.remove(self)
            raise DistError(f"{self._what} failed: {error}") from None
        return self not in _under_way

    def _await(self, seconds: float | None) -> None:
        timeout = seconds or self._channel.timeout
        current_run().wait(self._has_arrived, self._what, [self._peers], timeout)

    def _sender(self) -> int:
        return self._channel.ranks[self._status.source]


def isend(
    tensor: Tensor,
    dst: int | None = None,
    group: GroupLike = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> Work | None:
    """Begin to send a tensor."""
    if not (members := joined_group("send", group)):
        return None
    channel, peer = members._channel, members._member("send", dst, group_dst)
    _, host = _on_host("send", tensor)
    request = channel.messages.Isend(as_bytes(host), peer, tag)
    rank = channel.ranks[peer]
    return _Message(f"send to rank {rank}", channel, [rank], request)


def irecv(
    tensor: Tensor,
    src: int | None = None,
    group: GroupLike = None,
    tag: int = 0,
    group_src: int | None = None,
) -> _Message | None:
    """Begin to receive into a tensor, from any member unless one is named."""
    if not (members := joined_group("recv", group)):
        return None
    channel = members._channel
    if src is None and group_src is None:
        peer, ranks = mpi().ANY_SOURCE, [r for r in channel.ranks if r != current_run().rank]
    else:
        peer = members._member("recv", src, group_src)
        ranks = [channel.ranks[peer]]
    parcel, host = _on_host("recv", tensor)
    request = channel.messages.Irecv(as_bytes(host), peer, tag)
    message = _Message(f"recv of {host.nbytes} bytes", channel, ranks, request)

    def deliver() -> None:
        if (count := message._status.Get_count()) != host.nbytes:
            raise DistError(f"{message._what} got {count} from rank {message._sender()}")
        copy_from_host(tensor._backend, parcel.flat, host)
        parcel.unpack()

    message._then(deliver)
    return message


def send(
    tensor: Tensor,
    dst: int | None = None,
    group: GroupLike = None,
    tag: int = 0,
    group_dst: int | None = None,
) -> None:
    """Send a tensor, and wait until it may be changed again."""
    if work := isend(tensor, dst, group, tag, group_dst):
        work.wait()


def recv(
    tensor: Tensor,
    src: int | None = None,
    group: GroupLike = None,
    tag: int = 0,
    group_src: int | None = None,
) -> int:
    """Receive into a tensor, and return the sender's rank, or -1 outside the group."""
    if not (message := irecv(tensor, src, group, tag, group_src)):
        return -1
    message.wait()
    return message._sender()


def _on_host(name: str, tensor: Tensor) -> tuple[Parcel, Array]:
    require_tensor(name, "tensor", tensor)
    parcel = Parcel(tensor._backend, [tensor._array])
    return parcel, tensor._backend.to_host(parcel.flat)
