"""Square systems of equations, and inverses."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl import return_types
from reference_impl._core.shapes import as_int, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._ops.lu import lu_factors, lu_solution
from reference_impl._ops.matrices import (
    holds_vectors,
    identity_like,
    is_tracked,
    require_regular,
    require_square,
    require_system,
)

_SOLVE = Derivative("linalg_solve", {})
_INVERSE = Derivative("linalg_inv", {"A": lambda grad, result: -(result.mH @ grad @ result.mH)})


def solution(A: Tensor, packed: Tensor, pivots: Tensor, B: Tensor, adjoint: bool) -> Tensor:
    """`inv(A) @ B` or `inv(A.mH) @ B`. Gradients of every order reuse A's untracked LU factors."""
    result = lu_solution(packed, pivots, B.detach(), adjoint)
    if is_tracked(A) or is_tracked(B):
        values = {"A": A, "packed": packed, "pivots": pivots, "B": B, "adjoint": adjoint}
        _SOLVE.record(result, values)
    return result


@_SOLVE.gradient("A", "B")
def _solve_grads(
    grad: Tensor,
    A: Tensor,
    packed: Tensor,
    pivots: Tensor,
    adjoint: bool,
    result: Tensor,
    needs: Any,
) -> tuple[Tensor | None, Tensor]:
    sides_grad = solution(A, packed, pivots, grad, not adjoint)
    if not needs[0]:
        return None, sides_grad
    return -(result @ sides_grad.mH if adjoint else sides_grad @ result.mH), sides_grad


@op(LINALG, OUT)
def solve_ex(
    A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False
) -> return_types.linalg_solve_ex:
    """Like `solve`, with a status that is 0 unless the matrix is singular."""
    is_vector = holds_vectors(A, B)
    if is_vector and not left:
        raise RuntimeError(f"linalg.solve: left=False takes matrices, not vectors {list(B.shape)}")
    sides = B.unsqueeze(-1) if is_vector else B
    require_system("linalg.solve", A, sides, left)
    packed, pivots, info = lu_factors("linalg.solve", A.detach())
    if check_errors:
        require_regular("linalg.solve", info)
    if left:
        result = solution(A, packed, pivots, sides, adjoint=False)
    else:
        result = solution(A, packed, pivots, sides.mH, adjoint=True).mH.resolve_conj()
    return return_types.linalg_solve_ex(result.squeeze(-1) if is_vector else result, info)


@op(LINALG, OUT)
def solve(A: Tensor, B: Tensor, *, left: bool = True) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`. B may be a vector, or one for each matrix.

    >>> torch.linalg.solve(torch.tensor([[0.0, 2.0], [4.0, 0.0]]), torch.tensor([1.0, 1.0]))
    tensor([0.2500, 0.5000])
    """
    return solve_ex(A, B, left=left, check_errors=True).result


@op(LINALG, OUT)
def inv_ex(A: Tensor, *, check_errors: bool = False) -> return_types.linalg_inv_ex:
    """Like `inv`, with a status that is 0 unless the matrix is singular."""
    require_square("linalg.inv", A)
    packed, pivots, info = lu_factors("linalg.inv", A.detach())
    if check_errors:
        require_regular("linalg.inv", info)
    result = lu_solution(packed, pivots, identity_like(A), adjoint=False)
    if is_tracked(A):
        _INVERSE.record(result, {"A": A})
    return return_types.linalg_inv_ex(result, info)


@op(LINALG, OUT)
def inv(A: Tensor) -> Tensor:
    """The inverse of each matrix."""
    return inv_ex(A, check_errors=True).inverse


@op(FUNCTION, OUT, METHOD)
def inverse(input: Tensor) -> Tensor:
    """The inverse of each matrix."""
    return inv(input)


def _as_square(name: str, input: Tensor, leading: int) -> Tensor:
    rows, columns = math.prod(input.shape[:leading]), math.prod(input.shape[leading:])
    if rows != columns:
        raise RuntimeError(
            f"{name}: the first {leading} dimensions of {list(input.shape)} "
            "must hold as many elements as the others"
        )
    return input.reshape(rows, columns)


@op(LINALG, OUT)
def tensorinv(input: Tensor, ind: int = 2, *, out: Tensor | None = None) -> Tensor:
    """The inverse under `tensordot` over `ind` dimensions."""
    if not 0 < as_int("linalg.tensorinv", ind) <= input.ndim:
        raise RuntimeError(f"linalg.tensorinv: ind must be from 1 to {input.ndim}, not {ind}")
    matrix = _as_square("linalg.tensorinv", input, ind)
    result = inv(matrix).contiguous().reshape(input.shape[ind:] + input.shape[:ind])
    return write_out("linalg.tensorinv", result, out, casting=True)


@op(LINALG, OUT)
def tensorsolve(
    input: Tensor, other: Tensor, dims: Sequence[int] | None = None, *, out: Tensor | None = None
) -> Tensor:
    """The X of `tensordot(input, X, X.ndim) = other`, once the input's `dims` are moved last."""
    if dims is not None:
        dims = as_ints("linalg.tensorsolve", dims)
        input = input.movedim(dims, tuple(range(input.ndim - len(dims), input.ndim)))
    matrix = _as_square("linalg.tensorsolve", input, other.ndim)
    result = solve(matrix, other.flatten()).reshape(input.shape[other.ndim :])
    return write_out("linalg.tensorsolve", result, out, casting=True)
