"""Sums, products, means and truth tests, and what all reductions share."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import DType, Kind, as_dtype
from reference_impl._core.shapes import Dims, Ints, Shape, as_int, expands_to, wrap_dim, wrap_dims
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTION, METHOD, OUT, op
from reference_impl._executors.pointwise import fused_formula
from reference_impl._executors.primitive import primitive
from reference_impl._executors.reduction import reduction
from reference_impl._executors.writes import write_out
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.joining import cat
from reference_impl.backends.contract import Backend
from reference_impl.backends.kernels import Array

_MOST_SINGLE_FACTORS = 2**14
_LONGEST_PLAIN_SUM = 32
_FOLDS = 16
_ALL_DIMS = [tuple(range(ndim)) for ndim in range(65)]  # an array has 64 dimensions at most


def reduced_dims(name: str, input: Tensor, dim: Dims | None) -> Shape:
    """The dimensions that a reduction removes, sorted. None, or an empty list, means all."""
    ndim = input._buffer.ndim
    if type(dim) is int and ndim:
        return (wrap_dim(name, dim, ndim),)
    if dim is not None and (chosen := wrap_dims(name, dim, ndim)) and ndim:
        return tuple(sorted(chosen))
    return _ALL_DIMS[ndim]


def reduced_count(shape: Shape, dims: Shape) -> int:
    """How many elements go into each result of a reduction."""
    return math.prod(shape if len(dims) == len(shape) else [shape[dim] for dim in dims])


def with_kept_dims(reduced: Tensor, input_shape: Shape, dims: Shape) -> Tensor:
    """A reduction's result, or its gradient, in a shape that broadcasts against the input."""
    shape = tuple([1 if dim in dims else size for dim, size in enumerate(input_shape)])
    return reduced if reduced._buffer.shape == shape else reduced.reshape(shape)


def fused_rule(kernel: str, grad: Tensor, *arguments: Any) -> Tensor | None:
    """A gradient from the named kernel, unless that declines or second gradients may follow."""
    if MODE.recording:
        return None
    arrays = [each._buffer if isinstance(each, Tensor) else each for each in (grad, *arguments)]
    array = getattr(grad._backend.kernels.queued, kernel)(*arrays)
    return None if array is None else wrap(array, grad._backend)


def formula_rule(formula: str, first: Tensor, *others: Tensor) -> Tensor | None:
    """Like `fused_rule`, for a pointwise formula."""
    return None if MODE.recording else fused_formula(formula, first, list(others))


def widened(input: Tensor) -> Tensor:
    """A 16-bit float tensor as float32, so that a formula of several steps rounds only once."""
    return converted(input, dtypes.widened(input.dtype))


def summed(backend: Backend, array: Array, dims: Shape, keepdim: bool = True) -> Array:
    """An array's sum, with a rounding error that grows only with the logarithm of the count."""
    total = backend.kernels.sum(array, dims)
    if total is None:
        return _plain_sum(array, dims, keepdim)
    return total if keepdim else total.squeeze(dims)


def _plain_sum(array: Array, dims: Shape, keepdim: bool) -> Array:
    if (
        array.size <= _LONGEST_PLAIN_SUM
        or array.dtype.kind not in "fc"
        or reduced_count(array.shape, dims) <= _LONGEST_PLAIN_SUM
    ):
        return array.sum(dims, array.dtype, keepdims=keepdim)
    for dim in dims:
        array = _cascaded_sum(array, dim)
    return array if keepdim else array.squeeze(dims)


def _cascaded_sum(array: Array, dim: int) -> Array:
    if array.flags.c_contiguous and dim == array.ndim - 1:
        return array.sum(dim, keepdims=True)  # only here does NumPy itself add in pairs
    return _cascaded(array, dim, "sum", operator.add, array.dtype)


def _cascaded(
    array: Array, dim: int, method: str, combine: Callable[..., Array], dtype: Any
) -> Array:
    """Fold a dimension onto itself until it is short, by an array method and its operator."""
    array = array.swapaxes(0, dim)
    while len(array) > _LONGEST_PLAIN_SUM:
        length = len(array) // _FOLDS
        even, rest = array[: length * _FOLDS], array[length * _FOLDS :]
        array = getattr(even.reshape(_FOLDS, length, *array.shape[1:]), method)(0, dtype)
        if len(rest):
            array[0] = combine(array[0], getattr(rest, method)(0, dtype))
    return getattr(array, method)(0, dtype, keepdims=True).swapaxes(0, dim)


def _spread(grad: Tensor, input_shape: Shape, dims: Shape) -> Tensor:
    return with_kept_dims(grad, input_shape, dims).expand(input_shape)


def _wanted_dtype(name: str, dtype: DType | None, out: Tensor | None, default: DType) -> DType:
    """The dtype to add up in: the one asked for, or else that of `out`."""
    if dtype is not None:
        return as_dtype(name, dtype)
    return out.dtype if isinstance(out, Tensor) else default


