"""Groups of gradients that travel together."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.distributed import ProcessGroup, ReduceOp, Work
from reference_impl.distributed._channel import Collective
from reference_impl.distributed._parcel import Parcel


class Slot(NamedTuple):
    """A parameter, and the order of dimensions in which every rank sends its gradient."""

    parameter: Tensor
    order: Shape | None  # None is row-major, which saves most gradients a call

    def outgoing(self) -> Array:
        """The gradient's array, turned to the agreed order."""
        array = self._grad()._array
        return array if self.order is None else array.transpose(self.order)

    def receive(self, piece: Array) -> None:
        """Make a part of a parcel the gradient: without a copy, unless its memory has been seen."""
        grad = self._grad()
        if self.order is not None:
            piece = piece.transpose([self.order.index(dim) for dim in range(len(self.order))])
        if grad._memory is not None or grad._twin is not None:
            grad._array[...] = piece
            return
        grad._buffer = piece
        if self.order is not None or grad._strides is not None:
            grad._promise(grad._stride())

    def _grad(self) -> Tensor:
        grad = self.parameter._grad
        if grad is None:
            raise RuntimeError("DistributedDataParallel: a gradient was cleared during backward")
        return grad


def order_in_memory(parameter: Tensor) -> Shape | None:
    """The order in which the optimizer's kernels want the gradient: the parameter's own."""
    array = parameter._array
    if array.flags.c_contiguous:
        return None
    return tuple(sorted(range(array.ndim), key=lambda dim: -array.strides[dim]))


class Bucket:
    """Gradients of one dtype and device, which one collective averages."""

    def __init__(self, number: int, slots: Sequence[Slot]) -> None:
        self.slots = slots
        self.backend: Backend = slots[0].parameter._backend
        self._collective = Collective(f"the average of gradient bucket {number}", ReduceOp.AVG)

    def start(self, group: ProcessGroup, in_background: bool) -> Work:
        """Begin to average the gradients."""
        parcel = Parcel(self.backend, [slot.outgoing() for slot in self.slots])
        work = group._start(self._collective, self.backend, parcel.flat, in_background)
        return work._then(lambda: self._receive(parcel)) if parcel.is_copy else work

    def _receive(self, parcel: Parcel) -> None:
        for slot, piece in zip(self.slots, parcel.pieces(), strict=True):
            slot.receive(piece)


def partition(tensors: Sequence[Tensor], capacity: Callable[[Backend], float]) -> list[list[int]]:
    """Positions of tensors that can travel together, in the order in which the groups fill up.

    A tensor as large as the capacity stays alone, so that it needs no packing.
    """
    groups: list[list[int]] = []
    filling: dict[Any, list[int]] = {}
    sizes: dict[Any, int] = {}
    for position, tensor in enumerate(tensors):
        kind = tensor.dtype, tensor._backend
        size, limit = tensor._buffer.nbytes, capacity(tensor._backend)
        if size >= limit:
            groups.append([position])
            continue
        filling.setdefault(kind, []).append(position)
        sizes[kind] = sizes.get(kind, 0) + size
        if sizes[kind] >= limit:
            groups.append(filling.pop(kind))
            del sizes[kind]
    return groups + list(filling.values())
