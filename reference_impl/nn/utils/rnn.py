"""Batches of sequences of different lengths: as a list, padded to one length, or packed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forwarding import require_tensors
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat
from reference_impl._ops.settings import as_element
from reference_impl.backends.registry import HOST

__all__ = [
    "PackedSequence",
    "invert_permutation",
    "pack_padded_sequence",
    "pack_sequence",
    "pad_packed_sequence",
    "pad_sequence",
    "unpack_sequence",
    "unpad_sequence",
]


class _PackedFields(NamedTuple):
    data: Tensor
    batch_sizes: Tensor
    sorted_indices: Tensor | None
    unsorted_indices: Tensor | None


class PackedSequence(_PackedFields):
    """The items of all sequences, step by step, and within each step the longest sequence first.

    `batch_sizes` counts the sequences at each step, and stays on the host. `sorted_indices` gives
    each sequence's place in the original batch, and `unsorted_indices` is its inverse.
    """

    def __new__(
        cls,
        data: Any,
        batch_sizes: Tensor | None = None,
        sorted_indices: Tensor | None = None,
        unsorted_indices: Tensor | None = None,
    ) -> Self:
        if batch_sizes is None:
            if not isinstance(data, tuple | list) or len(data) != 2:
                raise AssertionError("PackedSequence: expected both the data and batch_sizes")
            data, batch_sizes = data
        elif batch_sizes._backend is not HOST:
            raise ValueError(f"PackedSequence: batch_sizes is on {batch_sizes.device}, not the CPU")
        if unsorted_indices is None:
            unsorted_indices = invert_permutation(sorted_indices)
        return super().__new__(cls, data, batch_sizes, sorted_indices, unsorted_indices)

    def _with(self, data: Tensor) -> Self:
        if data is self.data:
            return self
        indices = (None if each is None else each.to(data.device) for each in self[2:])
        return type(self)(data, self.batch_sizes, *indices)

    def to(self, *args: Any, **kwargs: Any) -> Self:
        """Convert the data with `Tensor.to`. The indices follow it to its device."""
        return self._with(self.data.to(*args, **kwargs))

    def cuda(self, *args: Any, **kwargs: Any) -> Self:
        """Move to an NVIDIA GPU."""
        return self._with(self.data.cuda(*args, **kwargs))

    def cpu(self, *args: Any, **kwargs: Any) -> Self:
        """Move to the host's memory."""
        return self._with(self.data.cpu(*args, **kwargs))

    def pin_memory(self) -> Self:
        """Copy the data to memory from which a GPU reads quickly."""
        return self._with(self.data.pin_memory())

    def is_pinned(self) -> bool:
        """Whether the data is in such memory."""
        return self.data.is_pinned()

    @property
    def is_cuda(self) -> bool:
        """Whether the data is on an NVIDIA GPU."""
        return self.data.is_cuda

    def double(self) -> Self:
        return self.to(dtypes.float64)

    def float(self) -> Self:
        return self.to(dtypes.float32)

    def half(self) -> Self:
        return self.to(dtypes.float16)

    def long(self) -> Self:
        return self.to(dtypes.int64)

    def int(self) -> Self:
        return self.to(dtypes.int32)

    def short(self) -> Self:
        return self.to(dtypes.int16)

    def char(self) -> Self:
        return self.to(dtypes.int8)

    def byte(self) -> Self:
        return self.to(dtypes.uint8)


def _indices(values: Any, beside: Tensor | None = None) -> Tensor:
    indices = wrap(np.array(values, np.int64), HOST)
    return indices if beside is None else indices.to(beside.device)


def invert_permutation(permutation: Tensor | None) -> Tensor | None:
    """The permutation that undoes this one."""
    if permutation is None:
        return None
    return _indices(np.argsort(permutation.tolist()), permutation)


def _places(packed_like: Tensor, present: Any, order: Any, batch_first: bool) -> tuple[Tensor, ...]:
    """Where each packed item lies in the padded batch, given a mask of steps by sorted ranks."""
    steps, ranks = present.nonzero()
    places = _indices(steps, packed_like), _indices(order[ranks], packed_like)
    return places[::-1] if batch_first else places


def _checked_lengths(input: Tensor, lengths: Tensor | Sequence[int], batch_first: bool) -> Any:
    name = "pack_padded_sequence"
    counts = np.array(lengths.tolist() if isinstance(lengths, Tensor) else lengths, np.int64)
    steps, batch = input.size(int(batch_first)), input.size(int(not batch_first))
    if not input.numel():
        raise RuntimeError(f"{name}: an input of shape {list(input.shape)} has nothing to pack")
    if counts.shape != (batch,) or counts.min() < 1 or counts.max() > steps:
        raise RuntimeError(
            f"{name}: expected {batch} lengths from 1 to {steps}, but got {counts.tolist()}"
        )
    return counts


