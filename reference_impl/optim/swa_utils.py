"""Averages of a model's weights over training: equal (SWA), or exponential (EMA)."""

from __future__ import annotations

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal

from reference_impl._core.devices import DeviceLike
from reference_impl._core.tensor import Tensor
from reference_impl._graph.modes import no_grad
from reference_impl._ops.exchange import tensor
from reference_impl.nn.modules.batchnorm import _BatchNorm
from reference_impl.nn.modules.module import Module
from reference_impl.optim.lr_scheduler.base import LRScheduler, Rate, cosine_fall
from reference_impl.optim.optimizer import Optimizer

__all__ = [
    "SWALR",
    "AveragedModel",
    "get_ema_avg_fn",
    "get_ema_multi_avg_fn",
    "get_swa_avg_fn",
    "get_swa_multi_avg_fn",
    "update_bn",
]

# Both take the average so far, the current value, and how many values the average is of.
Average = Callable[[Tensor, Tensor, Tensor | int], Tensor]
UpdateAll = Callable[[Sequence[Tensor], Sequence[Tensor], Tensor | int], None]


def get_swa_avg_fn() -> Average:
    """An average in which all values count alike."""

    @no_grad()
    def average(averaged: Tensor, current: Tensor, count: Tensor | int) -> Tensor:
        return averaged + (current - averaged) / (count + 1)

    return average


def get_ema_avg_fn(decay: float = 0.999) -> Average:
    """An average in which each value counts `decay` times as much as the next."""
    if not 0 <= decay <= 1:
        raise ValueError(f"the decay {decay} is not between 0 and 1")

    @no_grad()
    def average(averaged: Tensor, current: Tensor, count: Tensor | int) -> Tensor:
        if averaged.is_floating_point() or averaged.is_complex():
            return averaged.lerp(current.to(averaged.dtype), 1 - decay)
        return decay * averaged + (1 - decay) * current

    return average


def _for_all(average: Average) -> UpdateAll:
    @no_grad()
    def update(averaged: Sequence[Tensor], current: Sequence[Tensor], count: Tensor | int) -> None:
        for old, new in zip(averaged, current, strict=True):
            old.copy_(average(old, new, count))

    return update


def get_swa_multi_avg_fn() -> UpdateAll:
    """`get_swa_avg_fn`, for a list of tensors and in place."""
    return _for_all(get_swa_avg_fn())


def get_ema_multi_avg_fn(decay: float = 0.999) -> UpdateAll:
    """`get_ema_avg_fn`, for a list of tensors and in place."""
    return _for_all(get_ema_avg_fn(decay))


class AveragedModel(Module):
    """A copy of a model, as `module`, whose parameters are an average of the model's.

    Its buffers are averaged too with `use_buffers`, and are otherwise the model's latest.
    """

    n_averaged: Tensor

    def __init__(
        self,
        model: Module,
        device: DeviceLike | None = None,
        avg_fn: Average | None = None,
        multi_avg_fn: UpdateAll | None = None,
        use_buffers: bool = False,
    ) -> None:
        super().__init__()
        if avg_fn is not None and multi_avg_fn is not None:
            raise AssertionError("AveragedModel: give avg_fn or multi_avg_fn, but not both")
        self.module = copy.deepcopy(model).to(device=device)
        self.register_buffer("n_averaged", tensor(0, device=device))
        self.avg_fn, self.multi_avg_fn, self.use_buffers = avg_fn, multi_avg_fn, use_buffers

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self.module(*args, **kwargs)

    def update_parameters(self, model: Module) -> None:
        """Take the model's present state into the average."""
        averaged = _paired(self.module.parameters(), model.parameters())
        copied = _paired(self.module.buffers(), model.buffers())
        if self.n_averaged == 0:
            averaged, copied = [], averaged + copied
        elif self.use_buffers:
            averaged, copied = averaged + copied, []
        for ours, theirs in copied:
            ours.copy_(theirs)
        self._average(averaged)
        self.n_averaged += 1

    def _average(self, pairs: list[tuple[Tensor, Tensor]]) -> None:
        """A `multi_avg_fn` may count on tensors of one device and dtype."""
        groups = defaultdict(list)
        for ours, theirs in pairs:
            groups[ours.device, ours.dtype].append((ours, theirs))
        update = self.multi_avg_fn or _for_all(self.avg_fn or get_swa_avg_fn())
        for (device, _), group in groups.items():
            averaged, current = map(list, zip(*group, strict=True))
            update(averaged, current, self.n_averaged.to(device))


def _paired(ours: Iterable[Tensor], theirs: Iterable[Tensor]) -> list[tuple[Tensor, Tensor]]:
    pairs = zip(ours, theirs, strict=True)
    return [(own.detach(), other.detach().to(own.device)) for own, other in pairs]


@no_grad()
def update_bn(loader: Iterable[Any], model: Module, device: DeviceLike | None = None) -> None:
    """Set each batch norm's statistics to their means over the loader's inputs."""
    momenta = {norm: norm.momentum for norm in model.modules() if isinstance(norm, _BatchNorm)}
    if not momenta:
        return
    for norm in momenta:
        norm.reset_running_stats()
        norm.momentum = None
    was_training = model.training
    model.train()
    try:
        for batch in loader:
            input = batch[0] if isinstance(batch, list | tuple) else batch
            model(input if device is None else input.to(device))
    finally:
        for norm, momentum in momenta.items():
            norm.momentum = momentum
        model.train(was_training)


class SWALR(LRScheduler):
    """Moves each rate to `swa_lr` over `anneal_epochs`, along a cosine or a line."""

    def __init__(
        self,
        optimizer: Optimizer,
        swa_lr: float | Sequence[float],
        anneal_epochs: int = 10,
        anneal_strategy: Literal["cos", "linear"] = "cos",
        last_epoch: int = -1,
    ) -> None:
        self._adopt(optimizer)
        is_count = isinstance(anneal_epochs, int) and anneal_epochs >= 0
        self._require(is_count, f"anneal_epochs cannot be {anneal_epochs!r}")
        is_known = anneal_strategy in ("cos", "linear")
        self._require(is_known, f"anneal_strategy is 'cos' or 'linear', not {anneal_strategy!r}")
        rates = self._per_group("swa_lr", swa_lr)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["swa_lr"] = rate
        self._anneal_strategy, self.anneal_epochs = anneal_strategy, anneal_epochs
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[Rate]:
        before, now = map(self._share_left, (self._step_count - 2, self._step_count - 1))
        kept = now / before if before else 0
        groups = self.optimizer.param_groups
        return [group["swa_lr"] + (group["lr"] - group["swa_lr"]) * kept for group in groups]

    def _share_left(self, steps: int) -> float:
        """How much of the way to `swa_lr` remains after so many steps."""
        if steps >= self.anneal_epochs or not self.anneal_epochs:
            return 0
        progress = max(steps, 0) / self.anneal_epochs
        return cosine_fall(progress) if self._anneal_strategy == "cos" else 1 - progress
