"""Putting elements in order along a dimension. NaN counts as larger than every number."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core import strides
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.modes import MODE
from reference_impl._ops.scans import along, shaped_like
from reference_impl.backends.kernels import Array

_POSITION_BITS = 32


def _as_integers(xp: Any, array: Array) -> Array:
    """Integers that compare as the elements do, with all NaNs equal, and both zeros too."""
    if array.dtype.kind != "f":
        return array.astype(xp.int32) if array.itemsize < 4 else array
    bits = xp.where(array == array, array + 0, xp.nan).view(f"i{array.itemsize}")
    # The bits of a negative number grow with its magnitude, so they are turned over.
    return bits ^ ((bits >> 8 * array.itemsize - 1) & xp.iinfo(bits.dtype).max)


def stable_order(xp: Any, rows: Array, descending: bool = False) -> Array:
    """The positions that sort the last dimension, and leave equal elements in their order."""
    keys = _as_integers(xp, rows)
    keys = ~keys if descending else keys
    if keys.dtype != xp.int32 or rows.shape[-1] >> _POSITION_BITS:
        return xp.argsort(keys, kind="stable")
    # With its position in the low bits no key equals another, so the quickest sort will do.
    packed = keys.astype(xp.int64, order="C")
    packed <<= _POSITION_BITS
    packed |= xp.arange(rows.shape[-1])
    packed.sort()
    packed &= (1 << _POSITION_BITS) - 1
    return packed


@primitive(widen=True)
def _order(xp: Any, input: Array, dim: int, descending: bool) -> Array:
    return stable_order(xp, input.swapaxes(dim, -1), descending).swapaxes(dim, -1)


def ordered_lines(name: str, input: Tensor, dim: int) -> tuple[Tensor, int]:
    """Like `along`, for ops that compare elements."""
    if input.dtype.is_complex:
        raise RuntimeError(f"{name} is not defined for {input.dtype}, which has no order")
    return along(name, input, dim)


def _laid_out_like(input: Tensor, result: Tensor) -> Tensor:
    if input._strides is not None and input.ndim:
        result._promise(strides.preserving(input._buffer.shape, input._strides))
    return shaped_like(input, result)


@op(FUNCTION, OUT, METHOD)
def sort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool | None = False
) -> Any:
    """The values in order along a dimension, and where each came from. It is always stable.

    >>> torch.tensor([2.0, float("nan"), 1.0, 2.0]).sort(descending=True)
    torch.return_types.sort(
    values=tensor([nan, 2., 2., 1.]),
    indices=tensor([1, 0, 3, 2]))
    """
    lines, dim = ordered_lines("sort", input, dim)
    indices = _laid_out_like(input, _order(lines, dim, descending))
    return return_types.sort(_laid_out_like(input, lines.gather(dim, indices)), indices)


@op(FUNCTION, OUT, METHOD)
def argsort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False
) -> Tensor:
    """The positions that put the values in order along a dimension. It is always stable."""
    return _laid_out_like(input, _order(*ordered_lines("argsort", input, dim), descending))


@primitive(widen=True)
def _sorted_values(xp: Any, input: Array, dim: int) -> Array:
    rows = input.swapaxes(dim, -1).copy()
    rows.sort()
    return rows.swapaxes(dim, -1)


def sorted_values(input: Tensor, dim: int) -> Tensor:
    """The values of `sort`, which take a fraction of the time if no gradient needs the indices."""
    if input.requires_grad and MODE.recording:
        return input.gather(dim, _order(input, dim, False))
    return _sorted_values(input, dim)


@op(FUNCTION, OUT, METHOD)
def msort(input: Tensor) -> Tensor:
    """The values in ascending order along the first dimension."""
    return _laid_out_like(input, sorted_values(*ordered_lines("msort", input, 0)))


@primitive(widen=True)
def _top_positions(xp: Any, input: Array, k: int, dim: int, largest: bool) -> Array:
    rows = input.swapaxes(dim, -1)
    length = rows.shape[-1]
    if not k or 2 * k >= length:
        return stable_order(xp, rows, largest)[..., :k].swapaxes(dim, -1)
    parted = xp.argpartition(rows, length - k if largest else k - 1)
    chosen = xp.sort(parted[..., length - k :] if largest else parted[..., :k])
    order = stable_order(xp, xp.take_along_axis(rows, chosen, -1), largest)
    return xp.take_along_axis(chosen, order, -1).swapaxes(dim, -1)


@op(FUNCTION, OUT, METHOD)
def topk(input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True) -> Any:
    """The `k` largest or smallest values along a dimension, always in order, and their positions.

    >>> torch.tensor([1, 9, 4, 7]).topk(2).indices
    tensor([1, 3])
    """
    lines, dim = ordered_lines("topk", input, dim)
    k, length = as_int("topk", k), lines._buffer.shape[dim]
    if not 0 <= k <= length:
        raise RuntimeError(f"topk: k={k} is not between 0 and the dimension's size, {length}")
    indices = _top_positions(lines, k if input.ndim else 1, dim, largest)
    values = lines.gather(dim, indices)
    return return_types.topk(shaped_like(input, values), shaped_like(input, indices))
