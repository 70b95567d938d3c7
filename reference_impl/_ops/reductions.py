"""Sums, and what is built on them."""

from __future__ import annotations

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.shapes import Dims, Ints, Shape, expands_to, wrap_dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def reduced_dims(name: str, input: Tensor, dim: Dims | None) -> Shape:
    """The dimensions that a reduction removes, sorted. None, or an empty list, means all."""
    chosen = () if dim is None else wrap_dims(name, dim, input.ndim)
    return tuple(sorted(chosen)) if chosen and input.ndim else tuple(range(input.ndim))


def with_kept_dims(reduced: Tensor, input_shape: Shape, dims: Shape) -> Tensor:
    """A reduction's result, or its gradient, in a shape that broadcasts against the input."""
    return reduced.reshape([1 if dim in dims else size for dim, size in enumerate(input_shape)])


@primitive(
    widen=True,
    input=lambda grad, input_shape, dims: with_kept_dims(grad, input_shape, dims).expand(
        input_shape
    ),
)
def _sum(backend: Backend, input: Array, dims: Shape, keepdim: bool) -> Array:
    total = backend.kernels.sum(input, dims)
    if total is None:
        total = backend.xp.asarray(input.sum(dims, input.dtype, keepdims=True))
    return total if keepdim else total.squeeze(dims)


@op(FUNCTION, OUT, METHOD)
def sum(
    input: Tensor, dim: Dims | None = None, keepdim: bool = False, *, dtype: DType | None = None
) -> Tensor:
    """The sum of all elements, or along some dimensions. Integers add up as int64."""
    if dtype is None:
        dtype = input.dtype if input.dtype._kind >= Kind.FLOAT else dtypes.int64
    return _sum(converted(input, as_dtype("sum", dtype)), reduced_dims("sum", input, dim), keepdim)


@op(METHOD)
def sum_to_size(input: Tensor, size: Ints) -> Tensor:
    """The sum over the dimensions along which `size` would be broadcast to the input's shape."""
    shape = input._array.shape
    if not expands_to(size, shape):
        raise RuntimeError(f"sum_to_size: {list(size)} does not broadcast to {list(shape)}")
    padded = (1,) * (len(shape) - len(size)) + size
    dims = [dim for dim in range(len(shape)) if padded[dim] != shape[dim]]
    return (sum(input, dims, keepdim=True) if dims else input).reshape(size)