def pack_padded_sequence(
    input: Tensor,
    lengths: Tensor | Sequence[int],
    batch_first: bool = False,
    enforce_sorted: bool = True,
) -> PackedSequence:
    """Drop a batch's padding. With `enforce_sorted`, the longest sequences must come first.

    >>> packed = pack_padded_sequence(torch.tensor([[1, 2], [3, 0]]), [2, 1], batch_first=True)
    >>> packed.data, packed.batch_sizes
    (tensor([1, 3, 2]), tensor([2, 1]))
    """
    counts = _checked_lengths(input, lengths, batch_first)
    if enforce_sorted and any(earlier < later for earlier, later in pairwise(counts)):
        raise RuntimeError(
            f"pack_padded_sequence: the lengths {counts.tolist()} are not in falling order; "
            "sort them, or pass enforce_sorted=False"
        )
    order = np.argsort(-counts, kind="stable")
    present = np.arange(counts.max())[:, None] < counts[order]
    outer, inner = _places(input, present, order, batch_first)
    data = input.flatten(0, 1).index_select(0, outer * input.size(1) + inner)
    sorted_indices = None if enforce_sorted else _indices(order, input)
    return PackedSequence(data, _indices(present.sum(1)), sorted_indices)


def pad_packed_sequence(
    sequence: PackedSequence,
    batch_first: bool = False,
    padding_value: float = 0.0,
    total_length: int | None = None,
) -> tuple[Tensor, Tensor]:
    """The padded batch in its original order, and the sequences' lengths."""
    data, sizes = sequence.data, np.array(sequence.batch_sizes.tolist())
    steps, batch = len(sizes) if total_length is None else total_length, int(sizes[0])
    if steps < len(sizes):
        raise ValueError(
            f"pad_packed_sequence: total_length is {steps}, but a sequence has {len(sizes)} steps"
        )
    ranks = np.arange(batch)
    unsorted = ranks if sequence.unsorted_indices is None else sequence.unsorted_indices.tolist()
    present = ranks < sizes[:, None]
    leading = (batch, steps) if batch_first else (steps, batch)
    padded = data.new_full((*leading, *data.shape[1:]), padding_value)
    padded.index_put_(_places(data, present, np.argsort(unsorted), batch_first), data)
    return padded, _indices(present.sum(0)[unsorted])


def pad_sequence(
    sequences: Iterable[Tensor],
    batch_first: bool = False,
    padding_value: float = 0.0,
    padding_side: str = "right",
) -> Tensor:
    """The sequences as one batch, each padded to the longest one's length.

    >>> pad_sequence([torch.tensor([1, 2]), torch.tensor([3])], batch_first=True).tolist()
    [[1, 2], [3, 0]]
    """
    name = "pad_sequence"
    if not isinstance(sequences, Iterable) or not (sequences := tuple(sequences)):
        raise RuntimeError(f"{name}: expected one or more sequences, but got {sequences!r}")
    require_tensors(name, "sequences", sequences)
    if padding_side not in ("left", "right"):
        raise RuntimeError(f"{name}: padding_side must be 'left' or 'right', not {padding_side!r}")
    first, steps = sequences[0], max(sequence.size(0) for sequence in sequences)
    filler = first.new_full((), as_element(name, padding_value, first.dtype))
    item, pieces = first.shape[1:], []
    for sequence in sequences:
        own = converted(sequence, first.dtype).expand(len(sequence), *item)
        padding = filler.expand(steps - len(sequence), *item)
        pieces += [own, padding] if padding_side == "right" else [padding, own]
    padded = cat(pieces).reshape(len(sequences), steps, *item)
    return padded if batch_first else padded.transpose(0, 1).contiguous()


def unpad_sequence(
    padded_sequences: Tensor, lengths: Tensor, batch_first: bool = False
) -> list[Tensor]:
    """A copy of each sequence of a padded batch, cut to its length."""
    sequences = padded_sequences.unbind(0 if batch_first else 1)
    if len(lengths) != len(sequences):
        raise ValueError(f"unpad_sequence: {len(lengths)} lengths for {len(sequences)} sequences")
    pairs = zip(sequences, lengths.tolist(), strict=True)
    return [each[: max(length, 0)].clone(memory_format=contiguous_format) for each, length in pairs]


def pack_sequence(sequences: Sequence[Tensor], enforce_sorted: bool = True) -> PackedSequence:
    """Pack a list of sequences. With `enforce_sorted`, the longest ones must come first."""
    padded = pad_sequence(sequences, batch_first=True)
    return pack_padded_sequence(padded, [len(each) for each in sequences], True, enforce_sorted)


def unpack_sequence(packed_sequences: PackedSequence) -> list[Tensor]:
    """The list of sequences, in their original order."""
    return unpad_sequence(*pad_packed_sequence(packed_sequences, True), batch_first=True)
