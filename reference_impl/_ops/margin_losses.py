"""Losses that are zero once the right answer leads by a margin."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from reference_impl._core import dtypes
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._ops.copying import converted
from reference_impl._ops.gathering import first_outside
from reference_impl._ops.loss_reduction import (
    chosen_reduction,
    numbered_reduction,
    reduced,
    require_constant,
)
from reference_impl._ops.searching import searchsorted
from reference_impl._ops.settings import as_real, require_flag
from reference_impl._ops.similarity import pairwise_distance
from reference_impl._ops.sorting import sorted_values

_SQUARED_LENGTH_EPS = 1e-12


def _require_same_rank(name: str, *tensors: Tensor) -> None:
    if len({tensor.ndim for tensor in tensors}) > 1:
        shapes = [list(tensor.shape) for tensor in tensors]
        raise RuntimeError(f"{name}: the shapes {shapes} differ in their number of dimensions")


@op(FUNCTIONAL)
def hinge_embedding_loss(
    input: Tensor,
    target: Tensor,
    margin: float = 1.0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """A distance where the target is 1, and its shortfall from `margin` where the target is -1."""
    name, reduction = "hinge_embedding_loss", chosen_reduction(size_average, reduce, reduction)
    shortfall = (as_real(name, margin) - input).clamp_min(0)
    return reduced(name, shortfall.where(target != 1, 0) + input.where(target != -1, 0), reduction)


@op(FUNCTION, name="hinge_embedding_loss")
def numbered_hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: float = 1.0, reduction: int = 0
) -> Tensor:
    """A distance where the target is 1, and its shortfall from `margin` where the target is -1."""
    named = numbered_reduction("hinge_embedding_loss", reduction)
    return hinge_embedding_loss(input, target, margin, reduction=named)


@op(FUNCTIONAL)
def margin_ranking_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`max(0, margin - target * (input1 - input2))`, for targets of 1 and -1."""
    name, reduction = "margin_ranking_loss", chosen_reduction(size_average, reduce, reduction)
    _require_same_rank(name, input1, input2, target)
    lead = target * (input1 - input2)
    return reduced(name, (as_real(name, margin) - lead).clamp_min(0), reduction)


@op(FUNCTION, name="margin_ranking_loss")
def numbered_margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 0
) -> Tensor:
    """`max(0, margin - target * (input1 - input2))`, for targets of 1 and -1."""
    named = numbered_reduction("margin_ranking_loss", reduction)
    return margin_ranking_loss(input1, input2, target, margin, reduction=named)


@op(FUNCTIONAL)
def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    target: Tensor,
    margin: float = 0,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`1 - cosine` where the target is 1, and `max(0, cosine - margin)` where it is -1."""
    name, reduction = "cosine_embedding_loss", chosen_reduction(size_average, reduce, reduction)
    if target.ndim > 1 or not input1.ndim == input2.ndim == target.ndim + 1:
        shapes = [list(tensor.shape) for tensor in (input1, input2, target)]
        raise RuntimeError(f"{name}: expected a target for each pair of vectors, not {shapes}")
    first, second = (x.square().sum(-1) + _SQUARED_LENGTH_EPS for x in (input1, input2))
    cosine = (input1 * input2).sum(-1) / (first * second).sqrt()
    alike, unlike = 1 - cosine, (cosine - as_real(name, margin)).clamp_min(0)
    return reduced(name, alike.where(target == 1, 0) + unlike.where(target == -1, 0), reduction)


@op(FUNCTION, name="cosine_embedding_loss")
def numbered_cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: int = 0
) -> Tensor:
    """`1 - cosine` where the target is 1, and `max(0, cosine - margin)` where it is -1."""
    named = numbered_reduction("cosine_embedding_loss", reduction)
    return cosine_embedding_loss(input1, input2, target, margin, reduction=named)


def require_positive_margin(name: str, margin: float) -> None:
    """Refuse a margin that identical embeddings would already meet."""
    if margin <= 0:
        raise ValueError(f"{name}: the margin must be positive, not {margin}")


def _triplet_loss(
    name: str,
    triplet: tuple[Tensor, Tensor, Tensor],
    distance: Callable[[Tensor, Tensor], Tensor],
    margin: float,
    swap: bool,
    reduction: str,
) -> Tensor:
    anchor, positive, negative = triplet
    _require_same_rank(name, *triplet)
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = far.minimum(distance(positive, negative))
    return reduced(name, (margin + near - far).clamp_min(0), reduction)


@op(FUNCTIONAL)
def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
) -> Tensor:
    """How far the negative is from being `margin` further from the anchor than the positive.

    With `swap`, its distance from the positive counts instead, where that is smaller.
    """
    name = "triplet_margin_with_distance_loss"
    require_positive_margin(name, margin)
    distance = pairwise_distance if distance_function is None else distance_function
    return _triplet_loss(name, (anchor, positive, negative), distance, margin, swap, reduction)


def _norm_triplet_loss(
    triplet: tuple[Tensor, Tensor, Tensor],
    margin: float,
    p: float,
    eps: float,
    swap: bool,
    reduction: str,
) -> Tensor:
    name = "triplet_margin_loss"
    require_flag(name, "swap", swap)
    distance = partial(pairwise_distance, p=p, eps=eps)
    return _triplet_loss(name, triplet, distance, as_real(name, margin), swap, reduction)


@op(FUNCTIONAL)
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`triplet_margin_with_distance_loss`, with `pairwise_distance` for `p` and `eps`."""
    reduction = chosen_reduction(size_average, reduce, reduction)
    require_positive_margin("triplet_margin_loss", margin)
    return _norm_triplet_loss((anchor, positive, negative), margin, p, eps, swap, reduction)


