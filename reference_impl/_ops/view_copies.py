"""Views without the sharing: `*_copy` reads one into new memory, `*_scatter` writes to a copy's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from reference_impl._core import strides
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.shapes import Dims, Ints, as_int, as_ints
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.aliasing import view_as_complex, view_as_real
from reference_impl._ops.creation import empty_like
from reference_impl._ops.slicing import bounds_of, cut_along, existing_dim


def _copy(view: Tensor) -> Tensor:
    return view.clone(memory_format=contiguous_format)


def _copies(name: str, views: Sequence[Tensor], out: Any) -> Any:
    """With `out`, torch returns nothing for a list of results."""
    copies = write_out(name, tuple(map(_copy, views)), out)
    return copies if out is None else None


def _slice(name: str, input: Tensor, dim: int, start: Any, end: Any, step: int) -> Tensor:
    dim = existing_dim(name, input, dim)
    if as_int(name, step) <= 0:
        raise RuntimeError(f"{name}: the step must be positive, but is {step}")
    return cut_along(input, dim, bounds_of(slice(start, end, step)))


@op(FUNCTION, OUT)
def alias_copy(input: Tensor) -> Tensor:
    """A contiguous copy."""
    return _copy(input)


@op(FUNCTION, OUT)
def detach_copy(input: Tensor) -> Tensor:
    """A contiguous copy of what `detach` gives."""
    return _copy(input.detach())


@op(FUNCTION, OUT)
def as_strided_copy(
    input: Tensor, size: Ints, stride: Ints, storage_offset: int | None = None
) -> Tensor:
    """A contiguous copy of what `as_strided` shows."""
    return _copy(input.as_strided(size, stride, storage_offset))


@op(FUNCTION, OUT)
def diagonal_copy(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A contiguous copy of what `diagonal` shows."""
    return _copy(input.diagonal(offset, dim1, dim2))


@op(FUNCTION, OUT)
def expand_copy(input: Tensor, size: Ints, *, implicit: bool = False) -> Tensor:
    """A contiguous copy of what `expand` shows."""
    return _copy(input.expand(size))


