"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

from reference_impl import return_types
from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Dims, Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
    require_tensors,
)
from reference_impl._executors.writes import write_out
from reference_impl._ops import chains as chains_ops
from reference_impl._ops import cholesky as cholesky_ops
from reference_impl._ops import contractions as contractions_ops
from reference_impl._ops import determinants as determinants_ops
from reference_impl._ops import eigenvalues as eigenvalues_ops
from reference_impl._ops import ldl as ldl_ops
from reference_impl._ops import least_squares as least_squares_ops
from reference_impl._ops import linear_systems as linear_systems_ops
from reference_impl._ops import lu as lu_ops
from reference_impl._ops import matrices as matrices_ops
from reference_impl._ops import matrix_norms as matrix_norms_ops
from reference_impl._ops import matrix_powers as matrix_powers_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import qr as qr_ops
from reference_impl._ops import singular_values as singular_values_ops
from reference_impl._ops import triangular_systems as triangular_systems_ops

__all__ = [
    "cholesky",
    "cholesky_ex",
    "cond",
    "cross",
    "det",
    "diagonal",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "householder_product",
    "inv",
    "inv_ex",
    "ldl_factor",
    "ldl_factor_ex",
    "ldl_solve",
    "lstsq",
    "lu",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "matmul",
    "matrix_exp",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "multi_dot",
    "norm",
    "pinv",
    "qr",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "svd",
    "svdvals",
    "tensorinv",
    "tensorsolve",
    "vander",
    "vecdot",
    "vector_norm",
]


def cholesky(input: Tensor, *, upper: builtins.bool = False, out: Any = None) -> Tensor:
    """The lower triangular L of `input = L @ L.mH`, or with `upper`, its adjoint."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cholesky", "input", input)
    result = cholesky_ops.linalg_cholesky(input, upper=upper)
    return result if out is None else write_out("cholesky", result, out)


def cholesky_ex(
    input: Tensor,
    *,
    upper: builtins.bool = False,
    check_errors: builtins.bool = False,
    out: Any = None,
) -> return_types.linalg_cholesky_ex:
    """Like `cholesky`, with a status: 0, or the order of the first minor that is not positive."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cholesky_ex", "input", input)
    result = cholesky_ops.cholesky_ex(input, upper=upper, check_errors=check_errors)
    return result if out is None else write_out("cholesky_ex", result, out)


def cond(input: Tensor, p: builtins.float | str | None = None, *, out: Any = None) -> Tensor:
    """The product of a matrix's norm and its inverse's, which is infinite for a singular one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cond", "input", input)
    return matrix_norms_ops.cond(input, p, out=out)


@numpy_keywords
def cross(input: Tensor, other: Tensor, *, dim: builtins.int = -1, out: Any = None) -> Tensor:
    """The cross products of the 3-vectors along `dim`. The other dimensions broadcast."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cross", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("cross", "other", other)
    result = contractions_ops.linalg_cross(input, other, dim=dim)
    return result if out is None else write_out("cross", result, out)


def det(A: Tensor, *, out: Any = None) -> Tensor:
    """The determinant of each matrix."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("det", "A", A)
    result = determinants_ops.linalg_det(A)
    return result if out is None else write_out("det", result, out)


def diagonal(
    A: Tensor, *, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1
) -> Tensor:
    """A view of a diagonal, by default of the last two dimensions."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("diagonal", "A", A)
    return matrices_ops.linalg_diagonal(A, offset=offset, dim1=dim1, dim2=dim2)


def eig(input: Tensor, *, out: Any = None) -> return_types.linalg_eig:
    """The complex eigenvalues, in no set order, and eigenvectors of length 1 as columns."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("eig", "input", input)
    return eigenvalues_ops.eig(input, out=out)


def eigh(input: Tensor, UPLO: str = "L", *, out: Any = None) -> return_types.linalg_eigh:
    """The ascending eigenvalues of Hermitian matrices, and the eigenvectors as columns."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("eigh", "input", input)
    result = eigenvalues_ops.eigh(input, UPLO)
    return result if out is None else write_out("eigh", result, out)


