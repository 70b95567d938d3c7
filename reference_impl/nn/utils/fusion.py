"""Folding a batch norm in evaluation mode into the layer before it."""

from __future__ import annotations

import copy
from typing import Any

from reference_impl._core.tensor import Tensor
from reference_impl.nn.modules.module import M
from reference_impl.nn.parameter import Parameter


def fuse_conv_bn_weights(
    conv_w: Tensor,
    conv_b: Tensor | None,
    bn_rm: Tensor,
    bn_rv: Tensor,
    bn_eps: float,
    bn_w: Tensor | None,
    bn_b: Tensor | None,
    transpose: bool = False,
) -> tuple[Parameter, Parameter]:
    """The weight and bias of one convolution that also does the batch norm's work."""
    scale = (bn_rv + bn_eps).rsqrt()
    if bn_w is not None:
        scale = scale * bn_w
    later_dims = conv_w.ndim - (2 if transpose else 1)
    weight = conv_w * scale.reshape(-1, *[1] * later_dims)
    old_bias = bn_rm.new_zeros(bn_rm.shape, dtype=conv_w.dtype) if conv_b is None else conv_b
    bias = (old_bias - bn_rm) * scale + (0 if bn_b is None else bn_b)
    return _in_place_of(conv_w, weight), _in_place_of(old_bias, bias)


def fuse_linear_bn_weights(
    linear_w: Tensor,
    linear_b: Tensor | None,
    bn_rm: Tensor,
    bn_rv: Tensor,
    bn_eps: float,
    bn_w: Tensor,
    bn_b: Tensor,
) -> tuple[Parameter, Parameter]:
    """The weight and bias of one linear layer that also does the batch norm's work."""
    if bn_w is None or bn_b is None:
        raise TypeError("fuse_linear_bn_weights: the batch norm needs a weight and a bias")
    return fuse_conv_bn_weights(linear_w, linear_b, bn_rm, bn_rv, bn_eps, bn_w, bn_b)


def fuse_conv_bn_eval(conv: M, bn: Any, transpose: bool = False) -> M:
    """A copy of the convolution that gives `bn(conv(x))`."""
    fused: Any = _copy_for_fusing(conv, bn)
    fused.weight, fused.bias = fuse_conv_bn_weights(*_weights(fused, bn), transpose)
    return fused


def fuse_linear_bn_eval(linear: M, bn: Any) -> M:
    """A copy of the linear layer that gives `bn(linear(x))`."""
    if bn.num_features not in (1, linear.out_features):
        raise AssertionError(
            f"a batch norm of {bn.num_features} cannot follow {linear.out_features} outputs"
        )
    fused: Any = _copy_for_fusing(linear, bn)
    fused.weight, fused.bias = fuse_linear_bn_weights(*_weights(fused, bn))
    return fused


def _copy_for_fusing(layer: M, bn: Any) -> M:
    if layer.training or bn.training:
        raise AssertionError("only layers in evaluation mode can be fused")
    if bn.running_mean is None or bn.running_var is None:
        raise AssertionError("a batch norm without running statistics cannot be fused")
    return copy.deepcopy(layer)


def _weights(layer: Any, bn: Any) -> tuple[Any, Any, Any, Any, Any, Any, Any]:
    return layer.weight, layer.bias, bn.running_mean, bn.running_var, bn.eps, bn.weight, bn.bias


def _in_place_of(old: Tensor, values: Tensor) -> Parameter:
    return Parameter(values.to(old.dtype), old.requires_grad)
