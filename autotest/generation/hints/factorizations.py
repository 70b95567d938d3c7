"""Factorizations of matrices, and the ops that consume their packed factors."""

from typing import Any

import numpy as np

from autotest.generation import invariants, matrices
from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, constant, unexpanded
from autotest.generation.hint import Rule
from autotest.generation.invariants import factored
from autotest.generation.matrices import (
    FALLIBLE,
    RECTANGULAR,
    SQUARE,
    main_matrix,
    right_hand_sides,
)
from autotest.generation.roles import omitted, one_of
from autotest.generation.values import finite
from autotest.worker.program import Make


def _one_triangle(draw: Draw) -> Make:
    """A Hermitian matrix, of which the triangle that must not be read may hold other values."""
    is_spoilt = draw.flag("other triangle differs")

    def kind(gaussian: matrices.Gaussian, rows: int, columns: int) -> np.ndarray:
        unread = np.triu(gaussian(rows, columns), 1) * is_spoilt
        lower = matrices.hermitian(gaussian, rows, columns) + unread
        return lower if draw["UPLO"] == "L" else lower.T

    return main_matrix(draw, kind)


def _for_cholesky(draw: Draw) -> Make:
    return main_matrix(draw, matrices.hermitian if draw["fails"] else matrices.positive_definite)


def _for_ldl(draw: Draw) -> Make:
    kind = matrices.hermitian if draw["hermitian"] else matrices.symmetric
    return main_matrix(draw, kind, requires_grad=False)


def _maybe_deficient(draw: Draw) -> Make:
    """The factors of a singular matrix exist, but have no gradient."""
    if draw.pick("singular", (False,) * 5 + (True,)):
        return main_matrix(draw, matrices.singular(matrices.general), requires_grad=False)
    return main_matrix(draw, matrices.general)


def _pivots(name: str) -> Rule:
    """A rule for LAPACK's pivots: row i, counted from 1, is swapped with itself or a later one."""

    def rule(draw: Draw) -> Make:
        *batch, rows, columns = draw["input_shape"]
        own = np.arange(1, min(rows, columns) + 1)
        random = np.random.default_rng(draw.integer(name, 0, 255))
        pivots = random.integers(own, rows + 1, (3, len(own)))
        values = pivots.ravel() if len(own) else np.ones(1)
        return unexpanded(draw.holding(name, (*batch, len(own)), "int32", values))

    return rule


def _sides_in_the_same_batch(draw: Draw) -> Make:
    """`ldl_solve` writes out of bounds if it has to broadcast."""
    shape = (*draw["input_shape"][:-1], draw["sizes"]["sides"])
    return draw.tensor("B", shape, domain=finite, requires_grad=False)


def _tall_shape(draw: Draw) -> Shape:
    *batch, rows, columns = matrices.any_shape(draw)
    return (*batch, max(rows, columns), min(rows, columns))


def _reflector_scales(name: str) -> Rule:
    def rule(draw: Draw) -> Make:
        *batch, _, columns = draw["input_shape"]
        count = max(columns - draw.pick("fewer reflectors", (0, 0, 1)), 0)
        if "input3" in draw.parameters:
            count = columns
        # Gradients divide by 1 - tau * |v|**2, which these keep away from zero.
        return draw.tensor(name, (*batch, count), domain=lambda x: np.abs(finite(x)) % 0.25 + 1.5)

    return rule


def _reflected(draw: Draw) -> Make:
    *batch, rows, _ = draw["input_shape"]
    sides = draw["sizes"]["sides"]
    shape = (rows, sides) if draw["left"] else (sides, rows)
    return draw.tensor("input3", (*batch, *shape), domain=finite)


def _full_rank(draw: Draw) -> int:
    """The randomized methods are exact when they are asked for every singular value."""
    return min(draw["input_shape"][-2:])


def _tall_enough_to_centre(draw: Draw) -> Shape:
    *batch, rows, columns = _tall_shape(draw)
    return (*batch, rows + 3, columns)


def _shift(draw: Draw) -> Any:
    return matrices.matrices(draw, "M", draw["input_shape"], matrices.general, scale=0.05)


