"""Running results along a dimension: each position reduces all elements up to its own."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import wrap_dim
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import update, write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.joining import cat
from reference_impl._ops.reductions import accumulated, widened
from reference_impl.backends.kernels import Array


def along(name: str, input: Tensor, dim: int) -> tuple[Tensor, int]:
    """The input as a vector if it is 0-d, and `dim` counted from the front."""
    ndim = input._buffer.ndim
    return input if ndim else input.unsqueeze(0), wrap_dim(name, dim, ndim)


def shaped_like(input: Tensor, result: Tensor) -> Tensor:
    """Undo `along` for a result, which is 0-d if the input was."""
    return result if input._buffer.ndim else result.squeeze(0).clone()


def running(combine: Callable[[Array, Array], Array], array: Array, dim: int) -> Array:
    """The scan for any associative `combine(earlier, later)`, in about two passes.

    The scan of neighbouring pairs gives every second result, and one more step gives the others.
    """
    length = array.shape[dim]
    if length < 2:
        return array.copy()

    def every_second(start: int, stop: int | None = None) -> tuple[slice, ...]:
        return (*[slice(None)] * dim, slice(start, stop, 2))

    result = array.copy("K")
    pairs = combine(array[every_second(0, length - 1)], array[every_second(1)])
    result[every_second(1)] = running(combine, pairs, dim)
    result[every_second(2)] = combine(result[every_second(1, length - 1)], array[every_second(2)])
    return result


def latest(xp: Any, flags: Array, dim: int) -> Array:
    """For each position, the last one up to it along `dim` whose flag is set, or else 0."""
    length = flags.shape[dim]
    places = xp.arange(length, dtype=xp.min_scalar_type(length))  # narrow ones are quicker
    places = places.reshape(length, *[1] * (flags.ndim - dim - 1))
    return running(xp.maximum, places * flags, dim)


def _double(xp: Any, input: Array) -> Any:
    """The dtype for a running result, whose roundings add up."""
    return xp.promote_types(input.dtype, xp.float64) if input.dtype.kind in "fc" else input.dtype


@primitive(
    widen=True,
    fused=lambda kernels, *call: kernels.queued.scan("sum", *call),
    input=lambda grad, dim, backwards: _cumsum(grad, dim, not backwards),
)
def _cumsum(xp: Any, input: Array, dim: int, backwards: bool) -> Array:
    sums = xp.cumsum(xp.flip(input, dim) if backwards else input, dim, _double(xp, input))
    return (xp.flip(sums, dim) if backwards else sums).astype(input.dtype, copy=backwards)


def _discounted_sums(terms: Tensor, factors: Tensor) -> Tensor:
    """`sums[i] = terms[i] + factors[i + 1] * sums[i + 1]`, along the first dimension.

    Each round doubles the number of terms that a sum covers.
    """
    links, reach = factors[1:], 1
    while reach < len(terms):
        terms = cat([terms[:-reach] + links * terms[reach:], terms[-reach:]])
        links = links[:-reach] * links[reach:]
        reach *= 2
    return terms


def _slopes_with_zeros(grad: Tensor, input: Tensor, result: Tensor, dim: int) -> Tensor:
    """A first gradient only. A zero silences all later factors, even infinite ones."""
    zeros = (input == 0).cumsum(dim)
    is_first = (zeros == 1) & (input == 0)
    before = _cumsum((grad * result).where(zeros == 0, 0), dim, True) / input
    without_it = grad * _cumprod(input.masked_fill(is_first, 1), dim)
    at_first = without_it.where(zeros == 1, 0).sum(dim, keepdim=True)
    return before.where(zeros == 0, at_first.where(is_first, 0))


def _cumprod_grad(grad: Tensor, input: Tensor, result: Tensor, dim: int) -> Tensor:
    """Each factor's slope is the product of the others, which a division gives unless it is 0."""
    if input.shape[dim] < 2:
        return grad
    grad, input, result = widened(grad), widened(input).conj(), widened(result).conj()
    if not (input == 0).any():
        return _cumsum(grad * result, dim, True) / input
    if not MODE.recording:
        return _slopes_with_zeros(grad, input, result, dim)
    grad, input, result = (part.movedim(dim, 0) for part in (grad, input, result))
    sums = _discounted_sums(grad, input)
    return cat([sums[:1], sums[1:] * result[:-1]]).movedim(0, dim)


_CUMPROD = Derivative("cumprod", {"input": _cumprod_grad})


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.scan("prod", *call, False))
def _cumprod(xp: Any, input: Array, dim: int) -> Array:
    return xp.cumprod(input, dim, _double(xp, input)).astype(input.dtype, copy=False)


def _terms(
    name: str, input: Tensor, dim: int, dtype: DType | None, out: Tensor | None
) -> tuple[Tensor, int]:
    terms, dim = along(name, accumulated(name, input, dtype, out), dim)
    if terms.dtype is dtypes.bool and input.ndim and input.numel():
        raise NotImplementedError(f"{name} is not defined for {terms.dtype}")
    return terms, dim


@op(FUNCTION, OUT, METHOD)
def cumsum(
    input: Tensor, dim: int, *, dtype: DType | None = None, out: Tensor | None = None
) -> Tensor:
    """The running sums along a dimension. Integers add up as int64.

    >>> torch.tensor([1, 2, 3]).cumsum(0)
    tensor([1, 3, 6])
    """
    sums = _cumsum(*_terms("cumsum", input, dim, dtype, out), False)
    return write_out("cumsum", shaped_like(input, sums), out)


