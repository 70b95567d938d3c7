"""The orders in which a loader visits a dataset."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Sequence, Sized
from typing import Any, Generic, TypeVar

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.random import Generator, stream_for
from reference_impl._ops.exchange import as_tensor
from reference_impl.backends.registry import HOST

T_co = TypeVar("T_co", covariant=True)

_DRAWS_AT_ONCE = 4096  # `num_samples` may be huge, to make an endless epoch


def host_stream(generator: Generator | None) -> np.random.Generator:
    """Random numbers from this generator, or else from the host's, whatever the default device."""
    return stream_for("sampler", HOST, generator)


def permutation(count: int, generator: Generator | None) -> list[int]:
    """The numbers below `count`, shuffled."""
    return host_stream(generator).permutation(count).tolist()


def _require_count(name: str, value: object) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise ValueError(f"{name} must be a positive integer, but is {value!r}")


def _require_bool(name: str, value: object, error: type[Exception] = ValueError) -> None:
    if not isinstance(value, bool):
        raise error(f"{name} must be True or False, but is {value!r}")


class Sampler(Generic[T_co]):
    """An iterable of a dataset's keys. A subclass defines `__iter__`, and `__len__` if it can."""

    def __iter__(self) -> Iterator[T_co]:
        raise NotImplementedError(f"{type(self).__name__} does not define __iter__")


class SequentialSampler(Sampler[int]):
    """Every index, in order."""

    def __init__(self, data_source: Sized) -> None:
        self.data_source = data_source

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self.data_source)


class RandomSampler(Sampler[int]):
    """Random indices. Without replacement, none comes again until all have come."""

    def __init__(
        self,
        data_source: Sized,
        replacement: bool = False,
        num_samples: int | None = None,
        generator: Generator | None = None,
    ) -> None:
        self.data_source = data_source
        self.replacement = replacement
        self.generator = generator
        self._num_samples = num_samples
        _require_bool("replacement", replacement, TypeError)
        _require_count("num_samples (by default, the dataset's length)", self.num_samples)

    @property
    def num_samples(self) -> int:
        """The length of an epoch."""
        return len(self.data_source) if self._num_samples is None else self._num_samples

    def __iter__(self) -> Iterator[int]:
        stream, count, left = host_stream(self.generator), len(self.data_source), self.num_samples
        if not count:
            raise ValueError("RandomSampler: the dataset is empty")
        while left > 0:
            if self.replacement:
                indices = stream.integers(count, size=_DRAWS_AT_ONCE)
            else:
                indices = stream.permutation(count)
            yield from indices[:left].tolist()
            left -= len(indices)

    def __len__(self) -> int:
        return self.num_samples


class SubsetRandomSampler(Sampler[int]):
    """The given indices, shuffled."""

    def __init__(self, indices: Sequence[int], generator: Generator | None = None) -> None:
        self.indices = indices
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        return (self.indices[position] for position in permutation(len(self), self.generator))

    def __len__(self) -> int:
        return len(self.indices)


class WeightedRandomSampler(Sampler[int]):
    """Indices that are drawn in proportion to their weights.

    >>> list(WeightedRandomSampler([0, 0, 5], num_samples=3))
    [2, 2, 2]
    """

    def __init__(
        self,
        weights: Sequence[float],
        num_samples: int,
        replacement: bool = True,
        generator: Generator | None = None,
    ) -> None:
        _require_count("num_samples", num_samples)
        _require_bool("replacement", replacement)
        self.weights = as_tensor(weights, dtype=dtypes.float64)
        if self.weights.ndim != 1:
            raise ValueError(f"weights must be flat, but has the shape {list(self.weights.shape)}")
        self.num_samples = num_samples
        self.replacement = replacement
        self.generator = generator

    def __iter__(self) -> Iterator[int]:
        weights, stream = self.weights.numpy(force=True), host_stream(self.generator)
        if not (0 < weights.sum() < np.inf and weights.min() >= 0):
            raise RuntimeError("weights must be finite, not negative, and not all zero")
        if self.replacement:
            indices = stream.choice(len(weights), self.num_samples, p=weights / weights.sum())
        elif self.num_samples > len(weights):
            raise RuntimeError(f"cannot draw {self.num_samples} distinct indices of {len(weights)}")
        else:
            # The order in which clocks ring, each after an exponential time at its weight's rate.
            urgency = weights / stream.exponential(size=len(weights))
            indices = np.argsort(-urgency)[: self.num_samples]
        yield from indices.tolist()

    def __len__(self) -> int:
        return self.num_samples


class BatchSampler(Sampler[list[int]]):
    """Another sampler's indices, in lists.

    >>> list(BatchSampler(range(5), batch_size=2, drop_last=False))
    [[0, 1], [2, 3], [4]]
    """

    def __init__(self, sampler: Iterable[int], batch_size: int, drop_last: bool) -> None:
        _require_count("batch_size", batch_size)
        _require_bool("drop_last", drop_last)
        self.sampler: Any = sampler
        self.batch_size = batch_size
        self.drop_last = drop_last

    def __iter__(self) -> Iterator[list[int]]:
        indices = iter(self.sampler)
        while batch := list(itertools.islice(indices, self.batch_size)):
            if len(batch) == self.batch_size or not self.drop_last:
                yield batch

    def __len__(self) -> int:
        return count_groups(len(self.sampler), self.batch_size, self.drop_last)


def count_groups(items: int, size: int, drop_last: bool) -> int:
    """How many groups of `size` the items make."""
    whole, rest = divmod(items, size)
    return whole + 1 if rest and not drop_last else whole
