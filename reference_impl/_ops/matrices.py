"""What linear algebra's ops share, and the simplest of them: adjoints, diagonals and the trace."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes, shapes, strides
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, PROPERTY, op
from reference_impl._executors.primitive import primitive
from reference_impl._graph.modes import MODE
from reference_impl._ops.creation import eye
from reference_impl._ops.products import require_one_dtype
from reference_impl.backends.kernels import Array


class LinAlgError(RuntimeError):
    """A matrix has no factorization or inverse, or an iteration did not converge."""


LinAlgError.__name__ = "_LinAlgError"  # as in torch, which also exports it without the underscore


def require_matrices(name: str, input: Tensor) -> None:
    """Refuse what is neither a matrix nor a batch of them."""
    if input.ndim < 2:
        raise RuntimeError(f"{name}: expected matrices, but got the shape {list(input.shape)}")


def require_square(name: str, input: Tensor) -> None:
    """Refuse what is neither a square matrix nor a batch of them."""
    if input.ndim < 2 or input.shape[-1] != input.shape[-2]:
        raise RuntimeError(f"{name}: expected square matrices, not the shape {list(input.shape)}")


def require_factorable(name: str, input: Tensor, square: bool = False) -> None:
    """Refuse all but matrices in single or double precision, real or complex."""
    (require_square if square else require_matrices)(name, input)
    if input.dtype.to_real() not in (dtypes.float32, dtypes.float64):
        error = NotImplementedError if input.dtype.is_floating_point else RuntimeError
        raise error(f"{name}: expected float32, float64 or complex, not {input.dtype}")


def require_system(name: str, matrix: Tensor, sides: Tensor, left: bool = True) -> Shape:
    """Check `matrix @ X = sides`, or `X @ matrix = sides`, and return the shape of X."""
    require_factorable(name, matrix, square=True)
    require_matrices(name, sides)
    require_one_dtype(name, matrix, sides)
    if sides.shape[-2 if left else -1] != matrix.shape[-1]:
        raise RuntimeError(
            f"{name}: the shapes {list(matrix.shape)} and {list(sides.shape)} "
            f"do not fit {'AX = B' if left else 'XA = B'}"
        )
    return (*shapes.broadcast(name, matrix.shape[:-2], sides.shape[:-2]), *sides.shape[-2:])


def holds_vectors(matrix: Tensor, sides: Tensor) -> bool:
    """Whether the right-hand side of a system is one vector, or one for each matrix."""
    return sides.ndim == 1 or sides.shape == matrix.shape[:-1]


def require_success(
    name: str, info: Tensor, fault: str, error: type[Exception] = LinAlgError
) -> None:
    """Raise unless each matrix's status is zero. `fault` has a place for the status."""
    if info.any():
        index = int((info != 0).flatten().nonzero()[0])
        subject = f"matrix {index} of the batch" if info.ndim else "the matrix"
        raise error(f"{name}: {subject} {fault.format(int(info.flatten()[index]))}")


def require_regular(name: str, info: Tensor, error: type[Exception] = LinAlgError) -> None:
    """Raise for a status that reports a zero on a triangular factor's diagonal."""
    require_success(name, info, "is singular: element {} of its factor's diagonal is zero", error)


def first_true(xp: Any, flags: Array) -> Array:
    """LAPACK's kind of status: the first true place along the last axis from 1, or else 0."""
    if not flags.shape[-1]:
        return xp.zeros(flags.shape[:-1], "int32")
    return xp.where(flags.any(-1), flags.argmax(-1) + 1, 0).astype("int32")


def diagonals(matrices: Array) -> Array:
    """Each matrix's main diagonal."""
    return matrices.diagonal(0, -2, -1)


@primitive()
def triangle_status(xp: Any, triangle: Array) -> Array:
    """The place from 1 of each matrix's first zero on the diagonal, or else 0."""
    return first_true(xp, diagonals(triangle) == 0)


def array_adjoint(matrices: Array) -> Array:
    """Each matrix's conjugate transpose."""
    return (matrices.conj() if matrices.dtype.kind == "c" else matrices).swapaxes(-1, -2)


def has_many_small(matrices: Array) -> bool:
    """Whether a loop over the columns is quicker than a call for each matrix."""
    return matrices.size == 0 or math.prod(matrices.shape[:-2]) > max(matrices.shape[-2:]) * 2


def each_matrix(xp: Any, function: Callable[..., Any], batch: Shape, *arrays: Array) -> Any:
    """Call a routine for single matrices, which returns a tuple, on a batch that is not empty."""
    if not batch:
        return function(*arrays)
    flat = [array.reshape(math.prod(batch), *array.shape[len(batch) :]) for array in arrays]
    parts = zip(*map(function, *flat), strict=True)
    return tuple(xp.stack(part).reshape(batch + part[0].shape) for part in parts)


def column_major(result: Tensor) -> Tensor:
    """Give a primitive's new result the strides that torch's have, which are LAPACK's."""
    *batch, rows, columns = range(result.ndim)
    return result._promise(strides.in_order(result._buffer.shape, (*batch, columns, rows)))


def identity_like(input: Tensor, columns: int | None = None, rows: int | None = None) -> Tensor:
    """One identity matrix. By default it is square, and has as many columns as the input."""
    columns = input.shape[-1] if columns is None else columns
    return eye(columns if rows is None else rows, columns, dtype=input.dtype, device=input.device)


def unit_lower(packed: Tensor, columns: int) -> Tensor:
    """What the leading columns hold below the diagonal, with ones on it."""
    lower = packed[..., :columns].tril(-1)
    lower.diagonal(0, -2, -1).fill_(1)
    return lower


def as_scales(numbers: Tensor) -> Tensor:
    """A number for each matrix of a batch, in a shape that broadcasts against the batch."""
    return numbers[..., None, None]


def converged(name: str, xp: Any, routine: str, *args: Any, **options: Any) -> Any:
    """The results of one of the array library's iterative factorizations."""
    try:
        return getattr(xp.linalg, routine)(*args, **options)
    except xp.linalg.LinAlgError:
        raise LinAlgError(f"{name} did not converge; is each element finite?") from None


def is_tracked(input: Tensor) -> bool:
    """Whether a gradient may be asked for, so that a factorization must keep its vectors."""
    return MODE.recording and input.requires_grad


@primitive(input=lambda grad: grad, other=lambda grad: None)
def tied(xp: Any, input: Array, other: Array) -> Array:
    """A copy that also requires grad if `other` does, as all results of one op do in torch."""
    return input


@op(FUNCTION, METHOD)
@op(PROPERTY, name="mH")
def adjoint(input: Tensor) -> Tensor:
    """The conjugate transpose of each matrix."""
    return input.mT.conj()


@op(PROPERTY, name="H")
def matrix_adjoint(input: Tensor) -> Tensor:
    """The conjugate transpose of one matrix."""
    if input.ndim > 2:
        raise RuntimeError(f"H: expected one matrix, not {list(input.shape)}; mH takes batches")
    return adjoint(input)


@op(LINALG, name="diagonal")
def linalg_diagonal(A: Tensor, *, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """A view of a diagonal, by default of the last two dimensions."""
    return A.diagonal(offset, dim1, dim2)


@op(FUNCTION, METHOD)
def trace(input: Tensor) -> Tensor:
    """The sum of a matrix's diagonal. Integers add up as int64."""
    if input.ndim != 2:
        raise RuntimeError(f"trace: expected one matrix, but got the shape {list(input.shape)}")
    if input.dtype is dtypes.bool:
        raise NotImplementedError(f"trace is not defined for {input.dtype}")
    return input.diag().sum()
