"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import Any

from reference_impl._core.dtypes import DType
from reference_impl._core.random import Generator
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.tensor import Number, Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
)
from reference_impl._executors.writes import write_out
from reference_impl._ops import activations as activations_ops
from reference_impl._ops import attention as attention_ops
from reference_impl._ops import average_pooling as average_pooling_ops
from reference_impl._ops import batch_norm as batch_norm_ops
from reference_impl._ops import channel_norms as channel_norms_ops
from reference_impl._ops import contractions as contractions_ops
from reference_impl._ops import convolution as convolution_ops
from reference_impl._ops import ctc as ctc_ops
from reference_impl._ops import dropout as dropout_ops
from reference_impl._ops import embedding_bags as embedding_bags_ops
from reference_impl._ops import embeddings as embeddings_ops
from reference_impl._ops import folding as folding_ops
from reference_impl._ops import grids as grids_ops
from reference_impl._ops import interpolation as interpolation_ops
from reference_impl._ops import layer_norm as layer_norm_ops
from reference_impl._ops import linear_cross_entropy as linear_cross_entropy_ops
from reference_impl._ops import losses as losses_ops
from reference_impl._ops import margin_losses as margin_losses_ops
from reference_impl._ops import max_pooling as max_pooling_ops
from reference_impl._ops import metrics as metrics_ops
from reference_impl._ops import multi_head_attention as multi_head_attention_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import padding as padding_ops
from reference_impl._ops import positions as positions_ops
from reference_impl._ops import power_pooling as power_pooling_ops
from reference_impl._ops import probability_losses as probability_losses_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import rectifiers as rectifiers_ops
from reference_impl._ops import regression_losses as regression_losses_ops
from reference_impl._ops import shuffling as shuffling_ops
from reference_impl._ops import similarity as similarity_ops
from reference_impl._ops import softmax as softmax_ops
from reference_impl._ops import uneven_pooling as uneven_pooling_ops
from reference_impl._ops import unpooling as unpooling_ops
from reference_impl._ops.linear_cross_entropy import LinearCrossEntropyOptions

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool1d_with_indices",
    "adaptive_max_pool2d",
    "adaptive_max_pool2d_with_indices",
    "adaptive_max_pool3d",
    "adaptive_max_pool3d_with_indices",
    "affine_grid",
    "alpha_dropout",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "batch_norm",
    "bilinear",
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "celu",
    "celu_",
    "channel_shuffle",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_tbc",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "cosine_embedding_loss",
    "cosine_similarity",
    "cross_entropy",
    "ctc_loss",
    "dropout",
    "dropout1d",
    "dropout2d",
    "dropout3d",
    "elu",
    "elu_",
    "embedding",
    "embedding_bag",
    "feature_alpha_dropout",
    "fold",
    "fractional_max_pool2d",
    "fractional_max_pool2d_with_indices",
    "fractional_max_pool3d",
    "fractional_max_pool3d_with_indices",
    "gaussian_nll_loss",
    "gelu",
    "glu",
    "grid_sample",
    "group_norm",
    "gumbel_softmax",
    "hardshrink",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "hinge_embedding_loss",
    "huber_loss",
    "instance_norm",
    "interpolate",
    "kl_div",
    "l1_loss",
    "layer_norm",
    "leaky_relu",
    "leaky_relu_",
    "linear",
    "linear_cross_entropy",
    "local_response_norm",
    "log_softmax",
    "logsigmoid",
    "lp_pool1d",
    "lp_pool2d",
    "lp_pool3d",
    "margin_ranking_loss",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool2d_with_indices",
    "max_pool3d",
    "max_pool3d_with_indices",
    "max_unpool1d",
    "max_unpool2d",
    "max_unpool3d",
    "mish",
    "mse_loss",
    "multi_head_attention_forward",
    "multi_margin_loss",
    "multilabel_margin_loss",
    "multilabel_soft_margin_loss",
    "native_channel_shuffle",
    "nll_loss",
    "normalize",
    "one_hot",
    "pad",
    "pairwise_distance",
    "pdist",
    "pixel_shuffle",
    "pixel_unshuffle",
    "poisson_nll_loss",
    "prelu",
    "relu",
    "relu6",
    "relu_",
    "rms_norm",
    "rrelu",
    "rrelu_",
    "scaled_dot_product_attention",
    "selu",
    "selu_",
    "sigmoid",
    "silu",
    "smooth_l1_loss",
    "soft_margin_loss",
    "softmax",
    "softmin",
    "softplus",
    "softshrink",
    "softsign",
    "tanh",
    "tanhshrink",
    "threshold",
    "threshold_",
    "triplet_margin_loss",
    "triplet_margin_with_distance_loss",
    "unfold",
    "upsample",
    "upsample_bilinear",
    "upsample_nearest",
]


def adaptive_avg_pool1d(input: Tensor, output_size: Dims) -> Tensor:
    """The means of `output_size` nearly equal bins along the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_avg_pool1d", "input", input)
    return average_pooling_ops.adaptive_avg_pool1d(input, output_size)


def adaptive_avg_pool2d(
    input: Tensor, output_size: builtins.int | Sequence[builtins.int | None]
) -> Tensor:
    """The means of nearly equal bins over the last two dimensions. None keeps a size."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_avg_pool2d", "input", input)
    return average_pooling_ops.adaptive_avg_pool2d(input, output_size)