@op(FUNCTION, OUT, METHOD)
def narrow_copy(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """A contiguous copy of what `narrow` shows."""
    return _copy(input.narrow(dim, as_int("narrow_copy", start), length))


@op(FUNCTION, OUT)
def permute_copy(input: Tensor, dims: Ints) -> Tensor:
    """A contiguous copy of what `permute` shows."""
    return _copy(input.permute(dims))


@op(FUNCTION, OUT)
def select_copy(input: Tensor, dim: int, index: int) -> Tensor:
    """A contiguous copy of what `select` shows."""
    return _copy(input.select(dim, index))


@op(FUNCTION, OUT)
def slice_copy(
    input: Tensor, dim: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    """A contiguous copy of the slice `start:end:step` along a dimension."""
    return _copy(_slice("slice_copy", input, dim, start, end, step))


@op(FUNCTION, OUT)
def split_copy(input: Tensor, split_size: int, dim: int = 0, *, out: Any = None) -> Any:
    """Contiguous copies of what `split` shows. `out` gets them as by `copy_`, with no resizing."""
    views = input.split(as_int("split_copy", split_size), dim)
    if out is None:
        return tuple(map(_copy, views))
    if len(out) != len(views):
        raise RuntimeError(f"split_copy: out has {len(out)} tensors for {len(views)} pieces")
    for target, view in zip(out, views, strict=True):
        write_out("split_copy", view.expand_as(target).to(target), target)
    return None


@op(FUNCTION, OUT)
def split_with_sizes_copy(
    input: Tensor, split_sizes: Ints, dim: int = 0, *, out: Any = None
) -> Any:
    """Contiguous copies of what `split_with_sizes` shows."""
    return _copies("split_with_sizes_copy", input.split_with_sizes(split_sizes, dim), out)


@op(FUNCTION, OUT)
def unbind_copy(input: Tensor, dim: int = 0, *, out: Any = None) -> Any:
    """Contiguous copies of what `unbind` shows."""
    return _copies("unbind_copy", input.unbind(dim), out)


@op(FUNCTION, OUT)
def squeeze_copy(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A contiguous copy of what `squeeze` shows."""
    return _copy(input.squeeze(dim=dim))


@op(FUNCTION, OUT)
def unsqueeze_copy(input: Tensor, dim: int) -> Tensor:
    """A contiguous copy of what `unsqueeze` shows."""
    return _copy(input.unsqueeze(dim))


@op(FUNCTION, OUT)
def t_copy(input: Tensor) -> Tensor:
    """A contiguous copy of what `t` shows."""
    return _copy(input.t())


@op(FUNCTION, OUT)
def transpose_copy(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """A contiguous copy of what `transpose` shows."""
    return _copy(input.transpose(dim0, dim1))


@op(FUNCTION, OUT)
def unfold_copy(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """A contiguous copy of what `Tensor.unfold` shows."""
    return _copy(input.unfold(dimension, size, step))


@op(FUNCTION, OUT)
def view_copy(input: Tensor, size: Any = None, *, dtype: DType | None = None) -> Tensor:
    """A contiguous copy in another shape, whatever the strides, or as another dtype's bytes."""
    if dtype is not None or isinstance(size, DType):
        return _copy(input.view(dtype or size))
    return _copy(input).view(as_ints("view_copy", size))


@op(FUNCTION, OUT)
def view_as_real_copy(input: Tensor) -> Tensor:
    """A contiguous copy of what `view_as_real` shows."""
    return _copy(view_as_real(input))


@op(FUNCTION, OUT)
def view_as_complex_copy(input: Tensor) -> Tensor:
    """A contiguous copy of what `view_as_complex` shows."""
    return _copy(view_as_complex(input))


def _replaced(name: str, whole: Tensor, part: Tensor, src: Tensor) -> Tensor:
    """`whole`, once `src` is in its view `part`."""
    if src._buffer.shape != part._buffer.shape:
        raise RuntimeError(f"{name}: src has the shape {list(src.shape)}, not {list(part.shape)}")
    part.copy_(src)
    return whole


@op(FUNCTION, OUT, METHOD)
def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
) -> Tensor:
    """A copy with `src` in place of the slice `start:end:step` along a dimension.

    >>> torch.zeros(4).slice_scatter(torch.ones(2), start=1, step=2)
    tensor([0., 1., 0., 1.])
    """
    whole = input.clone()
    part = _slice("slice_scatter", whole, dim, start, end, step)
    return _replaced("slice_scatter", whole, part, src)


@op(FUNCTION, METHOD)
def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    """A copy with `src` in place of what `select` shows."""
    whole = input.clone()
    return _replaced("select_scatter", whole, whole.select(dim, index), src)


@op(FUNCTION, METHOD)
def diagonal_scatter(
    input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> Tensor:
    """A copy with `src` in place of what `diagonal` shows."""
    whole = input.clone()
    return _replaced("diagonal_scatter", whole, whole.diagonal(offset, dim1, dim2), src)


def _with_storage(input: Tensor) -> Tensor:
    """A copy of the whole storage, under the input's own geometry unless that repeats elements."""
    shape, steps, offset = input._geometry()
    if strides.is_expanded(shape, steps):
        return input.clone()
    count = input._storage().nbytes // input.dtype.itemsize
    return input.as_strided((count,), (1,), 0).clone().as_strided(shape, steps, offset)


@op(FUNCTION, METHOD)
def as_strided_scatter(
    input: Tensor, src: Tensor, size: Ints, stride: Ints, storage_offset: int | None = None
) -> Tensor:
    """A copy with `src` in place of what `as_strided` shows."""
    whole = _with_storage(input)
    part = whole.as_strided(size, stride, storage_offset)
    return _replaced("as_strided_scatter", whole, part, src)


@op(FUNCTION)
def fill(input: Tensor, value: Operand) -> Tensor:
    """A tensor like the input, of one number or a 0-d tensor's value. The input's gradient is 0."""
    return (input.clone() if input.requires_grad else empty_like(input)).fill_(value)
