"""Inverses, solutions, determinants, ranks and norms of matrices."""

import math
from typing import Any

import numpy as np

from autotest.generation import matrices
from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, at_most
from autotest.generation.hint import MOSTLY_FLOATING, SUMMING, Rule
from autotest.generation.invariants import factored, of_attempt
from autotest.generation.matrices import (
    FALLIBLE,
    RECTANGULAR,
    SQUARE,
    main_matrix,
    right_hand_sides,
)
from autotest.generation.roles import main_operand, one_of, rank
from autotest.generation.values import finite
from autotest.worker.program import Constant, Make

_VECTOR_ORDERS = (2, 1, math.inf, 3, 0.5, 1.5, 0, -1, -math.inf, -2.5)
_MATRIX_ORDERS = (1, 2, math.inf, -1, -2, -math.inf)
_SPECTRAL_ORDERS = (2, -2, "nuc")
# Below, among and above the singular values, and never close to one.
_CUTOFFS = {"absolute": (1e-3, 1.1731, 2.3197, 10.0), "relative": (1e-3, 0.4137, 0.7719)}


def _maybe_singular(draw: Draw) -> Make:
    """torch defines what a singular one gives: an error, a status, or a determinant of zero."""
    if draw["fails"]:
        return main_matrix(draw, matrices.singular(matrices.general), requires_grad=False)
    return main_matrix(draw, matrices.general)


def _vector_or_sides(name: str) -> Rule:
    def rule(draw: Draw) -> Make:
        if draw.get("left", True) and draw.pick(f"{name} is a vector", (False, False, True)):
            return draw.tensor(name, draw["input_shape"][:-1], domain=finite)
        return right_hand_sides(name)(draw)

    return rule


def _least_squares_sides(draw: Draw) -> Make:
    shape = draw["input_shape"][:-1]
    if not draw.pick("b is a vector", (False, False, True)):
        shape += (max(draw["sizes"]["sides"], 1),)  # LAPACK's gelsd complains if there is none
    return draw.tensor("b", shape, domain=finite)


def _truncatable(draw: Draw) -> Make:
    kind: matrices.Kind = matrices.hermitian if draw.get("hermitian", False) else matrices.general
    is_cut = any(draw.is_given(name) for name in ("atol", "rtol", "tol", "rcond"))
    # torch.pinverse's default cutoff is below float32's rounding errors.
    is_singular = "hermitian" in draw.parameters and draw.pick("singular", (False, False, True))
    if is_singular:
        kind = matrices.singular(kind)
    # Gradients assume that the rank does not change, and that nothing was cut off.
    return main_matrix(draw, kind, requires_grad=not (is_cut or is_singular))


def _square_if_hermitian(draw: Draw) -> Shape:
    is_square = draw.get("hermitian", False)
    return matrices.square_shape(draw) if is_square else matrices.any_shape(draw)


def _cutoff(name: str, meaning: str) -> Rule:
    def rule(draw: Draw) -> Any:
        # An absolute cutoff alone turns the relative one off, so it must follow the matrix's scale.
        unit = matrices.scale(draw) if meaning == "absolute" else 1
        cutoff = draw.pick(name, _CUTOFFS[meaning]) * unit
        if draw.kind(name, "float", "tensor") == "float":
            return cutoff
        shape = draw.pick(f"{name}.shape", ((), draw["input_shape"][:-2]))
        return draw.holding(name, shape, "float64", np.array([cutoff]))

    return rule


def _exponentiated(draw: Draw) -> Make:
    """Implementations choose their approximation by the matrix's norm."""
    norm = draw.pick("norm", (0.3, 1.0, 0.03, 1e-3, 3.0, 1e-6, 0.0))
    return matrices.matrices(draw, "input", draw["input_shape"], matrices.general, norm)


def _as_tensor(draw: Draw) -> Make:
    """An invertible matrix, whose rows and columns are each spread over several dims."""
    size = math.prod(draw["leading"])
    matrix = matrices.matrices(draw, "input", (size, size), matrices.general)
    return matrix._replace(shape=draw["input_shape"])


def _tensor_shape(draw: Draw) -> Shape:
    leading = draw["leading"]
    return (*leading, *draw.pick("trailing", (leading[::-1], (math.prod(leading),), leading)))


def _leading(draw: Draw) -> Shape:
    count = draw.get("ind", None) or draw.pick("leading dims", (2, 1, 3))
    return tuple(draw.integer(f"leading{n}", 1, 3) for n in range(count))


def _moved_last(draw: Draw) -> Shape:
    """Trailing dims, whose order decides that of the solution's."""
    first = len(draw["leading"])
    return tuple(first + dim for dim in draw.sample("dims", rank(draw) - first, 1))


