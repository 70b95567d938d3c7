"""The rows that can be asked for, and how each is set up and checked in the workers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import ClassVar

import numpy as np

from bench.agreement import find_departures
from bench.results import Agreement, Round, Row, Side, Traffic, Workload
from bench.runners import Runner

_SOURCES = Path(__file__).parent / "models"


@dataclass(frozen=True)
class Details:
    """What one pair of processes knows of a row, apart from its times."""

    target: Side
    baseline: Side
    traffic: Traffic | None = None


@dataclass(frozen=True)
class Job(ABC):
    """One row to measure, on as many ranks as its workload's world size."""

    workload: Workload
    _: KW_ONLY
    variants: tuple[str, str] = ("", "")
    """How the target and the baseline each depart from plain eager use."""
    needs_check: bool = True
    """False if the target does exactly the same work in another row, which is checked."""

    needs_exact: ClassVar[bool] = False
    """Whether `check` uses a third process."""

    @property
    def cost(self) -> float:
        """Roughly the seconds that an iteration takes both sides, for sharing out the budget."""
        return 1.0

    @property
    def least_iterations(self) -> int:
        """The shortest span that means anything."""
        return 1

    @abstractmethod
    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        """Give both sides the same work, so that a runner can time its iterations."""

    @abstractmethod
    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        """Compare both sides' first steps. `exact` is one more torch process, for float64."""

    def details(self, target: Runner, baseline: Runner) -> Details:
        """What the sides know once their iterations have run."""
        return Details(*map(_side, (target, baseline), self.variants))


def _side(runner: Runner, variant: str) -> Side:
    first_step = runner.call("first_step")
    return Side(
        variant,
        first_step_seconds=() if first_step is None else (first_step,),
        peak_memory_bytes=runner.call("peak_memory"),
        host_copies=runner.call("host_copies"),
    )


def build_row(job: Job, rounds: Sequence[Round], details: Sequence[Details], threads: int) -> Row:
    """The row of a job that has been measured, in one pair of processes or more."""
    target = _merge([each.target for each in details])
    baseline = _merge([each.baseline for each in details])
    traffic = details[-1].traffic
    return Row(job.workload, tuple(rounds), target, baseline, threads=threads, traffic=traffic)


def _merge(sides: list[Side]) -> Side:
    first_steps = tuple(seconds for side in sides for seconds in side.first_step_seconds)
    # The least, since a process that has compiled or checked holds on to memory for that.
    peaks = [side.peak_memory_bytes for side in sides if side.peak_memory_bytes is not None]
    peak = min(peaks, default=None)
    return replace(sides[-1], first_step_seconds=first_steps, peak_memory_bytes=peak)


@dataclass(frozen=True)
class TrainingJob(Job):
    """Training steps of a classifier, which `factory` in the file `source` builds."""

    source: Path
    factory: str
    classes: int

    needs_exact = True

    @property
    def cost(self) -> float:
        return math.prod(self.workload.input_shape) * 1.4e-6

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
