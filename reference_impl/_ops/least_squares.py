"""Ranks, pseudoinverses and least squares."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.promotion import as_number
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._ops.eigenvalues import eigh, eigvalsh
from reference_impl._ops.matrices import (
    holds_vectors,
    is_tracked,
    require_factorable,
    require_regular,
    tied,
    triangle_status,
)
from reference_impl._ops.products import require_one_dtype
from reference_impl._ops.qr import linalg_qr
from reference_impl._ops.singular_values import linalg_svd, svdvals
from reference_impl._ops.triangular_systems import divide_left

_DRIVERS = ("gels", "gelsy", "gelsd", "gelss")


def _tolerance(like: Tensor, tolerance: float | Tensor) -> Tensor:
    """In a shape that broadcasts against each matrix's values."""
    if not isinstance(tolerance, Tensor):
        return like.new_full((1,), as_number("linalg", tolerance), dtype=dtypes.float64)
    if tolerance.dtype.is_complex:
        raise RuntimeError(f"linalg: a tolerance must be real, not {tolerance.dtype}")
    return tolerance.detach().double().unsqueeze(-1)


def _rounding(input: Tensor) -> float:
    """The share of the largest singular value below which the others are rounding errors."""
    return dtypes.finfo(input.dtype).eps * max(input.shape[-2:])


def _significant(
    input: Tensor, values: Tensor, atol: float | Tensor | None, rtol: float | Tensor | None
) -> Tensor:
    """Which of the input's singular values or eigenvalues are above both tolerances."""
    if not values.numel():
        return values.bool()
    sizes, absolute = values.abs(), _tolerance(input, 0 if atol is None else atol)
    relative = _tolerance(input, _rounding(input) if rtol is None else rtol)
    if rtol is None:
        relative = relative * (absolute <= 0)
    return sizes > absolute.maximum(relative * sizes.amax(-1, keepdim=True))


