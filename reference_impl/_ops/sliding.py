"""A view of the windows that slide along a dimension."""

from __future__ import annotations

from reference_impl._core.shapes import Shape, as_ints, wrap_dim
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import METHOD, op
from reference_impl._executors.view import view_op
from reference_impl._ops.creation import arange
from reference_impl._ops.gathering import sum_of_slices


def _folded(grad: Tensor, input_shape: Shape, dim: int, size: int, step: int) -> Tensor:
    """Each element gets the sum over the windows that it is in."""
    if step >= size or not input_shape:
        whole = grad.new_zeros(input_shape)
        _unfold(whole, dim, size, step).copy_(grad)
        return whole
    positions = _unfold(arange(input_shape[dim], device=grad.device), 0, size, step)
    return sum_of_slices(grad.movedim(-1, dim + 1), input_shape, dim, positions)


@view_op(input=_folded)
def _unfold(input: Geometry, dim: int, size: int, step: int) -> Geometry:
    shape, steps = list(input.shape), list(input.strides)
    length, stride = (shape[dim], steps[dim]) if shape else (1, 1)
    if not 0 <= size <= length or step <= 0:
        raise RuntimeError(f"unfold: no windows of size {size} and step {step} fit into {length}")
    if shape:
        shape[dim], steps[dim] = (length - size) // step + 1, stride * step
    return Geometry((*shape, size), (*steps, stride), input.offset)


@op(METHOD, name="unfold")
def sliding_windows(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """A view with a window at every `step` along a dimension, and their elements in a new last one.

    >>> torch.arange(5).unfold(0, 3, 2)
    tensor([[0, 1, 2],
            [2, 3, 4]])
    """
    dim = wrap_dim("unfold", dimension, input.ndim)
    return _unfold(input, dim, *as_ints("unfold", (size, step)))
