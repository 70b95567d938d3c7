"""The connectionist temporal classification loss.

A target is spread into *states*: its labels, with a blank before, between and after them. A path
takes one state at each time step. It may stay, move on by one, or skip a blank between two
different labels. The loss is minus the logarithm of the summed probabilities of all paths that
start in one of the first two states, and end in one of the last two.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from reference_impl._core import dtypes
from reference_impl._core.dtypes import Kind
from reference_impl._core.shapes import as_int, as_ints
from reference_impl._core.tensor import Tensor
from reference_impl._executors.forms import FUNCTION, FUNCTIONAL, op
from reference_impl._executors.pointwise import no_derivative
from reference_impl._executors.primitive import primitive
from reference_impl._ops.copying import converted
from reference_impl._ops.creation import arange
from reference_impl._ops.gathering import first_outside
from reference_impl._ops.loss_reduction import numbered_reduction, reduced
from reference_impl._ops.settings import require_flag
from reference_impl.backends.kernels import Array

_NAME = "ctc_loss"


def _emissions(xp: Any, log_probs: Array, states: Array) -> Array:
    """The log-probability of each state: by time step, sample and state."""
    return log_probs[:, xp.arange(len(states))[:, None], states]


def _arrivals(xp: Any, emitted: Array, states: Array, first_step: Array, first: Array) -> Array:
    """The log-probability of getting to each state at each step, before its own emission.

    Each sample's paths begin at its own step, in the state `first` or in the next one.
    """
    places = xp.arange(states.shape[1]) - first[:, None]
    opening = xp.where((places == 0) | (places == 1), 0.0, -math.inf).astype(emitted.dtype)
    skip_cost = xp.zeros_like(opening)
    skip_cost[:, 2:] = xp.where(states[:, 2:] == states[:, :-2], -math.inf, 0.0)
    opens = xp.arange(len(emitted))[:, None, None] == first_step[:, None]
    # Two unreachable states in front give every state the same three predecessors.
    latest = xp.full((len(states), 2 + states.shape[1]), -math.inf, emitted.dtype)
    arrivals, lowest = xp.empty(emitted.shape, emitted.dtype), xp.finfo(emitted.dtype).min
    for step in range(len(emitted)):
        stay, move, skip = latest[:, 2:], latest[:, 1:-1], latest[:, :-2] + skip_cost
        peak = xp.maximum(xp.maximum(stay, move), xp.maximum(skip, lowest))
        total = xp.log(xp.exp(stay - peak) + xp.exp(move - peak) + xp.exp(skip - peak)) + peak
        arrivals[step] = xp.where(opens[step], opening, total)
        latest[:, 2:] = arrivals[step] + emitted[step]
    return arrivals


@primitive(log_probs=no_derivative(f"the gradient of {_NAME}"))
def _visits(
    xp: Any, log_probs: Array, states: Array, steps: Array, labels: Array, loss: Array, until: Array
) -> Array:
    """The share of all paths' probability that passes through each state at each step."""
    emitted = _emissions(xp, log_probs, states)
    first_step, first = len(emitted) - steps, states.shape[1] - 1 - 2 * labels
    onwards = _arrivals(xp, emitted[::-1, :, ::-1], states[:, ::-1], first_step, first)
    return xp.exp(until + onwards[::-1, :, ::-1] + loss[:, None])


def _ctc_grad(
    grad: Tensor,
    log_probs: Tensor,
    states: Tensor,
    steps: Tensor,
    labels: Tensor,
    zero_infinity: bool,
    results: list[Tensor],
) -> Tensor:
    """As in torch, it has the extra term `exp(log_probs)`, which a `log_softmax` takes out."""
    visits = _visits(log_probs, states, steps, labels, *results)
    slopes = log_probs.exp().scatter_add(2, states.expand(visits.shape), -visits)
    is_impossible = results[0] == math.inf
    unused = arange(len(log_probs), device=steps.device).unsqueeze(1) >= steps
    if zero_infinity:
        unused = unused | is_impossible
    scale = grad.masked_fill(is_impossible, math.nan).unsqueeze(1)
    return (slopes * scale).masked_fill_(unused.unsqueeze(2), 0)


