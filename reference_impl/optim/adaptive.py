"""What the optimizers share that count their steps, and keep statistics of each element's slope.

A count lives on the host, where reading it waits for no kernel. In a `capturable` group it lives
with the parameter and is never read, so whatever depends on it is a tensor too.
"""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from reference_impl._core import dtypes
from reference_impl._core.tensor import Tensor, wrap
from reference_impl._graph.modes import MODE
from reference_impl._ops.aliasing import view_as_real
from reference_impl._ops.creation import full_like, zeros_like
from reference_impl.backends.registry import HOST
from reference_impl.optim.optimizer import Group, Optimizer, Params
from reference_impl.optim.options import check_options

Scalar: TypeAlias = Any
"""A float, or a tensor that holds one."""

State: TypeAlias = dict[str, Tensor]
Options: TypeAlias = SimpleNamespace

_UNLESS_GIVEN: Group = {
    "betas": (),
    "capturable": False,
    "weight_decay": 0,
    "decoupled_weight_decay": False,
}


class Move(NamedTuple):
    """One parameter's step. Complex tensors come as pairs of real numbers."""

    parameter: Tensor
    grad: Tensor
    state: State
    number: Scalar
    """1 for the parameter's first step."""


class Adaptive(Optimizer):
    """A subclass says what a parameter's state starts as, and how to move the parameter."""

    def __init__(self, params: Params, **defaults: Any) -> None:
        check_options(type(self).__name__, defaults)
        super().__init__(params, defaults)

    def _first_state(self, parameter: Tensor, group: Group) -> State:
        raise NotImplementedError

    def _move(self, move: Move, options: Options) -> None:
        raise NotImplementedError

    def _state_of(self, parameter: Tensor, group: Group) -> State:
        state = self.state[parameter]
        if not state:
            state.update(step=host_scalar(0), **self._first_state(parameter, group))
        return state

    def _update(self, group: Group) -> None:
        options = _options({name: group[name] for name in self.defaults.keys() & group})
        for parameter in group["params"]:
            if (grad := parameter._grad) is None:
                continue
            if parameter._backend.capturing and not options.capturable:
                raise RuntimeError(f"{type(self).__name__}: a captured step needs capturable=True")
            state = self._state_of(parameter, group)
            number = _count_step(state, parameter, options.capturable)
            if parameter.dtype.is_complex:
                parameter, grad = view_as_real(parameter), view_as_real(grad)
                state = {k: view_as_real(v) if v.is_complex() else v for k, v in state.items()}
            self._move(Move(parameter, grad, state, number), options)


def _options(group: Group) -> Options:
    """Options, without a group's other entries. Tensors become floats, if they may be read."""
    keeps_tensors = bool(group.get("capturable") or MODE.recording)

    def plain(value: Any) -> Any:
        if isinstance(value, Tensor):
            return value.reshape(()) if keeps_tensors else value.item()
        return value

    options = _UNLESS_GIVEN | group
    options["betas"] = tuple(map(plain, options["betas"]))
    values = {name: plain(value) for name, value in options.items()}
    return SimpleNamespace(**values, keeps_tensors=keeps_tensors)


def _count_step(state: State, parameter: Tensor, capturable: bool) -> Scalar:
    if not isinstance(state["step"], Tensor):  # as torch once saved it
        state["step"] = host_scalar(state["step"])
    if not capturable:
        return state["step"].add_(1).item()
    state["step"] = state["step"].to(parameter.device)
    return state["step"].add_(1).clone()


def host_scalar(value: float) -> Tensor:
    """A number in an optimizer's state: float32, unless the default dtype is float64."""
    is_double = dtypes.get_default_dtype() is dtypes.float64
    return wrap(np.array(value, np.float64 if is_double else np.float32), HOST)


def zeros(parameter: Tensor, *names: str) -> State:
    """A state with one tensor of zeros for each name."""
    return {name: zeros_like(parameter) for name in names}


def filled(parameter: Tensor, value: Scalar) -> Tensor:
    """A tensor like the parameter, with this value in every real and imaginary part."""
    number = float(value)
    return full_like(parameter, complex(number, number) if parameter.is_complex() else number)


def decayed_slope(move: Move, options: Options) -> Tensor:
    """The gradient to descend. Weight decay is added to it, or else shrinks the parameter now."""
    slope = -move.grad if options.maximize else move.grad
    decay = options.weight_decay
    if not isinstance(decay, Tensor) and not decay:
        return slope
    if options.decoupled_weight_decay:
        move.parameter.mul_(1 - options.lr * decay)
        return slope
    if isinstance(decay, Tensor):
        return slope + kept(move.parameter) * decay
    return slope.add(move.parameter, alpha=decay)


def average_in(mean: Tensor, value: Tensor, memory: Scalar) -> Tensor:
    """Update a moving average, of which the share `memory` stays."""
    if isinstance(memory, Tensor):
        return mean.mul_(memory).add_(value * (1 - memory))
    return mean.lerp_(value, 1 - memory)


def average_square_in(mean: Tensor, value: Tensor, memory: Scalar) -> Tensor:
    """Update a moving average of squares."""
    if isinstance(memory, Tensor):
        return average_in(mean, value * value, memory)
    return mean.mul_(memory).addcmul_(value, value, value=1 - memory)


def descend(parameter: Tensor, rate: Scalar, direction: Tensor, by: Tensor | None = None) -> None:
    """Subtract `rate * direction / by`."""
    if isinstance(rate, Tensor):
        direction, rate = kept(direction) * rate, 1
    if by is None:
        parameter.add_(direction, alpha=-rate)
    else:
        parameter.addcdiv_(kept(direction), kept(by), value=-rate)


def kept(tensor: Tensor) -> Tensor:
    """A tensor that a recorded op may save, although this or the next step will overwrite it."""
    return tensor.clone() if MODE.recording else tensor