def eigvals(input: Tensor, *, out: Any = None) -> Tensor:
    """The complex eigenvalues of each matrix, in no set order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("eigvals", "input", input)
    return eigenvalues_ops.eigvals(input, out=out)


def eigvalsh(input: Tensor, UPLO: str = "L", *, out: Any = None) -> Tensor:
    """The ascending eigenvalues of Hermitian matrices, of which one triangle is read."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("eigvalsh", "input", input)
    result = eigenvalues_ops.eigvalsh(input, UPLO)
    return result if out is None else write_out("eigvalsh", result, out)


def householder_product(input: Tensor, tau: Tensor, *, out: Any = None) -> Tensor:
    """The leading columns of the product of the reflections below the input's diagonal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("householder_product", "input", input)
    if not isinstance(tau, Tensor):
        raise not_a_tensor("householder_product", "tau", tau)
    return qr_ops.householder_product(input, tau, out=out)


def inv(A: Tensor, *, out: Any = None) -> Tensor:
    """The inverse of each matrix."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("inv", "A", A)
    result = linear_systems_ops.inv(A)
    return result if out is None else write_out("inv", result, out)


def inv_ex(
    A: Tensor, *, check_errors: builtins.bool = False, out: Any = None
) -> return_types.linalg_inv_ex:
    """Like `inv`, with a status that is 0 unless the matrix is singular."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("inv_ex", "A", A)
    result = linear_systems_ops.inv_ex(A, check_errors=check_errors)
    return result if out is None else write_out("inv_ex", result, out)


def ldl_factor(
    input: Tensor, *, hermitian: builtins.bool = False, out: Any = None
) -> return_types.linalg_ldl_factor:
    """The packed factors of `L @ D @ L.mT`, or `L @ D @ L.mH`, from the input's lower triangle."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ldl_factor", "input", input)
    result = ldl_ops.ldl_factor(input, hermitian=hermitian)
    return result if out is None else write_out("ldl_factor", result, out)


def ldl_factor_ex(
    input: Tensor,
    *,
    hermitian: builtins.bool = False,
    check_errors: builtins.bool = False,
    out: Any = None,
) -> return_types.linalg_ldl_factor_ex:
    """Like `ldl_factor`, with a status that is 0 unless the matrix is singular."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ldl_factor_ex", "input", input)
    result = ldl_ops.ldl_factor_ex(input, hermitian=hermitian, check_errors=check_errors)
    return result if out is None else write_out("ldl_factor_ex", result, out)


def ldl_solve(
    LD: Tensor, pivots: Tensor, B: Tensor, *, hermitian: builtins.bool = False, out: Any = None
) -> Tensor:
    """The X of `A @ X = B`, from the results of `ldl_factor(A)`."""
    if not isinstance(LD, Tensor):
        raise not_a_tensor("ldl_solve", "LD", LD)
    if not isinstance(pivots, Tensor):
        raise not_a_tensor("ldl_solve", "pivots", pivots)
    if not isinstance(B, Tensor):
        raise not_a_tensor("ldl_solve", "B", B)
    result = ldl_ops.ldl_solve(LD, pivots, B, hermitian=hermitian)
    return result if out is None else write_out("ldl_solve", result, out)


def lstsq(
    input: Tensor,
    b: Tensor,
    rcond: builtins.float | None = None,
    *,
    driver: str | None = None,
    out: Any = None,
) -> return_types.linalg_lstsq:
    """The shortest X that brings `input @ X` nearest to `b`, and what the driver finds besides."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lstsq", "input", input)
    if not isinstance(b, Tensor):
        raise not_a_tensor("lstsq", "b", b)
    return least_squares_ops.lstsq(input, b, rcond, driver=driver, out=out)


def lu(A: Tensor, *, pivot: builtins.bool = True, out: Any = None) -> return_types.linalg_lu:
    """A permutation, a lower triangle with a unit diagonal and an upper one: `A = P @ L @ U`."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("lu", "A", A)
    result = lu_ops.linalg_lu(A, pivot=pivot)
    return result if out is None else write_out("lu", result, out)


def lu_factor(
    A: Tensor, *, pivot: builtins.bool = True, out: Any = None
) -> return_types.linalg_lu_factor:
    """The packed LU factors and the pivots, as `lu_solve` takes them."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("lu_factor", "A", A)
    result = lu_ops.lu_factor(A, pivot=pivot)
    return result if out is None else write_out("lu_factor", result, out)


