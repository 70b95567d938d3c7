"""The LDL factorization of symmetric or Hermitian matrices, in LAPACK's packed form.

CuPy has nothing like it, so it runs on the host.
"""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from reference_impl import return_types
from reference_impl._core.dtypes import Kind
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import LINALG, OUT, op
from reference_impl._executors.pointwise import no_derivative
from reference_impl._executors.primitive import primitive
from reference_impl._ops.matrices import (
    column_major,
    each_matrix,
    require_factorable,
    require_regular,
    require_system,
)
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array
from reference_impl.backends.registry import HOST

_BLOCK_COLUMNS = 64  # with less room to work in, LAPACK takes one column at a time


def _routine(job: str, matrices: Array, hermitian: bool) -> Any:
    symmetry = "he" if hermitian and matrices.dtype.kind == "c" else "sy"
    return HOST.scipy("linalg").get_lapack_funcs(symmetry + job, dtype=matrices.dtype)


def _factor_on_host(input: Array, hermitian: bool) -> tuple[Array, Array, Array]:
    factorize, batch = _routine("trf", input, hermitian), input.shape[:-2]
    if not input.size:
        return input.copy(), np.zeros(input.shape[:-1], np.int32), np.zeros(batch, np.int32)

    def factor_one(matrix: Array) -> tuple[Array, Array, Array]:
        packed, pivots, info = factorize(matrix, lower=True, lwork=len(matrix) * _BLOCK_COLUMNS)
        return np.tril(packed), pivots, np.array(info, np.int32)

    return each_matrix(np, factor_one, batch, input)


@primitive(input=no_derivative("linalg.ldl_factor"))
def _ldl_factor(backend: Backend, input: Array, hermitian: bool) -> tuple[Array, ...]:
    return backend.on_host("ldl_factor", _factor_on_host, input, hermitian)


def _require_valid(pivots: Array) -> None:
    """LAPACK trusts its pivots. Negative ones come in pairs, which mark the 2 by 2 blocks."""
    is_half_of_block = (pivots < 0).cumsum(-1) % 2 == 1
    is_unpaired = (is_half_of_block & (pivots > 0)).any() or is_half_of_block[..., -1].any()
    if is_unpaired or not pivots.all() or np.abs(pivots).max() > pivots.shape[-1]:
        raise RuntimeError("linalg.ldl_solve: these are not the pivots of an LDL factorization")


def _solve_on_host(packed: Array, pivots: Array, sides: Array, hermitian: bool) -> Array:
    if not sides.size:
        return sides.copy()
    _require_valid(pivots)
    solve = functools.partial(_routine("trs", packed, hermitian), lower=True)
    systems = packed, pivots.astype(np.int32), sides
    return each_matrix(np, lambda *system: solve(*system)[:1], sides.shape[:-2], *systems)[0]


@primitive(packed=no_derivative("linalg.ldl_solve"), sides=no_derivative("linalg.ldl_solve"))
def _ldl_solve(
    backend: Backend, packed: Array, pivots: Array, sides: Array, hermitian: bool
) -> Array:
    return backend.on_host("ldl_solve", _solve_on_host, packed, pivots, sides, hermitian)


@op(LINALG, OUT)
def ldl_factor_ex(
    input: Tensor, *, hermitian: bool = False, check_errors: bool = False
) -> return_types.linalg_ldl_factor_ex:
    """Like `ldl_factor`, with a status that is 0 unless the matrix is singular."""
    require_factorable("linalg.ldl_factor", input, square=True)
    packed, pivots, info = _ldl_factor(input, hermitian)
    if check_errors:
        require_regular("linalg.ldl_factor", info)
    return return_types.linalg_ldl_factor_ex(column_major(packed), pivots, info)


@op(LINALG, OUT)
def ldl_factor(input: Tensor, *, hermitian: bool = False) -> return_types.linalg_ldl_factor:
    """The packed factors of `L @ D @ L.mT`, or `L @ D @ L.mH`, from the input's lower triangle."""
    packed, pivots, _ = ldl_factor_ex(input, hermitian=hermitian, check_errors=True)
    return return_types.linalg_ldl_factor(packed, pivots)


@op(LINALG, OUT)
def ldl_solve(LD: Tensor, pivots: Tensor, B: Tensor, *, hermitian: bool = False) -> Tensor:
    """The X of `A @ X = B`, from the results of `ldl_factor(A)`."""
    shape = require_system("linalg.ldl_solve", LD, B)
    if pivots.dtype._kind is not Kind.INTEGER or pivots.shape != LD.shape[:-1]:
        raise RuntimeError(
            f"linalg.ldl_solve: expected integer pivots of the shape {list(LD.shape[:-1])}, "
            f"but got {pivots.dtype} and {list(pivots.shape)}"
        )
    systems = LD.expand(*shape[:-1], -1), pivots.expand(shape[:-1]), B.expand(shape)
    return column_major(_ldl_solve(*systems, hermitian))
