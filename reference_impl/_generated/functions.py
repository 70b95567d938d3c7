"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

import numpy as np

from reference_impl import return_types
from reference_impl._core.devices import DeviceLike
from reference_impl._core.dtypes import DType
from reference_impl._core.layouts import Layout, MemoryFormat
from reference_impl._core.random import Generator
from reference_impl._core.shapes import Dims, Size, as_ints
from reference_impl._core.tensor import Number, Operand, Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
    require_tensors,
    self_keyword,
    spread_ints,
)
from reference_impl._executors.writes import InPlace, update, update_view, write_out
from reference_impl._ops import activations as activations_ops
from reference_impl._ops import aliasing as aliasing_ops
from reference_impl._ops import arithmetic as arithmetic_ops
from reference_impl._ops import average_pooling as average_pooling_ops
from reference_impl._ops import batch_norm as batch_norm_ops
from reference_impl._ops import bessel as bessel_ops
from reference_impl._ops import blending as blending_ops
from reference_impl._ops import chains as chains_ops
from reference_impl._ops import channel_norms as channel_norms_ops
from reference_impl._ops import cholesky as cholesky_ops
from reference_impl._ops import comparison as comparison_ops
from reference_impl._ops import complex_numbers as complex_numbers_ops
from reference_impl._ops import conjugation as conjugation_ops
from reference_impl._ops import contractions as contractions_ops
from reference_impl._ops import convolution as convolution_ops
from reference_impl._ops import copying as copying_ops
from reference_impl._ops import covariance as covariance_ops
from reference_impl._ops import creation as creation_ops
from reference_impl._ops import ctc as ctc_ops
from reference_impl._ops import determinants as determinants_ops
from reference_impl._ops import differences as differences_ops
from reference_impl._ops import distinct as distinct_ops
from reference_impl._ops import division as division_ops
from reference_impl._ops import draws as draws_ops
from reference_impl._ops import dropout as dropout_ops
from reference_impl._ops import einsum as einsum_ops
from reference_impl._ops import embedding_bags as embedding_bags_ops
from reference_impl._ops import embeddings as embeddings_ops
from reference_impl._ops import error_functions as error_functions_ops
from reference_impl._ops import exchange as exchange_ops
from reference_impl._ops import exponentials as exponentials_ops
from reference_impl._ops import extrema as extrema_ops
from reference_impl._ops import fake_quantization as fake_quantization_ops
from reference_impl._ops import floats as floats_ops
from reference_impl._ops import gamma_functions as gamma_functions_ops
from reference_impl._ops import gathering as gathering_ops
from reference_impl._ops import grids as grids_ops
from reference_impl._ops import hashing as hashing_ops
from reference_impl._ops import histograms as histograms_ops
from reference_impl._ops import history as history_ops
from reference_impl._ops import indexed_slices as indexed_slices_ops
from reference_impl._ops import indexing as indexing_ops
from reference_impl._ops import inspection as inspection_ops
from reference_impl._ops import joining as joining_ops
from reference_impl._ops import layer_norm as layer_norm_ops
from reference_impl._ops import least_squares as least_squares_ops
from reference_impl._ops import linear_systems as linear_systems_ops
from reference_impl._ops import logarithms as logarithms_ops
from reference_impl._ops import logic as logic_ops
from reference_impl._ops import lu as lu_ops
from reference_impl._ops import margin_losses as margin_losses_ops
from reference_impl._ops import matrices as matrices_ops
from reference_impl._ops import matrix_norms as matrix_norms_ops
from reference_impl._ops import matrix_powers as matrix_powers_ops
from reference_impl._ops import max_pooling as max_pooling_ops
from reference_impl._ops import metrics as metrics_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import padding as padding_ops
from reference_impl._ops import positions as positions_ops
from reference_impl._ops import powers as powers_ops
from reference_impl._ops import printing as printing_ops
from reference_impl._ops import probability_losses as probability_losses_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import qr as qr_ops
from reference_impl._ops import ramps as ramps_ops
from reference_impl._ops import ranks as ranks_ops
from reference_impl._ops import rectifiers as rectifiers_ops
from reference_impl._ops import recurrent as recurrent_ops
from reference_impl._ops import reductions as reductions_ops
from reference_impl._ops import regression_losses as regression_losses_ops
from reference_impl._ops import repeating as repeating_ops
from reference_impl._ops import reshaping as reshaping_ops
from reference_impl._ops import rounding as rounding_ops
from reference_impl._ops import sampling as sampling_ops
from reference_impl._ops import scans as scans_ops
from reference_impl._ops import scattering as scattering_ops
from reference_impl._ops import searching as searching_ops
from reference_impl._ops import segments as segments_ops
from reference_impl._ops import selection as selection_ops
from reference_impl._ops import shuffling as shuffling_ops
from reference_impl._ops import signs as signs_ops
from reference_impl._ops import similarity as similarity_ops
from reference_impl._ops import singular_values as singular_values_ops
from reference_impl._ops import slicing as slicing_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import sorting as sorting_ops
from reference_impl._ops import spectrograms as spectrograms_ops
from reference_impl._ops import splitting as splitting_ops
from reference_impl._ops import stacking as stacking_ops
from reference_impl._ops import statistics as statistics_ops
from reference_impl._ops import storages as storages_ops
from reference_impl._ops import tapers as tapers_ops
from reference_impl._ops import tensor_types as tensor_types_ops
from reference_impl._ops import triangles as triangles_ops
from reference_impl._ops import triangular_systems as triangular_systems_ops
from reference_impl._ops import trigonometry as trigonometry_ops
from reference_impl._ops import uneven_pooling as uneven_pooling_ops
from reference_impl._ops import view_copies as view_copies_ops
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
    "adaptive_max_pool1d",
    "add",
    "addbmm",
    "addcdiv",
    "addcmul",
    "addmm",
    "addmv",
    "addmv_",
    "addr",
    "adjoint",
    "affine_grid_generator",
    "alias_copy",
    "all",
    "allclose",
    "alpha_dropout",
    "alpha_dropout_",
    "amax",
    "amin",
    "aminmax",
    "angle",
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
    "arctan2",
    "arctan_",
    "arctanh",
    "arctanh_",
    "argmax",
    "argmin",
    "argsort",
    "argwhere",
    "as_strided",
    "as_strided_",
    "as_strided_copy",
    "as_strided_scatter",
    "as_tensor",
    "asarray",
    "asin",
    "asin_",
    "asinh",
    "asinh_",
    "atan",
    "atan2",
    "atan_",
    "atanh",
    "atanh_",
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "avg_pool1d",
    "baddbmm",
    "bartlett_window",
    "batch_norm",
    "batch_norm_update_stats",
    "bernoulli",
    "bilinear",
    "binary_cross_entropy_with_logits",
    "bincount",
    "binomial",
    "bitwise_and",
    "bitwise_left_shift",
    "bitwise_not",
    "bitwise_or",
    "bitwise_right_shift",
    "bitwise_xor",
    "blackman_window",
    "block_diag",
    "bmm",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "bucketize",
    "cartesian_prod",
    "cat",
    "cdist",
    "ceil",
    "ceil_",
    "celu",
    "celu_",
    "chain_matmul",
    "channel_shuffle",
    "cholesky",
    "cholesky_inverse",
    "cholesky_solve",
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
    "column_stack",
    "combinations",
    "complex",
    "concat",
    "concatenate",
    "conj",
    "conj_physical",
    "conj_physical_",
    "constant_pad_nd",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_tbc",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "convolution",
    "copysign",
    "corrcoef",
    "cos",
    "cos_",
    "cosh",
    "cosh_",
    "cosine_embedding_loss",
    "cosine_similarity",
    "count_nonzero",
    "cov",
    "cross",
    "ctc_loss",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "cumulative_trapezoid",
    "deg2rad",
    "deg2rad_",
    "det",
    "detach",
    "detach_",
    "detach_copy",
    "diag",
    "diag_embed",
    "diagflat",
    "diagonal",
    "diagonal_copy",
    "diagonal_scatter",
    "diff",
    "digamma",
    "dist",
    "div",
    "divide",
    "dot",
    "dropout",
    "dropout_",
    "dsplit",
    "dstack",
    "einsum",
    "embedding",
    "embedding_bag",
    "embedding_renorm_",
    "empty",
    "empty_like",
    "empty_permuted",
    "empty_strided",
    "eq",
    "equal",
    "erf",
    "erf_",
    "erfc",
    "erfc_",
    "erfinv",
    "exp",
    "exp2",
    "exp2_",
    "exp_",
    "expand_copy",
    "expm1",
    "expm1_",
    "eye",
    "fake_quantize_per_channel_affine",
    "fake_quantize_per_tensor_affine",
    "feature_alpha_dropout",
    "feature_alpha_dropout_",
    "feature_dropout",
    "feature_dropout_",
    "fill",
    "fill_",
    "fix",
    "fix_",
    "flatten",
    "flip",
    "fliplr",
    "flipud",
    "float_power",
    "floor",
    "floor_",
    "floor_divide",
    "fmax",
    "fmin",
    "fmod",
    "frac",
    "frac_",
    "frexp",
    "frobenius_norm",
    "from_dlpack",
    "from_numpy",
    "frombuffer",
    "full",
    "full_like",
    "gather",
    "gcd",
    "gcd_",
    "ge",
    "geqrf",
    "ger",
    "get_device",
    "gradient",
    "greater",
    "greater_equal",
    "grid_sampler",
    "grid_sampler_2d",
    "grid_sampler_3d",
    "group_norm",
    "gru",
    "gru_cell",
    "gt",
    "hamming_window",
    "hann_window",
    "hardshrink",
    "hash_tensor",
    "heaviside",
    "hinge_embedding_loss",
    "histc",
    "histogram",
    "histogramdd",
    "hsplit",
    "hstack",
    "hypot",
    "i0",
    "i0_",
    "igamma",
    "igammac",
    "imag",
    "index_add",
    "index_copy",
    "index_fill",
    "index_put",
    "index_put_",
    "index_reduce",
    "index_select",
    "inner",
    "instance_norm",
    "inverse",
    "is_complex",
    "is_conj",
    "is_floating_point",
    "is_inference",
    "is_neg",
    "is_nonzero",
    "is_same_size",
    "is_signed",
    "is_storage",
    "is_tensor",
    "isclose",
    "isfinite",
    "isin",
    "isinf",
    "isnan",
    "isneginf",
    "isposinf",
    "isreal",
    "istft",
    "kaiser_window",
    "kl_div",
    "kron",
    "kthvalue",
    "layer_norm",
    "lcm",
    "lcm_",
    "ldexp",
    "ldexp_",
    "le",
    "lerp",
    "less",
    "less_equal",
    "lgamma",
    "linspace",
    "log",
    "log1p",
    "log1p_",
    "log2",
    "log2_",
    "log10",
    "log10_",
    "log_",
    "log_softmax",
    "logaddexp",
    "logaddexp2",
    "logcumsumexp",
    "logdet",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "logit",
    "logit_",
    "logspace",
    "logsumexp",
    "lstm",
    "lstm_cell",
    "lt",
    "lu",
    "lu_solve",
    "lu_unpack",
    "margin_ranking_loss",
    "masked_fill",
    "masked_scatter",
    "masked_select",
    "matmul",
    "matrix_exp",
    "matrix_power",
    "max",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool3d",
    "maximum",
    "mean",
    "median",
    "meshgrid",
    "min",
    "minimum",
    "mm",
    "mode",
    "moveaxis",
    "movedim",
    "msort",
    "mul",
    "multinomial",
    "multiply",
    "mv",
    "mvlgamma",
    "nan_to_num",
    "nan_to_num_",
    "nanmean",
    "nanmedian",
    "nanquantile",
    "nansum",
    "narrow",
    "narrow_copy",
    "native_batch_norm",
    "native_channel_shuffle",
    "native_dropout",
    "native_group_norm",
    "native_layer_norm",
    "ne",
    "neg",
    "neg_",
    "negative",
    "negative_",
    "nextafter",
    "nonzero",
    "nonzero_static",
    "norm",
    "norm_except_dim",
    "normal",
    "not_equal",
    "nuclear_norm",
    "numel",
    "ones",
    "ones_like",
    "orgqr",
    "ormqr",
    "outer",
    "pairwise_distance",
    "pca_lowrank",
    "pdist",
    "permute",
    "permute_copy",
    "pinverse",
    "pixel_shuffle",
    "pixel_unshuffle",
    "poisson",
    "poisson_nll_loss",
    "polar",
    "polygamma",
    "positive",
    "pow",
    "prelu",
    "prod",
    "put",
    "qr",
    "quantile",
    "rad2deg",
    "rad2deg_",
    "rand",
    "rand_like",
    "randint",
    "randint_like",
    "randn",
    "randn_like",
    "randperm",
    "range",
    "ravel",
    "real",
    "reciprocal",
    "reciprocal_",
    "relu",
    "relu_",
    "remainder",
    "renorm",
    "repeat_interleave",
    "reshape",
    "resize_as_",
    "resolve_conj",
    "resolve_neg",
    "rms_norm",
    "rnn_relu",
    "rnn_relu_cell",
    "rnn_tanh",
    "rnn_tanh_cell",
    "roll",
    "rot90",
    "round",
    "round_",
    "row_stack",
    "rrelu",
    "rrelu_",
    "rsqrt",
    "rsqrt_",
    "rsub",
    "scalar_tensor",
    "scatter",
    "scatter_add",
    "scatter_reduce",
    "searchsorted",
    "segment_reduce",
    "select",
    "select_copy",
    "select_scatter",
    "selu",
    "selu_",
    "set_printoptions",
    "sgn",
    "sigmoid",
    "sigmoid_",
    "sign",
    "signbit",
    "sin",
    "sin_",
    "sinc",
    "sinc_",
    "sinh",
    "sinh_",
    "slice_copy",
    "slice_scatter",
    "slogdet",
    "softmax",
    "sort",
    "split",
    "split_copy",
    "split_with_sizes",
    "split_with_sizes_copy",
    "sqrt",
    "sqrt_",
    "square",
    "square_",
    "squeeze",
    "squeeze_copy",
    "stack",
    "std",
    "std_mean",
    "stft",
    "sub",
    "subtract",
    "sum",
    "svd",
    "svd_lowrank",
    "swapaxes",
    "swapdims",
    "t",
    "t_copy",
    "take",
    "take_along_dim",
    "tan",
    "tan_",
    "tanh",
    "tanh_",
    "tensor",
    "tensor_split",
    "tensordot",
    "threshold",
    "threshold_",
    "tile",
    "topk",
    "trace",
    "transpose",
    "transpose_copy",
    "trapezoid",
    "trapz",
    "triangular_solve",
    "tril",
    "tril_indices",
    "triplet_margin_loss",
    "triu",
    "triu_indices",
    "true_divide",
    "trunc",
    "trunc_",
    "typename",
    "unbind",
    "unbind_copy",
    "unflatten",
    "unfold_copy",
    "unique",
    "unique_consecutive",
    "unravel_index",
    "unsafe_chunk",
    "unsafe_split",
    "unsafe_split_with_sizes",
    "unsqueeze",
    "unsqueeze_copy",
    "vander",
    "var",
    "var_mean",
    "vdot",
    "view_as_complex",
    "view_as_complex_copy",
    "view_as_real",
    "view_as_real_copy",
    "view_copy",
    "vsplit",
    "vstack",
    "where",
    "xlogy",
    "xlogy_",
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


