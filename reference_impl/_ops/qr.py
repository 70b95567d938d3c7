"""The QR factorization, and the Householder reflections that it is made of."""

from __future__ import annotations

from typing import Any

from reference_impl import return_types
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.pointwise import no_derivative
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.joining import cat
from reference_impl._ops.matrices import (
    column_major,
    identity_like,
    require_factorable,
    require_matrices,
    unit_lower,
)
from reference_impl._ops.products import require_one_dtype
from reference_impl._ops.triangular_systems import divide_left, divide_right
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array


def _qr_grad(grads: list[Tensor], mode: str, results: list[Tensor]) -> Tensor:
    """Q turns just so much that R's leading square stays triangular, with a real diagonal."""
    (q, r), (q_grad, r_grad) = results, grads
    rank, columns = r.shape[-2:]
    if mode == "r" or rank > columns:
        raise RuntimeError(f"linalg.qr: mode={mode!r} has no derivative here; use 'reduced'")
    overlaps = q.mH @ q_grad
    moments = overlaps - r_grad @ r.mH
    turn = (moments - moments.mH).tril() / (1 + identity_like(moments))
    if q.shape[-2] > rank:  # a tall Q can also turn out of the space that it spans
        return q @ r_grad + divide_right(q @ (turn - overlaps) + q_grad, r.mH, upper=False)
    leading = r_grad[..., :rank] + divide_right(turn, r[..., :rank].mH, upper=False)
    return q @ cat([leading, r_grad[..., rank:]], -1)


def _factors(backend: Backend, input: Array, mode: str) -> Any:
    factors = backend.kernels.qr(input, mode)
    return backend.xp.linalg.qr(input, mode) if factors is None else factors


@primitive(input=_qr_grad)
def _qr(backend: Backend, input: Array, mode: str) -> tuple[Array, ...]:
    factors = _factors(backend, input, mode)
    return (backend.empty((0,), input.dtype), factors) if mode == "r" else tuple(factors)


@op(LINALG, OUT, name="qr")
def linalg_qr(A: Tensor, mode: str = "reduced") -> return_types.linalg_qr:
    """Orthonormal columns Q and an upper triangle R, with `A = Q @ R`.

    The mode 'complete' makes Q square, and 'r' leaves it empty.
    """
    require_factorable("linalg.qr", A)
    if mode not in ("reduced", "complete", "r"):
        raise RuntimeError(f"linalg.qr: mode must be 'reduced', 'complete' or 'r', not {mode!r}")
    q, r = _qr(A, mode)
    return return_types.linalg_qr(q if mode == "r" else column_major(q), column_major(r))


@op(FUNCTION, OUT, METHOD)
def qr(input: Tensor, some: bool = True) -> return_types.qr:
    """Orthonormal columns Q and an upper triangle R. Without `some`, Q is square."""
    return return_types.qr(*linalg_qr(input, "reduced" if some else "complete"))


@primitive(input=no_derivative("geqrf"))
def _geqrf(backend: Backend, input: Array) -> tuple[Array, Array]:
    transposed, scales = _factors(backend, input, "raw")
    return transposed.swapaxes(-1, -2), scales


@op(FUNCTION, OUT, METHOD)
def geqrf(input: Tensor, *, out: Any = None) -> return_types.geqrf:
    """R with the reflectors below its diagonal, and their scales, as `orgqr` takes them."""
    require_factorable("geqrf", input)
    packed, scales = _geqrf(input)
    return write_out("geqrf", return_types.geqrf(column_major(packed), scales), out, casting=True)


def _reflections(name: str, packed: Tensor, scales: Tensor) -> tuple[Tensor, Tensor]:
    """V and T, where `I - V @ T @ V.mH` is the product of all `I - scale * outer(v, v.conj())`."""
    require_factorable(name, packed)
    require_one_dtype(name, packed, scales)
    is_aligned = scales.ndim > 0 and scales.shape[:-1] == packed.shape[:-2]
    if not is_aligned or scales.shape[-1] > min(packed.shape[-2:]):
        raise RuntimeError(
            f"{name}: scales of the shape {list(scales.shape)} "
            f"do not fit reflectors of {list(packed.shape)}"
        )
    vectors = unit_lower(packed, scales.shape[-1])
    overlaps = scales.unsqueeze(-1) * (vectors.mH @ vectors)
    return vectors, divide_left(overlaps, scales.diag_embed(), upper=True, unit=True)


@op(LINALG, OUT)
def householder_product(input: Tensor, tau: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The leading columns of the product of the reflections below the input's diagonal."""
    vectors, core = _reflections("householder_product", input, tau)
    rows, columns = input.shape[-2:]
    if rows < columns:
        raise RuntimeError(f"householder_product: {list(input.shape)} has more columns than rows")
    product = identity_like(input, columns, rows) - vectors @ (core @ vectors[..., :columns, :].mH)
    return write_out("householder_product", column_major(product), out, casting=True)


@op(FUNCTION, OUT, METHOD)
def orgqr(input: Tensor, input2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The Q that the results of `geqrf` stand for."""
    return householder_product(input, input2, out=out)


@op(FUNCTION, OUT, METHOD)
def ormqr(
    input: Tensor, input2: Tensor, input3: Tensor, left: bool = True, transpose: bool = False
) -> Tensor:
    """`Q @ input3` or `input3 @ Q`, for the square Q of `geqrf`'s results, or for its adjoint."""
    vectors, core = _reflections("ormqr", input, input2)
    require_matrices("ormqr", input3)
    fits = (*input3.shape[:-2], input3.shape[-2 if left else -1]) == input.shape[:-1]
    if not fits or input2.shape[-1] != min(input.shape[-2:]):
        raise RuntimeError(
            f"ormqr: {input2.shape[-1]} reflectors in the shape {list(input.shape)} "
            f"cannot multiply {list(input3.shape)}"
        )
    core = core.mH if transpose else core
    if left:
        return column_major(input3 - vectors @ (core @ (vectors.mH @ input3)))
    return column_major(input3 - input3 @ vectors @ core @ vectors.mH)
