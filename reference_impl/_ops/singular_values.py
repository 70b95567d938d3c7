"""The singular value decomposition, exact and of low rank."""

from __future__ import annotations

from reference_impl import return_types
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.eigenvalues import over_gaps, quotient, require_free_phase, spectrum
from reference_impl._ops.matrices import column_major, converged, is_tracked, require_factorable
from reference_impl._ops.products import require_one_dtype
from reference_impl._ops.qr import linalg_qr
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_USUAL_RANK, _USUAL_ITERATIONS = 6, 2


def _svd_grad(grads: list[Tensor], results: list[Tensor]) -> Tensor:
    """The vectors that only complete a basis are arbitrary, and their gradients are ignored."""
    values, rank = results[1], results[1].shape[-1]
    left, left_grad = results[0][..., :rank], grads[0][..., :rank]
    right, right_grad = results[2][..., :rank, :].mH, grads[2][..., :rank, :].mH
    left_overlaps, right_overlaps = left.mH @ left_grad, right.mH @ right_grad
    require_free_phase("linalg.svd", left_overlaps, right_overlaps)
    left_turn, right_turn = ((each - each.mH) / 2 for each in (left_overlaps, right_overlaps))
    by_column = values.unsqueeze(-2)
    together = over_gaps(left_turn + right_turn, values)
    apart = quotient(left_turn - right_turn, by_column + by_column.mT)
    total = left @ (together + apart + grads[1].diag_embed())
    # The longer vectors can also turn out of the space that they span.
    if left.shape[-2] > rank:
        total = total + quotient(left_grad - left @ left_overlaps, by_column)
    total = total @ right.mH
    if right.shape[-2] > rank:
        total = total + left @ quotient(right_grad - right @ right_overlaps, by_column).mH
    return total


@primitive(input=_svd_grad)
def _svd(backend: Backend, input: Array, full: bool) -> tuple[Array, ...]:
    factors = backend.kernels.svd(input, full, True)
    return tuple(factors or converged("linalg.svd", backend.xp, "svd", input, full))


@primitive()
def _svdvals(backend: Backend, input: Array) -> Array:
    if (values := backend.kernels.svd(input, False, False)) is not None:
        return values
    return converged("linalg.svdvals", backend.xp, "svd", input, compute_uv=False)


def _check(name: str, input: Tensor, driver: str | None) -> None:
    require_factorable(name, input)
    if driver is not None:
        raise RuntimeError(f"{name}: there is no choice of driver, such as {driver!r}")


@op(LINALG, OUT, name="svd")
def linalg_svd(
    A: Tensor, full_matrices: bool = True, *, driver: str | None = None
) -> return_types.linalg_svd:
    """Unitary U and Vh, and descending S, with `A = U @ diag(S) @ Vh`.

    Without `full_matrices`, U and Vh hold only the vectors that have a singular value.
    """
    _check("linalg.svd", A, driver)
    left, values, right = _svd(A, full_matrices)
    return return_types.linalg_svd(column_major(left), values, column_major(right))


@op(LINALG, OUT)
def svdvals(A: Tensor, *, driver: str | None = None) -> Tensor:
    """The singular values of each matrix, in descending order.

    >>> torch.linalg.svdvals(torch.tensor([[0.0, 2.0], [-3.0, 0.0]]))
    tensor([3., 2.])
    """
    _check("linalg.svdvals", A, driver)
    return spectrum(A, *_svd(A, False)) if is_tracked(A) else _svdvals(A)


@op(FUNCTION, OUT, METHOD)
def svd(input: Tensor, some: bool = True, compute_uv: bool = True) -> return_types.svd:
    """U, S and V, with `input = U @ diag(S) @ V.mH`. Without `compute_uv`, U and V are zeros."""
    if compute_uv:
        left, values, right = linalg_svd(input, not some)
        return return_types.svd(left, values, right.mH.resolve_conj())
    values = svdvals(input)
    left, right = (input.new_zeros(*input.shape[:-2], size, size) for size in input.shape[-2:])
    return return_types.svd(left, values, right)


def _leading_basis(tall: Tensor, count: int, iterations: int) -> Tensor:
    """Orthonormal columns that nearly span the leading left singular vectors."""
    basis = linalg_qr(tall @ tall.new_empty(tall.shape[-1], count).normal_()).Q
    for _ in range(iterations):
        basis = linalg_qr(tall @ linalg_qr(tall.mH @ basis).Q).Q
    return basis


@op(FUNCTION)
def svd_lowrank(
    A: Tensor, q: int | None = 6, niter: int | None = 2, M: Tensor | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """About the leading `q` of `svd(A - M)`, by `niter` power iterations from a random start."""
    require_factorable("svd_lowrank", A)
    if M is not None:
        require_one_dtype("svd_lowrank", A, M)
        A = A - M.expand(A.shape)
    if A.shape[-2] < A.shape[-1]:
        right, values, left = svd_lowrank(A.mH, q, niter)
        return left, values, right
    count = _USUAL_RANK if q is None else as_int("svd_lowrank", q)
    basis = _leading_basis(A, count, _USUAL_ITERATIONS if niter is None else niter)
    left, values, right = svd(basis.mH @ A)
    return basis @ left, values, right


@op(FUNCTION)
def pca_lowrank(
    A: Tensor, q: int | None = None, center: bool = True, niter: int = 2
) -> tuple[Tensor, Tensor, Tensor]:
    """`svd_lowrank` of samples in rows, less their mean. V holds the principal directions."""
    require_factorable("pca_lowrank", A)
    rank = min(A.shape[-2:])
    count = min(_USUAL_RANK, rank) if q is None else q
    if not 0 <= count <= rank or niter < 0:
        raise ValueError(f"pca_lowrank: expected 0 <= q <= {rank} and niter >= 0, not {q}, {niter}")
    return svd_lowrank(A - A.mean(-2, keepdim=True) if center else A, count, niter)
