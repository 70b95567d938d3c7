"""Losses for scores of classes, of which one is right."""

from __future__ import annotations

import math
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.promotion import as_number, promote_types
from reference_impl._core.shapes import as_int
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._executors.forms import FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._graph.derivative import Derivative
from reference_impl._graph.modes import MODE
from reference_impl._ops.copying import converted
from reference_impl._ops.gathering import first_outside
from reference_impl._ops.loss_reduction import (
    REDUCTIONS,
    chosen_reduction,
    reduced,
    require_constant,
)
from reference_impl._ops.reductions import fused_rule, widened
from reference_impl._ops.settings import require_floating
from reference_impl._ops.softmax import log_softmax_grad, record_log_softmax


def _class_dim(input: Tensor) -> int:
    return 1 if input.ndim > 1 else 0


def _class_weights(name: str, weight: Tensor, input: Tensor) -> Tensor:
    """One weight for each class, in a shape that broadcasts against the input."""
    require_tensor(name, "weight", weight)
    classes = input.shape[_class_dim(input)]
    if weight.shape != (classes,):
        raise RuntimeError(
            f"{name}: expected weights for {classes} classes, but got shape {list(weight.shape)}"
        )
    return weight.reshape(classes, *(1,) * (input.ndim - 2))


def _checked_labels(name: str, input: Tensor, target: Tensor) -> Tensor:
    """A class index for each position of the input outside its dimension of classes."""
    if not input.ndim:
        raise ValueError(f"{name}: the input is 0-d, and so has no dimension of classes")
    expected = input.shape[:1] + input.shape[2:] if input.ndim > 1 else ()
    if target.shape != expected and (expected or target.shape != (1,)):
        other_batch = target.shape[:1] != expected[:1] if expected else target.ndim == 1
        error = ValueError if other_batch else RuntimeError
        raise error(
            f"{name}: expected a target of shape {list(expected)}, but got {list(target.shape)}"
        )
    if target.numel() and not input.numel() and input.ndim not in (1, 2, 4):
        raise RuntimeError(f"{name}: the input of shape {list(input.shape)} has no classes")
    if target.dtype is not dtypes.int64 and (target.dtype is not dtypes.uint8 or input.ndim > 2):
        raise RuntimeError(f"{name}: class indices must be int64, not {target.dtype}")
    return converted(target, dtypes.int64).reshape(expected).contiguous()


def _at_labels(values: Tensor, index: Tensor) -> Tensor:
    dim = _class_dim(values)
    # Without classes there is nothing to pick, and every label is an ignored one.
    return values.gather(dim, index).squeeze(dim) if values.shape[dim] else values.sum(dim)


def _labelled_loss(
    name: str,
    input: Tensor,
    target: Tensor,
    weight: Tensor | None,
    ignore_index: int,
    reduction: str,
    smoothing: float = 0.0,
) -> Tensor:
    """The loss of log-probabilities against class indices."""
    labels = _checked_labels(name, input, target)
    require_floating(name, input.dtype)
    dim = _class_dim(input)
    classes = input.shape[dim]
    ignored = labels == as_int(name, ignore_index)
    counted = ~ignored
    index = labels.masked_fill(ignored, 0).unsqueeze(dim)
    if (label := first_outside(index if classes else labels[counted], classes)) is not None:
        raise IndexError(f"{name}: the target {label} is not one of {classes} classes")
    losses, weights = -widened(_at_labels(input, index)), counted
    scale = None
    if weight is not None:
        scale = widened(_constant_weights(name, weight, input))
        weights = _at_labels(scale.expand(input.shape), index).masked_fill(ignored, 0)
        losses = losses * weights
    loss = reduced(name, losses.masked_fill(ignored, 0), reduction, weights)
    if smoothing > 0:
        terms = widened(input) if scale is None else widened(input) * scale
        every_class = -terms.sum(dim).masked_fill(ignored, 0)
        uniform = reduced(name, every_class, reduction, weights) / classes
        loss = (1 - smoothing) * loss + smoothing * uniform
    return converted(loss, input.dtype)


def _constant_weights(name: str, weight: Tensor, input: Tensor) -> Tensor:
    weights = _class_weights(name, weight, input)
    if weight.dtype is not input.dtype:
        raise RuntimeError(f"{name}: the weight is {weight.dtype}, but the input is {input.dtype}")
    require_constant(name, "with class indices, the weight", weight)
    return weights


