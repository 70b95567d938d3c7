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
    numpy_keywords,
    require_tensor,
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
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import extrema as extrema_ops
from reference_impl._ops import gathering as gathering_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import indexing as indexing_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import joining as joining_ops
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
from reference_impl._ops import softmax as softmax_ops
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
    require_tensor("abs", "input", input)
    return signs_ops.abs(input, out=out)


def abs_(input: Tensor) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    require_tensor("abs_", "input", input)
    return signs_ops.abs(input, out=InPlace(input))


def absolute(input: Tensor, *, out: Any = None) -> Tensor:
    """The distance from zero, which is real also for complex elements."""
    require_tensor("absolute", "input", input)
    return signs_ops.abs(input, out=out)


def acos(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse cosine, in radians."""
    require_tensor("acos", "input", input)
    return trigonometry_ops.acos(input, out=out)


def acos_(input: Tensor) -> Tensor:
    """The inverse cosine, in radians."""
    require_tensor("acos_", "input", input)
    return trigonometry_ops.acos(input, out=InPlace(input))


def acosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    require_tensor("acosh", "input", input)
    return trigonometry_ops.acosh(input, out=out)


def acosh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    require_tensor("acosh_", "input", input)
    return trigonometry_ops.acosh(input, out=InPlace(input))


def adaptive_avg_pool1d(input: Tensor, output_size: Dims) -> Tensor:
    """The means of `output_size` nearly equal bins along the last dimension."""
    require_tensor("adaptive_avg_pool1d", "input", input)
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
    require_tensor("addmm", "input", input)
    require_tensor("addmm", "mat1", mat1)
    require_tensor("addmm", "mat2", mat2)
    return write_out("addmm", products_ops.addmm(input, mat1, mat2, beta=beta, alpha=alpha), out)


@numpy_keywords
def all(
    input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """Whether no element is zero. The answer is bool, or uint8 for uint8."""
    require_tensor("all", "input", input)
    return reductions_ops.all_true(input, dim, keepdim, out=out)


def allclose(
    input: Tensor,
    other: Tensor,
    rtol: builtins.float = 1e-05,
    atol: builtins.float = 1e-08,
    equal_nan: builtins.bool = False,
) -> builtins.bool:
    """Whether `isclose` holds for every element."""
    require_tensor("allclose", "input", input)
    require_tensor("allclose", "other", other)
    return comparison_ops.allclose(input, other, rtol, atol, equal_nan)


@numpy_keywords
def amax(
    input: Tensor, dim: Dims | None = (), keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The largest value along some dimensions. Equal values share the gradient."""
    require_tensor("amax", "input", input)
    return write_out("amax", extrema_ops.amax(input, dim, keepdim), out)


@numpy_keywords
def amin(
    input: Tensor, dim: Dims | None = (), keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The smallest value along some dimensions. Equal values share the gradient."""
    require_tensor("amin", "input", input)
    return write_out("amin", extrema_ops.amin(input, dim, keepdim), out)


@numpy_keywords
def any(
    input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """Whether some element is not zero. The answer is bool, or uint8 for uint8."""
    require_tensor("any", "input", input)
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
    require_tensor("arccos", "input", input)
    return trigonometry_ops.acos(input, out=out)


def arccos_(input: Tensor) -> Tensor:
    """The inverse cosine, in radians."""
    require_tensor("arccos_", "input", input)
    return trigonometry_ops.acos(input, out=InPlace(input))


def arccosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic cosine."""
    require_tensor("arccosh", "input", input)
    return trigonometry_ops.acosh(input, out=out)


def arccosh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    require_tensor("arccosh_", "input", input)
    return trigonometry_ops.acosh(input, out=InPlace(input))


def arcsin(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse sine, in radians."""
    require_tensor("arcsin", "input", input)
    return trigonometry_ops.asin(input, out=out)


def arcsin_(input: Tensor) -> Tensor:
    """The inverse sine, in radians."""
    require_tensor("arcsin_", "input", input)
    return trigonometry_ops.asin(input, out=InPlace(input))


def arcsinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic sine."""
    require_tensor("arcsinh", "input", input)
    return trigonometry_ops.asinh(input, out=out)


def arcsinh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    require_tensor("arcsinh_", "input", input)
    return trigonometry_ops.asinh(input, out=InPlace(input))


def arctan(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse tangent, in radians."""
    require_tensor("arctan", "input", input)
    return trigonometry_ops.atan(input, out=out)


def arctan_(input: Tensor) -> Tensor:
    """The inverse tangent, in radians."""
    require_tensor("arctan_", "input", input)
    return trigonometry_ops.atan(input, out=InPlace(input))


def arctanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    require_tensor("arctanh", "input", input)
    return trigonometry_ops.atanh(input, out=out)


def arctanh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    require_tensor("arctanh_", "input", input)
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
    require_tensor("argmax", "input", input)
    return write_out("argmax", extrema_ops.argmax(input, dim, keepdim), out)


@numpy_keywords
def argmin(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Tensor:
    """The position of the first smallest value, along a dimension or in the flattened tensor."""
    require_tensor("argmin", "input", input)
    return write_out("argmin", extrema_ops.argmin(input, dim, keepdim), out)


def argwhere(input: Tensor) -> Tensor:
    """A row of coordinates for each element that is not zero."""
    require_tensor("argwhere", "input", input)
    return gathering_ops.argwhere(input)


def as_strided(
    input: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
) -> Tensor:
    """A view of the input's storage with any shape, strides and offset."""
    require_tensor("as_strided", "input", input)
    return aliasing_ops.as_strided(
        input, as_ints("as_strided", size), as_ints("as_strided", stride), storage_offset
    )


def as_tensor(data: Any, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """The data as a tensor, which shares its memory and history wherever it can."""
    return exchange_ops.as_tensor(data, dtype, device)


def asin(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse sine, in radians."""
    require_tensor("asin", "input", input)
    return trigonometry_ops.asin(input, out=out)


def asin_(input: Tensor) -> Tensor:
    """The inverse sine, in radians."""
    require_tensor("asin_", "input", input)
    return trigonometry_ops.asin(input, out=InPlace(input))


def asinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic sine."""
    require_tensor("asinh", "input", input)
    return trigonometry_ops.asinh(input, out=out)


def asinh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    require_tensor("asinh_", "input", input)
    return trigonometry_ops.asinh(input, out=InPlace(input))


def atan(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse tangent, in radians."""
    require_tensor("atan", "input", input)
    return trigonometry_ops.atan(input, out=out)


def atan_(input: Tensor) -> Tensor:
    """The inverse tangent, in radians."""
    require_tensor("atan_", "input", input)
    return trigonometry_ops.atan(input, out=InPlace(input))


def atanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse hyperbolic tangent."""
    require_tensor("atanh", "input", input)
    return trigonometry_ops.atanh(input, out=out)


def atanh_(input: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    require_tensor("atanh_", "input", input)
    return trigonometry_ops.atanh(input, out=InPlace(input))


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
    require_tensor("batch_norm", "input", input)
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
    require_tensor("bernoulli", "input", input)
    return sampling_ops.bernoulli(input, p, generator=generator, out=out)


@self_keyword
def bitwise_and(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input & other`, for integers and booleans."""
    return logic_ops.bitwise_and(input, other, out=out)


def bitwise_not(input: Tensor, *, out: Any = None) -> Tensor:
    """`~input`, for integers and booleans."""
    require_tensor("bitwise_not", "input", input)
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
    require_tensor("bmm", "input", input)
    require_tensor("bmm", "mat2", mat2)
    return write_out("bmm", products_ops.bmm(input, mat2), out)


def broadcast_to(input: Tensor, size: Any) -> Tensor:
    """A view that repeats the input to fill a shape."""
    require_tensor("broadcast_to", "input", input)
    return views_ops.broadcast_to(input, as_ints("broadcast_to", size))


@numpy_keywords
def cat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """The tensors one after another along a dimension that they have."""
    require_tensors("cat", "tensors", tensors)
    return joining_ops.cat(tensors, dim, out=out)


def ceil(input: Tensor, *, out: Any = None) -> Tensor:
    """Round up."""
    require_tensor("ceil", "input", input)
    return rounding_ops.ceil(input, out=out)


def ceil_(input: Tensor) -> Tensor:
    """Round up."""
    require_tensor("ceil_", "input", input)
    return rounding_ops.ceil(input, out=InPlace(input))


@numpy_keywords
def chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """Views of at most `chunks` equally long pieces, of which the last may be shorter."""
    require_tensor("chunk", "input", input)
    return joining_ops.chunk(input, chunks, dim)


def clamp(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Any = None
) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    require_tensor("clamp", "input", input)
    return selection_ops.clamp(input, min, max, out=out)


def clamp_(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    require_tensor("clamp_", "input", input)
    return selection_ops.clamp(input, min, max, out=InPlace(input))


def clamp_max(input: Tensor, max: Operand, *, out: Any = None) -> Tensor:
    """Lower the elements above `max` to it."""
    require_tensor("clamp_max", "input", input)
    return selection_ops.clamp_max(input, max, out=out)


def clamp_max_(input: Tensor, max: Operand) -> Tensor:
    """Lower the elements above `max` to it."""
    require_tensor("clamp_max_", "input", input)
    return selection_ops.clamp_max(input, max, out=InPlace(input))


def clamp_min(input: Tensor, min: Operand, *, out: Any = None) -> Tensor:
    """Raise the elements below `min` to it."""
    require_tensor("clamp_min", "input", input)
    return selection_ops.clamp_min(input, min, out=out)


def clamp_min_(input: Tensor, min: Operand) -> Tensor:
    """Raise the elements below `min` to it."""
    require_tensor("clamp_min_", "input", input)
    return selection_ops.clamp_min(input, min, out=InPlace(input))


def clip(
    input: Tensor, min: Operand | None = None, max: Operand | None = None, *, out: Any = None
) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    require_tensor("clip", "input", input)
    return selection_ops.clamp(input, min, max, out=out)


def clip_(input: Tensor, min: Operand | None = None, max: Operand | None = None) -> Tensor:
    """Limit the elements to `[min, max]`. Where the bounds cross, `max` wins."""
    require_tensor("clip_", "input", input)
    return selection_ops.clamp(input, min, max, out=InPlace(input))


def clone(input: Tensor, *, memory_format: MemoryFormat | None = None) -> Tensor:
    """The same values in new memory."""
    require_tensor("clone", "input", input)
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
    require_tensor("conj", "input", input)
    return arithmetic_ops.conj(input)


def constant_pad_nd(input: Tensor, pad: Any, value: Number = 0) -> Tensor:
    """Pad with one value, by two amounts for each dimension from the last. Negative ones crop."""
    require_tensor("constant_pad_nd", "input", input)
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
    require_tensor("conv1d", "input", input)
    require_tensor("conv1d", "weight", weight)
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
    require_tensor("conv2d", "input", input)
    require_tensor("conv2d", "weight", weight)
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
    require_tensor("conv3d", "input", input)
    require_tensor("conv3d", "weight", weight)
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
    require_tensor("conv_transpose1d", "input", input)
    require_tensor("conv_transpose1d", "weight", weight)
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
    require_tensor("conv_transpose2d", "input", input)
    require_tensor("conv_transpose2d", "weight", weight)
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
    require_tensor("conv_transpose3d", "input", input)
    require_tensor("conv_transpose3d", "weight", weight)
    return convolution_ops.conv_transpose3d(
        input, weight, bias, stride, padding, output_padding, groups, dilation
    )


def cos(input: Tensor, *, out: Any = None) -> Tensor:
    """The cosine of angles in radians."""
    require_tensor("cos", "input", input)
    return trigonometry_ops.cos(input, out=out)


def cos_(input: Tensor) -> Tensor:
    """The cosine of angles in radians."""
    require_tensor("cos_", "input", input)
    return trigonometry_ops.cos(input, out=InPlace(input))


def cosh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic cosine."""
    require_tensor("cosh", "input", input)
    return trigonometry_ops.cosh(input, out=out)


def cosh_(input: Tensor) -> Tensor:
    """The hyperbolic cosine."""
    require_tensor("cosh_", "input", input)
    return trigonometry_ops.cosh(input, out=InPlace(input))


def detach(input: Tensor) -> Tensor:
    """The same memory, without the history."""
    require_tensor("detach", "input", input)
    return history_ops.detach(input)


def detach_(input: Tensor) -> Tensor:
    """Drop the tensor's history, which makes it a leaf."""
    require_tensor("detach_", "input", input)
    return history_ops.detach_(input)


def diag(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """A copy of a matrix's diagonal, or a square matrix with a vector on that diagonal."""
    require_tensor("diag", "input", input)
    return write_out("diag", triangles_ops.diag(input, diagonal), out)


def diagonal(
    input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1
) -> Tensor:
    """A view of a diagonal of two dimensions, which becomes the last dimension."""
    require_tensor("diagonal", "input", input)
    return views_ops.diagonal(input, offset, dim1, dim2)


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
    require_tensor("dot", "input", input)
    require_tensor("dot", "tensor", tensor)
    return write_out("dot", products_ops.dot(input, tensor), out)


def dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`."""
    require_tensor("dropout", "input", input)
    return dropout_ops.dropout(input, p, train)


def dropout_(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`dropout`, in place."""
    require_tensor("dropout_", "input", input)
    return dropout_ops.dropout_(input, p, train)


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
    require_tensor("empty_like", "input", input)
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
    require_tensor("eq", "input", input)
    return comparison_ops.eq(input, other, out=out)


def equal(input: Tensor, other: Tensor) -> builtins.bool:
    """Whether two tensors have the same shape and equal elements. NaN equals nothing."""
    require_tensor("equal", "input", input)
    require_tensor("equal", "other", other)
    return comparison_ops.equal(input, other)


def erf(input: Tensor, *, out: Any = None) -> Tensor:
    """The error function."""
    require_tensor("erf", "input", input)
    return exponentials_ops.erf(input, out=out)


def erf_(input: Tensor) -> Tensor:
    """The error function."""
    require_tensor("erf_", "input", input)
    return exponentials_ops.erf(input, out=InPlace(input))


def exp(input: Tensor, *, out: Any = None) -> Tensor:
    """e to the power of each element."""
    require_tensor("exp", "input", input)
    return exponentials_ops.exp(input, out=out)


def exp_(input: Tensor) -> Tensor:
    """e to the power of each element."""
    require_tensor("exp_", "input", input)
    return exponentials_ops.exp(input, out=InPlace(input))


def expm1(input: Tensor, *, out: Any = None) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    require_tensor("expm1", "input", input)
    return exponentials_ops.expm1(input, out=out)


def expm1_(input: Tensor) -> Tensor:
    """`exp(input) - 1`, accurate near zero."""
    require_tensor("expm1_", "input", input)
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
    require_tensor("fill_", "input", input)
    return copying_ops.fill_(input, value)


def fix(input: Tensor, *, out: Any = None) -> Tensor:
    """Round toward zero."""
    require_tensor("fix", "input", input)
    return rounding_ops.trunc(input, out=out)


def fix_(input: Tensor) -> Tensor:
    """Round toward zero."""
    require_tensor("fix_", "input", input)
    return rounding_ops.trunc(input, out=InPlace(input))


def flatten(input: Tensor, start_dim: builtins.int = 0, end_dim: builtins.int = -1) -> Tensor:
    """The same elements with a range of dimensions merged into one."""
    require_tensor("flatten", "input", input)
    return reshaping_ops.flatten(input, start_dim, end_dim)


def flip(input: Tensor, dims: Any) -> Tensor:
    """A copy with the order of elements reversed along some dimensions."""
    require_tensor("flip", "input", input)
    return repeating_ops.flip(input, as_ints("flip", dims))


def floor(input: Tensor, *, out: Any = None) -> Tensor:
    """Round down."""
    require_tensor("floor", "input", input)
    return rounding_ops.floor(input, out=out)


def floor_(input: Tensor) -> Tensor:
    """Round down."""
    require_tensor("floor_", "input", input)
    return rounding_ops.floor(input, out=InPlace(input))


def floor_divide(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input // other`."""
    return division_ops.floor_divide(input, other, out=out)


def fmod(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """What a division toward zero leaves over, which has the sign of `input`."""
    require_tensor("fmod", "input", input)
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
    require_tensor("full_like", "input", input)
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
    require_tensor("gather", "input", input)
    require_tensor("gather", "index", index)
    return write_out(
        "gather", gathering_ops.gather(input, dim, index, sparse_grad=sparse_grad), out
    )


def ge(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input >= other`."""
    require_tensor("ge", "input", input)
    return comparison_ops.ge(input, other, out=out)


def get_device(input: Tensor) -> builtins.int:
    """The device's index, or -1 where it has none."""
    require_tensor("get_device", "input", input)
    return inspection_ops.get_device(input)


def greater(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input > other`."""
    require_tensor("greater", "input", input)
    return comparison_ops.gt(input, other, out=out)


def greater_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input >= other`."""
    require_tensor("greater_equal", "input", input)
    return comparison_ops.ge(input, other, out=out)


def gt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input > other`."""
    require_tensor("gt", "input", input)
    return comparison_ops.gt(input, other, out=out)


def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    require_tensor("imag", "input", input)
    return aliasing_ops.imag(input)


def index_put(
    input: Tensor,
    indices: Sequence[Tensor | None],
    values: Tensor,
    accumulate: builtins.bool = False,
) -> Tensor:
    """A copy with `values` written, or added, at `indices`."""
    require_tensor("index_put", "input", input)
    require_tensor("index_put", "values", values)
    return indexing_ops.index_put(input, indices, values, accumulate)


def index_put_(
    input: Tensor,
    indices: Sequence[Tensor | None],
    values: Tensor,
    accumulate: builtins.bool = False,
) -> Tensor:
    """`input[indices] = values`; with `accumulate`, every occurrence of an index adds its value."""
    require_tensor("index_put_", "input", input)
    require_tensor("index_put_", "values", values)
    return indexing_ops.index_put_(input, indices, values, accumulate)


def is_complex(input: Tensor) -> builtins.bool:
    """Whether the dtype is a complex one."""
    require_tensor("is_complex", "input", input)
    return inspection_ops.is_complex(input)


def is_conj(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    require_tensor("is_conj", "input", input)
    return inspection_ops.is_conj(input)


def is_floating_point(input: Tensor) -> builtins.bool:
    """Whether the dtype is a real floating-point one."""
    require_tensor("is_floating_point", "input", input)
    return inspection_ops.is_floating_point(input)


def is_neg(input: Tensor) -> builtins.bool:
    """Always False: conjugation and negation happen at once here, and leave no flag behind."""
    require_tensor("is_neg", "input", input)
    return inspection_ops.is_conj(input)


def is_nonzero(input: Tensor) -> builtins.bool:
    """Whether the only element differs from zero."""
    require_tensor("is_nonzero", "input", input)
    return inspection_ops.is_nonzero(input)


def is_signed(input: Tensor) -> builtins.bool:
    """Whether the dtype has negative values."""
    require_tensor("is_signed", "input", input)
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
    require_tensor("isclose", "input", input)
    require_tensor("isclose", "other", other)
    return comparison_ops.isclose(input, other, rtol, atol, equal_nan)


def isfinite(input: Tensor) -> Tensor:
    """Which elements are neither infinite nor NaN."""
    require_tensor("isfinite", "input", input)
    return comparison_ops.isfinite(input)


def isinf(input: Tensor) -> Tensor:
    """Which elements are infinite, or have a part that is."""
    require_tensor("isinf", "input", input)
    return comparison_ops.isinf(input)


def isnan(input: Tensor) -> Tensor:
    """Which elements are NaN, or have a part that is."""
    require_tensor("isnan", "input", input)
    return comparison_ops.isnan(input)


def le(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input <= other`."""
    require_tensor("le", "input", input)
    return comparison_ops.le(input, other, out=out)


def less(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input < other`."""
    require_tensor("less", "input", input)
    return comparison_ops.lt(input, other, out=out)


def less_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input <= other`."""
    require_tensor("less_equal", "input", input)
    return comparison_ops.le(input, other, out=out)


def log(input: Tensor, *, out: Any = None) -> Tensor:
    """The natural logarithm."""
    require_tensor("log", "input", input)
    return exponentials_ops.log(input, out=out)


def log1p(input: Tensor, *, out: Any = None) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    require_tensor("log1p", "input", input)
    return exponentials_ops.log1p(input, out=out)


def log1p_(input: Tensor) -> Tensor:
    """`log(1 + input)`, accurate near zero."""
    require_tensor("log1p_", "input", input)
    return exponentials_ops.log1p(input, out=InPlace(input))


def log_(input: Tensor) -> Tensor:
    """The natural logarithm."""
    require_tensor("log_", "input", input)
    return exponentials_ops.log(input, out=InPlace(input))


@numpy_keywords
def log_softmax(
    input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Any = None
) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    require_tensor("log_softmax", "input", input)
    return write_out("log_softmax", softmax_ops.log_softmax(input, dim, dtype), out)


def logical_and(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where both are nonzero."""
    require_tensor("logical_and", "input", input)
    require_tensor("logical_and", "other", other)
    return logic_ops.logical_and(input, other, out=out)


def logical_not(input: Tensor, *, out: Any = None) -> Tensor:
    """Which elements are zero."""
    require_tensor("logical_not", "input", input)
    return logic_ops.logical_not(input, out=out)


def logical_or(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where at least one is nonzero."""
    require_tensor("logical_or", "input", input)
    require_tensor("logical_or", "other", other)
    return logic_ops.logical_or(input, other, out=out)


def logical_xor(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """Where exactly one is nonzero."""
    require_tensor("logical_xor", "input", input)
    require_tensor("logical_xor", "other", other)
    return logic_ops.logical_xor(input, other, out=out)


def lt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input < other`."""
    require_tensor("lt", "input", input)
    return comparison_ops.lt(input, other, out=out)


def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
    require_tensor("masked_fill", "input", input)
    require_tensor("masked_fill", "mask", mask)
    return selection_ops.masked_fill(input, mask, value)


def masked_select(input: Tensor, mask: Tensor, *, out: Any = None) -> Tensor:
    """A vector of the elements where the mask is true, after the two are broadcast together."""
    require_tensor("masked_select", "input", input)
    require_tensor("masked_select", "mask", mask)
    return write_out("masked_select", gathering_ops.masked_select(input, mask), out)


def matmul(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The product of vectors, matrices or stacks of matrices, whose leading dimensions broadcast."""
    require_tensor("matmul", "input", input)
    require_tensor("matmul", "other", other)
    return write_out("matmul", products_ops.matmul(input, other), out)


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
    require_tensor("max", "input", input)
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
    require_tensor("max_pool1d", "input", input)
    return max_pooling_ops.max_pool1d(input, kernel_size, stride, padding, dilation, ceil_mode)


def max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims = (),
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The maximum of each window over the last two dimensions."""
    require_tensor("max_pool2d", "input", input)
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
    require_tensor("max_pool3d", "input", input)
    return max_pooling_ops.max_pool3d(input, kernel_size, stride, padding, dilation, ceil_mode)


def maximum(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The larger of each pair, or NaN if either is. A tie shares the gradient evenly."""
    require_tensor("maximum", "input", input)
    require_tensor("maximum", "other", other)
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
    require_tensor("mean", "input", input)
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
    require_tensor("min", "input", input)
    return extrema_ops.smallest(input, dim_or_other, keepdim, dim=dim, other=other, out=out)


def minimum(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The smaller of each pair, or NaN if either is. A tie shares the gradient evenly."""
    require_tensor("minimum", "input", input)
    require_tensor("minimum", "other", other)
    return selection_ops.minimum(input, other, out=out)


def mm(input: Tensor, mat2: Tensor, *, out: Any = None) -> Tensor:
    """The product of two matrices."""
    require_tensor("mm", "input", input)
    require_tensor("mm", "mat2", mat2)
    return write_out("mm", products_ops.mm(input, mat2), out)


def moveaxis(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    require_tensor("moveaxis", "input", input)
    return views_ops.movedim(input, source, destination)


def movedim(input: Tensor, source: shapes.Dims, destination: shapes.Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    require_tensor("movedim", "input", input)
    return views_ops.movedim(input, source, destination)


def mul(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def multiply(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def mv(input: Tensor, vec: Tensor, *, out: Any = None) -> Tensor:
    """The product of a matrix and a vector."""
    require_tensor("mv", "input", input)
    require_tensor("mv", "vec", vec)
    return write_out("mv", products_ops.mv(input, vec), out)


@numpy_keywords
def narrow(
    input: Tensor, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
) -> Tensor:
    """A view of `length` positions along a dimension."""
    require_tensor("narrow", "input", input)
    return views_ops.narrow(input, dim, start, length)


def ne(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input != other`."""
    require_tensor("ne", "input", input)
    return comparison_ops.ne(input, other, out=out)


def neg(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    require_tensor("neg", "input", input)
    return arithmetic_ops.neg(input, out=out)


def neg_(input: Tensor) -> Tensor:
    """`-input`."""
    require_tensor("neg_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def negative(input: Tensor, *, out: Any = None) -> Tensor:
    """`-input`."""
    require_tensor("negative", "input", input)
    return arithmetic_ops.neg(input, out=out)


def negative_(input: Tensor) -> Tensor:
    """`-input`."""
    require_tensor("negative_", "input", input)
    return arithmetic_ops.neg(input, out=InPlace(input))


def nonzero(input: Tensor, *, as_tuple: builtins.bool = False, out: Any = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    require_tensor("nonzero", "input", input)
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
    require_tensor("norm", "input", input)
    return norms_ops.norm(input, p, dim, keepdim, out, dtype)


def not_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input != other`."""
    require_tensor("not_equal", "input", input)
    return comparison_ops.ne(input, other, out=out)


def numel(input: Tensor) -> builtins.int:
    """The number of elements."""
    require_tensor("numel", "input", input)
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
    require_tensor("ones_like", "input", input)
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
    require_tensor("permute", "input", input)
    return views_ops.permute(input, as_ints("permute", dims))


def positive(input: Tensor) -> Tensor:
    """`+input`: the tensor itself."""
    require_tensor("positive", "input", input)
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
    require_tensor("rand_like", "input", input)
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
    require_tensor("randint_like", "input", input)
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
    require_tensor("randn_like", "input", input)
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
    require_tensor("real", "input", input)
    return aliasing_ops.real(input)


def reciprocal(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 / input`."""
    require_tensor("reciprocal", "input", input)
    return arithmetic_ops.reciprocal(input, out=out)


def reciprocal_(input: Tensor) -> Tensor:
    """`1 / input`."""
    require_tensor("reciprocal_", "input", input)
    return arithmetic_ops.reciprocal(input, out=InPlace(input))


def relu(input: Tensor) -> Tensor:
    """Replace negative elements with zero."""
    require_tensor("relu", "input", input)
    return activations_ops.relu(input)


def relu_(input: Tensor) -> Tensor:
    """Replace negative elements with zero."""
    require_tensor("relu_", "input", input)
    return activations_ops.relu(input, out=InPlace(input))


@self_keyword
def remainder(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input % other`, which has the sign of `other`."""
    return division_ops.remainder(input, other, out=out)


def reshape(input: Tensor, shape: Any) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    require_tensor("reshape", "input", input)
    return reshaping_ops.reshape(input, as_ints("reshape", shape))


def resolve_conj(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    require_tensor("resolve_conj", "input", input)
    return copying_ops.resolve_conj(input)


def resolve_neg(input: Tensor) -> Tensor:
    """The tensor itself: conjugation and negation are never left pending here."""
    require_tensor("resolve_neg", "input", input)
    return copying_ops.resolve_conj(input)


def round(input: Tensor, *, decimals: builtins.int = 0, out: Any = None) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
    require_tensor("round", "input", input)
    return rounding_ops.round(input, decimals=decimals, out=out)


def round_(input: Tensor, *, decimals: builtins.int = 0) -> Tensor:
    """Round to the nearest multiple of `10 ** -decimals`. A tie goes to the even one."""
    require_tensor("round_", "input", input)
    return rounding_ops.round(input, decimals=decimals, out=InPlace(input))


def rsqrt(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 / sqrt(input)`."""
    require_tensor("rsqrt", "input", input)
    return powers_ops.rsqrt(input, out=out)


def rsqrt_(input: Tensor) -> Tensor:
    """`1 / sqrt(input)`."""
    require_tensor("rsqrt_", "input", input)
    return powers_ops.rsqrt(input, out=InPlace(input))


@numpy_keywords
def scatter_add(
    input: Tensor, dim: builtins.int, index: Tensor, src: Tensor, *, out: Any = None
) -> Tensor:
    """The input, with elements of `src` added at the positions along `dim` that `index` gives."""
    require_tensor("scatter_add", "input", input)
    require_tensor("scatter_add", "index", index)
    require_tensor("scatter_add", "src", src)
    return write_out("scatter_add", gathering_ops.scatter_add(input, dim, index, src), out)


@numpy_keywords
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """A view of one position along a dimension, without that dimension."""
    require_tensor("select", "input", input)
    return views_ops.select(input, dim, index)


def selu(input: Tensor) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    require_tensor("selu", "input", input)
    return activations_ops.selu(input)


def selu_(input: Tensor) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    require_tensor("selu_", "input", input)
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
    require_tensor("sgn", "input", input)
    return signs_ops.sgn(input, out=out)


def sigmoid(input: Tensor, *, out: Any = None) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    require_tensor("sigmoid", "input", input)
    return exponentials_ops.sigmoid(input, out=out)


def sigmoid_(input: Tensor) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    require_tensor("sigmoid_", "input", input)
    return exponentials_ops.sigmoid(input, out=InPlace(input))


def sign(input: Tensor, *, out: Any = None) -> Tensor:
    """1 for positive elements, -1 for negative ones, and 0 for zero and NaN."""
    require_tensor("sign", "input", input)
    return signs_ops.sign(input, out=out)


def sin(input: Tensor, *, out: Any = None) -> Tensor:
    """The sine of angles in radians."""
    require_tensor("sin", "input", input)
    return trigonometry_ops.sin(input, out=out)


def sin_(input: Tensor) -> Tensor:
    """The sine of angles in radians."""
    require_tensor("sin_", "input", input)
    return trigonometry_ops.sin(input, out=InPlace(input))


def sinh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic sine."""
    require_tensor("sinh", "input", input)
    return trigonometry_ops.sinh(input, out=out)


def sinh_(input: Tensor) -> Tensor:
    """The hyperbolic sine."""
    require_tensor("sinh_", "input", input)
    return trigonometry_ops.sinh(input, out=InPlace(input))


@numpy_keywords
def softmax(
    input: Tensor, dim: builtins.int, dtype: DType | None = None, *, out: Any = None
) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    require_tensor("softmax", "input", input)
    return write_out("softmax", softmax_ops.softmax(input, dim, dtype), out)


@numpy_keywords
def split(
    tensor: Tensor,
    split_size_or_sections: builtins.int | Sequence[builtins.int],
    dim: builtins.int = 0,
) -> tuple[Tensor, ...]:
    """Views of consecutive pieces: of one size, with a shorter last one, or of listed sizes."""
    require_tensor("split", "tensor", tensor)
    return joining_ops.split(tensor, split_size_or_sections, dim)


@numpy_keywords
def split_with_sizes(input: Tensor, split_sizes: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """Views of consecutive pieces with these sizes, which must fill the dimension."""
    require_tensor("split_with_sizes", "input", input)
    return joining_ops.split_with_sizes(input, as_ints("split_with_sizes", split_sizes), dim)


def sqrt(input: Tensor, *, out: Any = None) -> Tensor:
    """The square root."""
    require_tensor("sqrt", "input", input)
    return powers_ops.sqrt(input, out=out)


def sqrt_(input: Tensor) -> Tensor:
    """The square root."""
    require_tensor("sqrt_", "input", input)
    return powers_ops.sqrt(input, out=InPlace(input))


def square(input: Tensor, *, out: Any = None) -> Tensor:
    """`input ** 2`."""
    require_tensor("square", "input", input)
    return powers_ops.square(input, out=out)


def square_(input: Tensor) -> Tensor:
    """`input ** 2`."""
    require_tensor("square_", "input", input)
    return powers_ops.square(input, out=InPlace(input))


@numpy_keywords
def squeeze(input: Tensor, dim: Dims | None = None) -> Tensor:
    """A view without the dimensions of size 1: all of them, or those among `dim`."""
    require_tensor("squeeze", "input", input)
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
    require_tensor("std", "input", input)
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
    require_tensor("sum", "input", input)
    return reductions_ops.sum(input, dim, keepdim, dtype=dtype, out=out)


def swapdims(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    require_tensor("swapdims", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def t(input: Tensor) -> Tensor:
    """The transpose of a matrix; a vector or a 0-d tensor stays as it is."""
    require_tensor("t", "input", input)
    return views_ops.t(input)


def tanh(input: Tensor, *, out: Any = None) -> Tensor:
    """The hyperbolic tangent."""
    require_tensor("tanh", "input", input)
    return trigonometry_ops.tanh(input, out=out)


def tanh_(input: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    require_tensor("tanh_", "input", input)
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
    require_tensor("tile", "input", input)
    return repeating_ops.tile(input, as_ints("tile", dims))


def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    require_tensor("transpose", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def tril(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros above one diagonal. Diagonals above the main one count upwards."""
    require_tensor("tril", "input", input)
    return write_out("tril", triangles_ops.tril(input, diagonal), out)


def triu(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros below one diagonal. Diagonals above the main one count upwards."""
    require_tensor("triu", "input", input)
    return write_out("triu", triangles_ops.triu(input, diagonal), out)


def true_divide(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input / other`, in floating point even for integers."""
    return arithmetic_ops.true_divide(input, other, out=out)


def trunc(input: Tensor, *, out: Any = None) -> Tensor:
    """Round toward zero."""
    require_tensor("trunc", "input", input)
    return rounding_ops.trunc(input, out=out)


def trunc_(input: Tensor) -> Tensor:
    """Round toward zero."""
    require_tensor("trunc_", "input", input)
    return rounding_ops.trunc(input, out=InPlace(input))


@numpy_keywords
def unbind(input: Tensor, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    require_tensor("unbind", "input", input)
    return views_ops.unbind(input, dim)


@numpy_keywords
def unflatten(input: Tensor, dim: builtins.int, sizes: Any) -> Tensor:
    """A view with one dimension split into several."""
    require_tensor("unflatten", "input", input)
    return reshaping_ops.unflatten(input, dim, as_ints("unflatten", sizes))


@numpy_keywords
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """A view with a new dimension of size 1."""
    require_tensor("unsqueeze", "input", input)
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
    require_tensor("var", "input", input)
    return statistics_ops.var(input, dim, unbiased, keepdim, correction=correction, out=out)


def view_as_complex(input: Tensor) -> Tensor:
    """Pairs of reals along the last dimension, as complex numbers."""
    require_tensor("view_as_complex", "input", input)
    return aliasing_ops.view_as_complex(input)


def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor's real and imaginary parts, along a new last dimension."""
    require_tensor("view_as_real", "input", input)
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
    require_tensor("where", "condition", condition)
    return selection_ops.where(condition, input, other, out=out)


def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    require_tensor("zero_", "input", input)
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
    require_tensor("zeros_like", "input", input)
    return creation_ops.zeros_like(
        input,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        memory_format=memory_format,
    )
