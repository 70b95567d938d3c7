"""Products of matrices and vectors."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes, shapes
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.promotion import as_number, can_cast, common_dtype, kind_of, promote_types
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import (
    FUNCTION,
    FUNCTIONAL,
    INPLACE,
    INPLACE_FUNCTION,
    LINALG,
    METHOD,
    OUT,
    op,
)
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.operands import require_same_dtype
from reference_impl._executors.primitive import primitive
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import converted
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_element
from reference_impl.backends.cpu.backlog import ready
from reference_impl.backends.kernels import Array, Kernels


def _shaped(input: Tensor, shape: Shape) -> Tensor:
    return input if input._buffer.shape == shape else input.reshape(shape)


def _as_matrices(grad: Tensor, left_shape: Shape, right_shape: Shape, transposed: bool) -> Tensor:
    return _shaped(grad, (*left_shape[:-1], right_shape[-2 if transposed else -1]))


def _left_grad(grad: Tensor, left_shape: Shape, right: Tensor, transposed: bool) -> Tensor:
    grad = _as_matrices(grad, left_shape, right._buffer.shape, transposed)
    return _product(grad, right.conj(), None, left_shape, not transposed)


def _right_grad(grad: Tensor, left: Tensor, right_shape: Shape, transposed: bool) -> Tensor:
    grad = _as_matrices(grad, left._buffer.shape, right_shape, transposed)
    first, second = (grad, left.conj()) if transposed else (left.conj(), grad)
    return _product(first.mT, second, None, right_shape, False)


def _packed(xp: Any, matrices: Array) -> Array:
    """Without gaps, on which NumPy would trade BLAS for a slow and less accurate loop."""
    if matrices.flags.c_contiguous or matrices.swapaxes(-1, -2).flags.c_contiguous:
        return matrices
    return xp.ascontiguousarray(matrices)


def _fused_product(
    kernels: Kernels, left: Array, right: Array, bias: Array | None, shape: Shape, transposed: bool
) -> Array | None:
    table, right = kernels.queued, right.swapaxes(-1, -2) if transposed else right
    result = table.matmul(left, right) if bias is None else table.linear(left, right, bias)
    if result is None or result.shape == shape:
        return result
    return (result if result.flags.c_contiguous else ready(result)).reshape(shape)


@primitive(
    widen=True, fused=_fused_product, left=_left_grad, right=_right_grad, bias=lambda grad: grad
)
def _product(
    xp: Any, left: Array, right: Array, bias: Array | None, shape: Shape, transposed: bool
) -> Array:
    """Two matrices, or two stacks of them, multiplied and given their final `shape`.

    With `transposed`, `right` counts as its transpose. That, and not a view, is how a linear
    layer's weight comes in, so that its gradient is a new tensor in the weight's own layout.
    A `bias` has an element for each column.
    """
    if transposed:
        right = right.swapaxes(-1, -2)
    result = xp.matmul(_packed(xp, left), _packed(xp, right))
    if bias is not None:
        result += bias
    return result if result.shape == shape else result.reshape(shape)


def require_one_dtype(name: str, first: Tensor, *others: Tensor) -> None:
    """Refuse operands of different dtypes, which products and solvers never promote."""
    for other in others:
        require_same_dtype(name, first, other)


def _check_factors(name: str, left: Tensor, right: Tensor, inner: int) -> None:
    """`inner` is the size of the dimension of `right` that must match the last one of `left`."""
    if left.dtype is not right.dtype:
        require_one_dtype(name, left, right)
    if left._buffer.shape[-1] != inner:
        raise _unfit(name, left, right)
    if left.dtype is dtypes.bool and (name == "dot" or (left.numel() and right.numel())):
        raise NotImplementedError(f"{name} is not defined for {left.dtype}")


def _unfit(name: str, left: Tensor, right: Tensor) -> RuntimeError:
    return RuntimeError(
        f"{name}: the shapes {list(left.shape)} and {list(right.shape)} cannot be multiplied"
    )


def _rows(input: Tensor) -> Tensor:
    """One matrix of all vectors along the last dimension."""
    shape = input._buffer.shape
    return input if len(shape) == 2 else input.reshape(math.prod(shape[:-1]), shape[-1])


def _one_stack(input: Tensor, batch: Shape) -> Tensor:
    matrix = input._buffer.shape[-2:]
    if input._buffer.shape[:-2] != batch:
        input = input.expand(*batch, *matrix)
    return _shaped(input, (math.prod(batch), *matrix))


def _multiply(name: str, left: Tensor, right: Tensor) -> Tensor:
    first, second = left._buffer.shape, right._buffer.shape
    if not first or not second:
        raise _unfit(name, left, right)
    _check_factors(name, left, right, second[-2:][0])
    if len(second) <= 2:
        matrix = right if len(second) == 2 else right.unsqueeze(1)
        return _product(_rows(left), matrix, None, first[:-1] + second[1:], False)
    if len(first) == len(second) == 3 and first[0] == second[0]:
        return _product(left, right, None, (*first[:2], second[2]), False)
    batch = shapes.broadcast(name, first[:-2], second[:-2])
    matrices = left if len(first) > 1 else left.unsqueeze(0)
    # Widened first, because the gradient of a broadcast factor is a sum over the batch.
    stacks = (_one_stack(widened(factor), batch) for factor in (matrices, right))
    product = _product(*stacks, None, (*batch, *first[-2:-1], second[-1]), False)
    return converted(product, left.dtype)


def _multiply_ranks(name: str, left: Tensor, right: Tensor, ranks: tuple[int, int]) -> Tensor:
    if (left._buffer.ndim, right._buffer.ndim) != ranks:
        raise RuntimeError(
            f"{name}: expected tensors of {ranks[0]} and {ranks[1]} dimensions, "
            f"but got {left.ndim} and {right.ndim}"
        )
    return _multiply(name, left, right)


def _multiply_stacks(name: str, left: Tensor, right: Tensor) -> Tensor:
    if left._buffer.shape[:1] != right._buffer.shape[:1]:
        raise _unfit(name, left, right)
    return _multiply_ranks(name, left, right, (3, 3))


def _result_dtype(name: str, left: Tensor, right: Tensor, out_dtype: DType | None) -> DType:
    """With `out_dtype`, a product of 16-bit floats may stay in float32."""
    require_one_dtype(name, left, right)
    wanted = left.dtype if out_dtype is None else as_dtype(name, out_dtype)
    if wanted not in (left.dtype, dtypes.widened(left.dtype)):
        raise RuntimeError(f"{name}: factors of {left.dtype} cannot give out_dtype={wanted}")
    return wanted


@op(FUNCTION, LINALG, OUT, METHOD, operator="matmul")
def matmul(input: Tensor, other: Tensor) -> Tensor:
    """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast.

    >>> torch.tensor([[1, 2], [3, 4]]) @ torch.tensor([1, -1])
    tensor([-1, -1])
    """
    return _multiply("matmul", input, other)


@op(FUNCTION, OUT, METHOD)
def mm(input: Tensor, mat2: Tensor, out_dtype: DType | None = None) -> Tensor:
    """The product of two matrices."""
    if out_dtype is not None and _result_dtype("mm", input, mat2, out_dtype) is not input.dtype:
        input, mat2 = widened(input), widened(mat2)
    return _multiply_ranks("mm", input, mat2, (2, 2))


@op(FUNCTION, OUT, METHOD)
def bmm(input: Tensor, mat2: Tensor, out_dtype: DType | None = None) -> Tensor:
    """The products of two equally long stacks of matrices."""
    if out_dtype is not None and _result_dtype("bmm", input, mat2, out_dtype) is not input.dtype:
        input, mat2 = widened(input), widened(mat2)
    return _multiply_stacks("bmm", input, mat2)


@op(FUNCTION, OUT, METHOD)
def mv(input: Tensor, vec: Tensor) -> Tensor:
    """The product of a matrix and a vector."""
    return _multiply_ranks("mv", input, vec, (2, 1))


@op(FUNCTION, OUT, METHOD)
def dot(input: Tensor, tensor: Tensor) -> Tensor:
    """The sum of two vectors' products, with neither one conjugated."""
    return _multiply_ranks("dot", input, tensor, (1, 1))