@op(FUNCTION, OUT, METHOD)
def cumprod(
    input: Tensor, dim: int, *, dtype: DType | None = None, out: Tensor | None = None
) -> Tensor:
    """The running products along a dimension. Integers multiply as int64."""
    factors, dim = _terms("cumprod", input, dim, dtype, out)
    products = _cumprod(factors, dim)
    if MODE.recording and input.requires_grad:  # The slopes skip a narrower dtype's rounding.
        _CUMPROD.record(products, {"input": along("cumprod", input, dim)[0], "dim": dim})
    return write_out("cumprod", shaped_like(input, products), out)


def _in_place(scan: Callable[..., Tensor], input: Tensor, dim: int, dtype: DType | None) -> Tensor:
    if dtype is not None and dtype is not input.dtype:
        raise RuntimeError(f"{scan.__name__}_: dtype={dtype} is not the tensor's {input.dtype}")
    return update(scan, input, dim, dtype=input.dtype)


@op(METHOD)
def cumsum_(input: Tensor, dim: int, *, dtype: DType | None = None) -> Tensor:
    """Overwrite the tensor with its running sums, in its own dtype."""
    return _in_place(cumsum, input, dim, dtype)


@op(METHOD)
def cumprod_(input: Tensor, dim: int, *, dtype: DType | None = None) -> Tensor:
    """Overwrite the tensor with its running products, in its own dtype."""
    return _in_place(cumprod, input, dim, dtype)


@primitive(widen=True, fused=lambda kernels, *call: kernels.queued.record_holders(*call))
def _record_holders(xp: Any, input: Array, dim: int, which: str) -> Array:
    records = running(xp.maximum if which == "max" else xp.minimum, input, dim)
    return latest(xp, (input == records) | (input != input), dim).astype(xp.int64)


def _records(name: str, which: str, input: Tensor, dim: int) -> Any:
    lines, dim = along(name, input, dim)
    if input.dtype.is_complex and input.ndim and input.numel():
        raise NotImplementedError(f"{name} is not defined for {input.dtype}, which has no order")
    indices = _record_holders(lines, dim, which)
    values = lines.gather(dim, indices)
    return getattr(return_types, name)(shaped_like(input, values), shaped_like(input, indices))


@op(FUNCTION, OUT, METHOD)
def cummax(input: Tensor, dim: int) -> Any:
    """The largest value so far, and where it last occurred. NaN beats every number.

    >>> torch.tensor([1, 3, 2, 3]).cummax(0).indices
    tensor([0, 1, 1, 3])
    """
    return _records("cummax", "max", input, dim)


@op(FUNCTION, OUT, METHOD)
def cummin(input: Tensor, dim: int) -> Any:
    """The smallest value so far, and where it last occurred. NaN beats every number."""
    return _records("cummin", "min", input, dim)


def _log_of_sum(xp: Any, first: Array, second: Array) -> Array:
    """`log(exp(first) + exp(second))`, from functions that take complex numbers and vectorize."""
    if first.dtype.kind == "c":
        leads = second.real >= first.real
        high, low = xp.where(leads, second, first), xp.where(leads, first, second)
        gap = xp.where(low.real == -math.inf, -math.inf, low - high)
    else:
        high = xp.maximum(first, second)
        gap = xp.fmin(xp.minimum(first, second) - high, 0)  # equal infinities are 0 apart
    return high + xp.log1p(xp.exp(gap))


def _logcumsumexp_grad(grad: Tensor, input: Tensor, result: Tensor, dim: int) -> Tensor:
    """The sum of `grad * exp(input - result)` from each position on, taken in logarithms."""
    grad, input, result = widened(grad), widened(input).conj(), widened(result).conj()

    def from_logs(logs: Tensor) -> Tensor:
        return (_logcumsumexp((logs - result).flip(dim), dim).flip(dim) + input).exp()

    if grad.dtype.is_complex:
        return from_logs(grad.log())
    logs, lowest = grad.abs().log(), dtypes.finfo(grad.dtype).min
    return from_logs(logs.where(grad > 0, lowest)) - from_logs(logs.where(grad < 0, lowest))


def _missing_turns(xp: Any, terms: Array, logs: Array) -> Array:
    """The whole turns by which complex running logarithms differ from ones taken step by step.

    Each step goes on from the angle of the total so far, or of the new term if that is larger.
    """
    turns, restarts = xp.zeros(logs.shape), xp.ones(logs.shape, bool)
    gaps = _log_of_sum(xp, logs[:-1], terms[1:]).imag - logs[1:].imag
    turns[1:] = xp.where(xp.isfinite(gaps), xp.rint(gaps / math.tau), 0)
    restarts[1:] = terms[1:].real >= logs[:-1].real
    totals = turns.cumsum(0)
    return totals - xp.take_along_axis(totals - turns, latest(xp, restarts, 0).astype(int), 0)


@primitive(widen=True, input=_logcumsumexp_grad)
def _logcumsumexp(xp: Any, input: Array, dim: int) -> Array:
    logs = running(partial(_log_of_sum, xp), input.astype(_double(xp, input), copy=False), dim)
    if input.dtype.kind == "c":
        turns = _missing_turns(xp, input.swapaxes(0, dim), logs.swapaxes(0, dim))
        logs += turns.swapaxes(0, dim) * (1j * math.tau)
    return logs.astype(input.dtype, copy=False)


@op(FUNCTION, OUT, METHOD)
def logcumsumexp(input: Tensor, dim: int) -> Tensor:
    """The logarithm of the running sum of the exponentials, none of which overflows on the way."""
    dim = wrap_dim("logcumsumexp", dim, input.ndim)
    if not (input.ndim and input.numel()):
        return input.clone()
    if not input.dtype._differentiable:
        raise NotImplementedError(f"logcumsumexp is not defined for {input.dtype}")
    return _logcumsumexp(input, dim)
