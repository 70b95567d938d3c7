"""Copies that repeat a tensor or reverse it."""

from __future__ import annotations

from typing import Any

from reference_impl._core import strides
from reference_impl._core.shapes import Ints, Shape, wrap_dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.primitive import primitive
from reference_impl.backends.kernels import Array


def _padded(sizes: Shape, ndim: int) -> Shape:
    return (1,) * (ndim - len(sizes)) + sizes


def _repeat_grad(grad: Tensor, input_shape: Shape, repeats: Shape) -> Tensor:
    pairs = zip(repeats, _padded(input_shape, len(repeats)), strict=True)
    copies = grad.reshape([size for pair in pairs for size in pair])
    return copies.sum(tuple(range(0, copies.ndim, 2))).reshape(input_shape)


@primitive(input=_repeat_grad)
def _repeat(xp: Any, input: Array, repeats: Shape) -> Array:
    return xp.tile(input, repeats)


@op(METHOD)
def repeat(input: Tensor, repeats: Ints) -> Tensor:
    """Copies of the tensor, as many along each dimension as `repeats` says.

    >>> torch.tensor([1, 2]).repeat(2, 2)
    tensor([[1, 2, 1, 2],
            [1, 2, 1, 2]])
    """
    if len(repeats) < input.ndim or min(repeats, default=0) < 0:
        raise RuntimeError(
            f"repeat: the shape {list(input.shape)} cannot be repeated {list(repeats)} times"
        )
    return _repeat(input, repeats)


@op(FUNCTION, METHOD)
def tile(input: Tensor, dims: Ints) -> Tensor:
    """Like `repeat`, but leading dimensions that get no count are left as they are."""
    return repeat(input, _padded(dims, input.ndim))


@primitive(input=lambda grad, dims: flip(grad, dims))
def _flip(xp: Any, input: Array, dims: Shape) -> Array:
    return xp.flip(input, dims).copy(order="K")


@op(FUNCTION, METHOD)
def flip(input: Tensor, dims: Ints) -> Tensor:
    """A copy with the order of elements reversed along some dimensions."""
    chosen = wrap_dims("flip", dims, input.ndim)
    result = _flip(input, chosen if input.ndim else ())
    return result._promise(strides.preserving(input._buffer.shape, input._stride()))
