"""Making one batch from its keys."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from reference_impl.utils.data.dataset import IterableDataset, samples_at


class StreamEnded(Exception):
    """An IterableDataset has no more batches for this process."""


@dataclass
class Fetcher:
    """Reads and collates samples. If `batched`, a key is a list with an entry for each sample."""

    dataset: Any
    collate_fn: Callable[[Any], Any]
    batched: bool
    drop_last: bool
    _stream: Iterator[Any] | None = None

    def start_epoch(self) -> None:
        if isinstance(self.dataset, IterableDataset):
            # The chain never asks an iterator again once it has ended.
            self._stream = itertools.chain(iter(self.dataset))

    def fetch(self, key: Any) -> Any:
        if self._stream is None:
            samples = samples_at(self.dataset, key) if self.batched else self.dataset[key]
            return self.collate_fn(samples)
        wanted = len(key) if self.batched else 1
        samples = list(itertools.islice(self._stream, wanted))
        if len(samples) < (wanted if self.drop_last else 1):
            raise StreamEnded
        return self.collate_fn(samples if self.batched else samples[0])
