"""Cutting a tensor into views along a dimension."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.shapes import Ints, Shape, as_int, as_int_or_ints, as_ints, wrap_dim
from reference_impl._core.strides import Geometry
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, op
from reference_impl._executors.view import sibling_views
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.joining import cat, stack
from reference_impl._ops.slicing import WHOLE, cut_along, existing_dim, picked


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


_UNSAFE_SPLIT = Derivative("unsafe_split", {"input": lambda grads, dim: cat(grads, dim)})


def _untied(input: Tensor, pieces: Sequence[Tensor], dim: int) -> tuple[Tensor, ...]:
    """The pieces' memory in tensors that autograd does not know to be views."""
    aliases = tuple([piece._alias() for piece in pieces])
    if MODE.recording and input.requires_grad:
        _UNSAFE_SPLIT.record(aliases, {"input": input, "dim": dim})
    return aliases


@op(FUNCTION, METHOD)
def unsafe_split(input: Tensor, split_size: int, dim: int = 0) -> tuple[Tensor, ...]:
    """Like `split`, but a write to a piece is allowed, and never reaches the input's history."""
    return _untied(input, split(input, as_int("unsafe_split", split_size), dim), dim)


@op(FUNCTION, METHOD)
def unsafe_split_with_sizes(input: Tensor, split_sizes: Ints, dim: int = 0) -> tuple[Tensor, ...]:
    """`split_with_sizes`, with pieces like those of `unsafe_split`."""
    return _untied(input, split_with_sizes(input, split_sizes, dim), dim)


@op(FUNCTION, METHOD)
def unsafe_chunk(input: Tensor, chunks: int, dim: int = 0) -> tuple[Tensor, ...]:
    """`chunk`, with pieces like those of `unsafe_split`."""
    return _untied(input, chunk(input, chunks, dim), dim)


def _cuts(name: str, *spellings: Any) -> int | Ints:
    """A number of sections or the positions between them, given under exactly one of its names."""
    given = [spelling for spelling in spellings if spelling is not None]
    if len(given) != 1:
        raise TypeError(f"{name}: expected either a number of sections or a list of indices")
    (cuts,) = given
    if isinstance(cuts, Tensor):
        if cuts.dtype is not dtypes.int64 or cuts.ndim > 1:
            raise RuntimeError(
                f"{name}: expected int64 in 0 or 1 dimensions, not {cuts._describe()}"
            )
        cuts = cuts.tolist()
    return as_int_or_ints(name, cuts)


def _between(name: str, input: Tensor, cuts: int | Ints, dim: int) -> tuple[Tensor, ...]:
    dim, length = _dim_and_length(name, input._buffer.shape, dim)
    if isinstance(cuts, int):
        if cuts <= 0:
            raise RuntimeError(f"{name}: expected a positive number of sections, but got {cuts}")
        size, longer = divmod(length, cuts)
        cuts = tuple([count * size + min(count, longer) for count in range(1, cuts)])
    return tuple([cut_along(input, dim, (*bounds, 1)) for bounds in pairwise((0, *cuts, length))])


@op(FUNCTION, METHOD)
def tensor_split(
    input: Tensor,
    sections: int | Sequence[int] | Tensor | None = None,
    dim: int = 0,
    *,
    indices: Sequence[int] | None = None,
    tensor_indices_or_sections: Tensor | None = None,
) -> tuple[Tensor, ...]:
    """Views of exactly so many pieces, the longer ones first; or of the slices between indices.

    >>> torch.arange(4).tensor_split(3)
    (tensor([0, 1]), tensor([2]), tensor([3]))
    """
    cuts = _cuts("tensor_split", sections, indices, tensor_indices_or_sections)
    return _between("tensor_split", input, cuts, dim)


def _split_evenly(
    name: str, input: Tensor, dim: int, spread: tuple[Any, ...], indices: Any, lowest_rank: int
) -> tuple[Tensor, ...]:
    cuts = _cuts(name, as_ints(name, spread) if len(spread) > 1 else spread[0], indices)
    if input.ndim < lowest_rank:
        raise RuntimeError(f"{name}: expected at least {lowest_rank} dimensions, not {input.ndim}")
    length = input._buffer.shape[dim]
    if isinstance(cuts, int) and cuts and length % cuts:
        raise RuntimeError(f"{name}: {length} does not divide into {cuts} equal sections")
    return _between(name, input, cuts, dim)


@op(FUNCTION, METHOD)
def hsplit(
    input: Tensor, sections: Any = None, *more: int, indices: Sequence[int] | None = None
) -> tuple[Tensor, ...]:
    """`tensor_split` between columns, or along a vector. Sections must come out equal."""
    return _split_evenly("hsplit", input, int(input.ndim > 1), (sections, *more), indices, 1)


@op(FUNCTION, METHOD)
def vsplit(
    input: Tensor, sections: Any = None, *more: int, indices: Sequence[int] | None = None
) -> tuple[Tensor, ...]:
    """`tensor_split` between rows. Sections must come out equal."""
    return _split_evenly("vsplit", input, 0, (sections, *more), indices, 2)


@op(FUNCTION, METHOD)
def dsplit(
    input: Tensor, sections: Any = None, *more: int, indices: Sequence[int] | None = None
) -> tuple[Tensor, ...]:
    """`tensor_split` along the third dimension. Sections must come out equal."""
    return _split_evenly("dsplit", input, 2, (sections, *more), indices, 3)
