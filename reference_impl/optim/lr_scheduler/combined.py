"""Schedules that are made of others."""

from __future__ import annotations

import bisect
from collections.abc import Sequence
from typing import Any

from reference_impl.optim.lr_scheduler.base import LRScheduler
from reference_impl.optim.lr_scheduler.plateau import ReduceLROnPlateau
from reference_impl.optim.optimizer import Optimizer


class _Combined(LRScheduler):
    def __init__(self, schedulers: Sequence[LRScheduler], optimizer: Optimizer | None) -> None:
        self._require(len(schedulers) > 0, "needs at least one scheduler")
        for each in schedulers:
            if not hasattr(each, "optimizer"):
                raise TypeError(f"{type(self).__name__}: {each!r} is not a scheduler")
            optimizer = optimizer or each.optimizer
            self._require(each.optimizer is optimizer, "its schedulers must share its optimizer")
            self._require(not isinstance(each, ReduceLROnPlateau), "cannot pass on a metric")
        self._schedulers, self.optimizer = schedulers, schedulers[0].optimizer

    def state_dict(self) -> dict[str, Any]:
        parts = [scheduler.state_dict() for scheduler in self._schedulers]
        return super().state_dict() | {"_schedulers": parts}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        for scheduler, state in zip(self._schedulers, state_dict["_schedulers"], strict=True):
            scheduler.load_state_dict(state)
        super().load_state_dict({**state_dict, "_schedulers": self._schedulers})


class ChainedScheduler(_Combined):
    """Steps all the schedulers at every epoch, in order."""

    def __init__(
        self, schedulers: Sequence[LRScheduler], optimizer: Optimizer | None = None
    ) -> None:
        super().__init__(schedulers, optimizer)
        self._last_lr = self._each("lr")

    def step(self) -> None:  # type: ignore[override]
        """Go on to the next epoch."""
        for scheduler in self._schedulers:
            scheduler.step()
        self._last_lr = self._each("lr")


class SequentialLR(_Combined):
    """Uses one scheduler at a time. At each milestone, the next one starts from its epoch 0."""

    def __init__(
        self,
        optimizer: Optimizer,
        schedulers: Sequence[LRScheduler],
        milestones: Sequence[int],
        last_epoch: int = -1,
    ) -> None:
        super().__init__(schedulers, optimizer)
        gaps = len(schedulers) - 1
        self._require(len(milestones) == gaps, f"needs {gaps} milestones, not {len(milestones)}")
        self._milestones, self.last_epoch = milestones, last_epoch + 1
        # Each scheduler took a first step when it was made, but only one of them is due.
        self._set_rates(self._each("initial_lr"))
        self.recursive_undo()
        first = schedulers[bisect.bisect(milestones, 0)]
        first._initial_step()
        self._last_lr = first.get_last_lr()

    def recursive_undo(self, sched: LRScheduler | None = None) -> None:
        """Set every scheduler inside this one, or inside `sched`, back by one epoch."""
        scheduler = sched or self
        if isinstance(scheduler, _Combined):
            for part in scheduler._schedulers:
                self.recursive_undo(part)
        else:
            scheduler.last_epoch -= 1

    def step(self) -> None:  # type: ignore[override]
        """Go on to the next epoch."""
        self.last_epoch += 1
        scheduler = self._schedulers[bisect.bisect(self._milestones, self.last_epoch)]
        if self.last_epoch in self._milestones:
            scheduler._update_lr(0)
        else:
            scheduler.step()
        self._last_lr = scheduler.get_last_lr()
