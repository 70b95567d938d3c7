"""Data-parallel training: each rank has the whole model, and its own part of the batch."""

from __future__ import annotations

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from reference_impl._core.devices import DeviceLike, backend_for
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import MODE
from reference_impl.distributed._channel import Collective
from reference_impl.distributed._groups import GroupLike, GroupMember, find_group
from reference_impl.distributed._parcel import Parcel
from reference_impl.nn.modules.module import Module
from reference_impl.nn.parallel.buckets import partition
from reference_impl.nn.parallel.reducer import Reducer

_MIB = 2**20
_BROADCAST_BYTES = 4 * _MIB


class DistributedDataParallel(Module):
    """Wraps a module so that `backward` leaves every rank with the average of their gradients.

    All ranks start from the first one's parameters, and take its buffers before each forward pass.
    """

    module: Module

    def __init__(
        self,
        module: Module,
        device_ids: Sequence[DeviceLike] | None = None,
        output_device: DeviceLike | None = None,
        dim: int = 0,
        broadcast_buffers: bool | None = None,
        init_sync: bool = True,
        process_group: GroupLike = None,
        bucket_cap_mb: float | None = None,
        find_unused_parameters: bool = False,
        check_reduction: bool = False,
        gradient_as_bucket_view: bool = False,
        static_graph: bool = False,
        *,
        forward_sync_buffers: bool | None = None,
    ) -> None:
        super().__init__()
        self.module = module
        self.process_group = find_group(process_group)
        self.device_ids = device_ids
        self.output_device = output_device
        self.bucket_cap_mb = bucket_cap_mb
        choice = broadcast_buffers if forward_sync_buffers is None else forward_sync_buffers
        self.broadcast_buffers = choice is None or choice
        self.find_unused_parameters = find_unused_parameters or static_graph
        self.require_backward_grad_sync = True
        self.require_forward_param_sync = True
        if init_sync:
            shares_buffers = self.broadcast_buffers or forward_sync_buffers is not None
            state = [
                *module.named_parameters(),
                *(module.named_buffers() if shares_buffers else ()),
            ]
            self._check_alike(state)
            self._broadcast("the module's state", [tensor for _, tensor in state])
        self._reducer = self._new_reducer()
        first = next(module.parameters())
        self.device = first.device
        if device_ids and [backend_for(each) for each in device_ids] != [first._backend]:
            raise ValueError(
                f"DistributedDataParallel: device_ids must name only the module's device, "
                f"{self.device}, but is {device_ids}"
            )

    def forward(self, *inputs: Any, **kwargs: Any) -> Any:
        """Run the module. With `device_ids`, the arguments are first moved to its device."""
        if self.require_forward_param_sync and self.broadcast_buffers:
            self._broadcast("buffers", list(self.module.buffers()))
        if self.device_ids:
            inputs, kwargs = _map_tensors(lambda tensor: tensor.to(self.device), (inputs, kwargs))
        output = self.module(*inputs, **kwargs)
        # Only a step that will be averaged is sure to be followed by a forward pass on all ranks.
        self.require_forward_param_sync = MODE.recording and self.require_backward_grad_sync
        if self.require_forward_param_sync:
            self._reducer.expect_backward(True)
            if self.find_unused_parameters:
                _map_tensors(self._watch_output, output)
        return output

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        """Let gradients add up on each rank, until the first step after the block averages them."""
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before

    def __getstate__(self) -> dict[str, Any]:
        if self.process_group is not GroupMember.WORLD:
            raise RuntimeError("DistributedDataParallel can be copied only with the default group")
        return vars(self) | {"process_group": None, "_reducer": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, process_group=find_group(None))
        self._reducer = self._new_reducer()

    def _new_reducer(self) -> Reducer:
        trained = {
            name: each for name, each in self.module.named_parameters() if each.requires_grad
        }
        if not trained:
            raise RuntimeError("DistributedDataParallel: no parameter of the module requires grad")
        bucket_bytes = self.bucket_cap_mb and self.bucket_cap_mb * _MIB
        return Reducer(trained, self.process_group, bucket_bytes, self.find_unused_parameters)

    def _watch_output(self, tensor: Tensor) -> Tensor:
        if tensor.grad_fn is not None:
            tensor.register_hook(self._reducer.on_output_grad)
        return tensor

    def _check_alike(self, state: Sequence[tuple[str, Tensor]]) -> None:
        own = [
            f"{name} of shape {list(tensor.shape)} and {tensor.dtype} on {tensor.device.type}"
            + (", which requires grad" if tensor.requires_grad else "")
            for name, tensor in state
        ]
        channel = self.process_group._channel
        first, *others = channel.exchange("the start of DistributedDataParallel", own)
        for rank, other in zip(channel.ranks[1:], others, strict=True):
            for expected, found in itertools.zip_longest(first, other, fillvalue="nothing more"):
                if found != expected:
                    raise RuntimeError(
                        f"DistributedDataParallel: the ranks' models differ: rank "
                        f"{channel.ranks[0]} has {expected}, but rank {rank} has {found}"
                    )

    def _broadcast(self, what: str, tensors: list[Tensor]) -> None:
        collective, group = Collective(f"the broadcast of {what}", root=0), self.process_group
        if group.size() == 1:
            return
        for positions in partition(tensors, lambda backend: _BROADCAST_BYTES):
            backend = tensors[positions[0]]._backend
            parcel = Parcel(backend, [tensors[position]._array for position in positions])
            group._start(collective, backend, parcel.flat, in_background=False).wait()
            if group.rank() != 0:
                parcel.unpack()


def _map_tensors(function: Callable[[Tensor], Tensor], value: Any) -> Any:
    """The same nest of tuples, lists and dicts, with each tensor passed through a function."""
    if isinstance(value, Tensor):
        return function(value)
    if isinstance(value, dict):
        mapped = {key: _map_tensors(function, item) for key, item in value.items()}
        return value if all(mapped[key] is value[key] for key in value) else type(value)(mapped)
    if isinstance(value, tuple | list):
        items = [_map_tensors(function, item) for item in value]
        if all(new is old for new, old in zip(items, value, strict=True)):
            return value
        return getattr(value, "_make", type(value))(items)
    return value
