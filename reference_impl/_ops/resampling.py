"""Two linear maps on which padding, interpolation, pooling and bags of rows are built."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.primitive import primitive
from reference_impl._ops.gathering import slices_at, take_slices
from reference_impl.backends.kernels import Array

_RUN_LENGTH = 256  # terms; a running sum's error grows in step with their number


def flat_positions(sizes: Shape, positions: Sequence[Array]) -> Array:
    """For each combination of one position along each dimension, its place in row-major order."""
    flat = positions[0].copy()
    for size, along in zip(sizes[1:], positions[1:], strict=True):
        flat = flat[..., None] * size + along
    return flat


def picked_at(input: Tensor, positions: Sequence[Array]) -> Tensor:
    """The elements at these positions, of which there is a vector for each last dimension."""
    first = input.ndim - len(positions)
    flat = flat_positions(input._buffer.shape[first:], positions)
    return slices_at(input.flatten(first), first, wrap(flat, input._backend))


def _input_grad(
    grad: Tensor, input_shape: Shape, dim: int, sources: Tensor, targets: Tensor, weights: Tensor
) -> Tensor:
    return mixed(grad, dim, targets, sources, weights, input_shape[dim])


def _weights_grad(
    grad: Tensor, input: Tensor, dim: int, sources: Tensor, targets: Tensor
) -> Tensor:
    products = slices_at(grad, dim, targets) * slices_at(input, dim, sources)
    others = [other for other in range(input.ndim) if other != dim]
    return products.sum(others) if others else products


@primitive(
    widen=True,
    fused=lambda kernels, *call: kernels.queued.mix(*call),
    input=_input_grad,
    weights=_weights_grad,
)
def _mixed(
    xp: Any, input: Array, dim: int, sources: Array, targets: Array, weights: Array, count: int
) -> Array:
    before, after = input.shape[:dim], input.shape[dim + 1 :]
    terms = take_slices(xp, input, dim, sources) * weights.reshape(-1, *[1] * len(after))
    result = xp.zeros((*before, count, *after), input.dtype)
    if terms.size:
        xp.add.at(result, (*[slice(None)] * dim, targets), terms)
    return result


def mixed(
    input: Tensor, dim: int, sources: Tensor, targets: Tensor, weights: Tensor, count: int
) -> Tensor:
    """A product along `dim` with a sparse matrix of `count` rows, given as three vectors.

    Each entry adds the input's slice at its source, times its weight, to the result's at its
    target. Where many entries share few targets, they take turns among several partial sums.
    """
    entries, backend = weights.numel(), targets._backend
    parts = entries // (max(count, 1) * _RUN_LENGTH)
    if parts < 2:
        return _mixed(input, dim, sources, targets, weights, count)
    places = wrap(targets._array * parts + backend.xp.arange(entries) % parts, backend)
    sums = _mixed(input, dim, sources, places, weights, count * parts)
    return sums.unflatten(dim, (count, parts)).sum(dim + 1)