def accumulated(name: str, input: Tensor, dtype: DType | None, out: Tensor | None) -> Tensor:
    """The input in the dtype of its sum or product. Integers count as int64 unless told."""
    default = input.dtype if input.dtype._kind >= Kind.FLOAT else dtypes.int64
    wanted = _wanted_dtype(name, dtype, out, default)
    if input.requires_grad and MODE.recording and not wanted._differentiable:
        raise RuntimeError(f"{name}: the input requires grad, which {wanted} cannot have")
    return converted(input, wanted)


@reduction(lambda kernels, input, dims: kernels.sum(input, dims), input=_spread)
def _sum(xp: Any, input: Array, dims: Shape, keepdim: bool) -> Array:
    return _plain_sum(input, dims, keepdim)


@op(FUNCTION, OUT, METHOD)
def sum(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The sum of all elements, or along some dimensions. Integers add up as int64.

    >>> torch.tensor([[1, 2], [3, 4]]).sum(0)
    tensor([4, 6])
    """
    if dtype is None and out is None and input.dtype._differentiable:
        return _sum(input, reduced_dims("sum", input, dim), keepdim)
    total = _sum(accumulated("sum", input, dtype, out), reduced_dims("sum", input, dim), keepdim)
    return write_out("sum", total, out)


@op(METHOD)
def sum_to_size(input: Tensor, size: Ints) -> Tensor:
    """The sum over the dimensions along which `size` would be broadcast to the input's shape."""
    shape = input._buffer.shape
    if not expands_to(size, shape):
        raise RuntimeError(f"sum_to_size: {list(size)} does not broadcast to {list(shape)}")
    extra = len(shape) - len(size)
    padded = (1,) * extra + size
    dims = [dim for dim in range(len(shape)) if padded[dim] != shape[dim] or dim < extra]
    is_itself = size == shape != ()  # as in torch, an empty size always gives a new tensor
    total = input if is_itself else sum(input, dims, keepdim=len(size) == len(shape))
    return total if total._buffer.shape == size else total.reshape(size)


def _mean_grad(grad: Tensor, input_shape: Shape, dims: Shape) -> Tensor:
    count = reduced_count(input_shape, dims) or 1
    if MODE.recording:  # In this order, its own gradient divides before a sum can overflow.
        return _spread(grad, input_shape, dims) / count
    # Unlike a sum's, this gradient has memory of its own in torch, to which users may write.
    return _spread(grad / count, input_shape, dims).contiguous()


@reduction(lambda kernels, input, dims: kernels.reduce("mean", input, dims), input=_mean_grad)
def _mean(backend: Backend, input: Array, dims: Shape, keepdim: bool) -> Array:
    total = summed(backend, input, dims, keepdim)
    return total / total.dtype.type(reduced_count(input.shape, dims))


@op(FUNCTION, OUT, METHOD)
def mean(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The average of all elements, or along some dimensions."""
    if dtype is None and out is None and input.dtype._differentiable:
        return _mean(input, reduced_dims("mean", input, dim), keepdim)
    wanted = _wanted_dtype("mean", dtype, out, input.dtype)
    for checked in (input.dtype if dtype is None else wanted, wanted):
        if checked._kind < Kind.FLOAT:
            raise RuntimeError(f"mean: expected a floating-point or complex dtype, not {checked}")
    if out is not None and dim is None and input.dtype._kind > wanted._kind:
        raise RuntimeError(f"mean: an input of {input.dtype} cannot go to an out of {wanted}")
    terms = input if input.dtype is wanted else converted(input, dtypes.widened(wanted))
    result = _mean(terms, reduced_dims("mean", input, dim), keepdim)
    return write_out("mean", converted(result, wanted), out)


@reduction(
    lambda kernels, input, dims: kernels.reduce("nansum", input, dims),
    input=lambda grad, input, dims: _spread(grad, input.shape, dims) * (input == input),
)
def _nansum(xp: Any, input: Array, dims: Shape, keepdim: bool) -> Array:
    return _plain_sum(xp.where(input == input, input, input.dtype.type(0)), dims, keepdim)


@op(FUNCTION, OUT, METHOD)
def nansum(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """Like `sum`, but NaN counts as zero."""
    wanted = _wanted_dtype("nansum", dtype, out, input.dtype)
    if input.dtype.is_floating_point and not wanted._differentiable:
        input = input.masked_fill(input.isnan(), 0)  # which no integer could stand for
    terms, dims = accumulated("nansum", input, dtype, out), reduced_dims("nansum", input, dim)
    total = _nansum(terms, dims, keepdim)
    return write_out("nansum", total, out)


@op(FUNCTION, OUT, METHOD)
def nanmean(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The average of the elements that are not NaN."""
    if not input.dtype._differentiable:
        raise RuntimeError(
            f"nanmean: expected a floating-point or complex dtype, not {input.dtype}"
        )
    dims = reduced_dims("nanmean", input, dim)
    total = nansum(input, dims, keepdim, dtype=_wanted_dtype("nanmean", dtype, out, input.dtype))
    return write_out("nanmean", total / _count(input == input, dims, keepdim), out)


def _products_before(factors: Tensor) -> Tensor:
    """For each element, the product of those before it in the last dimension."""
    ones = factors.new_ones(*factors.shape[:-1], 1)
    return cat([ones, factors[..., :-1]], -1).cumprod(-1)


def _prod_grad(grad: Tensor, input: Tensor, result: Tensor, dims: Shape) -> Tensor:
    """Each element's slope is the product of the others, which a division gives unless it is 0."""
    if not dims:
        return grad
    grad, result = (with_kept_dims(part, input.shape, dims) for part in (grad, result))
    if not (input == 0).any():
        return grad * (result / input).conj()
    rows = input.movedim(dims[0], -1) if len(dims) == 1 else input.flatten()
    others = _products_before(rows) * _products_before(rows.flip(-1)).flip(-1)
    others = others.movedim(-1, dims[0]) if len(dims) == 1 else others.reshape(input.shape)
    return grad * others.conj()


def _is_long_product(input: Array, dims: Shape) -> bool:
    """Whether it needs double precision, since roundings near 1 all err in one direction."""
    factors = math.prod([input.shape[dim] for dim in dims])
    return input.dtype.kind in "fc" and factors > _MOST_SINGLE_FACTORS


def _fused_prod(kernels: Any, input: Array, dims: Shape) -> Array | None:
    return None if _is_long_product(input, dims) else kernels.reduce("prod", input, dims)


@reduction(_fused_prod, input=_prod_grad)
def _prod(xp: Any, input: Array, dims: Shape, keepdim: bool) -> Array:
    dtype = input.dtype
    wide = xp.promote_types(dtype, "float64") if _is_long_product(input, dims) else dtype
    for dim in dims:  # A single running product would wait for each multiplication in turn.
        input = _cascaded(input, dim, "prod", operator.mul, wide)
    return (input if keepdim else input.squeeze(dims)).astype(dtype)


@op(FUNCTION, OUT, METHOD)
def prod(
    input: Tensor,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    dtype: DType | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The product of all elements, or along one dimension. Integers multiply as int64.

    >>> torch.tensor([[1, 2], [3, 4]]).prod(1)
    tensor([ 2, 12])
    """
    if dim is None and keepdim:
        raise TypeError("prod: keepdim needs a dim")
    dims = reduced_dims("prod", input, None if dim is None else as_int("prod", dim))
    return write_out("prod", _prod(accumulated("prod", input, dtype, out), dims, keepdim), out)


@primitive()
def _count(xp: Any, flags: Array, dims: Shape, keepdim: bool) -> Array:
    if len(dims) == flags.ndim and not keepdim:
        return xp.asarray(xp.count_nonzero(flags), xp.int64)
    # Narrow integers add up several times as fast.
    narrow = xp.uint16 if reduced_count(flags.shape, dims) < 2**16 else xp.int64
    return flags.sum(dims, narrow, keepdims=keepdim).astype(xp.int64)


@op(FUNCTION)
def count_nonzero(input: Tensor, dim: Dims | None = None) -> Tensor:
    """How many elements are not zero, in all or along some dimensions."""
    return _count(input != 0, reduced_dims("count_nonzero", input, dim), False)


def spread_dims(name: str, by_position: tuple[Any, ...], by_keyword: Dims | None) -> Any:
    """A method's only positional argument, `dim`, whose entries may also be given one by one."""
    if by_position and by_keyword is not None:
        raise TypeError(f"{name}: dim was given both by position and by keyword")
    return by_position[0] if len(by_position) == 1 else by_position or by_keyword


@op(METHOD, name="count_nonzero")
def count_nonzero_method(input: Tensor, *dims: Any, dim: Dims | None = None) -> Tensor:
    """How many elements are not zero, in all or along some dimensions."""
    return count_nonzero(input, spread_dims("count_nonzero", dims, dim))


@primitive(widen=True)
def _truth(xp: Any, input: Array, test: str, dims: Shape, keepdim: bool) -> Array:
    return getattr(xp, test)(input, axis=dims, keepdims=keepdim)


def _test(name: str, input: Tensor, dim: Dims | None, keepdim: bool, out: Tensor | None) -> Tensor:
    # Unlike in other reductions, an empty list of dimensions means none of them.
    dims = () if isinstance(dim, tuple | list) and not dim else reduced_dims(name, input, dim)
    like = out if isinstance(out, Tensor) else input
    dtype = dtypes.uint8 if like.dtype is dtypes.uint8 else dtypes.bool
    return write_out(name, converted(_truth(input, name, dims, keepdim), dtype), out)


@op(FUNCTION, OUT, METHOD, name="any")
def any_true(
    input: Tensor, dim: Dims | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Whether some element is not zero. The answer is bool, or uint8 for uint8."""
    return _test("any", input, dim, keepdim, out)


@op(FUNCTION, OUT, METHOD, name="all")
def all_true(
    input: Tensor, dim: Dims | None = None, keepdim: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """Whether no element is zero. The answer is bool, or uint8 for uint8."""
    return _test("all", input, dim, keepdim, out)
