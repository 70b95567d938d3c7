"""One parameter's update by an optimizer. These ops are internal, and have no public forms."""

from __future__ import annotations

from typing import Any, NamedTuple

from reference_impl._core import strides
from reference_impl._core.tensor import Tensor
from reference_impl._executors import writes
from reference_impl._graph.modes import MODE
from reference_impl.backends.kernels import Array


class SGDSettings(NamedTuple):
    """A parameter group's options, in the order that `Kernels.sgd_step` takes them."""

    lr: float | Tensor
    momentum: float
    dampening: float
    weight_decay: float | Tensor
    nesterov: bool


def sgd_step(
    parameter: Tensor, grad: Tensor, velocity: Tensor | None, settings: SGDSettings
) -> Tensor | None:
    """Move `parameter` against `grad`, and return the velocity to pass in next time."""
    lr, momentum, dampening, weight_decay, nesterov = settings
    if momentum and velocity is not None and _fused_sgd_step(parameter, grad, velocity, settings):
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


def _fused_sgd_step(
    parameter: Tensor, grad: Tensor, velocity: Tensor, settings: SGDSettings
) -> bool:
    """Offer the step to the back end, and say whether it was taken."""
    if MODE.recording or any(isinstance(setting, Tensor) for setting in settings):
        return False
    # A loaded state may hold any velocity, and kernels trust their arguments.
    if not (_alike(parameter, grad) and _alike(parameter, velocity)):
        return False
    arrays = _in_memory_order(parameter, grad, velocity)
    arguments: list[Any] = [*arrays, *settings]
    if parameter._backend.kernels.sgd_step(*arguments) is None:
        return False
    writes.end_write(parameter)
    writes.end_write(velocity)
    return True


def _in_memory_order(parameter: Tensor, *others: Tensor) -> list[Array]:
    """The tensors' arrays, turned so that kernels see even channels-last ones as contiguous."""
    tensors = parameter, *others
    if parameter._strides is None:
        return [tensor._array for tensor in tensors]
    for tensor in others:
        tensor._storage()  # a gradient may still be in a kernel's private layout
    order = strides.memory_order(parameter._strides)
    return [tensor._array.transpose(order) for tensor in tensors]


def _alike(first: Tensor, second: Tensor) -> bool:
    same_place = first.dtype is second.dtype and first._backend is second._backend
    return same_place and first._array.shape == second._array.shape
