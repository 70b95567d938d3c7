"""Copies that repeat a tensor, or reverse or rotate it."""

from __future__ import annotations

from typing import Any

from reference_impl._core import strides
from reference_impl._core.arrays import queue_copy
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import (
    Dims,
    Ints,
    Shape,
    as_int,
    as_int_or_ints,
    memoized,
    wrap_dims,
)
from reference_impl._core.tensor import Tensor, allocate
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.gathering import INDEX_DTYPES, slices_at
from reference_impl._ops.joining import cat
from reference_impl._ops.slicing import existing_dim
from reference_impl.backends.kernels import Array


def _padded(sizes: Shape, ndim: int) -> Shape:
    return (1,) * (ndim - len(sizes)) + sizes


@memoized
def _tiling(shape: Shape, repeats: Shape) -> tuple[Shape, Shape, Shape]:
    """The result's shape; that with each dimension split into (copy, element); and one copy's."""
    if len(repeats) < len(shape) or min(repeats, default=0) < 0:
        raise RuntimeError(
            f"repeat: the shape {list(shape)} cannot be repeated {list(repeats)} times"
        )
    pairs = list(zip(repeats, _padded(shape, len(repeats)), strict=True))
    # Leaving out sizes of 1 keeps the rank within what array libraries allow.
    split = [dim for count, size in pairs for dim in ((count, 1), (size, size)) if dim[0] != 1]
    whole = tuple([count * size for count, size in pairs])
    return whole, tuple([size for size, _ in split]), tuple([size for _, size in split])


def _repeat_grad(grad: Tensor, input_shape: Shape, repeats: Shape) -> Tensor:
    _, split, single = _tiling(input_shape, repeats)
    copies = tuple([dim for dim, size in enumerate(single) if size == 1])
    return (grad.reshape(split).sum(copies) if copies else grad).reshape(input_shape)


_REPEAT = Derivative("repeat", {"input": _repeat_grad})


@op(METHOD)
def repeat(input: Tensor, repeats: Ints) -> Tensor:
    """Copies of the tensor, as many along each dimension as `repeats` says.

    >>> torch.tensor([1, 2]).repeat(2, 2)
    tensor([[1, 2, 1, 2],
            [1, 2, 1, 2]])
    """
    backend, (shape, split, single) = input._backend, _tiling(input._buffer.shape, repeats)
    result = allocate(backend, input.dtype, shape)
    # Only sizes of 1 come and go, so both of these are views.
    queue_copy(backend, result._buffer.reshape(split), input._buffer.reshape(single))
    if MODE.recording and input.requires_grad:
        _REPEAT.record(result, {"input": input, "repeats": repeats})
    return result


@op(FUNCTION, METHOD)
def tile(input: Tensor, dims: Ints) -> Tensor:
    """Like `repeat`, but leading dimensions that get no count are left as they are."""
    return repeat(input, _padded(dims, input._buffer.ndim))


@primitive()
def _repeated_positions(xp: Any, repeats: Array) -> Array:
    return xp.repeat(xp.arange(len(repeats), dtype=repeats.dtype), repeats)


def _check_output_size(total: int, output_size: int | None) -> None:
    if output_size is not None and as_int("repeat_interleave", output_size) != total:
        raise RuntimeError(f"repeat_interleave: output_size is {output_size}, but must be {total}")


def _positions_for(repeats: Tensor, output_size: int | None) -> Tensor:
    if repeats.ndim != 1:
        raise RuntimeError(
            f"repeat_interleave: repeats of shape {list(repeats.shape)} is no vector"
        )
    if repeats.dtype not in INDEX_DTYPES:
        raise NotImplementedError(f"repeat_interleave: repeats cannot be of {repeats.dtype}")
    if repeats.numel() and (fewest := int(repeats._array.min())) < 0:
        raise RuntimeError(f"repeat_interleave: nothing can be repeated {fewest} times")
    positions: Tensor = _repeated_positions(repeats)
    _check_output_size(len(positions), output_size)
    return positions


@op(METHOD, name="repeat_interleave")
def repeat_slices(
    input: Tensor, repeats: Tensor | int, dim: int | None = None, *, output_size: int | None = None
) -> Tensor:
    """Each slice along `dim`, or each element, repeated before the next one follows."""
    if dim is None:
        input, dim = input.flatten(), 0
    dim, shape = existing_dim("repeat_interleave", input, dim), input._buffer.shape
    if isinstance(repeats, Tensor):
        if repeats._buffer.shape not in ((), (1,), (shape[dim],)):
            raise RuntimeError(
                f"repeat_interleave: repeats of shape {list(repeats.shape)} "
                f"does not fit {shape[dim]} slices"
            )
        return slices_at(input, dim, _positions_for(repeats.expand(shape[dim]), output_size))
    if (count := as_int("repeat_interleave", repeats)) < 0:
        raise RuntimeError(f"repeat_interleave: nothing can be repeated {count} times")
    _check_output_size(count * shape[dim], output_size)
    copies = input.unsqueeze(dim + 1).expand(*shape[: dim + 1], count, *shape[dim + 1 :])
    return copies.clone(memory_format=contiguous_format).flatten(dim, dim + 1)


