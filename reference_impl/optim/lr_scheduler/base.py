"""What all schedulers share. Attributes have the names under which torch saves them."""

from __future__ import annotations

import math
import warnings
from types import FunctionType
from typing import Any, TypeAlias

from reference_impl._core.tensor import Tensor
from reference_impl.optim.optimizer import Group, Optimizer

Rate: TypeAlias = Any
"""A float, or a tensor that holds one."""


class LRScheduler:
    """Sets an optimizer's learning rates at each `step`. A subclass defines `get_lr`.

    A `last_epoch` other than -1 resumes after that epoch, with the optimizer's saved rates.
    """

    last_epoch: int
    _last_lr: list[Rate]
    _get_lr_called_within_step = False
    _is_initial = False

    def __init__(self, optimizer: Optimizer, last_epoch: int = -1) -> None:
        self._adopt(optimizer)
        for group in optimizer.param_groups:
            if last_epoch == -1:
                group.setdefault("initial_lr", snapshot(group["lr"]))
            elif "initial_lr" not in group:
                raise KeyError(f"to resume after epoch {last_epoch}, groups need an 'initial_lr'")
        self.base_lrs = self._each("initial_lr")
        self.last_epoch = last_epoch
        self._initial_step()

    def get_lr(self) -> list[Rate]:
        """Compute each group's rate for `last_epoch`. Only `step` should call it."""
        raise NotImplementedError(f"{type(self).__name__} does not define get_lr()")

    def get_last_lr(self) -> list[Rate]:
        """Each group's rate, as the latest step left it."""
        return self._last_lr

    def step(self, epoch: int | None = None) -> None:
        """Go on to the next epoch, or jump to another."""
        if self._step_count == 1 and not self.optimizer._has_stepped:
            message = "the scheduler stepped before the optimizer, so its first rate goes unused"
            warnings.warn(message, stacklevel=2)
        self._step_count += 1
        self._update_lr(epoch)

    def state_dict(self) -> dict[str, Any]:
        """All attributes but the optimizer."""
        return {name: value for name, value in vars(self).items() if name != "optimizer"}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from a `state_dict()`. The current rates are part of the optimizer's state."""
        vars(self).update(state_dict)

    def _adopt(self, optimizer: Optimizer) -> None:
        if not isinstance(optimizer, Optimizer):
            raise TypeError(f"{type(self).__name__}: needs an Optimizer, not {type(optimizer)}")
        self.optimizer = optimizer

    def _initial_step(self) -> None:
        self._step_count, self._is_initial = 0, True
        try:
            self.step()
        finally:
            self._is_initial = False

    def _update_lr(self, epoch: int | None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        self._get_lr_called_within_step = True
        try:
            self._set_rates(self.get_lr() if epoch is None else self._get_closed_form_lr())
        finally:
            self._get_lr_called_within_step = False

    def _get_closed_form_lr(self) -> list[Rate]:
        """The rates for `last_epoch`, whatever the groups' rates are now."""
        return self.get_lr()

    def _set_rates(self, rates: list[Rate]) -> None:
        for group, rate in zip(self.optimizer.param_groups, rates, strict=True):
            set_rate(group, rate)
        self._last_lr = self._each("lr")

    def _each(self, option: str) -> list[Rate]:
        return [snapshot(group[option]) for group in self.optimizer.param_groups]

    def _per_group(self, name: str, given: Any) -> list[Any]:
        """One value for each group, from one for all or from a sequence."""
        groups = len(self.optimizer.param_groups)
        values = given if isinstance(given, list | tuple) else [given] * groups
        self._require(len(values) == groups, f"{name} has {len(values)} values, not {groups}")
        return [snapshot(value) for value in values]

    def _require(self, holds: bool, problem: str) -> None:
        if not holds:
            raise ValueError(f"{type(self).__name__}: {problem}")


def snapshot(rate: Rate) -> Rate:
    """A rate that later steps cannot change."""
    return rate.clone() if isinstance(rate, Tensor) else rate


def set_rate(group: Group, rate: Rate) -> None:
    """A tensor is overwritten, since a captured step reads the rate from its memory."""
    if isinstance(group["lr"], Tensor):
        group["lr"].fill_(rate.reshape(()) if isinstance(rate, Tensor) else rate)
    else:
        group["lr"] = rate


def cosine_fall(progress: float) -> float:
    """Half a wave, from 1 at a progress of 0 down to 0 at a progress of 1."""
    return (1 + math.cos(math.pi * progress)) / 2


def callable_state(function: Any) -> dict[str, Any] | None:
    """A callable object's attributes. Code is never saved, so a plain function has no state."""
    return None if function is None or isinstance(function, FunctionType) else dict(vars(function))


def load_callable_state(function: Any, state: dict[str, Any] | None) -> None:
    """Give a callable what `callable_state` saved."""
    if state is not None:
        vars(function).update(state)
