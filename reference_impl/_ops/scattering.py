"""Writing, adding or reducing elements into the positions that an index tensor gives."""

from __future__ import annotations

import math

from reference_impl._core import dtypes, strides
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.promotion import as_number
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors import writes
from reference_impl._executors.forms import FUNCTION, INPLACE, METHOD, OUT, op
from reference_impl._executors.writes import InPlace, Out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.gathering import (
    check_covers,
    checked_dim,
    fill_at,
    require_dtype_of,
    scatter_into,
)
from reference_impl._ops.settings import as_element

_LEGACY_REDUCTIONS = {None: "replace", "add": "sum", "multiply": "prod"}
_REDUCTIONS = {name: name for name in ("sum", "prod", "mean", "amax", "amin")}
_REDUCTIONS |= {"max": "amax", "min": "amin"}


def apart_from(name: str, target: Tensor, operand: Tensor) -> Tensor:
    """The operand, safe from writes to `target`. As in torch, a certain overlap is refused."""
    if not (operand._buffer.size and writes.overlaps(target, operand)):
        return operand
    if target is operand or all(strides.is_dense(t.shape, t._stride()) for t in (target, operand)):
        raise RuntimeError(f"{name}: an input overlaps the tensor that is written to; clone it")
    return operand.clone()


def scattered(
    name: str, input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, out: Out
) -> Tensor:
    """`scatter_into` a copy, or for an in-place form the input itself."""
    if isinstance(out, InPlace):
        writes.begin_write(name, input, src.requires_grad)
        index, src = apart_from(name, input, index), apart_from(name, input, src)
        return scatter_into(input, dim, index, src, reduce)
    result = scatter_into(input.clone(memory_format=contiguous_format), dim, index, src, reduce)
    return writes.write_out(name, result, out)


def _used_part(name: str, input: Tensor, index: Tensor, src: Tensor) -> Tensor:
    """The corner of `src` that has the index's shape."""
    require_dtype_of(name, input, src)
    shape = index._buffer.shape
    if src._buffer.shape == shape:
        return src
    if 0 in shape:
        return src.flatten()[:0].view(shape)
    check_covers(name, src._buffer.shape, index)
    return (src[tuple(map(slice, shape or (1,)))] if src.ndim else src).reshape(shape)


@op(FUNCTION, OUT, METHOD, INPLACE)
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Operand | None = None,
    *,
    value: Number | None = None,
    reduce: str | None = None,
    out: Out = None,
) -> Tensor:
    """The input, with elements of `src`, or a number, at the index's positions along `dim`.

    With `reduce`, they "add" to or "multiply" what is there.

    >>> torch.zeros(3).scatter(0, torch.tensor([2, 0]), torch.tensor([5.0, 7.0]))
    tensor([7., 0., 5.])
    """
    if (src is None) is (value is None):
        raise TypeError("scatter: expected either src or value")
    if reduce not in _LEGACY_REDUCTIONS:
        raise RuntimeError(f"scatter: reduce must be 'add' or 'multiply', not {reduce!r}")
    dim = checked_dim("scatter", input, dim, index)
    if isinstance(src, Tensor):
        src = _used_part("scatter", input, index, src)
    else:
        number = as_number("scatter", value if src is None else src)
        element = as_element("scatter", number if index.numel() else 0, input.dtype)
        src = input.new_full((), element).expand(index._buffer.shape)
    if reduce != "multiply":
        return scattered("scatter", input, dim, index, src, _LEGACY_REDUCTIONS[reduce], out)
    if isinstance(out, InPlace):
        return input.scatter_reduce_(dim, index, src, "prod")
    return writes.write_out("scatter", reduced_at(input, dim, index, src, "prod", True), out)


@op(FUNCTION, OUT, METHOD, INPLACE)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Out = None) -> Tensor:
    """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
    dim = checked_dim("scatter_add", input, dim, index)
    src = _used_part("scatter_add", input, index, src)
    return scattered("scatter_add", input, dim, index, src, "sum", out)


def _counts(start: Tensor, dim: int, index: Tensor, marks: Tensor) -> Tensor:
    """`start` as integers, plus how many marked entries of the index lead to each place."""
    marks = marks.int().expand(index._buffer.shape)
    return scatter_into(start.to(dtypes.int32, copy=True), dim, index, marks, "sum")


_PRODUCT = Derivative("scatter_reduce", {})


@_PRODUCT.gradient("input")
def _input_of_product(grad: Tensor, input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return grad * _product(input.new_ones(input.shape), dim, index, src).conj()


@_PRODUCT.gradient("src")
def _factor_of_product(grad: Tensor, input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """The product of the others: of those that are not zero, times the zeros' own."""
    is_zero = src == 0
    divisors = src.masked_fill(is_zero, 1)
    rest = _product(input, dim, index, divisors).gather(dim, index) / divisors
    zeros = _counts(input.new_zeros(input.shape, dtype=dtypes.bool), dim, index, is_zero)
    other_zeros = zeros.gather(dim, index) - is_zero.int()
    # Where one other factor is zero, it stays in as a sum of zeros, for the second gradient.
    only_zeros = src.masked_fill(~is_zero, 0)
    total = scatter_into(input.new_zeros(input.shape), dim, index, only_zeros, "sum")
    factor = (total.gather(dim, index) - only_zeros).where(other_zeros == 1, other_zeros == 0)
    return grad.gather(dim, index) * (rest * factor).conj()


