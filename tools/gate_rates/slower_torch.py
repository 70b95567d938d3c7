"""A target that is torch, but whose training step really takes 10% longer."""

import time
from typing import Any

import torch
from scenarios import SLOWDOWN


class _SlowerSGD(torch.optim.SGD):
    """A step runs from `zero_grad` to `step`, which then stays busy for a share of that time."""

    _started: float | None = None

    def zero_grad(self, set_to_none: bool = True) -> None:
        self._started = time.perf_counter()
        super().zero_grad(set_to_none)

    def step(self, closure: Any = None) -> None:
        super().step(closure)
        if self._started is not None:
            end = self._started + (time.perf_counter() - self._started) * SLOWDOWN
            while time.perf_counter() < end:
                pass
        self._started = None


torch.optim.SGD = _SlowerSGD


def __getattr__(name: str) -> Any:
    return getattr(torch, name)