HERMITIAN = SQUARE.where(input=_one_triangle, UPLO=one_of("UPLO", "L", "U"))
DIAGONALIZABLE = SQUARE.where(input=lambda draw: main_matrix(draw, matrices.diagonalizable))
# The CPU has no LU without pivoting, and one driver for each other factorization.
PIVOTING = RECTANGULAR.where(pivot=constant(True))
DEFICIENT = RECTANGULAR.where(input=_maybe_deficient, driver=omitted)
LOW_RANK = RECTANGULAR.but(always=("q",)).where(
    input=matrices.of_kind("input", matrices.general),
    q=_full_rank,
    niter=one_of("niter", 2, 1, 3),
    M=_shift,
)
CHOLESKY_FACTOR = SQUARE.where(
    input=lambda draw: main_matrix(draw, matrices.triangular(draw["upper"]))
)
# torch does not check that pivots are in range.
UNPACKING = SQUARE.but(guarded=False)
REFLECTORS = SQUARE.where(
    input_shape=_tall_shape,
    input=matrices.of_kind("input", matrices.dominant),
    tau=_reflector_scales("tau"),
    input2=_reflector_scales("input2"),
    input3=_reflected,
)

HINTS = {
    "cholesky linalg.cholesky": FALLIBLE.where(input=_for_cholesky),
    "linalg.cholesky_ex": factored(FALLIBLE, invariants.of_attempt, 2, input=_for_cholesky),
    "cholesky_inverse": CHOLESKY_FACTOR,
    "cholesky_solve": SQUARE.where(
        input=right_hand_sides("input"),
        input2=lambda draw: matrices.matrices(
            draw, "input2", draw["input_shape"], matrices.triangular(draw["upper"])
        ),
    ),
    "linalg.eigvalsh": HERMITIAN,
    "linalg.eigh": factored(HERMITIAN, invariants.of_eigh, 2),
    "linalg.eigvals": factored(DIAGONALIZABLE, invariants.of_eigenvalues, 0),
    "linalg.eig": factored(DIAGONALIZABLE, invariants.of_eig, 2),
    "linalg.svdvals": DEFICIENT,
    "svd linalg.svd": factored(DEFICIENT, invariants.of_svd, 3),
    "svd_lowrank": factored(LOW_RANK, invariants.of_svd, 3),
    "pca_lowrank": factored(LOW_RANK, invariants.of_svd, 3, input_shape=_tall_enough_to_centre),
    "qr linalg.qr": factored(
        DEFICIENT, invariants.of_qr, 2, mode=one_of("mode", "reduced", "complete", "r")
    ),
    "geqrf": factored(RECTANGULAR, invariants.of_reflectors, 2),
    "orgqr ormqr linalg.householder_product": REFLECTORS,
    "linalg.lu": factored(
        PIVOTING,
        invariants.of_lu,
        3,
        input=_maybe_deficient,
        out_layout=matrices.triangle_out_layout,
    ),
    "linalg.lu_factor": factored(PIVOTING, invariants.of_packed_lu, 2),
    "linalg.lu_factor_ex": factored(PIVOTING, invariants.of_packed_lu, 3, input=_maybe_deficient),
    "lu": factored(
        PIVOTING, invariants.of_packed_lu, 2, factor_count=lambda draw: 2 + draw["get_infos"]
    ),
    "lu_unpack": UNPACKING.where(
        input_shape=matrices.any_shape,
        LU_data=matrices.of_kind("LU_data", matrices.dominant),
        LU_pivots=_pivots("LU_pivots"),
        out_layout=matrices.triangle_out_layout,
    ),
    "lu_solve": UNPACKING.where(
        input=right_hand_sides("input"),
        LU_data=matrices.of_kind("LU_data", matrices.dominant),
        LU_pivots=_pivots("LU_pivots"),
    ),
    "linalg.lu_solve": UNPACKING.where(
        LU=matrices.of_kind("LU", matrices.dominant),
        pivots=_pivots("pivots"),
        B=right_hand_sides("B"),
    ),
    "linalg.ldl_factor": factored(SQUARE, invariants.of_ldl, 2, input=_for_ldl),
    "linalg.ldl_factor_ex": factored(SQUARE, invariants.of_ldl, 3, input=_for_ldl),
    "linalg.ldl_solve": UNPACKING.where(
        LD=matrices.of_kind("LD", matrices.triangular(upper=False), requires_grad=False),
        pivots=_pivots("pivots"),
        B=_sides_in_the_same_batch,
    ),
}