def outer_product(name: str, left: Tensor, right: Tensor) -> Tensor:
    """Each element of one vector times each of another, in their common dtype."""
    if not left.ndim == right.ndim == 1:
        raise _unfit(name, left, right)
    return left.unsqueeze(1) * right


def _plus(name: str, product: Tensor, addend: Tensor) -> Tensor:
    if not shapes.expands_to(addend._buffer.shape, product._buffer.shape):
        raise RuntimeError(
            f"{name}: the shape {list(addend.shape)} does not broadcast "
            f"to the product's, {list(product.shape)}"
        )
    return product + addend


def _scaled(name: str, term: Tensor, factor: Number) -> Tensor:
    """`factor * term`, in the term's dtype. A factor of zero clears even NaN and infinity."""
    factor = as_element(name, factor, term.dtype)
    if factor == 0:
        return term.masked_fill(term.new_ones((), dtype=dtypes.bool), 0)
    return term if factor == 1 else term * factor


def _blend(name: str, input: Tensor, product: Tensor, beta: Number, alpha: Number) -> Tensor:
    """`beta * input + alpha * product`, in the dtype of `input`. The product is a widened one."""
    total = _plus(name, _scaled(name, product, alpha), _scaled(name, widened(input), beta))
    return converted(total, input.dtype)


def _check_lone_addend(name: str, input: Tensor, beta: Number) -> None:
    """With no product to add, torch scales the input in place, so `beta` must not promote it."""
    beta = as_number(name, beta)
    if beta != 0 and not can_cast(common_dtype((input, beta)), input.dtype):
        raise RuntimeError(f"{name}: {input.dtype} cannot be scaled by beta={beta}")


