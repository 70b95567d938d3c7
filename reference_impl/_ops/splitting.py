"""Cutting a tensor into views along a dimension."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from reference_impl._core.shapes import Ints, Shape, as_int, as_int_or_ints, wrap_dim
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.view import sibling_views
from reference_impl._ops.joining import cat, stack
from reference_impl._ops.slicing import WHOLE, existing_dim, picked


def _dim_and_length(name: str, shape: Shape, dim: int) -> tuple[int, int]:
    if not shape:
        raise RuntimeError(f"{name}: a 0-d tensor has no dimension to cut")
    dim = wrap_dim(name, dim, len(shape))
    return dim, shape[dim]


def _even_sizes(size: int, length: int) -> Ints:
    if size < 0 or (length and not size):
        raise RuntimeError(f"split: pieces of size {size} cannot make up {length}")
    return tuple([min(size, length - start) for start in range(0, length, size or 1)]) or (0,)


@sibling_views(input=lambda grads, dim: cat(grads, dim))
def _split(input: Geometry, sizes: int | Ints, dim: int) -> Iterator[Geometry]:
    dim, length = _dim_and_length("split", input.shape, dim)
    if isinstance(sizes, int):
        sizes = _even_sizes(sizes, length)
    if min(sizes, default=0) < 0 or sum(sizes) != length:
        raise RuntimeError(f"split: the sizes {list(sizes)} do not divide up {length}")
    for start, stop in pairwise(accumulate(sizes, initial=0)):
        yield picked(input, (*[WHOLE] * dim, (start, stop, 1)))


@op(FUNCTION, METHOD)
def split_with_sizes(input: Tensor, split_sizes: Ints, dim: int = 0) -> tuple[Tensor, ...]:
    """Views of consecutive pieces with these sizes, which must fill the dimension."""
    return _split(input, split_sizes, as_int("split", dim))


@op(FUNCTION)
def split(
    tensor: Tensor, split_size_or_sections: int | Sequence[int], dim: int = 0
) -> tuple[Tensor, ...]:
    """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes.

    >>> torch.arange(5).split(2)
    (tensor([0, 1]), tensor([2, 3]), tensor([4]))
    """
    return _split(tensor, as_int_or_ints("split", split_size_or_sections), as_int("split", dim))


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
    dim, length = _dim_and_length("chunk", input._buffer.shape, dim)
    return _split(input, -(-length // chunks) if length else (0,) * chunks, dim)


@sibling_views(input=lambda grads, dim: stack(grads, dim))
def _unbind(input: Geometry, dim: int) -> Iterator[Geometry]:
    for index in range(input.shape[dim]):
        yield picked(input, (*[WHOLE] * dim, index))


@op(FUNCTION, METHOD)
def unbind(input: Tensor, dim: int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    return _unbind(input, existing_dim("unbind", input, dim))