def adaptive_avg_pool3d(
    input: Tensor, output_size: builtins.int | Sequence[builtins.int | None]
) -> Tensor:
    """The means of nearly equal bins over the last three dimensions. None keeps a size."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_avg_pool3d", "input", input)
    return average_pooling_ops.adaptive_avg_pool3d(input, output_size)


def adaptive_max_pool1d(
    input: Tensor, output_size: Dims, return_indices: builtins.bool = False
) -> Any:
    """The maxima of nearly equal bins over the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool1d", "input", input)
    return uneven_pooling_ops.adaptive_max_pool1d(input, output_size, return_indices)


def adaptive_max_pool1d_with_indices(
    input: Tensor, output_size: Dims, return_indices: builtins.bool = False
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool1d_with_indices", "input", input)
    return uneven_pooling_ops.adaptive_max_pool1d_with_indices(input, output_size, return_indices)


def adaptive_max_pool2d(
    input: Tensor,
    output_size: builtins.int | Sequence[builtins.int | None],
    return_indices: builtins.bool = False,
) -> Any:
    """The maxima of nearly equal bins over the last two dimensions. None keeps a size."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool2d", "input", input)
    return uneven_pooling_ops.adaptive_max_pool2d(input, output_size, return_indices)


def adaptive_max_pool2d_with_indices(
    input: Tensor,
    output_size: builtins.int | Sequence[builtins.int | None],
    return_indices: builtins.bool = False,
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool2d_with_indices", "input", input)
    return uneven_pooling_ops.adaptive_max_pool2d_with_indices(input, output_size, return_indices)


def adaptive_max_pool3d(
    input: Tensor,
    output_size: builtins.int | Sequence[builtins.int | None],
    return_indices: builtins.bool = False,
) -> Any:
    """The maxima of nearly equal bins over the last three dimensions. None keeps a size."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool3d", "input", input)
    return uneven_pooling_ops.adaptive_max_pool3d(input, output_size, return_indices)


def adaptive_max_pool3d_with_indices(
    input: Tensor,
    output_size: builtins.int | Sequence[builtins.int | None],
    return_indices: builtins.bool = False,
) -> Any:
    """Each bin's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("adaptive_max_pool3d_with_indices", "input", input)
    return uneven_pooling_ops.adaptive_max_pool3d_with_indices(input, output_size, return_indices)


def affine_grid(theta: Tensor, size: Any, align_corners: builtins.bool | None = None) -> Tensor:
    """The grid with which `grid_sample` applies affine maps, giving a result of shape `size`."""
    if not isinstance(theta, Tensor):
        raise not_a_tensor("affine_grid", "theta", theta)
    return grids_ops.affine_grid(theta, as_ints("affine_grid", size), align_corners)


def alpha_dropout(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = False,
    inplace: builtins.bool = False,
) -> Tensor:
    """Dropout that keeps the mean and the variance of a network with SELU activations."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("alpha_dropout", "input", input)
    return dropout_ops.alpha_dropout_functional(input, p, training, inplace)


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


def avg_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    ceil_mode: builtins.bool = False,
    count_include_pad: builtins.bool = True,
    divisor_override: builtins.int | None = None,
) -> Tensor:
    """The mean of each window over the last two dimensions, or its sum over a given divisor."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("avg_pool2d", "input", input)
    return average_pooling_ops.avg_pool2d(
        input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
    )


def avg_pool3d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    ceil_mode: builtins.bool = False,
    count_include_pad: builtins.bool = True,
    divisor_override: builtins.int | None = None,
) -> Tensor:
    """The mean of each window over the last three dimensions, or its sum over a given divisor."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("avg_pool3d", "input", input)
    return average_pooling_ops.avg_pool3d(
        input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
    )


def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: builtins.bool = False,
    momentum: builtins.float = 0.1,
    eps: builtins.float = 1e-05,
) -> Tensor:
    """Standardize each channel: in training by the batch's statistics, which it also tracks."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("batch_norm", "input", input)
    return batch_norm_ops.batch_norm_functional(
        input, running_mean, running_var, weight, bias, training, momentum, eps
    )


def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    """`input1 @ weight[k] @ input2 + bias[k]` for each output feature `k`."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("bilinear", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("bilinear", "input2", input2)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("bilinear", "weight", weight)
    return contractions_ops.bilinear(input1, input2, weight, bias)


def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`-target * log(input) - (1 - target) * log(1 - input)`, with logarithms of at least -100."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("binary_cross_entropy", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("binary_cross_entropy", "target", target)
    return probability_losses_ops.binary_cross_entropy(
        input, target, weight, size_average, reduce, reduction
    )


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(input)`, with its first term times `pos_weight`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("binary_cross_entropy_with_logits", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("binary_cross_entropy_with_logits", "target", target)
    return probability_losses_ops.binary_cross_entropy_with_logits(
        input, target, weight, size_average, reduce, reduction, pos_weight
    )


def celu(input: Tensor, alpha: builtins.float = 1.0, inplace: builtins.bool = False) -> Tensor:
    """`input` above zero, and `alpha * expm1(input / alpha)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("celu", "input", input)
    return activations_ops.celu_functional(input, alpha, inplace)


