"""Products of matrices and vectors."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes, shapes
from reference_impl._core.arrays import checked_scalar
from reference_impl._core.promotion import as_number
from reference_impl._core.shapes import Shape
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, INPLACE, METHOD, OUT, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.reductions import widened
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


def _check_factors(name: str, left: Tensor, right: Tensor, inner: int) -> None:
    """`inner` is the size of the dimension of `right` that must match the last one of `left`."""
    if left.dtype is not right.dtype:
        raise RuntimeError(f"{name}: expected one dtype, but got {left.dtype} and {right.dtype}")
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


@op(FUNCTION, OUT, METHOD, operator="matmul")
def matmul(input: Tensor, other: Tensor) -> Tensor:
    """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast.

    >>> torch.tensor([[1, 2], [3, 4]]) @ torch.tensor([1, -1])
    tensor([-1, -1])
    """
    return _multiply("matmul", input, other)


@op(FUNCTION, OUT, METHOD)
def mm(input: Tensor, mat2: Tensor) -> Tensor:
    """The product of two matrices."""
    return _multiply_ranks("mm", input, mat2, (2, 2))


@op(FUNCTION, OUT, METHOD)
def bmm(input: Tensor, mat2: Tensor) -> Tensor:
    """The products of two equally long stacks of matrices."""
    if input._buffer.shape[:1] != mat2._buffer.shape[:1]:
        raise _unfit("bmm", input, mat2)
    return _multiply_ranks("bmm", input, mat2, (3, 3))


@op(FUNCTION, OUT, METHOD)
def mv(input: Tensor, vec: Tensor) -> Tensor:
    """The product of a matrix and a vector."""
    return _multiply_ranks("mv", input, vec, (2, 1))


@op(FUNCTION, OUT, METHOD)
def dot(input: Tensor, tensor: Tensor) -> Tensor:
    """The sum of two vectors' products, with neither one conjugated."""
    return _multiply_ranks("dot", input, tensor, (1, 1))


def _check_addend(name: str, addend: Tensor, left: Tensor, right: Tensor) -> None:
    if not addend.dtype is left.dtype is right.dtype:
        raise RuntimeError(
            f"{name}: expected one dtype, but got {left.dtype}, {right.dtype} and {addend.dtype}"
        )


def _plus(name: str, product: Tensor, addend: Tensor) -> Tensor:
    if not shapes.expands_to(addend._buffer.shape, product._buffer.shape):
        raise RuntimeError(
            f"{name}: the shape {list(addend.shape)} does not broadcast "
            f"to the product's, {list(product.shape)}"
        )
    return product + addend


def _scaled(name: str, term: Tensor, factor: Number) -> Tensor:
    """`factor * term`, in the term's dtype. A factor of zero clears even NaN and infinity."""
    factor = checked_scalar(name, as_number(name, factor), term.dtype).item()
    if factor == 0:
        return term.masked_fill(term.new_ones((), dtype=dtypes.bool), 0)
    return term if factor == 1 else term * factor


@op(FUNCTION, OUT, METHOD, INPLACE)
def addmm(
    input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""
    _check_addend("addmm", input, mat1, mat2)
    product = _multiply_ranks("addmm", widened(mat1), widened(mat2), (2, 2))
    total = _plus("addmm", _scaled("addmm", product, alpha), _scaled("addmm", widened(input), beta))
    return converted(total, input.dtype)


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
        _check_addend("linear", bias, input, weight)
    if bias is None or (len(filters) == 2 and bias._buffer.shape == filters[:1]):
        return _product(_rows(input), _rows(weight), bias, shape, True)
    if len(filters) == 1 and (bias.ndim or len(inputs) == 2):
        raise RuntimeError("linear: with a bias, the weight must be a matrix, not a vector")
    product = _product(_rows(widened(input)), _rows(widened(weight)), None, shape, True)
    one_row = len(inputs) == 1 and bias.ndim == 2
    total = _plus("linear", product, widened(bias.squeeze(0) if one_row else bias))
    return converted(total, input.dtype)
