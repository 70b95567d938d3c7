"""Matrices with the structure that linear algebra needs, and a condition number of about 3."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from autotest.generation.draw import Draw
from autotest.generation.extents import Shape, at_most, constant, unexpanded
from autotest.generation.hint import SUMMING, Rule
from autotest.generation.roles import broadcastable, rank
from autotest.generation.values import finite
from autotest.worker.program import Layout, Make

# Makes one matrix, given a source of Gaussian ones and the numbers of rows and columns.
Gaussian = Callable[[int, int], np.ndarray]
Kind = Callable[[Gaussian, int, int], np.ndarray]

_DTYPES = ("float32", "float64", "complex64", "complex128", "complex64", "int64")
_LARGEST_ORDER, _LARGEST_BATCH = 33, 129
# The matrices of a batch differ in scale too, or they would all have one determinant.
_SCALES_IN_A_BATCH = (1, 1.25, 0.75, 1.5, 0.875)


def _unitary(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    q, r = np.linalg.qr(gaussian(rows, columns))
    return q * np.sign(r.diagonal().real)


def _spectrum(count: int) -> np.ndarray:
    """Well apart from each other, so that the vectors that belong to them have gradients."""
    return np.linspace(1, 3, count)


def general(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    rank = min(rows, columns)
    return _unitary(gaussian, rows, rank) * _spectrum(rank) @ _unitary(gaussian, columns, rank).T


def _with_eigenvalues(gaussian: Gaussian, eigenvalues: np.ndarray) -> np.ndarray:
    q = _unitary(gaussian, len(eigenvalues), len(eigenvalues))
    matrix = q * eigenvalues @ q.conj().T
    return (matrix + matrix.conj().T) / 2


def positive_definite(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    return _with_eigenvalues(gaussian, _spectrum(rows))


def hermitian(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    """Never positive definite: its first eigenvalue is negative, and the signs alternate."""
    return _with_eigenvalues(gaussian, _spectrum(rows) * (-1) ** np.arange(1, rows + 1))


def symmetric(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    q = _unitary(gaussian, rows, rows)
    matrix = q * _spectrum(rows) @ q.T
    return (matrix + matrix.T) / 2


def diagonalizable(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    """With distinct eigenvalues, of which two are a complex pair if there is room."""
    core = np.diag(_spectrum(rows) * (-1) ** np.arange(rows))
    if rows > 1 and gaussian(1, 1).real > 0:
        core[:2, :2] = [[0.5, 1], [-1, 0.5]]
    basis = general(gaussian, rows, rows)
    return basis @ core @ np.linalg.inv(basis)


def dominant(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
    """Either triangle of it is well conditioned, with this diagonal or with one of ones."""
    matrix = gaussian(rows, columns) / (2 * max(rows, columns))
    return matrix + np.eye(rows, columns) * (1.5 + np.tanh(gaussian(1, columns).real) / 2)


def triangular(upper: bool) -> Kind:
    """A Cholesky factor."""

    def kind(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
        lower = np.linalg.cholesky(positive_definite(gaussian, rows, columns))
        return lower.conj().T if upper else lower

    return kind


def singular(kind: Kind) -> Kind:
    """With a row and a column of zeros, which no rounding can hide."""

    def deficient(gaussian: Gaussian, rows: int, columns: int) -> np.ndarray:
        smaller = kind(gaussian, rows - 1, columns - 1)
        middle = min(rows, columns) // 2
        return np.insert(np.insert(smaller, middle, 0, axis=0), middle, 0, axis=1)

    return deficient


def _gaussian(draw: Draw, name: str) -> Gaussian:
    random = np.random.default_rng([draw.integer(f"{name}.seed", 0, 2**16), *name.encode()])

    def sample(rows: int, columns: int) -> np.ndarray:
        real, imaginary = random.standard_normal((2, rows, columns))
        return real + 1j * imaginary if "complex" in draw.dtype else real

    return sample


def matrices(
    draw: Draw, name: str, shape: Shape, kind: Kind, scale: float = 1, **fields: bool
) -> Make:
    """A batch of matrices of one kind. A few different ones repeat to fill it."""
    *batch, rows, columns = shape
    values = np.zeros(1)
    if rows and columns:
        gaussian = _gaussian(draw, name)
        scales = _SCALES_IN_A_BATCH[: max(math.prod(batch), 1)]
        values = np.array([kind(gaussian, rows, columns) * each * scale for each in scales])
    fields = {"requires_grad": True, **fields}
    return dense(draw, name, shape, values, **fields)


def dense(draw: Draw, name: str, shape: Shape, values: np.ndarray, **fields: bool) -> Make:
    """An operand that holds these values, in any layout but one that would repeat their rows."""
    made = draw.holding(name, shape, draw.dtype, values.ravel(), **fields)
    repeats_whole_matrices = max(shape[:-2], default=1) > 1
    return made if repeats_whole_matrices else unexpanded(made, "offset")


def generic(draw: Draw, name: str, shape: Shape) -> Make:
    """Gaussian values: whichever two dims are read as a matrix, it has full rank."""
    values = _gaussian(draw, name)(1, max(int(np.prod(shape)), 1))
    return unexpanded(dense(draw, name, shape, values, requires_grad=True), "offset")


def scale(draw: Draw) -> float:
    """Large or small in cases that stress values, but not so that a determinant overflows."""
    unusual = (2.0**-12, 2.0**12, 2.0**-4) if draw["input_shape"][-1] < 6 else ()
    return draw.pick("input.values", (1,), unusual)


def _sizes(draw: Draw) -> dict[str, Any]:
    """The batch shape, the rows and columns, and the number of right-hand sides."""
    # An op that refuses integers notices them only where it has work to do.
    least = int(draw.dtype == "int64" and not draw["takes_integers"])
    batch, *orders = (max(size, least) for size in draw.sizes(4))
    rows, columns, sides = at_most(draw.cap(_LARGEST_ORDER), tuple(orders))
    batch = min(batch, _LARGEST_BATCH)
    batches = ((), (batch,), (), (2, batch))
    return {"batch": draw.pick("batch", batches), "rows": rows, "columns": columns, "sides": sides}


def square_shape(draw: Draw) -> Shape:
    found = draw["sizes"]
    return (*found["batch"], found["rows"], found["rows"])


def any_shape(draw: Draw) -> Shape:
    found = draw["sizes"]
    return (*found["batch"], found["rows"], found["columns"])


def triangle_out_layout(draw: Draw) -> Layout:
    """torch writes a triangle out of bounds if the batch dims of `out` are permuted."""
    return draw.any_layout("out") if rank(draw) == 2 else "contiguous"


def main_matrix(draw: Draw, kind: Kind, **fields: bool) -> Make:
    return matrices(draw, "input", draw["input_shape"], kind, scale(draw), **fields)


def of_kind(name: str, kind: Kind, **fields: bool) -> Rule:
    """A rule for matrices of the main operand's shape, at an ordinary scale."""
    return lambda draw: matrices(draw, name, draw["input_shape"], kind, **fields)


def right_hand_sides(name: str) -> Rule:
    """A rule for the B of AX = B, or of XA = B, whose batch broadcasts with the matrix's."""

    def rule(draw: Draw) -> Make:
        *batch, rows, _ = draw["input_shape"]
        sides = draw["sizes"]["sides"]
        shape = (rows, sides) if draw.get("left", True) else (sides, rows)
        leading = broadcastable(draw, name, tuple(batch))
        return draw.tensor(name, (*leading, *shape), domain=finite)

    return rule


SQUARE = SUMMING.but(dtypes=_DTYPES).where(
    sizes=_sizes,
    takes_integers=constant(False),
    input_shape=square_shape,
    input=lambda draw: main_matrix(draw, general),
)
RECTANGULAR = SQUARE.where(input_shape=any_shape)
# For ops that have no answer for some matrices, such as singular ones.
FALLIBLE = SQUARE.where(fails=lambda draw: draw.pick("fails", (False,) * 7 + (True,)))