@primitive(log_probs=_ctc_grad)
def _ctc(
    xp: Any, log_probs: Array, states: Array, steps: Array, labels: Array, zero_infinity: bool
) -> tuple[Array, Array]:
    """Each sample's loss, and the log-probability of the paths up to each step and state."""
    emitted, zeros = _emissions(xp, log_probs, states), xp.zeros_like(steps)
    until = _arrivals(xp, emitted, states, zeros, zeros) + emitted
    samples = xp.arange(len(states))
    on_blank = xp.where(steps > 0, until[steps - 1, samples, 2 * labels], 0)
    on_label = xp.where(labels > 0, until[steps - 1, samples, 2 * labels - 1], -math.inf)
    return xp.where((steps == 0) & (labels > 0), math.inf, -xp.logaddexp(on_blank, on_label)), until


def _lengths(parameter: str, given: Tensor | Sequence[int], batch: int, most: int) -> list[int]:
    if isinstance(given, Tensor):
        if given.dtype._kind is not Kind.INTEGER:
            raise RuntimeError(f"{_NAME}: {parameter} must be integers, not {given.dtype}")
        given = given.reshape(-1).tolist()
    lengths = list(as_ints(_NAME, given))
    if len(lengths) != batch or not 0 <= min(lengths) <= max(lengths) <= most:
        raise RuntimeError(
            f"{_NAME}: {parameter} must be {batch} numbers from 0 to {most}, not {lengths}"
        )
    return lengths


def _states(targets: Tensor, labels: Tensor, counts: list[int], blank: int) -> Tensor:
    """Each sample's classes in the order that a path visits them, padded with blanks."""
    is_used = arange(max(counts), device=labels.device) < labels.unsqueeze(1)
    if targets.ndim == 2 and len(targets) == len(counts):
        targets = targets[:, : max(counts)][is_used]
    elif targets.shape != (sum(counts),):
        raise RuntimeError(
            f"{_NAME}: targets of shape {list(targets.shape)} do not have the lengths {counts}"
        )
    states = labels.new_full((len(counts), 2 * max(counts) + 1), blank)
    states[:, 1::2][is_used] = targets
    return states


@op(FUNCTIONAL)
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int],
    target_lengths: Tensor | Sequence[int],
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    """The negated log-probability of label sequences, over all their alignments with the steps.

    `log_probs` is (steps, batch, classes), or has no batch. The targets are padded rows, or one
    after another in a vector. For 'mean', each loss is first divided by its target's length.

    >>> even = torch.full((2, 2), 0.5).log()  # of four paths, all but two blanks spell the label
    >>> torch.nn.functional.ctc_loss(even, torch.tensor([1]), [2], [1]).neg().exp()
    tensor(0.7500)
    """
    require_flag(_NAME, "zero_infinity", zero_infinity)
    if log_probs.ndim not in (2, 3) or not log_probs.numel():
        raise RuntimeError(f"{_NAME}: log_probs cannot have the shape {list(log_probs.shape)}")
    if log_probs.dtype not in (dtypes.float32, dtypes.float64):
        raise NotImplementedError(f"{_NAME} is not defined for {log_probs.dtype}")
    batched = log_probs if log_probs.ndim == 3 else log_probs.unsqueeze(1)
    longest, batch, classes = batched.shape
    targets = targets.to(log_probs.device, dtypes.int64)
    steps = targets.new_tensor(_lengths("input_lengths", input_lengths, batch, longest))
    counts = _lengths("target_lengths", target_lengths, batch, (targets.shape or (0,))[-1])
    labels = targets.new_tensor(counts)
    states = _states(targets, labels, counts, as_int(_NAME, blank))
    if (label := first_outside(states, classes)) is not None:
        raise RuntimeError(f"{_NAME}: the label or blank {label} is not one of {classes} classes")
    losses, _ = _ctc(batched, states, steps, labels, zero_infinity)
    if zero_infinity:
        losses = losses.masked_fill(losses == math.inf, 0)
    if reduction == "mean":
        losses = losses / converted(labels.clamp_min(1), losses.dtype)
    return reduced(_NAME, losses.reshape(log_probs.shape[1:-1]), reduction)


@op(FUNCTION, name="ctc_loss")
def numbered_ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int],
    target_lengths: Tensor | Sequence[int],
    blank: int = 0,
    reduction: int = 0,
    zero_infinity: bool = False,
) -> Tensor:
    """The negated log-probability of label sequences, over all their alignments with the steps."""
    named = numbered_reduction(_NAME, reduction)
    return ctc_loss(log_probs, targets, input_lengths, target_lengths, blank, named, zero_infinity)
