"""The LU factorization with row exchanges.

The packed form holds U, and below the diagonal L without its ones. Pivots are LAPACK's: in step
`i`, row `i` was exchanged with row `pivots[i]`, counted from 1.
"""

from __future__ import annotations

import math
import warnings
from typing import Any

import numpy as np

from reference_impl import return_types
from reference_impl._core import dtypes, shapes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.joining import cat
from reference_impl._ops.matrices import (
    column_major,
    each_matrix,
    has_many_small,
    identity_like,
    require_factorable,
    require_matrices,
    require_regular,
    require_system,
    tied,
    triangle_status,
    unit_lower,
)
from reference_impl._ops.triangular_systems import divide_left, divide_right
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _row_order(pivots: np.ndarray[Any, Any], rows: int, undo: bool) -> np.ndarray[Any, Any]:
    """Which row lies in each place after the exchanges, which the host follows one by one."""
    if pivots.size and not 1 <= pivots.min() <= pivots.max() <= rows:
        raise RuntimeError(f"lu: pivots lie from 1 to {rows}, not {pivots.min()} to {pivots.max()}")
    batch, steps = pivots.shape[:-1], range(pivots.shape[-1])
    order = np.tile(np.arange(rows), math.prod(batch))
    starts = np.arange(math.prod(batch)).reshape(batch) * rows
    partners = np.moveaxis(pivots, -1, 0) - 1 + starts
    for step in reversed(steps) if undo else steps:
        here, there = starts + step, partners[step]
        order[here], order[there] = order[there], order[here]
    return order.reshape(*batch, rows)


@primitive(input=lambda grad, pivots, undo: _exchange_rows(grad, pivots, not undo))
def _exchange_rows(backend: Backend, input: Array, pivots: Array, undo: bool) -> Array:
    """`P.mT @ input`, or with `undo`, `P @ input`."""
    xp, (rows, columns) = backend.xp, input.shape[-2:]
    batch = shapes.broadcast("lu", input.shape[:-2], pivots.shape[:-1])
    order = backend.on_host("lu_pivots", _row_order, pivots, rows, undo)
    starts = xp.arange(math.prod(batch)).reshape(*batch, 1) * rows
    stacked = xp.broadcast_to(input, (*batch, rows, columns))
    return stacked.reshape(math.prod(batch) * rows, columns)[starts + order]


def _eliminated(xp: Any, input: Array) -> tuple[Array, Array]:
    """One column after another, for the whole batch at once. Pivots count from 0."""
    *batch, rows, columns = input.shape
    packed = input.reshape(math.prod(batch), rows, columns).copy()
    each, pivots = xp.arange(len(packed)), xp.zeros((len(packed), min(rows, columns)), "int32")
    for step in range(min(rows, columns)):
        column, rest = packed[:, step:, step], slice(step + 1, None)
        sizes = abs(column.real) + abs(column.imag) if input.dtype.kind == "c" else abs(column)
        pivots[:, step] = best = step + sizes.argmax(1)
        packed[each, best], packed[:, step] = packed[:, step].copy(), packed[each, best]
        column[:, 1:] /= xp.where(column[:, :1] == 0, 1, column[:, :1])
        packed[:, rest, rest] -= column[:, 1:, None] * packed[:, step, None, rest]
    return packed.reshape(input.shape), pivots.reshape(*batch, min(rows, columns))


def _factor_grad(grad: Tensor, results: list[Tensor]) -> Tensor:
    """A wide matrix's last columns, or a tall one's last rows, follow from its leading square."""
    packed, pivots = results
    (rows, columns), rank = packed.shape[-2:], min(packed.shape[-2:])
    square, square_grad = packed[..., :rank, :rank], grad[..., :rank, :rank]
    lower, upper = _triangles(square)
    below, above = lower.mH @ square_grad.tril(-1), square_grad.triu() @ upper.mH
    if columns > rank:
        below = below - grad[..., rank:] @ packed[..., rank:].mH
    if rows > rank:
        above = above - packed[..., rank:, :].mH @ grad[..., rank:, :]
    core = below.tril(-1) + above.triu()
    if rows > rank:
        top = divide_left(lower.mH, core, upper=True, unit=True)
        total = divide_right(cat([top, grad[..., rank:, :]], -2), upper.mH, upper=False)
    else:
        leading = divide_right(core, upper.mH, upper=False)
        total = divide_left(lower.mH, cat([leading, grad[..., rank:]], -1), upper=True, unit=True)
    return _exchange_rows(total, pivots, True)


@primitive(input=_factor_grad)
def _lu_factor(backend: Backend, input: Array) -> tuple[Array, Array]:
    xp = backend.xp

    def factor_one(matrix: Array) -> tuple[Array, Array]:
        return backend.scipy("linalg").lu_factor(matrix, check_finite=False)

    if has_many_small(input):
        packed, pivots = _eliminated(xp, input)
    else:
        with warnings.catch_warnings(action="ignore"):  # of singular matrices, as the status tells
            packed, pivots = each_matrix(xp, factor_one, input.shape[:-2], input)
    return packed, (pivots + 1).astype("int32")