@op(FUNCTION)
def repeat_interleave(
    input: Any = None,
    repeats: Any = None,
    dim: int | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    """Each slice along `dim`, or each element, repeated; without an input, each position.

    >>> torch.repeat_interleave(torch.tensor([7, 8]), 2)
    tensor([7, 7, 8, 8])
    >>> torch.repeat_interleave(torch.tensor([1, 2]))
    tensor([0, 1, 1])
    """
    first = repeats if input is None else input
    require_tensor("repeat_interleave", "the first argument", first)
    if dim is None and (input is None or repeats is None):
        return _positions_for(first, output_size)
    return repeat_slices(first, repeats, dim, output_size=output_size)


@memoized
def _backwards(dims: Shape) -> tuple[Any, ...]:
    """The index that reverses these dimensions."""
    steps = [-1 if dim in dims else 1 for dim in range(max(dims, default=-1) + 1)]
    return (*[slice(None, None, step) for step in steps], ...)


@primitive(
    fused=lambda kernels, input, dims: kernels.queued.flip(input, dims),
    input=lambda grad, dims: flip(grad, dims),
)
def _flip(xp: Any, input: Array, dims: Shape) -> Array:
    return input[_backwards(dims)].copy("K")


@op(FUNCTION, METHOD)
def flip(input: Tensor, dims: Ints) -> Tensor:
    """A copy with the order of elements reversed along some dimensions."""
    shape, steps = input._buffer.shape, input._strides
    chosen = wrap_dims("flip", dims, len(shape))
    result: Tensor = _flip(input, chosen if shape else ())
    return result if steps is None else result._promise(strides.preserving(shape, steps))


@op(FUNCTION, METHOD)
def flipud(input: Tensor) -> Tensor:
    """A copy with the rows in reverse order."""
    if not input.ndim:
        raise RuntimeError("flipud: a 0-d tensor has no rows")
    return flip(input, (0,))


@op(FUNCTION, METHOD)
def fliplr(input: Tensor) -> Tensor:
    """A copy with the columns in reverse order."""
    if input.ndim < 2:
        raise RuntimeError(f"fliplr: a tensor of shape {list(input.shape)} has no columns")
    return flip(input, (1,))


@op(FUNCTION, METHOD)
def rot90(input: Tensor, k: int = 1, dims: Ints = (0, 1)) -> Tensor:
    """A copy that is turned `k` quarter turns, from the first of two dimensions to the second.

    >>> torch.tensor([[1, 2], [3, 4]]).rot90()
    tensor([[2, 4],
            [1, 3]])
    """
    rank, turns = input.ndim, as_int("rot90", k) % 4
    if len(dims) != 2 or rank < 2:
        raise RuntimeError(f"rot90: {list(dims)} are not two of {rank} dimensions")
    first, second = wrap_dims("rot90", dims, rank)
    if turns % 2:
        return flip(input, (second if turns == 1 else first,)).transpose_(first, second)
    return flip(input, dims) if turns else input.clone(memory_format=contiguous_format)


def _one_or_more(name: str, values: Dims) -> Ints:
    given = as_int_or_ints(name, values)
    return (given,) if isinstance(given, int) else given


@op(FUNCTION, METHOD)
def roll(input: Tensor, shifts: Dims, dims: Dims = ()) -> Tensor:
    """A copy with the elements moved on in a cycle: along each of `dims`, or as one vector.

    >>> torch.arange(4).roll(1)
    tensor([3, 0, 1, 2])
    """
    shifts, dims = _one_or_more("roll", shifts), _one_or_more("roll", dims)
    if len(shifts) != max(len(dims), 1):
        raise RuntimeError(f"roll: the shifts {list(shifts)} do not match the dims {list(dims)}")
    if not input.numel():
        return input.clone()
    if not dims:
        return roll(input.flatten(), shifts, 0).view(input._buffer.shape)
    for shift, dim in zip(shifts, dims, strict=True):
        size = input._buffer.shape[existing_dim("roll", input, dim)]
        head, tail = input.split((size - shift % size, shift % size), dim)
        input = cat([tail, head], dim)
    return input
