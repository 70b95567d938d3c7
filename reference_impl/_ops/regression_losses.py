"""Losses for predicted quantities."""

from __future__ import annotations

import math
import warnings
from typing import Any

from reference_impl._core.promotion import promote_types
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.forwarding import require_tensor
from reference_impl._executors.pointwise import NOT_FLOAT, pointwise
from reference_impl._ops.copying import converted
from reference_impl._ops.loss_reduction import chosen_reduction, numbered_reduction, reduced
from reference_impl._ops.reductions import widened
from reference_impl._ops.settings import as_real, require_flag
from reference_impl._ops.similarity import floored
from reference_impl.backends.kernels import Array


def _paired(name: str, input: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
    """Both in one dtype, in which a 0-d tensor counts as much as any other."""
    if input.shape != target.shape:
        both = f"{list(input.shape)} and {list(target.shape)}"
        warnings.warn(f"{name}: the shapes {both} differ, and are broadcast", stacklevel=4)
    dtype = promote_types(input.dtype, target.dtype)
    return converted(input, dtype), converted(target, dtype)


def _weighted(name: str, losses: Tensor, weight: Tensor | None, input: Tensor) -> Tensor:
    if weight is None:
        return losses
    require_tensor(name, "weight", weight)
    if weight.shape != input.shape:
        raise ValueError(
            f"{name}: the weight has the shape {list(weight.shape)}, not {list(input.shape)}"
        )
    return losses * weight


@op(FUNCTIONAL)
def mse_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The squared differences, averaged by default.

    >>> torch.nn.functional.mse_loss(torch.tensor([1.0, 4.0]), torch.tensor([1.0, 2.0]))
    tensor(2.)
    """
    name, reduction = "mse_loss", chosen_reduction(size_average, reduce, reduction)
    input, target = _paired(name, input, target)
    if weight is None and not input.dtype.is_floating_point:
        raise NotImplementedError(f"{name} is not defined for {input.dtype}")
    squares = (widened(input) - widened(target)).square()
    if weight is None:
        return converted(reduced(name, squares, reduction), input.dtype)
    losses = _weighted(name, converted(squares, input.dtype), weight, input)
    return reduced(name, losses, reduction, weight)


@op(FUNCTIONAL)
def l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    weight: Tensor | None = None,
) -> Tensor:
    """The absolute differences, averaged by default."""
    name, reduction = "l1_loss", chosen_reduction(size_average, reduce, reduction)
    input, target = _paired(name, input, target)
    return reduced(name, _weighted(name, (input - target).abs(), weight, input), reduction, weight)


def _clipped(error: Tensor, limit: float) -> Tensor:
    """Like `clamp`, but with no slope at the limits themselves."""
    return error.where(error.abs() < limit, error.detach().clamp(-limit, limit))


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, target, delta: grad * _clipped(input - target, delta),
    target=lambda grad, input, target, delta: grad * _clipped(target - input, delta),
)
def _huber(xp: Any, input: Array, target: Array, delta: float) -> Array:
    size = xp.abs(input - target)
    return xp.where(size < delta, 0.5 * size * size, delta * (size - 0.5 * delta))


@op(FUNCTIONAL)
def huber_loss(
    input: Tensor,
    target: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    weight: Tensor | None = None,
) -> Tensor:
    """Half the squared difference up to a difference of `delta`, and a straight line beyond."""
    name = "huber_loss"
    if not (delta := as_real(name, delta)) > 0:
        raise RuntimeError(f"{name}: delta must be positive, not {delta}")
    losses = _huber(*_paired(name, input, target), delta=delta)
    return reduced(name, _weighted(name, losses, weight, input), reduction)


@pointwise(
    refuses=NOT_FLOAT,
    input=lambda grad, input, target, beta: grad * (_clipped(input - target, beta) / beta),
    target=lambda grad, input, target, beta: grad * (_clipped(target - input, beta) / beta),
)
def _smooth_l1(xp: Any, input: Array, target: Array, beta: float) -> Array:
    size = xp.abs(input - target)
    return xp.where(size < beta, 0.5 * size * size / beta, size - 0.5 * beta)


@op(FUNCTIONAL)
def smooth_l1_loss(
    input: Tensor,
    target: Tensor,
    size_average: bool | None = None,
    reduce: bool | None = None,
    reduction: str = "mean",
    beta: float = 1.0,
) -> Tensor:
    """`l1_loss` with its kink rounded off over a width of `beta`: `huber_loss` divided by that.

    >>> errors = torch.tensor([0.5, 3.0])
    >>> torch.nn.functional.smooth_l1_loss(errors, errors * 0, reduction="none")
    tensor([0.1250, 2.5000])
    """
    name, reduction = "smooth_l1_loss", chosen_reduction(size_average, reduce, reduction)
    if not (beta := as_real(name, beta)) >= 0:
        raise RuntimeError(f"{name}: beta must be zero or more, not {beta}")
    input, target = _paired(name, input, target)
    losses = _smooth_l1(input, target, beta=beta) if beta else (input - target).abs()
    return reduced(name, losses, reduction)


@op(FUNCTIONAL)
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    size_average: bool | None = None,
    eps: float = 1e-8,
    reduce: bool | None = None,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-likelihood of counts, given rates or by default their logarithms.

    It leaves out `log(target!)`, unless `full` asks for Stirling's approximation of that.
    """
    name, reduction = "poisson_nll_loss", chosen_reduction(size_average, reduce, reduction)
    require_flag(name, "log_input", log_input)
    require_flag(name, "full", full)
    if log_input:
        losses = input.exp() - target * input
    else:
        losses = input - target * (input + as_real(name, eps)).log()
    if full:
        stirling = target * target.log() - target + 0.5 * (2 * math.pi * target).log()
        losses += stirling.masked_fill(target <= 1, 0)
    return reduced(name, losses, reduction)


@op(FUNCTION, name="poisson_nll_loss")
def numbered_poisson_nll_loss(
    input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: int
) -> Tensor:
    """The negated log-likelihood of counts, given rates or their logarithms."""
    named = numbered_reduction("poisson_nll_loss", reduction)
    return poisson_nll_loss(input, target, log_input, full, eps=eps, reduction=named)


def _variances(input: Tensor, var: Tensor | float) -> Tensor:
    """In a shape that broadcasts against the input."""
    name = "gaussian_nll_loss"
    if not isinstance(var, float):
        require_tensor(name, "var", var)
    if var < 0 if isinstance(var, float) else (var < 0).any():
        raise ValueError(f"{name}: a variance is negative")
    if isinstance(var, float):
        return (input.new_ones(()) * var).expand(input.shape)
    if var.shape == input.shape:
        return var
    if var.shape == input.shape[:-1]:
        return var.unsqueeze(-1)
    others = [own for own, size in zip(var.shape, input.shape, strict=False) if own != size]
    if var.ndim != input.ndim or others != [1]:
        raise ValueError(
            f"{name}: variances of shape {list(var.shape)} do not suit {list(input.shape)}"
        )
    return var


@op(FUNCTIONAL)
def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: str = "mean",
) -> Tensor:
    """The negated log-likelihood of targets, given means and variances of at least `eps`.

    It leaves out the constant term, unless `full` is set.
    """
    var = floored(_variances(input, var), eps)
    losses = 0.5 * (var.log() + (input - target).square() / var)
    if full:
        losses = losses + 0.5 * math.log(2 * math.pi)
    return reduced("gaussian_nll_loss", losses, reduction)
