"""The rows that can be asked for, and how each is set up and checked in the workers."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import numpy as np

from bench.agreement import find_departures
from bench.results import Agreement, Workload
from bench.runners import Runner

_SOURCES = Path(__file__).parent / "models"


class Job(Protocol):
    """One row to measure. Once it is prepared, a runner can time its iterations."""

    @property
    def workload(self) -> Workload: ...

    @property
    def variants(self) -> tuple[str, str]:
        """How the target and the baseline each depart from plain eager use."""

    @property
    def cost(self) -> float:
        """An iteration's work, roughly and in any unit, for sharing out the budget."""

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        """Give both sides the same work."""

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        """Compare both sides' first steps with those of `exact`, which is torch in float64."""


@dataclass(frozen=True)
class TrainingJob:
    """Training steps of a classifier, which `factory` in the file `source` builds."""

    workload: Workload
    source: Path
    factory: str
    classes: int
    variants: tuple[str, str] = ("", "")

    @property
    def cost(self) -> float:
        return math.prod(self.workload.input_shape)

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        for runner, variant in zip((target, baseline), self.variants, strict=True):
            runner.call("allow_tf32", in_convolutions=True)
            self._build(runner, seed, self.workload.dtype, variant)
        copy_state(baseline, [target])

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        for runner, variant in zip((target, baseline), self.variants, strict=True):
            runner.call("allow_tf32", in_convolutions=False)  # its noise would hide faults
            self._build(runner, seed, self.workload.dtype, variant)
        self._build(exact, seed, "float64")
        compared = 0
        for step in range(1, steps + 1):
            # Training is chaotic: left to themselves, even correct runs would soon be far apart.
            copy_state(baseline, [exact, target])
            from_torch, truth, answer = (
                side.call("observe", check_staleness=step < steps)
                for side in (baseline, exact, target)
            )
            compared += sum(len(tensors) for tensors in from_torch.values())
            if departures := tuple(find_departures(answer, from_torch, truth, step)):
                return Agreement(self.workload, compared, departures)
        return Agreement(self.workload, compared)

    def _build(self, runner: Runner, seed: int, dtype: str, variant: str = "") -> None:
        # Inputs are drawn here, since no two libraries, or NumPy versions, share a random stream.
        rng = np.random.default_rng(seed)
        shape = self.workload.input_shape
        runner.call(
            "start_training",
            source=str(self.source),
            factory=self.factory,
            inputs=rng.standard_normal(shape, dtype=np.float32).astype(dtype, copy=False),
            labels=rng.integers(self.classes, size=shape[0]),
            seed=int(rng.integers(2**31)),
            variant=variant,
        )


def copy_state(source: Runner, others: Iterable[Runner]) -> None:
    """Give the others the weights and buffers that the source has now."""
    state = source.call("state")
    for runner in others:
        runner.call("load_state", state=state)


def static_jobs(eager: TrainingJob) -> list[TrainingJob]:
    """The target's step as a CUDA graph: against torch eager, and against torch's own graph."""
    rows = {"static against eager": ("static", ""), "static on both sides": ("static", "static")}
    return [
        replace(eager, workload=replace(eager.workload, labels=(label,)), variants=variants)
        for label, variants in rows.items()
    ]


def resnet50(batch: int) -> TrainingJob:
    """The resnet50 row for one batch size."""
    workload = Workload("resnet50", input_shape=(batch, 3, 224, 224))
    return TrainingJob(workload, _SOURCES / "resnet50.py", "ResNet50", classes=1000)


MODELS: dict[str, Callable[[int], TrainingJob]] = {"resnet50": resnet50}
"""The built-in models. Each makes the row for a batch size."""
