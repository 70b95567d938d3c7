"""Systems of equations whose matrix is triangular."""

from __future__ import annotations

import contextlib
from typing import Any

from reference_impl import return_types
from reference_impl._core import shapes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.matrices import (
    column_major,
    each_matrix,
    has_many_small,
    require_system,
    tied,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _substituted(matrix: Array, sides: Array, upper: bool, unit: bool) -> Array:
    """One row after another, for the whole batch at once."""
    solution, rows = sides.copy(), range(matrix.shape[-1])
    for row in reversed(rows) if upper else rows:
        here, known = slice(row, row + 1), slice(row + 1, None) if upper else slice(row)
        solution[..., here, :] -= matrix[..., here, known] @ solution[..., known, :]
        if not unit:
            solution[..., here, :] /= matrix[..., here, here]
    return solution


@primitive()
def _solve_triangular(
    backend: Backend, matrix: Array, sides: Array, upper: bool, unit: bool
) -> Array:
    xp, batch = backend.xp, shapes.broadcast("solve", matrix.shape[:-2], sides.shape[:-2])
    matrix, sides = (xp.broadcast_to(each, batch + each.shape[-2:]) for each in (matrix, sides))

    def solve_one(*system: Array) -> tuple[Array]:
        options = {"lower": not upper, "unit_diagonal": unit, "check_finite": False}
        return (backend.scipy("linalg").solve_triangular(*system, **options),)

    if sides.size and not has_many_small(matrix):
        with contextlib.suppress(xp.linalg.LinAlgError):  # SciPy will not divide by zero
            return each_matrix(xp, solve_one, batch, matrix, sides)[0]
    return _substituted(matrix, sides, upper, unit)


@_solve_triangular.gradient("matrix", "sides")
def _solve_triangular_grads(
    grad: Tensor, matrix: Tensor, upper: bool, unit: bool, result: Tensor, needs: Any
) -> tuple[Tensor | None, Tensor]:
    sides_grad = divide_left(matrix.mH, grad, not upper, unit)
    if not needs[0]:
        return None, sides_grad
    whole = -(sides_grad @ result.mH)
    return whole.triu(int(unit)) if upper else whole.tril(-int(unit)), sides_grad


def divide_left(matrix: Tensor, sides: Tensor, upper: bool, unit: bool = False) -> Tensor:
    """`inv(matrix) @ sides`. Only one triangle is read; with `unit`, the diagonal counts as 1."""
    return column_major(_solve_triangular(matrix, sides, upper, unit))


def divide_right(sides: Tensor, matrix: Tensor, upper: bool, unit: bool = False) -> Tensor:
    """`sides @ inv(matrix)`, likewise."""
    return divide_left(matrix.mT, sides.mT, not upper, unit).mT


@op(LINALG, OUT)
def solve_triangular(
    input: Tensor,
    B: Tensor,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """The X of `input @ X = B`, or of `X @ input = B`. The other triangle is not read.

    >>> matrix, sides = torch.tensor([[2.0, 1.0], [9.0, 1.0]]), torch.tensor([[5.0], [3.0]])
    >>> torch.linalg.solve_triangular(matrix, sides, upper=True)
    tensor([[1.],
            [3.]])
    """
    B = B.to(input.dtype)
    require_system("linalg.solve_triangular", input, B, left)
    if left:
        solution = divide_left(input, B, upper, unitriangular)
    else:
        solution = divide_right(B, input, upper, unitriangular)
    return write_out("linalg.solve_triangular", solution, out)


@op(FUNCTION, OUT, METHOD)
def triangular_solve(
    input: Tensor,
    A: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
) -> return_types.triangular_solve:
    """The X of `A @ X = input`, or of `A.mT @ X = input`, and a copy of `A`."""
    shape = require_system("triangular_solve", A, input)
    solution = divide_left(A.mT if transpose else A, input, upper != transpose, unitriangular)
    copy = tied(A.expand(*shape[:-2], -1, -1), input)
    return return_types.triangular_solve(solution, column_major(copy))