def adaptive_max_pool1d(input: Tensor, output_size: Dims) -> Any:
    """The maxima of `output_size` nearly equal bins along the last dimension, and their positions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool1d", "input", input)
    return uneven_pooling_ops.adaptive_max_pool1d_pair(input, output_size)


def add(input: Operand, other: Operand, *, alpha: Number = 1, out: Any = None) -> Tensor:
    """`input + alpha * other`."""
    return arithmetic_ops.add(input, other, alpha=alpha, out=out)


def addbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Any = None,
) -> Tensor:
    """`beta * input + alpha * (batch1 @ batch2).sum(0)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addbmm", "input", input)
    if not isinstance(batch1, Tensor):
        raise not_a_tensor("addbmm", "batch1", batch1)
    if not isinstance(batch2, Tensor):
        raise not_a_tensor("addbmm", "batch2", batch2)
    result = products_ops.addbmm(input, batch1, batch2, beta=beta, alpha=alpha)
    return result if out is None else write_out("addbmm", result, out)


@self_keyword
def addcdiv(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *old_order: Tensor,
    value: Number = 1,
    out: Any = None,
) -> Tensor:
    """`input + value * tensor1 / tensor2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addcdiv", "input", input)
    if not isinstance(tensor2, Tensor):
        raise not_a_tensor("addcdiv", "tensor2", tensor2)
    return blending_ops.addcdiv(input, tensor1, tensor2, *old_order, value=value, out=out)


@self_keyword
def addcmul(
    input: Tensor,
    tensor1: Operand,
    tensor2: Tensor,
    *old_order: Tensor,
    value: Number = 1,
    out: Any = None,
) -> Tensor:
    """`input + value * tensor1 * tensor2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addcmul", "input", input)
    if not isinstance(tensor2, Tensor):
        raise not_a_tensor("addcmul", "tensor2", tensor2)
    return blending_ops.addcmul(input, tensor1, tensor2, *old_order, value=value, out=out)


def addmm(
    input: Tensor,
    mat1: Tensor,
    mat2: Tensor,
    out_dtype: DType | None = None,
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
    result = products_ops.addmm(input, mat1, mat2, out_dtype, beta=beta, alpha=alpha)
    return result if out is None else write_out("addmm", result, out)


def addmv(
    input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1, out: Any = None
) -> Tensor:
    """`beta * input + alpha * (mat @ vec)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addmv", "input", input)
    if not isinstance(mat, Tensor):
        raise not_a_tensor("addmv", "mat", mat)
    if not isinstance(vec, Tensor):
        raise not_a_tensor("addmv", "vec", vec)
    result = products_ops.addmv(input, mat, vec, beta=beta, alpha=alpha)
    return result if out is None else write_out("addmv", result, out)


def addmv_(
    input: Tensor, mat: Tensor, vec: Tensor, *, beta: Number = 1, alpha: Number = 1
) -> Tensor:
    """`beta * input + alpha * (mat @ vec)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addmv_", "input", input)
    if not isinstance(mat, Tensor):
        raise not_a_tensor("addmv_", "mat", mat)
    if not isinstance(vec, Tensor):
        raise not_a_tensor("addmv_", "vec", vec)
    return update(products_ops.addmv, input, mat, vec, beta=beta, alpha=alpha)


def addr(
    input: Tensor,
    vec1: Tensor,
    vec2: Tensor,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Any = None,
) -> Tensor:
    """`beta * input + alpha * outer(vec1, vec2)`. Unlike its kin, it promotes dtypes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("addr", "input", input)
    if not isinstance(vec1, Tensor):
        raise not_a_tensor("addr", "vec1", vec1)
    if not isinstance(vec2, Tensor):
        raise not_a_tensor("addr", "vec2", vec2)
    return products_ops.addr_function(input, vec1, vec2, beta=beta, alpha=alpha, out=out)


def adjoint(input: Tensor) -> Tensor:
    """The conjugate transpose of each matrix."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adjoint", "input", input)
    return matrices_ops.adjoint(input)


def affine_grid_generator(theta: Tensor, size: Any, align_corners: builtins.bool) -> Tensor:
    """For a result of this shape, the grid of its elements' centres under each affine map."""
    if not isinstance(theta, Tensor):
        raise not_a_tensor("affine_grid_generator", "theta", theta)
    return grids_ops.affine_grid_generator(
        theta, as_ints("affine_grid_generator", size), align_corners
    )


def alias_copy(input: Tensor, *, out: Any = None) -> Tensor:
    """A contiguous copy."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("alias_copy", "input", input)
    result = view_copies_ops.alias_copy(input)
    return result if out is None else write_out("alias_copy", result, out)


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


def alpha_dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """Dropout that keeps the mean and the variance of a network with SELU activations."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("alpha_dropout", "input", input)
    return dropout_ops.alpha_dropout(input, p, train)


