"""Joining tensors along a dimension, and cutting them into pieces."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate, pairwise
from typing import Any

from reference_impl._core import strides
from reference_impl._core.promotion import can_cast, promote_types
from reference_impl._core.shapes import Ints, as_int, as_ints, wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.view import siblings
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.views import cut_along
from reference_impl.backends.kernels import Array

_SPLIT = Derivative("split", {"input": lambda grads, dim: _cat(grads, dim)})


def _pieces(input: Tensor, sizes: Sequence[int], dim: int) -> tuple[Tensor, ...]:
    bounds = pairwise(accumulate(sizes, initial=0))
    pieces = tuple([cut_along(input, dim, range(start, stop)) for start, stop in bounds])
    if input.requires_grad and MODE.recording:
        # One node for all: each view's own would fill a gradient as large as the whole input.
        _SPLIT.record(pieces, {"input": input, "dim": dim})
    return pieces


@primitive(
    tensors=lambda grad, tensors_shape, dim: _pieces(grad, [s[dim] for s in tensors_shape], dim)
)
def _cat(xp: Any, tensors: list[Array], dim: int) -> Array:
    return xp.concatenate(tensors, axis=dim)


def _aligned(name: str, tensors: Sequence[Tensor], dim: int) -> tuple[list[Tensor], int]:
    """Tensors that differ in size only along `dim`. One of shape [0] fits in anywhere."""
    shapes = [tensor._buffer.shape for tensor in tensors]
    if () in shapes:
        raise RuntimeError(f"{name}: tensor {shapes.index(())} is 0-d; use stack for such tensors")
    model = next((shape for shape in shapes if shape != (0,)), None)
    if model is None:
        return list(tensors), 0
    dim = wrap_dim(name, dim, len(model))
    empty = (*model[:dim], 0, *model[dim + 1 :])
    for shape in shapes:
        if shape != (0,) and (len(shape) <= dim or (*shape[:dim], 0, *shape[dim + 1 :]) != empty):
            raise RuntimeError(
                f"{name}: the shapes {list(model)} and {list(shape)} "
                f"may differ only in dimension {dim}"
            )
    return [t.reshape(empty) if t._buffer.shape == (0,) else t for t in tensors], dim


def _join(name: str, tensors: Sequence[Tensor], dim: int, out: Tensor | None) -> Tensor:
    parts, dim = _aligned(name, tensors, as_int(name, dim))
    dtype = reduce(promote_types, [part.dtype for part in parts])
    if isinstance(out, Tensor) and can_cast(dtype, out.dtype):
        dtype = out.dtype  # directly, so that nothing is rounded on the way
    result = _cat([converted(part, dtype) for part in parts], dim)
    formats = {strides.suggested_format(t._buffer.shape, t._stride()) for t in tensors}
    if len(formats) == 1:
        result._promise(strides.for_format(name, result._buffer.shape, formats.pop()))
    return result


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
    result = _join("stack", parts, dim, out).view(*shape[:dim], len(tensors), *shape[dim:])
    return write_out("stack", result, out)


def _dim_and_length(name: str, input: Tensor, dim: int) -> tuple[int, int]:
    if not input.ndim:
        raise RuntimeError(f"{name}: a 0-d tensor has no dimension to cut")
    dim = wrap_dim(name, dim, input.ndim)
    return dim, input._buffer.shape[dim]


@op(FUNCTION, METHOD)
def split_with_sizes(input: Tensor, split_sizes: Ints, dim: int = 0) -> tuple[Tensor, ...]:
    """Views of consecutive pieces with these sizes, which must fill the dimension."""
    dim, length = _dim_and_length("split", input, dim)
    if min(split_sizes, default=0) < 0 or sum(split_sizes) != length:
        raise RuntimeError(f"split: the sizes {list(split_sizes)} do not divide up {length}")
    return siblings(_pieces(input, split_sizes, dim))


@op(FUNCTION)
def split(
    tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes.

    >>> torch.arange(5).split(2)
    (tensor([0, 1]), tensor([2, 3]), tensor([4]))
    """
    if isinstance(split_size_or_sections, tuple | list):
        return split_with_sizes(tensor, as_ints("split", split_size_or_sections), dim)
    size = as_int("split", split_size_or_sections)
    _, length = _dim_and_length("split", tensor, dim)
    if size < 0 or (length and not size):
        raise RuntimeError(f"split: pieces of size {size} cannot make up {length}")
    sizes = [min(size, length - start) for start in range(0, length, size or 1)]
    return split_with_sizes(tensor, tuple(sizes) or (0,), dim)


@op(METHOD, name="split")
def split_method(
    input: Tensor, split_size: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes."""
    return split(input, split_size, dim)


@op(FUNCTION, METHOD)
def chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """Views of at most `chunks` equally long pieces, of which the last may be shorter."""
    chunks = as_int("chunk", chunks)
    if chunks <= 0:
        raise RuntimeError(f"chunk: expected a positive number of chunks, but got {chunks}")
    _, length = _dim_and_length("chunk", input, dim)
    return split(input, -(-length // chunks) if length else [0] * chunks, dim)