def _addend(name: str, input: Tensor, left: Tensor, right: Tensor, out_dtype: Any) -> Tensor:
    """The input in the result's dtype. It may come in that one or in the factors'."""
    dtype = _result_dtype(name, left, right, out_dtype)
    if input.dtype is not dtype:
        require_one_dtype(name, left, input)
    return converted(input, dtype)


@op(FUNCTION, OUT, METHOD, INPLACE)
def addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    out_dtype: DType | None = None,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""
    input = _addend("addmm", input, mat1, mat2, out_dtype)
    product = _multiply_ranks("addmm", widened(mat1), widened(mat2), (2, 2))
    if product.numel() and not mat1.numel():
        _check_lone_addend("addmm", input, beta)
    return _blend("addmm", input, product, beta, alpha)


@op(FUNCTION, OUT, METHOD, INPLACE)
def baddbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    out_dtype: DType | None = None,
    *,
    beta: Number = 1,
    alpha: Number = 1,
) -> Tensor:
    """`beta * input + alpha * (batch1 @ batch2)`, for two stacks of matrices."""
    input = _addend("baddbmm", input, batch1, batch2, out_dtype)
    product = _multiply_stacks("baddbmm", widened(batch1), widened(batch2))
    if product.numel() and not batch1.numel():
        _check_lone_addend("baddbmm", input, beta)
    return _blend("baddbmm", input, product, beta, alpha)


@op(FUNCTION, OUT, METHOD, INPLACE)
def addbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """`beta * input + alpha * (batch1 @ batch2).sum(0)`."""
    require_one_dtype("addbmm", input, batch1, batch2)
    if not batch1.ndim == batch2.ndim == 3 or batch1.shape[::2] != batch2.shape[:2]:
        raise _unfit("addbmm", batch1, batch2)
    side_by_side, stacked = batch1.transpose(0, 1).flatten(1), batch2.flatten(0, 1)
    product = _multiply("addbmm", widened(side_by_side), widened(stacked))
    if not len(batch1) or (product.numel() and not batch1.numel()):
        _check_lone_addend("addbmm", input, beta)
    return _blend("addbmm", input, product, beta, alpha)


@op(FUNCTION, OUT, METHOD, INPLACE, INPLACE_FUNCTION)
def addmv(
    input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """`beta * input + alpha * (mat @ vec)`."""
    require_one_dtype("addmv", input, mat, vec)
    product = _multiply_ranks("addmv", widened(mat), widened(vec), (2, 1))
    return _blend("addmv", input, product, beta, alpha)


@op(METHOD, INPLACE)
def addr(
    input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """`beta * input + alpha * outer(vec1, vec2)`. Unlike its kin, it promotes dtypes."""
    dtype = promote_types(input.dtype, promote_types(vec1.dtype, vec2.dtype))
    for factor in (beta, alpha):
        kind = kind_of(as_number("addr", factor))
        if kind is Kind.BOOL is not dtype._kind or kind >= Kind.FLOAT > dtype._kind:
            raise RuntimeError(f"addr: {factor} cannot scale a result of {dtype}")
    left, right = (widened(converted(vector, dtype)) for vector in (vec1, vec2))
    if alpha != 1:  # even a zero keeps NaN here
        left = left * as_element("addr", alpha, left.dtype)
    return _blend("addr", converted(input, dtype), outer_product("addr", left, right), beta, 1)


@op(FUNCTION, OUT, name="addr")
def addr_function(
    input: Tensor,
    vec1: Tensor,
    vec2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Tensor | None = None,
) -> Tensor:
    """`beta * input + alpha * outer(vec1, vec2)`. Unlike its kin, it promotes dtypes."""
    return write_out("addr", addr(input, vec1, vec2, beta=beta, alpha=alpha), out, casting=True)


@op(FUNCTIONAL, OUT)
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input @ weight.T + bias`."""
    inputs, filters = input._buffer.shape, weight._buffer.shape
    if not inputs or len(filters) not in (1, 2):
        raise _unfit("linear", input, weight)
    _check_factors("linear", input, weight, filters[-1])
    shape = inputs[:-1] + filters[:-1]
    if bias is not None:
        require_tensor("linear", "bias", bias)
        require_one_dtype("linear", input, bias)
    if bias is None or (len(filters) == 2 and bias._buffer.shape == filters[:1]):
        return _product(_rows(input), _rows(weight), bias, shape, True)
    if len(filters) == 1 and (bias.ndim or len(inputs) == 2):
        raise RuntimeError("linear: with a bias, the weight must be a matrix, not a vector")
    product = _product(_rows(widened(input)), _rows(widened(weight)), None, shape, True)
    one_row = len(inputs) == 1 and bias.ndim == 2
    total = _plus("linear", product, widened(bias.squeeze(0) if one_row else bias))
    return converted(total, input.dtype)