@op(FUNCTIONAL)
def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-probability of each target class, averaged by default."""
    reduction = chosen_reduction(size_average, reduce, reduction)
    return _labelled_loss("nll_loss", input, target, weight, ignore_index, reduction)


def _distribution_loss(
    input: Tensor, target: Tensor, weight: Tensor | None, reduction: str, smoothing: float
) -> Tensor:
    """The loss of log-probabilities against a probability for each class."""
    dim = _class_dim(input)
    classes = input.shape[dim]
    dtype = promote_types(input.dtype, target.dtype)
    target = widened(target)
    if smoothing > 0 and classes:
        target = target * (1 - smoothing) + smoothing / classes
    terms = widened(input) * target
    if weight is not None:
        terms = terms * _class_weights("cross_entropy", weight, input)
        dtype = promote_types(dtype, weight.dtype)
    loss = reduced("cross_entropy", -terms.sum(dim), reduction)
    if reduction == "mean" and not input.numel():
        loss.fill_(math.nan)  # a mean over no terms at all
    return converted(loss, dtype)


def _cross_entropy_grad(
    grad: Tensor, scores: Tensor, labels: Tensor, ignore_index: int, divisor: float
) -> Tensor:
    fused = fused_rule("cross_entropy_grad", grad, scores, labels, ignore_index, divisor)
    if fused is not None:
        return fused
    ignored = (labels == ignore_index).unsqueeze(1)
    slopes = (grad.reshape(-1, 1) / -divisor).expand(ignored.shape).masked_fill(ignored, 0)
    index = labels.unsqueeze(1).masked_fill(ignored, 0)
    picked = scores.new_zeros(scores.shape).scatter_add(1, index, slopes)
    return log_softmax_grad(picked, scores, (1,))


_CROSS_ENTROPY = Derivative("cross_entropy", {"input": _cross_entropy_grad})


def _fused_cross_entropy(
    input: Tensor, labels: Tensor, ignore_index: int, reduction: str
) -> Tensor | None:
    """The usual call, in one kernel. It leaves all others, and all errors, to the plain path."""
    backend, shape = input._backend, input._buffer.shape
    if len(shape) != 2 or labels._buffer.shape != shape[:1] or labels.dtype is not dtypes.int64:
        return None
    if labels._backend is not backend or reduction not in REDUCTIONS:
        return None
    ignore_index = as_int("cross_entropy", ignore_index)
    fused = backend.kernels.cross_entropy(input._buffer, labels._buffer, ignore_index, reduction)
    if fused is None or (counted := int(fused[2])) < 0:
        return None
    loss = wrap(fused[0], backend)
    if MODE.recording and input.requires_grad:
        # As in torch, the scores are saved and not the input. Second gradients pass through them.
        scores = wrap(fused[1], backend)
        record_log_softmax(scores, input, (1,))
        values: dict[str, Any] = {"input": input, "scores": scores, "labels": labels}
        values["ignore_index"] = ignore_index
        values["divisor"] = float(counted) if reduction == "mean" and counted else 1.0
        _CROSS_ENTROPY.record(loss, values)
    return loss


@op(FUNCTIONAL)
def cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    ignore_index: int = -100,
    reduce: bool | None = None,
    reduction: str = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """The loss of raw scores against class indices, or against probabilities of the same shape.

    >>> torch.nn.functional.cross_entropy(torch.zeros(1, 2), torch.tensor([0]))
    tensor(0.6931)
    """
    name = "cross_entropy"
    reduction = chosen_reduction(size_average, reduce, reduction)
    smoothing = as_number(name, label_smoothing).real
    if smoothing > 1:
        raise RuntimeError(f"{name}: label_smoothing must be at most 1, but is {smoothing}")
    if weight is None and smoothing == 0:
        fused = _fused_cross_entropy(input, target, ignore_index, reduction)
        if fused is not None:
            return fused
    scores = input.log_softmax(_class_dim(input))
    if input.shape != target.shape:
        if smoothing > 0 and input.ndim == 1 == target.ndim:
            raise RuntimeError(f"{name}: with label_smoothing, one sample's target must be 0-d")
        return _labelled_loss(name, scores, target, weight, ignore_index, reduction, smoothing)
    if not target.dtype.is_floating_point:
        raise RuntimeError(f"{name}: probabilities must be floating-point, not {target.dtype}")
    if as_int(name, ignore_index) >= 0:
        raise RuntimeError(f"{name}: ignore_index={ignore_index} needs class indices as the target")
    return _distribution_loss(scores, target, weight, reduction, smoothing)
