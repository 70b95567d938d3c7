"""Copies that repeat a tensor or reverse it."""

from __future__ import annotations

from typing import Any

from reference_impl._core import strides
from reference_impl._core.arrays import queue_copy
from reference_impl._core.shapes import Ints, Shape, memoized, wrap_dims
from reference_impl._core.tensor import Tensor, allocate
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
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
