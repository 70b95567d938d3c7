"""Samples from distributions that have parameters. As in torch, their gradients are zero."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.arrays import cast, quietly
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType, Kind
from reference_impl._core.layouts import Layout
from reference_impl._core.random import Generator, stream_for
from reference_impl._core.shapes import as_int, as_ints, broadcast
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.creation import blank, finish
from reference_impl._ops.sampling import drawn_from, normal_, overwritten
from reference_impl._ops.settings import as_real, require_floating
from reference_impl.backends.kernels import Array

_MOST_CATEGORIES = 2**24  # torch's limit
_LARGEST_COUNT = 1e18  # Generators draw counts as int64.


def _positive(name: str, parameter: str, value: Any) -> float:
    if not (number := as_real(name, value)) > 0:
        raise RuntimeError(f"{name}: {parameter} must be positive, but is {number}")
    return number


def _fill(
    name: str,
    input: Tensor,
    generator: Generator | None,
    standard: str,
    transform: Callable[[Any, Array], Array],
) -> Tensor:
    """Overwrite a float tensor with a function of what the generator's method `standard` draws."""
    require_floating(name, input.dtype)
    draw = getattr(stream_for(name, input._backend, generator), standard)
    values = draw(input._buffer.shape, dtypes.widened(input.dtype)._numpy)
    return overwritten(input, quietly(transform, input._backend.xp, values))


@op(METHOD)
def exponential_(input: Tensor, lambd: float = 1, *, generator: Generator | None = None) -> Tensor:
    """Fill the tensor from an exponential distribution with the rate `lambd`."""
    rate = _positive("exponential_", "lambd", lambd)

    def scaled(xp: Any, waits: Array) -> Array:
        # One draw of float32 in several million is zero, and users take logarithms.
        return xp.maximum(waits, 2**-40) / rate

    return _fill("exponential_", input, generator, "standard_exponential", scaled)


@op(METHOD)
def cauchy_(
    input: Tensor, median: float = 0, sigma: float = 1, *, generator: Generator | None = None
) -> Tensor:
    """Fill the tensor from a Cauchy distribution, whose quartiles are `sigma` from the median."""
    centre, scale = as_real("cauchy_", median), _positive("cauchy_", "sigma", sigma)

    def quantile(xp: Any, share: Array) -> Array:
        return centre + scale * xp.tan(math.pi * (share - 0.5))

    return _fill("cauchy_", input, generator, "random", quantile)


@op(METHOD)
def log_normal_(
    input: Tensor, mean: float = 1, std: float = 2, *, generator: Generator | None = None
) -> Tensor:
    """Fill the tensor with values whose logarithms have this normal distribution."""
    centre, scale = as_real("log_normal_", mean), _positive("log_normal_", "std", std)
    return _fill(
        "log_normal_", input, generator, "standard_normal", lambda xp, z: xp.exp(centre + scale * z)
    )


@op(METHOD)
def geometric_(input: Tensor, p: float, *, generator: Generator | None = None) -> Tensor:
    """Fill the tensor with how many trials of probability `p` it takes to get one success."""
    if not 0 < (chance := as_real("geometric_", p)) < 1:
        raise RuntimeError(f"geometric_: p must lie strictly between 0 and 1, but is {chance}")
    if input.dtype._kind not in (Kind.INTEGER, Kind.FLOAT):
        raise NotImplementedError(f"geometric_ is not defined for {input.dtype}")
    stream = stream_for("geometric_", input._backend, generator)
    waits, xp = stream.standard_exponential(input._buffer.shape), input._backend.xp
    return overwritten(input, quietly(lambda: xp.floor(waits / -math.log1p(-chance)) + 1))


def _around(mean: Tensor | float, std: Tensor | float, generator: Generator | None) -> Tensor:
    tensors = [each for each in (mean, std) if isinstance(each, Tensor)]
    if not tensors:
        raise TypeError("normal: without a size, mean or std must be a Tensor")
    result = tensors[0].new_empty(broadcast("normal", *[each.shape for each in tensors]))
    if not isinstance(std, Tensor):
        normal_(result, 0, std, generator=generator)
    elif std.dtype.is_complex or (std.numel() and not std._array.min() >= 0):
        raise RuntimeError("normal: some elements of std are negative, NaN or complex")
    else:
        normal_(result, generator=generator).mul_(std.detach())
    result.add_(mean.detach() if isinstance(mean, Tensor) else as_real("normal", mean))
    return drawn_from(result, mean, std)


@op(FUNCTION, OUT)
def normal(
    mean: Any,
    std: Any = 1,
    size: Any = None,
    *,
    generator: Generator | None = None,
    out: Tensor | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: bool = False,
    requires_grad: bool = False,
) -> Tensor:
    """Normal samples: one for each element of the tensors `mean` and `std`, or `size` of them.

    >>> torch.normal(torch.tensor([1.0, 2.0]), 0.0)
    tensor([1., 2.])
    """
    if size is None:
        return write_out("normal", _around(mean, std, generator), out, casting=True)
    result = blank("normal", as_ints("normal", size), dtype, layout, device, out)
    return finish("normal", normal_(result, mean, std, generator=generator), requires_grad, out)


