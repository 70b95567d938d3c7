"""What a session needs of a row: how it is set up, checked and described."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import ClassVar

from bench.results import Agreement, Round, Row, Side, Traffic, Workload
from bench.rounds import Timer
from bench.runners import Runner, at_the_same_time


@dataclass(frozen=True)
class Details:
    """What one pair of processes knows of a row, apart from its times."""

    target: Side
    baseline: Side
    traffic: Traffic | None = None
    labels: tuple[str, ...] = ()
    """Conditions that only the processes could tell, to add to the workload's own."""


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
    warm_ups: ClassVar[int] = 2
    """The untimed spans in a fresh process."""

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

    def timers(self, target: Runner, baseline: Runner) -> tuple[Timer, Timer]:
        """What times the target's iterations, and what times the baseline's."""
        return target.time, baseline.time

    def details(self, target: Runner, baseline: Runner) -> Details:
        """What the sides know once their iterations have run."""
        return Details(_side(target, self.variants[0]), _side(baseline, self.variants[1]))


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
    latest = details[-1]
    workload = replace(job.workload, labels=job.workload.labels + latest.labels)
    return Row(workload, tuple(rounds), target, baseline, threads=threads, traffic=latest.traffic)


def _merge(sides: list[Side]) -> Side:
    first_steps = tuple(seconds for side in sides for seconds in side.first_step_seconds)
    # The least, since a process that has compiled or checked holds on to memory for that.
    peaks = [side.peak_memory_bytes for side in sides if side.peak_memory_bytes is not None]
    peak = min(peaks, default=None)
    return replace(sides[-1], first_step_seconds=first_steps, peak_memory_bytes=peak)


def copy_state(source: Runner, others: Iterable[Runner]) -> None:
    """Give the others the weights and buffers that the source has now."""
    state = source.call("state")
    at_the_same_time(lambda runner: runner.call("load_state", state=state), others)