def celu_(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """`celu`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("celu_", "input", input)
    return activations_ops.celu_functional_(input, alpha)


def channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Cut the channels into equal groups, and take one from each in turn."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("channel_shuffle", "input", input)
    return shuffling_ops.channel_shuffle(input, groups)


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


def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: builtins.float = 0,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`1 - cosine` where the target is 1, and `max(0, cosine - margin)` where it is -1."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "input2", input2)
    if not isinstance(target, Tensor):
        raise not_a_tensor("cosine_embedding_loss", "target", target)
    return margin_losses_ops.cosine_embedding_loss(
        input1, input2, target, margin, size_average, reduce, reduction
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


def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    ignore_index: builtins.int = -100,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    label_smoothing: builtins.float = 0.0,
) -> Tensor:
    """The loss of raw scores against class indices, or against probabilities of the same shape."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("cross_entropy", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("cross_entropy", "target", target)
    return losses_ops.cross_entropy(
        input, target, weight, size_average, ignore_index, reduce, reduction, label_smoothing
    )


def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[builtins.int],
    target_lengths: Tensor | Sequence[builtins.int],
    blank: builtins.int = 0,
    reduction: str = "mean",
    zero_infinity: builtins.bool = False,
) -> Tensor:
    """The negated log-probability of label sequences, over all their alignments with the steps."""
    if not isinstance(log_probs, Tensor):
        raise not_a_tensor("ctc_loss", "log_probs", log_probs)
    if not isinstance(targets, Tensor):
        raise not_a_tensor("ctc_loss", "targets", targets)
    return ctc_ops.ctc_loss(
        log_probs, targets, input_lengths, target_lengths, blank, reduction, zero_infinity
    )


def dropout(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = True,
    inplace: builtins.bool = False,
) -> Tensor:
    """In training, zero each element with probability `p`, and divide the others by `1 - p`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout", "input", input)
    return dropout_ops.dropout_functional(input, p, training, inplace)


def dropout1d(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = True,
    inplace: builtins.bool = False,
) -> Tensor:
    """Dropout of whole channels of a signal, or of a batch of them."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout1d", "input", input)
    return dropout_ops.dropout1d(input, p, training, inplace)


def dropout2d(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = True,
    inplace: builtins.bool = False,
) -> Tensor:
    """Dropout of whole channels of a batch of images. The first dimension is always the batch."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout2d", "input", input)
    return dropout_ops.dropout2d(input, p, training, inplace)


def dropout3d(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = True,
    inplace: builtins.bool = False,
) -> Tensor:
    """Dropout of whole channels of a volume, or of a batch of them."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("dropout3d", "input", input)
    return dropout_ops.dropout3d(input, p, training, inplace)


def elu(input: Tensor, alpha: builtins.float = 1.0, inplace: builtins.bool = False) -> Tensor:
    """The exponential linear unit: `input` above zero, and `alpha * expm1(input)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("elu", "input", input)
    return activations_ops.elu(input, alpha, inplace)


def elu_(input: Tensor, alpha: builtins.float = 1.0) -> Tensor:
    """The exponential linear unit, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("elu_", "input", input)
    return activations_ops.elu_(input, alpha)


def embedding(
    input: Tensor,
    weight: Tensor,
    padding_idx: builtins.int | None = None,
    max_norm: builtins.float | None = None,
    norm_type: builtins.float = 2.0,
    scale_grad_by_freq: builtins.bool = False,
    sparse: builtins.bool = False,
) -> Tensor:
    """The weight's row for each index. With `max_norm`, longer rows first shrink in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("embedding", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("embedding", "weight", weight)
    return embeddings_ops.embedding_functional(
        input, weight, padding_idx, max_norm, norm_type, scale_grad_by_freq, sparse
    )


def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: builtins.float | None = None,
    norm_type: builtins.float = 2,
    scale_grad_by_freq: builtins.bool = False,
    mode: str = "mean",
    sparse: builtins.bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: builtins.bool = False,
    padding_idx: builtins.int | None = None,
) -> Tensor:
    """The "sum", "mean" or "max" of each bag of rows: a row of indices, or a run from an offset."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("embedding_bag", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("embedding_bag", "weight", weight)
    return embedding_bags_ops.embedding_bag_functional(
        input,
        weight,
        offsets,
        max_norm,
        norm_type,
        scale_grad_by_freq,
        mode,
        sparse,
        per_sample_weights,
        include_last_offset,
        padding_idx,
    )


def feature_alpha_dropout(
    input: Tensor,
    p: builtins.float = 0.5,
    training: builtins.bool = False,
    inplace: builtins.bool = False,
) -> Tensor:
    """`alpha_dropout` of whole channels, which are the second dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("feature_alpha_dropout", "input", input)
    return dropout_ops.feature_alpha_dropout_functional(input, p, training, inplace)


def fold(
    input: Tensor,
    output_size: Dims,
    kernel_size: Dims,
    dilation: Dims = 1,
    padding: Dims = 0,
    stride: Dims = 1,
) -> Tensor:
    """The adjoint of `unfold`: each column is added to its window of an image of `output_size`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fold", "input", input)
    return folding_ops.fold(input, output_size, kernel_size, dilation, padding, stride)