def _matrix_order(name: str) -> Rule:
    def rule(draw: Draw) -> Any:
        is_word = draw.kind(name, "number", "str") == "str"
        return draw.pick(name, ("fro", "nuc") if is_word else _MATRIX_ORDERS)

    return rule


def _is_matrix_norm(draw: Draw) -> bool:
    is_word = "str" in draw.parameters["ord"].kinds
    return is_word or draw.form.attribute == "matrix_norm" or draw.flag("of matrices")


def _norm_order(draw: Draw) -> Any:
    return _matrix_order("ord")(draw) if draw["of_matrices"] else draw.pick("p", _VECTOR_ORDERS)


def _norm_shape(draw: Draw) -> Shape:
    lowest = 2 if draw["of_matrices"] else 1
    is_implied = draw.form.attribute == "norm" and draw.is_given("ord") and not draw.is_given("dim")
    shape = draw.shape(lowest, lowest if is_implied else 5)
    return at_most(65, shape) if draw["of_matrices"] else shape


def _norm_dims(draw: Draw) -> Any:
    if draw["of_matrices"]:
        return draw.dims("dim", rank(draw), 2)
    dim = draw.dim("dim", rank(draw))
    return (dim,) if draw.flag("dim in a tuple") else dim


def _normed(draw: Draw) -> Make:
    if draw["of_matrices"] and draw["ord"] in _SPECTRAL_ORDERS:
        return matrices.generic(draw, "input", draw["input_shape"])
    return main_operand(draw)


def _wider_dtype(draw: Draw) -> Any:
    return Constant("complex128" if "complex" in draw.dtype else "float64")


INVERTIBLE = FALLIBLE.where(input=_maybe_singular)
SOLVING = INVERTIBLE.where(B=_vector_or_sides("B"))
TRUNCATING = SQUARE.where(
    input_shape=_square_if_hermitian,
    input=_truncatable,
    **{name: _cutoff(name, "absolute") for name in ("atol", "tol")},
    **{name: _cutoff(name, "relative") for name in ("rtol", "rcond")},
)
TENSOR_SYSTEM = SQUARE.where(leading=_leading, input_shape=_tensor_shape, input=_as_tensor)
NORM = SUMMING.but(dtypes=MOSTLY_FLOATING).where(dtype=_wider_dtype)

HINTS = {
    "inverse linalg.inv det linalg.det slogdet linalg.slogdet": INVERTIBLE,
    # The logarithm of a complex determinant near the negative axis may take either side.
    "logdet": INVERTIBLE.but(dtypes=("float32", "float64", "int64")),
    "linalg.inv_ex": factored(INVERTIBLE, of_attempt, 2),
    "linalg.solve": SOLVING,
    "linalg.solve_ex": factored(SOLVING, of_attempt, 2),
    "linalg.solve_triangular": SQUARE.where(
        input=matrices.of_kind("input", matrices.dominant),
        B=right_hand_sides("B"),
    ),
    "triangular_solve": SQUARE.where(
        input=right_hand_sides("input"),
        A=matrices.of_kind("A", matrices.dominant),
    ),
    "linalg.lstsq": RECTANGULAR.where(
        b=_least_squares_sides,
        rcond=one_of("rcond", 1e-3, 1e-5),
        driver=one_of("driver", "gels", "gelsy", "gelsd", "gelss"),
    ),
    "pinverse linalg.pinv linalg.matrix_rank": TRUNCATING,
    "matrix_power linalg.matrix_power": SQUARE.where(
        input=matrices.of_kind("input", matrices.general),
        n=one_of("n", 2, 0, 1, 3, -1, 4, 5, -2, 7, -3),
        takes_integers=lambda draw: draw["n"] >= 0,
    ),
    "matrix_exp linalg.matrix_exp": SQUARE.where(input=_exponentiated),
    "linalg.tensorinv": TENSOR_SYSTEM.where(ind=one_of("ind", 2, 1, 3)),
    "linalg.tensorsolve": TENSOR_SYSTEM.where(
        other=lambda draw: draw.tensor("other", draw["leading"], domain=finite), dims=_moved_last
    ),
    "linalg.cond": SQUARE.where(p=_matrix_order("p")),
    "linalg.vector_norm": NORM.where(ord=one_of("ord", *_VECTOR_ORDERS)),
    "linalg.norm linalg.matrix_norm": NORM.where(
        of_matrices=_is_matrix_norm,
        input_shape=_norm_shape,
        input=_normed,
        ord=_norm_order,
        dim=_norm_dims,
    ),
}
