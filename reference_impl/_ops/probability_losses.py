"""Losses that compare probabilities element by element."""

from __future__ import annotations

import warnings
from typing import Any

from reference_impl._core import shapes
from reference_impl._core.tensor import Operand, Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.pointwise import NOT_FLOAT, pointwise
from reference_impl._ops.activations import logsigmoid
from reference_impl._ops.copying import converted
from reference_impl._ops.loss_reduction import (
    chosen_reduction,
    numbered_reduction,
    reduced,
    require_constant,
)
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import require_flag, require_floating
from reference_impl.backends.formulas import LEAST_VARIANCE, LOWEST_LOG
from reference_impl.backends.kernels import Array


def _require_same_shape(name: str, input: Tensor, target: Tensor) -> None:
    if input.shape != target.shape:
        raise ValueError(
            f"{name}: the target has the shape {list(target.shape)}, not {list(input.shape)}"
        )


def _checked_factor(name: str, parameter: str, factor: Tensor, input: Tensor) -> Tensor:
    require_constant(name, parameter, factor)
    if not shapes.expands_to(factor.shape, input.shape):
        raise RuntimeError(
            f"{name}: {parameter} has the shape {list(factor.shape)}, "
            f"which does not broadcast to {list(input.shape)}"
        )
    return factor


def _weighted(name: str, losses: Tensor, weight: Tensor | None) -> Tensor:
    if weight is None:
        return losses
    return converted(losses * _checked_factor(name, "weight", weight, losses), losses.dtype)


def _variance(chance: Tensor) -> Tensor:
    return (chance + LEAST_VARIANCE) * (1 - chance + LEAST_VARIANCE)


def _curvature(input: Tensor, target: Tensor) -> Tensor:
    return (input * input - 2 * input * target + target) / _variance(input).square()


@pointwise(
    scale=lambda grad, input, target: grad * ((input - target) / _variance(input)),
    input=lambda grad, scale, input, target: grad * scale * _curvature(input, target),
    target=lambda grad, scale, input: -grad * scale / (input * (1 - input)).clamp(LEAST_VARIANCE),
)
def _binary_cross_entropy_slope(xp: Any, scale: Array, input: Array, target: Array) -> Array:
    return scale * (input - target) / xp.maximum(input * (1 - input), LEAST_VARIANCE)


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, target: _binary_cross_entropy_slope(grad, input, target),
    target=lambda grad, input: -grad * (input / (1 - input)).log(),
)
def _binary_cross_entropy(xp: Any, input: Array, target: Array) -> Array:
    log_yes, log_no = (xp.maximum(log, LOWEST_LOG) for log in (xp.log(input), xp.log1p(-input)))
    return (target - 1) * log_no - target * log_yes


def _check_probabilities(name: str, parameter: str, tensor: Tensor) -> None:
    if tensor.numel() and not tensor._backend.capturing:
        values = tensor.detach()
        low, high = values.amin().item(), values.amax().item()
        if not 0 <= low <= high <= 1:
            raise RuntimeError(f"{name}: {parameter} must lie in [0, 1], not in [{low}, {high}]")


