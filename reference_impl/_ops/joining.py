"""Joining tensors along a dimension."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, reduce
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.promotion import can_cast, promote_types
from reference_impl._core.shapes import Shape, as_int, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import converted
from reference_impl._ops.reshaping import reshape
from reference_impl._ops.slicing import cut_along
from reference_impl.backends.kernels import Array


def _pieces(grad: Tensor, sizes: Sequence[int], dim: int) -> list[Tensor]:
    bounds = pairwise(accumulate(sizes, initial=0))
    return [cut_along(grad, dim, (start, stop, 1)) for start, stop in bounds]


@primitive(
    fused=lambda kernels, *call: kernels.queued.concatenate(*call),
    tensors=lambda grad, tensors_shape, dim: _pieces(grad, [s[dim] for s in tensors_shape], dim),
)
def _cat(xp: Any, tensors: list[Array], dim: int) -> Array:
    return xp.concatenate(tensors, axis=dim)


class _Joint(NamedTuple):
    """All that follows from the parts' shapes, strides and dtypes, and so is worked out once."""

    dim: int
    dtype: DType
    hollow: Shape
    """What a part of shape [0], which fits in anywhere, stands for."""
    steps: Shape | None
    is_uniform: bool


def _aligned(name: str, shapes: Sequence[Shape], dim: int) -> tuple[int, Shape]:
    """The one dimension in which the shapes may differ, and their shape with a 0 there."""
    if () in shapes:
        raise RuntimeError(f"{name}: tensor {shapes.index(())} is 0-d; use stack for such tensors")
    model = next((shape for shape in shapes if shape != (0,)), None)
    if model is None:
        return 0, (0,)
    dim = wrap_dim(name, dim, len(model))
    hollow = (*model[:dim], 0, *model[dim + 1 :])
    for shape in shapes:
        if shape != (0,) and (len(shape) <= dim or (*shape[:dim], 0, *shape[dim + 1 :]) != hollow):
            raise RuntimeError(
                f"{name}: the shapes {list(model)} and {list(shape)} "
                f"may differ only in dimension {dim}"
            )
    return dim, hollow


@lru_cache(maxsize=256)
def _joint(name: str, dim: int, *parts: tuple[Shape, Shape | None, DType]) -> _Joint:
    shapes, _, types = zip(*parts, strict=True)
    dim, hollow = _aligned(name, shapes, dim)
    length = sum(shape[dim] for shape in shapes if shape != (0,))
    formats = {
        strides.suggested_format(shape, steps or strides.contiguous(shape))
        for shape, steps, _ in parts
    }
    steps = None
    if len(formats) == 1 and contiguous_format not in formats:
        steps = strides.for_format(name, (*hollow[:dim], length, *hollow[dim + 1 :]), formats.pop())
    is_uniform = len(set(types)) == 1 and (0,) not in shapes
    return _Joint(dim, reduce(promote_types, types), hollow, steps, is_uniform)


def _join(name: str, tensors: Sequence[Tensor], dim: int, out: Tensor | None) -> Tensor:
    kinds = [(tensor._buffer.shape, tensor._strides, tensor.dtype) for tensor in tensors]
    dim, dtype, hollow, steps, is_uniform = _joint(name, as_int(name, dim), *kinds)
    if isinstance(out, Tensor) and can_cast(dtype, out.dtype):
        dtype, is_uniform = out.dtype, False  # directly, so that nothing is rounded on the way
    if not is_uniform:
        shaped = [t.reshape(hollow) if t._buffer.shape == (0,) else t for t in tensors]
        tensors = [converted(tensor, dtype) for tensor in shaped]
    result: Tensor = _cat(list(tensors), dim)
    return result if steps is None else result._promise(steps)


@op(FUNCTION, OUT, aliases=["concat", "concatenate"])
def cat(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """The tensors one after another along a dimension that they have.

    >>> torch.cat([torch.tensor([1, 2]), torch.tensor([0.5])])
    tensor([1.0000, 2.0000, 0.5000])
    """
    if not tensors:
        raise ValueError("cat: expected at least one tensor")
    return write_out("cat", _join("cat", tensors, dim, out), out)


@op(FUNCTION, OUT)
def stack(tensors: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor:
    """Tensors of one shape, side by side along a new dimension."""
    if not tensors:
        raise RuntimeError("stack: expected at least one tensor")
    shape = tensors[0]._buffer.shape
    dim = wrap_dim("stack", dim, len(shape) + 1)
    for tensor in tensors:
        if tensor._buffer.shape != shape:
            raise RuntimeError(f"stack: the shapes {list(shape)} and {list(tensor.shape)} differ")
    parts = tensors if dim < len(shape) else [tensor.unsqueeze(dim) for tensor in tensors]
    result = reshape(_join("stack", parts, dim, out), (*shape[:dim], len(tensors), *shape[dim:]))
    return write_out("stack", result, out)
