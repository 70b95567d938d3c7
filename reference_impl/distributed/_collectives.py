"""The operations that all members of a group call together.

They are built on three that work in place: all-reduce, broadcast and all-gather. As in torch,
autograd does not see what they write.
"""

from __future__ import annotations

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import require_tensor, require_tensors
from reference_impl.backends.kernels import Array
from reference_impl.distributed._channel import Collective
from reference_impl.distributed._groups import GroupLike, ProcessGroup, joined_group
from reference_impl.distributed._parcel import Parcel
from reference_impl.distributed._reductions import ReduceOp, check_reduction
from reference_impl.distributed._work import TaskWork, Work


def barrier(
    group: GroupLike = None,
    async_op: bool = False,
    device_ids: Any = None,
    timeout: timedelta | None = None,
) -> Work | None:
    """Wait until every member has made this call."""
    if not (members := joined_group("barrier", group)):
        return None
    channel, seconds = members._channel, timeout.total_seconds() if timeout else None
    future = channel.submit(lambda: channel.meet("barrier", seconds), async_op)
    return _conclude(TaskWork(future), async_op)


def all_reduce(
    tensor: Tensor, op: ReduceOp = ReduceOp.SUM, group: GroupLike = None, async_op: bool = False
) -> Work | None:
    """Replace every member's tensor with the reduction of them all."""
    if not (members := joined_group("all_reduce", group)):
        return None
    return _in_place(members, _reduction("all_reduce", op, tensor), tensor, async_op)


