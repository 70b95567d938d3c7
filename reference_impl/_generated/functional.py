"""Written by tools/generate_forms.py from the ops' definitions. Do not edit."""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from typing import Any

from reference_impl._core.dtypes import DType
from reference_impl._core.shapes import Dims, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forwarding import (
    not_a_tensor,
    numpy_keywords,
)
from reference_impl._executors.writes import write_out
from reference_impl._ops import activations as activations_ops
from reference_impl._ops import attention as attention_ops
from reference_impl._ops import average_pooling as average_pooling_ops
from reference_impl._ops import batch_norm as batch_norm_ops
from reference_impl._ops import convolution as convolution_ops
from reference_impl._ops import dropout as dropout_ops
from reference_impl._ops import embeddings as embeddings_ops
from reference_impl._ops import layer_norm as layer_norm_ops
from reference_impl._ops import losses as losses_ops
from reference_impl._ops import max_pooling as max_pooling_ops
from reference_impl._ops import norms as norms_ops
from reference_impl._ops import padding as padding_ops
from reference_impl._ops import products as products_ops
from reference_impl._ops import softmax as softmax_ops

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "batch_norm",
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "cross_entropy",
    "dropout",
    "dropout1d",
    "dropout2d",
    "dropout3d",
    "elu",
    "elu_",
    "embedding",
    "gelu",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "layer_norm",
    "leaky_relu",
    "leaky_relu_",
    "linear",
    "log_softmax",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool2d_with_indices",
    "max_pool3d",
    "max_pool3d_with_indices",
    "mish",
    "mse_loss",
    "nll_loss",
    "normalize",
    "pad",
    "relu",
    "relu6",
    "relu_",
    "scaled_dot_product_attention",
    "selu",
    "selu_",
    "sigmoid",
    "silu",
    "softmax",
    "softplus",
    "softsign",
    "tanh",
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


def gelu(input: Tensor, *, approximate: str = "none", out: Any = None) -> Tensor:
    """`input` times the normal distribution function at it, or with "tanh" an estimate of that."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("gelu", "input", input)
    return activations_ops.gelu(input, approximate=approximate, out=out)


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
    return activations_ops.hardtanh(input, min_val, max_val, inplace)


def hardtanh_(
    input: Tensor, min_val: builtins.float = -1.0, max_val: builtins.float = 1.0
) -> Tensor:
    """`hardtanh`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("hardtanh_", "input", input)
    return activations_ops.hardtanh_(input, min_val, max_val)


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
    return activations_ops.leaky_relu(input, negative_slope, inplace)


def leaky_relu_(input: Tensor, negative_slope: builtins.float = 0.01) -> Tensor:
    """`leaky_relu`, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("leaky_relu_", "input", input)
    return activations_ops.leaky_relu_(input, negative_slope)


def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None, *, out: Any = None) -> Tensor:
    """`input @ weight.T + bias`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("linear", "input", input)
    if not isinstance(weight, Tensor):
        raise not_a_tensor("linear", "weight", weight)
    result = products_ops.linear(input, weight, bias)
    return result if out is None else write_out("linear", result, out)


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
    return losses_ops.mse_loss(input, target, size_average, reduce, reduction, weight)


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


def pad(
    input: Tensor, pad: Any, mode: str = "constant", value: builtins.float | None = None
) -> Tensor:
    """Pad the last dimensions, in the mode "constant", "reflect", "replicate" or "circular"."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("pad", "input", input)
    return padding_ops.pad(input, as_ints("pad", pad), mode, value)


def relu(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Replace negative elements with zero."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu", "input", input)
    return activations_ops.relu_functional(input, inplace)


def relu6(input: Tensor, inplace: builtins.bool = False) -> Tensor:
    """Limit the elements to `[0, 6]`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu6", "input", input)
    return activations_ops.relu6(input, inplace)


def relu_(input: Tensor) -> Tensor:
    """Replace negative elements with zero, in place."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("relu_", "input", input)
    return activations_ops.relu_functional_(input)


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


def softplus(
    input: Tensor, beta: builtins.float = 1.0, threshold: builtins.float = 20.0, *, out: Any = None
) -> Tensor:
    """`log(1 + exp(beta * input)) / beta`, or `input` where `beta * input > threshold`."""
    if not isinstance(input, Tensor):
        raise not_a_tensor("softplus", "input", input)
    return activations_ops.softplus(input, beta, threshold, out=out)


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