def fractional_max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: builtins.float | Sequence[builtins.float] | None = None,
    return_indices: builtins.bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """The maxima of windows over the last two dimensions, which are spread by random steps."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fractional_max_pool2d", "input", input)
    return uneven_pooling_ops.fractional_max_pool2d(
        input, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def fractional_max_pool2d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: builtins.float | Sequence[builtins.float] | None = None,
    return_indices: builtins.bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fractional_max_pool2d_with_indices", "input", input)
    return uneven_pooling_ops.fractional_max_pool2d_with_indices(
        input, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def fractional_max_pool3d(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: builtins.float | Sequence[builtins.float] | None = None,
    return_indices: builtins.bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """The maxima of windows over the last three dimensions, which are spread by random steps."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fractional_max_pool3d", "input", input)
    return uneven_pooling_ops.fractional_max_pool3d(
        input, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def fractional_max_pool3d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    output_size: Dims | None = None,
    output_ratio: builtins.float | Sequence[builtins.float] | None = None,
    return_indices: builtins.bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("fractional_max_pool3d_with_indices", "input", input)
    return uneven_pooling_ops.fractional_max_pool3d_with_indices(
        input, kernel_size, output_size, output_ratio, return_indices, _random_samples
    )


def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | builtins.float,
    full: builtins.bool = False,
    eps: builtins.float = 1e-06,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-likelihood of targets, given means and variances of at least `eps`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gaussian_nll_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("gaussian_nll_loss", "target", target)
    return regression_losses_ops.gaussian_nll_loss(input, target, var, full, eps, reduction)


def gelu(input: Tensor, *, approximate: str = "none", out: Any = None) -> Tensor:
    """`input` times the normal distribution function at it, or with "tanh" an estimate of that."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gelu", "input", input)
    return activations_ops.gelu(input, approximate=approximate, out=out)


@numpy_keywords
def glu(input: Tensor, dim: builtins.int = -1) -> Tensor:
    """The gated linear unit: the first half along `dim`, times the sigmoid of the second."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("glu", "input", input)
    return activations_ops.glu(input, dim)


def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: builtins.bool | None = None,
) -> Tensor:
    """The input's values at a grid of shape (batch, *size, coordinates), where x comes first."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("grid_sample", "input", input)
    if not isinstance(grid, Tensor):
        raise not_a_tensor("grid_sample", "grid", grid)
    return grids_ops.grid_sample(input, grid, mode, padding_mode, align_corners)


def group_norm(
    input: Tensor,
    num_groups: builtins.int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: builtins.float = 1e-05,
) -> Tensor:
    """Standardize each group of a sample's channels, then scale and shift each channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("group_norm", "input", input)
    return channel_norms_ops.group_norm_functional(input, num_groups, weight, bias, eps)


@numpy_keywords
def gumbel_softmax(
    logits: Tensor,
    tau: builtins.float = 1,
    hard: builtins.bool = False,
    eps: builtins.float = 1e-10,
    dim: builtins.int = -1,
) -> Tensor:
    """A random category, blurred by the temperature `tau` so that it has a gradient."""
    if not isinstance(logits, Tensor):
        raise not_a_tensor("gumbel_softmax", "logits", logits)
    return softmax_ops.gumbel_softmax(logits, tau, hard, eps, dim)


def hardshrink(input: Tensor, lambd: Number = 0.5, *, out: Any = None) -> Tensor:
    """Replace the elements within `lambd` of zero with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardshrink", "input", input)
    return rectifiers_ops.hardshrink(input, lambd, out=out)


def hardsigmoid(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """`relu6(input + 3) / 6`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardsigmoid", "input", input)
    return activations_ops.hardsigmoid(input, inplace)


def hardswish(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """`input * hardsigmoid(input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardswish", "input", input)
    return activations_ops.hardswish(input, inplace)


def hardtanh(
    input: Tensor,
    min_val: builtins.float = -1.0,
    max_val: builtins.float = 1.0,
    inplace: builtins.bool = False,
) -> Tensor:
    """Limit the elements to `[min_val, max_val]`. Unlike `clamp`, it has no slope at the limits."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardtanh", "input", input)
    return rectifiers_ops.hardtanh(input, min_val, max_val, inplace)


def hardtanh_(
    input: Tensor, min_val: builtins.float = -1.0, max_val: builtins.float = 1.0
) -> Tensor:
    """`hardtanh`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardtanh_", "input", input)
    return rectifiers_ops.hardtanh_(input, min_val, max_val)


def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: builtins.float = 1.0,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """A distance where the target is 1, and its shortfall from `margin` where the target is -1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hinge_embedding_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("hinge_embedding_loss", "target", target)
    return margin_losses_ops.hinge_embedding_loss(
        input, target, margin, size_average, reduce, reduction
    )


def huber_loss(
    input: Tensor,
    target: Tensor,
    reduction: str = "mean",
    delta: builtins.float = 1.0,
    weight: Tensor | None = None,
) -> Tensor:
    """Half the squared difference up to a difference of `delta`, and a straight line beyond."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("huber_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("huber_loss", "target", target)
    return regression_losses_ops.huber_loss(input, target, reduction, delta, weight)


def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: builtins.bool = True,
    momentum: builtins.float = 0.1,
    eps: builtins.float = 1e-05,
) -> Tensor:
    """Standardize each channel of each sample, by its own statistics or by the running ones."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("instance_norm", "input", input)
    return channel_norms_ops.instance_norm_functional(
        input, running_mean, running_var, weight, bias, use_input_stats, momentum, eps
    )