@op(FUNCTION, name="triplet_margin_loss")
def numbered_triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    reduction: int = 0,
) -> Tensor:
    """How far the negative is from being `margin` further from the anchor than the positive."""
    named = numbered_reduction("triplet_margin_loss", reduction)
    return _norm_triplet_loss((anchor, positive, negative), margin, p, eps, swap, named)


def _score_rows(name: str, input: Tensor, target: Tensor) -> Tensor:
    """The input as a matrix, with a row of class scores for each sample."""
    if input.ndim > 2 or input.shape[-1:] == (0,):
        raise RuntimeError(f"{name}: expected rows of class scores, not {list(input.shape)}")
    if input.numel() and input.dtype not in (dtypes.float32, dtypes.float64):
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    if target.dtype is not dtypes.int64:
        raise RuntimeError(f"{name}: class indices must be int64, not {target.dtype}")
    return input if input.ndim == 2 else input.reshape(1, -1)


def check_multi_margin_settings(name: str, p: int, weight: Tensor | None) -> None:
    """Refuse settings that suit no input."""
    if p not in (1, 2):
        raise ValueError(f"{name}: p must be 1 or 2, not {p}")
    if weight is not None and weight.ndim != 1:
        raise ValueError(f"{name}: the weight must be a vector, not {list(weight.shape)}")


@op(FUNCTIONAL)
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`max(0, margin - the target's score + another's) ** p`, averaged over all classes.

    >>> torch.nn.functional.multi_margin_loss(torch.tensor([[2.0, 1.5]]), torch.tensor([0]))
    tensor(0.2500)
    """
    name, reduction = "multi_margin_loss", chosen_reduction(size_average, reduce, reduction)
    check_multi_margin_settings(name, p, weight)
    scores = _score_rows(name, input, target)
    samples, classes = scores.shape
    if target.ndim > 1 or target.numel() != samples:
        raise RuntimeError(f"{name}: expected {samples} targets, not shape {list(target.shape)}")
    labels = target.reshape(samples, 1)
    if (label := first_outside(labels, classes)) is not None:
        raise RuntimeError(f"{name}: the target {label} is not one of {classes} classes")
    gaps = (as_real(name, margin) - scores.gather(1, labels)) + scores
    gaps = gaps.where(gaps > 0, 0).scatter_(1, labels, 0)  # unlike `relu`, it counts NaN as 0
    losses = (gaps if p == 1 else gaps.square()).sum(1).reshape(target.shape) / classes
    if weight is not None:
        require_constant(name, "weight", weight)
        if weight.dtype is not input.dtype or len(weight) != classes:
            raise RuntimeError(f"{name}: a weight of {weight._describe()} does not suit the input")
        losses = losses * weight.gather(0, target)
    return reduced(name, losses, reduction)


def _total_excess(scores: Tensor, bars: Tensor) -> Tensor:
    """The sum of `max(0, score - bar)` over all pairs in each row, without forming the pairs.

    A score counts once for each bar below it, and a bar once for each score above it. The two
    totals may nearly cancel, so they are float64.
    """
    sorted_scores, sorted_bars = (sorted_values(each.detach(), 1) for each in (scores, bars))
    bars_below = searchsorted(sorted_bars, scores.detach())
    scores_above = scores.size(1) - searchsorted(sorted_scores, bars.detach(), right=True)

    def total(values: Tensor, counts: Tensor) -> Tensor:
        return (values.where(counts > 0, 0).double() * counts).sum(1)

    return total(scores, bars_below) - total(bars, scores_above)


@op(FUNCTIONAL)
def multilabel_margin_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """`multi_margin_loss`, summed over several target classes, which are no rivals of each other.

    Each row of the target lists a sample's classes, up to its first -1.
    """
    name, reduction = "multilabel_margin_loss", chosen_reduction(size_average, reduce, reduction)
    scores = _score_rows(name, input, target)
    classes = scores.size(1)
    if (target.shape or (1,)) != (input.shape or (1,)):
        raise RuntimeError(
            f"{name}: the target has the shape {list(target.shape)}, not {list(input.shape)}"
        )
    if (label := first_outside(target + 1, classes + 1)) is not None:
        raise RuntimeError(f"{name}: the target {label - 1} is not -1 or one of {classes} classes")
    lists = target.reshape(scores.shape)
    is_listed, labels = (lists < 0).cumsum(1) == 0, lists.relu()
    is_rival = lists.new_zeros(lists.shape).scatter_add_(1, labels, is_listed.long()) == 0
    rivals = scores.where(is_rival & ~scores.isnan(), -math.inf)
    bars = scores.gather(1, labels) - 1
    bars = bars.where(is_listed & ~bars.isnan(), math.inf)
    losses = converted(_total_excess(rivals, bars) / classes, input.dtype)
    return reduced(name, losses.reshape(input.shape[:-1]), reduction)