@op(FUNCTIONAL)
def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`-target * log(input) - (1 - target) * log(1 - input)`, with logarithms of at least -100.

    >>> torch.nn.functional.binary_cross_entropy(torch.tensor([0.0]), torch.tensor([1.0]))
    tensor(100.)
    """
    name, reduction = "binary_cross_entropy", chosen_reduction(size_average, reduce, reduction)
    _require_same_shape(name, input, target)
    if target.dtype is not input.dtype:
        raise RuntimeError(f"{name}: the target is {target.dtype}, but the input is {input.dtype}")
    losses = _binary_cross_entropy(widened(input), widened(target))
    _check_probabilities(name, "the input", input)
    _check_probabilities(name, "the target", target)
    return converted(reduced(name, _weighted(name, losses, weight), reduction), input.dtype)


def _logit_grad(grad: Tensor, input: Tensor, target: Tensor, pos_weight: Operand) -> Tensor:
    """Each term has its own sigmoid, since `1 - sigmoid(input)` would cancel."""
    return grad * ((1 - target) * input.sigmoid() - pos_weight * target * (-input).sigmoid())


def _logit_target_grad(grad: Tensor, input: Tensor, pos_weight: Operand) -> Tensor:
    if isinstance(pos_weight, Tensor):
        return grad * (logsigmoid(-input) - pos_weight * logsigmoid(input))
    return grad * -input


@pointwise(input=_logit_grad, target=_logit_target_grad)
def _logit_cross_entropy(xp: Any, input: Array, target: Array, pos_weight: Array) -> Array:
    log_yes = xp.minimum(input, 0) - xp.log1p(xp.exp(-xp.abs(input)))
    return (1 - target) * input - ((pos_weight - 1) * target + 1) * log_yes


def _with_logits(
    input: Tensor, target: Tensor, weight: Tensor | None, pos_weight: Tensor | None, reduction: str
) -> Tensor:
    name = "binary_cross_entropy_with_logits"
    require_floating(name, input.dtype)
    if not target.dtype.is_floating_point or not shapes.expands_to(input.shape, target.shape):
        raise RuntimeError(f"{name}: a target of {target._describe()} cannot hold the losses")
    if pos_weight is not None and not shapes.expands_to(target.shape, input.shape):
        raise RuntimeError(f"{name}: with pos_weight, the target must have the input's shape")
    factor = 1.0 if pos_weight is None else _checked_factor(name, "pos_weight", pos_weight, input)
    losses = _logit_cross_entropy(widened(input), widened(target), factor)
    return converted(reduced(name, _weighted(name, losses, weight), reduction), target.dtype)


@op(FUNCTIONAL)
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(input)`, with its first term times `pos_weight`."""
    reduction = chosen_reduction(size_average, reduce, reduction)
    _require_same_shape("binary_cross_entropy_with_logits", input, target)
    return _with_logits(input, target, weight, pos_weight, reduction)


@op(FUNCTION, name="binary_cross_entropy_with_logits")
def numbered_binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: int = 0,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(input)`, with its first term times `pos_weight`."""
    named = numbered_reduction("binary_cross_entropy_with_logits", reduction)
    return _with_logits(input, target, weight, pos_weight, named)


@op(FUNCTIONAL)
def soft_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`log(1 + exp(-target * input))`, for targets of 1 and -1."""
    name, reduction = "soft_margin_loss", chosen_reduction(size_average, reduce, reduction)
    if not input.dtype._differentiable or not shapes.expands_to(target.shape, input.shape):
        raise RuntimeError(f"{name}: an input of {input._describe()} cannot hold the losses")
    losses = (-widened(input) * target).exp().log1p()
    return converted(reduced(name, losses, reduction), input.dtype)


@op(FUNCTIONAL)
def multilabel_soft_margin_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The binary cross entropy of logits, averaged over the classes in the last dimension."""
    reduction = chosen_reduction(size_average, reduce, reduction)
    terms = target * logsigmoid(input) + (1 - target) * logsigmoid(-input)
    if weight is not None:
        terms = terms * weight
    losses = terms.sum(input.ndim - 1) / -input.size(-1)
    return reduced("multilabel_soft_margin_loss", losses, reduction)


def _divergence(input: Tensor, target: Tensor, reduction: str, log_target: bool) -> Tensor:
    require_flag("kl_div", "log_target", log_target)
    if not (input.dtype.is_floating_point and target.dtype.is_floating_point):
        raise RuntimeError(f"kl_div: expected floats, but got {input.dtype} and {target.dtype}")
    if log_target:
        return reduced("kl_div", target.exp() * (target - input), reduction)
    return reduced("kl_div", target.xlogy(target) - target * input, reduction)


@op(FUNCTIONAL)
def kl_div(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    log_target: bool = False,
) -> Tensor:
    """`target * (log(target) - input)`. The reduction 'batchmean' gives the true divergence.

    The input holds logarithms of probabilities, and with `log_target` so does the target.
    """
    chosen = chosen_reduction(
        size_average, reduce, "sum" if reduction == "batchmean" else reduction
    )
    if reduction == "mean" and size_average is None and reduce is None:
        warnings.warn("kl_div: 'mean' averages over classes too, unlike 'batchmean'", stacklevel=3)
    loss = _divergence(input, target, chosen, log_target)
    return loss / input.size(0) if reduction == "batchmean" and input.ndim else loss


@op(FUNCTION, name="kl_div")
def numbered_kl_div(
    input: Tensor, target: Tensor, reduction: int = 0, *, log_target: bool = False
) -> Tensor:
    """`target * (log(target) - input)`, for an input of logarithms of probabilities."""
    return _divergence(input, target, numbered_reduction("kl_div", reduction), log_target)