def interpolate(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: builtins.float | Sequence[builtins.float] | None = None,
    mode: str = "nearest",
    align_corners: builtins.bool | None = None,
    recompute_scale_factor: builtins.bool | None = None,
    antialias: builtins.bool = False,
) -> Tensor:
    """Resize the dimensions that follow the batch and the channels."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("interpolate", "input", input)
    return interpolation_ops.interpolate(
        input, size, scale_factor, mode, align_corners, recompute_scale_factor, antialias
    )


def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    log_target: builtins.bool = False,
) -> Tensor:
    """`target * (log(target) - input)`. The reduction 'batchmean' gives the true divergence."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("kl_div", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("kl_div", "target", target)
    return probability_losses_ops.kl_div(input, target, size_average, reduce, reduction, log_target)


def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The absolute differences, averaged by default."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("l1_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("l1_loss", "target", target)
    return regression_losses_ops.l1_loss(input, target, size_average, reduce, reduction, weight)


def layer_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: builtins.float = 1e-05,
) -> Tensor:
    """Standardize over the last dimensions, which have `normalized_shape`, then scale and shift."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("layer_norm", "input", input)
    return layer_norm_ops.layer_norm_functional(
        input, as_ints("layer_norm", normalized_shape), weight, bias, eps
    )


def leaky_relu(
    input: Tensor, negative_slope: builtins.float = 0.01, inplace: builtins.bool = False
) -> Tensor:
    """`input` above zero, and `negative_slope * input` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("leaky_relu", "input", input)
    return rectifiers_ops.leaky_relu(input, negative_slope, inplace)


