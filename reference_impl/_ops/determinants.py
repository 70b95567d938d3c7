"""Determinants and their logarithms."""

from __future__ import annotations

import math
from typing import Any

from reference_impl import return_types
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, METHOD, OUT, op
from reference_impl._executors.primitive import primitive
from reference_impl._ops.linear_systems import solution
from reference_impl._ops.lu import lu_factors
from reference_impl._ops.matrices import as_scales, diagonals, identity_like, require_square
from reference_impl._ops.singular_values import linalg_svd
from reference_impl.backends.kernels import Array


def _signed_diagonal(xp: Any, packed: Array, pivots: Array) -> Array:
    """The determinant's factors: U's diagonal, negated wherever rows were exchanged."""
    stayed = pivots == xp.arange(1, pivots.shape[-1] + 1)
    return xp.where(stayed, diagonals(packed), -diagonals(packed))


def _inverse_adjoint(input: Tensor, packed: Tensor, pivots: Tensor) -> Tensor:
    return solution(input, packed, pivots, identity_like(input), adjoint=True)


def _conjugate_cofactors(input: Tensor) -> Tensor:
    """`det(input).conj() * inv(input).mH`, in a form that holds for singular matrices too."""
    left, values, right = linalg_svd(input)
    all_but_one = values.unsqueeze(-2).masked_fill(identity_like(input).bool(), 1).prod(-1)
    return as_scales(det(left @ right).conj()) * (left * all_but_one.unsqueeze(-2)) @ right


def _det_grad(
    grad: Tensor, input: Tensor, packed: Tensor, pivots: Tensor, result: Tensor
) -> Tensor:
    if (packed.diagonal(0, -2, -1) == 0).any() and input.isfinite().all():
        return as_scales(grad) * _conjugate_cofactors(input)
    return as_scales(grad * result.conj()) * _inverse_adjoint(input, packed, pivots)


@primitive(input=_det_grad)
def _det(xp: Any, input: Array, packed: Array, pivots: Array) -> Array:
    return _signed_diagonal(xp, packed, pivots).prod(-1)


def _slogdet_grad(
    grads: list[Tensor], input: Tensor, packed: Tensor, pivots: Tensor, result: Tensor
) -> Tensor:
    sign_grad, scale = grads
    if input.dtype.is_complex:
        scale = scale + 1j * (sign_grad * result.conj()).imag
    return as_scales(scale) * _inverse_adjoint(input, packed, pivots)


@primitive(input=_slogdet_grad)
def _slogdet(xp: Any, input: Array, packed: Array, pivots: Array) -> tuple[Array, Array]:
    factors = _signed_diagonal(xp, packed, pivots)
    sizes = xp.abs(factors)
    signs = factors / sizes if factors.dtype.kind == "c" else xp.sign(factors)
    return xp.where(sizes > 0, signs, 0).prod(-1), xp.log(sizes).sum(-1)


def _factors(name: str, input: Tensor) -> tuple[Tensor, Tensor]:
    require_square(name, input)
    return lu_factors(name, input.detach())[:2]


@op(FUNCTION, METHOD)
def det(input: Tensor) -> Tensor:
    """The determinant of each matrix.

    >>> torch.tensor([[0.0, 2.0], [3.0, 1.0]]).det()
    tensor(-6.)
    """
    return _det(input, *_factors("det", input))


@op(LINALG, OUT, name="det")
def linalg_det(A: Tensor) -> Tensor:
    """The determinant of each matrix."""
    return det(A)


@op(FUNCTION, OUT, METHOD)
def slogdet(input: Tensor) -> return_types.slogdet:
    """Each determinant's sign, and the logarithm of its magnitude."""
    return return_types.slogdet(*_slogdet(input, *_factors("slogdet", input)))


@op(LINALG, OUT, name="slogdet")
def linalg_slogdet(A: Tensor) -> return_types.linalg_slogdet:
    """Each determinant's sign, and the logarithm of its magnitude."""
    return return_types.linalg_slogdet(*slogdet(A))


@op(FUNCTION, METHOD)
def logdet(input: Tensor) -> Tensor:
    """The logarithm of each determinant, which is NaN for a negative real one."""
    sign, logarithm = slogdet(input)
    if input.dtype.is_complex:
        return sign.log() + logarithm
    return logarithm.masked_fill(sign < 0, math.nan)
