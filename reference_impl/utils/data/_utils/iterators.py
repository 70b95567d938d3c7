"""One pass over a loader: in this process, or through workers."""

from __future__ import annotations

import itertools
import pickle
import warnings
from collections import deque
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from reference_impl import cuda
from reference_impl.utils.data._utils.collate import map_items
from reference_impl.utils.data._utils.crew import Crew, Worker
from reference_impl.utils.data._utils.failure import Failure
from reference_impl.utils.data._utils.fetch import Fetcher, StreamEnded
from reference_impl.utils.data._utils.worker import Request
from reference_impl.utils.data.sampler import host_stream

if TYPE_CHECKING:
    from reference_impl.utils.data.dataloader import DataLoader


class LoaderIterator(Iterator[Any]):
    """What both kinds share. It does not refer to its loader, which may refer to it."""

    def __init__(self, loader: DataLoader[Any]) -> None:
        batched = loader.batch_sampler is not None
        self._fetcher = Fetcher(loader.dataset, loader.collate_fn, batched, loader.drop_last)
        self._sampler = loader._index_sampler
        # Drawn even without workers, so that their number has no effect on the shuffle.
        self._base_seed = int(host_stream(loader.generator).integers(2**63))
        self._pins = loader.pin_memory and cuda.is_available()
        if loader.pin_memory and not self._pins:
            warnings.warn("DataLoader: pin_memory has no effect without a GPU", stacklevel=4)

    def __next__(self) -> Any:
        batch = self._next_batch()
        return _pinned(batch) if self._pins else batch

    def __len__(self) -> int:
        return len(self._sampler)

    def _next_batch(self) -> Any:
        raise NotImplementedError


def _pinned(data: Any) -> Any:
    return data.pin_memory() if hasattr(data, "pin_memory") else map_items(_pinned, data)


class LocalIterator(LoaderIterator):
    """Makes each batch when it is asked for."""

    def __init__(self, loader: DataLoader[Any]) -> None:
        if loader.timeout:
            raise AssertionError("DataLoader: timeout needs num_workers > 0")
        super().__init__(loader)
        self._keys = iter(self._sampler)
        self._fetcher.start_epoch()

    def _next_batch(self) -> Any:
        try:
            return self._fetcher.fetch(next(self._keys))
        except StreamEnded:
            raise StopIteration from None


class WorkerIterator(LoaderIterator):
    """Keeps `prefetch_factor` requests with each worker, and replaces each one that is answered.

    The workers therefore take turns, and a batch's place in the order is its request's.
    """

    def __init__(self, loader: DataLoader[Any]) -> None:
        super().__init__(loader)
        self._depth = loader.prefetch_factor or 1
        self._timeout = loader.timeout
        self._in_order = loader.in_order
        self._persistent = loader.persistent_workers
        self._epoch = 0
        self._crew = Crew(
            loader.num_workers,
            loader.multiprocessing_context,
            self._base_seed,
            self._fetcher,
            loader.worker_init_fn,
        )
        self.restart()

    @property
    def has_workers(self) -> bool:
        return bool(self._crew.workers)

    def restart(self) -> None:
        """Begin an epoch. Whatever is left of the last one is dropped."""
        self._epoch += 1
        self._keys = iter(self._sampler)
        self._awaited: deque[Worker] = deque()
        for worker in self._crew.workers * self._depth:
            self._ask(worker)

    def _ask(self, worker: Worker) -> None:
        for key in itertools.islice(self._keys, 1):
            worker.send(Request(self._epoch, pickle.dumps(key)))
            self._awaited.append(worker)

    def _next_batch(self) -> Any:
        while self._awaited:
            if not self.has_workers:
                raise RuntimeError("DataLoader: an earlier error has ended this epoch's workers")
            among = [self._awaited[0]] if self._in_order else list(dict.fromkeys(self._awaited))
            worker, unpickle = self._crew.receive(among, self._epoch, self._timeout)
            self._awaited.remove(worker)
            self._ask(worker)
            answer = unpickle()
            if isinstance(answer, Failure):
                raise answer.exception()
            if answer is not StreamEnded:
                return answer
            self._awaited = deque(other for other in self._awaited if other is not worker)
        if not self._persistent:
            self._crew.dismiss()
        raise StopIteration
