"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl._core import shapes
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat
from reference_impl._core.random import Generator
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
    require_tensors,
    self_keyword,
    spread_ints,
)
from reference_impl._executors.writes import InPlace, write_out
from reference_impl._ops import activations as activations_ops
from reference_impl._ops import aliasing as aliasing_ops
from reference_impl._ops import arithmetic as arithmetic_ops
from reference_impl._ops import average_pooling as average_pooling_ops
from reference_impl._ops import batch_norm as batch_norm_ops
from reference_impl._ops import comparison as comparison_ops
from reference_impl._ops import convolution as convolution_ops
from reference_impl._ops import copying as copying_ops
from reference_impl._ops import creation as creation_ops
from reference_impl._ops import division as division_ops
from reference_impl._ops import dropout as dropout_ops
from reference_impl._ops import embeddings as embeddings_ops
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import extrema as extrema_ops
from reference_impl._ops import gathering as gathering_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import indexing as indexing_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import joining as joining_ops
from reference_impl._ops import layer_norm as layer_norm_ops
from reference_impl._ops import logic as logic_ops
from reference_impl._ops import max_pooling as max_pooling_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import padding as padding_ops
from reference_impl._ops import powers as powers_ops
from reference_impl._ops import printing as printing_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import reductions as reductions_ops
from reference_impl._ops import repeating as repeating_ops
from reference_impl._ops import reshaping as reshaping_ops
from reference_impl._ops import rounding as rounding_ops
from reference_impl._ops import sampling as sampling_ops
from reference_impl._ops import selection as selection_ops
from reference_impl._ops import signs as signs_ops
from reference_impl._ops import slicing as slicing_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import splitting as splitting_ops
from reference_impl._ops import statistics as statistics_ops
from reference_impl._ops import triangles as triangles_ops
from reference_impl._ops import trigonometry as trigonometry_ops
from reference_impl._ops import views as views_ops

__all__ = [
    "abs",
    "abs_",
    "absolute",
    "acos",
    "acos_",
    "acosh",
    "acosh_",
    "adaptive_avg_pool1d",
    "add",
    "addmm",
    "all",
    "allclose",
    "amax",
    "amin",
    "any",
    "arange",
    "arccos",
    "arccos_",
    "arccosh",
    "arccosh_",
    "arcsin",
    "arcsin_",
    "arcsinh",
    "arcsinh_",
    "arctan",
    "arctan_",
    "arctanh",
    "arctanh_",
    "argmax",
    "argmin",
    "argwhere",
    "as_strided",
    "as_tensor",
    "asin",
    "asin_",
    "asinh",
    "asinh_",
    "atan",
    "atan_",
    "atanh",
    "atanh_",
    "avg_pool1d",
    "batch_norm",
    "bernoulli",
    "bitwise_and",
    "bitwise_not",
    "bitwise_or",
    "bitwise_xor",
    "bmm",
    "broadcast_to",
    "cat",
    "ceil",
    "ceil_",
    "chunk",
    "clamp",
    "clamp_",
    "clamp_max",
    "clamp_max_",
    "clamp_min",
    "clamp_min_",
    "clip",
    "clip_",
    "clone",
    "concat",
    "concatenate",
    "conj",
    "constant_pad_nd",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "cos",
    "cos_",
    "cosh",
    "cosh_",
    "detach",
    "detach_",
    "diag",
    "diagonal",
    "div",
    "divide",
    "dot",
    "dropout",
    "dropout_",
    "embedding",
    "embedding_renorm_",
    "empty",
    "empty_like",
    "empty_strided",
    "eq",
    "equal",
    "erf",
    "erf_",
    "exp",
    "exp_",
    "expm1",
    "expm1_",
    "eye",
    "fill_",
    "fix",
    "fix_",
    "flatten",
    "flip",
    "floor",
    "floor_",
    "floor_divide",
    "fmod",
    "from_dlpack",
    "from_numpy",
    "full",
    "full_like",
    "gather",
    "ge",
    "get_device",
    "greater",
    "greater_equal",
    "gt",
    "imag",
    "index_put",
    "index_put_",
    "is_complex",
    "is_conj",
    "is_floating_point",
    "is_neg",
    "is_nonzero",
    "is_signed",
    "is_tensor",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "layer_norm",
    "le",
    "less",
    "less_equal",
    "log",
    "log1p",
    "log1p_",
    "log_",
    "log_softmax",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "lt",
    "masked_fill",
    "masked_select",
    "matmul",
    "max",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool3d",
    "maximum",
    "mean",
    "min",
    "minimum",
    "mm",
    "moveaxis",
    "movedim",
    "mul",
    "multiply",
    "mv",
    "narrow",
    "ne",
    "neg",
    "neg_",
    "negative",
    "negative_",
    "nonzero",
    "norm",
    "not_equal",
    "numel",
    "ones",
    "ones_like",
    "permute",
    "positive",
    "pow",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "randperm",
    "real",
    "reciprocal",
    "reciprocal_",
    "relu",
    "relu_",
    "remainder",
    "reshape",
    "resolve_conj",
    "resolve_neg",
    "round",
    "round_",
    "rsqrt",
    "rsqrt_",
    "scatter_add",
    "select",
    "selu",
    "selu_",
    "set_printoptions",
    "sgn",
    "sigmoid",
    "sigmoid_",
    "sign",
    "sin",
    "sin_",
    "sinh",
    "sinh_",
    "softmax",
    "split",
    "split_with_sizes",
    "sqrt",
    "sqrt_",
    "square",
    "square_",
    "squeeze",
    "stack",
    "std",
    "sub",
    "subtract",
    "sum",
    "swapdims",
    "t",
    "tanh",
    "tanh_",
    "tensor",
    "tile",
    "transpose",
    "tril",
    "triu",
    "true_divide",
    "trunc",
    "trunc_",
    "unbind",
    "unflatten",
    "unsqueeze",
    "var",
    "view_as_complex",
    "view_as_real",
    "where",
    "zero_",
    "zeros",
    "zeros_like",
]


def abs(input: Tensor, *, out: Any = None) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("abs", "input", input)
    return signs_ops.abs(input, out=out)


def abs_(input: Tensor) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("abs_", "input", input)
    return signs_ops.abs(input, out=InPlace(input))


def absolute(input: Tensor, *, out: Any = None) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("absolute", "input", input)
    return signs_ops.abs(input, out=out)