def _combined(start: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str) -> Tensor:
    """A reduction's values, without a history."""
    return scattered("scatter_reduce", start.detach(), dim, index, src.detach(), reduce, None)


def _product(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    result = _combined(input, dim, index, src, "prod")
    if MODE.recording:
        _PRODUCT.record(result, {"input": input, "dim": dim, "index": index, "src": src})
    return result


_EXTREME = Derivative("scatter_reduce", {})


@_EXTREME.gradient("start", "src")
def _shared_among_ties(
    grad: Tensor, input: Tensor, dim: int, index: Tensor, src: Tensor, result: Tensor
) -> tuple[Tensor, Tensor]:
    """As in torch, an element of the input takes its share of a tie even if it was left out."""
    input_wins, src_wins = input == result, src == result.gather(dim, index)
    share = grad / _counts(input_wins, dim, index, src_wins)
    return input_wins * share, src_wins * share.gather(dim, index)


def _neutral(reduce: str, dtype: DType) -> Number:
    if reduce not in ("amax", "amin"):
        return int(reduce == "prod")
    if dtype is dtypes.bool:
        return reduce == "amin"
    if dtype._kind >= Kind.FLOAT:
        return math.inf if reduce == "amin" else -math.inf
    return dtypes.iinfo(dtype).max if reduce == "amin" else dtypes.iinfo(dtype).min


def _mean(start: Tensor, dim: int, index: Tensor, src: Tensor, include_self: bool) -> Tensor:
    total = scattered("scatter_reduce", start, dim, index, src, "sum", None)
    own = start.new_full(start.shape, include_self, dtype=dtypes.bool)
    count = _counts(own, dim, index, own.new_ones(())).clamp_min(1)
    return total // count if start.dtype._kind is Kind.INTEGER else total / count


def reduced_at(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, include_self: bool
) -> Tensor:
    """`scatter_reduce`, for a checked index that has the shape of `src`."""
    is_extreme, dtype = reduce in ("amax", "amin"), input.dtype
    is_undefined = dtype.is_complex if is_extreme else reduce == "mean" and dtype is dtypes.bool
    if is_undefined and index.numel():
        raise NotImplementedError(f"the reduction {reduce!r} is not defined for {dtype}")
    start = input
    if not include_self:
        start = fill_at(input.clone(), dim, index, input.new_full((), _neutral(reduce, dtype)))
    if reduce == "sum":
        return scattered("scatter_reduce", start, dim, index, src, "sum", None)
    wide = dtypes.widened(dtype)
    if reduce == "mean":
        return _mean(start.to(wide), dim, index, src.to(wide), include_self).to(dtype)
    if reduce == "prod":
        return _product(start.to(wide), dim, index, src.to(wide)).to(dtype)
    result = _combined(start, dim, index, src, reduce)
    if MODE.recording:
        arguments = {"start": start, "input": input, "dim": dim, "index": index, "src": src}
        _EXTREME.record(result, arguments)
    return result


@op(FUNCTION, OUT, METHOD, INPLACE)
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """The "sum", "prod", "mean", "amax" or "amin" of all that `scatter` would write to each place.

    The input's own element counts if `include_self`, and stays where nothing is written.

    >>> torch.zeros(3).scatter_reduce(0, torch.tensor([0, 0]), torch.tensor([3.0, 6.0]), "mean")
    tensor([3., 0., 0.])
    """
    if reduce not in _REDUCTIONS:
        raise RuntimeError(f"scatter_reduce: {reduce!r} is none of {list(_REDUCTIONS)}")
    dim = checked_dim("scatter_reduce", input, dim, index)
    src = _used_part("scatter_reduce", input, index, src)
    return reduced_at(input, dim, index, src, _REDUCTIONS[reduce], include_self)
