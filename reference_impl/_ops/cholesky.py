"""The Cholesky factorization of positive definite matrices, and solving with it."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._graph.derivative import Derivative
from reference_impl._ops.matrices import (
    array_adjoint,
    column_major,
    diagonals,
    first_true,
    identity_like,
    is_tracked,
    require_factorable,
    require_regular,
    require_success,
    require_system,
    triangle_status,
)
from reference_impl._ops.triangular_systems import divide_left, divide_right
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_SOLVE = Derivative("cholesky_solve", {})


def _by_columns(xp: Any, input: Array) -> Array:
    """The lower factor. From a matrix's first minor that is not positive on, it holds NaN."""
    factor = xp.zeros_like(input)
    for step in range(input.shape[-1]):
        here, known = slice(step, step + 1), factor[..., step:, :step]
        column = input[..., step:, here] - known @ array_adjoint(known[..., :1, :])
        factor[..., step:, here] = column / xp.sqrt(column[..., :1, :].real)
    return factor


def _lower_factor(backend: Backend, input: Array) -> Array:
    if (factor := backend.kernels.cholesky(input)) is not None:
        return factor
    try:
        return backend.xp.linalg.cholesky(input)
    except backend.xp.linalg.LinAlgError:  # which says neither which matrix failed, nor where
        return _by_columns(backend.xp, input)


def _cholesky_grad(grad: Tensor, upper: bool, result: Tensor) -> Tensor:
    """It counts the input as Hermitian, and so is shared between the two triangles."""
    factor, grad = (result.mH, grad.mH) if upper else (result, grad)
    product = (factor.mH @ grad).tril()
    middle = (product + product.tril(-1).mH) / 2
    return divide_right(divide_left(factor.mH, middle, upper=True), factor, upper=False)


@primitive(input=_cholesky_grad)
def _cholesky(backend: Backend, input: Array, upper: bool) -> tuple[Array, Array]:
    factor = _lower_factor(backend, array_adjoint(input) if upper else input)
    info = first_true(backend.xp, ~(diagonals(factor).real > 0))
    return array_adjoint(factor) if upper else factor, info


@op(LINALG, OUT)
def cholesky_ex(
    input: Tensor, *, upper: bool = False, check_errors: bool = False
) -> return_types.linalg_cholesky_ex:
    """Like `cholesky`, with a status: 0, or the order of the first minor that is not positive."""
    require_factorable("cholesky", input, square=True)
    factor, info = _cholesky(input, upper)
    if check_errors:
        require_success("cholesky", info, "is not positive definite, from its minor of order {}")
    return return_types.linalg_cholesky_ex(column_major(factor), info)


@op(LINALG, OUT, name="cholesky")
def linalg_cholesky(input: Tensor, *, upper: bool = False) -> Tensor:
    """The lower triangular L of `input = L @ L.mH`, or with `upper`, its adjoint.

    >>> torch.linalg.cholesky(torch.tensor([[4.0, 2.0], [2.0, 10.0]]))
    tensor([[2., 0.],
            [1., 3.]])
    """
    return cholesky_ex(input, upper=upper, check_errors=True).L


@op(FUNCTION, OUT, METHOD)
def cholesky(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The lower triangular L of `input = L @ L.mH`, or with `upper`, its adjoint."""
    return write_out("cholesky", linalg_cholesky(input, upper=upper), out, casting=True)


def _solution(sides: Tensor, factor: Tensor, upper: bool) -> Tensor:
    lower = factor.detach().mH if upper else factor.detach()
    result = divide_left(lower.mH, divide_left(lower, sides.detach(), upper=False), upper=True)
    if is_tracked(sides) or is_tracked(factor):
        _SOLVE.record(result, {"sides": sides, "factor": factor, "upper": upper})
    return result


@_SOLVE.gradient("sides", "factor")
def _solve_grads(
    grad: Tensor, factor: Tensor, upper: bool, result: Tensor, needs: Any
) -> tuple[Tensor, Tensor | None]:
    """As in torch, the factor's gradient also fills the triangle that is never read."""
    sides_grad = _solution(grad, factor, upper)
    if not needs[1]:
        return sides_grad, None
    half = sides_grad @ result.mH
    hermitian = -(half + half.mH)
    return sides_grad, factor @ hermitian if upper else hermitian @ factor


@op(FUNCTION, OUT, METHOD)
def cholesky_solve(
    input: Tensor, input2: Tensor, upper: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """The X of `A @ X = input`, where `input2` is A's Cholesky factor."""
    require_system("cholesky_solve", input2, input)
    return write_out("cholesky_solve", _solution(input, input2, upper), out, casting=True)


@op(FUNCTION, OUT, METHOD)
def cholesky_inverse(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is given."""
    require_factorable("cholesky_inverse", input, square=True)
    require_regular("cholesky_inverse", triangle_status(input))
    inverse = _solution(identity_like(input), input, upper)
    return write_out("cholesky_inverse", inverse, out, casting=True)
