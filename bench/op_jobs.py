"""How a row of `flowcheck bench op` is set up, checked and timed."""

import math
import statistics
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar

from autotest.signatures.forms import op_key
from bench.agreement import Tensors
from bench.jobs import Details, Job
from bench.op_agreement import op_departures
from bench.op_calls import OpCall
from bench.op_sizing import LEAST_LARGE, Trial
from bench.results import Agreement, Departure, Side, Span, Traffic
from bench.rounds import Timer
from bench.runners import Runner, RunnerError, at_the_same_time

_RACE_SPANS = 3


@dataclass
class _Notes:
    """What a job learns while it is measured."""

    is_set_up: bool = False
    """True from its check until it is timed, in the same processes."""
    copy_rates: list[float] = field(default_factory=list)
    composed_variant: str = ""
    """Decided once, so that all rounds time the same thing."""


@dataclass(frozen=True)
class OpJob(Job):
    """One call of an op, forward or backward."""

    trial: Trial = field(compare=False)
    _notes: _Notes = field(default_factory=_Notes, compare=False, init=False)

    warm_ups: ClassVar[int] = 1  # setting up has made a call already

    @property
    def cost(self) -> float:
        return 0.01  # the same for all, so that a short budget leaves out ops, not kinds of row

    def prepare(self, target: Runner, baseline: Runner, seed: int) -> None:
        if self._notes.is_set_up:
            self._notes.is_set_up = False
        elif failure := self._set_up_both(target, baseline):
            raise RunnerError(target.library, failure)

    def check(
        self, target: Runner, baseline: Runner, exact: Runner, seed: int, steps: int
    ) -> Agreement:
        if failure := self._set_up_both(target, baseline):
            return Agreement(self.workload, 0, (Departure(target.library.label, failure),))
        answer, from_torch = at_the_same_time(Runner.call, (target, baseline), ["observe"] * 2)
        departures = self._departures(answer, from_torch, from_torch)
        if departures:  # perhaps torch itself is no closer to the truth
            failure = self._set_up(baseline, self.trial.call.widened())
            truth = from_torch if failure else baseline.call("observe")
            departures = self._departures(answer, from_torch, truth)
            self._set_up(baseline, self.trial.call)
        self._notes.is_set_up = True
        compared = sum(name.endswith("sample") for name in from_torch)
        return Agreement(self.workload, compared, departures)

    def timers(self, target: Runner, baseline: Runner) -> tuple[Timer, Timer]:
        return partial(_time, target, ""), partial(_time, baseline, "")

    def details(self, target: Runner, baseline: Runner) -> Details:
        details, size = super().details(target, baseline), self.trial.bytes_moved
        if not size or self.trial.elements < LEAST_LARGE or self._notes.is_set_up:
            return details
        self._notes.copy_rates.append(baseline.call("copy_rate", size=size))
        return replace(details, traffic=Traffic(size, statistics.median(self._notes.copy_rates)))

    def _departures(
        self, answer: Tensors, from_torch: Tensors, truth: Tensors
    ) -> tuple[Departure, ...]:
        phase, compared = self.workload.phase, self.trial.call.compared
        return tuple(op_departures(phase, compared, answer, from_torch, truth))

    def _set_up_both(self, target: Runner, baseline: Runner) -> str:
        """How the target failed, if it did."""
        calls = [self.trial.call] * 2
        failure, torchs_failure = at_the_same_time(self._set_up, (target, baseline), calls)
        if torchs_failure:
            raise RunnerError(baseline.library, torchs_failure)
        return failure

    def _set_up(self, runner: Runner, call: OpCall) -> str:
        runner.start(
            "op_timing.OpTiming",
            program=call.message,
            backward=self.workload.phase == "backward",
            elements=self.trial.elements,
            on_device_clock=self.trial.elements >= LEAST_LARGE,
        )
        return runner.call("set_up")


@dataclass(frozen=True)
class ComposedJob(OpJob):
    """The target's own op, against its composition from plain ops on the faster library."""

    def timers(self, target: Runner, baseline: Runner) -> tuple[Timer, Timer]:
        runners = {"composed": baseline, "composed by the target": target}
        if not self._notes.composed_variant:
            seconds = {variant: self._race(runner) for variant, runner in runners.items()}
            self._notes.composed_variant = min(seconds, key=seconds.__getitem__)
        composer = runners[self._notes.composed_variant]
        composer.call("use", composed=self._formula)
        return partial(_time, target, ""), partial(_time, composer, self._formula)

    def details(self, target: Runner, baseline: Runner) -> Details:
        target.call("use", composed="")
        details = Job.details(self, target, baseline)
        return replace(details, baseline=Side(self._notes.composed_variant))

    @property
    def _formula(self) -> str:
        return op_key(self.trial.recipe.form.path)

    def _race(self, runner: Runner) -> float:
        """The time of a library's composition, if that runs and gives what its own op gives."""
        fused = runner.call("observe")
        runner.call("use", composed=self._formula)
        if runner.call("set_up") or self._departures(runner.call("observe"), fused, fused):
            return math.inf
        return min(runner.time(1).seconds for _ in range(_RACE_SPANS))


def _time(runner: Runner, composed: str, iterations: int) -> Span:
    runner.call("use", composed=composed)
    return Span(*runner.call("span", iterations=iterations))