@op(FUNCTION)
def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """A Poisson count for each of these rates."""
    require_floating("poisson", input.dtype)
    xp, rates = input._backend.xp, input.detach().double()._array
    if not (rates >= 0).all():
        raise RuntimeError("poisson: some rates are negative or NaN")
    stream = stream_for("poisson", input._backend, generator)
    counts = stream.poisson(xp.minimum(rates, _LARGEST_COUNT), rates.shape)
    # Beyond that, the spread is a billionth of the rate.
    counts = xp.where(rates > _LARGEST_COUNT, rates, counts)
    return drawn_from(overwritten(input.new_empty(input.shape), counts), input)


@op(FUNCTION)
def binomial(count: Tensor, prob: Tensor, generator: Generator | None = None) -> Tensor:
    """How many of `count` trials succeed, each with the probability `prob`."""
    if not (count.dtype.is_floating_point and prob.dtype.is_floating_point):
        raise ValueError(f"binomial: expected floats, but got {count.dtype} and {prob.dtype}")
    if count.dtype is not prob.dtype:
        raise RuntimeError(f"binomial: count is {count.dtype}, but prob is {prob.dtype}")
    xp, shape = count._backend.xp, broadcast("binomial", count.shape, prob.shape)
    trials, chance = (each.detach().double()._array for each in (count, prob))
    whole = cast(xp, xp.fmin(xp.fmax(trials, 0), _LARGEST_COUNT), dtypes.int64)
    stream = stream_for("binomial", count._backend, generator)
    successes = stream.binomial(whole, xp.fmin(xp.fmax(chance, 0), 1), shape)
    successes = xp.where(xp.isnan(trials) | xp.isnan(chance), math.nan, successes)
    return drawn_from(overwritten(count.new_empty(shape), successes), count, prob)


def _relative_weights(xp: Any, weights: Array) -> Array:
    """Each row divided by its largest weight, so that no sum or ratio of them overflows."""
    largest = weights.max(axis=1, keepdims=True)
    if not ((weights.min() >= 0) & (largest.min() > 0) & xp.isfinite(largest.max())):
        raise RuntimeError(
            "multinomial: weights must be finite and not negative, and not all zero in any row"
        )
    return weights / largest


def _with_replacement(xp: Any, stream: Any, weights: Array, count: int) -> Array:
    """A lottery in which all rows' tickets are numbered in one run, so one search serves all."""
    rows, categories = weights.shape
    tickets = (weights * 2.0 ** (62 - weights.size.bit_length())).astype(xp.int64, order="C")
    ends = xp.cumsum(tickets.reshape(-1), out=tickets.reshape(-1))
    row_ends = ends[categories - 1 :: categories, None]
    owned = xp.diff(row_ends, axis=0, prepend=0)
    drawn = xp.minimum((stream.random((rows, count)) * owned).astype(xp.int64), owned - 1)
    return xp.searchsorted(ends, row_ends - owned + drawn, side="right") % categories


def _race(xp: Any, stream: Any, weights: Array) -> Array:
    """Random speeds, in proportion to the weights. Their order is a draw without replacement."""
    return weights / xp.maximum(stream.standard_exponential(weights.shape, weights.dtype), 2**-40)


@op(FUNCTION, OUT, METHOD)
def multinomial(
    input: Tensor,
    num_samples: int,
    replacement: bool = False,
    *,
    generator: Generator | None = None,
) -> Tensor:
    """Positions in a vector, or in each row of a matrix, drawn in proportion to its weights.

    >>> torch.tensor([0.0, 5.0, 0.0]).multinomial(2, replacement=True)
    tensor([1, 1])
    """
    count, backend = as_int("multinomial", num_samples), input._backend
    if input.ndim not in (1, 2) or not input.dtype.is_floating_point:
        raise RuntimeError(
            f"multinomial: expected 1 or 2 dimensions of floats: {input._describe()}"
        )
    *rows, categories = input.shape
    if count < 1 or not (1 if replacement else count) <= categories <= _MOST_CATEGORIES:
        raise RuntimeError(f"multinomial: cannot draw {count} of {categories} categories")
    stream = stream_for("multinomial", backend, generator)
    if not input.numel():
        return input.new_empty((*rows, count), dtype=dtypes.int64)
    xp, wide = backend.xp, input.detach().to(dtypes.widened(input.dtype))
    weights = quietly(_relative_weights, xp, wide._array.reshape(-1, categories))
    if replacement:
        picks = wrap(_with_replacement(xp, stream, weights, count), backend)
    else:
        picks = wrap(quietly(_race, xp, stream, weights), backend).topk(count)[1]
    return picks if rows else picks.squeeze_(0)