def lu_factors(name: str, input: Tensor, pivot: bool = True) -> tuple[Tensor, Tensor, Tensor]:
    """The packed factors, the pivots, and the place from 1 of U's first zero on the diagonal."""
    require_factorable(name, input)
    if not pivot:
        raise RuntimeError(f"{name}: pivot=False is not implemented")
    packed, pivots = _lu_factor(input)
    return column_major(packed), pivots, triangle_status(packed)


def _triangles(packed: Tensor) -> tuple[Tensor, Tensor]:
    rank = min(packed.shape[-2:])
    return unit_lower(packed, rank), packed[..., :rank, :].triu()


def _permutation(packed: Tensor, pivots: Tensor) -> Tensor:
    return _exchange_rows(identity_like(packed, packed.shape[-2]), pivots, True)


def lu_solution(packed: Tensor, pivots: Tensor, sides: Tensor, adjoint: bool) -> Tensor:
    """`inv(A) @ sides`, or with `adjoint`, `inv(A.mH) @ sides`."""
    if adjoint:
        halfway = divide_left(packed.mH, sides, upper=False)
        exchanged = divide_left(packed.mH, halfway, upper=True, unit=True)
        return column_major(_exchange_rows(exchanged, pivots, True))
    halfway = divide_left(packed, _exchange_rows(sides, pivots, False), upper=False, unit=True)
    return divide_left(packed, halfway, upper=True)


def _require_pivots(name: str, packed: Tensor, pivots: Tensor) -> None:
    shape = (*packed.shape[:-2], min(packed.shape[-2:]))
    if pivots.dtype is not dtypes.int32 or pivots.shape != shape:
        raise RuntimeError(
            f"{name}: expected int32 pivots of the shape {list(shape)}, "
            f"but got {pivots.dtype} and {list(pivots.shape)}"
        )


@op(LINALG, OUT)
def lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False
) -> return_types.linalg_lu_factor_ex:
    """The packed LU factors, the pivots, and a status that is 0 unless the matrix is singular."""
    factors = return_types.linalg_lu_factor_ex(*lu_factors("linalg.lu_factor", A, pivot))
    if check_errors:
        require_regular("linalg.lu_factor", factors.info, RuntimeError)
    return factors


@op(LINALG, OUT)
def lu_factor(A: Tensor, *, pivot: bool = True) -> return_types.linalg_lu_factor:
    """The packed LU factors and the pivots, as `lu_solve` takes them."""
    return return_types.linalg_lu_factor(*lu_factor_ex(A, pivot=pivot, check_errors=True)[:2])


@op(LINALG, OUT, name="lu")
def linalg_lu(A: Tensor, *, pivot: bool = True) -> return_types.linalg_lu:
    """A permutation, a lower triangle with a unit diagonal and an upper one: `A = P @ L @ U`."""
    packed, pivots, _ = lu_factors("linalg.lu", A, pivot)
    return return_types.linalg_lu(_permutation(packed, pivots), *_triangles(packed))


@op(METHOD, name="lu")
def lu_method(input: Tensor, pivot: bool = True, get_infos: bool = False) -> tuple[Tensor, ...]:
    """The packed LU factors and the pivots, and with `get_infos` the status."""
    return lu_factors("lu", input, pivot)[: 3 if get_infos else 2]


@op(FUNCTION)
def lu(
    A: Tensor, pivot: bool = True, get_infos: bool = False, out: Any = None
) -> tuple[Tensor, ...]:
    """The packed LU factors and the pivots, and with `get_infos` the status."""
    factors = lu_method(A, pivot, get_infos)
    if out is not None:
        return write_out("lu", factors, out, casting=True)
    return return_types.linalg_lu_factor_ex(*factors) if get_infos else factors


@op(FUNCTION, OUT)
def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> return_types.lu_unpack:
    """P, L and U from their packed form. Those that are not asked for are empty."""
    require_matrices("lu_unpack", LU_data)
    permutation = LU_data.new_empty(0)
    if unpack_pivots:
        _require_pivots("lu_unpack", LU_data, LU_pivots)
        permutation = _permutation(LU_data, LU_pivots)
    if unpack_data:
        lower, upper = _triangles(LU_data)
    else:
        lower, upper = (tied(LU_data.new_empty(0), LU_data) for _ in range(2))
    return return_types.lu_unpack(permutation, lower, upper)


@op(LINALG, OUT, name="lu_solve")
def linalg_lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False
) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`, from A's factors. `adjoint` puts `A.mH` for A."""
    require_system("linalg.lu_solve", LU, B, left)
    _require_pivots("linalg.lu_solve", LU, pivots)
    if left:
        return lu_solution(LU, pivots, B, adjoint)
    return lu_solution(LU, pivots, B.mH, not adjoint).mH.resolve_conj()


@op(FUNCTION, OUT, METHOD)
def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    """The X of `A @ X = input`, from A's packed factors."""
    return linalg_lu_solve(LU_data, LU_pivots, input)
