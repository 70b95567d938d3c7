"""The rows that train a built-in model, and how each is set up and checked in the workers."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from bench import models
from bench.agreement import find_departures
from bench.jobs import Details, Job, copy_state
from bench.results import Agreement, Departure, Workload
from bench.runners import Runner, at_the_same_time

_SECONDS_PER_INPUT = {"train": 1.4e-6, "forward": 0.4e-6}  # for resnet50, on two cores

SHARED_GPU = "ranks share one GPU"


@dataclass(frozen=True)
class TrainingJob(Job):
    """Steps of a classifier, which `factory` in the file `source` builds."""

    source: Path
    factory: str
    classes: int

    needs_exact = True

    @property
    def cost(self) -> float:
        workload = self.workload
        inputs = workload.world_size * math.prod(workload.input_shape)
        return inputs * _SECONDS_PER_INPUT[workload.phase]

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        self._build([target, baseline], seed, tf32=True)
        copy_state(baseline, [target])

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        self._build([target, baseline, exact], seed, tf32=False)  # its noise would hide faults
        trains = self.workload.phase == "train"
        compared, step = 0, 0
        departures = tuple(self._unequal_ranks(target, "at the start"))
        while not departures and step < (steps if trains else 1):
            step += 1
            # Training is chaotic: left to themselves, even correct runs would soon be far apart.
            copy_state(baseline, [exact, target])
            from_torch, truth, answer = _observe([baseline, exact, target], step < steps)
            compared += sum(len(tensors) for tensors in from_torch.values())
            departures = (
                *find_departures(answer, from_torch, truth, step),
                *self._unequal_ranks(target, f"step {step}"),
            )
        return Agreement(self.workload, compared, departures)

    def details(self, target: Runner, baseline: Runner) -> Details:
        details = super().details(target, baseline)
        if self.workload.world_size > 1 and baseline.call("shares_gpu"):
            return replace(details, labels=(SHARED_GPU,))
        return details

    def _unequal_ranks(self, target: Runner, when: str) -> Iterator[Departure]:
        if self.workload.world_size == 1:
            return
        first, *others = target.call_each("checksums")
        for name, checksum in first.items():
            if any(other[name] != checksum for other in others):
                yield Departure(f"{when}, parameter {name}", "differs between the ranks")

    def _build(self, sides: Sequence[Runner], seed: int, tf32: bool) -> None:
        """Build the model on the target, on the baseline, and in float64 on a third side."""
        # Inputs are drawn here, since no two libraries, or NumPy versions, share a random stream.
        rng = np.random.default_rng(seed)
        shape = (self.workload.world_size, *self.workload.input_shape)
        inputs = rng.standard_normal(shape, dtype=np.float32)
        labels = rng.integers(self.classes, size=shape[:2])
        model = {
            "source": str(self.source),
            "factory": self.factory,
            "seed": int(rng.integers(2**31)),
        }

        def build(runner: Runner, dtype: str, variant: str) -> None:
            runner.call("allow_tf32", in_convolutions=tf32)
            runner.call(
                "start_training",
                **model,
                inputs=inputs.astype(dtype, copy=False),
                labels=labels,
                variant=variant if self.workload.phase == "train" else "forward",
            )

        dtypes = (self.workload.dtype, self.workload.dtype, "float64")
        at_the_same_time(build, sides, dtypes, (*self.variants, ""))


def _observe(sides: Sequence[Runner], check_staleness: bool) -> list[Any]:
    def observe(side: Runner) -> Any:
        return side.call("observe", check_staleness=check_staleness)

    if sides[0].library.device == "cpu":  # where their first steps would fight for the cores
        return [observe(side) for side in sides]
    return at_the_same_time(observe, sides)


def resnet50(batch: int) -> TrainingJob:
    """The resnet50 row for one batch size."""
    workload = Workload("resnet50", input_shape=(batch, 3, 224, 224))
    return TrainingJob(workload, models.FOLDER / "resnet50.py", "ResNet50", classes=1000)


MODELS: dict[str, Callable[[int], TrainingJob]] = {"resnet50": resnet50}
"""The built-in models. Each makes the row for a batch size."""
