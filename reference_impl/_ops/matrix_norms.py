"""The norms of `linalg`, and condition numbers."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core.dtypes import DType
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import SEQUENCES, Dims, Shape, as_ints, wrap_dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, LINALG, OUT, op
from reference_impl._executors.writes import write_out
from reference_impl._ops.linear_systems import inv_ex
from reference_impl._ops.matrices import as_scales, require_matrices, require_square
from reference_impl._ops.norms import in_wider_dtype, norm_method
from reference_impl._ops.reductions import with_kept_dims
from reference_impl._ops.singular_values import svdvals

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


@op(LINALG, OUT)
def vector_norm(
    input: Tensor,
    ord: float = 2,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """The p-norm of all elements, or of those along some dimensions."""
    return norm_method(input, _real_order("linalg.vector_norm", ord), dim, keepdim, dtype)


def _real_order(name: str, ord: object) -> float:
    order = as_number(name, ord)
    if isinstance(order, complex):
        raise RuntimeError(f"{name}: the order must be real, not {order}")
    return order


def _matrix_order(name: str, ord: float | str) -> float | str:
    order = ord if isinstance(ord, str) else _real_order(name, ord)
    if order not in _MATRIX_ORDERS:
        raise RuntimeError(f"{name}: the order must be one of {_MATRIX_ORDERS}, not {ord!r}")
    return order


def _norm_of_last_two(matrices: Tensor, order: float | str) -> Tensor:
    if isinstance(order, str):
        return norm_method(matrices, order, (-2, -1))
    if abs(order) == 2:
        lengths = svdvals(matrices)
    else:
        lengths = norm_method(matrices, 1, -2 if abs(order) == 1 else -1)
    if order < 0:
        return lengths.amin(-1)
    return lengths.amax(-1) if lengths.shape[-1] else lengths.detach().sum(-1)


@op(LINALG, OUT)
def matrix_norm(
    input: Tensor,
    ord: float | str = "fro",
    dim: Shape = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """A norm of the matrices in two dimensions.

    The order 1 takes the largest column sum, inf the largest row sum and 2 the largest singular
    value; their negatives take the smallest. 'nuc' is the sum of the singular values.

    >>> torch.linalg.matrix_norm(torch.tensor([[1.0, -2.0], [3.0, 4.0]]), 1)
    tensor(6.)
    """
    name = "linalg.matrix_norm"
    require_matrices(name, input)
    dims = wrap_dims(name, as_ints(name, dim), input.ndim)
    if len(dims) != 2:
        raise RuntimeError(f"{name}: expected two dimensions, but got {list(dims)}")
    matrices = in_wider_dtype(input, dtype).movedim(dims, (-2, -1))
    norms = _norm_of_last_two(matrices, _matrix_order(name, ord))
    return with_kept_dims(norms, input.shape, dims) if keepdim else norms


@op(LINALG, OUT, name="norm")
def linalg_norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
) -> Tensor:
    """`vector_norm` along one dimension or `matrix_norm` along two; by default, the 2-norm."""
    if ord is None and dim is None:
        return vector_norm(input, 2, None, keepdim, dtype=dtype)
    given: Any = dim if isinstance(dim, SEQUENCES) else range(input.ndim) if dim is None else [dim]
    dims = tuple(given)
    if len(dims) not in (1, 2):
        raise RuntimeError(f"linalg.norm: expected one or two dimensions, not {list(dims)}")
    if isinstance(ord, str) or (ord is not None and len(dims) == 2):
        return matrix_norm(input, ord, dims, keepdim, dtype=dtype)
    return vector_norm(input, 2 if ord is None else ord, dims, keepdim, dtype=dtype)


@op(FUNCTION, OUT)
def frobenius_norm(input: Tensor, dim: Dims, keepdim: bool = False) -> Tensor:
    """The 2-norm of the elements along one or two dimensions."""
    return norm_method(input, "fro", dim, keepdim)


@op(FUNCTION, OUT)
def nuclear_norm(input: Tensor, dim: Dims | None = None, keepdim: bool = False) -> Tensor:
    """The sum of the singular values of one matrix, or of the matrices in two dimensions."""
    if isinstance(dim, bool):  # the overload without `dim`
        return norm_method(input, "nuc", None, dim)
    return norm_method(input, "nuc", dim, keepdim)


def _condition(input: Tensor, order: float | str) -> Tensor:
    if not input.numel():
        return input.new_zeros(input.shape[:-2], dtype=input.dtype.to_real())
    if order in (2, -2):
        values = svdvals(input)
        return values[..., 0] / values[..., -1] if order == 2 else values[..., -1] / values[..., 0]
    inverse, info = inv_ex(input)
    regular = inverse.masked_fill(as_scales(info) > 0, 0)
    product = _norm_of_last_two(input, order) * _norm_of_last_two(regular, order)
    return product.masked_fill((info > 0) | product.isnan(), math.inf)


@op(LINALG, OUT)
def cond(input: Tensor, p: float | str | None = None, *, out: Tensor | None = None) -> Tensor:
    """The product of a matrix's norm and its inverse's, which is infinite for a singular one."""
    order = 2 if p is None else _matrix_order("linalg.cond", p)
    (require_square if isinstance(order, str) else require_matrices)("linalg.cond", input)
    return write_out("linalg.cond", _condition(input, order), out, casting=True)
