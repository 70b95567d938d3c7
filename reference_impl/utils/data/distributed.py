"""A sampler that gives each rank its own part of a dataset."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence, Sized

from reference_impl import distributed
from reference_impl._core.random import Generator
from reference_impl.utils.data.sampler import Sampler, count_groups, permutation


class DistributedSampler(Sampler[int]):
    """Every `num_replicas`-th index of an order that all ranks share.

    So that the parts are equal, the order wraps around, or with `drop_last` is cut short.

    >>> [list(DistributedSampler(range(5), 2, rank, shuffle=False)) for rank in (0, 1)]
    [[0, 2, 4], [1, 3, 0]]
    """

    def __init__(
        self,
        dataset: Sized,
        num_replicas: int | None = None,
        rank: int | None = None,
        shuffle: bool = True,
        seed: int = 0,
        drop_last: bool = False,
    ) -> None:
        self.num_replicas = distributed.get_world_size() if num_replicas is None else num_replicas
        self.rank = distributed.get_rank() if rank is None else rank
        if not 0 <= self.rank < self.num_replicas:
            raise ValueError(f"there is no rank {self.rank} among {self.num_replicas} replicas")
        self.dataset = dataset
        self.shuffle = shuffle
        self.seed = seed
        self.drop_last = drop_last
        self.epoch = 0
        self.num_samples = count_groups(len(dataset), self.num_replicas, drop_last)
        self.total_size = self.num_samples * self.num_replicas

    def set_epoch(self, epoch: int) -> None:
        """Choose the next shuffle. Without this call, every epoch has the same order."""
        self.epoch = epoch

    def __iter__(self) -> Iterator[int]:
        order: Sequence[int] = range(len(self.dataset))
        if self.shuffle:
            order = permutation(len(order), Generator().manual_seed(self.seed + self.epoch))
        repeated = itertools.cycle(order)
        return itertools.islice(repeated, self.rank, self.total_size, self.num_replicas)

    def __len__(self) -> int:
        return self.num_samples