def alpha_dropout_(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`alpha_dropout`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("alpha_dropout_", "input", input)
    return dropout_ops.alpha_dropout_(input, p, train)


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
def aminmax(
    input: Tensor,
    *,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    out: Any = None,
) -> Any:
    """The smallest and the largest value, in all or along one dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("aminmax", "input", input)
    result = extrema_ops.aminmax(input, dim=dim, keepdim=keepdim)
    return result if out is None else write_out("aminmax", result, out)


def angle(input: Tensor, *, out: Any = None) -> Tensor:
    """The angle from the positive real axis, in radians. That of a real -0 is zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("angle", "input", input)
    return complex_numbers_ops.angle(input, out=out)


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


def arctan2(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The angle of the point `(other, input)`, in radians from -pi to pi."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("arctan2", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("arctan2", "other", other)
    return trigonometry_ops.atan2(input, other, out=out)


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


@numpy_keywords
def argsort(
    input: Tensor,
    dim: builtins.int = -1,
    descending: builtins.bool = False,
    *,
    stable: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The positions that put the values in order along a dimension. It is always stable."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("argsort", "input", input)
    result = sorting_ops.argsort(input, dim, descending, stable=stable)
    return result if out is None else write_out("argsort", result, out)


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


def as_strided_(
    input: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
) -> Tensor:
    """A view of the input's storage with any shape, strides and offset."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("as_strided_", "input", input)
    return update_view(
        aliasing_ops.as_strided,
        input,
        as_ints("as_strided_", size),
        as_ints("as_strided_", stride),
        storage_offset,
    )


def as_strided_copy(
    input: Tensor,
    size: Any,
    stride: Any,
    storage_offset: builtins.int | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """A contiguous copy of what `as_strided` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("as_strided_copy", "input", input)
    result = view_copies_ops.as_strided_copy(
        input, as_ints("as_strided_copy", size), as_ints("as_strided_copy", stride), storage_offset
    )
    return result if out is None else write_out("as_strided_copy", result, out)


def as_strided_scatter(
    input: Tensor, src: Tensor, size: Any, stride: Any, storage_offset: builtins.int | None = None
) -> Tensor:
    """A copy with `src` in place of what `as_strided` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("as_strided_scatter", "input", input)
    if not isinstance(src, Tensor):
        raise not_a_tensor("as_strided_scatter", "src", src)
    return view_copies_ops.as_strided_scatter(
        input,
        src,
        as_ints("as_strided_scatter", size),
        as_ints("as_strided_scatter", stride),
        storage_offset,
    )


def as_tensor(data: Any, dtype: DType | None = None, device: DeviceLike | None = None) -> Tensor:
    """The data as a tensor, which shares its memory and history wherever it can."""
    return exchange_ops.as_tensor(data, dtype, device)


def asarray(
    obj: Any,
    *,
    dtype: DType | None = None,
    device: DeviceLike | None = None,
    copy: builtins.bool | None = None,
    requires_grad: builtins.bool | None = None,
) -> Tensor:
    """The data as a tensor. It shares memory where it can, or must if `copy` is False."""
    return exchange_ops.asarray(
        obj, dtype=dtype, device=device, copy=copy, requires_grad=requires_grad
    )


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


def atan2(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The angle of the point `(other, input)`, in radians from -pi to pi."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("atan2", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("atan2", "other", other)
    return trigonometry_ops.atan2(input, other, out=out)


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


def atleast_1d(*tensors: Any) -> Any:
    """The tensor, or a tuple of several, with a 0-d one as a vector."""
    return stacking_ops.atleast_1d(*tensors)


def atleast_2d(*tensors: Any) -> Any:
    """The tensor, or a tuple of several, with a vector as a matrix of one row."""
    return stacking_ops.atleast_2d(*tensors)


def atleast_3d(*tensors: Any) -> Any:
    """What `atleast_2d` gives, with a third dimension of size 1 for each matrix."""
    return stacking_ops.atleast_3d(*tensors)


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


def baddbmm(
    input: Tensor,
    batch1: Tensor,
    batch2: Tensor,
    out_dtype: DType | None = None,
    *,
    beta: Number = 1,
    alpha: Number = 1,
    out: Any = None,
) -> Tensor:
    """`beta * input + alpha * (batch1 @ batch2)`, for two stacks of matrices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("baddbmm", "input", input)
    if not isinstance(batch1, Tensor):
        raise not_a_tensor("baddbmm", "batch1", batch1)
    if not isinstance(batch2, Tensor):
        raise not_a_tensor("baddbmm", "batch2", batch2)
    result = products_ops.baddbmm(input, batch1, batch2, out_dtype, beta=beta, alpha=alpha)
    return result if out is None else write_out("baddbmm", result, out)


def bartlett_window(
    window_length: builtins.int,
    periodic: builtins.bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A triangle from 0 to 1 and back."""
    return tapers_ops.bartlett_window(
        window_length,
        periodic,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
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


def batch_norm_update_stats(
    input: Tensor, running_mean: Tensor | None, running_var: Tensor | None, momentum: builtins.float
) -> tuple[Tensor, Tensor]:
    """Each channel's mean and biased variance. It moves the running statistics as training does."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("batch_norm_update_stats", "input", input)
    return batch_norm_ops.batch_norm_update_stats(input, running_mean, running_var, momentum)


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


def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input1 @ weight[k] @ input2 + bias[k]` for each output feature `k`."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("bilinear", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("bilinear", "input2", input2)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("bilinear", "weight", weight)
    return contractions_ops.bilinear(input1, input2, weight, bias)


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: builtins.int = 0,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(input)`, with its first term times `pos_weight`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("binary_cross_entropy_with_logits", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("binary_cross_entropy_with_logits", "target", target)
    return probability_losses_ops.numbered_binary_cross_entropy_with_logits(
        input, target, weight, pos_weight, reduction
    )


def bincount(input: Tensor, weights: Tensor | None = None, minlength: builtins.int = 0) -> Tensor:
    """How often each of 0, 1, 2, ... occurs in a vector, or the sum of its weights."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bincount", "input", input)
    return histograms_ops.bincount(input, weights, minlength)


def binomial(count: Tensor, prob: Tensor, generator: Generator | None = None) -> Tensor:
    """How many of `count` trials succeed, each with the probability `prob`."""
    if not isinstance(count, Tensor):
        raise not_a_tensor("binomial", "count", count)
    if not isinstance(prob, Tensor):
        raise not_a_tensor("binomial", "prob", prob)
    return draws_ops.binomial(count, prob, generator)


@self_keyword
def bitwise_and(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input & other`, for integers and booleans."""
    return logic_ops.bitwise_and(input, other, out=out)


@self_keyword
def bitwise_left_shift(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input << other`. A distance that is negative or too long leaves zero."""
    return logic_ops.bitwise_left_shift(input, other, out=out)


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
def bitwise_right_shift(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input >> other`. A distance that is negative or too long leaves only the sign."""
    return logic_ops.bitwise_right_shift(input, other, out=out)


@self_keyword
def bitwise_xor(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input ^ other`, for integers and booleans."""
    return logic_ops.bitwise_xor(input, other, out=out)


def blackman_window(
    window_length: builtins.int,
    periodic: builtins.bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A raised cosine with a second harmonic, which lowers its side lobes."""
    return tapers_ops.blackman_window(
        window_length,
        periodic,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def block_diag(*tensors: Tensor) -> Tensor:
    """A matrix with these matrices, rows or numbers corner to corner, and zeros elsewhere."""
    return stacking_ops.block_diag(*tensors)


def bmm(input: Tensor, mat2: Tensor, out_dtype: DType | None = None, *, out: Any = None) -> Tensor:
    """The products of two equally long stacks of matrices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("bmm", "input", input)
    if not isinstance(mat2, Tensor):
        raise not_a_tensor("bmm", "mat2", mat2)
    result = products_ops.bmm(input, mat2, out_dtype)
    return result if out is None else write_out("bmm", result, out)


def broadcast_shapes(*shapes: Dims) -> Size:
    """The shape that tensors of these shapes broadcast to."""
    return views_ops.broadcast_shapes(*shapes)


def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    """The tensors, expanded to their common shape."""
    return views_ops.broadcast_tensors(*tensors)


def broadcast_to(input: Tensor, size: Any) -> Tensor:
    """A view that repeats the input to fill a shape."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("broadcast_to", "input", input)
    return views_ops.broadcast_to(input, as_ints("broadcast_to", size))


@self_keyword
def bucketize(
    input: Operand,
    boundaries: Tensor,
    *,
    out_int32: builtins.bool = False,
    right: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """The bucket of each value, which is its `searchsorted` position in a vector of boundaries."""
    if not isinstance(boundaries, Tensor):
        raise not_a_tensor("bucketize", "boundaries", boundaries)
    result = searching_ops.bucketize(input, boundaries, out_int32=out_int32, right=right)
    return result if out is None else write_out("bucketize", result, out)


def cartesian_prod(*tensors: Tensor) -> Tensor:
    """A row for each way to choose one element of every vector. A single vector stays as it is."""
    return stacking_ops.cartesian_prod(*tensors)


@numpy_keywords
def cat(tensors: Sequence[Tensor], dim: builtins.int = 0, *, out: Any = None) -> Tensor:
    """The tensors one after another along a dimension that they have."""
    require_tensors("cat", "tensors", tensors)
    return joining_ops.cat(tensors, dim, out=out)


def cdist(
    x1: Tensor,
    x2: Tensor,
    p: builtins.float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
) -> Tensor:
    """The p-norm distance from each row of `x1` to each row of `x2`, for batches of matrices."""
    if not isinstance(x1, Tensor):
        raise not_a_tensor("cdist", "x1", x1)
    if not isinstance(x2, Tensor):
        raise not_a_tensor("cdist", "x2", x2)
    return metrics_ops.cdist(x1, x2, p, compute_mode)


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


def celu(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """`input` above zero, and `alpha * expm1(input / alpha)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("celu", "input", input)
    return activations_ops.celu(input, alpha)


def celu_(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """`input` above zero, and `alpha * expm1(input / alpha)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("celu_", "input", input)
    return activations_ops.celu(input, alpha, out=InPlace(input))


def chain_matmul(*matrices: Tensor, out: Any = None) -> Tensor:
    """The product of one or more matrices."""
    result = chains_ops.chain_matmul(*matrices)
    return result if out is None else write_out("chain_matmul", result, out)


def channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Cut the channels into equal groups, and take one from each in turn."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("channel_shuffle", "input", input)
    return shuffling_ops.channel_shuffle(input, groups)


def cholesky(input: Tensor, upper: builtins.bool = False, *, out: Any = None) -> Tensor:
    """The lower triangular L of `input = L @ L.mH`, or with `upper`, its adjoint."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cholesky", "input", input)
    return cholesky_ops.cholesky(input, upper, out=out)


def cholesky_inverse(input: Tensor, upper: builtins.bool = False, *, out: Any = None) -> Tensor:
    """The inverse of the matrix whose Cholesky factor is given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cholesky_inverse", "input", input)
    return cholesky_ops.cholesky_inverse(input, upper, out=out)


def cholesky_solve(
    input: Tensor, input2: Tensor, upper: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The X of `A @ X = input`, where `input2` is A's Cholesky factor."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cholesky_solve", "input", input)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("cholesky_solve", "input2", input2)
    return cholesky_ops.cholesky_solve(input, input2, upper, out=out)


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


def column_stack(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """The tensors side by side, with each vector as a column."""
    require_tensors("column_stack", "tensors", tensors)
    return stacking_ops.column_stack(tensors, out=out)


def combinations(
    input: Tensor, r: builtins.int = 2, with_replacement: builtins.bool = False
) -> Tensor:
    """A row for each way to choose `r` of a vector's elements, in their order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("combinations", "input", input)
    return stacking_ops.combinations(input, r, with_replacement)


def complex(real: Tensor, imag: Tensor, *, out: Any = None) -> Tensor:
    """The complex numbers with these real and imaginary parts."""
    if not isinstance(real, Tensor):
        raise not_a_tensor("complex", "real", real)
    if not isinstance(imag, Tensor):
        raise not_a_tensor("complex", "imag", imag)
    return complex_numbers_ops.cartesian(real, imag, out=out)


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
    """A view of the complex conjugate, which for a real tensor is the tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conj", "input", input)
    return conjugation_ops.conj(input)


def conj_physical(input: Tensor, *, out: Any = None) -> Tensor:
    """The complex conjugate in new memory, or a real tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conj_physical", "input", input)
    return complex_numbers_ops.conj_physical(input, out=out)


def conj_physical_(input: Tensor) -> Tensor:
    """The complex conjugate in new memory, or a real tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conj_physical_", "input", input)
    return complex_numbers_ops.conj_physical(input, out=InPlace(input))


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


def conv_tbc(input: Tensor, weight: Tensor, bias: Tensor, pad: builtins.int = 0) -> Tensor:
    """`conv1d` of (time, batch, channels), with a weight of shape (taps, inputs, outputs)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("conv_tbc", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("conv_tbc", "weight", weight)
    if not isinstance(bias, Tensor):
        raise not_a_tensor("conv_tbc", "bias", bias)
    return convolution_ops.conv_tbc(input, weight, bias, pad)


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


def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    transposed: builtins.bool,
    output_padding: Any,
    groups: builtins.int,
) -> Tensor:
    """Any of the convolutions or transposed convolutions, of a batch."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("convolution", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("convolution", "weight", weight)
    return convolution_ops.any_convolution(
        input,
        weight,
        bias,
        as_ints("convolution", stride),
        as_ints("convolution", padding),
        as_ints("convolution", dilation),
        transposed,
        as_ints("convolution", output_padding),
        groups,
    )


def copysign(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """The magnitudes of `input` with the signs of `other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("copysign", "input", input)
    return signs_ops.copysign(input, other, out=out)


def corrcoef(input: Tensor) -> Tensor:
    """Pearson's correlation of every two rows: their `cov` over both standard deviations."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("corrcoef", "input", input)
    return covariance_ops.corrcoef(input)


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


def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: builtins.float = 0.0,
    reduction: builtins.int = 0,
) -> Tensor:
    """`1 - cosine` where the target is 1, and `max(0, cosine - margin)` where it is -1."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "input2", input2)
    if not isinstance(target, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "target", target)
    return margin_losses_ops.numbered_cosine_embedding_loss(
        input1, input2, target, margin, reduction
    )


@numpy_keywords
def cosine_similarity(
    x1: Tensor, x2: Tensor, dim: builtins.int = 1, eps: builtins.float = 1e-08
) -> Tensor:
    """The cosine of the angle between vectors along `dim`, whose lengths count as at least `eps`."""
    if not isinstance(x1, Tensor):
        raise not_a_tensor("cosine_similarity", "x1", x1)
    if not isinstance(x2, Tensor):
        raise not_a_tensor("cosine_similarity", "x2", x2)
    return similarity_ops.cosine_similarity(x1, x2, dim, eps)


@numpy_keywords
def count_nonzero(input: Tensor, dim: Dims | None = None) -> Tensor:
    """How many elements are not zero, in all or along some dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("count_nonzero", "input", input)
    return reductions_ops.count_nonzero(input, dim)


def cov(
    input: Tensor,
    *,
    correction: builtins.int = 1,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
) -> Tensor:
    """The covariance of every two rows. Columns count `fweights` times, and matter by `aweights`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cov", "input", input)
    return covariance_ops.cov(input, correction=correction, fweights=fweights, aweights=aweights)


@numpy_keywords
def cross(
    input: Tensor, other: Tensor, dim: builtins.int | None = None, *, out: Any = None
) -> Tensor:
    """The cross products along `dim`, which by default is the first one of size 3."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cross", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("cross", "other", other)
    result = contractions_ops.cross(input, other, dim)
    return result if out is None else write_out("cross", result, out)


def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[builtins.int],
    target_lengths: Tensor | Sequence[builtins.int],
    blank: builtins.int = 0,
    reduction: builtins.int = 0,
    zero_infinity: builtins.bool = False,
) -> Tensor:
    """The negated log-probability of label sequences, over all their alignments with the steps."""
    if not isinstance(log_probs, Tensor):
        raise not_a_tensor("ctc_loss", "log_probs", log_probs)
    if not isinstance(targets, Tensor):
        raise not_a_tensor("ctc_loss", "targets", targets)
    return ctc_ops.numbered_ctc_loss(
        log_probs, targets, input_lengths, target_lengths, blank, reduction, zero_infinity
    )


@numpy_keywords
def cummax(input: Tensor, dim: builtins.int, *, out: Any = None) -> Any:
    """The largest value so far, and where it last occurred. NaN beats every number."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cummax", "input", input)
    result = scans_ops.cummax(input, dim)
    return result if out is None else write_out("cummax", result, out)


@numpy_keywords
def cummin(input: Tensor, dim: builtins.int, *, out: Any = None) -> Any:
    """The smallest value so far, and where it last occurred. NaN beats every number."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cummin", "input", input)
    result = scans_ops.cummin(input, dim)
    return result if out is None else write_out("cummin", result, out)


@numpy_keywords
def cumprod(
    input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Any = None
) -> Tensor:
    """The running products along a dimension. Integers multiply as int64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cumprod", "input", input)
    return scans_ops.cumprod(input, dim, dtype=dtype, out=out)


@numpy_keywords
def cumsum(
    input: Tensor, dim: builtins.int, *, dtype: DType | None = None, out: Any = None
) -> Tensor:
    """The running sums along a dimension. Integers add up as int64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cumsum", "input", input)
    return scans_ops.cumsum(input, dim, dtype=dtype, out=out)


@numpy_keywords
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Number = 1, dim: builtins.int = -1
) -> Tensor:
    """The `trapezoid` area up to each sample but the first."""
    if not isinstance(y, Tensor):
        raise not_a_tensor("cumulative_trapezoid", "y", y)
    return differences_ops.cumulative_trapezoid(y, x, dx=dx, dim=dim)


def deg2rad(input: Tensor, *, out: Any = None) -> Tensor:
    """Angles in degrees, as radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("deg2rad", "input", input)
    return trigonometry_ops.deg2rad(input, out=out)


def deg2rad_(input: Tensor) -> Tensor:
    """Angles in degrees, as radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("deg2rad_", "input", input)
    return trigonometry_ops.deg2rad(input, out=InPlace(input))


def det(input: Tensor) -> Tensor:
    """The determinant of each matrix."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("det", "input", input)
    return determinants_ops.det(input)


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


def detach_copy(input: Tensor, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `detach` gives."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("detach_copy", "input", input)
    result = view_copies_ops.detach_copy(input)
    return result if out is None else write_out("detach_copy", result, out)


def diag(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """A copy of a matrix's diagonal, or a square matrix with a vector on that diagonal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diag", "input", input)
    result = triangles_ops.diag(input, diagonal)
    return result if out is None else write_out("diag", result, out)


def diag_embed(
    input: Tensor, offset: builtins.int = 0, dim1: builtins.int = -2, dim2: builtins.int = -1
) -> Tensor:
    """Square matrices in two new dimensions, with the input's last dimension on a diagonal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diag_embed", "input", input)
    return triangles_ops.diag_embed(input, offset, dim1, dim2)


def diagflat(input: Tensor, offset: builtins.int = 0) -> Tensor:
    """A square matrix with all of the input's elements on one diagonal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diagflat", "input", input)
    return triangles_ops.diagflat(input, offset)


def diagonal(
    input: Tensor, offset: builtins.int = 0, dim1: builtins.int = 0, dim2: builtins.int = 1
) -> Tensor:
    """A view of a diagonal of two dimensions, which becomes the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diagonal", "input", input)
    return slicing_ops.diagonal(input, offset, dim1, dim2)


def diagonal_copy(
    input: Tensor,
    offset: builtins.int = 0,
    dim1: builtins.int = 0,
    dim2: builtins.int = 1,
    *,
    out: Any = None,
) -> Tensor:
    """A contiguous copy of what `diagonal` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diagonal_copy", "input", input)
    result = view_copies_ops.diagonal_copy(input, offset, dim1, dim2)
    return result if out is None else write_out("diagonal_copy", result, out)


def diagonal_scatter(
    input: Tensor,
    src: Tensor,
    offset: builtins.int = 0,
    dim1: builtins.int = 0,
    dim2: builtins.int = 1,
) -> Tensor:
    """A copy with `src` in place of what `diagonal` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diagonal_scatter", "input", input)
    if not isinstance(src, Tensor):
        raise not_a_tensor("diagonal_scatter", "src", src)
    return view_copies_ops.diagonal_scatter(input, src, offset, dim1, dim2)


@numpy_keywords
def diff(
    input: Tensor,
    n: builtins.int = 1,
    dim: builtins.int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Each element less the one before it, `n` times over. For bools, whether the two differ."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("diff", "input", input)
    return differences_ops.diff(input, n, dim, prepend, append, out=out)


def digamma(input: Tensor, *, out: Any = None) -> Tensor:
    """The derivative of `lgamma`: infinite at zero, and NaN at the negative integers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("digamma", "input", input)
    return gamma_functions_ops.digamma(input, out=out)


def dist(input: Tensor, other: Tensor, p: Number = 2) -> Tensor:
    """The p-norm of the difference."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dist", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("dist", "other", other)
    return metrics_ops.dist(input, other, p)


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


def dsplit(
    input: Tensor,
    sections: Any = None,
    *more: builtins.int,
    indices: Sequence[builtins.int] | None = None,
) -> tuple[Tensor, ...]:
    """`tensor_split` along the third dimension. Sections must come out equal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dsplit", "input", input)
    return splitting_ops.dsplit(input, sections, *more, indices=indices)


def dstack(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """What `atleast_3d` gives, joined along the third dimension."""
    require_tensors("dstack", "tensors", tensors)
    return stacking_ops.dstack(tensors, out=out)


def einsum(*args: Any) -> Tensor:
    """The operands' product, summed over the subscripts that the result lacks."""
    return einsum_ops.einsum(*args)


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


def embedding_bag(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: builtins.bool = False,
    mode: builtins.int = 0,
    sparse: builtins.bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: builtins.bool = False,
    padding_idx: builtins.int | None = None,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The sum (mode 0), mean (1) or maximum (2) of each bag of rows, but for `padding_idx`."""
    if not isinstance(weight, Tensor):
        raise not_a_tensor("embedding_bag", "weight", weight)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("embedding_bag", "indices", indices)
    if not isinstance(offsets, Tensor):
        raise not_a_tensor("embedding_bag", "offsets", offsets)
    return embedding_bags_ops.embedding_bag(
        weight,
        indices,
        offsets,
        scale_grad_by_freq,
        mode,
        sparse,
        per_sample_weights,
        include_last_offset,
        padding_idx,
    )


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


def empty_permuted(
    size: Any,
    physical_layout: Any,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A tensor with arbitrary contents, whose dimensions lie in memory in the given order."""
    return creation_ops.empty_permuted(
        as_ints("empty_permuted", size),
        as_ints("empty_permuted", physical_layout),
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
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
    return error_functions_ops.erf(input, out=out)


def erf_(input: Tensor) -> Tensor:
    """The error function."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erf_", "input", input)
    return error_functions_ops.erf(input, out=InPlace(input))


def erfc(input: Tensor, *, out: Any = None) -> Tensor:
    """`1 - erf(input)`, accurate for large elements too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfc", "input", input)
    return error_functions_ops.erfc(input, out=out)


def erfc_(input: Tensor) -> Tensor:
    """`1 - erf(input)`, accurate for large elements too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfc_", "input", input)
    return error_functions_ops.erfc(input, out=InPlace(input))


def erfinv(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse of `erf`: infinite at 1 and -1, and NaN beyond."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("erfinv", "input", input)
    return error_functions_ops.erfinv(input, out=out)


def exp(input: Tensor, *, out: Any = None) -> Tensor:
    """e to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp", "input", input)
    return exponentials_ops.exp(input, out=out)


def exp2(input: Tensor, *, out: Any = None) -> Tensor:
    """2 to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp2", "input", input)
    return exponentials_ops.exp2(input, out=out)


def exp2_(input: Tensor) -> Tensor:
    """2 to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp2_", "input", input)
    return exponentials_ops.exp2(input, out=InPlace(input))


def exp_(input: Tensor) -> Tensor:
    """e to the power of each element."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("exp_", "input", input)
    return exponentials_ops.exp(input, out=InPlace(input))


def expand_copy(
    input: Tensor, size: Any, *, implicit: builtins.bool = False, out: Any = None
) -> Tensor:
    """A contiguous copy of what `expand` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("expand_copy", "input", input)
    result = view_copies_ops.expand_copy(input, as_ints("expand_copy", size), implicit=implicit)
    return result if out is None else write_out("expand_copy", result, out)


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


def fake_quantize_per_channel_affine(
    input: Tensor,
    scale: Tensor,
    zero_point: Tensor,
    axis: builtins.int,
    quant_min: builtins.int,
    quant_max: builtins.int,
) -> Tensor:
    """`fake_quantize_per_tensor_affine`, with a scale and a zero point for each index of `axis`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fake_quantize_per_channel_affine", "input", input)
    if not isinstance(scale, Tensor):
        raise not_a_tensor("fake_quantize_per_channel_affine", "scale", scale)
    if not isinstance(zero_point, Tensor):
        raise not_a_tensor("fake_quantize_per_channel_affine", "zero_point", zero_point)
    return fake_quantization_ops.fake_quantize_per_channel_affine(
        input, scale, zero_point, axis, quant_min, quant_max
    )


def fake_quantize_per_tensor_affine(
    input: Tensor,
    scale: builtins.float | Tensor,
    zero_point: builtins.int | Tensor,
    quant_min: builtins.int,
    quant_max: builtins.int,
) -> Tensor:
    """Round to `(level - zero_point) * scale`, for whole levels from `quant_min` to `quant_max`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fake_quantize_per_tensor_affine", "input", input)
    return fake_quantization_ops.fake_quantize_per_tensor_affine(
        input, scale, zero_point, quant_min, quant_max
    )


def feature_alpha_dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`alpha_dropout` of whole channels, which are the second dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("feature_alpha_dropout", "input", input)
    return dropout_ops.feature_alpha_dropout(input, p, train)


def feature_alpha_dropout_(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`feature_alpha_dropout`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("feature_alpha_dropout_", "input", input)
    return dropout_ops.feature_alpha_dropout_(input, p, train)


def feature_dropout(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """Dropout of whole channels, which are the second dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("feature_dropout", "input", input)
    return dropout_ops.feature_dropout(input, p, train)


def feature_dropout_(input: Tensor, p: builtins.float, train: builtins.bool) -> Tensor:
    """`feature_dropout`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("feature_dropout_", "input", input)
    return dropout_ops.feature_dropout_(input, p, train)


def fill(input: Tensor, value: Operand) -> Tensor:
    """A tensor like the input, of one number or a 0-d tensor's value. The input's gradient is 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fill", "input", input)
    return view_copies_ops.fill(input, value)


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


def fliplr(input: Tensor) -> Tensor:
    """A copy with the columns in reverse order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fliplr", "input", input)
    return repeating_ops.fliplr(input)


def flipud(input: Tensor) -> Tensor:
    """A copy with the rows in reverse order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("flipud", "input", input)
    return repeating_ops.flipud(input)


@self_keyword
def float_power(input: Operand, exponent: Operand, *, out: Any = None) -> Tensor:
    """`input ** exponent` in float64, or in complex128 if either is complex."""
    return powers_ops.float_power(input, exponent, out=out)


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


def fmax(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The larger of each pair, passing over NaN. In a tie, `input` gets the gradient."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fmax", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("fmax", "other", other)
    return selection_ops.fmax(input, other, out=out)


def fmin(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The smaller of each pair, passing over NaN. In a tie, `input` gets the gradient."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fmin", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("fmin", "other", other)
    return selection_ops.fmin(input, other, out=out)


def fmod(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """What a division toward zero leaves over, which has the sign of `input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fmod", "input", input)
    return division_ops.fmod(input, other, out=out)


def frac(input: Tensor, *, out: Any = None) -> Tensor:
    """The part after the decimal point, with the element's sign."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("frac", "input", input)
    return rounding_ops.frac(input, out=out)


def frac_(input: Tensor) -> Tensor:
    """The part after the decimal point, with the element's sign."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("frac_", "input", input)
    return rounding_ops.frac(input, out=InPlace(input))


def frexp(input: Tensor, *, out: Any = None) -> tuple[Tensor, Tensor]:
    """Mantissas of a size in `[0.5, 1)`, and the int32 exponents that `ldexp` restores them with."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("frexp", "input", input)
    result = floats_ops.frexp(input)
    return result if out is None else write_out("frexp", result, out)


@numpy_keywords
def frobenius_norm(
    input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The 2-norm of the elements along one or two dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("frobenius_norm", "input", input)
    result = matrix_norms_ops.frobenius_norm(input, dim, keepdim)
    return result if out is None else write_out("frobenius_norm", result, out)


def from_dlpack(
    ext_tensor: Any, *, device: DeviceLike | None = None, copy: builtins.bool | None = None
) -> Tensor:
    """A tensor that shares the memory of any object with a `__dlpack__` method."""
    return exchange_ops.from_dlpack(ext_tensor, device=device, copy=copy)


def from_numpy(ndarray: np.ndarray[Any, Any], /) -> Tensor:
    """A tensor that shares a NumPy array's memory."""
    return exchange_ops.from_numpy(ndarray)


def frombuffer(
    buffer: Any,
    *,
    dtype: DType,
    count: builtins.int = -1,
    offset: builtins.int = 0,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A vector on the memory of a Python buffer, from a byte offset. Read-only memory is copied."""
    return exchange_ops.frombuffer(
        buffer, dtype=dtype, count=count, offset=offset, requires_grad=requires_grad
    )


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


def gcd(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The greatest common divisor of each pair of integers. That of two zeros is zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gcd", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("gcd", "other", other)
    return division_ops.gcd(input, other, out=out)


def gcd_(input: Tensor, other: Tensor) -> Tensor:
    """The greatest common divisor of each pair of integers. That of two zeros is zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gcd_", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("gcd_", "other", other)
    return division_ops.gcd(input, other, out=InPlace(input))


def ge(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input >= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ge", "input", input)
    return comparison_ops.ge(input, other, out=out)


def geqrf(input: Tensor, *, out: Any = None) -> return_types.geqrf:
    """R with the reflectors below its diagonal, and their scales, as `orgqr` takes them."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("geqrf", "input", input)
    return qr_ops.geqrf(input, out=out)


def ger(input: Tensor, vec2: Tensor, *, out: Any = None) -> Tensor:
    """The matrix of all products of two vectors' elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ger", "input", input)
    if not isinstance(vec2, Tensor):
        raise not_a_tensor("ger", "vec2", vec2)
    return contractions_ops.outer(input, vec2, out=out)


def get_device(input: Tensor) -> builtins.int:
    """The device's index, or -1 where it has none."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("get_device", "input", input)
    return inspection_ops.get_device(input)


@numpy_keywords
def gradient(
    input: Tensor, *, spacing: Any = None, dim: Dims | None = None, edge_order: builtins.int = 1
) -> tuple[Tensor, ...]:
    """Estimates of a sampled function's slope along each dimension, from central differences."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gradient", "input", input)
    return differences_ops.gradient(input, spacing=spacing, dim=dim, edge_order=edge_order)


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


def grid_sampler(
    input: Tensor,
    grid: Tensor,
    interpolation_mode: builtins.int,
    padding_mode: builtins.int,
    align_corners: builtins.bool,
) -> Tensor:
    """`grid_sample`, with numbers for its modes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("grid_sampler", "input", input)
    if not isinstance(grid, Tensor):
        raise not_a_tensor("grid_sampler", "grid", grid)
    return grids_ops.grid_sampler(input, grid, interpolation_mode, padding_mode, align_corners)


def grid_sampler_2d(
    input: Tensor,
    grid: Tensor,
    interpolation_mode: builtins.int,
    padding_mode: builtins.int,
    align_corners: builtins.bool,
) -> Tensor:
    """`grid_sampler` for images."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("grid_sampler_2d", "input", input)
    if not isinstance(grid, Tensor):
        raise not_a_tensor("grid_sampler_2d", "grid", grid)
    return grids_ops.grid_sampler_2d(input, grid, interpolation_mode, padding_mode, align_corners)


def grid_sampler_3d(
    input: Tensor,
    grid: Tensor,
    interpolation_mode: builtins.int,
    padding_mode: builtins.int,
    align_corners: builtins.bool,
) -> Tensor:
    """`grid_sampler` for volumes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("grid_sampler_3d", "input", input)
    if not isinstance(grid, Tensor):
        raise not_a_tensor("grid_sampler_3d", "grid", grid)
    return grids_ops.grid_sampler_3d(input, grid, interpolation_mode, padding_mode, align_corners)


def group_norm(
    input: Tensor,
    num_groups: builtins.int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: builtins.float = 1e-05,
    cudnn_enabled: builtins.bool = True,
) -> Tensor:
    """Standardize each group of a sample's channels, then scale and shift each channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("group_norm", "input", input)
    return channel_norms_ops.group_norm(input, num_groups, weight, bias, eps, cudnn_enabled)


def gru(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `gru_cell` over time: the outputs, and the last state."""
    return recurrent_ops.gru(*args, **kwargs)


def gru_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """One step of a gated recurrent unit. The weights' rows are: reset, update, new."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gru_cell", "input", input)
    if not isinstance(hx, Tensor):
        raise not_a_tensor("gru_cell", "hx", hx)
    if not isinstance(w_ih, Tensor):
        raise not_a_tensor("gru_cell", "w_ih", w_ih)
    if not isinstance(w_hh, Tensor):
        raise not_a_tensor("gru_cell", "w_hh", w_hh)
    return recurrent_ops.gru_cell(input, hx, w_ih, w_hh, b_ih, b_hh)


def gt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input > other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gt", "input", input)
    return comparison_ops.gt(input, other, out=out)


def hamming_window(
    window_length: builtins.int,
    periodic: builtins.bool = True,
    alpha: builtins.float = 0.54,
    beta: builtins.float = 0.46,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """`alpha` less `beta` times one period of a cosine."""
    return tapers_ops.hamming_window(
        window_length,
        periodic,
        alpha,
        beta,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def hann_window(
    window_length: builtins.int,
    periodic: builtins.bool = True,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """One period of a cosine, raised to run from 0 to 1 and back."""
    return tapers_ops.hann_window(
        window_length,
        periodic,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def hardshrink(input: Tensor, lambd: Number = 0.5, *, out: Any = None) -> Tensor:
    """Replace the elements within `lambd` of zero with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardshrink", "input", input)
    return rectifiers_ops.hardshrink(input, lambd, out=out)


@numpy_keywords
def hash_tensor(
    input: Tensor,
    dim: Dims = (),
    *,
    keepdim: builtins.bool = False,
    mode: builtins.int = 0,
    out: Any = None,
) -> Tensor:
    """The exclusive or of the elements' bits, each taken as float64 or int64. It is uint64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hash_tensor", "input", input)
    result = hashing_ops.hash_tensor(input, dim, keepdim=keepdim, mode=mode)
    return result if out is None else write_out("hash_tensor", result, out)


def heaviside(input: Tensor, values: Tensor, *, out: Any = None) -> Tensor:
    """1 for positive elements, `values` for zeros, and 0 for negative ones and NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("heaviside", "input", input)
    if not isinstance(values, Tensor):
        raise not_a_tensor("heaviside", "values", values)
    return signs_ops.heaviside(input, values, out=out)


def hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: builtins.float = 1.0, reduction: builtins.int = 0
) -> Tensor:
    """A distance where the target is 1, and its shortfall from `margin` where the target is -1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hinge_embedding_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("hinge_embedding_loss", "target", target)
    return margin_losses_ops.numbered_hinge_embedding_loss(input, target, margin, reduction)


def histc(
    input: Tensor,
    bins: builtins.int = 100,
    min: builtins.float = 0,
    max: builtins.float = 0,
    *,
    out: Any = None,
) -> Tensor:
    """Counts in bins of equal width from `min` to `max`, or if those are equal, over the input."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("histc", "input", input)
    result = histograms_ops.histc(input, bins, min, max)
    return result if out is None else write_out("histc", result, out)


def histogram(
    input: Tensor,
    bins: Tensor | builtins.int = 100,
    *,
    range: Sequence[builtins.float] | None = None,
    weight: Tensor | None = None,
    density: builtins.bool = False,
    out: Any = None,
) -> Any:
    """The counts or weights in bins, given by their edges or their number, and those edges."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("histogram", "input", input)
    result = histograms_ops.histogram(input, bins, range=range, weight=weight, density=density)
    return result if out is None else write_out("histogram", result, out)


def histogramdd(
    input: Tensor,
    bins: builtins.int | Sequence[builtins.int] | Sequence[Tensor],
    range: Sequence[builtins.float] | None = None,
    weight: Tensor | None = None,
    density: builtins.bool = False,
) -> Any:
    """A `histogram` on a grid, of points whose coordinates lie along the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("histogramdd", "input", input)
    return histograms_ops.histogramdd(input, bins, range, weight, density)


def hsplit(
    input: Tensor,
    sections: Any = None,
    *more: builtins.int,
    indices: Sequence[builtins.int] | None = None,
) -> tuple[Tensor, ...]:
    """`tensor_split` between columns, or along a vector. Sections must come out equal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hsplit", "input", input)
    return splitting_ops.hsplit(input, sections, *more, indices=indices)


def hstack(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """Vectors end to end, or larger tensors side by side."""
    require_tensors("hstack", "tensors", tensors)
    return stacking_ops.hstack(tensors, out=out)


def hypot(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`sqrt(input ** 2 + other ** 2)`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hypot", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("hypot", "other", other)
    return trigonometry_ops.hypot(input, other, out=out)


def i0(input: Tensor, *, out: Any = None) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i0", "input", input)
    return bessel_ops.i0(input, out=out)


def i0_(input: Tensor) -> Tensor:
    """The modified Bessel function of the first kind, of order 0."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("i0_", "input", input)
    return bessel_ops.i0(input, out=InPlace(input))


def igamma(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The probability that a gamma variable of shape `input` is at most `other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("igamma", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("igamma", "other", other)
    return gamma_functions_ops.igamma(input, other, out=out)


def igammac(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`1 - igamma(input, other)`, accurate in the upper tail too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("igammac", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("igammac", "other", other)
    return gamma_functions_ops.igammac(input, other, out=out)


def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("imag", "input", input)
    return aliasing_ops.imag(input)


@numpy_keywords
def index_add(
    input: Tensor,
    dim: builtins.int,
    index: Tensor,
    source: Tensor,
    *,
    alpha: Number = 1,
    out: Any = None,
) -> Tensor:
    """The input, with `alpha` times the source's slices added to those at the index's positions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_add", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("index_add", "index", index)
    if not isinstance(source, Tensor):
        raise not_a_tensor("index_add", "source", source)
    return indexed_slices_ops.index_add(input, dim, index, source, alpha=alpha, out=out)


@numpy_keywords
def index_copy(
    input: Tensor, dim: builtins.int, index: Tensor, source: Tensor, *, out: Any = None
) -> Tensor:
    """The input, with the source's slices in place of those at the index's positions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_copy", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("index_copy", "index", index)
    if not isinstance(source, Tensor):
        raise not_a_tensor("index_copy", "source", source)
    return indexed_slices_ops.index_copy(input, dim, index, source, out=out)


@numpy_keywords
def index_fill(input: Tensor, dim: builtins.int, index: Tensor, value: Operand) -> Tensor:
    """A copy with one value in the slices at the index's positions, which may be negative."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_fill", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("index_fill", "index", index)
    return indexed_slices_ops.index_fill(input, dim, index, value)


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


@numpy_keywords
def index_reduce(
    input: Tensor,
    dim: builtins.int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: builtins.bool = True,
    out: Any = None,
) -> Tensor:
    """Like `index_add`, for "prod", "mean", "amax" or "amin". See `scatter_reduce`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_reduce", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("index_reduce", "index", index)
    if not isinstance(source, Tensor):
        raise not_a_tensor("index_reduce", "source", source)
    result = indexed_slices_ops.index_reduce(
        input, dim, index, source, reduce, include_self=include_self
    )
    return result if out is None else write_out("index_reduce", result, out)


@numpy_keywords
def index_select(input: Tensor, dim: builtins.int, index: Tensor, *, out: Any = None) -> Tensor:
    """The slices at the index's positions along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("index_select", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("index_select", "index", index)
    result = indexed_slices_ops.index_select(input, dim, index)
    return result if out is None else write_out("index_select", result, out)


def inner(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The dot product of each vector along the last dimension with each of the other's."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("inner", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("inner", "other", other)
    return contractions_ops.inner(input, other, out=out)


def instance_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: builtins.bool,
    momentum: builtins.float,
    eps: builtins.float,
    cudnn_enabled: builtins.bool,
) -> Tensor:
    """`batch_norm` of each sample by itself. The running statistics move by the samples' mean."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("instance_norm", "input", input)
    return channel_norms_ops.instance_norm(
        input,
        weight,
        bias,
        running_mean,
        running_var,
        use_input_stats,
        momentum,
        eps,
        cudnn_enabled,
    )


def inverse(input: Tensor, *, out: Any = None) -> Tensor:
    """The inverse of each matrix."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("inverse", "input", input)
    result = linear_systems_ops.inverse(input)
    return result if out is None else write_out("inverse", result, out)


def is_complex(input: Tensor) -> builtins.bool:
    """Whether the dtype is a complex one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_complex", "input", input)
    return inspection_ops.is_complex(input)


def is_conj(input: Tensor) -> builtins.bool:
    """Whether the tensor shows the conjugates of what its storage holds."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_conj", "input", input)
    return conjugation_ops.is_conj(input)


def is_floating_point(input: Tensor) -> builtins.bool:
    """Whether the dtype is a real floating-point one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_floating_point", "input", input)
    return inspection_ops.is_floating_point(input)


def is_inference(input: Tensor) -> builtins.bool:
    """False: what `inference_mode` makes here is an ordinary tensor, with no limits on its use."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_inference", "input", input)
    return history_ops.is_inference(input)


def is_neg(input: Tensor) -> builtins.bool:
    """Whether the tensor shows the negatives of what its storage holds."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_neg", "input", input)
    return conjugation_ops.is_neg(input)


def is_nonzero(input: Tensor) -> builtins.bool:
    """Whether the only element differs from zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_nonzero", "input", input)
    return inspection_ops.is_nonzero(input)


def is_same_size(input: Tensor, other: Tensor) -> builtins.bool:
    """Whether two tensors have one shape."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_same_size", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("is_same_size", "other", other)
    return inspection_ops.is_same_size(input, other)


def is_signed(input: Tensor) -> builtins.bool:
    """Whether the dtype has negative values."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("is_signed", "input", input)
    return inspection_ops.is_signed(input)


def is_storage(obj: Any, /) -> builtins.bool:
    """Whether the object is a storage."""
    return storages_ops.is_storage(obj)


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


def isin(
    elements: Operand | None = None,
    test_elements: Operand | None = None,
    *,
    element: Operand | None = None,
    test_element: Operand | None = None,
    assume_unique: builtins.bool = False,
    invert: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """Whether each element equals one of the test elements. One of the two may be a number."""
    result = searching_ops.isin(
        elements,
        test_elements,
        element=element,
        test_element=test_element,
        assume_unique=assume_unique,
        invert=invert,
    )
    return result if out is None else write_out("isin", result, out)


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


def isneginf(input: Tensor, *, out: Any = None) -> Tensor:
    """Which elements are minus infinity."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isneginf", "input", input)
    return comparison_ops.isneginf(input, out=out)


def isposinf(input: Tensor, *, out: Any = None) -> Tensor:
    """Which elements are plus infinity."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isposinf", "input", input)
    return comparison_ops.isposinf(input, out=out)


def isreal(input: Tensor) -> Tensor:
    """Which elements have no imaginary part."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("isreal", "input", input)
    return comparison_ops.isreal(input)


def istft(
    input: Tensor,
    n_fft: builtins.int,
    hop_length: builtins.int | None = None,
    win_length: builtins.int | None = None,
    window: Tensor | None = None,
    center: builtins.bool = True,
    normalized: builtins.bool = False,
    onesided: builtins.bool | None = None,
    length: builtins.int | None = None,
    return_complex: builtins.bool = False,
) -> Tensor:
    """The signal whose `stft` comes closest to these spectra, cut or filled up to `length`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("istft", "input", input)
    return spectrograms_ops.istft(
        input,
        n_fft,
        hop_length,
        win_length,
        window,
        center,
        normalized,
        onesided,
        length,
        return_complex,
    )


def kaiser_window(
    window_length: builtins.int,
    periodic: builtins.bool = True,
    beta: builtins.float = 12.0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """The Bessel function `i0` of a semicircle of height `beta`, scaled to peak at 1."""
    return tapers_ops.kaiser_window(
        window_length,
        periodic,
        beta,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def kl_div(
    input: Tensor, target: Tensor, reduction: builtins.int = 0, *, log_target: builtins.bool = False
) -> Tensor:
    """`target * (log(target) - input)`, for an input of logarithms of probabilities."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("kl_div", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("kl_div", "target", target)
    return probability_losses_ops.numbered_kl_div(input, target, reduction, log_target=log_target)


def kron(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """A copy of `other` for each element of `input`, scaled by it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("kron", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("kron", "other", other)
    return contractions_ops.kron(input, other, out=out)


@numpy_keywords
def kthvalue(
    input: Tensor,
    k: builtins.int,
    dim: builtins.int = -1,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Any:
    """The k-th smallest value along a dimension, counting from 1, and its position."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("kthvalue", "input", input)
    result = ranks_ops.kthvalue(input, k, dim, keepdim)
    return result if out is None else write_out("kthvalue", result, out)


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


def lcm(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The least common multiple of each pair of integers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lcm", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("lcm", "other", other)
    return division_ops.lcm(input, other, out=out)


def lcm_(input: Tensor, other: Tensor) -> Tensor:
    """The least common multiple of each pair of integers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lcm_", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("lcm_", "other", other)
    return division_ops.lcm(input, other, out=InPlace(input))


def ldexp(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`input * 2 ** other`. For floats and integer exponents, the power alone cannot overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ldexp", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("ldexp", "other", other)
    return floats_ops.ldexp(input, other, out=out)


def ldexp_(input: Tensor, other: Tensor) -> Tensor:
    """`input * 2 ** other`. For floats and integer exponents, the power alone cannot overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ldexp_", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("ldexp_", "other", other)
    return floats_ops.ldexp(input, other, out=InPlace(input))


def le(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input <= other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("le", "input", input)
    return comparison_ops.le(input, other, out=out)


def lerp(input: Tensor, end: Tensor, weight: Operand, *, out: Any = None) -> Tensor:
    """`input + weight * (end - input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lerp", "input", input)
    if not isinstance(end, Tensor):
        raise not_a_tensor("lerp", "end", end)
    return blending_ops.lerp(input, end, weight, out=out)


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


def lgamma(input: Tensor, *, out: Any = None) -> Tensor:
    """The logarithm of the gamma function's absolute value."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lgamma", "input", input)
    return gamma_functions_ops.lgamma(input, out=out)


def linspace(
    start: Operand,
    end: Operand,
    steps: builtins.int | None = None,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """`steps` evenly spaced values from `start` to `end`."""
    return ramps_ops.linspace(
        start,
        end,
        steps,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def log(input: Tensor, *, out: Any = None) -> Tensor:
    """The natural logarithm."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log", "input", input)
    return exponentials_ops.log(input, out=out)


def log10(input: Tensor, *, out: Any = None) -> Tensor:
    """The logarithm to base 10."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log10", "input", input)
    return exponentials_ops.log10(input, out=out)


def log10_(input: Tensor) -> Tensor:
    """The logarithm to base 10."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log10_", "input", input)
    return exponentials_ops.log10(input, out=InPlace(input))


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


def log2(input: Tensor, *, out: Any = None) -> Tensor:
    """The logarithm to base 2."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log2", "input", input)
    return exponentials_ops.log2(input, out=out)


def log2_(input: Tensor) -> Tensor:
    """The logarithm to base 2."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log2_", "input", input)
    return exponentials_ops.log2(input, out=InPlace(input))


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


def logaddexp(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`log(exp(input) + exp(other))`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logaddexp", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("logaddexp", "other", other)
    return logarithms_ops.logaddexp(input, other, out=out)


def logaddexp2(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """`log2(2 ** input + 2 ** other)`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logaddexp2", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("logaddexp2", "other", other)
    return logarithms_ops.logaddexp2(input, other, out=out)


@numpy_keywords
def logcumsumexp(input: Tensor, dim: builtins.int, *, out: Any = None) -> Tensor:
    """The logarithm of the running sum of the exponentials, none of which overflows on the way."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logcumsumexp", "input", input)
    result = scans_ops.logcumsumexp(input, dim)
    return result if out is None else write_out("logcumsumexp", result, out)


def logdet(input: Tensor) -> Tensor:
    """The logarithm of each determinant, which is NaN for a negative real one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logdet", "input", input)
    return determinants_ops.logdet(input)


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


def logit(input: Tensor, eps: builtins.float | None = None, *, out: Any = None) -> Tensor:
    """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logit", "input", input)
    return logarithms_ops.logit(input, eps, out=out)


def logit_(input: Tensor, eps: builtins.float | None = None) -> Tensor:
    """`log(p / (1 - p))`, where `p` is the input, limited to `[eps, 1 - eps]` if that is given."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logit_", "input", input)
    return logarithms_ops.logit(input, eps, out=InPlace(input))


def logspace(
    start: Operand,
    end: Operand,
    steps: builtins.int | None = None,
    base: builtins.float = 10.0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """`base` to the power of each value that `linspace` gives."""
    return ramps_ops.logspace(
        start,
        end,
        steps,
        base,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


@numpy_keywords
def logsumexp(
    input: Tensor, dim: Dims, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The logarithm of the sum of the exponentials, none of which overflows on the way."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logsumexp", "input", input)
    return softmax_ops.logsumexp(input, dim, keepdim, out=out)


def lstm(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `lstm_cell` over time: the outputs, then the last outputs and memories."""
    return recurrent_ops.lstm(*args, **kwargs)


def lstm_cell(
    input: Tensor,
    hx: Sequence[Tensor],
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> tuple[Tensor, ...]:
    """An LSTM's next output and memory. The weights' rows are: input, forget, new, output."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lstm_cell", "input", input)
    require_tensors("lstm_cell", "hx", hx)
    if not isinstance(w_ih, Tensor):
        raise not_a_tensor("lstm_cell", "w_ih", w_ih)
    if not isinstance(w_hh, Tensor):
        raise not_a_tensor("lstm_cell", "w_hh", w_hh)
    return recurrent_ops.lstm_cell(input, hx, w_ih, w_hh, b_ih, b_hh)


def lt(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input < other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lt", "input", input)
    return comparison_ops.lt(input, other, out=out)


def lu(
    A: Tensor, pivot: builtins.bool = True, get_infos: builtins.bool = False, out: Any = None
) -> tuple[Tensor, ...]:
    """The packed LU factors and the pivots, and with `get_infos` the status."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("lu", "A", A)
    return lu_ops.lu(A, pivot, get_infos, out)


def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor, *, out: Any = None) -> Tensor:
    """The X of `A @ X = input`, from A's packed factors."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lu_solve", "input", input)
    if not isinstance(LU_data, Tensor):
        raise not_a_tensor("lu_solve", "LU_data", LU_data)
    if not isinstance(LU_pivots, Tensor):
        raise not_a_tensor("lu_solve", "LU_pivots", LU_pivots)
    result = lu_ops.lu_solve(input, LU_data, LU_pivots)
    return result if out is None else write_out("lu_solve", result, out)


def lu_unpack(
    LU_data: Tensor,
    LU_pivots: Tensor,
    unpack_data: builtins.bool = True,
    unpack_pivots: builtins.bool = True,
    *,
    out: Any = None,
) -> return_types.lu_unpack:
    """P, L and U from their packed form. Those that are not asked for are empty."""
    if not isinstance(LU_data, Tensor):
        raise not_a_tensor("lu_unpack", "LU_data", LU_data)
    if not isinstance(LU_pivots, Tensor):
        raise not_a_tensor("lu_unpack", "LU_pivots", LU_pivots)
    result = lu_ops.lu_unpack(LU_data, LU_pivots, unpack_data, unpack_pivots)
    return result if out is None else write_out("lu_unpack", result, out)


def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: builtins.float = 0.0,
    reduction: builtins.int = 0,
) -> Tensor:
    """`max(0, margin - target * (input1 - input2))`, for targets of 1 and -1."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("margin_ranking_loss", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("margin_ranking_loss", "input2", input2)
    if not isinstance(target, Tensor):
        raise not_a_tensor("margin_ranking_loss", "target", target)
    return margin_losses_ops.numbered_margin_ranking_loss(input1, input2, target, margin, reduction)


def masked_fill(input: Tensor, mask: Tensor, value: Operand) -> Tensor:
    """The tensor with `value`, a number or a 0-d tensor, wherever the mask is true."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("masked_fill", "input", input)
    if not isinstance(mask, Tensor):
        raise not_a_tensor("masked_fill", "mask", mask)
    return selection_ops.masked_fill(input, mask, value)


def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """The input, with the source's first elements, in order, wherever the mask is true."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("masked_scatter", "input", input)
    if not isinstance(mask, Tensor):
        raise not_a_tensor("masked_scatter", "mask", mask)
    if not isinstance(source, Tensor):
        raise not_a_tensor("masked_scatter", "source", source)
    return gathering_ops.masked_scatter(input, mask, source)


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


def matrix_exp(input: Tensor) -> Tensor:
    """The exponential of each matrix: a series for a fraction of it, squared again and again."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_exp", "input", input)
    return matrix_powers_ops.matrix_exp(input)


def matrix_power(input: Tensor, n: builtins.int, *, out: Any = None) -> Tensor:
    """The product of `n` copies of each matrix, or of `-n` copies of its inverse."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("matrix_power", "input", input)
    return matrix_powers_ops.matrix_power(input, n, out=out)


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
def median(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Any:
    """The middle value, or the lower of two; along `dim`, with its position. NaN spreads."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("median", "input", input)
    return ranks_ops.median(input, dim, keepdim, out=out)


def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[Tensor, ...]:
    """Views in which each vector varies along its own dimension; "xy" exchanges the first two."""
    return stacking_ops.meshgrid(*tensors, indexing=indexing)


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


def mm(input: Tensor, mat2: Tensor, out_dtype: DType | None = None, *, out: Any = None) -> Tensor:
    """The product of two matrices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mm", "input", input)
    if not isinstance(mat2, Tensor):
        raise not_a_tensor("mm", "mat2", mat2)
    result = products_ops.mm(input, mat2, out_dtype)
    return result if out is None else write_out("mm", result, out)


@numpy_keywords
def mode(
    input: Tensor, dim: builtins.int = -1, keepdim: builtins.bool = False, *, out: Any = None
) -> Any:
    """The smallest of the most frequent values along a dimension, and a position of it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mode", "input", input)
    result = ranks_ops.mode(input, dim, keepdim)
    return result if out is None else write_out("mode", result, out)


def moveaxis(input: Tensor, source: Dims, destination: Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("moveaxis", "input", input)
    return views_ops.movedim(input, source, destination)


def movedim(input: Tensor, source: Dims, destination: Dims) -> Tensor:
    """A view with some dimensions moved to new positions, and the rest in their old order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("movedim", "input", input)
    return views_ops.movedim(input, source, destination)


def msort(input: Tensor, *, out: Any = None) -> Tensor:
    """The values in ascending order along the first dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("msort", "input", input)
    result = sorting_ops.msort(input)
    return result if out is None else write_out("msort", result, out)


def mul(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * other`."""
    return arithmetic_ops.mul(input, other, out=out)


def multinomial(
    input: Tensor,
    num_samples: builtins.int,
    replacement: builtins.bool = False,
    *,
    generator: Generator | None = None,
    out: Any = None,
) -> Tensor:
    """Positions in a vector, or in each row of a matrix, drawn in proportion to its weights."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("multinomial", "input", input)
    result = draws_ops.multinomial(input, num_samples, replacement, generator=generator)
    return result if out is None else write_out("multinomial", result, out)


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


def mvlgamma(input: Tensor, p: builtins.int, *, out: Any = None) -> Tensor:
    """The logarithm of the gamma function of `p` dimensions, for elements above `(p - 1) / 2`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mvlgamma", "input", input)
    return gamma_functions_ops.mvlgamma(input, p, out=out)


def nan_to_num(
    input: Tensor,
    nan: builtins.float | None = None,
    posinf: builtins.float | None = None,
    neginf: builtins.float | None = None,
    *,
    out: Any = None,
) -> Tensor:
    """Replace NaN and the infinities: by default with zero and the dtype's extremes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nan_to_num", "input", input)
    return floats_ops.nan_to_num(input, nan, posinf, neginf, out=out)


def nan_to_num_(
    input: Tensor,
    nan: builtins.float | None = None,
    posinf: builtins.float | None = None,
    neginf: builtins.float | None = None,
) -> Tensor:
    """Replace NaN and the infinities: by default with zero and the dtype's extremes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nan_to_num_", "input", input)
    return floats_ops.nan_to_num(input, nan, posinf, neginf, out=InPlace(input))


@numpy_keywords
def nanmean(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The average of the elements that are not NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nanmean", "input", input)
    return reductions_ops.nanmean(input, dim, keepdim, dtype=dtype, out=out)


@numpy_keywords
def nanmedian(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    out: Any = None,
) -> Any:
    """The `median` of the values that are not NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nanmedian", "input", input)
    return ranks_ops.nanmedian(input, dim, keepdim, out=out)


@numpy_keywords
def nanquantile(
    input: Tensor,
    q: Tensor | builtins.float,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    interpolation: str = "linear",
    out: Any = None,
) -> Tensor:
    """The `quantile` of the values that are not NaN."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nanquantile", "input", input)
    result = ranks_ops.nanquantile(input, q, dim, keepdim, interpolation=interpolation)
    return result if out is None else write_out("nanquantile", result, out)


@numpy_keywords
def nansum(
    input: Tensor,
    dim: Dims | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """Like `sum`, but NaN counts as zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nansum", "input", input)
    return reductions_ops.nansum(input, dim, keepdim, dtype=dtype, out=out)


@numpy_keywords
def narrow(
    input: Tensor, dim: builtins.int, start: builtins.int | Tensor, length: builtins.int
) -> Tensor:
    """A view of `length` positions along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("narrow", "input", input)
    return slicing_ops.narrow(input, dim, start, length)


@numpy_keywords
def narrow_copy(
    input: Tensor, dim: builtins.int, start: builtins.int, length: builtins.int, *, out: Any = None
) -> Tensor:
    """A contiguous copy of what `narrow` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("narrow_copy", "input", input)
    result = view_copies_ops.narrow_copy(input, dim, start, length)
    return result if out is None else write_out("narrow_copy", result, out)


def native_batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: builtins.bool,
    momentum: builtins.float,
    eps: builtins.float,
    *,
    out: Any = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """`batch_norm`, with the batch's means and inverse standard deviations: empty in evaluation."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_batch_norm", "input", input)
    result = batch_norm_ops.native_batch_norm(
        input, weight, bias, running_mean, running_var, training, momentum, eps
    )
    return result if out is None else write_out("native_batch_norm", result, out)


def native_channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Cut the channels into equal groups, and take one from each in turn."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_channel_shuffle", "input", input)
    return shuffling_ops.channel_shuffle(input, groups)


def native_dropout(
    input: Tensor, p: builtins.float, train: builtins.bool | None
) -> tuple[Tensor, Tensor]:
    """`dropout`, and a mask of the elements that it kept. For `train`, None means True."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_dropout", "input", input)
    return dropout_ops.native_dropout(input, p, train)


def native_group_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    N: builtins.int,
    C: builtins.int,
    HxW: builtins.int,
    group: builtins.int,
    eps: builtins.float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`group_norm` of the input seen as (N, C, HxW), with its means and inverse deviations."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_group_norm", "input", input)
    return channel_norms_ops.native_group_norm(input, weight, bias, N, C, HxW, group, eps)


def native_layer_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None,
    bias: Tensor | None,
    eps: builtins.float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`layer_norm`, and the means and inverse standard deviations that it used."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_layer_norm", "input", input)
    return layer_norm_ops.native_layer_norm(
        input, as_ints("native_layer_norm", normalized_shape), weight, bias, eps
    )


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


def nextafter(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The neighbour of each element, among the numbers of its dtype, on the side of `other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nextafter", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("nextafter", "other", other)
    return floats_ops.nextafter(input, other, out=out)


def nonzero(input: Tensor, *, as_tuple: builtins.bool = False, out: Any = None) -> Any:
    """What `argwhere` gives; or with `as_tuple`, one vector of coordinates for each dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nonzero", "input", input)
    return gathering_ops.nonzero(input, as_tuple=as_tuple, out=out)


def nonzero_static(
    input: Tensor, *, size: builtins.int, fill_value: builtins.int = -1, out: Any = None
) -> Tensor:
    """What `argwhere` gives, cut or padded to `size` rows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nonzero_static", "input", input)
    result = gathering_ops.nonzero_static(input, size=size, fill_value=fill_value)
    return result if out is None else write_out("nonzero_static", result, out)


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


@numpy_keywords
def norm_except_dim(v: Tensor, pow: builtins.int = 2, dim: builtins.int = 0) -> Tensor:
    """The norm of each slice along `dim`, shaped to broadcast; for -1, that of the whole tensor."""
    if not isinstance(v, Tensor):
        raise not_a_tensor("norm_except_dim", "v", v)
    return metrics_ops.norm_except_dim(v, pow, dim)


def normal(
    mean: Any,
    std: Any = 1,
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
    """Normal samples: one for each element of the tensors `mean` and `std`, or `size` of them."""
    return draws_ops.normal(
        mean,
        std,
        size,
        generator=generator,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
        out=out,
    )


def not_equal(input: Tensor, other: Operand, *, out: Any = None) -> Tensor:
    """`input != other`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("not_equal", "input", input)
    return comparison_ops.ne(input, other, out=out)


@numpy_keywords
def nuclear_norm(
    input: Tensor, dim: Dims | None = None, keepdim: builtins.bool = False, *, out: Any = None
) -> Tensor:
    """The sum of the singular values of one matrix, or of the matrices in two dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nuclear_norm", "input", input)
    result = matrix_norms_ops.nuclear_norm(input, dim, keepdim)
    return result if out is None else write_out("nuclear_norm", result, out)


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


def orgqr(input: Tensor, input2: Tensor, *, out: Any = None) -> Tensor:
    """The Q that the results of `geqrf` stand for."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("orgqr", "input", input)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("orgqr", "input2", input2)
    return qr_ops.orgqr(input, input2, out=out)


def ormqr(
    input: Tensor,
    input2: Tensor,
    input3: Tensor,
    left: builtins.bool = True,
    transpose: builtins.bool = False,
    *,
    out: Any = None,
) -> Tensor:
    """`Q @ input3` or `input3 @ Q`, for the square Q of `geqrf`'s results, or for its adjoint."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ormqr", "input", input)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("ormqr", "input2", input2)
    if not isinstance(input3, Tensor):
        raise not_a_tensor("ormqr", "input3", input3)
    result = qr_ops.ormqr(input, input2, input3, left, transpose)
    return result if out is None else write_out("ormqr", result, out)


def outer(input: Tensor, vec2: Tensor, *, out: Any = None) -> Tensor:
    """The matrix of all products of two vectors' elements."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("outer", "input", input)
    if not isinstance(vec2, Tensor):
        raise not_a_tensor("outer", "vec2", vec2)
    return contractions_ops.outer(input, vec2, out=out)


def pairwise_distance(
    x1: Tensor,
    x2: Tensor,
    p: builtins.float = 2.0,
    eps: builtins.float = 1e-06,
    keepdim: builtins.bool = False,
) -> Tensor:
    """The p-norm of `x1 - x2 + eps` along the last dimension."""
    if not isinstance(x1, Tensor):
        raise not_a_tensor("pairwise_distance", "x1", x1)
    if not isinstance(x2, Tensor):
        raise not_a_tensor("pairwise_distance", "x2", x2)
    return similarity_ops.pairwise_distance(x1, x2, p, eps, keepdim)


def pca_lowrank(
    A: Tensor, q: builtins.int | None = None, center: builtins.bool = True, niter: builtins.int = 2
) -> tuple[Tensor, Tensor, Tensor]:
    """`svd_lowrank` of samples in rows, less their mean. V holds the principal directions."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("pca_lowrank", "A", A)
    return singular_values_ops.pca_lowrank(A, q, center, niter)


def pdist(input: Tensor, p: builtins.float = 2) -> Tensor:
    """The p-norm distance from each row of a matrix to each later row, as one vector."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pdist", "input", input)
    return metrics_ops.pdist(input, p)


def permute(input: Tensor, dims: Any) -> Tensor:
    """A view with the dimensions in another order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("permute", "input", input)
    return views_ops.permute(input, as_ints("permute", dims))


def permute_copy(input: Tensor, dims: Any, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `permute` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("permute_copy", "input", input)
    result = view_copies_ops.permute_copy(input, as_ints("permute_copy", dims))
    return result if out is None else write_out("permute_copy", result, out)


def pinverse(input: Tensor, rcond: builtins.float = 1e-15) -> Tensor:
    """The pseudoinverse, without the singular values below `rcond` times the largest one."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pinverse", "input", input)
    return least_squares_ops.pinverse(input, rcond)


def pixel_shuffle(input: Tensor, upscale_factor: builtins.int) -> Tensor:
    """Lay each run of `upscale_factor ** 2` channels out as a square of pixels."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pixel_shuffle", "input", input)
    return shuffling_ops.pixel_shuffle(input, upscale_factor)


def pixel_unshuffle(input: Tensor, downscale_factor: builtins.int) -> Tensor:
    """The inverse of `pixel_shuffle`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pixel_unshuffle", "input", input)
    return shuffling_ops.pixel_unshuffle(input, downscale_factor)


def poisson(input: Tensor, generator: Generator | None = None) -> Tensor:
    """A Poisson count for each of these rates."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("poisson", "input", input)
    return draws_ops.poisson(input, generator)


def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: builtins.bool,
    full: builtins.bool,
    eps: builtins.float,
    reduction: builtins.int,
) -> Tensor:
    """The negated log-likelihood of counts, given rates or their logarithms."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("poisson_nll_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("poisson_nll_loss", "target", target)
    return regression_losses_ops.numbered_poisson_nll_loss(
        input, target, log_input, full, eps, reduction
    )


def polar(abs: Tensor, angle: Tensor, *, out: Any = None) -> Tensor:
    """The complex numbers at these distances from zero, and these angles in radians."""
    if not isinstance(abs, Tensor):
        raise not_a_tensor("polar", "abs", abs)
    if not isinstance(angle, Tensor):
        raise not_a_tensor("polar", "angle", angle)
    return complex_numbers_ops.polar(abs, angle, out=out)


def polygamma(n: builtins.int, input: Tensor, *, out: Any = None) -> Tensor:
    """The `n`th derivative of `digamma`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("polygamma", "input", input)
    return gamma_functions_ops.polygamma(n, input, out=out)


def positive(input: Tensor) -> Tensor:
    """`+input`: the tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("positive", "input", input)
    return arithmetic_ops.positive(input)


@self_keyword
def pow(input: Operand, exponent: Operand, *, out: Any = None) -> Tensor:
    """`input ** exponent`, where one of the two may be a number."""
    return powers_ops.pow(input, exponent, out=out)


def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """`leaky_relu` with a learned slope: one for all elements, or one for each channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("prelu", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("prelu", "weight", weight)
    return rectifiers_ops.prelu(input, weight)


@numpy_keywords
def prod(
    input: Tensor,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    dtype: DType | None = None,
    out: Any = None,
) -> Tensor:
    """The product of all elements, or along one dimension. Integers multiply as int64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("prod", "input", input)
    return reductions_ops.prod(input, dim, keepdim, dtype=dtype, out=out)


def put(input: Tensor, index: Tensor, source: Tensor, accumulate: builtins.bool = False) -> Tensor:
    """A copy with the source's elements written, or added, at positions of the flattened input."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("put", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("put", "index", index)
    if not isinstance(source, Tensor):
        raise not_a_tensor("put", "source", source)
    return positions_ops.put(input, index, source, accumulate)


def qr(input: Tensor, some: builtins.bool = True, *, out: Any = None) -> return_types.qr:
    """Orthonormal columns Q and an upper triangle R. Without `some`, Q is square."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("qr", "input", input)
    result = qr_ops.qr(input, some)
    return result if out is None else write_out("qr", result, out)


@numpy_keywords
def quantile(
    input: Tensor,
    q: Tensor | builtins.float,
    dim: builtins.int | None = None,
    keepdim: builtins.bool = False,
    *,
    interpolation: str = "linear",
    out: Any = None,
) -> Tensor:
    """The value a fraction `q` of the way through the sorted values. A vector `q` comes first."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("quantile", "input", input)
    result = ranks_ops.quantile(input, q, dim, keepdim, interpolation=interpolation)
    return result if out is None else write_out("quantile", result, out)


def rad2deg(input: Tensor, *, out: Any = None) -> Tensor:
    """Angles in radians, as degrees."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rad2deg", "input", input)
    return trigonometry_ops.rad2deg(input, out=out)


def rad2deg_(input: Tensor) -> Tensor:
    """Angles in radians, as degrees."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rad2deg_", "input", input)
    return trigonometry_ops.rad2deg(input, out=InPlace(input))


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


def range(
    start: Any,
    end: Any,
    step: Any = 1,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
    out: Any = None,
) -> Tensor:
    """A deprecated `arange` that includes `end`, and has the default dtype even for integers."""
    return ramps_ops.closed_range(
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


def ravel(input: Tensor) -> Tensor:
    """The elements as a contiguous vector: a view if the input is contiguous."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("ravel", "input", input)
    return reshaping_ops.ravel(input)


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
    return rectifiers_ops.relu(input)


def relu_(input: Tensor) -> Tensor:
    """Replace negative elements with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu_", "input", input)
    return rectifiers_ops.relu(input, out=InPlace(input))


@self_keyword
def remainder(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input % other`, which has the sign of `other`."""
    return division_ops.remainder(input, other, out=out)


@numpy_keywords
def renorm(
    input: Tensor, p: Number, dim: builtins.int, maxnorm: Number, *, out: Any = None
) -> Tensor:
    """The input, with each slice along `dim` scaled down until its p-norm is at most `maxnorm`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("renorm", "input", input)
    result = metrics_ops.renorm(input, p, dim, maxnorm)
    return result if out is None else write_out("renorm", result, out)


@numpy_keywords
def repeat_interleave(
    input: Any = None,
    repeats: Any = None,
    dim: builtins.int | None = None,
    *,
    output_size: builtins.int | None = None,
) -> Tensor:
    """Each slice along `dim`, or each element, repeated; without an input, each position."""
    return repeating_ops.repeat_interleave(input, repeats, dim, output_size=output_size)


def reshape(input: Tensor, shape: Any) -> Tensor:
    """The same elements in another shape: a view where strides allow it, and otherwise a copy."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("reshape", "input", input)
    return reshaping_ops.reshape(input, as_ints("reshape", shape))


def resize_as_(
    input: Tensor, the_template: Tensor, *, memory_format: MemoryFormat | None = None
) -> Tensor:
    """`resize_` to another tensor's shape, and with `preserve_format` to its format too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("resize_as_", "input", input)
    if not isinstance(the_template, Tensor):
        raise not_a_tensor("resize_as_", "the_template", the_template)
    return reshaping_ops.resize_as_(input, the_template, memory_format=memory_format)


def resolve_conj(input: Tensor) -> Tensor:
    """A copy of a conjugated view, and any other tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("resolve_conj", "input", input)
    return conjugation_ops.resolve_conj(input)


def resolve_neg(input: Tensor) -> Tensor:
    """A copy of a negated view, and any other tensor itself."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("resolve_neg", "input", input)
    return conjugation_ops.resolve_neg(input)


def rms_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    eps: builtins.float | None = None,
) -> Tensor:
    """Divide by the root mean square over the last dimensions, then scale."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rms_norm", "input", input)
    return layer_norm_ops.rms_norm(input, as_ints("rms_norm", normalized_shape), weight, eps)


def rnn_relu(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `rnn_relu_cell` over time: the outputs, and the last state."""
    return recurrent_ops.rnn_relu(*args, **kwargs)


def rnn_relu_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """`relu(linear(input, w_ih, b_ih) + linear(hx, w_hh, b_hh))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rnn_relu_cell", "input", input)
    if not isinstance(hx, Tensor):
        raise not_a_tensor("rnn_relu_cell", "hx", hx)
    if not isinstance(w_ih, Tensor):
        raise not_a_tensor("rnn_relu_cell", "w_ih", w_ih)
    if not isinstance(w_hh, Tensor):
        raise not_a_tensor("rnn_relu_cell", "w_hh", w_hh)
    return recurrent_ops.rnn_relu_cell(input, hx, w_ih, w_hh, b_ih, b_hh)


def rnn_tanh(*args: Any, **kwargs: Any) -> tuple[Tensor, ...]:
    """Layers of `rnn_tanh_cell` over time: the outputs, and the last state."""
    return recurrent_ops.rnn_tanh(*args, **kwargs)


def rnn_tanh_cell(
    input: Tensor,
    hx: Tensor,
    w_ih: Tensor,
    w_hh: Tensor,
    b_ih: Tensor | None = None,
    b_hh: Tensor | None = None,
) -> Tensor:
    """`tanh(linear(input, w_ih, b_ih) + linear(hx, w_hh, b_hh))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rnn_tanh_cell", "input", input)
    if not isinstance(hx, Tensor):
        raise not_a_tensor("rnn_tanh_cell", "hx", hx)
    if not isinstance(w_ih, Tensor):
        raise not_a_tensor("rnn_tanh_cell", "w_ih", w_ih)
    if not isinstance(w_hh, Tensor):
        raise not_a_tensor("rnn_tanh_cell", "w_hh", w_hh)
    return recurrent_ops.rnn_tanh_cell(input, hx, w_ih, w_hh, b_ih, b_hh)


def roll(input: Tensor, shifts: Dims, dims: Dims = ()) -> Tensor:
    """A copy with the elements moved on in a cycle: along each of `dims`, or as one vector."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("roll", "input", input)
    return repeating_ops.roll(input, shifts, dims)


def rot90(input: Tensor, k: builtins.int = 1, dims: Any = (0, 1)) -> Tensor:
    """A copy that is turned `k` quarter turns, from the first of two dimensions to the second."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rot90", "input", input)
    return repeating_ops.rot90(input, k, as_ints("rot90", dims))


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


def row_stack(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """The tensors one below another, with each vector as a row."""
    require_tensors("row_stack", "tensors", tensors)
    return stacking_ops.vstack(tensors, out=out)


def rrelu(
    input: Tensor,
    lower: builtins.float = 1 / 8,
    upper: builtins.float = 1 / 3,
    training: builtins.bool = False,
    generator: Generator | None = None,
) -> Tensor:
    """`leaky_relu` with slopes drawn between the bounds in training, and their mean otherwise."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rrelu", "input", input)
    return rectifiers_ops.rrelu(input, lower, upper, training, generator)


def rrelu_(
    input: Tensor,
    lower: builtins.float = 1 / 8,
    upper: builtins.float = 1 / 3,
    training: builtins.bool = False,
    generator: Generator | None = None,
) -> Tensor:
    """`leaky_relu` with slopes drawn between the bounds in training, and their mean otherwise."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rrelu_", "input", input)
    return rectifiers_ops.rrelu(input, lower, upper, training, generator, out=InPlace(input))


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


def rsub(input: Tensor, other: Operand, alpha: Number = 1) -> Tensor:
    """`other - alpha * input`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rsub", "input", input)
    return arithmetic_ops.rsub(input, other, alpha)


def scalar_tensor(
    s: Number,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """A 0-d tensor, which has the default dtype whatever the number's type."""
    return creation_ops.scalar_tensor(
        s,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


@numpy_keywords
def scatter(
    input: Tensor,
    dim: builtins.int,
    index: Tensor,
    src: Operand | None = None,
    *,
    value: Number | None = None,
    reduce: str | None = None,
    out: Any = None,
) -> Tensor:
    """The input, with elements of `src`, or a number, at the index's positions along `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("scatter", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("scatter", "index", index)
    return scattering_ops.scatter(input, dim, index, src, value=value, reduce=reduce, out=out)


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
    return scattering_ops.scatter_add(input, dim, index, src, out=out)


@numpy_keywords
def scatter_reduce(
    input: Tensor,
    dim: builtins.int,
    index: Tensor,
    src: Tensor,
    reduce: str,
    *,
    include_self: builtins.bool = True,
    out: Any = None,
) -> Tensor:
    """The "sum", "prod", "mean", "amax" or "amin" of all that `scatter` would write to each place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("scatter_reduce", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("scatter_reduce", "index", index)
    if not isinstance(src, Tensor):
        raise not_a_tensor("scatter_reduce", "src", src)
    result = scattering_ops.scatter_reduce(
        input, dim, index, src, reduce, include_self=include_self
    )
    return result if out is None else write_out("scatter_reduce", result, out)


@self_keyword
def searchsorted(
    sorted_sequence: Tensor,
    input: Operand,
    *,
    out_int32: builtins.bool = False,
    right: builtins.bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
    out: Any = None,
) -> Tensor:
    """Where each value would go in the sequence: before equal entries, or with `right`, after them."""
    if not isinstance(sorted_sequence, Tensor):
        raise not_a_tensor("searchsorted", "sorted_sequence", sorted_sequence)
    result = searching_ops.searchsorted(
        sorted_sequence, input, out_int32=out_int32, right=right, side=side, sorter=sorter
    )
    return result if out is None else write_out("searchsorted", result, out)


def segment_reduce(
    data: Tensor,
    reduce: str,
    *,
    lengths: Tensor | None = None,
    indices: Tensor | None = None,
    offsets: Tensor | None = None,
    axis: builtins.int = 0,
    unsafe: builtins.bool = False,
    initial: Number | None = None,
) -> Tensor:
    """The "sum", "mean", "prod", "max" or "min" of each run, which starts out as `initial`."""
    if not isinstance(data, Tensor):
        raise not_a_tensor("segment_reduce", "data", data)
    return segments_ops.segment_reduce(
        data,
        reduce,
        lengths=lengths,
        indices=indices,
        offsets=offsets,
        axis=axis,
        unsafe=unsafe,
        initial=initial,
    )


@numpy_keywords
def select(input: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """A view of one position along a dimension, without that dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("select", "input", input)
    return slicing_ops.select(input, dim, index)


@numpy_keywords
def select_copy(
    input: Tensor, dim: builtins.int, index: builtins.int, *, out: Any = None
) -> Tensor:
    """A contiguous copy of what `select` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("select_copy", "input", input)
    result = view_copies_ops.select_copy(input, dim, index)
    return result if out is None else write_out("select_copy", result, out)


@numpy_keywords
def select_scatter(input: Tensor, src: Tensor, dim: builtins.int, index: builtins.int) -> Tensor:
    """A copy with `src` in place of what `select` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("select_scatter", "input", input)
    if not isinstance(src, Tensor):
        raise not_a_tensor("select_scatter", "src", src)
    return view_copies_ops.select_scatter(input, src, dim, index)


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


def signbit(input: Tensor, *, out: Any = None) -> Tensor:
    """Which elements have a minus sign, as -0 does too."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("signbit", "input", input)
    return signs_ops.signbit(input, out=out)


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


def sinc(input: Tensor, *, out: Any = None) -> Tensor:
    """`sin(pi * input) / (pi * input)`, and 1 at zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sinc", "input", input)
    return trigonometry_ops.sinc(input, out=out)


def sinc_(input: Tensor) -> Tensor:
    """`sin(pi * input) / (pi * input)`, and 1 at zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sinc_", "input", input)
    return trigonometry_ops.sinc(input, out=InPlace(input))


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
def slice_copy(
    input: Tensor,
    dim: builtins.int = 0,
    start: builtins.int | None = None,
    end: builtins.int | None = None,
    step: builtins.int = 1,
    *,
    out: Any = None,
) -> Tensor:
    """A contiguous copy of the slice `start:end:step` along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("slice_copy", "input", input)
    result = view_copies_ops.slice_copy(input, dim, start, end, step)
    return result if out is None else write_out("slice_copy", result, out)


@numpy_keywords
def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: builtins.int = 0,
    start: builtins.int | None = None,
    end: builtins.int | None = None,
    step: builtins.int = 1,
    *,
    out: Any = None,
) -> Tensor:
    """A copy with `src` in place of the slice `start:end:step` along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("slice_scatter", "input", input)
    if not isinstance(src, Tensor):
        raise not_a_tensor("slice_scatter", "src", src)
    result = view_copies_ops.slice_scatter(input, src, dim, start, end, step)
    return result if out is None else write_out("slice_scatter", result, out)


def slogdet(input: Tensor, *, out: Any = None) -> return_types.slogdet:
    """Each determinant's sign, and the logarithm of its magnitude."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("slogdet", "input", input)
    result = determinants_ops.slogdet(input)
    return result if out is None else write_out("slogdet", result, out)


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
def sort(
    input: Tensor,
    dim: builtins.int = -1,
    descending: builtins.bool = False,
    *,
    stable: builtins.bool | None = False,
    out: Any = None,
) -> Any:
    """The values in order along a dimension, and where each came from. It is always stable."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sort", "input", input)
    result = sorting_ops.sort(input, dim, descending, stable=stable)
    return result if out is None else write_out("sort", result, out)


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
def split_copy(
    input: Tensor, split_size: builtins.int, dim: builtins.int = 0, *, out: Any = None
) -> Any:
    """Contiguous copies of what `split` shows. `out` gets them as by `copy_`, with no resizing."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("split_copy", "input", input)
    return view_copies_ops.split_copy(input, split_size, dim, out=out)


@numpy_keywords
def split_with_sizes(input: Tensor, split_sizes: Any, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """Views of consecutive pieces with these sizes, which must fill the dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("split_with_sizes", "input", input)
    return splitting_ops.split_with_sizes(input, as_ints("split_with_sizes", split_sizes), dim)


@numpy_keywords
def split_with_sizes_copy(
    input: Tensor, split_sizes: Any, dim: builtins.int = 0, *, out: Any = None
) -> Any:
    """Contiguous copies of what `split_with_sizes` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("split_with_sizes_copy", "input", input)
    return view_copies_ops.split_with_sizes_copy(
        input, as_ints("split_with_sizes_copy", split_sizes), dim, out=out
    )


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
def squeeze_copy(input: Tensor, dim: Dims | None = None, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `squeeze` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("squeeze_copy", "input", input)
    result = view_copies_ops.squeeze_copy(input, dim)
    return result if out is None else write_out("squeeze_copy", result, out)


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


@numpy_keywords
def std_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: builtins.bool | None = None,
    keepdim: builtins.bool = False,
    *,
    correction: builtins.float | None = None,
) -> tuple[Tensor, Tensor]:
    """The results of `std` and of `mean`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("std_mean", "input", input)
    return statistics_ops.std_mean(input, dim, unbiased, keepdim, correction=correction)


def stft(
    input: Tensor,
    n_fft: builtins.int,
    hop_length: builtins.int | None = None,
    win_length: builtins.int | None = None,
    window: Tensor | None = None,
    center: builtins.bool = True,
    pad_mode: str = "reflect",
    normalized: builtins.bool = False,
    onesided: builtins.bool | None = None,
    return_complex: builtins.bool | None = None,
    align_to_window: builtins.bool | None = None,
) -> Tensor:
    """The spectra of windowed frames, `hop_length` apart, as ([batch,] frequency, frame)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("stft", "input", input)
    return spectrograms_ops.stft(
        input,
        n_fft,
        hop_length,
        win_length,
        window,
        center,
        pad_mode,
        normalized,
        onesided,
        return_complex,
        align_to_window,
    )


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


def svd(
    input: Tensor, some: builtins.bool = True, compute_uv: builtins.bool = True, *, out: Any = None
) -> return_types.svd:
    """U, S and V, with `input = U @ diag(S) @ V.mH`. Without `compute_uv`, U and V are zeros."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("svd", "input", input)
    result = singular_values_ops.svd(input, some, compute_uv)
    return result if out is None else write_out("svd", result, out)


def svd_lowrank(
    A: Tensor, q: builtins.int | None = 6, niter: builtins.int | None = 2, M: Tensor | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """About the leading `q` of `svd(A - M)`, by `niter` power iterations from a random start."""
    if not isinstance(A, Tensor):
        raise not_a_tensor("svd_lowrank", "A", A)
    return singular_values_ops.svd_lowrank(A, q, niter, M)


def swapaxes(input: Tensor, axis0: builtins.int, axis1: builtins.int) -> Tensor:
    """`transpose`, with NumPy's names."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("swapaxes", "input", input)
    return views_ops.swapaxes(input, axis0, axis1)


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


def t_copy(input: Tensor, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `t` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("t_copy", "input", input)
    result = view_copies_ops.t_copy(input)
    return result if out is None else write_out("t_copy", result, out)


def take(input: Tensor, index: Tensor, *, out: Any = None) -> Tensor:
    """The elements at these positions of the flattened input, in the index's shape."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("take", "input", input)
    if not isinstance(index, Tensor):
        raise not_a_tensor("take", "index", index)
    result = positions_ops.take(input, index)
    return result if out is None else write_out("take", result, out)


@numpy_keywords
def take_along_dim(
    input: Tensor, indices: Tensor, dim: builtins.int | None = None, *, out: Any = None
) -> Tensor:
    """`gather`, with the other dimensions broadcast; without `dim`, from the flattened input."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("take_along_dim", "input", input)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("take_along_dim", "indices", indices)
    result = positions_ops.take_along_dim(input, indices, dim)
    return result if out is None else write_out("take_along_dim", result, out)


def tan(input: Tensor, *, out: Any = None) -> Tensor:
    """The tangent of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tan", "input", input)
    return trigonometry_ops.tan(input, out=out)


def tan_(input: Tensor) -> Tensor:
    """The tangent of angles in radians."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tan_", "input", input)
    return trigonometry_ops.tan(input, out=InPlace(input))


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


@numpy_keywords
def tensor_split(
    input: Tensor,
    sections: builtins.int | Sequence[builtins.int] | Tensor | None = None,
    dim: builtins.int = 0,
    *,
    indices: Sequence[builtins.int] | None = None,
    tensor_indices_or_sections: Tensor | None = None,
) -> tuple[Tensor, ...]:
    """Views of exactly so many pieces, the longer ones first; or of the slices between indices."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tensor_split", "input", input)
    return splitting_ops.tensor_split(
        input, sections, dim, indices=indices, tensor_indices_or_sections=tensor_indices_or_sections
    )


def tensordot(a: Tensor, b: Tensor, dims: Any = 2, out: Tensor | None = None) -> Tensor:
    """The sum of products over `a`'s last and `b`'s first `dims`, or over two lists of them."""
    if not isinstance(a, Tensor):
        raise not_a_tensor("tensordot", "a", a)
    if not isinstance(b, Tensor):
        raise not_a_tensor("tensordot", "b", b)
    return contractions_ops.tensordot(a, b, dims, out)


def threshold(input: Tensor, threshold: Number, value: Number, *, out: Any = None) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("threshold", "input", input)
    return rectifiers_ops.replace_up_to(input, threshold, value, out=out)


def threshold_(input: Tensor, threshold: Number, value: Number) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("threshold_", "input", input)
    return rectifiers_ops.replace_up_to(input, threshold, value, out=InPlace(input))


def tile(input: Tensor, dims: Any) -> Tensor:
    """Like `repeat`, but leading dimensions that get no count are left as they are."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tile", "input", input)
    return repeating_ops.tile(input, as_ints("tile", dims))


@numpy_keywords
def topk(
    input: Tensor,
    k: builtins.int,
    dim: builtins.int = -1,
    largest: builtins.bool = True,
    sorted: builtins.bool = True,
    *,
    out: Any = None,
) -> Any:
    """The `k` largest or smallest values along a dimension, always in order, and their positions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("topk", "input", input)
    result = sorting_ops.topk(input, k, dim, largest, sorted)
    return result if out is None else write_out("topk", result, out)


def trace(input: Tensor) -> Tensor:
    """The sum of a matrix's diagonal. Integers add up as int64."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("trace", "input", input)
    return matrices_ops.trace(input)


def transpose(input: Tensor, dim0: builtins.int, dim1: builtins.int) -> Tensor:
    """A view with two dimensions exchanged."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("transpose", "input", input)
    return views_ops.transpose(input, dim0, dim1)


def transpose_copy(
    input: Tensor, dim0: builtins.int, dim1: builtins.int, *, out: Any = None
) -> Tensor:
    """A contiguous copy of what `transpose` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("transpose_copy", "input", input)
    result = view_copies_ops.transpose_copy(input, dim0, dim1)
    return result if out is None else write_out("transpose_copy", result, out)


@numpy_keywords
def trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Number = 1, dim: builtins.int = -1
) -> Tensor:
    """The area under straight lines through samples, which lie at `x` or are `dx` apart."""
    if not isinstance(y, Tensor):
        raise not_a_tensor("trapezoid", "y", y)
    return differences_ops.trapezoid(y, x, dx=dx, dim=dim)


@numpy_keywords
def trapz(y: Tensor, x: Tensor | None = None, *, dx: Number = 1, dim: builtins.int = -1) -> Tensor:
    """The area under straight lines through samples, which lie at `x` or are `dx` apart."""
    if not isinstance(y, Tensor):
        raise not_a_tensor("trapz", "y", y)
    return differences_ops.trapezoid(y, x, dx=dx, dim=dim)


def triangular_solve(
    input: Tensor,
    A: Tensor,
    upper: builtins.bool = True,
    transpose: builtins.bool = False,
    unitriangular: builtins.bool = False,
    *,
    out: Any = None,
) -> return_types.triangular_solve:
    """The X of `A @ X = input`, or of `A.mT @ X = input`, and a copy of `A`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("triangular_solve", "input", input)
    if not isinstance(A, Tensor):
        raise not_a_tensor("triangular_solve", "A", A)
    result = triangular_systems_ops.triangular_solve(input, A, upper, transpose, unitriangular)
    return result if out is None else write_out("triangular_solve", result, out)


def tril(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros above one diagonal. Diagonals above the main one count upwards."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tril", "input", input)
    result = triangles_ops.tril(input, diagonal)
    return result if out is None else write_out("tril", result, out)


def tril_indices(
    row: builtins.int,
    col: builtins.int,
    offset: builtins.int = 0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """The rows, and below them the columns, of the elements that `tril` keeps of a matrix."""
    return triangles_ops.tril_indices(
        row,
        col,
        offset,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: builtins.float = 1.0,
    p: builtins.float = 2,
    eps: builtins.float = 1e-06,
    swap: builtins.bool = False,
    reduction: builtins.int = 0,
) -> Tensor:
    """How far the negative is from being `margin` further from the anchor than the positive."""
    if not isinstance(anchor, Tensor):
        raise not_a_tensor("triplet_margin_loss", "anchor", anchor)
    if not isinstance(positive, Tensor):
        raise not_a_tensor("triplet_margin_loss", "positive", positive)
    if not isinstance(negative, Tensor):
        raise not_a_tensor("triplet_margin_loss", "negative", negative)
    return margin_losses_ops.numbered_triplet_margin_loss(
        anchor, positive, negative, margin, p, eps, swap, reduction
    )


def triu(input: Tensor, diagonal: builtins.int = 0, *, out: Any = None) -> Tensor:
    """Each matrix with zeros below one diagonal. Diagonals above the main one count upwards."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("triu", "input", input)
    result = triangles_ops.triu(input, diagonal)
    return result if out is None else write_out("triu", result, out)


def triu_indices(
    row: builtins.int,
    col: builtins.int,
    offset: builtins.int = 0,
    *,
    dtype: DType | None = None,
    layout: Layout | None = None,
    device: DeviceLike | None = None,
    pin_memory: builtins.bool = False,
    requires_grad: builtins.bool = False,
) -> Tensor:
    """The rows, and below them the columns, of the elements that `triu` keeps of a matrix."""
    return triangles_ops.triu_indices(
        row,
        col,
        offset,
        dtype=dtype,
        layout=layout,
        device=device,
        pin_memory=pin_memory,
        requires_grad=requires_grad,
    )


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


def typename(obj: Any, /) -> str:
    """A tensor's type, or the full name of any other object or of its class."""
    return tensor_types_ops.typename(obj)


@numpy_keywords
def unbind(input: Tensor, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """A view of each position along a dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unbind", "input", input)
    return splitting_ops.unbind(input, dim)


@numpy_keywords
def unbind_copy(input: Tensor, dim: builtins.int = 0, *, out: Any = None) -> Any:
    """Contiguous copies of what `unbind` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unbind_copy", "input", input)
    return view_copies_ops.unbind_copy(input, dim, out=out)


@numpy_keywords
def unflatten(input: Tensor, dim: builtins.int, sizes: Any) -> Tensor:
    """A view with one dimension split into several."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unflatten", "input", input)
    return reshaping_ops.unflatten(input, dim, as_ints("unflatten", sizes))


def unfold_copy(
    input: Tensor,
    dimension: builtins.int,
    size: builtins.int,
    step: builtins.int,
    *,
    out: Any = None,
) -> Tensor:
    """A contiguous copy of what `Tensor.unfold` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unfold_copy", "input", input)
    result = view_copies_ops.unfold_copy(input, dimension, size, step)
    return result if out is None else write_out("unfold_copy", result, out)


@numpy_keywords
def unique(
    input: Tensor,
    sorted: builtins.bool = True,
    return_inverse: builtins.bool = False,
    return_counts: builtins.bool = False,
    dim: builtins.int | None = None,
) -> Any:
    """The distinct elements, or slices along `dim`, always in ascending order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unique", "input", input)
    return distinct_ops.unique(input, sorted, return_inverse, return_counts, dim)


@numpy_keywords
def unique_consecutive(
    input: Tensor,
    return_inverse: builtins.bool = False,
    return_counts: builtins.bool = False,
    dim: builtins.int | None = None,
) -> Any:
    """Like `unique`, but it only merges equal neighbours, and keeps their order."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unique_consecutive", "input", input)
    return distinct_ops.unique_consecutive(input, return_inverse, return_counts, dim)


def unravel_index(
    indices: Tensor, shape: builtins.int | Sequence[builtins.int]
) -> tuple[Tensor, ...]:
    """For each dimension of a shape, the coordinates of these positions in row-major order."""
    if not isinstance(indices, Tensor):
        raise not_a_tensor("unravel_index", "indices", indices)
    return positions_ops.unravel_index(indices, shape)


@numpy_keywords
def unsafe_chunk(input: Tensor, chunks: builtins.int, dim: builtins.int = 0) -> tuple[Tensor, ...]:
    """`chunk`, with pieces like those of `unsafe_split`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsafe_chunk", "input", input)
    return splitting_ops.unsafe_chunk(input, chunks, dim)


@numpy_keywords
def unsafe_split(
    input: Tensor, split_size: builtins.int, dim: builtins.int = 0
) -> tuple[Tensor, ...]:
    """Like `split`, but a write to a piece is allowed, and never reaches the input's history."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsafe_split", "input", input)
    return splitting_ops.unsafe_split(input, split_size, dim)


@numpy_keywords
def unsafe_split_with_sizes(
    input: Tensor, split_sizes: Any, dim: builtins.int = 0
) -> tuple[Tensor, ...]:
    """`split_with_sizes`, with pieces like those of `unsafe_split`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsafe_split_with_sizes", "input", input)
    return splitting_ops.unsafe_split_with_sizes(
        input, as_ints("unsafe_split_with_sizes", split_sizes), dim
    )


@numpy_keywords
def unsqueeze(input: Tensor, dim: builtins.int) -> Tensor:
    """A view with a new dimension of size 1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsqueeze", "input", input)
    return reshaping_ops.unsqueeze(input, dim)


@numpy_keywords
def unsqueeze_copy(input: Tensor, dim: builtins.int, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `unsqueeze` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unsqueeze_copy", "input", input)
    result = view_copies_ops.unsqueeze_copy(input, dim)
    return result if out is None else write_out("unsqueeze_copy", result, out)


def vander(x: Tensor, N: builtins.int | None = None, increasing: builtins.bool = False) -> Tensor:
    """A row of `N` powers for each element of a vector, by default the highest first."""
    if not isinstance(x, Tensor):
        raise not_a_tensor("vander", "x", x)
    return matrix_powers_ops.vander(x, N, increasing)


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


@numpy_keywords
def var_mean(
    input: Tensor,
    dim: Dims | None = None,
    unbiased: builtins.bool | None = None,
    keepdim: builtins.bool = False,
    *,
    correction: builtins.float | None = None,
) -> tuple[Tensor, Tensor]:
    """The results of `var` and of `mean`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("var_mean", "input", input)
    return statistics_ops.var_mean(input, dim, unbiased, keepdim, correction=correction)


def vdot(input: Tensor, other: Tensor, *, out: Any = None) -> Tensor:
    """The dot product of two vectors, with the first one conjugated."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("vdot", "input", input)
    if not isinstance(other, Tensor):
        raise not_a_tensor("vdot", "other", other)
    result = contractions_ops.vdot(input, other)
    return result if out is None else write_out("vdot", result, out)


def view_as_complex(input: Tensor) -> Tensor:
    """Pairs of reals along the last dimension, as complex numbers."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_complex", "input", input)
    return aliasing_ops.view_as_complex(input)


def view_as_complex_copy(input: Tensor, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `view_as_complex` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_complex_copy", "input", input)
    result = view_copies_ops.view_as_complex_copy(input)
    return result if out is None else write_out("view_as_complex_copy", result, out)


def view_as_real(input: Tensor) -> Tensor:
    """A complex tensor's real and imaginary parts, along a new last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_real", "input", input)
    return aliasing_ops.view_as_real(input)


def view_as_real_copy(input: Tensor, *, out: Any = None) -> Tensor:
    """A contiguous copy of what `view_as_real` shows."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_as_real_copy", "input", input)
    result = view_copies_ops.view_as_real_copy(input)
    return result if out is None else write_out("view_as_real_copy", result, out)


def view_copy(
    input: Tensor, size: Any = None, *, dtype: DType | None = None, out: Any = None
) -> Tensor:
    """A contiguous copy in another shape, whatever the strides, or as another dtype's bytes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("view_copy", "input", input)
    result = view_copies_ops.view_copy(input, size, dtype=dtype)
    return result if out is None else write_out("view_copy", result, out)


def vsplit(
    input: Tensor,
    sections: Any = None,
    *more: builtins.int,
    indices: Sequence[builtins.int] | None = None,
) -> tuple[Tensor, ...]:
    """`tensor_split` between rows. Sections must come out equal."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("vsplit", "input", input)
    return splitting_ops.vsplit(input, sections, *more, indices=indices)


def vstack(tensors: Sequence[Tensor], *, out: Any = None) -> Tensor:
    """The tensors one below another, with each vector as a row."""
    require_tensors("vstack", "tensors", tensors)
    return stacking_ops.vstack(tensors, out=out)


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


@self_keyword
def xlogy(input: Operand, other: Operand, *, out: Any = None) -> Tensor:
    """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
    return logarithms_ops.xlogy(input, other, out=out)


def xlogy_(input: Tensor, other: Operand) -> Tensor:
    """`input * log(other)`, and zero where `input` is zero, unless `other` is NaN."""
    return logarithms_ops.xlogy(input, other, out=InPlace(input))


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
