"""Inner, outer and cross products, of vectors and of whole tensors."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.shapes import SEQUENCES, Shape, as_int, wrap_dim, wrap_dims
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, LINALG, METHOD, OUT, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.writes import write_out
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat, stack
from reference_impl._ops.products import dot, linear, matmul, mm, outer_product, require_one_dtype
from reference_impl._ops.reductions import widened

_MOST_PARTIAL_SUMS = 1 << 24


def _as_matrix(input: Tensor, rows: Sequence[int], columns: Sequence[int]) -> Tensor:
    shape = [math.prod(input.shape[dim] for dim in dims) for dims in (rows, columns)]
    return input.permute(*rows, *columns).reshape(shape) if input.ndim else input.reshape(shape)


def _times(left: Tensor, right: Tensor) -> Tensor:
    """`mm`, except that booleans can be contracted to a single one, as in torch."""
    if left.dtype is dtypes.bool and left.shape[0] == right.shape[1] == 1:
        return (left & right.t()).any()
    return mm(left, right)


def _contract(name: str, left: Tensor, right: Tensor, ours: Shape, theirs: Shape) -> Tensor:
    """The sum of products along pairs of dimensions, in which a size of 1 broadcasts."""
    require_one_dtype(name, left, right)
    for first, second in zip(ours, theirs, strict=True):
        sizes = left.shape[first], right.shape[second]
        if sizes[0] != sizes[1] and 1 not in sizes:
            raise RuntimeError(f"{name}: cannot contract the sizes {sizes[0]} and {sizes[1]}")
        if sizes[1] == 1:
            left = left.sum(first, keepdim=True, dtype=left.dtype)
        elif sizes[0] == 1:
            right = right.sum(second, keepdim=True, dtype=right.dtype)
    rows = [dim for dim in range(left.ndim) if dim not in ours]
    columns = [dim for dim in range(right.ndim) if dim not in theirs]
    product = _times(_as_matrix(left, rows, ours), _as_matrix(right, theirs, columns))
    return product.reshape([left.shape[d] for d in rows] + [right.shape[d] for d in columns])


def _paired_dims(a: Tensor, b: Tensor, dims: Any) -> tuple[Shape, Shape]:
    if isinstance(dims, Tensor):
        dims = dims.tolist() if dims.numel() > 1 else int(dims.item())
    if isinstance(dims, int) and 0 <= dims <= min(a.ndim, b.ndim):
        dims = list(range(-dims, 0)), list(range(dims))
    if not isinstance(dims, SEQUENCES):
        raise RuntimeError(f"tensordot: dims={dims} is no count of dimensions, or pair of lists")
    first, second = dims
    ours, theirs = wrap_dims("tensordot", first, a.ndim), wrap_dims("tensordot", second, b.ndim)
    if len(ours) != len(theirs):
        raise RuntimeError(f"tensordot: the lists {first} and {second} differ in length")
    return ours, theirs


@op(FUNCTION)
def tensordot(a: Tensor, b: Tensor, dims: Any = 2, out: Tensor | None = None) -> Tensor:
    """The sum of products over `a`'s last and `b`'s first `dims`, or over two lists of them.

    >>> torch.tensordot(torch.ones(2, 3, 4), torch.ones(4, 5), dims=1).shape
    torch.Size([2, 3, 5])
    """
    return write_out("tensordot", _contract("tensordot", a, b, *_paired_dims(a, b, dims)), out)


@op(FUNCTION, OUT, METHOD)
def inner(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The dot product of each vector along the last dimension with each of the other's."""
    if not input.ndim or not other.ndim:
        return write_out("inner", input * other, out, casting=True)
    if input.shape[-1] != other.shape[-1]:
        raise RuntimeError(
            f"inner: the shapes {list(input.shape)} and {list(other.shape)} end differently"
        )
    result = _contract("inner", input, other, (input.ndim - 1,), (other.ndim - 1,))
    return write_out("inner", result, out)


@op(FUNCTION, OUT, METHOD, aliases=["ger"])
def outer(input: Tensor, vec2: Tensor, *, out: Tensor | None = None) -> Tensor:
    """The matrix of all products of two vectors' elements."""
    return write_out("outer", outer_product("outer", input, vec2), out, casting=True)


