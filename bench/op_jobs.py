"""The rows of `flowcheck bench op`: which calls are timed, and how each is set up and checked."""

import math
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar

from autotest.errors import CheckError
from autotest.selection import by_op, select_forms
from autotest.signatures.catalog import find_forms, paths_by_op
from autotest.signatures.forms import Form, op_key
from autotest.target import Target
from bench.agreement import Tensors
from bench.jobs import Details, Job, Timer
from bench.noise import with_settled_malloc
from bench.op_agreement import op_departures
from bench.op_calls import OpCall, Recipe
from bench.op_sizing import LEAST_LARGE, Prober, Trial, find_calls
from bench.results import Agreement, Departure, Side, Span, Traffic, Untimed, Workload
from bench.runners import Limits, Runner, RunnerError, at_the_same_time, torch_beside
from bench.worker.op_composed import COMPOSED

_STARTING_SECONDS = 3.0
_SECONDS_A_ROW = 0.8
_QUICK_SECONDS_A_ROW = 0.3
_LEAST_FINDING_SECONDS = 30.0
_STYLES = ("function", "method", "operator", "property", "module")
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


def op_jobs(
    names: Sequence[str],
    target: Target,
    limits: Limits,
    seed: int,
    show: Callable[[str, float], None],
    budget: float | None = None,
    transposed: bool = True,
) -> tuple[list[Job], list[Untimed]]:
    """The rows for these names and globs, and the ops that get none on large inputs."""
    forms = choose_forms(names)
    if target.impl and [form.style for form in forms] != ["function"]:
        raise CheckError("--impl stands for one function, so name one op that has a function form")
    # Finding a call is several times quicker than timing it, so this keeps ahead of the budget.
    deadline = time.monotonic() + max((budget or math.inf) / 2, _LEAST_FINDING_SECONDS)
    jobs: list[Job] = []
    untimed: list[Untimed] = []
    with ExitStack() as cleanup:
        prober = Prober(with_settled_malloc(torch_beside(target)), limits, cleanup)
        for done, form in enumerate(forms):
            if time.monotonic() > deadline:
                untimed.append(_untimed(form, "the budget ran out"))
                continue
            show(f"{form.name}: finding a large call", done / len(forms))
            tiny, large = find_calls(prober, Recipe(form, seed, target.device))
            if tiny:
                jobs.append(OpJob(_workload(tiny, "overhead"), tiny))
            if large:
                jobs += _large_jobs(prober, large, transposed)
            else:
                lack = f"none reaches {LEAST_LARGE:,} elements" if tiny else prober.refusal
                untimed.append(_untimed(form, f"no large call: {lack}"))
    return jobs, untimed


def _untimed(form: Form, reason: str) -> Untimed:
    return Untimed(Workload(row_name(form), "op", "forward", labels=("contiguous",)), reason)


def default_budget(jobs: Sequence[Job], quick: bool) -> float:
    """Seconds for timing these rows."""
    return _STARTING_SECONDS + len(jobs) * (_QUICK_SECONDS_A_ROW if quick else _SECONDS_A_ROW)


def choose_forms(names: Sequence[str]) -> list[Form]:
    """One form for each op that a name matches, since the forms of an op share their kernels."""
    chosen = {}
    for name in names:
        wants_inplace = name.endswith("_") and not name.endswith("__")
        for forms in by_op(select_forms([name])):
            form = min(forms, key=partial(_rank, wants_inplace=wants_inplace))
            chosen[form.path] = form
    return list(chosen.values())


def _rank(form: Form, wants_inplace: bool = False) -> tuple[int, ...]:
    """The form that models most likely use comes first."""
    return (
        form.is_inplace != wants_inplace,
        _STYLES.index(form.style),
        "functional" not in form.path,
        len(form.path),
    )


def row_name(form: Form) -> str:
    """`mish` for the form that this name selects, and a full name for the op's other forms."""
    key = op_key(form.path)
    first = min(find_forms(f"torch.{path}" for path in paths_by_op()[key]), key=_rank)
    is_short = form == first and "." not in key and form.style != "module"
    return form.attribute if is_short else form.name


def _large_jobs(prober: Prober, large: Trial, with_transposed: bool) -> Iterator[Job]:
    recipe, crossed = large.recipe, replace(large.recipe, transposed=True)
    backward = prober.attempt(recipe, backward=True)
    contiguous = [large, backward] if backward else [large]
    for trial in contiguous:
        yield OpJob(_workload(trial, "contiguous"), trial)
    for trial in contiguous if with_transposed else ():
        transposed = prober.attempt(crossed, trial.is_backward)
        if transposed and transposed.call.is_transposed:
            yield OpJob(_workload(transposed, "transposed"), transposed)
    if op_key(recipe.form.path) in COMPOSED and not recipe.form.is_inplace:
        for trial in contiguous:
            yield ComposedJob(_workload(trial, "composed"), trial, variants=("", "composed"))


def _workload(trial: Trial, label: str) -> Workload:
    tensors = trial.call.tensors
    main = next((each for each in tensors if each.name == "input"), tensors[0] if tensors else None)
    return Workload(
        row_name(trial.recipe.form),
        kind="op",
        phase="backward" if trial.is_backward else "forward",
        input_shape=main.shape if main else (trial.elements,),
        dtype=main.dtype if main else "float32",
        labels=(label,),
    )
