"""Limits on the size of gradients. `foreach` is accepted, and changes nothing."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl._ops.exchange import tensor
from reference_impl._ops.joining import stack

Tensors: TypeAlias = Tensor | Iterable[Tensor]

_NORM_MARGIN = 1e-6


def _listed(tensors: Tensors) -> list[Tensor]:
    return [tensors] if isinstance(tensors, Tensor) else list(tensors)


def _grads(parameters: Tensors) -> list[Tensor]:
    return [each.grad for each in _listed(parameters) if each.grad is not None]


@no_grad()
def get_total_norm(
    tensors: Tensors,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """The norm of all the tensors' elements, as one vector."""
    order = float(norm_type)
    norms = [each.norm(order) for each in _listed(tensors)]
    if not norms:
        return tensor(0.0)
    total = stack([norm.to(norms[0].device) for norm in norms]).norm(order)
    if error_if_nonfinite and not total.isfinite():
        raise RuntimeError(f"the total norm is {total.item()}, and error_if_nonfinite is set")
    return total


@no_grad()
def clip_grads_with_norm_(
    parameters: Tensors, max_norm: float, total_norm: Tensor, foreach: bool | None = None
) -> None:
    """Scale down gradients whose norm is `total_norm`, if that is above `max_norm`."""
    # Multiplying even by 1 saves reading the norm, which would wait for the device.
    scale = (float(max_norm) / (total_norm + _NORM_MARGIN)).clamp(max=1.0)
    for grad in _grads(parameters):
        grad.mul_(scale.to(grad.device))


def clip_grad_norm_(
    parameters: Tensors,
    max_norm: float,
    norm_type: float = 2.0,
    error_if_nonfinite: bool = False,
    foreach: bool | None = None,
) -> Tensor:
    """Scale down the gradients to a total norm of at most `max_norm`, and return the old norm.

    >>> x = torch.zeros(2, requires_grad=True)
    >>> x.grad = torch.tensor([3.0, 4.0])
    >>> clip_grad_norm_(x, max_norm=1), x.grad
    (tensor(5.), tensor([0.6000, 0.8000]))
    """
    listed = _listed(parameters)
    if not listed and isinstance(parameters, Iterator):
        warnings.warn("clip_grad_norm_: the iterator of parameters is used up", stacklevel=2)
    total = get_total_norm(_grads(listed), norm_type, error_if_nonfinite)
    clip_grads_with_norm_(listed, max_norm, total)
    return total


clip_grad_norm = clip_grad_norm_


@no_grad()
def clip_grad_value_(parameters: Tensors, clip_value: float, foreach: bool | None = None) -> None:
    """Clamp each element of the gradients to within `clip_value` of zero."""
    for grad in _grads(parameters):
        grad.clamp_(-float(clip_value), float(clip_value))