def acos(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse cosine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("acos", "input", input)
    return trigonometry_ops.acos(input, out=out)


def acos_(input: Tensor) -> Tensor:
    """The inverse cosine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("acos_", "input", input)
    return trigonometry_ops.acos(input, out=InPlace(input))


def acosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("acosh", "input", input)
    return trigonometry_ops.acosh(input, out=out)


def acosh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("acosh_", "input", input)
    return trigonometry_ops.acosh(input, out=InPlace(input))


def adaptive_avg_pool1d(input: Tensor, output_size: Dims) -> Tensor:
    """The means of `output_size` nearly equal bins along the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_avg_pool1d", "input", input)
    return average_pooling_ops.adaptive_avg_pool1d(input, output_size)


def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input + alpha * other`."""
    return arithmetic_ops.add(input, other, alpha=alpha, out=out)


def addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Any = None,
) -> Tensor:
    """`beta * input + alpha * (mat1 @ mat2)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addmm", "input", input)
    if not isinstance(mat1, Tensor):
        raise not_a_tensor("addmm", "mat1", mat1)
    if not isinstance(mat2, Tensor):
        raise not_a_tensor("addmm", "mat2", mat2)
    result = products_ops.addmm(input, mat1, mat2, beta=beta, alpha=alpha)
    return result if out is None else write_out("addmm", result, out)


@numpy_keywords
def all(
    input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """Whether no element is zero. The answer is bool, or uint8 for uint8."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("all", "input", input)
    return reductions_ops.all_true(input, dim, keepdim, out=out)


def allclose(
    input: Tensor,
    other: Tensor,
    rtol: builtins.float = 1e-05,
    atol: builtins.float = 1e-08,
    equal_nan: builtins.bool = False,
) -> builtins.bool:
    """Whether `isclose` holds for every element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("allclose", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("allclose", "other", other)
    return comparison_ops.allclose(input, other, rtol, atol, equal_nan)


@numpy_keywords
def amax(
    input: Tensor, dim: Dims | None = (), keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The largest value along some dimensions. Equal values share the gradient."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("amax", "input", input)
    result = extrema_ops.amax(input, dim, keepdim)
    return result if out is None else write_out("amax", result, out)


@numpy_keywords
def amin(
    input: Tensor, dim: Dims | None = (), keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The smallest value along some dimensions. Equal values share the gradient."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("amin", "input", input)
    result = extrema_ops.amin(input, dim, keepdim)
    return result if out is None else write_out("amin", result, out)


@numpy_keywords
def any(
    input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """Whether some element is not zero. The answer is bool, or uint8 for uint8."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("any", "input", input)
    return reductions_ops.any_true(input, dim, keepdim, out=out)


def arange(
    start: Any = None,
    end: Any = None,
    step: Any = 1,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """Evenly spaced values from `start` up to, but without, `end`. One argument is the end."""
    return creation_ops.arange(
        start,
        end,
        step,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def arccos(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse cosine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arccos", "input", input)
    return trigonometry_ops.acos(input, out=out)


def arccos_(input: Tensor) -> Tensor:
    """The inverse cosine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arccos_", "input", input)
    return trigonometry_ops.acos(input, out=InPlace(input))


def arccosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arccosh", "input", input)
    return trigonometry_ops.acosh(input, out=out)


def arccosh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arccosh_", "input", input)
    return trigonometry_ops.acosh(input, out=InPlace(input))


def arcsin(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse sine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arcsin", "input", input)
    return trigonometry_ops.asin(input, out=out)


def arcsin_(input: Tensor) -> Tensor:
    """The inverse sine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arcsin_", "input", input)
    return trigonometry_ops.asin(input, out=InPlace(input))


def arcsinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arcsinh", "input", input)
    return trigonometry_ops.asinh(input, out=out)


def arcsinh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arcsinh_", "input", input)
    return trigonometry_ops.asinh(input, out=InPlace(input))


def arctan(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse tangent, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arctan", "input", input)
    return trigonometry_ops.atan(input, out=out)


def arctan_(input: Tensor) -> Tensor:
    """The inverse tangent, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arctan_", "input", input)
    return trigonometry_ops.atan(input, out=InPlace(input))


def arctanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arctanh", "input", input)
    return trigonometry_ops.atanh(input, out=out)


def arctanh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arctanh_", "input", input)
    return trigonometry_ops.atanh(input, out=InPlace(input))


@numpy_keywords
def argmax(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Tensor:
    """The position of the first largest value, along a dimension or in the flattened tensor."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("argmax", "input", input)
    result = extrema_ops.argmax(input, dim, keepdim)
    return result if out is None else write_out("argmax", result, out)


@numpy_keywords
def argmin(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Tensor:
    """The position of the first smallest value, along a dimension or in the flattened tensor."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("argmin", "input", input)
    result = extrema_ops.argmin(input, dim, keepdim)
    return result if out is None else write_out("argmin", result, out)


def argwhere(input: Tensor) -> Tensor:
    """A row of coordinates for each element that is not zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("argwhere", "input", input)
    return gathering_ops.argwhere(input)


def as_strided(
    input: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
) -> Tensor:
    """A view of the input's storage with any shape, strides and offset."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("as_strided", "input", input)
    return aliasing_ops.as_strided(
        input, as_ints("as_strided", size), as_ints("as_strided", stride), storage_offset
    )


def as_tensor(data: Any, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """The data as a tensor, which shares its memory and history wherever it can."""
    return exchange_ops.as_tensor(data, dtype, device)


def asin(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse sine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("asin", "input", input)
    return trigonometry_ops.asin(input, out=out)


def asin_(input: Tensor) -> Tensor:
    """The inverse sine, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("asin_", "input", input)
    return trigonometry_ops.asin(input, out=InPlace(input))


def asinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("asinh", "input", input)
    return trigonometry_ops.asinh(input, out=out)


def asinh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("asinh_", "input", input)
    return trigonometry_ops.asinh(input, out=InPlace(input))


def atan(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse tangent, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("atan", "input", input)
    return trigonometry_ops.atan(input, out=out)


def atan_(input: Tensor) -> Tensor:
    """The inverse tangent, in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("atan_", "input", input)
    return trigonometry_ops.atan(input, out=InPlace(input))


def atanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("atanh", "input", input)
    return trigonometry_ops.atanh(input, out=out)


def atanh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("atanh_", "input", input)
    return trigonometry_ops.atanh(input, out=InPlace(input))


def avg_pool1d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    ceil_mode: builtins.bool = False,
    count_include_pad: builtins.bool = True,
) -> Tensor:
    """The mean of each window over the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("avg_pool1d", "input", input)
    return average_pooling_ops.avg_pool1d(
        input, kernel_size, stride, padding, ceil_mode, count_include_pad
    )


def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: builtins.bool,
    momentum: builtins.float,
    eps: builtins.float,
    cudnn_enabled: builtins.bool,
) -> Tensor:
    """Standardize each channel: in training by the batch's statistics, which it also tracks."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("batch_norm", "input", input)
    return batch_norm_ops.batch_norm(
        input, weight, bias, running_mean, running_var, training, momentum, eps, cudnn_enabled
    )


def bernoulli(
    input: Tensor,
    p: builtins.float | None = None,
    *,
    generator: Generator | None = None,
    out: Any = None,
) -> Tensor:
    """Ones and zeros, with the input's elements, or else `p`, as the probability of a one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bernoulli", "input", input)
    return sampling_ops.bernoulli(input, p, generator=generator, out=out)


@self_keyword
def bitwise_and(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input & other`, for integers and booleans."""
    return logic_ops.bitwise_and(input, other, out=out)


def bitwise_not(input: Tensor, *, out: Any = None) -> Tensor:
    """`~input`, for integers and booleans."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bitwise_not", "input", input)
    return logic_ops.bitwise_not(input, out=out)


@self_keyword
def bitwise_or(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input | other`, for integers and booleans."""
    return logic_ops.bitwise_or(input, other, out=out)


@self_keyword
def bitwise_xor(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input ^ other`, for integers and booleans."""
    return logic_ops.bitwise_xor(input, other, out=out)


def bmm(input: Tensor, mat2: Tensor, *, out: Any = None) -> Tensor:
    """The products of two equally long stacks of matrices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bmm", "input", input)
    if not isinstance(mat2, Tensor):
        raise not_a_tensor("bmm", "mat2", mat2)
    result = products_ops.bmm(input, mat2)
    return result if out is None else write_out("bmm", result, out)


def broadcast_to(input: Tensor, size: Any) -> Tensor:
    """A view that repeats the input to fill a shape."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("broadcast_to", "input", input)
    return views_ops.broadcast_to(input, as_ints("broadcast_to", size))


@numpy_keywords
def cat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """The tensors one after another along a dimension that they have."""
    require_tensors("cat", "tensors", tensors)
    return joining_ops.cat(tensors, dim, out=out)


def ceil(input: Tensor, *, out: Any = None) -> Tensor:
    """Round up."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ceil", "input", input)
    return rounding_ops.ceil(input, out=out)


def ceil_(input: Tensor) -> Tensor:
    """Round up."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ceil_", "input", input)
    return rounding_ops.ceil(input, out=InPlace(input))


@numpy_keywords
def chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """Views of at most `chunks` equally long pieces, of which the last may be shorter."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("chunk", "input", input)
    return splitting_ops.chunk(input, chunks, dim)


def clamp(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Any = None
) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp", "input", input)
    return selection_ops.clamp(input, min, max, out=out)


def clamp_(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp_", "input", input)
    return selection_ops.clamp(input, min, max, out=InPlace(input))


def clamp_max(input: Tensor, max: Operand, *, out: Any = None) -> Tensor:
    """Lower the elements above `max` to it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp_max", "input", input)
    return selection_ops.clamp_max(input, max, out=out)


def clamp_max_(input: Tensor, max: Operand) -> Tensor:
    """Lower the elements above `max` to it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp_max_", "input", input)
    return selection_ops.clamp_max(input, max, out=InPlace(input))


def clamp_min(input: Tensor, min: Operand, *, out: Any = None) -> Tensor:
    """Raise the elements below `min` to it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp_min", "input", input)
    return selection_ops.clamp_min(input, min, out=out)


def clamp_min_(input: Tensor, min: Operand) -> Tensor:
    """Raise the elements below `min` to it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clamp_min_", "input", input)
    return selection_ops.clamp_min(input, min, out=InPlace(input))


def clip(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Any = None
) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clip", "input", input)
    return selection_ops.clamp(input, min, max, out=out)


def clip_(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clip_", "input", input)
    return selection_ops.clamp(input, min, max, out=InPlace(input))


def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The same values in new memory."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("clone", "input", input)
    return copying_ops.clone(input, memory_format=memory_format)


@numpy_keywords
def concat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """The tensors one after another along a dimension that they have."""
    require_tensors("concat", "tensors", tensors)
    return joining_ops.cat(tensors, dim, out=out)


@numpy_keywords
def concatenate(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """The tensors one after another along a dimension that they have."""
    require_tensors("concatenate", "tensors", tensors)
    return joining_ops.cat(tensors, dim, out=out)


def conj(input: Tensor) -> Tensor:
    """The complex conjugate, which for a real tensor is the tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conj", "input", input)
    return arithmetic_ops.conj(input)


def constant_pad_nd(input: Tensor, pad: Any, value: Number = 0) -> Tensor:
    """Pad with one value, by two amounts for each dimension from the last. Negative ones crop."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("constant_pad_nd", "input", input)
    return padding_ops.constant_pad_nd(input, as_ints("constant_pad_nd", pad), value)


def conv1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: builtins.int = 1,
) -> Tensor:
    """Cross-correlate signals with filters of shape (outputs, inputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv1d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv1d", "weight", weight)
    return convolution_ops.conv1d(input, weight, bias, stride, padding, dilation, groups)


def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: builtins.int = 1,
) -> Tensor:
    """Cross-correlate images with filters of shape (outputs, inputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv2d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv2d", "weight", weight)
    return convolution_ops.conv2d(input, weight, bias, stride, padding, dilation, groups)


def conv3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims | str = 0,
    dilation: Dims = 1,
    groups: builtins.int = 1,
) -> Tensor:
    """Cross-correlate volumes with filters of shape (outputs, inputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv3d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv3d", "weight", weight)
    return convolution_ops.conv3d(input, weight, bias, stride, padding, dilation, groups)


def conv_transpose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: builtins.int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv1d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv_transpose1d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv_transpose1d", "weight", weight)
    return convolution_ops.conv_transpose1d(
        input, weight, bias, stride, padding, output_padding, groups, dilation
    )


def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: builtins.int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv2d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv_transpose2d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv_transpose2d", "weight", weight)
    return convolution_ops.conv_transpose2d(
        input, weight, bias, stride, padding, output_padding, groups, dilation
    )


def conv_transpose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Dims = 1,
    padding: Dims = 0,
    output_padding: Dims = 0,
    groups: builtins.int = 1,
    dilation: Dims = 1,
) -> Tensor:
    """The adjoint of `conv3d`, with a weight of shape (inputs, outputs / groups, *taps)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv_transpose3d", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv_transpose3d", "weight", weight)
    return convolution_ops.conv_transpose3d(
        input, weight, bias, stride, padding, output_padding, groups, dilation
    )


def cos(input: Tensor, *, out: Any = None) -> Tensor:
    """The cosine of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cos", "input", input)
    return trigonometry_ops.cos(input, out=out)


def cos_(input: Tensor) -> Tensor:
    """The cosine of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cos_", "input", input)
    return trigonometry_ops.cos(input, out=InPlace(input))


def cosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cosh", "input", input)
    return trigonometry_ops.cosh(input, out=out)


def cosh_(input: Tensor) -> Tensor:
    """The hyperbolic cosine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cosh_", "input", input)
    return trigonometry_ops.cosh(input, out=InPlace(input))


def detach(input: Tensor) -> Tensor:
    """The same memory, without the history."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("detach", "input", input)
    return history_ops.detach(input)


def detach_(input: Tensor) -> Tensor:
    """Drop the tensor's history, which makes it a leaf."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("detach_", "input", input)
    return history_ops.detach_(input)


def diag(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """A copy of a matrix's diagonal, or a square matrix with a vector on that diagonal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diag", "input", input)
    result = triangles_ops.diag(input, diagonal)
    return result if out is None else write_out("diag", result, out)


def diagonal(
    input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1
) -> Tensor:
    """A view of a diagonal of two dimensions, which becomes the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diagonal", "input", input)
    return slicing_ops.diagonal(input, offset, dim1, dim2)


def div(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Any = None
) -> Tensor:
    """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
    return division_ops.div(input, other, rounding_mode=rounding_mode, out=out)


def divide(
    input: Operand, other: Operand, *, rounding_mode: str | None = None, out: Any = None
) -> Tensor:
    """`input / other`, rounded down with "floor" and toward zero with "trunc"."""
    return division_ops.div(input, other, rounding_mode=rounding_mode, out=out)


def dot(input: Tensor, tensor: Tensor, *, out: Any = None) -> Tensor:
    """The sum of two vectors' products, with neither one conjugated."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dot", "input", input)
    if not isinstance(tensor, Tensor):
        raise not_a_tensor("dot", "tensor", tensor)
    result = products_ops.dot(input, tensor)
    return result if out is None else write_out("dot", result, out)


def dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout", "input", input)
    return dropout_ops.dropout(input, p, train)


def dropout_(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`dropout`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout_", "input", input)
    return dropout_ops.dropout_(input, p, train)


def embedding(
    weight: Tensor,
    indices: Tensor,
    padding_idx: builtins.int = -1,
    scale_grad_by_freq: builtins.bool = False,
    sparse: builtins.bool = False,
) -> Tensor:
    """The weight's row for each index. The row `padding_idx` gets no gradient."""
    if not isinstance(weight, Tensor):
        raise not_a_tensor("embedding", "weight", weight)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("embedding", "indices", indices)
    return embeddings_ops.embedding(weight, indices, padding_idx, scale_grad_by_freq, sparse)


def embedding_renorm_(
    input: Tensor, indices: Tensor, max_norm: builtins.float, norm_type: builtins.float
) -> Tensor:
    """Scale down those of the indexed rows whose norm exceeds `max_norm`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("embedding_renorm_", "input", input)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("embedding_renorm_", "indices", indices)
    return embeddings_ops.embedding_renorm_(input, indices, max_norm, norm_type)


def empty(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor with arbitrary contents."""
    return creation_ops.empty(
        spread_ints("empty", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
        out=out,
    )


def empty_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with arbitrary contents."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("empty_like", "input", input)
    return creation_ops.empty_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def empty_strided(
    size: Any,
    stride: Any,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A tensor with arbitrary contents and the given strides."""
    return creation_ops.empty_strided(
        as_ints("empty_strided", size),
        as_ints("empty_strided", stride),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def eq(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input == other`, once both have their common dtype."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("eq", "input", input)
    return comparison_ops.eq(input, other, out=out)


def equal(input: Tensor, other: Tensor) -> builtins.bool:
    """Whether two tensors have the same shape and equal elements. NaN equals nothing."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("equal", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("equal", "other", other)
    return comparison_ops.equal(input, other)


def erf(input: Tensor, *, out: Any = None) -> Tensor:
    """The error function."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erf", "input", input)
    return exponentials_ops.erf(input, out=out)


def erf_(input: Tensor) -> Tensor:
    """The error function."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erf_", "input", input)
    return exponentials_ops.erf(input, out=InPlace(input))


def exp(input: Tensor, *, out: Any = None) -> Tensor:
    """e to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp", "input", input)
    return exponentials_ops.exp(input, out=out)


def exp_(input: Tensor) -> Tensor:
    """e to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp_", "input", input)
    return exponentials_ops.exp(input, out=InPlace(input))


def expm1(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("expm1", "input", input)
    return exponentials_ops.expm1(input, out=out)


def expm1_(input: Tensor) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("expm1_", "input", input)
    return exponentials_ops.expm1(input, out=InPlace(input))


def eye(
    n: builtins.int,
    m: builtins.int | None = None,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A matrix with ones on its diagonal and zeros elsewhere."""
    return creation_ops.eye(
        n,
        m,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def fill_(input: Tensor, value: Operand) -> Tensor:
    """Set every element to a number, or to a 0-d tensor's value."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fill_", "input", input)
    return copying_ops.fill_(input, value)


def fix(input: Tensor, *, out: Any = None) -> Tensor:
    """Round toward zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fix", "input", input)
    return rounding_ops.trunc(input, out=out)


def fix_(input: Tensor) -> Tensor:
    """Round toward zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fix_", "input", input)
    return rounding_ops.trunc(input, out=InPlace(input))


def flatten(input: Tensor, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
    """The same elements with a range of dimensions merged into one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("flatten", "input", input)
    return reshaping_ops.flatten(input, start_dim, end_dim)


def flip(input: Tensor, dims: Any) -> Tensor:
    """A copy with the order of elements reversed along some dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("flip", "input", input)
    return repeating_ops.flip(input, as_ints("flip", dims))


def floor(input: Tensor, *, out: Any = None) -> Tensor:
    """Round down."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("floor", "input", input)
    return rounding_ops.floor(input, out=out)


def floor_(input: Tensor) -> Tensor:
    """Round down."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("floor_", "input", input)
    return rounding_ops.floor(input, out=InPlace(input))


def floor_divide(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input // other`."""
    return division_ops.floor_divide(input, other, out=out)


def fmod(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """What a division toward zero leaves over, which has the sign of `input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fmod", "input", input)
    return division_ops.fmod(input, other, out=out)


def from_dlpack(
    ext_tensor: Any, *, device: DeviceLike | None = None, copy: builtins.bool | None = None
) -> Tensor:
    """A tensor that shares the memory of any object with a `__dlpack__` method."""
    return exchange_ops.from_dlpack(ext_tensor, device=device, copy=copy)


def from_numpy(ndarray: np.ndarray[Any, Any], /) -> Tensor:
    """A tensor that shares a NumPy array's memory."""
    return exchange_ops.from_numpy(ndarray)


def full(
    size: Any,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A tensor of one value, whose type decides the dtype unless that is given."""
    return creation_ops.full(
        as_ints("full", size),
        fill_value,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def full_like(
    input: Tensor,
    fill_value: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with one value."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("full_like", "input", input)
    return creation_ops.full_like(
        input,
        fill_value,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


@numpy_keywords
def gather(
    input: Tensor,
    dim: builtins.int,
    index: Tensor,
    *,
    sparse_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """For each entry of `index`, the element at that position along `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gather", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("gather", "index", index)
    result = gathering_ops.gather(input, dim, index, sparse_grad=sparse_grad)
    return result if out is None else write_out("gather", result, out)


def ge(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input >= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ge", "input", input)
    return comparison_ops.ge(input, other, out=out)


def get_device(input: Tensor) -> builtins.int:
    """The device's index, or -1 where it has none."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("get_device", "input", input)
    return inspection_ops.get_device(input)


def greater(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input > other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("greater", "input", input)
    return comparison_ops.gt(input, other, out=out)


def greater_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input >= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("greater_equal", "input", input)
    return comparison_ops.ge(input, other, out=out)


def gt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input > other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gt", "input", input)
    return comparison_ops.gt(input, other, out=out)


def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("imag", "input", input)
    return aliasing_ops.imag(input)


def index_put(
    input: Tensor,
    indices: Sequence[Tensor | None],
    values: Tensor,
    accumulate: builtins.bool = False,
) -> Tensor:
    """A copy with `values` written, or added, at `indices`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_put", "input", input)
    if not isinstance(values, Tensor):
        raise not_a_tensor("index_put", "values", values)
    return indexing_ops.index_put(input, indices, values, accumulate)


def index_put_(
    input: Tensor,
    indices: Sequence[Tensor | None],
    values: Tensor,
    accumulate: builtins.bool = False,
) -> Tensor:
    """`input[indices] = values`; with `accumulate`, every occurrence of an index adds its value."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_put_", "input", input)
    if not isinstance(values, Tensor):
        raise not_a_tensor("index_put_", "values", values)
    return indexing_ops.index_put_(input, indices, values, accumulate)


def is_complex(input: Tensor) -> builtins.bool:
    """Whether the dtype is a complex one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_complex", "input", input)
    return inspection_ops.is_complex(input)


def is_conj(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_conj", "input", input)
    return inspection_ops.is_conj(input)


def is_floating_point(input: Tensor) -> builtins.bool:
    """Whether the dtype is a real floating-point one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_floating_point", "input", input)
    return inspection_ops.is_floating_point(input)


def is_neg(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_neg", "input", input)
    return inspection_ops.is_conj(input)


def is_nonzero(input: Tensor) -> builtins.bool:
    """Whether the only element differs from zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_nonzero", "input", input)
    return inspection_ops.is_nonzero(input)


def is_signed(input: Tensor) -> builtins.bool:
    """Whether the dtype has negative values."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_signed", "input", input)
    return inspection_ops.is_signed(input)


def is_tensor(obj: Any, /) -> builtins.bool:
    """Whether the object is a Tensor."""
    return inspection_ops.is_tensor(obj)


def isclose(
    input: Tensor,
    other: Tensor,
    rtol: builtins.float = 1e-05,
    atol: builtins.float = 1e-08,
    equal_nan: builtins.bool = False,
) -> Tensor:
    """Where `input` equals `other`, or lies within `atol + rtol * |other|` of it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isclose", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("isclose", "other", other)
    return comparison_ops.isclose(input, other, rtol, atol, equal_nan)


def isfinite(input: Tensor) -> Tensor:
    """Which elements are neither infinite nor NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isfinite", "input", input)
    return comparison_ops.isfinite(input)


def isinf(input: Tensor) -> Tensor:
    """Which elements are infinite, or have a part that is."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isinf", "input", input)
    return comparison_ops.isinf(input)


def isnan(input: Tensor) -> Tensor:
    """Which elements are NaN, or have a part that is."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isnan", "input", input)
    return comparison_ops.isnan(input)


def layer_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: builtins.float = 1e-05,
    cudnn_enable: builtins.bool = True,
) -> Tensor:
    """Standardize over the last dimensions, which have `normalized_shape`, then scale and shift."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("layer_norm", "input", input)
    return layer_norm_ops.layer_norm(
        input, as_ints("layer_norm", normalized_shape), weight, bias, eps, cudnn_enable
    )


def le(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input <= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("le", "input", input)
    return comparison_ops.le(input, other, out=out)


def less(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input < other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("less", "input", input)
    return comparison_ops.lt(input, other, out=out)


def less_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input <= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("less_equal", "input", input)
    return comparison_ops.le(input, other, out=out)


def log(input: Tensor, *, out: Any = None) -> Tensor:
    """The natural logarithm."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log", "input", input)
    return exponentials_ops.log(input, out=out)


def log1p(input: Tensor, *, out: Any = None) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log1p", "input", input)
    return exponentials_ops.log1p(input, out=out)


def log1p_(input: Tensor) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log1p_", "input", input)
    return exponentials_ops.log1p(input, out=InPlace(input))


def log_(input: Tensor) -> Tensor:
    """The natural logarithm."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log_", "input", input)
    return exponentials_ops.log(input, out=InPlace(input))


@numpy_keywords
def log_softmax(
    input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Any = None
) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log_softmax", "input", input)
    result = softmax_ops.log_softmax(input, dim, dtype)
    return result if out is None else write_out("log_softmax", result, out)


def logical_and(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where both are nonzero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logical_and", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("logical_and", "other", other)
    return logic_ops.logical_and(input, other, out=out)


def logical_not(input: Tensor, *, out: Any = None) -> Tensor:
    """Which elements are zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logical_not", "input", input)
    return logic_ops.logical_not(input, out=out)


def logical_or(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where at least one is nonzero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logical_or", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("logical_or", "other", other)
    return logic_ops.logical_or(input, other, out=out)


def logical_xor(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where exactly one is nonzero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logical_xor", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("logical_xor", "other", other)
    return logic_ops.logical_xor(input, other, out=out)


def lt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input < other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lt", "input", input)
    return comparison_ops.lt(input, other, out=out)


def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("masked_fill", "input", input)
    if not isinstance(mask, Tensor):
        raise not_a_tensor("masked_fill", "mask", mask)
    return selection_ops.masked_fill(input, mask, value)


def masked_select(input: Tensor, mask: Tensor, *, out: Any = None) -> Tensor:
    """A vector of the elements where the mask is true, after the two are broadcast together."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("masked_select", "input", input)
    if not isinstance(mask, Tensor):
        raise not_a_tensor("masked_select", "mask", mask)
    result = gathering_ops.masked_select(input, mask)
    return result if out is None else write_out("masked_select", result, out)


def matmul(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matmul", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("matmul", "other", other)
    result = products_ops.matmul(input, other)
    return result if out is None else write_out("matmul", result, out)


@numpy_keywords
def max(
    input: Tensor,
    dim_or_other: builtins.int | Tensor | None = None,
    keepdim: builtins.bool = False,
    *,
    dim: builtins.int | None = None,
    other: Tensor | None = None,
    out: Any = None,
) -> Any:
    """The largest element; the largest along `dim`, with positions; or `maximum` of two tensors."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max", "input", input)
    return extrema_ops.largest(input, dim_or_other, keepdim, dim=dim, other=other, out=out)


def max_pool1d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The maximum of each window over the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool1d", "input", input)
    return max_pooling_ops.max_pool1d(input, kernel_size, stride, padding, dilation, ceil_mode)


def max_pool1d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
) -> Any:
    """Each window's maximum and its position."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool1d_with_indices", "input", input)
    return max_pooling_ops.max_pool1d_with_indices(
        input, kernel_size, stride, padding, dilation, ceil_mode
    )


def max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The maximum of each window over the last two dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool2d", "input", input)
    return max_pooling_ops.max_pool2d(input, kernel_size, stride, padding, dilation, ceil_mode)


def max_pool3d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The maximum of each window over the last three dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool3d", "input", input)
    return max_pooling_ops.max_pool3d(input, kernel_size, stride, padding, dilation, ceil_mode)


def maximum(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The larger of each pair, or NaN if either is. A tie shares the gradient evenly."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("maximum", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("maximum", "other", other)
    return selection_ops.maximum(input, other, out=out)


@numpy_keywords
def mean(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The average of all elements, or along some dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mean", "input", input)
    return reductions_ops.mean(input, dim, keepdim, dtype=dtype, out=out)


@numpy_keywords
def min(
    input: Tensor,
    dim_or_other: builtins.int | Tensor | None = None,
    keepdim: builtins.bool = False,
    *,
    dim: builtins.int | None = None,
    other: Tensor | None = None,
    out: Any = None,
) -> Any:
    """The smallest element; the smallest along `dim`, with positions; or `minimum` of two."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("min", "input", input)
    return extrema_ops.smallest(input, dim_or_other, keepdim, dim=dim, other=other, out=out)


def minimum(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The smaller of each pair, or NaN if either is. A tie shares the gradient evenly."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("minimum", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("minimum", "other", other)
    return selection_ops.minimum(input, other, out=out)


def mm(input: Tensor, mat2: Tensor, *, out: Any = None) -> Tensor:
    """The product of two matrices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mm", "input", input)
    if not isinstance(mat2, Tensor):
        raise not_a_tensor("mm", "mat2", mat2)
    result = products_ops.mm(input, mat2)
    return result if out is None else write_out("mm", result, out)


def moveaxis(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("moveaxis", "input", input)
    return views_ops.movedim(input, source, destination)


def movedim(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("movedim", "input", input)
    return views_ops.movedim(input, source, destination)


def mul(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def multiply(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def mv(input: Tensor, vec: Tensor, *, out: Any = None) -> Tensor:
    """The product of a matrix and a vector."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mv", "input", input)
    if not isinstance(vec, Tensor):
        raise not_a_tensor("mv", "vec", vec)
    result = products_ops.mv(input, vec)
    return result if out is None else write_out("mv", result, out)


@numpy_keywords
def narrow(
    input: Tensor, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
) -> Tensor:
    """A view of `length` positions along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("narrow", "input", input)
    return slicing_ops.narrow(input, dim, start, length)


def ne(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input != other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ne", "input", input)
    return comparison_ops.ne(input, other, out=out)


def neg(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("neg", "input", input)
    return arithmetic_ops.neg(input, out=out)


def neg_(input: Tensor) -> Tensor:
    """`-input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("neg_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def negative(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("negative", "input", input)
    return arithmetic_ops.neg(input, out=out)


def negative_(input: Tensor) -> Tensor:
    """`-input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("negative_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def nonzero(input: Tensor, *, as_tuple: builtins.bool = False, out: Any = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nonzero", "input", input)
    return gathering_ops.nonzero(input, as_tuple=as_tuple, out=out)


@numpy_keywords
def norm(
    input: Tensor,
    p: builtins.float | str | None = "fro",
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    out: Tensor | None = None,
    dtype: DType | None = None,
) -> Tensor:
    """The p-norm of all elements or along some dimensions; 'nuc' sums singular values."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("norm", "input", input)
    return norms_ops.norm(input, p, dim, keepdim, out, dtype)


def not_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input != other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("not_equal", "input", input)
    return comparison_ops.ne(input, other, out=out)


def numel(input: Tensor) -> builtins.int:
    """The number of elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("numel", "input", input)
    return inspection_ops.numel(input)


def ones(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor of ones."""
    return creation_ops.ones(
        spread_ints("ones", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def ones_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with ones."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ones_like", "input", input)
    return creation_ops.ones_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def permute(input: Tensor, dims: Any) -> Tensor:
    """A view with the dimensions in another order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("permute", "input", input)
    return views_ops.permute(input, as_ints("permute", dims))


def positive(input: Tensor) -> Tensor:
    """`+input`: the tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("positive", "input", input)
    return arithmetic_ops.positive(input)


@self_keyword
def pow(input: Operand, exponent: Operand, *, out: Any = None) -> Tensor:
    """`input ** exponent`, where one of the two may be a number."""
    return powers_ops.pow(input, exponent, out=out)


def rand(
    *ints: Any,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor drawn evenly from 0 up to but without 1."""
    return sampling_ops.rand(
        spread_ints("rand", ints, size),
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def rand_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `rand`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rand_like", "input", input)
    return sampling_ops.rand_like(
        input,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def randint(
    low: Any = None,
    high: Any = None,
    size: Any = None,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A tensor of integers drawn evenly from `low`, which may be left out, up to `high`."""
    return sampling_ops.randint(
        low,
        high,
        size,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def randint_like(
    input: Tensor,
    low: Any = None,
    high: Any = None,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `randint`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("randint_like", "input", input)
    return sampling_ops.randint_like(
        input,
        low,
        high,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def randn(
    *ints: Any,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor drawn from the standard normal distribution."""
    return sampling_ops.randn(
        spread_ints("randn", ints, size),
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def randn_like(
    input: Tensor,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, drawn as by `randn`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("randn_like", "input", input)
    return sampling_ops.randn_like(
        input,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )


def randperm(
    n: builtins.int,
    *,
    generator: Generator | None = None,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The integers below `n`, in random order."""
    return sampling_ops.randperm(
        n,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def real(input: Tensor) -> Tensor:
    """A view of the real parts."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("real", "input", input)
    return aliasing_ops.real(input)


def reciprocal(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 / input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("reciprocal", "input", input)
    return arithmetic_ops.reciprocal(input, out=out)


def reciprocal_(input: Tensor) -> Tensor:
    """`1 / input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("reciprocal_", "input", input)
    return arithmetic_ops.reciprocal(input, out=InPlace(input))


def relu(input: Tensor) -> Tensor:
    """Replace negative elements with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu", "input", input)
    return activations_ops.relu(input)


def relu_(input: Tensor) -> Tensor:
    """Replace negative elements with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu_", "input", input)
    return activations_ops.relu(input, out=InPlace(input))


@self_keyword
def remainder(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input % other`, which has the sign of `other`."""
    return division_ops.remainder(input, other, out=out)


def reshape(input: Tensor, shape: Any) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("reshape", "input", input)
    return reshaping_ops.reshape(input, as_ints("reshape", shape))


def resolve_conj(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("resolve_conj", "input", input)
    return copying_ops.resolve_conj(input)


def resolve_neg(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("resolve_neg", "input", input)
    return copying_ops.resolve_conj(input)


def round(input: Tensor, *, decimals: builtins.int = 0, out: Any = None) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("round", "input", input)
    return rounding_ops.round(input, decimals=decimals, out=out)


def round_(input: Tensor, *, decimals: builtins.int = 0) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("round_", "input", input)
    return rounding_ops.round(input, decimals=decimals, out=InPlace(input))


def rsqrt(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 / sqrt(input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rsqrt", "input", input)
    return powers_ops.rsqrt(input, out=out)


def rsqrt_(input: Tensor) -> Tensor:
    """`1 / sqrt(input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rsqrt_", "input", input)
    return powers_ops.rsqrt(input, out=InPlace(input))


@numpy_keywords
def scatter_add(
    input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, *, out: Any = None
) -> Tensor:
    """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("scatter_add", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("scatter_add", "index", index)
    if not isinstance(src, Tensor):
        raise not_a_tensor("scatter_add", "src", src)
    result = gathering_ops.scatter_add(input, dim, index, src)
    return result if out is None else write_out("scatter_add", result, out)


@numpy_keywords
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """A view of one position along a dimension, without that dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("select", "input", input)
    return slicing_ops.select(input, dim, index)


def selu(input: Tensor) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("selu", "input", input)
    return activations_ops.selu(input)


def selu_(input: Tensor) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("selu_", "input", input)
    return activations_ops.selu(input, out=InPlace(input))


def set_printoptions(
    precision: builtins.int | None = None,
    threshold: builtins.float | None = None,
    edgeitems: builtins.int | None = None,
    linewidth: builtins.int | None = None,
    profile: str | None = None,
    sci_mode: builtins.bool | None = None,
) -> None:
    """Choose how tensors print."""
    printing_ops.set_printoptions(precision, threshold, edgeitems, linewidth, profile, sci_mode)


def sgn(input: Tensor, *, out: Any = None) -> Tensor:
    """`sign`, extended to complex elements as `input / |input|`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sgn", "input", input)
    return signs_ops.sgn(input, out=out)


def sigmoid(input: Tensor, *, out: Any = None) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sigmoid", "input", input)
    return exponentials_ops.sigmoid(input, out=out)


def sigmoid_(input: Tensor) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sigmoid_", "input", input)
    return exponentials_ops.sigmoid(input, out=InPlace(input))


def sign(input: Tensor, *, out: Any = None) -> Tensor:
    """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sign", "input", input)
    return signs_ops.sign(input, out=out)


def sin(input: Tensor, *, out: Any = None) -> Tensor:
    """The sine of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sin", "input", input)
    return trigonometry_ops.sin(input, out=out)


def sin_(input: Tensor) -> Tensor:
    """The sine of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sin_", "input", input)
    return trigonometry_ops.sin(input, out=InPlace(input))


def sinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sinh", "input", input)
    return trigonometry_ops.sinh(input, out=out)


def sinh_(input: Tensor) -> Tensor:
    """The hyperbolic sine."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sinh_", "input", input)
    return trigonometry_ops.sinh(input, out=InPlace(input))


@numpy_keywords
def softmax(
    input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Any = None
) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softmax", "input", input)
    result = softmax_ops.softmax(input, dim, dtype)
    return result if out is None else write_out("softmax", result, out)


@numpy_keywords
def split(
    tensor: Tensor,
    split_size_or_sections: builtins.int | Sequence[builtins.int],
    dim: builtins.int = 0,
) -> tuple[Tensor, ...]:
    """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes."""
    if not isinstance(tensor, Tensor):
        raise not_a_tensor("split", "tensor", tensor)
    return splitting_ops.split(tensor, split_size_or_sections, dim)


@numpy_keywords
def split_with_sizes(input: Tensor, split_sizes: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """Views of consecutive pieces with these sizes, which must fill the dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("split_with_sizes", "input", input)
    return splitting_ops.split_with_sizes(input, as_ints("split_with_sizes", split_sizes), dim)


def sqrt(input: Tensor, *, out: Any = None) -> Tensor:
    """The square root."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sqrt", "input", input)
    return powers_ops.sqrt(input, out=out)


def sqrt_(input: Tensor) -> Tensor:
    """The square root."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sqrt_", "input", input)
    return powers_ops.sqrt(input, out=InPlace(input))


def square(input: Tensor, *, out: Any = None) -> Tensor:
    """`input ** 2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("square", "input", input)
    return powers_ops.square(input, out=out)


def square_(input: Tensor) -> Tensor:
    """`input ** 2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("square_", "input", input)
    return powers_ops.square(input, out=InPlace(input))


@numpy_keywords
def squeeze(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("squeeze", "input", input)
    return reshaping_ops.squeeze(input, dim)


@numpy_keywords
def stack(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Tensors of one shape, side by side along a new dimension."""
    require_tensors("stack", "tensors", tensors)
    return joining_ops.stack(tensors, dim, out=out)


@numpy_keywords
def std(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: builtins.bool | None = None,
    keepdim: builtins.bool = False,
    *,
    correction: builtins.float | None = None,
    out: Any = None,
) -> Tensor:
    """The square root of `var`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("std", "input", input)
    return statistics_ops.std(input, dim, unbiased, keepdim, correction=correction, out=out)


def sub(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input - alpha * other`."""
    return arithmetic_ops.sub(input, other, alpha=alpha, out=out)


def subtract(input: Operand, other: Operand, alpha: Number = 1, *, out: Any = None) -> Tensor:
    """`input - alpha * other`. Unlike `sub`, it also takes `alpha` by position."""
    return arithmetic_ops.subtract(input, other, alpha, out=out)


@numpy_keywords
def sum(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The sum of all elements, or along some dimensions. Integers add up as int64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sum", "input", input)
    return reductions_ops.sum(input, dim, keepdim, dtype=dtype, out=out)


def swapdims(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("swapdims", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def t(input: Tensor) -> Tensor:
    """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("t", "input", input)
    return views_ops.t(input)


def tanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tanh", "input", input)
    return trigonometry_ops.tanh(input, out=out)


def tanh_(input: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tanh_", "input", input)
    return trigonometry_ops.tanh(input, out=InPlace(input))


def tensor(
    data: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A new leaf with a copy of the data: numbers, nested sequences, an array or a tensor."""
    return exchange_ops.tensor(
        data, dtype=dtype, device=device, pin_memory=pin_memory, requires_grad=requires_grad
    )


def tile(input: Tensor, dims: Any) -> Tensor:
    """Like `repeat`, but leading dimensions that get no count are left as they are."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tile", "input", input)
    return repeating_ops.tile(input, as_ints("tile", dims))


def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("transpose", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def tril(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros above one diagonal. Diagonals above the main one count upwards."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tril", "input", input)
    result = triangles_ops.tril(input, diagonal)
    return result if out is None else write_out("tril", result, out)


def triu(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros below one diagonal. Diagonals above the main one count upwards."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("triu", "input", input)
    result = triangles_ops.triu(input, diagonal)
    return result if out is None else write_out("triu", result, out)


def true_divide(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input / other`, in floating point even for integers."""
    return arithmetic_ops.true_divide(input, other, out=out)


def trunc(input: Tensor, *, out: Any = None) -> Tensor:
    """Round toward zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("trunc", "input", input)
    return rounding_ops.trunc(input, out=out)


def trunc_(input: Tensor) -> Tensor:
    """Round toward zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("trunc_", "input", input)
    return rounding_ops.trunc(input, out=InPlace(input))


@numpy_keywords
def unbind(input: Tensor, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unbind", "input", input)
    return splitting_ops.unbind(input, dim)


@numpy_keywords
def unflatten(input: Tensor, dim: builtins.int, sizes: Any) -> Tensor:
    """A view with one dimension split into several."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unflatten", "input", input)
    return reshaping_ops.unflatten(input, dim, as_ints("unflatten", sizes))


@numpy_keywords
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """A view with a new dimension of size 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsqueeze", "input", input)
    return reshaping_ops.unsqueeze(input, dim)


@numpy_keywords
def var(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: builtins.bool | None = None,
    keepdim: builtins.bool = False,
    *,
    correction: builtins.float | None = None,
    out: Any = None,
) -> Tensor:
    """The squared deviations from the mean, summed and divided by their count less `correction`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("var", "input", input)
    return statistics_ops.var(input, dim, unbiased, keepdim, correction=correction, out=out)


def view_as_complex(input: Tensor) -> Tensor:
    """Pairs of reals along the last dimension, as complex numbers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_complex", "input", input)
    return aliasing_ops.view_as_complex(input)


def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor's real and imaginary parts, along a new last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_real", "input", input)
    return aliasing_ops.view_as_real(input)


@self_keyword
def where(
    condition: Tensor,
    input: Operand | None = None,
    other: Operand | None = None,
    *,
    out: Any = None,
) -> Any:
    """`input` where the condition holds and `other` elsewhere; or, alone, where it holds."""
    if not isinstance(condition, Tensor):
        raise not_a_tensor("where", "condition", condition)
    return selection_ops.where(condition, input, other, out=out)


def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("zero_", "input", input)
    return copying_ops.zero_(input)


def zeros(
    *ints: Any,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    size: Any = None,
    out: Any = None,
) -> Tensor:
    """A tensor of zeros."""
    return creation_ops.zeros(
        spread_ints("zeros", ints, size),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def zeros_like(
    input: Tensor,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    memory_format: MemoryFormat | None = None,
) -> Tensor:
    """A tensor like the input, with zeros."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("zeros_like", "input", input)
    return creation_ops.zeros_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )
