"""Averaging the gradients of one backward pass across the ranks."""

from __future__ import annotations

import weakref
from collections.abc import Mapping

from reference_impl._core.tensor import Tensor
from reference_impl._graph.completion import after_backward
from reference_impl._graph.node import RemovableHandle
from reference_impl._ops.creation import zeros_like
from reference_impl.backends.contract import Backend
from reference_impl.distributed import ProcessGroup, Work
from reference_impl.nn.parallel.buckets import Bucket, Slot, order_in_memory, partition

_NAMES_SHOWN = 5


class Reducer:
    """Watches gradients arrive, and sends each bucket once it and all before it are full.

    The buckets are laid out at the end of the first pass, in the order that the first rank saw.
    """

    def __init__(
        self,
        parameters: Mapping[str, Tensor],
        group: ProcessGroup,
        bucket_bytes: float | None,
        allows_unused: bool,
    ) -> None:
        self._parameters = parameters
        self._group = group
        self._bucket_bytes = bucket_bytes
        self._allows_unused = allows_unused
        self._buckets: list[Bucket] = []
        self._bucket_of: dict[int, int] = {}  # by a parameter's id, as in `_arrived`
        self._overlaps = False
        self.expect_backward(False)
        self._watch()

    def expect_backward(self, averaged: bool) -> None:
        """Say whether the next backward pass is to be averaged."""
        self._is_armed = averaged
        self._arrived: dict[int, None] = {}
        self._missing = [len(bucket.slots) for bucket in self._buckets]
        self._started: list[Work] = []

    def on_output_grad(self, grad: Tensor) -> None:
        """Take part in the averaging even if no gradient reaches a parameter on this rank."""
        if self._is_armed:
            after_backward(self._finish)

    def _watch(self) -> None:
        # A parameter may outlive its wrapper, and must not keep that at work.
        reducer = weakref.proxy(self)
        handles = [
            parameter.register_post_accumulate_grad_hook(lambda leaf: reducer._on_grad(leaf))
            for parameter in self._parameters.values()
        ]
        weakref.finalize(self, _remove, handles)

    def _on_grad(self, parameter: Tensor) -> None:
        if not self._is_armed:
            return
        key = id(parameter)
        if key in self._arrived:
            self._check_not_sent(key)
            return
        if not self._arrived:
            after_backward(self._finish)
        self._arrived[key] = None
        if self._overlaps:
            self._missing[self._bucket_of[key]] -= 1
            while len(self._started) < len(self._buckets) and not self._missing[len(self._started)]:
                self._start_next()

    def _check_not_sent(self, key: int) -> None:
        if self._bucket_of.get(key, 0) < len(self._started):
            name = next(name for name, each in self._parameters.items() if id(each) == key)
            raise RuntimeError(
                f"DistributedDataParallel: {name} got a second gradient in one backward pass, "
                "after its first had been sent; a nested backward must not share parameters"
            )

    def _start_next(self) -> None:
        self._started.append(self._buckets[len(self._started)].start(self._group, self._overlaps))

    def _finish(self) -> None:
        if not self._is_armed:
            return
        try:
            blanks = self._fill_in_unused()
            if not self._buckets:
                self._lay_out()
            while len(self._started) < len(self._buckets):
                self._start_next()
            for work in self._started:
                work.wait()
            if self._allows_unused:
                self._drop_unused_by_all(blanks)
        finally:
            self.expect_backward(False)

    def _fill_in_unused(self) -> set[str]:
        """Give zeros to the parameters that have no gradient, and return their names."""
        if len(self._arrived) == len(self._parameters):
            return set()
        unused = [name for name, each in self._parameters.items() if id(each) not in self._arrived]
        if not self._allows_unused:
            more = f" and {len(unused) - _NAMES_SHOWN} more" if len(unused) > _NAMES_SHOWN else ""
            raise RuntimeError(
                f"DistributedDataParallel: no gradient reached {', '.join(unused[:_NAMES_SHOWN])}"
                f"{more}. If the loss may leave parameters out, pass find_unused_parameters=True"
            )
        blanks = {name for name in unused if self._parameters[name]._grad is None}
        for name in blanks:
            self._parameters[name]._grad = zeros_like(self._parameters[name])
        return blanks

    def _drop_unused_by_all(self, blanks: set[str]) -> None:
        everyones = self._group._channel.exchange("the search for unused parameters", blanks)
        for name in set.intersection(*everyones):
            self._parameters[name]._grad = None

    def _lay_out(self) -> None:
        names = {id(parameter): name for name, parameter in self._parameters.items()}
        by_arrival = [names[key] for key in self._arrived | dict.fromkeys(reversed(names))]
        proposal = [(name, order_in_memory(self._parameters[name])) for name in by_arrival]
        agreed = self._group._channel.exchange("the first backward pass", proposal)[0]
        slots = [Slot(self._parameters[name], order) for name, order in agreed]
        groups = partition([slot.parameter for slot in slots], self._capacity)
        for number, positions in enumerate(groups):
            bucket = Bucket(number, [slots[position] for position in positions])
            self._buckets.append(bucket)
            self._bucket_of |= {id(slot.parameter): number for slot in bucket.slots}
            self._overlaps |= self._group._transport(bucket.backend).overlaps

    def _capacity(self, backend: Backend) -> float:
        return self._bucket_bytes or self._group._transport(backend).bucket_bytes


def _remove(handles: list[RemovableHandle]) -> None:
    for handle in handles:
        handle.remove()