def leaky_relu_(input: Tensor, negative_slope: builtins.float = 0.01) -> Tensor:
    """`leaky_relu`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("leaky_relu_", "input", input)
    return rectifiers_ops.leaky_relu_(input, negative_slope)


def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Any = None) -> Tensor:
    """`input @ weight.T + bias`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("linear", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("linear", "weight", weight)
    result = products_ops.linear(input, weight, bias)
    return result if out is None else write_out("linear", result, out)


def linear_cross_entropy(
    input: Tensor,
    linear_weight: Tensor,
    target: Tensor,
    *,
    linear_bias: Tensor | None = None,
    weight: Tensor | None = None,
    reduction: str = "mean",
    ignore_index: builtins.int | None = None,
    label_smoothing: builtins.float = 0.0,
    options: LinearCrossEntropyOptions | None = None,
) -> Tensor:
    """`cross_entropy` of `linear(input, linear_weight, linear_bias)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("linear_cross_entropy", "input", input)
    if not isinstance(linear_weight, Tensor):
        raise not_a_tensor("linear_cross_entropy", "linear_weight", linear_weight)
    if not isinstance(target, Tensor):
        raise not_a_tensor("linear_cross_entropy", "target", target)
    return linear_cross_entropy_ops.linear_cross_entropy(
        input,
        linear_weight,
        target,
        linear_bias=linear_bias,
        weight=weight,
        reduction=reduction,
        ignore_index=ignore_index,
        label_smoothing=label_smoothing,
        options=options,
    )


def local_response_norm(
    input: Tensor,
    size: builtins.int,
    alpha: builtins.float = 0.0001,
    beta: builtins.float = 0.75,
    k: builtins.float = 1.0,
) -> Tensor:
    """Divide by `(k + alpha * m) ** beta`, where m is the mean square of `size` near channels."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("local_response_norm", "input", input)
    return channel_norms_ops.local_response_norm(input, size, alpha, beta, k)


@numpy_keywords
def log_softmax(
    input: Tensor,
    dim: builtins.int | None = None,
    _stacklevel: builtins.int = 3,
    dtype: DType | None = None,
) -> Tensor:
    """The logarithm of `softmax`, accurate even where that would round to zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("log_softmax", "input", input)
    return softmax_ops.functional_log_softmax(input, dim, _stacklevel, dtype)


def logsigmoid(input: Tensor, *, out: Any = None) -> Tensor:
    """`log(sigmoid(input))`, without overflow."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("logsigmoid", "input", input)
    return activations_ops.logsigmoid(input, out=out)


def lp_pool1d(
    input: Tensor,
    norm_type: builtins.float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lp_pool1d", "input", input)
    return power_pooling_ops.lp_pool1d(input, norm_type, kernel_size, stride, ceil_mode)


def lp_pool2d(
    input: Tensor,
    norm_type: builtins.float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last two dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lp_pool2d", "input", input)
    return power_pooling_ops.lp_pool2d(input, norm_type, kernel_size, stride, ceil_mode)


def lp_pool3d(
    input: Tensor,
    norm_type: builtins.float,
    kernel_size: Dims,
    stride: Dims | None = None,
    ceil_mode: builtins.bool = False,
) -> Tensor:
    """The root of the sum of powers in each window over the last three dimensions."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("lp_pool3d", "input", input)
    return power_pooling_ops.lp_pool3d(input, norm_type, kernel_size, stride, ceil_mode)


def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: builtins.float = 0,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`max(0, margin - target * (input1 - input2))`, for targets of 1 and -1."""
    if not isinstance(input1, Tensor):
        raise not_a_tensor("margin_ranking_loss", "input1", input1)
    if not isinstance(input2, Tensor):
        raise not_a_tensor("margin_ranking_loss", "input2", input2)
    if not isinstance(target, Tensor):
        raise not_a_tensor("margin_ranking_loss", "target", target)
    return margin_losses_ops.margin_ranking_loss(
        input1, input2, target, margin, size_average, reduce, reduction
    )


def max_pool1d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool1d", "input", input)
    return max_pooling_ops.max_pool1d_functional(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_pool1d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool1d_with_indices", "input", input)
    return max_pooling_ops.max_pool1d_with_indices_functional(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_pool2d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool2d", "input", input)
    return max_pooling_ops.max_pool2d_functional(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_pool2d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool2d_with_indices", "input", input)
    return max_pooling_ops.max_pool2d_with_indices(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_pool3d(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and, if asked for, its flat position in the channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool3d", "input", input)
    return max_pooling_ops.max_pool3d_functional(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_pool3d_with_indices(
    input: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    dilation: Dims = 1,
    ceil_mode: builtins.bool = False,
    return_indices: builtins.bool = False,
) -> Any:
    """Each window's maximum and its flat position, whatever `return_indices` says."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_pool3d_with_indices", "input", input)
    return max_pooling_ops.max_pool3d_with_indices(
        input, kernel_size, stride, padding, dilation, ceil_mode, return_indices
    )


def max_unpool1d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[builtins.int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool1d` gave as `indices`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_unpool1d", "input", input)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("max_unpool1d", "indices", indices)
    return unpooling_ops.max_unpool1d(input, indices, kernel_size, stride, padding, output_size)


def max_unpool2d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[builtins.int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool2d` gave as `indices`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_unpool2d", "input", input)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("max_unpool2d", "indices", indices)
    return unpooling_ops.max_unpool2d(input, indices, kernel_size, stride, padding, output_size)


def max_unpool3d(
    input: Tensor,
    indices: Tensor,
    kernel_size: Dims,
    stride: Dims | None = None,
    padding: Dims = 0,
    output_size: Sequence[builtins.int] | None = None,
) -> Tensor:
    """Zeros, with the input at the positions that `max_pool3d` gave as `indices`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("max_unpool3d", "input", input)
    if not isinstance(indices, Tensor):
        raise not_a_tensor("max_unpool3d", "indices", indices)
    return unpooling_ops.max_unpool3d(input, indices, kernel_size, stride, padding, output_size)


def mish(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """`input * tanh(softplus(input))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mish", "input", input)
    return activations_ops.mish(input, inplace)


def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The squared differences, averaged by default."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("mse_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("mse_loss", "target", target)
    return regression_losses_ops.mse_loss(input, target, size_average, reduce, reduction, weight)


def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: builtins.int,
    num_heads: builtins.int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: builtins.bool,
    dropout_p: builtins.float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: builtins.bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: builtins.bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: builtins.bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    static_k: Tensor | None = None,
    static_v: Tensor | None = None,
    average_attn_weights: builtins.bool = True,
    is_causal: builtins.bool = False,
) -> tuple[Tensor, Tensor | None]:
    """The result of attention over (length, batch, features), and the weights that it gave."""
    if not isinstance(query, Tensor):
        raise not_a_tensor("multi_head_attention_forward", "query", query)
    if not isinstance(key, Tensor):
        raise not_a_tensor("multi_head_attention_forward", "key", key)
    if not isinstance(value, Tensor):
        raise not_a_tensor("multi_head_attention_forward", "value", value)
    if not isinstance(out_proj_weight, Tensor):
        raise not_a_tensor("multi_head_attention_forward", "out_proj_weight", out_proj_weight)
    return multi_head_attention_ops.multi_head_attention_forward(
        query,
        key,
        value,
        embed_dim_to_check,
        num_heads,
        in_proj_weight,
        in_proj_bias,
        bias_k,
        bias_v,
        add_zero_attn,
        dropout_p,
        out_proj_weight,
        out_proj_bias,
        training,
        key_padding_mask,
        need_weights,
        attn_mask,
        use_separate_proj_weight,
        q_proj_weight,
        k_proj_weight,
        v_proj_weight,
        static_k,
        static_v,
        average_attn_weights,
        is_causal,
    )


def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: builtins.int = 1,
    margin: builtins.float = 1.0,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`max(0, margin - the target's score + another's) ** p`, averaged over all classes."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("multi_margin_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("multi_margin_loss", "target", target)
    return margin_losses_ops.multi_margin_loss(
        input, target, p, margin, weight, size_average, reduce, reduction
    )


def multilabel_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`multi_margin_loss`, summed over several target classes, which are no rivals of each other."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("multilabel_margin_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("multilabel_margin_loss", "target", target)
    return margin_losses_ops.multilabel_margin_loss(input, target, size_average, reduce, reduction)


def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The binary cross entropy of logits, averaged over the classes in the last dimension."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("multilabel_soft_margin_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("multilabel_soft_margin_loss", "target", target)
    return probability_losses_ops.multilabel_soft_margin_loss(
        input, target, weight, size_average, reduce, reduction
    )


def native_channel_shuffle(input: Tensor, groups: builtins.int) -> Tensor:
    """Cut the channels into equal groups, and take one from each in turn."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("native_channel_shuffle", "input", input)
    return shuffling_ops.channel_shuffle(input, groups)


def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: builtins.bool | None = None,
    ignore_index: builtins.int = -100,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-probability of each target class, averaged by default."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("nll_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("nll_loss", "target", target)
    return losses_ops.nll_loss(input, target, weight, size_average, ignore_index, reduce, reduction)


@numpy_keywords
def normalize(
    input: Tensor,
    p: builtins.float = 2.0,
    dim: Dims = 1,
    eps: builtins.float = 1e-12,
    out: Tensor | None = None,
) -> Tensor:
    """The vectors along `dim` divided by their p-norm, or by `eps` where that is larger."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("normalize", "input", input)
    return norms_ops.normalize(input, p, dim, eps, out)


def one_hot(input: Tensor, num_classes: builtins.int = -1) -> Tensor:
    """A new last dimension with a 1 at each element's class. By default, the largest is the last."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("one_hot", "input", input)
    return positions_ops.one_hot(input, num_classes)


def pad(
    input: Tensor, pad: Any, mode: str = "constant", value: builtins.float | None = None
) -> Tensor:
    """Pad the last dimensions, in the mode "constant", "reflect", "replicate" or "circular"."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pad", "input", input)
    return padding_ops.pad(input, as_ints("pad", pad), mode, value)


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


def pdist(input: Tensor, p: builtins.float = 2) -> Tensor:
    """The p-norm distance from each row of a matrix to each later row, as one vector."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pdist", "input", input)
    return metrics_ops.pdist(input, p)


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


def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: builtins.bool = True,
    full: builtins.bool = False,
    size_average: builtins.bool | None = None,
    eps: builtins.float = 1e-08,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-likelihood of counts, given rates or by default their logarithms."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("poisson_nll_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("poisson_nll_loss", "target", target)
    return regression_losses_ops.poisson_nll_loss(
        input, target, log_input, full, size_average, eps, reduce, reduction
    )


def prelu(input: Tensor, weight: Tensor) -> Tensor:
    """`leaky_relu` with a learned slope: one for all elements, or one for each channel."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("prelu", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("prelu", "weight", weight)
    return rectifiers_ops.prelu(input, weight)


def relu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Replace negative elements with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu", "input", input)
    return rectifiers_ops.relu_functional(input, inplace)


def relu6(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Limit the elements to `[0, 6]`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu6", "input", input)
    return rectifiers_ops.relu6(input, inplace)


def relu_(input: Tensor) -> Tensor:
    """Replace negative elements with zero, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu_", "input", input)
    return rectifiers_ops.relu_functional_(input)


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


def rrelu(
    input: Tensor,
    lower: builtins.float = 1 / 8,
    upper: builtins.float = 1 / 3,
    training: builtins.bool = False,
    inplace: builtins.bool = False,
) -> Tensor:
    """`leaky_relu` with slopes drawn between the bounds in training, and their mean otherwise."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rrelu", "input", input)
    return rectifiers_ops.rrelu_functional(input, lower, upper, training, inplace)


def rrelu_(
    input: Tensor,
    lower: builtins.float = 1 / 8,
    upper: builtins.float = 1 / 3,
    training: builtins.bool = False,
    generator: Generator | None = None,
) -> Tensor:
    """`rrelu`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("rrelu_", "input", input)
    return rectifiers_ops.rrelu_functional_(input, lower, upper, training, generator)


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: builtins.float = 0.0,
    is_causal: builtins.bool = False,
    *,
    scale: builtins.float | None = None,
    enable_gqa: builtins.bool = False,
) -> Tensor:
    """`softmax(query @ key.mT * scale + attn_mask) @ value`; a query that sees no key gets zeros."""
    if not isinstance(query, Tensor):
        raise not_a_tensor("scaled_dot_product_attention", "query", query)
    if not isinstance(key, Tensor):
        raise not_a_tensor("scaled_dot_product_attention", "key", key)
    if not isinstance(value, Tensor):
        raise not_a_tensor("scaled_dot_product_attention", "value", value)
    return attention_ops.scaled_dot_product_attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale=scale, enable_gqa=enable_gqa
    )


def selu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """The scaled exponential linear unit: about `1.05 x` above zero, `1.76 expm1(x)` below."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("selu", "input", input)
    return activations_ops.selu_functional(input, inplace)


def selu_(input: Tensor) -> Tensor:
    """The scaled exponential linear unit, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("selu_", "input", input)
    return activations_ops.selu_functional_(input)


def sigmoid(input: Tensor) -> Tensor:
    """The logistic function, `1 / (1 + exp(-input))`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("sigmoid", "input", input)
    return activations_ops.sigmoid_functional(input)


def silu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """`input * sigmoid(input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("silu", "input", input)
    return activations_ops.silu(input, inplace)


def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
    beta: builtins.float = 1.0,
) -> Tensor:
    """`l1_loss` with its kink rounded off over a width of `beta`: `huber_loss` divided by that."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("smooth_l1_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("smooth_l1_loss", "target", target)
    return regression_losses_ops.smooth_l1_loss(
        input, target, size_average, reduce, reduction, beta
    )


def soft_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`log(1 + exp(-target * input))`, for targets of 1 and -1."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("soft_margin_loss", "input", input)
    if not isinstance(target, Tensor):
        raise not_a_tensor("soft_margin_loss", "target", target)
    return probability_losses_ops.soft_margin_loss(input, target, size_average, reduce, reduction)


@numpy_keywords
def softmax(
    input: Tensor,
    dim: builtins.int | None = None,
    _stacklevel: builtins.int = 3,
    dtype: DType | None = None,
) -> Tensor:
    """The exponentials, scaled to add up to one along `dim`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softmax", "input", input)
    return softmax_ops.functional_softmax(input, dim, _stacklevel, dtype)


@numpy_keywords
def softmin(
    input: Tensor,
    dim: builtins.int | None = None,
    _stacklevel: builtins.int = 3,
    dtype: DType | None = None,
) -> Tensor:
    """The `softmax` of the negated scores, so that the lowest gets the most."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softmin", "input", input)
    return softmax_ops.softmin(input, dim, _stacklevel, dtype)


def softplus(
    input: Tensor, beta: builtins.float = 1.0, threshold: builtins.float = 20.0, *, out: Any = None
) -> Tensor:
    """`log(1 + exp(beta * input)) / beta`, or `input` where `beta * input > threshold`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softplus", "input", input)
    return activations_ops.softplus(input, beta, threshold, out=out)


def softshrink(input: Tensor, lambd: Number = 0.5, *, out: Any = None) -> Tensor:
    """Move each element toward zero by `lambd`, but not past it."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softshrink", "input", input)
    return rectifiers_ops.softshrink(input, lambd, out=out)


def softsign(input: Tensor) -> Tensor:
    """`input / (1 + |input|)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softsign", "input", input)
    return activations_ops.softsign(input)


def tanh(input: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tanh", "input", input)
    return activations_ops.tanh_functional(input)


def tanhshrink(input: Tensor) -> Tensor:
    """`input - tanh(input)`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("tanhshrink", "input", input)
    return activations_ops.tanhshrink(input)


def threshold(
    input: Tensor, threshold: builtins.float, value: builtins.float, inplace: builtins.bool = False
) -> Tensor:
    """Replace the elements that are at most `threshold` with `value`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("threshold", "input", input)
    return rectifiers_ops.threshold_functional(input, threshold, value, inplace)


def threshold_(input: Tensor, threshold: Number, value: Number) -> Tensor:
    """`threshold`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("threshold_", "input", input)
    return rectifiers_ops.threshold_functional_(input, threshold, value)


def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: builtins.float = 1.0,
    p: builtins.float = 2,
    eps: builtins.float = 1e-06,
    swap: builtins.bool = False,
    size_average: builtins.bool | None = None,
    reduce: builtins.bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`triplet_margin_with_distance_loss`, with `pairwise_distance` for `p` and `eps`."""
    if not isinstance(anchor, Tensor):
        raise not_a_tensor("triplet_margin_loss", "anchor", anchor)
    if not isinstance(positive, Tensor):
        raise not_a_tensor("triplet_margin_loss", "positive", positive)
    if not isinstance(negative, Tensor):
        raise not_a_tensor("triplet_margin_loss", "negative", negative)
    return margin_losses_ops.triplet_margin_loss(
        anchor, positive, negative, margin, p, eps, swap, size_average, reduce, reduction
    )


def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: builtins.float = 1.0,
    swap: builtins.bool = False,
    reduction: str = "mean",
) -> Tensor:
    """How far the negative is from being `margin` further from the anchor than the positive."""
    if not isinstance(anchor, Tensor):
        raise not_a_tensor("triplet_margin_with_distance_loss", "anchor", anchor)
    if not isinstance(positive, Tensor):
        raise not_a_tensor("triplet_margin_with_distance_loss", "positive", positive)
    if not isinstance(negative, Tensor):
        raise not_a_tensor("triplet_margin_with_distance_loss", "negative", negative)
    return margin_losses_ops.triplet_margin_with_distance_loss(
        anchor,
        positive,
        negative,
        distance_function=distance_function,
        margin=margin,
        swap=swap,
        reduction=reduction,
    )


def unfold(
    input: Tensor, kernel_size: Dims, dilation: Dims = 1, padding: Dims = 0, stride: Dims = 1
) -> Tensor:
    """Each window of each image as a column, in the shape (batch, channels * taps, windows)."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("unfold", "input", input)
    return folding_ops.unfold_images(input, kernel_size, dilation, padding, stride)


def upsample(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: builtins.float | Sequence[builtins.float] | None = None,
    mode: str = "nearest",
    align_corners: builtins.bool | None = None,
) -> Tensor:
    """A deprecated name for `interpolate`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("upsample", "input", input)
    return interpolation_ops.upsample(input, size, scale_factor, mode, align_corners)


def upsample_bilinear(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: builtins.float | Sequence[builtins.float] | None = None,
) -> Tensor:
    """A deprecated name for `interpolate` in the mode "bilinear", with aligned corners."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("upsample_bilinear", "input", input)
    return interpolation_ops.upsample_bilinear(input, size, scale_factor)


def upsample_nearest(
    input: Tensor,
    size: Dims | None = None,
    scale_factor: builtins.float | Sequence[builtins.float] | None = None,
) -> Tensor:
    """A deprecated name for `interpolate` in the mode "nearest"."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("upsample_nearest", "input", input)
    return interpolation_ops.upsample_nearest(input, size, scale_factor)
