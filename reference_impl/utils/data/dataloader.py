"""The loader's options, and what follows from them."""

from __future__ import annotations

import itertools
import multiprocessing
from collections.abc import Callable, Iterable
from multiprocessing.context import BaseContext
from typing import Any, Generic, TypeVar

from reference_impl._core.random import Generator
from reference_impl.utils.data._utils.collate import default_collate, default_convert
from reference_impl.utils.data._utils.iterators import LoaderIterator, LocalIterator, WorkerIterator
from reference_impl.utils.data.dataset import IterableDataset
from reference_impl.utils.data.sampler import (
    BatchSampler,
    RandomSampler,
    SequentialSampler,
    count_groups,
)

T_co = TypeVar("T_co", covariant=True)

_DEFAULT_PREFETCH = 2
_FIXED = {"dataset", "sampler", "batch_sampler", "batch_size", "drop_last", "persistent_workers"}


class DataLoader(Generic[T_co]):
    """Batches of a dataset's samples, made in this process or ahead of time by workers.

    >>> list(DataLoader(range(5), batch_size=2))
    [tensor([0, 1]), tensor([2, 3]), tensor([4])]
    """

    _is_built = False

    def __init__(
        self,
        dataset: Any,
        batch_size: int | None = 1,
        shuffle: bool | None = None,
        sampler: Iterable[Any] | None = None,
        batch_sampler: Iterable[list[Any]] | None = None,
        num_workers: int = 0,
        collate_fn: Callable[[Any], Any] | None = None,
        pin_memory: bool = False,
        drop_last: bool = False,
        timeout: float = 0,
        worker_init_fn: Callable[[int], None] | None = None,
        multiprocessing_context: str | BaseContext | None = None,
        generator: Generator | None = None,
        *,
        prefetch_factor: int | None = None,
        persistent_workers: bool = False,
        pin_memory_device: str = "",
        in_order: bool = True,
    ) -> None:
        self.dataset = dataset
        self.generator = generator
        self.num_workers = num_workers
        self.timeout = timeout
        self.worker_init_fn = worker_init_fn
        self.multiprocessing_context = multiprocessing_context
        self.prefetch_factor = prefetch_factor
        self.persistent_workers = persistent_workers
        self.in_order = in_order
        self.pin_memory = pin_memory
        self.pin_memory_device = pin_memory_device
        self._check_worker_options()
        if num_workers and prefetch_factor is None:
            self.prefetch_factor = _DEFAULT_PREFETCH

        _check_order_options(dataset, batch_size, shuffle, sampler, batch_sampler, drop_last)
        self.sampler: Any = self._default_sampler(shuffle) if sampler is None else sampler
        self.batch_size = batch_size if batch_sampler is None else None
        self.drop_last = drop_last
        self.batch_sampler: Any = batch_sampler
        if self.batch_size is not None:
            self.batch_sampler = BatchSampler(self.sampler, self.batch_size, drop_last)
        if collate_fn is None:
            collate_fn = default_convert if self.batch_sampler is None else default_collate
        self.collate_fn = collate_fn
        self._iterator: WorkerIterator | None = None
        self._is_built = True

    @property
    def multiprocessing_context(self) -> Any:
        """How workers start. None stands for Python's default method."""
        return self._context

    @multiprocessing_context.setter
    def multiprocessing_context(self, context: str | BaseContext | None) -> None:
        if context is not None and not self.num_workers:
            raise ValueError("DataLoader: multiprocessing_context needs num_workers > 0")
        if not isinstance(context, str | BaseContext | None):
            raise TypeError(f"DataLoader: {context!r} is neither a start method nor a context")
        self._context = multiprocessing.get_context(context) if type(context) is str else context

    def __setattr__(self, name: str, value: Any) -> None:
        if self._is_built and name in _FIXED:
            raise ValueError(f"DataLoader: {name} cannot be changed; make a new loader")
        super().__setattr__(name, value)

    def __iter__(self) -> LoaderIterator:
        if not self.num_workers:
            return LocalIterator(self)
        if not self.persistent_workers:
            return WorkerIterator(self)
        if self._iterator is not None and self._iterator.has_workers:
            self._iterator.restart()
        else:
            self._iterator = WorkerIterator(self)
        return self._iterator

    def __len__(self) -> int:
        if isinstance(self.dataset, IterableDataset):
            stream: Any = self.dataset
            return count_groups(len(stream), self.batch_size or 1, self.drop_last)
        return len(self._index_sampler)

    @property
    def _index_sampler(self) -> Any:
        """The keys of each batch in turn."""
        return self.sampler if self.batch_sampler is None else self.batch_sampler

    def _default_sampler(self, shuffle: bool | None) -> Iterable[Any]:
        if isinstance(self.dataset, IterableDataset):
            return itertools.repeat(None)  # a stream has no keys, and ends by itself
        if shuffle:
            return RandomSampler(self.dataset, generator=self.generator)
        return SequentialSampler(self.dataset)

    def _check_worker_options(self) -> None:
        for name in ("num_workers", "timeout"):
            if getattr(self, name) < 0:
                raise ValueError(f"DataLoader: {name} is negative: {getattr(self, name)}")
        if self.prefetch_factor is not None and self.prefetch_factor < 1:
            raise ValueError(f"DataLoader: prefetch_factor is below 1: {self.prefetch_factor}")
        if not self.num_workers and (self.prefetch_factor or self.persistent_workers):
            name = "prefetch_factor" if self.prefetch_factor else "persistent_workers"
            raise ValueError(f"DataLoader: {name} needs num_workers > 0")


def _check_order_options(
    dataset: Any,
    batch_size: int | None,
    shuffle: bool | None,
    sampler: object,
    batch_sampler: object,
    drop_last: bool,
) -> None:
    given = {
        "an IterableDataset": isinstance(dataset, IterableDataset),
        "shuffle": shuffle,
        "sampler": sampler is not None,
        "batch_sampler": batch_sampler is not None,
    }
    orders = [name for name, is_given in given.items() if is_given]
    if len(orders) > 1:
        raise ValueError(f"DataLoader: {orders[0]} and {orders[1]} both decide the samples' order")
    if batch_sampler is not None and (batch_size != 1 or drop_last):
        raise ValueError("DataLoader: batch_sampler leaves no room for batch_size or drop_last")
    if batch_size is None and drop_last:
        raise ValueError("DataLoader: drop_last needs a batch_size")
