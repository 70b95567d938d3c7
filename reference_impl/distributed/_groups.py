"""Process groups: making them, asking about them, and ending them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from datetime import timedelta
from importlib.util import find_spec
from typing import Any, TypeAlias

from reference_impl.backends import contract, cuda
from reference_impl.backends.kernels import Array
from reference_impl.distributed._channel import Channel, Collective
from reference_impl.distributed._run import join_run, mpi
from reference_impl.distributed._transport import Transport, open_transport
from reference_impl.distributed._work import Work

_DEFAULT_TIMEOUT = timedelta(minutes=30)


class Backend:
    """The names that `backend=` takes. Each carries tensors of every device."""

    GLOO = "gloo"
    MPI = "mpi"
    NCCL = "nccl"
    UNDEFINED = "undefined"


class ProcessGroup:
    """Ranks that take part in the same collectives."""

    def __init__(self, channel: Channel, backend: str) -> None:
        self._channel = channel
        self._backend = backend
        self._transports: dict[contract.Backend, Transport] = {}

    def rank(self) -> int:
        """This process's position among the members."""
        return self._channel.rank

    def size(self) -> int:
        """The number of members."""
        return self._channel.size

    def _transport(self, device: contract.Backend) -> Transport:
        if device not in self._transports:
            may_use_nccl = Backend.NCCL in self._backend or self._backend == Backend.UNDEFINED
            self._transports[device] = open_transport(self._channel, device, may_use_nccl)
        return self._transports[device]

    def _start(
        self, collective: Collective, device: contract.Backend, array: Array, in_background: bool
    ) -> Work:
        if device.capturing:
            raise RuntimeError(f"{collective.name} cannot be part of a CUDA graph")
        return self._transport(device).start(collective, array, in_background)

    def _member(self, name: str, rank: int | None, position: int | None) -> int:
        """The position of the member that a call names, by its rank in the world or the group."""
        if (rank is None) == (position is None):
            raise ValueError(f"{name}: name the other rank once, in the world or in the group")
        ranks = self._channel.ranks
        if rank in ranks:
            return ranks.index(rank)
        if position is not None and position in range(len(ranks)):
            return position
        wanted = f"member {position}" if rank is None else f"rank {rank}"
        raise ValueError(f"{name}: there is no {wanted} in the group of ranks {ranks}")

    def _close(self) -> None:
        self._channel.close()
        for transport in self._transports.values():
            transport.close()


class GroupMember:
    """The default group, and what `new_group` gives to a rank that it leaves out."""

    WORLD: ProcessGroup | None = None
    NON_GROUP_MEMBER = -100


group = GroupMember

GroupLike: TypeAlias = ProcessGroup | int | None

_open_groups: list[ProcessGroup] = []


def is_available() -> bool:
    """Whether MPI is installed."""
    return find_spec("mpi4py") is not None


is_mpi_available = is_gloo_available = is_available


def is_nccl_available() -> bool:
    """Whether the cuda extra, which brings NCCL, is installed."""
    return is_available() and cuda.is_built()


def is_initialized() -> bool:
    """Whether there is a default group."""
    return GroupMember.WORLD is not None


def init_process_group(
    backend: str | None = None,
    init_method: str | None = None,
    timeout: timedelta | None = None,
    world_size: int = -1,
    rank: int = -1,
    store: Any = None,
    group_name: str = "",
    pg_options: Any = None,
    device_id: Any = None,
) -> None:
    """Make the default group, of all ranks. MPI finds them, so no address or store is used."""
    if is_initialized():
        raise ValueError("init_process_group: there is a default group already")
    name, seconds = _backend_name(backend or Backend.UNDEFINED), _seconds(timeout)
    run = join_run(seconds)
    if world_size not in (-1, run.size) or rank not in (-1, run.rank):
        raise ValueError(
            f"init_process_group: got rank={rank} and world_size={world_size}, but this is rank "
            f"{run.rank} of {run.size}; ranks are started by mpiexec -n N python SCRIPT"
        )
    everyone = list(range(run.size))
    communicator, request = mpi().COMM_WORLD.Idup()
    run.wait(request.Test, "init_process_group", [[each] for each in everyone], seconds)
    GroupMember.WORLD = _open(Channel(communicator, everyone, seconds), name)
    os.environ.update(
        RANK=str(run.rank),
        WORLD_SIZE=str(run.size),
        LOCAL_RANK=str(run.local_rank),
        LOCAL_WORLD_SIZE=str(run.local_size),
    )