@op(FUNCTION, OUT, METHOD)
def kron(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
    """A copy of `other` for each element of `input`, scaled by it.

    >>> torch.kron(torch.tensor([1, 10]), torch.tensor([1, 2, 3]))
    tensor([ 1,  2,  3, 10, 20, 30])
    """
    rank = max(input.ndim, other.ndim)
    blocks, block = ((1,) * (rank - each.ndim) + each.shape for each in (input, other))
    coarse = input.reshape([size for count in blocks for size in (count, 1)])
    fine = other.reshape([size for length in block for size in (1, length)])
    shape = [count * length for count, length in zip(blocks, block, strict=True)]
    return write_out("kron", (coarse * fine).reshape(shape), out, casting=True)


@op(FUNCTION, OUT, METHOD)
def vdot(input: Tensor, other: Tensor) -> Tensor:
    """The dot product of two vectors, with the first one conjugated."""
    return dot(input.conj(), other)


@op(LINALG, OUT)
def vecdot(x: Tensor, y: Tensor, *, dim: int = -1) -> Tensor:
    """The dot products of the vectors along `dim`, with `x` conjugated."""
    require_one_dtype("linalg.vecdot", x, y)
    if not x.dtype._differentiable:
        raise RuntimeError(f"linalg.vecdot: expected floating point or complex, not {x.dtype}")
    return vdot(x, y) if x.ndim == y.ndim == 1 else (x.conj() * y).sum(as_int("vecdot", dim))


def _components(vectors: Tensor, dim: int) -> tuple[Tensor, ...]:
    return widened(vectors).movedim(dim, 0).contiguous().unbind()


@op(LINALG, OUT, name="cross")
def linalg_cross(input: Tensor, other: Tensor, *, dim: int = -1) -> Tensor:
    """The cross products of the 3-vectors along `dim`. The other dimensions broadcast."""
    require_one_dtype("cross", input, other)
    dim = wrap_dim("cross", dim, input.ndim)
    if input.ndim != other.ndim or not input.shape[dim] == other.shape[dim] == 3:
        raise RuntimeError(
            f"cross: expected one rank and the size 3 in dimension {dim}, "
            f"but got {list(input.shape)} and {list(other.shape)}"
        )
    if input.dtype is dtypes.bool:
        raise NotImplementedError(f"cross is not defined for {input.dtype}")
    a, b = _components(input, dim), _components(other, dim)
    components = [a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)]
    return converted(stack(components, dim), input.dtype)


@op(FUNCTION, OUT, METHOD)
def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    """The cross products along `dim`, which by default is the first one of size 3."""
    if dim is None and 3 not in input.shape:
        raise RuntimeError(f"cross: the shape {list(input.shape)} has no dimension of size 3")
    return linalg_cross(input, other, dim=input.shape.index(3) if dim is None else dim)


def _bilinear_forms(input1: Tensor, input2: Tensor, weight: Tensor) -> Tensor:
    outputs, rows, columns = weight.shape
    partial_sums = linear(input2, weight.reshape(outputs * rows, columns))
    matrices = partial_sums.reshape(*input1.shape[:-1], outputs, rows)
    return matmul(matrices, input1.unsqueeze(-1)).squeeze(-1)


@op(FUNCTION, FUNCTIONAL)
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input1 @ weight[k] @ input2 + bias[k]` for each output feature `k`."""
    require_one_dtype("bilinear", input1, input2, weight)
    features = input1.shape[-1:] + input2.shape[-1:]
    if weight.ndim != 3 or weight.shape[1:] != features or input1.shape[:-1] != input2.shape[:-1]:
        raise RuntimeError(
            f"bilinear: inputs of the shapes {list(input1.shape)} and {list(input2.shape)} "
            f"do not fit each other and a weight of {list(weight.shape)}"
        )
    outputs_at_once = max(_MOST_PARTIAL_SUMS // max(input1.numel(), 1), 1)
    first, second, parts = widened(input1), widened(input2), widened(weight).split(outputs_at_once)
    result = converted(cat([_bilinear_forms(first, second, w) for w in parts], -1), weight.dtype)
    if bias is None:
        return result
    require_tensor("bilinear", "bias", bias)
    require_one_dtype("bilinear", weight, bias)
    if bias.shape[:1] != weight.shape[:1]:
        raise RuntimeError(f"bilinear: expected {len(weight)} biases, not {list(bias.shape)}")
    return result + bias
