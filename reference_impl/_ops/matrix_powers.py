"""Powers and exponentials of matrices, and matrices of powers."""

from __future__ import annotations

import math

from reference_impl._core import dtypes
from reference_impl._core.layouts import contiguous_format
from reference_impl._core.promotion import promote_types
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat
from reference_impl._ops.linear_systems import inv
from reference_impl._ops.matrices import as_scales, identity_like, require_square
from reference_impl._ops.reductions import widened
from reference_impl._ops.selection import where

# Up to this norm, this many terms of the exponential series leave less than a rounding error.
_SERIES_NORM = 2
_SERIES_TERMS = {dtypes.float32: 16, dtypes.float64: 24}


def _positive_power(input: Tensor, exponent: int) -> Tensor:
    result = input
    for bit in f"{exponent:b}"[1:]:
        result = result @ result @ input if bit == "1" else result @ result
    return result


@op(FUNCTION, LINALG, OUT, METHOD)
def matrix_power(input: Tensor, n: int, *, out: Tensor | None = None) -> Tensor:
    """The product of `n` copies of each matrix, or of `-n` copies of its inverse.

    >>> torch.tensor([[1, 1], [1, 0]]).matrix_power(10)
    tensor([[89, 55],
            [55, 34]])
    """
    require_square("matrix_power", input)
    exponent = as_int("matrix_power", n)
    if exponent in (0, 1):
        copy = input.clone(memory_format=contiguous_format)
        result = copy if exponent else copy.copy_(identity_like(input))
    else:
        result = _positive_power(input if exponent > 0 else inv(input), abs(exponent))
    # torch converts a result that it copies to `out`, but not one that a last product writes there.
    is_copied = exponent in (0, 1) or (abs(exponent) > 2 and exponent.bit_count() == 1)
    return write_out("matrix_power", result, out, casting=is_copied)


def _exponential_series(input: Tensor) -> Tensor:
    """Horner's scheme in the fourth power, which takes few products of matrices."""
    square = input @ input
    powers, fourth = (identity_like(input), input, square, square @ input), square @ square
    total = input.new_zeros(())
    for start in reversed(range(0, _SERIES_TERMS[input.dtype.to_real()], len(powers))):
        for degree, power in enumerate(powers, start):
            total = total.add(power, alpha=1 / math.factorial(degree))
        total = total @ fourth if start else total
    return total


@op(FUNCTION, LINALG, METHOD)
def matrix_exp(input: Tensor) -> Tensor:
    """The exponential of each matrix: a series for a fraction of it, squared again and again."""
    require_square("matrix_exp", input)
    if not input.dtype._differentiable:
        raise RuntimeError(f"matrix_exp: expected floating point or complex, not {input.dtype}")
    if input.shape[-1] == 1 or not input.numel():
        return input.exp().clone()  # `exp` saves its result, to which users may write
    wide = widened(input)
    norm = as_scales(wide.detach().abs().sum(-2).amax(-1))
    halvings = (norm / _SERIES_NORM).log2().ceil().clamp(min=0).masked_fill(norm.isinf(), math.nan)
    result = _exponential_series(wide * 0.5**halvings)
    for done in range(int(halvings.masked_fill(halvings.isnan(), 0).max())):
        result = where(halvings > done, result @ result, result)
    return converted(result, input.dtype)


def _powers(x: Tensor, count: int) -> Tensor:
    """Each element's first powers along a new last dimension. Integers become int64."""
    column = converted(x, promote_types(x.dtype, dtypes.int64)).unsqueeze(-1)
    if count < 2:
        return column.new_ones(*x.shape, count)
    return cat([column.new_ones(column.shape), column.expand(*x.shape, count - 1).cumprod(-1)], -1)


@op(FUNCTION)
def vander(x: Tensor, N: int | None = None, increasing: bool = False) -> Tensor:
    """A row of `N` powers for each element of a vector, by default the highest first."""
    if x.ndim != 1 or (count := len(x) if N is None else as_int("vander", N)) < 0:
        raise RuntimeError(f"vander: expected a vector and N >= 0, not {list(x.shape)} and N={N}")
    return _powers(x, count) if increasing else _powers(x, count).flip(1)


@op(LINALG, name="vander")
def linalg_vander(x: Tensor, *, N: int | None = None) -> Tensor:
    """A row of the powers from 0 to `N - 1` for each element of some vectors."""
    if x.dtype is dtypes.bool or dtypes.widened(x.dtype) is not x.dtype:
        raise RuntimeError(f"linalg.vander is not defined for {x.dtype}")
    vectors = x if x.ndim else x.unsqueeze(0)
    count = vectors.shape[-1] if N is None else as_int("linalg.vander", N)
    if count < 2:
        raise RuntimeError(f"linalg.vander: expected at least 2 powers, but N is {count}")
    return _powers(vectors, count)