def new_group(
    ranks: Sequence[int] | None = None,
    timeout: timedelta | None = None,
    backend: str | None = None,
    pg_options: Any = None,
    use_local_synchronization: bool = False,
    group_desc: str | None = None,
    device_id: Any = None,
) -> ProcessGroup | int:
    """A group of some ranks. Every rank must make the call, whether it is among them or not."""
    if use_local_synchronization:
        raise NotImplementedError("new_group: use_local_synchronization is not supported")
    world = find_group(None)
    name, seconds = _backend_name(backend or world._backend), _seconds(timeout)
    channel = world._channel
    members = channel.ranks if ranks is None else sorted(ranks)
    if len(set(members) & set(channel.ranks)) != len(members):
        raise ValueError(f"new_group: needs distinct ranks below {channel.size}, but got {ranks}")
    wishes = channel.exchange("new_group", members)
    if any(wish != members for wish in wishes):
        raise ValueError(f"new_group: every rank must name the same ranks, but they gave {wishes}")
    if channel.rank not in members:
        channel.communicator.Split(mpi().UNDEFINED)
        return GroupMember.NON_GROUP_MEMBER
    return _open(Channel(channel.communicator.Split(0, channel.rank), members, seconds), name)


def destroy_process_group(group: GroupLike = None) -> None:
    """End a group. The default group takes all others with it, and can then be made again."""
    if group == GroupMember.NON_GROUP_MEMBER:
        return
    chosen = find_group(group)
    ending = [chosen]
    if chosen is GroupMember.WORLD:
        ending, GroupMember.WORLD = _open_groups[::-1], None
    for each in ending:
        _open_groups.remove(each)
        each._close()


def get_rank(group: GroupLike = None) -> int:
    """This process's position in a group, or -1 if it is no member."""
    return -1 if group == GroupMember.NON_GROUP_MEMBER else find_group(group).rank()


def get_world_size(group: GroupLike = None) -> int:
    """The size of a group, or -1 if this process is no member."""
    return -1 if group == GroupMember.NON_GROUP_MEMBER else find_group(group).size()


def get_backend(group: GroupLike = None) -> str:
    """The name that the group was made with."""
    return find_group(group)._backend


def get_process_group_ranks(group: GroupLike) -> list[int]:
    """The members' ranks in the world."""
    return list(find_group(group)._channel.ranks)


def get_group_rank(group: GroupLike, global_rank: int) -> int:
    """A rank's position in a group."""
    return find_group(group)._member("get_group_rank", global_rank, None)


def get_global_rank(group: GroupLike, group_rank: int) -> int:
    """The rank in the world of a group's member."""
    chosen = find_group(group)
    return chosen._channel.ranks[chosen._member("get_global_rank", None, group_rank)]


def find_group(group: GroupLike) -> ProcessGroup:
    """The group that a `group=` argument names."""
    if GroupMember.WORLD is None:
        raise ValueError("there is no process group yet; call init_process_group first")
    if group is None:
        return GroupMember.WORLD
    if not isinstance(group, ProcessGroup) or group not in _open_groups:
        raise ValueError(f"{group!r} is not an open process group that this rank belongs to")
    return group


def joined_group(name: str, group: GroupLike) -> ProcessGroup | None:
    """The group of a call, or None if this rank is no member, and so has nothing to do."""
    if group == GroupMember.NON_GROUP_MEMBER:
        warnings.warn(f"{name} does nothing on a rank outside the group", stacklevel=3)
        return None
    return find_group(group)


def _open(channel: Channel, backend: str) -> ProcessGroup:
    _open_groups.append(ProcessGroup(channel, backend))
    return _open_groups[-1]


def _backend_name(backend: str) -> str:
    name = str(backend).lower()
    known = (Backend.GLOO, Backend.MPI, Backend.NCCL, Backend.UNDEFINED)
    if any(part.rpartition(":")[2] not in known for part in name.split(",")):  # "cpu:gloo,..."
        raise ValueError(f"backend must be 'gloo', 'mpi' or 'nccl', not {backend!r}")
    return name


def _seconds(timeout: timedelta | None) -> float:
    if not isinstance(timeout, timedelta | None):
        raise TypeError(f"timeout must be a datetime.timedelta, not {timeout!r}")
    return (timeout or _DEFAULT_TIMEOUT).total_seconds()
