"""The variance and the standard deviation."""

from __future__ import annotations

import math
import warnings
from functools import partial
from typing import Any

from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Dims, Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.reduction import reduction
from reference_impl._executors.writes import write_out
from reference_impl._ops.reductions import (
    formula_rule,
    reduced_count,
    reduced_dims,
    summed,
    widened,
    with_kept_dims,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array, Kernels


def _variance(backend: Backend, input: Array, dims: Shape, keepdim: bool, freedom: float) -> Array:
    """In two passes and double precision, so that a large mean does not swamp a small spread."""
    if input.dtype.kind == "c":
        real, imaginary = (
            _variance(backend, part, dims, keepdim, freedom) for part in (input.real, input.imag)
        )
        return real + imaginary
    xp = backend.xp
    values = input.astype(xp.float64)
    values *= 0.5  # so that no difference overflows
    # Measuring from the first sample makes equal samples give exactly zero, however large.
    values -= values[tuple(slice(1 if dim in dims else None) for dim in range(input.ndim))].copy()
    values -= summed(backend, xp.asarray(values / reduced_count(input.shape, dims)), dims)
    squares = xp.asarray(values * values)
    divisor = max(freedom, 0.0) if input.size else 0.0
    return 4 * (summed(backend, squares, dims, keepdim) / divisor)


def _fused(root: bool, kernels: Kernels, input: Array, dims: Shape, freedom: float) -> Array | None:
    return kernels.variance(input, dims, float(freedom), root) if freedom > 0 else None


def _var_grad(grad: Tensor, input: Tensor, dims: Shape, freedom: float) -> Tensor:
    grad, input = with_kept_dims(widened(grad), input.shape, dims), widened(input)
    mean = input.mean(dims, keepdim=True)
    if freedom <= 0:
        return grad * grad.new_full(input.shape, math.inf).masked_fill(input == mean, math.nan)
    scale = grad * (2 / freedom)
    fused = formula_rule("scaled_difference", scale, input, mean)
    return scale * (input - mean) if fused is None else fused


@reduction(partial(_fused, False), input=_var_grad)
def _var(backend: Backend, input: Array, dims: Shape, keepdim: bool, freedom: float) -> Array:
    return _variance(backend, input, dims, keepdim, freedom).astype(input.real.dtype)


def _std_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape, freedom: float) -> Tensor:
    through_root = (widened(grad) / (widened(result) * 2)).masked_fill(result == 0, 0)
    return _var_grad(through_root, input, dims, freedom)


@reduction(partial(_fused, True), input=_std_grad)
def _std(backend: Backend, input: Array, dims: Shape, keepdim: bool, freedom: float) -> Array:
    variance = _variance(backend, input, dims, keepdim, freedom)
    return backend.xp.sqrt(variance).astype(input.real.dtype)


def _dims_and_freedom(
    name: str, input: Tensor, dim: Any, unbiased: bool | None, correction: float | None
) -> tuple[Shape, float]:
    """The dimensions to reduce, and the number that the sum of squares is divided by."""
    if isinstance(dim, bool) and unbiased is None:
        dim, unbiased = None, dim
    if unbiased is not None:
        if not isinstance(unbiased, bool) or correction is not None:
            raise TypeError(f"{name}: unbiased={unbiased!r} must be a bool, without a correction")
        correction = int(unbiased)
    if not input.dtype._differentiable:
        raise RuntimeError(f"{name}: expected a floating-point or complex dtype, not {input.dtype}")
    dims = reduced_dims(name, input, dim)
    count = reduced_count(input._buffer.shape, dims)
    freedom = count - (1 if correction is None else as_number(name, correction).real)
    if freedom <= 0:
        warnings.warn(f"{name}: {count} samples leave no degree of freedom", stacklevel=5)
    return dims, freedom


@op(FUNCTION, OUT, METHOD)
def var(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The squared deviations from the mean, summed and divided by their count less `correction`.

    The correction is 1 by default and 0 for `unbiased=False`, which may stand in `dim`'s place.

    >>> x = torch.tensor([1.0, 3.0])
    >>> x.var(), x.var(False), x.var(correction=0)
    (tensor(2.), tensor(1.), tensor(1.))
    """
    dims, freedom = _dims_and_freedom("var", input, dim, unbiased, correction)
    return write_out("var", _var(input, dims, keepdim, freedom), out, casting=True)


@op(FUNCTION, OUT, METHOD)
def std(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The square root of `var`."""
    dims, freedom = _dims_and_freedom("std", input, dim, unbiased, correction)
    return write_out("std", _std(input, dims, keepdim, freedom), out, casting=True)


@op(FUNCTION)
def var_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """The results of `var` and of `mean`."""
    dims, freedom = _dims_and_freedom("var_mean", input, dim, unbiased, correction)
    return _var(input, dims, keepdim, freedom), input.mean(dims, keepdim)


@op(FUNCTION)
def std_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    *,
    correction: float | None = None,
) -> tuple[Tensor, Tensor]:
    """The results of `std` and of `mean`."""
    dims, freedom = _dims_and_freedom("std_mean", input, dim, unbiased, correction)
    return _std(input, dims, keepdim, freedom), input.mean(dims, keepdim)
