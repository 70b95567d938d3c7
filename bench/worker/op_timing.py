"""Times one op's call, forward or backward, and shows what it computes."""

import gc
import itertools
import math
import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

from autotest.worker.adapter import Adapter, Unmapped
from bench.worker.op_program import OpProgram, Work, describe_failure
from bench.worker.task import Task, Unsupported

Batch = Iterable[Work]
"""Calls that are timed in one span."""

_HELD_ELEMENTS = 2**22  # of the operands that are prepared ahead for one batch
_LONGEST_BATCH = 256
_SAMPLE_SIZE, _BLOCKS, _RESULTS_SHOWN = 2**15, 4096, 16
_LONGEST_SPAN = 0.15  # seconds, with the preparing; three times what a round aims for
_COPY_SECONDS, _COPY_SPANS = 0.01, 3
_DEFERRED_SECONDS = 1e-3
_SHORTEST_SECONDS = 1e-9

_copy_rates: dict[int, float] = {}
"""By size, for the life of this process. Most rows move one of a few amounts."""


class OpTiming(Task):
    """`elements` is the size of the largest tensor. `on_device_clock` leaves launches out."""

    def __init__(
        self,
        adapter: Adapter,
        program: dict[str, list[Any]],
        backward: bool,
        elements: int,
        on_device_clock: bool,
    ) -> None:
        gc.freeze()  # or every change of task would walk all the library's objects
        super().__init__(adapter)
        if adapter.device != "cpu":
            adapter.start()  # which gives every library the same precision
            # Calls name their device, since torch pays for a default one in every call.
            getattr(adapter.library, "set_default_device", lambda _: None)(None)
        self._backward = backward
        self._program = OpProgram(adapter, program, backward)
        self._batch_size = min(max(_HELD_ELEMENTS // max(elements, 1), 1), _LONGEST_BATCH)
        self._is_lazy = adapter.is_lazy
        self._calls_made, self._deadline = 0, math.inf
        self._kept: dict[str, Work] = {}
        self._event = None
        if on_device_clock and adapter.device.startswith("cuda"):
            self._event = getattr(adapter.library.cuda, "Event", None)

    def use(self, composed: str) -> None:
        """From now on run this composed form, or with an empty name the op itself."""
        self._program.composed = composed

    def set_up(self) -> str:
        """Make the operands and the first call. Returns how that failed, if it did."""
        try:
            self._program.set_up()
            self._first_call()
        except Unmapped as error:
            raise Unsupported(f"is not timed on {error}") from error
        except Exception as error:
            return describe_failure(self._adapter, error)
        return ""

    def span(self, iterations: int) -> list[float]:
        """The seconds and the count of up to so many calls. See `_batches` for why not all."""
        return [self.time(iterations), self._calls_made]

    def observe(self) -> dict[str, np.ndarray]:
        """A few thousand numbers that stand for the result of one call."""
        answer = self._program.answer(self._work()())
        if isinstance(answer, int | float | complex):
            return {" sample": np.array([answer])}
        found = list(self._program.tensors("", answer))
        digest = {" count": np.array([len(found)])}
        for place, tensor in found[:_RESULTS_SHOWN]:
            digest |= {f"{place} {name}": part for name, part in self._digest(tensor).items()}
        return digest

    def copy_rate(self, size: int) -> float:
        """The bytes read and written in a second by a copy that moves `size` bytes in all."""
        if size not in _copy_rates:
            _copy_rates[size] = self._measured_copy_rate(size)
        return _copy_rates[size]

    def host_copies(self) -> int | None:
        """Not told of a backward pass, which would be charged with its forward one."""
        return None if self._backward else super().host_copies()

    def peak_memory(self) -> None:
        """Not told: it would be mostly that of the operands."""

    def _measured_copy_rate(self, size: int) -> float:
        count = max(size // 8, 1)
        source, copied = (
            self._adapter.library.ones(count, device=self._adapter.device) for _ in range(2)
        )
        copy = partial(copied.copy_, source)
        estimate = min(self._clock([self._repeated(copy, 2)]) / 2 for _ in range(2))
        copies = math.ceil(_COPY_SECONDS / estimate)
        # The best span counts: a disturbed one would flatter the op.
        seconds = min(self._clock([self._repeated(copy, copies)]) for _ in range(_COPY_SPANS))
        return 8 * count * copies / seconds

    def _step(self) -> None:
        self._work()()

    def _seconds(self, iterations: int) -> float:
        return self._clock(self._batches(iterations))

    def _first_call(self) -> None:
        """It pays for compiling, and gives a library away that computes only when it is read."""
        started = time.perf_counter()
        if self._is_lazy:
            self._force(self._program.variables)
        if self._adapter.device == "cpu" and not self._is_lazy:
            self._is_lazy = self._defers() and self._defers()  # once may be chance
        else:
            self._step()
            self._wait()
        self._first_span = self._first_span or time.perf_counter() - started

    def _defers(self) -> bool:
        result = self._work()()
        self._wait()
        first, second = self._seconds_to_force(result), self._seconds_to_force(result)
        return first > max(4 * second, _DEFERRED_SECONDS)

    def _work(self) -> Work:
        """What is timed."""
        work = self._kept.get(self._program.composed) or self._new_work()
        if self._program.is_repeatable:
            self._kept[self._program.composed] = work
        return (lambda: self._force(work())) if self._is_lazy else work

    def _new_work(self) -> Work:
        """The forward pass that a backward one needs is made now."""
        work = self._program.forward()
        if self._backward:
            result = work()
            if self._is_lazy and not self._adapter.is_lazy:  # for which it would cut the graph
                self._force(result)
            return self._program.backward_of(result)
        return work

    def _batches(self, iterations: int) -> Iterator[Batch]:
        """They end early if preparing dwarfs the call, as a clone does `unsqueeze_`."""
        if self._program.is_repeatable:
            self._calls_made = iterations
            yield self._repeated(self._work(), iterations)
            return
        self._calls_made, self._deadline = 0, time.perf_counter() + _LONGEST_SPAN
        while self._calls_made < iterations:
            yield self._prepared(min(self._batch_size, iterations - self._calls_made))
            if time.perf_counter() > self._deadline:
                return

    def _prepared(self, most: int) -> Batch:
        batch = [self._work()]
        while len(batch) < most and time.perf_counter() < self._deadline:
            batch.append(self._work())
        self._calls_made += len(batch)
        return batch

    def _repeated(self, work: Work, count: int) -> Batch:
        if self._event:
            work()  # keeps the device busy while the first timed call is launched
        return itertools.repeat(work, count)

    def _clock(self, batches: Iterable[Batch]) -> float:
        if not self._event:
            return sum(map(self._on_host_clock, batches))
        # Nothing waits until all is queued, so that launches hide behind the kernels before them.
        marks = list(map(self._between_events, batches))
        self._wait()
        return max(sum(start.elapsed_time(end) for start, end in marks) / 1e3, _SHORTEST_SECONDS)

    def _on_host_clock(self, batch: Batch) -> float:
        self._wait()
        started = time.perf_counter()
        for work in batch:
            work()
        self._wait()
        return time.perf_counter() - started

    def _between_events(self, batch: Batch) -> tuple[Any, Any]:
        assert self._event
        start, end = self._event(enable_timing=True), self._event(enable_timing=True)
        start.record()
        for work in batch:
            work()
        end.record()
        return start, end

    def _force(self, value: Any) -> Any:
        for tensor in self._program.leaves(value):
            if hasattr(tensor, "realize"):  # which, unlike a read, copies nothing
                tensor.realize()
            else:
                self._read(tensor)
        return value

    def _seconds_to_force(self, value: Any) -> float:
        started = time.perf_counter()
        self._force(value)
        return time.perf_counter() - started

    def _digest(self, tensor: Any) -> dict[str, np.ndarray]:
        """The shape, a sample that ends on the last element, and on the CPU sums over all."""
        shape = self._adapter.shape(tensor)
        count = math.prod(shape)
        step = count // _SAMPLE_SIZE | 1  # odd, so that it meets every column
        places = slice((count - 1) % step, None, step)
        digest = {"shape": np.array(shape, np.int64)}
        if self._adapter.device != "cpu":
            return digest | {"sample": self._read(tensor.reshape(-1)[places])}
        array = self._read(tensor)
        digest["sample"] = array.flat[places]
        if step > 1:
            rows = np.abs(array).sum(-1, np.float64).ravel() if array.ndim > 1 else np.abs(array)
            starts = np.arange(0, len(rows), math.ceil(len(rows) / _BLOCKS))
            digest["magnitude"] = np.add.reduceat(rows, starts, dtype=np.float64)
        return digest
