"""Eigenvalues and eigenvectors."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core import dtypes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import LINALG, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.linear_systems import solve
from reference_impl._ops.matrices import (
    column_major,
    converged,
    identity_like,
    is_tracked,
    require_factorable,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_PHASE_TOLERANCE = 1e-2


def quotient(numerator: Tensor, denominator: Tensor) -> Tensor:
    """With 0 / 0 as 0, so that equal values do no harm where their vectors have no gradient."""
    return numerator / denominator.masked_fill((denominator == 0) & (numerator == 0), 1)


def over_gaps(matrix: Tensor, values: Tensor) -> Tensor:
    """Each element `[j, k]` divided by `values[k] - values[j]`, and zeros on the diagonal."""
    gaps = values.unsqueeze(-2) - values.unsqueeze(-1)
    return quotient(matrix.masked_fill(identity_like(matrix).bool(), 0), gaps)


def require_free_phase(name: str, overlaps: Tensor, opposite: Tensor | None = None) -> None:
    """Refuse a loss that depends on the phase of complex vectors, which is arbitrary.

    The imaginary diagonal of `vectors.mH @ grad` is the loss's slope in each vector's phase.
    """
    if overlaps.dtype.is_complex:
        slopes = overlaps.detach().diagonal(0, -2, -1).imag
        others: Any = 0 if opposite is None else opposite.detach().diagonal(0, -2, -1).imag
        if ((slopes + others).abs() > _PHASE_TOLERANCE * (1 + abs(others))).any():
            raise RuntimeError(f"{name}: the loss depends on the arbitrary phase of the vectors")


def _eigh_grad(grads: list[Tensor], results: list[Tensor]) -> Tensor:
    """It counts the input as Hermitian, and so is shared between the two triangles."""
    (values, vectors), (values_grad, vectors_grad) = results, grads
    overlaps = vectors.mH @ vectors_grad
    require_free_phase("linalg.eigh", overlaps)
    middle = over_gaps((overlaps - overlaps.mH) / 2, values) + values_grad.diag_embed()
    return vectors @ middle @ vectors.mH


@primitive(input=_eigh_grad)
def _eigh(backend: Backend, input: Array, triangle: str) -> tuple[Array, ...]:
    factors = backend.kernels.eigh(input, triangle, True)
    return tuple(factors or converged("linalg.eigh", backend.xp, "eigh", input, triangle))


@primitive()
def _eigvalsh(backend: Backend, input: Array, triangle: str) -> Array:
    if (values := backend.kernels.eigh(input, triangle, False)) is not None:
        return values
    return converged("linalg.eigvalsh", backend.xp, "eigvalsh", input, triangle)


@primitive(input=lambda grad, left, right: (left * grad.unsqueeze(-2)) @ right)
def spectrum(xp: Any, input: Array, left: Array, values: Array, right: Array) -> Array:
    """The values of `input = left @ diag(values) @ right`, whose outer factors are unitary.

    Their gradient alone is much simpler than that of the whole factorization.
    """
    return values


def _triangle(name: str, input: Tensor, triangle: str) -> str:
    require_factorable(name, input, square=True)
    if triangle.upper() not in ("L", "U"):
        raise RuntimeError(f"{name}: UPLO must be 'L' or 'U', not {triangle!r}")
    return triangle.upper()


@op(LINALG, OUT)
def eigh(input: Tensor, UPLO: str = "L") -> return_types.linalg_eigh:
    """The ascending eigenvalues of Hermitian matrices, and the eigenvectors as columns.

    Only the lower or the upper triangle is read.
    """
    values, vectors = _eigh(input, _triangle("linalg.eigh", input, UPLO))
    return return_types.linalg_eigh(values, column_major(vectors))


@op(LINALG, OUT)
def eigvalsh(input: Tensor, UPLO: str = "L") -> Tensor:
    """The ascending eigenvalues of Hermitian matrices, of which one triangle is read.

    >>> torch.linalg.eigvalsh(torch.tensor([[2.0, 1.0], [1.0, 2.0]]))
    tensor([1., 3.])
    """
    if not is_tracked(input):
        return _eigvalsh(input, _triangle("linalg.eigvalsh", input, UPLO))
    values, vectors = eigh(input, UPLO)
    return spectrum(input, vectors, values, vectors.mH)


def _eig_grad(grads: list[Tensor], is_real: bool, results: list[Tensor]) -> Tensor:
    (values, vectors), (values_grad, vectors_grad) = results, grads
    overlaps = vectors.mH @ vectors_grad
    require_free_phase("linalg.eig", overlaps)
    # The vectors keep a length of 1, so a gradient along one of them has no effect.
    along = overlaps.diagonal(0, -2, -1).real.unsqueeze(-2)
    overlaps = overlaps - vectors.mH @ (vectors * along)
    middle = over_gaps(overlaps, values.conj()) + values_grad.diag_embed()
    total = solve(vectors.mH, middle @ vectors.mH)
    return total.real if is_real else total


def _as_complex(array: Array) -> Array:
    """NumPy and SciPy give real results wherever they can."""
    return array.astype(dtypes.ALL[array.dtype].to_complex()._numpy, copy=False)


@primitive(input=_eig_grad)
def _eig(backend: Backend, input: Array, is_real: bool) -> tuple[Array, ...]:
    factors = backend.kernels.eig(input, True) or converged("linalg.eig", backend.xp, "eig", input)
    return tuple(map(_as_complex, factors))


@primitive()
def _eigvals(backend: Backend, input: Array) -> Array:
    if (values := backend.kernels.eig(input, False)) is None:
        values = converged("linalg.eigvals", backend.xp, "eigvals", input)
    return _as_complex(values)


@op(LINALG, OUT)
def eig(input: Tensor, *, out: Any = None) -> return_types.linalg_eig:
    """The complex eigenvalues, in no set order, and eigenvectors of length 1 as columns."""
    require_factorable("linalg.eig", input, square=True)
    values, vectors = _eig(input, not input.dtype.is_complex)
    factors = return_types.linalg_eig(values, column_major(vectors))
    return write_out("linalg.eig", factors, out, casting=True)


@op(LINALG, OUT)
def eigvals(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The complex eigenvalues of each matrix, in no set order."""
    require_factorable("linalg.eigvals", input, square=True)
    values = eig(input).eigenvalues if is_tracked(input) else _eigvals(input)
    return write_out("linalg.eigvals", values, out, casting=True)