def broadcast(
    tensor: Tensor,
    src: int | None = None,
    group: GroupLike = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Replace every member's tensor with that of `src`."""
    if not (members := joined_group("broadcast", group)):
        return None
    require_tensor("broadcast", "tensor", tensor)
    root = members._member("broadcast", src, group_src)
    return _in_place(members, Collective("broadcast", root=root), tensor, async_op)


def reduce(
    tensor: Tensor,
    dst: int | None = None,
    op: ReduceOp = ReduceOp.SUM,
    group: GroupLike = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Replace the tensor of `dst` with the reduction of all members' tensors."""
    if not (members := joined_group("reduce", group)):
        return None
    root = members._member("reduce", dst, group_dst)
    collective = _reduction(f"reduce to member {root}", op, tensor)
    target = tensor if members.rank() == root else tensor.detach().clone()
    return _in_place(members, collective, target, async_op)


def all_gather(
    tensor_list: Sequence[Tensor], tensor: Tensor, group: GroupLike = None, async_op: bool = False
) -> Work | None:
    """Fill a list, which has a tensor for each member, with the members' tensors."""
    if not (members := joined_group("all_gather", group)):
        return None
    _check_parts("all_gather", members, tensor_list, tensor)
    return _gather("all_gather", members, tensor_list, tensor, async_op)


def all_gather_into_tensor(
    output_tensor: Tensor, input_tensor: Tensor, group: GroupLike = None, async_op: bool = False
) -> Work | None:
    """Fill one tensor with the members' tensors, end to end."""
    name = "all_gather_into_tensor"
    if not (members := joined_group(name, group)):
        return None
    _check_like(name, output_tensor, input_tensor, members.size())
    return _gather(name, members, [output_tensor], input_tensor, async_op)


def gather(
    tensor: Tensor,
    gather_list: Sequence[Tensor] | None = None,
    dst: int | None = None,
    group: GroupLike = None,
    async_op: bool = False,
    group_dst: int | None = None,
) -> Work | None:
    """Fill the list of `dst`, by default rank 0, with the members' tensors."""
    if not (members := joined_group("gather", group)):
        return None
    root = _root("gather", members, dst, group_dst, gather_list)
    require_tensor("gather", "tensor", tensor)
    if gather_list:
        _check_parts("gather", members, gather_list, tensor)
    return _gather(f"gather to member {root}", members, gather_list or [], tensor, async_op)


def scatter(
    tensor: Tensor,
    scatter_list: Sequence[Tensor] | None = None,
    src: int | None = None,
    group: GroupLike = None,
    async_op: bool = False,
    group_src: int | None = None,
) -> Work | None:
    """Fill each member's tensor with its entry in the list of `src`, by default rank 0."""
    if not (members := joined_group("scatter", group)):
        return None
    root = _root("scatter", members, src, group_src, scatter_list)
    parts = scatter_list or [tensor] * members.size()
    _check_parts("scatter", members, parts, tensor)
    return _scatter(members, Collective("scatter", root=root), tensor, parts, async_op)


def reduce_scatter(
    output: Tensor,
    input_list: Sequence[Tensor],
    op: ReduceOp = ReduceOp.SUM,
    group: GroupLike = None,
    async_op: bool = False,
) -> Work | None:
    """Reduce the members' lists entry by entry, and give each member its own entry."""
    if not (members := joined_group("reduce_scatter", group)):
        return None
    _check_parts("reduce_scatter", members, input_list, output)
    return _scatter(members, _reduction("reduce_scatter", op, output), output, input_list, async_op)


def reduce_scatter_tensor(
    output: Tensor,
    input: Tensor,
    op: ReduceOp = ReduceOp.SUM,
    group: GroupLike = None,
    async_op: bool = False,
) -> Work | None:
    """Reduce the members' inputs, and give each member its own equal part."""
    name = "reduce_scatter_tensor"
    if not (members := joined_group(name, group)):
        return None
    _check_like(name, input, output, members.size())
    return _scatter(members, _reduction(name, op, output), output, [input], async_op)


all_gather_single, reduce_scatter_single = all_gather_into_tensor, reduce_scatter_tensor


def all_gather_object(object_list: list[Any], obj: Any, group: GroupLike = None) -> None:
    """Fill a list with each member's object. Objects travel as pickles."""
    if members := joined_group("all_gather_object", group):
        object_list[: members.size()] = members._channel.exchange("all_gather_object", obj)


def gather_object(
    obj: Any,
    object_gather_list: list[Any] | None = None,
    dst: int | None = None,
    group: GroupLike = None,
    group_dst: int | None = None,
) -> None:
    """Fill the list of `dst`, by default rank 0, with each member's object."""
    if members := joined_group("gather_object", group):
        root = _root("gather_object", members, dst, group_dst, object_gather_list)
        objects = members._channel.exchange(f"gather_object to member {root}", obj)
        if object_gather_list:
            object_gather_list[: members.size()] = objects


def broadcast_object_list(
    object_list: list[Any],
    src: int | None = None,
    group: GroupLike = None,
    device: Any = None,
    group_src: int | None = None,
) -> None:
    """Replace every member's objects with those of `src`, by default rank 0."""
    name = "broadcast_object_list"
    if members := joined_group(name, group):
        root = _member_or_first(name, members, src, group_src)
        offer = object_list if members.rank() == root else []
        objects = members._channel.exchange(f"{name} from member {root}", offer)[root]
        if members.rank() != root:
            object_list[:] = objects


def _conclude(work: Work, async_op: bool) -> Work | None:
    if async_op:
        return work
    work.wait()
    return None


def _in_place(
    members: ProcessGroup, collective: Collective, tensor: Tensor, async_op: bool
) -> Work | None:
    parcel = Parcel(tensor._backend, [tensor._array])
    work = members._start(collective, tensor._backend, parcel.flat, async_op)
    return _conclude(work._then(parcel.unpack), async_op)


def _gather(
    name: str, members: ProcessGroup, outputs: Sequence[Tensor], tensor: Tensor, async_op: bool
) -> Work | None:
    rows = tensor._backend.empty((members.size(), tensor.numel()), tensor._buffer.dtype)
    rows[members.rank()] = tensor._array.ravel()
    flat = rows.reshape(-1)
    work = members._start(Collective(name), tensor._backend, flat, async_op)
    return _conclude(work._then(lambda: _fill(outputs, flat)), async_op)


def _scatter(
    members: ProcessGroup,
    collective: Collective,
    output: Tensor,
    inputs: Sequence[Tensor],
    async_op: bool,
) -> Work | None:
    flat = output._backend.xp.concatenate([tensor._array.ravel() for tensor in inputs])
    own = flat[members.rank() * output.numel() :]
    work = members._start(collective, output._backend, flat, async_op)
    return _conclude(work._then(lambda: _fill([output], own)), async_op)


def _fill(outputs: Sequence[Tensor], flat: Array) -> None:
    """Deal out the first elements of `flat` to tensors of one size."""
    for index, output in enumerate(outputs):
        array = output._array
        array[...] = flat[index * array.size : (index + 1) * array.size].reshape(array.shape)


def _reduction(name: str, op: ReduceOp, tensor: Tensor) -> Collective:
    require_tensor(name, "tensor", tensor)
    check_reduction(name, op, tensor.dtype)
    return Collective(name, op)


def _member_or_first(
    name: str, members: ProcessGroup, rank: int | None, position: int | None
) -> int:
    return members._member(name, 0 if rank is None and position is None else rank, position)


def _root(
    name: str, members: ProcessGroup, rank: int | None, position: int | None, parts: Any
) -> int:
    """The position of the one member that has the list."""
    root = _member_or_first(name, members, rank, position)
    if bool(parts) != (members.rank() == root):
        raise ValueError(f"{name}: member {root} must give a list, and no other member may")
    return root


def _check_parts(name: str, members: ProcessGroup, parts: Sequence[Tensor], like: Tensor) -> None:
    require_tensors(name, "the list", parts)
    if len(parts) != members.size():
        raise RuntimeError(f"{name}: the list needs {members.size()} tensors, not {len(parts)}")
    for part in parts:
        _check_like(name, part, like, 1)


def _check_like(name: str, tensor: Tensor, like: Tensor, times: int) -> None:
    for each in (tensor, like):
        require_tensor(name, "tensor", each)
    needed = like.numel() * times
    if (tensor.numel(), tensor.dtype, tensor._backend) != (needed, like.dtype, like._backend):
        raise RuntimeError(
            f"{name}: expected {needed} elements of {like.dtype} on {like.device}, "
            f"but got a tensor of {tensor._describe()}"
        )
