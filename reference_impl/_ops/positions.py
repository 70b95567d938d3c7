"""Ops on positions that count through a whole tensor, or through classes."""

from __future__ import annotations

from collections.abc import Sequence

from reference_impl._core import dtypes, strides
from reference_impl._core.dtypes import Kind
from reference_impl._core.shapes import as_int, as_ints, broadcast, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, METHOD, OUT, op
from reference_impl._ops.gathering import (
    check_positions,
    fill_at,
    first_outside,
    gather,
    require_dtype_of,
    scatter_into,
    slices_at,
)
from reference_impl._ops.scattering import apart_from


def _require_int64(name: str, index: Tensor) -> None:
    if index.dtype is not dtypes.int64:
        raise RuntimeError(f"{name}: expected positions of int64, not of {index.dtype}")


@op(FUNCTION, OUT, METHOD)
def take(input: Tensor, index: Tensor) -> Tensor:
    """The elements at these positions of the flattened input, in the index's shape."""
    _require_int64("take", index)
    check_positions("take", index, input.numel(), signed=True)
    return slices_at(input.flatten(), 0, index)


@op(METHOD)
def put_(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """The reverse of `take`. With `accumulate`, every occurrence of a position adds its value."""
    _require_int64("put_", index)
    require_dtype_of("put_", input, source)
    if source.numel() != index.numel():
        raise IndexError(f"put_: {source.numel()} values do not fit {index.numel()} positions")
    check_positions("put_", index, input.numel(), signed=True)
    writes.begin_write("put_", input, source.requires_grad)
    index, source = (apart_from("put_", input, each).flatten() for each in (index, source))
    flat = scatter_into(input.ravel(), 0, index, source, "sum" if accumulate else "replace")
    return input if input.is_contiguous() else input.copy_(flat.view(input.shape))


@op(FUNCTION, METHOD)
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """A copy with the source's elements written, or added, at positions of the flattened input."""
    return put_(input.clone(), index, source, accumulate)


@op(FUNCTION, OUT, METHOD)
def take_along_dim(input: Tensor, indices: Tensor, dim: int | None = None) -> Tensor:
    """`gather`, with the other dimensions broadcast; without `dim`, from the flattened input.

    >>> torch.tensor([[1, 2], [3, 4]]).take_along_dim(torch.tensor([[1]]), 1)
    tensor([[2],
            [4]])
    """
    if dim is None:
        return gather(input.view(-1), 0, indices.view(-1))
    _require_int64("take_along_dim", indices)
    if input.ndim != indices.ndim:
        raise RuntimeError(
            f"take_along_dim: the input has {input.ndim} dimensions, but indices {indices.ndim}"
        )
    dim = wrap_dim("take_along_dim", dim, input.ndim)
    others = [(*each.shape[:dim], 1, *each.shape[dim + 1 :]) for each in (input, indices)]
    shape = list(broadcast("take_along_dim", *others))
    shape[dim] = -1
    if first_outside(indices, input.shape[dim]) is not None:
        indices = indices % input.shape[dim]
    return gather(input.expand(shape), dim, indices.expand(shape))


@op(FUNCTION)
def unravel_index(indices: Tensor, shape: int | Sequence[int]) -> tuple[Tensor, ...]:
    """For each dimension of a shape, the coordinates of these positions in row-major order.

    >>> torch.unravel_index(torch.tensor([1, 5]), (2, 3))
    (tensor([0, 1]), tensor([1, 2]))
    """
    if indices.dtype._kind is not Kind.INTEGER:
        raise TypeError(f"unravel_index: expected integers, but got {indices.dtype}")
    sizes = as_ints("unravel_index", list(shape) if isinstance(shape, Sequence) else [shape])
    if min(sizes, default=0) < 0:
        raise ValueError(f"unravel_index: the shape {list(sizes)} has a negative size")
    positions, steps = indices.long(), strides.contiguous(sizes)
    return tuple([positions // step % size for step, size in zip(steps, sizes, strict=True)])


@op(FUNCTIONAL)
def one_hot(input: Tensor, num_classes: int = -1) -> Tensor:
    """A new last dimension with a 1 at each element's class. By default, the largest is the last.

    >>> torch.nn.functional.one_hot(torch.tensor([2, 0]))
    tensor([[0, 0, 1],
            [1, 0, 0]])
    """
    _require_int64("one_hot", input)
    count = as_int("one_hot", num_classes)
    if count == -1 and input.numel():
        count = max(int(input._array.max()) + 1, 1)
    if count < 1:
        raise RuntimeError(f"one_hot: expected a positive number of classes, but got {count}")
    if (entry := first_outside(input, count)) is not None:
        raise RuntimeError(f"one_hot: {entry} is none of {count} classes")
    result = input.new_zeros((*input.shape, count))
    return fill_at(result, input.ndim, input.unsqueeze(-1), input.new_ones(()))
