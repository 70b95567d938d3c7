"""Schedules that rise and fall."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from reference_impl.optim.lr_scheduler.base import (
    LRScheduler,
    Rate,
    callable_state,
    cosine_fall,
    load_callable_state,
    set_rate,
)
from reference_impl.optim.optimizer import Group, Optimizer

PerGroup: TypeAlias = float | Sequence[float]

_SCALE_MODES = {"triangular": "cycle", "triangular2": "cycle", "exp_range": "iterations"}
_PHASE_KEYS = ("end_step", "start_lr", "end_lr", "start_momentum", "end_momentum")


class CosineAnnealingWarmRestarts(LRScheduler):
    """Follows a cosine down over `T_0` epochs, and starts again with `T_mult` times the period."""

    def __init__(
        self,
        optimizer: Optimizer,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0.0,
        last_epoch: int = -1,
    ) -> None:
        self._require(_is_count(T_0), f"T_0 must be a positive integer, not {T_0!r}")
        self._require(_is_count(T_mult), f"T_mult must be a positive integer, not {T_mult!r}")
        self._require(isinstance(eta_min, int | float), f"eta_min is no number, but {eta_min!r}")
        self.T_0, self.T_i, self.T_mult, self.eta_min = T_0, T_0, T_mult, eta_min
        self.T_cur: float = last_epoch
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        level = cosine_fall(self.T_cur / self.T_i)
        return [self.eta_min + (base - self.eta_min) * level for base in self.base_lrs]

    def step(self, epoch: float | None = None) -> None:
        """Go on to the next epoch, or jump to another, which may be a fraction."""
        if epoch is None and self.last_epoch >= 0:
            self.T_cur += 1
            if self.T_cur >= self.T_i:
                self.T_cur, self.T_i = self.T_cur % self.T_i, self.T_i * self.T_mult
            self._update_lr(None)
        else:
            self._locate(epoch or 0)
            self._update_lr(math.floor(epoch or 0))

    def _locate(self, epoch: float) -> None:
        """Find the epoch's period, and its place in that."""
        self._require(epoch >= 0, f"an epoch cannot be negative, but is {epoch}")
        self.T_cur, self.T_i = epoch % self.T_0 if self.T_mult == 1 else epoch, self.T_0
        while self.T_cur >= self.T_i:
            self.T_cur, self.T_i = self.T_cur - self.T_i, self.T_i * self.T_mult


class _WithMomentum(LRScheduler):
    """A schedule that may lower the momentum, or Adam's first beta, as it raises the rate."""

    def _start_momentum(
        self, lowest: PerGroup, highest: PerGroup, last_epoch: int
    ) -> tuple[list[float], list[float]]:
        self.use_beta1 = "betas" in self.optimizer.defaults
        has_momentum = self.use_beta1 or "momentum" in self.optimizer.defaults
        self._require(has_momentum, "cycle_momentum needs an optimizer with momentum or betas")
        bounds = self._per_group("base_momentum", lowest), self._per_group("max_momentum", highest)
        if last_epoch == -1:
            for group, low, high in zip(self.optimizer.param_groups, *bounds, strict=True):
                group.update(max_momentum=high, base_momentum=low)
        return bounds

    def _set_momentum(self, group: Group, momentum: float) -> None:
        if self.use_beta1:
            group["betas"] = (momentum, *group["betas"][1:])
        else:
            group["momentum"] = momentum


class CyclicLR(_WithMomentum):
    """Zigzags between `base_lr` and `max_lr`, with a height that `mode` or `scale_fn` scales."""

    def __init__(
        self,
        optimizer: Optimizer,
        base_lr: PerGroup,
        max_lr: PerGroup,
        step_size_up: int = 2000,
        step_size_down: int | None = None,
        mode: str = "triangular",
        gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        cycle_momentum: bool = True,
        base_momentum: PerGroup = 0.8,
        max_momentum: PerGroup = 0.9,
        last_epoch: int = -1,
    ) -> None:
        self._adopt(optimizer)
        is_known = scale_fn is not None or mode in _SCALE_MODES
        self._require(is_known, f"the mode {mode!r} is none of {', '.join(_SCALE_MODES)}")
        base_lrs = self._per_group("base_lr", base_lr)
        self.max_lrs = self._per_group("max_lr", max_lr)
        down = step_size_up if step_size_down is None else step_size_down
        self.total_size = float(step_size_up + down)
        self.step_ratio = step_size_up / self.total_size
        self.mode, self.gamma, self._scale_fn_custom = mode, gamma, scale_fn
        self.scale_mode = _SCALE_MODES[mode] if scale_fn is None else scale_mode
        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            bounds = self._start_momentum(base_momentum, max_momentum, last_epoch)
            self.base_momentums, self.max_momentums = bounds
        if last_epoch == -1:
            for group, rate in zip(optimizer.param_groups, base_lrs, strict=True):
                set_rate(group, rate)
        super().__init__(optimizer, last_epoch)
        self.base_lrs = base_lrs  # even if another scheduler has set the groups' `initial_lr`

    def scale_fn(self, x: float) -> float:
        """The height of the zigzag in a cycle, counted from 1, or at a step."""
        if self._scale_fn_custom is not None:
            return self._scale_fn_custom(x)
        if self.mode == "exp_range":
            return self.gamma**x
        return 0.5 ** (x - 1) if self.mode == "triangular2" else 1.0

    def get_lr(self) -> list[Rate]:
        finished, steps = divmod(self.last_epoch, self.total_size)
        place, peak = steps / self.total_size, self.step_ratio
        height = place / peak if place <= peak else (1 - place) / (1 - peak)
        height *= self.scale_fn(
            int(finished) + 1 if self.scale_mode == "cycle" else self.last_epoch
        )
        if self.cycle_momentum:
            bounds = self.base_momentums, self.max_momentums
            for group, low, high in zip(self.optimizer.param_groups, *bounds, strict=True):
                self._set_momentum(group, _between(high, low, height))
        return [_between(*ends, height) for ends in zip(self.base_lrs, self.max_lrs, strict=True)]

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"_scale_fn_custom": callable_state(self._scale_fn_custom)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        load_callable_state(self._scale_fn_custom, state_dict["_scale_fn_custom"])
        super().load_state_dict({**state_dict, "_scale_fn_custom": self._scale_fn_custom})