@op(LINALG, OUT)
def matrix_rank(
    input: Tensor,
    tol: float | Tensor | None = None,
    hermitian: bool = False,
    *,
    atol: float | Tensor | None = None,
    rtol: float | Tensor | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """How many singular values exceed `atol`, and `rtol` times the largest one.

    Without a positive `atol`, `rtol` defaults to the rounding error. `tol` is `atol` alone.
    """
    if tol is not None:
        _refuse_both("linalg.matrix_rank", "tol", atol, rtol)
        atol, rtol = tol, 0
    values = (eigvalsh if hermitian else svdvals)(input.detach())
    rank = _significant(input, values, atol, rtol).sum(-1)
    return write_out("linalg.matrix_rank", rank, out, casting=True)


def _refuse_both(name: str, older: str, *newer: object) -> None:
    if any(tolerance is not None for tolerance in newer):
        raise TypeError(f"{name}: expected either {older}, or atol and rtol")


def _pinv_grad(grad: Tensor, input: Tensor, result: Tensor) -> Tensor:
    """It holds while the rank stays the same. No product is square in the longer dimension."""
    if input.shape[-2] > input.shape[-1]:
        return _pinv_grad(grad.mH, input.mH, result.mH).mH.resolve_conj()
    inner = grad.mH @ result
    turned = inner @ result.mH
    outside_columns = turned - input @ result @ turned
    outside_rows = result.mH @ result @ (grad.mH - inner @ input)
    return outside_columns + outside_rows - inner.mH @ result.mH


_PSEUDOINVERSE = Derivative("linalg_pinv", {"input": _pinv_grad})


def _recorded(input: Tensor, pseudoinverse: Tensor) -> Tensor:
    if is_tracked(input):
        _PSEUDOINVERSE.record(pseudoinverse, {"input": input})
    return pseudoinverse


def _inverted(input: Tensor, left: Tensor, values: Tensor, right: Tensor, kept: Tensor) -> Tensor:
    """The pseudoinverse of `input = left @ diag(values) @ right`, from untracked factors."""
    scales = values.reciprocal().masked_fill(~kept, 0)
    return _recorded(input, (right.mH * scales.unsqueeze(-2)) @ left.mH)


@op(LINALG, OUT)
def pinv(
    input: Tensor,
    rcond: float | Tensor | None = None,
    hermitian: bool = False,
    *,
    atol: float | Tensor | None = None,
    rtol: float | Tensor | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The pseudoinverse, from the singular values that `matrix_rank` counts. `rcond` is `rtol`."""
    if rcond is not None:
        _refuse_both("linalg.pinv", "rcond", atol, rtol)
        rtol = rcond
    if hermitian:
        values, left = eigh(input.detach())
        right = left.mH
    else:
        left, values, right = linalg_svd(input.detach(), full_matrices=False)
    result = _inverted(input, left, values, right, _significant(input, values, atol, rtol))
    return write_out("linalg.pinv", result, out, casting=True)


@op(FUNCTION, METHOD)
def pinverse(input: Tensor, rcond: float = 1e-15) -> Tensor:
    """The pseudoinverse, without the singular values below `rcond` times the largest one."""
    return pinv(input, rcond)


def _full_rank_inverse(input: Tensor) -> tuple[Tensor, Tensor]:
    """The pseudoinverse by QR, which is far quicker than by singular values, and R's status."""
    is_tall = input.shape[-2] >= input.shape[-1]
    q, r = linalg_qr(input.detach() if is_tall else input.detach().mH)
    inverse = divide_left(r, q.mH, upper=True)
    return _recorded(input, inverse if is_tall else inverse.mH.clone()), triangle_status(r)


def _inverse_and_rank(
    input: Tensor, rcond: float | None, driver: str
) -> tuple[Tensor, Tensor, Tensor]:
    """The pseudoinverse, the rank and the singular values. Some drivers leave those empty."""
    no_values = input.new_empty(0, dtype=input.dtype.to_real())
    if rcond is not None and rcond < 0:
        rcond = dtypes.finfo(input.dtype).eps
    if driver in ("gels", "gelsy"):
        inverse, info = _full_rank_inverse(input)
        if driver == "gels":
            require_regular("linalg.lstsq", info)
            return inverse, no_values.long(), no_values
        # Frobenius norms bound the condition number from above.
        bound = input.detach().norm(dim=(-2, -1)) * inverse.detach().norm(dim=(-2, -1))
        if (bound * (_rounding(input) if rcond is None else rcond) < 1).all():
            rank = info.new_full(info.shape, min(input.shape[-2:]), dtype=dtypes.int64)
            return inverse, rank, no_values
    left, values, right = linalg_svd(input.detach(), full_matrices=False)
    kept = _significant(input, values, None, rcond)
    inverse = _inverted(input, left, values, right, kept)
    return inverse, kept.sum(-1), no_values if driver == "gelsy" else values


def _least_squares_sides(input: Tensor, b: Tensor) -> Tensor:
    require_factorable("linalg.lstsq", input)
    require_one_dtype("linalg.lstsq", input, b)
    sides = b.unsqueeze(-1) if holds_vectors(input, b) else b
    if sides.ndim != input.ndim or sides.shape[-2] != input.shape[-2]:
        raise RuntimeError(
            f"linalg.lstsq: the shapes {list(input.shape)} and {list(b.shape)} do not fit AX = B"
        )
    return sides


@op(LINALG, OUT)
def lstsq(
    input: Tensor,
    b: Tensor,
    rcond: float | None = None,
    *,
    driver: str | None = None,
    out: Any = None,
) -> return_types.linalg_lstsq:
    """The shortest X that brings `input @ X` nearest to `b`, and what the driver finds besides.

    The default, 'gelsy', gives the rank. 'gels' assumes full rank, and gives the squared residuals
    of a tall system. 'gelsd' and 'gelss' give the rank, the singular values, and at full rank
    those residuals. The other results are empty.
    """
    sides, driver = _least_squares_sides(input, b), "gelsy" if driver is None else driver.lower()
    if driver not in _DRIVERS:
        raise RuntimeError(f"linalg.lstsq: driver must be one of {_DRIVERS}, not {driver!r}")
    inverse, rank, values = _inverse_and_rank(input, rcond, driver)
    solution, residuals, (rows, columns) = inverse @ sides, values.new_empty(0), input.shape[-2:]
    if driver != "gelsy" and rows > columns and (rank == columns).all():
        errors = input @ solution - sides
        residuals = (errors * errors.conj()).real.sum(-2)
    solution = solution.squeeze(-1) if holds_vectors(input, b) else solution
    results = return_types.linalg_lstsq(solution, tied(residuals, solution), rank, values)
    return write_out("linalg.lstsq", results, out, casting=True)
