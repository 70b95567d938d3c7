"""Parameters' updates by an optimizer. These ops are internal, and have no public forms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from reference_impl._core import strides
from reference_impl._core.tensor import Tensor
from reference_impl._executors import writes
from reference_impl._graph.modes import MODE
from reference_impl.backends.kernels import Array

Step: TypeAlias = tuple[Tensor, Tensor, Tensor]
"""A parameter, its gradient and its velocity."""

_PLAIN_NUMBERS = frozenset([bool, int, float, np.float64, np.float32])


class SGDSettings(NamedTuple):
    """A parameter group's options, in the order that `Kernels.sgd_step` takes them."""

    lr: float | Tensor
    momentum: float
    dampening: float
    weight_decay: float | Tensor
    nesterov: bool


class AdamSettings(NamedTuple):
    """One step's numbers, as `Kernels.adam_step` takes and explains them."""

    rate: float
    beta1: float
    beta2: float
    root_scale: float
    eps: float
    weight_decay: float
    shrink: float
    maximize: bool


def sgd_step(
    parameter: Tensor, grad: Tensor, velocity: Tensor | None, settings: SGDSettings
) -> Tensor | None:
    """Move `parameter` against `grad`, and return the velocity to pass in next time."""
    lr, momentum, dampening, weight_decay, nesterov = settings
    if momentum and velocity is not None and _fused_sgd_step((parameter, grad, velocity), settings):
        return velocity
    if weight_decay:
        # A recorded product would save the parameter, which is about to be overwritten.
        grad = grad + (parameter.clone() if MODE.recording else parameter) * weight_decay
    if momentum:
        if velocity is None:
            velocity = grad.clone()
        else:
            velocity.mul_(momentum).add_(grad, alpha=1 - dampening)
        grad = grad.add(velocity, alpha=momentum) if nesterov else velocity
    if isinstance(lr, Tensor):
        parameter.sub_(grad * lr.reshape(()))
    else:
        parameter.add_(grad, alpha=-lr)
    return velocity


def sgd_steps(steps: Sequence[Step], settings: SGDSettings) -> None:
    """`sgd_step` for parameters that have velocities: at once, if their back end can."""
    is_offered = steps and steps[0][0]._backend.kernels.has_sgd_steps
    if is_offered and _suit_kernels(steps, settings) and len({s[0] for s in steps}) == len(steps):
        for _, _, velocity in steps:
            if velocity._strides is not None:  # it began as a gradient, maybe in a private layout
                velocity._storage()
        parameters, grads, velocities = zip(*map(_in_memory_order, steps), strict=True)
        if steps[0][0]._backend.kernels.sgd_steps(parameters, grads, velocities, *settings):
            for parameter, _, velocity in steps:
                writes.end_write(parameter)
                writes.end_write(velocity)
            return
    for step in steps:
        sgd_step(*step, settings)


def _fused_sgd_step(step: Step, settings: SGDSettings) -> bool:
    """Offer the step to the back end, and say whether it was taken."""
    parameter, _, velocity = step
    if not _suit_kernels([step], settings):
        return False
    arguments: list[Any] = [*_in_memory_order(step), *settings]
    if parameter._backend.kernels.queued.sgd_step(*arguments) is None:
        return False
    writes.end_write(parameter)
    writes.end_write(velocity)
    return True


def fused_adam_step(tensors: Sequence[Tensor], peak: Tensor | None, settings: AdamSettings) -> bool:
    """Offer the back end a parameter, its gradient and its two averages. Say if it took them."""
    step = tensors if peak is None else (*tensors, peak)
    if not _suit_kernels([step], settings):
        return False
    parameter, grad, *averages = step
    grad._storage()  # reordering it costs less than the plain step
    arguments: list[Any] = [*_in_memory_order(step), *[None] * (peak is None), *settings]
    if parameter._backend.kernels.queued.adam_step(*arguments) is None:
        return False
    for tensor in (parameter, *averages):
        writes.end_write(tensor)
    return True


def _suit_kernels(steps: Sequence[Sequence[Tensor]], settings: Sequence[Any]) -> bool:
    """A loaded state may hold any tensors, and kernels trust their arguments."""
    if MODE.recording or not _PLAIN_NUMBERS.issuperset(map(type, settings)):
        return False
    backend = steps[0][0]._backend
    for step in steps:
        dtype, shape = step[0].dtype, step[0]._buffer.shape
        for each in step:
            if not (
                each.dtype is dtype and each._backend is backend and each._buffer.shape == shape
            ):
                return False
    return True


def _in_memory_order(step: Sequence[Tensor]) -> Sequence[Array]:
    """The tensors' arrays, turned so that kernels see even channels-last ones as contiguous."""
    parameter = step[0]
    if parameter._strides is None:
        return [tensor._buffer for tensor in step]
    for tensor in step:
        tensor._storage()  # a gradient may still be in a kernel's private layout
    order = strides.memory_order(parameter._strides)
    return [tensor._buffer.transpose(order) for tensor in step]