class OneCycleLR(_WithMomentum):
    """Rises to `max_lr` in the share `pct_start` of all steps, then falls far below its start."""

    def __init__(
        self,
        optimizer: Optimizer,
        max_lr: PerGroup,
        total_steps: int | None = None,
        epochs: int | None = None,
        steps_per_epoch: int | None = None,
        pct_start: float = 0.3,
        anneal_strategy: str = "cos",
        cycle_momentum: bool = True,
        base_momentum: PerGroup = 0.85,
        max_momentum: PerGroup = 0.95,
        div_factor: float = 25.0,
        final_div_factor: float = 1e4,
        three_phase: bool = False,
        last_epoch: int = -1,
    ) -> None:
        self._adopt(optimizer)
        counts: list[Any] = [epochs, steps_per_epoch] if total_steps is None else [total_steps]
        needed = "total_steps, or epochs and steps_per_epoch, must be positive integers"
        self._require(all(map(_is_count, counts)), f"{needed}, not {counts}")
        is_share = isinstance(pct_start, float) and 0 <= pct_start <= 1
        self._require(is_share, f"pct_start must be a float from 0 to 1, not {pct_start!r}")
        is_known = anneal_strategy in ("cos", "linear")
        self._require(is_known, f"anneal_strategy is 'cos' or 'linear', not {anneal_strategy!r}")
        self.total_steps = math.prod(counts)
        self._schedule_phases = _phases(self.total_steps, pct_start, three_phase)
        self._anneal_func_type = anneal_strategy
        peaks = self._per_group("max_lr", max_lr)
        if last_epoch == -1:
            for group, peak in zip(optimizer.param_groups, peaks, strict=True):
                first = peak / div_factor
                group.update(initial_lr=first, max_lr=peak, min_lr=first / final_div_factor)
        self.cycle_momentum = cycle_momentum
        if cycle_momentum:
            self._start_momentum(base_momentum, max_momentum, last_epoch)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        self._require(self.last_epoch <= self.total_steps, f"has only {self.total_steps} steps")
        phase, progress = self._position()
        share = 1 - cosine_fall(progress) if self._anneal_func_type == "cos" else progress

        def value(group: Group, name: str) -> Rate:
            return _between(group[phase[f"start_{name}"]], group[phase[f"end_{name}"]], share)

        if self.cycle_momentum:
            for group in self.optimizer.param_groups:
                self._set_momentum(group, value(group, "momentum"))
        return [value(group, "lr") for group in self.optimizer.param_groups]

    def _position(self) -> tuple[dict[str, Any], float]:
        """The current phase, and the share of it that has passed."""
        start, phases = 0.0, self._schedule_phases
        while len(phases) > 1 and self.last_epoch > phases[0]["end_step"]:
            start, phases = phases[0]["end_step"], phases[1:]
        return phases[0], (self.last_epoch - start) / (phases[0]["end_step"] - start)


def _phases(steps: int, pct_start: float, three_phase: bool) -> list[dict[str, Any]]:
    """Each phase's last step, and the names of the groups' options that it runs between."""
    peak, last = pct_start * steps - 1, steps - 1
    rows = [(peak, "initial_lr", "max_lr", "max_momentum", "base_momentum")]
    if three_phase:
        rows.append((2 * peak, "max_lr", "initial_lr", "base_momentum", "max_momentum"))
        rows.append((last, "initial_lr", "min_lr", "max_momentum", "max_momentum"))
    else:
        rows.append((last, "max_lr", "min_lr", "base_momentum", "max_momentum"))
    return [dict(zip(_PHASE_KEYS, row, strict=True)) for row in rows]


def _between(start: Rate, end: Rate, share: float) -> Rate:
    return start * (1 - share) + end * share


def _is_count(value: object) -> bool:
    return isinstance(value, int) and value > 0