def lu_factor_ex(
    A: Tensor, *, pivot: builtins.bool = True, check_errors: builtins.bool = False, out: Any = None
) -> return_types.linalg_lu_factor_ex:
    """The packed LU factors, the pivots, and a status that is 0 unless the matrix is singular."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("lu_factor_ex", "A", A)
    result = lu_ops.lu_factor_ex(A, pivot=pivot, check_errors=check_errors)
    return result if out is None else write_out("lu_factor_ex", result, out)


def lu_solve(
    LU: Tensor,
    pivots: Tensor,
    B: Tensor,
    *,
    left: builtins.bool = True,
    adjoint: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`, from A's factors. `adjoint` puts `A.mH` for A."""
    if not isinstance(LU, Tensor):
        raise not_a_tensor("lu_solve", "LU", LU)
    if not isinstance(pivots, Tensor):
        raise not_a_tensor("lu_solve", "pivots", pivots)
    if not isinstance(B, Tensor):
        raise not_a_tensor("lu_solve", "B", B)
    result = lu_ops.linalg_lu_solve(LU, pivots, B, left=left, adjoint=adjoint)
    return result if out is None else write_out("lu_solve", result, out)


def matmul(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matmul", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("matmul", "other", other)
    result = products_ops.matmul(input, other)
    return result if out is None else write_out("matmul", result, out)


def matrix_exp(input: Tensor) -> Tensor:
    """The exponential of each matrix: a series for a fraction of it, squared again and again."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_exp", "input", input)
    return matrix_powers_ops.matrix_exp(input)


@numpy_keywords
def matrix_norm(
    input: Tensor,
    ord: builtins.float | str = "fro",
    dim: Shape = (-2, -1),
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """A norm of the matrices in two dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_norm", "input", input)
    result = matrix_norms_ops.matrix_norm(input, ord, dim, keepdim, dtype=dtype)
    return result if out is None else write_out("matrix_norm", result, out)


def matrix_power(input: Tensor, n: builtins.int, *, out: Any = None) -> Tensor:
    """The product of `n` copies of each matrix, or of `-n` copies of its inverse."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_power", "input", input)
    return matrix_powers_ops.matrix_power(input, n, out=out)


def matrix_rank(
    input: Tensor,
    tol: builtins.float | Tensor | None = None,
    hermitian: builtins.bool = False,
    *,
    atol: builtins.float | Tensor | None = None,
    rtol: builtins.float | Tensor | None = None,
    out: Any = None,
) -> Tensor:
    """How many singular values exceed `atol`, and `rtol` times the largest one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_rank", "input", input)
    return least_squares_ops.matrix_rank(input, tol, hermitian, atol=atol, rtol=rtol, out=out)


def multi_dot(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """The product of two or more matrices. The first and the last may be vectors."""
    require_tensors("multi_dot", "tensors", tensors)
    result = chains_ops.multi_dot(tensors)
    return result if out is None else write_out("multi_dot", result, out)


@numpy_keywords
def norm(
    input: Tensor,
    ord: builtins.float | str | None = None,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """`vector_norm` along one dimension or `matrix_norm` along two; by default, the 2-norm."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("norm", "input", input)
    result = matrix_norms_ops.linalg_norm(input, ord, dim, keepdim, dtype=dtype)
    return result if out is None else write_out("norm", result, out)


def pinv(
    input: Tensor,
    rcond: builtins.float | Tensor | None = None,
    hermitian: builtins.bool = False,
    *,
    atol: builtins.float | Tensor | None = None,
    rtol: builtins.float | Tensor | None = None,
    out: Any = None,
) -> Tensor:
    """The pseudoinverse, from the singular values that `matrix_rank` counts. `rcond` is `rtol`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pinv", "input", input)
    return least_squares_ops.pinv(input, rcond, hermitian, atol=atol, rtol=rtol, out=out)


def qr(A: Tensor, mode: str = "reduced", *, out: Any = None) -> return_types.linalg_qr:
    """Orthonormal columns Q and an upper triangle R, with `A = Q @ R`."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("qr", "A", A)
    result = qr_ops.linalg_qr(A, mode)
    return result if out is None else write_out("qr", result, out)


def slogdet(A: Tensor, *, out: Any = None) -> return_types.linalg_slogdet:
    """Each determinant's sign, and the logarithm of its magnitude."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("slogdet", "A", A)
    result = determinants_ops.linalg_slogdet(A)
    return result if out is None else write_out("slogdet", result, out)


def solve(A: Tensor, B: Tensor, *, left: builtins.bool = True, out: Any = None) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`. B may be a vector, or one for each matrix."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("solve", "A", A)
    if not isinstance(B, Tensor):
        raise not_a_tensor("solve", "B", B)
    result = linear_systems_ops.solve(A, B, left=left)
    return result if out is None else write_out("solve", result, out)


def solve_ex(
    A: Tensor,
    B: Tensor,
    *,
    left: builtins.bool = True,
    check_errors: builtins.bool = False,
    out: Any = None,
) -> return_types.linalg_solve_ex:
    """Like `solve`, with a status that is 0 unless the matrix is singular."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("solve_ex", "A", A)
    if not isinstance(B, Tensor):
        raise not_a_tensor("solve_ex", "B", B)
    result = linear_systems_ops.solve_ex(A, B, left=left, check_errors=check_errors)
    return result if out is None else write_out("solve_ex", result, out)


def solve_triangular(
    input: Tensor,
    B: Tensor,
    *,
    upper: builtins.bool,
    left: builtins.bool = True,
    unitriangular: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The X of `input @ X = B`, or of `X @ input = B`. The other triangle is not read."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("solve_triangular", "input", input)
    if not isinstance(B, Tensor):
        raise not_a_tensor("solve_triangular", "B", B)
    return triangular_systems_ops.solve_triangular(
        input, B, upper=upper, left=left, unitriangular=unitriangular, out=out
    )


def svd(
    A: Tensor, full_matrices: builtins.bool = True, *, driver: str | None = None, out: Any = None
) -> return_types.linalg_svd:
    """Unitary U and Vh, and descending S, with `A = U @ diag(S) @ Vh`."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("svd", "A", A)
    result = singular_values_ops.linalg_svd(A, full_matrices, driver=driver)
    return result if out is None else write_out("svd", result, out)


def svdvals(A: Tensor, *, driver: str | None = None, out: Any = None) -> Tensor:
    """The singular values of each matrix, in descending order."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("svdvals", "A", A)
    result = singular_values_ops.svdvals(A, driver=driver)
    return result if out is None else write_out("svdvals", result, out)


def tensorinv(input: Tensor, ind: builtins.int = 2, *, out: Any = None) -> Tensor:
    """The inverse under `tensordot` over `ind` dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tensorinv", "input", input)
    return linear_systems_ops.tensorinv(input, ind, out=out)


def tensorsolve(
    input: Tensor, other: Tensor, dims: Sequence[builtins.int] | None = None, *, out: Any = None
) -> Tensor:
    """The X of `tensordot(input, X, X.ndim) = other`, once the input's `dims` are moved last."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tensorsolve", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("tensorsolve", "other", other)
    return linear_systems_ops.tensorsolve(input, other, dims, out=out)


def vander(x: Tensor, *, N: builtins.int | None = None) -> Tensor:
    """A row of the powers from 0 to `N - 1` for each element of some vectors."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("vander", "x", x)
    return matrix_powers_ops.linalg_vander(x, N=N)


@numpy_keywords
def vecdot(x: Tensor, y: Tensor, *, dim: builtins.int = -1, out: Any = None) -> Tensor:
    """The dot products of the vectors along `dim`, with `x` conjugated."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("vecdot", "x", x)
    if not isinstance(y, Tensor):
        raise not_a_tensor("vecdot", "y", y)
    result = contractions_ops.vecdot(x, y, dim=dim)
    return result if out is None else write_out("vecdot", result, out)


@numpy_keywords
def vector_norm(
    input: Tensor,
    ord: builtins.float = 2,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The p-norm of all elements, or of those along some dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("vector_norm", "input", input)
    result = matrix_norms_ops.vector_norm(input, ord, dim, keepdim, dtype=dtype)
    return result if out is None else write_out("vector_norm", result, out)
