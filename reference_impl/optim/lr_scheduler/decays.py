"""Schedules that follow one formula.

Most change the rate that they find, so that several can act on one optimizer.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from reference_impl.optim.lr_scheduler.base import (
    LRScheduler,
    Rate,
    callable_state,
    cosine_fall,
    load_callable_state,
)
from reference_impl.optim.optimizer import Optimizer

Lambda: TypeAlias = Callable[[int], float]


class _WithLambdas(LRScheduler):
    def __init__(
        self, optimizer: Optimizer, lr_lambda: Lambda | Sequence[Lambda], last_epoch: int = -1
    ) -> None:
        self._adopt(optimizer)
        self.lr_lambdas = self._per_group("lr_lambda", lr_lambda)
        if not all(map(callable, self.lr_lambdas)):
            raise TypeError(f"{type(self).__name__}: lr_lambda must be callable, not {lr_lambda}")
        super().__init__(optimizer, last_epoch)

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"lr_lambdas": list(map(callable_state, self.lr_lambdas))}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for function, state in zip(self.lr_lambdas, state_dict["lr_lambdas"], strict=True):
            load_callable_state(function, state)
        super().load_state_dict({**state_dict, "lr_lambdas": self.lr_lambdas})

    def _scaled(self, rates: list[Rate]) -> list[Rate]:
        return [rate * f(self.last_epoch) for rate, f in zip(rates, self.lr_lambdas, strict=True)]


class LambdaLR(_WithLambdas):
    """The initial rate, times a function of the epoch."""

    def get_lr(self) -> list[Rate]:
        return self._scaled(self.base_lrs)


class MultiplicativeLR(_WithLambdas):
    """The previous rate, times a function of the epoch."""

    def get_lr(self) -> list[Rate]:
        return self._each("lr") if self._is_initial else self._scaled(self._each("lr"))


class _Scaling(LRScheduler):
    """A schedule whose rates are the initial ones times `_level`."""

    def _level(self, epoch: int) -> float:
        raise NotImplementedError

    def _change(self, epoch: int) -> float:
        """The factor by which to change the rates on reaching an epoch."""
        raise NotImplementedError

    def get_lr(self) -> list[Rate]:
        return [rate * self._change(self.last_epoch) for rate in self._each("lr")]

    def _get_closed_form_lr(self) -> list[Rate]:
        return [rate * self._level(self.last_epoch) for rate in self.base_lrs]


class StepLR(_Scaling):
    """Multiplies the rate by `gamma` every `step_size` epochs.

    >>> optimizer = torch.optim.SGD([torch.zeros(1)], lr=1.0)
    >>> scheduler = StepLR(optimizer, step_size=2, gamma=0.5)
    >>> for _ in range(4):
    ...     optimizer.step()
    ...     scheduler.step()
    >>> scheduler.get_last_lr()
    [0.25]
    """

    def __init__(
        self, optimizer: Optimizer, step_size: int, gamma: float = 0.1, last_epoch: int = -1
    ) -> None:
        self.step_size, self.gamma = step_size, gamma
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        return self.gamma ** (epoch // self.step_size)

    def _change(self, epoch: int) -> float:
        return self.gamma if epoch and not epoch % self.step_size else 1


class MultiStepLR(_Scaling):
    """Multiplies the rate by `gamma` at each of the `milestones`."""

    def __init__(
        self,
        optimizer: Optimizer,
        milestones: Iterable[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
    ) -> None:
        self.milestones, self.gamma = Counter(milestones), gamma
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        return self.gamma ** sum(times for at, times in self.milestones.items() if at <= epoch)

    def _change(self, epoch: int) -> float:
        return self.gamma ** self.milestones.get(epoch, 0)


class ExponentialLR(_Scaling):
    """Multiplies the rate by `gamma` at every epoch."""

    def __init__(self, optimizer: Optimizer, gamma: float, last_epoch: int = -1) -> None:
        self.gamma = gamma
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        return self.gamma**epoch

    def _change(self, epoch: int) -> float:
        return 1 if self._is_initial else self.gamma


class ConstantLR(_Scaling):
    """Holds the rate at `factor` times its value, for the first `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        factor: float = 1.0 / 3,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        self._require(0 <= factor <= 1, f"factor must be from 0 to 1, not {factor}")
        self.factor, self.total_iters = factor, total_iters
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        return self.factor if epoch < self.total_iters else 1

    def _change(self, epoch: int) -> float:
        if epoch == 0:
            return self.factor
        return 1 / self.factor if epoch == self.total_iters else 1


class LinearLR(_Scaling):
    """Takes the rate in a straight line from one factor to another, over `total_iters` epochs."""

    def __init__(
        self,
        optimizer: Optimizer,
        start_factor: float = 1.0 / 3,
        end_factor: float = 1.0,
        total_iters: int = 5,
        last_epoch: int = -1,
    ) -> None:
        self._require(0 < start_factor <= 1, f"start_factor must be in (0, 1], not {start_factor}")
        self._require(0 <= end_factor <= 1, f"end_factor must be from 0 to 1, not {end_factor}")
        self.start_factor, self.end_factor, self.total_iters = start_factor, end_factor, total_iters
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        progress = min(epoch / self.total_iters, 1)
        return self.start_factor * (1 - progress) + self.end_factor * progress

    def _change(self, epoch: int) -> float:
        if epoch == 0:
            return self.start_factor
        if self._is_initial or epoch > self.total_iters:
            return 1
        return self._level(epoch) / self._level(epoch - 1)


class PolynomialLR(_Scaling):
    """Takes the rate to zero as a `power` of the share of `total_iters` that remains."""

    def __init__(
        self, optimizer: Optimizer, total_iters: int = 5, power: float = 1.0, last_epoch: int = -1
    ) -> None:
        self.total_iters, self.power = total_iters, power
        super().__init__(optimizer, last_epoch)

    def _level(self, epoch: int) -> float:
        return max(1 - epoch / self.total_iters, 0.0) ** self.power

    def _change(self, epoch: int) -> float:
        remaining = self.total_iters - epoch
        return (
            1 if self._is_initial or remaining < 0 else (remaining / (remaining + 1)) ** self.power
        )


class CosineAnnealingLR(LRScheduler):
    """Follows a cosine down to `eta_min` over `T_max` epochs, and then up again."""

    def __init__(
        self, optimizer: Optimizer, T_max: int, eta_min: float = 0.0, last_epoch: int = -1
    ) -> None:
        self.T_max, self.eta_min = T_max, eta_min
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        rates, epoch, floor = self._each("lr"), self.last_epoch, self.eta_min
        if self._is_initial:
            return rates
        level = cosine_fall(epoch / self.T_max)
        if (epoch - 1) % (2 * self.T_max) == self.T_max:  # no factor leads up from the floor
            pairs = zip(rates, self.base_lrs, strict=True)
            return [rate + (base - floor) * level for rate, base in pairs]
        change = level / cosine_fall((epoch - 1) / self.T_max)
        return [floor + (rate - floor) * change for rate in rates]

    def _get_closed_form_lr(self) -> list[Rate]:
        level = cosine_fall(self.last_epoch / self.T_max)
        return [self.eta_min + (base - self.eta_min) * level for base in self.base_lrs]
