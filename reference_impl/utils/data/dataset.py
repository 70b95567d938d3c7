"""Collections of samples, and ways to combine and split them."""

from __future__ import annotations

import bisect
import itertools
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from reference_impl._core.random import Generator, default_generator
from reference_impl._core.tensor import Tensor
from reference_impl.utils.data.sampler import permutation

T_co = TypeVar("T_co", covariant=True)


class Dataset(Generic[T_co]):
    """Samples that are looked up by key.

    A subclass defines `__getitem__`, and usually `__len__`. If it also has `__getitems__`, a loader
    asks for each batch's list of samples in one call.
    """

    def __getitem__(self, index: Any) -> T_co:
        raise NotImplementedError(f"{type(self).__name__} does not define __getitem__")

    def __add__(self, other: Dataset[T_co]) -> Dataset[T_co]:
        return ConcatDataset([self, other])


class IterableDataset(Dataset[T_co], Iterable[T_co]):
    """A stream of samples. Each worker reads all of it, unless it consults `get_worker_info`."""

    def __add__(self, other: Dataset[T_co]) -> Dataset[T_co]:
        return ChainDataset([self, other])


def samples_at(dataset: Any, indices: Sequence[Any]) -> Any:
    """The samples for a batch, in one call if the dataset offers that."""
    if read_many := getattr(dataset, "__getitems__", None):
        return read_many(indices)
    return [dataset[index] for index in indices]


class TensorDataset(Dataset[tuple[Tensor, ...]]):
    """Sample `i` holds row `i` of each tensor.

    >>> TensorDataset(torch.eye(2), torch.tensor([7, 8]))[1]
    (tensor([0., 1.]), tensor(8))
    """

    def __init__(self, *tensors: Tensor) -> None:
        lengths = [tensor.size(0) for tensor in tensors]
        if len(set(lengths)) > 1:
            raise AssertionError(f"TensorDataset: the tensors' lengths {lengths} differ")
        self.tensors = tensors

    def __getitem__(self, index: Any) -> tuple[Tensor, ...]:
        return tuple([tensor[index] for tensor in self.tensors])

    def __len__(self) -> int:
        return self.tensors[0].size(0)


class StackDataset(Dataset[T_co]):
    """Datasets of one length side by side. A sample is a tuple, or a dict if they have names."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        if bool(args) == bool(kwargs):
            raise ValueError("StackDataset: give datasets either by position or by name")
        self.datasets: Any = args or kwargs
        lengths = [len(dataset) for dataset in self._columns()]
        if len(set(lengths)) > 1:
            raise ValueError(f"StackDataset: the datasets' lengths {lengths} differ")

    def __getitem__(self, index: Any) -> T_co:
        return self._sample([dataset[index] for dataset in self._columns()])

    def __getitems__(self, indices: Sequence[Any]) -> list[T_co]:
        columns = [samples_at(dataset, indices) for dataset in self._columns()]
        if any(len(column) != len(indices) for column in columns):
            raise ValueError(f"StackDataset: a dataset did not give {len(indices)} samples")
        return [self._sample(row) for row in zip(*columns, strict=True)]

    def __len__(self) -> int:
        return len(self._columns()[0])

    def _columns(self) -> list[Any]:
        return list(self.datasets.values() if isinstance(self.datasets, dict) else self.datasets)

    def _sample(self, row: Sequence[Any]) -> Any:
        if isinstance(self.datasets, dict):
            return dict(zip(self.datasets, row, strict=True))
        return tuple(row)


class ConcatDataset(Dataset[T_co]):
    """Datasets one after another."""

    def __init__(self, datasets: Iterable[Dataset[T_co]]) -> None:
        self.datasets = list(datasets)
        if not self.datasets:
            raise AssertionError("ConcatDataset: expected at least one dataset")
        if any(isinstance(dataset, IterableDataset) for dataset in self.datasets):
            raise AssertionError("ConcatDataset: use ChainDataset to join an IterableDataset")
        self.cumulative_sizes = self.cumsum(self.datasets)

    @staticmethod
    def cumsum(sequence: Iterable[Any]) -> list[int]:
        """The running total of the items' lengths."""
        return list(itertools.accumulate(map(len, sequence)))

    def __getitem__(self, idx: int) -> T_co:
        position = idx + len(self) if idx < 0 else idx
        if not 0 <= position < len(self):
            error = ValueError if idx < 0 else IndexError
            raise error(f"ConcatDataset: there is no index {idx} among {len(self)} samples")
        part = bisect.bisect(self.cumulative_sizes, position)
        start = self.cumulative_sizes[part - 1] if part else 0
        return self.datasets[part][position - start]

    def __len__(self) -> int:
        return self.cumulative_sizes[-1]


class ChainDataset(IterableDataset[Any]):
    """Streams one after another."""

    def __init__(self, datasets: Iterable[Dataset[Any]]) -> None:
        self.datasets = datasets

    def __iter__(self) -> Iterator[Any]:
        return itertools.chain.from_iterable(self._streams())

    def __len__(self) -> int:
        return sum(map(len, self._streams()))

    def _streams(self) -> Iterator[Any]:
        for dataset in self.datasets:
            if not isinstance(dataset, IterableDataset):
                raise AssertionError(f"ChainDataset: {type(dataset).__name__} is not a stream")
            yield dataset


class Subset(Dataset[T_co]):
    """The samples at some of a dataset's indices."""

    def __init__(self, dataset: Dataset[T_co], indices: Sequence[int]) -> None:
        self.dataset = dataset
        self.indices = indices

    def __getitem__(self, idx: Any) -> T_co:
        return self.dataset[self._translated(idx) if isinstance(idx, list) else self.indices[idx]]

    def __getitems__(self, indices: Sequence[int]) -> list[T_co]:
        if type(self).__getitem__ is not Subset.__getitem__:  # a subclass must not be bypassed
            return [self[index] for index in indices]
        return samples_at(self.dataset, self._translated(indices))

    def __len__(self) -> int:
        return len(self.indices)

    def _translated(self, positions: Sequence[int]) -> list[int]:
        return [self.indices[position] for position in positions]


def random_split(
    dataset: Any, lengths: Sequence[float], generator: Generator | None = default_generator
) -> list[Subset[Any]]:
    """Disjoint random subsets, of given sizes or of fractions that add up to 1.

    >>> [len(part) for part in random_split(range(10), [0.75, 0.25])]
    [8, 2]
    """
    count, total = len(dataset), sum(lengths)
    are_fractions = total <= 1 and math.isclose(total, 1)
    if min(lengths, default=0) < 0 or not (are_fractions or total == count):
        raise ValueError(f"random_split: the lengths {list(lengths)} do not divide up {count}")
    sizes: Sequence[Any] = _apportioned(count, lengths) if are_fractions else lengths
    order = permutation(count, generator)
    bounds = itertools.pairwise(itertools.accumulate(sizes, initial=0))
    return [Subset(dataset, order[start:stop]) for start, stop in bounds]


def _apportioned(count: int, fractions: Sequence[float]) -> list[int]:
    """Shares that are rounded down, after which the first ones take what is left over."""
    sizes = [math.floor(count * fraction) for fraction in fractions]
    for extra in range(count - sum(sizes)):
        sizes[extra % len(sizes)] += 1
    if 0 in sizes:
        warnings.warn(f"random_split: part {sizes.index(0)} gets no samples", stacklevel=3)
    return sizes
